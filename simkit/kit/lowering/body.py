"""Writes the statements of one function, and follows the type of each variable through its branches and loops.

The modules that translate each piece of Python are functions of a Body. They call one another through its
abstract methods, which program.py supplies.
"""

from __future__ import annotations

import ast
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from types import FunctionType
from typing import Any, NamedTuple, TypeVar

from simkit.kit.lowering.code import (
    Assign,
    Do,
    Effects,
    Exit,
    Function,
    Group,
    If,
    Labelled,
    Raise,
    Statement,
)
from simkit.kit.lowering.faults import LineFault
from simkit.kit.lowering.scopes import Edge, Key, Scope, Variable, Variables
from simkit.kit.lowering.source import Source
from simkit.kit.lowering.types import (
    UNKNOWN,
    Changes,
    Conflict,
    Container,
    Fault,
    Kind,
    Tuple,
    Type,
    containers_within,
    is_a,
    join_all,
    key_of,
    parts_of,
)
from simkit.kit.lowering.values import NOTHING, SOMETHING, Value, is_literal, names_in, negated

S = TypeVar("S", bound=Statement)
Consume = Callable[[Value], None]

_RESERVED = {
    "abs",
    "bool",
    "float",
    "int",
    "len",
    "max",
    "min",
    "range",
    "round",
}  # translated code calls these
_MOST_RETRIES = 30
STALE = "a generator that was made before what it reads was changed. Make it a list, with square brackets"


class Restart(Exception):
    """A variable turns out to be read where it may not be set, so the function must be translated again."""


class Setting(ABC):
    """What all the functions of one translation share."""

    changes: Changes
    constants: dict[str, Container]  # the type of each constant container, by how it is written
    actions: Any  # the game's kinds of move
    state: Any  # its two records
    rules: Any
    asking_changes_state: bool
    has_signed_items = False  # whether a move may have a negative item

    @abstractmethod
    def source_of(self, function: FunctionType) -> Source | None: ...

    @abstractmethod
    def global_named(self, function: FunctionType, name: str) -> Any: ...

    @abstractmethod
    def attribute_of(self, owner: Any, name: str) -> Any: ...

    @abstractmethod
    def translated(self, source: Source, arguments: dict[tuple[Source, str], Type]) -> Function: ...


class Mark(NamedTuple):
    """How much had been noted at some moment, so as to ask what has happened since, or to take it back."""

    log: int
    assigned: int
    read: int
    edges: int
    faults: int
    callees: int
    numbered: int
    scopes: int
    variables: Variables
    is_reachable: bool
    sites: dict[object, int]


