"""Turns a value of one type into one of another, where Python would take either."""

from simkit.kit.runtime import numbers, primitives
from simkit.kit.text import number_for
from simkit.kit.translation.body import Body
from simkit.kit.translation.types import (
    BOOL,
    FLOAT,
    HUGE,
    INT,
    NONE,
    NUMBER,
    NUMBERS,
    SHIFTED,
    UNKNOWN,
    Container,
    Fault,
    Maybe,
    OneOf,
    Static,
    Tuple,
    Type,
    kinds_of,
    told,
)
from simkit.kit.translation.values import Value, call_of, split, tuple_of, whole, zero_of

_ADVICE: dict[Type, str] = {
    FLOAT: " Divide with //, or use int().",
    NONE: " If that comes from a function, see that it returns something.",
    HUGE: " Numbers in the rules have 64 bits.",
}


def function_number(function: object) -> int:
    """What tells the functions of a OneOf apart."""
    code = getattr(function, "__code__", None)
    place = (code.co_firstlineno, list(code.co_positions())) if code and code.co_name == "<lambda>" else ()
    cells = [repr(cell.cell_contents) for cell in getattr(function, "__closure__", None) or ()]
    defaults = getattr(function, "__defaults__", None), getattr(function, "__kwdefaults__", None)
    return number_for(
        f"{getattr(function, '__qualname__', '')}{place}{cells}{defaults if any(defaults) else ''}"
    )


def convert(body: Body, value: Value, wanted: Type) -> Value:
    given = value.type
    if given is wanted:
        return value
    if given is UNKNOWN:
        return Value(wanted, tuple(map(zero_of, kinds_of(wanted))))
    if isinstance(wanted, Maybe):
        if given is NONE:
            return Value(wanted, tuple(map(zero_of, kinds_of(wanted))))
        inner, is_some = (split(value)[0], value.parts[-1]) if isinstance(given, Maybe) else (value, "True")
        return Value(wanted, (*convert(body, inner, wanted.inner).parts, is_some))
    if wanted is SHIFTED:
        bits = body.held(whole(as_int(body, value))).code
        return Value(wanted, (bits, "False", bits))
    if wanted is INT:
        return Value(wanted, (as_int(body, value),))
    if wanted is NUMBER and given in (INT, SHIFTED) and not value.is_constant:
        return Value(wanted, (call_of(numbers.exact, as_float(body, value)),))
    if wanted in (FLOAT, NUMBER):
        return Value(wanted, (as_float(body, value),))
    if isinstance(wanted, Tuple):
        members = [convert(body, *pair) for pair in zip(split(value), wanted.items, strict=True)]
        return Value(wanted, tuple_of(members).parts)
    if isinstance(wanted, Container) and isinstance(given, Tuple):
        return body.container_of(wanted, split(value))
    if isinstance(wanted, OneOf) and isinstance(given, Static):
        return Value(wanted, whole(function_number(given.thing)).parts)
    return Value(wanted, value.parts)


def present(body: Body, value: Value) -> Value:
    """What a value holds that may be None, where None would be an error."""
    if not isinstance(value.type, Maybe):
        return value
    needed, value = told(value.type.inner), body.held(value)
    body.fail_unless(value.parts[-1], "TypeError", f"this is None, where {needed} is needed")
    return split(value)[0]


def number(body: Body, value: Value, use: str = "This") -> Value:
    """A value of the type BOOL, INT, FLOAT or NUMBER."""
    value = present(body, value)
    if value.type is UNKNOWN:
        return whole("0")
    if value.type not in NUMBERS:
        raise Fault(f"{use} needs a number, and gets {told(value.type)}.{_ADVICE.get(value.type, '')}")
    return whole(call_of(numbers.fitting, *value.parts[:2])) if value.type is SHIFTED else value


def as_int(body: Body, value: Value, use: str = "This") -> str:
    value = number(body, value, use)
    if value.type is FLOAT:
        raise Fault(f"{use} needs a whole number, and gets a fraction.{_ADVICE[FLOAT]}")
    if value.type is NUMBER:
        return call_of(primitives.whole, value.code)
    if value.type is BOOL:
        return str(int(value.constant)) if value.is_constant else f"int({value.code})"
    return value.code


def int_value(body: Body, value: Value, use: str = "This") -> Value:
    """Likewise, and a constant stays one."""
    return value if value.type is INT else whole(as_int(body, value, use))


def as_float(body: Body, value: Value, use: str = "This") -> str:
    value = number(body, value, use)
    if value.type in (FLOAT, NUMBER):
        return value.code
    return f"({float(value.constant)!r})" if value.is_constant else f"float({as_int(body, value)})"
