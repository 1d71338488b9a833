"""The values of globals, which are read once, when the rules are translated."""

import math
from collections import Counter
from collections.abc import Sequence
from enum import Enum
from functools import partial
from itertools import count
from types import ModuleType
from typing import Any

import numpy as np

from simkit.kit.memory import View
from simkit.kit.runtime import heap, memo, primitives
from simkit.kit.text import number_for
from simkit.kit.translation.body import Body
from simkit.kit.translation.classes import refuse_special_methods
from simkit.kit.translation.containers import shape_of, width_of
from simkit.kit.translation.conversion import function_number
from simkit.kit.translation.emitter import Setting
from simkit.kit.translation.types import (
    BOOL,
    FLOAT,
    HUGE,
    INT,
    NONE,
    NUMBER,
    RANGE,
    TEXT,
    UNKNOWN,
    Conflict,
    Container,
    Fault,
    Maybe,
    OneOf,
    Static,
    Tuple,
    Type,
    containers_within,
    join_all,
    kinds_of,
)
from simkit.kit.translation.values import NOTHING, Value, call_of, from_words, truth_value, tuple_of, whole

_LONGEST_TUPLE = 16  # in parts; a longer constant is a container


_NUMPY = (np.ndarray, np.generic)


def _plain(thing: Any) -> Any:
    thing = getattr(thing, "py_func", thing)  # someone's own @njit function
    return thing.tolist() if isinstance(thing, _NUMPY) else thing


def value_of(body: Body, thing: Any) -> Value:
    thing = _plain(thing)
    type_ = _type_of(body.setting, thing)
    if thing is None:
        return NOTHING
    if type_ is BOOL:
        return truth_value(str(thing))
    if type_ is INT:
        return Value(INT, whole(int(thing)).parts, thing)
    if type_ is FLOAT:
        code = (
            f"({thing!r})"
            if math.isfinite(thing)
            else call_of(primitives.fraction_of, primitives.bits_of(thing))
        )
        return Value(FLOAT, (code,), thing)
    if isinstance(type_, Tuple):
        return tuple_of([value_of(body, each) for each in thing], type_.named)
    if isinstance(type_, Container):
        words = _image(thing, type_)
        code = call_of(
            memo.constant, number_for(repr(words)), call_of(primitives.image_of(words)), len(words)
        )
        return Value(type_, (code,), thing)
    return Value(type_, tuple(whole(word).code for word in _words(thing, type_, [])), thing)


def _type_of(setting: Setting, thing: Any) -> Type:
    thing = _plain(thing)
    if thing is None:
        return NONE
    if isinstance(thing, int):
        return BOOL if isinstance(thing, bool) else INT if -(2**63) < thing < 2**63 else HUGE
    if isinstance(thing, float | str | range):
        return FLOAT if isinstance(thing, float) else TEXT if isinstance(thing, str) else RANGE
    if isinstance(thing, tuple):
        type_ = Tuple(
            tuple(_type_of(setting, each) for each in thing),
            type(thing) if hasattr(thing, "_fields") else None,
        )
        if type_.named:
            refuse_special_methods(type_.named)
        if (
            type_.named
            or len(kinds_of(type_)) <= _LONGEST_TUPLE
            or isinstance(_joined(setting, thing), Conflict)
        ):
            return type_
    if isinstance(thing, tuple | list | set | frozenset | dict):
        return _container_type(setting, thing)
    if isinstance(thing, type | ModuleType) or (callable(thing) and not isinstance(thing, partial)):
        return Static(thing)
    raise Fault(_refusal_of(thing))


def _refusal_of(thing: Any) -> str:
    name = type(thing).__name__
    if (
        type(thing).__module__.partition(".")[0] in ("random", "secrets")
        or "random" in type(thing).__module__
    ):
        return OUTSIDE_CHANCE
    if isinstance(thing, Enum):
        return f"The rules can use an enum only if its members are numbers. Make {name} an IntEnum."
    if isinstance(thing, View):
        return "A record cannot be a constant. Make it a row of a table, or a named tuple."
    return (
        f"The rules cannot use a {name} as a constant. Use a named tuple, a tuple, a list, a set or a dict."
    )


OUTSIDE_CHANCE = (
    "All chance must come from simkit's streams, so that a seed gives the same game."
    " Use kit.below, kit.uniform, kit.pick or kit.shuffle, with ctx.chance[SOURCE] or a policy's me.stream."
)


