"""The deck lists that a game's sides bring, under some rules."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from simkit.engine import blame
from simkit.engine.ruleset import Ruleset
from simkit.errors import InputError
from simkit.kit import Game
from simkit.kit.deck_list import DeckListsField, deck_lists_of
from simkit.kit.settings import Value
from simkit.kit.tables import name_order


def _of_the_sides(game: Game) -> dict[str, DeckListsField]:
    return {
        name: each for name, each in deck_lists_of(game.rules).items() if each.side_names(name) == game.roles
    }


def has_lists(game: Game) -> bool:
    return bool(_of_the_sides(game))


class Lists:
    """For a game that has_lists(). A list has a card's number for each of its copies."""

    def __init__(self, ruleset: Ruleset) -> None:
        self.table, self.declared = next(iter(_of_the_sides(ruleset.game).items()))
        self._sides, self._cards = ruleset.names(ruleset.game.roles), ruleset.names(self.declared.cards)
        self._rules = ruleset.record()

    @cached_property
    def by_side(self) -> dict[str, tuple[int, ...]]:
        lines = getattr(self._rules, self.table)
        names = sorted(self._sides, key=name_order)
        return {name: tuple(sorted(lines.cards_of(self._sides.index(name)))) for name in names}

    @cached_property
    def cards_by_name(self) -> list[int]:
        """Every card, in an order that does not depend on its sheet's."""
        return sorted(range(len(self._cards)), key=lambda card: name_order(self._cards[card]))

    def fault_in(self, cards: Sequence[int], side: str) -> str | None:
        """Why a list is not legal."""
        try:
            return self.declared.fault_in(cards, side, self._rules)
        except Exception as error:  # the author's own function
            fault = blame.fault(error, blame.lines_in_traceback(error))
            raise InputError(f"the function legal(cards, side) of {self.table} failed: {fault}") from error

    def lines(self, cards: Sequence[int], deck: str) -> list[dict[str, Value]]:
        """As a sheet has them."""
        return [
            {"deck": deck, "card": self._cards[card], "copies": copies}
            for card, copies in Counter(cards).items()
        ]


def notes_on_lists(ruleset: Ruleset) -> list[str]:
    """Not errors, since a designer may be trying out a list or a cost."""
    if not has_lists(ruleset.game):
        return []
    lists = Lists(ruleset)
    faults = {side: lists.fault_in(cards, side) for side, cards in lists.by_side.items()}
    return [f"the list of {side} is not legal: {fault}." for side, fault in faults.items() if fault]
