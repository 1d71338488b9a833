"""The planner's own turn: take what is free, secure the events and the meal, then seek gain."""

from simkit.games.survival.cards import besides_the_meal, held
from simkit.games.survival.components import NONE, Option, Rules
from simkit.games.survival.moves import Action
from simkit.games.survival.planner.bargaining import (
    chance_of_holding,
    make_up_offer,
    may_ask,
    trade_for_later,
)
from simkit.games.survival.planner.conflict import best_attack
from simkit.games.survival.planner.mind import VITAL, Planner
from simkit.games.survival.planner.needs import draw_up_budget, gives, next_means, next_payment
from simkit.games.survival.planner.prices import (
    cheapest,
    cost_of,
    on_the_table,
    results_of,
    steals,
    unseen_card,
)
from simkit.games.survival.state import Player, State
from simkit.games.survival.terms import Verb
from simkit.kit import (
    Moves,
    amount_of,
    best,
    consider,
    has,
    is_among,
    item_of,
    kind_of,
    members,
    move_of,
    not_inlined,
)


def take_turn(state: State, rules: Rules, moves: Moves, me: Planner) -> int:
    player, move = state.seats[state.actor], NONE
    if state.pending & ~rules.deadly or player.upright & rules.playable & ~state.used:
        move = _free_gain(state, rules, moves, True)
    has_a_budget = move == NONE
    if has_a_budget:
        draw_up_budget(state, rules, me)
        move = _next_step(state, rules, moves, me)
    is_last_chance = kind_of(move) == Action.RESOLVE and not (
        state.has_resolved or rules.cards_between_events
    )
    if is_last_chance:
        play = _card_play(state, rules, moves, me, has_a_budget)
        if play == NONE:
            play = _free_gain(state, rules, moves, False)
        if play != NONE:
            return play
    return move


@not_inlined
def _card_play(state: State, rules: Rules, moves: Moves, me: Planner, has_a_budget: bool) -> int:
    """A card that is worth laying or playing before the events, or NONE."""
    has_a_card = False
    for move in moves:
        has_a_card |= kind_of(move) in (Action.LAY, Action.PLAY, Action.USE)
    if not has_a_card:
        return NONE
    if not has_a_budget:
        draw_up_budget(state, rules, me)
    if me.budget.lacking > 0:
        # It spends no card on anything else, since the exchange may need them all.
        if not me.budget.exchanges and _events_bring_a_card(state, rules):
            return next_means(state, rules, moves, me, 0)
        move = _cover_shortfall(state, rules, moves, me)
        can_wait = kind_of(move) == Action.FEEL_LUCKY  # for what the events may bring
        return NONE if can_wait else move
    move = next_means(state, rules, moves, me, 0)
    if move != NONE:
        return move
    consider(me, NONE, 0.0)
    for move in moves:
        is_a_play = kind_of(move) in (Action.PLAY, Action.USE)
        if is_a_play or (kind_of(move) == Action.LAY and not _would_be_lost(state, rules, item_of(move))):
            consider(me, move, _gain(state, rules, me, move))
    return best(me)


def _events_bring_a_card(state: State, rules: Rules) -> bool:
    for event in members(state.pending):
        options = rules.events[event].options
        if len(options) == 1 and gives(options[0]):
            return True
    return False


def _would_be_lost(state: State, rules: Rules, card: int) -> bool:
    """Whether an event would take this card from the table, where it would otherwise find nothing."""
    is_stronghold = has(rules.strongholds, card)
    if state.seats[state.actor].upright & (rules.strongholds if is_stronghold else rules.equipment):
        return False
    for event in members(state.pending):
        options = rules.events[event].options
        if len(options) == 1:
            for phrase in options[0].results:
                if phrase.verb == (Verb.TOPPLE if is_stronghold else Verb.DROP):
                    return True
    return False


def _next_step(state: State, rules: Rules, moves: Moves, me: Planner) -> int:
    move = NONE
    if me.budget.lacking > 0:
        move = _cover_shortfall(state, rules, moves, me)
    if move == NONE and me.budget.chosen:
        move = next_means(state, rules, moves, me, 0)
    if move == NONE and state.pending & rules.deadly:
        move = next_payment(state, rules, moves, me)
    if move != NONE:
        return move
    consider(me, moves[0], -10 * VITAL)  # in case all else is banned
    for move in moves:
        if kind_of(move) not in (Action.EXCHANGE, Action.TRADE):
            consider(me, move, _gain(state, rules, me, move))
    move = best(me)
    if kind_of(move) in (Action.EAT, Action.FEEL_LUCKY):
        trade = trade_for_later(state, rules, moves, me)
        return move if trade == NONE else trade
    return move


