"""The steps that Python and machine code take in different ways. engine/native/runtime.py has the twins.

A *word* is a 64-bit integer. An address counts bytes.
"""

import ctypes
import struct
import threading
from collections.abc import Callable
from functools import cache
from hashlib import sha256
from typing import Any

import numpy as np

from simkit.kit.memory import COUNT, Allocation, Row, Struct, View, described, mapped_zeros, view_in
from simkit.kit.text import number_for

HEAP_BYTES = 2**27  # the system gives a thread only the pages that it touches
NO_SUCH_PLACE = "an index is outside its array"
TOO_LARGE = "a whole number here does not fit 64 bits. For a set of more than 63 things, use a set()"
NOT_WHOLE = "a fraction stands where a whole number is needed; divide with //, or declare a float"


class _Heap:
    def __init__(self) -> None:
        block = mapped_zeros(HEAP_BYTES)
        self.start: int = block.ctypes.data
        self.allocation = Allocation(block.data, self.start, {})
        self.words = block.data.cast("q")
        self.allocations: dict[int, Allocation] = {}  # those that a word may point into


class _Thread(threading.local):
    heap: Any = None


_THREAD = _Thread()


def heap_start() -> int:
    """Of this thread's heap, which is made when it is first asked for."""
    if _THREAD.heap is None:
        _THREAD.heap = _Heap()
    start: int = _THREAD.heap.start
    return start


def forget_addresses() -> None:
    _THREAD.heap.allocations.clear()


def peek(address: int, word: int) -> int:
    heap = _THREAD.heap
    found: int = heap.words[(address - heap.start >> 3) + word]
    return found


def poke(address: int, word: int, value: int) -> None:
    heap = _THREAD.heap
    try:
        heap.words[(address - heap.start >> 3) + word] = value
    except ValueError:
        raise OverflowError(TOO_LARGE) from None


def move_bytes(target: int, source: int, size: int) -> None:
    ctypes.memmove(target, source, size)


def zero_bytes(target: int, size: int) -> None:
    ctypes.memset(target, 0, size)


def same_bytes(one: int, other: int, size: int) -> bool:
    return ctypes.string_at(one, size) == ctypes.string_at(other, size)


def address_of(view: View | None) -> int:
    if view is None:
        return 0
    heap_start()
    _THREAD.heap.allocations[view._allocation.address] = view._allocation
    return view._address


def offset_of(view: View | None, root: View) -> int:
    """Unlike an address, it is the same in a copy. It is 0 for no record."""
    return 0 if view is None else view._address - root._address


def serial_of(root: View) -> int:
    """A number that no other allocation of this process has, even at the same address."""
    return ctypes.c_int64.from_address(root._address - COUNT.size).value


def bits_of(fraction: float) -> int:
    bits: int = struct.unpack("q", struct.pack("d", fraction))[0]
    return bits


def fraction_of(bits: int) -> float:
    fraction: float = struct.unpack("d", struct.pack("q", bits))[0]
    return fraction


def text_number(text: str) -> int:
    """For a field of text, which Python reads as a str, and machine code as its number."""
    return number_for(text)


def within(index: int, length: int) -> int:
    if not 0 <= index < length:
        raise IndexError(f"index {index} is outside an array of {length}")
    return index


def wrapped(index: int, length: int) -> int:
    """A negative index counts from the end."""
    return within(index + length if -length <= index < 0 else index, length)


def whole(number: float) -> int:
    if number != int(number):
        raise OverflowError(NOT_WHOLE)
    return int(number)


def pause() -> None:
    """What breakpoint() becomes. Machine code passes it by."""
    breakpoint()


ALL: tuple[Callable[..., Any], ...] = (
    *(heap_start, forget_addresses, peek, poke, move_bytes, zero_bytes, same_bytes),
    *(address_of, offset_of, serial_of, bits_of, fraction_of, text_number, within, wrapped, whole, pause),
)


def _named(function: Callable[..., Any], contents: object, **facts: Any) -> Any:
    """Compiled code is cached by the names of its primitives, so the name must tell what it holds."""
    function.__name__ += f"_{sha256(repr(contents).encode()).hexdigest()[:16]}"
    vars(function)["made_from"] = facts
    return function


@cache
def pointer_to(layout: Row | Struct) -> Any:
    """A function that gives the record or array of this layout at an address."""

    def record_at(address: int) -> Any:
        if address == 0:
            return None
        heap = _THREAD.heap
        for block in (heap.allocation, *heap.allocations.values()):
            if 0 <= address - block.address < len(block.memory):
                return view_in(block, address, layout)
        raise ValueError("a list holds a record that no longer exists")

    return _named(record_at, described(layout), pointee=layout)


@cache
def table_of(words: tuple[int, ...]) -> Any:
    """A function that gives one of these words, by its place."""

    def table(place: int) -> int:
        return words[place]

    return _named(table, words, table=words)


@cache
def image_of(words: tuple[int, ...]) -> Any:
    """A function that gives the address of these words."""
    stored = np.array(words, np.int64)

    def image() -> int:
        return int(stored.ctypes.data)

    return _named(image, words, image=words)
