"""Records: annotated classes whose fields lie in one flat block of memory."""

from __future__ import annotations

import inspect
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, replace
from enum import IntEnum
from functools import cache
from struct import pack, unpack, unpack_from
from types import NoneType, UnionType
from typing import Annotated, Any, ClassVar, TypeAlias, TypeVar, Union, get_args, get_origin

from simkit.kit.kinds import Names, SeenBy
from simkit.kit.memory import (
    Array,
    Layout,
    List,
    Optional,
    Pointer,
    Row,
    Scalar,
    Struct,
    Text,
    View,
    aligned,
    allocate,
)

T = TypeVar("T")
Int8: TypeAlias = Annotated[int, Scalar("b")]
Int16: TypeAlias = Annotated[int, Scalar("h")]
Int64: TypeAlias = Annotated[int, Scalar("q")]
Link: TypeAlias = Annotated[T, Pointer]  # for the engine: a field that refers to a record elsewhere

MAX_SEATS = 8
MAX_ROLES = 32
USUAL_ROOM = 256  # of a list of numbers that is given no size
USUAL_ROOM_FOR_OTHERS = 32  # of a list of records or of lists
_SCALARS = {int: Scalar("i"), bool: Scalar("?"), float: Scalar("d"), str: Text()}


@dataclass(frozen=True)
class Field:
    shape: tuple[int, ...] = ()
    seen_by: SeenBy = "everyone"
    _: KW_ONLY
    per: tuple[Names, ...] | Names | None = None  # what its indexes are
    holds: Names | None = None
    set_of: Names | None = None
    is_reference: bool = False  # it keeps locals that are records or containers, so its numbers are offsets
    start: Any = 0  # its value in a new record
    is_column: ClassVar[bool] = False

    def indexed_by(self, dimension: int) -> Names | None:
        meanings = self.per if isinstance(self.per, tuple) else (self.per,)
        return meanings[dimension] if dimension < len(meanings) else None

    def shape_for(self, hint: Any) -> tuple[int, ...]:
        return self.shape

    def resolved(self, hint: Any) -> tuple[Any, Field]:
        """The type to lay out and the finished declaration, for the type that the author wrote."""
        return hint, self

    def record_for(self, declared: type[Record]) -> type[Record]:
        """The class to lay out, for one that the field's type names."""
        return declared


class Accessor(property):
    """A field, as its class has it. `Rules.cards` is how other declarations name a table."""

    def __init__(self, name: str, offset: int, layout: Layout, declared: Field) -> None:
        code = layout.code if type(layout) is Scalar else None

        def read(record: Record) -> Any:
            return unpack_from(code, record._memory, offset)[0] if code else record._read(offset, layout)

        super().__init__(read, lambda record, value: record._write(offset, layout, value))
        self.field_name, self.layout, self.declared = name, layout, declared


def meaning_of(given: Any, what: str) -> tuple[Names, int]:
    """For "seat", an enum or a table: how the engine names it, and how many of it there can be."""
    if isinstance(given, str) and given == "seat":
        return given, MAX_SEATS
    if isinstance(given, type) and issubclass(given, IntEnum):
        if [int(member) for member in given] != list(range(len(given))):
            raise TypeError(f"the members of {given.__name__} must be numbered 0, 1, 2 and so on")
        return given, len(given)
    if isinstance(given, Accessor) and isinstance(given.layout, Row) and given.layout.grows:
        return given.field_name, given.layout.length
    raise TypeError(f'{what} must be "seat", an IntEnum, or a table as in Rules.cards, not {given!r}')


def field(
    *shape: int, seen_by: SeenBy = "everyone", per: Any = None, holds: Any = None, set_of: Any = None
) -> Any:
    """Give an Array or List its size, hide a field, or say what its numbers mean.

    A meaning is "seat", an enum, or a table of the rules as in `Rules.cards`. With one, simkit can name
    the field's parts in messages and replays, and check its values.

    Args:
        shape: A size for each Array or List in the field's type, from the outside in.
        seen_by: "everyone", "owner" or "nobody". The owner of a field is the seat given by the first index
            on the way to it.
        per: What an Array's index means, or a tuple of those for an Array of Arrays. Without `shape`, it
            gives the sizes too.
        holds: What its value is one of. It may also be NONE.
        set_of: What its value is a set of, with a bit for each.
    """
    if seen_by not in get_args(SeenBy):
        raise TypeError(f"seen_by must be one of {get_args(SeenBy)}, not {seen_by!r}")
    if holds is not None and set_of is not None:
        raise TypeError("a field holds one thing or a set of them, so give `holds` or `set_of`, not both")
    indexes = [
        meaning_of(each, "per") for each in (per if isinstance(per, tuple) else (per,)) if each is not None
    ]
    return Field(
        shape or tuple(size for _, size in indexes),
        seen_by,
        per=tuple(names for names, _ in indexes),
        holds=None if holds is None else meaning_of(holds, "holds")[0],
        set_of=None if set_of is None else meaning_of(set_of, "set_of")[0],
    )


