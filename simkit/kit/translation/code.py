"""The statements of translated code.

Their expressions are Python source, in which every name is a number or a record.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from simkit.kit.memory import Row, Struct
from simkit.kit.translation.faults import LineFault
from simkit.kit.translation.source import Source
from simkit.kit.translation.types import UNKNOWN, Container, Kind, Type


@dataclass
class Effects:
    """What some code may do, besides giving a value."""

    changes_world: bool = False  # the state, a stream of chance, or anything else that outlives the code
    asks: bool = False
    ends: bool = False
    prints: bool = False
    moved: set[Row | Struct] = field(default_factory=set)  # the layouts of records that change places
    resized: set[Row | Struct] = field(default_factory=set)  # those of Lists whose length changes
    changed: set[Container] = field(default_factory=set)

    def add(self, other: Effects) -> None:
        self.changes_world |= other.changes_world
        self.asks |= other.asks
        self.ends |= other.ends
        self.prints |= other.prints
        self.moved |= other.moved
        self.resized |= other.resized
        self.changed |= other.changed

    @property
    def stops(self) -> bool:
        return self.asks or self.ends


@dataclass(eq=False)
class Function:
    """One of the author's functions, translated for one set of types of its arguments."""

    source: Source
    arguments: dict[tuple[Source, str], Type]  # and the variables that it has from enclosing functions
    result: Type = UNKNOWN
    effects: Effects = field(default_factory=Effects)
    changed: set[Container] = field(default_factory=set)  # its own too, which its effects leave out
    is_recursive: bool = False
    parameters: list[str] = field(default_factory=list)  # a name for each part of each argument
    body: list[Statement] = field(default_factory=list)
    kinds: dict[str, Kind] = field(default_factory=dict)  # of its locals
    kept_as: dict[str, str] = field(
        default_factory=dict
    )  # a lasting name for each temporary that may be kept
    faults: list[LineFault] = field(default_factory=list)
    callees: list[Function] = field(default_factory=list)
    tracked: set[tuple[Source, str]] = field(
        default_factory=set
    )  # variables with a flag for whether they are set
    containers: dict[object, Container] = field(default_factory=dict)  # by the place that makes them

    def reached(self) -> list[Function]:
        """Itself and all that it can call, depth first."""
        reached: dict[Function, None] = {}
        unread = [self]
        while unread:
            function = unread.pop()
            if function not in reached:
                reached[function] = None
                unread += reversed(function.callees)
        return list(reached)


@dataclass(eq=False)
class Statement:
    line: int = field(default=0, kw_only=True)
    read: frozenset[str] | None = field(default=None, init=False)  # liveness.py fills in these two
    live_after: frozenset[str] = field(default=frozenset(), init=False)

    @property
    def inner(self) -> Sequence[list[Statement]]:
        return ()


@dataclass(eq=False)
class Assign(Statement):
    """All the values are worked out first."""

    targets: Sequence[str]
    values: Sequence[str]


@dataclass(eq=False)
class Do(Statement):
    """A store, or a call of the kit."""

    code: str
    moved: set[Row | Struct] = field(default_factory=set)
    conditional: str | None = None  # the same with no branch, where {} stands for a test


@dataclass(eq=False)
class Raise(Statement):
    code: str


@dataclass(eq=False)
class Call(Statement):
    targets: Sequence[str]
    callee: Function
    arguments: Sequence[str]


@dataclass(eq=False)
class Ask(Statement):
    """`listing` appends the options to `_moves`.

    It runs apart from the rest, whenever the engine wants them.
    """

    target: str
    question: Sequence[str]  # the seat, the label and what it is about
    listing: list[Statement]
    is_sealed: bool


@dataclass(eq=False)
class Seal(Statement):
    """Keeps the answer that has just been given."""

    sealed: str
    choice: str
    or_else: str


@dataclass(eq=False)
class Return(Statement):
    values: Sequence[str]


@dataclass(eq=False)
class End(Statement):
    """The end of the whole game."""


@dataclass(eq=False)
class Group(Statement):
    body: list[Statement] = field(default_factory=list)

    @property
    def inner(self) -> Sequence[list[Statement]]:
        return (self.body,)


@dataclass(eq=False)
class Labelled(Group):
    """Statements that an Exit can leave. That serves for `break`, `continue` and an inlined `return`."""


@dataclass(eq=False)
class Exit(Statement):
    label: Labelled


@dataclass(eq=False)
class While(Group):
    test: str = "True"
    is_endless: bool = False  # whether it has no fixed number of laps


@dataclass(eq=False)
class For(Group):
    """It never holds a question."""

    target: str = ""
    items: str = ""


@dataclass(eq=False)
class If(Statement):
    test: str
    then: list[Statement]
    otherwise: list[Statement] = field(default_factory=list)

    @property
    def inner(self) -> Sequence[list[Statement]]:
        return self.then, self.otherwise


def walk(statements: Sequence[Statement]) -> Iterator[Statement]:
    """In the order of the source."""
    unread = list(reversed(statements))
    while unread:
        statement = unread.pop()
        yield statement
        for body in reversed(statement.inner):
            unread += reversed(body)


def waits(statement: Statement) -> bool:
    """Whether this very statement may stop for an answer."""
    return isinstance(statement, Ask) or (isinstance(statement, Call) and statement.callee.effects.asks)
