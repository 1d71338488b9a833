"""A small game of buying, whose settings plant a broken card, a pair, a staple, a loop, a stall or a rush."""

from enum import IntEnum
from pathlib import Path

from simkit import kit

LOCK, KEY = 3, 4


class Source(IntEnum):
    DIE = 0


class Ware(kit.Record):
    cost: int = kit.column(0, "coins", high=99)
    worth: int = kit.column(0, "points", low=-99, high=999)


class Rules(kit.Record):
    rounds: int = kit.setting(6, "visits to the market for each player", low=1, high=20)
    pair: int = kit.setting(0, "points for owning both a Lock and a Key", high=99)
    haggling: int = kit.setting(0, "times in a turn that a player may haggle for a point", high=99)
    interest: int = kit.setting(0, "points for waiting, which uses up no visit", high=9)
    goal: int = kit.setting(0, "if not 0, points that make this round the last", high=99)
    purse: kit.Array[int] = kit.setting(0, "coins at the start", high=99, per="seat")
    wares: kit.List[Ware] = kit.table(Path(__file__).with_name("wares.csv"), 8, "on sale")


class Player(kit.Record):
    coins: int
    points: int
    visits: int
    owned: int = kit.field(set_of=Rules.wares)


class State(kit.GameState):
    seats: kit.Array[Player] = kit.field(3, per="seat")


class Action(kit.Kinds):
    BUY = kit.kind("{seat} buys a {item}", item="wares")
    HAGGLE = kit.kind("{seat} haggles")
    WAIT = kit.kind("{seat} waits")
    PASS = kit.kind("")


class Event(kit.Kinds):
    BOUGHT = kit.kind("", item="wares")


def play(state, rules, ctx):
    for seat in range(state.players):
        state.seats[seat].coins = rules.purse[seat]
    for seat in kit.turns(state):
        me = state.seats[seat]
        if me.visits < rules.rounds:
            take_turn(state, rules, seat, ctx)
        busy = most = 0
        for other in range(state.players):
            busy += state.seats[other].visits < rules.rounds
            most = max(most, state.seats[other].points)
        if 0 < rules.goal <= most and seat == state.players - 1:
            break
        if busy == 0 or state.turn == 60 * state.players:
            break
    for seat in range(state.players):
        state.seats[seat].points += kit.below(ctx.chance[Source.DIE], 16)


def take_turn(state, rules, seat, ctx):
    me = state.seats[seat]
    if rules.interest > 0 and kit.ask_move(seat, Action.PASS, Action.WAIT) == Action.WAIT:
        me.points += rules.interest
        return
    me.visits += 1
    me.coins += 3
    for _ in range(rules.haggling):
        if kit.ask_move(seat, Action.PASS, Action.HAGGLE) == Action.PASS:
            break
        me.points += 1
    wares = rules.wares
    ware = kit.ask(
        seat, Action.BUY, (w for w in range(len(wares)) if wares[w].cost <= me.coins), or_else=Action.PASS
    )
    if ware != kit.NONE:
        me.coins -= rules.wares[ware].cost
        me.points += rules.wares[ware].worth
        me.owned |= 1 << ware
        kit.note(ctx, Event.BOUGHT, seat, ware)


def score(state, rules, seat):
    me = state.seats[seat]
    return me.points + (rules.pair if kit.has(me.owned, LOCK) and kit.has(me.owned, KEY) else 0)


class Buyer(kit.Me):
    ware: int = kit.parameter("Rug", "all that it ever buys", holds=Rules.wares)


def buy_one_thing(state, rules, moves, me):
    wanted = kit.move_of(Action.BUY, me.ware)
    return wanted if kit.is_among(moves, wanted) else Action.PASS


BAZAAR = kit.Game(
    name="bazaar",
    title="Bazaar",
    help="Buy wares for points.",
    players=(2, 3),
    default_players=2,
    state=State,
    rules=Rules,
    actions=Action,
    events=Event,
    chance=Source,
    play=play,
    score=score,
    metrics=(kit.Metric("bought", "copies bought", Event.BOUGHT, by_item=True, per="player"),),
    decks=(kit.Deck("wares", uses=(Action.BUY,)),),
    policies=(kit.Policy("default", "Buys one thing.", buy_one_thing, Buyer),),
)
