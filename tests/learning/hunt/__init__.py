"""Games that are easy for a player who reads things, and hard for one who knows them only by name."""

from enum import IntEnum
from pathlib import Path

from simkit import kit

HERE = Path(__file__).parent


class Clearing(kit.Square):
    pass


class Beast(kit.Record):
    worth: int = kit.column(0, "points for catching it")
    weight: int = kit.column(0, "which makes no difference")


class Errand(kit.Record):
    goal: int = kit.column(kit.NONE, "where it leads", holds="wood")


class Quarry(kit.Unit):
    is_asleep: bool


class Rules(kit.Record):
    wood: kit.Board[Clearing] = kit.board(HERE / "wood.csv", "where they hunt")
    beasts: list[Beast] = kit.table(HERE / "beasts.csv", "what they hunt")
    errands: list[Errand] = kit.table(HERE / "errands.csv", "where they may be sent")


class State(kit.GameState):
    at: int = kit.field(holds=Rules.wood)
    berries: list[int] = kit.field(per=Rules.wood)
    truffles: kit.Zone = kit.zone(Rules.wood, seen_by="nobody")
    elsewhere: kit.Zone = kit.zone(Rules.wood, seen_by="nobody")
    quarries: kit.Units[Quarry] = kit.units(Rules.beasts, on=Rules.wood, room=4)
    points: int


class Action(kit.Kinds):
    WALK = kit.kind("{seat} walks to {item}", item="wood")
    CATCH = kit.kind("{seat} catches {item}", item="quarries")
    TAKE = kit.kind("{seat} takes {item}", item="errands")
    POUNCE = kit.kind("{seat} pounces")
    WAIT = kit.kind("{seat} waits")
    DIG = kit.kind("{seat} digs at {item}", item="wood")


Source = IntEnum("Source", "WOOD", start=0)


def anywhere(rules, ctx):
    return kit.below(ctx.chance[Source.WOOD], len(rules.wood))


def play_walk(state, rules, ctx):
    """A point for reaching the berries by a shortest way."""
    state.at, goal = anywhere(rules, ctx), anywhere(rules, ctx)
    state.berries[goal] = 1
    for _ in range(rules.wood.distance(state.at, goal)):
        state.turn += 1
        state.at = kit.ask(0, Action.WALK, rules.wood.neighbours(state.at))
    state.points = state.berries[state.at]


def play_catch(state, rules, ctx):
    """Of four beasts, take one. Only a sleeping one counts."""
    state.turn = 1
    for _ in range(4):
        kind = kit.below(ctx.chance[Source.WOOD], len(rules.beasts))
        quarry = state.quarries.deploy(kind, kit.NONE, anywhere(rules, ctx))
        quarry.is_asleep = kit.below(ctx.chance[Source.WOOD], 2) == 1
    caught = kit.ask(0, Action.CATCH, state.quarries)
    best = max(rules.beasts[each.kind].worth * each.is_asleep for each in state.quarries)
    state.points = rules.beasts[caught.kind].worth * caught.is_asleep == best


def play_dig(state, rules, ctx):
    """One of four clearings hides a truffle."""
    state.turn = 1
    for place in range(4):
        kit.add_cards(place, state.elsewhere)
    kit.draw_cards(ctx, state.elsewhere, state.truffles)
    dug = kit.ask(0, Action.DIG, range(4))
    state.points = dug in state.truffles


def play_errand(state, rules, ctx):
    """Of three errands, take the nearest."""
    state.turn, state.at = 1, anywhere(rules, ctx)
    offered = [kit.below(ctx.chance[Source.WOOD], len(rules.errands)) for _ in range(3)]
    fewest = min(rules.wood.distance(state.at, rules.errands[each].goal) for each in offered)
    taken = kit.ask(0, Action.TAKE, offered)
    state.points = rules.wood.distance(state.at, rules.errands[taken].goal) == fewest


def play_pounce(state, rules, ctx):
    """Pounce only on a beast in the two top rows. No move names it."""
    state.turn = 1
    state.quarries.deploy(0, kit.NONE, anywhere(rules, ctx))
    pounces = kit.ask_move(0, Action.POUNCE, Action.WAIT) == Action.POUNCE
    state.points = pounces == (rules.wood[state.quarries[0].place].y < 2)


def play_herd(state, rules, ctx):
    """Four beasts wander, one at a time. The hunter has to walk to one of them three times running."""
    for _ in range(4):
        state.quarries.deploy(0, 0, anywhere(rules, ctx))
    state.points = 1
    for turn in range(3):
        state.turn += 1
        state.quarries[turn].place = anywhere(rules, ctx)
        state.at = kit.ask(0, Action.WALK, range(len(rules.wood)))
        state.points *= len(state.quarries.at(state.at)) > 0


def game_of(name, play):
    return kit.Game(
        name=name,
        title=name.title(),
        help="",
        players=(1, 1),
        kind="cooperative",
        state=State,
        rules=Rules,
        actions=Action,
        chance=Source,
        play=play,
        score=lambda state, rules, seat: state.points,
        winners=lambda state, rules: state.points,
    )


WALK, CATCH, DIG = game_of("walk", play_walk), game_of("catch", play_catch), game_of("dig", play_dig)
ERRAND, POUNCE = game_of("errand", play_errand), game_of("pounce", play_pounce)
HERD = game_of("herd", play_herd)
