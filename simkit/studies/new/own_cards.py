"""Fits the scaffold of a game to a designer's own sheet, and says what deck that game will read."""

import re
from enum import IntEnum
from typing import Any

from simkit import kit
from simkit.errors import InputError
from simkit.kit.internal.paths import path_of
from simkit.kit.sheets.choosing import grid_in, with_choices
from simkit.kit.sheets.grids import Grid
from simkit.kit.sheets.rows import Sheet
from simkit.kit.tables import Table
from simkit.studies.new.columns import copies_column, literal
from simkit.studies.new.layout import Layout, layout_of, like_a_header
from simkit.studies.new.result import DeckSummary

_MOST_ROWS = 1000
_SPARE_ROWS = 30


def with_own_cards(scaffold: str, given: str) -> tuple[str, DeckSummary]:
    name, choices = with_choices(given)
    file = path_of(name, "--cards")
    grid = grid_in(file, like_a_header, choices)
    layout = layout_of(grid)
    parts = [grid.sheet if grid.sheet and "=" not in grid.sheet else None]
    parts += [choices.encoding and f"encoding={choices.encoding}"]
    parts += [f"{column}={heading}" for column, heading in layout.choices(choices.headings).items()]
    path = file.as_posix() + (f"#{','.join(filter(None, parts))}" if any(parts) else "")
    declarations = _declarations(layout)
    deck = _deck(_table(declarations, path), grid, layout)
    return _game(scaffold, layout, declarations, path, deck["rows"] + _SPARE_ROWS), deck


def _declarations(layout: Layout) -> str:
    lines = [f"    {column.name}: {column.declaration}\n" for column in (copies_column(), *layout.columns)]
    if layout.left_out:
        lines.append(
            f"    # These are not read: {', '.join(layout.left_out)}. For effects, see kit.effects().\n"
        )
    enums = "".join(column.enum for column in layout.columns)
    return f'{enums}class Card(kit.Record):\n    """The columns of the card table."""\n\n{"".join(lines)}\n\n'


def _table(declarations: str, path: str) -> Table:
    """Made of the very source that the game gets, so that what is reported is what the game will read."""
    scope: dict[str, Any] = {"kit": kit, "IntEnum": IntEnum, "__name__": __name__}
    exec(declarations, scope)
    return Table("cards", scope["Card"], _MOST_ROWS, kit.table(path, ""))


def _deck(table: Table, grid: Grid, layout: Layout) -> DeckSummary:
    try:
        rows = [dict(row) for row in table.default_rows]
    except InputError as error:
        raise InputError(f"{error}{_how_to_leave_out(str(error), layout)}") from None
    if not 1 <= len(rows) <= _MOST_ROWS:
        raise InputError(f"{grid.label} has {len(rows):,} rows of cards; it needs from 1 to {_MOST_ROWS:,}")
    sheet, copies = table.own_sheet, [int(row["copies"]) for row in rows]
    if not any(copies):
        raise InputError(
            f"{grid.label} has no cards, as every count under {layout.headings['copies']!r} is 0"
        )
    return {
        "source": grid.label,
        "encoding": grid.encoding,
        "cards": sum(copies),
        "rows": len(rows),
        "count_column": layout.headings["copies"] or None,
        "name_column": layout.headings["name"] or None,
        "columns_read": [layout.headings[column.name] for column in layout.columns],
        "columns_ignored": layout.left_out,
        "rows_skipped": [{"row": row, "name": name} for row, name in sheet.skipped.items()],
        "notes": [*sheet.notes, *sheet.notes_on_blanks(table), *_like_a_total(sheet, copies)],
    }


def _how_to_leave_out(faults: str, layout: Layout) -> str:
    for name in ("copies", *(column.name for column in layout.columns)):
        if f": {name} must be" in faults:
            return f". Correct the sheet, or leave a column out, as with #{name}= after the file's name"
    return ""


def _like_a_total(sheet: Sheet, copies: list[int]) -> list[str]:
    if len(copies) < 4 or copies[-1] != sum(copies[:-1]):
        return []
    name = sheet.rows[-1]["name"]
    return [f"{name} has as many copies as all the cards above it. If that row is a total, call it Total"]


def _game(scaffold: str, layout: Layout, declarations: str, path: str, room: int) -> str:
    numbers = [f"row.{column.name}" for column in layout.columns if column.is_whole]
    might, points = (f"max(0, {number})" for number in [*numbers, "1", "1"][:2])
    uses = {"row.might": might, "row.points": points}
    text = re.sub(r"row\.(might|points)", lambda found: uses[found[0]], scaffold)
    text = _swap(text, "    for effect in row.effect", "\n\ndef add_points", "")
    if any(column.enum for column in layout.columns):
        text = text.replace("from pathlib", "from enum import IntEnum\nfrom pathlib")
    text = _swap(text, "class Verb", "class Rules", declarations)
    return text.replace(
        'Path(__file__).with_name("cards.csv"), 30', f"Path(__file__).parent / {literal(path)}, {room}"
    )


def _swap(text: str, first: str, last: str, new: str) -> str:
    return text[: text.index(first)] + new + text[text.index(last) :]
