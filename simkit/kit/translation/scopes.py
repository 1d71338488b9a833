"""The variables that translation knows of, at some point of a function."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from simkit.kit.translation.code import Group, Labelled
from simkit.kit.translation.source import Source
from simkit.kit.translation.types import Type
from simkit.kit.translation.values import Value


@dataclass(eq=False)
class Scope:
    """That of the function itself, of a comprehension, or of a function that is inlined."""

    source: Source
    parent: Scope | None
    site: object  # where it was entered, which is the same in every pass
    number: int
    is_named: bool = False  # whether its variables keep their names, for a debugger and for a learner
    fixed: dict[str, Value] = field(default_factory=dict)  # arguments that need no variable
    loops: list[tuple[Labelled, Labelled]] = field(default_factory=list)  # where `continue` and `break` lead
    end: Labelled | None = None  # where `return` leads, if it is inlined
    consume: Callable[[Value], None] | None = None  # what `yield` does

    def holding(self, name: str) -> Scope | None:
        if name in self.source.locals:
            return self
        return self.parent.holding(name) if self.parent else None

    def of(self, source: Source | None) -> Scope | None:
        return self if self.source is source else self.parent.of(source) if self.parent else None


Key: TypeAlias = tuple[Scope, str]


class Variable(NamedTuple):
    type: Type
    may_be_unset: bool = False


Variables: TypeAlias = dict[Key, Variable]


class Edge(NamedTuple):
    """A way to a label. Its group gets the conversions that the variables need there."""

    label: object
    variables: Variables
    group: Group
    value: Value | None = None  # that is returned
