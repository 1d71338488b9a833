"""Cuts a function into blocks of plain statements, at each place where it may wait for an answer."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, field
from typing import Any, TypeAlias, TypeVar

from simkit.kit import questions
from simkit.kit.lowering.loops import Loop, loop_over
from simkit.kit.lowering.snippets import Helpers, as_read, code, expression
from simkit.kit.lowering.source import UNKNOWN, Source, Sources

Node = TypeVar("Node", bound=ast.expr)
_INNER_SCOPES = (ast.GeneratorExp, ast.ListComp, ast.SetComp, ast.DictComp, ast.Lambda, ast.FunctionDef)
_EVALUATED_IN_ORDER = (ast.BinOp, ast.UnaryOp, ast.Call, ast.Subscript, ast.Attribute, ast.Tuple, ast.Compare)


@dataclass(eq=False)
class Block:
    statements: list[ast.stmt] = field(default_factory=list)
    exit: Exit | None = None  # None where the statements end with a `return`
    endless_loop: ast.stmt | None = None  # the loop that it begins, if that has no fixed number of laps


@dataclass
class Jump:
    target: Block


@dataclass
class Branch:
    test: ast.expr
    then: Block
    otherwise: Block


@dataclass
class Wait:
    """A question, or a call of another routine. `after` goes on with the answer in the local `result`."""

    node: ast.Call
    callee: Any
    arguments: dict[str, Any]
    result: str
    after: Block

    @property
    def is_question(self) -> bool:
        return self.callee in (questions.ask, questions.ask_move)


@dataclass
class End:
    """The end of the whole game."""

    node: ast.Call


Exit: TypeAlias = Jump | Branch | Wait | End


def successors(block: Block) -> list[Block]:
    match block.exit:
        case Jump(target):
            return [target]
        case Branch(_, then, otherwise):
            return [then, otherwise]
        case Wait():
            return [block.exit.after]
    return []


class Cutter:
    """`blocks` holds those that can be reached, in the order of the source. The first is the way in."""

    def __init__(self, source: Source, sources: Sources, helpers: Helpers) -> None:
        self.source, self.helpers, self.sources = source, helpers, sources
        self.looped_over: list[ast.expr] = []  # each Array that a loop with a question goes through
        self._all: list[Block] = []
        self._loops: list[tuple[Block, Block]] = []  # where `continue` and `break` lead
        self._temporaries = 0
        self._enter(Block())
        self._statements(source.tree.body)
        self._add(code("return", source.tree.body[-1]))
        reached = self._all[:1]
        for block in reached:
            reached += [each for each in dict.fromkeys(successors(block)) if each not in reached]
        self.blocks = [block for block in self._all if block in reached]

    def temporary(self, value: ast.expr | None = None) -> str:
        """A new local, which holds this value if one is given."""
        self._temporaries += 1
        name = f"_{self._temporaries}"
        self.source.locals.add(name)
        if value is not None:
            self._add(code(f"{name} = VALUE", value, VALUE=value))
        return name

    def _enter(self, block: Block) -> None:
        self._all.append(block)
        self._block = block

    def _add(self, statements: list[ast.stmt]) -> None:
        self._block.statements += statements

    def _leave(self, exit: Exit | None, then: Block | None = None) -> None:
        """Without `then`, whatever follows cannot be reached."""
        self._block.exit = exit
        self._enter(then or Block())

    def _waits(self, node: ast.AST) -> bool:
        return any(self.sources.waits(self.source.callee_of(each)) for each in ast.walk(node))

    def _statements(self, statements: list[ast.stmt]) -> None:
        for statement in statements:
            self._statement(statement)

    def _statement(self, node: ast.stmt) -> None:
        if isinstance(node, ast.FunctionDef | ast.ClassDef | ast.Global | ast.Nonlocal):
            raise self.source.refuse(
                node, "A function that asks cannot have this. Move it to the top of the file."
            )
        if isinstance(node, ast.Continue | ast.Break):
            again, done = self._loops[-1]
            self._leave(Jump(again if isinstance(node, ast.Continue) else done))
        elif isinstance(node, ast.Return):
            self._add([ast.copy_location(ast.Return(node.value and self.lowered(node.value)), node)])
            self._leave(None)
        elif not self._waits(node) and not any(_leaps_from(node)):
            self._add([node])
        elif isinstance(node, ast.If):
            self._if(node)
        elif isinstance(node, ast.While):
            self._loop(node, Loop(node.test, []))
        elif isinstance(node, ast.For):
            self._loop(node, loop_over(node.iter, node.target, self))
        elif isinstance(node, ast.Expr):
            value = self.lowered(node.value)
            if not isinstance(value, ast.Name):
                self._add(code("VALUE", node, VALUE=value))
        elif isinstance(node, ast.Assign | ast.AnnAssign | ast.AugAssign):
            self._assignment(node)
        else:
            advice = "Questions can stand in assignments, calls, `if`, `for`, `while` and `return`."
            raise self.source.refuse(node, f"This kind of statement cannot wait for an answer. {advice}")

    def _if(self, node: ast.If) -> None:
        then, otherwise, done = Block(), Block(), Block()
        self._leave(Branch(self.lowered(node.test), then, otherwise), then)
        self._statements(node.body)
        self._leave(Jump(done), otherwise)
        self._statements(node.orelse)
        self._leave(Jump(done), done)

    def _loop(self, node: ast.While | ast.For, loop: Loop) -> None:
        again, body, exhausted, done = Block(), Block(), Block(), Block()
        if isinstance(node, ast.While) or self.source.callee_of(node.iter) is questions.turns:
            again.endless_loop = node
        self._leave(Jump(again), again)
        if isinstance(loop.test, ast.Constant) and loop.test.value:
            self._leave(Jump(body), body)
        else:
            self._leave(Branch(self.lowered(loop.test), body, exhausted), body)
        self._add(loop.step)
        self._loops.append((again, done))
        self._statements(node.body)
        self._loops.pop()
        self._leave(Jump(again), exhausted)
        self._statements(node.orelse)
        self._leave(Jump(done), done)

    def _assignment(self, node: ast.Assign | ast.AnnAssign | ast.AugAssign) -> None:
        targets = node.targets if isinstance(node, ast.Assign) else [node.target]
        if any(map(self._waits, targets)):
            raise self.source.refuse(
                node, "Ask on a line of its own, and then use the answer to the left of =."
            )
        assert node.value
        plain = copy(node)
        if isinstance(node, ast.AugAssign) and not isinstance(node.target, ast.Name):
            # Python reads the target first, and the helper may change it.
            if any(isinstance(each, ast.Call) for each in ast.walk(node.target)):
                raise self.source.refuse(node, "Ask on a line of its own, and then add the answer.")
            total = ast.copy_location(ast.BinOp(as_read(node.target), node.op, node.value), node)
            self._add(code("TARGET = VALUE", node, TARGET=node.target, VALUE=self.lowered(total)))
            return
        plain.value = self.lowered(node.value)
        self._add([plain])

    def lowered(self, node: ast.expr) -> ast.expr:
        """An expression that no longer waits. The blocks that wait for its parts are added first."""
        if not self._waits(node):
            return node
        callee = self.source.callee_of(node)
        if isinstance(node, ast.Call) and self.sources.waits(callee):
            return self._wait(node, callee)
        if isinstance(node, ast.NamedExpr):
            self._add(code("TARGET = VALUE", node, TARGET=node.target, VALUE=self.lowered(node.value)))
            return as_read(node.target)
        if isinstance(node, ast.IfExp):
            name = self.temporary()
            text = f"if TEST:\n {name} = ONE\nelse:\n {name} = OTHER"
            self._statements(code(text, node, TEST=node.test, ONE=node.body, OTHER=node.orelse))
            return expression(name, node)
        if isinstance(node, ast.BoolOp):
            return self._short_circuit(node)
        is_chain = isinstance(node, ast.Compare) and len(node.ops) > 1
        if isinstance(node, _EVALUATED_IN_ORDER) and not is_chain:
            return self._with_parts_lowered(node)
        where = "a comprehension or a lambda" if isinstance(node, _INNER_SCOPES) else "this expression"
        raise self.source.refuse(
            node, f"A question cannot be asked inside {where}. Ask on a line of its own."
        )

    def _short_circuit(self, node: ast.BoolOp) -> ast.expr:
        name = self.temporary(self.lowered(node.values[0]))
        goes_on = name if isinstance(node.op, ast.And) else f"not {name}"
        for value in node.values[1:]:
            self._statements(code(f"if {goes_on}:\n {name} = VALUE", node, VALUE=value))
        return expression(name, node)

    def _with_parts_lowered(self, node: Node) -> Node:
        """A part that comes before a question is worked out before it, as Python would."""
        parts = _parts_of(node)
        lowered = {}
        for place, part in enumerate(parts):
            lowered[part] = self.lowered(part)
            if any(self._may_change(lowered[part], later) for later in parts[place + 1 :]):
                lowered[part] = expression(self.temporary(lowered[part]), part)
        replaced: Node = _with_replaced(node, lowered)
        return replaced

    def _is_played(self, node: ast.expr) -> bool:
        return not isinstance(node, ast.Constant | ast.Name) and self.source.value_of(node) is UNKNOWN

    def _may_change(self, part: ast.expr, later: ast.expr) -> bool:
        """Whether the part could give another value, or do its work at another time, after `later`."""
        if not self._is_played(part) or not self._waits(later):
            return False
        only_asks = self.source.callee_of(later) in (questions.ask, questions.ask_move)
        return not only_asks or any(isinstance(each, ast.Call) for each in ast.walk(part))

    def _wait(self, node: ast.Call, callee: Any) -> ast.expr:
        if callee is questions.turns:
            raise self.source.refuse(
                node, "Write turns() directly in a loop: `for seat in kit.turns(state):`."
            )
        if callee is questions.end_game:
            self._leave(End(node))
            return expression(self.temporary(), node)
        if callee not in (questions.ask, questions.ask_move):
            node = self._with_parts_lowered(node)
        elif any(self._waits(each) for each in (*node.args, *node.keywords)):
            raise self.source.refuse(node, "One question cannot be asked inside another. Ask it first.")
        wait = Wait(node, callee, self.source.arguments(node, callee), self.temporary(), Block())
        self._leave(wait, wait.after)
        return expression(wait.result, node)


def _leaps_from(node: ast.AST) -> Iterator[ast.stmt]:
    """Each `break` or `continue` in a statement that belongs to a loop outside it."""
    if isinstance(node, ast.Break | ast.Continue):
        yield node
    children = node.orelse if isinstance(node, ast.For | ast.While) else ast.iter_child_nodes(node)
    for child in children:
        yield from _leaps_from(child)


def _parts_of(node: ast.expr) -> list[ast.expr]:
    """In the order that Python works them out. Of a method, that is the list that it is called on."""
    if not isinstance(node, ast.Call):
        return [each for each in ast.iter_child_nodes(node) if isinstance(each, ast.expr)]
    owner = node.func.value if isinstance(node.func, ast.Attribute) else node.func
    return [owner, *node.args, *(each.value for each in node.keywords)]


def _with_replaced(node: Any, replacements: dict[ast.expr, ast.expr]) -> Any:
    """A copy, since the author's tree serves every game that uses the function."""
    if isinstance(node, list):
        return [_with_replaced(each, replacements) for each in node]
    if not isinstance(node, ast.AST):
        return node
    if isinstance(node, ast.expr) and node in replacements:
        return replacements[node]
    twin = copy(node)
    for name, value in ast.iter_fields(node):
        setattr(twin, name, _with_replaced(value, replacements))
    return twin
