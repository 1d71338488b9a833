"""Lists, sets and dicts, as rows of words. They know nothing of what the words mean.

A dict is a list of entries in the order of their insertion, each with its key first, and has a hash table.
A set of records is a dict with no values. sets.py has the other sets.
"""

from simkit.kit.internal.primitives import checking, not_inlined, wrapping_multiply
from simkit.kit.runtime.heap import (
    HEADER_WORDS,
    INDEX,
    IS_A_RECORD,
    IS_FROZEN,
    ITEMS,
    LENGTH,
    ROOM,
    SHAPE,
    TAKEN_OVER,
    WORD,
    chain,
    key_width_in,
    records_in,
    take,
    width_in,
)
from simkit.kit.runtime.primitives import move_bytes, peek, poke, zero_bytes

FIRST_ROOM = 16
_MOST_REPEATS = 2**31  # no more would fit the heap, and no fewer overflow
_FEWEST_SLOTS = 64  # of a hash table
_SPREAD = 0x2545F4914F6CDD1D  # any large odd number
_FROZEN = (
    "this list, set or dict cannot be changed: it is a constant, or a field of the state has taken it over."
    " Change a copy, or the field"
)
_TAKEN_OVER = (
    "a field has taken this list over, so it can be read only through that field."
    " To go on using both, give the field list(...) of it"
)


def new_container(shape: int, room: int) -> int:
    container = take(HEADER_WORDS + room * width_in(shape))
    poke(container, LENGTH, 0)
    poke(container, ROOM, room)
    poke(container, ITEMS, container + HEADER_WORDS * WORD)
    poke(container, SHAPE, shape)
    poke(container, INDEX, 0)
    poke(container, IS_FROZEN, 0)
    if records_in(shape) or shape & IS_A_RECORD:
        chain(container)
    return container


@not_inlined
def copy_of(source: int) -> int:
    shape, length = peek(source, SHAPE), peek(source, LENGTH)
    container = new_container(shape, length)
    move_bytes(peek(container, ITEMS), peek(source, ITEMS), length * width_in(shape) * WORD)
    poke(container, LENGTH, length)
    index_anew(container)
    return container


def repeated(source: int, times: int) -> int:
    """A list times a number."""
    shape, length = peek(source, SHAPE), checked_length(source) * min(max(times, 0), _MOST_REPEATS)
    container, width = new_container(shape, length), width_in(shape)
    items, originals, count = peek(container, ITEMS), peek(source, ITEMS), peek(source, LENGTH) * width
    if count == 1:  # the usual case, which becomes a quick fill
        word = peek(originals, 0)
        for place in range(length):
            poke(items, place, word)
    else:
        for place in range(length * width):
            poke(items, place, peek(originals, place % count))
    poke(container, LENGTH, length)
    return container


def check_changeable(container: int) -> None:
    if checking() and peek(container, IS_FROZEN):
        raise TypeError(_FROZEN)


def take_over(container: int) -> None:
    if peek(container, IS_FROZEN) == 0:
        poke(container, IS_FROZEN, TAKEN_OVER)


def checked_length(container: int) -> int:
    if checking() and peek(container, IS_FROZEN) == TAKEN_OVER:
        raise TypeError(_TAKEN_OVER)
    return peek(container, LENGTH)


@not_inlined
def _grow(container: int) -> None:
    width, room = width_in(peek(container, SHAPE)), max(FIRST_ROOM, 4 * peek(container, ROOM))
    items = take(room * width)
    move_bytes(items, peek(container, ITEMS), peek(container, LENGTH) * width * WORD)
    poke(container, ITEMS, items)
    poke(container, ROOM, room)


def push(container: int, words: tuple[int, ...], is_wanted: bool) -> None:
    """An item that is not wanted is written and not counted, which leaves the processor no branch to guess
    wrong.
    """
    if checking() and is_wanted & (peek(container, IS_FROZEN) != 0):
        raise TypeError(_FROZEN)
    length = peek(container, LENGTH)
    if length == peek(container, ROOM):
        if not is_wanted:
            return
        _grow(container)
    items = peek(container, ITEMS)
    for word in range(len(words)):
        poke(items, length * len(words) + word, words[word])
    poke(container, LENGTH, length + is_wanted)