def _joined(setting: Setting, things: Any) -> Type:
    types = [_type_of(setting, each) for each in things]
    made = count()

    def varying() -> Container:
        """Such as the neighbours of each place."""
        return setting.constants.setdefault(
            f"{next(made)} in {things!r}", Container("tuple", setting.changes)
        )

    return join_all(types, varying)


def _container_type(setting: Setting, thing: Any) -> Type:
    written = repr(thing)
    if written not in setting.constants:
        if getattr(thing, "default_factory", None):
            raise Fault(
                "A defaultdict cannot be a constant, since reading it changes it. Use a dict, and get()."
            )
        kind = next(name for name, kinds in _KINDS.items() if isinstance(thing, kinds))
        type_ = Container(kind, setting.changes, Counter if isinstance(thing, Counter) else None)
        if kind == "dict":
            type_._value = UNKNOWN
            type_.admit(_joined(setting, thing), _joined(setting, list(thing.values())))
        else:
            type_.admit(_joined(setting, thing))
        if isinstance(thing, frozenset):
            type_.note("frozenset")
        setting.constants[written] = type_
    return setting.constants[written]


_KINDS: dict[str, Any] = {"list": list, "tuple": tuple, "set": set | frozenset, "dict": dict}


def items_in(thing: Any) -> list[Any]:
    """In the order that a loop gives them."""
    if isinstance(thing, set | frozenset):
        return sorted(thing, key=lambda each: (each is None, each))
    return list(thing)


def _words(thing: Any, type_: Type, image: list[int]) -> list[int]:
    """Any containers within are added to the image."""
    thing = _plain(thing)
    if isinstance(type_, Maybe):
        return [0] * len(kinds_of(type_)) if thing is None else [*_words(thing, type_.inner, image), 1]
    if isinstance(type_, Tuple):
        return [word for pair in zip(thing, type_.items, strict=True) for word in _words(*pair, image)]
    if isinstance(type_, Container):
        return [_add_container(thing, type_, image)]
    if isinstance(type_, OneOf):
        return [function_number(thing)]
    if type_ in (FLOAT, NUMBER):
        return [primitives.bits_of(thing + 0.0)]
    if type_ is RANGE:
        return [thing.start, thing.stop, thing.step]
    if type_ is TEXT:
        return [number_for(thing)]
    return [int(thing)] if type_ in (INT, BOOL) else []


def _add_container(thing: Any, type_: Container, image: list[int]) -> int:
    """As runtime/images.py lays one out. Gives its offset."""
    start, width, items = len(image), width_of(type_), items_in(thing)
    image += [0] * (heap.HEADER_WORDS + width * len(items))
    image[start + heap.LENGTH] = image[start + heap.ROOM] = len(items)
    image[start + heap.SHAPE], image[start + heap.IS_FROZEN] = shape_of(type_), 1
    entries = [_words(item, type_.item, image) or [0] for item in items]
    if type_.kind == "dict":
        entries = [
            key + _words(thing[item], type_.value, image) for key, item in zip(entries, items, strict=True)
        ]
    for place, words in enumerate(sorted(entries) if type_.kind == "set" else entries):
        first = start + heap.HEADER_WORDS + place * width
        image[first : first + width] = words
    return start * heap.WORD


def _image(thing: Any, type_: Container) -> tuple[int, ...]:
    image = [0]
    _add_container(thing, type_, image)
    return tuple(image)


def item_from(body: Body, things: Sequence[Any], place: str) -> Value | None:
    """One of some constants, from a table in the machine code. None unless they are all of one plain type."""
    type_ = _joined(body.setting, things)
    if not things or isinstance(type_, Conflict) or type_ is HUGE or any(containers_within(type_)):
        return None
    if type_ is INT and list(things) == list(range(len(things))):
        return whole(place)
    width = len(kinds_of(type_))
    if width == 0:
        return Value(type_)
    table = primitives.table_of(tuple(word for each in things for word in _words(each, type_, [])))
    if width == 1:
        return from_words(type_, [call_of(table, place)])
    first = body.copied(whole(f"{place} * {width}")).code
    return from_words(type_, [call_of(table, f"{first} + {word}") for word in range(width)])
