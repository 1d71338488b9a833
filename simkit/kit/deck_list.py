"""Deck lists: which cards, or which units, each side brings."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from types import GenericAlias
from typing import Any, TypeAlias

from simkit.kit.columns import column
from simkit.kit.internal.primitives import inlined
from simkit.kit.memory import List
from simkit.kit.moves import NONE
from simkit.kit.records import Field, Record, field, record_of
from simkit.kit.settings import Provenance, Value
from simkit.kit.tables import RowError, Surroundings, Table, TableField, name_order, source_of, tables_of

Legal: TypeAlias = Callable[[list[Any], str], Any]
ROOM = 1024  # lines, in all the lists


class DeckLists(List[Any]):
    """The lines of all the sides' lists, which `kit.deck_lists` declares."""

    __slots__ = ()

    @inlined
    def cards_of(self, side: int) -> list[int]:
        """The cards of one list, with each as often as it has copies.

        Args:
            side: As in `state.role[seat]`.
        """
        return [line.card for line in self if line._side == side for _ in range(line.copies)]


@dataclass(frozen=True, kw_only=True)
class DeckListsField(TableField):
    cards: str
    sides: str | None
    size: tuple[int, int] | None
    copies: int | None
    legal: Legal | None
    named_by = ("deck", "card")

    def resolved(self, hint: Any) -> tuple[Any, Field]:
        if hint is not DeckLists:
            raise TypeError(f"the deck lists {self.help!r} must have the type kit.DeckLists")
        help = "whose list it is in"
        members = {
            "deck": (int, column(0, help, holds=self.sides)) if self.sides else (str, column("", help)),
            "card": (int, column(0, "what it brings", holds=self.cards)),
            "copies": (int, column(1, "how many", high=999)),
            "_side": (int, field()),
        }
        return GenericAlias(DeckLists, record_of("Line", Record, members)), self

    def side_names(self, table: str) -> str:
        """Where the names of the sides come from, as a Ruleset takes it."""
        return self.sides or f"{table}.deck"

    def order_of(self, table: Table, row: Mapping[str, Value]) -> Any:
        return name_order(str(row["deck"])), name_order(str(row["card"]))

    def complete(self, table: Table, rules: Any, surroundings: Surroundings) -> None:
        sides = surroundings.names(self.side_names(table.name))
        for number, line in enumerate(getattr(rules, table.name)):
            if line.deck in ("", NONE):
                raise RowError(table.name, number, "each line must name its deck", "deck")
            if line.card == NONE:
                raise RowError(table.name, number, "each line must name a card", "card")
            line._side = line.deck if self.sides else sides.index(line.deck)

    def fault_in(self, cards: Sequence[int], side: str, rules: Any) -> str | None:
        """Why a list is not legal."""
        rows = getattr(rules, self.cards)
        if self.size and not self.size[0] <= len(cards) <= self.size[1]:
            fewest, most = self.size
            return (
                f"its size is {len(cards)}, and must be {fewest if fewest == most else f'{fewest} to {most}'}"
            )
        for card in dict.fromkeys(cards):
            if self.copies and cards.count(card) > self.copies:
                return (
                    f"it has {cards.count(card)} copies of {rows[card].name}, and the limit is {self.copies}"
                )
        if self.legal and not self.legal([rows[card] for card in cards], side):
            return "the game's function `legal` refuses it"
        return None


def deck_lists_of(rules: type[Record]) -> dict[str, DeckListsField]:
    declared = {name: table.declared for name, table in tables_of(rules).items()}
    return {name: each for name, each in declared.items() if isinstance(each, DeckListsField)}


def deck_lists(
    path: Path | str,
    help: str,
    *,
    cards: str = "cards",
    sides: str | None = None,
    size: int | tuple[int, int] | None = None,
    copies: int | None = None,
    legal: Legal | None = None,
    provenance: Provenance = "rulebook",
) -> Any:
    """Declare a `DeckLists` field of the rules, from a sheet with the columns `deck`, `card` and `copies`.

    Args:
        path: The file, as for `table`.
        help: What the lists are.
        cards: The name of the table that the column `card` names rows of.
        sides: The name of a table of heroes or factions, if `deck` names its rows. Without one, each name
            in that column is a side.
        size: The cards in a legal list, or the fewest and the most. `simkit build` needs it.
        copies: The most copies of one card in a legal list.
        legal: For any other rule, an ordinary Python function. It gets a list with a row of `cards` for each
            copy, and the side's name, and says whether that is legal.
        provenance: Where they come from, as for `table`.
    """
    sizes = (size, size) if isinstance(size, int) else size
    if sizes and not 0 < sizes[0] <= sizes[1]:
        raise TypeError(f"the size of {help!r} must be a number from 1, or the fewest and the most")
    return DeckListsField(
        (ROOM,),
        **source_of(path, help, provenance),
        cards=cards,
        sides=sides,
        size=sizes,
        copies=copies,
        legal=legal,
    )
