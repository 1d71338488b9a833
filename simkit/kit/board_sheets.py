"""Declares a board, and works out from its sheet which places lie next to which."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple, get_args, get_origin

import numpy as np

from simkit.errors import InputError, unknown
from simkit.kit.boards import FAR, MOST_DIRECTIONS, Board, Hex, Place, Space, Square
from simkit.kit.memory import Array, List, as_numpy
from simkit.kit.moves import NONE
from simkit.kit.records import Field, Int16, Record, field, record_of
from simkit.kit.settings import Provenance, Value
from simkit.kit.tables import RowError, Surroundings, Table, TableField, name_order, source_of, tables_of

MAX_PLACES = 2048
MAX_NEIGHBOURS = 32
# Each direction is followed by its opposite.
_ALONG = ((1, 0), (-1, 0))
_ROOK = (*_ALONG, (0, 1), (0, -1))
_HEX = (*_ROOK, (1, -1), (-1, 1))
_QUEEN = (*_HEX, (1, 1), (-1, -1))


class Link(NamedTuple):
    start: int
    end: int
    row: int = NONE  # in the sheet of links


@dataclass(frozen=True, kw_only=True)
class BoardField(TableField):
    diagonals: bool
    loop: bool
    links: str | None
    one_way: bool

    def resolved(self, hint: Any) -> tuple[Any, Field]:
        record = next(iter(get_args(hint)), None)
        is_a_place = isinstance(record, type) and issubclass(record, Hex | Square | Space | Place)
        if get_origin(hint) is not Board or not is_a_place:
            raise TypeError(
                f"the board {self.help!r} must be a kit.Board[...] of a class that is built on"
                " kit.Hex, kit.Square, kit.Space or kit.Place"
            )
        assert isinstance(record, type)
        if (self.diagonals and not issubclass(record, Square)) or (
            self.loop and not issubclass(record, Space)
        ):
            raise TypeError(f"for the board {self.help!r}, `diagonals` needs kit.Square and `loop` kit.Space")
        _, sized = super().resolved(hint)
        if sized.shape[0] > MAX_PLACES:
            raise TypeError(f"the board {self.help!r} can have a room= of {MAX_PLACES:,} places at most")
        placed = record_of(record.__name__, record, _derived_fields(sized.shape[0]))
        return Board[placed], sized  # type: ignore[valid-type]

    def order_of(self, table: Table, row: Mapping[str, Value]) -> Any:
        if issubclass(table.record, Place):
            return name_order(str(row["name"]))
        return [row[column] for column in reversed(coordinate_columns(table.record))]

    def complete(self, table: Table, rules: Any, surroundings: Surroundings) -> None:
        places = getattr(rules, table.name)
        if len(places) == 0:
            raise InputError(f"the board {table.name} has no places")
        if issubclass(table.record, Place):
            links = self._listed_links(table, places)
        else:
            links = list(self._links_on_a_grid(table, places))
        links = [*self._links_from_a_sheet(table, rules), *links]
        _store_neighbours(table, places, links)
        _store_distances(places, links)

    def _listed_links(self, table: Table, places: Sequence[Any]) -> list[Link]:
        links = [Link(start, end) for start, place in enumerate(places) for end in place.neighbours]
        known = set(links)
        for start, end, _ in links:
            here, there = places[start].name, places[end].name
            if start == end:
                raise RowError(table.name, start, f"{here} is listed as its own neighbour", "neighbours")
            if Link(end, start) not in known and not self.one_way:
                fault = (
                    f"{here} lists {there}, but {there} does not list {here}. Add it there, or if the way"
                    " goes in only one direction, give kit.board() one_way=True"
                )
                raise RowError(table.name, start, fault, "neighbours")
        return links

    def _links_on_a_grid(self, table: Table, places: Sequence[Any]) -> Iterator[Link]:
        columns, is_a_track = coordinate_columns(table.record), issubclass(table.record, Space)
        found: dict[tuple[int, int], int] = {}
        for number, place in enumerate(places):
            place._x, place._y = getattr(place, columns[0]), 0 if is_a_track else getattr(place, columns[1])
            place._has_coordinates, place._is_a_space = True, is_a_track
            if (other := found.setdefault((place._x, place._y), number)) != number:
                fault = f"{places[other].name} has the same {' and '.join(columns)}"
                raise RowError(table.name, number, fault, columns[0])
        if is_a_track:  # its numbers may have gaps
            found = {(number, 0): number for number in range(len(places))}
            directions: Sequence[tuple[int, int]] = _ALONG
        else:
            directions = _HEX if issubclass(table.record, Hex) else _QUEEN if self.diagonals else _ROOK
        for (x, y), number in found.items():
            onward = [NONE] * MOST_DIRECTIONS
            for direction, (across, down) in enumerate(directions):
                column = (x + across) % len(places) if self.loop else x + across
                there = onward[direction] = found.get((column, y + down), NONE)
                if there not in (NONE, number):
                    yield Link(number, there)
            places[number]._onward = onward

    def _links_from_a_sheet(self, table: Table, rules: Any) -> Iterator[Link]:
        if self.links is None:
            return
        tables, rows = tables_of(rules._struct.view), getattr(rules, self.links)
        first, second = link_ends(table, tables)
        others = [column for column in tables[self.links].columns if column not in (first, second)]

        def numbers_in(number: int) -> list[float]:
            cells = [getattr(rows[number], column) for column in others]
            return [cell for cell in cells if isinstance(cell, int | float)]

        # Of two links between the same places, which comes first must not depend on the sheet's order.
        for number in sorted(range(len(rows)), key=numbers_in):
            row = rows[number]
            start, end = getattr(row, first), getattr(row, second)
            if NONE in (start, end) or start == end:
                raise RowError(
                    self.links, number, "a link joins two places", first if start == NONE else second
                )
            yield Link(start, end, number)
            if not self.one_way:
                yield Link(end, start, number)


def _derived_fields(room: int) -> dict[str, tuple[Any, Field]]:
    return {
        "_neighbours": (List[Int16], field(MAX_NEIGHBOURS)),
        "_links": (List[Int16], field(MAX_NEIGHBOURS)),  # for each neighbour
        "_touching": (List[Int16], field(MAX_NEIGHBOURS)),  # its neighbours, and the places that lead to it
        "_onward": (Array[Int16], field(MOST_DIRECTIONS)),
        "_x": (int, field()),
        "_y": (int, field()),
        "_has_coordinates": (bool, field()),
        "_is_a_space": (bool, field()),
        "_start": (Int16, field()),  # starting_places.py has these two
        "_has_random_starts": (bool, field()),
        "_distances": (Array[Int16], field(room)),
    }


def coordinate_columns(record: type[Record]) -> tuple[str, ...]:
    if issubclass(record, Hex):
        return "q", "r"
    return ("number",) if issubclass(record, Space) else ("x", "y")


def link_ends(board: Table, tables: Mapping[str, Table]) -> list[str]:
    """The two columns of its sheet of links that name places."""
    assert isinstance(board.declared, BoardField) and board.declared.links
    name = board.declared.links
    if name not in tables:
        raise TypeError(f"for the links of {board.name}: {unknown('table', name, tables)}")
    columns = tables[name].text_columns.values()
    ends = [each.key for each in columns if each.holds == board.name and not each.room]
    if len(ends) < 2:
        raise TypeError(
            f'the table {name} needs two columns with holds="{board.name}", for the ends of a link'
        )
    return ends[:2]


def _store_neighbours(table: Table, places: Sequence[Any], links: Sequence[Link]) -> None:
    rows: list[dict[int, int]] = [{} for _ in places]
    touching: list[set[int]] = [set() for _ in places]
    for start, end, row in links:
        rows[start].setdefault(end, row)
        touching[start].add(end)
        touching[end].add(start)
    for number, place in enumerate(places):
        if (count := len(touching[number])) > MAX_NEIGHBOURS:
            raise RowError(
                table.name, number, f"it has {count} neighbours, and the limit is {MAX_NEIGHBOURS}"
            )
        neighbours = sorted(rows[number])
        place._neighbours, place._touching = neighbours, sorted(touching[number])
        place._links = [rows[number][neighbour] for neighbour in neighbours]


def _store_distances(places: Sequence[Any], links: Sequence[Link]) -> None:
    from scipy.sparse import csgraph, csr_array  # only a game with a board waits for this

    is_linked = np.zeros((len(places), len(places)))
    for start, end, _ in links:
        is_linked[start, end] = 1
    steps = csgraph.shortest_path(csr_array(is_linked), method="D", unweighted=True)
    for place, its_steps in zip(places, np.minimum(steps, FAR), strict=True):
        as_numpy(place._distances)[: len(places)] = its_steps


def boards_of(rules: type[Record]) -> dict[str, Table]:
    return {name: table for name, table in tables_of(rules).items() if isinstance(table.declared, BoardField)}


def board(
    path: Path | str,
    help: str,
    *,
    diagonals: bool = False,
    loop: bool = False,
    links: str | None = None,
    one_way: bool = False,
    room: int | None = None,
    provenance: Provenance = "rulebook",
) -> Any:
    """Declare a `Board[...]` field of the rules, with a row of a sheet for each place.

    Args:
        path: The file, as for `table`.
        help: What the board is.
        diagonals: On squares, whether places that meet at a corner are neighbours.
        loop: On a track, whether the last place leads to the first.
        links: The name of a table with a row for each road or tunnel. Its first two columns that name places
            are the ends.
        one_way: Whether a link, or a name in the column `neighbours`, leads in only one direction.
        room: The most places that a user's board may have, as for `table`.
        provenance: Where it comes from, as for `table`.
    """
    plain = BoardField(
        **source_of(path, help, provenance), diagonals=diagonals, loop=loop, links=links, one_way=one_way
    )
    return replace(plain, shape=(room,) if room else ())
