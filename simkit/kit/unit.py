"""Units: pieces that have a kind, an owner and a place, and that a move can name."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from struct import pack
from types import MappingProxyType
from typing import Any, ClassVar, TypeVar, get_args, get_origin

from simkit.kit.internal.primitives import inlined
from simkit.kit.kinds import Names
from simkit.kit.memory import List
from simkit.kit.moves import NONE
from simkit.kit.records import Field, Int8, Record, field, meaning_of, record_of, starting_words

T = TypeVar("T")
MOST_OF_A_KIND = 64  # in play at once
MOST_KINDS = 2**16 // MOST_OF_A_KIND  # so that a unit's number fits the item of a move
USUAL_ROOM = 32
_CHANGE_KIND = "Give a unit another kind with change_kind(unit, kind), which keeps its number right."
_DEPLOY = "Bring a unit into play with deploy(kind, owner, place), which gives it its number."


class Unit(Record):
    """Subclass it to give units fields of their own. `kind` and `place` are numbers of rows."""

    kind: int
    owner: int = field(holds="seat")
    place: int
    _copy: Int8  # tells it from the others of its kind

    _refused = MappingProxyType({"kind": _CHANGE_KIND})

    @property
    @inlined
    def number(self) -> int:
        """What a move holds for it. It stays the same while the unit is in play."""
        return self.kind * MOST_OF_A_KIND + self._copy


class Units(List[T]):
    """The units in play, the oldest first, which `kit.units` declares. `remove(unit)` takes one out."""

    __slots__ = ()
    _refused: ClassVar[dict[str, str]] = dict.fromkeys(
        ("add", "append", "appendleft", "extend", "insert"), _DEPLOY
    )

    def add(self) -> T:
        """With its fields' defaults, as in the rules."""
        unit: Any = super().add()
        if words := starting_words(unit._struct):
            unit._memory[:] = pack(f"{len(words)}q", *words)[: len(unit._memory)]
        return unit  # type: ignore[no-any-return]

    @inlined
    def deploy(self: Any, kind: int, owner: int = NONE, place: int = NONE) -> T:
        """Bring a new unit into play, and give it.

        Args:
            kind: A row of the units' table.
            owner: A seat, or NONE.
            place: A place of the units' board, or NONE.
        """
        copy = _first_free_copy(self, kind)
        unit = self.add()
        unit.kind, unit.owner, unit.place, unit._copy = kind, owner, place, copy
        return unit  # type: ignore[no-any-return]

    @inlined
    def change_kind(self: Any, unit: Any, kind: int) -> None:
        """Turn a unit into another kind, as in a promotion. Its other fields stay.

        Args:
            unit: One that is in play.
            kind: A row of the units' table.
        """
        if unit.kind != kind:
            unit._copy = _first_free_copy(self, kind)
            unit.kind = kind

    @inlined
    def of(self: Any, owner: int) -> list[T]:
        """A new list of one seat's units.

        Args:
            owner: The seat.
        """
        return [unit for unit in self if unit.owner == owner]

    @inlined
    def at(self: Any, place: int) -> list[T]:
        """A new list of the units at one place.

        Args:
            place: A place of the units' board.
        """
        return [unit for unit in self if unit.place == place]

    @inlined
    def numbered(self: Any, number: int) -> T:
        """The unit that a move names.

        Args:
            number: As `kit.item_of` or `kit.amount_of` gives it.
        """
        for unit in self:
            if unit.number == number:
                return unit  # type: ignore[no-any-return]
        raise ValueError("no unit in play has that number")


@inlined
def _first_free_copy(units: Any, kind: int) -> int:
    if kind < 0:
        raise ValueError("a unit needs a kind")
    for copy in range(MOST_OF_A_KIND):
        if not any(unit.kind == kind and unit._copy == copy for unit in units):
            return copy
    raise ValueError("there can be 64 units of one kind in play at most")


@dataclass(frozen=True, kw_only=True)
class UnitsField(Field):
    kinds: Names
    board: Names | None

    def resolved(self, hint: Any) -> tuple[Any, Field]:
        record = next(iter(get_args(hint)), None)
        if get_origin(hint) is not Units or not (isinstance(record, type) and issubclass(record, Unit)):
            raise TypeError("kit.units() declares a kit.Units[...] of a class that is built on kit.Unit")
        named = record_of(record.__name__, record, {})
        for name, holds in (("kind", self.kinds), ("place", self.board)):
            named._fields[name] = replace(named._fields[name], holds=holds)
        return Units[named], self  # type: ignore[valid-type]


def units(kinds: Any, *, on: Any = None, room: int = USUAL_ROOM) -> Any:
    """Declare a `Units[...]` field of the state. A kind of move names its units by the field's name.

    Args:
        kinds: A table, as in `Rules.cards`, or an enum.
        on: The board that they stand on, as in `Rules.hexes`, if there is one.
        room: The most that can be in play at once.
    """
    names, count = meaning_of(kinds, "the kinds of unit")
    if names == "seat" or count > MOST_KINDS:
        raise TypeError(f"the kinds of unit must be an enum, or a table with room for {MOST_KINDS:,} at most")
    return UnitsField((room,), kinds=names, board=None if on is None else meaning_of(on, "on")[0])


def units_of(state: type[Record]) -> dict[str, UnitsField]:
    return {name: each for name, each in state._fields.items() if isinstance(each, UnitsField)}


def unit_names(kinds: Sequence[str]) -> tuple[str, ...]:
    """By number."""
    return tuple(f"{kind} #{copy + 1}" if copy else kind for kind in kinds for copy in range(MOST_OF_A_KIND))
