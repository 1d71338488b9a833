"""Comprehensions, and lists that are written out, as items that are made when a loop needs them."""

import ast
from collections.abc import Sequence
from typing import Any

from simkit.kit.translation import loops
from simkit.kit.translation.body import Body, Consume
from simkit.kit.translation.source import Comprehension
from simkit.kit.translation.types import Lazy
from simkit.kit.translation.values import Value, tuple_of


def items_of(body: Body, node: ast.expr) -> Value:
    """For a caller that only goes through them. Those of a dict comprehension are pairs."""
    if isinstance(node, Comprehension):
        return _comprehension(body, node)
    if isinstance(node, ast.Tuple | ast.List | ast.Set):
        return _written_out(body, node.elts)
    return body.value(node)


def to_loop_over(body: Body, node: ast.expr) -> Value:
    """A list that is written out in a `for` needs no memory, and its loop is written once."""
    if isinstance(node, ast.List | ast.Tuple) and not any(
        isinstance(each, ast.Starred) for each in node.elts
    ):
        items = body.value(ast.copy_location(ast.Tuple(node.elts, ast.Load()), node))
        return Value(items.type, items.parts)
    return body.value(node)


def _written_out(body: Body, parts: Sequence[ast.expr]) -> Value:
    scope = body.scope

    def run(consume: Consume, each_once: bool) -> None:
        for part in parts:
            with body.within(scope), body.at(part):
                if isinstance(part, ast.Starred):
                    body.each(items_of(body, part.value), consume, each_once)
                else:
                    consume(body.value(part))

    return Value(Lazy(run))


def _comprehension(body: Body, node: Any) -> Value:
    outer = body.scope
    outermost = loops.fixed(body, to_loop_over(body, node.generators[0].iter))

    def run(consume: Consume, each_once: bool) -> None:
        scope = body.new_scope(outer.source.inner(node), outer)

        def write_clause(place: int) -> None:
            if place == len(node.generators):
                is_a_dict = isinstance(node, ast.DictComp)
                consume(
                    tuple_of(body.operands([node.key, node.value])) if is_a_dict else body.value(node.elt)
                )
                return
            clause = node.generators[place]

            def lap(item: Value) -> None:
                body.assign_to(clause.target, item)
                write_tests(clause.ifs, place)

            with body.at(clause.iter):
                items = to_loop_over(body, clause.iter) if place else outermost
                body.each(items, lap, each_once and _cannot_count(node))

        def write_tests(tests: Sequence[ast.expr], place: int) -> None:
            if tests:
                body.branch(tests[0], lambda: write_tests(tests[1:], place), lambda: None)
            else:
                write_clause(place + 1)

        with body.within(scope):
            write_clause(0)
        body.forget(scope)

    return Value(Lazy(run))


def _cannot_count(node: ast.AST) -> bool:
    return not any(isinstance(each, ast.NamedExpr) for each in ast.walk(node))
