"""Where each card that an onlooker cannot see may be. A redeal works from this alone.

A *location* is the shuffled middle of a hidden zone, or one place in an ordered zone. A *pool* is some cards
that the onlooker saw go to the same locations, and that it has not seen since. It knows which cards each pool
holds, and each location lists the pools that its cards may belong to. So a pile that is shuffled and put on a
deck stays a pool of its own. A card that is known by its place is in no pool.

Each onlooker has one Pools record for each family of zones that hold the same cards.
"""

from simkit.kit.context import UNBOUNDED
from simkit.kit.internal.primitives import not_inlined
from simkit.kit.memory import Array, Row, Scalar, aligned, transfer, viewer
from simkit.kit.moves import NONE
from simkit.kit.records import Int64, Record, field
from simkit.kit.sets import has, lowest, members, size_of
from simkit.kit.zones.knowledge import row_of
from simkit.kit.zones.zone import Zone

MAX_POOLS = 62  # each is a bit of a set


class Pools(Record):
    count: int
    kinds: int
    locations: int
    scattered: int  # the set of pools that may be in more than one location
    in_transit: int  # the set of pools that a card may belong to, while it moves unseen
    # For each location, a set of pools. After these come each pool's count of each kind, and its size.
    at: Array[Int64] = field(UNBOUNDED)


_pools_at = viewer(Pools._struct)
_counts_at = viewer(Row(Scalar("h"), UNBOUNDED))
_FIRST_LOCATION = Pools._struct.members["at"][0]


def bytes_for(count: int, kinds: int, locations: int) -> int:
    return _FIRST_LOCATION + 8 * locations + aligned(2 * count * (kinds + 1), 8)


def pools_of(zone: Zone, onlooker: int) -> Pools:
    pools: Pools = _pools_at(zone, zone._pools + row_of(onlooker) * zone._pools_width - zone._offset)
    return pools


def location_of(zone: Zone, place: int) -> int:
    """The place NONE is the shuffled middle."""
    return zone._location + 1 + place


def cards_in(pools: Pools, pool: int) -> Array[int]:
    """The count of each kind, and then their total."""
    counts: Array[int] = _counts_at(
        pools, _FIRST_LOCATION + 8 * pools.locations + 2 * pool * (pools.kinds + 1)
    )
    return counts


def size_of_pool(pools: Pools, pool: int) -> int:
    return cards_in(pools, pool)[pools.kinds]


def add_to_pool(pools: Pools, pool: int, card: int, copies: int) -> None:
    counts = cards_in(pools, pool)
    counts[card] += copies
    counts[pools.kinds] += copies


@not_inlined
def new_pool(pools: Pools) -> int:
    """An empty pool that is nowhere. Fill it before asking for another."""
    pool = 0
    while pool < pools.count and size_of_pool(pools, pool) > 0:
        pool += 1
    if pool == pools.count:
        pool = _merge_the_two_widest(pools)
    for location in range(pools.locations):
        pools.at[location] &= ~(1 << pool)
    pools.scattered &= ~(1 << pool)
    return pool


def _width_of(pools: Pools, pool: int) -> int:
    width = 0
    for location in range(pools.locations):
        width += has(pools.at[location], pool)
    return width


def _widest(pools: Pools, but_for: int) -> int:
    widest, most = NONE, -1
    for pool in range(pools.count):
        width = _width_of(pools, pool)
        if pool != but_for and width > most:
            widest, most = pool, width
    return widest


def _merge_the_two_widest(pools: Pools) -> int:
    """The least is known of those, so the least is forgotten. Returns the one that is left empty."""
    kept = _widest(pools, NONE)
    emptied = _widest(pools, kept)
    for card in range(pools.kinds):
        copies = cards_in(pools, emptied)[card]
        add_to_pool(pools, emptied, card, -copies)
        add_to_pool(pools, kept, card, copies)
    _spread_over(pools, kept, 1 << emptied)
    return emptied


