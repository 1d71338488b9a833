"""Gathers the functions that wait for answers, and gives each a frame of its own in the state."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from simkit.kit.lowering.blocks import Block, Cutter, Wait
from simkit.kit.lowering.finishing import may_move
from simkit.kit.memory import List
from simkit.kit.questions import Question
from simkit.kit.records import Int64, Record, field, record_of
from simkit.kit.translation.code import Ask, Call, Function, walk
from simkit.kit.translation.liveness import live_on_entry
from simkit.kit.translation.types import Kind, Ref, parts_of


class Frame(Record):
    """The locals that a routine has kept, each in a field of its name."""

    _back: int  # where its caller goes on


class Routine:
    """A function that may wait. Its blocks are numbered from `first` on."""

    def __init__(self, function: Function, name: str, first: int) -> None:
        self.function, self.name, self.first = function, name, first
        self.live_on_entry = live_on_entry(function.body)
        stopping = [
            each
            for each in walk(function.body)
            if isinstance(each, Ask) or (isinstance(each, Call) and each.callee.effects.stops)
        ]
        self.blocks = Cutter(function.body).blocks
        self.waits = [block.exit for block in self.blocks if isinstance(block.exit, Wait)]
        self.stops = {wait.after: stopping.index(wait.statement) + 1 for wait in self.waits}
        self.callees: dict[Block, Routine] = {}  # by the block that follows the call
        self.parameters = self.in_order(self.live_on_entry.intersection(function.parameters))
        self.results = {f"kept_result{end}": kind for end, kind in parts_of(function.result)}

    def number_of(self, block: Block) -> int:
        return self.first + self.blocks.index(block)

    def field_for(self, name: str) -> str:
        return f"kept_{self.function.kept_as.get(name) or (f'_part{name}' if name.startswith('_') else name)}"

    def in_order(self, names: Iterable[str]) -> list[str]:
        return sorted((name for name in names if name in self.function.kinds), key=self.field_for)

    def kept_over(self, wait: Wait) -> list[str]:
        return self.in_order(wait.statement.live_after)

    def parameter_fields(self) -> dict[str, Kind]:
        return needing_fields({self.field_for(name): self.function.kinds[name] for name in self.parameters})

    def fields(self) -> dict[str, Kind]:
        """Those of its frame."""
        names = [*self.parameters, *(name for wait in self.waits for name in self.kept_over(wait))]
        return needing_fields({self.field_for(name): self.function.kinds[name] for name in names})

    def reached(self) -> list[Routine]:
        """All that it calls, and that those call."""
        reached = list(dict.fromkeys(self.callees.values()))
        for routine in reached:
            reached += [each for each in dict.fromkeys(routine.callees.values()) if each not in reached]
        return reached

    @property
    def is_recursive(self) -> bool:
        return self in self.reached()

    @property
    def leads_to_recursion(self) -> bool:
        """If so, a call of it goes by way of machine.py, since compiled code could not hold it inline."""
        return any(each.is_recursive for each in self.reached())


def needing_fields(kinds: Mapping[str, Kind]) -> dict[str, Kind]:
    """The state itself, say, is always at hand."""
    return {name: kind for name, kind in kinds.items() if not (isinstance(kind, Ref) and kind.is_root)}


def _record(name: str, kinds: Mapping[str, Kind], base: type[Record]) -> type[Record]:
    members = {}
    for key, kind in kinds.items():
        is_reference = isinstance(kind, Ref) or kind == "container"
        members[key] = (float if kind == "float" else Int64, replace(field(), is_reference=is_reference))
    return record_of(name, base, members)


class Flow:
    """All the routines of one game. The first is `play`."""

    def __init__(self, play: Function) -> None:
        self.moved = play.effects.moved
        self.routines: dict[Function, Routine] = {}
        stopping = [each for each in play.reached() if each.effects.stops or each is play]
        # A saved player reads a frame by this name, so a function that only ends the game keeps its number.
        for number, function in enumerate(stopping):
            name = f"{function.source.name.strip('<>')}_{number}"
            if function.effects.asks or function is play:
                first = sum(len(each.blocks) for each in self.routines.values())
                self.routines[function] = Routine(function, name, first)
        for routine in self.routines.values():
            for wait in routine.waits:
                if isinstance(wait.statement, Call):
                    routine.callees[wait.after] = self.routines[wait.statement.callee]
        self.play = self.routines[play]

    def is_on_the_heap(self, kind: Kind) -> bool:
        """A frame holds a record as its offset, unless it may move or lie anywhere. Then it holds a pin."""
        return kind == "container" or (
            isinstance(kind, Ref) and (kind.root is None or may_move(kind, self.moved))
        )

    @property
    def keeps_containers(self) -> bool:
        kinds = [
            kind
            for routine in self.routines.values()
            for kind in (*routine.fields().values(), *routine.results.values())
        ]
        return bool(self.moved) or any(map(self.is_on_the_heap, kinds))

    def record(self, max_depth: int) -> type[Record]:
        """The part of the state that says where the rules have got to."""
        members: dict[str, tuple[Any, Any]] = {"at": (int, field()), "question": (Question, field())}
        frames: Any = List
        for routine in self.routines.values():
            frame = _record(routine.function.source.name, routine.fields(), Frame)
            members[routine.name] = (frame, field())
            if results := needing_fields(routine.results):
                members[f"{routine.name}_gave"] = (_record("Result", results, Record), field())
            if routine.is_recursive:
                # A call of it sets the frame aside, since an earlier call may still be using it.
                members[f"{routine.name}_outer"] = (frames[frame], field(max_depth))
        return record_of("Flow", Record, members)
