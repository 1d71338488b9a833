"""Arithmetic, and the operators of text, lists, sets and dicts."""

import ast
import operator
from collections.abc import Callable
from enum import Flag
from typing import Any

from simkit.kit.internal import primitives
from simkit.kit.runtime import numbers
from simkit.kit.translation import containers, library, sequences, texts
from simkit.kit.translation.body import Body, Consume
from simkit.kit.translation.classes import own_method
from simkit.kit.translation.constants import value_of
from simkit.kit.translation.conversion import as_float, as_int, number, present
from simkit.kit.translation.types import (
    BOOL,
    FLOAT,
    HUGE,
    INT,
    NUMBER,
    NUMBERS,
    SHIFTED,
    TEXT,
    UNKNOWN,
    Container,
    Fault,
    Lazy,
    Tuple,
    is_a,
    is_a_counter,
    is_a_view,
    is_array,
    is_zone,
    told,
)
from simkit.kit.translation.values import SOMETHING, Value, call_of, split, tuple_of, whole

OPERATORS: dict[type[ast.operator], tuple[str, Callable[[Any, Any], Any]]] = {
    ast.Add: ("+", operator.add),
    ast.Sub: ("-", operator.sub),
    ast.Mult: ("*", operator.mul),
    ast.Div: ("/", operator.truediv),
    ast.FloorDiv: ("//", operator.floordiv),
    ast.Mod: ("%", operator.mod),
    ast.Pow: ("**", operator.pow),
    ast.LShift: ("<<", operator.lshift),
    ast.RShift: (">>", operator.rshift),
    ast.BitAnd: ("&", operator.and_),
    ast.BitOr: ("|", operator.or_),
    ast.BitXor: ("^", operator.xor),
    ast.MatMult: ("@", operator.matmul),
}
_UNARY: dict[type[ast.unaryop], tuple[str, Callable[[Any], Any]]] = {
    ast.USub: ("-", operator.neg),
    ast.UAdd: ("+", operator.pos),
    ast.Invert: ("~", operator.invert),
}
_OF_SETS = {
    "|": library.union,
    "&": library.intersection,
    "-": library.difference,
    "^": library.symmetric_difference,
}
_ON_SETS = {"|": library.add_all, "&": library.keep_only, "-": library.discard_all, "^": library.toggle_all}
_LARGEST_FOLDED_POWER = 4096


def _is_a_number(value: Value) -> bool:
    return value.type in (*NUMBERS, HUGE)


def unary(body: Body, sign: ast.unaryop, value: Value) -> Value:
    if value.type is UNKNOWN:
        return SOMETHING
    symbol, function = _UNARY[type(sign)]
    if method := own_method(value.type, f"__{function.__name__}__"):
        return body.call(value_of(body, method), [value], {})
    if symbol == "~" and isinstance(value.constant, Flag):
        return value_of(body, ~value.constant)
    if value.is_constant and _is_a_number(value) and not (symbol == "~" and value.type is FLOAT):
        return value_of(body, function(value.constant + 0))
    if symbol == "~" and value.type is SHIFTED:
        return Value(SHIFTED, (f"(~{value.parts[0]})", value.parts[1], f"(~{value.parts[2]})"))
    value = number(body, value, f"`{symbol}`")
    if symbol != "~" and value.type in (FLOAT, NUMBER):
        return Value(value.type, (f"({symbol}{value.code})",))
    code = as_int(body, value, f"`{symbol}`")
    return whole(f"(0 - {code})" if symbol == "-" else f"({symbol}{code})")  # the guards watch a subtraction


def binary(body: Body, sign: ast.operator, left: Value, right: Value, has_a_minus: bool = False) -> Value:
    """`has_a_minus` says that the right side is written with one."""
    symbol, function = OPERATORS[type(sign)]
    left, right = present(body, left), present(body, right)
    if UNKNOWN in (left.type, right.type):
        return SOMETHING
    if _is_a_number(left) and _is_a_number(right) and symbol != "@":
        return _folded(body, function, left, right) or _arithmetic(body, symbol, left, right, has_a_minus)
    name = function.__name__.rstrip("_")
    if method := own_method(left.type, f"__{name}__"):
        return body.call(value_of(body, method), [left, right], {})
    if method := own_method(right.type, f"__r{name}__"):
        return body.call(value_of(body, method), [right, left], {})
    if is_a_counter(left.type) and is_a_counter(right.type) and symbol in "+-":
        return body.inline(library.combined_counts, left, right, whole(1 if symbol == "+" else -1))
    if symbol in _OF_SETS:
        left, right = (
            sequences.gathered(body, "set", each) if is_a_view(each.type) else each for each in (left, right)
        )
    if left.type is TEXT and (symbol == "%" or (symbol, right.type) in (("+", TEXT), ("*", INT))):
        return texts.in_python(body, function, [left, right], TEXT)
    if is_a(left.type, "set") and is_a(right.type, "set") and symbol in _OF_SETS:
        return body.inline(_OF_SETS[symbol], left, right)
    if symbol == "|" and _is_a_plain_dict(left) and _is_a_plain_dict(right):
        merged = containers.copy_of(body, left)
        body.call_method(merged, "update", [right])
        return merged
    if symbol == "+" and _kind(left) and _kind(left) == _kind(right):
        return _joined(body, left, right)
    if symbol == "*" and _kind(right) and _is_a_number(left):
        left, right = right, left
    if symbol == "*" and _kind(left) and _is_a_number(right):
        if isinstance(left.type, Tuple) and isinstance(right.constant, int) and right.constant <= 16:
            return tuple_of(split(body.held(left)) * right.constant)
        if is_a(left.type, "list") and not left.is_constant and right.type in (INT, BOOL):
            return containers.repeated(body, left, as_int(body, right))
        return sequences.gathered(body, _kind(left), body.inline(library.repeated, left, right))
    raise Fault(f"`{symbol}` cannot take {told(left.type)} and {told(right.type)}.")


