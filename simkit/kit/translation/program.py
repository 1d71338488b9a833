"""Translates a game's functions, and all that they call, in passes until their types are settled."""

from __future__ import annotations

import ast
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from types import FunctionType
from typing import Any

from simkit.kit.internal.collector import collector_paused
from simkit.kit.translation import calls, containers, conversion, expressions, loops, methods, statements
from simkit.kit.translation.body import Body, Consume
from simkit.kit.translation.code import Call, Function, Return, walk
from simkit.kit.translation.emitter import Setting
from simkit.kit.translation.faults import LineFault, refusal_of
from simkit.kit.translation.sequences import UNKNOWN_TEST
from simkit.kit.translation.source import MISSING, Source, global_named, source_of
from simkit.kit.translation.types import (
    FLOAT,
    INT,
    NONE,
    NUMBER,
    SHIFTED,
    UNKNOWN,
    Changes,
    Container,
    Maybe,
    Tuple,
    Type,
    containers_within,
    is_unknown,
    is_zone,
    key_of,
    parts_of,
    told,
)
from simkit.kit.translation.values import NOTHING, SOMETHING, Value, whole
from simkit.kit.translation.variables import Restart

_MOST_PASSES = 60
_RECURSION_LIMIT = 20_000
_TRANSLATING = threading.RLock()


class _Translator(Body):
    """Joins the modules that translate each piece of Python."""

    result_wanted: Type | None = None  # of a function that the engine calls

    def value(self, node: ast.expr) -> Value:
        with self.at(node):
            value = expressions.value(self, node)
            self.zones_met += is_zone(value.type)
            return value
        return SOMETHING

    def items_of(self, node: ast.expr) -> Value:
        return expressions.items_of(self, node)

    def condition(self, node: ast.expr) -> str:
        with self.at(node):
            return expressions.condition(self, node)
        return UNKNOWN_TEST

    def branch(
        self, test: ast.expr, one: Callable[[], Value | None], other: Callable[[], Value | None]
    ) -> Value:
        def given(holds: bool) -> Value | None:
            expressions.narrow(self, test, holds)
            return one() if holds else other()

        return self.choose(self.condition(test), lambda: given(True), lambda: given(False))

    def run(self, nodes: Sequence[ast.stmt]) -> None:
        for node in nodes:
            if self.is_reachable:
                with self.at(node):
                    statements.translate(self, node)

    def assign_to(self, target: ast.expr, value: Value) -> None:
        statements.assign_to(self, target, value)

    def attribute(self, owner: Value, name: str) -> Value:
        return expressions.attribute(self, owner, name)

    def call(self, function: Value, arguments: Sequence[Value], keywords: dict[str, Value]) -> Value:
        return calls.call(self, function, arguments, keywords)

    def call_method(self, owner: Value, name: str, arguments: Sequence[Value]) -> Value:
        return methods.call_method(self, owner, name, arguments, {})

    def call_builtin(
        self, name: str, handler: Any, arguments: Sequence[Value], keywords: dict[str, Value]
    ) -> Value:
        return calls.call_builtin(self, name, handler, arguments, keywords)

    def inline(self, function: Any, *arguments: Value, **keywords: Value) -> Value:
        return calls.inline(self, function, arguments, keywords)

    def each(self, items: Value, consume: Consume, each_once: bool = False) -> None:
        loops.each(self, items, consume, each_once)

    def convert(self, value: Value, wanted: Type) -> Value:
        return conversion.convert(self, value, wanted)

    def container_of(self, type_: Container, items: Sequence[Value]) -> Value:
        return containers.container_of(self, type_, items)

    def stored(self, value: Value) -> Value:
        return loops.stored(self, value)

    def give_back(self, value: Value) -> None:
        value = self.stored(value)
        if self.scope.end:
            self.leave(self.scope.end, value)
            return
        if self.result_wanted is NONE:
            value = NOTHING
        elif self.result_wanted is INT and self.is_reachable:
            if value.type is NONE:
                self.fail(
                    "TypeError",
                    f"{self.function.source.name}() must return a whole number, and returned None",
                )
            else:
                value = whole(
                    conversion.as_int(
                        self, Value(NUMBER, value.parts) if value.type is FLOAT else value, "The result"
                    )
                )
        elif value.type is SHIFTED:
            value = conversion.number(self, value)
        self.add_edge(self.function, value)
        self.is_reachable = False

    def write(self) -> None:
        function, source = self.function, self.function.source
        self.scope.parent = calls.scopes_for(self, source.parent)
        parameters: list[str] = []
        for (owner, name), type_ in function.arguments.items():
            scope = self.scope.of(owner)
            assert scope
            parameters += self.declare((scope, name), type_).parts
        self.run(source.body)
        self.line = getattr(source.tree, "end_lineno", self.line)
        with self.at(source.body[-1]):
            self.give_back(NOTHING)
        edges = self.edges_to(function)
        if self.result_wanted is INT and not edges and not self.faults:
            self.fault("It must return a whole number.")
        result, values = self.joined_values(edges)
        for edge, value in zip(edges, values, strict=True):
            edge.group.body.append(Return(value.parts, line=edge.group.line))
        effects = self.effects_since(0)
        reachable = {each for type_ in function.arguments.values() for each in containers_within(type_)}
        function.changed = effects.changed
        effects.changed = {each.root for each in effects.changed} & reachable
        effects.changes_world |= effects.asks
        function.result, function.effects = self.result_wanted or (result if edges else NONE), effects
        function.parameters, function.body, function.kinds = parameters, self.statements, self.kinds
        function.faults, function.callees = self.faults, self.callees
        function.kept_as = {
            part: f"_{number}{end}"
            for number, value in enumerate(self.numbered, 1)
            for part, (end, _) in zip(value.parts, parts_of(value.type), strict=False)
        }


