"""Policies that are not compiled. The loop calls each at an address, as it does any other."""

import ctypes
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any
from uuid import uuid4

from simkit.engine import contract
from simkit.engine.build import Build, Mode
from simkit.engine.match import Match
from simkit.kit import Context, Policy
from simkit.kit.moves import NONE

# As Numba calls a policy: where to put the move and any error, then the state, rules, moves and seat's
# record.
_AS_COMPILED = ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.POINTER(ctypes.c_int64), *[ctypes.c_void_p] * 5)
_NEVER_LEGAL = NONE - 1
_THREAD = threading.local()


@dataclass(frozen=True, eq=False)
class OutsidePolicy(Policy):
    # Nothing tells when its code has changed, so no checkpoint may serve it twice.
    unique_key: str = field(default_factory=lambda: uuid4().hex, kw_only=True)
    _callbacks: list[Any] = field(default_factory=list, kw_only=True)  # records hold only their addresses

    def chooser(self, match: Match, build: Build, real_game: Context) -> Callable[[int, int, int], int]:
        """A function from the addresses of the state, the moves and the seat's record, to a move."""
        raise NotImplementedError

    def address(self, match: Match, build: Build, real_game: Context) -> int:
        choose = self.chooser(match, build, real_game)
        if build.mode is Mode.UNCOMPILED:
            contract.UNCOMPILED[id(choose)] = lambda state, rules, moves, me: choose(
                state._address, moves._address, me._address
            )
            return id(choose)

        def callback(move: Any, error: int, state: int, rules: int, moves: int, me: int) -> int:
            try:
                move[0] = choose(state, moves, me)
            except BaseException as raised:
                # It cannot pass through compiled code, so an illegal move stops the game in its place.
                _THREAD.error, move[0] = raised, _NEVER_LEGAL
            return 0

        self._callbacks.append(_AS_COMPILED(callback))
        return ctypes.cast(self._callbacks[-1], ctypes.c_void_p).value or 0


def error_outside() -> Any:
    """What such a policy has just raised on this thread, or None."""
    return vars(_THREAD).pop("error", None)
