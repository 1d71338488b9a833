"""What `cards` prints about constructed decks."""

from simkit.render.page import Line, Page, Table
from simkit.render.words import listed
from simkit.studies.cards.summary import Constructed, WorthRow, by_worth
from simkit.studies.common.summary import Measure

MOST_DECKS = 6  # that get a column each


def with_verdict(constructed: Constructed, verdict: str) -> list[WorthRow]:
    return [row for row in by_worth(constructed) if row["verdict"] == verdict]


def finding(constructed: Constructed, most_named: int = 60) -> str:
    parts = []
    for verdict, heading in (("strong", "Too strong for its cost"), ("useless", "Useless")):
        if names := [row["card"] for row in with_verdict(constructed, verdict)]:
            more = [f"{len(names) - most_named} more"] if len(names) > most_named else []
            parts.append(f"{heading}: {listed([*names[:most_named], *more])}")
    return ". ".join(parts) or "No card in the decks is clearly too strong, or useless"


def table(constructed: Constructed) -> Page:
    cells = {(row["card"], row["side"]): row for row in constructed["in_decks"]}
    sides = sorted({side for _, side in cells})
    sides = sides if len(sides) <= MOST_DECKS else []
    rows = [
        [
            row["card"],
            in_points(row),
            "-" if row["times_typical"] is None else f"{row['times_typical']:.1f}",
            *(in_points(cells[row["card"], side]) if (row["card"], side) in cells else "" for side in sides),
            "" if row["verdict"] == "fair" else row["verdict"],
        ]
        for row in by_worth(constructed)
    ]
    note = (
        "Worth is the points of win rate that a deck would lose if its copies of the card were blanks."
        " Below 0, this policy does better never to use it. Times typical sets it against the median card of"
        " the same decks, allowing for a higher cost. The 95% intervals hold for all cards at once."
    )
    if not sides:
        note += " --json and --out have the worth to each deck."
    headings = ["Card", ">Worth", ">Times typical", *(f">In {side}" for side in sides), "Note"]
    return [Table(headings, rows), Line(note, "quiet")]


def in_points(found: Measure) -> str:
    text = f"{100 * (found['value'] or 0):+.1f}"
    if found["low"] is not None and found["high"] is not None:
        text += f" ±{50 * (found['high'] - found['low']):.1f}"
    return text
