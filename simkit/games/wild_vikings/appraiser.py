"""The default player of Wild Vikings: it puts a price in jewels on each card, and bids for profit."""

from simkit.games.wild_vikings.model import SHIPS, Action, Card, Rules, State
from simkit.games.wild_vikings.rules import usable_cards
from simkit.kit import Me, Moves, best, consider, move_of, next_seat, parameter


class Appraiser(Me):
    """The defaults come from `simkit train`."""

    price: float = parameter(1.98, "worth of a card, in jewels to come for each card in play", high=10)
    duel: float = parameter(0.738, "what that is multiplied by with two players", high=10)
    joker: float = parameter(1.57, "worth of a joker, in colour cards", high=10)
    stranded: float = parameter(5.51, "jewels that it expects never to be sold", high=100)
    threat: float = parameter(0.55, "share of a rival's hand that it expects to be usable", high=1)
    doubt: float = parameter(0.301, "how fast the chance of being outbid falls with each card", high=2)
    patience: float = parameter(1.02, "what it expects a rival to pay for each jewel", high=10)
    spite: float = parameter(0.149, "gain from each card that it makes a rival pay", high=2)
    denial: float = parameter(0.172, "extra worth of a jewel kept from a rival who would lead it", high=5)
    par: float = parameter(
        0.719, "usable cards, against an average hand, that make a ship worth loading", high=2
    )
    hurry: float = parameter(0.463, "how much less a ship counts at the tail of the row", high=1)


def appraise(state: State, rules: Rules, moves: Moves, me: Appraiser) -> int:
    return choose_bid(state, rules, me) if state.in_auction else choose_ship(state, rules, me)


def mean_hand(state: State) -> float:
    held = 0
    for seat in range(state.players):
        held += state.seats[seat].hand_size
    return held / state.players


def card_worth(state: State, rules: Rules, me: Appraiser) -> float:
    """The jewels that a card kept now should buy later. It falls to nothing as the end nears."""
    waiting = state.cargo[state.row[1]] + state.cargo[state.row[2]]
    if state.selling_off:
        to_come = float(
            waiting if state.ships_to_sell == 2 else state.cargo[state.row[1]] * state.ships_to_sell
        )
    elif rules.final_auctions:
        to_come = float(state.supply + waiting)
    else:
        another_return = min(1.0, (state.supply + 1) * rules.returns_per_jewel)
        to_come = max(state.supply + waiting - me.stranded, 0.5 * waiting * another_return)
    price = me.price * (me.duel if state.players == 2 else 1.0)
    return price * to_come / (state.players * (1 + mean_hand(state) + state.supply * rules.draws_per_jewel))


def chance_to_stand(state: State, me: Appraiser, cards: int, cargo: int, worth: float) -> float:
    """The chance that nobody still to bid both can and will go above this many cards."""
    willing = min(1.0, max(0.0, 0.5 + 0.5 * (me.patience * cargo - worth * (cards + 1))))
    chance = 1.0
    seat = next_seat(state, state.actor)
    while seat != state.roller:
        able = 0.5 + me.doubt * (me.threat * state.seats[seat].hand_size - cards - 0.5)
        chance *= 1 - willing * min(1.0, max(0.0, able))
        seat = next_seat(state, seat)
    return chance


def choose_bid(state: State, rules: Rules, me: Appraiser) -> int:
    player, ship = state.seats[state.actor], state.row[0]
    cargo, worth = state.cargo[ship], card_worth(state, rules, me)
    prize = float(cargo)
    if state.bid > 0:
        ahead = state.seats[state.high_bidder].jewels + cargo >= player.jewels
        prize += me.denial * cargo * ahead / (state.players - 1)
    choice, top = move_of(Action.PASS), 0.0
    for cards in range(state.bid + 1, usable_cards(state, state.actor) + 1):
        cost = worth * (cards + (me.joker - 1) * max(0, cards - player.hand[ship]))
        stands = chance_to_stand(state, me, cards, cargo, worth)
        # A bid that is beaten costs nothing, and the rival pays more.
        gain = stands * (prize - cost) + (1 - stands) * me.spite * worth * (cards - state.bid)
        if gain > top:
            choice, top = move_of(Action.BID, ship, cards), gain
    return choice


def choose_ship(state: State, rules: Rules, me: Appraiser) -> int:
    """A ship that it is likely to win and that is likely to come home; with a weak hand, the reverse."""
    hand = state.seats[state.actor].hand
    par = me.par * mean_hand(state)
    returns = state.supply * rules.returns_per_jewel
    for place in range(SHIPS):
        ship = state.row[place]
        comes_home = 1.0 if rules.final_auctions else min(1.0, returns / (place + 1.5))
        edge = hand[ship] + hand[Card.JOKER] - par
        consider(me, move_of(Action.LOAD, ship), edge * comes_home * (1 - me.hurry * place / 2))
    return best(me)
