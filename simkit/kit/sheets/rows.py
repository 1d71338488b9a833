"""Reads one table from a grid, and lays it over the rows that it replaces or adds to."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import TYPE_CHECKING, TypeAlias

from simkit.errors import InputError
from simkit.kit.lookup import normal
from simkit.kit.settings import Knob, Value
from simkit.kit.sheets.cells import is_blank, read_effect, read_name, read_value, tidy
from simkit.kit.sheets.grids import MAX_COLUMNS, Grid, Unreadable
from simkit.kit.sheets.headers import Header, Headings, plain
from simkit.kit.values import knob_value

if TYPE_CHECKING:
    from simkit.kit.tables import Table

Row: TypeAlias = dict[str, Value]
_TOTAL = re.compile(r"((grand|sub) ?)?(totals?|sum)( (cards|copies|count|rows|tiles))?:?")
COPIES = (
    *("count", "qty", "quantity", "num", "cnt", "frequency", "freq", "in deck", "deck count", "card count"),
    *("number of copies", "number of cards", "num copies", "no of copies"),
    *("# of copies", "# of cards", "# in deck"),
)
IDS = ("id", "card id", "code", "ref", "card number", "card no")


@dataclass
class Sheet:
    """A table as one file gives it."""

    source: str
    table: str
    rows: list[Row] = field(default_factory=list)
    inherited: list[str] = field(default_factory=list)  # columns
    ignored: list[str] = field(default_factory=list)
    skipped: dict[int, str] = field(default_factory=dict)  # each row's number in the file, and its name
    faults: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # on what may not be as the designer meant
    encoding: str | None = None
    # By row and column: where a cell is, and for an effect, the other way to read its line breaks.
    places: dict[tuple[str, str], str] = field(default_factory=dict)
    readings: dict[tuple[str, str], str] = field(default_factory=dict)


def headings_of(table: Table, chosen: Mapping[str, str] | None = None) -> Headings:
    record = table.record.__name__
    names = ("card", "card name", "title", table.name, record, f"{table.name.removesuffix('s')} name")
    others = {column: COPIES if column == "copies" else () for column in table.columns}
    return Headings({"name": names, **others}, chosen, needs_a_key=False)


def read_sheet(grid: Grid, table: Table, known: list[Row], is_own: bool = False) -> Sheet:
    """`known` holds the rows that a missing column is inherited from.

    In the game's own file, a blank is the column's default, and so a row with only a name is a card.
    """
    headings = headings_of(table, grid.headings)
    header, earlier = headings.find(grid), {normal(str(row["name"])): row for row in known}
    missing = [column for column in table.columns if column not in header.places]
    if "name" not in header.places:
        _name_by_id(header)
    sheet = Sheet(
        grid.label,
        table.name,
        inherited=missing,
        ignored=header.ignored,
        faults=header.faults,
        encoding=grid.encoding,
    )
    if sheet.faults:
        return sheet
    # A file that has just the table's own columns was written for simkit, and every row of it is meant.
    is_exact = is_own and sorted(grid.rows[header.row]) == sorted(["name", *table.columns])
    width, seen, unnamed = len(grid.rows[header.row]), dict[str, int](), []
    for number in range(header.row + 1, len(grid.rows)):
        cells = {column: grid.cell(number, place) for column, place in header.places.items()}
        if not any(map(tidy, cells.values())):
            continue
        where, written = grid.where(number, header.places.get("name", 0)), tidy(cells.get("name", ""))
        name = written if is_exact else normal(written)
        if name not in earlier and not is_exact and _is_no_card(grid, number, cells, headings, sheet.rows):
            sheet.skipped[number + 1] = written[:40]
        elif name in seen:
            sheet.faults.append(f"{where}: {written!r} is also the name in row {seen[name]}")
        elif grid.is_delimited and any(map(tidy, grid.rows[number][width:])):
            advice = "put quotes round a cell that holds the separator"
            past_the_end = grid.where(number, min(width, MAX_COLUMNS))
            sheet.faults.append(f"{past_the_end}: this row is longer than the header; {advice}")
        else:
            if not name:
                cells["name"] = f"{table.record.__name__} {len(sheet.rows) + 1}"
                unnamed.append(cells["name"])
            seen[name or normal(cells["name"])] = number + 1
            places = {column: grid.where(number, header.places.get(column, 0)) for column in cells}
            sheet.rows.append(_read_row(cells, places, table, earlier, sheet, is_own))
    if unnamed:
        sheet.notes.append(f"rows with no name are called {_some(unnamed)}")
    if (
        "copies" in missing
        and "copies" not in headings.chosen
        and any("copies" not in row for row in sheet.rows)
    ):
        sheet.faults += _doubts_about_copies(grid, header, [number - 1 for number in seen.values()])
    _fill_new_rows(sheet, table, known)
    if not sheet.rows and not sheet.faults and not is_own:
        sheet.faults.append(f"{grid.label} has a header but no rows")
    return sheet


def _some(names: list[str]) -> str:
    return ", ".join(names[:5]) + (", ..." if len(names) > 5 else "")


def _name_by_id(header: Header) -> None:
    for place, heading in header.unread.items():
        if plain(heading) in IDS:
            header.places["name"] = place
            header.ignored.remove(header.unread.pop(place))
            return


def _doubts_about_copies(grid: Grid, header: Header, rows: list[int]) -> list[str]:
    """One copy of each card is a wrong deck that looks right, so it asks about any column of counts."""
    for place, heading in header.unread.items():
        cells = [text for number in rows if not is_blank(text := tidy(grid.cell(number, place)))]
        counts = [
            int(found[1]) for text in cells if (found := re.fullmatch(r"x?(\d{1,3})(?:[.,]0+|x)?", text))
        ]
        is_a_numbering = len(counts) > 3 and counts == list(range(counts[0], counts[0] + len(counts)))
        if (
            cells
            and len(counts) == len(cells)
            and set(counts) != {1}
            and not is_a_numbering
            and plain(heading) not in IDS
        ):
            advice = f"If so, put #copies={heading} after the file's name. For one of each card, put #copies="
            return [
                f"{grid.where(header.row, place)}: no column gives the copies. Is it {heading!r}? {advice}"
            ]
    return []


def _is_no_card(grid: Grid, number: int, cells: dict[str, str], headings: Headings, above: list[Row]) -> bool:
    """A heading or a note, the header again, or a row of totals."""
    filled = {column: tidy(cell) for column, cell in cells.items() if tidy(cell)}
    if (list(filled) == ["name"] and len(cells) > 2) or all(map(headings.meaning, filled.values())):
        return True
    figures = {column: text for column, text in filled.items() if not _TOTAL.fullmatch(normal(text))}
    if any(re.search(r"[^\W\d]{3} ", text) for text in figures.values()):
        return False  # it has an effect, or a name of several words
    if _TOTAL.fullmatch(normal(filled.get("name", ""))):
        return True
    if "name" in filled:
        return False
    # Where no row has a name, one that happens to add up is more likely a card.
    adds_up = len(above) > 1 and "name" in cells
    for column, text in figures.items():
        total = sum(value for row in above if not isinstance(value := row[column], str))
        adds_up &= f"{total:g}" == re.sub(r"[.,]0+$", "", text)
    return adds_up or any(_TOTAL.fullmatch(normal(cell)) for cell in grid.rows[number])


def _read_row(
    cells: dict[str, str],
    places: dict[str, str],
    table: Table,
    earlier: dict[str, Row],
    sheet: Sheet,
    is_own: bool,
) -> Row:
    row: Row = {}
    for column in sorted(cells, key=lambda column: column != "name"):
        cell, where = cells[column], places[column]
        try:
            if column == "name":
                name = read_name(cell)
                row = dict(earlier.get(normal(name), {"name": name}))
            elif is_own and column in table.knobs:
                row[column] = _own_value(cell, table.knobs[column])
            elif column in table.knobs:
                row[column] = read_value(cell, table.knobs[column])
                if column == "copies" and not tidy(cell):
                    sheet.notes.append(f"{row['name']} has no copies, since its count is blank")
            else:
                readings = read_effect(cell)
                row[column], sheet.readings[str(row["name"]), column] = readings[0], readings[-1]
        except InputError as error:
            sheet.faults.append(f"{where}: {error}")
            # A stand-in, so that the rest of the row is read too and all its faults are told at once.
            if column == "name":
                row[column] = where
            else:
                row[column] = _blank(table, column)
        sheet.places[str(row["name"]), column] = where
    return row


def _own_value(cell: str, knob: Knob) -> Value:
    if not isinstance(cell, Unreadable) and not tidy(cell):
        return knob.default
    # An author writes a number as Python does, so 1.500 is not in doubt.
    if isinstance(knob.default, float) and re.fullmatch(r"-?\d+\.\d+", cell.strip()):
        return knob_value(knob, cell, knob.key)
    return read_value(cell, knob)


def _blank(table: Table, column: str) -> Value:
    return table.knobs[column].default if column in table.knobs else ""


def _with_hint(name: str, known: list[Row]) -> str:
    near = get_close_matches(name, [str(row["name"]) for row in known], n=1, cutoff=0.75)
    return f"{name!r} (did you mean {near[0]!r}?)" if near else repr(name)


def _fill_new_rows(sheet: Sheet, table: Table, known: list[Row]) -> None:
    """A row that is new has nothing to inherit."""
    for column in sheet.inherited:
        new = [row for row in sheet.rows if column not in row]
        if new and column != "copies" and column not in table.optional:
            names = _some([_with_hint(str(row["name"]), known) for row in new[:6]])
            sheet.faults.append(
                f"{sheet.source} needs the column {column!r}, which new rows cannot inherit: {names}"
            )
        for row in new:
            row[column] = 1 if column == "copies" else _blank(table, column)
    sheet.rows = [{column: row[column] for column in ("name", *table.columns)} for row in sheet.rows]
