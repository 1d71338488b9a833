"""The figure of a training: how each generation's candidates did."""

from functools import partial

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from simkit.render import words
from simkit.render.dots import legend_above
from simkit.render.page import printable
from simkit.render.style import MARKERS, line_colour
from simkit.render.words import short
from simkit.studies.common.charts import Chart, SingleChart, footer_of
from simkit.studies.train.page import finding
from simkit.studies.train.summary import HistoryRow, TrainSummary

MAX_CURVES = 8


def training(summary: TrainSummary) -> Chart:
    play = f"training {short(summary['lineup'][0])}"
    footer = footer_of(summary, play, sizes=words.players(summary["player_counts"]))
    return SingleChart(partial(_draw_training, summary), footer, summary["complete"])


def _draw_training(summary: TrainSummary, ax: Axes) -> str:
    curves: dict[str, list[HistoryRow]] = {}
    for row in summary["history"]:
        against = f", against {short(row['against'], 24)}" if row["against"] else ""
        curves.setdefault(words.players(row["players"]) + against, []).append(row)
    for number, (label, rows) in enumerate(list(curves.items())[:MAX_CURVES]):
        ax.plot(
            [row["generation"] for row in rows],
            [100 * row["win_rate"] for row in rows],
            marker=MARKERS[number],
            markersize=3,
            color=line_colour(number),
            label=printable(label),
        )
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    ax.set(xlabel="Generation", ylabel="Games won by the candidates tried (%)")
    legend_above(ax)
    return finding(summary)
