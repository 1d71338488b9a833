"""`==`, `<`, `is` and `in`. Each gives the source of a truth value."""

import ast
import operator
from collections.abc import Callable, Sequence
from typing import Any

from simkit.kit.moves import NONE as NO_ITEM
from simkit.kit.translation import containers, library, records, sequences, texts
from simkit.kit.translation.body import Body
from simkit.kit.translation.classes import refuse_special_methods
from simkit.kit.translation.code import Effects
from simkit.kit.translation.constants import items_in, value_of
from simkit.kit.translation.conversion import as_int, number, present
from simkit.kit.translation.sequences import UNKNOWN_TEST, truth_of
from simkit.kit.translation.types import (
    BOOL,
    INT,
    NONE,
    NUMBERS,
    RANGE,
    TEXT,
    UNKNOWN,
    Container,
    Fault,
    Maybe,
    OneOf,
    Ref,
    Static,
    Trait,
    Tuple,
    Type,
    is_a,
    is_a_counter,
    is_array,
    is_zone,
    join,
    told,
)
from simkit.kit.translation.values import Value, any_unknown, negated, split, truth_value

_ORDERS: dict[type[ast.cmpop], tuple[str, Callable[[Any, Any], Any]]] = {
    ast.Lt: ("<", operator.lt),
    ast.LtE: ("<=", operator.le),
    ast.Gt: (">", operator.gt),
    ast.GtE: (">=", operator.ge),
}
_MOST_COMPARED_IN_LINE = 8


def compare(body: Body, sign: ast.cmpop, one: Value, other: Value) -> str:
    if isinstance(sign, ast.In | ast.NotIn):
        test = contains(body, other, one)
    elif isinstance(sign, ast.Is | ast.IsNot):
        test = _identical(body, one, other)
    elif isinstance(sign, ast.Eq | ast.NotEq):
        test = equal(body, one, other)
    else:
        return _ordered(body, type(sign), one, other)
    return negated(test) if isinstance(sign, ast.NotIn | ast.IsNot | ast.NotEq) else test


def all_of(body: Body, tests: Sequence[Callable[[], str]]) -> str:
    """Each is worked out only if those before it hold."""
    if len(tests) <= 1:
        return tests[0]() if tests else "True"
    return body.choose(
        tests[0](), lambda: truth_value(all_of(body, tests[1:])), lambda: truth_value("False")
    ).code


def _with_none(
    body: Body, one: Value, other: Value, alike: Callable[[Body, Value, Value], str]
) -> str | None:
    """The test, if either may be None."""
    if NONE in (one.type, other.type):
        rest = other if one.type is NONE else one
        return negated(rest.parts[-1]) if isinstance(rest.type, Maybe) else str(rest.type is NONE)
    if not isinstance(one.type, Maybe):
        return _with_none(body, other, one, alike) if isinstance(other.type, Maybe) else None
    one, other = body.held(one), body.held(other)
    if other.constant == NO_ITEM and split(one)[0].type not in NUMBERS:
        return negated(one.parts[-1])  # a declined question, whose answer would be no number
    both_none = negated(other.parts[-1]) if isinstance(other.type, Maybe) else "False"
    inner = split(one)[0]
    return body.choose(
        one.parts[-1], lambda: truth_value(alike(body, inner, other)), lambda: truth_value(both_none)
    ).code


def _family(type_: Type) -> str:
    if type_ in NUMBERS:
        return "number"
    if is_array(type_):
        return "list"
    if isinstance(type_, Tuple):
        return "tuple"
    if isinstance(type_, Static | OneOf):
        return "function"
    return type_.kind if isinstance(type_, Container) else "record" if isinstance(type_, Ref) else told(type_)


def _may_be(value: Value, trait: Trait) -> bool:
    return isinstance(value.type, Container) and value.type.has(trait)


def _never(one: Value, other: Value) -> Fault:
    advice = (
        " If the text names a row, declare its column with holds=." if TEXT in (one.type, other.type) else ""
    )
    return Fault(f"This compares {told(one.type)} with {told(other.type)}, which are never equal.{advice}")


def _identical(body: Body, one: Value, other: Value) -> str:
    if UNKNOWN in (one.type, other.type):
        return UNKNOWN_TEST
    if (test := _with_none(body, one, other, _identical)) is not None:
        return test
    if isinstance(one.type, Ref) and isinstance(other.type, Ref):
        return records.are_one(body, one, other) if one.type.layout == other.type.layout else "False"
    if isinstance(one.type, Container) and isinstance(other.type, Container):
        body.note(Effects(changed={one.type, other.type}))  # so that neither is shared through the memo
        return f"({one.code} == {other.code})"
    if (one.type is other.type and one.type in (BOOL, INT, TEXT)) or _family(one.type) == "function":
        return equal(body, one, other)
    if {_family(one.type), _family(other.type)} == {"list"}:
        return "False"
    raise Fault(f"`is` cannot tell whether {told(one.type)} and {told(other.type)} are one object. Use ==.")


