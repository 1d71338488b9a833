"""A game's maps as the page draws them, with what one seat sees on each place."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from simkit.engine.network.facts import Facts
from simkit.engine.ruleset import Ruleset
from simkit.kit.board_sheets import boards_of
from simkit.kit.records import Field
from simkit.kit.tables import tables_of
from simkit.kit.unit import UnitsField
from simkit.kit.zones.zone import ZoneField
from simkit.stepping.boards import card_text
from simkit.studies.places.layout import map_by_its_steps, map_of
from simkit.studies.places.summary import Map

_NOT_WORTH_TELLING = ("q", "r", "x", "y", "number", "neighbours")


class Mark(NamedTuple):
    """Something that lies on a place."""

    place: str
    field: str
    text: str
    seat: int | None = None  # whose it is
    thing: str | None = None  # what a move calls it
    details: str = ""


def as_a_unit(name: str) -> str:
    """What the page calls a unit, since a card may have the same name."""
    return f"unit: {name}"


@lru_cache(maxsize=16)
def maps_of(ruleset: Ruleset) -> list[Map]:
    """Its boards, and any other table whose rows list one another as neighbours."""
    boards, facts, maps = boards_of(ruleset.game.rules), Facts(ruleset), []
    for table in tables_of(ruleset.game.rules):
        if table in boards:
            maps.append(map_of(ruleset, table))
        elif (steps := facts.distances(table)) is not None:
            maps.append(map_by_its_steps(ruleset, table, steps))
    return maps


def drawn_maps(ruleset: Ruleset, view: Mapping[str, Any]) -> tuple[list[dict[str, Any]], set[str]]:
    """The maps, and the fields of the view that they show in full."""
    drawn, shown = [], set()
    for each in maps_of(ruleset):
        board, marks = each["board"], list[Mark]()
        for name, value in view.items():
            declared = ruleset.game.state._fields.get(name)
            if declared and (found := _marks_of(name, value, declared, board)) is not None:
                marks += found
                shown.add(name)
        places = [
            place
            | _described(row)
            | {"marks": [mark._asdict() for mark in marks if mark.place == place["place"]]}
            for place, row in zip(each["places"], ruleset.rows(board), strict=True)
        ]
        drawn.append({**each, "places": places})
    return drawn, shown


def _described(row: Mapping[str, Any]) -> dict[str, str]:
    """Places are tinted by their first column of words, which is most often a terrain or a region.

    Only their first number has room on the map.
    """
    columns = {key: value for key, value in row.items() if key not in _NOT_WORTH_TELLING}
    words = [value for key, value in columns.items() if key != "name" and isinstance(value, str)]
    figures = [f"{key} {value}" for key, value in columns.items() if type(value) is int]
    return {
        "sort": next((each for each in words if ";" not in each), ""),
        "figure": next(iter(figures), ""),
        "details": card_text(columns),
    }


def _marks_of(name: str, value: Any, declared: Field, board: str) -> list[Mark] | None:
    """None if the field is not one that a map can show."""
    title, first, second = name.replace("_", " "), declared.indexed_by(0), declared.indexed_by(1)
    if isinstance(declared, ZoneField):
        return None
    if isinstance(declared, UnitsField):
        is_all_on_it = declared.board == board and all(unit.get("place") for unit in value)
        return list(_units(title, value)) if is_all_on_it else None
    if (first, second) == (board, "seat"):
        counts = ((place, seat, count) for place, row in value.items() for seat, count in enumerate(row))
        return _of_counts(title, list(counts), declared)
    if (first, second) == ("seat", board):
        counts = (
            (place, seat, count) for seat, row in enumerate(value) for place, count in (row or {}).items()
        )
        return _of_counts(title, list(counts), declared)
    if first == board:
        return _of_counts(title, [(place, None, count) for place, count in value.items()], declared)
    if board in (declared.holds, declared.set_of) and first in (None, "seat"):
        by_seat: Any = enumerate(value) if first == "seat" else [(None, value)]
        return [
            Mark(place, title, title, seat)
            for seat, held in by_seat
            for place in (held if isinstance(held, list) else [held])
            if isinstance(place, str)
        ]
    return None


def _of_counts(title: str, counts: list[tuple[str, int | None, Any]], declared: Field) -> list[Mark] | None:
    if any(isinstance(count, list | dict) for _, _, count in counts):
        return None
    if declared.holds == "seat":
        return [Mark(place, title, title, owner) for place, _, owner in counts if owner is not None]
    return [
        Mark(place, title, title if count is True else str(count), seat)
        for place, seat, count in counts
        if count
    ]


def _units(title: str, units: list[Mapping[str, Any]]) -> Iterator[Mark]:
    for unit in units:
        own = {key: value for key, value in unit.items() if key not in ("kind", "owner", "place", "name")}
        yield Mark(unit["place"], title, unit["name"], unit["owner"], as_a_unit(unit["name"]), card_text(own))
