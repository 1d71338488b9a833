"""The kinds of move and event in a game, the words that tell them, and the metrics that count them."""

from dataclasses import KW_ONLY, dataclass
from enum import IntEnum
from string import Formatter
from typing import ClassVar, Literal, TypeAlias

# What a number stands for: a member of an enum, a place in a tuple of names, a row of the table
# of that name, one of the numbers from 1 to the setting of that name, a unit
# of the field of that name, one of the texts in a column as in "decks.deck", or "seat".
Names: TypeAlias = type[IntEnum] | tuple[str, ...] | str
Topic: TypeAlias = Literal["points", "endings", "eliminations", "supplies"]
MAX_KINDS = 2**14  # a move keeps its kind in 14 bits


class Kind(int):
    name: str
    text: str
    item: Names | None
    amount: Names | None
    other: Names | None = None

    @property
    def has_other(self) -> bool:
        return self.other is not None or "{other" in self.text


def kind(
    text: str, *, item: Names | None = None, amount: Names | None = None, other: Names | None = None
) -> Kind:
    """Declare a kind of move or event, in a subclass of Kinds.

    Args:
        text: Its line in a replay, which may use {seat}, {item} and {amount}. `{amount:jewel}` gives
            "1 jewel" or "2 jewels". With {items} or {names}, consecutive notes for one seat share a line
            that lists their items, with or without their amounts. An empty text keeps it out of replays.
        item: What its item stands for: an enum, a tuple of names, "seat", or the name of a table or of a
            field of units. The name of a setting gives the numbers from 1 to that setting.
        amount: Likewise for its amount, if that is not just a number.
        other: Likewise for the third thing that a move may name, which is {other} in the text.
    """
    for _, slot, _, _ in Formatter().parse(text):
        if slot not in (None, "seat", "item", "amount", "other", "items", "names"):
            raise TypeError(
                f"{text!r} can use {{seat}}, {{item}}, {{amount}}, {{other}}, {{items}} and {{names}},"
                f" not {{{slot}}}"
            )
    declared = Kind()
    declared.text, declared.item, declared.amount, declared.other = text, item, amount, other
    return declared


class Kinds:
    """Subclass it and list `NAME = kind(...)`. They become the integers 0, 1, 2 and so on."""

    _all: ClassVar[tuple[Kind, ...]] = ()

    def __init_subclass__(cls) -> None:
        for name, declared in list(vars(cls).items()):
            if isinstance(declared, Kind):
                numbered = Kind(len(cls._all))
                vars(numbered).update(vars(declared), name=name.lower())
                setattr(cls, name, numbered)
                cls._all += (numbered,)
        if len(cls._all) > MAX_KINDS:
            raise TypeError(f"{cls.__name__} has {len(cls._all):,} kinds, and the limit is {MAX_KINDS:,}")


@dataclass(frozen=True)
class Metric:
    """A figure made from the notes of one event.

    Args:
        name: What conditions and sweeps call it.
        help: What it means.
        event: One of the game's `events`.
        measure: "count" for how often it happens in a game, "amount" for the total of its amounts, or "any"
            for whether it happens at all.
        by_item: Whether to give a figure for each item.
        by_seat: Whether to give a figure for each seat.
        per: The name of a metric to divide by, in place of the games. "player" gives the mean for one
            player, or with "any" the share of players.
        curve: Asks for a chart of the metric against its items, with this label on their axis.
        topic: The part of the report that shows it.
    """

    name: str
    help: str
    event: Kind
    measure: Literal["count", "amount", "any"] = "count"
    _: KW_ONLY
    by_item: bool = False
    by_seat: bool = False
    per: str | None = None
    curve: str | None = None
    topic: Topic | None = None
