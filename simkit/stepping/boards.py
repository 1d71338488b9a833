"""A seat's view as pieces on a table: by the game's own `board`, or else from its declared fields."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from simkit.engine.in_play import shown
from simkit.engine.network.state_features import scores_are_public
from simkit.engine.ruleset import Ruleset
from simkit.errors import RunError
from simkit.kit import NONE, Piece, Record
from simkit.kit.memory import Layout, Row, Struct
from simkit.kit.records import Field, hides
from simkit.kit.tables import tables_of
from simkit.kit.unit import Unit
from simkit.kit.zones.zone import ZoneField
from simkit.render.words import capitalised, written
from simkit.stepping.position import Position

_HEADER = ("seat", "players", "actor", "turn", "role")
_FACE_DOWN = "#44546a"
_MOST_NUMBERS = 40  # of an array that declares no meaning


def board_of(position: Position, seat: int, but_for: Collection[str] = ()) -> list[Piece]:
    """`but_for` are fields that are shown in some other way."""
    ruleset, view = position._stepper.match.ruleset, position.view(seat)
    tables = {
        name: {str(row["name"]): row for row in ruleset.rows(name)} for name in tables_of(ruleset.game.rules)
    }
    if ruleset.game.board is None:
        return _Plain(ruleset, tables).board({key: view[key] for key in view if key not in but_for})
    try:
        return list(ruleset.game.board(view, tables))
    except Exception as error:
        raise RunError(f"the board of {ruleset.game.name} failed: {type(error).__name__}: {error}") from error


def scores_seen(position: Position) -> list[int] | None:
    """None while they could give a hidden card away."""
    return position.scores() if position.over or scores_are_public(position._stepper.match.game) else None


def picture_of(position: Position) -> str | None:
    """The game's own `show`, which is given the whole state, and so is only for games that hide nothing."""
    place, game = position._read(), position._stepper.match.game
    return (
        None
        if hides(game.state._struct)
        else shown(place.state, place.rules, position._stepper.match.ruleset)
    )


def _plain(name: object) -> str:
    return str(name).replace("_", " ")


def title_of(field: str) -> str:
    return capitalised(_plain(field))


def _is_flat(fields: Any) -> bool:
    return isinstance(fields, dict) and not any(isinstance(each, dict | list) for each in fields.values())


def _record_in(layout: Layout) -> Any:
    while isinstance(layout, Row):
        layout = layout.item
    return layout.view if isinstance(layout, Struct) and issubclass(layout.view, Record) else None


