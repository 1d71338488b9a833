"""Which side beats which? It is the study `matchups`."""

from collections.abc import Iterator

from simkit.render.page import Line
from simkit.render.words import capitalised, listed, with_interval
from simkit.studies.common.summary import has_rivals
from simkit.studies.matchups import page
from simkit.studies.matchups.result import MatchupsResult
from simkit.studies.matchups.study import GAMES_FOR_EACH, groups_in, study_matchups, task_for
from simkit.studies.matchups.summary import MatchupsSummary, furthest_side, lopsided
from simkit.studies.report import remedies
from simkit.studies.report.brief import Brief
from simkit.studies.report.section import SYMPTOM, Figure, Finding, Part, Picture, Section, Work, interval_is
from simkit.studies.report.summary import ReportSummary

_TABLES = {"matchups": "cells", "sides": "sides", "teams": "teams"}  # behind each figure
_MOST_TIMES = 8  # the games of one table
_WEIGHT_OF_A_TEAM = 0.25  # a co-operative table can choose its roles, and wants some choices to be harder


def plan(brief: Brief) -> Work[MatchupsSummary] | None:
    match = brief.match
    if len(match.roles_in_play) < 2 or not match.role_names or match.game.kind == "teams":
        return None
    games = min(max(2 * brief.games, GAMES_FOR_EACH * groups_in(match) // 4), _MOST_TIMES * brief.games)
    task, tolerance = task_for(match, games), brief.criteria.tolerance
    return Work([task], lambda session: study_matchups(session.part(), match, task, tolerance))


def write(studied: MatchupsSummary, summary: ReportSummary) -> Iterator[Part]:
    yield Line(f"{page.finding(studied)}.", "strong")
    yield Picture("matchups")
    yield from page.matrix(studied)
    yield Picture("teams")
    yield from page.teams(studied)
    yield from page.details(studied)


def figures(studied: MatchupsSummary, summary: ReportSummary) -> dict[str, Figure]:
    """The section on fairness has drawn the sides already."""
    result = MatchupsResult(studied)
    charts = {name: chart for name, chart in result._charts().items() if name != "sides"}
    return {name: Figure(chart, result._tables[_TABLES[name]]) for name, chart in charts.items()}


def findings(studied: MatchupsSummary, summary: ReportSummary) -> Iterator[Finding]:
    if not has_rivals(studied):
        yield from _of_teams(studied)
    elif row := furthest_side(studied):
        share, name = row["share"] or 0, row["side"]
        is_strong = share > studied["fair"]
        yield Finding(
            abs(share - studied["fair"]),
            f"{capitalised(name)} is too {'strong' if is_strong else 'weak'}",
            f"{capitalised(page.finding(studied))}.",
            remedies.advice(
                f"{'Weaken' if is_strong else 'Strengthen'} {name}."
                " `simkit tune --goal fair-roles` finds by how much, given one of its columns to `--vary`."
            ),
            interval_is(
                "its wins, allowing for the number of sides",
                with_interval(share, row["share_low"], row["share_high"], rate=True)[1],
            ),
        )
    elif cells := lopsided(studied):
        worst = cells[0]
        yield Finding(
            SYMPTOM * ((worst["share"] or 0) - studied["fair"]),
            "Some match-ups are lopsided",
            f"{capitalised(listed([page.in_words(cell) for cell in cells[:3]]))}.",
            remedies.advice(
                f"Give {worst['against']} an answer to {worst['side']}, unless a counter is meant."
            ),
            interval_is(
                "the first", with_interval(worst["share"], worst["share_low"], worst["share_high"], True)[1]
            ),
        )


def _of_teams(studied: MatchupsSummary) -> Iterator[Finding]:
    rates = [row["win_rate"] or 0 for row in studied["teams"] or studied["sides"]]
    if studied["verdict"] == "imbalanced":
        best, worst = studied["sides"][0]["side"], studied["sides"][-1]["side"]
        yield Finding(
            _WEIGHT_OF_A_TEAM * (max(rates) - min(rates)),
            "The difficulty depends on the team",
            f"{page.finding(studied)}. {capitalised(best)} helps most, and {worst} least.",
            remedies.advice(f"Weaken {best} or strengthen {worst}, or tell players which teams are hard."),
        )


SECTION = Section(
    name="matchups",
    title="Which side beats which?",
    lacking="the players do not choose among sides",
    plan=plan,
    write=write,
    figures=figures,
    figure_names=lambda game: ("matchups", "teams"),
    findings=findings,
)
