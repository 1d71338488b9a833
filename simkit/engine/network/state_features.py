"""Lists all that a seat may read of a state, and names each thing as that seat would."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cache, cached_property
from typing import NamedTuple

from simkit.engine.contract import primitive
from simkit.engine.graph import Graph, names_used_by
from simkit.engine.network.paths import Index, Path
from simkit.engine.network.records import How
from simkit.engine.ruleset import Ruleset
from simkit.engine.sight import bits_seen_by
from simkit.kit import NONE, Game, Record, Sealed
from simkit.kit.kinds import Names
from simkit.kit.lowering.writing import KEPT_FIELD
from simkit.kit.memory import Layout, Row, Scalar, Struct, Text
from simkit.kit.notation import Namer
from simkit.kit.records import Field, GameState
from simkit.kit.secret_roles import ROLES_FIELD
from simkit.kit.unit import UnitsField
from simkit.kit.zones.directory import MEMORIES_FIELD, POOLS_FIELD, Directory
from simkit.kit.zones.knowledge import COUNTS
from simkit.kit.zones.zone import ZoneField

MAX_STATE_BYTES = 2**16
_BAG_ITEMS = 64  # of a list, whatever their order
_PLACED_ITEMS = 8  # of a list, each in its place
_MOST_UNITS = 64
_TOP_CARDS = 3
_CARD_BYTES = 2
_UNREAD = {"players", "actor", "over", MEMORIES_FIELD, POOLS_FIELD}


class Style(Enum):
    COUNT = auto()
    ONE_OF = auto()
    SET = auto()
    UNDECLARED = auto()  # a count, and if it gets large then a set too


@dataclass(frozen=True)
class Meaning:
    style: Style
    labels: tuple[str, ...] = ()  # for each value or member, if they have names
    is_seat: bool = False


class Listed(NamedTuple):
    length_at: int  # in bytes
    item: int


@dataclass(frozen=True)
class Feature:
    """One number that a seat reads. Those with the same subject add the same rows."""

    path: Path
    meaning: Meaning
    how: How
    at: int  # in bytes, or a seat
    size: int = 8
    listed: Listed | None = None
    depth: int = 0
    holds: Names | None = None  # what it is one of, or a set of
    is_placed: bool = False  # an item of a list in its place, which is also read whatever its place
    is_of_a_unit: bool = False  # it is read only as a trait, since a unit's place in its list means nothing
    reader: str = ""  # where each seat has its own rows

    @cached_property
    def subject(self) -> str:
        return f"{self.reader}{self.path}"


_COUNT = Meaning(Style.COUNT)


def bytes_read(game: Game) -> int:
    """Of a state. The zones' pools and the kept containers come last, and are not read."""
    state = game.state._struct
    return next(
        (state.members[name][0] for name in (POOLS_FIELD, KEPT_FIELD) if name in state.members), state.size
    )


def seat_labels(players: int) -> tuple[str, ...]:
    """By how far to the left each sits."""
    return ("me", *(f"me+{places}" for places in range(1, players)))


def state_features(ruleset: Ruleset, seat: int, names: Namer) -> list[Feature]:
    game, reader = ruleset.game, _Reader(ruleset, seat, names)
    feature_list = list(reader.fields(game.state._struct, 0, Path(), None))
    if not _tells_seats_apart(game.state._struct):
        # Nothing says which parts are the seat's own, so each seat has to learn that for itself.
        feature_list = [replace(feature, reader=f"seat {seat + 1}: ") for feature in feature_list]
    if scores_are_public(game):
        for other in range(ruleset.players):
            feature_list.append(
                Feature(Path(("score", reader.index("seat", other))), _COUNT, How.SCORE, other)
            )
        if ruleset.players > 1:
            feature_list.append(Feature(Path(("lead",)), _COUNT, How.LEAD, 0))
    return [*feature_list, Feature(Path(("seat",)), Meaning(Style.ONE_OF), How.SEAT, 0)]


