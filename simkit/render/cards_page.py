"""What `cards` prints."""

from typing import Any

from simkit.render import run_page, words
from simkit.render.page import Line, Page, Table
from simkit.render.words import Summary, counted, listed

MAX_NAMED = 4
EFFECTS = {"deal_effect": "If dealt it", "ban_effect": "Lost by never using it"}


def flat_rows(summary: Summary) -> dict[str, list[dict[str, Any]]]:
    """For CSV files and DataFrames."""
    kinds = dict.fromkeys(kind for card in summary["cards"] for kind in card["uses"])
    rows = [
        {"card": card["card"], "deck": card["deck"]}
        | {
            f"{effect}{suffix}": (card[effect] or {}).get(part)
            for effect in EFFECTS
            for suffix, part in (("", "value"), ("_low", "low"), ("_high", "high"))
        }
        | {key: card[key] for key in ("verdict", "is_misused", "win_rate_when_used")}
        | {f"uses.{kind}": card["uses"].get(kind) for kind in kinds}
        | {"never": ", ".join(card["never"])}
        for card in summary["cards"]
    ]
    return {"cards": rows, "events": summary["events"]}


def by_strength(summary: Summary) -> list[Summary]:
    return sorted(summary["cards"], key=lambda card: -card["edge"]["value"] if card["edge"] else 2)


def outliers(summary: Summary, verdict: str) -> list[Summary]:
    found = [card for card in summary["cards"] if card["verdict"] == verdict]
    return sorted(found, key=lambda card: -abs(card["edge"]["value"]))


def named(cards: list[Summary], most: int = MAX_NAMED) -> str:
    most += len(cards) == most + 1  # "and 1 more" is no shorter than its name
    names = [f"{card['card']} ({100 * card['edge']['value']:+.1f})" for card in cards[:most]]
    return listed(names + [f"{len(cards) - most} more"] * (len(cards) > most))


def finding(summary: Summary, most: int = 2) -> str:
    limit, verdicts = f"{summary['tolerance'] * 100:g} points", [card["verdict"] for card in summary["cards"]]
    parts = [
        f"{word}: {named(cards, most)}" for word in ("strong", "weak") if (cards := outliers(summary, word))
    ]
    if parts:
        return (
            "Cards that stand out, in points of win rate."
            f" {'. '.join(part[0].upper() + part[1:] for part in parts)}"
        )
    if not any(verdicts):
        return "No card can be set against the others"
    if summary["is_foregone"]:
        return f"No card can show what it is worth, since {words.FOREGONE}"
    if open_ := verdicts.count("undecided"):
        return (
            f"No card is clearly more than {limit} from an average one; more games may settle {open_} of them"
        )
    return f"Every card measured is within {limit} of an average one"


def event_finding(summary: Summary) -> str:
    rows = [row for row in summary["events"] if row["metric"] == summary["events"][0]["metric"]]
    moved = sorted((row for row in rows if row["label"] == "moved"), key=lambda row: -abs(row["value"]))
    if not moved:
        return f"No event card clearly changes {rows[0]['metric']}"
    return (
        f"{moved[0]['card']} matters most:"
        f" it changes {moved[0]['metric']} ({moved[0]['help']}) by {_size(moved[0])}"
    )


def _size(row: Summary) -> str:
    return f"{100 * row['value']:+.1f} points" if row["is_rate"] else f"{row['value']:+.2f}"


def _effect(found: Summary | None, scale: float = 100, decimals: int = 1) -> str:
    if found is None:
        return "-"
    reach = "" if found["low"] is None else f" ±{scale * (found['high'] - found['low']) / 2:.{decimals}f}"
    return f"{scale * found['value']:+.{decimals}f}{reach}"


def held_cards(summary: Summary) -> Page:
    cards = by_strength(summary)
    effects = [effect for effect in EFFECTS if any(card[effect] for card in cards)]
    has_uses = any(card["uses"] for card in cards)
    rows = [
        [
            card["card"],
            *(_effect(card[effect]) for effect in effects),
            *[f"{sum(card['uses'].values()):.2f}" if any(card["uses"].values()) or card["never"] else "-"]
            * has_uses,
            *[f"{rate:.0%}" if (rate := card["win_rate_when_used"]) is not None else "-"] * has_uses,
            "; ".join(
                [card["verdict"]] * (card["verdict"] in ("strong", "weak", "undecided"))
                + ["better left unused"] * card["is_misused"]
                + [f"never chosen: {', '.join(card['never'])}"] * bool(card["never"])
            ),
        ]
        for card in cards
    ]
    headings = [
        "Card",
        *(f">{EFFECTS[each]}" for each in effects),
        *[">Uses a game", ">Wins when used"] * has_uses,
        "Note",
    ]
    meanings = {
        "deal_effect": "If dealt it: the gain from one copy in the first hand, in place of an average card.",
        "ban_effect": "Lost by never using it: what the card is worth, against one that does nothing.",
    }
    notes = [
        (
            "Effects are in points of win rate, after whatever the card costs to use;"
            " their 95% intervals hold for all cards at once."
        ),
        *(meanings[each] for each in effects),
        *["Wins when used flatters the cards that leaders take, so nothing rests on it."] * has_uses,
        *["The game names no move that a ban on one of these cards would forbid."] * (not has_uses),
        *["Never chosen: the policy passes up this use, so the figures leave out what it could do."]
        * any(card["never"] for card in cards),
    ]
    if cut := summary["cut_off"]:
        notes.append(f"{words.percent(cut)} of games were cut off, and the intervals are that much wider.")
    return [Table(headings, rows), Line(" ".join(notes), "quiet")] * bool(cards)


def event_cards(summary: Summary) -> Page:
    metrics = {row["metric"]: row for row in summary["events"]}
    cells = {(row["card"], row["metric"]): row for row in summary["events"]}

    def cell(row: Summary | None) -> str:
        text = _effect(row, *((100, 1) if row and row["is_rate"] else (1, 2)))
        return f"* {text}" if row and row["label"] == "moved" else text

    rows = [
        [card, *(cell(cells.get((card, metric))) for metric in metrics)]
        for card in dict.fromkeys(card for card, _ in cells)
    ]
    headings = [f">{name}{' (points)' * row['is_rate']}" for name, row in metrics.items()]
    meanings = "; ".join(f"{name}: {row['help']}" for name, row in metrics.items())
    note = (
        f"The game with all copies of the card, less the game with none; * marks a clear effect. {meanings}."
    )
    return [Table(["Event card", *headings], rows), Line(note, "quiet")] * bool(rows)


def cards_page(summary: Summary) -> Page:
    size = f"{counted(summary['players'], 'players')}, {counted(summary['games'], 'games')}"
    page: Page = [
        Line(f"{summary['title']}: the cards, {size}, seed {summary['seed']}", "strong"),
        Line(f"Play: {words.lineup(summary)}"),
        *run_page.caveats(summary),
        Line(),
    ]
    if summary["cards"]:
        page += [*held_cards(summary), Line(), Line(f"{finding(summary, 60)}.", "strong"), Line()]
    if summary["events"]:
        page += [*event_cards(summary), Line(), Line(f"{event_finding(summary)}.", "strong"), Line()]
    return [*page, *run_page.footer(summary)]
