"""When do winners pull away? It is the study `turns`."""

from collections.abc import Iterator

from simkit.render.page import Line
from simkit.studies.common.session import Session
from simkit.studies.report.brief import Brief
from simkit.studies.report.section import Figure, Part, Picture, Section, Work
from simkit.studies.report.summary import ReportSummary
from simkit.studies.turns import page
from simkit.studies.turns.result import TurnsResult
from simkit.studies.turns.study import DEFAULT_GAMES, figure_names, followed_in, study_turns, task_for
from simkit.studies.turns.summary import TurnsSummary, curves_of, figure_name

MOST_SHOWN = 2


def plan(brief: Brief) -> Work[TurnsSummary]:
    task, followed = task_for(brief.match, min(brief.games, DEFAULT_GAMES)), followed_in(brief.match)

    def do(session: Session) -> TurnsSummary:
        studied = study_turns(session.part(), task, followed)
        # The rest would make the report's summary many times longer.
        studied["metrics"] = page.by_interest(studied)[:MOST_SHOWN]
        shown = [row["metric"] for row in studied["metrics"]]
        studied["points"] = [point for point in studied["points"] if point["metric"] in shown]
        return studied

    return Work([task], do)


def write(studied: TurnsSummary, summary: ReportSummary) -> Iterator[Part]:
    if studied["metrics"]:
        yield Line(f"{page.explanation(studied)} `simkit turns` has every metric.")
    for row in studied["metrics"]:
        yield Picture(figure_name(row["metric"], by_outcome=True))
        yield Picture(figure_name(row["metric"], by_outcome=False))


def figures(studied: TurnsSummary, summary: ReportSummary) -> dict[str, Figure]:
    charts, found = TurnsResult(studied)._charts(), {}
    for row in studied["metrics"]:
        for by_outcome in (True, False):
            curves = curves_of(studied, row["metric"], by_outcome)
            if points := [point for curve in curves.values() for point in curve]:
                name = figure_name(row["metric"], by_outcome)
                found[name] = Figure(charts[name], points)
    return found


SECTION = Section(
    name="turns",
    title="How does it go, turn by turn?",
    lacking="nothing is scored or counted during play",
    plan=plan,
    write=write,
    figures=figures,
    figure_names=figure_names,
)
