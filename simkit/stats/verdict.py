"""Are the seats fair? Judged against a tolerance, since with enough games every gap is significant."""

from dataclasses import dataclass
from math import ceil, floor, inf, log10
from typing import Literal

from simkit.engine.columns import DECIDED, TRUNCATED, Columns
from simkit.engine.match import Match
from simkit.engine.tally import Tally
from simkit.stats.intervals import MIN_BLOCKS, Estimate, estimate

_TOO_MANY_GAMES = 10**11


@dataclass(frozen=True)
class Verdict:
    word: Literal["balanced", "imbalanced", "undecided"]
    reason: str
    games_needed: int | None = None  # roughly, in all


def seat_shares(tally: Tally, columns: Columns, players: int, alpha: float) -> list[Estimate]:
    """Each seat's share of the games that have a winner, with intervals that hold for all at once."""
    family = players if players > 2 else 1  # with two seats, one share fixes the other
    return [
        estimate(tally, columns.by_name[f"seat{seat + 1}.share"], alpha / family) for seat in range(players)
    ]


def judge_seats(match: Match, tally: Tally, shares: list[Estimate], tolerance: float) -> Verdict:
    """`tolerance` is a fraction: 0.02 for two points."""
    decided, truncated = tally.sums[DECIDED], tally.sums[TRUNCATED]
    if match.players == 1:
        return Verdict("undecided", "With one player there are no seats to compare.")
    if len(match.contenders) > 1:
        return Verdict("undecided", "Seats are judged only when every seat plays the same policy.")
    if tally.blocks < MIN_BLOCKS:
        return Verdict("undecided", f"Too few games: an interval needs {MIN_BLOCKS} at least.")
    if decided == 0:
        cut = f" {truncated:,} were cut off at max_turns or max_decisions." if truncated else ""
        return Verdict("undecided", f"No game had a winner, so the seats cannot be compared.{cut}")

    fair = 1 / match.players
    gaps = [(share.value or 0.0) - fair for share in shares]
    seen = [share.bounds or (0.0, 1.0) for share in shares]
    # Any seat might have won all of the truncated games, or none.
    games = decided + truncated
    possible, at_best = (
        [(low * decided / games, (high * decided + truncated) / games) for low, high in bounds]
        for bounds in (seen, [(fair + gap, fair + gap) for gap in gaps])
    )
    band = f"{tolerance * 100:g} point{'s' * (tolerance != 0.01)} of a fair {fair:.1%}"
    of_games = "" if decided == tally.games else " of the games that have a winner"

    def about(seat: int) -> str:
        return f"{seat + 1} wins {fair + gaps[seat]:.1%}{of_games}"

    if outside := _outside(possible, fair, tolerance):
        worst = max(outside, key=lambda seat: (round(abs(gaps[seat]), 12), gaps[seat]))
        gap = f"{abs(gaps[worst]) * 100:.1f} points {'above' if gaps[worst] > 0 else 'below'}"
        limit = f"The tolerance is {tolerance * 100:g}."
        return Verdict("imbalanced", f"Seat {about(worst)}, {gap} a fair {fair:.1%}. {limit}")
    furthest = max(range(match.players), key=lambda seat: (round(abs(gaps[seat]), 12), gaps[seat]))
    if _inside(possible, fair, tolerance):
        return Verdict("balanced", f"Every seat is within {band}. At the furthest, seat {about(furthest)}.")
    if truncated and not (_inside(at_best, fair, tolerance) or _outside(at_best, fair, tolerance)):
        cut = f"{truncated:,} of {tally.games:,} games were cut off, enough to change the verdict"
        return Verdict("undecided", f"{cut}. Raise max_turns or max_decisions, or replay one to see why.")
    needed = _games_needed(tally.games, [share.reach for share in shares], at_best, fair, tolerance)
    advice = (
        f"About {needed:,} games in all would settle it, if the rates stay as they are."
        if needed
        else "It lies so near the edge that more games may never settle it."
    )
    return Verdict(
        "undecided", f"Seat {about(furthest)}, which may or may not be within {band}. {advice}", needed
    )


def _inside(bounds: list[tuple[float, float]], fair: float, tolerance: float) -> bool:
    return all(fair - tolerance <= low and high <= fair + tolerance for low, high in bounds)


def _outside(bounds: list[tuple[float, float]], fair: float, tolerance: float) -> list[int]:
    return [
        seat for seat, (low, high) in enumerate(bounds) if low > fair + tolerance or high < fair - tolerance
    ]


def _games_needed(
    games: int, reaches: list[float], at_best: list[tuple[float, float]], fair: float, tolerance: float
) -> int | None:
    """Intervals narrow with the square root of the games, until they clear the tolerance."""
    beyond = _outside(at_best, fair, tolerance)
    factors = []
    for seat in beyond or range(len(reaches)):
        low, high = at_best[seat][0] - fair, at_best[seat][1] - fair
        margin = max(low, -high) - tolerance if beyond else tolerance - max(high, -low)
        factors.append((reaches[seat] / margin) ** 2 if margin > 0 else inf)
    needed = games * max(1.1, min(factors) if beyond else max(factors))
    if needed > _TOO_MANY_GAMES:
        return None
    step: int = 10 ** (floor(log10(needed)) - 1)
    return ceil(needed / step) * step
