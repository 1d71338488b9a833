"""Attacks: choosing a target, the chain of defences and disruptions, and the blow."""

from simkit.games.survival.cards import (
    from_hand,
    from_table,
    held,
    on_table,
    row_of,
    to_hand,
    to_table,
    turn_over,
)
from simkit.games.survival.components import NONE, Rules
from simkit.games.survival.effects import ask_to, can_play, laid, play, ready
from simkit.games.survival.events import die
from simkit.games.survival.moves import Action, Cause, Event
from simkit.games.survival.state import Player, Source, State, Step, push
from simkit.games.survival.terms import Power, Shots, Siege
from simkit.kit import Context, Moves, below, has, members, move_of, not_inlined, note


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


def list_targets(state: State, rules: Rules, moves: Moves) -> None:
    verb = state.assault.verb
    action = Action.AIM if verb in (Power.DISABLE, Power.SEIZE) else Action.TARGET
    for rival in members(rivals(state, state.active)):
        for card in members(aims(rules, verb, state.seats[state.active], state.seats[rival])):
            moves.append(move_of(action, card, rival))


def begin_attack(state: State, rules: Rules, target: int, card: int, ctx: Context) -> None:
    assault = state.assault
    assault.target = target
    if assault.verb in (Power.DISABLE, Power.SEIZE):
        assault.item = card
    note(ctx, Event.ATTACKED, state.active, assault.verb - Power.BESIEGE)
    if assault.verb == Power.SHOOT and state.seats[target].upright & rules.bulletproof:
        note(ctx, Event.SHIELDED, target)
    else:
        push(state, Step.DEFEND, target)


@not_inlined
def list_answers(state: State, rules: Rules, player: Player, verb: int, moves: Moves) -> None:
    """The ways to DEFEND or to DISRUPT."""
    moves.append(move_of(Action.PASS))
    cards = ready(rules, player)
    if verb == Power.DEFEND and state.assault.disrupted and not rules.rifle_after_disrupt:
        cards &= ~laid(rules)
    if verb == Power.DISRUPT:
        cards &= ~state.used
    for card in members(cards):
        for number, option in enumerate(rules.resources[card].options):
            if option.conflict == verb and can_play(rules, player, card, option):
                moves.append(move_of(Action.DEFEND if verb == Power.DEFEND else Action.DISRUPT, card, number))


def defend(state: State, rules: Rules, card: int, number: int, ctx: Context) -> None:
    push(state, Step.DISRUPT, state.active)
    play(state, rules, state.assault.target, card, number, ctx)


def disrupt(state: State, rules: Rules, card: int, number: int, ctx: Context) -> None:
    state.assault.disrupted = True
    state.used |= 1 << card & laid(rules)
    push(state, Step.DEFEND, state.assault.target)
    play(state, rules, state.active, card, number, ctx)


@not_inlined
def strike(state: State, rules: Rules, ctx: Context) -> None:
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
    elif verb == Power.FORCE_DISCARD:
        ask_to(state, Step.DISCARD, seat, min(state.assault.amount, target.hand_size))
    elif verb == Power.BESIEGE:
        target.besieged = True
        if rules.siege == Siege.STEAL:
            _steal(state, rules, target, _best_artifact(rules, target), ctx)
        note(ctx, Event.BESIEGED, seat)
    else:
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
