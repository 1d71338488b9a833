"""Cards, boards and tracks as data: named rows, read from a sheet into a List of records."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, TypeAlias, get_args

from simkit.errors import InputError, unknown
from simkit.kit.columns import OWN_TABLE, EffectColumn, read_room_and_help, text_columns_of
from simkit.kit.memory import Row as RowLayout
from simkit.kit.moves import NONE
from simkit.kit.notation import Clause, Namer, parse
from simkit.kit.records import Field, Record
from simkit.kit.settings import Knob, Provenance, Value, check_provenance, fill, knobs_of
from simkit.kit.sheets.choosing import Choices, grid_in, with_choices
from simkit.kit.sheets.rows import Sheet, headings_of, read_sheet
from simkit.kit.sheets.text_columns import TextColumn

MOST_FAULTS = 20
_LEAST_ROOM = 32
Row: TypeAlias = tuple[tuple[str, Value], ...]  # column and value, the name first


class RowError(InputError):
    """For `prepare` to raise about one row, counted from 0. The user is told the row's name, or the cell."""

    def __init__(self, table: str, row: int, fault: str, column: str | None = None) -> None:
        super().__init__(fault)
        self.table, self.row, self.column = table, row, column


class Surroundings(NamedTuple):
    """What a table may need to know of the rest of the game."""

    names: Namer
    sources: Sequence[str]  # of chance


@dataclass(frozen=True, kw_only=True)
class TableField(Field):
    """Boards, dice and deck lists have subclasses."""

    path: Path
    help: str
    provenance: Provenance
    choices: Choices = field(compare=False)
    named_by: ClassVar[tuple[str, ...]] = ()  # the columns that name a row, if the sheet has no names

    def resolved(self, hint: Any) -> tuple[Any, Field]:
        record = next(iter(get_args(hint)), None)
        if not (isinstance(record, type) and issubclass(record, Record)):
            raise TypeError(f"the table {self.help!r} must be a list of records, as in list[Card]")
        if self.shape:
            return hint, self
        try:
            rows = len(Table(f"{record.__name__}s", record, 0, self).own_sheet.rows)
        except InputError:
            rows = 0  # the fault is told when the table is first used
        return hint, replace(self, shape=(_room_for(rows),))

    def order_of(self, table: "Table", row: Mapping[str, Value]) -> Any:
        """What its rows are sorted by. A plain table keeps the order of its sheet."""
        return 0

    def complete(self, table: "Table", rules: Any, surroundings: Surroundings) -> None:
        """Works out whatever follows from the rows, once every table is stored."""


def source_of(path: Path | str, help: str, provenance: Provenance) -> dict[str, Any]:
    """The fields that every TableField has."""
    check_provenance(provenance)
    file, choices = with_choices(str(path))
    return {"path": Path(file), "help": help, "provenance": provenance, "choices": choices}


def name_order(name: str) -> tuple[list[Any], str]:
    """For sorting by the alphabet, but with B2 before B10."""
    parts = re.split(r"([0-9]{1,18})", name.casefold())
    return [int(part) if place % 2 else part for place, part in enumerate(parts)], name


def _room_for(rows: int) -> int:
    """A power of two, so that few edits of a sheet change it and have the game compiled again."""
    room = _LEAST_ROOM
    while room < 2 * rows:
        room *= 2
    return room


