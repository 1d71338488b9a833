"""A plain Python build that gives up when an author's loops have too much to do.

It counts work and not time, so every machine gives up at the same point.
"""

from functools import partial
from types import FunctionType
from typing import Any

from simkit.engine.build import Build, Mode
from simkit.engine.graph import Function
from simkit.engine.sites import is_an_authors
from simkit.kit import Game
from simkit.kit.lowering.emitting import LAP, with_laps_counted
from simkit.kit.runtime import containers, sets

MOST_STEPS = 6_000_000
_STEPS_FOR_A_LAP, _STEPS_FOR_A_CONTAINER = 3, 5
_ON_CONTAINERS = (containers.new_container, containers.push, containers.find, sets.find_member)
_FREE_OPTIONS, _STEPS_FOR_AN_OPTION = 256, 100  # Python is slow to list and to check a long list of moves


class OverBudget(BaseException):
    """Not an Exception, so that nothing on the way out takes it for a fault in the game."""


class BudgetedBuild(Build):
    """A step is an item of a range. A lap of a `while` loop is a few, and so is any work on a container."""

    def __init__(self, game: Game) -> None:
        super().__init__(game, Mode.UNCOMPILED)
        self.steps = 0

    def _in_python(self, twin: FunctionType, original: FunctionType) -> Function:
        if original is self.game.legal:
            return partial(self._list_moves, self._counted(twin, original))
        return self._counted(twin, original)

    def _list_moves(self, legal: Function, state: Any, rules: Any, moves: Any) -> None:
        legal(state, rules, moves)
        self._spend(_STEPS_FOR_AN_OPTION * max(0, len(moves) - _FREE_OPTIONS))

    def _counted(self, twin: FunctionType, original: FunctionType) -> Function:
        if original in _ON_CONTAINERS:
            return partial(self._work_on_a_container, twin)
        if is_an_authors(original.__code__.co_filename):
            twin.__globals__.update({"range": self._range, LAP: partial(self._spend, _STEPS_FOR_A_LAP)})
            twin.__code__ = with_laps_counted(original)
        return twin

    def _work_on_a_container(self, function: Function, *arguments: Any) -> Any:
        self._spend(_STEPS_FOR_A_CONTAINER)
        return function(*arguments)

    def _spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > MOST_STEPS:
            raise OverBudget

    def _range(self, *bounds: int) -> range:
        numbers = range(*bounds)
        self._spend(len(numbers))
        return numbers
