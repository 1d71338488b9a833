"""Games with known answers. They are not in a test module, where pytest would rewrite their asserts."""

from dataclasses import replace
from enum import IntEnum

from simkit.kit import (
    Array,
    Game,
    GameState,
    Kinds,
    Me,
    Metric,
    Policy,
    Record,
    amount_of,
    below,
    deal,
    field,
    kind,
    kind_of,
    move_all,
    move_of,
    next_seat,
    note,
    parameter,
    pick,
    setting,
    uniform,
)


class Source(IntEnum):
    FATE = 0
    DIE = 1


class LotteryRules(Record):
    odds: Array[float] = setting(1.0, "tickets", high=1000, per="seat")
    tied: float = setting(0.0, "chance that everyone shares the win", high=1)
    wiped: float = setting(0.0, "chance that nobody wins", high=1)
    endless: float = setting(0.0, "chance that the game never ends", high=1)
    lingers: float = setting(0.0, "chance of one more turn, after each", high=1)
    omens: float = setting(0.0, "chance of two omens", high=1)
    sides: int = setting(6, "sides of the die that gives each score", low=1, high=2**30)


class LotteryState(GameState):
    never_ends: bool
    won: int
    tickets: Array[float] = field(8)
    scores: Array[int] = field(8)


class LotteryAction(Kinds):
    WAIT = kind("{seat} waits")
    DOUBLE = kind("{seat} doubles their tickets")


class LotteryEvent(Kinds):
    OMEN = kind("an omen of {item}", item=("rain", "$x^$ <b>[red]"))
    ROLLED = kind("{seat} rolls {amount}")


def lottery_setup(state, rules, ctx):
    state.turn = 1
    state.never_ends = uniform(ctx.chance[Source.FATE]) < rules.endless
    if uniform(ctx.chance[Source.FATE]) < rules.omens:
        note(ctx, LotteryEvent.OMEN, 0, 1)
        note(ctx, LotteryEvent.OMEN, 0, 1)


def lottery_legal(state, rules, moves):
    moves.append(move_of(LotteryAction.WAIT))
    moves.append(move_of(LotteryAction.DOUBLE))


def lottery_apply(state, rules, move, ctx):
    seat, fate = state.actor, ctx.chance[Source.FATE]
    state.tickets[seat] = rules.odds[seat] * (2 if kind_of(move) == LotteryAction.DOUBLE else 1)
    state.scores[seat] = below(ctx.chance[Source.DIE], rules.sides) - 2
    note(ctx, LotteryEvent.ROLLED, seat, 0, state.scores[seat])
    if state.turn < state.players or state.never_ends or uniform(fate) < rules.lingers:
        state.turn += 1
        state.actor = next_seat(state, seat)
        return
    state.over = True
    luck, ticket = uniform(fate), uniform(fate) * sum(state.tickets)
    if luck < rules.tied:
        state.won = (1 << state.players) - 1
    elif luck >= rules.tied + rules.wiped:
        winner = 0
        while ticket >= state.tickets[winner]:
            ticket -= state.tickets[winner]
            winner += 1
        state.won = 1 << winner


class Gambler(Me):
    keen: bool = parameter(False, "doubles its tickets")
    fidgets: int = parameter(0, "random numbers that it wastes", high=100)


def gamble(state, rules, moves, me):
    for _ in range(me.fidgets):
        uniform(me.stream)
    return move_of(LotteryAction.DOUBLE if me.keen else LotteryAction.WAIT)


LOTTERY = Game(
    name="lottery",
    title="Lottery",
    help="Each seat wins in proportion to its tickets.",
    players=(1, 8),
    default_players=2,
    max_turns=100,
    state=LotteryState,
    rules=LotteryRules,
    actions=LotteryAction,
    events=LotteryEvent,
    chance=Source,
    setup=lottery_setup,
    legal=lottery_legal,
    apply=lottery_apply,
    score=lambda state, rules, seat: state.scores[seat],
    winners=lambda state, rules: state.won,
    metrics=(
        Metric("omens", "omens", LotteryEvent.OMEN),
        Metric("warned", "games with an omen", LotteryEvent.OMEN, "any", by_item=True),
        Metric("rolls", "rolls", LotteryEvent.ROLLED, by_seat=True),
        Metric("pips", "pips on a roll", LotteryEvent.ROLLED, "amount", by_seat=True, per="rolls"),
    ),
    policies=(
        Policy("default", "Waits.", gamble, Gambler),
        Policy("twin", "Waits too.", gamble, Gambler),
        Policy("keen", "Doubles.", gamble, Gambler, values={"keen": True}),
    ),
)


class Fault(IntEnum):
    NONE = 0
    LOST_CARD = 1
    OUT_OF_BOUNDS = 2
    NEGATIVE_INDEX = 3
    OVERFLOW = 4
    ENDLESS = 5
    DUPLICATE_MOVE = 6
    NO_MOVE = 7
    ILLEGAL_MOVE = 8
    IDLE_RESAMPLE = 9
    RESAMPLES_OWN_HAND = 10
    PARTIAL_RESAMPLE = 11
    PEEKS = 12
    POLICY_WRITES = 13
    LEGAL_WRITES = 14
    LEGAL_PEEKS = 15
    DEAD_SETTING = 16
    DEAD_PARAMETER = 17
    KEEPS_STATE = 18
    TRUNCATES_FLOAT = 19
    TIMID_RESAMPLE = 20


