"""Are the seats fair? Judged against a tolerance, since with enough games every gap is significant."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil, floor, inf, log10
from typing import Literal

from simkit.engine.columns import DECIDED, TRUNCATED, Columns
from simkit.engine.match import Match
from simkit.engine.tally import Tally
from simkit.stats.intervals import MIN_BLOCKS, Estimate, estimate

_TOO_MANY_GAMES = 10**11
_TOO_FEW = f"Too few games: an interval needs {MIN_BLOCKS} deals at least, each played in every seating."
_MORE_LEARNERS = " More games will not settle it. More learners, or longer practice, may."
_FLOOR = (
    "That is only a floor: these players have not been shown to be good, and better ones may win far more."
    " Before you ease the game, try a bot of your own, `simkit exploit`, or a playtest."
)


@dataclass(frozen=True)
class Verdict:
    word: Literal["balanced", "imbalanced", "undecided"]
    reason: str
    games_needed: int | None = None  # roughly, in all
    falls_short: bool = False  # a table clearly wins less than its target, perhaps only by poor play


@dataclass(frozen=True)
class Caveat:
    """What other play showed about a verdict."""

    text: str  # its first sentence follows "but"
    overturns: bool


def with_caveat(verdict: Verdict, caveat: Caveat | None) -> Verdict:
    if caveat is None:
        return verdict
    if caveat.overturns and verdict.word != "undecided":
        return Verdict("undecided", f"{verdict.reason} That would be {verdict.word}, but {caveat.text}")
    return replace(verdict, reason=f"{verdict.reason} Note that {caveat.text}")


def seat_shares(tally: Tally, columns: Columns, players: int, alpha: float) -> list[Estimate]:
    """Each seat's share of the games that have a winner, with intervals that hold for all at once."""
    family = players if players > 2 else 1  # with two seats, one share fixes the other
    return [
        estimate(tally, columns.by_name[f"seat{seat + 1}.share"], alpha / family) for seat in range(players)
    ]


def role_shares(tally: Tally, columns: Columns, alpha: float) -> dict[str, Estimate]:
    """Likewise for each role that plays."""
    found = [column for column in columns.by_name.values() if column.family == "role.NAME.share"]
    return {
        column.name.removeprefix("role.").removesuffix(".share"): estimate(tally, column, alpha / len(found))
        for column in found
    }


def furthest_gap(shares: dict[str, Estimate], fair: float) -> Estimate:
    """The largest distance from the fair share. Its interval holds wherever all of theirs do."""
    gaps = [abs(share.value - fair) for share in shares.values() if share.value is not None]
    bounds = [share.bounds for share in shares.values() if share.bounds is not None]
    if not gaps or len(bounds) < len(shares):
        return Estimate(max(gaps, default=None))
    least = max(max(0.0, low - fair, fair - high) for low, high in bounds)
    return Estimate(max(gaps), (least, max(max(fair - low, high - fair) for low, high in bounds)))


def judge_seats(match: Match, tally: Tally, shares: list[Estimate], tolerance: float) -> Verdict:
    """`tolerance` is a fraction: 0.02 for two points."""
    if match.players == 1:
        return Verdict("undecided", "With one player there are no seats to compare.")
    if len(match.role_seatings) == 1 and len(set(match.castings[0])) > 1:
        return Verdict("undecided", "The roles keep their seats, so the two cannot be told apart.")
    named = {str(seat): share for seat, share in enumerate(shares, 1)}
    return judge_shares(match, tally, "seat", named, 1 / match.players, tolerance)


def judge_roles(match: Match, tally: Tally, shares: dict[str, Estimate], tolerance: float) -> Verdict:
    """Teams are judged whole: each should win as often, whatever its size."""
    if match.game.kind == "teams":
        return judge_shares(match, tally, "team", shares, 1 / len(shares), tolerance)
    if match.game.kind == "cooperative":
        return Verdict("undecided", "The roles win together, so there is nothing between them to judge.")
    if len(match.role_seatings) == 1:
        return Verdict("undecided", "The roles keep their seats, so the two cannot be told apart.")
    return judge_shares(match, tally, "role", shares, 1 / match.players, tolerance)


