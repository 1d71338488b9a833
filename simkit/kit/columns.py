"""The columns of a table, as an author declares them in the record of a row."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Any, get_args, get_origin

from simkit.errors import InputError
from simkit.kit.kinds import Kinds
from simkit.kit.memory import List, Row, Scalar, Text
from simkit.kit.moves import NONE
from simkit.kit.records import Field, Record
from simkit.kit.settings import Declared, Knob, member_names, range_of
from simkit.kit.sheets.text_columns import TextColumn

USUAL_ITEMS = 16  # in a cell that holds a list
USUAL_PHRASES = 8
OWN_TABLE = "(its own)"  # for `holds`, in a class that does not know the name of its table


@dataclass(frozen=True, kw_only=True)
class _Column(Declared):
    is_column = True
    choices: tuple[str, ...]
    room: int | None

    def shape_for(self, hint: Any) -> tuple[int, ...]:
        return (self.room or USUAL_ITEMS,) if _is_a_list(hint) else ()

    def is_a_knob(self, hint: Any) -> bool:
        return not (hint is str or _is_a_list(hint) or self.holds or self.choices or self.room)


@dataclass(frozen=True, kw_only=True)
class EffectColumn(Field):
    is_column = True
    vocabulary: type[Kinds]
    help: str
    options: bool


def column(
    default: Any,
    help: str,
    *,
    low: float = 0,
    high: float | None = None,
    optional: bool = False,
    choices: Sequence[str] = (),
    holds: str | None = None,
    room: int | None = None,
) -> Any:
    """Declare a field of a table's record: a number, a bool, an IntEnum, a str, or a list.

    A list holds str, int or an IntEnum. In a cell, `;`, `,` or line breaks part its items.

    Args:
        default: What a blank cell means.
        help: What the column means.
        low: The least that it may be.
        high: The most that it may be. Default: the most that the field holds.
        optional: Whether a user's new rows may leave the column out.
        choices: For a str or a list of them, all that it may be. A cell is read to the spelling given here.
        holds: For an int or a list of them, the name of a table, as in "cards". A cell gives names of its
            rows, and the field gets their numbers. A blank is NONE or an empty list, unless `default` gives
            names.
        room: The most items that a list may have. Default: 16.
    """
    if isinstance(choices, str) or not all(isinstance(each, str) for each in choices):
        raise TypeError(f'the choices of the column {help!r} must be texts, as in ("unit", "spell")')
    if not isinstance(holds, str | None):
        raise TypeError(
            f'the column {help!r} must hold the name of a table, as in holds="cards".'
            " For an enum, give the field that type"
        )
    return _Column(
        default=default,
        help=help,
        low=low,
        high=high,
        optional=optional,
        choices=tuple(choices),
        holds=holds,
        room=room,
    )


def effects(
    vocabulary: type[Kinds],
    *room_and_help: int | str,
    room: int | None = None,
    help: str | None = None,
    options: bool = False,
) -> Any:
    """Declare a `List[Effect]` field of a table's record, whose cells are written in phrases.

    Args:
        vocabulary: A subclass of Kinds that lists the phrases.
        room_and_help: `help`, or `room` and then `help`.
        room: The most phrases that a cell may have. Default: 8.
        help: What the column means.
        options: Whether `or` may join phrases, to offer a choice.
    """
    room, help = read_room_and_help("effects(Vocabulary", room_and_help, room, help)
    return EffectColumn((room or USUAL_PHRASES,), vocabulary=vocabulary, help=help, options=options)


def read_room_and_help(
    call: str, in_order: tuple[int | str, ...], room: int | None, help: str | None
) -> tuple[int | None, str]:
    """Each may be given by its place or by its name, and the room may be left out."""
    given = [each for each in (*in_order, room, help) if each is not None]
    rooms = [each for each in given if not isinstance(each, str)]
    helps = [each for each in given if isinstance(each, str)]
    if len(helps) != 1 or len(rooms) > 1 or any(each < 1 for each in rooms):
        raise TypeError(f'write kit.{call}, "what it is"), and if you wish room=N, with N at least 1')
    return rooms[0] if rooms else None, helps[0]


def text_columns_of(record: type[Record]) -> dict[str, TextColumn]:
    """All but the columns of effects, those of one number, tick or member of an enum, and the rows' names."""
    return {
        name: _text_column(record, name, declared)
        for name, declared in record._fields.items()
        if isinstance(declared, _Column) and not declared.is_a_knob(record._hints[name]) and name != "name"
    }


def _is_a_list(hint: Any) -> bool:
    return get_origin(hint) in (List, list)


def _text_column(record: type[Record], name: str, declared: _Column) -> TextColumn:
    where = f"{record.__name__}.{name}"
    hint, layout = record._hints[name], record._struct.members[name][1]
    found = TextColumn(name, declared.help, choices=declared.choices)
    if isinstance(layout, Row):
        found = replace(found, room=layout.length)
        hint, layout = get_args(hint)[0], layout.item
    elif declared.room:
        raise TypeError(f"{where} has a room, so it must be a list")
    if not isinstance(layout, Scalar) or (found.room and layout.code in "?d"):
        raise TypeError(f"{where} must be a list of str, of int or of an IntEnum")
    is_text, is_enum = isinstance(layout, Text), isinstance(hint, type) and issubclass(hint, IntEnum)
    if declared.choices and not is_text:
        raise TypeError(f"{where} has choices, so it must be a str or a list[str]")
    if declared.holds:
        if is_text or is_enum or layout.code in "?d":
            raise TypeError(f"{where} holds the numbers of rows, so it must be an int or a list[int]")
        found = replace(found, holds=str(declared.holds))
    elif is_enum:
        found = replace(found, choices=member_names(hint), is_enum=True)
    elif not is_text:
        found = replace(found, each_number=Knob(name, 0, declared.help, *range_of(record, name, layout)))
    return _with_default(found, declared.default, where)


def _with_default(found: TextColumn, default: Any, where: str) -> TextColumn:
    items = default if found.room and isinstance(default, list | tuple) else [default]
    if default is None or (found.holds and default in (0, NONE)):
        return found
    if not (found.is_enum or found.each_number) and not all(isinstance(each, str) for each in items):
        empty = "[]" if found.room else '""'
        raise TypeError(f"the default of {where} must be text, or {empty} for none")
    try:
        return replace(found, default=found.read(default))
    except InputError as error:
        raise TypeError(f"the default of {where} does not fit it: {error}") from None
