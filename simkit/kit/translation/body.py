"""The body of one function, as it is being written.

The modules that translate each piece of Python are functions of a Body. They call one another through its
abstract methods, which program.py supplies.
"""

from __future__ import annotations

import ast
from abc import abstractmethod
from collections.abc import Callable, Sequence
from typing import Any

from simkit.kit.translation.control import ControlWriter
from simkit.kit.translation.types import (
    Container,
)
from simkit.kit.translation.values import Value

Consume = Callable[[Value], None]


class Body(ControlWriter):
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

    def operands(self, nodes: Sequence[ast.expr]) -> list[Value]:
        return self.in_order([lambda node=node: self.value(node) for node in nodes])
