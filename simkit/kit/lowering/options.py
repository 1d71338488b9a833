"""Writes the code that lists a question's options.

That code appends to `_moves`. Each option is a whole move, or an item for the move `_template`.
"""

import ast
import inspect
from copy import deepcopy
from functools import cache
from types import FunctionType
from typing import Any

from simkit.kit.lowering import runtime
from simkit.kit.lowering.snippets import Helpers, code, define, expression
from simkit.kit.lowering.source import UNKNOWN, Source, Sources
from simkit.kit.lowering.values import Plain, Values, is_zone
from simkit.kit.moves import move_of
from simkit.kit.seats import rivals_of, seats_from
from simkit.kit.sets import members

_SINK = "_moves, _template, _shift"
_GIVING_SEVERAL = (range, members, seats_from, rivals_of)


class Lister:
    """For one function. Without `values`, as after `yield from`, every expression is several options."""

    def __init__(self, source: Source, sources: Sources, helpers: Helpers, values: Values | None) -> None:
        self._source, self._sources, self._helpers, self._values = source, sources, helpers, values

    def one(self, option: ast.expr, is_new: bool = False) -> list[ast.stmt]:
        """`is_new` says that the option is not NONE, and is no copy of the last."""
        offer = runtime.offer_once if is_new or self._source.callee_of(option) is move_of else runtime.offer
        return code(f"{self._helpers(offer)}({_SINK}, OPTION)", option, OPTION=option)

    def all_in(self, node: ast.expr) -> list[ast.stmt]:
        if isinstance(node, ast.GeneratorExp | ast.ListComp):
            return self._comprehension(node)
        if isinstance(node, ast.Tuple | ast.List):
            return [statement for part in node.elts for statement in self._one_or_several(part)]
        if isinstance(node, ast.IfExp) and not self._is_single(node):
            text = "if TEST:\n ONE\nelse:\n OTHER"
            return code(
                text, node, TEST=node.test, ONE=self.all_in(node.body), OTHER=self.all_in(node.orelse)
            )
        if isinstance(node, ast.Call) and (called := self._yielding(node)):
            lister = self._helpers(_as_lister(called, self._sources))
            call = expression(f"{lister}({_SINK})", node)
            assert isinstance(call, ast.Call)
            call.args += node.args
            call.keywords += node.keywords
            return code("CALL", node, CALL=call)
        if self._is_single(node):
            return self.one(node)
        option = ast.copy_location(ast.Name("_option", ast.Store()), node)
        is_new = self._source.callee_of(node) in (members, seats_from, rivals_of)
        return self._loop(option, node, self.one(expression("_option", node), is_new))

    def _one_or_several(self, node: ast.expr) -> list[ast.stmt]:
        if isinstance(node, ast.Starred):
            return self.all_in(node.value)
        return self.all_in(node) if self._values else self.one(node)

    def _yielding(self, node: ast.expr) -> Source | None:
        callee = self._source.callee_of(node)
        source = None if callee in _GIVING_SEVERAL else self._sources.of(callee)
        return source if source and source.yields else None

    def _is_single(self, node: ast.expr) -> bool:
        if isinstance(node, ast.IfExp):
            return self._is_single(node.body) and self._is_single(node.orelse)
        if (constant := self._source.value_of(node)) is not UNKNOWN:
            return isinstance(constant, int)
        if self._source.callee_of(node) in _GIVING_SEVERAL or self._yielding(node):
            return False
        return self._values is not None and self._values.of(node) is Plain.WHOLE

    def _comprehension(self, node: ast.GeneratorExp | ast.ListComp) -> list[ast.stmt]:
        node = _with_own_names(node)
        body = self.one(node.elt)
        for clause in reversed(node.generators):
            for test in reversed(clause.ifs):
                body = code("if TEST:\n BODY", test, TEST=test, BODY=body)
            body = self._loop(clause.target, clause.iter, body)
        return body

    def _loop(self, target: ast.expr, items: ast.expr, body: list[ast.stmt]) -> list[ast.stmt]:
        """Over a zone, it goes once for each kind of card."""
        if isinstance(target, ast.Name) and self._values and is_zone(self._values.of(items)):
            text = f"for {target.id} in range(ZONE._kinds):\n if ZONE._cards[{target.id}] > 0:\n  BODY"
            return code(text, items, ZONE=items, BODY=body)
        return code("for TARGET in ITEMS:\n BODY", items, TARGET=target, ITEMS=items, BODY=body)


def _with_own_names(node: Any) -> Any:
    """A comprehension's variables are its own, so as plain loops they must not overwrite a local."""
    twin = deepcopy(node)
    outermost = set(ast.walk(twin.generators[0].iter))
    own = {
        each.id
        for clause in twin.generators
        for each in ast.walk(clause.target)
        if isinstance(each, ast.Name)
    }
    for each in ast.walk(twin):
        if isinstance(each, ast.Name) and each.id in own and each not in outermost:
            each.id = f"_each_{each.id}"
    return twin


class _Yields(ast.NodeTransformer):
    def __init__(self, source: Source, lister: Lister) -> None:
        self._source, self._lister = source, lister

    def visit_Expr(self, node: ast.Expr) -> Any:
        if isinstance(node.value, ast.Yield) and node.value.value:
            return self._lister.one(node.value.value)
        if isinstance(node.value, ast.YieldFrom):
            return self._lister.all_in(node.value.value)
        return self.generic_visit(node)

    def visit_Yield(self, node: ast.Yield) -> Any:
        raise self._source.refuse(node, "Write `yield OPTION` on a line of its own.")


@cache
def _as_lister(source: Source, sources: Sources) -> FunctionType:
    """A function that yields options, as one that appends them."""
    helpers, original = Helpers(), source.function
    rewriter = _Yields(source, Lister(source, sources, helpers, None))
    body = rewriter.visit(deepcopy(source.tree)).body
    lister = define(source, [_SINK, *inspect.signature(original).parameters], body, helpers)
    lister.__defaults__ = original.__defaults__
    vars(lister).update(vars(original))  # such as not_inlined
    return lister
