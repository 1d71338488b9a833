"""Keeps the statements that are being written, and notes their lines, their effects and their faults."""

from __future__ import annotations

import ast
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from types import FunctionType
from typing import Any, NamedTuple, TypeVar

from simkit.kit.memory import Row, Struct
from simkit.kit.translation.code import (
    Do,
    Effects,
    Function,
    If,
    Raise,
    Statement,
)
from simkit.kit.translation.faults import LineFault
from simkit.kit.translation.scopes import Edge, Key, Scope, Variable, Variables
from simkit.kit.translation.source import Source
from simkit.kit.translation.types import (
    UNKNOWN,
    Changes,
    Conflict,
    Container,
    Fault,
    Kind,
    Type,
    containers_within,
)
from simkit.kit.translation.values import Value, negated

S = TypeVar("S", bound=Statement)
STALE = "a generator that was made before what it reads was changed. Make it a list, with square brackets"


class Setting(ABC):
    """What all the functions of one translation share."""

    changes: Changes
    constants: dict[str, Container]  # the type of each constant container, by how it is written
    actions: Any  # the game's kinds of move
    state: Any  # its two records
    rules: Any
    asking_changes_state: bool
    moved: set[Row | Struct]  # the layouts of records that change places anywhere in the program
    has_plain_moves = True  # until a move may have a negative item, or name a third thing

    @abstractmethod
    def source_of(self, function: FunctionType) -> Source | None: ...

    @abstractmethod
    def global_named(self, function: FunctionType, name: str) -> Any: ...

    @abstractmethod
    def attribute_of(self, owner: Any, name: str) -> Any: ...

    @abstractmethod
    def under_way(self, source: Source) -> list[Function]:
        """The translations of it that have begun and not ended."""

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


class Emitter:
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
        self._site: object = ()
        self._sites: dict[object, int] = {}
        self._has_generators = False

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

    def _noted(self) -> list[list[Any]]:
        return [self.log, self.assigned, self.was_read, self.edges, self.faults, self.callees, self.numbered]

    def mark(self) -> Mark:
        counts = [len(each) for each in self._noted()]
        return Mark._make(
            [*counts, self.scope_count, dict(self.variables), self.is_reachable, self._sites.copy()]
        )

    def take_back(self, mark: Mark) -> None:
        """All but the statements, which the caller has captured."""
        counts = mark.log, mark.assigned, mark.read, mark.edges, mark.faults, mark.callees, mark.numbered
        for noted, count in zip(self._noted(), counts, strict=True):
            del noted[count:]
        self.variables, self.is_reachable = dict(mark.variables), mark.is_reachable
        self._sites = mark.sites.copy()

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
        """A stored generator is worked out at once.

        Python's would be later, so nothing may change meanwhile.
        """
        for key, variable in self.variables.items() if self._has_generators else ():
            if isinstance(variable.type, Container) and is_spoilt(variable.type, effects, [assigned]):
                self.variables[key] = Variable(Conflict(STALE))


class _At:
    def __init__(self, body: Emitter, node: Any) -> None:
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


def is_spoilt(stored: Container, effects: Effects, assigned: Sequence[Key | None]) -> bool:
    """Whether a stored generator or view would now give other items in Python."""
    if stored.kind not in ("generator", "view"):
        return False
    changed = {each.root for each in effects.changed} - {stored.root}
    names = {(key[0].source, key[1]) for key in assigned if key}
    for each in stored.root.made_from:
        if each.root in changed if isinstance(each, Container) else each in names:
            return True
    return effects.changes_world and stored.kind == "generator" and stored.has("reads records")
