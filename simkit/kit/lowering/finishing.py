"""Finishes the functions that ask nothing: their calls, their returns, and their care of the heap."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from hashlib import sha256
from types import FunctionType

from simkit.kit.lowering.emitting import define
from simkit.kit.memory import Row, Struct
from simkit.kit.runtime import aliases, containers, heap, host, images, memo, primitives, records
from simkit.kit.text import number_for
from simkit.kit.translation.code import (
    Ask,
    Assign,
    Call,
    Do,
    End,
    Exit,
    Function,
    Group,
    If,
    Labelled,
    Return,
    Statement,
    walk,
)
from simkit.kit.translation.liveness import expressions_of, live_on_entry, read_by
from simkit.kit.translation.records import lies_within
from simkit.kit.translation.types import Kind, Ref, containers_within, kinds_of
from simkit.kit.translation.values import HELPERS, as_word, call_of, from_word, tuple_code, use, zero_of

HIDDEN = ("_state", "_rules")  # a function gets these from its caller, if it needs them
_ON_THE_HEAP = {module.__name__ for module in (containers, heap, host, images, memo, records, aliases)}


def may_move(kind: Kind, moved: Iterable[Row | Struct]) -> bool:
    if not isinstance(kind, Ref) or kind.is_root or kind.root == "rules":
        return False
    return any(lies_within(kind.layout, layout) for layout in moved)


def every_statement(statements: Sequence[Statement]) -> list[Statement]:
    """Those that list options too."""
    own = list(walk(statements))
    return [*own, *(each for ask in own if isinstance(ask, Ask) for each in walk(ask.listing))]


class Definitions:
    """The Python functions of one program."""

    def __init__(self, functions: Sequence[Function]) -> None:
        self._functions = functions
        self._defined: dict[Function, FunctionType] = {}
        self._own_names: dict[Function, frozenset[str]] = {}
        self._names: dict[Function, frozenset[str]] = {}

    def names_in(self, statements: Sequence[Statement]) -> frozenset[str]:
        """The helpers and hidden arguments that they use, themselves or through their calls."""
        every = every_statement(statements)
        callees = {each.callee for each in every if isinstance(each, Call)}
        return _names_in(every).union(*map(self.names_used_by, callees))

    def names_used_by(self, function: Function) -> frozenset[str]:
        if function not in self._names:
            for each in function.reached():
                if each not in self._own_names:
                    self._own_names[each] = _names_in(every_statement(each.body)) | _names_added_to(each)
            self._names[function] = frozenset[str]().union(
                *(self._own_names[each] for each in function.reached())
            )
        return self._names[function]

    def is_changed_by_a_caller(self, function: Function) -> bool:
        """Whether a container that it gives may be. If not, all its callers can share one."""
        given, own = set(containers_within(function.result)), set(function.reached())
        return any(
            each.root in given for other in self._functions if other not in own for each in other.changed
        )

    def hidden_arguments(self, function: Function) -> list[str]:
        names = self.names_used_by(function)
        return [
            name
            for name in HIDDEN
            if name in names or (name == "_rules" and use(containers.new_container) in names)
        ]

    def of(self, function: Function, is_entry: bool = False) -> FunctionType:
        if function not in self._defined:
            writer = _PlainWriter(function, self, is_entry)
            self._defined[function] = defined = writer.define()
            writer.link(defined)
        return self._defined[function]


def _names_in(statements: Iterable[Statement]) -> frozenset[str]:
    names = {name for each in statements for name in read_by(each) if name in HELPERS or name in HIDDEN}
    return frozenset(names)


def _names_added_to(function: Function) -> set[str]:
    return {
        *(["_state"] if function.effects.ends else []),
        *([use(heap.enter)] if function.is_recursive and not function.effects.asks else []),
    }


def uses_heap(names: Iterable[str]) -> bool:
    return any(name in HELPERS and HELPERS[name].__module__ in _ON_THE_HEAP for name in names)


class Finisher:
    """Turns calls, returns and moves of records into plain statements.

    writing.py has a subclass for routines.
    """

    def __init__(self, function: Function, definitions: Definitions) -> None:
        self.function, self.definitions = function, definitions
        self._callees: dict[Function, str] = {}
        self._labels: dict[Labelled, Labelled] = {}

    def returning(self, values: Sequence[str]) -> list[Statement]:
        raise NotImplementedError

    def ending(self) -> list[Statement]:
        """What follows once `over` is set."""
        raise NotImplementedError

    def other(self, statement: Statement) -> list[Statement]:
        return [statement]

    def link(self, defined: FunctionType) -> None:
        for callee, name in list(self._callees.items()):
            if name in defined.__code__.co_names:
                defined.__globals__[name] = self.definitions.of(callee)

    def zeros(self, names: Iterable[str]) -> list[Statement]:
        """For the locals that only some paths set."""
        kinds, line = self.function.kinds, self.function.source.tree.lineno
        return [Assign([name], [zero_of(kinds[name])], line=line) for name in sorted(names) if name in kinds]

    def finished(self, statements: Sequence[Statement]) -> list[Statement]:
        return [
            at_line(each, statement.line) for statement in statements for each in self._finished(statement)
        ]

    def _finished(self, statement: Statement) -> list[Statement]:
        match statement:
            case If(test, [Do(conditional=str(code))], []):
                return [Do(code.format(test))]
            case If(test, then, otherwise):
                return [If(test, self.finished(then), self.finished(otherwise))]
            case Labelled():
                label = self._labels[statement] = Labelled()
                label.body = self.finished(statement.body)
                return [label]
            case Exit(label):
                return [Exit(self._labels[label])]
            case Group(body):
                return [replace(statement, body=self.finished(body))]
            case Return(values):
                return self.returning(values)
            case End():
                return [Do("_state.over = True"), *self.ending()]
            case Call():
                return self._call(statement)
            case Do(code, moved) if moved:
                return self._with_pins(Do(code), statement.live_after, moved)
        return self.other(statement)

    def _call(self, call: Call) -> list[Statement]:
        callee = call.callee
        name = self._callees.setdefault(callee, f"_call{len(self._callees)}_{callee.source.name.strip('<>')}")
        code = f"{name}({', '.join([*call.arguments, *self.definitions.hidden_arguments(callee)])})"
        statements = self._with_pins(
            Assign(call.targets, [code]) if call.targets else Do(code), call.live_after, callee.effects.moved
        )
        return [*statements, If("_state.over", self.ending())] if callee.effects.ends else statements

    def _with_pins(
        self, statement: Statement, live: Iterable[str], moved: set[Row | Struct]
    ) -> list[Statement]:
        kinds = self.function.kinds
        names = (
            sorted(name for name in live if name in kinds and may_move(kinds[name], moved)) if moved else []
        )
        pins = [Assign([f"_pin{name}"], [call_of(records.pin, as_word(name, kinds[name]))]) for name in names]
        unpins = [
            Assign([name], [from_word(call_of(records.unpin, f"_pin{name}"), kinds[name])]) for name in names
        ]
        return [*pins, statement, *reversed(unpins)]


def at_line(statement: Statement, line: int) -> Statement:
    """It and those within it get this line, unless they have one."""
    if not statement.line:
        statement.line = line
        for body in statement.inner:
            for each in body:
                at_line(each, line)
    return statement


class _PlainWriter(Finisher):
    def __init__(self, function: Function, definitions: Definitions, is_entry: bool) -> None:
        super().__init__(function, definitions)
        self._is_entry, self._names = is_entry, definitions.names_used_by(function)
        effects, self._result = function.effects, kinds_of(function.result)
        allocates = any(
            use(each) in self._names for each in (containers.new_container, records.new_record, host.perform)
        )
        is_tidy = allocates and not is_entry and not effects.changed and not effects.moved
        lives_on = any(
            kind == "container" or (isinstance(kind, Ref) and kind.root is None) for kind in self._result
        )
        self._releases = is_tidy and not lives_on
        self._is_remembered = (
            is_tidy and use(containers.new_container) in self._names and _depends_only_on_the_rules(function)
        )

    def define(self) -> FunctionType:
        function = self.function
        hidden = self.definitions.hidden_arguments(function)
        opening = self.zeros(live_on_entry(function.body).difference(function.parameters))
        if self._is_entry:
            opening += [
                Assign([name], [given])
                for name, given in zip(HIDDEN, function.parameters, strict=False)
                if name in hidden
            ]
            opening += (
                [Do(call_of(heap.begin_step)), Do(call_of(memo.make_room))] if uses_heap(self._names) else []
            )
        if self._is_remembered:
            opening += self._recalling(hidden)
        if function.is_recursive:
            opening.append(If(call_of(heap.enter), [_return([zero_of(kind) for kind in self._result])]))
        if self._releases:
            opening.append(Assign(["_mark"], [call_of(heap.mark)]))
        body = [
            *(at_line(each, function.source.tree.lineno) for each in opening),
            *self.finished(function.body),
        ]
        return define(function.source, [*function.parameters, *([] if self._is_entry else hidden)], body)

    def _recalling(self, hidden: list[str]) -> list[Statement]:
        function = self.function
        every = [
            (
                type(each).__name__,
                getattr(each, "targets", ()),
                expressions_of(each),
                [len(body) for body in each.inner],
            )
            for reached in function.reached()
            for each in walk(reached.body)
        ]
        key = [
            str(number_for(sha256(repr(every).encode()).hexdigest())),
            call_of(primitives.serial_of, "_rules"),
        ]
        key += [as_word(name, function.kinds[name]) for name in function.parameters]
        key += ["_state.players"] if "_state" in hidden else []
        values, is_ever_changed = [], self.definitions.is_changed_by_a_caller(function)
        for place, kind in enumerate(self._result):
            word = call_of(primitives.peek, "_found", place)
            if kind == "container" and is_ever_changed:
                word = f"({call_of(containers.copy_of, word)} if {word} else 0)"
            values.append(from_word(word, kind))
        return [
            Assign(["_key"], [tuple_code(key)]),
            Assign(["_found"], [call_of(memo.recall, "_key")]),
            If("_found", [_return(values)]),
        ]

    def returning(self, values: Sequence[str]) -> list[Statement]:
        results = [f"_result{place}" for place in range(len(values))]
        closing = []
        if self._is_remembered:
            words = [as_word(*pair) for pair in zip(results, self._result, strict=True)]
            held = sum(1 << place for place, kind in enumerate(self._result) if kind == "container")
            closing.append(Do(call_of(memo.remember, "_key", tuple_code(words), held)))
        if self._releases:
            closing.append(Do(call_of(heap.release, "_mark")))
        if self.function.is_recursive:
            closing.append(Do(call_of(heap.leave)))
        if self._is_entry and self.function.effects.moved:
            closing.append(Do(call_of(records.check_shared)))
        if not closing:
            return [_return(values)]
        return [*([Assign(results, values)] if values else []), *closing, _return(results)]

    def ending(self) -> list[Statement]:
        return self.returning([zero_of(kind) for kind in self._result])


def _return(values: Sequence[str]) -> Statement:
    return Do(f"return {', '.join(values)}")


def _depends_only_on_the_rules(function: Function) -> bool:
    """And gives what the memo can hold: numbers, rows of tables, and containers of those."""
    effects = function.effects
    if effects.changes_world or effects.prints or not 0 < len(kinds_of(function.result)) <= heap.MAX_WIDTH:
        return False
    kinds = [function.kinds[name] for name in function.parameters]
    for container in containers_within(function.result):
        if container.kind in ("generator", "view"):
            return False
        kinds += [*kinds_of(container.item), *kinds_of(container.value)]
    results = kinds_of(function.result)
    kinds += [kind for kind in results if kind != "container"]
    is_plain = all(kind.root == "rules" if isinstance(kind, Ref) else kind != "container" for kind in kinds)
    return is_plain and results.count("container") <= 1
