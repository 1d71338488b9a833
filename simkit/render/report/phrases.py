"""Words that a report's findings, text and charts share."""

import re
from collections.abc import Sequence

from simkit.render.words import Summary, counted, listed, percent, written

SUBJECTS = {"competitive": "seats", "teams": "teams", "cooperative": "difficulty"}
UNFAIR = {
    "competitive": "The seats are not fair",
    "teams": "The teams are not equal",
    "cooperative": "The difficulty is off its target",
}
VERDICTS = {"balanced": "fair", "imbalanced": "not fair", "undecided": "not settled"}
_MAX_ITEMS = 5


def plain(name: str) -> str:
    return name.replace("_", " ")


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def who(name: str, summary: Summary) -> str:
    return {"competitive": f"seat {name}", "teams": f"team {plain(name)}"}.get(summary["kind"], "the table")


def spread(table: Summary, summary: Summary) -> str:
    """The best and the worst of the seats or teams at one table."""
    shares = sorted(
        (row for row in table["shares"] if row["share"] is not None), key=lambda row: -row["share"]
    )
    if not shares:
        return "no game had a winner"
    best, worst = shares[0], shares[-1]
    of = " of the games with a winner" * bool(table["no_winner"] and summary["kind"] != "cooperative")
    first = f"{who(best['name'], summary)} wins {percent(best['share'])}{of}"
    if len(shares) == 1:
        return f"{first}, where {table['fair']:.1%} is the aim"
    return (
        f"{first} and {who(worst['name'], summary)} wins {percent(worst['share'])},"
        f" where {table['fair']:.1%} is fair"
    )


def of_topic(summary: Summary, topic: str) -> list[list[Summary]]:
    """The rows of each of the game's metrics on a topic, each with its `item`."""
    families = []
    for name in (name for name, each in summary["main"]["topics"].items() if each == topic):
        rows = [
            row | {"item": _item(row["metric"], name)}
            for row in summary["main"]["run"]["metrics"]
            if row["family"].removeprefix("seatN.").removesuffix(".ITEM") == name and row["value"] is not None
        ]
        families += [rows] * bool(rows)
    return families


def _item(metric: str, name: str) -> str:
    seat, item = re.fullmatch(rf"(?:seat(\d)\.)?{re.escape(name)}\.?(.*)", metric, re.DOTALL).groups()  # type: ignore[union-attr]
    return ", ".join(filter(None, [seat and f"seat {seat}", plain(item)]))


def amount(row: Summary) -> str:
    return percent(row["value"]) if row["is_rate"] else f"{row['value']:,.2f}"


def in_words(rows: Sequence[Summary]) -> str:
    largest = sorted((row for row in rows if row["value"]), key=lambda row: -row["value"])[:_MAX_ITEMS]
    told = listed([f"{row['item']} {amount(row)}".strip() for row in largest])
    return f"{sentence(rows[0]['help'])}: {told or 'none'}."


def by_margin(margin: int, unit: str) -> str:
    if margin == 0:
        return "by a tie or a tie-break"
    return f"by {counted(margin, unit)} or less"


def reading(table: Summary) -> str:
    return f"{table['setting']}={written(table['value'])}" if "setting" in table else "as assumed"


def shows_a_leader(tension: Summary) -> bool:
    """Not where all score at the end, or where the fewest points win."""
    *earlier, last = tension["stages"]
    return any(stage["low"] is not None for stage in earlier) and (last["leader_wins"] or 1) > tension["fair"]
