"""Writes the two functions of a routine: one that plays on, and one that lists the moves at its questions.

The first has a case for each block that can be entered from more than one place, or after a wait:

    if _at == 7:
        seat = _frame.kept_seat       # what was kept
        ...                           # the author's statements
        _at = 3                       # on to a later case
    if _at == 3:
        _frame.kept_seat = seat       # what will be needed; the rest of the frame is zeroed
        _flow.at = 9
        return WAITING                # or, when the routine ends, the block at which its caller goes on
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from types import FunctionType

from simkit.kit.lowering.blocks import Block, Branch, Jump, Wait, successors
from simkit.kit.lowering.emitting import define
from simkit.kit.lowering.finishing import Definitions, Finisher, at_line, uses_heap
from simkit.kit.lowering.ordering import goes_round, in_running_order
from simkit.kit.lowering.routines import Flow, Routine, needing_fields
from simkit.kit.memory import viewer
from simkit.kit.runtime import heap, images, primitives, questions, records
from simkit.kit.sealed import Sealing
from simkit.kit.translation.code import Ask, Assign, Call, Do, If, Seal, Statement, While
from simkit.kit.translation.liveness import live_on_entry
from simkit.kit.translation.types import Kind, Ref
from simkit.kit.translation.values import as_word, call_of, from_word

PLAYING = "_state, _rules, _ctx, _move, _laps, _at"  # the parameters of a function that plays on
WAITING = -1  # what it returns once a question is asked, or the game is over
KEPT_FIELD = "_kept"


class Writer(Finisher):
    """`written` holds the writers of the routines that this one calls directly."""

    def __init__(
        self,
        routine: Routine,
        flow: Flow,
        definitions: Definitions,
        max_depth: int,
        sealing: Sealing,
        written: Mapping[Routine, Writer],
    ) -> None:
        super().__init__(routine.function, definitions)
        self._routine, self._flow, self._max_depth = routine, flow, max_depth
        self._written, self._sealing = written, sealing
        self._globals: dict[str, object] = {}
        self._fields = routine.fields()
        self._resumes = {wait.after: wait for wait in routine.waits}
        ways_in = Counter(each for block in routine.blocks for each in successors(block))
        self._cases = [
            each
            for each in routine.blocks
            if each is routine.blocks[0] or each in self._resumes or ways_in[each] > 1
        ]
        self.lister = self._write_lister()
        self.player = self._write_player()

    def _define(self, parameters: list[str], body: list[Statement]) -> FunctionType:
        source = self.function.source
        opening = [Assign(["_flow"], ["_state._flow"]), Assign(["_frame"], [f"_flow.{self._routine.name}"])]
        defined = define(
            source, parameters, [at_line(each, source.tree.lineno) for each in (*opening, *body)]
        )
        defined.__globals__.update(self._globals)
        self.link(defined)
        return defined

    def _write_lister(self) -> FunctionType | None:
        """None if the routine asks nothing itself."""
        cases: list[Statement] = []
        for wait in reversed(self._routine.waits):
            if isinstance(ask := wait.statement, Ask):
                listing = [at_line(each, ask.line) for each in self._listing(ask)]
                test = f"_flow.at == {self._routine.number_of(wait.after)}"
                cases = [If(test, listing, cases, line=ask.line)] if cases else listing
        return self._define(["_state", "_rules", "_moves"], cases) if cases else None

    def _listing(self, ask: Ask) -> list[Statement]:
        needed = self._routine.in_order(live_on_entry(ask.listing))
        kinds, opening = self.function.kinds, []
        if uses_heap(self.definitions.names_in(ask.listing)) or any(
            self._flow.is_on_the_heap(kinds[name]) for name in needed
        ):
            keeps = self._flow.keeps_containers
            opening = [
                Do(
                    call_of(images.unpack_kept, f"_state.{KEPT_FIELD}", "_state", "_rules")
                    if keeps
                    else call_of(heap.begin_step)
                )
            ]
        return [*opening, *self._load(needed), *self.finished(ask.listing)]

    def _write_player(self) -> FunctionType:
        body: list[Statement] = []
        for group in in_running_order(self._cases, self._routine):
            cases: list[Statement] = [self._case(block) for block in group]
            if goes_round(group, self._routine):
                cases = [
                    While(cases, " or ".join(f"_at == {self._routine.number_of(block)}" for block in group))
                ]
            body += cases
        return self._define([PLAYING], [*body, Do("return _at")])

    def _case(self, block: Block) -> Statement:
        routine, opening = self._routine, []
        if block in self._resumes:
            wait = self._resumes[block]
            opening = [at_line(each, wait.statement.line) for each in self._resume(wait)]
        elif block is self._cases[0]:
            opening = [
                *self._load(routine.parameters),
                *self.zeros(routine.live_on_entry.difference(routine.parameters)),
            ]
        return If(f"_at == {routine.number_of(block)}", [*opening, *self._block(block)])

    def _block(self, block: Block) -> list[Statement]:
        body = self.finished(block.statements)
        if block.endless_loop:
            body.insert(
                0, Assign(["_laps"], [call_of(questions.another_lap, "_laps")], line=block.endless_loop.line)
            )
        match block.exit:
            case Jump(target):
                body += self._go_to(target)
            case Branch(branch, then, otherwise):
                body.append(If(branch.test, self._go_to(then), self._go_to(otherwise), line=branch.line))
            case Wait(statement) as wait:
                waiting = (
                    self._ask(statement, wait)
                    if isinstance(statement, Ask)
                    else self._call_routine(statement, wait)
                )
                body += [at_line(each, statement.line) for each in waiting]
        return body

    def _go_to(self, block: Block) -> list[Statement]:
        if block in self._cases:
            return [
                Assign(["_at"], [str(self._routine.number_of(block))], line=self.function.source.tree.lineno)
            ]
        return self._block(block)

    def returning(self, values: Sequence[str]) -> list[Statement]:
        routine = self._routine
        if routine is self._flow.play:
            return [Do("_state.over = True"), *self.ending()]
        results = zip(routine.results.items(), values, strict=True)
        stores = [
            each
            for (field, kind), value in results
            for each in self._store(f"_flow.{routine.name}_gave.{field}", value, kind)
        ]
        zeros = [Do(f"_frame.{name} = 0") for name in self._fields]
        return [*stores, Assign(["_at"], ["_frame._back"]), Do("_frame._back = 0"), *zeros, Do("return _at")]

    def ending(self) -> list[Statement]:
        return [Do(f"return {WAITING}")]

    def other(self, statement: Statement) -> list[Statement]:
        if not isinstance(statement, Seal):
            return [statement]
        assert self.lister
        self._globals.setdefault("_seal", self._sealing.sealer(self.lister))
        sealed = f"{statement.sealed}[_state.actor]"
        return [Do(f"_seal(_state, _rules, _ctx, {sealed}, {statement.choice}, {statement.or_else})")]

    def _ask(self, ask: Ask, wait: Wait) -> list[Statement]:
        pose = Do(call_of(questions.pose, "_state", *ask.question))
        return [
            pose,
            *self._save(wait),
            Do(f"_flow.at = {self._routine.number_of(wait.after)}"),
            *self.ending(),
        ]

    def _call_routine(self, call: Call, wait: Wait) -> list[Statement]:
        callee = self._routine.callees[wait.after]
        given = {
            name: code
            for name, code in zip(callee.function.parameters, call.arguments, strict=True)
            if callee.field_for(name) in callee.parameter_fields()
        }
        body: list[Statement] = [Assign([f"_given_{name}"], [code]) for name, code in given.items()]
        body += self._save(wait)
        frame, back = f"_flow.{callee.name}", self._routine.number_of(wait.after)
        if callee.is_recursive:
            body.append(Do(call_of(questions.set_aside, frame, f"{frame}_outer", self._max_depth)))
        for name in given:
            body += self._store(
                f"{frame}.{callee.field_for(name)}", f"_given_{name}", callee.function.kinds[name]
            )
        body.append(Do(f"{frame}._back = {back}"))
        if callee.leads_to_recursion:
            return [*body, Do(f"return {callee.first}")]
        player = f"_play_{callee.name}"
        self._globals[player] = self._written[callee].player
        has_waited = f"{player}(_state, _rules, _ctx, _move, _laps, {callee.first}) == {WAITING}"
        return [*body, If(has_waited, self.ending()), Assign(["_at"], [str(back)])]

    def _resume(self, wait: Wait) -> list[Statement]:
        loads = self._load(self._routine.kept_over(wait))
        if isinstance(wait.statement, Ask):
            return [*loads, Assign([wait.statement.target], ["_move"])]
        callee = self._routine.callees[wait.after]
        frame = f"_flow.{callee.name}"
        results = zip(wait.statement.targets, callee.results.items(), strict=True)
        body: list[Statement] = [
            Assign([name], [self._read(f"{frame}_gave.{field}", kind)]) for name, (field, kind) in results
        ]
        body += [Do(f"{frame}_gave.{field} = 0") for field in needing_fields(callee.results)]
        if callee.is_recursive:
            body.append(Do(call_of(questions.take_back, frame, f"{frame}_outer")))
        return [*body, *loads]

    def _save(self, wait: Wait) -> list[Statement]:
        routine, body = self._routine, []
        kept = routine.kept_over(wait)
        for name in kept:
            body += self._store(f"_frame.{routine.field_for(name)}", name, self.function.kinds[name])
        used = set(map(routine.field_for, kept))
        return [*body, *(Do(f"_frame.{field} = 0") for field in self._fields if field not in used)]

    def _load(self, names: Iterable[str]) -> list[Statement]:
        fields = {name: f"_frame.{self._routine.field_for(name)}" for name in names}
        return [
            Assign([name], [self._read(field, self.function.kinds[name])]) for name, field in fields.items()
        ]

    def _store(self, field: str, value: str, kind: Kind) -> list[Statement]:
        if isinstance(kind, Ref) and kind.is_root:
            return []
        if self._flow.is_on_the_heap(kind):
            value = call_of(
                images.kept, call_of(records.pin, as_word(value, kind)) if isinstance(kind, Ref) else value
            )
        elif isinstance(kind, Ref):
            value = call_of(primitives.offset_of, value, f"_{kind.root}")
        return [Do(f"{field} = {value}")]

    def _read(self, field: str, kind: Kind) -> str:
        if not isinstance(kind, Ref):
            return {"bool": f"{field} != 0", "container": call_of(images.unkept, field)}.get(kind, field)
        if kind.is_root:
            return f"_{kind.root}"
        if self._flow.is_on_the_heap(kind):
            return from_word(call_of(records.unpin, call_of(images.unkept, field)), kind)
        return call_of(viewer(kind.layout), f"_{kind.root}", field)