class _Plain:
    def __init__(self, ruleset: Ruleset, tables: Mapping[str, Mapping[str, Mapping[str, Any]]]) -> None:
        self.state, self.tables = ruleset.game.state, tables

    def board(self, view: dict[str, Any]) -> list[Piece]:
        shared, of_seats = list[Piece](), [list[Piece]() for _ in range(view["players"])]
        for name, value in view.items():
            if name in _HEADER:
                continue
            declared, inner = self.state._fields[name], _record_in(self.state._struct.members[name][1])
            if declared.indexed_by(0) == "seat":
                for pieces, its in zip(of_seats, value, strict=True):
                    pieces += self._pieces(name, its, declared, inner, dimension=1, is_own=True)
            else:
                shared += self._pieces(name, value, declared, inner)
        areas = [Piece("Table", shared)]
        for place in range(view["players"]):
            seat = (view["seat"] + place) % view["players"]
            role = view["role"][seat] or "role unknown" if "role" in view else ""
            areas.append(Piece(f"Seat {seat + 1}", of_seats[seat], text=role))
        return [area for area in areas if area.holds or area.text]

    def _pieces(
        self, name: str, value: Any, declared: Field, record: Any, dimension: int = 0, is_own: bool = False
    ) -> Iterator[Piece]:
        """For one field. `record` is the class of any records within it."""
        title, names = title_of(name), declared.indexed_by(dimension)
        if value is None:
            return
        if record and isinstance(value, list) and names is None and all(map(_is_flat, value)):
            yield Piece(title, [self._listed(place, each, record) for place, each in enumerate(value, 1)])
        elif record and (isinstance(value, list) or names is not None):
            for label, part in value.items() if isinstance(value, dict) else enumerate(value, 1):
                yield from self._pieces(f"{name} {label}", part, declared, record, dimension + 1)
        elif isinstance(declared, ZoneField):
            yield self._zone(title, value, declared)
        elif record and "sealed" in value and not set(value) <= set(record._fields):
            yield Piece(
                title, text="nothing sealed" if value["sealed"] is None else f"sealed: {value['sealed']}"
            )
        elif record:
            for key, part in ((key, part) for key, part in value.items() if key in record._fields):
                inner = _record_in(record._struct.members[key][1])
                yield from self._pieces(key if is_own else f"{name} {key}", part, record._fields[key], inner)
        else:
            yield from self._numbers(title, value, declared, names)

    def _listed(self, place: int, fields: Mapping[str, Any], record: Any) -> Piece:
        """One record of a list, such as a unit, under its own name or else its place."""
        is_a_unit = issubclass(record, Unit)
        left_out = ["name", "kind"] if is_a_unit else []
        if is_a_unit and fields.get("place") == NONE:  # it has no board
            left_out.append("place")
        words = [
            f"{_plain(key)} {self._word(value, record._fields[key].holds)}"
            for key, value in fields.items()
            if value is not None and key not in left_out
        ]
        name = fields["name"] if is_a_unit else f"{_plain(record.__name__)} {place}"
        return Piece(name, text=", ".join(words))

    def _numbers(self, title: str, value: Any, declared: Field, names: Any) -> Iterator[Piece]:
        meaning = declared.holds or declared.set_of
        if isinstance(value, dict):
            held = {key: part for key, part in value.items() if part not in (0, None, False)}
            if all(type(part) is int for part in held.values()):
                yield Piece(title, [Piece(_plain(key), count=count) for key, count in held.items()])
            else:
                yield Piece(
                    title, [Piece(_plain(key), text=self._word(part, meaning)) for key, part in held.items()]
                )
        elif meaning in self.tables:
            yield Piece(title, self._cards(value if isinstance(value, list) else [value], str(meaning)))
        else:
            yield Piece(title, text=self._word(value, meaning))

    def _word(self, value: Any, meaning: Any) -> str:
        if isinstance(value, dict):
            return ", ".join(
                f"{_plain(key)} {self._word(part, meaning)}" for key, part in value.items() if part
            )
        if isinstance(value, list):
            while len(value) > _MOST_NUMBERS and not value[-1]:
                value = value[:-1]
            return (
                ", ".join(
                    f"({self._word(part, meaning)})" if isinstance(part, list) else self._word(part, meaning)
                    for part in value
                )
                or "none"
            )
        if isinstance(value, bool):
            return "yes" if value else "no"
        if value is None:
            return "?"
        return f"seat {value + 1}" if meaning == "seat" else _plain(written(value))

    def _zone(self, title: str, zone: Mapping[str, Any], declared: ZoneField) -> Piece:
        cards, unknown = self._cards(zone["cards"], declared.cards), zone["size"] - len(zone["cards"])
        if declared.shown_to == "nobody":  # it is only remembered, so the names are enough
            cards = [replace(each, text="") for each in cards]
        if unknown:
            cards.append(Piece("Face down", count=unknown, colour=_FACE_DOWN))
        top = f"on top: {zone['top']}" if zone.get("top") else ""
        return Piece(title, cards, text=top, count=zone["size"])

    def _cards(self, names: Sequence[str | None], table: Any) -> list[Piece]:
        rows = self.tables.get(table, {})
        return [
            Piece(
                _plain(name) if name not in rows else name,
                text=card_text(rows.get(name, {})),
                count=copies if copies > 1 else None,
            )
            for name, copies in Counter(name for name in names if name is not None).items()
        ]


def card_text(row: Mapping[str, Any]) -> str:
    """Its cost and its other numbers, and then its effects."""
    figures, effects = [], []
    for column, value in row.items():
        if column in ("name", "copies", "pile", "start") or not (value or column == "cost"):
            continue
        if isinstance(value, str):
            effects.append(value)
        else:
            figures.append(_plain(column) if value is True else f"{_plain(column)} {written(value)}")
    return "\n".join(filter(None, [", ".join(figures), *effects]))
