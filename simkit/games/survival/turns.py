"""The flow of a turn: which moves the task on top allows, and what follows each."""

from simkit.games.survival import attacks, trading
from simkit.games.survival.cards import (
    can_pay,
    discard,
    from_hand,
    from_table,
    held,
    pay,
    to_table,
    turn_over,
)
from simkit.games.survival.components import NONE, Rules
from simkit.games.survival.effects import ask_to, can_play, carry_out, do_phrase, laid, play, ready
from simkit.games.survival.events import (
    called_for,
    die,
    is_missing,
    list_resolutions,
    skip_events_without_effect,
    tick_off,
)
from simkit.games.survival.moves import Action, Cause, Event
from simkit.games.survival.rounds import end_turn, has_outlasted_all
from simkit.games.survival.state import Player, State, Step, current_task, push
from simkit.games.survival.terms import Power, Verb
from simkit.kit import (
    Context,
    Moves,
    amount_of,
    append_if,
    has,
    item_of,
    kind_of,
    members,
    move_of,
    not_inlined,
    note,
)


def _list_each(cards: int, action: int, moves: Moves) -> None:
    for card in members(cards):
        moves.append(move_of(action, card))


@not_inlined
def legal(state: State, rules: Rules, moves: Moves) -> None:
    step, player = current_task(state).step, state.seats[state.actor]
    if step == Step.TURN:
        _list_free_moves(state, rules, player, moves)
    elif step == Step.DISCARD:
        cards = player.in_hand
        if current_task(state).verb == Verb.DISCARD:  # an effect, which spares the meal
            for amount in rules.meal.cost:
                cards &= ~((held(player, amount.card) <= amount.count) << amount.card)
        _list_each(cards, Action.DISCARD, moves)
    elif step == Step.ASK:
        _list_each(trading.tradable(rules), Action.ASK, moves)
    elif step == Step.GIVE:
        moves.append(move_of(Action.PASS))
        _list_each(player.in_hand, Action.GIVE, moves)
    elif step == Step.ANSWER:
        trading.list_replies(state, moves)
    elif step == Step.TARGET:
        attacks.list_targets(state, rules, moves)
    elif step in (Step.DEFEND, Step.DISRUPT):
        attacks.list_answers(
            state, rules, player, Power.DEFEND if step == Step.DEFEND else Power.DISRUPT, moves
        )
    elif step == Step.TOPPLE:
        _list_each(player.upright & rules.strongholds, Action.TOPPLE, moves)
    elif step == Step.DROP:
        _list_each(player.upright & rules.equipment, Action.DISCARD, moves)
    else:
        _list_each(player.sideways, Action.REPAIR, moves)
    if len(moves) == 0:
        moves.append(move_of(Action.PASS))  # an effect with nothing to act on


def _list_free_moves(state: State, rules: Rules, player: Player, moves: Moves) -> None:
    list_resolutions(state, rules, player, moves)
    _list_each(player.in_hand & laid(rules) & ~(player.upright | player.sideways), Action.LAY, moves)
    for card in members(ready(rules, player) & rules.playable & ~state.used):
        for number, option in enumerate(rules.resources[card].options):
            verb = option.conflict
            is_open = verb < Power.DEFEND and can_play(rules, player, card, option)
            if is_open and (verb == NONE or attacks.can_attack(state, rules, verb)):
                moves.append(move_of(Action.USE if has(laid(rules), card) else Action.PLAY, card, number))
    if player.sideways != 0 and can_pay(rules, player, rules.repair):
        _list_each(player.sideways, Action.REPAIR, moves)
    if not state.has_exchanged and player.hand_size >= rules.exchange_rate:
        for card in members(rules.basics & called_for(state, rules)):
            append_if(moves, move_of(Action.EXCHANGE, card), is_missing(state, rules, player, card))
    append_if(
        moves, move_of(Action.FEEL_LUCKY), not state.has_felt_lucky and player.hand_size >= rules.lucky_rate
    )
    trading.list_neighbours(state, rules, moves)


