"""What must hold after every move: each card of both decks is in exactly one place."""

from simkit.games.survival.cards import held, on_table
from simkit.games.survival.components import Rules
from simkit.games.survival.effects import laid
from simkit.games.survival.state import Player, State, is_alive
from simkit.games.survival.trading import tradable
from simkit.kit import has


def invariants(state: State, rules: Rules) -> None:
    assert min(state.deck) >= 0 and sum(state.deck) == state.deck_size, "the deck's size is wrong"
    for card, row in enumerate(rules.resources):
        found = state.deck[card] + state.discards[card]
        for seat in range(state.players):
            found += state.seats[seat].hand[card] + state.seats[seat].table[card]
        for piece in state.trade.offered:
            found += piece == card
        for piece in state.played:
            found += piece == card
        assert found == row.copies, "a resource card is lost or made"
    for event, peril in enumerate(rules.events):
        found = state.event_deck[event] + state.on_show[event] + state.old_events[event]
        assert state.event_deck[event] >= 0 and found == peril.copies, "an event is lost or made"
        assert 0 <= state.unresolved[event] <= state.on_show[event], "an event is resolved too often"
        assert has(state.pending, event) == (state.unresolved[event] > 0), (
            "the set of pending events is wrong"
        )
    for seat in range(state.players):
        player = state.seats[seat]
        _check_player(player, rules)
        assert is_alive(state, seat) or player.hand_size + sum(player.table) == 0, "the dead hold cards"
    assert state.over or is_alive(state, state.actor), "a dead player is to act"


def _check_player(player: Player, rules: Rules) -> None:
    assert min(player.hand) >= 0 and min(player.banked) >= 0 and min(player.table) >= 0, "a count is negative"
    assert sum(player.banked) == player.banked_size == player.hand_size - sum(player.hand), (
        "a hand's size is wrong"
    )
    assert player.in_hand & ~tradable(rules) == 0, "an artifact is in a hand and not on the table"
    assert player.sideways & (player.upright | ~rules.strongholds) == 0, "a card cannot be sideways"
    for card in range(len(rules.resources)):
        assert has(player.in_hand, card) == (held(player, card) > 0), "the set of cards in hand is wrong"
        if has(laid(rules), card):
            assert on_table(player, card) == has(player.upright | player.sideways, card), (
                "a duplicate is laid"
            )