def _spread_over(pools: Pools, pool: int, others: int) -> None:
    """Let a pool be wherever any of a set of others may be."""
    for location in range(pools.locations):
        if pools.at[location] & others:
            pools.at[location] |= 1 << pool
    pools.scattered |= 1 << pool


@not_inlined
def see_enter(pools: Pools, location: int, card: int, copies: int) -> None:
    if copies == 0:
        return
    only_here = pools.at[location] & ~pools.scattered
    pool = lowest(only_here) if only_here else new_pool(pools)
    pools.at[location] |= 1 << pool
    add_to_pool(pools, pool, card, copies)


def _holding(pools: Pools, among: int, card: int) -> int:
    found = 0
    for pool in members(among):
        if cards_in(pools, pool)[card] > 0:
            found |= 1 << pool
    return found


@not_inlined
def see_leave(pools: Pools, location: int, card: int) -> None:
    """A card in this location has shown itself, so it leaves its pool."""
    possible = _holding(pools, pools.at[location], card)
    if possible & ~pools.scattered:
        # Even if it was a copy from another pool, this one can stand in for that from now on.
        add_to_pool(pools, lowest(possible & ~pools.scattered), card, -1)
    elif size_of(possible) == 1:
        add_to_pool(pools, lowest(possible), card, -1)
    elif possible:
        _leave_one_of_several(pools, location, card)
    else:
        # Only in an imagined game, which may not fit all that a rival knew.
        anywhere = _holding(pools, (1 << pools.count) - 1, card)
        add_to_pool(pools, lowest(anywhere), card, -1)


def _leave_one_of_several(pools: Pools, location: int, card: int) -> None:
    """It leaves the narrowest. A copy in each of the others may then be where that one was."""
    possible = _holding(pools, pools.at[location], card)
    narrowest = _narrowest(pools, possible)
    if _not_everywhere_with(pools, possible, narrowest) == 0:
        add_to_pool(pools, narrowest, card, -1)
        return
    in_doubt = new_pool(pools)  # which may merge two, so the rest is worked out again
    possible = _holding(pools, pools.at[location], card)
    narrowest = _narrowest(pools, possible)
    others = _not_everywhere_with(pools, possible, narrowest)
    _spread_over(pools, in_doubt, others | 1 << narrowest)
    add_to_pool(pools, narrowest, card, -1)
    for pool in members(others):
        add_to_pool(pools, pool, card, -1)
        add_to_pool(pools, in_doubt, card, 1)


def _narrowest(pools: Pools, among: int) -> int:
    narrowest, least = NONE, pools.locations + 1
    for pool in members(among):
        width = _width_of(pools, pool)
        if width < least:
            narrowest, least = pool, width
    return narrowest


def _not_everywhere_with(pools: Pools, among: int, pool: int) -> int:
    """Those of a set that are missing from some location of this pool."""
    missing = 0
    for location in range(pools.locations):
        if has(pools.at[location], pool):
            missing |= among & ~pools.at[location]
    return missing


def open_place(zone: Zone, pools: Pools, place: int) -> None:
    """Make room for a placed card. Call it before the zone itself changes."""
    for above in range(location_of(zone, zone._placed), location_of(zone, place), -1):
        pools.at[above] = pools.at[above - 1]
    pools.at[location_of(zone, place)] = 0


def close_place(zone: Zone, pools: Pools, place: int) -> None:
    """Likewise for one that leaves."""
    top = location_of(zone, zone._placed - 1)
    for above in range(location_of(zone, place), top):
        pools.at[above] = pools.at[above + 1]
    pools.at[top] = 0


def copy_pools(target: Pools, source: Pools) -> None:
    target.scattered, target.in_transit = source.scattered, source.in_transit
    for location in range(source.locations):
        target.at[location] = source.at[location]
    transfer(cards_in(target, 0), 0, cards_in(source, 0), 0, 2 * source.count * (source.kinds + 1))
