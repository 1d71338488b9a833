"""Calls. An author's function is translated once for each set of types, and the library's are inlined."""

import ast
import inspect
from collections.abc import Callable, Sequence
from enum import IntEnum
from functools import cache
from types import FunctionType
from typing import Any

from simkit.kit import questions
from simkit.kit.records import Record
from simkit.kit.translation import closures, comparisons, library, loops, methods, records, sequences
from simkit.kit.translation.body import Body, Consume
from simkit.kit.translation.classes import own_method, refuse_special_methods
from simkit.kit.translation.code import Call
from simkit.kit.translation.constants import OUTSIDE_CHANCE, value_of
from simkit.kit.translation.conversion import function_number, int_value, number, present
from simkit.kit.translation.functions import FUNCTIONS
from simkit.kit.translation.natives import call_native
from simkit.kit.translation.scopes import Scope
from simkit.kit.translation.source import Source, is_the_kits
from simkit.kit.translation.types import (
    HUGE,
    SHIFTED,
    UNKNOWN,
    Closure,
    Fault,
    Lazy,
    Method,
    OneOf,
    Static,
    Tuple,
    captured_by,
    join,
    told,
)
from simkit.kit.translation.values import NOTHING, SOMETHING, Value, split, tuple_of

Keywords = dict[str, Value]
_MOST_INLINED = 60  # within one another
_MOST_VERSIONS = 8  # of one function, within one another


def call(body: Body, function: Value, arguments: Sequence[Value], keywords: Keywords) -> Value:
    function = present(body, function)
    type_ = function.type
    if type_ is UNKNOWN:
        return SOMETHING
    if isinstance(type_, Static):
        return _call_known(body, type_.thing, arguments, keywords)
    if isinstance(type_, OneOf):
        held = [body.held(body.stored(each)) for each in arguments]
        named = {name: body.held(body.stored(each)) for name, each in keywords.items()}
        return _call_one_of(body, body.held(function).code, type_.functions, held, named)
    if isinstance(type_, Closure):
        captured = {
            (owner, name): each
            for (owner, name, _), each in zip(type_.captured or (), split(function), strict=True)
        }
        return call_source(body, type_.source, arguments, keywords, captured)
    if isinstance(type_, Method):
        (owner,) = split(function)
        if own := own_method(owner.type, type_.name):
            return _call_known(body, own, [owner, *arguments], keywords)
        return methods.call_method(body, owner, type_.name, arguments, keywords)
    raise Fault(f"This calls {told(type_)}, which is no function.")


def _call_one_of(
    body: Body, which: str, functions: Sequence[Any], arguments: Sequence[Value], keywords: Keywords
) -> Value:
    if len(functions) == 1:
        return _call_known(body, functions[0], arguments, keywords)
    return body.choose(
        f"({which} == {function_number(functions[0])})",
        lambda: _call_known(body, functions[0], arguments, keywords),
        lambda: _call_one_of(body, which, functions[1:], arguments, keywords),
    )


def _call_known(body: Body, function: Any, arguments: Sequence[Value], keywords: Keywords) -> Value:
    if hasattr(function, "cache_info"):
        function = function.__wrapped__  # simkit remembers such results itself
    function = getattr(function, "__dict__", {}).get("translated_from", function)
    if function in FUNCTIONS:
        return call_builtin(body, function.__name__, FUNCTIONS[function], arguments, keywords)
    if isinstance(function, type):
        return _construct(body, function, arguments, keywords)
    if inspect.ismethod(function) and isinstance(function.__self__, type):
        return _call_known(body, function.__func__, [value_of(body, function.__self__), *arguments], keywords)
    if function in (questions.ask, questions.ask_move):
        raise Fault(f"Call kit.{function.__name__} by its name, so that simkit can see the options.")
    if not isinstance(function, FunctionType) or _package_of(function) in _LIBRARIES:
        raise Fault(_refusal_of(function))
    if function.__module__ == library.__name__ or "is_inlined" in vars(function):
        return inline(body, function, arguments, keywords)
    if is_the_kits(function) and "is_like_an_authors" not in vars(function):
        return call_native(body, function, arguments, keywords)
    source = body.setting.source_of(function)
    if source is None:
        raise Fault(
            f"simkit cannot read the source of {function.__name__}(). Write it with `def`, in a file"
            " or a notebook."
        )
    return call_source(body, source, arguments, keywords, {})


_LIBRARIES = {
    "random",
    "secrets",
    "numpy",
    "scipy",
    "statistics",
    "functools",
    "heapq",
    "os",
    "uuid",
    "dataclasses",
}


def _package_of(function: Any) -> str:
    module = getattr(function, "__module__", None) or type(getattr(function, "__self__", function)).__module__
    return str(module).lstrip("_").partition(".")[0]


