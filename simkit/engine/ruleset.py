"""A game with a value for each of its settings."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Any

from simkit.engine.row_order import in_the_order_of_an_enum
from simkit.engine.sources import sources_of
from simkit.errors import InputError
from simkit.kit.boards import Hex, Space, Square
from simkit.kit.cell_faults import faults_in
from simkit.kit.game import Game
from simkit.kit.kinds import Names
from simkit.kit.memory import duplicate
from simkit.kit.settings import Knob, Value, fill, knobs_of, names_in
from simkit.kit.sheets.rows import Sheet
from simkit.kit.starting_places import RANDOM_STARTS, starts_of
from simkit.kit.tables import MOST_FAULTS, Row, RowError, Surroundings, tables_of
from simkit.kit.unit import unit_names, units_of

CAPS = ("max_turns", "max_decisions")  # the settings that cut a game off, and are no part of its rules
STAND_IN = " (a stand-in table)"


def settings_of(game: Game, players: int) -> dict[str, Knob]:
    """The game's own settings, then those that simkit adds."""
    added = [
        Knob(RANDOM_STARTS, each.at_random, "whether the starting places are dealt out at random")
        for each in starts_of(game.state).values()
    ]
    added += [
        Knob("max_turns", game.max_turns, f"a game is cut off after this many {game.unit}", 1, 10**9),
        Knob("max_decisions", game.max_decisions, "a game is cut off after this many decisions", 1, 10**9),
    ]
    return knobs_of(game.rules, players) | {knob.key: knob for knob in added}


