"""What each local holds, worked out from the records that it comes from.

A local that is kept over a question needs a field of the right type. A record or an array is kept as its
distance from the start of the state or the rules, because its address differs in a copy of the state.
"""

from __future__ import annotations

import ast
import inspect
import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import Enum
from typing import Any, TypeAlias

from simkit.kit import questions
from simkit.kit.lowering.source import UNKNOWN, Source, Sources
from simkit.kit.memory import Layout, Row, Scalar, Struct
from simkit.kit.seats import rivals_of, seats_from
from simkit.kit.zones.zone import Zone

_WHOLE_RESULTS = (math.floor, math.ceil, math.trunc, math.isqrt, math.gcd, math.comb, math.factorial)
_PASSES = 4  # a chain of assignments that runs against the order of the lines needs one for each link


class Plain(Enum):
    WHOLE = "a whole number"  # or a truth value
    FRACTION = "a fraction"
    NOTHING = "None"
    MIXED = "values of different types"


@dataclass(frozen=True)
class Alias:
    root: str  # "state", "rules" or "ctx"
    layout: Row | Struct
    is_root: bool = False


Held: TypeAlias = "Plain | Alias | tuple[Held, ...]"


def is_zone(held: Held | None) -> bool:
    return isinstance(held, Alias) and held.layout is Zone._struct


def joined(helds: Iterable[Held | None]) -> Held | None:
    """What a local holds that is given each of these. None is for a value that is not known yet."""
    known = list(dict.fromkeys(each for each in helds if each is not None))
    if len(known) <= 1:
        return known[0] if known else None
    if set(known) == {Plain.WHOLE, Plain.FRACTION}:
        return Plain.FRACTION
    tuples = [each for each in known if isinstance(each, tuple)]
    if len(tuples) == len(known) and len(set(map(len, tuples))) == 1:
        return tuple(joined(column) or Plain.WHOLE for column in zip(*tuples, strict=True))
    return Plain.MIXED


def of_constant(value: Any) -> Held:
    if value is None:
        return Plain.NOTHING
    if isinstance(value, tuple):
        return tuple(map(of_constant, value))
    if isinstance(value, float) or getattr(getattr(value, "dtype", None), "kind", "") == "f":
        return Plain.FRACTION
    return Plain.WHOLE


def _within(owner: Alias, layout: Layout) -> Held:
    if isinstance(layout, Scalar):
        return Plain.FRACTION if layout.code == "d" else Plain.WHOLE
    if isinstance(layout, Struct) and issubclass(layout.view, Zone):
        return Alias(owner.root, Zone._struct)  # compiled code has one type for all zones
    return Alias(owner.root, layout) if isinstance(layout, Row | Struct) else Plain.MIXED


def _item_in(held: Held | None) -> Held | None:
    if isinstance(held, tuple):
        return joined(held)
    if isinstance(held, Alias):
        return _within(held, held.layout.item) if isinstance(held.layout, Row) else Plain.WHOLE
    return held


class Results:
    """What each function gives, for each set of arguments."""

    def __init__(self, sources: Sources) -> None:
        self.sources = sources
        self._known: dict[tuple[Source, tuple[Held | None, ...]], Held | None] = {}

    def of(self, source: Source, parameters: Mapping[str, Held | None]) -> Held | None:
        key = (source, tuple(parameters.values()))
        if key not in self._known:
            self._known[key] = None  # what a recursive call adds to the other ways of returning
            self._known[key] = Values(source, parameters, source.tree.body, self).result
        return self._known[key]


