"""The cheapest certain way through this turn's events and meal, or else the nearest miss."""

from simkit.games.survival.cards import can_pay, has_in_play, held
from simkit.games.survival.components import NONE, Option, Rules
from simkit.games.survival.effects import laid
from simkit.games.survival.events import ignored_by, is_missing
from simkit.games.survival.moves import Action
from simkit.games.survival.planner.mind import MAX_MEANS, MAX_WAYS, VITAL, Budget, Planner
from simkit.games.survival.planner.prices import price
from simkit.games.survival.state import Player, State
from simkit.games.survival.terms import Verb
from simkit.kit import Moves, avoids, copy, has, is_among, members, move_of, not_inlined

_IMPOSSIBLE = 9  # cards lacking


@not_inlined
def draw_up_budget(state: State, rules: Rules, me: Planner) -> None:
    player, ways = state.seats[state.actor], 1
    budget = me.budget
    me.means.clear()
    if state.pending & (rules.deadly | rules.spoiling) == 0 and can_pay(rules, player, rules.meal):
        budget.chosen = budget.touched = budget.lacking = 0
        for amount in rules.meal.cost:
            _change(budget, amount.card, -amount.count)
        return
    _list_means(state, rules, me, player)
    for event in members(state.pending & rules.deadly & rules.forked):
        for _ in range(state.unresolved[event]):
            ways = min(ways * len(rules.events[event].options), MAX_WAYS)
    me.has_a_choice = ways > 1 or len(me.means) > 0
    _weigh(state, rules, me, budget, 0, 0)
    for chosen in range(1 << len(me.means)):
        for way in range(chosen == 0, ways):
            _weigh(state, rules, me, me.trial, chosen, way)
            if me.trial.cost < me.budget.cost:
                copy(me.budget, me.trial)


def gives(option: Option) -> int:
    """The cards that an option gains, as bits."""
    cards = 0
    for phrase in option.results:
        cards |= (phrase.verb == Verb.GAIN) << phrase.item
    return cards


def _list_means(state: State, rules: Rules, me: Planner, player: Player) -> None:
    needed = 0
    for event in members(state.pending & rules.deadly):
        needed |= rules.events[event].helpers
    owned = player.upright | player.sideways
    for card in members(player.in_hand & (needed | rules.productive)):
        action = Action.LAY if has(laid(rules), card) else Action.PLAY
        owned |= (not avoids(me, move_of(action, card))) << card
    for card in members(owned & needed & ~player.upright):
        _add_means(me, card, NONE)
    for card in members(owned & rules.productive & ~state.used):
        for number, option in enumerate(rules.resources[card].options):
            if option.conflict == NONE and gives(option):
                for _ in range(1 if has(laid(rules), card) else held(player, card)):
                    _add_means(me, card, number)


def _add_means(me: Planner, card: int, option: int) -> None:
    if len(me.means) < MAX_MEANS:
        means = me.means.add()
        means.card, means.option = card, option


def _change(budget: Budget, card: int, by: int) -> None:
    budget.net[card] = (budget.net[card] if has(budget.touched, card) else 0) + by
    budget.touched |= 1 << card


def _book(rules: Rules, budget: Budget, option: Option, upright: int) -> None:
    if not has_in_play(rules, upright, option):
        budget.lacking += _IMPOSSIBLE
    budget.discards += option.cards
    budget.cost += option.cards / 4 + option.strongholds + option.equipment  # roughly
    for amount in option.cost:
        _change(budget, amount.card, -amount.count)
    for phrase in option.results:
        if phrase.verb == Verb.GAIN:
            _change(budget, phrase.item, phrase.amount)


@not_inlined
def _weigh(state: State, rules: Rules, me: Planner, budget: Budget, chosen: int, ways: int) -> None:
    player = state.seats[state.actor]
    budget.chosen, budget.ways, budget.touched, budget.lacking, budget.cost = chosen, ways, 0, 0, 0
    budget.discards = 0
    upright = _book_means(rules, me, player, budget)
    for event in members(state.pending & ~ignored_by(rules, upright)):
        options = rules.events[event].options
        for _ in range(state.unresolved[event]):
            if has(rules.deadly, event):
                ways, way = divmod(ways, len(options)) if ways else (0, 0)
                _book(rules, budget, options[way], upright)
            elif len(options) == 1:
                # A loss can wait until all else is paid, but not until after the meal.
                for phrase in options[0].results:
                    if phrase.verb == Verb.LOSE and rules.resources[phrase.item].meal > 0:
                        _change(budget, phrase.item, -phrase.amount)
    _book(rules, budget, rules.meal, upright)
    left = player.hand_size - budget.discards
    for card in members(budget.touched):
        net, after = budget.net[card], held(player, card) + budget.net[card]
        left += net - min(0, after)
        if after < 0:
            budget.lacking, budget.missing = budget.lacking - after, card
        if me.has_a_choice and net < 0 and not has(laid(rules), card):
            budget.cost -= net * price(state, rules, me, card, max(0, after) + 1)
    if left < 0:
        budget.lacking += _IMPOSSIBLE
    budget.exchanges = (
        budget.lacking == 1
        and not state.has_exchanged
        and left >= rules.exchange_rate
        and has(rules.basics, budget.missing)
        and is_missing(state, rules, player, budget.missing)
    )
    # Lacking anything costs more than any payment, and dying more than any exchange.
    if budget.lacking > 0:
        budget.cost += VITAL * budget.lacking * (1 if budget.exchanges else 10) - 0.001 * left


def _book_means(rules: Rules, me: Planner, player: Player, budget: Budget) -> int:
    """Returns the cards that would then be upright."""
    built = 0
    for place in members(budget.chosen):
        card = me.means[place].card
        if has(built, card):
            budget.lacking += _IMPOSSIBLE  # an ability serves once a turn
        built |= 1 << card & laid(rules)
        budget.cost += 0.01
        if has(player.sideways, card):
            _book(rules, budget, rules.repair, 0)
        elif not has(player.upright, card):
            _change(budget, card, -1)
    for place in members(budget.chosen):
        means = me.means[place]
        if means.option != NONE:
            _book(rules, budget, rules.resources[means.card].options[means.option], player.upright | built)
    return player.upright | built


@not_inlined
def next_means(state: State, rules: Rules, moves: Moves, me: Planner, holding_back: int) -> int:
    """The budget's next legal step, or NONE. Those that would gain a card in `holding_back` must wait."""
    player = state.seats[state.actor]
    for place in members(me.budget.chosen):
        card, number = me.means[place].card, me.means[place].option
        if has(laid(rules), card) and not has(player.upright, card):
            move = move_of(Action.REPAIR if has(player.sideways, card) else Action.LAY, card)
        elif gives(rules.resources[card].options[number]) & holding_back:
            continue
        else:
            move = move_of(Action.USE if has(laid(rules), card) else Action.PLAY, card, number)
        if is_among(moves, move):
            return move
    return NONE


@not_inlined
def next_payment(state: State, rules: Rules, moves: Moves, me: Planner) -> int:
    """The next event that the budget pays for, or NONE."""
    ways = me.budget.ways
    for event in members(state.pending & rules.deadly):
        count = len(rules.events[event].options)
        for _ in range(state.unresolved[event]):
            ways, way = divmod(ways, count) if ways else (0, 0)
            move = move_of(Action.RESOLVE, event, way)
            if is_among(moves, move):
                return move
    return NONE
