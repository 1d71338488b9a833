"""Gives each variable its parts, and keeps Python's order of evaluation."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

from simkit.kit.translation.code import (
    Assign,
    Effects,
    Function,
)
from simkit.kit.translation.emitter import STALE, Emitter, Setting
from simkit.kit.translation.scopes import Key, Variable
from simkit.kit.translation.types import (
    Conflict,
    Fault,
    Kind,
    Type,
    containers_within,
    is_a,
    parts_of,
)
from simkit.kit.translation.values import SOMETHING, Value, is_literal, names_in

_RESERVED = {
    "abs",
    "bool",
    "float",
    "int",
    "len",
    "max",
    "min",
    "range",
    "round",
}  # translated code calls these


class Restart(Exception):
    """A variable turns out to be read where it may not be set, so the function must be translated again."""


class VariableWriter(Emitter, ABC):
    def __init__(self, function: Function, setting: Setting) -> None:
        super().__init__(function, setting)
        self._storage: dict[tuple[Key, str, Kind], str] = {}
        self._varying: set[str] = set()

    @abstractmethod
    def stored(self, value: Value) -> Value:
        """A Lazy as a container, and any other value as it is."""

    def temporary(self, kind: Kind) -> str:
        name = f"_{len(self.kinds)}"
        self.kinds[name] = kind
        return name

    def blank(self, type_: Type) -> Value:
        """New temporaries, which are not set."""
        return Value(type_, tuple(self.temporary(kind) for _, kind in parts_of(type_)))

    def set(self, target: Value, value: Value) -> None:
        pairs = [pair for pair in zip(target.parts, value.parts, strict=False) if pair[0] != pair[1]]
        if pairs:
            self.emit(Assign(*zip(*pairs, strict=True)))

    def copied(self, value: Value) -> Value:
        """As it is now, whatever happens next. A temporary is set only once, so it needs no copy."""
        if all(
            is_literal(part) or (part in self.kinds and part not in self._varying) for part in value.parts
        ):
            return value
        copy = self.blank(value.type)
        self.set(copy, value)
        return copy

    def variable(self, value: Value) -> Value:
        """New temporaries that start with this value, and may change."""
        made = self.blank(value.type)
        self.set(made, value)
        self._varying.update(made.parts)
        return made

    def held(self, value: Value) -> Value:
        """So that it can be used twice, and is worked out once."""
        if value.is_constant or all(part.isidentifier() or is_literal(part) for part in value.parts):
            return value
        return self.copied(value)

    def _slots(self, key: Key, type_: Type) -> Value:
        return Value(type_, tuple(self._slot(key, end, kind) for end, kind in parts_of(type_)))

    def _slot(self, key: Key, end: str, kind: Kind) -> str:
        if (key, end, kind) not in self._storage:
            scope, name = key
            if scope.is_named:
                wanted = f"local{name}" if name.startswith("_") else name
                slot = wanted + end
                while (
                    slot in self.kinds or slot in _RESERVED or (slot != name and slot in scope.source.locals)
                ):
                    slot += "_"
                self.kinds[slot] = kind
            else:
                slot = self.temporary(kind)
            self._storage[key, end, kind] = slot
            self._varying.add(slot)
        return self._storage[key, end, kind]

    def declare(self, key: Key, type_: Type) -> Value:
        """Says that a variable is now set, and gives its parts."""
        self.variables[key] = Variable(type_)
        self._has_generators |= is_a(type_, "generator", "view")
        if (key[0].source, key[1]) in self.function.tracked:
            self.emit(Assign([self._slot(key, "_is_set", "bool")], ["True"]))
        return self._slots(key, type_)

    def assign(self, key: Key, value: Value) -> None:
        value = self.stored(value)
        scope, name = key
        if not scope.is_named and name in scope.source.set_once and not is_a(value.type, "generator", "view"):
            scope.fixed[name] = value if value.is_constant else self.copied(value)
            return
        self._spoil_generators(Effects(), key)
        self.set(self._slots(key, value.type), value)
        self.declare(key, value.type)
        self.assigned.append(key)

    def delete(self, key: Key) -> None:
        self.read(key)
        self.variables[key] = self.variables[key]._replace(may_be_unset=True)
        self._track(key)
        self.emit(Assign([self._slot(key, "_is_set", "bool")], ["False"]))

    def _track(self, key: Key) -> None:
        if (key[0].source, key[1]) not in self.function.tracked:
            self.function.tracked.add((key[0].source, key[1]))
            raise Restart

    def read(self, key: Key) -> Value:
        scope, name = key
        if name in scope.fixed:
            self.was_read += containers_within(scope.fixed[name].type)
            return scope.fixed[name]
        if not self.is_reachable:
            return SOMETHING
        self.was_read.append(key)
        if key not in self.variables:
            self._track(key)
            self.fail("UnboundLocalError", f"{name!r} is read before it is set")
            return SOMETHING
        type_, may_be_unset = self.variables[key]
        if isinstance(type_, Conflict):
            advice = "" if type_.reason == STALE else " Give it one type on every path, or use two names."
            raise Fault(f"Here {name!r} holds {type_.reason}.{advice}")
        if may_be_unset:
            self.fail_unless(
                self._slot(key, "_is_set", "bool"), "UnboundLocalError", f"{name!r} is read before it is set"
            )
        return self._slots(key, type_)

    # The order of evaluation

    def in_order(
        self, steps: Sequence[Callable[[], Value]], are_numbered: Sequence[bool] = ()
    ) -> list[Value]:
        """Each value is copied before a later step that could change it, as Python works them out from the
        left.
        """
        values, marks = [], []
        for step in steps:
            values.append(step())
            marks.append((len(self.statements), len(self.log), len(self.assigned), len(self.numbered)))
        for place in reversed(range(len(steps) - 1)):
            position, log, assigned, numbered = marks[place]
            value = values[place]
            if (
                position < len(self.statements)
                and not value.is_constant
                and self._may_change(value, log, assigned)
            ):
                with self.capturing() as copying:
                    values[place] = self.copied(value)
                self.statements[position:position] = copying
                if self.effects_since(log).stops and (not are_numbered or are_numbered[place]):
                    self.numbered.insert(numbered, values[place])
        return values

    def _may_change(self, value: Value, log: int, assigned: int) -> bool:
        if not all(part.isidentifier() or is_literal(part) for part in value.parts):
            effects = self.effects_since(log)
            if effects.changes_world or effects.changed:
                return True
        keys = set(self.assigned[assigned:])
        slots = {slot for (key, _, _), slot in self._storage.items() if key in keys} if keys else set()
        return any(name in slots for part in value.parts for name in names_in(part))
