"""Has a trainee go for a few cards throughout a game, whatever it thinks of them."""

from typing import Any, NamedTuple

from simkit.kit import NONE, Array, List, Moves, Record, field, item_of, kind_of

MOST_CARDS, MOST_KINDS = 3, 8


class Engine(NamedTuple):
    """Cards that may be worth more together than apart."""

    kinds: tuple[int, ...]  # of the moves that take one
    cards: tuple[int, ...]
    copies: int  # of each
    wait: int = 0  # its own decisions before it begins, in which it can earn the means


class ShoppingList(Record):
    kinds: List[int] = field(MOST_KINDS)
    cards: List[int] = field(MOST_CARDS)
    copies: int
    wait: int
    taken: Array[int] = field(MOST_CARDS)  # in this game


def write_down(shopping: Any, engine: Engine | None) -> None:
    shopping.kinds.clear()
    shopping.cards.clear()
    if engine:
        for kind in engine.kinds:
            shopping.kinds.append(kind)
        for card in engine.cards:
            shopping.cards.append(card)
        shopping.copies, shopping.wait = engine.copies, engine.wait


def next_purchase(shopping: ShoppingList, moves: Moves, decisions: int) -> int:
    """The place of a move that takes the card of which it has the fewest, or NONE. It counts as made."""
    if decisions <= shopping.wait:
        return NONE
    chosen, which, fewest = NONE, NONE, shopping.copies
    for number in range(len(shopping.cards)):
        for place in range(len(moves)):
            if item_of(moves[place]) == shopping.cards[number] and shopping.taken[number] < fewest:
                for kind in shopping.kinds:
                    if kind == kind_of(moves[place]):
                        chosen, which, fewest = place, number, shopping.taken[number]
    if chosen != NONE:
        shopping.taken[which] += 1
    return chosen
