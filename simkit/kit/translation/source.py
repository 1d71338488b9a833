"""The syntax tree of a function, and what the names in it refer to."""

from __future__ import annotations

import ast
import builtins
import inspect
import linecache
from collections.abc import Iterator
from functools import cached_property, lru_cache
from types import CodeType, FunctionType
from typing import Any

MISSING: Any = object()
Definition = ast.FunctionDef | ast.Lambda
Comprehension = ast.GeneratorExp | ast.ListComp | ast.SetComp | ast.DictComp


class Source:
    """A function, a lambda or a comprehension.

    `parent` is the one that it stands in, if that is being read too.
    """

    def __init__(self, function: FunctionType, tree: Any, parent: Source | None = None) -> None:
        self.function, self.tree, self.parent = function, tree, parent
        self.file = function.__code__.co_filename
        self.is_the_kits = is_the_kits(function)
        self._inner: dict[ast.AST, Source] = {}

    @property
    def name(self) -> str:
        return str(getattr(self.tree, "name", "<lambda>"))

    @cached_property
    def body(self) -> list[ast.stmt]:
        if isinstance(self.tree, ast.Lambda):
            return [ast.copy_location(ast.Return(self.tree.body), self.tree.body)]
        return list(self.tree.body)

    @cached_property
    def assigned(self) -> set[str]:
        if isinstance(self.tree, Comprehension):
            targets = [node for clause in self.tree.generators for node in ast.walk(clause.target)]
            return {node.id for node in targets if isinstance(node, ast.Name)}
        return {name for node in self._own_nodes if (name := _name_bound_by(node))}

    @cached_property
    def locals(self) -> set[str]:
        if isinstance(self.tree, Comprehension):
            return self.assigned
        return self.assigned | {node.arg for node in ast.walk(self.tree.args) if isinstance(node, ast.arg)}

    @cached_property
    def set_once(self) -> set[str]:
        """Locals that are sure to be set in one place, before any read.

        Where they are inlined, they need no variable.
        """
        if isinstance(self.tree, Comprehension):
            targets = [
                node.id
                for clause in self.tree.generators
                for node in ast.walk(clause.target)
                if isinstance(node, ast.Name)
            ]
            return {name for name in targets if targets.count(name) == 1}
        once = self.locals - self.assigned
        if self.is_the_kits:  # where a loop's variable is never read after the loop
            names = [_name_bound_by(node) for node in self._own_nodes]
            bound: list[ast.expr] = [node.target for node in self._own_nodes if isinstance(node, ast.For)]
            bound += [node.targets[0] for node in self.body if isinstance(node, ast.Assign)]
            parameters = {node.arg for node in ast.walk(self.tree.args) if isinstance(node, ast.arg)}
            sure = {node.id for target in bound for node in ast.walk(target) if isinstance(node, ast.Name)}
            once |= {name for name in sure - parameters if names.count(name) == 1}
        return once

    @cached_property
    def rebound(self) -> set[str]:
        """Locals that may be set more than once in one call."""
        if isinstance(self.tree, Comprehension):
            return self.assigned
        loops = [node for node in self._own_nodes if isinstance(node, ast.For | ast.While | Comprehension)]
        names = [node.arg for node in ast.walk(self.tree.args) if isinstance(node, ast.arg)]
        in_loops = [node for loop in loops for node in _outside_inner_functions(loop)]
        names += [name for node in (*self._own_nodes, *in_loops) if (name := _name_bound_by(node))]
        return {name for name in names if names.count(name) > 1}

    @cached_property
    def defaults(self) -> dict[str, ast.expr]:
        """As they are written, by the names of their parameters."""
        declared: ast.arguments = self.tree.args
        positional = reversed([*declared.posonlyargs, *declared.args])
        pairs = [
            *zip(positional, reversed(declared.defaults), strict=False),
            *zip(declared.kwonlyargs, declared.kw_defaults, strict=True),
        ]
        return {parameter.arg: node for parameter, node in pairs if node}

    @cached_property
    def yields(self) -> bool:
        return any(isinstance(node, ast.Yield | ast.YieldFrom) for node in self._own_nodes)

    @cached_property
    def _own_nodes(self) -> list[ast.AST]:
        return [node for statement in self.body for node in _outside_inner_functions(statement)]

    @cached_property
    def free_names(self) -> list[str]:
        names = {node.id for each in self.body for node in ast.walk(each) if isinstance(node, ast.Name)}
        return sorted(names - self.locals)

    def inner(self, tree: ast.AST) -> Source:
        if tree not in self._inner:
            self._inner[tree] = Source(self.function, tree, self)
        return self._inner[tree]