class _Slots(type):
    """Gives no record a __dict__, so that a misspelt field is an error uncompiled too."""

    def __new__(cls, name: str, bases: tuple[type, ...], body: dict[str, Any]) -> _Slots:
        return super().__new__(cls, name, bases, {**body, "__slots__": ()})


class Record(View, metaclass=_Slots):
    """Subclass it and annotate the fields.

    A field that is given no value starts as its default, or as zeros.
    """

    _struct: ClassVar[Struct]
    _fields: ClassVar[dict[str, Field]] = {}
    _hints: ClassVar[dict[str, Any]] = {}

    def __init__(self, *values: Any, **named: Any) -> None:
        self._allocate(self._struct)
        if words := starting_words(self._struct):
            self._memory[:] = pack(f"{len(words)}q", *words)[: len(self._memory)]
        if len(values) > len(self._fields):
            raise TypeError(
                f"{type(self).__name__} has {len(self._fields)} fields, and is given {len(values)} values"
            )
        for name, value in (*zip(self._fields, values, strict=False), *named.items()):
            setattr(self, name, value)

    def __init_subclass__(cls) -> None:
        base = getattr(cls, "_struct", Struct(Record, {}, 0, 1))
        members, end, align = dict(base.members), base.size, base.align
        cls._fields, cls._hints = dict(cls._fields), dict(cls._hints)
        hints = inspect.get_annotations(cls, eval_str=True)
        has_a_column = any(isinstance(each, Field) and each.is_column for each in vars(cls).values())
        if has_a_column and not hasattr(cls, "name"):
            hints.setdefault("name", str)  # of the table's row
        for name, hint in hints.items():
            where = f"{cls.__name__}.{name}"
            declared = vars(cls).get(name, Field())
            if name in members:
                raise TypeError(f"{where} is already a field of its base class")
            if not isinstance(declared, Field):
                declared = _with_default(declared, where)
            hint, declared = declared.resolved(hint)
            layout = layout_of(hint, declared.shape_for(hint), where, declared)
            if (
                isinstance(layout, Optional)
                and declared.start == 0
                and isinstance(vars(cls).get(name, declared), Field)
            ):
                declared = replace(declared, start=None)
            offset = aligned(end, layout.align)
            members[name] = offset, layout
            end, align = offset + layout.size, max(align, layout.align)
            cls._fields[name], cls._hints[name] = declared, hint
            setattr(cls, name, Accessor(name, offset, layout, declared))
        cls._struct = Struct(cls, members, aligned(end, align), align)


def _with_default(value: Any, where: str) -> Field:
    if isinstance(value, int | float | str) or value is None:
        return Field(start=value)
    if value in ([], ()):
        return Field()
    raise TypeError(
        f"the default of {where} must be a number, text or None. Fill anything else in when the game"
        " is set up"
    )


@cache
def starting_words(layout: Layout) -> tuple[int, ...]:
    """The contents of a new record, or nothing if that is all zeros."""
    if isinstance(layout, Row) and not layout.grows and (item := starting_words(layout.item)):
        contents = pack(f"{len(item)}q", *item)[: layout.item.size] * layout.length
    elif isinstance(layout, Struct) and issubclass(layout.view, Record):
        contents = _starting_bytes(layout.view, layout)
    else:
        return ()
    words = unpack(f"{aligned(len(contents), 8) // 8}q", contents + bytes(-len(contents) % 8))
    return words if any(words) else ()


def _starting_bytes(record: type[Record], struct: Struct) -> bytes:
    starts = {name: each.start for name, each in record._fields.items() if each.start != 0}
    inner = {name: words for name, (_, member) in struct.members.items() if (words := starting_words(member))}
    if not starts and not inner:
        return b""
    blank = allocate(struct)
    for name, start in starts.items():
        setattr(blank, name, start)
    for name, words in inner.items():
        memory = getattr(blank, name)._memory
        memory[:] = pack(f"{len(words)}q", *words)[: len(memory)]
    return bytes(blank._memory)


