"""Records: annotated classes whose fields lie in one flat block of memory."""

from __future__ import annotations

import inspect
from dataclasses import dataclass
from enum import IntEnum
from typing import Annotated, Any, ClassVar, Literal, TypeAlias, TypeVar, get_args, get_origin

from simkit.kit.memory import Array, Layout, List, Pointer, Row, Scalar, Struct, View, aligned

T = TypeVar("T")
Int8: TypeAlias = Annotated[int, Scalar("b")]
Int16: TypeAlias = Annotated[int, Scalar("h")]
Int64: TypeAlias = Annotated[int, Scalar("q")]
Link: TypeAlias = Annotated[T, Pointer]  # for the engine: a field that refers to a record elsewhere

MAX_SEATS = 8
SeenBy: TypeAlias = Literal["everyone", "owner", "nobody"]
_SCALARS = {int: Scalar("i"), bool: Scalar("?"), float: Scalar("d")}


@dataclass(frozen=True)
class Field:
    shape: tuple[int, ...] = ()
    seen_by: SeenBy = "everyone"


def field(*shape: int, seen_by: SeenBy = "everyone") -> Any:
    """Give an Array or List its size, or hide a field.

    Args:
        shape: A size for each Array or List in the field's type, from the outside in.
        seen_by: "everyone", "owner" or "nobody". The owner of a field is the seat given by the first index
            on the way to it.
    """
    if seen_by not in get_args(SeenBy):
        raise TypeError(f"seen_by must be one of {get_args(SeenBy)}, not {seen_by!r}")
    return Field(shape, seen_by)


class _Slots(type):
    """Gives no record a __dict__, so that a misspelt field is an error uncompiled too."""

    def __new__(cls, name: str, bases: tuple[type, ...], body: dict[str, Any]) -> _Slots:
        return super().__new__(cls, name, bases, {**body, "__slots__": ()})


class Record(View, metaclass=_Slots):
    """Subclass it and annotate the fields. A new record is all zeros."""

    _struct: ClassVar[Struct]
    _fields: ClassVar[dict[str, Field]] = {}
    _hints: ClassVar[dict[str, Any]] = {}

    def __init__(self) -> None:
        self._allocate(self._struct)

    def __init_subclass__(cls) -> None:
        base = getattr(cls, "_struct", Struct(Record, {}, 0, 1))
        members, end, align = dict(base.members), base.size, base.align
        cls._fields, cls._hints = dict(cls._fields), dict(cls._hints)
        for name, hint in inspect.get_annotations(cls, eval_str=True).items():
            where = f"{cls.__name__}.{name}"
            declared = vars(cls).get(name, Field())
            if name in members:
                raise TypeError(f"{where} is already a field of its base class")
            if not isinstance(declared, Field):
                advice = "a state starts as zeros, for setup() to fill; else use setting() or parameter()"
                raise TypeError(f"{where} cannot have a plain value: {advice}")
            layout = layout_of(hint, declared.shape, where)
            offset = aligned(end, layout.align)
            members[name] = offset, layout
            end, align = offset + layout.size, max(align, layout.align)
            cls._fields[name], cls._hints[name] = declared, hint
            setattr(cls, name, _accessor(offset, layout))
        cls._struct = Struct(cls, members, aligned(end, align), align)


def _accessor(offset: int, layout: Layout) -> property:
    return property(
        lambda record: record._read(offset, layout),
        lambda record, value: record._write(offset, layout, value),
    )


def layout_of(hint: Any, shape: tuple[int, ...], where: str) -> Layout:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated and arguments[1] is Pointer:
        target = layout_of(arguments[0], shape, where)
        assert isinstance(target, Row | Struct)
        return Pointer(target)
    if origin in (Array, List):
        if not shape or shape[0] < 1:
            raise TypeError(f"{where} needs a size for each Array or List, as in `= field(4)`")
        return Row(layout_of(arguments[0], shape[1:], where), int(shape[0]), origin is List)
    if shape:
        raise TypeError(f"{where} has more sizes than it has Arrays")
    if origin is Annotated and isinstance(arguments[1], Scalar):
        return arguments[1]
    if isinstance(hint, type) and issubclass(hint, Record):
        return hint._struct
    if isinstance(hint, type) and issubclass(hint, IntEnum):
        return _SCALARS[int]
    if hint in _SCALARS:
        return _SCALARS[hint]
    raise TypeError(f"{where} must be an int, bool, float, IntEnum, Record, Array or List, not {hint!r}")


def hides(layout: Layout | None) -> bool:
    """Whether any field within is hidden from someone."""
    if isinstance(layout, Row):
        return hides(layout.item)
    if not isinstance(layout, Struct) or not issubclass(layout.view, Record):
        return False
    fields = layout.view._fields
    return any(fields[name].seen_by != "everyone" or hides(of) for name, (_, of) in layout.members.items())


class GameState(Record):
    """The header of every game's state. The engine fills in `players`, `role` and `team`."""

    players: int
    actor: int  # the seat that decides next, from 0; it need not be that seat's turn
    turn: int  # turns begun so far, in the game's unit of length
    over: bool
    role: Array[Int8] = field(MAX_SEATS)  # by seat, in a game with roles
    team: Array[Int8] = field(MAX_SEATS)  # seats with the same number win together


def next_seat(state: GameState, seat: int) -> int:
    """The seat to the left of another.

    Args:
        state: The game's state, which knows the number of players.
        seat: Counted from 0.
    """
    return 0 if seat + 1 == state.players else seat + 1
