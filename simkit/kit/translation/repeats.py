"""Tells whether a question's options could hold a move twice.

Most cannot, and so need no search for repeats.
"""

import ast
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

from simkit.kit.moves import move_of
from simkit.kit.translation.code import Assign, For, Statement, While, walk
from simkit.kit.translation.values import use

Parts = tuple[str, ...]  # the source of a move's kind, item, amount and third thing


def may_repeat(listing: Sequence[Statement], offers: Mapping[Statement, str]) -> bool:
    """`offers` has the move that each of some statements in the listing offers.

    None repeats if each holds the counters of all the loops round it, and any two differ in a constant.
    """
    copies, found = _copies_in(listing), []
    for statement, loops in _with_loops(listing, ()):
        if statement in offers:
            parts = _parts_of(offers[statement], copies)
            if parts is None or any(not isinstance(loop, For) or not _counts(loop, parts) for loop in loops):
                return bool(loops) or len(offers) > 1
            found.append(parts)
    return not all(_differ(*pair) for pair in combinations(found, 2))


def _with_loops(
    statements: Sequence[Statement], loops: tuple[Statement, ...]
) -> Iterator[tuple[Statement, tuple[Statement, ...]]]:
    for statement in statements:
        yield statement, loops
        for body in statement.inner:
            yield from _with_loops(body, (*loops, statement) if isinstance(statement, For | While) else loops)


def _copies_in(listing: Sequence[Statement]) -> dict[str, str]:
    """The value of each name that is set in one place only."""
    assignments = [each for each in walk(listing) if isinstance(each, Assign)]
    counts = Counter(name for each in assignments for name in each.targets)
    pairs = (pair for each in assignments for pair in zip(each.targets, each.values, strict=False))
    return {name: value for name, value in pairs if counts[name] == 1}


def _origin(code: str, copies: Mapping[str, str]) -> str:
    for _ in copies:
        if code not in copies:
            break
        code = copies[code]
    return code


def _parts_of(move: str, copies: Mapping[str, str]) -> Parts | None:
    node = ast.parse(_origin(move, copies), mode="eval").body
    if isinstance(node, ast.Constant) and node.value in range(2**15):
        return str(node.value), "0", "0", "-1"
    if not isinstance(node, ast.Call) or ast.unparse(node.func) != use(move_of):
        return None
    parts = [_origin(ast.unparse(each), copies) for each in node.args]
    return (*parts, "-1")[:4]


def _counts(loop: For, parts: Parts) -> bool:
    """A loop over a range, some bits or the seats repeats nothing. One over a zone, a bare name, may."""
    return (not loop.items.isidentifier() and loop.target in parts) or _number_of_the_lap(loop) in parts


def _number_of_the_lap(loop: For) -> str | None:
    """The counter of enumerate(), if the loop has one: each lap begins by copying it and adding 1 to it."""
    first = [each for each in loop.inner[0][:2] if isinstance(each, Assign)]
    if len(first) < 2:
        return None
    counter = first[0].values[0]
    is_a_temporary = counter.removeprefix("_").isdigit()
    is_raised = (list(first[1].targets), list(first[1].values)) == ([counter], [f"{counter} + 1"])
    return counter if is_a_temporary and is_raised else None


def _differ(one: Parts, other: Parts) -> bool:
    return any(
        first.isdigit() and second.isdigit() and first != second
        for first, second in zip(one, other, strict=True)
    )
