"""The figures of a sweep: banded lines along one key, with a panel or a heat map for the others."""

import textwrap
from collections.abc import Sequence
from itertools import product
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from matplotlib.ticker import PercentFormatter

from simkit.errors import InputError
from simkit.render import figures, words
from simkit.render.page import printable
from simkit.render.run_charts import MARKERS, ink, line_colour
from simkit.render.sweep_page import describe_cell, in_common
from simkit.render.words import Summary, percent, written

MAX_PANELS = 12
MAX_LINES = 6  # a second key with more values than this makes a heat map


def _points(cell: Summary, metric: str) -> list[Summary]:
    names = (
        [f"seat{seat + 1}.win_rate" for seat in range(cell["result"]["players"])]
        if metric == "seats"
        else [metric]
    )
    return [each for each in cell["metrics"] if each["metric"] in names and each["value"] is not None]


def _height(cell: Summary, metric: str) -> float:
    """One number for a cell. For the seats, it is the gap between the best and the worst."""
    values = [each["value"] for each in _points(cell, metric)] or [np.nan]
    return float(max(values) - min(values) if metric == "seats" else values[0])


def draw(summary: Summary, metric: str, ax: Axes | None, figure: Any, title: bool, footer: bool) -> Any:
    vary, cells = summary["vary"], [cell for cell in summary["cells"] if _points(cell, metric)]
    along, *others = sorted(vary, key=lambda key: -len(vary[key]))
    others = [key for key in others if len(vary[key]) > 1]
    is_map = bool(others) and len(vary[others[0]]) > MAX_LINES
    across = others.pop(0) if is_map or (others and metric != "seats") else None
    panels = [dict(zip(others, values, strict=True)) for values in product(*(vary[key] for key in others))]
    if ax is not None and len(panels) > 1:
        raise InputError(f"this figure has {len(panels)} panels, so it cannot go on one Axes; leave out ax")
    axes = (
        [ax]
        if ax is not None
        else _grid_of(
            figure or figures.new_figure(),
            min(len(panels), MAX_PANELS),
            figure is not None,
            metric != "seats" or "players" not in others,
        )
    )
    is_rate = bool(cells) and _points(cells[0], metric)[0]["is_rate"]
    heights = [_height(cell, metric) for cell in cells] or [0.0]
    lowest = 0 if metric == "seats" else min(heights)
    for each, panel in zip(axes, panels, strict=False):
        mine = [cell for cell in cells if all(cell["settings"][key] == value for key, value in panel.items())]
        if is_map and across:
            image = _heat_map(each, mine, metric, vary, along, across, (lowest, max(heights)))
        else:
            _lines(each, mine, metric, vary[along], along, across, is_rate)
        each.set_xlabel(printable(along), parse_math=False)
        if panel:
            each.set_title(
                printable(describe_cell(panel)),
                fontsize="small",
                fontweight="normal",
                parse_math=False,
                pad=3,
            )
    label = (
        f"Length ({summary['cells'][0]['result']['length']['unit']})"
        if metric == "length"
        else printable(metric)
    )
    if is_map:
        label = "Best seat less the worst (hatched: undecided)" if metric == "seats" else label
        bar = axes[0].figure.colorbar(image, ax=axes, format=PercentFormatter(1) if is_rate else None)
        bar.set_label(label, parse_math=False)
    else:
        for each in axes[:: _columns_for(len(axes), axes[0].figure)]:
            each.set_ylabel(
                textwrap.fill(f"{'Games won' if metric == 'seats' else label}, 95% bands", 34),
                parse_math=False,
            )
        _one_legend(axes)
    left_out = f"; the first {MAX_PANELS} of {len(panels)} panels" * (len(panels) > MAX_PANELS)
    under = (
        "; ".join(
            [summary["cells"][0]["result"]["title"], *in_common(summary), *words.assumed_in_short(summary)]
        )
        + left_out
    )
    heading = _finding(cells, metric, is_rate) * title
    if len(axes) == 1:
        return figures.frame(axes[0], heading, under * footer, summary["complete"])
    figures.frame_panels(axes[0].figure, heading, under * footer, summary["complete"])
    return axes


def _columns_for(panels: int, figure: Any) -> int:
    fit = max(1, int(figure.canvas.figure.get_figwidth() / 2.2))
    return min(fit, 2 if panels == 4 else min(3, panels))


