"""The figure of one metric of a sweep. It has a panel for each value of the keys that do not fit in one."""

import textwrap
from copy import copy
from itertools import product
from math import ceil
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from simkit.errors import InputError
from simkit.inputs.values import whole_number
from simkit.render import figures, words
from simkit.render.page import printable
from simkit.studies.common.charts import Chart, assumed_in_short
from simkit.studies.common.phrases import describe_cell, sorts_of_play
from simkit.studies.sweep.page import in_common
from simkit.studies.sweep.panels import (
    FAIR_SHARE,
    TOLERANCE,
    Key,
    draw_heat_map,
    draw_lines,
    height_of,
    points_of,
)
from simkit.studies.sweep.summary import SEATS, Cell, SweepSummary

MAX_PANELS = 12
_EMS_FOR_A_PANEL = 11
MAX_LINES = 6  # a second key with more values than this makes a heat map


class MetricChart(Chart):
    def __init__(self, summary: SweepSummary, metric: str) -> None:
        self.summary = summary
        self.metric = metric
        self.cells = [cell for cell in summary["cells"] if points_of(cell, metric)]
        self.is_rate = bool(self.cells) and points_of(self.cells[0], metric)[0]["is_rate"]

        keys = [Key(name, values) for name, values in summary["vary"].items()]
        self.along, *others = sorted(keys, key=lambda key: -len(key.values))
        others = [key for key in others if len(key.values) > 1]
        self.is_map = bool(others) and len(others[0].values) > MAX_LINES
        # The seats take a line each, which leaves no lines for a second key.
        self.across = others.pop(0) if self.is_map or (others and metric != SEATS) else None
        names = [key.name for key in others]
        self.panels = [
            dict(zip(names, each, strict=True)) for each in product(*(key.values for key in others))
        ]

    def panel(self, number: int) -> Chart:
        one = copy(self)
        one.panels = [self.panels[whole_number(number, "panel", 1, len(self.panels)) - 1]]
        one.cells = [cell for cell in self.cells if one.panels[0].items() <= cell["settings"].items()]
        return one

    def draw(self, ax: Axes, title: bool = True, footer: bool = True) -> Any:
        if len(self.panels) > 1:
            count = len(self.panels)
            raise InputError(f"this figure has {count} panels, so choose one with panel=1, or leave out ax")
        return self._fill([ax], title, footer)

    def draw_figure(self, figure: Figure, title: bool = True, footer: bool = True) -> Any:
        count = min(len(self.panels), MAX_PANELS)
        columns = _columns_for(count, figure)
        rows = ceil(count / columns)
        if count > 1:
            figures.make_room(figure, min(11.5, 0.55 * _ems_across(figure) / columns) * rows, True, False)
        axes = list(figure.subplots(rows, columns, sharex=True, sharey=True, squeeze=False).flat)
        for place in range(count, len(axes)):
            axes[place].remove()
            axes[place - columns].xaxis.set_tick_params(labelbottom=True)
        return self._fill(axes[:count], title, footer)

    def _fill(self, axes: list[Axes], title: bool, footer: bool) -> Any:
        images = [self._fill_panel(ax, panel) for ax, panel in zip(axes, self.panels, strict=False)]
        if self.is_map:
            self._add_colour_bar(images[-1], axes)
        else:
            name = "Games won" if self.metric == SEATS else self._metric_name()
            if len(axes) == 1:
                axes[0].set_ylabel(textwrap.fill(f"{name}, 95% bands", 34), parse_math=False)
            else:
                axes[0].figure.supylabel(f"{name}, 95% bands", fontsize="medium", parse_math=False)
            _add_one_legend(axes)
        for above_another in axes[: -_columns_for(len(axes), axes[0].figure)]:
            above_another.set_xlabel("")
        above = self._finding() if title else ""
        below = self._footer() if footer else ""
        if len(axes) == 1:
            return figures.frame(axes[0], above, below, self.summary["complete"])
        figures.frame_panels(axes[0].figure, above, below, self.summary["complete"])
        return axes

    def _fill_panel(self, ax: Axes, panel: dict[str, Any]) -> Any:
        """Returns a heat map's image."""
        cells = [cell for cell in self.cells if panel.items() <= cell["settings"].items()]
        image = None
        if self.is_map and self.across:
            heights = [height_of(cell, self.metric) for cell in self.cells] or [0.0]
            lowest = 0 if self.metric == SEATS else min(heights)
            image = draw_heat_map(ax, cells, self.metric, self.along, self.across, (lowest, max(heights)))
        else:
            draw_lines(ax, cells, self.metric, self.along, self.across, self.is_rate)
        ax.set_xlabel(printable(self.along.name), parse_math=False)
        if panel:
            name = "\n".join(printable(describe_cell({key: value})) for key, value in panel.items())
            ax.set_title(name, fontsize="small", fontweight="normal", parse_math=False, pad=3)
        return image

    def _add_colour_bar(self, image: Any, axes: list[Axes]) -> None:
        label = (
            "Best seat less the worst (hatched: undecided)" if self.metric == SEATS else self._metric_name()
        )
        bar = axes[0].figure.colorbar(image, ax=axes, format=PercentFormatter(1) if self.is_rate else None)
        bar.set_label(label, parse_math=False)

    def _metric_name(self) -> str:
        if self.metric == "length":
            return f"Length ({self.summary['cells'][0]['result']['length']['unit']})"
        return printable(self.metric)

    def _footer(self) -> str:
        summary = self.summary
        first = summary["cells"][0]["result"]
        parts = [first["title"], *in_common(summary), *sorts_of_play(first), *assumed_in_short(summary)]
        if len(self.panels) > MAX_PANELS:
            parts.append(f"the first {MAX_PANELS} of {len(self.panels)} panels")
        return "; ".join(parts)

    def _finding(self) -> str:
        if not self.cells:
            return f"No cell gave a value for {self.metric}"
        if self.metric == SEATS:
            verdicts = [cell["result"]["verdict"] for cell in self.cells]
            given = [word for word in ("balanced", "imbalanced", "undecided") if word in verdicts]
            counts = words.listed([f"{word} in {verdicts.count(word)}" for word in given])
            return f"Of {words.counted(len(self.cells), 'cells')}, the seats are {counts}"
        lowest = min(self.cells, key=lambda cell: height_of(cell, self.metric))
        highest = max(self.cells, key=lambda cell: height_of(cell, self.metric))
        return f"{self.metric} ranges from {self._told(lowest)} to {self._told(highest)}"

    def _told(self, cell: Cell) -> str:
        height = height_of(cell, self.metric)
        if not self.is_rate:
            figure = f"{height:.3g}"
        elif height >= 0:
            figure = words.percent(height)
        else:
            figure = f"{height:.1%}"  # a card's effect
        return f"{figure} ({describe_cell(cell['settings'])})"


def _ems_across(figure: Any) -> float:
    return float(figure.canvas.figure.get_figwidth() * 72 / matplotlib.rcParams["font.size"])


def _columns_for(panels: int, figure: Any) -> int:
    fit = max(1, int(_ems_across(figure) / _EMS_FOR_A_PANEL))
    return min(fit, 2 if panels == 4 else min(3, panels))


def _add_one_legend(axes: list[Axes]) -> None:
    """Beside one panel, or beside them all."""
    handles = {}
    for ax in axes:
        for handle, label in zip(*ax.get_legend_handles_labels(), strict=True):
            handles[label] = handle
    if len(handles) <= 1:
        return
    labels = sorted(handles, key=lambda label: label in (FAIR_SHARE, TOLERANCE))
    entries = [handles[label] for label in labels], labels
    if len(axes) == 1:
        legend = axes[0].legend(*entries, fontsize="small", loc="upper left", bbox_to_anchor=(1, 1))
    else:
        legend = axes[0].figure.legend(
            *entries, fontsize="small", loc="outside right center", handlelength=1.2
        )
    for text in legend.get_texts():
        text.set_parse_math(False)
