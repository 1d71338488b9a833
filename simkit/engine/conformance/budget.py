"""A plain Python build that gives up when an author's loops have too much to do.

It counts work and not time, so every machine gives up at the same point.
"""

import dis
import inspect
import sys
from collections.abc import Iterator
from functools import partial
from types import CodeType, FrameType, FunctionType
from typing import Any

from simkit.engine.build import Build, Mode
from simkit.engine.graph import Function
from simkit.engine.sites import is_an_authors
from simkit.kit import Game

MOST_STEPS = 3_000_000
_FREE_OPTIONS, _STEPS_FOR_AN_OPTION = 256, 100  # Python is slow to list and to check a long list of moves


class OverBudget(BaseException):
    """Not an Exception, so that nothing on the way out takes it for a fault in the game."""


class BudgetedBuild(Build):
    """A step is an item of a range, or a line or a call that runs within a function that has a `while` loop.

    Only those functions are traced, since tracing makes Python several times slower.
    """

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
        if not is_an_authors(original.__code__.co_filename):
            return twin
        twin.__globals__["range"] = self._range
        if not _has_a_while_loop(original.__code__):
            return twin

        def function(*arguments: Any, **keywords: Any) -> Any:
            return self._traced(twin, *arguments, **keywords)

        def generator(*arguments: Any, **keywords: Any) -> Iterator[Any]:
            items, end = twin(*arguments, **keywords), object()
            while (item := self._traced(next, items, end)) is not end:
                yield item

        return generator if inspect.isgeneratorfunction(original) else function

    def _spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > MOST_STEPS:
            raise OverBudget

    def _range(self, *bounds: int) -> range:
        numbers = range(*bounds)
        self._spend(len(numbers))
        return numbers

    def _traced(self, function: Function, /, *arguments: Any, **keywords: Any) -> Any:
        if sys.gettrace() is not None:
            return function(*arguments, **keywords)  # a caller is counting already, or a debugger is at work
        sys.settrace(self._trace)
        try:
            return function(*arguments, **keywords)
        finally:
            if sys.gettrace() == self._trace:  # or else a breakpoint() has taken over
                sys.settrace(None)

    def _trace(self, frame: FrameType, event: str, argument: Any) -> Any:
        self._spend(1)
        return self._trace if is_an_authors(frame.f_code.co_filename) else None


def _has_a_while_loop(code: CodeType) -> bool:
    """Whether it, or a function within it, jumps back to anything but the head of a `for` loop."""
    instructions = list(dis.get_instructions(code))
    for_loops = {each.offset for each in instructions if each.opname == "FOR_ITER"}
    for each in reversed(instructions):
        if each.opname == "EXTENDED_ARG" and each.offset + 2 in for_loops:
            for_loops.add(each.offset)  # a long loop's head begins with these
    for each in instructions:
        # The loop that the kit writes round a function that asks has its first line, and a limit of its own.
        is_the_kits = each.positions is not None and each.positions.lineno == code.co_firstlineno
        if "BACKWARD" in each.opname and each.argval not in for_loops and not is_the_kits:
            return True
    return any(_has_a_while_loop(each) for each in code.co_consts if isinstance(each, CodeType))
