"""Making offers and judging them, each from its own side."""

from simkit.games.survival.cards import row_of
from simkit.games.survival.components import NONE, Rules
from simkit.games.survival.events import called_for
from simkit.games.survival.moves import Action
from simkit.games.survival.planner.mind import VITAL, Planner
from simkit.games.survival.planner.prices import price, to_get, to_give
from simkit.games.survival.state import MAX_OFFER, State
from simkit.games.survival.trading import tradable
from simkit.kit import Moves, amount_of, has, kind_of, members, not_inlined


def chance_of_holding(state: State, rules: Rules, seat: int, card: int) -> float:
    player = state.seats[seat]
    copies = player.banked[card] + player.hand_size * rules.resources[card].copies / rules.deck_size
    return copies / (1 + copies) if player.hand_size > 0 else 0


@not_inlined
def make_up_offer(state: State, rules: Rules, me: Planner, wanted: int, limit: float) -> None:
    """The most tempting spare cards whose price stays under the limit."""
    offer, total = me.offer, 0.0
    offer.wanted = wanted
    offer.cards.clear()
    for _ in range(MAX_OFFER):
        top, choice, its_cost = -VITAL, NONE, 0.0
        for card in members(state.seats[state.actor].in_hand & ~(1 << wanted)):
            cost = to_give(state, rules, me, card, len(offer.cards) > 0 and offer.cards[0] == card)
            # It takes the neighbour to want a card as much as it would want a first copy itself.
            appeal = me.generosity * price(state, rules, me, card, 1) - (cost if limit < VITAL else 0)
            if total + cost < limit and appeal > top:
                top, choice, its_cost = appeal, card, cost
        if choice != NONE:
            offer.cards.append(choice)
            total += its_cost


@not_inlined
def trade_for_later(state: State, rules: Rules, moves: Moves, me: Planner) -> int:
    """With nothing lacking: an offer for what it would most like to have, or NONE."""
    top, choice, wanted, worth = 0.0, NONE, 0, 0.0
    for move in moves:
        if kind_of(move) == Action.TRADE and me.last_haggled != state.turn:
            neighbour = amount_of(move)
            # Nobody parts with an artifact or a building for what it would pay, so it asks for supplies.
            for card in members(tradable(rules) & (rules.basics | me.survey.fuel) & ~me.asked[neighbour]):
                value = to_get(state, rules, me, card, 0)
                hope = value * chance_of_holding(state, rules, neighbour, card)
                if hope > top:
                    top, choice, wanted, worth = hope, move, card, value
    if worth > me.haggling + me.survey.card:
        make_up_offer(state, rules, me, wanted, worth - me.haggling)
        appeal = 0.0
        for card in me.offer.cards:
            appeal += price(state, rules, me, card, 1)
        # It makes no offer that it would itself refuse, were it the one with a copy to spare.
        if appeal >= price(state, rules, me, wanted, 2) + me.survey.rivalry * me.wariness:
            return choice
    me.last_haggled = state.turn
    return NONE


@not_inlined
def gain_from_accepting(state: State, rules: Rules, me: Planner) -> float:
    trade, gain = state.trade, 0.0
    for place, piece in enumerate(trade.offered):
        gain += to_get(
            state, rules, me, row_of(piece), place > 0 and row_of(trade.offered[0]) == row_of(piece)
        )
    is_needed = (
        has(called_for(state, rules), trade.wanted) and state.seats[state.active].banked[trade.wanted] == 0
    )
    favour = (me.wariness if me.survey.turns_left > 0 else me.last_wariness) + (
        me.ruthlessness if is_needed else 0
    )
    return gain - to_give(state, rules, me, trade.wanted, 0) - me.survey.rivalry * favour


def may_ask(rules: Rules, me: Planner, neighbour: int, card: int) -> bool:
    return has(tradable(rules) & ~me.asked[neighbour], card)
