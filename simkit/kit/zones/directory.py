"""Finds the zones of a state, and readies them for a new game."""

from collections.abc import Callable
from typing import Any, NamedTuple

from simkit.kit.context import Context
from simkit.kit.internal.primitives import not_inlined
from simkit.kit.internal.walking import Place, places_in
from simkit.kit.memory import Array, viewer, word_of
from simkit.kit.records import Int16, Int64, Record, field, record_of
from simkit.kit.sets import members
from simkit.kit.tables import tables_of
from simkit.kit.zones.knowledge import COUNTS, PUBLIC, Memories, Watch
from simkit.kit.zones.pools import MAX_POOLS, bytes_for, pools_of
from simkit.kit.zones.redeal import zone_at
from simkit.kit.zones.zone import Zone, ZoneField

MEMORIES_FIELD = "_memories"
POOLS_FIELD = "_pools"
_POOLS_FOR_PILES = 12  # beyond two for each zone, in a family that can be stacked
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
    notes: int
    location: int  # of its middle; -1 if it is not hidden
    pools: int  # where those of its family start, in each onlooker's row
    pool_count: int
    locations: int  # in its family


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
        self.families = list(dict.fromkeys(declared.cards for _, declared in self.places))
        self.hidden = [place for place, declared in self.places if declared.shown_to != "everyone"]
        self.width = 0
        self._notes = {}
        for place, declared in self.places:
            if place in self.hidden:
                self._notes[place] = self.width
                self.width += COUNTS + declared.kinds + declared.room
        self._pools: dict[Place, tuple[int, int, int, int]] = {}  # the last four numbers of each Entry
        self._pools_width = 0
        for cards in self.families:
            family = [each for each in self.places if each[0] in self.hidden and each[1].cards == cards]
            if family:
                self._add_pools(family)

    def _add_pools(self, family: list[tuple[Place, ZoneField]]) -> None:
        room = sum(declared.room for _, declared in family)
        count = min(MAX_POOLS, 2 * len(family) + (_POOLS_FOR_PILES if room else 2))
        locations, location = len(family) + room, 0
        for place, declared in family:
            self._pools[place] = (location, self._pools_width, count, locations)
            location += 1 + declared.room
        self._pools_width += bytes_for(count, family[0][1].kinds, locations)

    def memories_record(self) -> type[Record]:
        """Laid out as Memories is, with each seat's memory hidden from the others."""
        width = max(1, self.width)
        fields: dict[str, tuple[Any, Any]] = {
            "watch": (Watch, field()),
            "width": (Int16, field()),
            "public": (Array[Int16], field(width)),
            "seats": (Array[Array[Int16]], field(self._most_players, width, seen_by="owner")),
        }
        return record_of("Memories", Record, fields)

    def pools_record(self) -> type[Record]:
        """A row for each onlooker, with the Pools of each family in it."""
        words = max(1, self._pools_width // 8)
        fields: dict[str, tuple[Any, Any]] = {
            "public": (Array[Int64], field(words)),
            "seats": (Array[Array[Int64]], field(self._most_players, words, seen_by="owner")),
        }
        return record_of("AllPools", Record, fields)

    def entries(self, usual_source: int) -> tuple[Entry, ...]:
        entries = []
        for place, declared in self.places:
            table = -1
            if isinstance(declared.cards, str):
                if declared.cards not in tables_of(self._rules):
                    raise TypeError(
                        f"the zone {place.name} holds {declared.cards!r}, which the rules do not have"
                    )
                table = self._rules._struct.members[declared.cards][0] // 8
            location, pools, pool_count, locations = self._pools.get(place, (-1, 0, 0, 0))
            entries.append(
                Entry(
                    offset=place.offset,
                    kinds=declared.kinds,
                    table=table,
                    room=declared.room,
                    family=self.families.index(declared.cards),
                    owner=place.indexes[0] if place.indexes else -1,
                    source=usual_source if declared.chance is None else int(declared.chance),
                    shown_to=("nobody", "owner", "everyone").index(declared.shown_to),
                    notes=self._notes.get(place, 0),
                    location=location,
                    pools=pools,
                    pool_count=pool_count,
                    locations=locations,
                )
            )
        return tuple(entries)

    def laying_out(self, state: type[Record], usual_source: int) -> Callable[[Any, Any, Context], None]:
        """A function that fills in the header of each zone, in a blank state."""
        entries = tuple(tuple(entry) for entry in self.entries(usual_source))
        memories, width = state._struct.members[MEMORIES_FIELD][0], self.width
        all_pools, pools_width = state._struct.members[POOLS_FIELD][0], self._pools_width

        @not_inlined
        def lay_out(state: Any, rules: Any, ctx: Context) -> None:
            _memories_at(state, memories).width = width
            for entry in entries:
                _fill_header(state, rules, ctx, entry, (memories, all_pools, pools_width))

        return lay_out

    def auditing(self) -> Callable[[Any], None]:
        """A function that notices a zone that was copied or cleared, which the verbs cannot follow."""
        offsets = tuple(place.offset for place, _ in self.places)

        def audit(state: Any) -> None:
            for offset in offsets:
                if zone_at(state, offset)._offset != offset:
                    raise ValueError("a zone was copied or cleared; change zones only with the kit's verbs")

        return audit


def _fill_header(
    state: Any, rules: Any, ctx: Context, entry: tuple[int, ...], shared: tuple[int, ...]
) -> None:
    offset, kinds, table, room, family, owner, source, shown_to, notes, location, pools, count, locations = (
        entry
    )
    memories, all_pools, pools_width = shared
    zone = zone_at(state, offset)
    zone._kinds = kinds if table < 0 else word_of(rules, table)
    zone._room, zone._family, zone._owner, zone._source = room, family, owner, source
    zone._notes, zone._offset, zone._memories = notes, offset, memories
    zone._location, zone._pools, zone._pools_width = location, all_pools + pools, pools_width
    everyone = (1 << state.players) - 1 | 1 << PUBLIC
    if shown_to == EVERYONE:
        zone._viewers = everyone
    elif shown_to == OWNER and owner < state.players:
        zone._viewers = 1 << owner
    zone._onlookers = everyone & ~zone._viewers
    zone._remembering = 0 if ctx._keeps_no_memories else zone._onlookers
    zone._keeps_pools = not ctx._keeps_no_memories and not ctx._keeps_no_pools
    if zone._keeps_pools and location == 0:
        for onlooker in members(everyone):
            header = pools_of(zone, onlooker)
            header.count, header.kinds, header.locations = count, zone._kinds, locations
