"""Reads one table from a grid, and lays it over the rows that it replaces or adds to."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import count
from typing import Protocol, TypeAlias

from simkit.errors import InputError
from simkit.kit.settings import Knob, Value
from simkit.kit.sheets import counts
from simkit.kit.sheets.cells import name_key, read_effect, read_name, read_value, tidy
from simkit.kit.sheets.choosing import Choices
from simkit.kit.sheets.grids import MAX_COLUMNS, Grid, cell_name, encoding_note
from simkit.kit.sheets.headers import Header, Headings, plain
from simkit.kit.sheets.skipping import is_no_card
from simkit.kit.sheets.text_columns import TextColumn
from simkit.kit.sheets.values import knob_value

Row: TypeAlias = dict[str, Value]
_OTHER_HEADINGS = {"copies": counts.COPIES, "neighbours": ("neighbors",)}


class Table(Protocol):
    """What reading a sheet needs to know of a table. tables.py has the class."""

    @property
    def name(self) -> str: ...
    @property
    def record(self) -> type: ...
    @property
    def choices(self) -> Choices: ...
    @property
    def named_by(self) -> tuple[str, ...]: ...
    @property
    def knobs(self) -> dict[str, Knob]: ...
    @property
    def text_columns(self) -> dict[str, TextColumn]: ...
    @property
    def defaults(self) -> dict[str, Value]: ...
    @property
    def columns(self) -> tuple[str, ...]: ...
    @property
    def optional(self) -> tuple[str, ...]: ...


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
    blanks: dict[str, list[str]] = field(default_factory=dict)  # by column, the cells that lack a number
    encoding: str | None = None
    # By row and column: where a cell is, and for an effect, the other way to read its line breaks.
    places: dict[tuple[str, str], str] = field(default_factory=dict)
    readings: dict[tuple[str, str], str] = field(default_factory=dict)

    def notes_on_skipped(self) -> list[str]:
        notes = []
        if names := [name for name in self.skipped.values() if name]:
            notes.append(f"skipped as headings, notes or totals: {_some(names)}")
        if numbers := [str(number) for number, name in self.skipped.items() if not name]:
            notes.append(f"rows skipped for having no name: {_some(numbers)}")
        return notes

    def notes_on_blanks(self, table: Table) -> list[str]:
        return [
            f"a blank for {column} was read as {table.knobs[column].default}, in {_some(cells)}"
            for column, cells in self.blanks.items()
        ]


def headings_of(table: Table, chosen: Mapping[str, str] | None = None) -> Headings:
    record = table.record.__name__
    names = ("card", "card name", "title", table.name, record, f"{table.name.removesuffix('s')} name")
    others = {column: _OTHER_HEADINGS.get(column, ()) for column in table.columns}
    return Headings({"name": names, **others}, chosen, needs_a_key=False, usual=table.choices.headings)


def read_sheet(
    grid: Grid, table: Table, known: list[Row], is_own: bool = False, after: Sequence[Row] = ()
) -> Sheet:
    """`known` holds the rows that a missing column is inherited from. The game's own file has none.

    `after` holds the rows that these are added to.
    """
    headings = headings_of(table, grid.headings)
    header, earlier = headings.find(grid), {name_key(str(row["name"])): row for row in known}
    missing = [column for column in table.columns if column not in header.places]
    _settle_name_column(grid, header, headings)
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
    # A file that has just the table's own columns was written for simkit, and every named row of it is meant.
    is_exact = (
        is_own and not grid.headings and sorted(grid.rows[header.row]) == sorted(["name", *table.columns])
    )
    width, seen = len(grid.rows[header.row]), dict[str, int]()
    spare_names = _names_by_number(table, after, known)
    naming = ["name"] if "name" in header.places else table.named_by
    name_places = [header.places[column] for column in naming if column in header.places]
    overrun = _rows_that_a_list_overran(grid, header, table)
    for number in range(header.row + 1, len(grid.rows)):
        if not any(map(tidy, grid.rows[number])):
            continue
        written = " ".join(filter(None, (tidy(grid.cell(number, place)) for place in name_places)))
        name = written if is_exact else name_key(written)
        is_meant = name in earlier or (is_exact and written)
        if not is_meant and is_no_card(grid, header.row, number, header.places):
            sheet.skipped[number + 1] = written[:40]
        elif written and name in seen:
            where = grid.where(number, name_places[-1])
            fault = "is also the name" if "name" in header.places else "is also listed"
            sheet.faults.append(f"{where}: {written!r} {fault} in row {seen[name] + 1}")
        elif number in overrun or (grid.is_delimited and any(map(tidy, grid.rows[number][width:]))):
            advice = "put quotes round a cell that holds the separator"
            past_the_end = grid.where(number, min(width, MAX_COLUMNS))
            sheet.faults.append(f"{past_the_end}: this row is longer than the header; {advice}")
        else:
            seen[name if written else str(number)] = number
            reader = _RowReader(grid, number, table, sheet, is_own)
            row = reader.read(header.places, earlier, iter([written]) if written else spare_names)
            sheet.rows.append(row)
    names = [str(row["name"]) for row in sheet.rows]
    if not name_places and names and not is_own:
        sheet.notes.append(f"no column gives names, so the rows are called {_some(names)}")
    if note := encoding_note(grid, names):
        sheet.notes.insert(0, note)
    if "copies" in table.columns and "copies" not in headings.chosen:
        sheet.faults += _doubts_about_copies(grid, header, sheet, list(seen.values()))
    _fill_new_rows(sheet, table, known)
    if not sheet.rows and not sheet.faults and not is_own:
        sheet.faults.append(f"{grid.label} has a header but no rows")
    return sheet


def _names_by_number(table: Table, after: Sequence[Row], known: Sequence[Row]) -> Iterator[str]:
    """For rows that have none. An added row is a new one, so it must not take the name of another."""
    taken = {name_key(str(row["name"])) for row in known} if after else set()
    names = (f"{table.record.__name__} {number}" for number in count(len(after) + 1))
    return (name for name in names if name_key(name) not in taken)


def _rows_that_a_list_overran(grid: Grid, header: Header, table: Table) -> set[int]:
    """A list that lacks its quotes spills into the next cell, and may push only blanks past the header."""
    lists = [header.places.get(name) for name, column in table.text_columns.items() if column.room]
    lengths = {n: len(row) for n, row in enumerate(grid.rows) if n > header.row and any(row)}
    usual = max(len(grid.rows[header.row]), min(lengths.values(), default=0))
    return {
        number
        for number, length in lengths.items()
        if length > usual and any(place is not None and tidy(grid.cell(number, place + 1)) for place in lists)
    }


def _some(names: Sequence[str]) -> str:
    return ", ".join(names[:5]) + (f" and {len(names) - 5} more" if len(names) > 5 else "")


def _settle_name_column(grid: Grid, header: Header, headings: Headings) -> None:
    """A column of names that is all blank is none. A column of IDs serves in its place."""
    place = header.places.get("name")
    if place is not None and not any(
        tidy(grid.cell(n, place)) for n in range(header.row + 1, len(grid.rows))
    ):
        del header.places["name"]
    if "name" in header.places or "name" in headings.chosen:
        return
    for place, heading in header.unread.items():
        if plain(heading) in counts.IDS:
            header.places["name"] = place
            header.ignored.remove(header.unread.pop(place))
            return


def _doubts_about_copies(grid: Grid, header: Header, sheet: Sheet, rows: list[int]) -> list[str]:
    doubtful = []
    if (place := header.places.get("copies")) is not None:
        if counts.numbers_the_cards(grid.cell(header.row, place), counts.counts_in(grid, place, rows)):
            doubtful.append(place)
    elif any("copies" not in row for row in sheet.rows):
        for place, heading in header.unread.items():
            if counts.may_be_copies(heading, counts.counts_in(grid, place, rows)):
                doubtful.append(place)
    return [str(counts.question_about_copies(grid, header.row, doubtful))] if doubtful else []


@dataclass
class _RowReader:
    """Reads the cells of one row, and tells the sheet of their faults."""

    grid: Grid
    number: int
    table: Table
    sheet: Sheet
    is_own: bool

    def read(self, places: Mapping[str, int], earlier: Mapping[str, Row], spare_names: Iterator[str]) -> Row:
        name = self._name(places["name"]) if "name" in places else next(spare_names)
        row = dict(earlier.get(name_key(name), {"name": name}))
        self.sheet.places[str(row["name"]), "name"] = self.grid.where(self.number, places.get("name", 0))
        for column, place in places.items():
            if column == "name":
                continue
            where = self.sheet.places[str(row["name"]), column] = self.grid.where(self.number, place)
            try:
                row[column] = self._value(row, column, place)
            except InputError as error:
                self.sheet.faults.append(f"{where}: {error}")
                row[column] = self.table.defaults[column]  # so that all the faults are told at once
        return row

    def _name(self, place: int) -> str:
        try:
            return read_name(self.grid.cell(self.number, place))
        except InputError as error:
            where = self.grid.where(self.number, place)
            self.sheet.faults.append(f"{where}: {error}")
            return where

    def _value(self, row: Row, column: str, place: int) -> Value:
        cell = self.grid.cell(self.number, place)
        if not tidy(cell):
            return self._blank(row, column, place)
        if column in self.table.knobs:
            return self._number_or_choice(cell, self.table.knobs[column])
        if column in self.table.text_columns:
            return self.table.text_columns[column].read(cell)
        readings = read_effect(cell)
        self.sheet.readings[str(row["name"]), column] = readings[-1]
        return readings[0]

    def _blank(self, row: Row, column: str, place: int) -> Value:
        """The column's default. But over a card's number or choice, a blank may as well mean "as it was"."""
        default, cell = self.table.defaults[column], cell_name(self.number, place)
        had = row.get(column, default)
        if isinstance(default, bool) or default == "":
            if had != default:
                self.sheet.notes.append(f"cell {cell} is blank, which clears {column} for {row['name']}")
        elif had != default:
            raise InputError(
                f"it is blank, but {row['name']} has {had} for {column}. Write {had} to keep that,"
                " or write the new value"
            )
        elif column not in row and not isinstance(default, str):
            self.sheet.blanks.setdefault(column, []).append(cell)
        return default

    def _number_or_choice(self, cell: str, knob: Knob) -> Value:
        try:
            # An author writes a number as Python does, so 1.500 is not in doubt.
            if self.is_own and isinstance(knob.default, float) and re.fullmatch(r"-?\d+\.\d+", cell.strip()):
                return knob_value(knob, cell, knob.key)
            return read_value(cell, knob)
        except InputError as error:
            may_be_negative = type(knob.default) in (int, float) and knob.key != "copies"
            if self.is_own and may_be_negative and knob.low == 0 and re.match(r"[-\u2212]\d", tidy(cell)):
                raise InputError(f"{error}. To allow less than 0, give its kit.column() a low=") from None
            raise


def _with_hint(name: str, known: list[Row]) -> str:
    near = get_close_matches(name, [str(row["name"]) for row in known], n=1, cutoff=0.75)
    return f"{name!r} (did you mean {near[0]!r}?)" if near else repr(name)


def _fill_new_rows(sheet: Sheet, table: Table, known: list[Row]) -> None:
    """A row that is new has nothing to inherit."""
    for column in sheet.inherited:
        new = [row for row in sheet.rows if column not in row]
        if new and column != "copies" and column not in table.optional:
            names = _some([_with_hint(str(row["name"]), known) for row in new])
            why = f", which new rows cannot inherit: {names}" if known else ""
            unread = (
                f". Columns that were not read: {_some(sheet.ignored)}" if sheet.ignored and not known else ""
            )
            sheet.faults.append(f"{sheet.source} needs the column {column!r}{why}{unread}")
        for row in new:
            row[column] = 1 if column == "copies" else table.defaults[column]
    sheet.rows = [{column: row[column] for column in ("name", *table.columns)} for row in sheet.rows]
