"""Functions within others.

Python's look a variable up when they are called. Ours take its value when their name is read, or when they
are written if they have no name. So the variable must not be set again between then and the call.
"""

import ast
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from simkit.kit.translation.body import Body
from simkit.kit.translation.scopes import Key
from simkit.kit.translation.source import Source
from simkit.kit.translation.types import Closure, Conflict, Fault, captured_by
from simkit.kit.translation.values import Value


def named(body: Body, node: ast.FunctionDef | ast.Lambda) -> Value:
    """What a variable holds for a function that is written in its definition."""
    source = body.scope.source.inner(node)
    if len(literal_defaults(source)) == len(source.defaults):
        return Value(Closure(source))
    return checked_for_storing(closure_of(body, source))


def literal_defaults(source: Source) -> dict[str, Any]:
    found = {}
    for name, node in source.defaults.items():
        with suppress(ValueError):
            found[name] = ast.literal_eval(node)
    return found


def closure_of(body: Body, source: Source) -> Value:
    """With the variables that it uses, as they are now, and those of any inner function that it calls."""
    literals = literal_defaults(source)
    captured: dict[tuple[Source, str], Value] = {
        (source, name): body.copied(body.stored(body.value(node)))
        for name, node in source.defaults.items()
        if name not in literals
    }
    unread = [source]
    for each in unread:
        outer = body.scope.of(each.parent)
        for name in each.free_names:
            scope = outer.holding(name) if outer else None
            if scope is None or (scope.source, name) in captured:
                continue
            variable = body.variables.get((scope, name))
            if name in scope.fixed or (variable and not isinstance(variable.type, Conflict)):
                found = captured[scope.source, name] = body.stored(body.read((scope, name)))
                if isinstance(found.type, Closure) and found.type.captured is None:
                    unread.append(found.type.source)
    types = tuple((owner, name, each.type) for (owner, name), each in captured.items())
    return Value(Closure(source, types), tuple(part for each in captured.values() for part in each.parts))


def _refusal(name: str) -> Fault:
    return Fault(
        f"An inner function here uses {name!r}, which is set again while the function is kept. Pass it as an"
        f" argument, or fix its value with a default, as in `lambda {name}={name}: ...`."
    )


def checked_for_storing(value: Value) -> Value:
    for owner, name in captured_by(value.type):
        if name in owner.rebound:
            raise _refusal(name)
    return value


def keys_of(body: Body, variables: Sequence[tuple[Source, str]]) -> list[Key]:
    return [(scope, name) for owner, name in variables if (scope := body.scope.of(owner))]


@contextmanager
def in_use(body: Body, keys: Sequence[Key]) -> Iterator[None]:
    """The block must not set these variables, whose values a closure has taken."""
    assigned = len(body.assigned)
    body.was_read += keys
    yield
    check_unchanged(body, keys, assigned)


def check_unchanged(body: Body, keys: Sequence[Key], since: int) -> None:
    for key in keys:
        if key in body.assigned[since:]:
            raise _refusal(key[1])
