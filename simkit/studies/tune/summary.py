from typing import Any, TypedDict

from simkit.stats.conditions import Status
from simkit.studies.common.phrases import describe_cell
from simkit.studies.common.summary import Measure, PlayedSummary
from simkit.studies.run.summary import RunSummary


class GoalRow(Measure):
    """For `fair-seats` and `fair-roles`, the value is the gap from fair of whoever is furthest."""

    players: int
    goal: str
    status: Status
    is_rate: bool
    wanted_low: float | None  # None where the goal's range is open
    wanted_high: float | None


class Entry(TypedDict):
    """One set of rules, under one policy."""

    settings: dict[str, Any]
    change: float  # its size; 0 for the rules as they are
    policy: str
    status: Status
    goals: list[GoalRow]


class BestEntry(Entry):
    results: list[RunSummary]  # one for each number of players


class Confirmed(TypedDict):
    verdict: str
    best: BestEntry
    near_ties: list[Entry]
    unchanged: Entry
    other_policies: list[Entry]


class TuneSummary(PlayedSummary, Confirmed):
    vary: dict[str, list[Any]]
    goals: list[str]
    player_counts: list[int]
    tolerance: float
    candidates: int
    refused: list[str]  # why each of the other combinations cannot be played


def entries(summary: TuneSummary) -> list[Entry]:
    """The best first, and the rules as they are last."""
    found: list[Entry] = [summary["best"], *summary["near_ties"]]
    if summary["best"]["change"]:
        found.append(summary["unchanged"])
    return found


def name_of(entry: Entry) -> str:
    return describe_cell(entry["settings"]) if entry["change"] else "as they are"


def is_about_fairness(goal: GoalRow) -> bool:
    return goal["goal"] in ("fair-seats", "fair-roles")
