"""Draws any chart that is made from a summary alone, with its title and footer."""

from matplotlib.axes import Axes

from simkit.render import figures, strategy_charts, words
from simkit.render.words import Summary

CHARTS = strategy_charts.CHARTS


def draw(kind: str, summary: Summary, ax: Axes | None, title: bool, footer: bool) -> Axes:
    ax = ax or figures.new_figure().add_subplot()
    finding = CHARTS[kind](ax, summary)
    under = figures.footer_of(summary, _play(kind, summary))
    return figures.frame(ax, finding * title, under * footer, summary["complete"])


def _play(kind: str, summary: Summary) -> str | None:
    first = words.short(summary["lineup"][0])
    in_turn = "each policy in every seat"
    plays = {
        "training": f"training {first}",
        "ladder": f"each against {first}",
        "ranking": in_turn,
        "matrix": in_turn,
    }
    return plays.get(kind)
