"""The values that a user can change: a game's settings and a policy's parameters."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import Enum, IntEnum
from functools import cache
from typing import Any, Literal, TypeAlias, get_args, get_origin

from simkit.kit.internal.numpy_values import without_numpy
from simkit.kit.kinds import Names
from simkit.kit.memory import List, Row, Scalar, Text
from simkit.kit.records import MAX_SEATS, Field, Record, meaning_of

Provenance: TypeAlias = Literal["rulebook", "published", "assumed"]
Value: TypeAlias = int | float | bool | str
MAX_NAMED = 64  # cards, in one parameter


@dataclass(frozen=True, kw_only=True)
class Declared(Field):
    default: Any
    help: str
    low: float
    high: float | None
    provenance: Provenance | None = None
    per: type[IntEnum] | Literal["seat"] | None = None
    optional: bool = False

    def is_a_knob(self, hint: Any) -> bool:
        return True


class _Naming(Declared):
    def shape_for(self, hint: Any) -> tuple[int, ...]:
        return (MAX_NAMED,) if get_origin(hint) is List else ()


def check_provenance(provenance: str) -> None:
    if provenance not in get_args(Provenance):
        raise TypeError(f"provenance must be one of {get_args(Provenance)}, not {provenance!r}")


def setting(
    default: Any,
    help: str,
    *,
    low: float = 0,
    high: float | None = None,
    provenance: Provenance = "rulebook",
    per: type[IntEnum] | Literal["seat"] | None = None,
) -> Any:
    """Declare a field of the rules that `--set` can change.

    Args:
        default: Its value in the rulebook. With `per`, it is one value for all, or a tuple; seats past the
            tuple's end get its last value.
        help: What it means.
        low: The least that it may be.
        high: The most that it may be. Default: the most that the field holds.
        provenance: Where the default comes from: "rulebook", "published" or "assumed". Results list what
            is assumed.
        per: "seat" or an enum. The field is then an Array, with a value for each seat or each member.
    """
    check_provenance(provenance)
    if isinstance(default, tuple) and per == "seat":
        default += default[-1:] * (MAX_SEATS - len(default))
    shape = () if per is None else (MAX_SEATS if per == "seat" else len(per),)
    if isinstance(default, tuple) and (len(default),) != shape:
        raise TypeError(f"the default of the setting {help!r} needs one value, or one for each of `per`")
    return Declared(shape, default=default, help=help, low=low, high=high, provenance=provenance, per=per)


def parameter(
    default: Any, help: str, *, low: float = 0, high: float | None = None, holds: Any = None
) -> Any:
    """Declare a field of a policy's record that `name:key=value` can change.

    Args:
        default: Its usual value.
        help: What it means.
        low: The least that it may be.
        high: The most that it may be. Default: the most that the field holds.
        holds: A table, as in `Rules.cards`, or an enum. The value is then written as a card's name, or as
            "none". If the field is a List, it is several names in order, as in "Gold/Silver".
    """
    if holds is None:
        return Declared(default=default, help=help, low=low, high=high)
    names, _ = meaning_of(holds, "what a parameter holds")
    if names == "seat" or not isinstance(default, str):
        raise TypeError(
            f'the parameter {help!r} must hold a table or an enum, with names or "none" as default'
        )
    return _Naming(default=default, help=help, low=0, high=None, holds=names)


@dataclass(frozen=True)
class Knob:
    """One value that a user can change. An array has a knob for each item."""

    field: str
    default: Value  # its type is the knob's; text is one of `choices`, or names cards or a policy
    help: str
    low: float = 0
    high: float = 0
    choices: tuple[str, ...] = ()
    provenance: Provenance | None = None
    part: str | None = None
    index: int | None = None
    per_seat: bool = False
    holds: Names | None = None  # the cards that its text names
    is_a_list: bool = False  # of those

    @property
    def key(self) -> str:
        return self.field if self.part is None else f"{self.field}.{self.part}"

    @property
    def names_policy(self) -> bool:
        return isinstance(self.default, str) and not self.choices and self.holds is None

    @property
    def allowed(self) -> str:
        if self.names_policy:
            return "a policy"
        if self.holds is not None:
            among = self.holds if isinstance(self.holds, str) else ", ".join(names_in(self.holds))
            return f"names joined by /, from {among}" if self.is_a_list else f"none, or one of {among}"
        if isinstance(self.default, bool):
            return "true or false"
        if self.choices:
            return " or ".join(self.choices)
        return f"{self.low:.15g} to {self.high:.15g}"


def member_names(members: type[IntEnum]) -> tuple[str, ...]:
    if not issubclass(members, Enum):
        raise TypeError(f"{members.__name__} must be an IntEnum")
    if [int(member) for member in members] != list(range(len(members))):
        raise TypeError(f"the members of {members.__name__} must be numbered 0, 1, 2 and so on")
    return tuple(member.name.lower() for member in members)


def names_in(source: type[IntEnum] | tuple[str, ...]) -> tuple[str, ...]:
    return source if isinstance(source, tuple) else member_names(source)


@cache
def knobs_of(record: type[Record], players: int = MAX_SEATS) -> dict[str, Knob]:
    """Shared between callers, so not to be changed."""
    return {
        knob.key: knob
        for name, declared in record._fields.items()
        if isinstance(declared, Declared) and declared.is_a_knob(record._hints[name])
        for knob in _knobs(record, name, declared, players)
    }


def _knobs(record: type[Record], name: str, declared: Declared, players: int) -> Iterator[Knob]:
    hint, layout = record._hints[name], record._struct.members[name][1]
    if isinstance(declared, _Naming):
        yield Knob(
            name, declared.default, declared.help, holds=declared.holds, is_a_list=isinstance(layout, Row)
        )
        return
    if isinstance(layout, Row):
        hint, layout = get_args(hint)[0], layout.item
    if not isinstance(layout, Scalar):
        yield Knob(name, declared.default, declared.help)
        return
    if isinstance(layout, Text):
        raise TypeError(f"{record.__name__}.{name} cannot be a str, as only a column can; use an IntEnum")
    low, high = range_of(record, name, layout)
    choices = member_names(hint) if isinstance(hint, type) and issubclass(hint, IntEnum) else ()
    parts: tuple[str | None, ...] = (None,)
    if declared.per == "seat":
        parts = tuple(f"seat{seat + 1}" for seat in range(players))
    elif declared.per is not None:
        parts = member_names(declared.per)
    for index, part in enumerate(parts):
        given = declared.default[index] if isinstance(declared.default, tuple) else declared.default
        if not low <= given <= high:
            raise TypeError(f"the default of {record.__name__}.{name} is outside its range")
        default = choices[given] if choices else {"?": bool, "d": float}.get(layout.code, int)(given)
        yield Knob(
            name,
            default,
            declared.help,
            low,
            high,
            choices,
            declared.provenance,
            part,
            None if part is None else index,
            declared.per == "seat",
        )


def range_of(record: type[Record], name: str, layout: Scalar) -> tuple[float, float]:
    """The least and the most that a declared field may be, or each item of it."""
    declared = record._fields[name]
    assert isinstance(declared, Declared)
    most = 1e9 if layout.code == "d" else 2 ** (8 * layout.size - 1) - 1
    high = most if declared.high is None else declared.high
    if declared.low < -most or high > most:
        raise TypeError(f"the range of {record.__name__}.{name} does not fit its field")
    return without_numpy(declared.low), without_numpy(high)


def fill(record: Record, values: Mapping[str, Any]) -> None:
    """Store a value, or else its default, for each knob that the record holds as a number."""
    for key, knob in knobs_of(type(record)).items():
        if knob.names_policy or knob.holds is not None:
            continue
        value = values.get(key, knob.default)
        stored = knob.choices.index(value) if knob.choices else value
        if knob.index is None:
            setattr(record, knob.field, stored)
        else:
            getattr(record, knob.field)[knob.index] = stored
