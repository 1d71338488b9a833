"""A game that only surveys its boards and rolls its dice, and notes each answer."""

from pathlib import Path

from simkit import kit

HERE = Path(__file__).parent
END = -9  # follows each list that is noted


class Town(kit.Place):
    toll: int = kit.column(1, "to enter it; 9 is a wall", optional=True)
    stops: bool = kit.column(False, "whether a piece must stop there", optional=True)


class Road(kit.Record):
    start: int = kit.column(0, "one end", holds="towns")
    end: int = kit.column(0, "the other", holds="towns")
    miles: int = kit.column(1, "its length", optional=True)


class Rules(kit.Record):
    budget: int = kit.setting(4, "movement points")
    towns: kit.Board[Town] = kit.board(HERE / "towns.csv", "a graph", links="roads", one_way=True, room=512)
    roads: list[Road] = kit.table(HERE / "roads.csv", "its roads", room=2048)
    isles: kit.Board[kit.Place] = kit.board(HERE / "isles.csv", "a graph with two-way links")
    hexes: kit.Board[kit.Hex] = kit.board(HERE / "hexes.csv", "hexes", room=128)
    rooks: kit.Board[kit.Square] = kit.board(HERE / "squares.csv", "squares", room=128)
    queens: kit.Board[kit.Square] = kit.board(HERE / "squares.csv", "squares", diagonals=True, room=128)
    track: kit.Board[kit.Space] = kit.board(HERE / "track.csv", "a track")
    ring: kit.Board[kit.Space] = kit.board(HERE / "track.csv", "a loop", loop=True)
    die: kit.Die[kit.Face] = kit.die(HERE / "die.csv", "a die")


class State(kit.GameState):
    pool: kit.Pool = kit.pool(Rules.die)


class Action(kit.Kinds):
    SURVEY = kit.kind("surveys")
    ROLL = kit.kind("rolls")


class Event(kit.Kinds):
    ANSWER = kit.kind("{amount}")
    ROLLED = kit.kind("rolls {item}", item="die")
    SWORDS = kit.kind("ends with {item} swords", item=("0", "1", "2", "3"))


def listed(places):
    yield from places
    yield END


def survey_towns(towns, budget):
    def cost(here, there):
        return None if towns[there].toll == 9 else towns[there].toll + here % 2

    def through(place):
        return not towns[place].stops

    for start in range(min(len(towns), 12)):
        yield from listed(towns.neighbours(start))
        yield from listed(sorted(towns.within(start, budget)))
        yield from listed(sorted(towns.within(start, budget, cost=cost, through=through)))
        for goal in range(len(towns)):
            way = towns.path(start, goal, cost=cost, through=through)
            yield from listed([towns.distance(start, goal), towns.link(start, goal)])
            yield from listed([kit.NONE] if way is None else way)
    for group in towns.groups(place for place, town in enumerate(towns) if town.toll < 3):
        yield from listed(sorted(group))


def survey_a_grid(grid):
    for place in range(len(grid)):
        yield from listed(grid.neighbours(place))
        yield from listed(sorted(there for line in grid.lines(place) for there in line))
        yield from listed([grid.in_a_row(place, lambda there: there % 3 > 0), grid.at(place - 5, 2)])


def survey(rules):
    yield from survey_towns(rules.towns, rules.budget)
    yield from survey_a_grid(rules.hexes)
    yield from listed([rules.track.ahead(1, 9), rules.ring.ahead(1, 9), rules.ring.ahead(0, -1)])


def roll_for_swords(state, rules, ctx):
    """Three dice, of which all but the swords are rolled once more."""
    sword, pool = rules.die.index("Sword"), state.pool
    pool.roll(ctx, rules.die, 3)
    while sword in pool.free:
        pool.keep(sword)
    pool.roll_again(ctx, rules.die)
    kit.note(ctx, Event.SWORDS, 0, pool.faces().count(sword))


def play(state, rules, ctx):
    state.turn = 1
    if kit.ask_move(0, Action.SURVEY, Action.ROLL) == Action.SURVEY:
        for answer in survey(rules):
            kit.note(ctx, Event.ANSWER, 0, 0, answer)
    else:
        kit.note(ctx, Event.ROLLED, 0, rules.die.roll(ctx))
        roll_for_swords(state, rules, ctx)


ATLAS = kit.Game(
    name="atlas",
    title="Atlas",
    help="It surveys its boards.",
    players=(1, 1),
    state=State,
    rules=Rules,
    actions=Action,
    events=Event,
    play=play,
    score=lambda state, rules, seat: 0,
    metrics=(
        kit.Metric("face", "the face of one roll", Event.ROLLED, "any", by_item=True),
        kit.Metric("swords", "swords after a second roll", Event.SWORDS, "any", by_item=True),
    ),
)
