"""The commonest chart: a row for each name, with its estimate and interval."""

import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from matplotlib.axes import Axes

from simkit.render.page import printable
from simkit.render.style import MARKERS, add_legend, characters_across, ink, line_colour, shading


class Dot(NamedTuple):
    value: float | None
    low: float | None
    high: float | None


def name_rows(ax: Axes, names: Sequence[str], lines: int = 2) -> None:
    longest = max((len(word) for name in names for word in name.split()), default=0)
    width = max(16, min(26, longest), min(30, int(0.42 * characters_across(ax))))
    labels = [textwrap.fill(printable(name), width, max_lines=lines, placeholder="…") for name in names]
    ax.set_yticks(range(len(names)), labels, parse_math=False)
    ax.set_ylim(len(names) - 0.4, -0.6)
    ax.grid(axis="y", alpha=0.3, linewidth=0.5)
    ax.set_axisbelow(True)


def draw_dots(
    ax: Axes, dots: Sequence[Dot], label: str, series: int = 0, shift: float = 0, scale: float = 100
) -> None:
    """The usual scale is for rates, which are drawn in per cent or percentage points."""
    known = [(place + shift, dot, dot.value) for place, dot in enumerate(dots) if dot.value is not None]
    if not known:
        return
    below = [0 if dot.low is None else max(0, scale * (value - dot.low)) for _, dot, value in known]
    above = [0 if dot.high is None else max(0, scale * (dot.high - value)) for _, dot, value in known]
    ax.errorbar(
        [scale * value for _, _, value in known],
        [place for place, _, _ in known],
        xerr=[below, above],
        fmt=MARKERS[series],
        markersize=4.5,
        capsize=2.5,
        color=line_colour(series),
        label=label,
    )


def draw_level(ax: Axes, level: float, tolerance: float, label: str | None) -> None:
    ax.axvline(100 * level, color=ink(), linewidth=1, linestyle="--", label=label)
    if tolerance:
        band = (100 * (level - tolerance), 100 * (level + tolerance))
        ax.axvspan(*band, **shading(), label=f"Tolerance ±{100 * tolerance:g}")


def legend_above(ax: Axes) -> None:
    """Outside the plot, where it can hide nothing."""
    if ax.get_legend_handles_labels()[1]:
        add_legend(ax, 4, loc="lower right", bbox_to_anchor=(1, 1), borderpad=0.1, frameon=False)
