from typing import Any, TypedDict

from simkit.runner.playing import Timing
from simkit.studies.common.summary import GameSummary, Measure, Requirement
from simkit.studies.run.summary import RunSummary

SEATS = "seats"  # as a metric, it stands for every seat's win rate


class CellMetric(Measure):
    metric: str
    is_rate: bool


class Cell(TypedDict):
    settings: dict[str, Any]
    result: RunSummary
    metrics: list[CellMetric]


class SweepSummary(GameSummary):
    vary: dict[str, list[Any]]
    metrics: list[str]
    cells: list[Cell]
    requirements: list[Requirement]
    timing: Timing


def names_within(metric: str, players: int) -> list[str]:
    if metric == SEATS:
        return [f"seat{seat}.win_rate" for seat in range(1, players + 1)]
    return [metric]
