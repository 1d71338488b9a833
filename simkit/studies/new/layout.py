"""Works out which column of a designer's sheet is which, before any game says what to look for."""

import keyword
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field

from simkit.errors import InputError
from simkit.kit.internal.lookup import normal
from simkit.kit.sheets import counts
from simkit.kit.sheets.cells import name_key, tidy
from simkit.kit.sheets.grids import MAX_COLUMNS, Grid, cell_name
from simkit.kit.sheets.headers import ROWS_SEARCHED, as_a_choice, plain, resembling
from simkit.kit.sheets.skipping import is_no_card
from simkit.studies.new.columns import Column, declared, is_on_a_card

_NAMES = ("name", "card name", "title", "card")  # the likeliest first
_COPIES = {plain(heading) for heading in counts.COPIES}
_RESERVED = ("name", "copies", "encoding")
_NOT_FIELDS = ("kit", "int", "float", "bool")  # the declarations need these names


@dataclass
class Layout:
    headings: dict[str, str] = field(default_factory=dict)  # by column, for name and copies too. "" is none.
    columns: list[Column] = field(default_factory=list)  # all but those two
    left_out: list[str] = field(default_factory=list)

    def choices(self, given: Mapping[str, str]) -> dict[str, str]:
        """The headings that the game must be told, as it would not find them by itself.

        Where the sheet has no names or no copies, a column that is added for them later is still found.
        """
        all_headings = [plain(heading) for heading in (*self.headings.values(), *self.left_out)]
        needed = {}
        for column, heading in self.headings.items():
            if not heading:
                is_needed = "" in given.values() or any(resembling(each, [column]) for each in self.left_out)
            else:
                is_plain = plain(heading) == plain(column) and all_headings.count(plain(heading)) == 1
                # With a heading chosen, a game's own sheet may have totals and notes, whatever its header.
                is_needed = column == "copies" or not is_plain
            if is_needed:
                needed[column] = as_a_choice(heading)
        return needed


def like_a_header(row: list[str]) -> float:
    """One for a heading of names and one for a heading of copies. Other words only break ties."""
    words = [plain(cell) for cell in row[:MAX_COLUMNS] if re.search(r"[^\W\d]", cell)]
    known = any(word in (*_NAMES, *counts.IDS) for word in words) + any(word in _COPIES for word in words)
    is_a_title = len(words) == 1
    return (0 if is_a_title else known) + len(words) / (2 * MAX_COLUMNS)


def layout_of(grid: Grid) -> Layout:
    top = _header_row(grid)
    header = [tidy(cell) for cell in grid.rows[top][:MAX_COLUMNS]]
    filled = [number for number in range(top + 1, len(grid.rows)) if any(map(tidy, grid.rows[number]))]
    places = _chosen(grid, top, header)
    if "name" not in places:
        places["name"] = _name_place(grid, header, filled, places)
    if "copies" not in places:
        places["copies"] = _copies_place(grid, top, header, _cards(grid, top, filled, places), places)
    cards, layout = _cards(grid, top, filled, places), Layout()
    for column in ("name", "copies"):
        layout.headings[column] = "" if (place := places[column]) is None else header[place]
    by_place = {place: column for column, place in places.items() if place is not None}
    for place in range(min(MAX_COLUMNS, max(map(len, grid.rows[top:])))):
        heading = header[place] if place < len(header) else ""
        cells = [grid.cell(number, place) for number in cards]
        if by_place.get(place) in ("name", "copies"):
            continue
        if not heading:
            if any(map(tidy, cells)):
                layout.left_out.append(f"{cell_name(0, place).removesuffix('1')} (no heading)")
            continue
        name = by_place.get(place) or _field_name(header, place, [*layout.headings, *by_place.values()])
        is_unwanted = grid.headings.get(name) == ""
        if not is_unwanted and (found := declared(name, heading, cells)):
            layout.columns.append(found)
            layout.headings[name] = heading
        else:
            layout.left_out.append(heading)
    return layout


