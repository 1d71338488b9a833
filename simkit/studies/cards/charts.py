"""The figures of `cards`. Each function draws on an Axes and returns its finding, for the title."""

from functools import partial

from matplotlib.axes import Axes

from simkit.render.dots import Dot, draw_dots, draw_level, legend_above, name_rows
from simkit.render.page import printable
from simkit.studies.cards.page import EFFECTS, event_finding, finding
from simkit.studies.cards.summary import CardRow, CardsSummary, EventRow, by_strength, of_the_first_metric
from simkit.studies.common.charts import Chart, SingleChart, dot_of, footer_of


def charts_of(summary: CardsSummary) -> dict[str, Chart]:
    footer, complete = footer_of(summary), summary["complete"]
    cards = [card for card in by_strength(summary) if card["deal_effect"] or card["ban_effect"]]
    events = sorted(of_the_first_metric(summary), key=lambda row: -row["value"])
    charts: dict[str, Chart] = {}
    if cards:
        charts["cards"] = SingleChart(partial(_cards, summary, cards), footer, complete, 1.15 * len(cards))
    if events:
        charts["events"] = SingleChart(partial(_events, summary, events), footer, complete, len(events))
    return charts


def _cards(summary: CardsSummary, cards: list[CardRow], ax: Axes) -> str:
    effects = [name for name in EFFECTS if any(card[name] for card in cards)]
    draw_level(ax, 0, summary["tolerance"] if "deal_effect" in effects else 0, None)
    for number, name in enumerate(effects):
        dots = [dot_of(effect) if (effect := card[name]) else Dot(None, None, None) for card in cards]
        draw_dots(ax, dots, EFFECTS[name], number, 0.34 * (number - (len(effects) - 1) / 2))
    name_rows(ax, [card["card"] for card in cards])
    for label, card in zip(ax.get_yticklabels(), cards, strict=True):
        label.set_fontweight("bold" if card["verdict"] in ("strong", "weak") else "normal")
    ax.set_xlabel("Points of win rate (95% intervals for all at once)")
    legend_above(ax)
    return finding(summary)


def _events(summary: CardsSummary, events: list[EventRow], ax: Axes) -> str:
    is_rate = events[0]["is_rate"]
    draw_level(ax, 0, 0, None)
    label = "With the card, less without it (95% intervals)"
    draw_dots(ax, [dot_of(row) for row in events], label, scale=100 if is_rate else 1)
    name_rows(ax, [row["card"] for row in events])
    unit = " (points)" if is_rate else ""
    ax.set_xlabel(printable(f"Change in {events[0]['help']}{unit}"))
    legend_above(ax)
    return event_finding(summary)