def _is_free(rules: Rules, player: Player, option: Option) -> bool:
    """Whether it takes nothing from the player as things stand."""
    free = len(option.cost) == 0 and option.conflict == NONE
    for phrase in option.results:
        if phrase.verb == Verb.LOSE:
            free &= held(player, phrase.item) == 0
        elif phrase.verb == Verb.DISCARD:
            free &= besides_the_meal(rules, player) == 0
        elif phrase.verb in (Verb.TOPPLE, Verb.DROP):
            free &= (
                player.upright & (rules.strongholds if phrase.verb == Verb.TOPPLE else rules.equipment) == 0
            )
    return free


def _free_gain(state: State, rules: Rules, moves: Moves, from_events_too: bool) -> int:
    player = state.seats[state.actor]
    for move in moves:
        action = kind_of(move)
        if action != Action.USE and not (action == Action.RESOLVE and from_events_too):
            continue
        item = item_of(move)
        options = rules.events[item].options if action == Action.RESOLVE else rules.resources[item].options
        if len(options) == 1 and _is_free(rules, player, options[0]):
            # The exchange sells only what is missing, so it may have to come before a gain that repairs.
            waits = False
            if action == Action.USE and player.sideways != 0:
                for amount in rules.repair.cost:
                    waits |= has(gives(options[0]), amount.card)
            if not waits:
                return move
    return NONE


@not_inlined
def _cover_shortfall(state: State, rules: Rules, moves: Moves, me: Planner) -> int:
    """Trade if that is cheaper than the exchange; with no exchange to fall back on, try anything."""
    missing, exchanges = me.budget.missing, me.budget.exchanges
    move = next_means(state, rules, moves, me, exchanges << missing)
    if move != NONE:
        return move
    top = 0.0
    for each in moves:
        if kind_of(each) == Action.TRADE and may_ask(rules, me, amount_of(each), missing):
            hope = chance_of_holding(state, rules, amount_of(each), missing)
            top, move = (hope, each) if hope > top else (top, move)
    if move != NONE:
        limit = me.urgency * cheapest(state, rules, me, rules.exchange_rate) if exchanges else VITAL
        make_up_offer(state, rules, me, missing, limit)
        return move
    if exchanges and is_among(moves, move_of(Action.EXCHANGE, missing)):
        return move_of(Action.EXCHANGE, missing)
    for each in moves:
        if kind_of(each) in (Action.PLAY, Action.USE):
            option = rules.resources[item_of(each)].options[amount_of(each)]
            brings_a_card = (steals(option) and me.aggression > 0) or _draws(option)
            if brings_a_card and cost_of(state, rules, me, option, item_of(each)) < VITAL:
                return each
    can_spare = cheapest(state, rules, me, rules.lucky_rate) < VITAL
    return move_of(Action.FEEL_LUCKY) if can_spare and is_among(moves, move_of(Action.FEEL_LUCKY)) else NONE


def _draws(option: Option) -> bool:
    found = False
    for phrase in option.results:
        found |= phrase.verb == Verb.DRAW
    return found


def _gain(state: State, rules: Rules, me: Planner, move: int) -> float:
    """Against ending the turn, which is 0."""
    action, item, amount = kind_of(move), item_of(move), amount_of(move)
    if action == Action.FEEL_LUCKY:
        hope = unseen_card(rules, me) + me.hunch
        is_hopeless = hope <= rules.lucky_rate * me.survey.card
        return -1.0 if is_hopeless else hope - cheapest(state, rules, me, rules.lucky_rate)
    if action == Action.LAY:
        # Laying comes first, since it may open other moves.
        value = on_the_table(state, rules, me, item) - me.survey.card
        return value + (10 if value > 0 else 0)
    if action == Action.REPAIR:
        return on_the_table(state, rules, me, item) - cost_of(state, rules, me, rules.repair, NONE)
    if action in (Action.PLAY, Action.USE):
        option = rules.resources[item].options[amount]
        attack = 0.0 if option.conflict == NONE else best_attack(state, rules, me, option)
        gain = attack + results_of(state, rules, me, option) - cost_of(state, rules, me, option, item)
        return gain - 1e-9
    if action == Action.RESOLVE:
        # A setback to the table comes before any building, and one to the hand after all else.
        option = rules.events[item].options[amount]
        topples = len(option.results) > 0 and option.results[0].verb in (Verb.TOPPLE, Verb.DROP)
        gain = results_of(state, rules, me, option) - cost_of(state, rules, me, option, NONE)
        return (20.0 if topples and len(rules.events[item].options) == 1 else 0) + max(gain, 1e-12 * gain)
    return 0.0
