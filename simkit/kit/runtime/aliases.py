"""Python lets two places hold one object, and the state cannot. So such pairs of records are listed.

Each of a pair is the other's *alias*. records.py refuses them if they come to differ.
"""

from simkit.kit.internal.primitives import not_inlined
from simkit.kit.runtime.containers import new_container, push
from simkit.kit.runtime.heap import (
    ADDRESS_BITS,
    ITEMS,
    LENGTH,
    ROOM,
    SHARED,
    WORD,
    holder_of,
    is_in_scratch,
    lies_in,
    shape_of,
)
from simkit.kit.runtime.primitives import heap_start, move_bytes, peek, poke

_PAIR_WIDTH = 4  # two references, their size, and the message for when they differ
_PAIRS = shape_of(_PAIR_WIDTH, 0, 0, 0b11)


def add_pair(target: int, source: int, size: int, message: int) -> None:
    heap = heap_start()
    if peek(heap, SHARED) == 0:
        poke(heap, SHARED, new_container(_PAIRS, 4))
    push(peek(heap, SHARED), (target, source, size, message), True)


def count_of_pairs() -> int:
    pairs = peek(heap_start(), SHARED)
    return peek(pairs, LENGTH) if pairs else 0


def pair_at(place: int) -> int:
    return peek(peek(heap_start(), SHARED), ITEMS) + place * _PAIR_WIDTH * WORD


def drop_pair(place: int) -> None:
    last = count_of_pairs() - 1
    move_bytes(pair_at(place), pair_at(last), _PAIR_WIDTH * WORD)
    poke(peek(heap_start(), SHARED), LENGTH, last)


def are_one(one: int, other: int) -> bool:
    """For `is`."""
    return one == other or (peek(heap_start(), SHARED) != 0 and _origin_of(one) == _origin_of(other))


@not_inlined
def _origin_of(record: int) -> int:
    """The place that it was first copied from, which all its aliases agree on."""
    for _ in range(count_of_pairs()):
        for place in range(count_of_pairs()):
            pair = pair_at(place)
            if lies_in(record, peek(pair, 0), peek(pair, 2)):
                record += peek(pair, 1) - peek(pair, 0)
    return record


@not_inlined
def pairs_to_keep() -> int:
    """Their container, or 0. A pair is dropped if one of it lies on the heap and has not been packed."""
    for place in range(count_of_pairs() - 1, -1, -1):
        if _is_left_behind(peek(pair_at(place), 0)) or _is_left_behind(peek(pair_at(place), 1)):
            drop_pair(place)
    return peek(heap_start(), SHARED) if count_of_pairs() else 0


def _is_left_behind(record: int) -> bool:
    address = record & ADDRESS_BITS
    return is_in_scratch(address) and peek(holder_of(address), ROOM) >= 0
