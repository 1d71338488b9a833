"""A bot that plays its dearest card, makes good trades, and otherwise attacks its rival."""

from simkit import kit
from simkit.games.gauntlet.model import Action, Fighter, Rules, State, Verb


def trade_and_race(state: State, rules: Rules, moves: kit.Moves, me: kit.Me) -> int:
    for move in moves:
        kit.consider(me, move, value_of(state, rules, move))
    return kit.best(me)


def value_of(state: State, rules: Rules, move: int) -> int:
    """Ending the turn is worth 0."""
    kind, item, amount = kit.kind_of(move), kit.item_of(move), kit.amount_of(move)
    if kind == Action.PLAY:
        return -1 if would_be_wasted(state, rules, item) else 100 + rules.cards[item].cost
    if kind == Action.AIM:
        target = state.units.numbered(item)
        return rules.cards[target.kind].cost + (20 if amount >= target.health else 0)
    if kind == Action.FIGHT:
        return value_of_a_trade(rules, state.units.numbered(item), state.units.numbered(amount))
    if kind == Action.RAID:
        ready = sum(unit.attack for unit in state.units.of(state.actor) if unit.is_ready)
        return 200 if ready >= state.seats[amount].life else 10
    return 0


def would_be_wasted(state: State, rules: Rules, card: int) -> bool:
    """Whether it is a spell that has too few units to work on."""
    row = rules.cards[card]
    if row.type != "spell" or len(row.on_play) != 1:
        return False
    verb = row.on_play[0].verb
    if verb == Verb.RALLY:
        return len(state.units.of(state.actor)) < 2
    return verb in (Verb.STRIKE, Verb.SWEEP) and not state.units.of(1 - state.actor)


def value_of_a_trade(rules: Rules, unit: Fighter, enemy: Fighter) -> int:
    kills, survives = unit.attack >= enemy.health, enemy.attack < unit.health
    profit = rules.cards[enemy.kind].cost - (0 if survives else rules.cards[unit.kind].cost)
    if kills and (survives or profit > 0):
        return 20 + profit
    return 1 if kills or survives else -1
