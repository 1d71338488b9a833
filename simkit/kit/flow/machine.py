"""Joins a game's routines into the three functions that the engine calls."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from types import FunctionType
from typing import Any

from simkit.kit.context import Context
from simkit.kit.flow.routines import Flow
from simkit.kit.flow.source import Sources
from simkit.kit.flow.writing import Writer
from simkit.kit.moves import NONE, Moves
from simkit.kit.primitives import not_inlined
from simkit.kit.records import Record

GENERATED_FILE = "<simkit>"
_MOST_BLOCKS_INLINED = 20  # larger rules are compiled once, and not into both `setup` and `apply`


@dataclass(frozen=True)
class Machine:
    record: type[Record]  # for the state's field `_flow`
    sources: Sources
    setup: Callable[[Any, Any, Context], None]
    legal: Callable[[Any, Any, Moves], None]
    apply: Callable[[Any, Any, int, Context], None]


def machine_for(
    play: FunctionType,
    state: type[Record],
    rules: type[Record],
    max_depth: int,
    before_asking: Callable[[Any, Any, Context], None] | None,
) -> Machine:
    prepare = before_asking or _do_nothing
    flow = Flow(play, state, rules)
    writers = [(routine.first, Writer(routine, flow, max_depth)) for routine in flow.routines.values()]
    play_on = _switch("state, rules, ctx, move, laps", [(first, each.player) for first, each in writers])
    list_moves = _switch(
        "state, rules, moves", [(first, each.lister) for first, each in writers if each.lister]
    )

    def apply(state: Any, rules: Any, move: int, ctx: Context) -> None:
        laps = 0
        while not play_on(state, rules, ctx, move, laps):
            laps += 1
        if not state.over:
            prepare(state, rules, ctx)

    def setup(state: Any, rules: Any, ctx: Context) -> None:
        apply(state, rules, NONE, ctx)

    def legal(state: Any, rules: Any, moves: Moves) -> None:
        list_moves(state, rules, moves)
        if len(moves) == 0:
            moves.append(NONE)  # the only move, so no policy is asked

    if sum(len(routine.blocks) for routine in flow.routines.values()) > _MOST_BLOCKS_INLINED:
        not_inlined(apply)
        not_inlined(legal)
    return Machine(flow.record(max_depth), flow.sources, setup, legal, apply)


def _do_nothing(state: Any, rules: Any, ctx: Context) -> None:
    pass


def _list_nothing(state: Any, rules: Any, moves: Moves) -> None:
    """For a game of pure chance, which asks no question."""


def _switch(parameters: str, cases: Sequence[tuple[int, FunctionType]]) -> Callable[..., Any]:
    """A function that calls the last of the cases whose first block is not past `state._flow.at`."""
    if len(cases) <= 1:
        return cases[0][1] if cases else _list_nothing
    scope: dict[str, Any] = {"__name__": __name__}
    lines = [f"def switch({parameters}):", " at = state._flow.at"]
    for number, (_, function) in enumerate(cases):
        scope[f"case{number}"] = function
        condition = f"if at < {cases[number + 1][0]}: " if number + 1 < len(cases) else ""
        lines.append(f" {condition}return case{number}({parameters})")
    exec(compile("\n".join(lines), GENERATED_FILE, "exec"), scope)
    switch: Callable[..., Any] = scope["switch"]
    return switch