@dataclass(frozen=True)
class Ruleset:
    game: Game
    players: int
    given: tuple[tuple[str, Value], ...] = ()  # validated, and sorted by key
    tables: tuple[tuple[str, tuple[Row, ...]], ...] = ()  # those that replace the game's own

    @property
    def has_rivals(self) -> bool:
        return self.game.kind != "cooperative" and self.players > 1

    @cached_property
    def knobs(self) -> dict[str, Knob]:
        return settings_of(self.game, self.players)

    @cached_property
    def values(self) -> dict[str, Value]:
        given = dict(self.given)
        return {key: given.get(key, knob.default) for key, knob in self.knobs.items()}

    def rows(self, table: str) -> list[dict[str, Value]]:
        """A table's rows, with any cells that were set."""
        return [self._edited(table, row) for row in self._unedited(table)]

    def _edited(self, table: str, row: Row) -> dict[str, Value]:
        return {column: self._given.get(f"{table}.{row[0][1]}.{column}", value) for column, value in row}

    @cached_property
    def _given(self) -> dict[str, Value]:
        return dict(self.given)

    def _unedited(self, name: str) -> tuple[Row, ...]:
        """In the order that the rules get them."""
        if name not in self._sorted_rows:
            table = tables_of(self.game.rules)[name]
            given = dict(self.tables).get(name, table.default_rows)
            rows = tuple(
                sorted(given, key=lambda row: table.declared.order_of(table, self._edited(name, row)))
            )
            is_laid_out = issubclass(table.record, Hex | Square | Space)  # its order is its shape
            self._sorted_rows[name] = rows if is_laid_out else in_the_order_of_an_enum(rows, table, self.game)
        return self._sorted_rows[name]

    @cached_property
    def _sorted_rows(self) -> dict[str, tuple[Row, ...]]:
        return {}

    def with_rows(self, table: str, rows: Sequence[dict[str, Value]]) -> Ruleset:
        """They replace the table's rows, and any of its cells that were set."""
        given = tuple((key, value) for key, value in self.given if not key.startswith(f"{table}."))
        tables = dict(self.tables) | {table: tuple(tuple(row.items()) for row in rows)}
        return replace(self, given=given, tables=tuple(sorted(tables.items())))

    def without_defaults(self) -> Ruleset:
        """A file that merely repeats a default has confirmed nothing, and changes nothing."""
        given = tuple(
            (key, value)
            for key, value in self.given
            if key not in self.knobs or value != self.knobs[key].default
        )
        # A board's rows are sorted anyway, so their order in a file is no change.
        own, unset = Ruleset(self.game, self.players), replace(self, given=())
        tables = tuple(each for each in self.tables if unset._unedited(each[0]) != own._unedited(each[0]))
        return replace(self, given=given, tables=tables)

    def provenance_of(self, table: str) -> str:
        """A table is the user's once most of its rows are, and a stand-in table once they all are."""
        own, rows = tables_of(self.game.rules)[table], self._unedited(table)
        if own.provenance == "assumed":
            return "assumed" if self._rows_in_play(table) & set(own.default_rows) or not rows else "user"
        return own.provenance if 2 * len(set(rows) & set(own.default_rows)) >= len(rows) else "user"

    def _rows_in_play(self, table: str) -> set[Row]:
        """As the files give them: a cell that is set is being tried, and confirms nothing."""
        pairs = zip(self._unedited(table), self.rows(table), strict=True)
        return {row for row, as_set in pairs if as_set.get("copies") != 0}

    def _stand_in(self, table: str) -> str:
        """The table's name, and if the user gave some of its rows, how many are left."""
        in_play = self._rows_in_play(table)
        left = in_play & set(tables_of(self.game.rules)[table].default_rows)
        return table if left == in_play else f"{len(left)} of the {len(in_play)} rows of {table}"

    def record(self) -> Any:
        """A new rules record. Raises InputError if the game cannot be played by it."""
        return duplicate(self._record)

    def is_playable(self) -> bool:
        try:
            self.record()
        except InputError:
            return False
        return True

    def check_text(self, sheets: Sequence[Sheet] = ()) -> None:
        """Raises InputError for names of no row, and text spelt two ways. `sheets` are the user's."""
        faults = (
            fault
            for name, table in tables_of(self.game.rules).items()
            if table.text_columns
            for fault in faults_in(table, self.rows(name), self.names, sheets)
        )
        if told := list(islice(faults, MOST_FAULTS)):
            raise InputError("\n  ".join(told))

    @cached_property
    def _record(self) -> Any:
        self.check_text()
        rules = self.game.rules()
        fill(rules, self.values)
        for name, table in tables_of(self.game.rules).items():
            table.store(getattr(rules, name), self.rows(name), self.names)
        try:
            self._complete(rules)
        except RowError as error:
            raise InputError(f"{error.table}.{self.names(error.table)[error.row]}: {error}") from error
        return rules

    def _complete(self, rules: Any) -> None:
        surroundings = Surroundings(self.names, [source.name for source in self.game.chance or ()])
        for table in tables_of(self.game.rules).values():
            table.declared.complete(table, rules, surroundings)
        for starts in starts_of(self.game.state).values():
            starts.mark(rules, self.players, bool(self.values[RANDOM_STARTS]))
        if self.game.prepare:
            sources_of(self.game)  # It is remembered now, before `prepare` can fill a global dict or list.
            self.game.prepare(rules, self.players)

    def names(self, source: Names) -> tuple[str, ...]:
        """What each number of an item or an amount is called."""
        if source not in self._known_names:
            self._known_names[source] = self._names(source)
        return self._known_names[source]

    @cached_property
    def _known_names(self) -> dict[Names, tuple[str, ...]]:
        """Kept, since each of a question's many options asks for them."""
        return {}

    def _names(self, source: Names) -> tuple[str, ...]:
        if source == "seat":
            return tuple(f"seat {seat + 1}" for seat in range(self.players))
        if isinstance(source, str) and source in self.knobs:
            return tuple(str(number + 1) for number in range(int(self.values[source])))
        if source in units_of(self.game.state):
            return unit_names(self.names(units_of(self.game.state)[str(source)].kinds))
        if isinstance(source, str) and "." in source:
            table, _, column = source.partition(".")
            return tuple(dict.fromkeys(str(row[column]) for row in self.rows(table)))
        if isinstance(source, str):
            if source not in tables_of(self.game.rules):
                raise TypeError(
                    f"game {self.game.name!r} has no table, setting or field of units called {source!r}"
                )
            return tuple(str(row[0][1]) for row in self._unedited(source))
        return names_in(source)

    def assumptions(self) -> list[str]:
        """What the results rest on that neither a source nor the user has confirmed."""
        supplied = dict(self.given)
        assumed = [
            f"{key}={str(knob.default).lower()}: {knob.help}"
            for key, knob in self.knobs.items()
            if knob.provenance == "assumed" and key not in supplied
        ]
        stand_ins = [
            f"{self._stand_in(name)}{STAND_IN}: {table.help}"
            for name, table in tables_of(self.game.rules).items()
            if self.provenance_of(name) == "assumed"
        ]
        return [*stand_ins, *assumed, *self.game.assumptions]
