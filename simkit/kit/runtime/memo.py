"""Keeps constants, and the results of functions that depend only on the rules, for as long as a thread lives.

An entry is the length of its key, the key, and then the words of its value. Nothing is ever changed in place.
"""

from simkit.kit.internal.primitives import not_inlined, wrapping_multiply
from simkit.kit.runtime.containers import index_at, index_words
from simkit.kit.runtime.heap import (
    HEADER_WORDS,
    INDEX,
    ITEMS,
    LENGTH,
    MEMO_SLOTS,
    MEMO_START,
    MEMO_TABLE,
    MEMO_USED,
    SCRATCH_START,
    SHAPE,
    WORD,
    take,
    width_in,
)
from simkit.kit.runtime.images import unpack
from simkit.kit.runtime.primitives import heap_start, move_bytes, peek, poke, zero_bytes

_SPREAD = 0x2545F4914F6CDD1D  # any large odd number
_BYTES = SCRATCH_START - MEMO_START
# A result takes a slot and may use half of the memo, which leaves the rest for constants.
_RESULTS_BYTES = _BYTES // 2


def _slot_for(key: tuple[int, ...]) -> int:
    """Its address.

    A new entry takes the slot of any other, which is then worked out again if it is needed.
    """
    hashed = 0
    for word in key:
        hashed = wrapping_multiply(hashed ^ word, _SPREAD) >> 32
    return heap_start() + MEMO_TABLE + (hashed & MEMO_SLOTS - 1) * WORD


def recall(key: tuple[int, ...]) -> int:
    """The address of the value, or 0."""
    entry = peek(_slot_for(key), 0)
    if entry == 0 or peek(entry, 0) != len(key):
        return 0
    for word in range(len(key)):
        if peek(entry, 1 + word) != key[word]:
            return 0
    return entry + (1 + len(key)) * WORD


def _take(words: int, limit: int) -> int:
    """0 if there is no room."""
    heap = heap_start()
    used = peek(heap, MEMO_USED)
    if used + words * WORD > limit:
        return 0
    poke(heap, MEMO_USED, used + words * WORD)
    return heap + MEMO_START + used


def _enter(key: tuple[int, ...], entry: int) -> int:
    poke(entry, 0, len(key))
    for word in range(len(key)):
        poke(entry, 1 + word, key[word])
    poke(_slot_for(key), 0, entry)
    return entry + (1 + len(key)) * WORD


def make_room() -> None:
    """Between steps, when nothing refers to the memo, a full one starts again."""
    heap = heap_start()
    if peek(heap, MEMO_USED) > _RESULTS_BYTES * 7 // 8:
        poke(heap, MEMO_USED, 0)
        zero_bytes(heap + MEMO_TABLE, MEMO_SLOTS * WORD)


@not_inlined
def remember(key: tuple[int, ...], value: tuple[int, ...], containers: int) -> None:
    """`containers` has a bit for each word of the value that is one. They must hold no others."""
    words = 1 + len(key) + len(value)
    for word in range(len(value)):
        if containers >> word & 1 and value[word]:
            words += _words_in(value[word])
    entry = _take(words, _RESULTS_BYTES)
    if entry == 0:
        return
    stored = _enter(key, entry)
    copy = stored + len(value) * WORD
    for word in range(len(value)):
        poke(stored, word, value[word])
        if containers >> word & 1 and value[word]:
            poke(stored, word, copy)
            copy = _copy_to(copy, value[word])


def _words_in(container: int) -> int:
    return HEADER_WORDS + peek(container, LENGTH) * width_in(peek(container, SHAPE)) + index_words(container)


def _copy_to(copy: int, container: int) -> int:
    """Gives the address that follows the copy."""
    header, index = HEADER_WORDS * WORD, index_words(container)
    size = (_words_in(container) - index) * WORD
    move_bytes(copy, container, header)
    move_bytes(copy + header, peek(container, ITEMS), size - header)
    poke(copy, ITEMS, copy + header)
    poke(copy, INDEX, 0)
    if index:
        index_at(copy, copy + size, index)
    return copy + size + index * WORD


def constant(name: int, source: int, length: int) -> int:
    """The first container of an image, which is unpacked when it is first needed."""
    found = recall((name,))
    return found + WORD if found else _unpack_constant(name, source, length)


@not_inlined
def _unpack_constant(name: int, source: int, length: int) -> int:
    entry = _take(2 + length, _BYTES)
    image = _enter((name,), entry) if entry else take(length)
    move_bytes(image, source, length * WORD)
    container = image + WORD
    while container < image + length * WORD:
        following = unpack(container, image, 0, 0)
        words = index_words(container)
        index = _take(words, _BYTES) if words else 0
        if index:
            index_at(container, index, words)
        container = following
    return image + WORD
