"""The planner's answer to each kind of decision."""

from simkit.games.survival.components import Rules
from simkit.games.survival.moves import Action
from simkit.games.survival.planner.bargaining import gain_from_accepting
from simkit.games.survival.planner.conflict import attack_value, chance_of_success, loss_if_hit
from simkit.games.survival.planner.mind import Planner
from simkit.games.survival.planner.prices import cost_of, on_the_table, take_stock, to_give
from simkit.games.survival.planner.turn import take_turn
from simkit.games.survival.state import State, Step
from simkit.kit import (
    Moves,
    amount_of,
    best,
    consider,
    is_among,
    item_of,
    kind_of,
    move_of,
    not_inlined,
    question,
)


def choose(state: State, rules: Rules, moves: Moves, me: Planner) -> int:
    step, offer = question(state).label, me.offer
    if me.survey.turn != state.turn:
        take_stock(state, rules, me)
    if step == Step.TURN:
        move = take_turn(state, rules, moves, me)
        me.survey.known &= ~((kind_of(move) == Action.LAY) << item_of(move))  # a second copy is of no use
        return move
    if step == Step.ASK:
        me.asked[state.trade.neighbour] |= 1 << offer.wanted
        planned = move_of(Action.ASK, offer.wanted)
    elif step == Step.GIVE and len(state.trade.offered) < len(offer.cards):
        planned = move_of(Action.GIVE, offer.cards[len(state.trade.offered)])
    else:
        planned = -1
    if is_among(moves, planned):
        return planned
    for move in moves:
        consider(me, move, _value(state, rules, me, step, move))
    return best(me)


@not_inlined
def _value(state: State, rules: Rules, me: Planner, step: int, move: int) -> float:
    """Against passing or refusing, which is 0."""
    action, item, amount, assault = kind_of(move), item_of(move), amount_of(move), state.assault
    if action in (Action.PASS, Action.REFUSE, Action.ASK):
        return 0.0
    if step in (Step.DISCARD, Step.GIVE):
        return -1 - to_give(state, rules, me, item, 0)
    if step == Step.ANSWER:
        return gain_from_accepting(state, rules, me)
    if step == Step.TARGET:
        aim = item if action == Action.AIM else assault.item
        value = attack_value(state, rules, me, assault.verb, assault.amount, amount, aim)
        return value * chance_of_success(state, me, amount)
    if step in (Step.DEFEND, Step.DISRUPT):
        cost = cost_of(state, rules, me, rules.resources[item].options[amount], item)
        if step == Step.DEFEND:
            return loss_if_hit(state, rules, me) - cost
        return (
            attack_value(state, rules, me, assault.verb, assault.amount, assault.target, assault.item) - cost
        )
    return on_the_table(state, rules, me, item) * (1 if step == Step.MEND else -1)
