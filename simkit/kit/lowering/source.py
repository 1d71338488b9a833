"""A function's syntax tree, and what the names in it refer to."""

import ast
import builtins
import inspect
import linecache
from functools import lru_cache
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

from simkit.kit import questions

UNKNOWN = object()  # the value of an expression that only playing can tell
_WAITING = (questions.ask, questions.ask_move, questions.turns, questions.end_game)


class FlowError(TypeError):
    """Rules that cannot be turned into a state machine. The message names the author's line."""


@lru_cache(64)
def _definitions(text: str) -> dict[tuple[str, int], ast.FunctionDef]:
    """By name and first line, which is that of any decorator."""
    found = {}
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.FunctionDef):
            found[node.name, min([node.lineno, *(each.lineno for each in node.decorator_list)])] = node
    return found


def _tree_of(function: FunctionType) -> ast.FunctionDef | None:
    code = function.__code__
    linecache.checkcache(code.co_filename)
    try:
        definitions = _definitions("".join(linecache.getlines(code.co_filename, function.__globals__)))
    except SyntaxError:
        # A notebook's cell may hold lines that are not Python, so the function is read by itself.
        lines, first = inspect.getsourcelines(function)
        definitions = _definitions("\n" * (first - 1) + "".join(lines))
    return definitions.get((code.co_name, code.co_firstlineno))


class Source:
    """One function."""

    def __init__(self, function: FunctionType, tree: ast.FunctionDef) -> None:
        self.function, self.tree = function, tree
        code = function.__code__
        self.locals = {*code.co_varnames, *code.co_cellvars}
        cells = zip(code.co_freevars, function.__closure__ or (), strict=True)
        self.enclosed = {name: cell.cell_contents for name, cell in cells}
        self.yields = inspect.isgeneratorfunction(function)

    def value_of(self, node: ast.AST) -> Any:
        """Of a global, or of an attribute of a module or a class; else UNKNOWN."""
        if isinstance(node, ast.Name) and node.id not in self.locals:
            for scope in (self.enclosed, self.function.__globals__, vars(builtins)):
                if node.id in scope:
                    return scope[node.id]
        if isinstance(node, ast.Attribute):
            owner = self.value_of(node.value)
            if isinstance(owner, ModuleType | type):
                return getattr(owner, node.attr, UNKNOWN)
        return UNKNOWN

    def callee_of(self, node: ast.AST) -> Any:
        return self.value_of(node.func) if isinstance(node, ast.Call) else UNKNOWN

    def refuse(self, node: ast.AST, reason: str) -> FlowError:
        file, line = self.function.__code__.co_filename, getattr(node, "lineno", self.tree.lineno)
        return FlowError(f"{Path(file).name}:{line}: {linecache.getline(file, line).strip()}\n{reason}")

    def arguments(self, call: ast.Call, callee: Any) -> dict[str, Any]:
        """The call's expressions, by the name of the parameter that each is for."""
        keywords = {each.arg: each.value for each in call.keywords if each.arg}
        if len(keywords) < len(call.keywords) or any(isinstance(each, ast.Starred) for each in call.args):
            raise self.refuse(call, "Write out the arguments of this call, without * or **.")
        try:
            return dict(inspect.signature(callee).bind(*call.args, **keywords).arguments)
        except TypeError as error:
            raise self.refuse(call, f"{callee.__name__}() has the wrong arguments: {error}.") from None


class Sources:
    """The functions that one game's rules can reach."""

    def __init__(self, play: FunctionType) -> None:
        self._sources: dict[FunctionType, Source | None] = {}
        self._names_called: list[tuple[Source, ast.expr, Any]] = []
        callees = self._call_graph(play)
        self._waiting: set[Any] = {*_WAITING}
        while more := {
            each for each in callees if each not in self._waiting and callees[each] & self._waiting
        }:
            self._waiting |= more

    def _call_graph(self, play: FunctionType) -> dict[FunctionType, set[FunctionType]]:
        callees: dict[FunctionType, set[FunctionType]] = {}
        unread = [play]
        while unread:
            function = unread.pop()
            if function in callees or function.__module__.startswith("simkit.kit"):
                continue
            callees[function] = set()
            source = self.of(function)
            if source is None:
                continue
            for node in ast.walk(source.tree):
                if isinstance(node, ast.Call):
                    callee = source.callee_of(node)
                    self._names_called.append((source, node.func, callee))
                    if isinstance(callee, FunctionType):
                        callees[function].add(callee)
            unread += callees[function]
        return callees

    def of(self, function: Any) -> Source | None:
        """None for anything but a Python function that was made with `def` in a file or a notebook."""
        if not isinstance(function, FunctionType):
            return None
        if function not in self._sources:
            tree = _tree_of(function)
            self._sources[function] = Source(function, tree) if tree else None
        return self._sources[function]

    def waits(self, callee: Any) -> bool:
        """Whether a call of it may stop for a question."""
        return isinstance(callee, FunctionType) and callee in self._waiting

    def are_stale(self) -> bool:
        """Whether a function has been defined again since, as happens in a notebook."""
        return any(
            isinstance(now := source.value_of(name), FunctionType) and now is not then
            for source, name, then in self._names_called
        )
