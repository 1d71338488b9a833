"""Attacks: choosing a target, the chain of defences and disruptions, and the blow."""

from collections.abc import Iterator

from simkit.games.survival.cards import (
    from_hand,
    from_table,
    held,
    on_table,
    pay,
    row_of,
    to_hand,
    to_table,
    turn_over,
)
from simkit.games.survival.components import NONE, Rules
from simkit.games.survival.effects import can_play, discard_from_hand, do_phrase, laid, put_into_play, ready
from simkit.games.survival.events import die
from simkit.games.survival.moves import Action, Cause, Event
from simkit.games.survival.scoring import end_turn, has_outlasted_all
from simkit.games.survival.state import Player, Source, State, Step
from simkit.games.survival.terms import Power, Shots, Siege
from simkit.kit import (
    Context,
    Effect,
    amount_of,
    ask_move,
    below,
    end_game,
    has,
    item_of,
    members,
    move_of,
    not_inlined,
    note,
)


def rivals(state: State, seat: int) -> int:
    return state.alive & ~(1 << seat)


def aims(rules: Rules, verb: int, attacker: Player, target: Player) -> int:
    """The cards that an attack could be aimed at; 1 if it is aimed at the player; 0 if it cannot be made."""
    if verb == Power.DISABLE:
        return target.upright & rules.strongholds
    if verb == Power.SEIZE:
        return target.upright & rules.equipment & ~attacker.upright
    if verb == Power.BESIEGE:
        return int(target.upright & rules.fortified == 0)
    return int(verb != Power.SHOOT or rules.rifle == Shots.KILLS)


def can_attack(state: State, rules: Rules, verb: int) -> bool:
    found = 0
    for rival in members(rivals(state, state.active)):
        found |= aims(rules, verb, state.seats[state.active], state.seats[rival])
    return found != 0 and state.round >= rules.first_attack_round


def attack(state: State, rules: Rules, seat: int, phrase: Effect, ctx: Context) -> None:
    assault = state.assault
    assault.verb, assault.item, assault.amount = phrase.verb, phrase.item, phrase.amount
    assault.disrupted = False
    move = ask_move(seat, _targets(state, rules), if_none=Action.PASS, label=Step.TARGET)
    if move == Action.PASS:
        return
    target = assault.target = amount_of(move)
    if assault.verb in (Power.DISABLE, Power.SEIZE):
        assault.item = item_of(move)
    note(ctx, Event.ATTACKED, seat, assault.verb - Power.BESIEGE)
    if assault.verb == Power.SHOOT and state.seats[target].upright & rules.bulletproof:
        note(ctx, Event.SHIELDED, target)
        return
    while _answer(state, rules, target, Power.DEFEND, ctx):
        if not _answer(state, rules, seat, Power.DISRUPT, ctx):
            return
    _strike(state, rules, ctx)
    if assault.verb == Power.FORCE_DISCARD:
        discard_from_hand(state, rules, target, min(assault.amount, state.seats[target].hand_size), NONE, ctx)
    if has_outlasted_all(state, rules):
        end_turn(state, rules, ctx)
        end_game()


def _targets(state: State, rules: Rules) -> Iterator[int]:
    verb = state.assault.verb
    action = Action.AIM if verb in (Power.DISABLE, Power.SEIZE) else Action.TARGET
    for rival in members(rivals(state, state.active)):
        for card in members(aims(rules, verb, state.seats[state.active], state.seats[rival])):
            yield move_of(action, card, rival)


def _answer(state: State, rules: Rules, seat: int, verb: int, ctx: Context) -> bool:
    """Whether the seat plays a card to DEFEND, or to DISRUPT."""
    step = Step.DEFEND if verb == Power.DEFEND else Step.DISRUPT
    move = ask_move(seat, Action.PASS, _answers(state, rules, state.seats[seat], verb), label=step)
    if move == Action.PASS:
        return False
    card = item_of(move)
    if verb == Power.DISRUPT:
        state.assault.disrupted = True
        state.used |= 1 << card & laid(rules)
    put_into_play(state, rules, seat, card, ctx)
    option = rules.resources[card].options[amount_of(move)]
    pay(state, seat, option, ctx)
    for phrase in option.results:
        do_phrase(state, rules, seat, phrase, ctx)
    return True


@not_inlined
def _answers(state: State, rules: Rules, player: Player, verb: int) -> Iterator[int]:
    cards = ready(rules, player)
    if verb == Power.DEFEND and state.assault.disrupted and not rules.rifle_after_disrupt:
        cards &= ~laid(rules)
    if verb == Power.DISRUPT:
        cards &= ~state.used
    for card in members(cards):
        for number, option in enumerate(rules.resources[card].options):
            if option.conflict == verb and can_play(rules, player, card, option):
                yield move_of(Action.DEFEND if verb == Power.DEFEND else Action.DISRUPT, card, number)


@not_inlined
def _strike(state: State, rules: Rules, ctx: Context) -> None:
    verb, card, seat = state.assault.verb, state.assault.item, state.assault.target
    attacker, target = state.seats[state.active], state.seats[seat]
    note(ctx, Event.HIT, state.active, verb - Power.BESIEGE)
    if verb == Power.SHOOT:
        die(state, seat, Cause.SHOT, ctx)
    elif verb == Power.DISABLE:
        if has(target.upright, card):  # a cancelled defence may have cost it already
            turn_over(target, card)
            note(ctx, Event.DISABLED, seat, card)
    elif verb == Power.SEIZE:
        if has(target.upright, card):
            to_table(attacker, from_table(target, card))
            note(ctx, Event.STOLE, state.active, card)
    elif verb == Power.BESIEGE:
        target.besieged = True
        if rules.siege == Siege.STEAL:
            _steal(state, rules, target, _best_artifact(rules, target), ctx)
        note(ctx, Event.BESIEGED, seat)
    elif verb in (Power.STEAL, Power.STEAL_CARDS):
        for _ in range(state.assault.amount):
            _steal(state, rules, target, card if verb == Power.STEAL else NONE, ctx)


def _best_artifact(rules: Rules, player: Player) -> int:
    found = NONE
    for card in members(rules.artifact_cards):
        is_better = found == NONE or rules.resources[card].points > rules.resources[found].points
        found = card if is_better and held(player, card) + on_table(player, card) > 0 else found
    return found


@not_inlined
def _steal(state: State, rules: Rules, target: Player, card: int, ctx: Context) -> None:
    """One copy of a card, or with NONE a random one from the hand."""
    if card == NONE:
        if target.hand_size == 0:
            return
        place = below(ctx.chance[Source.THEFTS], target.hand_size)
        for each in members(target.in_hand):
            card = each if place >= 0 else card
            place -= held(target, each)
    if held(target, card) > 0:
        piece = from_hand(target, card)
    elif has(rules.artifact_cards, card) and on_table(target, card) > 0:
        piece = from_table(target, card)
    else:
        return
    to_hand(rules, state.seats[state.active], piece)
    note(ctx, Event.STOLE, state.active, row_of(piece))
