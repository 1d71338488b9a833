"""Translates each kind of expression."""

import ast
import inspect
import itertools
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from simkit.kit import questions
from simkit.kit.translation import (
    asking,
    calls,
    classes,
    closures,
    comparisons,
    comprehensions,
    containers,
    library,
    methods,
    operators,
    records,
    sequences,
    texts,
)
from simkit.kit.translation.body import Body
from simkit.kit.translation.constants import value_of
from simkit.kit.translation.conversion import present
from simkit.kit.translation.faults import NOT_DEFINED
from simkit.kit.translation.scopes import Variable
from simkit.kit.translation.source import MISSING
from simkit.kit.translation.types import (
    BOOL,
    TRUTH,
    UNKNOWN,
    WHOLE,
    Closure,
    Fault,
    Maybe,
    Method,
    Ref,
    Static,
    Tuple,
    captured_by,
    is_a,
    is_array,
    is_zone,
    told,
)
from simkit.kit.translation.values import NOTHING, SOMETHING, Value, negated, split, truth_value, tuple_of

# These go through their first argument once, at once, so a list that is written there need not be made.
_CONSUMERS = (sum, min, max, sorted, set, frozenset, tuple, list)


def value(body: Body, node: ast.expr) -> Value:
    match node:
        case ast.Name(name):
            return _name(body, name)
        case ast.Constant(constant):
            return value_of(body, constant)
        case ast.Attribute(owner, name):
            return attribute(body, body.value(owner), name)
        case ast.Subscript(owner, ast.Slice() as part):
            items, *bounds = body.in_order([lambda: body.value(owner), *bounds_of(body, part)])
            return sequences.get_slice(body, items, bounds)
        case ast.Subscript(owner, index):
            items, place = body.operands([owner, index])
            return sequences.get_item(body, items, place, has_a_minus(index))
        case ast.Call():
            return _call(body, node)
        case ast.BinOp(left, sign, right):
            one, other = body.operands([left, right])
            return operators.binary(body, sign, one, other, has_a_minus(right))
        case ast.UnaryOp(ast.Not()) | ast.Compare():
            return truth_value(condition(body, node))
        case ast.UnaryOp(sign, operand):
            return operators.unary(body, sign, body.value(operand))
        case ast.BoolOp(sign, operands):
            return _first_that_decides(body, isinstance(sign, ast.And), operands)
        case ast.IfExp(test, one, other):
            return _either(body, test, one, other)
        case ast.NamedExpr(target, source):
            body.assign_to(target, body.value(source))
            return body.value(ast.copy_location(ast.Name(target.id, ast.Load()), target))
        case ast.Tuple(parts) if not any(isinstance(each, ast.Starred) for each in parts):
            return tuple_of(
                body.in_order([lambda part=part: body.stored(body.value(part)) for part in parts])
            )
        case ast.Tuple() | ast.List() | ast.Set() | ast.ListComp() | ast.SetComp():
            kind = (
                "tuple"
                if isinstance(node, ast.Tuple)
                else "set"
                if isinstance(node, ast.Set | ast.SetComp)
                else "list"
            )
            return sequences.gathered(body, kind, comprehensions.items_of(body, node))
        case ast.GeneratorExp():
            return comprehensions.items_of(body, node)
        case ast.Dict() | ast.DictComp():
            return _dict(body, node)
        case ast.Lambda():
            return closures.closure_of(body, body.scope.source.inner(node))
        case ast.JoinedStr():
            return texts.formatted(body, node)
        case ast.Yield() | ast.YieldFrom():
            raise Fault("Write `yield` on a line of its own.")
    raise Fault("The rules cannot have this kind of expression.")


def has_a_minus(node: ast.expr) -> bool:
    if isinstance(node, ast.BinOp):
        return isinstance(node.op, ast.Sub) or (
            isinstance(node.op, ast.Add | ast.Mult) and any(map(has_a_minus, (node.left, node.right)))
        )
    if isinstance(node, ast.IfExp):
        return has_a_minus(node.body) or has_a_minus(node.orelse)
    return isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub | ast.Invert)


def bounds_of(body: Body, part: ast.Slice) -> list[Callable[[], Value]]:
    return [
        partial(body.value, bound) if bound else lambda: NOTHING
        for bound in (part.lower, part.upper, part.step)
    ]


def _name(body: Body, name: str) -> Value:
    if scope := body.scope.holding(name):
        found = body.read((scope, name))
        if isinstance(found.type, Closure) and found.type.captured is None:
            return closures.closure_of(body, found.type.source)
        return found
    thing = body.setting.global_named(body.scope.source.function, name)
    if thing is MISSING:
        known = [*body.scope.source.locals, *body.scope.source.function.__globals__]
        raise Fault(f"{name!r} {NOT_DEFINED}" + records.no_such("", "", name, known).partition("'.")[2])
    return value_of(body, thing)


