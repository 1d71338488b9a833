"""Deals again the cards that a seat does not know, within each group of zones."""

from typing import Any

from simkit.kit.chance import Stream, below
from simkit.kit.memory import Array, viewer
from simkit.kit.moves import NONE
from simkit.kit.primitives import not_inlined
from simkit.kit.sets import has
from simkit.kit.zones import knowledge
from simkit.kit.zones.knowledge import COUNTS, PUBLIC, memories_of, memory_of, notes_on
from simkit.kit.zones.zone import Zone

zone_at = viewer(Zone._struct)


@not_inlined
def redeal_zones(state: Any, offsets: tuple[int, ...], seat: int, stream: Stream) -> None:
    """`offsets` says where each hidden zone is. The unknown cards of a group gather in one of its zones."""
    memories = memories_of(zone_at(state, offsets[0]))
    groups = memory_of(memories, seat)
    for group in range(len(offsets)):
        pool, pooled = NONE, 0
        for number in range(group, len(offsets)):
            zone = zone_at(state, offsets[number])
            if groups[number] == group and has(zone._onlookers, seat):
                pool = offsets[number] if pool == NONE else pool
                pooled += _give_up_unknown(zone, seat, zone_at(state, pool))
        for number in range(len(offsets) - 1, group - 1, -1):  # the pool comes last, and keeps the rest
            zone = zone_at(state, offsets[number])
            if groups[number] == group and has(zone._onlookers, seat):
                pooled -= _refill(zone, seat, zone_at(state, pool), pooled, stream)

    # What a rival has learnt in private would give hidden cards away, so it knows only what all do.
    public = memory_of(memories, PUBLIC)
    for rival in range(state.players):
        if rival != seat:
            memory = memory_of(memories, rival)
            for place in range(memories.width):
                memory[place] = public[place]


def _count_known(zone: Zone, notes: Array[int], sign: int) -> None:
    for card in range(zone._kinds):
        zone._cards[card] += sign * notes[COUNTS + card]


def _count_known_by_place(zone: Zone, notes: Array[int], sign: int) -> None:
    for place in range(zone._placed):
        card = knowledge.card_known_at(zone, notes, place)
        if card != NONE:
            zone._cards[card] += sign


def _give_up_unknown(zone: Zone, seat: int, pool: Zone) -> int:
    notes = notes_on(zone, seat)
    _count_known(zone, notes, -1)
    _count_known_by_place(zone, notes, -1)
    if zone._offset != pool._offset:
        for card in range(zone._kinds):
            pool._cards[card] += zone._cards[card]
            zone._cards[card] = 0
    return knowledge.unknown_in(zone, notes)


def _take_at_random(zone: Zone, size: int, stream: Stream) -> int:
    before, taken = below(stream, size), 0
    for card in range(zone._kinds - 1):
        before -= zone._cards[card]
        taken += before >= 0
    zone._cards[taken] -= 1
    return taken


def _refill(zone: Zone, seat: int, pool: Zone, pooled: int, stream: Stream) -> int:
    """Returns how many cards it took from the pool."""
    notes = notes_on(zone, seat)
    unknown = knowledge.unknown_in(zone, notes)
    if zone._offset != pool._offset:
        for dealt in range(unknown):
            zone._cards[_take_at_random(pool, pooled - dealt, stream)] += 1
    _count_known(zone, notes, 1)
    unplaced = zone._size - notes[knowledge.KNOWN_BY_PLACE]
    for place in range(zone._placed):
        if knowledge.card_known_at(zone, notes, place) == NONE:
            zone._cards[zone._kinds + place] = _take_at_random(zone, unplaced, stream)
            unplaced -= 1
    for place in range(zone._placed):
        zone._cards[zone._cards[zone._kinds + place]] += 1
    return unknown
