"""The phrases of cards and events."""

from simkit.games.survival.cards import (
    besides_the_meal,
    can_pay,
    discard,
    draw_cards,
    from_hand,
    from_table,
    gain,
    held,
    put_down,
    turn_over,
)
from simkit.games.survival.components import NONE, Option, Rules
from simkit.games.survival.moves import Action, Event
from simkit.games.survival.state import Player, State, Step
from simkit.games.survival.terms import Verb
from simkit.kit import Context, Effect, ask, has, members, note, size_of


def laid(rules: Rules) -> int:
    """The cards that act from the table."""
    return rules.equipment | rules.strongholds


def ready(rules: Rules, player: Player) -> int:
    """The cards whose options a player has."""
    return player.upright | player.in_hand & ~laid(rules)


def can_play(rules: Rules, player: Player, card: int, option: Option) -> bool:
    return can_pay(rules, player, option, NONE if has(laid(rules), card) else card)


def put_into_play(state: State, rules: Rules, seat: int, card: int, ctx: Context) -> None:
    if not has(laid(rules), card):
        put_down(state, state.seats[seat], card)
    note(ctx, Event.USED, seat, card, 1)


def do_phrase(state: State, rules: Rules, seat: int, phrase: Effect, ctx: Context) -> None:
    """Any but an attack."""
    player, verb, amount = state.seats[seat], phrase.verb, phrase.amount
    if verb == Verb.GAIN:
        gain(state, rules, seat, phrase.item, amount, ctx)
    elif verb == Verb.DRAW:
        draw_cards(state, rules, seat, amount, ctx)
    elif verb == Verb.LOSE:
        lost = min(amount, held(player, phrase.item))
        for _ in range(lost):
            discard(state, from_hand(player, phrase.item))
        note(ctx, Event.LOST, seat, phrase.item, lost)
    elif verb == Verb.DISCARD:
        discard_from_hand(state, rules, seat, min(amount, besides_the_meal(rules, player)), verb, ctx)
    elif verb == Verb.TOPPLE:
        for left in range(min(amount, size_of(player.upright & rules.strongholds)), 0, -1):
            standing = player.upright & rules.strongholds
            turn_over(
                player, ask(seat, Action.TOPPLE, members(standing), label=Step.TOPPLE, about=(left, NONE))
            )
    elif verb == Verb.DROP:
        for left in range(min(amount, size_of(player.upright & rules.equipment)), 0, -1):
            equipment = player.upright & rules.equipment
            card = ask(seat, Action.DISCARD, members(equipment), label=Step.DROP, about=(left, NONE))
            discard(state, from_table(player, card))
            note(ctx, Event.DISCARDED, seat, card)
    elif verb == Verb.MEND:
        for left in range(min(amount, size_of(player.sideways)), 0, -1):
            card = ask(seat, Action.REPAIR, members(player.sideways), label=Step.MEND, about=(left, NONE))
            turn_over(player, card)


def discard_from_hand(state: State, rules: Rules, seat: int, count: int, verb: int, ctx: Context) -> None:
    """`verb` is DISCARD for an effect, which spares the meal, and otherwise NONE."""
    player = state.seats[seat]
    for left in range(count, 0, -1):
        card = ask(
            seat, Action.DISCARD, members(_spare(rules, player, verb)), label=Step.DISCARD, about=(left, verb)
        )
        discard(state, from_hand(player, card))
        note(ctx, Event.DISCARDED, seat, card)


def _spare(rules: Rules, player: Player, verb: int) -> int:
    cards = player.in_hand
    if verb == Verb.DISCARD:
        for amount in rules.meal.cost:
            cards &= ~((held(player, amount.card) <= amount.count) << amount.card)
    return cards