class _Reader:
    def __init__(self, ruleset: Ruleset, seat: int, names: Namer) -> None:
        game = ruleset.game
        self.ruleset, self.seat = ruleset, seat
        self.is_seen = bits_seen_by(seat, game.state._struct)
        self.directory = Directory(game.state, game.rules, game.players[1])
        self.notes = {entry.offset: entry.notes for entry in self.directory.entries(0)}
        machine = game._assembly.machine if game._assembly else None
        stops = machine.stops if machine else {}
        self.stops = tuple(stops.get(number, "") for number in range(max(stops, default=0) + 1))
        self.names = names

    def index(self, names: Names | None, number: int) -> Index:
        if names == "seat":
            labels = seat_labels(self.ruleset.players)
            return Index(labels[(number - self.seat) % len(labels)], number, names)
        return Index(str(number) if names is None else self.names(names)[number], number, names)

    def fields(self, struct: Struct, start: int, outer: Path, listed: Listed | None) -> Iterator[Feature]:
        assert issubclass(struct.view, Record)
        for name, (offset, layout) in struct.members.items():
            path, declared = outer.field(name), struct.view._fields[name]
            subject = str(path)
            if subject in _UNREAD or declared.is_reference:
                continue
            if subject == "_flow.at" or (subject.startswith("_flow.") and name == "_back"):
                meaning = Meaning(Style.ONE_OF, self.stops)
                yield from self._number(path, meaning, start + offset, layout.size, listed)
            elif subject in ("_flow.question.label", "role", "team"):
                yield from self._part(layout, start + offset, path, replace(declared, holds=()), 0, listed)
            else:
                yield from self._part(layout, start + offset, path, declared, 0, listed)

    def _part(
        self, layout: Layout, at: int, path: Path, declared: Field, dimension: int, listed: Listed | None
    ) -> Iterator[Feature]:
        if isinstance(layout, Text) or (isinstance(layout, Row) and isinstance(layout.item, Text)):
            return  # a hash, which means nothing as a number
        if isinstance(layout, Scalar) and layout.code == "d":
            if self.is_seen[at]:
                yield Feature(path, _COUNT, How.FRACTION, at)
        elif isinstance(layout, Scalar):
            for feature in self._number(path, self._meaning(declared), at, layout.size, listed):
                yield replace(feature, holds=declared.holds or declared.set_of)
        elif isinstance(layout, Row) and layout.grows:
            yield from self._list(layout, at, path, declared, dimension, listed)
        elif isinstance(layout, Row):
            names = declared.indexed_by(dimension)
            for number in range(
                layout.length if names is None else min(layout.length, len(self.names(names)))
            ):
                item_at, item = at + number * layout.item.size, path.at(self.index(names, number))
                yield from self._part(layout.item, item_at, item, declared, dimension + 1, listed)
        elif isinstance(layout, Struct) and isinstance(declared, ZoneField):
            yield from self._zone(layout, at, path, declared)
        elif isinstance(layout, Struct) and issubclass(layout.view, Sealed):
            offset, choice = layout.members["_choice"]
            yield from self._number(path, Meaning(Style.ONE_OF), at + offset, choice.size, listed)
        elif isinstance(layout, Struct):
            yield from self.fields(layout, at, path, listed)

    def _meaning(self, declared: Field) -> Meaning:
        for style, names in ((Style.ONE_OF, declared.holds), (Style.SET, declared.set_of)):
            if names == "seat":
                return Meaning(style, seat_labels(self.ruleset.players), is_seat=True)
            if names is not None:
                return Meaning(style, self.names(names))
        return Meaning(Style.UNDECLARED)

    def _number(
        self, path: Path, meaning: Meaning, at: int, size: int, listed: Listed | None = None
    ) -> Iterator[Feature]:
        if self.is_seen[at]:
            yield Feature(path, meaning, How.PLAIN if listed is None else How.RECORD, at, size, listed)

    def _list(
        self, row: Row, at: int, path: Path, declared: Field, dimension: int, outer: Listed | None
    ) -> Iterator[Feature]:
        yield from self._number(path.field("length"), _COUNT, at, row.start, outer)
        first, size = at + row.start, row.item.size
        if not isinstance(row.item, Scalar) or row.item.code == "d":
            are_units = isinstance(declared, UnitsField)
            for item in range(min(row.length, _MOST_UNITS if are_units else _PLACED_ITEMS)):
                record, listed = path.at(Index(str(item), item, in_records=True)), Listed(at, item)
                for feature in self._part(
                    row.item, first + item * size, record, declared, dimension + 1, listed
                ):
                    yield replace(feature, is_of_a_unit=are_units)
            return
        meaning = self._meaning(declared)
        as_an_item = meaning if meaning.style is Style.ONE_OF else Meaning(Style.ONE_OF)
        for item in range(min(row.length, _BAG_ITEMS)):
            if self.is_seen[first + item * size]:
                feature = Feature(
                    path,
                    as_an_item,
                    How.ITEMS,
                    first + item * size,
                    size,
                    Listed(at, item),
                    holds=declared.holds,
                )
                yield feature
                if item < _PLACED_ITEMS:
                    yield replace(
                        feature, path=path.at(self.index(None, item)), meaning=meaning, is_placed=True
                    )
        if self.is_seen[first : at + row.size - 7].all() and self.is_seen[first]:
            last = path.at(Index("last", NONE))
            yield Feature(last, meaning, How.LAST, first, size, Listed(at, 0), is_placed=True)

    def _zone(self, struct: Struct, at: int, path: Path, declared: ZoneField) -> Iterator[Feature]:
        size_at, size = struct.members["_size"]
        if at not in self.notes or not self.is_seen[at + size_at]:
            return
        yield from self._number(path.field("size"), _COUNT, at + size_at, size.size)
        cards, counts_at = self.names(declared.cards), at + struct.members["_cards"][0]
        if not self.is_seen[counts_at]:
            counts_at = self._own_memory() + _CARD_BYTES * (self.notes[at] + COUNTS)
        for kind in range(len(cards)):
            copies = path.at(self.index(declared.cards, kind))
            yield from self._number(copies, _COUNT, counts_at + _CARD_BYTES * kind, _CARD_BYTES)
        for depth in range(_TOP_CARDS if declared.room else 0):
            top = path.field("top").at(self.index(None, depth))
            yield Feature(top, Meaning(Style.ONE_OF, cards), How.TOP, at, depth=depth, holds=declared.cards)

    def _own_memory(self) -> int:
        at, memories = self.ruleset.game.state._struct.members[MEMORIES_FIELD]
        assert isinstance(memories, Struct)
        offset, seats = memories.members["seats"]
        assert isinstance(seats, Row)
        return at + offset + self.seat * seats.item.size