def _mixed(hashed: int, word: int) -> int:
    """A small number is its own hash, so places on a board never collide."""
    return word ^ wrapping_multiply(hashed ^ word >> 12, _SPREAD) >> 32


def _has_key(items: int, start: int, key: tuple[int, ...]) -> bool:
    is_same = True
    for word in range(len(key)):
        is_same &= peek(items, start + word) == key[word]
    return is_same


def _slot_for(table: int, key: tuple[int, ...], width: int) -> int:
    """In its hash table: that of the entry with this key, or the empty one where it would go."""
    items, index, slot = peek(table, ITEMS), peek(table, INDEX), 0
    for word in key:
        slot = _mixed(slot, word)
    while True:
        slot &= peek(index, -1)
        if peek(index, slot) == 0 or _has_key(items, (peek(index, slot) - 1) * width, key):
            return slot
        slot += 1


def find(table: int, key: tuple[int, ...], width: int) -> int:
    """The place of the entry with this key, or -1."""
    if peek(table, INDEX):
        return peek(peek(table, INDEX), _slot_for(table, key, width)) - 1
    return _search(table, key, width)


@not_inlined
def _search(table: int, key: tuple[int, ...], width: int) -> int:
    for place in range(peek(table, LENGTH)):
        if _has_key(peek(table, ITEMS), place * width, key):
            return place
    return -1


def put(table: int, key: tuple[int, ...], entry: tuple[int, ...]) -> None:
    index = peek(table, INDEX)
    slot = _slot_for(table, key, len(entry)) if index else 0
    place = peek(index, slot) - 1 if index else _search(table, key, len(entry))
    if place >= 0:
        check_changeable(table)
        for word in range(len(entry)):
            poke(peek(table, ITEMS), place * len(entry) + word, entry[word])
        return
    push(table, entry, True)
    if index and 4 * peek(table, LENGTH) < 3 * peek(index, -1):
        poke(index, slot, peek(table, LENGTH))
    else:
        index_anew(table)


@not_inlined
def remove_entry(table: int, place: int) -> None:
    check_changeable(table)
    size, length = width_in(peek(table, SHAPE)) * WORD, peek(table, LENGTH) - 1
    entry = peek(table, ITEMS) + place * size
    move_bytes(entry, entry + size, (length - place) * size)
    poke(table, LENGTH, length)
    if peek(table, INDEX):
        _fill_index(table)


def drop_last(container: int) -> None:
    check_changeable(container)
    poke(container, LENGTH, peek(container, LENGTH) - 1)


def drop_first(container: int) -> None:
    check_changeable(container)
    poke(container, ITEMS, peek(container, ITEMS) + width_in(peek(container, SHAPE)) * WORD)
    poke(container, ROOM, peek(container, ROOM) - 1)
    poke(container, LENGTH, peek(container, LENGTH) - 1)


def empty(container: int) -> None:
    check_changeable(container)
    poke(container, LENGTH, 0)
    poke(container, INDEX, 0)


def index_words(table: int) -> int:
    """How many its hash table needs, with the word before it. A record moves, so it cannot be hashed."""
    shape, length = peek(table, SHAPE), peek(table, LENGTH)
    key_width = key_width_in(shape)
    if length == 0 or key_width == 0 or records_in(shape) & (1 << key_width) - 1:
        return 0
    slots = _FEWEST_SLOTS
    while slots < 4 * length:
        slots *= 2
    return slots + 1


def index_at(table: int, address: int, words: int) -> None:
    poke(address, 0, words - 2)
    poke(table, INDEX, address + WORD)
    _fill_index(table)


@not_inlined
def index_anew(table: int) -> None:
    words = index_words(table)
    if words:
        index_at(table, take(words), words)


@not_inlined
def _fill_index(table: int) -> None:
    index = peek(table, INDEX)
    zero_bytes(index, (peek(index, -1) + 1) * WORD)
    for place in range(peek(table, LENGTH)):
        _index_entry(table, place)


def _index_entry(table: int, place: int) -> None:
    shape, index = peek(table, SHAPE), peek(table, INDEX)
    slot, last_slot = 0, peek(index, -1)
    for word in range(key_width_in(shape)):
        slot = _mixed(slot, peek(peek(table, ITEMS), place * width_in(shape) + word))
    while peek(index, slot & last_slot):
        slot += 1
    poke(index, slot & last_slot, place + 1)