def _outside_inner_functions(node: ast.AST) -> Iterator[ast.AST]:
    """A comprehension's own variables are left out too."""
    unread = [node]
    for each in unread:
        yield each
        if isinstance(each, ast.comprehension):
            unread += [each.iter, *each.ifs]
        elif not isinstance(each, Definition):
            unread += ast.iter_child_nodes(each)


def _name_bound_by(node: ast.AST) -> str | None:
    if isinstance(node, ast.Name):
        return None if isinstance(node.ctx, ast.Load) else node.id
    if isinstance(node, ast.alias):
        return node.asname or node.name
    if isinstance(node, ast.FunctionDef | ast.ClassDef | ast.MatchAs | ast.MatchStar | ast.ExceptHandler):
        return node.name
    return None


def is_the_kits(function: Any) -> bool:
    return (function.__module__ or "").startswith(("simkit.kit.", "simkit.engine."))


def global_named(function: FunctionType, name: str) -> Any:
    """Or MISSING. A variable of an enclosing function counts, since that has finished running."""
    code = function.__code__
    if name in code.co_freevars and function.__closure__:
        try:
            return function.__closure__[code.co_freevars.index(name)].cell_contents
        except ValueError:
            return MISSING
    return function.__globals__.get(name, vars(builtins).get(name, MISSING))


@lru_cache(128)
def _definitions(text: str) -> dict[tuple[str, int], list[Definition]]:
    """By name and first line, which is that of any decorator."""
    found: dict[tuple[str, int], list[Definition]] = {}
    unread: list[ast.AST] = [ast.parse(text)]
    has_lambdas = "lambda" in text
    for node in unread:
        if isinstance(node, ast.FunctionDef):
            found[node.name, min([node.lineno, *(each.lineno for each in node.decorator_list)])] = [node]
        elif isinstance(node, ast.Lambda):
            found.setdefault(("<lambda>", node.lineno), []).append(node)
        unread += [
            each for each in ast.iter_child_nodes(node) if has_lambdas or not isinstance(each, ast.expr)
        ]
    return found


def source_of(function: FunctionType) -> Source | None:
    """None unless the function was written in a file or a notebook."""
    code = function.__code__
    linecache.checkcache(code.co_filename)
    try:
        definitions = _definitions("".join(linecache.getlines(code.co_filename, function.__globals__)))
    except SyntaxError:
        # A notebook's cell may hold lines that are not Python, so those are blanked.
        lines = inspect.findsource(function)[0]
        definitions = _definitions("".join("\n" if line[:1] in "%!" else line for line in lines))
    trees = definitions.get((code.co_name, code.co_firstlineno), [])
    if len(trees) > 1:
        trees = [tree for tree in trees if _holds(tree, code)][-1:]
    return Source(function, trees[0]) if trees else None


def _holds(tree: Definition, code: CodeType) -> bool:
    """Whether each instruction of a lambda comes from this one's body."""
    body: Any = tree.body
    first, last = (body.lineno, body.col_offset), (body.end_lineno, body.end_col_offset)
    spans = [((line, start), (end_line, stop)) for line, end_line, start, stop in code.co_positions() if stop]
    return all(first <= start and stop <= last for start, stop in spans)