class DuelRules(Record):
    hand_size: int = setting(4, "cards dealt", low=1, high=5)
    fault: int
    games_played: Array[int] = field(3)


class DuelState(GameState):
    pile: Array[int] = field(6, seen_by="nobody")
    hands: Array[Array[int]] = field(3, 6, seen_by="owner")
    played: Array[int] = field(6)
    points: Array[int] = field(3)
    scribble: int


class DuelAction(Kinds):
    PLAY = kind("{seat} plays {amount}")


def duel_setup(state, rules, ctx):
    for value in range(6):
        state.pile[value] = 4
    for seat in range(state.players):
        size = 4 if rules.fault == Fault.DEAD_SETTING else rules.hand_size
        deal(ctx.chance[Source.FATE], state.pile, state.hands[seat], size)
    if rules.fault == Fault.KEEPS_STATE:  # through a verb of the kit, so only the checks can see it
        state.points[0] = 1
        move_all(state.points, rules.games_played)
        state.points[0] = rules.games_played[0]
    state.turn = 1


def duel_legal(state, rules, moves):
    for value in range(6):
        if state.hands[state.actor][value] and rules.fault != Fault.NO_MOVE:
            moves.append(move_of(DuelAction.PLAY, 0, value))
    if rules.fault == Fault.DUPLICATE_MOVE:
        moves.append(moves[0])
    if rules.fault == Fault.LEGAL_WRITES:
        state.scribble += 1
    if rules.fault == Fault.LEGAL_PEEKS and len(moves) > 1 and state.pile[0] > 2:
        moves.pop()


def duel_apply(state, rules, move, ctx):
    seat, value = state.actor, amount_of(move)
    if rules.fault != Fault.ENDLESS:
        state.hands[seat][value] -= 1
        state.played[value] += rules.fault != Fault.LOST_CARD
    state.points[seat] += value * state.turn
    if rules.fault == Fault.OUT_OF_BOUNDS:
        state.points[seat + 2] = 0
    if rules.fault == Fault.NEGATIVE_INDEX:
        state.points[seat - 4] = 0
    if rules.fault == Fault.OVERFLOW:
        state.scribble = 2**31
    if rules.fault == Fault.TRUNCATES_FLOAT:
        state.scribble = value / 2
    state.actor = next_seat(state, seat)
    state.over = sum(state.hands[state.actor]) == 0
    state.turn += not state.over


def duel_resample(state, rules, seat, stream):
    if rules.fault == Fault.IDLE_RESAMPLE:
        return
    if rules.fault == Fault.TIMID_RESAMPLE and below(stream, 2):
        return
    kept = -1 if rules.fault == Fault.RESAMPLES_OWN_HAND else seat
    sizes = 0
    for other in range(state.players):
        if other != kept and not (rules.fault == Fault.PARTIAL_RESAMPLE and other == 2):
            sizes |= move_all(state.hands[other], state.pile) << 8 * other
    for other in range(state.players):
        deal(stream, state.pile, state.hands[other], sizes >> 8 * other & 255)


def duel_invariants(state, rules):
    for value in range(6):
        held = state.hands[0][value] + state.hands[1][value] + state.hands[2][value]
        assert state.pile[value] + state.played[value] + held == 4, "a card is lost"


class Duellist(Me):
    high: bool = parameter(False, "plays high cards first")
    moves_made: int


def duel_policy(state, rules, moves, me):
    me.moves_made += 1
    if rules.fault == Fault.ILLEGAL_MOVE:
        return move_of(DuelAction.PLAY, 0, 9)
    if rules.fault == Fault.POLICY_WRITES:
        state.scribble += 1
    if rules.fault == Fault.PEEKS:
        return moves[state.hands[next_seat(state, state.actor)][5] % 2]
    if me.moves_made == 2:
        return pick(me.stream, moves)
    return moves[len(moves) - 1 if me.high and rules.fault != Fault.DEAD_PARAMETER else 0]


DUEL = Game(
    name="duel",
    title="Duel",
    help="Play your cards one by one; later ones count for more.",
    players=(2, 3),
    max_turns=50,
    state=DuelState,
    rules=DuelRules,
    actions=DuelAction,
    chance=Source,
    setup=duel_setup,
    legal=duel_legal,
    apply=duel_apply,
    score=lambda state, rules, seat: state.points[seat],
    resample=duel_resample,
    invariants=duel_invariants,
    policies=(Policy("saver", "Mostly keeps high cards for last.", duel_policy, Duellist),),
)


def broken_duel(fault):
    """The fault is a value in the rules, so that all of them share one compilation."""
    return replace(DUEL, prepare=lambda rules, players: setattr(rules, "fault", fault))
