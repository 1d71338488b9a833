"""Redrawing what a seat cannot see: rivals' hands, the deck and the offering stack."""

from simkit.games.raiders.cards import insert
from simkit.games.raiders.components import Rules
from simkit.games.raiders.state import Pile, State
from simkit.kit import List, Stream, draw, not_inlined


@not_inlined
def _gather(cards: List[int], pile: Pile) -> None:
    for card in cards:
        pile.shuffled[card] += 1
    cards.clear()


@not_inlined
def _redeal(cards: List[int], count: int, pile: Pile, stream: Stream) -> None:
    size = sum(pile.shuffled)
    for dealt in range(count):
        insert(cards, draw(stream, pile.shuffled, size - dealt))


def resample(state: State, rules: Rules, seat: int, stream: Stream) -> None:
    for rival in range(state.players):
        if rival != seat:
            _gather(state.seats[rival].hand, state.deck)
            _gather(state.seats[rival].picked, state.deck)
    for pile in (state.deck, state.stack):
        _gather(pile.under, pile)
        size = sum(pile.shuffled)
        for dealt in range(pile.under_size):
            pile.under.append(draw(stream, pile.shuffled, size - dealt))
    for rival in range(state.players):
        if rival != seat:
            player = state.seats[rival]
            _redeal(player.hand, player.hand_size, state.deck, stream)
            _redeal(player.picked, player.picked_size, state.deck, stream)
