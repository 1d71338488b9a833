"""Work on text, which Python itself does the first time that the rules need each result."""

import ast
import ctypes
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from simkit.kit.memory import Allocation, described, view_in
from simkit.kit.runtime import heap, host, primitives
from simkit.kit.runtime.heap import ADDRESS_BITS
from simkit.kit.text import number_for, text_for
from simkit.kit.translation import containers
from simkit.kit.translation.body import Body
from simkit.kit.translation.constants import value_of
from simkit.kit.translation.conversion import number
from simkit.kit.translation.types import (
    BOOL,
    FLOAT,
    INT,
    NUMBER,
    RANGE,
    SHIFTED,
    TEXT,
    TRUTH,
    Container,
    Fault,
    Maybe,
    Ref,
    Tuple,
    Type,
    containers_within,
    is_array,
    is_zone,
    kinds_of,
    members_of,
    told,
)
from simkit.kit.translation.values import Value, any_unknown, call_of, from_words, tuple_code, words_of

METHODS: dict[str, Type] = {
    **dict.fromkeys(("lower", "upper", "title", "capitalize", "casefold", "strip", "lstrip", "rstrip"), TEXT),
    **dict.fromkeys(("replace", "removeprefix", "removesuffix", "format", "join"), TEXT),
    **dict.fromkeys(("startswith", "endswith", "isdigit", "isalpha", "islower", "isupper"), BOOL),
    **dict.fromkeys(("count", "find", "index"), INT),
}


def in_python(
    body: Body,
    function: Callable[..., Any],
    arguments: Sequence[Value],
    result: Type,
    has_effects: bool = False,
) -> Value:
    """A call of any Python function.

    Its name must tell it from all others, as compiled code knows it by that.
    """
    if not has_effects and all(each.is_constant for each in arguments):
        try:
            return value_of(body, function(*(each.constant for each in arguments)))
        except (TypeError, ValueError, LookupError, ArithmeticError) as error:
            raise Fault(f"This fails: {error}.") from None
    given = [_passable(body, each) for each in arguments]
    types = [each.type for each in given]

    def task(words: Sequence[int]) -> int:
        unread = iter(words)
        outcome = function(*(_python_value(type_, unread) for type_ in types))
        if result in (FLOAT, NUMBER):
            return primitives.bits_of(outcome)
        return number_for(outcome) if result is TEXT else int(outcome or 0)

    name = f"{function.__qualname__}{[_spelt(each) for each in types]}"
    words = tuple_code([host.register(name, task), *(word for each in given for word in words_of(each))])
    varies = any(kind not in ("int", "bool", "float") for each in types for kind in kinds_of(each))
    outcome = from_words(result, [call_of(host.perform if has_effects or varies else host.look_up, words)])
    return body.copied(outcome)


def _passable(body: Body, value: Value) -> Value:
    if is_zone(value.type) or is_array(value.type):
        items = containers.new_container(body, body.container_type("list"))
        body.each(value, lambda item: containers.add(body, items, _passable(body, item)))
        return items
    return number(body, value) if value.type is SHIFTED else body.stored(value)


def _spelt(type_: Type) -> str:
    if isinstance(type_, Container):
        return f"{type_.kind}[{_spelt(type_.item)}, {_spelt(type_.value)}]"
    if isinstance(type_, Ref):
        return described(type_.layout)
    return f"{told(type_)}{[_spelt(each) for each in members_of(type_)]}"


def _python_value(type_: Type, words: Iterator[int]) -> Any:
    if isinstance(type_, Tuple):
        items = [_python_value(each, words) for each in type_.items]
        return type_.named(*items) if type_.named else tuple(items)
    own = [next(words) for _ in kinds_of(type_)]
    if isinstance(type_, Maybe):
        return _python_value(type_.inner, iter(own)) if own[-1] else None
    if isinstance(type_, Container):
        return _python_container(type_, own[0])
    if isinstance(type_, Ref) and not is_zone(type_):
        address = own[0] & ADDRESS_BITS
        memory = memoryview((ctypes.c_char * type_.layout.size).from_address(address)).cast("B")
        return view_in(Allocation(memory, address, {}), address, type_.layout)
    if type_ in (FLOAT, NUMBER):
        fraction = primitives.fraction_of(own[0])
        return int(fraction) if type_ is NUMBER and fraction.is_integer() else fraction
    readers: dict[Any, Any] = {TEXT: text_for, BOOL: bool, TRUTH: bool, INT: int, RANGE: range}
    return readers[type_](*own) if type_ in readers else None


def _python_container(type_: Container, address: int) -> Any:
    entries, width = [], containers.width_of(type_)
    for place in range(primitives.peek(address, heap.LENGTH)):
        items = primitives.peek(address, heap.ITEMS)
        words = iter([primitives.peek(items, place * width + word) for word in range(width)])
        entries.append((_python_value(type_.item, words), _python_value(type_.value, words)))
    if type_.kind == "dict":
        return dict(entries)
    return {"set": set, "tuple": tuple}.get(type_.kind, list)(item for item, _ in entries)


def formatted(body: Body, node: ast.JoinedStr) -> Value:
    """An f-string, as a call of str.format."""
    template, fields = "", []
    for piece in node.values:
        if isinstance(piece, ast.FormattedValue):
            conversion = f"!{chr(piece.conversion)}" if piece.conversion > 0 else ""
            template += f"{{{conversion}:{{}}}}" if piece.format_spec else f"{{{conversion}}}"
            fields += [piece.value, piece.format_spec] if piece.format_spec else [piece.value]
        elif isinstance(piece, ast.Constant):
            template += str(piece.value).replace("{", "{{").replace("}", "}}")
    values = body.operands(fields)
    if any_unknown(*values) or any(
        any_unknown(Value(each.item)) for value in values for each in containers_within(value.type)
    ):
        return Value(TEXT, ("0",))
    return in_python(body, str.format, [value_of(body, template), *values], TEXT)
