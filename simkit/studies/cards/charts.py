"""The figures of `cards`. Each function draws on an Axes and returns its finding, for the title."""

import textwrap
from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import CenteredNorm
from matplotlib.patches import Rectangle

from simkit.render.dots import Dot, draw_dots, draw_level, legend_above, name_rows
from simkit.render.page import printable
from simkit.render.words import short
from simkit.studies.cards import constructed_page, market_page
from simkit.studies.cards.page import EFFECTS, event_finding, finding
from simkit.studies.cards.summary import (
    CardRow,
    CardsSummary,
    Constructed,
    EventRow,
    Market,
    Pairs,
    by_need,
    by_strength,
    by_worth,
    of_the_first_metric,
)
from simkit.studies.common.charts import Chart, SingleChart, dot_of, footer_of


def charts_of(summary: CardsSummary) -> dict[str, Chart]:
    footer, complete = footer_of(summary), summary["complete"]
    cards = [card for card in by_strength(summary) if card["deal_effect"] or card["ban_effect"]]
    events = sorted(of_the_first_metric(summary), key=lambda row: -row["value"])
    charts: dict[str, Chart] = {}
    if market := summary.get("market"):
        play = footer_of(summary, f"every seat plays {short(market['policy'])}")
        charts["market"] = SingleChart(
            partial(_market, summary, market), play, complete, 1.25 * len(market["cards"])
        )
    if constructed := summary.get("constructed"):
        charts["worth"] = SingleChart(
            partial(_worth, constructed), footer, complete, len(constructed["cards"])
        )
    if cards:
        charts["cards"] = SingleChart(partial(_cards, summary, cards), footer, complete, 1.15 * len(cards))
    if events:
        charts["events"] = SingleChart(partial(_events, summary, events), footer, complete, len(events))
    if (pairs := summary.get("pairs")) and pairs["screened"]:
        play = footer_of(summary, f"every seat plays {short(pairs['policy'])}")
        charts["pairs"] = SingleChart(partial(_pairs, pairs), play, complete, 5 + 1.1 * len(_names_in(pairs)))
    return charts


def _market(summary: CardsSummary, market: Market, ax: Axes) -> str:
    rows = by_need(market)
    draw_level(ax, 0, summary["tolerance"], None)
    draw_dots(ax, [dot_of(row["without"]) for row in rows], "Going without it", 0, -0.17)
    draw_dots(ax, [dot_of(row["made_to_take"]) for row in rows], "Made to take it", 1, 0.17)
    is_plain = [row["standing"] in ("choice", "undecided") for row in rows]
    names = [
        row["card"] if plain else f"{row['card']} ({row['standing']})"
        for row, plain in zip(rows, is_plain, strict=True)
    ]
    name_rows(ax, names)
    ax.set_xlabel("Points of win rate gained (95% intervals)")
    legend_above(ax)
    return market_page.finding(market, 2)


def _worth(constructed: Constructed, ax: Axes) -> str:
    rows = sorted(by_worth(constructed), key=lambda row: -(row["value"] or 0))
    draw_level(ax, 0, 0, "A blank card")
    draw_dots(ax, [dot_of(row) for row in rows], "95% intervals for all at once")
    stands_out = [row["verdict"] in ("strong", "useless") for row in rows]
    marked = zip(rows, stands_out, strict=True)
    name_rows(
        ax, [f"{row['card']} ({row['verdict']})" if is_odd else row["card"] for row, is_odd in marked], 1
    )
    for label, is_odd in zip(ax.get_yticklabels(), stands_out, strict=True):
        label.set_fontweight("bold" if is_odd else "normal")
    ax.set_xlabel("Points of win rate that it adds to the decks that hold it")
    legend_above(ax)
    return constructed_page.finding(constructed, 2)


def _names_in(pairs: Pairs) -> list[str]:
    return list(dict.fromkeys(name for row in pairs["screened"] for name in (row["card"], row["other"])))


def _pairs(pairs: Pairs, ax: Axes) -> str:
    """Each pair has one cell, below the diagonal."""
    names = _names_in(pairs)
    cells = np.full((len(names) - 1, len(names) - 1), np.nan)
    for row in pairs["screened"]:
        cells[names.index(row["other"]) - 1, names.index(row["card"])] = row["synergy"]
    reach = max(2.0, float(np.nanmax(cells)))
    image = ax.imshow(cells, cmap="PuOr", norm=CenteredNorm(halfrange=reach), aspect="auto")
    for pair in pairs["confirmed"]:
        if pair["is_confirmed"]:
            corner = (names.index(pair["card"]) - 0.5, names.index(pair["other"]) - 1.5)
            ax.add_patch(
                Rectangle(corner, 1, 1, fill=False, linewidth=2, edgecolor="black", label="Confirmed")
            )
    name_rows(ax, names[1:], lines=1)
    ax.set_ylim(len(names) - 1.5, -0.5)
    ax.grid(False)
    labels = [textwrap.shorten(printable(name), 26, placeholder="…") for name in names[:-1]]
    ax.set_xticks(range(len(labels)), labels, parse_math=False, rotation=90)
    ax.figure.colorbar(image, ax=ax, label="Synergy in screening (log-odds)")
    return market_page.pairs_finding(pairs)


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
    label = "With the card, less with a blank (95% intervals)"
    draw_dots(ax, [dot_of(row) for row in events], label, scale=100 if is_rate else 1)
    name_rows(ax, [row["card"] for row in events])
    unit = " (points)" if is_rate else ""
    ax.set_xlabel(printable(f"Change in {events[0]['help']}{unit}"))
    legend_above(ax)
    return event_finding(summary)