def _summary_of(function: Function) -> object:
    effects = function.effects
    flags = effects.changes_world, effects.asks, effects.ends, effects.prints
    return (
        key_of(function.result),
        flags,
        effects.moved,
        effects.resized,
        {each.root for each in effects.changed},
    )


class Program(Setting):
    def __init__(self, state: Any, rules: Any, actions: Any, asking_changes_state: bool) -> None:
        self.state, self.rules, self.actions, self.asking_changes_state = (
            state,
            rules,
            actions,
            asking_changes_state,
        )
        self.changes, self.constants, self.moved = Changes(), {}, set()
        self.entries: dict[Function, Type] = {}  # with the result that the engine wants of each
        self._sources: dict[FunctionType, Source | None] = {}
        self._functions: dict[object, Function] = {}
        self._done: set[Function] = set()
        self._under_way: list[Function] = []
        self._read: dict[tuple[int, str], tuple[Callable[[], Any], Any, Any]] = {}

    def source_of(self, function: FunctionType) -> Source | None:
        if function not in self._sources:
            self._sources[function] = source_of(function)
        return self._sources[function]

    def functions_read(self) -> list[FunctionType]:
        return list(self._sources)

    def global_named(self, function: FunctionType, name: str) -> Any:
        return self._noted((id(function), name), lambda: global_named(function, name))

    def attribute_of(self, owner: Any, name: str) -> Any:
        return self._noted((id(owner), name), lambda: getattr(owner, name, MISSING))

    def _noted(self, key: tuple[int, str], read: Callable[[], Any]) -> Any:
        if key not in self._read:
            thing = read()
            self._read[key] = read, thing, repr(thing) if isinstance(thing, list | dict | set) else None
        return self._read[key][1]

    def is_stale(self) -> bool:
        """Whether a function or a constant has been defined again since, as happens in a notebook."""
        for read, then, text in self._read.values():
            now = read()
            if (now is not then and not (callable(now) and now == then)) or (text and text != repr(now)):
                return True
        return False

    def add_entry(
        self, function: FunctionType, what: str, arguments: dict[str, Type], result: Type
    ) -> Function | None:
        """`arguments` has the usual name of each. None if the function's source cannot be read."""
        source = self.source_of(function)
        if source is None:
            return None
        declared = source.tree.args
        names = [each.arg for each in (*declared.posonlyargs, *declared.args)]
        has_too_few = len(names) < len(arguments) and not declared.vararg
        if has_too_few or len(names) - len(declared.defaults) > len(arguments):
            place = source.file, source.tree.lineno
            raise refusal_of([LineFault(*place, f"`{what}` must take ({', '.join(arguments)}).")])
        types = list(arguments.values())
        entry = Function(source, {(source, name): type_ for name, type_ in zip(names, types, strict=False)})
        if declared.vararg:
            entry.arguments[source, declared.vararg.arg] = Tuple(tuple(types[len(names) :]))
        self.entries[entry] = result
        return entry

    def under_way(self, source: Source) -> list[Function]:
        return [function for function in self._under_way if function.source is source]

    def translated(self, source: Source, arguments: dict[tuple[Source, str], Type]) -> Function:
        key = source, tuple((name, key_of(type_)) for name, type_ in arguments.items())
        function = self._functions.setdefault(key, Function(source, arguments))
        if function in self._under_way:
            function.is_recursive = True
        elif function not in self._done:
            self._translate(function)
        return function

    def _translate(self, function: Function) -> None:
        before = _summary_of(function)
        self._under_way.append(function)
        while True:
            translator = _Translator(function, self)
            translator.result_wanted = self.entries.get(function)
            try:
                translator.write()
                break
            except Restart:
                continue
        self._under_way.pop()
        self._done.add(function)
        if function.is_recursive and _summary_of(function) != before:
            self.changes.count += 1

    def reached(self) -> list[Function]:
        return list(dict.fromkeys(each for entry in self.entries for each in entry.reached()))

    def translate(self) -> list[LineFault]:
        """Gives the faults."""
        with _TRANSLATING, _deep_recursion():
            for _ in range(_MOST_PASSES):
                self.changes.count, self._done = 0, set()
                for entry in self.entries:
                    self._translate(entry)
                if self.changes.count == 0:
                    faults = self._faults()
                    if faults or not self._settle_the_unknown():
                        return faults
        first = next(iter(self.entries)).source
        return [
            LineFault(
                first.file,
                first.tree.lineno,
                "The types of these rules never settle. Look for a value that nests ever deeper.",
            )
        ]

    def _faults(self) -> list[LineFault]:
        """Where a function is sound for other arguments, a call that passes odd ones is at fault too."""
        functions = self.reached()
        faults = [fault for function in functions for fault in function.faults]
        for caller in functions:
            for call in walk(caller.body):
                if (
                    isinstance(call, Call)
                    and call.callee.faults
                    and (odd := _odd_argument(call.callee, functions))
                ):
                    faults.append(LineFault(caller.source.file, call.line, odd))
        return faults

    def _settle_the_unknown(self) -> bool:
        """A container that nothing is ever put in may as well hold numbers. Says whether there was one."""
        functions = self.reached()
        made = [type_ for function in functions for type_ in function.containers.values()]
        for type_ in (*made, *self.constants.values()):
            if is_unknown(type_.item) or is_unknown(type_.value):
                is_empty = is_unknown(type_.item)
                type_.admit(_with_numbers(type_.item), _with_numbers(type_.value))
                if is_empty:
                    type_.note("never filled")
        for function in functions:
            if self.changes.count == 0 and function.is_recursive and is_unknown(function.result):
                function.result = INT  # it never returns
                self.changes.count += 1
        return self.changes.count > 0