class Body(ABC):
    def __init__(self, function: Function, setting: Setting) -> None:
        self.function, self.setting = function, setting
        self.statements: list[Statement] = []
        self.variables: Variables = {}
        self.is_reachable = True
        self.kinds: dict[str, Kind] = {}
        self.line, self.file_line = (
            function.source.tree.lineno,
            (function.source.file, function.source.tree.lineno),
        )
        self.log: list[Effects] = []
        self.assigned: list[Key] = []
        self.was_read: list[Key | Container] = []
        self.edges: list[Edge] = []
        self.faults: list[LineFault] = []
        self.callees: list[Function] = []
        self.numbered: list[
            Value
        ] = []  # the temporaries that may be kept over a question, in the source's order
        self.zones_met = 0
        self.scope_count = 0
        self.inlined = 0  # how many functions are being, within one another
        self.scope = Scope(function.source, None, (), 0, is_named=True)
        self._storage: dict[tuple[Key, str, Kind], str] = {}
        self._site: object = ()
        self._sites: dict[object, int] = {}
        self._has_generators = False
        self._varying: set[str] = set()

    @abstractmethod
    def value(self, node: ast.expr) -> Value:
        """After a fault, which is noted, its type is UNKNOWN."""

    @abstractmethod
    def items_of(self, node: ast.expr) -> Value:
        """As value(), for a caller that only goes through the items, and changes nothing meanwhile."""

    @abstractmethod
    def condition(self, node: ast.expr) -> str: ...

    @abstractmethod
    def branch(
        self, test: ast.expr, one: Callable[[], Value | None], other: Callable[[], Value | None]
    ) -> Value:
        """As choose(), for a test of the author's."""

    @abstractmethod
    def give_back(self, value: Value) -> None:
        """Writes a `return`."""

    @abstractmethod
    def attribute(self, owner: Value, name: str) -> Value: ...

    @abstractmethod
    def call_method(self, owner: Value, name: str, arguments: Sequence[Value]) -> Value: ...

    @abstractmethod
    def call_builtin(
        self, name: str, handler: Any, arguments: Sequence[Value], keywords: dict[str, Value]
    ) -> Value: ...

    @abstractmethod
    def container_of(self, type_: Container, items: Sequence[Value]) -> Value: ...

    @abstractmethod
    def run(self, statements: Sequence[ast.stmt]) -> None: ...

    @abstractmethod
    def assign_to(self, target: ast.expr, value: Value) -> None: ...

    @abstractmethod
    def call(self, function: Value, arguments: Sequence[Value], keywords: dict[str, Value]) -> Value: ...

    @abstractmethod
    def inline(self, function: Any, *arguments: Value, **keywords: Value) -> Value:
        """Writes one of the library's functions here, for these arguments."""

    @abstractmethod
    def each(self, items: Value, consume: Consume, each_once: bool = False) -> None:
        """Writes a loop, whose body `consume` writes. With `each_once`, it may skip repeats."""

    @abstractmethod
    def convert(self, value: Value, wanted: Type) -> Value:
        """To a type that join() gave."""

    @abstractmethod
    def stored(self, value: Value) -> Value:
        """A Lazy as a container, and any other value as it is."""

    # Where translation has got to

    def at(self, node: ast.AST) -> _At:
        """A fault within the block is noted at this node's line, and translation goes on after it."""
        return _At(self, node)

    def fault(self, reason: str) -> None:
        self.faults.append(LineFault(*self.file_line, reason))

    def next_site(self, tag: object) -> object:
        """Names the present place, in the same way in every pass."""
        self._sites[tag] = self._sites.get(tag, 0) + 1
        return self._site, tag, self._sites[tag]

    def container_type(self, kind: str, factory: Any = None) -> Container:
        site, known = self.next_site((kind, factory)), self.function.containers
        if site not in known:
            known[site] = Container(kind, self.setting.changes, factory)
            if kind == "dict":
                known[site]._value = UNKNOWN
        return known[site]

    def new_scope(self, source: Source, parent: Scope | None) -> Scope:
        self.scope_count += 1
        return Scope(source, parent, self.next_site(source), self.scope_count)

    @contextmanager
    def within(self, scope: Scope) -> Iterator[None]:
        outer, self.scope = self.scope, scope
        try:
            yield
        finally:
            self.scope = outer

    def forget(self, scope: Scope) -> None:
        self.variables = {key: each for key, each in self.variables.items() if key[0] is not scope}

    def mark(self) -> Mark:
        lists = self.log, self.assigned, self.was_read, self.edges, self.faults, self.callees, self.numbered
        counts: Any = (*map(len, lists), self.scope_count)
        return Mark(*counts, dict(self.variables), self.is_reachable, self._sites.copy())  # type: ignore[call-arg]

    def take_back(self, mark: Mark) -> None:
        """All but the statements, which the caller has captured."""
        lists = self.log, self.assigned, self.was_read, self.edges, self.faults, self.callees, self.numbered
        for noted, count in zip(lists, mark, strict=False):
            del noted[count:]
        self.variables, self.is_reachable, self._sites = (
            dict(mark.variables),
            mark.is_reachable,
            mark.sites.copy(),
        )

    # Statements and effects

    def emit(self, statement: S) -> S:
        statement.line = self.line
        if self.is_reachable:
            self.statements.append(statement)
        return statement

    def do(self, code: str) -> None:
        self.emit(Do(code))

    def fail(self, error: str, message: str) -> None:
        self.emit(Raise(f"{error}({message!r})"))
        self.is_reachable = False

    def fail_unless(self, test: str, error: str, message: str) -> None:
        if test != "True":
            self.emit(If(negated(test), [Raise(f"{error}({message!r})", line=self.line)]))

    @contextmanager
    def capturing(self, statements: list[Statement] | None = None) -> Iterator[list[Statement]]:
        outer, self.statements = self.statements, [] if statements is None else statements
        try:
            yield self.statements
        finally:
            self.statements = outer

    def note(self, effects: Effects) -> None:
        self.log.append(effects)
        self._spoil_generators(effects, None)

    def effects_since(self, log: int) -> Effects:
        total = Effects()
        for effects in self.log[log:]:
            total.add(effects)
        return total

    def has_had_effects(self, mark: Mark) -> bool:
        """On anything that was there at the mark."""
        effects = self.effects_since(mark.log)
        if (
            effects.changes_world
            or effects.asks
            or any(key[0].number <= mark.scopes for key in self.assigned[mark.assigned :])
        ):
            return True
        changed = {each.root for each in effects.changed}
        known = [variable.type for variable in mark.variables.values()]
        scope: Scope | None = self.scope
        while scope:
            known += [value.type for value in scope.fixed.values()]
            scope = scope.parent
        return any(each in changed for type_ in known for each in containers_within(type_))

    def _spoil_generators(self, effects: Effects, assigned: Key | None) -> None:
        """A stored generator is worked out at once. Python's would be later, so nothing may change meanwhile."""
        for key, variable in self.variables.items() if self._has_generators else ():
            if isinstance(variable.type, Container) and is_spoilt(variable.type, effects, [assigned]):
                self.variables[key] = Variable(Conflict(STALE))

    # Variables and temporaries

    def temporary(self, kind: Kind) -> str:
        name = f"_{len(self.kinds)}"
        self.kinds[name] = kind
        return name

    def blank(self, type_: Type) -> Value:
        """New temporaries, which are not set."""
        return Value(type_, tuple(self.temporary(kind) for _, kind in parts_of(type_)))

    def set(self, target: Value, value: Value) -> None:
        pairs = [pair for pair in zip(target.parts, value.parts, strict=False) if pair[0] != pair[1]]
        if pairs:
            self.emit(Assign(*zip(*pairs, strict=True)))

    def copied(self, value: Value) -> Value:
        """As it is now, whatever happens next. A temporary is set only once, so it needs no copy."""
        if all(
            is_literal(part) or (part in self.kinds and part not in self._varying) for part in value.parts
        ):
            return value
        copy = self.blank(value.type)
        self.set(copy, value)
        return copy

    def variable(self, value: Value) -> Value:
        """New temporaries that start with this value, and may change."""
        made = self.blank(value.type)
        self.set(made, value)
        self._varying.update(made.parts)
        return made

    def held(self, value: Value) -> Value:
        """So that it can be used twice, and is worked out once."""
        if value.is_constant or all(part.isidentifier() or is_literal(part) for part in value.parts):
            return value
        return self.copied(value)

    def _slots(self, key: Key, type_: Type) -> Value:
        return Value(type_, tuple(self._slot(key, end, kind) for end, kind in parts_of(type_)))

    def _slot(self, key: Key, end: str, kind: Kind) -> str:
        if (key, end, kind) not in self._storage:
            scope, name = key
            if scope.is_named:
                wanted = f"local{name}" if name.startswith("_") else name
                slot = wanted + end
                while (
                    slot in self.kinds or slot in _RESERVED or (slot != name and slot in scope.source.locals)
                ):
                    slot += "_"
                self.kinds[slot] = kind
            else:
                slot = self.temporary(kind)
            self._storage[key, end, kind] = slot
            self._varying.add(slot)
        return self._storage[key, end, kind]

    def declare(self, key: Key, type_: Type) -> Value:
        """Says that a variable is now set, and gives its parts."""
        self.variables[key] = Variable(type_)
        self._has_generators |= is_a(type_, "generator", "view")
        if (key[0].source, key[1]) in self.function.tracked:
            self.emit(Assign([self._slot(key, "_is_set", "bool")], ["True"]))
        return self._slots(key, type_)

    def assign(self, key: Key, value: Value) -> None:
        value = self.stored(value)
        scope, name = key
        if not scope.is_named and name in scope.source.set_once and not is_a(value.type, "generator", "view"):
            scope.fixed[name] = value if value.is_constant else self.copied(value)
            return
        self._spoil_generators(Effects(), key)
        self.set(self._slots(key, value.type), value)
        self.declare(key, value.type)
        self.assigned.append(key)

    def delete(self, key: Key) -> None:
        self.read(key)
        self.variables[key] = self.variables[key]._replace(may_be_unset=True)
        self._track(key)
        self.emit(Assign([self._slot(key, "_is_set", "bool")], ["False"]))

    def _track(self, key: Key) -> None:
        if (key[0].source, key[1]) not in self.function.tracked:
            self.function.tracked.add((key[0].source, key[1]))
            raise Restart

    def read(self, key: Key) -> Value:
        scope, name = key
        if name in scope.fixed:
            self.was_read += containers_within(scope.fixed[name].type)
            return scope.fixed[name]
        if not self.is_reachable:
            return SOMETHING
        self.was_read.append(key)
        if key not in self.variables:
            self._track(key)
            self.fail("UnboundLocalError", f"{name!r} is read before it is set")
            return SOMETHING
        type_, may_be_unset = self.variables[key]
        if isinstance(type_, Conflict):
            advice = "" if type_.reason == STALE else " Give it one type on every path, or use two names."
            raise Fault(f"Here {name!r} holds {type_.reason}.{advice}")
        if may_be_unset:
            self.fail_unless(
                self._slot(key, "_is_set", "bool"), "UnboundLocalError", f"{name!r} is read before it is set"
            )
        return self._slots(key, type_)

    # The order of evaluation

    def in_order(
        self, steps: Sequence[Callable[[], Value]], are_numbered: Sequence[bool] = ()
    ) -> list[Value]:
        """Each value is copied before a later step that could change it, as Python works them out from the left."""
        values, marks = [], []
        for step in steps:
            values.append(step())
            marks.append((len(self.statements), len(self.log), len(self.assigned), len(self.numbered)))
        for place in reversed(range(len(steps) - 1)):
            position, log, assigned, numbered = marks[place]
            value = values[place]
            if (
                position < len(self.statements)
                and not value.is_constant
                and self._may_change(value, log, assigned)
            ):
                with self.capturing() as copying:
                    values[place] = self.copied(value)
                self.statements[position:position] = copying
                if self.effects_since(log).stops and (not are_numbered or are_numbered[place]):
                    self.numbered.insert(numbered, values[place])
        return values

    def _may_change(self, value: Value, log: int, assigned: int) -> bool:
        if not all(part.isidentifier() or is_literal(part) for part in value.parts):
            effects = self.effects_since(log)
            if effects.changes_world or effects.changed:
                return True
        keys = set(self.assigned[assigned:])
        slots = {slot for (key, _, _), slot in self._storage.items() if key in keys} if keys else set()
        return any(name in slots for part in value.parts for name in names_in(part))

    def operands(self, nodes: Sequence[ast.expr]) -> list[Value]:
        return self.in_order([lambda node=node: self.value(node) for node in nodes])  # type: ignore[misc]

    # Branches and loops

    def choose(self, test: str, one: Callable[[], Value | None], other: Callable[[], Value | None]) -> Value:
        """Writes `if test`, and gives what either branch gives."""
        if test in ("True", "False"):
            return (one if test == "True" else other)() or NOTHING
        before, was_reachable, edges = self.variables, self.is_reachable, []
        branches: list[list[Statement]] = []
        for branch in (one, other):
            self.variables, self.is_reachable = dict(before), was_reachable
            with self.capturing() as statements:
                value = self.stored(branch() or NOTHING)
                if self.is_reachable:
                    edges.append(Edge(None, self.variables, Group(statements), value))
            branches.append(statements)
        type_, values = self.joined_values(edges)
        if len(edges) == 2 and not any(branches) and len(parts_of(type_)) == 1:
            self.variables, self.is_reachable = before, True
            return Value(type_, (_either(test, values[0].code, values[1].code),))
        result = self.blank(type_)
        self.set_on(edges, result, values)
        self.is_reachable = was_reachable
        self.emit(If(test, *branches))
        self._meet(edges)
        return result

    def set_on(self, edges: Sequence[Edge], target: Value, values: Sequence[Value]) -> None:
        for edge, value in zip(edges, values, strict=True):
            with self.capturing(edge.group.body), self._reachable():
                self.set(target, value)

    def joined_values(self, edges: Sequence[Edge]) -> tuple[Type, list[Value]]:
        """What the edges carry, each converted to one type within its own group."""
        values = [edge.value or NOTHING for edge in edges]
        type_ = self.joined([value.type for value in values])
        if isinstance(type_, Conflict):
            self.fault(f"This gives {type_.reason}, and it must give one type on every path.")
            return UNKNOWN, [SOMETHING for _ in values]
        for place, edge in enumerate(edges):
            with self.capturing(edge.group.body), self._reachable():
                values[place] = self.convert(values[place], type_)
        return type_, values

    def joined(self, types: Sequence[Type]) -> Type:
        """Tuples of different lengths become one whose length varies."""
        lengths = {len(each.items) for each in types if isinstance(each, Tuple)}
        if len(lengths) > 1 and not any(isinstance(each, Container) for each in types):
            return join_all([self.container_type("tuple"), *types])
        return join_all(sorted(types, key=lambda each: not isinstance(each, Container)))

    @contextmanager
    def _reachable(self) -> Iterator[None]:
        was_reachable, self.is_reachable = self.is_reachable, True
        yield
        self.is_reachable = was_reachable

    def leave(self, label: Labelled, value: Value | None = None) -> None:
        self.add_edge(label, value)
        self.emit(Exit(label))
        self.is_reachable = False

    def add_edge(self, label: object, value: Value | None = None) -> None:
        if self.is_reachable:
            self.edges.append(Edge(label, dict(self.variables), self.emit(Group()), value))

    def edges_to(self, label: object) -> list[Edge]:
        return [edge for edge in self.edges if edge.label is label]

    @contextmanager
    def labelled(self) -> Iterator[Labelled]:
        label = self.emit(Labelled())
        with self.capturing(label.body):
            yield label
            self.add_edge(label)
        self._meet(self.edges_to(label))

    def _meet(self, edges: Sequence[Edge]) -> None:
        self.is_reachable = bool(edges)
        if edges:
            self.variables = self._common([edge.variables for edge in edges])
            for edge in edges:
                self._conform(edge, self.variables)

    def _common(self, each_way: Sequence[Variables]) -> Variables:
        first, *others = each_way
        if all(other == first for other in others):
            return dict(first)
        common = {}
        for key in dict.fromkeys(key for variables in each_way for key in variables):
            found = [variables[key] for variables in each_way if key in variables]
            is_everywhere = len(found) == len(each_way)
            if is_everywhere and all(each == found[0] for each in found):
                common[key] = found[0]
            elif is_everywhere or (key[0].source, key[1]) in self.function.tracked:
                may_be_unset = not is_everywhere or any(each.may_be_unset for each in found)
                common[key] = Variable(self.joined([each.type for each in found]), may_be_unset)
        return common

    def _conform(self, edge: Edge, wanted: Variables) -> None:
        with self.capturing(edge.group.body), self._reachable():
            for key, (type_, _) in edge.variables.items():
                if (
                    key in wanted
                    and wanted[key].type is not type_
                    and not isinstance(wanted[key].type, Conflict)
                ):
                    converted = self.convert(self._slots(key, type_), wanted[key].type)
                    self.set(self._slots(key, wanted[key].type), converted)

    def laps(self, write_lap: Callable[[], None]) -> list[Statement]:
        """The body of a loop, written again until its variables have the same types after it as before.

        It leaves the variables as they are at the head of the loop, and emits nothing but their conversions.
        """
        if not self.is_reachable:
            return []
        entry = Edge(None, self.variables, self.emit(Group()))
        for _ in range(_MOST_RETRIES):
            mark = self.mark()
            self.variables = dict(mark.variables)
            with self.capturing() as statements:
                write_lap()
            back = Edge(None, self.variables, Group(statements)) if self.is_reachable else None
            sites = self._sites
            self._sites = mark.sites.copy()
            head = self._common([mark.variables, back.variables]) if back else mark.variables
            head = {key: each for key, each in head.items() if key[0].number <= mark.scopes}
            if _are_alike(head, mark.variables):
                self.variables, self.is_reachable, self._sites = head, True, sites
                for edge in (entry, back):
                    if edge:
                        self._conform(edge, head)
                return statements
            self.take_back(mark._replace(variables=head))
        raise Fault("A variable changes its type on every round of this loop. Keep its parts in a list.")


