"""Redrawing what a seat cannot see: the deck, and the deck's cards in rivals' hands."""

from simkit.games.survival.cards import held
from simkit.games.survival.components import Rules
from simkit.games.survival.state import State
from simkit.games.survival.trading import tradable
from simkit.kit import Stream, deal, has, move_all


def resample(state: State, rules: Rules, seat: int, stream: Stream) -> None:
    deck, kinds = state.deck, len(rules.resources)
    for rival in range(state.players):
        if rival != seat:
            move_all(state.seats[rival].hand, deck)
    # Artifacts that are kept on the table cannot be in a hand, so the seat holds them aside meanwhile.
    for card in range(kinds):
        if not has(tradable(rules), card):
            state.seats[seat].hand[card], deck[card] = deck[card], 0
    for rival in range(state.players):
        player = state.seats[rival]
        if rival != seat:
            deal(stream, deck, player.hand, player.hand_size - player.banked_size)
            player.in_hand = 0
            for card in range(kinds):
                player.in_hand |= (held(player, card) > 0) << card
    for card in range(kinds):
        if not has(tradable(rules), card):
            deck[card], state.seats[seat].hand[card] = state.seats[seat].hand[card], 0
