"""What `cards` prints about cards that are bought, and about pairs."""

from simkit.render.page import Line, Page, Table
from simkit.render.words import capitalised, counted, listed, percent, short
from simkit.studies.cards.summary import (
    SELDOM,
    ConfirmedPair,
    Market,
    MarketRow,
    Pairs,
    by_need,
    with_standing,
)
from simkit.studies.common.summary import Measure

_MEANINGS = {
    "broken": "taken early and at nearly every chance, and a seat without it hardly ever wins",
    "must-have": "a seat without it loses over a third of its wins",
    "staple": "needed, but only late, as the cards that win any game are",
    "trap": "seldom taken, and it costs whoever does",
    "dead": "seldom taken, and a seat that practises taking it gains nothing",
    "choice": "good players take it, and can win without it",
}
_SUMMED_UP = {"broken": "Broken", "must-have": "Must-haves", "trap": "Traps", "dead": "Dead cards"}


def finding(market: Market, most_named: int = 60) -> str:
    parts = []
    for standing, heading in _SUMMED_UP.items():
        names = [row["card"] for row in with_standing(market, standing)]
        if len(names) > most_named + 1:
            names = [*names[:most_named], f"{len(names) - most_named} more"]
        if names:
            parts.append(f"{heading}: {listed(names)}")
    undecided = len(with_standing(market, "undecided"))
    if parts:
        return ". ".join(
            [*parts, f"{counted(undecided, 'cards')} cannot be judged yet"] if undecided else parts
        )
    if undecided:
        return (
            "No card is clearly a must-have, a trap or dead;"
            f" {counted(undecided, 'cards')} cannot be judged yet"
        )
    return "No card is a must-have, a trap or dead"


def market_table(market: Market) -> Page:
    rows = [_cells(row) for row in by_need(market)]
    headings = [
        "Card",
        ">Offers taken",
        ">Players who take it",
        ">First taken",
        ">Going without",
        ">Made to take it",
    ]
    standings = {row["standing"] for row in market["cards"]}
    meanings = [f"{capitalised(word)}: {text}." for word, text in _MEANINGS.items() if word in standings]
    method = (
        f"Every seat plays `{short(market['policy'])}`. First taken is how far into the game."
        " The last two figures are the points of win rate that one seat gains by never taking the card, or by"
        " taking it at its first chance. A * marks a seat that first practised that way."
    )
    page: Page = [Table([*headings, "Note"], rows), Line(" ".join([method, *meanings]), "quiet")]
    if names := overlooked(market):
        text = f"The players overlooked {listed(names)}: a seat gains by being made to take it."
        page.append(Line(f"{text} Give them more --decisions.", "unsure"))
    return page


def overlooked(market: Market) -> list[str]:
    return [
        row["card"]
        for row in with_standing(market, "undecided")
        if (row["takers"]["value"] or 0) < SELDOM and (row["made_to_take"]["low"] or 0) > 0
    ]


def _cells(row: MarketRow) -> list[str]:
    shares = (row["take_rate"]["value"], row["takers"]["value"], row["first_taken"])
    return [
        row["card"],
        *("-" if share is None else f"{share:.0%}" for share in shares),
        _points(row["without"]) + (" *" if row["has_adapted_without"] else "  "),
        _points(row["made_to_take"]) + (" *" if row["has_adapted_to_take"] else "  "),
        row["standing"],
    ]


def _points(change: Measure) -> str:
    value, low, high = change["value"], change["low"], change["high"]
    if value is None:
        return "-"
    reach = "" if low is None or high is None else f" ±{100 * max(high - value, value - low):.1f}"
    return f"{100 * value:+.1f}{reach}"


def names_of(pair: ConfirmedPair) -> str:
    return f"{pair['card']} and {pair['other']}"


def in_words(pair: ConfirmedPair) -> str:
    return (
        f"Against players who take neither, a seat that takes both wins {percent(pair['with_both'])}."
        f" With {pair['card']} alone it wins {percent(pair['with_card'])},"
        f" with {pair['other']} alone {percent(pair['with_other'])},"
        f" and with neither {percent(pair['with_neither'])}."
    )


def pairs_finding(pairs: Pairs) -> str:
    if names := [names_of(pair) for pair in pairs["confirmed"] if pair["is_confirmed"]]:
        return f"Worth more together than apart: {'; '.join(names)}"
    return f"None of {counted(len(pairs['screened']), 'pairs')} is confirmed to be worth more than its parts"


def pairs_table(pairs: Pairs) -> Page:
    page: Page = []
    if pairs["confirmed"]:
        rows = []
        for pair in pairs["confirmed"]:
            rates = (pair["with_both"], pair["with_card"], pair["with_other"], pair["with_neither"])
            low, high = pair["synergy"]["low"], pair["synergy"]["high"]
            interval = "-" if low is None or high is None else f"{low:+.1f} to {high:+.1f}"
            verdict = "confirmed" if pair["is_confirmed"] else "not confirmed"
            rows.append([names_of(pair), *map(percent, rates), interval, verdict])
        headings = [">Wins with both", ">The first", ">The second", ">Neither", ">Synergy"]
        page.append(Table(["Pair, on fresh games", *headings, "Note"], rows))
    note = "Synergy is what two cards add to the log-odds of winning, beyond what each adds alone."
    if pairs["left_out"]:
        note += f" Left out, as staples or never offered: {listed(pairs['left_out'])}."
    return [*page, Line(note, "quiet")]
