"""Colours, legends and axes, which look the same in every figure."""

from collections.abc import Iterable, Sequence
from math import ceil
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from simkit.render.page import printable

MAX_BARS = 80
MARKERS = "osD^vP*X"
# From Okabe and Ito's palette for colour-blind readers.
_COLOURS = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#555555", "#F0E442")


def line_colour(number: int) -> str:
    """Ours, unless the caller's style has colours of its own."""
    is_default = mpl.rcParams["axes.prop_cycle"] == mpl.rcParamsDefault["axes.prop_cycle"]
    return _COLOURS[number] if is_default else f"C{number}"


def ink() -> Any:
    return mpl.rcParams["text.color"]


def ink_on(ground: Any) -> str:
    """For text on a patch of that colour."""
    red, green, blue = mpl.colors.to_rgb(ground)
    return "black" if 0.3 * red + 0.59 * green + 0.11 * blue > 0.5 else "white"


def shading() -> dict[str, Any]:
    """How a tolerance or a goal is shaded. On a dark ground a faint tint would vanish."""
    is_dark = sum(mpl.colors.to_rgb(ink())) > 1.5
    return {"color": ink(), "alpha": 0.28 if is_dark else 0.1, "linewidth": 0}


def as_percent(rate: float, position: float) -> str:
    """A tick's label, on an axis of rates."""
    return f"{rate * 100:g}%" if -1e-9 < rate < 1 + 1e-9 else ""


def round_ticks() -> MaxNLocator:
    return MaxNLocator(7, steps=[1, 2, 5, 10])


def error_bars(
    estimates: Iterable[tuple[float | None, float | None, float | None]],
) -> list[list[float]] | None:
    """Matplotlib's lengths for each value, low end and high end; None if any interval is missing."""
    below, above = [], []
    for value, low, high in estimates:
        if value is None or low is None or high is None:
            return None
        below.append(value - low)
        above.append(high - value)
    return [below, above]


def characters_across(ax: Axes) -> float:
    """Roughly how many fit the width of its figure, or of its part of one."""
    spec = ax.get_subplotspec()
    part = len(spec.colspan) / spec.get_gridspec().ncols if spec else 1
    inches = ax.figure.canvas.figure.get_figwidth() * part
    return float(inches * 72 / (0.55 * mpl.rcParams["font.size"]))


def add_legend(ax: Axes, columns: int, **place: Any) -> Any:
    """In as many columns as fit, up to that number."""
    labels = ax.get_legend_handles_labels()[1]

    def width(count: int) -> float:
        return sum(0.85 * max(map(len, column), default=0) + 6 for column in np.array_split(labels, count))

    fitting = [count for count in range(1, columns + 1) if width(count) <= 0.86 * characters_across(ax)]
    legend = ax.legend(
        ncols=max(fitting, default=1), fontsize="small", columnspacing=1.2, borderaxespad=0.2, **place
    )
    for text in legend.get_texts():
        text.set_parse_math(False)
    return legend


def legend_inside(ax: Axes, columns: int) -> None:
    """Along the top, in room kept clear for it."""
    bottom, top = ax.get_ylim()
    legend = add_legend(ax, columns, loc="upper left")
    rows = ceil(len(legend.get_texts()) / legend._ncols)
    ax.set_ylim(bottom, top + (0.05 + 0.11 * rows) * (top - bottom))


def binned(values: Sequence[int], counts: Sequence[int]) -> tuple[Any, Any]:
    """Shares in bars that each hold the same number of the sorted whole values, and the edges of the bars."""
    low, high = values[0], values[-1]
    width = ceil((high - low + 1) / MAX_BARS)
    edges = np.arange(low, high + width + 1, width) - 0.5
    heights, _ = np.histogram(values, edges, weights=[float(count) for count in counts])
    return heights / max(heights.sum(), 1), edges


def whole_numbers_against_shares(ax: Axes, edges: Any, xlabel: str, ylabel: str) -> None:
    """The axes for bars from binned()."""
    width = round(edges[1] - edges[0])
    if width > 1:
        ylabel += f", in bars of {width}"
    ax.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    ax.yaxis.set_major_locator(round_ticks())
    ax.yaxis.set_major_formatter(as_percent)
    ax.set(xlabel=printable(xlabel), ylabel=ylabel)
