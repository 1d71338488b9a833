"""What one seat sees of a state, as an array of float32 in which no two views are alike."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from simkit.engine.ruleset import Ruleset
from simkit.kit import Record
from simkit.kit.lowering.writing import KEPT_FIELD
from simkit.kit.memory import COUNT, Layout, Row, Scalar, Struct
from simkit.kit.records import Field

LARGEST = float(np.finfo(np.float32).max)
# A float32 has 24 binary digits. So a longer number takes several: the nearest, and then what is left over.
_PARTS = {"?": 1, "b": 1, "h": 1, "i": 2, "q": 2, "d": 3}


class _Number(NamedTuple):
    offset: int
    layout: Scalar
    bits: int  # how many, if it is given bit by bit


class Observer:
    """A set has an entry for each possible member, and so has an Int64, which is often a board."""

    def __init__(self, ruleset: Ruleset) -> None:
        self._lists: list[tuple[int, int, int]] = []  # where each starts and stops, and the size of an item
        bits: list[int] = []
        places: dict[str, list[int]] = {}  # by type, in an array of that type
        for offset, layout, count in self._numbers_in(ruleset.game.state._struct, 0, Field(), ruleset):
            if count:
                bits += range(8 * offset, 8 * offset + count)
            else:
                places.setdefault(layout.code, []).append(offset // layout.size)
        self._bits = np.array(bits, np.intp)
        self._places = {code: np.array(each) for code, each in places.items()}
        self.size = len(bits) + sum(_PARTS[code] * len(each) for code, each in places.items())

    def _numbers_in(self, layout: Layout, start: int, declared: Field, ruleset: Ruleset) -> Iterator[_Number]:
        if isinstance(layout, Struct) and issubclass(layout.view, Record):
            for name, (offset, member) in layout.members.items():
                if name != KEPT_FIELD:  # which is mostly spare room
                    yield from self._numbers_in(member, start + offset, layout.view._fields[name], ruleset)
        elif isinstance(layout, Row):
            if layout.grows:
                self._lists.append((start, start + layout.size, layout.item.size))
                yield _Number(start, COUNT, 0)
            for place in range(layout.length):
                at = start + layout.start + place * layout.item.size
                yield from self._numbers_in(layout.item, at, declared, ruleset)
        elif isinstance(layout, Scalar) and declared.set_of is not None:
            yield _Number(start, layout, min(len(ruleset.names(declared.set_of)), 8 * layout.size))
        elif isinstance(layout, Scalar):
            yield _Number(start, layout, 64 if layout.code == "q" else 0)

    def observe(self, seen: bytes) -> NDArray[np.float32]:
        """`seen` is the state's bytes, with zeros for what is hidden."""
        memory = np.frombuffer(seen + bytes(-len(seen) % 8), np.uint8).copy()
        for start, stop, item_size in self._lists:
            # What was taken off a list is still in its memory.
            length = int(memory[start : start + COUNT.size].view(COUNT.code)[0])
            memory[start + COUNT.size + length * item_size : stop] = 0
        parts: list[Any] = [np.unpackbits(memory, bitorder="little")[self._bits]]
        for code, places in self._places.items():
            left = memory.view(code)[places].astype(np.float64)
            left = np.clip(np.nan_to_num(left), -LARGEST, LARGEST)
            for _ in range(_PARTS[code]):
                parts.append(left.astype(np.float32))
                left -= parts[-1]
        return np.concatenate(parts, dtype=np.float32)
