"""The charts of `cards`. Each returns its finding, for the title."""

from matplotlib.axes import Axes

from simkit.render import cards_page as told
from simkit.render.dots import Dot, draw_dots, draw_level, legend_above, name_rows
from simkit.render.page import printable
from simkit.render.words import Summary


def drawn_cards(summary: Summary) -> list[Summary]:
    return [card for card in told.by_strength(summary) if card["deal_effect"] or card["ban_effect"]]


def drawn_events(summary: Summary) -> list[Summary]:
    rows = [row for row in summary["events"] if row["metric"] == summary["events"][0]["metric"]]
    return sorted(rows, key=lambda row: -row["value"])


def cards(ax: Axes, summary: Summary) -> str:
    rows = drawn_cards(summary)
    effects = [effect for effect in told.EFFECTS if any(card[effect] for card in rows)]
    draw_level(ax, 0, summary["tolerance"] * ("deal_effect" in effects), None)
    for number, effect in enumerate(effects):
        dots = [Dot(**card[effect]) if card[effect] else Dot(None, None, None) for card in rows]
        draw_dots(ax, dots, told.EFFECTS[effect], number, 0.34 * (number - (len(effects) - 1) / 2))
    name_rows(ax, [card["card"] for card in rows])
    for label, card in zip(ax.get_yticklabels(), rows, strict=True):
        label.set_fontweight("bold" if card["verdict"] in ("strong", "weak") else "normal")
    ax.set_xlabel("Points of win rate (95% intervals for all at once)")
    legend_above(ax)
    return told.finding(summary)


def events(ax: Axes, summary: Summary) -> str:
    rows = drawn_events(summary)
    scale = 1 if rows[0]["is_rate"] else 0.01  # dots are drawn in hundredths
    dots = [Dot(*(row[part] and row[part] * scale for part in Dot._fields)) for row in rows]
    draw_level(ax, 0, 0, None)
    draw_dots(ax, dots, "With the card, less without it (95% intervals)")
    name_rows(ax, [row["card"] for row in rows])
    ax.set_xlabel(printable(f"Change in {rows[0]['help']}{' (points)' * rows[0]['is_rate']}"))
    legend_above(ax)
    return told.event_finding(summary)
