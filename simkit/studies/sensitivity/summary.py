from typing import Any

from simkit.studies.common.summary import Measure, PlayedSummary


class ChangeRow(Measure):
    """The metric with one setting moved, less the metric with none."""

    setting: str
    usual: Any
    tried: Any
    is_clear: bool  # whether its interval leaves out 0


class SensitivitySummary(PlayedSummary):
    metric: str
    is_rate: bool
    baseline: Measure
    changes: list[ChangeRow]  # those of one setting are together, and the setting that matters most is first
    refused: list[str]  # the values that cannot be played


def by_setting(summary: SensitivitySummary) -> dict[str, list[ChangeRow]]:
    found: dict[str, list[ChangeRow]] = {}
    for row in summary["changes"]:
        found.setdefault(row["setting"], []).append(row)
    return found