class Values:
    """Those of one function. Where nothing says otherwise, a value is taken to be a whole number."""

    def __init__(
        self, source: Source, parameters: Mapping[str, Held | None], body: list[ast.stmt], results: Results
    ) -> None:
        self._source, self._results = source, results
        self.locals: dict[str, Held | None] = dict(parameters)
        for each in source.tree.args.args:
            if each.annotation and source.value_of(each.annotation) is float:
                self._give(ast.Name(each.arg), Plain.FRACTION)
        nodes = [node for statement in body for node in ast.walk(statement)]
        for _ in range(_PASSES):
            before = dict(self.locals)
            for node in nodes:
                self._learn_from(node)
            if self.locals == before:
                break
        returned = [node.value for node in nodes if isinstance(node, ast.Return) and node.value]
        self.result = joined(map(self.of, returned)) if returned else Plain.NOTHING
        if source.tree.returns and source.value_of(source.tree.returns) is float:
            self.result = Plain.FRACTION

    def _learn_from(self, node: ast.AST) -> None:
        if isinstance(node, ast.Assign):
            for target in node.targets:
                self._give(target, self.of(node.value))
        elif isinstance(node, ast.AnnAssign):
            self._give(node.target, self.of(node.value) if node.value else None)
            if self._source.value_of(node.annotation) is float:
                self._give(node.target, Plain.FRACTION)
        elif isinstance(node, ast.AugAssign):
            self._give(node.target, Plain.FRACTION if isinstance(node.op, ast.Div) else self.of(node.value))
        elif isinstance(node, ast.NamedExpr):
            self._give(node.target, self.of(node.value))
        elif isinstance(node, ast.For):
            self._give(node.target, self._item_of(node.iter))

    def _give(self, target: ast.expr, held: Held | None) -> None:
        if isinstance(target, ast.Name):
            self.locals[target.id] = joined([self.locals.get(target.id), held])
        elif isinstance(target, ast.Tuple | ast.List):
            for place, part in enumerate(target.elts):
                self._give(
                    part, held[place] if isinstance(held, tuple) and place < len(held) else _item_in(held)
                )

    def _item_of(self, items: ast.expr) -> Held | None:
        callee = self._source.callee_of(items)
        if isinstance(items, ast.Call) and items.args and callee is enumerate:
            return (Plain.WHOLE, self._item_of(items.args[0]) or Plain.WHOLE)
        if isinstance(items, ast.Call) and callee is zip:
            return tuple(self._item_of(each) or Plain.WHOLE for each in items.args)
        return _item_in(self.of(items))

    def of(self, node: ast.expr) -> Held | None:
        if (constant := self._source.value_of(node)) is not UNKNOWN:
            return of_constant(constant)
        match node:
            case ast.Constant(value):
                return of_constant(value)
            case ast.Name(name):
                return self.locals.get(name)
            case ast.Attribute(owner, name):
                return self._field_of(self.of(owner), name)
            case ast.Subscript(items, index):
                held = self.of(items)
                if (
                    isinstance(held, tuple)
                    and isinstance(index, ast.Constant)
                    and isinstance(index.value, int)
                ):
                    return held[index.value] if index.value < len(held) else Plain.WHOLE
                return _item_in(held)
            case ast.Tuple(parts):
                helds = [self.of(each) for each in parts]
                return None if None in helds else tuple(each for each in helds if each is not None)
            case ast.BinOp(left, operator, right):
                return (
                    Plain.FRACTION
                    if isinstance(operator, ast.Div)
                    else joined([self.of(left), self.of(right)])
                )
            case ast.UnaryOp(operator, operand):
                return Plain.WHOLE if isinstance(operator, ast.Not) else self.of(operand)
            case ast.BoolOp(_, parts):
                return Plain.FRACTION if Plain.FRACTION in map(self.of, parts) else Plain.WHOLE
            case ast.IfExp(_, one, other):
                return joined([self.of(one), self.of(other)])
            case ast.NamedExpr(_, value):
                return self.of(value)
            case ast.Call():
                return self._result_of(node)
            case ast.Compare():
                return Plain.WHOLE
        return Plain.MIXED

    def _field_of(self, owner: Held | None, name: str) -> Held | None:
        if isinstance(owner, Alias) and isinstance(owner.layout, Struct) and name in owner.layout.members:
            return _within(owner, owner.layout.members[name][1])
        return None if owner is None else Plain.WHOLE

    def _result_of(self, call: ast.Call) -> Held | None:
        callee = self._source.callee_of(call)
        if callee is UNKNOWN and isinstance(call.func, ast.Attribute) and call.func.attr in ("pop", "add"):
            return _item_in(self.of(call.func.value))
        if callee in (min, max, sum, abs):
            return joined(_item_in(self.of(each)) for each in call.args)
        if callee in (seats_from, rivals_of):
            return Plain.WHOLE  # each item
        if callee is divmod:
            return (Plain.WHOLE, Plain.WHOLE)
        if callee is float or (getattr(callee, "__module__", "") == "math" and callee not in _WHOLE_RESULTS):
            return Plain.FRACTION
        source = self._results.sources.of(callee)
        if source is None or source.yields or callee.__module__ == questions.__name__:
            return Plain.WHOLE
        return self._results.of(source, self.passed_to(callee, self._source.arguments(call, callee)))

    def passed_to(self, callee: Any, arguments: Mapping[str, Any]) -> dict[str, Held | None]:
        """What each parameter of a function gets from a call."""
        helds: dict[str, Held | None] = {}
        for name, parameter in inspect.signature(callee).parameters.items():
            given = arguments.get(name)
            helds[name] = self.of(given) if isinstance(given, ast.expr) else of_constant(parameter.default)
        return helds
