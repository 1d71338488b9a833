"""Policies: how a seat chooses its moves."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, replace
from dataclasses import field as dataclass_field
from enum import IntEnum
from pathlib import Path
from typing import Any

from simkit.kit.chance import Stream, below
from simkit.kit.internal.registry import register
from simkit.kit.memory import List
from simkit.kit.moves import item_of, kind_of
from simkit.kit.records import Int64, Record, field, starting_words
from simkit.kit.settings import Knob, Value, knobs_of

MAX_BANS = 16


class Ban(Record):
    kind: int
    item: int  # -1 for every item


class Steering(Record):
    """The engine's part of a seat's record."""

    code: Int64  # where the policy's function is; 0 for uniform random play, which needs no call
    restricted: bool  # whether there is noise, a ban or a must
    has_begun: bool  # these two are for `learned`: whether it has made a decision since it sat down,
    outlook: float  # and the reward that it then expected
    decisions: int  # in this game, counted by `learned` and by `search`
    memory_start: int
    memory_size: int
    best_move: Int64
    best_value: float
    ties: int
    noise: float
    bans: List[Ban] = field(MAX_BANS)
    musts: List[Ban] = field(MAX_BANS)  # moves that it makes at its first chance
    obeyed: int  # the set of those that it has made in this game


class Me(Record):
    """A seat's own record. Subclass it to add parameters and, after them, memory.

    Memory is every field that is not a parameter. It is zeroed before each game.
    """

    stream: Stream
    _steering: Steering


def consider(me: Me, move: int, value: float) -> None:
    """Weigh a move. best() then gives the one with the highest value, with ties broken at random.

    Args:
        me: The policy's own record.
        move: One of the legal moves.
        value: How good it looks.
    """
    steering = me._steering
    if steering.ties == 0 or value > steering.best_value:
        steering.best_move, steering.best_value, steering.ties = move, value, 1
    elif value == steering.best_value:
        steering.ties += 1
        if below(me.stream, steering.ties) == 0:
            steering.best_move = move


def avoids(me: Me, move: int) -> bool:
    """Whether `never=` rules a move out. Such moves are not offered, so only a policy that plans need ask.

    Args:
        me: The policy's own record.
        move: A move that it is thinking of making later.
    """
    for ban in me._steering.bans:
        if ban.kind == kind_of(move) and (ban.item < 0 or ban.item == item_of(move)):
            return True
    return False


def best(me: Me) -> int:
    """The best move that was given to consider() since the last call.

    Args:
        me: The policy's own record.
    """
    if me._steering.ties == 0:
        raise ValueError("best() was called before any move was considered")
    me._steering.ties = 0
    return me._steering.best_move


@dataclass(frozen=True, eq=False)
class Policy:
    """A way of playing, under a name.

    Args:
        name: What `--policy` calls it. A game's usual policy is called "default".
        help: One sentence about how it plays.
        choose: A function `(state, rules, moves, me)` that returns one of the moves.
        me: Its own record: a subclass of Me, with its parameters and its memory.
        values: Replaces defaults of the parameters, so that one function can give several styles.
        pinned: The parameters that define it, which `simkit train` leaves alone.
        version: Raise it whenever the same seed would give other moves.
        game: The name of a game for it to join. Without one, list it in the game's `policies`.
        learned: A folder of players that `simkit learn` trained on top of `choose`, named by the number of
            players, as in `4.txt`. Where there is one, it plays, with `choose` as its adviser.
    """

    name: str
    help: str
    choose: Callable[[Any, Any, Any, Any], int]
    me: type[Me] = Me
    _: KW_ONLY
    values: Mapping[str, Value] = dataclass_field(default_factory=dict)
    pinned: tuple[str, ...] = ()
    version: int = 1
    game: str | None = None
    learned: Path | None = None

    def __post_init__(self) -> None:
        declared = knobs_of(self.me)
        for key in {*self.values, *self.pinned} - declared.keys():
            raise TypeError(f"policy {self.name!r} has no parameter {key!r}")
        for key in declared.keys() & {"noise", "never"}:
            raise TypeError(f"policy {self.name!r} cannot declare {key!r}, which every policy has")
        if starting_words(self.me._struct):
            raise TypeError(
                f"the memory of {self.me.__name__} starts as zeros, so it takes no default; use parameter()"
            )
        parameters_of(self)
        is_parameter = [name in declared for name in self.me._fields if name not in Me._fields]
        if is_parameter != sorted(is_parameter, reverse=True):
            raise TypeError(f"{self.me.__name__} must declare its parameters before its memory")
        register(self.game, self.name, self)


def comes_with_simkit(policy: Policy) -> bool:
    return policy.choose.__module__.startswith("simkit.")


def parameters_of(policy: Policy) -> dict[str, Knob]:
    knobs = dict(knobs_of(policy.me))
    for key, value in policy.values.items():
        knob = knobs[key]
        if knob.choices and isinstance(value, IntEnum):
            value = value.name.lower()
        if isinstance(knob.default, str):
            fits = value in knob.choices if knob.choices else isinstance(value, str)
        else:
            is_number = not isinstance(value, str)
            fits = is_number and knob.low <= float(value) <= knob.high and type(knob.default)(value) == value
        if not fits:
            raise TypeError(f"policy {policy.name!r}: {key} must be {knob.allowed}, not {value!r}")
        knobs[key] = replace(knob, default=type(knob.default)(value))
    return knobs