def _with_numbers(type_: Type) -> Type:
    """In place of whatever is unknown."""
    if isinstance(type_, Tuple):
        return Tuple(tuple(map(_with_numbers, type_.items)), type_.named)
    if isinstance(type_, Maybe):
        return Maybe(_with_numbers(type_.inner))
    return INT if type_ is UNKNOWN else type_


def _odd_argument(faulty: Function, functions: Sequence[Function]) -> str | None:
    for other in functions:
        if other.source is faulty.source and len(set(other.faults)) < len(set(faulty.faults)):
            for key, given in faulty.arguments.items():
                usual = other.arguments.get(key, UNKNOWN)
                if not is_unknown(given) and not is_unknown(usual) and told(given) != told(usual):
                    name = faulty.source.name
                    return (
                        f"{name}() gets {told(given)} for {key[1]!r} here, which it cannot use. Elsewhere"
                        f" it gets {told(usual)}."
                    )
    return None


@contextmanager
def _deep_recursion() -> Iterator[None]:
    """Translation goes some dozens of calls deeper for each call of the author's."""
    usual = sys.getrecursionlimit()
    sys.setrecursionlimit(max(usual, _RECURSION_LIMIT))
    try:
        with collector_paused():
            yield
    finally:
        sys.setrecursionlimit(usual)
