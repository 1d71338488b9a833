"""An ordinary Python object or function as a policy."""

import ctypes
import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from operator import index
from typing import Any

from simkit.engine.build import Build, Mode
from simkit.engine.builtin_policies import contender_of
from simkit.engine.match import Match
from simkit.engine.outside import OutsidePolicy
from simkit.kit import Context, Me, Moves, Policy
from simkit.kit.chance import next_bits
from simkit.kit.internal import registry
from simkit.stepping.position import Position
from simkit.stepping.stepper import Stepper


def _never_called(state: Any, rules: Any, moves: Moves, me: Me) -> int:
    return moves[0]


def _moves_at(address: int) -> list[int]:
    """A list is its length and then its items."""
    words = ctypes.cast(address, ctypes.POINTER(ctypes.c_int64))
    moves: list[int] = words[1 : 1 + words[0]]
    return moves


@dataclass(frozen=True, eq=False)
class PythonPolicy(OutsidePolicy):
    player: Any = field(kw_only=True)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, PythonPolicy) and other.player is self.player

    def __hash__(self) -> int:
        return id(self.player)

    def chooser(self, match: Match, build: Build, real_game: Context) -> Callable[[int, int, int], int]:
        if build.mode is Mode.UNCOMPILED:
            build = build.in_mode(Mode.GUARDED)  # only compiled code can take a Position
        stepper = Stepper(replace(match, lineup=(contender_of(match.game, "random"),) * match.players), build)
        choose, place, own = getattr(self.player, "choose", self.player), stepper.place, Me()

        def answer(state: int, moves: int, me: int) -> int:
            for record, address in ((place.state, state), (own, me)):
                ctypes.memmove(record._address, address, record._layout.size)
            seed = next_bits(own.stream)
            ctypes.memmove(me, own.stream._address, own.stream._layout.size)
            # It gets a redeal, so that nothing it could do with the position shows it a hidden card.
            position = Position(stepper, place._memory, []).redealt(place.state.actor, seed)
            position._moves = _moves_at(moves)  # without those that its seat must avoid
            return index(choose(position))

        return answer


def is_a_python_player(given: Any) -> bool:
    return not isinstance(given, Policy | type) and callable(getattr(given, "choose", given))


def python_policy(player: Any) -> PythonPolicy:
    """It is called by its `name` if it has one, and otherwise after its function or its class."""
    name = getattr(player, "name", None) or getattr(player, "__name__", type(player).__name__)
    with registry.collecting():
        return PythonPolicy(
            re.sub(r"[^\w-]", "", str(name)) or "python", "A Python object.", _never_called, player=player
        )