def _header_row(grid: Grid) -> int:
    fits = [like_a_header(row) for row in grid.rows[:ROWS_SEARCHED]]
    if not any(fits):
        raise InputError(f"{grid.label} has no header row")
    if max(fits) >= 1:
        return fits.index(max(fits))
    # Cards may be a word wordier than their header, which comes before them.
    words = [round(fit * 2 * MAX_COLUMNS) for fit in fits]
    return next(row for row, count in enumerate(words) if count >= max(max(words) - 1, min(2, max(words))))


def _chosen(grid: Grid, top: int, header: list[str]) -> dict[str, int | None]:
    """The place of each column that the user named after the file."""
    places: dict[str, int | None] = {}
    for column, heading in grid.headings.items():
        if not _is_a_field(column) and column not in ("name", "copies"):
            raise InputError(f"a column cannot be called {column!r}; use small letters, digits and _")
        found = [place for place, each in enumerate(header) if normal(each) == normal(heading)]
        found += [place for place, each in enumerate(header) if plain(each) == plain(heading)]
        if heading and not found:
            raise InputError(f"{grid.label}, row {top + 1}: there is no heading {heading!r} for {column}")
        places[column] = found[0] if heading else None
    return places


def _free(header: list[str], places: dict[str, int | None]) -> dict[int, str]:
    return {
        place: heading for place, heading in enumerate(header) if heading and place not in places.values()
    }


def _name_place(grid: Grid, header: list[str], rows: list[int], places: dict[str, int | None]) -> int | None:
    """By its heading, or else the first column of words, if they could be names."""
    cells = {
        place: [text for number in rows if (text := tidy(grid.cell(number, place)))]
        for place in _free(header, places)
    }
    for known in (*_NAMES, *counts.IDS):
        for place in cells:
            is_a_count = normal(header[place]) == "cards" and counts.counts_in(grid, place, rows)
            if plain(header[place]) == known and cells[place] and not is_a_count:
                return place
    for place, texts in cells.items():
        if 2 * sum(bool(re.search(r"[^\W\d]{2}", text)) for text in texts) > len(rows):
            # An empty cell would take its card out of the deck.
            is_complete = all(tidy(grid.cell(number, place)) for number in rows)
            are_names = len(set(map(name_key, texts))) == len(texts) and max(map(len, texts)) <= 40
            return place if is_complete and are_names else None
    return None


def _cards(grid: Grid, top: int, rows: list[int], places: dict[str, int | None]) -> list[int]:
    """The rows that hold a card."""
    read = {f"column {place}": place for place in _free(grid.rows[top][:MAX_COLUMNS], places)}
    read |= {column: place for column, place in places.items() if place is not None}
    known = {column: place for column, place in read.items() if column in ("name", "copies")}
    # Beside a name and a count, no other cell makes a card of a total.
    return [
        number for number in rows if not is_no_card(grid, top, number, known if len(known) == 2 else read)
    ]


def _copies_place(
    grid: Grid, top: int, header: list[str], cards: list[int], places: dict[str, int | None]
) -> int | None:
    free = _free(header, places)
    numbers = {place: counts.counts_in(grid, place, cards) for place in free}
    known = [place for place, heading in free.items() if plain(heading) in _COPIES]
    if len(known) == 1 and not counts.numbers_the_cards(free[known[0]], numbers[known[0]]):
        return known[0]
    doubtful = known or [
        place
        for place, heading in free.items()
        if counts.may_be_copies(heading, numbers[place]) and not is_on_a_card(heading)
    ]
    if doubtful:
        raise counts.question_about_copies(grid, top, doubtful)
    return None


def _field_name(header: list[str], place: int, taken: list[str]) -> str:
    """Without a unit in brackets, unless only that tells two headings apart."""
    heading = header[place]
    if sum(plain(each) == plain(heading) for each in header) == 1:
        heading = re.sub(r"(?<=.)[(\[].*", "", heading)
    name = re.sub(r"[\W_]+", "_", unicodedata.normalize("NFKC", as_a_choice(heading).lower())).strip("_")
    return name if _is_a_field(name) and name not in taken else f"column_{place + 1}"


def _is_a_field(name: str) -> bool:
    is_taken = keyword.iskeyword(name) or name in (*_RESERVED, *_NOT_FIELDS)
    return name.isidentifier() and not name.startswith("_") and not is_taken
