"""The charts of each result that is drawn from its summary alone."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from matplotlib.axes import Axes

from simkit.render import card_charts, figures, strategy_charts, tune_chart, tune_page, words
from simkit.render.cards_page import flat_rows
from simkit.render.words import Summary


@dataclass(frozen=True)
class Chart:
    fill: Callable[[Axes], str]  # returns the finding, for the title
    footer: str
    rows: Sequence[Summary]  # the numbers behind it
    lines: float = 0  # of text down its side, which set its height

    def draw(self, ax: Axes, title: bool, footer: bool, complete: bool = True) -> Axes:
        return figures.frame(ax, self.fill(ax) * title, self.footer * footer, complete)


def charts_of(summary: Summary) -> dict[str, Chart]:
    first = words.short(summary["lineup"][0])

    def chart(
        fill: Callable[[Axes, Summary], str], rows: Sequence[Summary], lines: float, play: str | None = None
    ) -> Chart:
        return Chart(lambda ax: fill(ax, summary), figures.footer_of(summary, play), rows, lines)

    if summary["command"] == "train":
        return {"training": chart(strategy_charts.training, summary["history"], 0, f"training {first}")}
    if summary["command"] == "tune":
        finalists, lines = tune_page.flat_rows(summary), 3.5 * len(tune_page.entries(summary))
        return {
            kind: chart(partial(tune_chart.goal, place=place), finalists, lines)
            for place, kind in enumerate(tune_page.figure_names(len(summary["goals"])))
        }
    if summary["command"] == "cards":
        rows, held, events = (
            flat_rows(summary),
            card_charts.drawn_cards(summary),
            card_charts.drawn_events(summary),
        )
        found = {
            "cards": chart(card_charts.cards, rows["cards"], 1.15 * len(held)),
            "events": chart(card_charts.events, rows["events"], len(events)),
        }
        return {kind: each for kind, each in found.items() if each.lines}
    if summary["ladder"]:
        return {
            "ladder": chart(
                strategy_charts.ladder, summary["rungs"], 1.6 * len(summary["rungs"]), f"each against {first}"
            )
        }
    play, count = "each policy in every seat", len(summary["ranking"])
    found = {"ranking": chart(strategy_charts.ranking, summary["ranking"], 1.6 * count, play)}
    return found | (
        {"matrix": chart(strategy_charts.matrix, summary["matrix"], 4 + 2.2 * count, play)}
        if summary["matrix"]
        else {}
    )
