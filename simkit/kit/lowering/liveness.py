"""Which locals a function will still read. Only those are kept in the state, and the rest are zero there.

A search tells positions apart by their bytes, so a value that is left over would split equal ones.
"""

import ast
from collections.abc import Sequence

from simkit.kit.lowering.blocks import Block, Branch, Wait, successors


def read_by(node: ast.AST) -> set[str]:
    if isinstance(node, ast.Name):
        return {node.id} if isinstance(node.ctx, ast.Load) else set()
    if isinstance(node, ast.GeneratorExp | ast.ListComp):
        read = read_by(node.elt)
        for clause in reversed(node.generators):
            read = read.union(*map(read_by, clause.ifs)) - _names_in(clause.target) | read_by(clause.iter)
        return read
    return set[str]().union(*map(read_by, ast.iter_child_nodes(node)))


def _names_in(target: ast.expr) -> set[str]:
    return {
        each.id for each in ast.walk(target) if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store)
    }


def _surely_set_by(test: ast.expr) -> set[str]:
    """As in `if (card := ...) != NONE`."""
    first = test.left if isinstance(test, ast.Compare) else test
    return {first.target.id} if isinstance(first, ast.NamedExpr) else set()


def _live_before(statements: Sequence[ast.stmt], after: set[str], at_leaps: set[str]) -> set[str]:
    """`at_leaps` is what is live where a `break` or a `continue` among them leads."""
    live = set(after)
    for node in reversed(statements):
        if isinstance(node, ast.Assign):
            live = live.difference(*map(_names_in, node.targets)) | read_by(node)
        elif isinstance(node, ast.AnnAssign) and node.value:
            live = live - _names_in(node.target) | read_by(node.target) | read_by(node.value)
        elif isinstance(node, ast.AugAssign):
            live |= _names_in(node.target) | read_by(node)
        elif isinstance(node, ast.If):
            live = _live_before(node.body, live, at_leaps) | _live_before(node.orelse, live, at_leaps)
            live = live - _surely_set_by(node.test) | read_by(node.test)
        elif isinstance(node, ast.For | ast.While):
            live = _live_before_loop(node, live | _live_before(node.orelse, live, at_leaps))
        elif isinstance(node, ast.Return):
            live = read_by(node)
        elif isinstance(node, ast.Break | ast.Continue):
            live = set(at_leaps)
        else:
            live |= read_by(node)
    return live


def _live_before_loop(node: ast.For | ast.While, after: set[str]) -> set[str]:
    """One pass is enough: what a later round reads without setting it, the first round may too."""
    body = _live_before(node.body, after, after)
    if isinstance(node, ast.For):
        return after | body - _names_in(node.target) | read_by(node.iter)
    return (after | body) - _surely_set_by(node.test) | read_by(node.test)


def needed_to_answer(wait: Wait) -> set[str]:
    """What listing a question's options and taking its answer will read."""
    if not wait.is_question:
        return set()
    parts = [value for name, value in wait.arguments.items() if name not in ("seat", "label", "about")]
    nodes = [node for part in parts for node in (part if isinstance(part, tuple) else (part,))]
    return set[str]().union(*map(read_by, nodes))


def live_on_entry(blocks: Sequence[Block]) -> dict[Block, set[str]]:
    live: dict[Block, set[str]] = {block: set() for block in blocks}
    has_changed = True
    while has_changed:
        has_changed = False
        for block in reversed(blocks):
            after = set[str]().union(*(live[each] for each in successors(block)))
            if isinstance(block.exit, Branch):
                after = after - _surely_set_by(block.exit.test) | read_by(block.exit.test)
            elif isinstance(block.exit, Wait):
                after = after - {block.exit.result} | read_by(block.exit.node)
            before = _live_before(block.statements, after, after)
            has_changed |= before != live[block]
            live[block] = before
    return live
