"""Playing a card or resolving an event: pay, then do each phrase in turn."""

from simkit.games.survival.cards import (
    besides_the_meal,
    can_pay,
    discard,
    draw_cards,
    from_hand,
    gain,
    held,
    pay,
    put_down,
)
from simkit.games.survival.components import NONE, Option, Rules
from simkit.games.survival.moves import Event
from simkit.games.survival.state import Player, State, Step, Task, push
from simkit.games.survival.terms import Power, Verb
from simkit.kit import Context, has, not_inlined, note, size_of


def laid(rules: Rules) -> int:
    """The cards that act from the table."""
    return rules.equipment | rules.strongholds


def ready(rules: Rules, player: Player) -> int:
    """The cards whose options a player has."""
    return player.upright | player.in_hand & ~laid(rules)


def can_play(rules: Rules, player: Player, card: int, option: Option) -> bool:
    return can_pay(rules, player, option, NONE if has(laid(rules), card) else card)


@not_inlined
def carry_out(state: State, seat: int, option: Option, ctx: Context) -> None:
    pay(state, seat, option, ctx)
    for place in range(len(option.results) - 1, -1, -1):
        phrase = option.results[place]
        push(state, Step.PHRASE, seat, phrase.amount, phrase.verb, phrase.item)


def play(state: State, rules: Rules, seat: int, card: int, number: int, ctx: Context) -> None:
    if not has(laid(rules), card):
        put_down(state, state.seats[seat], card)
    note(ctx, Event.USED, seat, card, 1)
    carry_out(state, seat, rules.resources[card].options[number], ctx)


def ask_to(state: State, step: int, seat: int, times: int, verb: int = NONE) -> None:
    if times > 0:
        push(state, step, seat, times, verb)


@not_inlined
def do_phrase(state: State, rules: Rules, task: Task, ctx: Context) -> None:
    seat, verb, item, amount = task.seat, task.verb, task.item, task.amount
    player = state.seats[seat]
    if verb == Verb.GAIN:
        gain(state, rules, seat, item, amount, ctx)
    elif verb == Verb.DRAW:
        draw_cards(state, rules, seat, amount, ctx)
    elif verb == Verb.LOSE:
        lost = min(amount, held(player, item))
        for _ in range(lost):
            discard(state, from_hand(player, item))
        note(ctx, Event.LOST, seat, item, lost)
    elif verb == Verb.DISCARD:
        ask_to(state, Step.DISCARD, seat, min(amount, besides_the_meal(rules, player)), verb)
    elif verb == Verb.TOPPLE:
        ask_to(state, Step.TOPPLE, seat, min(amount, size_of(player.upright & rules.strongholds)))
    elif verb == Verb.DROP:
        ask_to(state, Step.DROP, seat, min(amount, size_of(player.upright & rules.equipment)))
    elif verb == Verb.MEND:
        ask_to(state, Step.MEND, seat, min(amount, size_of(player.sideways)))
    elif verb < Power.DEFEND:
        assault = state.assault
        assault.verb, assault.item, assault.amount, assault.disrupted = verb, item, amount, False
        push(state, Step.TARGET, seat)
