"""Fixed layouts in raw memory, and the Python views that read and write them.

Compiled code works on the same bytes through bare pointers. Both sides read every integer as
64 bits, so a game behaves the same either way; the Python side also checks every access.
"""

from __future__ import annotations

import itertools
import mmap
import struct
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from hashlib import sha256
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar
from weakref import WeakValueDictionary

import numpy as np

from simkit.kit.text import number_for, text_for

T = TypeVar("T")
CACHE_LINE = 64
# Sizes in bytes. NumPy asks for huge pages for larger blocks, which suits the large tables that fill them.
_MAPPED = range(2**18, 2**22)
_PARTS_KEPT = 64


@dataclass(frozen=True)
class Scalar:
    code: str  # as in the struct module

    @cached_property
    def size(self) -> int:
        return struct.calcsize(self.code)

    @property
    def align(self) -> int:
        return self.size


@dataclass(frozen=True)
class Text(Scalar):
    """Kept as its number, which text.py gives."""

    code: str = "q"


@dataclass(frozen=True)
class Optional(Scalar):
    """A whole number or None, which is kept as -1."""


@dataclass(frozen=True)
class Pointer:
    target: Row | Struct
    size = align = 8


@dataclass(frozen=True)
class Row:
    item: Layout
    length: int
    grows: bool = False  # if so, a 64-bit count comes before the items
    view: type[View] | None = None  # a subclass of List that has methods of its own, such as a board

    @cached_property
    def start(self) -> int:
        return 8 if self.grows else 0

    @cached_property
    def is_plain(self) -> bool:
        """Whether it is a fixed number of numbers."""
        return type(self.item) is Scalar and not self.grows

    @cached_property
    def align(self) -> int:
        return 8 if self.grows else self.item.align

    @cached_property
    def size(self) -> int:
        return aligned(self.start + self.length * self.item.size, self.align)


@dataclass(frozen=True, eq=False)
class Struct:
    view: type[View]
    members: dict[str, tuple[int, Layout]]  # name -> offset, layout
    size: int
    align: int


Layout: TypeAlias = Scalar | Pointer | Row | Struct
COUNT = Scalar("q")
_SERIALS = itertools.count(
    1
)  # one lies before each allocation, to tell it from an earlier one at that address


def aligned(offset: int, align: int) -> int:
    return (offset + align - 1) // align * align


def _zeros(size: int) -> np.ndarray[Any, Any]:
    """A list of moves is mostly spare room. Mapped pages cost nothing until used; malloc would wipe them."""
    return mapped_zeros(size) if size in _MAPPED else np.zeros(size, np.uint8)


def mapped_zeros(size: int) -> np.ndarray[Any, Any]:
    return np.frombuffer(mmap.mmap(-1, size, access=mmap.ACCESS_COPY), np.uint8)


class Allocation(NamedTuple):
    """One allocation, which all the views into it share."""

    memory: memoryview
    address: int
    linked: dict[int, View]  # keeps the targets of its pointers alive


class View:
    """A record or an array, somewhere in a block of memory."""

    __slots__ = ("__weakref__", "_address", "_allocation", "_layout", "_memory", "_parts")
    _address: int
    _layout: Any
    _allocation: Allocation
    _memory: memoryview
    _parts: dict[Any, Any]  # the views within it that have been asked for, since each is slow to make

    def _allocate(self, layout: Row | Struct) -> None:
        # Padded to whole cache lines, so that two threads never write to the same one.
        block = _zeros(layout.size + 3 * CACHE_LINE)
        start = -block.ctypes.data % CACHE_LINE + CACHE_LINE
        struct.pack_into(COUNT.code, block.data, start - COUNT.size, next(_SERIALS))
        whole = Allocation(block.data[start : start + layout.size], block.ctypes.data + start, {})
        self._bind(layout, whole.memory, whole.address, whole)

    def _bind(self, layout: Row | Struct, memory: memoryview, address: int, block: Allocation) -> None:
        self._layout, self._memory, self._address, self._allocation = layout, memory, address, block
        self._parts = {}

    def _read(self, offset: int, layout: Layout) -> Any:
        view = self._parts.get(offset)
        if view is not None and view._layout is layout:
            return view
        if isinstance(layout, Text):
            return text_for(self._read(offset, COUNT))
        if isinstance(layout, Scalar):
            return struct.unpack_from(layout.code, self._memory, offset)[0]
        if isinstance(layout, Pointer):
            return _TARGETS[self._read(offset, COUNT)]
        view = _blank_view(layout)
        view._bind(
            layout, self._memory[offset : offset + layout.size], self._address + offset, self._allocation
        )
        if len(self._parts) < _PARTS_KEPT:
            self._parts[offset] = view
        return view

    def _write(self, offset: int, layout: Layout, value: Any) -> None:
        if isinstance(layout, Scalar):
            if type(value) is not int:
                value = _as_a_number(value, layout)
            try:
                self._memory[offset : offset + layout.size] = struct.pack(layout.code, value)
            except struct.error:
                bits = 8 * layout.size
                hint = "; divide with //, or declare a float" if isinstance(value, float) else ""
                raise OverflowError(f"{value!r} does not fit a {bits}-bit integer field{hint}") from None
        elif isinstance(layout, Pointer):
            _TARGETS[value._address] = self._allocation.linked[self._address + offset] = value
            self._write(offset, COUNT, value._address)
        elif isinstance(layout, Row) and not isinstance(value, View):
            self._read(offset, layout)._fill(list(value))
        else:
            copy(self._read(offset, layout), value)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({plain(self)})"


