"""Gathers the functions that wait for answers, and gives each a frame of its own in the state."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Mapping
from dataclasses import replace
from types import FunctionType
from typing import Any

from simkit.kit.context import Context
from simkit.kit.lowering.blocks import Block, Cutter, Wait
from simkit.kit.lowering.liveness import live_on_entry, needed_to_answer
from simkit.kit.lowering.snippets import Helpers, code
from simkit.kit.lowering.source import FlowError, Source, Sources
from simkit.kit.lowering.values import Alias, Held, Plain, Results, Values, is_zone
from simkit.kit.memory import List
from simkit.kit.questions import Question
from simkit.kit.records import Int64, Record, field, record_of


class Frame(Record):
    """The locals that a routine has kept, each in a field of its name."""

    _back: int  # where its caller goes on


class Routine:
    """A function, for one set of types of its arguments. Its blocks are numbered from `first` on."""

    def __init__(self, source: Source, parameters: Mapping[str, Held | None], flow: Flow) -> None:
        self.source, self.helpers = source, Helpers()
        self.name = f"{source.function.__name__}_{len(flow.routines)}"
        cutter = Cutter(source, flow.sources, self.helpers)
        self.blocks = cutter.blocks
        self.first = sum(len(each.blocks) for each in flow.routines.values())
        self.waits = [block.exit for block in self.blocks if isinstance(block.exit, Wait)]
        self.values = Values(source, parameters, list(self._as_statements()), flow.results)
        self.callees: dict[Block, Routine] = {}  # by the block that follows the call
        self._live = live_on_entry(self.blocks)
        self.parameters = self._kept(self._live[self.blocks[0]] & parameters.keys(), source.tree)
        # Those that only some paths have set when a question keeps them. They start as the frame's zeros.
        kept = {name for wait in self.waits for name in self.kept_over(wait)}
        self.maybe_unset = sorted(self._live[self.blocks[0]] & kept - parameters.keys())
        for items in cutter.looped_over:
            if is_zone(self.values.of(items)):
                advice = "Write `while len(zone) > 0:`, and ask for one of its cards each time."
                raise source.refuse(items, f"A loop that asks questions cannot go over a zone. {advice}")

    def _as_statements(self) -> Iterator[ast.stmt]:
        for block in self.blocks:
            yield from block.statements
            if isinstance(wait := block.exit, Wait):
                yield from code(f"{wait.result} = CALL", wait.node, CALL=wait.node)
            elif test := getattr(block.exit, "test", None):
                yield ast.Expr(test)

    def number_of(self, block: Block) -> int:
        return self.first + self.blocks.index(block)

    def held_by(self, name: str) -> Held:
        return self.values.locals.get(name) or Plain.WHOLE

    @property
    def result(self) -> Held:
        return self.values.result or Plain.WHOLE

    def uses_result_of(self, wait: Wait) -> bool:
        return wait.result in self._live[wait.after]

    def kept_over(self, wait: Wait) -> list[str]:
        return self._kept(self._live[wait.after] - {wait.result} | needed_to_answer(wait), wait.node)

    def _kept(self, names: set[str], node: ast.AST) -> list[str]:
        kept = sorted(names & self.source.locals)
        for name in kept:
            if Plain.MIXED in (held for _, held in fields_for(name, self.held_by(name))):
                subject = "A value on this line" if name[1:].isdigit() else repr(name)
                advice = (
                    "It must be a number, a record, an array or a tuple, and the same on every line. "
                    "In place of a list, write a tuple, or put the list in the question itself."
                )
                raise self.source.refuse(node, f"{subject} cannot be kept over a question. {advice}")
        return kept

    def fields(self) -> dict[str, Held]:
        """Those of its frame."""
        names = [*self.parameters, *(name for wait in self.waits for name in self.kept_over(wait))]
        return {each: held for name in names for each, held in fields_for(name, self.held_by(name))}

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


def fields_for(name: str, held: Held) -> list[tuple[str, Held]]:
    """None for what never changes, such as the state itself; several for a tuple."""
    if isinstance(held, tuple):
        return [each for place, part in enumerate(held) for each in fields_for(f"{name}_{place}", part)]
    if held is Plain.NOTHING or (isinstance(held, Alias) and held.is_root):
        return []
    return [(f"kept_{name}", held)]


def _record(name: str, fields: Mapping[str, Held], base: type[Record]) -> type[Record]:
    hints = {key: float if held is Plain.FRACTION else Int64 for key, held in fields.items()}
    declared = {key: replace(field(), is_reference=isinstance(held, Alias)) for key, held in fields.items()}
    return record_of(name, base, {key: (hints[key], declared[key]) for key in fields})


class Flow:
    """All the routines of one game. The first is `play`."""

    def __init__(self, play: FunctionType, state: type[Record], rules: type[Record]) -> None:
        self.sources = Sources(play)
        self.results = Results(self.sources)
        self.routines: dict[tuple[Source, tuple[Held | None, ...]], Routine] = {}
        source = self.sources.of(play)
        if source is None:
            raise FlowError(
                "`play` must be made with `def` in a file or a notebook, as simkit reads its source"
            )
        names = [each.arg for each in source.tree.args.args]
        if len(names) != 3:
            raise source.refuse(source.tree, "`play` must take the state, the rules and the context.")
        roots: dict[str, type[Record]] = {"state": state, "rules": rules, "ctx": Context}
        aliases = [Alias(root, record._struct, is_root=True) for root, record in roots.items()]
        self.play = self._routine(source, dict(zip(names, aliases, strict=True)))

    def _routine(self, source: Source, parameters: Mapping[str, Held | None]) -> Routine:
        key = (source, tuple(parameters.values()))
        if key in self.routines:
            return self.routines[key]
        arguments = source.tree.args
        if source.yields or arguments.vararg or arguments.kwarg:
            raise source.refuse(source.tree, "A function that asks cannot yield, or take * or ** arguments.")
        routine = self.routines[key] = Routine(source, parameters, self)
        for wait in routine.waits:
            if not wait.is_question:
                callee = self.sources.of(wait.callee)
                assert callee
                passed = routine.values.passed_to(wait.callee, wait.arguments)
                known = {name: held or Plain.WHOLE for name, held in passed.items()}
                routine.callees[wait.after] = self._routine(callee, known)
        return routine

    def record(self, max_depth: int) -> type[Record]:
        """The part of the state that says where the rules have got to."""
        members: dict[str, tuple[Any, Any]] = {"at": (int, field()), "question": (Question, field())}
        frames: Any = List
        for routine in self.routines.values():
            frame = _record(routine.source.function.__name__, routine.fields(), Frame)
            members[routine.name] = (frame, field())
            if results := dict(fields_for("result", routine.result)):
                members[f"{routine.name}_gave"] = (_record("Result", results, Record), field())
            if routine.is_recursive:
                # A call of it sets the frame aside, since an earlier call may still be using it.
                members[f"{routine.name}_outer"] = (frames[frame], field(max_depth))
        return record_of("Flow", Record, members)
