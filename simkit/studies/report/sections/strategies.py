"""Is one strategy dominant? It is a tournament of the game's styles."""

from collections.abc import Iterator
from typing import TypedDict

from simkit.render.page import Line, Table
from simkit.render.words import percent, short
from simkit.stats.intervals import ALPHA
from simkit.studies.common import duels
from simkit.studies.common.session import Session
from simkit.studies.report import remedies
from simkit.studies.report.brief import Brief
from simkit.studies.report.figures import of_a_study
from simkit.studies.report.section import SYMPTOM, Finding, Part, Picture, Section, Work
from simkit.studies.report.summary import ReportSummary
from simkit.studies.tournament import page, round_robin
from simkit.studies.tournament.result import TournamentResult
from simkit.studies.tournament.summary import RoundRobinSummary


class AtTheUsualTable(TypedDict, total=False):
    at_the_usual_table: duels.Standing  # the dominant style, alone among the report's policy


class Strategies(RoundRobinSummary, AtTheUsualTable):
    pass


def plan(brief: Brief) -> Work[Strategies] | None:
    match, tolerance = brief.match, brief.criteria.tolerance
    field = round_robin.read_field(match)
    if any(each.label in ("default", "random") for each in field):
        return None
    tasks = round_robin.pairings(match, field, max(1, brief.games // 2))

    def do(session: Session) -> Strategies:
        found = round_robin.play_all(session.part(), match, tasks, tolerance)
        best = next((each for each in field if each.label == found["dominant"]), None)
        usual: AtTheUsualTable = {}
        if best and best != match.lineup[0] and match.has_rivals:
            task = brief.task(duels.duel(match, best, match.lineup[0]))
            usual["at_the_usual_table"] = duels.standing(
                task.match, session.play([task])[0], best, ALPHA, ALPHA
            )
        return {**found, **usual}

    return Work(tasks, do)


def write(tournament: Strategies, summary: ReportSummary) -> Iterator[Part]:
    yield Line(f"{page.dominance(tournament)}.", "strong")
    if usual := tournament.get("at_the_usual_table"):
        table, fair = short(summary["lineup"][0]), f"{usual['fair']:.1%}"
        yield Line(f"At a table of `{table}` it wins {percent(usual['share'] or 0)}, where {fair} is fair.")
    yield Picture("ranking")
    yield Picture("matrix")
    yield from page.standings(tournament)
    rows = [[row["policy"], tournament["helps"][row["policy"]]] for row in tournament["ranking"]]
    yield Table(["Style", "How it plays"], rows)


def findings(tournament: Strategies, summary: ReportSummary) -> Iterator[Finding]:
    best, ranking = tournament["dominant"], tournament["ranking"]
    usual = tournament.get("at_the_usual_table")
    # The best of some poor styles is no danger to the game.
    if not best or (usual and (usual["share_high"] or 1) < usual["fair"] - summary["tolerance"]):
        return
    detail = f"Of the {len(ranking)} styles tried, {short(best)} beats every other."
    size = ranking[0]["win_rate"] - ranking[1]["win_rate"]
    if cells := [cell for cell in tournament["matrix"] if cell["policy"] == best]:
        closest = min(cells, key=lambda cell: cell["share"] or 0)
        share, fair = closest["share"] or 0, closest["fair"]
        size = share - fair
        detail += f" Even at a table of {short(closest['against'])} it wins {percent(share)},"
        detail += f" where {fair:.1%} is fair."
    remedy = remedies.advice("Weaken what that style leans on, or reward the others more.")
    # The styles are programs, and one may only be better written.
    yield Finding(SYMPTOM * size, "One style of play beats the others", detail, remedy, is_of_bots=True)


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