def _as_a_number(value: Any, layout: Scalar) -> Any:
    if isinstance(layout, Text) and isinstance(value, str):
        return number_for(value)
    return -1 if isinstance(layout, Optional) and value is None else value


_TARGETS: WeakValueDictionary[int, View] = WeakValueDictionary()


class Array(View, Generic[T]):
    """A fixed number of items. Index it from 0, loop over it, or take its len, sum, min or max."""

    __slots__ = ()

    def __len__(self) -> int:
        return int(self._layout.length)

    def _offset(self, index: int) -> int:
        row = self._layout
        if not 0 <= index < (len(self) if row.grows else row.length):
            raise IndexError(f"index {index} is outside an array of {len(self)}")
        offset: int = row.start + index * row.item.size
        return offset

    def _fill(self, items: list[T]) -> None:
        if self._layout.grows and len(items) <= self._layout.length:
            self._write(0, COUNT, len(items))
        if len(items) != len(self):
            raise ValueError(f"an array with room for {self._layout.length} cannot become {len(items)} items")
        for place, item in enumerate(items):
            self[place] = item

    def __getitem__(self, index: int) -> T:
        row = self._layout
        item: T
        if isinstance(index, slice):
            return list(self)[index]
        # The first checks of an edited game spend most of their time here, so the usual case comes first.
        if row.is_plain and 0 <= index < row.length:
            (item,) = struct.unpack_from(row.item.code, self._memory, index * row.item.size)
        else:
            item = self._read(self._offset(index), row.item)
        return item

    def __setitem__(self, index: int, value: T) -> None:
        row = self._layout
        is_usual = row.is_plain and 0 <= index < row.length
        self._write(index * row.item.size if is_usual else self._offset(index), row.item, value)

    def __iter__(self) -> Iterator[T]:
        row = self._layout
        if row.is_plain:
            items: Iterable[Any] = self._memory.cast(row.item.code)
            return iter(items)
        return (
            self[index] for index in itertools.takewhile(lambda index: index < len(self), itertools.count())
        )


class List(Array[T]):
    """An array that starts empty and grows up to its declared size."""

    __slots__ = ()

    def __len__(self) -> int:
        count: int = struct.unpack_from(COUNT.code, self._memory)[0]
        return count

    def append(self, value: T) -> None:
        self[self._grow()] = value

    def add(self) -> T:
        """Append a record of zeros, and return it to be filled in."""
        place = self._grow()
        wipe(self, self._offset(place), self._layout.item.size)
        return self[place]

    def _grow(self) -> int:
        count = len(self)
        if count == self._layout.length:
            raise IndexError(f"a list with room for {count} is full")
        self._write(0, COUNT, count + 1)
        return count

    def remove(self, item: T) -> None:
        items = list(self)
        del items[[getattr(each, "_address", each) for each in items].index(getattr(item, "_address", item))]
        self._fill(items)

    def pop(self) -> T:
        last = self[len(self) - 1]
        self._write(0, COUNT, len(self) - 1)
        return last

    def clear(self) -> None:
        self._write(0, COUNT, 0)


