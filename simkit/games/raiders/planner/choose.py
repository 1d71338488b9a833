"""The planner's answer to each kind of decision."""

from simkit.games.raiders.components import Rules, battle_points
from simkit.games.raiders.moves import Action
from simkit.games.raiders.planner.appraisal import harm
from simkit.games.raiders.planner.buildings import imagine, try_hires, try_offerings
from simkit.games.raiders.planner.mind import HOPELESS, Planner
from simkit.games.raiders.planner.outlook import worth
from simkit.games.raiders.planner.survey import catch_up, take_stock
from simkit.games.raiders.planner.turn import best_use, follow_plan, plan_turn, replan_taking, take_spoils
from simkit.games.raiders.raids import strength_at
from simkit.games.raiders.scoring import score
from simkit.games.raiders.state import State, Step
from simkit.games.raiders.terms import NO_WORKER
from simkit.kit import Moves, Question, amount_of, best, consider, item_of, kind_of, not_inlined, question


def choose(state: State, rules: Rules, moves: Moves, me: Planner) -> int:
    asked = question(state)
    step = asked.label
    if step in (Step.USE, Step.TAKE):
        planned = follow_plan(state, moves, me, step == Step.TAKE, asked.about[0])
        if planned >= 0:
            return planned
    elif step == Step.MAKE_ROOM and kind_of(moves[0]) == Action.SKIP:
        return moves[0]  # given room in the crew, nobody is dismissed
    elif step == Step.STEAL_MORE:
        return moves[len(moves) - 1]
    if me.survey.turn == state.turn and state.turn > 0:
        catch_up(state, rules, me)
    else:
        take_stock(state, rules, me)
    if step == Step.TURN:
        return plan_turn(state, rules, moves, me)
    if step == Step.TAKE:
        return replan_taking(state, rules, me)
    favourite = _favourite(state, rules, me, asked)
    for move in moves:
        consider(me, move, -HOPELESS if move == favourite else _value(state, rules, me, asked, move))
    return best(me)


def _favourite(state: State, rules: Rules, me: Planner, asked: Question) -> int:
    """The best move, for decisions that are also made in imagination; otherwise -1."""
    choice, now = me.choice, me.survey.now
    choice.worth, choice.move = HOPELESS, -1
    if asked.label == Step.USE:
        best_use(state, rules, me, now, worth(me, now), asked.about[0], asked.about[1], choice)
    elif asked.label == Step.HIRE:
        try_hires(state, rules, me, now, asked.about[1], choice)
    elif asked.label == Step.OFFER:
        try_offerings(state, rules, me, now, asked.about[1], choice)
    return choice.move


@not_inlined
def _value(state: State, rules: Rules, me: Planner, asked: Question, move: int) -> float:
    action, item, amount = kind_of(move), item_of(move), amount_of(move)
    survey = me.survey
    if asked.label == Step.REROLL:
        return _after_reroll(state, rules, asked.about[0], move)
    if action == Action.SKIP:
        return 1000.0  # its favourite is banned
    if action == Action.VISIT:
        best_use(state, rules, me, survey.now, worth(me, survey.now), item, state.hall_worker, me.choice)
        return me.choice.worth
    if action in (Action.DISCARD, Action.RETURN, Action.PICK):
        return -survey.cards[item].in_hand
    if action in (Action.LOSE, Action.DISMISS):
        value = survey.cards[item]
        alive = value.as_crew + survey.strength * rules.townsfolk[item].strength
        return -value.to_lose if asked.label == Step.DIE else -alive
    after = imagine(me, survey.now)
    if action == Action.LOOT:
        take_spoils(state, rules, me, after, state.board[asked.about[0]][amount - 1])
    elif asked.label == Step.CLAIM:
        after.goods[item] += 1
    elif action == Action.PAY:
        after.goods[item] -= min(asked.about[1], after.goods[item])
    elif action in (Action.STEAL, Action.TARGET, Action.SWAP_WORKER, Action.TRADE):
        return _against_rival(state, rules, me, asked, move)
    return worth(me, after)


def _after_reroll(state: State, rules: Rules, place: int, move: int) -> float:
    settlement = rules.settlements[place]
    strength = strength_at(state.seats[state.actor], settlement) + sum(state.dice)
    if kind_of(move) == Action.SKIP:
        return battle_points(settlement, strength) + 1e-6
    total = 0
    for pips in rules.die:
        total += battle_points(settlement, strength - amount_of(move) + pips)
    return total / len(rules.die)


def _against_rival(state: State, rules: Rules, me: Planner, asked: Question, move: int) -> float:
    """What it gains comes first; then it picks on the leader."""
    action, item, rival = kind_of(move), item_of(move), state.seats[amount_of(move)]
    survey, value = me.survey, 0.01 * score(state, rules, amount_of(move))
    if action == Action.STEAL:
        stolen = min(asked.about[1], rival.goods[item])
        imagine(me, survey.now).goods[item] += stolen
        return value + worth(me, me.trial) + harm(state, me, stolen * survey.prices[item].next)
    if action == Action.SWAP_WORKER:
        # The rival's worker lands in the village, where the planner may be about to take it.
        swing = survey.workers[rival.worker] - survey.workers[state.village[item]]
        return value + swing * (1 + (survey.now.worker == NO_WORKER and item != state.placed))
    if action == Action.TRADE:
        return value - item
    return value + (rival.hand_size if asked.label == Step.SWAP_HANDS else 0)
