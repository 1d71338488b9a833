"""What attacks gain, and what they cost their target."""

from simkit.games.survival.attacks import aims, rivals
from simkit.games.survival.cards import held, on_table
from simkit.games.survival.components import Option, Rules
from simkit.games.survival.planner.mind import VITAL, Planner
from simkit.games.survival.planner.prices import cheapest, on_the_table, to_get, to_give, unseen_card
from simkit.games.survival.scoring import score
from simkit.games.survival.state import Player, State
from simkit.games.survival.terms import Keeping, Power, Scope, Siege
from simkit.kit import has, members, not_inlined


def _unseen(player: Player) -> int:
    return player.hand_size - player.banked_size


def _guess_artifacts(rules: Rules, player: Player, unseen: int) -> float:
    """Points. Players spend their other cards, so a hand is about twice as rich as the deck."""
    points = 0.0
    for card in members(rules.artifact_cards):
        row = rules.resources[card]
        hidden = 2 * unseen * row.copies / rules.deck_size if rules.artifacts == Keeping.HAND else 0
        points += row.points * (on_table(player, card) + player.banked[card] + hidden)
    return points


@not_inlined
def attack_value(
    state: State, rules: Rules, me: Planner, verb: int, amount: int, seat: int, card: int
) -> float:
    """If it succeeds. `card` is what it is aimed at."""
    target, survey = state.seats[seat], me.survey
    artifacts = _guess_artifacts(rules, target, _unseen(target))
    rivalry = survey.rivalry * max(0.2, 1 + me.envy * (artifacts - score(state, rules, state.actor)))
    plays_again = state.round < rules.rounds or has(state.waiting, seat)
    loot = unseen_card(rules, me) * min(max(1, amount), target.hand_size)
    if verb == Power.SHOOT:
        value = rivalry * me.kill if target.upright & rules.bulletproof == 0 else 0
    elif verb == Power.DISABLE:
        value = on_the_table(state, rules, me, card)
        if has(state.waiting, seat) and rules.event_scope == Scope.SHARED:
            for event in members(rules.resources[card].ignores):
                value += me.reserve * state.on_show[event]
        value *= rivalry
    elif verb == Power.SEIZE:
        value = (1 + rivalry) * on_the_table(state, rules, me, card)
    elif verb == Power.BESIEGE:
        chance = min(1.0, artifacts) if rules.artifacts == Keeping.TABLE else artifacts / (0.5 + artifacts)
        value = (1 + rivalry) * (chance + (1 - chance) * loot) if rules.siege == Siege.STEAL else 0
        if plays_again and (not target.besieged) and (rules.trade_offers > 0):
            value += rivalry * me.blockade
    elif verb == Power.STEAL:
        likely = target.banked[card] + on_table(target, card)
        likely_too = _unseen(target) * rules.resources[card].copies / rules.deck_size
        value = (1 + rivalry) * min(amount, likely + likely_too) * to_get(state, rules, me, card, 0)
    else:
        value = loot * (rivalry + (verb == Power.STEAL_CARDS))
    return me.aggression * value


def chance_of_success(state: State, me: Planner, seat: int) -> float:
    return 1 / (1 + me.resistance * _unseen(state.seats[seat]))


@not_inlined
def best_attack(state: State, rules: Rules, me: Planner, option: Option) -> float:
    top, verb = 0.0, option.conflict
    for phrase in option.results:
        if phrase.verb == verb:
            for seat in members(rivals(state, state.actor)):
                for card in members(aims(rules, verb, state.seats[state.actor], state.seats[seat])):
                    aim = phrase.item if verb == Power.STEAL else card
                    value = attack_value(state, rules, me, verb, phrase.amount, seat, aim)
                    top = max(top, value * chance_of_success(state, me, seat))
    return top


@not_inlined
def loss_if_hit(state: State, rules: Rules, me: Planner) -> float:
    player, verb, card, amount = (
        state.seats[state.actor],
        state.assault.verb,
        state.assault.item,
        state.assault.amount,
    )
    if verb == Power.SHOOT:
        return 10 * VITAL
    if verb in (Power.DISABLE, Power.SEIZE):
        loss = on_the_table(state, rules, me, card)
    elif verb == Power.BESIEGE:
        loss = 1.0 if score(state, rules, state.actor) > 0 else unseen_card(rules, me)
        loss = (loss if rules.siege == Siege.STEAL else 0) + (me.blockade if me.survey.turns_left > 0 else 0)
    elif verb == Power.STEAL:
        copies = min(amount, held(player, card))
        loss = (
            copies * to_give(state, rules, me, card, 0)
            + on_table(player, card) * rules.resources[card].points
        )
    elif verb == Power.FORCE_DISCARD:
        loss = cheapest(state, rules, me, min(amount, player.hand_size))
    else:
        loss = min(amount, player.hand_size) * unseen_card(rules, me)
    return (
        me.defiance
        * loss
        * (1 + (me.survey.rivalry if verb not in (Power.DISABLE, Power.FORCE_DISCARD) else 0))
    )
