"""March, fight and recruit. After each round, every hex scores for whoever has the most troops there."""

from collections.abc import Iterator
from itertools import product
from pathlib import Path

from simkit import kit

HERE = Path(__file__).parent


class Terrain(kit.Record):
    cost: int = kit.column(1, "movement points to enter it", low=1, high=9)
    cover: int = kit.column(0, "free shields for a defender", high=9)
    muster: bool = kit.column(False, "whether troops can be recruited there")


class Hex(kit.Hex):
    terrain: int = kit.column("plain", "its terrain", holds="terrains")
    value: int = kit.column(0, "points for the majority", high=99)
    start3: int = kit.column(0, "the seat that starts there with three players", high=3)
    start4: int = kit.column(0, "the seat that starts there with four players", high=4)


class Faction(kit.Record):
    troops: int = kit.column(5, "troops at the start", low=1, high=20)
    recruits: int = kit.column(2, "troops for one recruit action", high=20)
    speed: int = kit.column(2, "movement points", high=9)
    attack_dice: int = kit.column(0, "extra dice when it attacks", high=9)
    armour: int = kit.column(0, "free shields when it defends", high=9)


class Face(kit.Face):
    swords: int = kit.column(0, "hits", high=9)
    shields: int = kit.column(0, "hits blocked", high=9)


class Rules(kit.Record):
    rounds: int = kit.setting(3, "rounds, each with a scoring", low=1, high=20)
    actions: int = kit.setting(5, "turns for each player in a round", low=1, high=20)
    supply: int = kit.setting(20, "troops in a faction's box", low=1, high=50)
    terrains: list[Terrain] = kit.table(HERE / "terrains.csv", "the kinds of terrain")
    hexes: kit.Board[Hex] = kit.board(HERE / "hexes.csv", "the map")
    factions: list[Faction] = kit.table(HERE / "factions.csv", "who can be played")
    die: kit.Die[Face] = kit.die(HERE / "die.csv", "the combat die")

    def terrain_at(self, place: int) -> Terrain:
        return self.terrains[self.hexes[place].terrain]


class State(kit.GameState):
    troops: list[list[int]] = kit.field(per=(Rules.hexes, "seat"))
    home: list[int] = kit.starts(Rules.hexes, {3: "start3", 4: "start4"})
    points: list[int] = kit.field(per="seat")


class Action(kit.Kinds):
    RECRUIT = kit.kind("{seat} recruits at {item}", item="hexes")
    MARCH = kit.kind("{seat} marches from {item}", item="hexes")
    SEND = kit.kind("{seat} sends {amount:troop} to {item}", item="hexes")
    ATTACK = kit.kind("{seat} attacks {item}", item="seat")
    PASS = kit.kind("{seat} passes")


class Event(kit.Kinds):
    KILLED = kit.kind("{seat} loses {amount:troop} at {item}", item="hexes")
    SCORED = kit.kind("{seat} scores {amount} for {item}", item="hexes")
    HELD = kit.kind("", item="hexes")


def play(state: State, rules: Rules, ctx: kit.Context) -> None:
    for seat, home in enumerate(state.home):
        state.troops[home][seat] = rules.factions[state.role[seat]].troops
    for round_number in range(rules.rounds):
        for _ in range(rules.actions):
            for seat in kit.seats_from(state, round_number % state.players):
                state.turn += 1
                take_turn(state, rules, seat, ctx)
        score_round(state, rules, ctx)


def take_turn(state: State, rules: Rules, seat: int, ctx: kit.Context) -> None:
    move = kit.ask_move(seat, Action.PASS, orders(state, rules, seat))
    if kit.kind_of(move) == Action.RECRUIT:
        recruits = rules.factions[state.role[seat]].recruits
        state.troops[kit.item_of(move)][seat] += min(recruits, spare_troops(state, rules, seat))
    elif kit.kind_of(move) == Action.MARCH:
        march(state, rules, seat, kit.item_of(move), ctx)


def orders(state: State, rules: Rules, seat: int) -> Iterator[int]:
    can_recruit, speed = spare_troops(state, rules, seat) > 0, rules.factions[state.role[seat]].speed
    for place, troops in enumerate(state.troops):
        if can_recruit and (place == state.home[seat] or (troops[seat] and rules.terrain_at(place).muster)):
            yield kit.move_of(Action.RECRUIT, place)
        if troops[seat] and any(
            rules.terrain_at(near).cost <= speed for near in rules.hexes.neighbours(place)
        ):
            yield kit.move_of(Action.MARCH, place)


def spare_troops(state: State, rules: Rules, seat: int) -> int:
    return rules.supply - sum(troops[seat] for troops in state.troops)


def enemies_at(state: State, place: int, seat: int) -> list[int]:
    return [rival for rival in kit.rivals_of(state, seat) if state.troops[place][rival] > 0]


def reach(state: State, rules: Rules, seat: int, start: int) -> list[int]:
    """Troops must stop where they meet an enemy."""
    return rules.hexes.within(
        start,
        rules.factions[state.role[seat]].speed,
        cost=lambda here, there: rules.terrain_at(there).cost,
        through=lambda place: sum(state.troops[place]) == state.troops[place][seat],
    )


def march(state: State, rules: Rules, seat: int, start: int, ctx: kit.Context) -> None:
    sizes = range(1, state.troops[start][seat] + 1)
    place, size = kit.ask(seat, Action.SEND, product(reach(state, rules, seat, start), sizes), about=start)
    state.troops[start][seat] -= size
    state.troops[place][seat] += size
    if (
        defender := kit.ask(seat, Action.ATTACK, enemies_at(state, place, seat), or_else=Action.PASS)
    ) != kit.NONE:
        battle(state, rules, place, seat, defender, ctx)


def battle(state: State, rules: Rules, place: int, attacker: int, defender: int, ctx: kit.Context) -> None:
    """Each side rolls a die for each troop, up to three. Every sword that no shield blocks kills a troop."""
    troops = state.troops[place]
    attack = rules.die.rolls(ctx, min(troops[attacker], 3) + rules.factions[state.role[attacker]].attack_dice)
    defence = rules.die.rolls(ctx, min(troops[defender], 3))
    cover = rules.terrain_at(place).cover + rules.factions[state.role[defender]].armour
    for seat, own, theirs, free_shields in (
        (defender, defence, attack, cover),
        (attacker, attack, defence, 0),
    ):
        shields = free_shields + sum(rules.die[face].shields for face in own)
        lost = min(troops[seat], sum(rules.die[face].swords for face in theirs) - shields)
        if lost > 0:
            troops[seat] -= lost
            kit.note(ctx, Event.KILLED, seat, place, lost)


def score_round(state: State, rules: Rules, ctx: kit.Context) -> None:
    """The most troops take a hex's value. Tied leaders each take half, rounded down."""
    for place, row in enumerate(rules.hexes):
        leaders = kit.leaders(state.troops[place])
        for seat in leaders:
            gain = row.value if len(leaders) == 1 else row.value // 2
            state.points[seat] += gain
            kit.note(ctx, Event.SCORED, seat, place, gain)
        if len(leaders) == 1:
            kit.note(ctx, Event.HELD, leaders[0], place)
