"""Simple ways to play Wild Vikings, each one rule of thumb."""

from simkit.games.wild_vikings.model import SHIPS, Action, Rules, State
from simkit.games.wild_vikings.rules import usable_cards
from simkit.kit import Me, Moves, below, move_of, next_seat, parameter


def load_best_colour(state: State, me: Me) -> int:
    """The ship whose colour the hand holds most of."""
    hand = state.seats[state.actor].hand
    first = below(me.stream, 6)
    choice = top = -1
    for colour in range(SHIPS):
        # One of the six orders of the colours breaks ties, with no branch to guess wrong.
        rank = hand[colour] * SHIPS + _ORDERS[first][colour]
        choice = colour if rank > top else choice
        top = max(top, rank)
    return move_of(Action.LOAD, choice)


_ORDERS = ((0, 1, 2), (0, 2, 1), (1, 0, 2), (1, 2, 0), (2, 0, 1), (2, 1, 0))


def bid_or_pass(state: State, cards: int) -> int:
    return move_of(Action.BID, state.row[0], cards) if cards > state.bid else move_of(Action.PASS)


def thrifty(state: State, rules: Rules, moves: Moves, me: Me) -> int:
    if not state.in_auction:
        return load_best_colour(state, me)
    return bid_or_pass(state, min(state.bid + 1, state.cargo[state.row[0]], usable_cards(state, state.actor)))


class Plunderer(Me):
    at: int = parameter(3, "the smallest cargo worth a bid", low=1, high=1000)
    lead: int = parameter(
        9, "cards bid above the standing bid, while others are still to bid", low=1, high=1000
    )


def plunderer(state: State, rules: Rules, moves: Moves, me: Plunderer) -> int:
    if not state.in_auction:
        return load_best_colour(state, me)
    if state.cargo[state.row[0]] < me.at:
        return move_of(Action.PASS)
    return bid_or_pass(state, jump_bid(state, me.lead))


class Hoarder(Me):
    until: int = parameter(20, "saves its cards until this few jewels are left in the provisions", high=1000)
    bargain: float = parameter(1.02, "jewels for each card that tempt it before then", high=1000)


def hoarder(state: State, rules: Rules, moves: Moves, me: Hoarder) -> int:
    if not state.in_auction:
        return load_best_colour(state, me)
    cargo = state.cargo[state.row[0]]
    if state.supply <= me.until:
        return bid_or_pass(state, jump_bid(state, cargo))
    return bid_or_pass(state, jump_bid(state, 1) if cargo >= me.bargain * (state.bid + 1) else 0)


def jump_bid(state: State, lead: int) -> int:
    """As far above the standing bid as the hand allows; the last bidder need only raise by one."""
    is_last = next_seat(state, state.actor) == state.roller
    return min(state.bid + (1 if is_last else lead), usable_cards(state, state.actor))