def _grid_of(figure: Any, count: int, is_ours: bool, shares_scale: bool) -> list[Any]:
    columns = _columns_for(count, figure)
    rows = -(-count // columns)
    if is_ours and count > 1:
        figures.make_room(figure, 11.5 * rows, True, False)
    axes = list(figure.subplots(rows, columns, sharey=shares_scale, squeeze=False).flat)
    for spare in axes[count:]:
        spare.remove()
    return axes[:count]


def _is_numeric(values: Sequence[Any]) -> bool:
    return all(type(value) in (int, float) for value in values)


def _name_ticks(axis: Any, values: Sequence[Any], places: Sequence[float]) -> None:
    step = -(-len(values) // 9)
    names = [textwrap.fill(printable(written(value)), 16, max_lines=4) for value in values[::step]]
    axis.set_ticks(places[::step], names, parse_math=False)


def _lines(
    ax: Axes,
    cells: list[Summary],
    metric: str,
    values: list[Any],
    along: str,
    across: str | None,
    is_rate: bool,
) -> None:
    places = values if _is_numeric(values) else list(range(len(values)))
    lines: dict[str, list[tuple[float, Summary]]] = {}
    for cell in cells:
        for point in _points(cell, metric):
            name = (
                describe_cell({across: cell["settings"][across]})
                if across
                else point["metric"].removesuffix(".win_rate")
            )
            lines.setdefault(name, []).append((places[values.index(cell["settings"][along])], point))
    for number, (name, points) in enumerate(lines.items()):
        points.sort(key=lambda pair: pair[0])
        xs = [place for place, _ in points]
        mid, low, high = (
            np.array([point[part] for _, point in points], float) for part in ("value", "low", "high")
        )
        colour, marker = line_colour(number), MARKERS[number] * (len(values) <= 30)
        label = printable(name.replace("seat", "Seat ") if metric == "seats" else name)
        if _is_numeric(values) and len(xs) > 1:
            ax.plot(xs, mid, f"{marker}-", ms=3.5, color=colour, label=label)
            ax.fill_between(xs, low, high, color=colour, alpha=0.2, linewidth=0)
        else:
            ax.errorbar(
                xs,
                mid,
                [mid - low, high - mid],
                fmt=MARKERS[number],
                ms=4,
                capsize=3,
                color=colour,
                label=label,
            )
    if metric == "seats" and cells:
        fair = sorted(
            (places[values.index(cell["settings"][along])], words.fair_win_rate(cell["result"]))
            for cell in cells
        )
        ax.plot(
            *zip(*fair, strict=True),
            "--" if _is_numeric(values) else "_",
            color=ink(),
            linewidth=1,
            label="Fair share",
        )
    _name_ticks(ax.xaxis, values, places)
    if is_rate:
        ax.yaxis.set_major_formatter(PercentFormatter(1))


def _one_legend(axes: list[Any]) -> None:
    entries = {
        label: handle for ax in axes for handle, label in zip(*ax.get_legend_handles_labels(), strict=True)
    }
    if len(entries) > 1:
        last = axes[_columns_for(len(axes), axes[0].figure) - 1]
        labels = sorted(entries, key=lambda label: label == "Fair share")
        legend = last.legend(
            [entries[each] for each in labels],
            labels,
            fontsize="small",
            loc="upper left",
            bbox_to_anchor=(1, 1),
        )
        for text in legend.get_texts():
            text.set_parse_math(False)


def _heat_map(
    ax: Axes,
    cells: list[Summary],
    metric: str,
    vary: Summary,
    along: str,
    across: str,
    span: tuple[float, float],
) -> Any:
    grid = np.full((len(vary[across]), len(vary[along])), np.nan)
    for cell in cells:
        row, column = (vary[key].index(cell["settings"][key]) for key in (across, along))
        grid[row, column] = _height(cell, metric)
        if metric == "seats" and cell["result"]["verdict"] == "undecided":
            ax.add_patch(
                Rectangle((column - 0.5, row - 0.5), 1, 1, fill=False, hatch="///", color="white", lw=0)
            )
    for axis, key in ((ax.xaxis, along), (ax.yaxis, across)):
        _name_ticks(axis, vary[key], range(len(vary[key])))
    ax.set_ylabel(printable(across), parse_math=False)
    return ax.imshow(grid, origin="lower", aspect="auto", vmin=span[0], vmax=span[1], interpolation="nearest")


def _finding(cells: list[Summary], metric: str, is_rate: bool) -> str:
    if not cells:
        return f"No cell gave a value for {metric}"
    if metric == "seats":
        verdicts = [cell["result"]["verdict"] for cell in cells]
        counts = [
            f"{word} in {verdicts.count(word)}"
            for word in ("balanced", "imbalanced", "undecided")
            if word in verdicts
        ]
        return f"Of {words.counted(len(cells), 'cells')}, the seats are {words.listed(counts)}"
    ends = [pick(cells, key=lambda cell: _height(cell, metric)) for pick in (min, max)]
    heights = [_height(cell, metric) for cell in ends]
    told = [(percent(each) if each >= 0 else f"{each:.1%}") if is_rate else f"{each:.3g}" for each in heights]
    where = [describe_cell(cell["settings"]) for cell in ends]
    return f"{metric} ranges from {told[0]} ({where[0]}) to {told[1]} ({where[1]})"
