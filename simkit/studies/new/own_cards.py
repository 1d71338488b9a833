"""Fits the scaffold of a game to the columns of a designer's own sheet."""

import json
import keyword
import re
from typing import NamedTuple

from simkit.errors import InputError
from simkit.kit.paths import path_of
from simkit.kit.sheets.cells import is_blank, tidy
from simkit.kit.sheets.choosing import grid_in, with_choices
from simkit.kit.sheets.grids import Grid
from simkit.kit.sheets.headers import ROWS_SEARCHED, plain
from simkit.kit.sheets.rows import COPIES, IDS

_NAMES = ("name", "card", "card name", "title", *IDS)
_TRUTHS = {"yes", "no", "y", "n", "x", "true", "false"}
_MOST_CHOICES = 12
_MOST_ROWS = 1000
_WORD = r"[A-Za-z][A-Za-z0-9]*(?: [A-Za-z0-9]+)*"


class Column(NamedTuple):
    name: str
    heading: str
    declaration: str
    is_a_number: bool = False
    enum: str = ""  # the source of its class


def _like_a_header(row: list[str]) -> int:
    return sum(bool(re.search(r"[^\W\d]", cell)) for cell in row) + sum(plain(cell) in _NAMES for cell in row)


def _literal(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _column(heading: str, name: str, cells: list[str]) -> Column | None:
    """None for text, such as flavour or the name of a picture."""
    given, help = [cell for cell in cells if not is_blank(cell)], _literal(f"the column {heading}")
    number = r"[-+]?\d{1,6}(?:[.,]0+)?" + (r"\+?" if "player" in name else "")
    if not given:
        return None
    if all(re.fullmatch(number, cell) for cell in given):
        default, low = (1, "") if name == "copies" else (0, ", low=-999_999")
        return Column(
            name,
            heading,
            f"int = kit.column({default}, {help}{low}, high={999 if default else '999_999'})",
            True,
        )
    if all(re.fullmatch(r"[-+]?\d+(?:[.,]\d+)?", cell) for cell in given):
        return Column(name, heading, f"float = kit.column(0.0, {help}, low=-1e9)")
    if {cell.lower() for cell in given} <= _TRUTHS:
        return Column(name, heading, f"bool = kit.column(False, {help})")
    choices = list(dict.fromkeys(["NONE", *(cell.upper().replace(" ", "_") for cell in given)]))
    is_a_category = len(choices) - 1 <= min(_MOST_CHOICES, len(given) - 1)
    if not (is_a_category and all(re.fullmatch(_WORD, cell) and len(cell) < 25 for cell in given)):
        return None
    kind = f"Card{name.title().replace('_', '')}"
    members = "".join(f"    {choice} = {place}\n" for place, choice in enumerate(choices))
    return Column(
        name,
        heading,
        f"{kind} = kit.column({kind}.NONE, {help})",
        enum=f"class {kind}(IntEnum):\n{members}\n\n",
    )


def _columns(grid: Grid) -> tuple[list[Column], list[str], int]:
    """Those that can be declared, the headings of the rest, and the number of cards."""
    fits = [_like_a_header(row) for row in grid.rows[:ROWS_SEARCHED]]
    # Cards may be as wordy as their header, which comes before them.
    first = next(
        (row for row, fit in enumerate(fits) if fit >= max(1, max(fits) - 1) and (fit > 1 or max(fits) == 1)),
        None,
    )
    if first is None:
        raise InputError(f"{grid.label} has no header row")
    body = [number for number in range(first + 1, len(grid.rows)) if any(map(tidy, grid.rows[number]))]
    chosen = {plain(heading): name for name, heading in grid.headings.items()}
    columns: dict[str, Column] = {}
    unread = []
    for place, heading in enumerate(map(tidy, grid.rows[first])):
        name = re.sub(r"\W+", "_", re.sub(r"[(\[].*", "", heading).lower()).strip("_")
        name = chosen.get(plain(heading)) or ("copies" if plain(heading) in map(plain, COPIES) else name)
        if not heading or name == "name" or plain(heading) in _NAMES:
            continue
        if not name.isidentifier() or keyword.iskeyword(name) or name in columns:
            name = f"column_{place + 1}"
        if column := _column(heading, name, [tidy(grid.cell(number, place)) for number in body]):
            columns[name] = column
        else:
            unread.append(heading)
    return list(columns.values()), unread, len(body)


def with_own_cards(scaffold: str, given: str) -> str:
    file, choices = with_choices(given)
    columns, unread, count = _columns(grid_in(path_of(file, "--cards"), _like_a_header, choices))
    if not 1 <= count <= _MOST_ROWS:
        raise InputError(f"{file} has {count:,} rows of cards; it needs from 1 to {_MOST_ROWS:,}")
    mapped = {
        column.name: column.heading for column in columns if plain(column.heading) != plain(column.name)
    }
    if not any(column.name == "copies" for column in columns):
        columns.insert(0, Column("copies", "", 'int = kit.column(1, "cards in the deck", high=999)'))
    # Every heading has been looked at, so none need be asked about.
    headings = {"copies": "" if not columns[0].heading else None} | dict(choices.headings) | mapped
    parts = [choices.sheet, choices.encoding and f"encoding={choices.encoding}"]
    parts += [f"{name}={heading}" for name, heading in headings.items() if heading is not None]
    path = file + (f"#{','.join(filter(None, parts))}" if any(parts) else "")

    lines = [f"    {column.name}: {column.declaration}\n" for column in columns]
    if unread:
        lines.append(
            f"    # These hold text, and are not read: {', '.join(unread)}. For effects, see kit.effects().\n"
        )
    enums = "".join(column.enum for column in columns)
    numbers = [f"row.{column.name}" for column in columns if column.is_a_number and column.name != "copies"]
    might, points = (f"max(0, {number})" for number in [*numbers, "1", "1"][:2])

    def swap(text: str, first: str, last: str, new: str) -> str:
        return text[: text.index(first)] + new + text[text.index(last) :]

    text = scaffold.replace("row.might", might).replace("row.points", points)
    text = swap(text, "    for effect in row.effect", "\n\ndef add_points", "")
    if enums:
        text = text.replace("from pathlib", "from enum import IntEnum\nfrom pathlib")
    text = text.replace(
        'Path(__file__).with_name("cards.csv"), 30', f"Path(__file__).parent / {_literal(path)}, {count + 30}"
    )
    card = f'class Card(kit.Record):\n    """The columns of the card table."""\n\n{"".join(lines)}\n\n'
    return swap(text, "class Verb", "class Rules", enums + card)