def record_of(name: str, base: type[Record], members: Mapping[str, tuple[Any, Field]]) -> type[Record]:
    """A subclass that is made at run time. Each member has its type and its declaration."""
    body: dict[str, Any] = {key: declared for key, (_, declared) in members.items()}
    body["__annotations__"] = {key: hint for key, (hint, _) in members.items()}
    return type(name, (base,), body)


def layout_of(hint: Any, shape: tuple[int, ...], where: str, declared: Field) -> Layout:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated and arguments[1] is Pointer:
        target = layout_of(arguments[0], shape, where, declared)
        assert isinstance(target, Row | Struct)
        return Pointer(target)
    if origin in (UnionType, Union) and len(arguments) == 2 and NoneType in arguments and not shape:
        inner = layout_of(arguments[arguments[0] is NoneType], shape, where, declared)
        if inner != _SCALARS[int]:
            raise TypeError(
                f"{where} can be None only if it is otherwise an int. Give it a flag, or keep a number"
            )
        return Optional("i")
    if origin in (set, frozenset, dict) or hint in (set, frozenset, dict):
        raise TypeError(
            f"{where} cannot be a set or a dict, though a local can. Declare a list, or an Array with"
            " a place for each"
            ' key, as in `kit.Array[bool] = kit.field(per="seat")`'
        )
    if isinstance(origin, type) and issubclass(origin, List) and origin is not List:
        if type(declared) is Field:
            raise TypeError(
                f"{where} is a kit.{origin.__name__}, so it needs `= kit.{origin.__name__.lower()}(...)`"
            )
        return Row(layout_of(arguments[0], (), where, Field()), int(shape[0]), grows=True, view=origin)
    if origin in (Array, List, list):
        if not shape and origin is not Array:
            is_plain = isinstance(layout_of(arguments[0], shape, where, declared), Scalar)
            shape = (USUAL_ROOM if is_plain else USUAL_ROOM_FOR_OTHERS,)
        if not shape or shape[0] < 1:
            raise TypeError(f"{where} needs a size for each Array, as in `= field(4)` or `= field(per=...)`")
        # A list by seat, say, always has a place for each.
        grows = origin is List or (
            origin is list and declared.indexed_by(len(declared.shape) - len(shape)) is None
        )
        return Row(layout_of(arguments[0], shape[1:], where, declared), int(shape[0]), grows)
    if shape:
        raise TypeError(f"{where} has more sizes than it has Arrays")
    if origin is Annotated and isinstance(arguments[1], Scalar):
        return arguments[1]
    if isinstance(hint, type) and issubclass(hint, Record):
        return declared.record_for(hint)._struct
    if isinstance(hint, type) and issubclass(hint, IntEnum):
        return _SCALARS[int]
    if hint in _SCALARS:
        return _SCALARS[hint]
    raise TypeError(f"{where} must be an int, bool, float, str, IntEnum, Record, Array or List, not {hint!r}")


def hides(layout: Layout | None, but_for: tuple[type[Record], ...] = ()) -> bool:
    """Whether any field within is hidden from someone, outside the records of those types."""
    if isinstance(layout, Row):
        return hides(layout.item, but_for)
    if (
        not isinstance(layout, Struct)
        or not issubclass(layout.view, Record)
        or issubclass(layout.view, but_for)
    ):
        return False
    fields = layout.view._fields
    return any(
        fields[name].seen_by != "everyone" or hides(of, but_for) for name, (_, of) in layout.members.items()
    )


class GameState(Record):
    """The header of every game's state. The engine fills in `players`, `role` and `team`."""

    players: int
    actor: int = field(holds="seat")  # who decides next, from 0; it need not be their turn
    turn: int  # turns begun so far, in the game's unit of length
    over: bool
    role: Array[Int8] = field(per="seat")  # in a game with roles
    team: Array[Int8] = field(per="seat")  # seats with the same number win together


def next_seat(state: GameState, seat: int) -> int:
    """The seat to the left of another.

    Args:
        state: The game's state, which knows the number of players.
        seat: Counted from 0.
    """
    return 0 if seat + 1 == state.players else seat + 1
