"""One position of a game, to be played on from Python."""

from __future__ import annotations

import ctypes
from collections.abc import Iterable
from operator import index
from struct import unpack_from
from typing import Any

from simkit.engine import steps
from simkit.errors import InputError
from simkit.kit import GameState, Stream, kind_of, members
from simkit.kit.chance import derive
from simkit.kit.memory import Pointer
from simkit.stepping import views
from simkit.stepping.stepper import Stepper
from simkit.stepping.telling import move_in_words

_HEADER = {name: offset for name, (offset, _) in GameState._struct.members.items()}


class Position:
    """A game at one decision. `simkit.start` gives the first, and seats are counted from 0.

    The positions that come from one call of `start` must all be used on one thread at a time. One that is
    made by `copy.deepcopy` or `pickle` can go to another thread or process.
    """

    # Compiled code takes this very object, and finds the bytes through `_address`.
    __slots__ = ("_address", "_bytes", "_moves", "_state_at", "_step", "_stepper")

    def __init__(self, _stepper: Stepper, _source: Any, _moves: list[int]) -> None:
        self._stepper, self._state_at = _stepper, _stepper.state_at
        self._bytes = (ctypes.c_char * len(_source)).from_buffer_copy(_source)
        self._address = ctypes.addressof(self._bytes)
        self._moves = _moves  # copies share it, so it is replaced and never changed
        self._step = _stepper.step  # kept at hand, since a move takes under a microsecond

    def moves(self) -> list[int]:
        """The legal moves of the seat that is to act. There are none once the game is over."""
        return self._moves.copy()

    def apply(self, move: int) -> None:
        """Make a move, and play on to the next decision.

        Args:
            move: One of `moves()`.

        Raises:
            InputError: The move is not legal, and nothing has changed.
        """
        if move not in self._moves:
            raise InputError(f"{move!r} is not one of the legal moves")
        try:
            count = self._step(self, move)
        except Exception as error:
            raise self._stepper.failure(error) from error
        self._moves = self._stepper.listed[:count].tolist()

    def copy(self) -> Position:
        """Another position, which would meet the same hidden cards and the same luck."""
        return Position(self._stepper, self._bytes, self._moves)

    __copy__ = copy

    def __reduce__(self) -> tuple[Any, ...]:
        return _moved_to, (self._stepper, bytes(self._bytes), self._moves)

    def redealt(self, seat: int, seed: int) -> Position:
        """A copy that looks the same to one seat, with all that is hidden from it, and all luck, drawn again.

        Args:
            seat: The seat that must not be able to tell.
            seed: The same seed gives the same copy.
        """
        self._stepper.refuse_an_unfair_redeal()
        return self._redealt(self._checked(seat), index(seed))

    def _redealt(self, seat: int, seed: int) -> Position:
        other = self.copy()
        try:
            self._stepper.redeal(other, seat, derive(0, seed % 2**63))
            other._moves = self._stepper.listed[: self._stepper.step(other, steps.LOOK)].tolist()
        except Exception as error:
            raise self._stepper.failure(error) from error
        return other

    def _take_luck_from(self, other: Position, sources: Iterable[int]) -> None:
        start, size = steps.Place._struct.members["streams"][0], Stream._struct.size
        for source in sources:
            at = start + source * size
            ctypes.memmove(self._address + at, other._address + at, size)

    @property
    def over(self) -> bool:
        """Whether the game has ended, or has been cut off at a cap."""
        return not self._moves

    @property
    def players(self) -> int:
        """How many seats there are."""
        return self._stepper.match.players

    @property
    def actor(self) -> int:
        """The seat that is to act."""
        return int(unpack_from("i", self._bytes, self._state_at + _HEADER["actor"])[0])

    @property
    def turn(self) -> int:
        """How many turns have begun, in the game's own unit of length."""
        return int(unpack_from("i", self._bytes, self._state_at + _HEADER["turn"])[0])

    def text(self, move: int) -> str:
        """A move in the game's own words, such as "buys Manor".

        Args:
            move: Any move of this game.
        """
        return move_in_words(index(move), self._stepper.match.ruleset)

    def view(self, seat: int) -> dict[str, Any]:
        """All that a seat sees, as plain data under the names of the game's fields. The rest is left out.

        Its "actor" is None where that is a secret: in a game with secret roles, and while another seat is
        offered a move that is hidden altogether.

        Args:
            seat: Whose view it is.
        """
        seat = self._checked(seat)
        actor = self.actor if self._may_see_the_actor(seat) else None
        return views.view_of(self._read().state, self._stepper.match.ruleset, seat) | {"actor": actor}

    def _may_see_the_actor(self, seat: int) -> bool:
        """Once the game is over, the actor is whoever was asked last."""
        game = self._stepper.match.game
        if seat == self.actor and not self.over:
            return True
        kinds = [game.actions._all[kind_of(move)] for move in self._moves] or game.actions._all
        return not game.secret_roles and not any(kind.hides_its_seat for kind in kinds)

    def scores(self) -> list[int]:
        """Each seat's points, were the game to end now. They may rest on cards that are hidden."""
        return list(self._counted_up().scores)[: self.players]

    def winners(self) -> list[int]:
        """The seats that won. It is empty until the game ends, and if nobody won."""
        return list(members(self._counted_up().won))

    def __repr__(self) -> str:
        now = "over" if self.over else f"seat {self.actor + 1} to act"
        return f"<Position of {self._stepper.match.game.name}: turn {self.turn}, {now}>"

    def _checked(self, seat: int) -> int:
        if seat not in range(self.players):
            raise InputError(f"seat must be from 0 to {self.players - 1}, not {seat!r}")
        return int(seat)

    def _read(self) -> Any:
        """As a record, which holds only until another position is read."""
        place = self._stepper.place
        place._memory[:] = memoryview(self._bytes).cast("B")
        return place

    def _counted_up(self) -> Any:
        try:
            self._stepper.count_up(self)
        except Exception as error:
            raise self._stepper.failure(error) from error
        return self._read()


def _moved_to(stepper: Stepper, memory: bytes, moves: list[int]) -> Position:
    """A position's links must lead to its own stepper's records."""
    place, moved = stepper.place, bytearray(memory)
    for start, layout in place._layout.members.values():
        if isinstance(layout, Pointer):
            moved[start : start + layout.size] = place._memory[start : start + layout.size]
    return Position(stepper, moved, moves)


def first_position(stepper: Stepper, number: int) -> Position:
    """Of the game that has this number in a run of the stepper's match."""
    stepper.traced(lambda place: begin(stepper, number))
    return position_reached(stepper)


def position_reached(stepper: Stepper) -> Position:
    """A copy of the stepper's own place, just after a step there."""
    return Position(stepper, stepper.place._memory, stepper.listed[: stepper.place.offered].tolist())


def begin(stepper: Stepper, number: int) -> None:
    """In the stepper's own place."""
    stepper.set_up(stepper.place, stepper.records.job, *divmod(number, len(stepper.match.seatings)))
    stepper.step(stepper.place, steps.LOOK)