def equal(body: Body, one: Value, other: Value) -> str:
    if any_unknown(one, other):
        return UNKNOWN_TEST
    if (test := _with_none(body, one, other, equal)) is not None:
        return test
    family = _family(one.type)
    if family != _family(other.type):
        raise _never(one, other)
    if one.is_constant and other.is_constant:
        return str(bool(one.constant == other.constant))
    if family == "number":
        return f"({number(body, one).code} == {number(body, other).code})"
    if family in ("function", "text"):
        both = join(one.type, other.type)
        return f"({body.convert(one, both).code} == {body.convert(other, both).code})"
    if is_zone(one.type) or is_zone(other.type):
        raise Fault("Zones cannot be compared with ==. Compare sorted(...) of each, or use `is`.")
    if family == "record":
        refuse_special_methods(records.class_of(one))
        return _identical(body, one, other)
    if isinstance(one.type, Tuple) and isinstance(other.type, Tuple):
        if len(one.type.items) != len(other.type.items):
            return "False"
        pairs = zip(split(body.held(one)), split(body.held(other)), strict=True)
        return all_of(body, [lambda pair=pair: equal(body, *pair) for pair in pairs])
    if is_a_counter(one.type) and is_a_counter(other.type):
        return truth_of(body, body.inline(library.have_equal_counts, one, other))
    if family in ("list", "set") and (_may_be(one, "tuple") or _may_be(other, "tuple")):
        raise Fault(
            f"This compares what is sometimes a tuple and sometimes a {family}. Make it always a {family}."
        )
    if _may_be(one, "deque") != _may_be(other, "deque"):
        raise Fault("This compares a deque with a list, which are never equal. Write list(...) of the deque.")
    if family == "set":
        one, other = body.held(one), body.held(other)
        same_size = f"({sequences.length_of(body, one).code} == {sequences.length_of(body, other).code})"
        return all_of(
            body, [lambda: same_size, lambda: truth_of(body, body.inline(library.is_superset, one, other))]
        )
    if family in ("list", "tuple", "dict") or one.type is RANGE:
        return truth_of(
            body,
            body.inline(library.have_equal_entries if family == "dict" else library.are_equal, one, other),
        )
    raise Fault(f"{told(one.type).capitalize()} cannot be compared. Make it a list or a set first.")


def _ordered(body: Body, order: type[ast.cmpop], one: Value, other: Value) -> str:
    sign, function = _ORDERS[order]
    if any_unknown(one, other):
        return UNKNOWN_TEST
    one, other = present(body, one), present(body, other)
    if is_a_counter(one.type) and is_a_counter(other.type) and "=" in sign:
        more, fewer = (one, other) if sign == ">=" else (other, one)
        return truth_of(body, body.inline(library.has_as_many, more, fewer))
    family = _family(one.type)
    if family != _family(other.type) or family not in ("number", "text", "tuple", "list", "set"):
        advice = " To rank records, give key=, or put a number that breaks ties before the record." * (
            family == "record"
        )
        raise Fault(f"`{sign}` cannot order {told(one.type)} and {told(other.type)}.{advice}")
    if one.is_constant and other.is_constant:
        return str(bool(function(one.constant, other.constant)))
    if family == "number":
        one, other = number(body, one), number(body, other)
        if one.type is BOOL and other.type is BOOL:
            return f"({as_int(body, one)} {sign} {as_int(body, other)})"
        return f"({one.code} {sign} {other.code})"
    if family == "text":
        return truth_of(body, texts.in_python(body, function, [one, other], BOOL))
    one, other, or_equal = body.held(one), body.held(other), "=" in sign
    if sign[0] == ">":
        one, other = other, one
    if family == "set":
        one_size, other_size = (sequences.length_of(body, each).code for each in (one, other))
        sizes = f"({one_size} {'<=' if or_equal else '<'} {other_size})"
        return all_of(
            body, [lambda: sizes, lambda: truth_of(body, body.inline(library.is_superset, other, one))]
        )
    if isinstance(one.type, Tuple) and isinstance(other.type, Tuple):
        return _tuple_before(body, split(one), split(other), or_equal)
    return truth_of(body, body.inline(library.comes_before, one, other, truth_value(str(or_equal))))


def _tuple_before(body: Body, ones: list[Value], others: list[Value], or_equal: bool) -> str:
    if not ones or not others:
        return str(len(ones) < len(others) + or_equal)

    def first_decides() -> Value:
        if isinstance(ones[0].type, Ref) and _family(ones[0].type) == "record":
            body.fail(
                "TypeError", "two tuples are level up to a record, and records have no order; give key="
            )
            return truth_value("False")
        return truth_value(_ordered(body, ast.Lt, ones[0], others[0]))

    def rest_decides() -> Value:
        return truth_value(_tuple_before(body, ones[1:], others[1:], or_equal))

    return truth_of(body, body.choose(equal(body, ones[0], others[0]), rest_decides, first_decides))


def contains(body: Body, items: Value, wanted: Value) -> str:
    items = sequences.as_sequence(body, items)
    if items.type is UNKNOWN or any_unknown(wanted):
        return UNKNOWN_TEST
    if items.type is TEXT:
        if (wanted := present(body, wanted)).type is not TEXT:
            raise Fault(f"Only text can be in text, and this is {told(wanted.type)}.")
        return truth_of(body, texts.in_python(body, operator.contains, [items, wanted], BOOL))
    if is_zone(items.type) and isinstance(wanted.type, Maybe):
        card = body.held(wanted)
        return all_of(body, [lambda: card.parts[-1], lambda: contains(body, items, split(card)[0])])
    if is_zone(items.type):
        return f"({as_int(body, wanted, 'A card')} in {items.code})"
    if isinstance(items.type, Ref) and items.type.table and wanted.type is TEXT:
        return truth_of(body, body.inline(library.has_row_named, items, wanted))
    if (
        isinstance(items.constant, list | set | frozenset | dict)
        and len(items.constant) <= _MOST_COMPARED_IN_LINE
    ):
        items = value_of(body, tuple(items_in(items.constant)))
    if isinstance(items.type, Tuple):
        wanted, members = body.held(wanted), split(body.held(items))
        differences = [lambda member=member: negated(equal(body, wanted, member)) for member in members]
        return negated(all_of(body, differences))
    if is_a(items.type, "set", "dict"):
        return f"({containers.find(body, items, wanted).code} >= 0)"
    return truth_of(body, body.inline(library.contains, items, wanted))
