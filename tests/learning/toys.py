"""Small games with no `default`, whose best play is known or easy to judge."""

from enum import IntEnum

from simkit import kit


class Source(IntEnum):
    DIE = 0


# Kuhn's poker. With best play on both sides, the first seat loses 1/18 of a chip in a hand.
Rank = IntEnum("Rank", "JACK QUEEN KING", start=0)


class NoSettings(kit.Record):
    pass


class Poker(kit.GameState):
    deck: kit.Zone = kit.zone(Rank, seen_by="nobody")
    hands: kit.Array[kit.Zone] = kit.zone(Rank, seen_by="owner", per="seat")
    stakes: kit.Array[int] = kit.field(per="seat")
    chips: kit.Array[int] = kit.field(per="seat")


class Bet(kit.Kinds):
    PASS = kit.kind("{seat} passes")
    BET = kit.kind("{seat} bets")


def play_poker(state, rules, ctx):
    state.turn = 1
    for rank in Rank:
        kit.add_cards(rank, state.deck)
    for seat in range(2):
        kit.draw_cards(ctx, state.deck, state.hands[seat])
        state.stakes[seat] = 1
    for seat in (0, 1, 0):
        is_behind = state.stakes[seat] < state.stakes[1 - seat]
        if kit.ask_move(seat, Bet.PASS, Bet.BET) == Bet.BET:
            state.stakes[seat] = 2
        elif is_behind:
            pay(state, seat)
            return
        if seat == 1 and state.stakes[0] == state.stakes[1]:
            break
    pay(state, 0 if rank_in(state.hands[0]) < rank_in(state.hands[1]) else 1)


def rank_in(hand):
    return Rank.KING * hand.count(Rank.KING) + hand.count(Rank.QUEEN)


def pay(state, loser):
    state.chips[loser], state.chips[1 - loser] = -state.stakes[loser], state.stakes[loser]


def bet_on_a_king(state, rules, moves, me):
    return kit.move_of(Bet.BET if Rank.KING in state.hands[state.actor] else Bet.PASS)


POKER = kit.Game(
    name="poker",
    title="Poker",
    help="",
    players=(2, 2),
    state=Poker,
    rules=NoSettings,
    actions=Bet,
    play=play_poker,
    score=lambda state, rules, seat: state.chips[seat],
    aim="points",
    policies=(
        kit.Policy("tight", "Bets only on a king.", bet_on_a_king),
        kit.Policy("wild", "Always bets.", lambda state, rules, moves, me: kit.move_of(Bet.BET)),
    ),
)


# A race for one, which is always won in the end. The only question is how soon.
class Track(kit.Record):
    walk: int = kit.setting(1, "spaces for a walk", low=1, high=9)
    run: int = kit.setting(3, "spaces for a run", low=1, high=9)


class Runner(kit.GameState):
    space: int


class Gait(kit.Kinds):
    REST = kit.kind("{seat} rests")
    WALK = kit.kind("{seat} walks")
    RUN = kit.kind("{seat} runs")


FINISH = 18


def play_race(state, rules, ctx):
    for seat in kit.turns(state):
        gait = kit.ask_move(seat, Gait.REST, Gait.WALK, Gait.RUN)
        if gait != Gait.REST:
            state.space += rules.walk if gait == Gait.WALK else rules.run
        if state.space >= FINISH:
            return


RACE = kit.Game(
    name="solo-race",
    title="Solo race",
    help="",
    players=(1, 1),
    kind="cooperative",
    aim="turns",
    state=Runner,
    rules=Track,
    actions=Gait,
    play=play_race,
    score=lambda state, rules, seat: 0,
    winners=lambda state, rules: 1 if state.space >= FINISH else 0,
    policies=(kit.Policy("walker", "Always walks.", lambda state, rules, moves, me: kit.move_of(Gait.WALK)),),
)


# Twelve lots are sold in a random order, each to the last seat that is willing to raise the price.
Lot = IntEnum("Lot", [f"WORTH_{worth}" for worth in range(1, 13)], start=0)


class Purse(kit.Record):
    coins: int = kit.setting(12, "coins that each seat starts with", low=1, high=99)


class Saleroom(kit.GameState):
    unsold: kit.Zone = kit.zone(Lot)
    sold: kit.Zone = kit.zone(Lot)
    worth: int
    price: int
    bidders: int = kit.field(set_of="seat")
    leader: int = kit.field(holds="seat")
    coins: kit.Array[int] = kit.field(per="seat")
    points: kit.Array[int] = kit.field(per="seat")


class Bid(kit.Kinds):
    DROP = kit.kind("{seat} drops out")
    RAISE = kit.kind("{seat} raises")


def play_auction(state, rules, ctx):
    for lot in Lot:
        kit.add_cards(lot, state.unsold)
    for seat in range(state.players):
        state.coins[seat] = rules.coins
    for opener in kit.turns(state):
        state.worth = 1 + kit.draw_cards(ctx, state.unsold, state.sold)
        sell(state, opener)
        if len(state.unsold) == 0:
            return


def sell(state, seat):
    state.price, state.leader, state.bidders = 0, kit.NONE, (1 << state.players) - 1
    while state.bidders != (0 if state.leader == kit.NONE else 1 << state.leader):
        if kit.has(state.bidders, seat) and seat != state.leader:
            can_pay = state.coins[seat] > state.price
            if kit.ask_move(seat, Bid.DROP, Bid.RAISE if can_pay else kit.NONE) == Bid.RAISE:
                state.price, state.leader = state.price + 1, seat
            else:
                state.bidders ^= 1 << seat
        seat = kit.next_seat(state, seat)
    if state.leader != kit.NONE:
        state.coins[state.leader] -= state.price
        state.points[state.leader] += state.worth


class Bidder(kit.Me):
    rate: float = kit.parameter(0.6, "the most coins that it pays for a point", high=9)


def bid_to_a_threshold(state, rules, moves, me):
    return kit.move_of(Bid.RAISE if state.price + 1 <= me.rate * state.worth else Bid.DROP)


AUCTION = kit.Game(
    name="auction",
    title="Auction",
    help="",
    players=(4, 4),
    unit="lots",
    state=Saleroom,
    rules=Purse,
    actions=Bid,
    play=play_auction,
    score=lambda state, rules, seat: state.points[seat],
    policies=(kit.Policy("threshold", "Pays a fixed rate for points.", bid_to_a_threshold, Bidder),),
)


class Heaps(kit.GameState):
    heaps: kit.Array[int] = kit.field(3)
    winner: int = kit.field(holds="seat")


class Taking(kit.Kinds):
    TAKE = kit.kind("{seat} takes {amount} from heap {item}")


def play_nim(state, rules, ctx):
    for heap in range(3):
        state.heaps[heap] = 3 + heap
    for seat in kit.turns(state):
        options = [(heap, count + 1) for heap in range(3) for count in range(state.heaps[heap])]
        heap, count = kit.ask(seat, Taking.TAKE, options)
        state.heaps[heap] -= count
        if sum(state.heaps) == 0:
            state.winner = seat
            return


NIM = kit.Game(
    name="three-heaps",
    title="Three heaps",
    help="",
    players=(2, 2),
    state=Heaps,
    actions=Taking,
    play=play_nim,
    score=lambda state, rules, seat: int(state.over and state.winner == seat),
)
