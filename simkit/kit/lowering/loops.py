"""A `for` loop that waits for answers, as a test and a step on plain numbers that the state can hold."""

from __future__ import annotations

import ast
from enum import EnumType
from typing import Any, NamedTuple, Protocol

from simkit.kit import questions
from simkit.kit.lowering.snippets import code, expression
from simkit.kit.lowering.source import UNKNOWN, Source, Sources
from simkit.kit.records import next_seat
from simkit.kit.seats import rivals_of, seats_from
from simkit.kit.sets import lowest, members

_LOOPABLE = (
    "an Array, a tuple, an enum, range(), enumerate(), turns(), seats_from(), rivals_of() or members()"
)


class Loop(NamedTuple):
    test: ast.expr  # whether there is another item
    step: list[ast.stmt]  # gives it to the loop's variable


class Cutter(Protocol):
    """What cuts a function into blocks. blocks.py has the class."""

    source: Source
    sources: Sources
    helpers: Any
    looped_over: list[ast.expr]

    def temporary(self, value: ast.expr | None = None) -> str: ...
    def lowered(self, node: ast.expr) -> ast.expr: ...


def loop_over(items: ast.expr, target: ast.expr, cutter: Cutter) -> Loop:
    """Whatever must be done before the loop is added to the cutter's block."""
    callee = cutter.source.callee_of(items)
    if not isinstance(items, ast.Call):
        return _by_index(items, target, cutter)
    if callee is range and 1 <= len(items.args) <= 3:
        return _range(items, target, cutter)
    if callee is enumerate and len(items.args) == 1 and not items.keywords:
        return _enumerated(items.args[0], target, cutter)
    if callee is members:
        bits = cutter.temporary(cutter.lowered(cutter.source.arguments(items, callee)["bits"]))
        step = f"TARGET = {cutter.helpers(lowest)}({bits})\n{bits} &= {bits} - 1"
        return Loop(expression(f"{bits} != 0", items), code(step, items, TARGET=target))
    if callee in (questions.turns, seats_from, rivals_of):
        return _round_the_table(items, callee, target, cutter)
    if callee in (zip, reversed, sorted, enumerate) or getattr(cutter.sources.of(callee), "yields", False):
        raise cutter.source.refuse(items, f"A loop that asks questions can go over {_LOOPABLE}.")
    return _by_index(items, target, cutter)


def _range(call: ast.Call, target: ast.expr, cutter: Cutter) -> Loop:
    bounds = call.args if len(call.args) > 1 else [expression("0", call), *call.args]
    number, stop = (cutter.temporary(cutter.lowered(each)) for each in bounds[:2])
    test, step = f"{number} < {stop}", "1"
    if len(bounds) == 3:
        step = cutter.temporary(cutter.lowered(bounds[2]))
        test = f"{test} if {step} > 0 else {number} > {stop}"
    return Loop(expression(test, call), code(f"TARGET = {number}\n{number} += {step}", call, TARGET=target))


def _enumerated(items: ast.expr, target: ast.expr, cutter: Cutter) -> Loop:
    place, item = cutter.temporary(expression("0", items)), cutter.temporary()
    inner = loop_over(items, ast.copy_location(ast.Name(item, ast.Store()), items), cutter)
    return Loop(
        inner.test, [*inner.step, *code(f"TARGET = {place}, {item}\n{place} += 1", items, TARGET=target)]
    )


def _by_index(items: ast.expr, target: ast.expr, cutter: Cutter) -> Loop:
    constant = cutter.source.value_of(items)
    if isinstance(constant, EnumType):
        items = expression(repr(tuple(map(int, constant))), items)
    elif constant is UNKNOWN:
        if isinstance(items, ast.List):
            items = ast.copy_location(ast.Tuple(items.elts, ast.Load()), items)
        items = expression(cutter.temporary(cutter.lowered(items)), items)
        cutter.looped_over.append(items)
    place = cutter.temporary(expression("0", items))
    step = code(f"TARGET = ITEMS[{place}]\n{place} += 1", items, TARGET=target, ITEMS=items)
    return Loop(expression(f"{place} < len(ITEMS)", items, ITEMS=items), step)


def _round_the_table(call: ast.Call, callee: Any, target: ast.expr, cutter: Cutter) -> Loop:
    state, *given = cutter.source.arguments(call, callee).values()
    first = cutter.lowered(given[0]) if given else expression("0", call)
    following = cutter.helpers(next_seat)
    if callee is rivals_of:
        first = expression(f"{following}(STATE, SEAT)", call, STATE=state, SEAT=first)
    seat = cutter.temporary(first)
    step = f"TARGET = {seat}\n{seat} = {following}(STATE, {seat})\n"
    if callee is questions.turns:
        return Loop(
            expression("True", call), code(f"{step}STATE.turn += 1", call, TARGET=target, STATE=state)
        )
    count = "STATE.players - 1" if callee is rivals_of else "STATE.players"
    left = cutter.temporary(expression(count, call, STATE=state))
    return Loop(expression(f"{left} > 0", call), code(f"{step}{left} -= 1", call, TARGET=target, STATE=state))
