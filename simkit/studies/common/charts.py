"""A figure of a result, and the footer that says where its numbers came from."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from simkit.inputs.values import whole_number
from simkit.render import figures, words
from simkit.render.dots import Dot
from simkit.studies.common import phrases
from simkit.studies.common.summary import Effect, Envelope, Measure, PlayedSummary


class Chart:
    """One figure. Most are a SingleChart."""

    def draw(self, ax: Axes, title: bool = True, footer: bool = True) -> Any:
        """Draw on a caller's own Axes."""
        raise NotImplementedError

    def panel(self, number: int) -> "Chart":
        """One of its panels, counted from 1, as a figure by itself."""
        whole_number(number, "panel, in a figure that has only one,", 1, 1)
        return self

    def draw_figure(self, figure: Figure, title: bool = True, footer: bool = True) -> Any:
        """Fill a whole figure, and set its height."""
        raise NotImplementedError


@dataclass(frozen=True)
class SingleChart(Chart):
    """A figure of one panel."""

    fill: Callable[[Axes], str]  # draws, and returns the finding for the title
    footer: str
    is_complete: bool
    lines: float = 0  # of text down its side, which set its height; with none it has the usual height

    def draw(self, ax: Axes, title: bool = True, footer: bool = True) -> Axes:
        finding = self.fill(ax)
        return figures.frame(ax, finding if title else "", self.footer if footer else "", self.is_complete)

    def draw_figure(self, figure: Figure, title: bool = True, footer: bool = True) -> Axes:
        figures.make_room(figure, self.lines, title, footer)
        return self.draw(figure.add_subplot(), title, footer)


def dot_of(row: Measure | Effect) -> Dot:
    return Dot(row["value"], row["low"], row["high"])


def footer_of(summary: PlayedSummary, play: str | None = None, *, sizes: str | None = None) -> str:
    """`play` and `sizes` are for a study that played more than the summary's own match."""
    games = words.counted(summary["games"], "games")
    if not summary["complete"]:
        games += " (partial)"
    parts = [
        f"{summary['title']}, {sizes or words.counted(summary['players'], 'players')}",
        play or phrases.lineup(summary),
        *phrases.sorts_of_play(summary),
        f"{games}, seed {summary['seed']}",
        *phrases.changes(summary),
    ]
    if cut_off := phrases.cut_off([summary]):
        parts.append(cut_off)
    return "; ".join([*parts, *assumed_in_short(summary)])


def assumed_in_short(summary: Envelope) -> list[str]:
    """The last part of a footer, if anything is assumed."""
    names = phrases.assumed(summary)
    if len(names) > 2:
        names = [*names[:2], f"{len(names) - 2} more"]
    return [f"assumes {words.listed(names)}"] if names else []
