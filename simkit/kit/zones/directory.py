"""Finds the zones of a state, and readies them for a new game."""

from collections.abc import Callable
from typing import Any, NamedTuple

from simkit.kit.context import Context
from simkit.kit.memory import Array, viewer, word_of
from simkit.kit.primitives import not_inlined
from simkit.kit.records import Int16, Record, field, record_of
from simkit.kit.tables import tables_of
from simkit.kit.walking import Place, places_in
from simkit.kit.zones.knowledge import COUNTS, PUBLIC, Memories, memory_of
from simkit.kit.zones.redeal import zone_at
from simkit.kit.zones.zone import Zone, ZoneField

MEMORIES_FIELD = "_memories"
NOBODY, OWNER, EVERYONE = range(3)
_memories_at = viewer(Memories._struct)


class Entry(NamedTuple):
    """The header of one zone."""

    offset: int
    kinds: int
    table: int  # where the rules keep the number of rows, in words; -1 for an enum, which has all its kinds
    room: int
    family: int
    owner: int
    source: int
    shown_to: int
    number: int
    notes: int


class Directory:
    def __init__(self, state: type[Record], rules: type[Record], most_players: int) -> None:
        self._rules, self._most_players = rules, most_players
        self.places: list[tuple[Place, ZoneField]] = []
        for place in places_in(state, Zone):
            if not isinstance(place.field, ZoneField):
                raise TypeError(f"the zone {place.name} must be declared with `= kit.zone(...)`")
            if place.is_in_a_list:
                raise TypeError(f"the zone {place.name} cannot be in a List; use an Array")
            if place.field.shown_to == "owner" and not place.indexes:
                raise TypeError(
                    f'the zone {place.name} is seen by its owner, so it needs one: give per="seat"'
                )
            if place.seat is None or place.seat < most_players:
                self.places.append((place, place.field))
        self.hidden = [place for place, declared in self.places if declared.shown_to != "everyone"]
        self.width = len(self.hidden)
        self._notes = {}
        for place, declared in self.places:
            if place in self.hidden:
                self._notes[place] = self.width
                self.width += COUNTS + declared.kinds + declared.room

    def memories_record(self) -> type[Record]:
        """Laid out as Memories is, with each seat's memory hidden from the others."""
        width = max(1, self.width)
        members: dict[str, tuple[Any, Any]] = {
            "width": (Int16, field()),
            "zones": (Int16, field()),
            "public": (Array[Int16], field(width)),
            "seats": (Array[Array[Int16]], field(self._most_players, width, seen_by="owner")),
        }
        return record_of("Memories", Record, members)

    def entries(self, usual_source: int) -> tuple[Entry, ...]:
        families = list(dict.fromkeys(declared.cards for _, declared in self.places))
        entries = []
        for place, declared in self.places:
            table = -1
            if isinstance(declared.cards, str):
                if declared.cards not in tables_of(self._rules):
                    raise TypeError(
                        f"the zone {place.name} holds {declared.cards!r}, which the rules do not have"
                    )
                table = self._rules._struct.members[declared.cards][0] // 8
            entries.append(
                Entry(
                    offset=place.offset,
                    kinds=declared.kinds,
                    table=table,
                    room=declared.room,
                    family=families.index(declared.cards),
                    owner=place.indexes[0] if place.indexes else -1,
                    source=usual_source if declared.chance is None else int(declared.chance),
                    shown_to=("nobody", "owner", "everyone").index(declared.shown_to),
                    number=self.hidden.index(place) if place in self.hidden else -1,
                    notes=self._notes.get(place, 0),
                )
            )
        return tuple(entries)

    def laying_out(self, state: type[Record], usual_source: int) -> Callable[[Any, Any, Context], None]:
        """A function that fills in the header of each zone, in a blank state."""
        entries = tuple(tuple(entry) for entry in self.entries(usual_source))
        start, width, hidden = state._struct.members[MEMORIES_FIELD][0], self.width, len(self.hidden)

        @not_inlined
        def lay_out(state: Any, rules: Any, ctx: Context) -> None:
            memories = _memories_at(state, start)
            memories.width, memories.zones = width, hidden
            for number in range(hidden):
                memory_of(memories, PUBLIC)[number] = number
                for seat in range(state.players):
                    memory_of(memories, seat)[number] = number
            for entry in entries:
                _fill_header(state, rules, entry, start, ctx._keeps_no_memories)

        return lay_out

    def auditing(self) -> Callable[[Any], None]:
        """A function that notices a zone that was copied or cleared, which the verbs cannot follow."""
        offsets = tuple(place.offset for place, _ in self.places)

        def audit(state: Any) -> None:
            for offset in offsets:
                if zone_at(state, offset)._offset != offset:
                    raise ValueError("a zone was copied or cleared; change zones only with the kit's verbs")

        return audit


def _fill_header(state: Any, rules: Any, entry: tuple[int, ...], memories: int, forgets: bool) -> None:
    offset, kinds, table, room, family, owner, source, shown_to, number, notes = entry
    zone = zone_at(state, offset)
    zone._kinds = kinds if table < 0 else word_of(rules, table)
    zone._room, zone._family, zone._owner, zone._source = room, family, owner, source
    zone._number, zone._notes, zone._offset, zone._memories = number, notes, offset, memories
    everyone = (1 << state.players) - 1 | 1 << PUBLIC
    if shown_to == EVERYONE:
        zone._viewers = everyone
    elif shown_to == OWNER and owner < state.players:
        zone._viewers = 1 << owner
    zone._onlookers = everyone & ~zone._viewers
    zone._remembering = 0 if forgets else zone._onlookers
