"""What cards are worth, read from their rows and from the events still to come."""

from math import sqrt

from simkit.games.survival.cards import besides_the_meal, held
from simkit.games.survival.components import NONE, Option, Rules
from simkit.games.survival.effects import laid
from simkit.games.survival.events import ignored_by
from simkit.games.survival.planner.mind import DEPTH, VITAL, Planner
from simkit.games.survival.state import State
from simkit.games.survival.terms import Power, Scope, Verb
from simkit.kit import clear, has, members, not_inlined, size_of


@not_inlined
def take_stock(state: State, rules: Rules, me: Planner) -> None:
    survey, player = me.survey, state.seats[state.actor]
    later, is_waiting = max(0, rules.rounds - state.round), has(state.waiting, state.actor)
    survey.turn, survey.turns_left = state.turn, later + is_waiting
    fodder = me.card * (1 + me.foresight * (survey.turns_left - 1)) / (1 + me.surplus * player.hand_size)
    survey.card = fodder if survey.turns_left > 0 else me.last_card
    survey.rivalry = me.spite / max(1, size_of(state.alive) - 1)
    survey.known = survey.fuel = me.budget.touched = 0
    clear(me.asked)
    for card in range(len(rules.resources)):
        survey.demand[card], survey.supply[card] = survey.turns_left * rules.resources[card].meal, 0
    for card in members(player.upright):
        for option in rules.resources[card].options:
            _expect(
                me,
                option,
                (survey.turns_left if len(option.cost) == 0 else 0) / len(rules.resources[card].options),
            )
            for amount in option.cost:
                survey.fuel |= 1 << amount.card
    sees_them = is_waiting and rules.event_scope == Scope.SHARED
    coming = later * (state.round + 1 + rules.rounds) // 2 + (
        state.round if is_waiting and (not sees_them) else 0
    )
    fresh = total = 0
    for event, row in enumerate(rules.events):
        fresh, total = fresh + state.event_deck[event], total + row.copies
    is_enough, ignored = coming <= fresh, ignored_by(rules, player.upright)
    each = coming / max(1, fresh if is_enough else total)
    for event, row in enumerate(rules.events):
        expected = (
            each * (state.event_deck[event] if is_enough else row.copies) + sees_them * state.on_show[event]
        )
        survey.events[event] = expected
        if expected > 0 and not has(ignored, event):
            for option in row.options:
                _expect(me, option, expected / len(row.options))


def _expect(me: Planner, option: Option, times: float) -> None:
    for amount in option.cost:
        me.survey.demand[amount.card] += times * amount.count
    for phrase in option.results:
        if phrase.verb == Verb.GAIN:
            me.survey.supply[phrase.item] += times * phrase.amount
        if phrase.verb == Verb.LOSE:
            me.survey.demand[phrase.item] += times * phrase.amount


def price(state: State, rules: Rules, me: Planner, card: int, nth: int) -> float:
    """Of the nth copy that is left once this turn is paid for."""
    if not has(me.survey.known, card):
        _appraise(state, rules, me, card)
    return me.survey.prices[card][max(0, min(nth, DEPTH))]


def spare(state: State, me: Planner, card: int) -> int:
    """How many copies the turn's budget leaves."""
    return held(state.seats[state.actor], card) + (
        min(0, me.budget.net[card]) if has(me.budget.touched, card) else 0
    )


def to_give(state: State, rules: Rules, me: Planner, card: int, after: int) -> float:
    """The price of parting with a copy, after so many others."""
    return price(state, rules, me, card, spare(state, me, card) - after)


def to_get(state: State, rules: Rules, me: Planner, card: int, after: int) -> float:
    return price(state, rules, me, card, max(0, spare(state, me, card)) + after + 1)


@not_inlined
def _appraise(state: State, rules: Rules, me: Planner, card: int) -> None:
    survey, row, player = me.survey, rules.resources[card], state.seats[state.actor]
    survey.known |= 1 << card
    prices, base, demand = survey.prices[card], survey.card + row.points, survey.demand[card]
    use = 0.0 if has(laid(rules), card) else _use_in_hand(state, rules, me, card)
    fade = 1 / (1 + me.glut)
    for nth in range(1, DEPTH + 1):
        prices[nth] = base + use
        use *= fade
    if has(laid(rules) & ~(player.upright | player.sideways), card):
        prices[1] += on_the_table(state, rules, me, card)
    if demand > 0:
        # The chance that later turns need this copy, as an S-shaped curve of how short it expects to be.
        income = survey.supply[card] + survey.turns_left * rules.draws * row.copies / rules.deck_size
        short, scale = demand - me.trust * income + me.buffer, 1 / (0.01 + me.doubt * sqrt(demand + income))
        for nth in range(1, DEPTH + 1):
            gap = (short - nth) * scale
            prices[nth] += me.reserve * min(1.0, demand) * (1 + gap / (0.6 + abs(gap))) / 2
    prices[0] = VITAL + prices[1]


