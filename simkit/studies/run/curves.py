"""The figure of one of a game's own metrics against its items, such as a chance in each round."""

import textwrap
from math import ceil
from typing import NamedTuple

from matplotlib.axes import Axes

from simkit.render import style
from simkit.render.page import printable
from simkit.render.words import capitalised, percent
from simkit.studies.run.summary import MetricRow, RunSummary

MAX_TICKS = 15


class Point(NamedTuple):
    item: str
    value: float
    row: MetricRow


def curve(summary: RunSummary, metric: str, ax: Axes) -> str:
    """It has a line for each seat if the metric is split by seat."""
    axis = next(each["axis"] for each in summary["curves"] if each["metric"] == metric)
    lines = _lines(summary, metric)
    if not lines:
        return f"No game gave a value for {metric}"
    for number, (name, points) in enumerate(lines.items()):
        errors = style.error_bars((each.value, each.row["low"], each.row["high"]) for each in points)
        ax.errorbar(
            range(len(points)),
            [each.value for each in points],
            errors,
            fmt=f"{style.MARKERS[number]}-",
            ms=4,
            capsize=3,
            color=style.line_colour(number),
            label=name,
        )
    shown = range(0, len(points), ceil(len(points) / MAX_TICKS))
    ax.set_xticks(shown, [printable(points[place].item) for place in shown], parse_math=False)
    is_rate = points[0].row["is_rate"]
    if is_rate:
        ax.yaxis.set_major_formatter(style.as_percent)
    ax.set_ylim(bottom=min(0, ax.get_ylim()[0]))
    meaning = capitalised(printable(points[0].row["help"]))
    if errors:
        meaning += ", with 95% intervals"
    ax.set(xlabel=printable(axis).capitalize(), ylabel=textwrap.fill(meaning, 42))
    style.legend_inside(ax, 6)
    return f"At {axis} {points[-1].item}, {metric.replace('_', ' ')} {_at_the_end(lines, is_rate)}"


def _lines(summary: RunSummary, metric: str) -> dict[str, list[Point]]:
    lines: dict[str, list[Point]] = {}
    for row in summary["metrics"]:
        if row["value"] is None:
            continue
        if row["family"] == f"{metric}.ITEM":
            _, item = row["metric"].split(".", 1)
            lines.setdefault("All seats", []).append(Point(item, row["value"], row))
        elif row["family"] == f"seatN.{metric}.ITEM":
            seat, _, item = row["metric"].split(".", 2)
            lines.setdefault(f"Seat {seat.removeprefix('seat')}", []).append(Point(item, row["value"], row))
    return lines


def _at_the_end(lines: dict[str, list[Point]], is_rate: bool) -> str:
    ends = sorted((points[-1].value, name.lower()) for name, points in lines.items())
    figures = [percent(value) if is_rate else f"{value:.3g}" for value, _ in ends]
    if len(ends) == 1:
        return f"is {figures[0]}"
    return f"ranges from {figures[0]} for {ends[0][1]} to {figures[-1]} for {ends[-1][1]}"