def attribute(body: Body, owner: Value, name: str) -> Value:
    owner = present(body, owner)
    type_ = owner.type
    if type_ is UNKNOWN:
        return SOMETHING
    if isinstance(type_, Static):
        thing = body.setting.attribute_of(type_.thing, name)
        if thing is MISSING:
            raise Fault(records.no_such(type_.thing.__name__, "member", name, dir(type_.thing)))
        return value_of(body, thing)
    if isinstance(type_, Tuple) and type_.named and name in type_.named._fields:
        return split(owner)[list(type_.named._fields).index(name)]
    if type_ in WHOLE and (name == "value" or (name == "name" and hasattr(owner.constant, "name"))):
        return owner if name == "value" else value_of(body, owner.constant.name)
    if name in methods.methods_of(type_) or classes.own_method(type_, name):
        classes.refuse_if_reserved(type_, name, body.scope.source)
        return Value(Method(type_, name), owner.parts, members=(owner,))
    is_a_record = isinstance(type_, Ref) and not is_array(type_) and not is_zone(type_)
    if is_a_record and name in records.class_of(owner)._fields:
        return records.field_of(body, owner, name)
    if is_a_record or getattr(type_, "named", None):
        return _class_attribute(body, owner, name)
    raise methods.no_such_method(type_, name)


def _class_attribute(body: Body, owner: Value, name: str) -> Value:
    made_by = classes.author_class(owner.type)
    member = inspect.getattr_static(made_by, name, MISSING)
    if member is MISSING:
        raise Fault(records.no_such(made_by.__name__, "field", name, dir(made_by)))
    if isinstance(member, property):
        return body.call(value_of(body, member.fget), [owner], {})
    return value_of(body, getattr(made_by, name))


def items_of(body: Body, node: ast.expr) -> Value:
    return (
        _call(body, node, wants_items=True)
        if isinstance(node, ast.Call)
        else comprehensions.items_of(body, node)
    )


def _call(body: Body, node: ast.Call, wants_items: bool = False) -> Value:
    function = body.value(node.func)
    thing = function.type.thing if isinstance(function.type, Static) else None
    if thing is questions.ask or thing is questions.ask_move:
        return asking.ask(body, thing, node)
    if any(keyword.arg is None for keyword in node.keywords):
        raise Fault("The rules cannot pass arguments with **. Name each one.")
    is_consumer = any(thing is each for each in _CONSUMERS) and len(node.args) == 1 and not node.keywords

    def argument(given: ast.expr) -> Callable[[], Value]:
        if is_consumer and isinstance(given, ast.ListComp):
            return lambda: comprehensions.items_of(body, given)
        return lambda: body.value(given.value if isinstance(given, ast.Starred) else given)

    steps = [lambda: function, *map(argument, (*node.args, *(each.value for each in node.keywords)))]
    assigned = len(body.assigned)
    function, *values = body.in_order(steps)
    captured = [variable for each in (function, *values) for variable in captured_by(each.type)]
    closures.check_unchanged(body, closures.keys_of(body, captured), assigned)
    arguments = []
    for given, each in zip(node.args, values, strict=False):
        if not isinstance(given, ast.Starred):
            arguments.append(each)
        elif isinstance(each.type, Tuple):
            arguments += split(each)
        elif each.type is UNKNOWN:
            return SOMETHING
        elif len(values) == 1 and (spread := _with_a_star(body, function, each)):
            return spread
        else:
            raise Fault(f"Only a tuple of fixed length can be passed with *, and this is {told(each.type)}.")
    keywords = {
        str(each.arg): given for each, given in zip(node.keywords, values[len(node.args) :], strict=True)
    }
    items = calls.items_returned(body, thing, arguments, keywords) if wants_items else None
    return items or body.call(function, arguments, keywords)


def _with_a_star(body: Body, function: Value, groups: Value) -> Value | None:
    """For the few functions that are often given any number of arguments."""
    type_ = function.type
    if isinstance(type_, Static) and type_.thing in (zip, itertools.chain):
        return body.inline(library.transposed if type_.thing is zip else library.flattened, groups)
    if (
        isinstance(type_, Method)
        and is_a(type_.owner, "set")
        and type_.name in ("union", "update", "difference")
    ):
        return body.call(function, [body.inline(library.flattened, groups)], {})
    return None


