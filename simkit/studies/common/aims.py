"""Judges a policy by what its game says that players are after: wins, points, or a quick win."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal, TypeAlias

from simkit.engine.columns import Columns
from simkit.engine.match import Contender, Match
from simkit.engine.tally import Tally
from simkit.stats.differences import FEW_CUT_OFF
from simkit.stats.intervals import Estimate, estimate, standard_deviation
from simkit.studies.common import duels

Aim: TypeAlias = Literal["wins", "points", "turns"]
Bounds: TypeAlias = tuple[float, float] | None


def aim_at(match: Match) -> Aim:
    """Rivals play the same number of turns as each other, so only wins can tell them apart."""
    return "wins" if match.game.aim == "turns" and match.has_rivals else match.game.aim


def merit(match: Match, tally: Tally, policy: Contender, alpha: float) -> Estimate:
    """Its share of the wins, its mean score, or the mean length with a minus sign. More is better."""
    aim = aim_at(match)
    if aim == "wins":
        return duels.share(match, tally, policy, alpha)
    if aim == "points":
        found = duels.mean_score(match, tally, policy, alpha)
    else:
        length = estimate(tally, Columns(match).by_name["length"], alpha)
        found = Estimate(-length.number, length.bounds and (-length.bounds[1], -length.bounds[0]))
    # A game that was cut off might have gone on to any score or length.
    return found if tally.cut_off <= FEW_CUT_OFF else Estimate(found.value)


def unit_of(match: Match, tallies: Sequence[Tally]) -> float:
    """Two standard deviations of a game's merit, which is what 100 points are to an even chance of winning.

    With it, one tolerance serves every aim.
    """
    counts = Counter[int]()
    for tally in tallies:
        counts += tally.lengths if aim_at(match) == "turns" else tally.winning_scores + tally.other_scores
    return 2 * (standard_deviation(counts) or 1.0)


def gap(one: Estimate, other: Estimate, unit: float = 1.0) -> Bounds:
    if one.bounds is None or other.bounds is None:
        return None
    return (one.bounds[0] - other.bounds[1]) / unit, (one.bounds[1] - other.bounds[0]) / unit


def edge(
    ours: tuple[Match, Tally], theirs: tuple[Match, Tally], unit: float, alpha: float, tolerance: float
) -> Bounds:
    """In a game played for points or turns: how far one table's first policy is ahead of another's last."""
    (match, tally), (other_match, other_tally) = ours, theirs
    one, other = match.lineup[0], other_match.lineup[-1]
    if aim_at(match) == "turns":
        # A quick loss is no achievement.
        by_wins = gap(
            duels.share(match, tally, one, alpha), duels.share(other_match, other_tally, other, alpha)
        )
        if by_wins is None or by_wins[0] > tolerance or by_wins[1] < -tolerance:
            return by_wins
    return gap(merit(match, tally, one, alpha), merit(other_match, other_tally, other, alpha), unit)
