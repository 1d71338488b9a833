from typing import TypedDict

from simkit.studies.common.summary import Measure, PlayedSummary


class Point(Measure):
    """One player's mean in one round, over the games that got so far."""

    metric: str
    by: str  # "outcome", "side" or "against"
    group: str  # "winners", "losers", or a side
    round: int  # from 1


class MetricRow(TypedDict):
    metric: str
    help: str
    is_rate: bool
    is_a_level: bool  # if so, it is read as the round begins, and not added up over the round
    widest_in: int | None  # the round in which winners and losers most clearly differ, if they ever do
    more_in: list[int]  # the rounds in which winners clearly have more
    less_in: list[int]
    gap: float  # at its widest, as a part of the larger figure. It is above 0 if the winners have more.


class TurnsSummary(PlayedSummary):
    side: str | None
    axis: str  # what a round is
    metrics: list[MetricRow]
    points: list[Point]


def curves_of(summary: TurnsSummary, metric: str, by_outcome: bool) -> dict[str, list[Point]]:
    """By group."""
    found: dict[str, list[Point]] = {}
    for point in summary["points"]:
        if point["metric"] == metric and (point["by"] == "outcome") == by_outcome:
            found.setdefault(point["group"], []).append(point)
    return found


def figure_name(metric: str, by_outcome: bool) -> str:
    return f"turns-{metric}" if by_outcome else f"turns-{metric}-by-side"