def _use_in_hand(state: State, rules: Rules, me: Planner, card: int) -> float:
    # On its last turn an attack is now or never, but those who play after it may still strike.
    survey, use = me.survey, 0.0
    is_exposed = survey.turns_left > 0 or state.waiting & state.alive != 0 or state.actor != state.active
    for option in rules.resources[card].options:
        if option.conflict == Power.DEFEND:
            use = max(use, me.guard if is_exposed else 0)
        elif survey.turns_left > 0:
            use = max(use, me.thief if steals(option) else me.weapon)
    return use + (me.fuel if has(survey.fuel, card) and is_exposed else 0)


def steals(option: Option) -> bool:
    return option.conflict in (Power.BESIEGE, Power.STEAL_CARDS, Power.STEAL)


@not_inlined
def on_the_table(state: State, rules: Rules, me: Planner, card: int) -> float:
    survey, row, ability = me.survey, rules.resources[card], 0.0
    value = me.stronghold if has(rules.strongholds, card) else 0
    if survey.turns_left > 0 or state.waiting & state.alive != 0:
        value += me.protection * (has(rules.bulletproof, card) + has(rules.fortified, card))
    for event in members(row.ignores):
        value += me.immunity * survey.events[event]
    for option in row.options:
        cards = 0
        for phrase in option.results:
            if phrase.verb in (Verb.GAIN, Verb.DRAW):
                cards += phrase.amount
        for amount in option.cost:
            cards -= amount.count
        turns = survey.turns_left + (state.actor == state.active)
        ability = max(ability, me.production * cards * turns if option.conflict == NONE else me.arms)
    return me.building * (value + ability)


def unseen_card(rules: Rules, me: Planner) -> float:
    points = 0
    for card in members(rules.artifact_cards):
        points += rules.resources[card].points * rules.resources[card].copies
    return points / rules.deck_size + me.survey.card + (me.luck if me.survey.turns_left > 0 else 0)


@not_inlined
def cheapest(state: State, rules: Rules, me: Planner, count: int) -> float:
    """The price of the cards that it would discard first."""
    least = me.least
    for rank in range(count):
        least[rank] = 2 * VITAL
    for card in members(state.seats[state.actor].in_hand):
        for copy in range(min(count, held(state.seats[state.actor], card))):
            cost = to_give(state, rules, me, card, copy)
            for rank in range(count):
                least[rank], cost = min(least[rank], cost), max(least[rank], cost)
    total = 0.0
    for rank in range(count):
        total += least[rank]
    return total


@not_inlined
def cost_of(state: State, rules: Rules, me: Planner, option: Option, played: int) -> float:
    """`played` is the card whose option it is, or NONE."""
    from_hand = played != NONE and not has(laid(rules), played)
    total = to_give(state, rules, me, played, 0) if from_hand else 0.0
    for amount in option.cost:
        for paid in range(amount.count):
            total += to_give(state, rules, me, amount.card, paid + (from_hand and amount.card == played))
    return total


@not_inlined
def results_of(state: State, rules: Rules, me: Planner, option: Option) -> float:
    """What an option's phrases would gain or lose right now, attacks apart."""
    player, total = state.seats[state.actor], 0.0
    for phrase in option.results:
        verb, amount = phrase.verb, phrase.amount
        if verb == Verb.GAIN:
            total += amount * to_get(state, rules, me, phrase.item, amount // 2)
        elif verb == Verb.DRAW:
            total += amount * unseen_card(rules, me)
        elif verb == Verb.LOSE:
            for lost in range(min(amount, held(player, phrase.item))):
                total -= to_give(state, rules, me, phrase.item, lost)
        elif verb == Verb.DISCARD:
            total -= cheapest(state, rules, me, min(amount, besides_the_meal(rules, player)))
        elif verb == Verb.MEND:
            total += me.immunity * min(amount, size_of(player.sideways))
        elif verb in (Verb.TOPPLE, Verb.DROP):
            exposed = player.upright & (rules.strongholds if verb == Verb.TOPPLE else rules.equipment)
            total -= me.immunity * min(amount, size_of(exposed))
    return total
