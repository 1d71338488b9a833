"""Some whole blocks of games, as arrays."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from simkit.engine.columns import WHOLE_WIN
from simkit.engine.match import Match
from simkit.engine.rows import roles_in, teams_in
from simkit.kit import NONE
from simkit.kit.context import BEGUN, MOVE

Moments: TypeAlias = dict[str, tuple[int, ...]]
WHOLE_GAME = 1000
SMALL = 2**20  # sums of squares of these fit 64 bits


class MovesMade(NamedTuple):
    """Arrays with a place for each move, in the order of play."""

    game: Any
    turn: Any
    seat: Any
    offered: Any  # how many moves were legal
    move: Any


def places_of(match: Match) -> list[tuple[int, int]]:
    """Each seat with each role that it ever has. These win at different rates, so are averaged apart."""
    if match.draws_roles:
        return list(product(range(match.players), match.roles_in_play))
    return sorted({place for cast in match.role_seatings for place in enumerate(cast)})


@dataclass(frozen=True)
class Games:
    match: Match
    rows: Any
    trace: Any = None  # a row for each entry: turn, event, seat, item, amount
    first: int = 0  # the number of the first game

    @cached_property
    def seating(self) -> Any:
        return (self.first + np.arange(len(self.rows))) % len(self.match.seatings)

    @property
    def lengths(self) -> Any:
        return self.rows[:, 1]

    @property
    def scores(self) -> Any:
        return self.rows[:, 3 : 3 + self.match.players]

    @cached_property
    def teams(self) -> Any:
        return teams_in(self.match, self.rows)

    @cached_property
    def roles(self) -> Any:
        return roles_in(self.match, self.rows)

    @cached_property
    def wins(self) -> Any:
        """By game and seat, with a whole win as WHOLE_WIN."""
        won = self.rows[:, 2:3] >> np.arange(self.match.players) & 1
        winning_teams = np.bitwise_count(np.bitwise_or.reduce(won << self.teams, axis=1, keepdims=True))
        return won * WHOLE_WIN // np.maximum(winning_teams, 1)

    @cached_property
    def game_of_entry(self) -> Any:
        return np.cumsum(self.trace[:, 1] == BEGUN) - 1

    @cached_property
    def policies(self) -> Any:
        """By game and seat, the number of the contender."""
        return np.array(self.match.seatings)[self.seating]

    @cached_property
    def moves(self) -> "MovesMade":
        is_move = (self.trace[:, 1] == MOVE) & (self.trace[:, 4] != NONE)
        return MovesMade(self.game_of_entry[is_move], *self.trace[is_move][:, [0, 2, 3, 4]].T)

    def time_of(self, games: Any, turns: Any) -> Any:
        """How far into their games some turns are, where a whole game is WHOLE_GAME."""
        return WHOLE_GAME * np.maximum(turns - 1, 0) // np.maximum(self.lengths[games], 1)

    @property
    def blocks(self) -> int:
        return len(self.rows) // len(self.match.seatings)

    def only(self, blocks: slice) -> "Games":
        is_chosen = np.zeros(self.blocks, bool)
        is_chosen[blocks] = True
        is_chosen = is_chosen.repeat(len(self.match.seatings))
        trace = None if self.trace is None else self.trace[is_chosen[self.game_of_entry]]
        return Games(self.match, self.rows[is_chosen], trace)

    def by_block(self, values: Any) -> Any:
        return values.reshape(-1, len(self.match.seatings), *values.shape[1:]).sum(axis=1)

    def by_place(self, values: Any) -> Any:
        """From a value for each game and seat, the sum for each block and place."""
        match, places = self.match, places_of(self.match)
        if len(places) == match.players:
            return self.by_block(values)
        spread = (slice(None), *[None] * (values.ndim - 2))
        parts = [
            self.by_block(values[:, seat] * (self.roles[:, seat] == role)[spread]) for seat, role in places
        ]
        return np.stack(parts, axis=1)

    def in_each_place(self) -> list[Any]:
        """The games of each block and place, as columns. Unless roles are drawn, the match tells those."""
        return [self.by_place(np.ones_like(self.wins))] if self.match.draws_roles else []


def moments_of(*columns: Any) -> tuple[int, ...]:
    """The sum over blocks of each product of two columns, with a column of ones first."""
    values = np.column_stack([np.ones(len(columns[0]), np.int64), *columns])
    if int(np.abs(values).max()) ** 2 * len(values) < 2**53:
        exact = values.astype(float)  # far faster, and still exact
        return tuple((exact.T @ exact).astype(np.int64).ravel().tolist())
    return tuple((values.T.astype(object) @ values.astype(object)).ravel().tolist())


def ratios_by_key(games: Games, name: str, game: Any, keys: Sequence[Any], x: Any, y: Any) -> Moments:
    """The moments of x over y, for each value of the keys that comes up. They follow `name` in its name.

    The arrays have a place for each observation. A block counts only for the keys that it has.
    """
    if len(game) == 0:
        return {}
    columns = [*keys, game // len(games.match.seatings)]
    order = np.lexsort(columns[::-1])
    ordered = np.stack(columns)[:, order]
    changes = np.diff(ordered, axis=1, prepend=-1) != 0
    blocks = np.flatnonzero(changes.any(axis=0))
    x, y = (
        np.add.reduceat(np.broadcast_to(each, order.shape)[order].astype(np.int64), blocks) for each in (x, y)
    )
    if max(np.abs(x).max(), np.abs(y).max()) > SMALL:
        x, y = x.astype(object), y.astype(object)
    firsts = np.flatnonzero(changes[:-1, blocks].any(axis=0))
    terms = np.column_stack([np.ones_like(x), x, y, x, x * x, x * y, y, x * y, y * y])
    sums, values = np.add.reduceat(terms, firsts).tolist(), ordered[:-1, blocks[firsts]].T.tolist()
    return {" ".join(map(str, [name, *key])): tuple(row) for key, row in zip(values, sums, strict=True)}
