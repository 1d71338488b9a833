"""Starting places. simkit hands them out, so that a study can tell a good start from a good seat."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, get_args

from simkit.errors import InputError
from simkit.kit.board_sheets import BoardField
from simkit.kit.chance import place_in_a_shuffle
from simkit.kit.context import STARTED, Context, trace
from simkit.kit.memory import viewer
from simkit.kit.records import MAX_SEATS, Accessor, Field, Record
from simkit.kit.tables import RowError

RANDOM_STARTS = "random_starts"  # the setting that a game with starting places gets
STARTS_SOURCE = "STARTS"


@dataclass(frozen=True, kw_only=True)
class StartsField(Field):
    board: str
    columns: str | tuple[tuple[int, str], ...]
    at_random: bool

    def resolved(self, hint: Any) -> tuple[Any, Field]:
        if not get_args(hint):
            raise TypeError("kit.starts() declares a list[int], with a place for each seat")
        return hint, self

    def column_for(self, players: int) -> str | None:
        return self.columns if isinstance(self.columns, str) else dict(self.columns).get(players)

    def mark(self, rules: Any, players: int, are_random: bool) -> None:
        """Notes on each place of the board whose start it is, counted from 1."""
        places, column = getattr(rules, self.board), self.column_for(players)
        if column is None:
            raise InputError(f"kit.starts() names no column for {players} players")
        seats: dict[int, int] = {}
        for number, place in enumerate(places):
            seat = int(getattr(place, column))
            if seat > 0 and self.at_random:
                seat = len(seats) + 1
            elif not 0 < seat <= players:
                continue
            if (other := seats.setdefault(seat, number)) != number:
                raise RowError(self.board, number, f"seat {seat} starts at {places[other].name} too", column)
            place._start = seat
        if missing := [seat for seat in range(1, players + 1) if seat not in seats]:
            raise InputError(f"the column {column} of {self.board} gives seat {missing[0]} no place to start")
        places[0]._has_random_starts = are_random


def starts(board: Any, column: str | Mapping[int, str] = "start", *, at_random: bool = False) -> Any:
    """Declare a list of the state that holds each seat's starting place. It is filled before the game begins.

    Args:
        board: As in `Rules.hexes`.
        column: The board's column that says which seat starts there, counted from 1. For another column at
            each number of players, give a dict, as in `{3: "start3", 4: "start4"}`.
        at_random: Whether the rules deal the starts out. The column then only marks them, and may mark more
            than there are players.
    """
    if not (isinstance(board, Accessor) and isinstance(board.declared, BoardField)):
        raise TypeError("kit.starts() needs a board, as in Rules.hexes")
    row: Any = board.layout
    for name in [column] if isinstance(column, str) else column.values():
        if name not in row.item.members:
            raise TypeError(f"kit.starts() reads the column {name!r}, which {board.field_name} does not have")
    return StartsField(
        (MAX_SEATS,),
        per=("seat",),
        holds=board.field_name,
        board=board.field_name,
        columns=column if isinstance(column, str) else tuple(column.items()),
        at_random=at_random,
    )


def starts_of(state: type[Record]) -> dict[str, StartsField]:
    """A state has one at most."""
    return {name: each for name, each in state._fields.items() if isinstance(each, StartsField)}


def handing_out(state: Any, rules: Any, source: int) -> Callable[[Any, Any, Context], None]:
    """A function that fills the field."""
    ((name, declared),) = starts_of(state).items()
    homes_at, homes_layout = state._struct.members[name]
    board_at, board_layout = rules._struct.members[declared.board]
    homes_in, board_in = viewer(homes_layout), viewer(board_layout)

    def hand_out(state: Any, rules: Any, ctx: Context) -> None:
        homes, places, met = homes_in(state, homes_at), board_in(rules, board_at), 0
        for place in range(len(places)):
            if places[place]._start == 0:
                continue
            seat = places[place]._start - 1
            if places[0]._has_random_starts:  # a shuffle that takes each place as it comes
                seat = place_in_a_shuffle(ctx.chance[source], met + 1)
                if met < state.players:
                    homes[met] = homes[seat]
            if seat < state.players:
                homes[seat] = place
            met += 1
        for seat in range(state.players if ctx._marks_starts else 0):
            trace(ctx, STARTED, seat, homes[seat], 0)

    return hand_out
