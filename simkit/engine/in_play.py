"""A record as the rules see it, for an author's code that stays ordinary Python, such as `show` or a test.

An array by seat or by a table's rows has room for more than there are. Here it has just those.
"""

import inspect
from collections.abc import Sequence
from types import FunctionType, MethodType
from typing import Any

from simkit.engine.ruleset import Ruleset
from simkit.kit import Array, Record, Sealed, Zone
from simkit.kit.records import Field


class InPlay:
    _record: Record
    _ruleset: Ruleset

    def __init__(self, record: Record, ruleset: Ruleset) -> None:
        vars(self).update(_record=record, _ruleset=ruleset)

    def __getattr__(self, name: str) -> Any:
        if name in self._record._fields:
            return _in_play(getattr(self._record, name), self._record._fields[name], 0, self._ruleset)
        member = inspect.getattr_static(self._record, name)
        if isinstance(member, property) and member.fget:
            return member.fget(self)
        return MethodType(member, self) if isinstance(member, FunctionType) else getattr(self._record, name)

    def __setattr__(self, name: str, value: Any) -> None:
        old = getattr(self, name) if name in self._record._fields else None
        if isinstance(old, ArrayInPlay):
            old.fill(value)
        else:
            setattr(self._record, name, _stored(value))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, InPlay) and self._record._address == other._record._address

    def __hash__(self) -> int:
        return self._record._address

    def __repr__(self) -> str:
        return repr(self._record)


class ArrayInPlay(Sequence[Any]):
    """It reads, compares and prints as a list does, and what is written to it goes to the state."""

    def __init__(self, array: Array[Any], declared: Field, dimension: int, ruleset: Ruleset) -> None:
        self._array, self._declared, self._dimension, self._ruleset = array, declared, dimension, ruleset

    def __len__(self) -> int:
        names = self._declared.indexed_by(self._dimension)
        return len(self._array) if names is None else min(len(self._array), len(self._ruleset.names(names)))

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return list(self)[index]
        item = self._array[range(len(self))[index]]
        return _in_play(item, self._declared, self._dimension + 1, self._ruleset)

    def __setitem__(self, index: int, value: Any) -> None:
        old = self[index]
        if isinstance(old, ArrayInPlay):
            old.fill(value)
        else:
            self._array[range(len(self))[index]] = _stored(value)

    def fill(self, items: Any) -> None:
        items = list(items)
        if self._array._layout.grows:
            self._array._fill([_stored(item) for item in items])
            return
        if len(items) != len(self):
            raise ValueError(f"an array of {len(self)} cannot become {len(items)} items")
        for place, item in enumerate(items):
            self[place] = item

    def append(self, item: Any) -> None:
        self.__getattr__("append")(_stored(item))

    def __getattr__(self, name: str) -> Any:
        return getattr(self._array, name)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, list | ArrayInPlay) and list(self) == list(other)

    def __repr__(self) -> str:
        return repr(list(self))


def _in_play(value: Any, declared: Field, dimension: int, ruleset: Ruleset) -> Any:
    if isinstance(value, Array):
        return ArrayInPlay(value, declared, dimension, ruleset)
    is_the_authors = isinstance(value, Record) and not isinstance(value, Zone | Sealed)
    return InPlay(value, ruleset) if is_the_authors else value


def _stored(value: Any) -> Any:
    if isinstance(value, ArrayInPlay):
        return value._array
    return value._record if isinstance(value, InPlay) else value


def shown(state: Record, rules: Record, ruleset: Ruleset) -> str | None:
    """What the game's own `show` says of a position."""
    show = ruleset.game.show
    return show(InPlay(state, ruleset), InPlay(rules, ruleset)) if show else None
