"""What a section of a report is made of."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeAlias, TypeVar, cast

from simkit.engine.task import Task
from simkit.kit import Game
from simkit.render.page import Line, Table
from simkit.studies.common.result import Rows
from simkit.studies.common.session import Session
from simkit.studies.report.brief import Brief
from simkit.studies.report.remedies import Prescription
from simkit.studies.report.summary import ReportSummary

if TYPE_CHECKING:
    from simkit.studies.common.charts import Chart

FoundT = TypeVar("FoundT")

# An early leader or a decisive deck is often the mark of a seat or a card, which should then come first.
# So the size of a finding that may be only a symptom is scaled by this.
SYMPTOM = 0.5


@dataclass(frozen=True)
class Work(Generic[FoundT]):
    tasks: Sequence[Task]  # about all that `do` will play
    do: Callable[[Session], FoundT]


@dataclass(frozen=True)
class Picture:
    """A figure's place in the text. It is left out where the report has no figure of that name."""

    name: str


@dataclass(frozen=True)
class Fold:
    """Long text that starts hidden."""

    title: str
    text: str


Part: TypeAlias = Line | Table | Picture | Fold


class Figure(NamedTuple):
    chart: Chart
    rows: Rows  # the numbers behind it


class Finding(NamedTuple):
    """Only what an interval settles is raised. docs/guides/report.md gives each threshold."""

    size: float  # roughly the win rate at stake, as a fraction; the largest comes first
    headline: str
    detail: str
    remedy: Prescription
    evidence: str = "It is beyond what chance could explain in these games."
    subject: str = ""  # names the fault, where the headline changes with the figures
    players: int | None = None  # at the table where it is worst, if that is not the usual one
    is_of_learned_play: bool = False  # whatever the report's policy
    is_of_bots: bool = False  # it compares policies, so another policy cannot confirm it
    cards: tuple[str, ...] = ()  # those that are so strong that other findings may be their symptoms


def interval_is(what: str, interval: str) -> str:
    """A finding's evidence."""
    return f"The 95% interval for {what} is {interval}."


class Caution(NamedTuple):
    """Why the findings might not hold."""

    text: str
    is_about_the_policy: bool = False  # these come first, after the sentence that names it


@dataclass(frozen=True, kw_only=True)
class Section(Generic[FoundT]):
    name: str  # that of its file
    title: str
    plan: Callable[[Brief], Work[FoundT] | None]  # None where the game gives it nothing to go on
    write: Callable[[FoundT, ReportSummary], Iterable[Part]]
    lacking: str = ""  # what the game lacks, when the section is left out
    figures: Callable[[FoundT, ReportSummary], Mapping[str, Figure]] = lambda found, summary: {}
    figure_names: Callable[[Game], Sequence[str]] = lambda game: ()  # all that `figures` may give
    findings: Callable[[FoundT, ReportSummary], Iterable[Finding]] = lambda found, summary: ()
    cautions: Callable[[FoundT, ReportSummary], Iterable[Caution]] = lambda found, summary: ()
    # Its largest gap, settled or not, where a finding may fail to come up again only for want of games.
    stake: Callable[[FoundT], float] | None = None

    can_be_rechecked: bool = True  # by playing it again with learned players

    def found_in(self, summary: ReportSummary) -> FoundT | None:
        """None if the report does not have this section."""
        return cast(FoundT | None, summary["sections"].get(self.name))


def plays_nothing(brief: Brief) -> Work[dict[str, object]]:
    """The plan of a section that draws only on the usual table's games."""
    return Work((), lambda session: {})
