"""Translates each kind of statement."""

import ast
import builtins
from collections.abc import Callable

from simkit.kit.runtime.host import RulesError, leave_message
from simkit.kit.translation import (
    closures,
    comprehensions,
    expressions,
    operators,
    patterns,
    records,
    sequences,
    texts,
)
from simkit.kit.translation.body import Body
from simkit.kit.translation.classes import author_class
from simkit.kit.translation.code import Labelled, While
from simkit.kit.translation.constants import value_of
from simkit.kit.translation.conversion import present
from simkit.kit.translation.scopes import Key
from simkit.kit.translation.types import (
    INT,
    UNKNOWN,
    Fault,
    Ref,
    Static,
    is_a,
    is_array,
    is_zone,
    told,
)
from simkit.kit.translation.values import NOTHING, SOMETHING, Value, any_unknown, is_literal, use

_REFUSALS: dict[type[ast.stmt], str] = {
    ast.Try: "The rules cannot catch an error. Test for the case beforehand, with `if`.",
    ast.With: "The rules cannot have `with`.",
    ast.Global: "All games share a global, so the rules cannot change one. Keep what changes in the state.",
    ast.Nonlocal: "An inner function cannot assign to a variable of the outer one. Return the value instead.",
    ast.Import: "Move this import to the top of the file.",
    ast.ImportFrom: "Move this import to the top of the file.",
    ast.ClassDef: "Move this class to the top of the file.",
}


def translate(body: Body, node: ast.stmt) -> None:
    match node:
        case ast.Expr(ast.Yield(item)):
            _consumer(body)(body.value(item) if item else NOTHING)
        case ast.Expr(ast.YieldFrom(items)):
            body.each(comprehensions.items_of(body, items), _consumer(body))
        case ast.Expr(ast.Constant()) | ast.Pass() | ast.AnnAssign(value=None):
            pass
        case ast.Expr(value):
            result = body.value(value)
            body.held(result)  # which may raise an error
        case ast.Assign([ast.Name(name)], ast.Lambda() as function):
            body.assign(_key_for(body, name), closures.named(body, function))
        case ast.Assign(targets, value):
            _assign(body, targets, value)
        case ast.AnnAssign(target, value=ast.expr() as value):
            _assign(body, [target], value)
        case ast.AugAssign():
            _update(body, node)
        case ast.If(test, then, otherwise):
            body.branch(test, lambda: body.run(then), lambda: body.run(otherwise))
        case ast.While() | ast.For():
            _loop(body, node)
        case ast.Break() | ast.Continue():
            again, done = body.scope.loops[-1]
            body.leave(done if isinstance(node, ast.Break) else again)
        case ast.Return(ast.ListComp() as items) if body.scope.consume and not body.scope.source.yields:
            body.each(comprehensions.items_of(body, items), body.scope.consume)
        case ast.Return(value):
            body.give_back(body.value(value) if value else NOTHING)
        case ast.Match():
            patterns.match(body, node)
        case ast.Assert(test, message):
            body.branch(test, lambda: None, lambda: _raise(body, AssertionError, message))
        case ast.Raise(ast.expr() as error):
            _raise_written(body, error)
        case ast.Delete(targets):
            for each in targets:
                _delete(body, each)
        case ast.FunctionDef(name, decorator_list=[]):
            body.assign(_key_for(body, name), closures.named(body, node))
        case _:
            _refuse(body, node)


def _refuse(body: Body, node: ast.stmt) -> None:
    """What it would have set, and what stands within it, are still read, so that every fault is found."""
    with body.at(node):
        raise Fault(_REFUSALS.get(type(node), "The rules cannot have this kind of statement."))
    if isinstance(node, ast.Import | ast.ImportFrom | ast.Global | ast.Nonlocal):
        for each in node.names:
            name = each if isinstance(each, str) else each.asname or each.name
            if body.scope.holding(name):
                body.assign(_key_for(body, name), SOMETHING)
    elif isinstance(node, ast.Try | ast.With):
        body.run(node.body)