@not_inlined
def apply(state: State, rules: Rules, move: int, ctx: Context) -> None:
    task, action = current_task(state), kind_of(move)
    step = task.step
    if action in (Action.EAT, Action.STARVE, Action.SUCCUMB):
        _finish_turn(state, rules, move, ctx)
        return
    if step == Step.TURN:
        _make_free_move(state, rules, move, ctx)
    else:
        task.amount -= 1
        if task.amount == 0 or action == Action.PASS:
            state.tasks.pop()
        _answer(state, rules, step, move, ctx)
    if has_outlasted_all(state, rules):
        end_turn(state, rules, ctx)
        return
    while current_task(state).step == Step.PHRASE:
        do_phrase(state, rules, state.tasks.pop(), ctx)
    state.actor = current_task(state).seat
    skip_events_without_effect(state, rules, ctx)


def _finish_turn(state: State, rules: Rules, move: int, ctx: Context) -> None:
    if kind_of(move) == Action.EAT:
        pay(state, state.active, rules.meal, ctx)
    elif kind_of(move) == Action.STARVE:
        die(state, state.active, Cause.HUNGER, ctx)
    else:
        note(ctx, Event.KILLED_BY, state.active, item_of(move))
        die(state, state.active, Cause.EVENT, ctx)
    end_turn(state, rules, ctx)


def _make_free_move(state: State, rules: Rules, move: int, ctx: Context) -> None:
    seat, action, item, amount = state.active, kind_of(move), item_of(move), amount_of(move)
    player = state.seats[seat]
    if action == Action.RESOLVE:
        tick_off(state, item, ctx)
        carry_out(state, seat, rules.events[item].options[amount], ctx)
    elif action == Action.LAY:
        to_table(player, from_hand(player, item))
        state.used &= ~(1 << item)  # an earlier copy may have been used and lost
        note(ctx, Event.USED, seat, item, 1)
    elif action in (Action.PLAY, Action.USE):
        state.used |= (action == Action.USE) << item
        play(state, rules, seat, item, amount, ctx)
    elif action == Action.TRADE:
        trading.propose(state, amount, ctx)
    elif action == Action.REPAIR:
        pay(state, seat, rules.repair, ctx)
        turn_over(player, item)
    elif action == Action.EXCHANGE:
        state.has_exchanged = True
        note(ctx, Event.EXCHANGED, seat)
        push(state, Step.PHRASE, seat, 1, Verb.GAIN, item)
        ask_to(state, Step.DISCARD, seat, rules.exchange_rate)
    else:
        state.has_felt_lucky = True
        note(ctx, Event.FELT_LUCKY, seat)
        push(state, Step.PHRASE, seat, 1, Verb.DRAW)
        ask_to(state, Step.DISCARD, seat, rules.lucky_rate)


def _answer(state: State, rules: Rules, step: int, move: int, ctx: Context) -> None:
    player, action, item, amount = state.seats[state.actor], kind_of(move), item_of(move), amount_of(move)
    if action == Action.PASS:
        if step == Step.DEFEND:
            attacks.strike(state, rules, ctx)
    elif action == Action.DISCARD:
        discard(state, from_table(player, item) if step == Step.DROP else from_hand(player, item))
        note(ctx, Event.DISCARDED, state.actor, item)
    elif step == Step.ASK:
        state.trade.wanted = item
    elif step == Step.GIVE:
        state.trade.offered.append(from_hand(player, item))
    elif step == Step.ANSWER:
        trading.settle(state, rules, action == Action.ACCEPT, ctx)
    elif step == Step.TARGET:
        attacks.begin_attack(state, rules, amount, item, ctx)
    elif step == Step.DEFEND:
        attacks.defend(state, rules, item, amount, ctx)
    elif step == Step.DISRUPT:
        attacks.disrupt(state, rules, item, amount, ctx)
    else:
        turn_over(player, item)
