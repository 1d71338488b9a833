"""Makes a Python function of finished statements, with the author's line numbers for errors to point at."""

import ast
from collections.abc import Sequence
from dataclasses import replace
from types import CodeType, FunctionType
from typing import Any

from simkit.kit.lowering.jumps import without_labels
from simkit.kit.translation.code import Assign, Do, For, If, Raise, Statement, While, walk
from simkit.kit.translation.source import Source
from simkit.kit.translation.values import HELPERS, free_name_for

LAP = "_count_a_lap"


def _text_of(statement: Statement) -> str:
    """One line. That of a branch or a loop is only its head."""
    match statement:
        case Assign(targets, values):
            return f"{', '.join(targets)} = {', '.join(values)}"
        case Raise(code):
            return f"raise {code}"
        case For(_, target, items):
            return f"{target} = {items}"
        case Do(code) | If(code) | While(_, code):
            return code
    raise TypeError(f"{statement} has not been finished")


def _place(node: ast.AST, line: int) -> None:
    unplaced: list[Any] = [node]
    for each in unplaced:
        each.lineno = each.end_lineno = line
        each.col_offset = each.end_col_offset = -1
        for name in each._fields:
            member = getattr(each, name)
            if isinstance(member, ast.expr):
                unplaced.append(member)
            elif isinstance(member, list):
                unplaced += [inner for inner in member if isinstance(inner, ast.expr)]


def _tree_of(statements: Sequence[Statement], parsed: dict[Statement, Any], line: int) -> list[ast.stmt]:
    nodes: list[ast.stmt] = []
    for statement in statements:
        node = parsed[statement]
        _place(node, statement.line)
        bodies = [_tree_of(body, parsed, statement.line) for body in statement.inner]
        if isinstance(statement, If):
            node = ast.copy_location(
                ast.If(node.value, bodies[0], bodies[1] if statement.otherwise else []), node
            )
        elif isinstance(statement, While):
            node = ast.copy_location(ast.While(node.value, bodies[0], []), node)
        elif isinstance(statement, For):
            node = ast.copy_location(ast.For(node.targets[0], node.value, bodies[0], []), node)
        nodes.append(node)
    return nodes or [ast.Pass(lineno=line, end_lineno=line, col_offset=-1, end_col_offset=-1)]


def _compiled(source: Source, parameters: Sequence[str], statements: Sequence[Statement]) -> CodeType:
    every = list(walk(statements))
    module = ast.parse("\n".join([f"def generated({', '.join(parameters)}): pass", *map(_text_of, every)]))
    definition: Any = module.body[0]
    first_line, name = source.tree.lineno, source.name.strip("<>")
    node: Any
    for node in ast.walk(definition):
        node.lineno = node.end_lineno = first_line
    definition.body = _tree_of(statements, dict(zip(every, module.body[1:], strict=True)), first_line)
    compiled = compile(ast.Module([definition], []), source.file, "exec", dont_inherit=True)
    code = next(each for each in compiled.co_consts if isinstance(each, CodeType))
    return code.replace(co_name=name, co_qualname=name)


def _with_helpers_renamed(code: CodeType) -> tuple[CodeType, dict[str, Any]]:
    """And those helpers, by their new names.

    A helper's first name depends on all that this process has translated, such as the same rules before an
    edit. Kept in the code, it would change the fingerprint.
    """
    names: list[str] = []
    helpers: dict[str, Any] = {}
    for name in code.co_names:
        names.append(free_name_for(HELPERS[name], helpers) if name in HELPERS else name)
        if name in HELPERS:
            helpers[names[-1]] = HELPERS[name]
    return code.replace(co_names=tuple(names)), helpers


def define(source: Source, parameters: Sequence[str], body: Sequence[Statement]) -> FunctionType:
    """Its globals hold the helpers that it names. The caller adds the functions that it calls."""
    statements = without_labels(body)
    code, helpers = _with_helpers_renamed(_compiled(source, parameters, statements))
    function = FunctionType(code, helpers | {"__name__": source.function.__module__})
    vars(function)["written"] = source, parameters, statements
    if source.parent is None and "not_inlined" in vars(source.function):
        vars(function)["not_inlined"] = True
    return function


def with_laps_counted(function: FunctionType) -> CodeType:
    """Its code, with a call of the global LAP at the start of each lap of a `while` loop."""
    if "written" not in vars(function):
        return function.__code__
    source, parameters, statements = vars(function)["written"]
    code, _ = _with_helpers_renamed(_compiled(source, parameters, _counting(statements)))
    return code


def _counting(statements: Sequence[Statement]) -> list[Statement]:
    written: list[Statement] = []
    for each in statements:
        if isinstance(each, If):
            each = replace(each, then=_counting(each.then), otherwise=_counting(each.otherwise))
        elif isinstance(each, For | While):
            lap = [Do(f"{LAP}()", line=each.line)] if isinstance(each, While) else []
            each = replace(each, body=[*lap, *_counting(each.body)])
        written.append(each)
    return written
