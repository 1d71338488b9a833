"""A value in translated code: its type, and a Python expression for each of its parts."""

from __future__ import annotations

import ast
import re
from collections.abc import Container, Sequence
from dataclasses import dataclass
from typing import Any

from simkit.kit.memory import Layout, Row, Struct
from simkit.kit.runtime import primitives
from simkit.kit.runtime.heap import ADDRESS_BITS, HEIGHT_SHIFT
from simkit.kit.translation.source import MISSING
from simkit.kit.translation.types import (
    BOOL,
    INT,
    NONE,
    UNKNOWN,
    Kind,
    Ref,
    Tuple,
    Type,
    is_unknown,
    kinds_of,
    members_of,
)

HELPERS: dict[str, Any] = {}  # all that translated code can name, beside its own locals and callees
_NAMES: dict[Any, str] = {}
_NAME = re.compile(r"(?<![\w.])[^\W\d]\w*")
_LITERAL = re.compile(r"\(-[\d.e+-]+\)|\d[\d.e+-]*|True|False")


@dataclass(frozen=True)
class Value:
    type: Type
    parts: tuple[str, ...] = ()
    constant: Any = MISSING  # the Python object, where it is known now
    members: tuple[Value, ...] | None = None  # of a tuple that was written out, which may hold constants

    @property
    def code(self) -> str:
        """Of a value that has one part."""
        (only,) = self.parts
        return only

    @property
    def is_constant(self) -> bool:
        return self.constant is not MISSING


SOMETHING = Value(UNKNOWN)
NOTHING = Value(NONE, (), None)


def whole(code: str | int) -> Value:
    if isinstance(code, int):
        return Value(INT, (f"({code})" if code < 0 else str(code),), code)
    return Value(INT, (code,))


def truth_value(code: str) -> Value:
    return Value(BOOL, (code,), ast.literal_eval(code) if code in ("True", "False") else MISSING)


def tuple_of(members: Sequence[Value], named: Any = None) -> Value:
    parts = tuple(part for member in members for part in member.parts)
    constant = MISSING
    if all(member.is_constant for member in members):
        constants = [member.constant for member in members]
        constant = named(*constants) if named else tuple(constants)
    return Value(Tuple(tuple(member.type for member in members), named), parts, constant, tuple(members))


def split(value: Value) -> list[Value]:
    """The members of a tuple, or what else a value is made of."""
    if value.members is not None:
        return list(value.members)
    members, start = [], 0
    for member in members_of(value.type):
        stop = start + len(kinds_of(member))
        members.append(Value(member, value.parts[start:stop]))
        start = stop
    return members


def any_unknown(*values: Value) -> bool:
    return any(is_unknown(value.type) for value in values)


def use(helper: Any) -> str:
    """The name by which translated code calls one of the kit's functions, or raises an exception."""
    if helper not in _NAMES:
        name = free_name_for(helper, HELPERS)
        _NAMES[helper], HELPERS[name] = name, helper
    return _NAMES[helper]


def free_name_for(helper: Any, taken: Container[str]) -> str:
    name = re.sub(r"\W", "_", f"_{helper.__module__.rpartition('.')[2]}_{helper.__name__}")
    while name in taken:
        name += "_"
    return name


def call_of(helper: Any, *arguments: object) -> str:
    return f"{use(helper)}({', '.join(map(str, arguments))})"


def tuple_code(parts: Sequence[object]) -> str:
    return f"({', '.join(map(str, parts))},)"


def names_in(code: str) -> list[str]:
    return _NAME.findall(code)


def is_literal(code: str) -> bool:
    return bool(_LITERAL.fullmatch(code))


def negated(test: str) -> str:
    return {"True": "False", "False": "True"}.get(test) or f"(not {test})"


def zero_of(kind: Kind) -> str:
    if isinstance(kind, Ref):
        return call_of(primitives.pointer_to(kind.layout), 0)
    return {"bool": "False", "float": "0.0"}.get(kind, "0")


def height_of(layout: Layout) -> int:
    """How deeply records and arrays nest in it."""
    if isinstance(layout, Row):
        return 1 + height_of(layout.item)
    if isinstance(layout, Struct):
        return 1 + max((height_of(member) for _, member in layout.members.values()), default=0)
    return 0


def as_word(part: str, kind: Kind) -> str:
    if isinstance(kind, Ref):
        return f"({call_of(primitives.address_of, part)} | {height_of(kind.layout) << HEIGHT_SHIFT})"
    if kind == "float":
        return call_of(primitives.bits_of, f"{part} + 0.0")  # so that -0.0 is the same key as 0.0
    return f"int({part})" if kind == "bool" else part


def from_word(word: str, kind: Kind) -> str:
    if isinstance(kind, Ref):
        return call_of(primitives.pointer_to(kind.layout), f"{word} & {ADDRESS_BITS}")
    if kind == "float":
        return call_of(primitives.fraction_of, word)
    return f"({word} != 0)" if kind == "bool" else word


def words_of(value: Value) -> list[str]:
    """As a container holds it."""
    return [as_word(part, kind) for part, kind in zip(value.parts, kinds_of(value.type), strict=True)]


def from_words(type_: Type, words: Sequence[str]) -> Value:
    return Value(
        type_, tuple(from_word(word, kind) for word, kind in zip(words, kinds_of(type_), strict=False))
    )
