from typing import TypedDict

from simkit.studies.common.changes import Change
from simkit.studies.common.summary import GameSummary


class SkippedRow(TypedDict):
    row: int
    name: str


class SheetRow(TypedDict):
    source: str
    table: str
    rows: int
    encoding: str | None  # None for a workbook
    notes: list[str]
    columns_inherited: list[str]
    columns_ignored: list[str]
    rows_skipped: list[SkippedRow]


class CheckRow(TypedDict):
    check: str
    faults: list[str]


class CheckSummary(GameSummary):
    title: str
    sheets: list[SheetRow]
    changes: list[Change]  # from the game's own rules
    checks: list[CheckRow]
    ignored: list[str]
    passed: bool