def _refusal_of(function: Any) -> str:
    package, name = _package_of(function), getattr(function, "__name__", type(function).__name__)
    where = f"{getattr(function, '__module__', '')} {type(getattr(function, '__self__', None)).__module__}"
    if (
        package in ("random", "secrets", "uuid", "time", "datetime")
        or "random" in where + name
        or name in ("id", "hash")
    ):
        return OUTSIDE_CHANCE
    full_name = name if package == "builtins" else f"{package}.{name}"
    return (
        f"The rules cannot call {full_name}(). Write out what it does, or work it out beforehand as a"
        " constant."
    )


def _construct(body: Body, made: Any, arguments: Sequence[Value], keywords: Keywords) -> Value:
    if issubclass(made, Record):
        return records.construct(body, made, list(arguments), keywords)
    if issubclass(made, IntEnum) and len(arguments) == 1:
        member = body.held(int_value(body, arguments[0], f"{made.__name__}()"))
        numbers = sorted(map(int, made))
        if numbers == list(range(numbers[0], numbers[-1] + 1)):
            test = f"({numbers[0]} <= {member.code} <= {numbers[-1]})"
        else:
            test = comparisons.contains(body, value_of(body, tuple(numbers)), member)
        body.fail_unless(test, "ValueError", f"that number is not a {made.__name__}")
        return member
    if hasattr(made, "_make"):  # a named tuple
        refuse_special_methods(made)
        try:
            filled = made(*arguments, **keywords)
        except TypeError as error:
            raise Fault(
                f"{made.__name__}() has the wrong arguments: {str(error).partition('() ')[2]}."
            ) from None
        return tuple_of(
            [body.stored(each) if isinstance(each, Value) else value_of(body, each) for each in filled], made
        )
    if _package_of(made) in (*_LIBRARIES, "builtins", "itertools", "collections", "operator", "datetime"):
        raise Fault(_refusal_of(made))
    raise Fault(f"The rules cannot make a {made.__name__}. Make its class a kit.Record, or a NamedTuple.")


@cache
def _signature_of(handler: Callable[..., Any]) -> inspect.Signature:
    return inspect.signature(handler)


def call_builtin(
    body: Body, name: str, handler: Any, arguments: Sequence[Value], keywords: Keywords
) -> Value:
    is_in_the_library = getattr(handler, "__module__", "") == library.__name__
    try:
        _signature_of(handler).bind(*(arguments if is_in_the_library else (body, *arguments)), **keywords)
    except TypeError as error:
        raise Fault(f"{name}() has the wrong arguments: {error}.") from None
    if is_in_the_library:
        return inline(body, handler, arguments, keywords)
    return handler(body, *arguments, **keywords) or NOTHING


def _bound(
    body: Body,
    source: Source,
    arguments: Sequence[Value],
    keywords: Keywords,
    defaults: Keywords | None = None,
) -> Keywords:
    """By the name of each parameter. `defaults` are those that a closure has worked out."""
    declared: ast.arguments = source.tree.args
    about = f"{source.name}() has the wrong arguments"
    if declared.kwarg:
        raise Fault(
            f"{source.name}() takes **{declared.kwarg.arg}, which the rules cannot. Name each argument."
        )
    positional = [each.arg for each in (*declared.posonlyargs, *declared.args)]
    if len(arguments) > len(positional) and not declared.vararg:
        raise Fault(f"{about}: it takes {len(positional)}, and is given {len(arguments)}.")
    given = dict(zip(positional, arguments, strict=False))
    names = [*positional, *(each.arg for each in declared.kwonlyargs)]
    for name, value in keywords.items():
        if name in given or name not in names:
            raise Fault(
                f"{about}: it {'is given two values for' if name in given else 'has no parameter'} {name!r}."
            )
        given[name] = value
    for name in names:
        if name not in given:
            given[name] = (defaults or {}).get(name) or _default_for(body, source, name, positional, about)
    bound = {name: given[name] for name in names}
    if declared.vararg:
        bound[declared.vararg.arg] = tuple_of([body.stored(each) for each in arguments[len(positional) :]])
    return bound


def _default_for(body: Body, source: Source, name: str, positional: list[str], about: str) -> Value:
    if name not in source.defaults:
        raise Fault(f"{about}: {name!r} is missing.")
    if source.parent:
        return value_of(body, closures.literal_defaults(source)[name])
    function = source.function
    defaults = dict(zip(reversed(positional), reversed(function.__defaults__ or ()), strict=False))
    return value_of(body, (defaults | (function.__kwdefaults__ or {}))[name])


