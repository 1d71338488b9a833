"""What the rules' tables say of each thing: its columns, the things that those name, and its neighbours."""

from collections.abc import Iterator
from enum import IntEnum
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from simkit.engine.ruleset import Ruleset
from simkit.kit.board_sheets import BoardField
from simkit.kit.boards import FAR
from simkit.kit.columns import EffectColumn
from simkit.kit.kinds import Names
from simkit.kit.memory import Row, Scalar, as_numpy
from simkit.kit.tables import Table, tables_of

_ONLY_FOR_DRAWING = ("q", "r", "x", "y")


class Fact(NamedTuple):
    """Such as ("cost", 3), or ("type", "spell")."""

    column: str
    value: int | str


class Reference(NamedTuple):
    """A column that names one other thing, such as a place's region."""

    column: str
    sort: Names
    things: list[int]  # for each row


class Facts:
    def __init__(self, ruleset: Ruleset) -> None:
        self._ruleset, self._rules, self._tables = ruleset, ruleset.record(), tables_of(ruleset.game.rules)
        self.of, self.distances = cache(self._of), cache(self._distances)

    def _table(self, sort: Names | None) -> Table | None:
        return self._tables.get(sort) if isinstance(sort, str) else None

    def _of(self, sort: Names, thing: int) -> list[Fact]:
        """Its own columns, and those of the rows that they name."""
        facts = list(self._columns(sort, thing))
        for column, other_sort, things in self.references(sort):
            if things[thing] >= 0:
                further = self._columns(other_sort, things[thing])
                facts += [Fact(f"{column}.{fact.column}", fact.value) for fact in further]
        return facts

    def references(self, sort: Names | None) -> Iterator[Reference]:
        table = self._table(sort)
        if table is None:
            return
        for column in table.columns:
            hint, text_column = table.record._hints[column], table.text_columns.get(column)
            is_an_enum = isinstance(hint, type) and issubclass(hint, IntEnum)
            named = hint if is_an_enum else text_column and not text_column.room and text_column.holds
            if named:
                rows = getattr(self._rules, table.name)
                yield Reference(column, named, [_number_in(getattr(row, column)) for row in rows])

    def _columns(self, sort: Names, thing: int) -> Iterator[Fact]:
        table = self._table(sort)
        if table is None:
            return
        row = getattr(self._rules, table.name)[thing]
        for column in table.columns:
            if not (isinstance(table.declared, BoardField) and column in _ONLY_FOR_DRAWING):
                yield from self._cell(table, column, getattr(row, column))

    def _cell(self, table: Table, column: str, cell: Any) -> Iterator[Fact]:
        declared, hint = table.record._fields[column], table.record._hints[column]
        if isinstance(declared, EffectColumn):
            for effect in cell:
                yield from self._effect(column, declared, effect)
        elif text_column := table.text_columns.get(column):
            for item in cell if text_column.room else [cell]:
                if text_column.holds and _number_in(item) >= 0:
                    yield Fact(column, self._ruleset.names(text_column.holds)[item])
                elif not text_column.holds:
                    yield Fact(column, str(item))
        elif isinstance(hint, type) and issubclass(hint, IntEnum):
            yield Fact(column, hint(cell).name)
        elif isinstance(cell, int | float):
            yield Fact(column, round(cell))
            if hint is float:
                yield Fact(f"{column} in eighths", round(8 * cell))

    def _effect(self, column: str, declared: EffectColumn, effect: Any) -> Iterator[Fact]:
        verb = declared.vocabulary._all[effect.verb]
        labels = self._ruleset.names(verb.item) if verb.item else ()
        name = f"{verb.name} {labels[effect.item]}" if 0 <= effect.item < len(labels) else verb.name
        yield Fact(column, name)
        yield Fact(f"{column}: {name}", effect.amount)
        yield Fact(f"{column}: {name}, other", effect.other_amount)

    def _distances(self, sort: Names | None) -> NDArray[np.int16] | None:
        """The steps between each two places, or None if the things are no map."""
        table = self._table(sort)
        if table is None:
            return None
        rows = getattr(self._rules, table.name)
        if isinstance(table.declared, BoardField):
            return np.array([as_numpy(row._distances)[: len(rows)] for row in rows])
        for name, (_, layout) in table.record._struct.members.items():
            if isinstance(layout, Row) and layout.grows:
                neighbours = [_rows_listed(table, name, row) for row in rows]
                if _is_a_map(neighbours):
                    return _steps_between(neighbours)
        return None


def _number_in(cell: int | None) -> int:
    return -1 if cell is None else int(cell)


def _rows_listed(table: Table, name: str, row: Any) -> list[int]:
    """Those that a list in a row may be naming."""
    declared, (_, layout) = table.record._fields[name], table.record._struct.members[name]
    if isinstance(declared, EffectColumn):
        verbs = declared.vocabulary._all
        return [effect.item for effect in getattr(row, name) if verbs[effect.verb].item == table.name]
    is_of_numbers = isinstance(layout, Row) and type(layout.item) is Scalar and layout.item.code in "bhiq"
    return list(getattr(row, name)) if is_of_numbers else []


def _is_a_map(neighbours: list[list[int]]) -> bool:
    """Where a game has made its own board, each link is listed at both of its ends."""
    links = {(here, there) for here, listed in enumerate(neighbours) for there in listed}
    is_two_way = all(here != there and (there, here) in links for here, there in links)
    return is_two_way and len(links) >= len(neighbours) > 0


def _steps_between(neighbours: list[list[int]]) -> NDArray[np.int16]:
    from scipy.sparse.csgraph import shortest_path  # which is slow to import

    joined = np.zeros((len(neighbours), len(neighbours)))
    for here, listed in enumerate(neighbours):
        joined[here, listed] = 1
    steps: NDArray[np.int16] = np.minimum(shortest_path(joined, unweighted=True), FAR).astype(np.int16)
    return steps
