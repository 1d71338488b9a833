"""Deals again the cards that a seat does not know, from its pools alone, and never from the truth.

Each unknown card of a zone is a *slot*. Pools are matched to the slots that they may fill, the narrowest pool
first, which gives every matching the same chance where pools are nested or apart. Random swaps even out the
rest, and keep the copies that the seat has counted in each zone.
"""

from typing import Any, NamedTuple

from simkit.kit.chance import Stream, below
from simkit.kit.internal.primitives import not_inlined
from simkit.kit.memory import viewer
from simkit.kit.moves import NONE
from simkit.kit.sets import has, lowest, members, size_of
from simkit.kit.zones import knowledge
from simkit.kit.zones.knowledge import COUNTS, PUBLIC, memories_of, memory_of, notes_on
from simkit.kit.zones.pools import Pools, cards_in, copy_pools, location_of, pools_of, size_of_pool
from simkit.kit.zones.witnessing import take_out_of_pools
from simkit.kit.zones.zone import Zone

zone_at = viewer(Zone._struct)
_SWAPS_FOR_A_SLOT = 4


class Slots(NamedTuple):
    zone: list[int]  # its offset
    place: list[int]  # NONE in the shuffled middle
    allowed: list[int]  # a set of pools
    pool: list[int]  # the one that fills it, or NONE
    card: list[int]


@not_inlined
def redeal_zones(state: Any, offsets: tuple[int, ...], seat: int, stream: Stream) -> None:
    """`offsets` says where each hidden zone is."""
    for offset in offsets:
        zone = zone_at(state, offset)
        if not zone._keeps_pools:
            raise ValueError("cards were redealt in a game that is played without memories")
        if zone._location == 0:  # the first of its family
            _redeal_family(state, offsets, zone, seat, stream)
    for rival in range(state.players):
        if rival != seat:
            _forget_private_knowledge(state, offsets, rival)


def _forget_private_knowledge(state: Any, offsets: tuple[int, ...], rival: int) -> None:
    """What a rival has learnt in private would give hidden cards away, so it knows only what all do."""
    memories = memories_of(zone_at(state, offsets[0]))
    memory, public = memory_of(memories, rival), memory_of(memories, PUBLIC)
    for place in range(memories.width):
        memory[place] = public[place]
    for offset in offsets:
        zone = zone_at(state, offset)
        if zone._location == 0:
            copy_pools(pools_of(zone, rival), pools_of(zone, PUBLIC))
        if has(zone._viewers, rival):
            take_out_of_pools(zone, rival)


def _redeal_family(state: Any, offsets: tuple[int, ...], first: Zone, seat: int, stream: Stream) -> None:
    pools, in_use, unknown = pools_of(first, seat), 0, 0
    for pool in range(pools.count):
        if size_of_pool(pools, pool) > 0:
            in_use |= 1 << pool
            unknown += size_of_pool(pools, pool)
    slots = Slots([0] * unknown, [0] * unknown, [0] * unknown, [NONE] * unknown, [0] * unknown)
    listed = 0
    for offset in offsets:
        zone = zone_at(state, offset)
        if zone._family == first._family and has(zone._onlookers, seat):
            listed = _empty_into_slots(zone, seat, in_use, slots, listed)

    _match(pools, in_use, slots, stream)
    for slot in range(unknown):
        zone_at(state, slots.zone[slot])._cards[slots.card[slot]] += 1
    is_uneven = _pools_overlap(slots)
    for offset in offsets:
        zone = zone_at(state, offset)
        if zone._family == first._family and has(zone._onlookers, seat):
            is_uneven |= _bring_in_counted_cards(state, zone, seat, slots, stream)
    for _ in range(_SWAPS_FOR_A_SLOT * unknown * is_uneven):
        one, other = below(stream, unknown), below(stream, unknown)
        if _can_swap(slots, one, other) and _can_spare(state, seat, slots, one, other):
            _swap(state, slots, one, other)

    for slot in range(unknown):
        if slots.place[slot] != NONE:
            zone = zone_at(state, slots.zone[slot])
            zone._cards[zone._kinds + slots.place[slot]] = slots.card[slot]
    for offset in offsets:
        zone = zone_at(state, offset)
        if zone._family == first._family and has(zone._onlookers, seat):
            _count_known_by_place(zone, seat)


def _empty_into_slots(zone: Zone, seat: int, in_use: int, slots: Slots, listed: int) -> int:
    """Returns how many slots are listed now."""
    notes, pools = notes_on(zone, seat), pools_of(zone, seat)
    for card in range(zone._kinds):
        zone._cards[card] = 0
    for number in range(zone._size):
        place = number if number < zone._placed else NONE
        if knowledge.card_known_at(zone, notes, place) == NONE:
            slots.zone[listed], slots.place[listed] = zone._offset, place
            slots.allowed[listed] = pools.at[location_of(zone, place)] & in_use
            listed += 1
    return listed


def _count_known_by_place(zone: Zone, seat: int) -> None:
    notes = notes_on(zone, seat)
    for place in range(zone._placed):
        card = knowledge.card_known_at(zone, notes, place)
        if card != NONE:
            zone._cards[card] += 1


