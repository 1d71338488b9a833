"""A bot that looks one scoring ahead."""

from simkit import kit
from simkit.games.fenland.rules import Action, Rules, State, reach


def grab_points(state: State, rules: Rules, moves: kit.Moves, me: kit.Me) -> int:
    for move in moves:
        kit.consider(me, move, value_of(state, rules, move))
    return kit.best(me)


def value_of(state: State, rules: Rules, move: int) -> float:
    seat, kind, item = state.actor, kit.kind_of(move), kit.item_of(move)
    if kind == Action.RECRUIT:
        return 0.6 * rules.factions[state.role[seat]].recruits + 0.05 * rules.hexes[item].value
    if kind == Action.MARCH:
        sizes, goals = range(1, state.troops[item][seat] + 1), reach(state, rules, seat, item)
        return max(
            gain(state, rules, item, -size) + max(gain(state, rules, goal, size) for goal in goals)
            for size in sizes
        )
    if kind == Action.SEND:
        start, size = kit.question(state).about[0], kit.amount_of(move)
        return gain(state, rules, start, -size) + gain(state, rules, item, size)
    if kind == Action.ATTACK:
        return -1.0 if rules.factions[state.role[item]].armour > 1 else 1.0
    return 0.0


def gain(state: State, rules: Rules, place: int, more: int) -> float:
    """From having so many more troops on a hex, or fewer."""
    mine = state.troops[place][state.actor]
    theirs = max(state.troops[place][rival] for rival in kit.rivals_of(state, state.actor))
    return rules.hexes[place].value * (part_won(mine + more, theirs) - part_won(mine, theirs))


def part_won(mine: int, theirs: int) -> float:
    """A wider lead is a little safer."""
    if mine > theirs:
        return 1 + 0.05 * min(mine - theirs, 3)
    return 0.5 if mine == theirs > 0 else 0.0
