"""What goes in one panel of a sweep's figure: banded lines along one key, or a heat map of two."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from matplotlib.ticker import PercentFormatter

from simkit.render.page import printable
from simkit.render.style import MARKERS, ink, line_colour, shading
from simkit.render.words import written
from simkit.studies.common.phrases import describe_cell
from simkit.studies.run.summary import fair_win_rate
from simkit.studies.sweep.summary import SEATS, Cell, CellMetric, names_within

FAIR_SHARE, TOLERANCE = "Fair share", "Tolerance"
MAX_TICKS = 9
MAX_MARKERS = 30


@dataclass(frozen=True)
class Key:
    """One of the keys that were varied."""

    name: str
    values: list[Any]

    @property
    def is_numeric(self) -> bool:
        return all(type(value) in (int, float) for value in self.values)

    @property
    def places(self) -> list[Any]:
        """Where each value stands along an axis."""
        return self.values if self.is_numeric else list(range(len(self.values)))

    def index_in(self, cell: Cell) -> int:
        return self.values.index(cell["settings"][self.name])


def points_of(cell: Cell, metric: str) -> list[CellMetric]:
    names = names_within(metric, cell["result"]["players"])
    return [each for each in cell["metrics"] if each["metric"] in names and each["value"] is not None]


def height_of(cell: Cell, metric: str) -> float:
    """One number for a cell that has points. For the seats, it is the gap between the best and the worst."""
    values = [each["value"] for each in points_of(cell, metric) if each["value"] is not None]
    return max(values) - min(values) if metric == SEATS else values[0]


def draw_lines(
    ax: Axes, cells: list[Cell], metric: str, along: Key, across: Key | None, is_rate: bool
) -> None:
    """There is a line for each value of `across`, or else for each seat."""
    places = along.places
    lines: dict[str, list[tuple[float, CellMetric]]] = {}
    for cell in cells:
        for point in points_of(cell, metric):
            if across:
                name = describe_cell({across.name: cell["settings"][across.name]})
            else:
                name = point["metric"].removesuffix(".win_rate")
            lines.setdefault(name, []).append((places[along.index_in(cell)], point))
    for number, (name, points) in enumerate(lines.items()):
        label = printable(name.replace("seat", "Seat ") if metric == SEATS else name)
        _draw_line(ax, sorted(points, key=lambda pair: pair[0]), along, number, label)
    if metric == SEATS and cells:
        fair = sorted((places[along.index_in(cell)], fair_win_rate(cell["result"])) for cell in cells)
        line = "--" if along.is_numeric else "_"
        ax.plot(*zip(*fair, strict=True), line, color=ink(), linewidth=1, label=FAIR_SHARE)
        spots, shares = map(np.array, zip(*fair, strict=True))
        tolerance = cells[0]["result"]["tolerance"]
        ax.fill_between(spots, shares - tolerance, shares + tolerance, **shading(), label=TOLERANCE, zorder=0)
    _name_ticks(ax.xaxis, along.values, places)
    if is_rate:
        ax.yaxis.set_major_formatter(PercentFormatter(1))


def _draw_line(ax: Axes, points: list[tuple[float, CellMetric]], along: Key, number: int, label: str) -> None:
    places = [place for place, _ in points]
    value = np.array([point["value"] for _, point in points], float)
    low = np.array([point["low"] for _, point in points], float)
    high = np.array([point["high"] for _, point in points], float)
    colour = line_colour(number)
    if along.is_numeric and len(places) > 1:
        marker = MARKERS[number] if len(along.values) <= MAX_MARKERS else ""
        ax.plot(places, value, f"{marker}-", ms=3.5, color=colour, label=label)
        ax.fill_between(places, low, high, color=colour, alpha=0.2, linewidth=0)
    else:
        errors = [value - low, high - value]
        ax.errorbar(places, value, errors, fmt=MARKERS[number], ms=4, capsize=3, color=colour, label=label)


def draw_heat_map(
    ax: Axes, cells: list[Cell], metric: str, along: Key, across: Key, scale: tuple[float, float]
) -> Any:
    """Returns the image, for a colour bar."""
    grid = np.full((len(across.values), len(along.values)), np.nan)
    for cell in cells:
        row, column = across.index_in(cell), along.index_in(cell)
        grid[row, column] = height_of(cell, metric)
        if metric == SEATS and cell["result"]["verdict"] == "undecided":
            corner = (column - 0.5, row - 0.5)
            ax.add_patch(Rectangle(corner, 1, 1, fill=False, hatch="///", color="white", lw=0))
    _name_ticks(ax.xaxis, along.values, range(len(along.values)))
    _name_ticks(ax.yaxis, across.values, range(len(across.values)))
    ax.set_ylabel(printable(across.name), parse_math=False)
    lowest, highest = scale
    return ax.imshow(grid, origin="lower", aspect="auto", vmin=lowest, vmax=highest, interpolation="nearest")


def _name_ticks(axis: Any, values: Sequence[Any], places: Sequence[float]) -> None:
    step = ceil(len(values) / MAX_TICKS)
    names = [textwrap.fill(printable(written(value)), 16, max_lines=4) for value in values[::step]]
    axis.set_ticks(places[::step], names, parse_math=False)
