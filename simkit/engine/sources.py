"""The code of a game or a bot as its author wrote it, by which we tell that it has been edited."""

import ast
import inspect
import textwrap
from collections.abc import Iterable
from functools import lru_cache
from hashlib import sha256
from types import FunctionType

from simkit.engine.contract import primitive
from simkit.engine.graph import Graph
from simkit.kit import Game, Policy
from simkit.kit.policy import comes_with_simkit


@lru_cache(maxsize=16)
def code_digest(game: Game) -> str:
    """Of what the author wrote, less comments and layout, so it is the same under any Python and simkit."""
    return sha256(repr([game.version, game.kind, game.aim, sources_of(game)]).encode()).hexdigest()[:16]


@lru_cache(maxsize=16)
def sources_of(game: Game) -> list[str]:
    """Each function of the rules, with the constants that it reads."""
    given = game._assembly.given if game._assembly else {}
    entries = [game.play, game.before_asking, game.prepare]
    entries += [given.get(name) for name in ("setup", "legal", "apply", "score", "winners")]
    if game._assembly:
        # A method is called through a value, so only the translator knows which are used.
        read = game._assembly.translation.program.functions_read()
        entries += [function for function in read if _is_a_method(function)]
    return _sources_reached_from(entries)


def policy_digest(policy: Policy) -> str:
    """Like code_digest(). It is the same for all of simkit's own policies, which no user edits."""
    entries = [] if comes_with_simkit(policy) else [policy.choose]
    return sha256(repr(_sources_reached_from(entries)).encode()).hexdigest()[:16]


def _is_a_method(function: FunctionType) -> bool:
    owner = function.__qualname__.rpartition(".")[0]
    return bool(owner) and not owner.endswith("<locals>")


def _sources_reached_from(entries: Iterable[object]) -> list[str]:
    graph, parts = Graph({}, primitive, lambda twin, _: twin, ""), set()
    for entry in entries:
        for function in graph.reached_from(entry) if isinstance(entry, FunctionType) else ():
            if not function.__module__.startswith("simkit.kit"):
                parts.add(_source_of(function) + graph.constants_of(function))
    return sorted(parts)


def _source_of(function: FunctionType) -> str:
    code = function.__code__
    try:
        if function.__name__ == "<lambda>":  # whose own line may be no whole statement
            nodes = ast.walk(ast.parse("".join(inspect.findsource(function)[0])))
            lambdas = [node for node in nodes if isinstance(node, ast.Lambda)]
            return "".join(ast.unparse(node) for node in lambdas if node.lineno == code.co_firstlineno)
        tree = ast.parse(textwrap.dedent(inspect.getsource(function)))
    except (OSError, SyntaxError):  # it was typed at a prompt
        literals = [each for each in code.co_consts if isinstance(each, int | float | str)]
        return repr((code.co_code, code.co_names, literals))
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef) and ast.get_docstring(node):
            node.body = node.body[1:]
    return ast.unparse(tree)
