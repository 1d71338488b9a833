"""A bot that builds when it can, and otherwise heads for an unfinished levee or the deepest water."""

from simkit import kit
from simkit.games.floodwatch.rules import BRIM, Action, Rules, State


def work_where_needed(state: State, rules: Rules, moves: kit.Moves, me: kit.Me) -> int:
    for move in moves:
        kit.consider(me, move, value_of(state, rules, move))
    return kit.best(me)


def value_of(state: State, rules: Rules, move: int) -> int:
    """Resting and rolling again are worth 0."""
    here, kind, item = state.at[state.actor], kit.kind_of(move), kit.item_of(move)
    if kind == Action.KEEP:
        return 1 if is_of_use(state, rules, here, rules.die[item].action) else -1
    if kind == Action.ROW:
        return pull(state, rules, item) - pull(state, rules, here)
    return 100 if kind in (Action.BUILD, Action.PUMP) else 0


def is_of_use(state: State, rules: Rules, here: int, action: str) -> bool:
    kept = sum(rules.die[face].action == action for face in state.dice.kept)
    if action == "pump":
        return kept < state.water[here] - 1
    if action == "row":
        return state.sandbags[here] == rules.towns[here].levee and kept < 2
    return action == "build" and state.sandbags[here] < rules.towns[here].levee


def pull(state: State, rules: Rules, place: int) -> int:
    """The greatest need of any town, less the way there."""
    towns = range(len(rules.towns))
    return max(need(state, rules, town) - 2 * rules.towns.distance(place, town) for town in towns)


def need(state: State, rules: Rules, town: int) -> int:
    if state.sandbags[town] < rules.towns[town].levee:
        return 10
    return 7 if state.water[town] == BRIM else 0
