"""The figures of `places`. Each function draws on an Axes and returns its finding, for the title."""

import textwrap
from collections.abc import Mapping
from functools import partial
from math import pi, sqrt
from typing import Any

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import LineCollection, PatchCollection
from matplotlib.colors import CenteredNorm, Normalize
from matplotlib.patches import Circle, Patch, RegularPolygon

from simkit.render.dots import Dot, draw_dots, draw_level, legend_above, name_rows
from simkit.render.page import printable
from simkit.render.style import ink, ink_on
from simkit.studies.common.charts import Chart, SingleChart, footer_of
from simkit.studies.common.summary import has_rivals
from simkit.studies.places.page import finding, metric_finding, value_of
from simkit.studies.places.summary import Map, MetricRow, PlacesSummary, by_metric, figure_name

_LINES = 22  # which sets a map's height
_NAME_WIDTH = 10  # characters
_BLANK = "#e6e6e6"
_SMALLEST_TEXT = 3.5  # points
_LEAST_SCALE = 10  # points of win rate to each side, so that noise does not look like a difference


def charts_of(summary: PlacesSummary) -> dict[str, Chart]:
    footer, complete = footer_of(summary), summary["complete"]
    maps, charts = {each["board"]: each for each in summary["maps"]}, dict[str, Chart]()
    if starts := summary["starts"]:
        charts["starts"] = SingleChart(partial(_starts, summary), footer, complete, 1.2 * len(starts))
        fill = partial(_starts_on_the_map, summary, maps[starts[0]["board"]])
        charts["starts-map"] = SingleChart(fill, footer, complete, _LINES)
    for name, places in by_metric(summary).items():
        fill = partial(_metric, places, maps[places[0]["board"]])
        charts[figure_name(name)] = SingleChart(fill, footer, complete, _LINES)
    return charts


def _starts(summary: PlacesSummary, ax: Axes) -> str:
    rows = summary["starts"]
    draw_level(
        ax, summary["fair"], summary["tolerance"], "Fair share" if has_rivals(summary) else "All games"
    )
    draw_dots(
        ax, [Dot(row["share"], row["share_low"], row["share_high"]) for row in rows], "95% intervals, jointly"
    )
    name_rows(ax, [f"{row['place']} (seat {row['seat']})" if row["seat"] else row["place"] for row in rows])
    ax.set_xlabel("Wins from that start, with the starts dealt at random (%)")
    legend_above(ax)
    return finding(summary)


def _starts_on_the_map(summary: PlacesSummary, board: Map, ax: Axes) -> str:
    fair = 100 * summary["fair"]
    values = {row["place"]: 100 * row["share"] for row in summary["starts"] if row["share"] is not None}
    reach = max([_LEAST_SCALE, *(abs(value - fair) for value in values.values())])
    colours = ScalarMappable(CenteredNorm(fair, reach), "PuOr")
    _draw_map(ax, board, values, {place: f"{value:.0f}%" for place, value in values.items()}, colours)
    bar = ax.figure.colorbar(colours, ax=ax, label="Wins from that start (%)", shrink=0.8)
    bar.ax.set_ylim(max(0, fair - reach), min(100, fair + reach))
    return finding(summary)


def _metric(places: list[MetricRow], board: Map, ax: Axes) -> str:
    scale = 100 if places[0]["is_rate"] else 1
    values = {row["place"]: scale * (row["value"] or 0) for row in places}
    colours = ScalarMappable(Normalize(min(0, *values.values()), max(0, *values.values()) or 1), "YlGnBu")
    _draw_map(ax, board, values, {row["place"]: value_of(row) for row in places}, colours)
    reach = max(
        (scale * (row["high"] - (row["value"] or 0)) for row in places if row["high"] is not None), default=0
    )
    unit = ("%" if places[0]["is_rate"] else "mean") + (f", ±{reach:.2g}" if reach else "")
    label = f"{places[0]['metric']} ({unit})"
    ax.figure.colorbar(colours, ax=ax, shrink=0.8).set_label(printable(label), parse_math=False)
    return metric_finding(places)


def _draw_map(
    ax: Axes, board: Map, values: Mapping[str, float], texts: Mapping[str, str], colours: Any
) -> None:
    places = board["places"]
    points = [(place["x"], place["y"]) for place in places]
    fills: list[Any] = [
        colours.to_rgba(values[each["place"]]) if each["place"] in values else _BLANK for each in places
    ]
    roads = [(points[start], points[end]) for start, end in board["links"]]
    is_a_grid = board["shape"] != "circle"
    ax.add_collection(
        LineCollection(roads, colors=ink(), linewidths=1, alpha=0.6, zorder=2 if is_a_grid else 0)
    )
    shapes = [_shape(board["shape"], point) for point in points]
    ax.add_collection(PatchCollection(shapes, facecolors=fills, edgecolors="#999999", linewidths=0.6))
    if len(values) < len(places):  # a pale value would be lost among the blank places
        marked = [shape for shape, place in zip(shapes, places, strict=True) if place["place"] in values]
        ax.add_collection(PatchCollection(marked, facecolors="none", edgecolors=ink(), linewidths=1.5))
    xs, ys = zip(*points, strict=True)
    ax.update_datalim([(min(xs) - 0.6, min(ys) - 0.6), (max(xs) + 0.6, max(ys) + 0.6)])
    ax.margins(0)
    ax.autoscale_view()
    ax.yaxis.set_inverted(True)
    ax.set_aspect("equal", adjustable="datalim")
    ax.set(xticks=[], yticks=[])
    ax.spines[:].set_visible(False)
    ax.grid(False)

    width, height = 72 * ax.figure.canvas.figure.get_size_inches()
    across = 0.62 * min(width / (max(xs) - min(xs) + 1.4), height / (max(ys) - min(ys) + 1.4))  # one place
    for place, point, fill in zip(places, points, fills, strict=True):
        lines = [
            *textwrap.wrap(printable(place["place"]), _NAME_WIDTH, max_lines=2, placeholder="…"),
            *([texts[place["place"]]] if place["place"] in texts else []),
        ]
        size = min(mpl.rcParams["font.size"], across / (0.66 * max(4, *map(len, lines))))
        if size >= _SMALLEST_TEXT:
            ax.text(
                *point,
                "\n".join(lines),
                ha="center",
                va="center",
                size=size,
                color=ink_on(fill),
                parse_math=False,
            )


def _shape(shape: str, point: tuple[float, float]) -> Patch:
    if shape == "hex":
        return RegularPolygon(point, 6, radius=1 / sqrt(3))
    if shape == "square":
        return RegularPolygon(point, 4, radius=1 / sqrt(2), orientation=pi / 4)
    return Circle(point, 0.34)
