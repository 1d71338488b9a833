"""Tells which column of a sheet may hold the copies of each card."""

import re

from simkit.errors import InputError
from simkit.kit.sheets.cells import bare, is_blank, tidy
from simkit.kit.sheets.grids import Grid
from simkit.kit.sheets.headers import as_a_choice, plain

COPIES = (
    *("copies", "count", "qty", "quantity", "num", "cnt", "frequency", "freq", "deck count", "card count"),
    *("in deck", "per deck", "copies in deck", "copies per deck", "cards in deck", "cards per deck"),
    *("number of copies", "number of cards", "number in deck", "num copies", "num cards"),
    *(
        "no of copies",
        "no. of copies",
        "no of cards",
        "no. of cards",
        "# of copies",
        "# of cards",
        "# in deck",
    ),
)
IDS = ("id", "card id", "code", "ref", "card number", "card no")


def counts_in(grid: Grid, place: int, rows: list[int]) -> list[int]:
    """The numbers of a column, or none unless most of its cells could be numbers of cards."""
    cells = [text for row in rows if not is_blank(text := bare(tidy(grid.cell(row, place))))]
    found = [re.fullmatch(r"[x\u00d7]? ?(\d{1,3})(?:[.,]0+| ?[x\u00d7])?", text) for text in cells]
    counts = [int(each[1]) for each in found if each]
    return counts if 2 * len(counts) > len(cells) else []


def is_a_numbering(counts: list[int]) -> bool:
    return len(counts) > 3 and counts == list(range(counts[0], counts[0] + len(counts)))


def may_be_copies(heading: str, counts: list[int]) -> bool:
    return bool(set(counts) - {1}) and not is_a_numbering(counts) and plain(heading) not in IDS


def numbers_the_cards(heading: str, counts: list[int]) -> bool:
    """Of the headings for copies, one is also used for the cards' serial numbers."""
    return plain(heading) == "num" and is_a_numbering(counts)


def question_about_copies(grid: Grid, header_row: int, places: list[int]) -> InputError:
    """One copy of each card is a wrong deck that looks right, so simkit asks."""
    headings = [tidy(grid.cell(header_row, place)) for place in places]
    return InputError(
        f"{grid.where(header_row, places[0])}: cannot tell which column gives the copies."
        f" Is it {' or '.join(map(repr, headings))}? If so, put #copies={as_a_choice(headings[0])}"
        " after the file's name. For one of each card, put #copies="
    )
