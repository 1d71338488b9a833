"""The frame of every figure: its style, title, footer and files."""

import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from simkit.render import words
from simkit.render.page import harmless
from simkit.render.run_charts import CHARTS, Tables, curve
from simkit.render.words import Summary, counted

_STYLE: Any = {
    "figure.figsize": (7.2, 4.5),
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titleweight": "bold",
    "axes.titlepad": 12,
    "legend.frameon": False,
    "savefig.dpi": 200,
    "svg.hashsalt": "simkit",  # so that the same result gives the same file
}


def draw(
    kind: str, summary: Summary, tables: Tables, ax: Axes | None, *, title: bool = True, footer: bool = True
) -> Axes:
    if ax is None:
        import matplotlib.pyplot as plt

        ax = plt.figure(layout="constrained").add_subplot()
    finding = CHARTS[kind](ax, summary, tables) if kind in CHARTS else curve(ax, summary, kind)
    for text in (ax.xaxis.label, ax.yaxis.label):
        text.set_parse_math(False)
    if title or footer:
        ax.figure.canvas.figure.draw_without_rendering()  # the width to wrap to is known only after layout
    if title:
        finding = finding if summary["complete"] else f"Partial run. {finding}"
        heading = ax.set_title("", loc="left", parse_math=False)
        heading.set_text(_wrapped(ax, finding, float(heading.get_fontsize())))
    if footer:
        under = ax.annotate(
            "",
            (0, 0),
            (0, -8),
            xycoords=("axes fraction", ax.xaxis.label),
            textcoords="offset points",
            va="top",
            fontsize="x-small",
            alpha=0.75,
            parse_math=False,
        )
        under.set_text(_wrapped(ax, _footer(summary), float(under.get_fontsize())))
    return ax


def _wrapped(ax: Axes, text: str, points: float) -> str:
    width = ax.get_window_extent().width * 72 / ax.figure.dpi
    return textwrap.fill(harmless(text), max(20, int(width / (0.6 * points))), break_on_hyphens=False)


def _footer(summary: Summary) -> str:
    partial = "" if summary["complete"] else " (partial)"
    parts = [
        f"{summary['title']}, {counted(summary['players'], 'players')}",
        words.lineup(summary),
        f"{counted(summary['games'], 'games')}{partial}, seed {summary['seed']}",
        *words.changes(summary),
    ]
    if cut := summary["outcomes"]["truncated"]:
        parts.append(f"{words.percent(cut)} cut off, and counted as far as they got")
    if assumed := words.assumed(summary):
        more = [f"{len(assumed) - 2} more"] * (len(assumed) > 2)
        parts.append(f"assumes {words.listed([*assumed[:2], *more])}")
    return "; ".join(parts)


def save(kind: str, summary: Summary, tables: Tables, paths: Sequence[Path]) -> None:
    with matplotlib.style.context(["default", _STYLE]):
        figure = Figure(layout="constrained")
        draw(kind, summary, tables, figure.add_subplot())
        for path in paths:
            figure.savefig(path, metadata={"Date": None} if path.suffix == ".svg" else None)
