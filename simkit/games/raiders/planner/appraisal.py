"""What a townsfolk card is worth, read from its row of the table."""

from simkit.games.raiders.components import Rules
from simkit.games.raiders.planner.mind import Planner
from simkit.games.raiders.state import Player, State
from simkit.games.raiders.terms import Ability, Deed, Goods
from simkit.kit import Effect, not_inlined


def appraise(state: State, rules: Rules, me: Planner, player: Player, card: int) -> None:
    if me.survey.appraised >> card & 1 == 0:
        me.survey.appraised |= 1 << card
        _appraise(state, rules, me, player, card)


@not_inlined
def _appraise(state: State, rules: Rules, me: Planner, player: Player, card: int) -> None:
    survey, row = me.survey, rules.townsfolk[card]
    value, alive, dead = survey.cards[card], survey.crew, 0.0
    for ability in row.ability:
        if Ability.DEATH_AVENGED <= ability.verb <= Ability.DEATH_SCORES:
            dead += _at_death(state, me, ability, row.strength)
        else:
            alive += _while_alive(me, player, ability)
    value.as_crew = alive + dead * me.death_perks * survey.horizon
    with_strength = value.as_crew + survey.strength * row.strength
    value.to_lose = with_strength - dead
    profit, action = with_strength - row.cost * survey.prices[Goods.SILVER].next, 0.0
    for deed in row.action:
        action += _at_the_town_hall(state, me, deed)
    value.in_hand = min(1.0, survey.turns_left) * max(0.0, me.hire_hope * profit, me.play_hope * action)


def _at_death(state: State, me: Planner, ability: Effect, strength: int) -> float:
    survey = me.survey
    if ability.verb == Ability.DEATH_RETURNS:
        return me.returning * (survey.card + me.hire_hope * survey.strength * strength)
    if ability.verb == Ability.DEATH_GAINS:
        return min(ability.amount, state.supply[ability.item]) * survey.prices[ability.item].next
    if ability.verb == Ability.DEATH_AVENGED:
        return ability.amount * harm(state, me, me.crew + me.recruit * me.strength)
    return float(ability.amount)


def harm(state: State, me: Planner, loss: float) -> float:
    """What one rival's loss is worth to the planner."""
    return me.spite * loss / (state.players - 1)


def _while_alive(me: Planner, player: Player, ability: Effect) -> float:
    survey, verb = me.survey, ability.verb
    lives, uses = 1 - (1 - min(1.0, me.end_perks)) * survey.horizon, me.village_perks * survey.horizon
    if verb <= Ability.LESS_GOLD:
        each = me.raid_points if verb == Ability.RAID_POINTS else me.strength
        each = me.raid_savings * me.provisions if verb == Ability.FEWER_PROVISIONS else each
        each = me.raid_savings * (1 + me.gold) if verb == Ability.LESS_GOLD else each
        value = each * survey.raids_ahead[ability.item]
    elif verb >= Ability.MORE_CARDS:
        value = uses * (me.village_cards * me.card if verb == Ability.MORE_CARDS else me.silver)
        value = uses * me.village_provisions * me.provisions if verb == Ability.MORE_PROVISIONS else value
    elif verb == Ability.END_POINTS:
        value = lives
    elif verb == Ability.END_BY_GOODS:
        value = lives * (player.goods[ability.item] + survey.horizon)
    elif verb == Ability.END_BY_OFFERINGS:
        value = lives * (player.offerings + 2 * survey.horizon)
    elif verb == Ability.REROLL:
        value = survey.strength / 2
    else:
        counted = player.armour if verb == Ability.STRENGTH_BY_ARMOUR else player.valkyries
        counted = max(3, len(player.crew) - 1) if verb == Ability.STRENGTH_BY_CREW else counted + 1
        value = survey.strength * counted / ability.other_amount
    return ability.amount * value


def _at_the_town_hall(state: State, me: Planner, deed: Effect) -> float:
    """Roughly, and for some later turn. deeds.py works out what it would do now."""
    prices, verb = me.survey.prices, deed.verb
    if verb in (Deed.GAIN, Deed.STEAL):
        return deed.amount * prices[deed.item].next
    if verb == Deed.EXCHANGE:
        return deed.other_amount * prices[deed.other].next - deed.amount * prices[deed.item].next
    if verb == Deed.TRIBUTE:
        return deed.amount * (state.players - 1) * prices[Goods.SILVER].next
    if verb == Deed.DRAW:
        return deed.amount * me.survey.card
    if verb in (Deed.STEAL_PLUNDER, Deed.GAIN_ARMOUR, Deed.OFFER, Deed.ANY_BUILDING, Deed.SWAP_CREW):
        return max(1, deed.amount) * prices[Goods.IRON].next
    return 0.0
