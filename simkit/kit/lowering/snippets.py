"""Small pieces of generated code, and the functions that are made of them."""

import ast
from collections.abc import Sequence
from copy import deepcopy
from types import CellType, CodeType, FunctionType
from typing import Any

from simkit.kit.lowering.source import Source


class _Filling(ast.NodeTransformer):
    def __init__(self, parts: dict[str, Any]) -> None:
        self.parts = parts

    def visit_Expr(self, node: ast.Expr) -> Any:
        if isinstance(node.value, ast.Name) and isinstance(body := self.parts.get(node.value.id), list):
            return body or ast.copy_location(ast.Pass(), node)
        return self.generic_visit(node)

    def visit_Name(self, node: ast.Name) -> Any:
        return self.parts.get(node.id, node)


def code(text: str, at: ast.AST, **parts: Any) -> list[ast.stmt]:
    """Statements with the line number of `at`. Each capitalised name stands for one of the `parts`.

    A part is an expression of the author's, or a list of statements. It keeps its own line numbers.
    """
    tree = ast.parse(text)
    for node in ast.walk(tree):
        ast.copy_location(node, at)
    filled: ast.Module = _Filling(parts).visit(tree)
    return filled.body


def expression(text: str, at: ast.AST, **parts: Any) -> ast.expr:
    (statement,) = code(f"({text}),", at, **parts)
    assert isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Tuple)
    return statement.value.elts[0]


def as_read(target: ast.expr) -> ast.expr:
    """The target of an assignment, as an expression that reads it."""
    twin: Any = deepcopy(target)
    twin.ctx = ast.Load()
    read: ast.expr = twin
    return read


class Helpers:
    """The kit's functions that generated code calls. They reach it as the variables of a closure."""

    def __init__(self) -> None:
        self.by_name: dict[str, Any] = {}

    def __call__(self, function: Any) -> str:
        """The name to call it by."""
        for name, known in self.by_name.items():
            if known is function:
                return name
        name = f"_kit{len(self.by_name)}_{function.__name__}"
        self.by_name[name] = function
        return name


def define(source: Source, parameters: Sequence[str], body: list[ast.stmt], helpers: Helpers) -> FunctionType:
    """A function with the name, the file and the globals of the author's own."""
    original, enclosed = source.function, source.enclosed | helpers.by_name
    # The inner function is renamed afterwards, so that its name hides no global.
    text = f"def outer({', '.join(enclosed)}):\n def _generated({', '.join(parameters)}):\n  BODY"
    module = ast.Module(code(text, source.tree, BODY=body), [])
    compiled = compile(module, original.__code__.co_filename, "exec", dont_inherit=True)
    inner = _first_function_in(_first_function_in(compiled))
    inner = inner.replace(co_name=original.__name__, co_qualname=original.__qualname__)
    cells = tuple(CellType(enclosed[name]) for name in inner.co_freevars)
    return FunctionType(inner, original.__globals__, original.__name__, None, cells)


def _first_function_in(outer: CodeType) -> CodeType:
    return next(each for each in outer.co_consts if isinstance(each, CodeType))
