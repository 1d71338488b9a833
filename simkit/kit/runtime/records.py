"""Makes a record keep its identity when it is moved, as an object does in Python.

A record lies in place in the state, so to move it is to copy its bytes. All that refers to it must then
follow. Containers that hold records are chained together, and a local that may be affected is *pinned* in one
meanwhile. A record that is overwritten or removed is first *evicted* to the heap, if anything still refers to
it.

A *reference* is an address with the record's height in its top bits: how deeply records and arrays nest
within it. That tells a record from its own first field.
"""

from simkit.kit.internal.primitives import checking, not_inlined
from simkit.kit.runtime.aliases import add_pair, count_of_pairs, drop_pair, pair_at
from simkit.kit.runtime.containers import new_container, push
from simkit.kit.runtime.heap import (
    ADDRESS_BITS,
    CHAIN,
    EARLIER,
    HEIGHT_SHIFT,
    IS_A_RECORD,
    ITEMS,
    LENGTH,
    SHAPE,
    SHARED,
    TOP_HEIGHT,
    WORD,
    holder_of,
    is_in_scratch,
    lies_in,
    records_in,
    shape_of,
    width_in,
)
from simkit.kit.runtime.host import fail
from simkit.kit.runtime.primitives import heap_start, move_bytes, peek, poke, same_bytes, zero_bytes

_PIN = shape_of(1, 0, 0, 1)
_RECORD = shape_of(1, 0, 0, 0) | IS_A_RECORD


@not_inlined
def new_record(size: int, height: int) -> int:
    """The address of that many zeros. The rules can reach nothing there that is higher than `height`."""
    words = (size + WORD - 1) // WORD
    container = new_container(_RECORD, words)
    poke(container, LENGTH, words)
    poke(container, TOP_HEIGHT, height)
    zero_bytes(peek(container, ITEMS), words * WORD)
    return peek(container, ITEMS)


@not_inlined
def pin(reference: int) -> int:
    container = new_container(_PIN, 1)
    push(container, (reference,), True)
    return container


@not_inlined
def unpin(container: int) -> int:
    """Gives the reference as it is now, and takes the pin out of the chain."""
    holder, word = heap_start(), CHAIN
    while peek(holder, word) != container:
        holder, word = peek(holder, word), EARLIER
    poke(holder, word, peek(container, EARLIER))
    return peek(peek(container, ITEMS), 0)


@not_inlined
def _follow(moved: int, size: int, distance: int) -> int:
    """Shifts each reference to that record or to a part of it.

    Gives the greatest height among those that the rules hold, or 0 if they hold none.
    """
    container, top = peek(heap_start(), CHAIN), 0
    while container:
        shape, items = peek(container, SHAPE), peek(container, ITEMS)
        for word in range(peek(container, LENGTH) * width_in(shape) if records_in(shape) else 0):
            reference = peek(items, word)
            if records_in(shape) >> word % width_in(shape) & 1 and lies_in(reference, moved, size):
                poke(items, word, reference + distance)
                if container != peek(heap_start(), SHARED):
                    top = max(top, reference >> HEIGHT_SHIFT)
        container = peek(container, EARLIER)
    return top


def evict(first: int, size: int) -> None:
    """Of a record, or of several that lie end to end in so many bytes."""
    if peek(heap_start(), CHAIN):
        _evict(first, size)


@not_inlined
def _evict(first: int, size: int) -> None:
    top = _follow(first, size, 0)
    if peek(heap_start(), SHARED):
        _hand_over_to_aliases(first, size, top)
        top = _follow(first, size, 0)
    if top:
        address = first & ADDRESS_BITS
        copy = new_record(size, top)
        move_bytes(copy, address, size)
        _follow(first, size, copy - address)


@not_inlined
def _hand_over_to_aliases(first: int, size: int, top: int) -> None:
    """A record that has an alias lives on there, unless the record that holds it can still be reached."""
    for place in range(count_of_pairs()):
        pair = pair_at(place)
        for side in range(2):
            record, alias = peek(pair, side), peek(pair, 1 - side)
            if record != alias and lies_in(record, first, size) and record >> HEIGHT_SHIFT >= top:
                _check_alike(pair)
                _follow(record, peek(pair, 2), alias - record)
    for place in range(count_of_pairs() - 1, -1, -1):
        if peek(pair_at(place), 0) == peek(pair_at(place), 1):
            drop_pair(place)


@not_inlined
def close_gap(record: int, size: int, following: int) -> None:
    """Removes a record from a list, in which so many follow it."""
    evict(record, size)
    address = record & ADDRESS_BITS
    move_bytes(address, address + size, following * size)
    _follow(record + size, following * size, -size)


@not_inlined
def store(target: int, pinned_source: int, size: int, message: int) -> None:
    """`target = source`. The source is pinned, since it may lie within the target's old contents."""
    source = peek(peek(pinned_source, ITEMS), 0)
    if source != target:
        evict(target, size)
    source = unpin(pinned_source)
    move_in(target, source, size, message)


@not_inlined
def move_in(target: int, source: int, size: int, message: int) -> None:
    """Likewise, where the target holds nothing yet."""
    if source == target:
        return
    move_bytes(target & ADDRESS_BITS, source & ADDRESS_BITS, size)
    if _has_no_owner(source):
        _follow(source, size, target - source)
    else:
        add_pair(target, source, size, message)


def _has_no_owner(record: int) -> bool:
    """Whether it lies on the heap, and in no larger record that the rules can reach."""
    address = record & ADDRESS_BITS
    return is_in_scratch(address) and record >> HEIGHT_SHIFT >= peek(holder_of(address), TOP_HEIGHT)


def _check_alike(pair: int) -> None:
    one, other = peek(pair, 0) & ADDRESS_BITS, peek(pair, 1) & ADDRESS_BITS
    if checking() and not same_bytes(one, other, peek(pair, 2)):
        fail(peek(pair, 3))


def check_shared() -> None:
    """At the end of a step."""
    for place in range(count_of_pairs()):
        _check_alike(pair_at(place))
