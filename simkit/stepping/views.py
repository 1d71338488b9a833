"""What one seat sees of a state, as plain data in the game's own names."""

from functools import cache
from typing import Any

import numpy as np

from simkit.engine.ruleset import Ruleset
from simkit.engine.sight import bits_on_the_table, bits_seen_by
from simkit.kit import NONE, GameState, Record, Sealed, known_copies, known_role, known_top
from simkit.kit.kinds import Names
from simkit.kit.memory import Layout, Row, distance
from simkit.kit.records import Field
from simkit.kit.unit import Unit, unit_names
from simkit.kit.zones.zone import Zone, ZoneField

_HIDDEN = object()


def view_of(state: Any, ruleset: Ruleset, seat: int) -> dict[str, Any]:
    view: dict[str, Any] = {"seat": seat, "players": state.players, "actor": state.actor, "turn": state.turn}
    if game_roles := ruleset.game.roles:
        roles = list(state.role)[: state.players]
        if ruleset.game.secret_roles:
            roles = [known_role(state, holder, seat) for holder in range(state.players)]
        view["role"] = [None if role == NONE else ruleset.names(game_roles)[role] for role in roles]
    return _Viewer(state, ruleset, seat).fields(state, but_for=GameState._fields) | view


class _Viewer:
    def __init__(self, state: Any, ruleset: Ruleset, seat: int) -> None:
        self.state, self.seat, self.names = state, seat, cache(ruleset.names)
        self.is_seen = bits_seen_by(seat, state._layout)

    def fields(self, record: Any, but_for: Any = ()) -> dict[str, Any]:
        found = {}
        if isinstance(record, Unit):
            kind = self._meant(record.kind, record._fields["kind"])
            found["name"] = unit_names([str(kind)])[record._copy]  # as moves call it
        for name, (offset, layout) in record._layout.members.items():
            if not name.startswith("_") and name not in but_for:
                value = self._part(record, offset, layout, record._fields[name], 0)
                if value is not _HIDDEN:
                    found[name] = value
        return found

    def _part(self, within: Any, offset: int, layout: Layout, declared: Field, dimension: int) -> Any:
        at, value = distance(self.state, within) + offset, within._read(offset, layout)
        if isinstance(value, Zone):
            return self._zone(value, declared) if self.is_seen[at] else _HIDDEN
        if isinstance(value, Sealed):
            return (
                {"sealed": value._choice + NONE if value._choice else None} if self.is_seen[at] else _HIDDEN
            )
        if not self.is_seen[at : at + layout.size].any():
            return _HIDDEN
        if isinstance(layout, Row):
            return self._row(value, layout, declared, dimension)
        return self.fields(value) if isinstance(value, Record) else self._meant(value, declared)

    def _meant(self, value: Any, declared: Field) -> Any:
        if declared.set_of is not None:
            members = [number for number in range(len(self.names(declared.set_of))) if value >> number & 1]
            return [self._name(number, declared.set_of) for number in members]
        return value if declared.holds is None else self._name(value, declared.holds)

    def _name(self, number: int, names: Names) -> Any:
        """A seat stays a number, so that it can index a list."""
        if not 0 <= number < len(self.names(names)):
            return None
        return number if names == "seat" else self.names(names)[number]

    def _row(self, row: Any, layout: Row, declared: Field, dimension: int) -> Any:
        names = declared.indexed_by(dimension)
        count = len(row) if names is None else min(len(row), len(self.names(names)))
        parts = [
            self._part(row, layout.start + place * layout.item.size, layout.item, declared, dimension + 1)
            for place in range(count)
        ]
        parts = [None if part is _HIDDEN else part for part in parts]
        return parts if names in (None, "seat") else dict(zip(self.names(names), parts, strict=False))

    def _zone(self, zone: Zone, declared: Field) -> dict[str, Any]:
        """Its size, and the cards that the seat knows of. Those in order come from the bottom up."""
        assert isinstance(declared, ZoneField)
        names = self.names(declared.cards)
        if zone._viewers >> self.seat & 1:
            cards = list(zone)
        else:
            cards = [card for card in range(len(names)) for _ in range(known_copies(card, zone, self.seat))]
        found: dict[str, Any] = {"size": len(zone), "cards": [names[card] for card in cards]}
        if declared.room:
            top = known_top(zone, self.seat)
            found["top"] = None if top == NONE else names[top]
        return found


def seen_bytes(state: Any, seat: int) -> bytes:
    """Equal for two states if, and only if, the seat cannot tell them apart."""
    seen: bytes = (np.frombuffer(state._memory, np.uint8) & bits_seen_by(seat, state._layout)).tobytes()
    return seen


def table_bytes(state: Any, seat: int) -> bytes:
    """Likewise, but with zeros for who is being asked what, and for the locals of the rules."""
    seen: bytes = (np.frombuffer(state._memory, np.uint8) & bits_on_the_table(seat, state._layout)).tobytes()
    return seen
