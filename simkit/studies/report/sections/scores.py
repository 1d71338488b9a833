"""How is it won: by what margin, with points from where, and with who still in?"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NotRequired, TypedDict

from matplotlib.axes import Axes

from simkit.engine.tally import Tally
from simkit.kit import Game
from simkit.render import style
from simkit.render.dots import name_rows
from simkit.render.page import Line, printable
from simkit.render.words import capitalised, counted, percent
from simkit.stats.intervals import MIN_BLOCKS, quantile
from simkit.studies.common.summary import has_rivals
from simkit.studies.report import remedies, topics
from simkit.studies.report.brief import Brief
from simkit.studies.report.figures import figure, of_the_run
from simkit.studies.report.section import Figure, Finding, Part, Picture, Section, Work
from simkit.studies.report.sections.tension import watched_task
from simkit.studies.report.summary import ReportSummary
from simkit.studies.run.curves import curve

# The rates beyond which something is raised.
NOBODY_WINS = 0.05
TIES = 0.1
KNOCKED_OUT = 0.25
_WEIGHT_OF_A_GAME = 0.25  # what one that ends badly counts for, against one won unfairly


class MarginRow(TypedDict):
    margin: int  # the winner's lead
    games: int


class Scores(TypedDict):
    margins: list[MarginRow]
    p50: NotRequired[int]  # these are there if any game was won
    p90: NotRequired[int]


def plan(brief: Brief) -> Work[Scores]:
    if not brief.match.has_rivals:
        return Work((), lambda session: {"margins": []})
    task = watched_task(brief)
    return Work([task], lambda session: _margins(session.play([task])[0]))


def _margins(tally: Tally) -> Scores:
    games = Counter[int]()
    for name, moments in tally.moments.items():
        if name.startswith("margin "):
            games[int(name.removeprefix("margin "))] = moments[0]
    scores: Scores = {"margins": [{"margin": margin, "games": games[margin]} for margin in sorted(games)]}
    if games:
        scores["p50"] = quantile(games, 50)
        scores["p90"] = quantile(games, 90)
    return scores


def write(scores: Scores, summary: ReportSummary) -> Iterator[Part]:
    run = summary["main"]["run"]
    yield Picture("scores")
    yield Picture("points")
    if scores["margins"]:
        unit, outcomes = summary["score_unit"], run["outcomes"]
        yield Line(
            f"Half of all wins are {_by(scores['p50'], unit)}, and nine in ten {_by(scores['p90'], unit)}."
            f" {percent(outcomes['shared'])} of games end in a tie,"
            f" and {percent(outcomes['no_winner'])} with no winner."
        )
        yield Picture("margins")
    yield from topics.tables(summary, "endings")
    yield from topics.tables(summary, "eliminations")
    for each in run["curves"]:
        yield Picture(f"curve-{each['metric']}")


def _by(margin: int, unit: str) -> str:
    return f"by {counted(margin, unit)} or less" if margin else "by a tie or a tie-break"


def findings(scores: Scores, summary: ReportSummary) -> Iterator[Finding]:
    run = summary["main"]["run"]
    nobody, shared = run["outcomes"]["no_winner"], run["outcomes"]["shared"]
    # This is at least the reach of a rate's interval.
    noise = 1 / run["blocks"] ** 0.5 if run["blocks"] >= MIN_BLOCKS else 1
    if has_rivals(summary) and nobody - noise > NOBODY_WINS:
        detail = f"{percent(nobody)} of games end with no winner at all."
        yield Finding(
            _WEIGHT_OF_A_GAME * nobody,
            "Often nobody wins",
            detail,
            remedies.with_command(
                "Ease what ends these games, or name a winner anyway. This shows one:",
                "replay",
                "--find",
                "no-winner",
            ),
        )
    if shared - noise > TIES:
        detail = f"{percent(shared)} of games end in a tie, after any tie-breaks."
        yield Finding(
            _WEIGHT_OF_A_GAME * shared,
            "Ties are common",
            detail,
            remedies.advice("Add a tie-break, or spread the scores more widely."),
        )
    for rows in topics.of_topic(summary, "eliminations"):
        if rows[0]["is_rate"] and sum(row["low"] or 0 for row in rows) > KNOCKED_OUT:
            size = 0.1 * min(1, sum(row["value"] for row in rows))
            yield Finding(
                size,
                "Many players are knocked out",
                topics.in_words(rows),
                remedies.advice("Ease the commonest cause, or give those who are out a way back in."),
            )
            break


def figure_names(game: Game) -> list[str]:
    return ["scores", "points", "margins", *(f"curve-{each.name}" for each in game.metrics if each.curve)]


def figures(scores: Scores, summary: ReportSummary) -> dict[str, Figure]:
    run = summary["main"]["run"]
    found = {"scores": of_the_run(summary, "scores", summary["main"]["scores"])}
    if of_points := topics.of_topic(summary, "points"):
        sources = of_points[0]
        found["points"] = figure(summary, partial(_draw_points, sources), sources, lines=1.4 * len(sources))
    games = sum(row["games"] for row in scores["margins"])
    found["margins"] = figure(
        summary, partial(_draw_margins, scores, summary), scores["margins"], games=games
    )
    for name in (each["metric"] for each in run["curves"]):
        rows = [row for row in run["metrics"] if row["family"].removeprefix("seatN.") == f"{name}.ITEM"]
        found[f"curve-{name}"] = figure(summary, partial(curve, run, name), rows)
    return found


def _draw_points(sources: Sequence[topics.TopicRow], ax: Axes) -> str:
    rows = sorted(sources, key=lambda row: -row["value"])
    points = [row["value"] for row in rows]
    errors = style.error_bars((row["value"], row["low"], row["high"]) for row in rows)
    bars = ax.barh(range(len(rows)), points, 0.7, xerr=errors, color=style.line_colour(0))
    ax.bar_label(bars, fmt="%.1f", padding=4)
    ax.margins(x=0.12)
    name_rows(ax, [row["item"] or "all" for row in rows])
    ax.set_xlabel(printable(capitalised(rows[0]["help"])))
    finding = f"The largest source of points is {rows[0]['item']}"
    return f"{finding}: {points[0] / sum(points):.0%} of them" if sum(points) > 0 else finding


def _draw_margins(scores: Scores, summary: ReportSummary, ax: Axes) -> str:
    rows, unit = scores["margins"], summary["score_unit"]
    shares, edges = style.binned([row["margin"] for row in rows], [row["games"] for row in rows])
    ax.stairs(shares, edges, fill=True, color=style.line_colour(0))
    style.whole_numbers_against_shares(ax, edges, f"Winner's lead ({unit})", "Share of wins")
    return f"Half of all wins are {_by(scores['p50'], unit)}"


SECTION = Section(
    name="scores",
    title="How is it won?",
    plan=plan,
    write=write,
    figures=figures,
    figure_names=figure_names,
    findings=findings,
)
