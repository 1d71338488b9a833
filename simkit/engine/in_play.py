"""A record as the rules see it, for an author's function that stays ordinary Python, such as `show`."""

import inspect
from types import FunctionType, MethodType
from typing import Any

from simkit.engine.ruleset import Ruleset
from simkit.kit import Array, Record, Sealed, Zone
from simkit.kit.records import Field


class InPlay:
    """An array by seat or by a table's rows has room for more than there are.

    Here it is a list of just those.
    """

    def __init__(self, record: Record, ruleset: Ruleset) -> None:
        self._record, self._ruleset = record, ruleset

    def __getattr__(self, name: str) -> Any:
        if name in self._record._fields:
            return self._trimmed(getattr(self._record, name), self._record._fields[name], 0)
        member = inspect.getattr_static(self._record, name)
        if isinstance(member, property) and member.fget:
            return member.fget(self)
        return MethodType(member, self) if isinstance(member, FunctionType) else getattr(self._record, name)

    def __repr__(self) -> str:
        return repr(self._record)

    def _trimmed(self, value: Any, declared: Field, dimension: int) -> Any:
        if isinstance(value, Array):
            names = declared.indexed_by(dimension)
            items = list(value)[: None if names is None else len(self._ruleset.names(names))]
            return [self._trimmed(item, declared, dimension + 1) for item in items]
        is_the_authors = isinstance(value, Record) and not isinstance(value, Zone | Sealed)
        return InPlay(value, self._ruleset) if is_the_authors else value


def shown(state: Record, rules: Record, ruleset: Ruleset) -> str | None:
    """What the game's own `show` says of a position."""
    show = ruleset.game.show
    return show(InPlay(state, ruleset), InPlay(rules, ruleset)) if show else None
