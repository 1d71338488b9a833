"""The learning curve."""

from functools import partial

from matplotlib.axes import Axes
from matplotlib.ticker import EngFormatter

from simkit.render.dots import legend_above
from simkit.render.page import printable
from simkit.render.style import ink, line_colour
from simkit.render.words import short
from simkit.studies.common.charts import Chart, SingleChart, footer_of
from simkit.studies.learn.page import finding
from simkit.studies.learn.summary import LearnSummary


def curve(summary: LearnSummary) -> Chart:
    return SingleChart(partial(_draw, summary), footer_of(summary, _table(summary)), summary["complete"])


def _table(summary: LearnSummary) -> str:
    rival = summary["curve_against"]
    if rival is None:
        return "in every seat"
    return "against the finished player" if rival == summary["lineup"][0] else f"against {short(rival, 40)}"


def _draw(summary: LearnSummary, ax: Axes) -> str:
    scale, label = {
        "wins": (100, "Share of the wins (%)"),
        "points": (1, f"Mean {summary['score_unit']}"),
        "turns": (-1, f"Mean {summary['unit']}"),
    }[summary["aim"]]
    rows = [row for row in summary["curve"] if row["low"] is not None]
    games = [row["games"] for row in rows]
    values = [scale * (row["value"] or 0) for row in rows]
    lows, highs = [scale * (row["low"] or 0) for row in rows], [scale * (row["high"] or 0) for row in rows]
    ax.fill_between(games, lows, highs, color=line_colour(0), alpha=0.2, linewidth=0)
    line = printable(f"The learner {_table(summary)}, with its 95% interval")
    ax.plot(games, values, marker="o", markersize=3, color=line_colour(0), label=line)
    if summary["aim"] == "wins" and summary["curve_against"]:
        ax.axhline(
            100 * summary["against"][0]["fair"], color=ink(), linewidth=1, linestyle="--", label="Fair share"
        )
    ax.xaxis.set_major_formatter(EngFormatter(sep=""))
    ax.set(xlabel="Games of practice", ylabel=printable(label), xlim=(0, None))
    legend_above(ax)
    return finding(summary)
