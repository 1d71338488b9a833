"""Packs the containers that outlive a question into the state, and unpacks them for the next step.

An *image* is some containers end to end, with offsets in place of addresses, so it means the same in any copy
of the state. Containers are packed in the order that they are reached, so equal positions have equal bytes.
That is Cheney's copying collector (1970). The first word is the offset of the list of shared records, so 0 is
no container.
"""

from typing import Any

from simkit.kit.internal.primitives import not_inlined
from simkit.kit.memory import List, set_length
from simkit.kit.runtime.aliases import pairs_to_keep
from simkit.kit.runtime.containers import index_anew
from simkit.kit.runtime.heap import (
    ADDRESS_BITS,
    EARLIER,
    HEADER_WORDS,
    INDEX,
    IS_A_RECORD,
    ITEMS,
    LENGTH,
    ROOM,
    SHAPE,
    SHARED,
    USED,
    WORD,
    begin_step,
    chain,
    containers_in,
    holder_of,
    is_in_scratch,
    records_in,
    scratch_start,
    take,
    width_in,
)
from simkit.kit.runtime.primitives import address_of, heap_start, move_bytes, peek, poke, zero_bytes

# A packed reference has its offset times _PLACES, plus where it lies.
_NOWHERE, _IN_STATE, _IN_RULES, _IN_IMAGE, _PLACES = range(5)
_TOO_MUCH = (
    "the lists, sets and dicts that are kept over this question need more room than the game has."
    " Raise `max_kept` in kit.Game(...)"
)
_ELSEWHERE = "a stream of chance cannot be kept in a list over a question"


def kept(container: int) -> int:
    """As a frame holds a container. After pack(), that is its offset in the image."""
    return container - scratch_start() if container else 0


def unkept(offset: int) -> int:
    return scratch_start() + offset if offset else 0


def start_packing() -> int:
    """The address of a new image, which grows at the end of the heap."""
    image = take(1)
    poke(image, 0, 0)
    return image


@not_inlined
def pack(image: int, offset: int) -> int:
    """Adds a container, as kept() gave it, unless the image has it already. Gives its offset there."""
    if offset == 0:
        return 0
    container = unkept(offset)
    if peek(container, ROOM) < 0:
        return -peek(container, ROOM)
    length = peek(container, LENGTH)
    words = length * width_in(peek(container, SHAPE))
    copy = take(HEADER_WORDS + words)
    move_bytes(copy, container, HEADER_WORDS * WORD)
    move_bytes(copy + HEADER_WORDS * WORD, peek(container, ITEMS), words * WORD)
    poke(copy, ROOM, length)
    poke(copy, ITEMS, 0)
    poke(copy, INDEX, 0)
    poke(copy, EARLIER, 0)
    if is_in_scratch(container):  # a constant must stay as it is
        poke(container, ROOM, image - copy)
    return copy - image


@not_inlined
def finish_packing(image: int, words: List[int], room: int, state: Any, rules: Any, sizes: Any) -> None:
    """Adds all that the image's containers hold, and stores it in `words`."""
    end = _pack_contents(image, image + WORD, address_of(state), address_of(rules), sizes)
    if peek(heap_start(), SHARED):
        poke(image, 0, pack(image, kept(pairs_to_keep())))
        end = _pack_contents(image, end, address_of(state), address_of(rules), sizes)
    length = (end - image) // WORD if end > image + WORD else 0
    if length > room:
        raise MemoryError(_TOO_MUCH)
    first = address_of(words) + WORD
    zero_bytes(first + length * WORD, max(0, len(words) - length) * WORD)
    move_bytes(first, image, length * WORD)
    set_length(words, length)


@not_inlined
def _pack_contents(image: int, container: int, state: int, rules: int, sizes: tuple[int, int]) -> int:
    """Of the image's containers from this one on. Gives the image's end."""
    while container < scratch_start() + peek(heap_start(), USED):
        shape, items = peek(container, SHAPE), container + HEADER_WORDS * WORD
        count = peek(container, LENGTH) * width_in(shape)
        for word in range(count if containers_in(shape) | records_in(shape) else 0):
            if containers_in(shape) >> word % width_in(shape) & 1:
                poke(items, word, pack(image, kept(peek(items, word))))
            elif records_in(shape) >> word % width_in(shape) & 1:
                address = peek(items, word) & ADDRESS_BITS
                packed = _packed_address(image, address, state, rules, sizes)
                poke(items, word, peek(items, word) - address + packed)
        container = items + count * WORD
    return container


def _packed_address(image: int, address: int, state: int, rules: int, sizes: tuple[int, int]) -> int:
    if address == 0:
        return _NOWHERE
    if 0 <= address - state < sizes[0]:
        return (address - state) * _PLACES + _IN_STATE
    if 0 <= address - rules < sizes[1]:
        return (address - rules) * _PLACES + _IN_RULES
    record = holder_of(address)
    if record == 0:
        raise TypeError(_ELSEWHERE)
    return (
        pack(image, kept(record)) + HEADER_WORDS * WORD + address - peek(record, ITEMS)
    ) * _PLACES + _IN_IMAGE


def unpack_kept(words: List[int], state: Any, rules: Any) -> None:
    """Begins a step, with the image at the start of the heap, where unkept() looks."""
    begin_step()
    if len(words) > 0:
        _unpack_kept(address_of(words) + WORD, len(words), address_of(state), address_of(rules))
    else:
        take(1)  # so that no container has the offset 0


@not_inlined
def _unpack_kept(source: int, length: int, state: int, rules: int) -> None:
    image = take(length)
    move_bytes(image, source, length * WORD)
    poke(heap_start(), SHARED, unkept(peek(image, 0)))
    container = image + WORD
    while container < image + length * WORD:
        following = unpack(container, image, state, rules)
        index_anew(container)
        if records_in(peek(container, SHAPE)) or peek(container, SHAPE) & IS_A_RECORD:
            chain(container)
        container = following


@not_inlined
def unpack(container: int, image: int, state: int, rules: int) -> int:
    """Turns one container's offsets into addresses, and gives the address of the next."""
    shape, items = peek(container, SHAPE), container + HEADER_WORDS * WORD
    count = peek(container, LENGTH) * width_in(shape)
    poke(container, ITEMS, items)
    for word in range(count if containers_in(shape) | records_in(shape) else 0):
        value = peek(items, word)
        if containers_in(shape) >> word % width_in(shape) & 1:
            poke(items, word, image + value if value else 0)
        elif records_in(shape) >> word % width_in(shape) & 1:
            packed = value & ADDRESS_BITS
            start = (0, state, rules, image)[packed % _PLACES]
            poke(items, word, value - packed + start + packed // _PLACES)
    return items + count * WORD