def _dict(body: Body, node: ast.Dict | ast.DictComp) -> Value:
    table = containers.new_container(body, body.container_type("dict"))
    if isinstance(node, ast.DictComp):
        body.each(
            comprehensions.items_of(body, node), lambda entry: containers.add(body, table, *split(entry))
        )
        return table
    for key, item in zip(node.keys, node.values, strict=True):
        if key is None:
            methods.update(body, table, body.value(item))
        else:
            containers.add(body, table, *body.operands([key, item]))
    return table


def _counted(body: Body, write: Callable[[], Any]) -> Any:
    """A choice that asks has a temporary of its own among those that are numbered."""
    log, numbered = len(body.log), len(body.numbered)
    result = write()
    if body.effects_since(log).stops:
        body.numbered.insert(numbered, result if isinstance(result, Value) else SOMETHING)
    return result


def _either(body: Body, test: ast.expr, one: ast.expr, other: ast.expr) -> Value:
    chosen: Value = _counted(
        body, lambda: body.branch(test, lambda: body.value(one), lambda: body.value(other))
    )
    return chosen


def _first_that_decides(body: Body, is_and: bool, operands: Sequence[ast.expr]) -> Value:
    first = body.stored(body.value(operands[0]))
    if len(operands) == 1:
        return first
    if first.type is not BOOL:
        first = body.held(first)

    def the_rest() -> Value:
        narrow(body, operands[0], is_and)
        return _first_that_decides(body, is_and, operands[1:])

    def the_first() -> Value:
        if first.type is BOOL:
            return truth_value(str(not is_and))
        return split(first)[0] if isinstance(first.type, Maybe) and not is_and else first

    def only_its_truth(outcome: Value) -> Value:
        return Value(TRUTH, (sequences.truth_of(body, outcome),))

    test = sequences.truth_of(body, first)
    branches = (the_rest, the_first) if is_and else (the_first, the_rest)
    chosen: Value = _counted(body, lambda: body.choose(test, *branches, only_its_truth))
    return chosen


def condition(body: Body, node: ast.expr) -> str:
    """For where only the truth of a value matters."""
    match node:
        case ast.UnaryOp(ast.Not(), operand):
            return negated(body.condition(operand))
        case ast.BoolOp(sign, operands):
            return _all_or_any(body, isinstance(sign, ast.And), operands)
        case ast.Compare(left, signs, others):
            return _chain(body, lambda: body.value(left), signs, others)
    return sequences.truth_of(body, body.value(node))


def _all_or_any(body: Body, is_and: bool, operands: Sequence[ast.expr]) -> str:
    test = body.condition(operands[0])
    if len(operands) == 1:
        return test

    def the_rest() -> Value:
        narrow(body, operands[0], is_and)
        return truth_value(_all_or_any(body, is_and, operands[1:]))

    def decided() -> Value:
        return truth_value(str(not is_and))

    chosen = _counted(
        body, lambda: body.choose(test, *((the_rest, decided) if is_and else (decided, the_rest)))
    )
    return sequences.truth_of(body, chosen)


def _chain(
    body: Body, left: Callable[[], Value], signs: Sequence[ast.cmpop], others: Sequence[ast.expr]
) -> str:
    def right() -> Value:
        node = others[0]
        if isinstance(signs[0], ast.In | ast.NotIn) and isinstance(node, ast.List | ast.Set):
            node = ast.copy_location(ast.Tuple(node.elts, ast.Load()), node)  # which takes no memory
        return body.held(body.value(node)) if len(signs) > 1 else body.value(node)

    one, other = body.in_order([left, right])
    tests = [lambda: comparisons.compare(body, signs[0], one, other)]
    if len(signs) > 1:
        tests.append(lambda: _chain(body, lambda: other, signs[1:], others[1:]))
    return comparisons.all_of(body, tests)


def narrow(body: Body, test: ast.expr, holds: bool) -> None:
    """Notes the variables that cannot be None, given that the test holds or fails."""
    match test:
        case ast.UnaryOp(ast.Not(), operand):
            narrow(body, operand, not holds)
        case ast.BoolOp(sign, operands) if isinstance(sign, ast.And) == holds:
            for operand in operands:
                narrow(body, operand, holds)
        case ast.Compare(left, [sign], [ast.Constant(None)]) if (
            isinstance(sign, ast.IsNot | ast.NotEq) == holds
        ):
            narrow(body, left, True)
        case ast.Name(name) | ast.NamedExpr(ast.Name(name)) if holds and (scope := body.scope.holding(name)):
            variable = body.variables.get((scope, name))
            if variable and isinstance(variable.type, Maybe):
                body.variables[scope, name] = Variable(variable.type.inner, variable.may_be_unset)