def _own_fields(layout: Layout) -> Iterator[tuple[str, Field]]:
    """Those that the author declared, however deep."""
    if isinstance(layout, Row):
        yield from _own_fields(layout.item)
    elif isinstance(layout, Struct) and issubclass(layout.view, Record):
        for name, (_, member) in layout.members.items():
            is_header = issubclass(layout.view, GameState) and name in GameState._fields
            if not is_header and name not in (MEMORIES_FIELD, POOLS_FIELD, ROLES_FIELD):
                yield name, layout.view._fields[name]
                yield from _own_fields(member)


def _tells_seats_apart(state: Struct) -> bool:
    return any(
        "seat" in (declared.indexed_by(0), declared.indexed_by(1), declared.holds, declared.set_of)
        for _, declared in _own_fields(state)
    )


@cache
def scores_are_public(game: Game) -> bool:
    """Whether `score`, and all that it calls, never so much as names a hidden field."""
    hidden = {"role", "team", ROLES_FIELD} if game.secret_roles else set()
    for name, declared in _own_fields(game.state._struct):
        seen_by = declared.shown_to if isinstance(declared, ZoneField) else declared.seen_by
        if seen_by != "everyone" and name != "_cards":
            hidden.add(name)
    graph = Graph({}, primitive, lambda twin, _: twin, "")
    graph.fingerprint(game.score)
    return not any(hidden & names_used_by(function) for function in graph.originals().values())


@cache
def has_private_knowledge(game: Game) -> bool:
    """Whether one seat may know what another does not, as with hands, sealed choices and secret roles."""
    fields = [declared for _, declared in _own_fields(game.state._struct)]
    seen_by = [each.shown_to if isinstance(each, ZoneField) else each.seen_by for each in fields]
    return game.secret_roles or "owner" in seen_by
