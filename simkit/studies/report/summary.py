"""The summary of a report. What a section found has a type of its own, in the section's file."""

from typing import Literal, NotRequired, TypeAlias, TypedDict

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
    falls_short: NotRequired[bool]  # a co-operative table wins too little, perhaps only by poor play
    fair: float
    shares: list[ShareRow]
    gap: Measure  # of whoever is furthest from fair
    roles: RolesVerdict | None
    length: float
    no_winner: float
    turns: NotRequired[list[float]]  # that each seat takes in a game


class Main(TypedDict):
    """The usual table, which several sections draw on."""

    run: RunSummary
    table: TableVerdict
    topics: dict[str, str]  # by metric
    lengths: list[LengthRow]
    scores: list[ScoreRow]


UnderLearned: TypeAlias = Literal["found there", "holds", "not raised", "not checked"]


class Answers(TypedDict, total=False):
    """Results of the first release have none of these."""

    sureness: str
    under_learned: UnderLearned
    remedy: str
    command: str | None


class FindingRow(Answers):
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
