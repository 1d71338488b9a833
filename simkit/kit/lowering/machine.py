"""Joins a game's routines into the three functions that the engine calls."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from simkit.kit.context import Context
from simkit.kit.internal.primitives import not_inlined
from simkit.kit.lowering.entries import Translation
from simkit.kit.lowering.finishing import uses_heap
from simkit.kit.lowering.routines import Flow, Routine
from simkit.kit.lowering.writing import KEPT_FIELD, PLAYING, WAITING, Writer
from simkit.kit.moves import NONE, Moves
from simkit.kit.records import Record
from simkit.kit.runtime import heap, images, memo, records
from simkit.kit.sealed import Sealing
from simkit.kit.translation.code import Ask

GENERATED_FILE = "<simkit>"
_MOST_BLOCKS_INLINED = 20  # larger rules are compiled once, and not into both `setup` and `apply`


@dataclass(frozen=True)
class Machine:
    record: type[Record]  # for the state's field `_flow`
    keeps_containers: bool  # whether the state needs the field `_kept`
    setup: Callable[[Any, Any, Context], None]
    legal: Callable[[Any, Any, Moves], None]
    apply: Callable[[Any, Any, int, Context], None]
    stops: Mapping[int, str]  # a name for each place where the rules can wait, by its number
    sealed_stops: frozenset[int]  # those whose answers are sealed


def machine_for(
    translation: Translation, sizes: tuple[int, int], max_depth: int, max_kept: int, sealing: Sealing
) -> Machine:
    """`sizes` are those of the author's state and rules, in bytes."""
    assert translation.play
    prepare = translation.functions["before_asking"] or _do_nothing
    flow, definitions = Flow(translation.play), translation.definitions
    writers: dict[Routine, Writer] = {}
    # A routine reaches more than any that it calls, so those come first.
    for routine in sorted(flow.routines.values(), key=lambda each: len(each.reached())):
        writers[routine] = Writer(routine, flow, definitions, max_depth, sealing, writers)
    begin, finish = _pass, _pass
    if flow.keeps_containers:
        begin, finish = _unpack, _packer(flow, sizes, max_kept)
    elif uses_heap(definitions.names_used_by(translation.play)):
        begin = _begin
    play_on = _chain(writers)
    list_moves = _switch([(each, writers[each]) for each in flow.routines.values() if writers[each].lister])
    is_recursive = flow.play.leads_to_recursion

    def apply(state: Any, rules: Any, move: int, ctx: Context) -> None:
        at, laps = state._flow.at, 0
        begin(state, rules)
        while True:
            at = play_on(state, rules, ctx, move, laps, at)
            if at == WAITING or not is_recursive:
                break
            laps += 1
        finish(state, rules)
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
    return Machine(
        flow.record(max_depth),
        flow.keeps_containers,
        setup,
        legal,
        apply,
        _stops(flow),
        _sealed_stops(flow),
    )


def _stops(flow: Flow) -> dict[int, str]:
    """An edit to one function leaves the names in the others as they were, unlike the numbers."""
    return {
        routine.number_of(wait.after): f"{routine.function.source.name} {routine.stops[wait.after]}"
        for routine in flow.routines.values()
        for wait in routine.waits
    }


def _sealed_stops(flow: Flow) -> frozenset[int]:
    return frozenset(
        routine.number_of(wait.after)
        for routine in flow.routines.values()
        for wait in routine.waits
        if isinstance(wait.statement, Ask) and wait.statement.is_sealed
    )


def _do_nothing(state: Any, rules: Any, ctx: Context) -> None:
    pass


def _pass(state: Any, rules: Any) -> None:
    pass


def _begin(state: Any, rules: Any) -> None:
    heap.begin_step()
    memo.make_room()


def _unpack(state: Any, rules: Any) -> None:
    images.unpack_kept(state._kept, state, rules)
    memo.make_room()


def _packer(flow: Flow, sizes: tuple[int, int], max_kept: int) -> Callable[..., None]:
    """A function that packs all that the frames hold on the heap into the state."""
    lines = ["case0()", "image = case1()"]
    for routine in flow.routines.values():
        fields = [name for name, kind in routine.fields().items() if flow.is_on_the_heap(kind)]
        packing = "; ".join(f"frame.{name} = case2(image, frame.{name})" for name in fields)
        if fields:
            lines.append(f"frame = state._flow.{routine.name}; {packing}")
        if fields and routine.is_recursive:
            lines.append(f"for frame in state._flow.{routine.name}_outer: {packing}")
    lines.append(f"case3(image, state.{KEPT_FIELD}, {max_kept}, state, rules, {sizes})")
    steps = [records.check_shared, images.start_packing, images.pack, images.finish_packing]
    return _generated("state, rules", lines, steps)


def _chain(writers: Mapping[Routine, Writer]) -> Callable[..., int]:
    """A function that plays on in the routine which is waiting, and then in each of its callers."""
    lines = []
    for number, routine in enumerate(writers):
        stop = routine.first + len(routine.blocks)
        lines.append(f"if {routine.first} <= _at < {stop}: _at = case{number}({PLAYING})")
        lines.append(f"if _at == {WAITING}: return _at")
    return _generated(PLAYING, [*lines, "return _at"], [writer.player for writer in writers.values()])


def _switch(askers: Sequence[tuple[Routine, Writer]]) -> Callable[..., None]:
    """A function that lists the moves of the routine which is waiting."""
    lines = []
    for number, (routine, _) in enumerate(askers):
        condition = (
            f"state._flow.at < {routine.first + len(routine.blocks)}" if number + 1 < len(askers) else True
        )
        lines.append(f"if {condition}: return case{number}(state, rules, moves)")
    return _generated("state, rules, moves", [*lines, "pass"], [writer.lister for _, writer in askers])


def _generated(parameters: str, lines: Sequence[str], cases: Sequence[Any]) -> Callable[..., Any]:
    scope: dict[str, Any] = {"__name__": __name__}
    scope |= {f"case{number}": case for number, case in enumerate(cases)}
    text = "\n ".join([f"def generated({parameters}):", *lines])
    exec(compile(text, GENERATED_FILE, "exec"), scope)
    generated: Callable[..., Any] = scope["generated"]
    return generated
