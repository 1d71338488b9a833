"""Makes a record keep its identity when it is moved, as an object does in Python.

A record lies in place in the state, so to move it is to copy its bytes. All that refers to it must then
follow. Containers that hold records are chained together, and a local that may be affected is *pinned* in one
meanwhile. A record that is overwritten or removed is first *evicted* to the heap, if anything still refers to
it.

A *reference* is an address with the record's height in its top bits: how deeply records and arrays nest
within it. That tells a record from its own first field.

Python lets two places hold one object, and the state cannot. So such pairs are listed, and refused if they
come to differ.
"""

from simkit.kit.internal.primitives import checking, not_inlined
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
    WORD,
    is_in_scratch,
    records_in,
    shape_of,
    width_in,
)
from simkit.kit.runtime.host import fail
from simkit.kit.runtime.primitives import heap_start, move_bytes, peek, poke, same_bytes, zero_bytes

_PIN = shape_of(1, 0, 0, 1)
_RECORD = shape_of(1, 0, 0, 0) | IS_A_RECORD
_PAIR_WIDTH = 4  # two references, their size, and the message for when they differ
_PAIRS = shape_of(_PAIR_WIDTH, 0, 0, 0b11)


@not_inlined
def new_record(size: int) -> int:
    """The address of that many zeros."""
    words = (size + WORD - 1) // WORD
    container = new_container(_RECORD, words)
    poke(container, LENGTH, words)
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
    """Shifts each reference to that record or to a part of it, and gives their count."""
    container, count = peek(heap_start(), CHAIN), 0
    while container:
        shape, items = peek(container, SHAPE), peek(container, ITEMS)
        if records_in(shape):
            for word in range(peek(container, LENGTH) * width_in(shape)):
                if records_in(shape) >> word % width_in(shape) & 1 and _lies_in(
                    peek(items, word), moved, size
                ):
                    poke(items, word, peek(items, word) + distance)
                    count += 1
        container = peek(container, EARLIER)
    return count


def _lies_in(reference: int, record: int, size: int) -> bool:
    offset = (reference & ADDRESS_BITS) - (record & ADDRESS_BITS)
    return 0 <= offset < size and reference >> HEIGHT_SHIFT <= record >> HEIGHT_SHIFT


@not_inlined
def evict(record: int, size: int) -> None:
    twin = _twin_of(record)
    if twin:
        _follow(record, size, twin - record)
        _drop_settled_pairs()
    else:
        evict_all(record, size)


def evict_all(first: int, size: int) -> None:
    """Of the records that lie end to end in so many bytes."""
    if peek(heap_start(), CHAIN):
        _move_to_the_heap(first, size)


@not_inlined
def _move_to_the_heap(first: int, size: int) -> None:
    if _follow(first, size, 0):
        address = first & ADDRESS_BITS
        copy = new_record(size)
        move_bytes(copy, address, size)
        _follow(first, size, copy - address)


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
    if is_in_scratch(source & ADDRESS_BITS):
        _follow(source, size, target - source)
        return
    heap = heap_start()
    if peek(heap, SHARED) == 0:
        poke(heap, SHARED, new_container(_PAIRS, 4))
    push(peek(heap, SHARED), (target, source, size, message), True)


def _twin_of(record: int) -> int:
    """Another place that holds the same object, or 0."""
    pairs = peek(heap_start(), SHARED)
    for place in range(peek(pairs, LENGTH) if pairs else 0):
        pair = peek(pairs, ITEMS) + place * _PAIR_WIDTH * WORD
        if record == peek(pair, 0) or record == peek(pair, 1):
            _check_alike(pair)
            return peek(pair, 1) if record == peek(pair, 0) else peek(pair, 0)
    return 0


def _check_alike(pair: int) -> None:
    if checking() and not same_bytes(
        peek(pair, 0) & ADDRESS_BITS, peek(pair, 1) & ADDRESS_BITS, peek(pair, 2)
    ):
        fail(peek(pair, 3))


def _drop_pair(pairs: int, place: int) -> None:
    items, last, size = peek(pairs, ITEMS), peek(pairs, LENGTH) - 1, _PAIR_WIDTH * WORD
    move_bytes(items + place * size, items + last * size, size)
    poke(pairs, LENGTH, last)


@not_inlined
def _drop_settled_pairs() -> None:
    pairs = peek(heap_start(), SHARED)
    for place in range(peek(pairs, LENGTH) - 1, -1, -1):
        pair = peek(pairs, ITEMS) + place * _PAIR_WIDTH * WORD
        if peek(pair, 0) == peek(pair, 1):
            _drop_pair(pairs, place)


def check_shared() -> None:
    """At the end of a step."""
    if peek(heap_start(), SHARED):
        _check_pairs()


@not_inlined
def _check_pairs() -> None:
    """A pair of which one has left the state is a pair no more."""
    heap = heap_start()
    pairs = peek(heap, SHARED)
    for place in range(peek(pairs, LENGTH) - 1, -1, -1):
        pair = peek(pairs, ITEMS) + place * _PAIR_WIDTH * WORD
        if is_in_scratch(peek(pair, 0) & ADDRESS_BITS) or is_in_scratch(peek(pair, 1) & ADDRESS_BITS):
            _drop_pair(pairs, place)
        else:
            _check_alike(pair)
    if peek(pairs, LENGTH) == 0:
        poke(heap, SHARED, 0)