def _pools_overlap(slots: Slots) -> bool:
    for allowed in slots.allowed:
        if size_of(allowed) > 1:
            return True
    return False


def _match(pools: Pools, in_use: int, slots: Slots, stream: Stream) -> None:
    """Give each slot a pool, and one of that pool's cards."""
    widths = [0] * pools.count
    for allowed in slots.allowed:
        for pool in members(allowed):
            widths[pool] += 1
    free, waiting = [0] * len(slots.pool), in_use
    while waiting:
        narrowest = lowest(waiting)
        for pool in members(waiting):
            if widths[pool] < widths[narrowest]:
                narrowest = pool
        waiting &= ~(1 << narrowest)
        _place_pool(pools, narrowest, slots, free, stream)


def _place_pool(pools: Pools, pool: int, slots: Slots, free: list[int], stream: Stream) -> None:
    """`free` is room to work in."""
    left = 0
    for slot in range(len(slots.pool)):
        if slots.pool[slot] == NONE and has(slots.allowed[slot], pool):
            free[left] = slot
            left += 1
    copies, has_room = cards_in(pools, pool), left >= size_of_pool(pools, pool)
    for card in range(pools.kinds):
        for _ in range(copies[card]):
            if left == 0:
                slot = _make_room(pools, pool, slots)
            else:
                picked = below(stream, left)
                left -= 1
                slot, free[picked] = free[picked], free[left]
            slots.pool[slot], slots.card[slot] = pool, card
    if not has_room:
        _shuffle_pool(pool, slots, free, stream)


def _shuffle_pool(pool: int, slots: Slots, own: list[int], stream: Stream) -> None:
    """So that it does not matter which of its cards came too late for a free slot."""
    count = 0
    for slot in range(len(slots.pool)):
        if slots.pool[slot] == pool:
            own[count] = slot
            count += 1
            other = own[below(stream, count)]
            slots.card[slot], slots.card[other] = slots.card[other], slots.card[slot]


def _make_room(pools: Pools, pool: int, slots: Slots) -> int:
    """Free a slot for a pool, by moving other pools along an augmenting path. Returns that slot."""
    gives_up, gives_to = [NONE] * pools.count, [NONE] * pools.count
    reached, reached_before = 1 << pool, 0
    while reached != reached_before:
        reached_before = reached
        for slot in range(len(slots.pool)):
            takers, holder = slots.allowed[slot] & reached, slots.pool[slot]
            if takers and holder == NONE:
                mover, vacant = lowest(takers), slot
                while mover != pool:
                    slots.pool[vacant], slots.card[vacant] = mover, slots.card[gives_up[mover]]
                    mover, vacant = gives_to[mover], gives_up[mover]
                return vacant
            if takers and not has(reached, holder):
                reached |= 1 << holder
                gives_up[holder], gives_to[holder] = slot, lowest(takers)
    return slots.pool.index(NONE)  # only in an imagined game, which may not fit all that the seat knew


def _bring_in_counted_cards(state: Any, zone: Zone, seat: int, slots: Slots, stream: Stream) -> bool:
    """Counting can prove copies to be in a zone that the pools allow elsewhere. Says if any were out."""
    notes, was_short = notes_on(zone, seat), False
    for card in range(zone._kinds):
        for _ in range(notes[COUNTS + card] - zone._cards[card]):
            was_short = True
            _bring_in(state, zone, card, seat, slots, stream)
    return was_short


def _bring_in(state: Any, zone: Zone, card: int, seat: int, slots: Slots, stream: Stream) -> None:
    """By a random swap, and by one that the pools allow if there is any."""
    best_here, best_there, best_rank = NONE, NONE, -1
    for there in range(len(slots.card)):
        if slots.card[there] != card or slots.zone[there] == zone._offset:
            continue
        for here in range(len(slots.card)):
            if slots.zone[here] == zone._offset and _can_spare(state, seat, slots, here, there):
                rank = (_can_swap(slots, here, there) << 20) + below(stream, 1 << 20)
                if rank > best_rank:
                    best_here, best_there, best_rank = here, there, rank
    if best_here != NONE:
        _swap(state, slots, best_here, best_there)


def _can_swap(slots: Slots, one: int, other: int) -> bool:
    return has(slots.allowed[one], slots.pool[other]) and has(slots.allowed[other], slots.pool[one])


def _can_spare(state: Any, seat: int, slots: Slots, one: int, other: int) -> bool:
    """Whether both zones would still hold the copies that the seat has counted there."""
    if slots.zone[one] == slots.zone[other] or slots.card[one] == slots.card[other]:
        return True
    for slot in (one, other):
        zone, card = zone_at(state, slots.zone[slot]), slots.card[slot]
        if zone._cards[card] <= notes_on(zone, seat)[COUNTS + card]:
            return False
    return True


def _swap(state: Any, slots: Slots, one: int, other: int) -> None:
    for slot, coming_from in ((one, other), (other, one)):
        counts = zone_at(state, slots.zone[slot])._cards
        counts[slots.card[slot]] -= 1
        counts[slots.card[coming_from]] += 1
    slots.pool[one], slots.pool[other] = slots.pool[other], slots.pool[one]
    slots.card[one], slots.card[other] = slots.card[other], slots.card[one]
