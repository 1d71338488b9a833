"""Cards, boards and tracks as data: named rows, read from a sheet into a List of records."""

from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any, TypeAlias, get_args

from simkit.errors import InputError
from simkit.kit.kinds import Kinds
from simkit.kit.notation import Clause, Namer, parse
from simkit.kit.records import Field, Record
from simkit.kit.settings import Knob, Provenance, Value, check_provenance, fill, knobs_of, parameter
from simkit.kit.sheets.choosing import Choices, grid_in, with_choices
from simkit.kit.sheets.rows import Sheet, headings_of, read_sheet

_MOST_FAULTS = 20
Row: TypeAlias = tuple[tuple[str, Value], ...]  # column and value, the name first


class RowError(InputError):
    """For `prepare` to raise about one row, counted from 0. The user is told the row's name."""

    def __init__(self, table: str, row: int, fault: str) -> None:
        super().__init__(fault)
        self.table, self.row = table, row


@dataclass(frozen=True, kw_only=True)
class _Rows(Field):
    path: Path
    help: str
    provenance: Provenance
    choices: Choices = field(compare=False)


@dataclass(frozen=True, kw_only=True)
class EffectColumn(Field):
    vocabulary: type[Kinds]
    help: str
    options: bool


def table(path: Path | str, room: int, help: str, *, provenance: Provenance = "rulebook") -> Any:
    """Declare a List field of the rules whose rows come from a CSV file or a workbook.

    Args:
        path: The file of the game's own rows. As for `--rules`, it may end with a sheet and headings, as in
            `cards.xlsx#Main deck,copies=Num`.
        room: The most rows that a user's table may have.
        help: What the rows are.
        provenance: Where they come from: "rulebook", "published" or "assumed".
    """
    check_provenance(provenance)
    file, choices = with_choices(str(path))
    return _Rows((room,), path=Path(file), help=help, provenance=provenance, choices=choices)


def column(
    default: Any, help: str, *, low: float = 0, high: float | None = None, optional: bool = False
) -> Any:
    """Declare a field of a table's record.

    Args:
        default: What a blank cell means.
        help: What the column means.
        low: The least that it may be.
        high: The most that it may be. Default: the most that the field holds.
        optional: Whether a user's new rows may leave the column out.
    """
    return replace(parameter(default, help, low=low, high=high), optional=optional)


def effects(vocabulary: type[Kinds], room: int, help: str, *, options: bool = False) -> Any:
    """Declare a `List[Effect]` field of a table's record, whose cells are written in phrases.

    Args:
        vocabulary: A subclass of Kinds that lists the phrases.
        room: The most phrases that a cell may have.
        help: What the column means.
        options: Whether `or` may join phrases, to offer a choice.
    """
    return EffectColumn((room,), vocabulary=vocabulary, help=help, options=options)


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    record: type[Record]
    path: Path
    room: int
    help: str
    provenance: Provenance
    choices: Choices

    @cached_property
    def knobs(self) -> dict[str, Knob]:
        return knobs_of(self.record)

    @cached_property
    def effect_columns(self) -> dict[str, EffectColumn]:
        return {name: each for name, each in self.record._fields.items() if isinstance(each, EffectColumn)}

    @cached_property
    def columns(self) -> tuple[str, ...]:
        return tuple(
            name for name in self.record._fields if name in self.knobs or name in self.effect_columns
        )

    @cached_property
    def optional(self) -> tuple[str, ...]:
        return tuple(name for name in self.knobs if getattr(self.record._fields[name], "optional", False))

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
            raise InputError("\n  ".join(self.own_sheet.faults[:_MOST_FAULTS]))
        return tuple(tuple(row.items()) for row in self.own_sheet.rows)

    def forget_the_sheet(self) -> None:
        """So that it is read again, after an edit."""
        vars(self).pop("own_sheet", None)
        vars(self).pop("default_rows", None)

    def store(self, target: Any, rows: list[dict[str, Value]], namer: Namer) -> None:
        if len(rows) > self.room:
            raise InputError(f"{self.name} has {len(rows)} rows, and there is room for {self.room}")
        for row in rows:
            record = target.add()
            fill(record, row)
            for name, declared in self.effect_columns.items():
                try:
                    _store_effects(getattr(record, name), str(row[name]), declared, namer)
                except InputError as error:
                    raise InputError(f"{self.name}.{row['name']}.{name}: {error}") from None


def _clauses(text: str, declared: EffectColumn, namer: Namer) -> list[Clause]:
    clauses = parse(text, declared.vocabulary, namer)
    if len(clauses) > declared.shape[0]:
        raise InputError(f"there are {len(clauses)} phrases, and room for {declared.shape[0]}")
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
    return {
        name: Table(
            name,
            get_args(rules._hints[name])[0],
            each.path,
            each.shape[0],
            each.help,
            each.provenance,
            each.choices,
        )
        for name, each in rules._fields.items()
        if isinstance(each, _Rows)
    }