def judge_table(
    tally: Tally, won: Estimate, target: float, tolerance: float, is_all_luck: bool = False
) -> Verdict:
    """A co-operative game, by how often it is won. Unless it is all luck, that is only a floor."""
    if won.value is None or won.bounds is None:
        return Verdict("undecided", _TOO_FEW)
    cut = tally.sums[TRUNCATED] / tally.games
    possible, at_best = [(won.bounds[0], won.bounds[1] + cut)], [(won.value, won.value + cut)]
    about, band = (
        f"The table wins {won.value:.1%} of games",
        f"{tolerance * 100:g} points of the target of {target:.1%}",
    )
    if surely_outside(possible, target, tolerance):
        if won.value < target and not is_all_luck:
            return Verdict(
                "undecided", f"{about}, short of the target of {target:.1%}. {_FLOOR}", falls_short=True
            )
        side = "easy" if won.value > target else "hard"
        reason = f"{about}: too {side}, as that is not within {band}."
        if side == "hard":
            reason += " Random moves gave the very same games, so better play would not help."
        return Verdict("imbalanced", reason + _disagreement(won, tolerance))
    if _inside(possible, target, tolerance):
        return Verdict("balanced", f"{about}, within {band}. Better players may win more.")
    reason = f"{about}, which may or may not be within {band}."
    if won.disagreement:
        return Verdict("undecided", reason + _disagreement(won) + _MORE_LEARNERS)
    return Verdict("undecided", reason, _games_needed(tally.games, [won.reach], at_best, target, tolerance))


def judge_spread(noun: str, rates: dict[str, Estimate], tolerance: float) -> Verdict:
    """Where there is no fair share, all should lie in one band. Their intervals must hold together."""
    gap = seat_gap(list(rates.values()))
    if len(rates) < 2:
        return Verdict("undecided", f"There is only one {noun}.")
    if gap.bounds is None:
        return Verdict("undecided", f"Too few games: each {noun} needs {MIN_BLOCKS} for an interval.")
    about = f"The best {noun} wins {100 * gap.number:.1f} points more often than the worst"
    band = f"the {200 * tolerance:g} points that the tolerance allows"
    if gap.bounds[0] > 2 * tolerance:
        return Verdict("imbalanced", f"{about}, which is clearly over {band}.")
    if gap.bounds[1] <= 2 * tolerance:
        return Verdict("balanced", f"{about}, within {band}.")
    return Verdict("undecided", f"{about}, which may or may not be within {band}. More games may settle it.")


def _disagreement(share: Estimate, beyond: float = 0.0) -> str:
    """A sentence to add, if the learners are further apart than that."""
    if share.disagreement is None or share.disagreement[1] - share.disagreement[0] <= beyond:
        return ""
    lowest, highest = share.disagreement
    return f" The learners disagree: among them it runs from {lowest:.1%} to {highest:.1%}."