def _consumer(body: Body) -> Callable[[Value], None]:
    if body.scope.consume is None:
        raise Fault("This function must return, and cannot yield.")
    return body.scope.consume


def _key_for(body: Body, name: str) -> Key:
    scope = body.scope.holding(name)
    assert scope
    return scope, name


def _assign(body: Body, targets: list[ast.expr], source: ast.expr) -> None:
    is_unpacked = isinstance(targets[0], ast.Tuple | ast.List) and len(targets) == 1
    value = (
        comprehensions.to_loop_over(body, source)
        if is_unpacked and isinstance(source, ast.List)
        else body.value(source)
    )
    if len(targets) > 1:
        value = body.copied(body.stored(value))
    for target in targets:
        place = assign_to(body, target, value)
        if (
            place
            and is_a(value.type, "list")
            and isinstance(source, ast.Name)
            and body.scope.holding(source.id)
        ):
            # The list now lives in the state, where the name must follow it.
            body.assign(_key_for(body, source.id), place())


def assign_to(body: Body, target: ast.expr, value: Value) -> Callable[[], Value] | None:
    """Where the target is an array of a record, it gives a function that reads that."""
    match target:
        case ast.Name(name):
            body.assign(_key_for(body, name), closures.checked_for_storing(value))
        case ast.Tuple(parts) | ast.List(parts):
            _unpack(body, parts, value)
        case ast.Attribute(owner_node, name):
            value, owner = body.in_order([lambda: body.stored(value), lambda: body.value(owner_node)])
            owner = present(body, owner)
            _set_attribute(body, owner, name, value)
            if isinstance(owner.type, Ref) and name in getattr(author_class(owner.type), "_fields", ()):
                return lambda: records.field_of(body, owner, name)
        case ast.Subscript(owner_node, ast.Slice() as part):
            steps = [
                lambda: body.stored(value),
                lambda: body.value(owner_node),
                *expressions.bounds_of(body, part),
            ]
            value, owner, *bounds = body.in_order(steps)
            sequences.set_slice(body, owner, bounds, value)
        case ast.Subscript(owner_node, index_node):
            steps = [
                lambda: body.stored(value),
                lambda: body.value(owner_node),
                lambda: body.value(index_node),
            ]
            value, owner, index = body.in_order(steps)
            has_a_minus = expressions.has_a_minus(index_node)
            sequences.set_item(body, owner, index, value, has_a_minus)
            if is_array(owner.type):
                return lambda: sequences.get_item(body, owner, index, has_a_minus)
    return None


def _set_attribute(body: Body, owner: Value, name: str, value: Value) -> None:
    if owner.type is UNKNOWN:
        return
    if not isinstance(owner.type, Ref) or is_array(owner.type) or is_zone(owner.type):
        advice = " Use _replace(), or make it a kit.Record." if getattr(owner.type, "named", None) else ""
        raise Fault(f"{told(owner.type).capitalize()} has no field that the rules can set.{advice}")
    member = getattr(records.class_of(owner), name, None)
    if type(member) is not property:
        records.set_field(body, owner, name, value)
    elif member.fset:
        body.call(value_of(body, member.fset), [owner, value], {})
    else:
        raise Fault(f"The property {name!r} has no setter.")


def _unpack(body: Body, targets: list[ast.expr], value: Value) -> None:
    stars = [place for place, target in enumerate(targets) if isinstance(target, ast.Starred)]
    values = [SOMETHING] * len(targets)
    with body.at(targets[0]):
        values = (
            sequences.unpack_with_star(body, value, len(targets), *stars)
            if stars
            else sequences.unpack(body, value, len(targets))
        )
    values = [each if all(map(is_literal, each.parts)) else body.copied(each) for each in values]
    for target, each in zip(targets, values, strict=True):
        assign_to(body, target.value if isinstance(target, ast.Starred) else target, each)


