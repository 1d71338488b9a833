"""Pig: roll as often as you dare, since a 1 loses the turn's total."""

from enum import IntEnum

from simkit.kit import (
    Array,
    Context,
    Game,
    GameState,
    Kinds,
    Me,
    Metric,
    Moves,
    Policy,
    Record,
    below,
    field,
    kind,
    kind_of,
    move_of,
    next_seat,
    note,
    parameter,
    setting,
)

__all__ = ["GAME", "Action", "Rules", "State"]

MAX_PLAYERS = 6


class Source(IntEnum):
    DIE = 0


class Rules(Record):
    goal: int = setting(100, "banked points that win", low=1, high=10_000)


class State(GameState):
    total: int  # of this turn
    banked: Array[int] = field(MAX_PLAYERS, per="seat")


class Action(Kinds):
    ROLL = kind("")
    HOLD = kind("")


class Event(Kinds):
    ROLLED = kind("{seat} rolls a {item}, making {amount}")
    BUST = kind("{seat} rolls a 1 and loses {amount:point}")
    BANKED = kind("{seat} holds, and has banked {amount:point}")


def setup(state: State, rules: Rules, ctx: Context) -> None:
    state.turn = 1


def legal(state: State, rules: Rules, moves: Moves) -> None:
    moves.append(move_of(Action.ROLL))
    if state.total > 0:
        moves.append(move_of(Action.HOLD))


def apply(state: State, rules: Rules, move: int, ctx: Context) -> None:
    seat = state.actor
    if kind_of(move) == Action.ROLL:
        pips = 1 + below(ctx.chance[Source.DIE], 6)
        if pips > 1:
            state.total += pips
            note(ctx, Event.ROLLED, seat, pips, state.total)
            return
        note(ctx, Event.BUST, seat, 0, state.total)
    else:
        state.banked[seat] += state.total
        note(ctx, Event.BANKED, seat, 0, state.banked[seat])
    state.total = 0
    if state.banked[seat] >= rules.goal:
        state.over = True
    else:
        state.turn += 1
        state.actor = next_seat(state, seat)


def score(state: State, rules: Rules, seat: int) -> int:
    return state.banked[seat]


def invariants(state: State, rules: Rules) -> None:
    assert state.over == (max(state.banked) >= rules.goal), "the game ends when the goal is banked"


class Holder(Me):
    at: int = parameter(20, "holds when the turn's total reaches this", low=1, high=10_000)


def hold(state: State, rules: Rules, moves: Moves, me: Holder) -> int:
    enough = min(me.at, rules.goal - state.banked[state.actor])
    return move_of(Action.HOLD if state.total >= enough else Action.ROLL)


def keep_pace(state: State, rules: Rules, moves: Moves, me: Me) -> int:
    """Neller and Presser's "keep pace and end race"."""
    mine, rival = state.banked[state.actor], 0
    for seat in range(state.players):
        rival = max(rival, state.banked[seat] if seat != state.actor else 0)
    racing = max(mine, rival) >= rules.goal - 29
    enough = mine + state.total >= rules.goal or (not racing and state.total >= 21 + (rival - mine + 4) // 8)
    return move_of(Action.HOLD if enough else Action.ROLL)


GAME = Game(
    name="pig",
    title="Pig",
    help="Roll a die as often as you dare; a 1 loses the turn's total. First to bank the goal wins.",
    players=(2, MAX_PLAYERS),
    default_players=2,
    pace=12,
    max_turns=100_000,
    state=State,
    rules=Rules,
    actions=Action,
    events=Event,
    chance=Source,
    setup=setup,
    legal=legal,
    apply=apply,
    score=score,
    invariants=invariants,
    metrics=(Metric("busts", "turns ended by a 1", Event.BUST),),
    policies=(
        Policy(
            "default", "Holds near 21, later when behind, and races once anyone nears the goal.", keep_pace
        ),
        Policy("hold", "Holds when the turn's total reaches `at`, or would win.", hold, Holder),
    ),
)
