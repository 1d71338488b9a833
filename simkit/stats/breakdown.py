"""Estimates from the watch of the same name."""

from collections.abc import Sequence

from simkit.engine.columns import Estimator
from simkit.engine.match import Match
from simkit.engine.tally import Tally
from simkit.engine.watch.breakdown import Split, splits_of
from simkit.stats.intervals import Estimate, Sums, ratio
from simkit.stats.moments import ratio_of, watched


def turns_by_seat(match: Match, tally: Tally, alpha: float) -> list[Estimate]:
    """Empty unless the games were broken down."""
    if "turns 0" not in tally.moments:
        return []
    return [ratio_of(tally, f"turns {seat}", "amount", 1, alpha) for seat in range(match.players)]


def games_broken_down(tally: Tally) -> int:
    return tally.moments["turns 0"][0] * tally.seatings


def estimator_of(split: Split) -> Estimator:
    metric = split.metric
    if metric.measure == "any" and metric.per in (None, "player"):
        return "rate"
    return "amount" if metric.measure == "amount" else "count"


def of_group(match: Match, tally: Tally, group: str, alpha: float) -> dict[Split, Estimate]:
    """Each figure for one player of the group. It is empty if the group was not counted."""
    name, splits = f"breakdown {group}", splits_of(match)
    if name not in tally.moments:
        return {}

    def estimate_at(place: int) -> Estimate:
        def figure(moments: Sequence[int]) -> Estimate:
            sums = Sums(moments[0], *moments[1 + place :: len(splits)])
            return ratio(sums, estimator_of(splits[place]), 1, alpha)

        return watched(tally, name, figure, alpha)

    return {split: estimate_at(place) for place, split in enumerate(splits)}
