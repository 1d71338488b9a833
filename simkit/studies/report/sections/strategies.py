"""Is one strategy dominant? It is a tournament of the game's styles."""

from collections.abc import Iterator

from simkit.render.page import Line, Table
from simkit.render.words import percent, short
from simkit.studies.report.brief import Brief
from simkit.studies.report.figures import of_a_study
from simkit.studies.report.section import SYMPTOM, Finding, Part, Picture, Section, Work
from simkit.studies.report.summary import ReportSummary
from simkit.studies.tournament import page, round_robin
from simkit.studies.tournament.result import TournamentResult
from simkit.studies.tournament.summary import RoundRobinSummary


def plan(brief: Brief) -> Work[RoundRobinSummary] | None:
    match, tolerance = brief.match, brief.criteria.tolerance
    field = round_robin.read_field(match)
    if any(each.label in ("default", "random") for each in field):
        return None
    tasks = round_robin.pairings(match, field, max(1, brief.games // 2))
    return Work(tasks, lambda session: round_robin.play_all(session.part(), match, tasks, tolerance))


def write(tournament: RoundRobinSummary, summary: ReportSummary) -> Iterator[Part]:
    yield Line(f"{page.dominance(tournament)}.", "strong")
    yield Picture("ranking")
    yield Picture("matrix")
    yield from page.standings(tournament)
    rows = [[row["policy"], tournament["helps"][row["policy"]]] for row in tournament["ranking"]]
    yield Table(["Style", "How it plays"], rows)


def findings(tournament: RoundRobinSummary, summary: ReportSummary) -> Iterator[Finding]:
    best, ranking = tournament["dominant"], tournament["ranking"]
    if not best:
        return
    detail = f"Of the {len(ranking)} styles tried, {short(best)} beats every other."
    size = ranking[0]["win_rate"] - ranking[1]["win_rate"]
    if cells := [cell for cell in tournament["matrix"] if cell["policy"] == best]:
        closest = min(cells, key=lambda cell: cell["share"] or 0)
        share, fair = closest["share"] or 0, closest["fair"]
        size = share - fair
        detail += f" Even at a table of {short(closest['against'])} it wins {percent(share)},"
        detail += f" where {fair:.1%} is fair."
    if all(row["policy"] != "default" for row in ranking):
        detail += " The default policy did not play, and may be stronger still."
    # The styles are programs, and one may only be better written.
    yield Finding(SYMPTOM * size, "One style of play beats the others", detail)


SECTION = Section(
    name="strategies",
    title="Is one strategy dominant?",
    lacking="the game has fewer than two styles of play besides `default`",
    plan=plan,
    write=write,
    figures=lambda tournament, summary: of_a_study(TournamentResult(tournament)),
    figure_names=lambda game: ("ranking", "matrix"),
    findings=findings,
)
