"""The kinds of move and event in a game, the words that tell them, and the metrics that count them."""

from dataclasses import KW_ONLY, dataclass
from enum import IntEnum
from string import Formatter
from typing import ClassVar, Literal, TypeAlias, get_args

# What a number stands for: a member of an enum, a place in a tuple of names, a row of the table
# of that name, one of the numbers from 1 to the setting of that name, a unit
# of the field of that name, one of the texts in a column as in "decks.deck", or "seat".
Names: TypeAlias = type[IntEnum] | tuple[str, ...] | str
Topic: TypeAlias = Literal["points", "endings", "eliminations", "supplies"]
SeenBy: TypeAlias = Literal["everyone", "owner", "nobody"]
MAX_KINDS = 2**14  # a move keeps its kind in 14 bits
_SLOTS = ("seat", "item", "amount", "other", "items", "names", "count")


class Kind(int):
    name: str
    text: str
    item: Names | None
    amount: Names | None
    other: Names | None = None
    seen_by: SeenBy | None = None  # None if the game does not say
    for_others: str = ""

    @property
    def has_other(self) -> bool:
        return self.other is not None or "{other" in self.text

    @property
    def hides_its_seat(self) -> bool:
        return self.seen_by in ("owner", "nobody") and "{seat}" not in self.for_others


def kind(
    text: str,
    *,
    item: Names | None = None,
    amount: Names | None = None,
    other: Names | None = None,
    seen_by: SeenBy | None = None,
    for_others: str = "",
) -> Kind:
    """Declare a kind of move or event, in a subclass of Kinds.

    Args:
        text: Its line in a replay, which may use {seat}, {item} and {amount}. `{amount:jewel}` gives
            "1 jewel" or "2 jewels". With {items}, {names} or {count}, consecutive notes for one seat share a
            line. That lists their items with their amounts, lists them without, or says how many there are.
            An empty text keeps it out of replays.
        item: What its item stands for: an enum, a tuple of names, "seat", or the name of a table or of a
            field of units. The name of a setting gives the numbers from 1 to that setting.
        amount: Likewise for its amount, if that is not just a number.
        other: Likewise for the third thing that a move may name, which is {other} in the text.
        seen_by: Who reads the line while the game is played: "everyone", "nobody", or "owner" for the seat
            that it names. Default: everyone, but for what zones, sealed choices and secret roles hide.
        for_others: What the rest read instead, such as "{seat} draws {count:card}". Default: nothing.
    """
    for words in (text, for_others):
        for _, slot, _, _ in Formatter().parse(words):
            if slot is not None and slot not in _SLOTS:
                allowed = ", ".join(f"{{{each}}}" for each in _SLOTS)
                raise TypeError(f"{words!r} can use {allowed}, but not {{{slot}}}")
    if seen_by not in (None, *get_args(SeenBy)):
        raise TypeError(f'seen_by is "everyone", "owner" or "nobody", not {seen_by!r}')
    if for_others and seen_by not in ("owner", "nobody"):
        raise TypeError(f'{for_others!r} is for those who do not see {text!r}, so give seen_by="owner" too')
    declared = Kind()
    declared.text, declared.item, declared.amount, declared.other = text, item, amount, other
    declared.seen_by, declared.for_others = seen_by, for_others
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
