"""The summary of a report. What a section found has a type of its own, in the section's file."""

from typing import TypedDict

from simkit.studies.common.summary import Interval, Measure, PlayedSummary
from simkit.studies.run.summary import LengthRow, RunSummary, ScoreRow


class ShareRow(Interval):
    name: str  # of a seat, a team, or the table
    share: float | None


class RolesVerdict(TypedDict):
    verdict: str
    verdict_reason: str
    gap: Measure


class TableVerdict(TypedDict):
    """How fair one table is."""

    players: int
    policy: str
    games: int
    verdict: str
    verdict_reason: str
    fair: float
    shares: list[ShareRow]
    gap: Measure  # of whoever is furthest from fair
    roles: RolesVerdict | None
    length: float
    no_winner: float


class Main(TypedDict):
    """The usual table, which several sections draw on."""

    run: RunSummary
    table: TableVerdict
    topics: dict[str, str]  # by metric
    lengths: list[LengthRow]
    scores: list[ScoreRow]


class FindingRow(TypedDict):
    section: str
    size: float  # roughly the win rate at stake, as a fraction
    headline: str
    detail: str


class ReportSummary(PlayedSummary):
    main: Main
    sections: dict[str, object]  # by name; None where the game gave a section nothing to go on
    effort: str
    tolerance: float
    pace: float
    repeat: str  # the command
    findings: list[FindingRow]  # largest first
    cautions: list[str]