def call_source(
    body: Body,
    source: Source,
    arguments: Sequence[Value],
    keywords: Keywords,
    captured: dict[tuple[Source, str], Value],
) -> Value:
    defaults = {name: value for (owner, name), value in captured.items() if owner is source}
    bound = {
        (source, name): value for name, value in _bound(body, source, arguments, keywords, defaults).items()
    }
    given = bound | {key: value for key, value in captured.items() if key not in bound}
    if source.yields:
        return _generator(body, source, {key: body.stored(value) for key, value in given.items()})
    given = {key: _passable(body, value) for key, value in given.items()}
    _let_tuples_grow(body, source, given)
    callee = body.setting.translated(source, {key: value.type for key, value in given.items()})
    for key, value in given.items():
        join(callee.arguments[key], value.type)  # a list here is the same list there
    body.callees.append(callee)
    result = body.blank(callee.result)
    body.emit(Call(result.parts, callee, [part for value in given.values() for part in value.parts]))
    body.note(callee.effects)
    if callee.effects.stops:
        body.numbered.append(result)
    return result


def _let_tuples_grow(body: Body, source: Source, given: dict[tuple[Source, str], Value]) -> None:
    """Or a function that calls itself with a longer tuple would be translated without end."""
    outer_calls = body.setting.under_way(source)
    if len(outer_calls) > _MOST_VERSIONS:
        raise Fault(
            f"{source.name}() calls itself with a value that nests ever deeper. Keep its parts in a list."
        )
    for key, value in given.items() if outer_calls else ():
        before = outer_calls[-1].arguments.get(key)
        if (
            isinstance(value.type, Tuple)
            and isinstance(before, Tuple)
            and len(value.type.items) > len(before.items)
        ):
            given[key] = sequences.gathered(body, "tuple", value)


def items_returned(body: Body, function: Any, arguments: Sequence[Value], keywords: Keywords) -> Value | None:
    """For a function that only returns a list comprehension, whose caller only goes through it.

    It makes no list.
    """
    source = (
        body.setting.source_of(function)
        if isinstance(function, FunctionType) and not is_the_kits(function)
        else None
    )
    statements = [each for each in source.body if not _is_a_docstring(each)] if source else []
    if (
        not source
        or len(statements) != 1
        or not isinstance(getattr(statements[0], "value", None), ast.ListComp)
    ):
        return None
    if not isinstance(statements[0], ast.Return) or function.__name__ in source.free_names:
        return None
    bound = _bound(body, source, arguments, keywords)
    return _generator(body, source, {(source, name): body.stored(value) for name, value in bound.items()})


def _is_a_docstring(node: ast.stmt) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _passable(body: Body, value: Value) -> Value:
    value = body.stored(value)
    return number(body, value) if value.type in (SHIFTED, HUGE) else value


def inline(body: Body, function: FunctionType, arguments: Sequence[Value], keywords: Keywords) -> Value:
    source = body.setting.source_of(function)
    assert source
    given = {(source, name): value for name, value in _bound(body, source, arguments, keywords).items()}
    return _generator(body, source, given) if source.yields else _inlined(body, source, given, None)


def _generator(body: Body, source: Source, given: dict[tuple[Source, str], Value]) -> Value:
    fixed = {key: loops.fixed(body, value) for key, value in given.items()}
    captured = [key for key in given if key[0] is not source]
    captured += [variable for value in given.values() for variable in captured_by(value.type)]
    keys = closures.keys_of(body, captured)

    def run(consume: Consume, each_once: bool) -> None:
        with closures.in_use(body, keys):
            _inlined(body, source, fixed, consume)

    return Value(Lazy(run))


def scopes_for(body: Body, source: Source | None) -> Scope | None:
    """A new one for the source, within new ones for those that it stands in."""
    return body.new_scope(source, scopes_for(body, source.parent)) if source else None


def _inlined(
    body: Body, source: Source, given: dict[tuple[Source, str], Value], consume: Consume | None
) -> Value:
    if body.inlined > _MOST_INLINED:
        raise Fault(f"The generator {source.name}() calls itself. Have it return a list instead.")
    scope = scopes_for(body, source)
    assert scope
    scope.consume = consume
    for (owner, name), value in given.items():
        holder = scope.of(owner)
        assert holder
        if name not in owner.assigned and isinstance(value.type, Lazy):
            holder.fixed[name] = value
        else:
            body.assign((holder, name), value)
    body.inlined += 1
    try:
        with body.labelled() as end, body.within(scope):
            scope.end = end
            body.run(source.body)
            body.leave(end, NOTHING)
    finally:
        body.inlined -= 1
    edges = body.edges_to(end)
    type_, values = body.joined_values(edges)
    result = body.blank(type_)
    body.set_on(edges, result, values)
    body.forget(scope)
    return result
