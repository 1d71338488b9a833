"""A turn: play cards, resolve the events, and then eat or die."""

from collections.abc import Iterator

from simkit.games.survival import attacks, trading
from simkit.games.survival.cards import can_pay, draw_cards, from_hand, gain, pay, to_table, turn_over
from simkit.games.survival.components import NONE, Option, Rules
from simkit.games.survival.effects import can_play, discard_from_hand, do_phrase, laid, put_into_play, ready
from simkit.games.survival.events import (
    called_for,
    die,
    is_missing,
    resolutions,
    tick_off,
)
from simkit.games.survival.moves import Action, Cause, Event
from simkit.games.survival.state import Player, State, Step
from simkit.games.survival.terms import Power
from simkit.kit import Context, amount_of, ask_move, has, item_of, kind_of, members, move_of, note


def take_turn(state: State, rules: Rules, seat: int, ctx: Context) -> None:
    player = state.seats[seat]
    while True:
        move = ask_move(seat, _free_moves(state, rules, player), label=Step.TURN)
        action, item, amount = kind_of(move), item_of(move), amount_of(move)
        if action in (Action.EAT, Action.STARVE, Action.SUCCUMB):
            _eat_or_die(state, rules, seat, move, ctx)
            return
        if action == Action.RESOLVE:
            state.has_resolved = True
            tick_off(state, item, ctx)
            _carry_out(state, rules, seat, rules.events[item].options[amount], ctx)
        elif action == Action.LAY:
            to_table(player, from_hand(player, item))
            state.used &= ~(1 << item)  # an earlier copy may have been used and lost
            note(ctx, Event.USED, seat, item, 1)
        elif action in (Action.PLAY, Action.USE):
            state.used |= (action == Action.USE) << item
            put_into_play(state, rules, seat, item, ctx)
            _carry_out(state, rules, seat, rules.resources[item].options[amount], ctx)
        elif action == Action.TRADE:
            trading.propose(state, rules, seat, amount, ctx)
        elif action == Action.REPAIR:
            pay(state, seat, rules.repair, ctx)
            turn_over(player, item)
        elif action == Action.EXCHANGE:
            state.has_exchanged = True
            note(ctx, Event.EXCHANGED, seat)
            discard_from_hand(state, rules, seat, rules.exchange_rate, NONE, ctx)
            gain(state, rules, seat, item, 1, ctx)
        else:
            state.has_felt_lucky = True
            note(ctx, Event.FELT_LUCKY, seat)
            discard_from_hand(state, rules, seat, rules.lucky_rate, NONE, ctx)
            draw_cards(state, rules, seat, 1, ctx)


def _free_moves(state: State, rules: Rules, player: Player) -> Iterator[int]:
    yield from resolutions(state, rules, player)
    if rules.cards_between_events or not state.has_resolved:
        yield from _card_plays(state, rules, player)
    if player.sideways != 0 and can_pay(rules, player, rules.repair):
        for card in members(player.sideways):
            yield move_of(Action.REPAIR, card)
    if not state.has_exchanged and player.hand_size >= rules.exchange_rate:
        for card in members(rules.basics & called_for(state, rules)):
            yield move_of(Action.EXCHANGE, card) if is_missing(state, rules, player, card) else NONE
    yield Action.FEEL_LUCKY if not state.has_felt_lucky and player.hand_size >= rules.lucky_rate else NONE
    yield from trading.proposals(state, rules)


def _card_plays(state: State, rules: Rules, player: Player) -> Iterator[int]:
    for card in members(player.in_hand & laid(rules) & ~(player.upright | player.sideways)):
        yield move_of(Action.LAY, card)
    for card in members(ready(rules, player) & rules.playable & ~state.used):
        for number, option in enumerate(rules.resources[card].options):
            verb = option.conflict
            is_open = verb < Power.DEFEND and can_play(rules, player, card, option)
            if is_open and (verb == NONE or attacks.can_attack(state, rules, verb)):
                yield move_of(Action.USE if has(laid(rules), card) else Action.PLAY, card, number)


def _carry_out(state: State, rules: Rules, seat: int, option: Option, ctx: Context) -> None:
    """Pay for an option of a card or an event, and then do each of its phrases."""
    pay(state, seat, option, ctx)
    for phrase in option.results:
        if Power.BESIEGE <= phrase.verb < Power.DEFEND:
            attacks.attack(state, rules, seat, phrase, ctx)
        else:
            do_phrase(state, rules, seat, phrase, ctx)


def _eat_or_die(state: State, rules: Rules, seat: int, move: int, ctx: Context) -> None:
    if kind_of(move) == Action.EAT:
        pay(state, seat, rules.meal, ctx)
    elif kind_of(move) == Action.STARVE:
        die(state, seat, Cause.HUNGER, ctx)
    else:
        note(ctx, Event.KILLED_BY, seat, item_of(move))
        die(state, seat, Cause.EVENT, ctx)