def _update(body: Body, node: ast.AugAssign) -> None:
    """`target += value`, in which the target's owner and index are worked out once."""
    target = node.target
    if isinstance(target, ast.Subscript) and isinstance(target.slice, ast.Slice):
        raise Fault("Write this as `items[a:b] = ...`.")
    nodes = [] if isinstance(target, ast.Name) else [target.value]
    place = body.operands([*nodes, target.slice] if isinstance(target, ast.Subscript) else nodes)
    place[:1] = [present(body, each) for each in place[:1]]
    has_a_minus = isinstance(target, ast.Subscript) and expressions.has_a_minus(target.slice)

    def read() -> Value:
        if isinstance(target, ast.Name):
            return body.value(ast.copy_location(ast.Name(target.id, ast.Load()), target))
        if isinstance(target, ast.Attribute):
            return expressions.attribute(body, place[0], target.attr)
        return sequences.get_item(body, place[0], place[1], has_a_minus)

    steps = [*(lambda each=each: each for each in place), read, lambda: body.value(node.value)]
    *place, old, change = body.in_order(steps, [False] * len(place) + [True])
    if operators.in_place(body, node.op, old, change):
        return
    new = operators.binary(body, node.op, old, change, expressions.has_a_minus(node.value))
    if isinstance(target, ast.Name):
        body.assign(_key_for(body, target.id), new)
    elif isinstance(target, ast.Attribute):
        _set_attribute(body, place[0], target.attr, new)
    else:
        sequences.set_item(body, place[0], place[1], new, has_a_minus)


def _delete(body: Body, target: ast.expr) -> None:
    if isinstance(target, ast.Name):
        body.delete(_key_for(body, target.id))
    elif isinstance(target, ast.Subscript) and isinstance(target.slice, ast.Slice):
        assign_to(body, target, value_of(body, ()))
    elif isinstance(target, ast.Subscript):
        sequences.delete_item(body, *body.operands([target.value, target.slice]))
    else:
        raise Fault("The rules can delete only a variable, an item or a slice.")


def _loop(body: Body, node: ast.While | ast.For) -> None:
    scope = body.scope

    def run_the_body(done: Labelled, before: Callable[[], None]) -> None:
        with body.labelled() as again:
            before()
            scope.loops.append((again, done))
            try:
                body.run(node.body)
            finally:
                scope.loops.pop()

    with body.labelled() as done:
        if isinstance(node, ast.For):
            items = comprehensions.to_loop_over(body, node.iter)

            def lap(item: Value) -> None:
                with body.at(node.target):
                    run_the_body(done, lambda: body.assign_to(node.target, item))

            with body.at(node.iter):
                body.each(items, lap)
        else:
            with body.labelled() as exhausted:

                def test() -> None:
                    body.branch(node.test, lambda: None, lambda: body.leave(exhausted))

                body.emit(While(body.laps(lambda: run_the_body(done, test)), is_endless=True))
                body.is_reachable = False
        body.run(node.orelse)


def _raise_written(body: Body, node: ast.expr) -> None:
    error = body.value(node.func if isinstance(node, ast.Call) else node).type
    if error is UNKNOWN:
        return
    if (
        not isinstance(error, Static)
        or not isinstance(error.thing, type)
        or not issubclass(error.thing, Exception)
    ):
        raise Fault('Raise an exception directly, as in `raise ValueError("why")`.')
    _raise(body, error.thing, node.args[0] if isinstance(node, ast.Call) and node.args else None)


def _raise(body: Body, error: type[Exception], message: ast.expr | None) -> None:
    text = body.value(message) if message else value_of(body, "")
    name = error.__name__ if getattr(builtins, error.__name__, None) is error else use(error)
    if text.is_constant or any_unknown(text):
        body.fail(name, str(text.constant) if text.is_constant else "")
        return
    # Python words it, but it is raised here, so that the error has the author's line.
    texts.in_python(body, _word_the_error, [value_of(body, error.__name__), text], INT, has_effects=True)
    body.fail(use(RulesError), "")


def _word_the_error(error: str, message: object) -> None:
    leave_message(f"{error}: {message}")
