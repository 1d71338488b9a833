"""The figure of `playtests`: where each real mean falls in the range of simulated logs."""

from functools import partial

from matplotlib.axes import Axes

from simkit.render.dots import Dot, draw_dots, legend_above, name_rows
from simkit.render.style import shading
from simkit.render.words import counted
from simkit.studies.common.charts import Chart, SingleChart, footer_of
from simkit.studies.playtests.page import number
from simkit.studies.playtests.summary import FigureRow, PlaytestsSummary

_FURTHEST = 3.0  # a mean beyond this is drawn here


def charts_of(summary: PlaytestsSummary) -> dict[str, Chart]:
    if not summary["figures"]:
        return {}
    footer = footer_of(summary, sizes=f"beside {counted(summary['real_games'], 'real games')}")
    return {
        "figures": SingleChart(
            partial(_draw, summary), footer, summary["complete"], 2 * len(summary["figures"])
        )
    }


def _place(row: FigureRow) -> float:
    """The ends of its range are -1 and 1, so that figures in any unit share the axis."""
    gap = row["real"] - row["simulated"]
    room = row["high"] - row["simulated"] if gap > 0 else row["simulated"] - row["low"]
    return max(-_FURTHEST, min(gap / max(room, 1e-9), _FURTHEST))


def _draw(summary: PlaytestsSummary, ax: Axes) -> str:
    rows = summary["figures"]
    ax.axvspan(-1, 1, **shading(), label="Usual range of simulated logs")
    draw_dots(ax, [Dot(_place(row), None, None) for row in rows], "Real games", scale=1)
    for line, row in enumerate(rows):
        label = f"{number(row['real'], row)} against {number(row['simulated'], row)}"
        side = "right" if _place(row) > 2 else "left" if _place(row) < -2 else "center"
        ax.annotate(label, (_place(row), line), (0, 6), textcoords="offset points", ha=side, fontsize="small")
    name_rows(ax, [row["title"] for row in rows])
    ax.set_xlim(-_FURTHEST - 0.2, _FURTHEST + 0.2)
    ax.set_xticks([-2.3, 0, 2.3], ["Lower", "As simulated", "Higher"])
    legend_above(ax)
    if flagged := sum(row["is_flagged"] for row in rows):
        return f"The real games differ from the simulation in {flagged} of {counted(len(rows), 'figures')}"
    return "The real games could have come from the simulation"
