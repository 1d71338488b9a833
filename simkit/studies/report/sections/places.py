"""What happens where on the map, and are the starts fair? It is the study `places`."""

from collections.abc import Iterator

from simkit.kit.board_sheets import boards_of
from simkit.kit.starting_places import RANDOM_STARTS
from simkit.render.page import Line
from simkit.render.words import capitalised, with_interval
from simkit.studies.places import page
from simkit.studies.places.result import PlacesResult
from simkit.studies.places.study import figure_names, study_places, tasks_for
from simkit.studies.places.summary import PlacesSummary, by_metric, figure_name, furthest_start
from simkit.studies.report import remedies
from simkit.studies.report.brief import Brief
from simkit.studies.report.section import Figure, Finding, Part, Picture, Section, Work, interval_is
from simkit.studies.report.summary import ReportSummary

MOST_MAPS = 6
# An unfair start makes its seat unfair by as much, and is the cause, so it should come first.
_WEIGHT_OF_A_CAUSE = 1.5


def plan(brief: Brief) -> Work[PlacesSummary] | None:
    if not boards_of(brief.match.game.rules):
        return None
    tasks = tasks_for(brief.match, brief.games)
    return Work(tasks, lambda session: study_places(session.part(), tasks, brief.criteria.tolerance))


def write(studied: PlacesSummary, summary: ReportSummary) -> Iterator[Part]:
    if studied["starts"]:
        yield Line(f"{page.finding(studied)}.", "strong")
        yield Picture("starts-map")
        yield from page.starts(studied)
    yield from page.metrics(studied)
    yield from (Picture(figure_name(name)) for name in by_metric(studied))


def figures(studied: PlacesSummary, summary: ReportSummary) -> dict[str, Figure]:
    charts = PlacesResult(studied)._charts()
    found = {"starts-map": Figure(charts["starts-map"], studied["starts"])} if studied["starts"] else {}
    for name, rows in list(by_metric(studied).items())[:MOST_MAPS]:
        found[figure_name(name)] = Figure(charts[figure_name(name)], rows)
    return found


def findings(studied: PlacesSummary, summary: ReportSummary) -> Iterator[Finding]:
    if studied["verdict"] != "imbalanced":
        return
    row = furthest_start(studied)
    share = row["share"] or 0
    is_strong = share > studied["fair"]
    text = f"{'Take something from' if is_strong else 'Add something to'} the places round {row['place']}."
    yield Finding(
        _WEIGHT_OF_A_CAUSE * abs(share - studied["fair"]),
        f"{capitalised(row['place'])} is too {'strong' if is_strong else 'weak'} a start",
        f"{capitalised(page.finding(studied))}. That holds whichever seat and side start there.",
        remedies.with_command(f"{text} This shows a change's effect, with --set:", "places"),
        interval_is(
            f"its wins, with {RANDOM_STARTS}=true,",
            with_interval(share, row["share_low"], row["share_high"], True)[1],
        ),
    )


SECTION = Section(
    name="places",
    title="What happens where?",
    lacking="the game declares no board",
    plan=plan,
    write=write,
    figures=figures,
    figure_names=figure_names,
    findings=findings,
)
