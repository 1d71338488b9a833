"""Reads one table from a grid, and lays it over the rows that it replaces or adds to."""

import re
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import TypeAlias

from simkit.errors import InputError
from simkit.inputs.files.cells import read_effect, read_name, read_value, tidy
from simkit.inputs.files.grids import MAX_COLUMNS, Grid
from simkit.inputs.files.headers import Header, Headings
from simkit.inputs.values import normal
from simkit.kit.settings import Value
from simkit.kit.tables import Table

Row: TypeAlias = dict[str, Value]
_TOTAL = re.compile(r"((grand|sub) ?)?(totals?|sum)( (cards|copies|count|rows|tiles))?:?")
_COPIES = ("count", "qty", "quantity", "card count", "number of copies")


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
    # By row and column: where a cell is, and for an effect, the other way to read its line breaks.
    places: dict[tuple[str, str], str] = field(default_factory=dict)
    readings: dict[tuple[str, str], str] = field(default_factory=dict)


def headings_of(table: Table) -> Headings:
    record = table.record.__name__
    names = ("card", "card name", "title", table.name, record, f"{table.name.removesuffix('s')} name")
    others = {column: _COPIES if column == "copies" else () for column in table.columns}
    return Headings({"name": names, **others})


def read_sheet(grid: Grid, table: Table, known: list[Row]) -> Sheet:
    """`known` holds the rows that a missing column is inherited from."""
    headings = headings_of(table)
    header, earlier = headings.find(grid), {normal(str(row["name"])): row for row in known}
    missing = [column for column in table.columns if column not in header.places]
    sheet = Sheet(grid.label, table.name, inherited=missing, ignored=header.ignored, faults=header.faults)
    if sheet.faults:
        return sheet
    width = len(grid.rows[header.row])
    seen: dict[str, int] = {}
    for number in range(header.row + 1, len(grid.rows)):
        cells = {column: grid.cell(number, place) for column, place in header.places.items()}
        if not any(map(tidy, cells.values())):
            continue
        where, name = grid.where(number, header.places["name"]), normal(tidy(cells["name"]))
        if name not in earlier and _is_no_card(grid, number, cells, headings, sheet.rows):
            sheet.skipped[number + 1] = tidy(cells["name"])[:40]
        elif not name:
            sheet.faults.append(f"{where}: this row has values but no name")
        elif name in seen:
            sheet.faults.append(f"{where}: {tidy(cells['name'])!r} is also the name in row {seen[name]}")
        elif grid.is_delimited and any(map(tidy, grid.rows[number][width:])):
            advice = "put quotes round a cell that holds the separator"
            past_the_end = grid.where(number, min(width, MAX_COLUMNS))
            sheet.faults.append(f"{past_the_end}: this row is longer than the header; {advice}")
        else:
            seen[name] = number + 1
            sheet.rows.append(_read_row(grid, number, header, table, earlier, sheet))
    _fill_new_rows(sheet, table, known)
    if not sheet.rows and not sheet.faults:
        sheet.faults.append(f"{grid.label} has a header but no rows")
    return sheet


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
    adds_up = len(above) > 1
    for column, text in figures.items():
        total = sum(value for row in above if not isinstance(value := row[column], str))
        adds_up &= f"{total:g}" == re.sub(r"[.,]0+$", "", text)
    return adds_up or any(_TOTAL.fullmatch(normal(cell)) for cell in grid.rows[number])


def _read_row(
    grid: Grid, number: int, header: Header, table: Table, earlier: dict[str, Row], sheet: Sheet
) -> Row:
    row: Row = {}
    for column in sorted(header.places, key=lambda column: column != "name"):
        cell, where = grid.cell(number, header.places[column]), grid.where(number, header.places[column])
        try:
            if column == "name":
                name = read_name(cell)
                row = dict(earlier.get(normal(name), {"name": name}))
            elif column in table.knobs:
                row[column] = read_value(cell, table.knobs[column])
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
            names = ", ".join(_with_hint(str(row["name"]), known) for row in new[:5])
            if len(new) > 5:
                names += ", ..."
            sheet.faults.append(
                f"{sheet.source} needs the column {column!r}, which new rows cannot inherit: {names}"
            )
        for row in new:
            row[column] = 1 if column == "copies" else _blank(table, column)
    sheet.rows = [{column: row[column] for column in ("name", *table.columns)} for row in sheet.rows]
