"""What `cards` prints."""

from simkit.render.page import Line, Page, Table, paragraphs
from simkit.render.words import counted, listed, percent
from simkit.studies.cards import constructed_page, market_page
from simkit.studies.cards.summary import (
    CardRow,
    CardsSummary,
    EffectName,
    EventRow,
    by_strength,
    edge_of,
    of_the_first_metric,
    outliers,
)
from simkit.studies.common import notices, phrases
from simkit.studies.common.summary import Effect

MAX_NAMED = 4
MAX_NAMED_IN_FULL = 60
EFFECTS: dict[EffectName, str] = {"deal_effect": "If dealt it", "ban_effect": "Lost by never using it"}
_MEANINGS = {
    "deal_effect": "If dealt it: the gain from one copy in the first hand, in place of an average card.",
    "ban_effect": "Lost by never using it: what the card is worth, against one that does nothing.",
}


def cards_page(summary: CardsSummary) -> Page:
    size = f"{counted(summary['players'], 'players')}, {counted(summary['games'], 'games')}"
    sections: list[Page] = [
        [
            Line(f"{summary['title']}: the cards, {size}, seed {summary['seed']}", "strong"),
            Line(f"Play: {phrases.lineup(summary)}"),
            *notices.caveats(summary),
        ]
    ]
    if market := summary.get("market"):
        sections += [market_page.market_table(market), [Line(f"{market_page.finding(market)}.", "strong")]]
    if constructed := summary.get("constructed"):
        sections += [
            constructed_page.table(constructed),
            [Line(f"{constructed_page.finding(constructed)}.", "strong")],
        ]
    if by_strength(summary):
        sections += [held_cards(summary), [Line(f"{finding(summary, MAX_NAMED_IN_FULL)}.", "strong")]]
    if pairs := summary.get("pairs"):
        sections += [market_page.pairs_table(pairs), [Line(f"{market_page.pairs_finding(pairs)}.", "strong")]]
    if summary["events"]:
        sections += [event_cards(summary), [Line(f"{event_finding(summary)}.", "strong")]]
    return paragraphs(*sections, notices.footer(summary, summary["timing"]))


def named(cards: list[CardRow], most: int = MAX_NAMED) -> str:
    names = [f"{card['card']} ({100 * edge_of(card):+.1f})" for card in cards]
    if len(names) > most + 1:  # "and 1 more" would be no shorter than its name
        names = [*names[:most], f"{len(names) - most} more"]
    return listed(names)


def finding(summary: CardsSummary, most_named: int = 2) -> str:
    standing_out = []
    for word in ("strong", "weak"):
        if cards := outliers(summary, word):
            standing_out.append(f"{word.capitalize()}: {named(cards, most_named)}")
    if standing_out:
        return f"Cards that stand out, in points of win rate. {'. '.join(standing_out)}"
    verdicts = [card["verdict"] for card in by_strength(summary)]
    if not any(verdicts):
        return "No card can be set against the others"
    if summary["is_foregone"]:
        return f"No card can show what it is worth, since {phrases.FOREGONE}"
    limit = f"{summary['tolerance'] * 100:g} points"
    if undecided := verdicts.count("undecided"):
        advice = f"more games may settle {undecided} of them"
        return f"No card is clearly more than {limit} from an average one; {advice}"
    return f"Every card measured is within {limit} of an average one"


def event_finding(summary: CardsSummary) -> str:
    rows = of_the_first_metric(summary)
    moved = [row for row in rows if row["label"] == "moved"]
    if not moved:
        return f"No event card clearly changes {rows[0]['metric']}"
    top = max(moved, key=lambda row: abs(row["value"]))
    size = f"{100 * top['value']:+.1f} points" if top["is_rate"] else f"{top['value']:+.2f}"
    return f"{top['card']} matters most: it changes {top['metric']} ({top['help']}) by {size}"


def held_cards(summary: CardsSummary) -> Page:
    cards = by_strength(summary)
    effects = [name for name in EFFECTS if any(card[name] for card in cards)]
    has_uses = any(card["uses"] for card in cards)
    headings = ["Card", *(f">{EFFECTS[name]}" for name in effects)]
    if has_uses:
        headings += [">Uses a game", ">Wins when used"]
    rows = []
    for card in cards:
        row = [card["card"], *(_effect(card[name]) for name in effects)]
        if has_uses:
            row += _use_cells(card)
        rows.append([*row, _note_on(card)])
    return [Table([*headings, "Note"], rows), Line(_explanation(summary, effects, has_uses), "quiet")]


def _effect(found: Effect | None, is_rate: bool = True) -> str:
    if found is None:
        return "-"
    scale, decimals = (100, 1) if is_rate else (1, 2)
    text = f"{scale * found['value']:+.{decimals}f}"
    if found["low"] is not None and found["high"] is not None:
        text += f" ±{scale * (found['high'] - found['low']) / 2:.{decimals}f}"
    return text


def _use_cells(card: CardRow) -> list[str]:
    can_be_used = any(card["uses"].values()) or card["never"]
    rate = card["win_rate_when_used"]
    return [
        f"{sum(card['uses'].values()):.2f}" if can_be_used else "-",
        "-" if rate is None else f"{rate:.0%}",
    ]


def _note_on(card: CardRow) -> str:
    notes: list[str] = []
    if card["verdict"] and card["verdict"] != "fair":
        notes.append(card["verdict"])
    if card["is_misused"]:
        notes.append("better left unused")
    if card["never"]:
        notes.append(f"never chosen: {', '.join(card['never'])}")
    return "; ".join(notes)


def _explanation(summary: CardsSummary, effects: list[EffectName], has_uses: bool) -> str:
    sentences = [
        "Effects are in points of win rate, after whatever the card costs to use;"
        " their 95% intervals hold for all cards at once."
    ]
    sentences += [_MEANINGS[name] for name in effects]
    if has_uses:
        sentences.append("Wins when used flatters the cards that leaders take, so nothing rests on it.")
    else:
        sentences.append("The game names no move that a ban on one of these cards would forbid.")
    if any(card["never"] for card in summary["cards"]):
        sentences.append(
            "Never chosen: the policy passes up this use, so the figures leave out what it could do."
        )
    if cut_off := summary["cut_off"]:
        sentences.append(f"{percent(cut_off)} of games were cut off, and the intervals are that much wider.")
    return " ".join(sentences)


def event_cards(summary: CardsSummary) -> Page:
    metrics = {row["metric"]: row for row in summary["events"]}
    cells = {(row["card"], row["metric"]): _event_cell(row) for row in summary["events"]}
    cards = dict.fromkeys(row["card"] for row in summary["events"])
    rows = [[card, *(cells.get((card, metric), "-") for metric in metrics)] for card in cards]
    headings = [f">{name} (points)" if row["is_rate"] else f">{name}" for name, row in metrics.items()]
    meanings = "; ".join(f"{name}: {row['help']}" for name, row in metrics.items())
    note = "The game with the card, less the game with blank cards in its place; * marks a clear effect."
    return [Table(["Event card", *headings], rows), Line(f"{note} {meanings}.", "quiet")]


def _event_cell(row: EventRow) -> str:
    text = _effect(row, row["is_rate"])
    return f"* {text}" if row["label"] == "moved" else text