def judge_shares(
    match: Match, tally: Tally, noun: str, named: dict[str, Estimate], fair: float, tolerance: float
) -> Verdict:
    decided, truncated = tally.sums[DECIDED], tally.sums[TRUNCATED]
    names, shares, one = list(named), list(named.values()), noun.capitalize()
    if len(match.contenders) > 1:
        return Verdict("undecided", f"{one}s are judged only when every seat plays the same policy.")
    if tally.blocks < MIN_BLOCKS:
        return Verdict("undecided", _TOO_FEW)
    if decided == 0:
        cut = f" {truncated:,} were cut off at max_turns or max_decisions." if truncated else ""
        return Verdict("undecided", f"No game had a winner, so the {noun}s cannot be compared.{cut}")

    gaps = [(share.value or 0.0) - fair for share in shares]
    seen = [share.bounds or (0.0, 1.0) for share in shares]
    # Any seat might have won all of the truncated games, or none.
    games = decided + truncated
    possible, at_best = (
        [(low * decided / games, (high * decided + truncated) / games) for low, high in bounds]
        for bounds in (seen, [(fair + gap, fair + gap) for gap in gaps])
    )
    points = "1 point" if tolerance == 0.01 else f"{tolerance * 100:g} points"
    band = f"{points} of a fair {fair:.1%}"
    of_games = "" if decided == tally.games else " of the games that have a winner"

    def about(seat: int) -> str:
        return f"{names[seat]} wins {fair + gaps[seat]:.1%}{of_games}"

    if outside := surely_outside(possible, fair, tolerance):
        worst = max(outside, key=lambda seat: (round(abs(gaps[seat]), 12), gaps[seat]))
        gap = f"{abs(gaps[worst]) * 100:.1f} points {'above' if gaps[worst] > 0 else 'below'}"
        limit = f"The tolerance is {tolerance * 100:g}."
        reason = f"{one} {about(worst)}, {gap} a fair {fair:.1%}. {limit}"
        return Verdict("imbalanced", reason + _disagreement(shares[worst], tolerance))
    furthest = max(range(len(shares)), key=lambda seat: (round(abs(gaps[seat]), 12), gaps[seat]))
    if _inside(possible, fair, tolerance):
        return Verdict(
            "balanced", f"Every {noun} is within {band}. At the furthest, {noun} {about(furthest)}."
        )
    if truncated and not (_inside(at_best, fair, tolerance) or surely_outside(at_best, fair, tolerance)):
        cut = f"{truncated:,} of {tally.games:,} games were cut off, enough to change the verdict"
        return Verdict("undecided", f"{cut}. Raise max_turns or max_decisions, or replay one to see why.")
    unsettled = [seat for seat in range(len(shares)) if not _inside([possible[seat]], fair, tolerance)]
    if disputed := [seat for seat in unsettled if shares[seat].disagreement]:
        seat = max(disputed, key=lambda seat: abs(gaps[seat]))
        reason = f"{one} {about(seat)}, which may or may not be within {band}."
        return Verdict("undecided", reason + _disagreement(shares[seat]) + _MORE_LEARNERS)
    needed = _games_needed(tally.games, [share.reach for share in shares], at_best, fair, tolerance)
    advice = (
        f"It may take about {needed:,} games. `run --until-decided` plays as many as it needs."
        if needed
        else "It lies so near the edge that more games may never settle it."
    )
    return Verdict(
        "undecided", f"{one} {about(furthest)}, which may or may not be within {band}. {advice}", needed
    )


def _inside(bounds: list[tuple[float, float]], fair: float, tolerance: float) -> bool:
    return all(fair - tolerance <= low and high <= fair + tolerance for low, high in bounds)


def surely_outside(bounds: list[tuple[float, float]], fair: float, tolerance: float) -> list[int]:
    return [
        seat for seat, (low, high) in enumerate(bounds) if low > fair + tolerance or high < fair - tolerance
    ]


def _games_needed(
    games: int, reaches: list[float], at_best: list[tuple[float, float]], fair: float, tolerance: float
) -> int | None:
    """Intervals narrow with the square root of the games, until they clear the tolerance."""
    beyond = surely_outside(at_best, fair, tolerance)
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


def seat_gap(shares: Sequence[Estimate]) -> Estimate:
    """The best share less the worst. Their intervals must hold together, and then so does this one."""
    values = [share.value for share in shares if share.value is not None]
    bounds = [share.bounds for share in shares if share.bounds]
    if len(bounds) < len(shares):
        return Estimate(max(values) - min(values) if values else None)
    lows, highs = zip(*bounds, strict=True)
    return Estimate(max(values) - min(values), (max(0.0, max(lows) - min(highs)), max(highs) - min(lows)))
