from typing import Any, TypedDict

from simkit.studies.common.summary import Envelope, Requirement


class StepRow(TypedDict):
    step: str
    command: str
    cells: int
    games: int
    seconds: float | None  # in a dry run, an estimate


class ExperimentSummary(Envelope):
    title: str
    dry_run: bool
    steps: list[StepRow]
    requirements: list[Requirement]
    passed: bool
    repeats_manifest: bool | None  # None unless it was run from a manifest


class Manifest(TypedDict):
    """All that is needed to repeat an experiment, and to tell whether it gave the same games."""

    format: int
    experiment: dict[str, Any]  # the file's content, with relative paths only
    folder: str  # where those start, among the copies
    files: dict[str, str]  # a copy of each file that it read
    python: str
    digests: dict[str, str]  # by step
    steps: dict[str, list[dict[str, Any]]]