class _At:
    def __init__(self, body: Body, node: Any) -> None:
        self.body, self.node = body, node

    def __enter__(self) -> None:
        body, node, source = self.body, self.node, self.body.scope.source
        self.outer = body.line, body.file_line, body._site, body._sites
        if not source.is_the_kits:
            body.file_line = source.file, node.lineno
        if source.file == body.function.source.file:
            body.line = node.lineno
        span = node.lineno, node.col_offset, node.end_lineno, node.end_col_offset
        body._site, body._sites = (body.scope.site, type(node), span), {}

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> bool:
        body = self.body
        if isinstance(error, Fault):
            body.fault(str(error))
        body.line, body.file_line, body._site, body._sites = self.outer
        return isinstance(error, Fault)


def _either(test: str, one: str, other: str) -> str:
    if other == "False":
        return f"({test} and {one})"
    return f"({test} or {other})" if one == "True" else f"({one} if {test} else {other})"


def _are_alike(one: Variables, other: Variables) -> bool:
    if one.keys() != other.keys():
        return False
    for key, (type_, may_be_unset) in one.items():
        is_same = type_ is other[key].type or key_of(type_) == key_of(other[key].type)
        if not is_same or may_be_unset != other[key].may_be_unset:
            return False
    return True


def is_spoilt(stored: Container, effects: Effects, assigned: Sequence[Key | None]) -> bool:
    """Whether a stored generator or view would now give other items in Python."""
    if stored.kind not in ("generator", "view"):
        return False
    changed = {each.root for each in effects.changed} - {stored.root}
    names = {(key[0].source, key[1]) for key in assigned if key}
    for each in stored.root.made_from:
        if each.root in changed if isinstance(each, Container) else each in names:
            return True
    return effects.changes_world and stored.kind == "generator"
