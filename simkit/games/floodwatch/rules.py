"""Roll the dice, keep some and roll again. Spend them to row, pump and build. Then the rain falls."""

from pathlib import Path

from simkit import kit

HERE = Path(__file__).parent
BRIM = 3  # the most water that a town holds


class Town(kit.Place):
    levee: int = kit.column(0, "sandbags that its levee needs", high=30)
    start: bool = kit.column(False, "whether a player may start there")


class Face(kit.Face):
    action: str = kit.column("none", "what it can be spent on", choices=("row", "pump", "build", "none"))


class Crew(kit.Record):
    dice: int = kit.column(4, "dice in a turn", low=1, high=8)
    rerolls: int = kit.column(1, "times that the dice may be rolled again", high=5)
    speed: int = kit.column(1, "steps for one die", low=1, high=5)
    pumps: int = kit.column(1, "water for one die", low=1, high=BRIM)
    builds: int = kit.column(1, "sandbags for one die", low=1, high=5)


class Rules(kit.Record):
    showers: int = kit.setting(2, "towns where it rains after each turn", low=1, high=6)
    floods: int = kit.setting(5, "floods that lose the game", low=1, high=30)
    towns: kit.Board[Town] = kit.board(HERE / "towns.csv", "the delta")
    die: kit.Die[Face] = kit.die(HERE / "die.csv", "the action die")
    crew: list[Crew] = kit.table(HERE / "crew.csv", "who can be played")


class State(kit.GameState):
    at: list[int] = kit.starts(Rules.towns, at_random=True)
    water: list[int] = kit.field(per=Rules.towns)
    sandbags: list[int] = kit.field(per=Rules.towns)
    floods: int
    dice: kit.Pool = kit.pool(Rules.die, room=8)
    clouds: kit.Zone = kit.zone(Rules.towns, seen_by="nobody")
    fallen: kit.Zone = kit.zone(Rules.towns)


class Action(kit.Kinds):
    KEEP = kit.kind("{seat} keeps {item}", item="die")
    REROLL = kit.kind("{seat} rolls the rest again")
    ROW = kit.kind("{seat} rows to {item}", item="towns")
    PUMP = kit.kind("{seat} pumps")
    BUILD = kit.kind("{seat} lays sandbags")
    REST = kit.kind("{seat} rests")


class Event(kit.Kinds):
    ROLLED = kit.kind("{seat} rolls {names}", item="die")
    PUMPED = kit.kind("", item="towns")
    RAINED = kit.kind("rain falls on {names}", item="towns")
    FLOODED = kit.kind("{item} floods", item="towns")


def play(state: State, rules: Rules, ctx: kit.Context) -> None:
    for town in range(len(rules.towns)):
        kit.add_cards(town, state.clouds)
    for seat in kit.turns(state):
        roll(state, rules, seat, ctx)
        spend(state, rules, seat, ctx)
        for _ in range(rules.showers):
            rain(state, rules, ctx)


def roll(state: State, rules: Rules, seat: int, ctx: kit.Context) -> None:
    crew, dice = rules.crew[state.role[seat]], state.dice
    dice.roll(ctx, rules.die, crew.dice)
    for _ in range(crew.rerolls):
        show_the_roll(state, seat, ctx)
        while (face := kit.ask(seat, Action.KEEP, dice.free, or_else=Action.REROLL)) != kit.NONE:
            dice.keep(face)
        dice.roll_again(ctx, rules.die)
    show_the_roll(state, seat, ctx)
    dice.release()


def show_the_roll(state: State, seat: int, ctx: kit.Context) -> None:
    for face in state.dice.free:
        kit.note(ctx, Event.ROLLED, seat, face)


def spend(state: State, rules: Rules, seat: int, ctx: kit.Context) -> None:
    """Each die pays for one action, and is then set aside."""
    crew = rules.crew[state.role[seat]]
    while (move := kit.ask_move(seat, actions(state, rules, seat), Action.REST)) != Action.REST:
        town = state.at[seat]
        if kit.kind_of(move) == Action.ROW:
            pay(state, rules, "row")
            state.at[seat] = kit.item_of(move)
        elif move == Action.PUMP:
            pay(state, rules, "pump")
            pumped = min(state.water[town], crew.pumps)
            state.water[town] -= pumped
            kit.note(ctx, Event.PUMPED, seat, town, pumped)
        else:
            pay(state, rules, "build")
            state.sandbags[town] = min(state.sandbags[town] + crew.builds, rules.towns[town].levee)
            if is_safe(state, rules):
                kit.end_game()


def actions(state: State, rules: Rules, seat: int) -> list[int]:
    town, showing = state.at[seat], [rules.die[face].action for face in state.dice.free]
    moves = []
    if "row" in showing:
        speed = rules.crew[state.role[seat]].speed
        moves += [kit.move_of(Action.ROW, goal) for goal in rules.towns.within(town, speed)]
    if "pump" in showing and state.water[town] > 0:
        moves.append(Action.PUMP)
    if "build" in showing and state.sandbags[town] < rules.towns[town].levee:
        moves.append(Action.BUILD)
    return moves


def pay(state: State, rules: Rules, action: str) -> None:
    state.dice.keep(next(face for face in state.dice.free if rules.die[face].action == action))


def rain(state: State, rules: Rules, ctx: kit.Context) -> None:
    """A town that is full floods. It drains, and each of its neighbours takes on water."""
    town = kit.draw_cards(ctx, state.clouds, state.fallen, reshuffle=state.fallen)
    kit.note(ctx, Event.RAINED, kit.NONE, town)
    if state.water[town] < BRIM:
        state.water[town] += 1
        return
    kit.note(ctx, Event.FLOODED, kit.NONE, town)
    state.floods += 1
    if state.floods >= rules.floods:
        kit.end_game()
    state.water[town] = 0
    for neighbour in rules.towns.neighbours(town):
        state.water[neighbour] = min(state.water[neighbour] + 1, BRIM)


def is_safe(state: State, rules: Rules) -> bool:
    return all(state.sandbags[town] == row.levee for town, row in enumerate(rules.towns))


def score(state: State, rules: Rules, seat: int) -> int:
    return sum(state.sandbags)
