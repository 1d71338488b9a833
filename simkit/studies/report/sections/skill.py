"""Is it just luck? It is a ladder of ever stronger players."""

from collections.abc import Iterator

from simkit.render.page import Line
from simkit.studies.report import remedies
from simkit.studies.report.brief import Brief
from simkit.studies.report.section import Caution, Figure, Finding, Part, Picture, Section, Work
from simkit.studies.report.summary import ReportSummary
from simkit.studies.tournament import ladder, page
from simkit.studies.tournament.charts import charts_of
from simkit.studies.tournament.summary import LadderSummary


def plan(brief: Brief) -> Work[LadderSummary]:
    match, effort = brief.match, brief.effort
    tasks = ladder.rungs_of(match, brief.games, effort.iterations, work=effort.search_work)
    return Work(tasks, lambda session: ladder.climb(session.part(), match, tasks, brief.criteria.tolerance))


def write(climbed: LadderSummary, summary: ReportSummary) -> Iterator[Part]:
    yield Line(f"{page.luck(climbed)}.", "strong")
    yield Line(
        "`random` takes any legal move, `noise` is the chance of one such move, and `search` thinks ahead by"
        " imagining so many games before each move."
        " The challenger's edge is how far the best of them gets ahead."
    )
    yield Picture("ladder")
    yield from page.rungs(climbed)
    yield Line(page.challengers_edge(climbed))


def figures(climbed: LadderSummary, summary: ReportSummary) -> dict[str, Figure]:
    return {"ladder": Figure(charts_of(climbed)["ladder"], climbed["rungs"])}


def findings(climbed: LadderSummary, summary: ReportSummary) -> Iterator[Finding]:
    if climbed["verdict"] == "luck":
        detail = "A player who moves at random does as well as one who thinks ahead."
        yield Finding(
            0.1,
            "Choices make no difference",
            detail,
            remedies.advice("Make the options differ more in what they give or risk."),
            is_of_bots=True,
        )


def cautions(climbed: LadderSummary, summary: ReportSummary) -> Iterator[Caution]:
    edge = climbed["edge"]
    if edge and (edge["low"] or 0) > summary["tolerance"]:
        lead = f"`{edge['policy']}` beats it by {100 * edge['value']:.0f} points"
        yield Caution(f"{lead}, so strong players may find what it misses.", is_about_the_policy=True)


SECTION = Section(
    name="skill",
    title="Is it just luck?",
    plan=plan,
    write=write,
    figures=figures,
    figure_names=lambda game: ("ladder",),
    findings=findings,
    cautions=cautions,
)
