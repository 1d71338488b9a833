"""One policy alone at a table of another, which is what training, tournaments and ladders are made of."""

from dataclasses import replace

from simkit.engine.columns import DECIDED, FIRST_SEAT, LENGTH, WHOLE_WIN, Columns
from simkit.engine.match import Contender, Match
from simkit.engine.tally import Tally
from simkit.stats.conditions import had_all_ended
from simkit.stats.intervals import Estimate, estimate
from simkit.stats.verdict import Verdict
from simkit.studies.common.phrases import FOREGONE
from simkit.studies.common.summary import (
    MeanScore,
    Share,
    WinRate,
    as_mean_score,
    as_share,
    as_win_rate,
    share_bounds,
)


class Standing(WinRate, Share, MeanScore):
    """How the lone policy did."""

    policy: str
    fair: float
    games: int
    seed: int
    length: float  # the mean


def is_foregone(match: Match, tally: Tally, tolerance: float) -> bool:
    """A table without rivals that nearly always wins, or never does, has no room to show a difference."""
    rate = tally.sums[DECIDED] / tally.games
    return not match.has_rivals and min(rate, 1 - rate) < 2 * tolerance


def unless_foregone(verdict: Verdict, match: Match, tally: Tally, tolerance: float) -> Verdict:
    if verdict.word == "balanced" and is_foregone(match, tally, tolerance):
        return Verdict("undecided", f"No difference can show, since {FOREGONE}.")
    return verdict


def duel(match: Match, lone: Contender, table: Contender) -> Match:
    """Where there are no rivals, the lone policy takes every seat."""
    other = table if match.has_rivals else lone
    return replace(match, lineup=(lone,) + (other,) * (match.players - 1))


def win_rate(match: Match, tally: Tally, policy: Contender, alpha: float) -> Estimate:
    return estimate(tally, Columns(match).by_name[f"policy.{policy.label}.win_rate"], alpha)


def mean_score(match: Match, tally: Tally, policy: Contender, alpha: float) -> Estimate:
    return estimate(tally, Columns(match).by_name[f"policy.{policy.label}.mean_score"], alpha)


def share(match: Match, tally: Tally, policy: Contender, alpha: float) -> Estimate:
    """Of the games with a winner, or without rivals of all games. Its interval allows for those cut off."""
    column = Columns(match).by_name[f"policy.{policy.label}.{'share' if match.has_rivals else 'win_rate'}"]
    found = estimate(tally, column, alpha)
    return Estimate(found.value, found.bounds and had_all_ended(found.bounds, column, tally))


def fair_share(match: Match, tally: Tally) -> float:
    """In teams several seats win at once, so it is the mean over the table."""
    if match.game.kind == "competitive" or tally.sums[DECIDED] == 0:
        return 1 / match.players
    wins = sum(tally.sums[FIRST_SEAT : FIRST_SEAT + match.players])
    return wins / (WHOLE_WIN * match.players * tally.sums[DECIDED])


def gap_between(one: Share, other: Share) -> tuple[float, float] | None:
    """The bounds of one share less another, where both have an interval."""
    ours, theirs = share_bounds(one), share_bounds(other)
    return (ours[0] - theirs[1], ours[1] - theirs[0]) if ours and theirs else None


def standing(match: Match, tally: Tally, policy: Contender, alpha: float, shared_alpha: float) -> Standing:
    """`shared_alpha` is for the share, on which verdicts rest."""
    return {
        "policy": policy.label,
        **as_win_rate(win_rate(match, tally, policy, alpha)),
        **as_share(share(match, tally, policy, shared_alpha)),
        "fair": fair_share(match, tally),
        "games": tally.games,
        "seed": match.seed,
        **as_mean_score(mean_score(match, tally, policy, alpha)),
        "length": tally.sums[LENGTH] / tally.games,
    }
