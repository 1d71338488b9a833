"""Goes through the fields of a record, and says where each lies and what it is called."""

from collections.abc import Iterator
from dataclasses import dataclass

from simkit.kit.kinds import Names
from simkit.kit.memory import Layout, Row, Struct
from simkit.kit.records import Field, Record


@dataclass(frozen=True)
class Place:
    """One value or one record, within any arrays."""

    name: str  # the fields on the way to it, as in "seats.hand"
    indexes: tuple[int, ...]  # likewise
    indexed_by: tuple[Names | None, ...]  # what each of those is, where that is declared
    offset: int
    layout: Layout
    field: Field
    is_in_a_list: bool

    @property
    def seat(self) -> int | None:
        """Its first index, if that is declared to be a seat."""
        return self.indexes[0] if self.indexed_by[:1] == ("seat",) else None


def places_in(record: type[Record], wanted: type[Record]) -> Iterator[Place]:
    """Each record of the wanted type, however deep."""
    yield from _within(Place("", (), (), 0, record._struct, Field(), False), wanted, 0)


def _within(place: Place, wanted: type[Record], dimension: int) -> Iterator[Place]:
    layout = place.layout
    if isinstance(layout, Row):
        if _has(layout, wanted):
            for index in range(layout.length):
                item = Place(
                    place.name,
                    (*place.indexes, index),
                    (*place.indexed_by, place.field.indexed_by(dimension)),
                    place.offset + layout.start + index * layout.item.size,
                    layout.item,
                    place.field,
                    place.is_in_a_list or layout.grows,
                )
                yield from _within(item, wanted, dimension + 1)
    elif isinstance(layout, Struct) and issubclass(layout.view, wanted):
        yield place
    elif isinstance(layout, Struct) and issubclass(layout.view, Record):
        for name, (offset, member) in layout.members.items():
            inner = Place(
                f"{place.name}.{name}".lstrip("."),
                place.indexes,
                place.indexed_by,
                place.offset + offset,
                member,
                layout.view._fields[name],
                place.is_in_a_list,
            )
            yield from _within(inner, wanted, 0)


def _has(layout: Layout, wanted: type[Record]) -> bool:
    if isinstance(layout, Row):
        return _has(layout.item, wanted)
    if isinstance(layout, Struct):
        return issubclass(layout.view, wanted) or any(
            _has(each, wanted) for _, each in layout.members.values()
        )
    return False
