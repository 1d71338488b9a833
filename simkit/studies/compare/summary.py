import re
from typing import TypedDict

from simkit.runner.playing import Timing
from simkit.stats.differences import Label
from simkit.studies.common.changes import Change
from simkit.studies.common.summary import GameSummary, Interval, Requirement
from simkit.studies.run.summary import RunSummary, every_game_has_a_winner


class GivenChange(TypedDict):
    key: str
    value: str


class DifferenceRow(Interval):
    metric: str
    difference: float  # the variant's figure less the baseline's
    label: Label
    baseline: float
    variant: float
    margin: float
    sd: float
    effect_size: float | None  # the difference over `sd`
    variance_saved: float | None
    is_rate: bool
    help: str


class CompareSummary(GameSummary):
    change: list[GivenChange]
    changes: list[Change]
    differences: list[DifferenceRow]  # largest first
    baseline: RunSummary
    variant: RunSummary
    requirements: list[Requirement]
    timing: Timing


def is_headline(row: DifferenceRow) -> bool:
    return row["metric"] in ("length", "won") or row["metric"].endswith(".win_rate")


def curve_of(summary: CompareSummary, row: DifferenceRow) -> str | None:
    """The name of the curve that it is a point of, such as one of a metric by turn."""
    name = re.sub(r"^seat\d\.", "", row["metric"]).partition(".")[0]
    curves = summary["baseline"]["curves"]
    return name if any(name in (each["metric"], each.get("per")) for each in curves) else None


def without_curves(summary: CompareSummary) -> list[DifferenceRow]:
    return [row for row in distinct(summary) if curve_of(summary, row) is None]


def distinct(summary: CompareSummary) -> list[DifferenceRow]:
    """The differences, without the figures that only repeat another."""
    rows = summary["differences"]
    if every_game_has_a_winner(summary["baseline"]) and every_game_has_a_winner(summary["variant"]):
        rows = [
            row for row in rows if not re.fullmatch(r"(seat\d|role\..+|policy\..+)\.share", row["metric"])
        ]
    if len(summary["baseline"]["policies"]) == 1:
        rows = [row for row in rows if not row["metric"].startswith("policy.")]
    return rows