def table(
    path: Path | str,
    *room_and_help: int | str,
    room: int | None = None,
    help: str | None = None,
    provenance: Provenance = "rulebook",
) -> Any:
    """Declare a List field of the rules whose rows come from a CSV file or a workbook.

    Args:
        path: The file of the game's own rows. As for `--rules`, it may end with a sheet and headings, as in
            `cards.xlsx#Main deck,copies=Num`.
        room_and_help: `help`, or `room` and then `help`.
        room: The most rows that a user's table may have. Default: the first of 32, 64, 128 and so on that
            is at least twice the game's own rows.
        help: What the rows are.
        provenance: Where they come from: "rulebook", "published" or "assumed".
    """
    room, help = read_room_and_help("table(path", room_and_help, room, help)
    return TableField((room,) if room else (), **source_of(path, help, provenance))


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    record: type[Record]
    room: int
    declared: TableField

    @property
    def path(self) -> Path:
        return self.declared.path

    @property
    def help(self) -> str:
        return self.declared.help

    @property
    def provenance(self) -> Provenance:
        return self.declared.provenance

    @property
    def choices(self) -> Choices:
        return self.declared.choices

    @property
    def named_by(self) -> tuple[str, ...]:
        return self.declared.named_by

    @cached_property
    def knobs(self) -> dict[str, Knob]:
        return knobs_of(self.record)

    @cached_property
    def effect_columns(self) -> dict[str, EffectColumn]:
        return {name: each for name, each in self.record._fields.items() if isinstance(each, EffectColumn)}

    @cached_property
    def text_columns(self) -> dict[str, TextColumn]:
        return {
            name: replace(each, holds=self.name) if each.holds == OWN_TABLE else each
            for name, each in text_columns_of(self.record).items()
        }

    @cached_property
    def defaults(self) -> dict[str, Value]:
        """What a blank means in each column."""
        found: dict[str, Value] = dict.fromkeys(self.effect_columns, "")
        found |= {name: knob.default for name, knob in self.knobs.items()}
        found |= {name: each.default for name, each in self.text_columns.items()}
        return {name: found[name] for name in self.record._fields if name in found}

    @cached_property
    def columns(self) -> tuple[str, ...]:
        return tuple(self.defaults)

    @cached_property
    def optional(self) -> tuple[str, ...]:
        return tuple(name for name in self.columns if getattr(self.record._fields[name], "optional", False))

    def fault_in(self, column: str, text: str, namer: Namer) -> str | None:
        try:
            _clauses(text, self.effect_columns[column], namer)
        except InputError as error:
            return str(error)
        return None

    @cached_property
    def own_sheet(self) -> Sheet:
        fit = headings_of(self, self.choices.headings).fit
        return read_sheet(grid_in(self.path, fit, self.choices), self, [], is_own=True)

    @cached_property
    def default_rows(self) -> tuple[Row, ...]:
        if self.own_sheet.faults:
            raise InputError("\n  ".join(_without_repeats(self.own_sheet.faults)[:MOST_FAULTS]))
        return tuple(tuple(row.items()) for row in self.own_sheet.rows)

    def forget_the_sheet(self) -> None:
        """So that it is read again, after an edit."""
        vars(self).pop("own_sheet", None)
        vars(self).pop("default_rows", None)

    def where(self, row: dict[str, Value], column: str, sheets: Sequence[Sheet] = ()) -> str:
        """The cell that gave a row its value, in the last of a user's sheets or else the game's own."""
        name = str(row["name"])
        for sheet in (*reversed(sheets), self.own_sheet):
            is_there = sheet.table == self.name and (name, column) in sheet.places
            if is_there and any(
                each["name"] == name and each[column] == row.get(column) for each in sheet.rows
            ):
                return sheet.places[name, column]
        return f"{self.name}.{name}.{column}"

    def check_room(self, rows: int, source: str | None = None) -> None:
        if rows > self.room:
            subject = f"{source} gives {self.name}" if source else f"{self.name} has"
            raise InputError(
                f"{subject} {rows:,} rows, and there is room for {self.room}."
                f" For more, the game must say room={_room_for(rows)} in its kit.table() or kit.board()"
            )

    def store(self, target: Any, rows: list[dict[str, Value]], namer: Namer) -> None:
        self.check_room(len(rows))
        known = {name: each.known(namer) for name, each in self.text_columns.items()}
        for row in rows:
            record = target.add()
            fill(record, row)
            if self.record._hints.get("name") is str:
                record.name = row["name"]
            for name, column in self.text_columns.items():
                _store_text(record, column, column.values(str(row.get(name, column.default)), known[name]))
            for name, declared in self.effect_columns.items():
                try:
                    _store_effects(getattr(record, name), str(row[name]), declared, namer)
                except InputError as error:
                    raise InputError(f"{self.name}.{row['name']}.{name}: {error}") from None


def _store_text(record: Record, column: TextColumn, values: Sequence[int | str]) -> None:
    if column.room:
        for value in values:
            getattr(record, column.key).append(value)
    elif values:
        setattr(record, column.key, values[0])
    elif column.holds:
        setattr(record, column.key, NONE)


def _clauses(text: str, declared: EffectColumn, namer: Namer) -> list[Clause]:
    clauses = parse(text, declared.vocabulary, namer)
    if len(clauses) > declared.shape[0]:
        raise InputError(
            f"there are {len(clauses)} phrases, and room for {declared.shape[0]}."
            f" For more, the game must say room={len(clauses)} in its kit.effects()"
        )
    if clauses and clauses[-1].fields["option"] and not declared.options:
        raise InputError("this column offers no choice, so join its phrases with ';' rather than 'or'")
    return clauses


def _store_effects(target: Any, text: str, declared: EffectColumn, namer: Namer) -> None:
    for clause in _clauses(text, declared, namer):
        effect = target.add()
        for slot, value in clause.fields.items():
            setattr(effect, slot, value)


@cache
def tables_of(rules: type[Record]) -> dict[str, Table]:
    tables = {}
    for name, declared in rules._fields.items():
        layout = rules._struct.members[name][1]
        if isinstance(declared, TableField) and isinstance(layout, RowLayout):
            tables[name] = Table(name, get_args(rules._hints[name])[0], layout.length, declared)
    for each in tables.values():
        for column in each.text_columns.values():
            if column.holds:
                _check_holds(each.record, column.key, column.holds, tables)
    return tables


def _check_holds(record: type[Record], column: str, held: str, tables: dict[str, Table]) -> None:
    where, layout = f"{record.__name__}.{column}", record._struct.members[column][1]
    if held not in tables:
        raise TypeError(f"{where} holds an {unknown('table', held, tables)}")
    size = layout.item.size if isinstance(layout, RowLayout) else layout.size
    if tables[held].room > 2 ** (8 * size - 1):
        raise TypeError(f"{where} is too narrow for the {tables[held].room} rows of {held}; make it an int")


def _without_repeats(faults: Sequence[str]) -> list[str]:
    """One column can have the same fault in every row, which would crowd out the others."""
    alike: dict[str, list[str]] = {}
    for fault in faults:
        alike.setdefault(re.sub(r"cell \w+:|'[^']*'", "", fault), []).append(fault)
    told = []
    for group in alike.values():
        told += group if len(group) <= 3 else [f"{group[0]} (and {len(group) - 1} more cells like it)"]
    return told
