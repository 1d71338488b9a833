"""Can a player build a deck that breaks the game? It is the study `build`."""

from collections.abc import Iterator

from simkit.render.page import Line
from simkit.render.words import with_interval
from simkit.studies.build import page
from simkit.studies.build.result import BuildResult
from simkit.studies.build.study import Question, legal_lists, study_build, tasks_at_most, what_it_lacks
from simkit.studies.build.summary import BuildSummary
from simkit.studies.report import remedies
from simkit.studies.report.brief import Brief
from simkit.studies.report.section import SYMPTOM, Figure, Finding, Part, Picture, Section, Work, interval_is
from simkit.studies.report.summary import ReportSummary


def plan(brief: Brief) -> Work[BuildSummary] | None:
    if what_it_lacks(brief.match):
        return None
    question = Question(
        match=brief.match,
        first=legal_lists(brief.match),
        candidates=brief.effort.candidates,
        games=brief.games,
        tolerance=brief.criteria.tolerance,
    )
    return Work(tasks_at_most(question), lambda session: study_build(session.part(), question))


def write(studied: BuildSummary, summary: ReportSummary) -> Iterator[Part]:
    yield Line(f"{page.finding(studied)}.", "strong")
    yield from page.the_deck(studied)
    yield Picture("build")
    yield from page.the_answer(studied)
    yield Line(studied["verdict_reason"])


def figures(studied: BuildSummary, summary: ReportSummary) -> dict[str, Figure]:
    return {"build": Figure(BuildResult(studied)._charts()["build"], studied["best"]["meetings"])}


def findings(studied: BuildSummary, summary: ReportSummary) -> Iterator[Finding]:
    if studied["verdict"] == "broken":
        share = studied["best"]["share"]
        yield Finding(
            SYMPTOM * ((share["value"] or 0) - studied["fair"]),
            "One deck beats all the others",
            f"{studied['verdict_reason']} It is {page.cards_in(studied['best'])}.",
            remedies.advice("Weaken its best cards, or limit how many of them one deck may hold."),
            interval_is(
                "its wins, on fresh games,",
                with_interval(share["value"], share["low"], share["high"], True)[1],
            ),
        )


SECTION = Section(
    name="build",
    title="Can a deck break it?",
    lacking="the game does not say which decks are legal",
    plan=plan,
    write=write,
    figures=figures,
    figure_names=lambda game: ("build",),
    findings=findings,
    can_be_rechecked=False,  # a learned player knows only the cards of the game's own decks
)
