"""A choice that stays hidden until all have chosen, such as a sealed bid."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from simkit.kit.chance import Stream, below
from simkit.kit.context import Context
from simkit.kit.internal.walking import places_in
from simkit.kit.memory import Array, clear, distance, viewer
from simkit.kit.moves import NONE, Moves, item_of, kind_of
from simkit.kit.records import Int64, Record, field, record_of
from simkit.kit.secret_roles import suppose_role
from simkit.kit.sets import members

OPTIONS_FIELD = "_sealed"
_WORDS, _BITS = 4, 63
MAX_SEALED = _WORDS * _BITS - 2


class Sealed(Record):
    """One seat's sealed choice. Declare an Array of them for ask(sealed=...), and read one with unseal()."""

    # Each is the item plus one, so that NONE is 0.
    _choice: int = field(seen_by="owner")
    _row: int = field(seen_by="owner")  # of the options by role, plus one; 0 while nothing is sealed
    _options: Array[Int64] = field(_WORDS, seen_by="owner")  # as sets; a redeal picks among them


_sealed_at = viewer(Sealed._struct)


def unseal(sealed: Sealed) -> int:
    """Open a sealed choice, which leaves it empty.

    Args:
        sealed: One seat's place in the Array that was given to ask().

    Returns:
        The item that the seat chose, or NONE if it declined or has sealed nothing.
    """
    choice = sealed._choice + NONE
    clear(sealed)
    return choice


@dataclass(frozen=True)
class Sealing:
    """Writes the functions that seal one game's choices, and that redeal them.

    With secret roles, a seat's options could give its role away. So the state also keeps the options that it
    would have had in each role, and a redeal takes those of the role that it has just dealt the seat.
    """

    state: type[Record]
    roles: int  # 0 unless they are secret
    in_teams: bool

    def places(self) -> tuple[tuple[int, int], ...]:
        """The offset and the owner of each Sealed in the state."""
        places = list(places_in(self.state, Sealed))
        for place in places:
            if len(place.indexes) != 1:
                raise TypeError(
                    f'{place.name} must be an Array with one Sealed for each seat: give per="seat"'
                )
        return tuple((place.offset, place.indexes[0]) for place in places)

    def options_record(self) -> type[Record]:
        """For the state's field `_sealed`. It has a row for each Sealed."""
        declared = field(len(self.places()), self.roles, _WORDS, seen_by="nobody")
        return record_of("OptionsByRole", Record, {"_by_role": (Array[Array[Array[Int64]]], declared)})

    def sealer(self, list_moves: Callable[[Any, Any, Moves], None]) -> Callable[..., None]:
        """`list_moves` gives the moves of the question that has just been answered."""
        places, roles, in_teams = self.places(), self.roles, self.in_teams

        def note_options(state: Any, rules: Any, ctx: Context, options: Array[int], or_else: int) -> None:
            ctx._offered.clear()
            list_moves(state, rules, ctx._offered)
            clear(options)
            for move in ctx._offered:
                option = 0 if kind_of(move) == or_else else item_of(move) + 1
                if option > MAX_SEALED + 1:
                    raise OverflowError("the options of a sealed choice must be from 0 to 250")
                options[option // _BITS] |= 1 << option % _BITS

        def seal(state: Any, rules: Any, ctx: Context, sealed: Sealed, choice: int, or_else: int) -> None:
            note_options(state, rules, ctx, sealed._options, or_else)
            sealed._choice = choice + 1

        def seal_for_each_role(
            state: Any, rules: Any, ctx: Context, sealed: Sealed, choice: int, or_else: int
        ) -> None:
            for row in range(len(places)):
                if places[row][0] == distance(state, sealed):
                    sealed._row = row + 1
            by_role, own = state._sealed._by_role[sealed._row - 1], state.role[state.actor]
            for role in range(roles):
                suppose_role(state, state.actor, role, in_teams)
                note_options(state, rules, ctx, by_role[role], or_else)
            suppose_role(state, state.actor, own, in_teams)
            seal(state, rules, ctx, sealed, choice, or_else)

        return seal_for_each_role if roles else seal

    def redealer(self) -> Callable[[Any, Any, int, Stream], None]:
        """It must run after the roles are redealt."""
        places = self.places()

        def redeal(state: Any, rules: Any, seat: int, stream: Stream) -> None:
            for offset, owner in places:
                if owner != seat:
                    _choose_again(_sealed_at(state, offset), stream)

        def redeal_by_role(state: Any, rules: Any, seat: int, stream: Stream) -> None:
            for offset, owner in places:
                sealed = _sealed_at(state, offset)
                if owner != seat and sealed._row:
                    sealed._options = state._sealed._by_role[sealed._row - 1][state.role[owner]]
            redeal(state, rules, seat, stream)

        return redeal_by_role if self.roles else redeal


def _choose_again(sealed: Sealed, stream: Stream) -> None:
    """Any of the options, each as likely."""
    sealed._choice = seen = 0
    for word in range(_WORDS):
        for bit in members(sealed._options[word]):
            seen += 1
            if below(stream, seen) == 0:
                sealed._choice = word * _BITS + bit
