"""A state as the parts that a seat sees and those that it does not, and what messages call them."""

from typing import Any, NamedTuple

from simkit.engine.ruleset import Ruleset
from simkit.kit import Array, Record
from simkit.kit.kinds import Names
from simkit.kit.memory import Row, Struct, plain
from simkit.kit.records import hides


class Part(NamedTuple):
    name: str  # the fields on the way to it, as in "seats.hand"
    indexes: tuple[int, ...]  # likewise


Parts = dict[Part, Any]


def split(state: Record, seat: int) -> tuple[Parts, Parts]:
    seen: Parts = {}
    unseen: Parts = {}

    def walk(value: Any, name: str, indexes: tuple[int, ...], seen_by: str) -> None:
        mixed = seen_by == "everyone" and hides(getattr(value, "_layout", None))
        if isinstance(value, Array) and (mixed or (seen_by == "owner" and not indexes)):
            for index, item in enumerate(value):
                walk(item, name, (*indexes, index), seen_by)
        elif mixed:
            for member, declared in value._fields.items():
                walk(getattr(value, member), f"{name}.{member}".lstrip("."), indexes, declared.seen_by)
        else:
            visible = seen_by == "everyone" or (seen_by == "owner" and indexes[:1] == (seat,))
            (seen if visible else unseen)[Part(name, indexes)] = plain(value)

    walk(state, "", (), "everyone")
    return seen, unseen


def differing(one: Parts, other: Parts) -> set[str]:
    return {part.name for part in one.keys() | other.keys() if one.get(part) != other.get(part)}


def is_the_kits(part: Part) -> bool:
    """Whether it belongs to a zone, a sealed choice or a secret role, which the kit redeals itself."""
    return part.name in ("role", "team") or any(name.startswith("_") for name in part.name.split("."))


def called(part: Part, state: type[Record], ruleset: Ruleset) -> str:
    """As in "seats.hand of seat 4". An index with no declared meaning is given as the code has it."""
    text = part.name
    for index, meaning in zip(part.indexes, _meanings_on_the_way(part, state), strict=False):
        if meaning == "seat":
            text += f" of seat {index + 1}"
        elif meaning is not None and index < len(ruleset.names(meaning)):
            text += f" of {ruleset.names(meaning)[index]}"
        else:
            text += f"[{index}]"
    return text


def _meanings_on_the_way(part: Part, state: type[Record]) -> list[Names | None]:
    meanings: list[Names | None] = []
    record, is_owned = state, False
    for name in part.name.split("."):
        declared, layout = record._fields[name], record._struct.members[name][1]
        is_owned |= declared.seen_by == "owner"
        dimension = 0
        while isinstance(layout, Row):
            meanings.append(declared.indexed_by(dimension))
            layout, dimension = layout.item, dimension + 1
        if isinstance(layout, Struct) and issubclass(layout.view, Record):
            record = layout.view
    return ["seat", *meanings[1:]] if is_owned and meanings else meanings