def in_place(body: Body, sign: ast.operator, left: Value, right: Value) -> Value | None:
    """For `+=` and its like, where they change a list, a set or a dict. Otherwise None."""
    symbol, _ = OPERATORS[type(sign)]
    if symbol == "+" and is_zone(left.type):
        raise Fault("A zone changes only through the kit's verbs, such as kit.move_cards and kit.add_cards.")
    left = present(body, left) if is_a(getattr(left.type, "inner", UNKNOWN), "list", "set", "dict") else left
    if symbol == "+" and _kind(left) == "list":
        body.call_method(left, "extend", [right])
    elif symbol == "*" and _kind(left) == "list":
        sequences.set_slice(
            body, left, [value_of(body, None)] * 3, body.inline(library.repeated, left, right)
        )
    elif is_a_counter(left.type) and symbol in "+-":
        body.inline(library.combine_counts, left, right, whole(1 if symbol == "+" else -1))
    elif is_a(left.type, "set") and symbol in _ON_SETS:
        if containers.type_of(left).has("frozenset"):
            raise Fault(f"This may be a frozenset, so write `members = members {symbol} ...`.")
        body.inline(_ON_SETS[symbol], left, right)
    elif symbol == "|" and _is_a_plain_dict(left):
        body.call_method(left, "update", [right])
    else:
        return None
    return left


def _is_a_plain_dict(value: Value) -> bool:
    return isinstance(value.type, Container) and value.type.kind == "dict" and value.type.factory is None


def _kind(value: Value) -> str:
    if isinstance(value.type, Tuple) or is_a(value.type, "tuple"):
        return "tuple"
    return "list" if is_array(value.type) or is_zone(value.type) or is_a(value.type, "list") else ""


def _joined(body: Body, left: Value, right: Value) -> Value:
    if isinstance(left.type, Tuple) and isinstance(right.type, Tuple):
        return tuple_of([*split(left), *split(right)])

    def run(consume: Consume, each_once: bool) -> None:
        body.each(left, consume)
        body.each(right, consume)

    return sequences.gathered(body, _kind(left), Value(Lazy(run)))


def _folded(body: Body, function: Callable[[Any, Any], Any], left: Value, right: Value) -> Value | None:
    if not left.is_constant or not right.is_constant:
        return None
    if function in (operator.pow, operator.lshift) and abs(right.constant) > _LARGEST_FOLDED_POWER:
        return None
    try:
        result = function(left.constant, right.constant)
    except (ArithmeticError, ValueError, TypeError):
        return None  # it fails below, or if it is ever played
    return None if isinstance(result, complex) else value_of(body, result)


def _arithmetic(body: Body, symbol: str, left: Value, right: Value, has_a_minus: bool) -> Value:
    use = f"`{symbol}`"
    if symbol == "&" and SHIFTED in (left.type, right.type):
        return _masked(body, *((left, right) if left.type is SHIFTED else (right, left)))
    left, right = number(body, left, use), number(body, right, use)
    types = {left.type, right.type}
    if symbol in ("<<", ">>"):
        return _shifted(body, symbol, whole(as_int(body, left, use)), right)
    if symbol in "&|^":
        if types == {BOOL}:
            return Value(BOOL, (f"({left.code} {symbol} {right.code})",))
        return whole(f"({as_int(body, left, use)} {symbol} {as_int(body, right, use)})")
    is_whole = types <= {BOOL, INT}
    if symbol == "**":
        if is_whole and not has_a_minus:
            return whole(call_of(numbers.power, as_int(body, left), as_int(body, right)))
        code = call_of(numbers.real_power, as_float(body, left), as_float(body, right))
        return Value(FLOAT, (code,)) if FLOAT in types else Value(NUMBER, (call_of(numbers.exact, code),))
    if is_whole and symbol != "/":
        if symbol in "+-*" and INT in types:
            return whole(f"({left.code} {symbol} {right.code})")
        return whole(f"({as_int(body, left)} {symbol} {as_int(body, right)})")
    codes = [
        each.code if each.type is INT and not is_whole else as_float(body, each) for each in (left, right)
    ]
    code = f"({codes[0]} {symbol} {codes[1]})"
    if FLOAT in types or symbol == "/":
        return Value(FLOAT, (code,))
    return Value(NUMBER, (call_of(numbers.exact, code) if symbol == "*" else code,))


def _shifted(body: Body, symbol: str, bits: Value, by: Value) -> Value:
    count = as_int(body, by, f"`{symbol}`")
    if symbol == ">>":
        is_plain = by.is_constant and 0 <= by.constant < 64
        return whole(
            f"({bits.code} >> {count})" if is_plain else call_of(numbers.shift_right, bits.code, count)
        )
    given = body.held(bits).code, body.held(whole(count)).code
    steps = primitives.wrapping_shift, numbers.loses_bits, numbers.low_bits
    return Value(SHIFTED, tuple(call_of(step, *given) for step in steps))


def _masked(body: Body, shifted: Value, mask: Value) -> Value:
    """Bits past the 64th do not matter, unless the mask is negative and so has them all."""
    other = body.held(whole(as_int(body, mask, "`&`"))).code
    _, has_lost_some, bits = shifted.parts
    return whole(call_of(numbers.fitting, f"{bits} & {other}", f"{has_lost_some} & ({other} < 0)"))
