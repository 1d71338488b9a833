"""The figures of `tune`: how each finalist does on one goal."""

from functools import partial
from string import ascii_uppercase

from matplotlib.axes import Axes

from simkit.render import words
from simkit.render.dots import draw_dots, legend_above, name_rows
from simkit.render.page import printable
from simkit.render.style import shading
from simkit.render.words import capitalised, counted
from simkit.studies.common.charts import Chart, SingleChart, dot_of, footer_of
from simkit.studies.tune.page import finding, measured
from simkit.studies.tune.summary import GoalRow, TuneSummary, entries, is_about_fairness, name_of


def goal_chart(summary: TuneSummary, place: int) -> Chart:
    """`place` is the goal's, counted from 0."""
    footer = footer_of(summary, sizes=words.players(summary["player_counts"]))
    key = [
        f"{label}: {name_of(entry)}."
        for label, entry in zip(_labels(summary), entries(summary), strict=True)
        if entry["change"]
    ]
    footer, lines = " ".join([*key, footer]), 2.5 * len(entries(summary))
    return SingleChart(partial(_draw_goal, summary, place), footer, summary["complete"], lines)


def _draw_goal(summary: TuneSummary, place: int, ax: Axes) -> str:
    shown, counts, goal = entries(summary), summary["player_counts"], summary["best"]["goals"][place]
    scale = 100 if goal["is_rate"] else 1
    for number, count in enumerate(counts):
        dots = []
        for entry in shown:
            at_this_size = [row for row in entry["goals"] if row["players"] == count]
            dots.append(dot_of(at_this_size[place]))
        shift = 0.6 * (number - (len(counts) - 1) / 2) / len(counts)
        draw_dots(ax, dots, counted(count, "players"), number, shift, scale)
    _shade_goal(ax, goal, scale)
    name_rows(ax, _labels(summary))
    ax.set_xlabel(printable(f"{capitalised(measured(goal))}{_unit(goal)}, with intervals"))
    legend_above(ax)
    return finding(summary, "Change A")


def _labels(summary: TuneSummary) -> list[str]:
    """The changes are lettered, and the footer spells them out, since their keys can be very long."""
    shown = entries(summary)
    letters = iter(ascii_uppercase)
    return [f"Change {next(letters)}" if entry["change"] else "As they are" for entry in shown]


def _shade_goal(ax: Axes, goal: GoalRow, scale: float) -> None:
    """An open end runs to the edge of the plot."""
    low, high = (None if end is None else scale * end for end in (goal["wanted_low"], goal["wanted_high"]))
    if is_about_fairness(goal):
        low = 0  # the figure is the size of a gap
    ax.update_datalim([(end, 0) for end in (low, high) if end is not None])
    ax.autoscale_view()
    left, right = ax.get_xlim()
    ax.axvspan(left if low is None else low, right if high is None else high, **shading(), label="Goal")
    ax.set_xlim(left, right)


def _unit(goal: GoalRow) -> str:
    if is_about_fairness(goal):
        return " (points)"
    return " (%)" if goal["is_rate"] else ""