def _blank_view(layout: Row | Struct) -> View:
    if layout.view:
        return object.__new__(layout.view)
    return object.__new__(List if isinstance(layout, Row) and layout.grows else Array)


def allocate(layout: Row | Struct) -> Any:
    view = _blank_view(layout)
    view._allocate(layout)
    return view


def numbers(count: int) -> Any:
    return allocate(Row(COUNT, count))


V = TypeVar("V", bound=View)


def copy(target: V, source: V) -> None:
    """Make one record or array equal to another of the same type and size.

    Args:
        target: The one that changes.
        source: The one that it copies.
    """
    if target._layout != source._layout:
        raise TypeError("only records or arrays of the same type and size can be copied")
    target._memory[:] = source._memory


def clear(target: View) -> None:
    """Set every field of a record, or every item of an array, to zero.

    Args:
        target: The record or array. A List becomes empty.
    """
    wipe(target, 0, len(target._memory))


def wipe(target: View, start: int, size: int) -> None:
    target._memory[start : start + size] = bytes(size)


def transfer(target: View, to: int, source: View, start: int, size: int) -> None:
    target._memory[to : to + size] = source._memory[start : start + size]


def word_of(source: View, index: int) -> int:
    """Eight bytes as one number. Compiled, the last word may run on into the padding."""
    return int.from_bytes(
        bytes(source._memory[8 * index : 8 * index + 8]).ljust(8, b"\0"), "little", signed=True
    )


def distance(start: View, part: View) -> int:
    """In bytes. Unlike an address, it is the same in a copy."""
    return part._address - start._address


def described(layout: Layout) -> str:
    """Text that is the same only for layouts that compile to the same code."""
    if isinstance(layout, Struct):
        members = [(name, described(member)) for name, (_, member) in layout.members.items()]
        return f"{layout.view.__name__}{members}"
    if isinstance(layout, Row):
        return f"{layout.length, layout.grows} of {described(layout.item)}"
    return layout.code if isinstance(layout, Scalar) else "link"


def view_in(block: Allocation, address: int, layout: Row | Struct) -> Any:
    view, first = _blank_view(layout), address - block.address
    view._bind(layout, block.memory[first : first + layout.size], address, block)
    return view


@cache
def viewer(layout: Row | Struct) -> Callable[[View, int], Any]:
    """A function that gives the record or array of this layout, at some distance from another view."""

    def view_at(start: View, offset: int) -> Any:
        view = start._parts.get((view_at, offset))
        if view is None:
            view = view_in(start._allocation, start._address + offset, layout)
            if len(start._parts) < _PARTS_KEPT:
                start._parts[view_at, offset] = view
        return view

    view_at.__name__ = f"view_{sha256(described(layout).encode()).hexdigest()[:16]}"
    vars(view_at)["layout"] = layout  # for its compiled twin
    return view_at


def shorten(items: List[Any], by: int) -> None:
    items._write(0, COUNT, len(items) - by)


def set_length(items: List[Any], length: int) -> None:
    items._write(0, COUNT, length)


def duplicate(source: V) -> V:
    twin: V = allocate(source._layout)
    copy(twin, source)
    return twin


def as_numpy(array: Array[Any]) -> np.ndarray[Any, Any]:
    """An array of numbers as NumPy sees it, without a copy."""
    return np.frombuffer(array._memory, array._layout.item.code, len(array), array._layout.start)


def as_table(records: Array[Any]) -> np.ndarray[Any, Any]:
    """An array of records of numbers as NumPy sees it, with a column for each field, without a copy."""
    record = records._layout.item
    offsets, layouts = zip(*record.members.values(), strict=True)
    formats = [layout.code for layout in layouts]
    columns = {"names": list(record.members), "formats": formats, "offsets": offsets, "itemsize": record.size}
    return np.frombuffer(records._memory, np.dtype(columns))  # type: ignore[call-overload]


def plain(value: Any) -> Any:
    """A view as nested dicts and lists."""
    if isinstance(value, Array):
        if type(value._layout.item) is Scalar:
            return as_numpy(value).tolist()
        return [plain(item) for item in value]
    if isinstance(value, View):
        members = value._layout.members.items()
        return {name: plain(getattr(value, name)) for name, (_, of) in members if not isinstance(of, Pointer)}
    return value
