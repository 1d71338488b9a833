"""Flat Monte Carlo search: try each move, play the game out, and keep the move that wins most."""

from typing import Any

from simkit.engine.columns import WHOLE_WIN
from simkit.engine.contract import apply, is_raised, resample, winners
from simkit.engine.loop import Table, count_seats, play_out, sit_down
from simkit.kit import (
    Array,
    Context,
    GameState,
    Int64,
    Me,
    Moves,
    Policy,
    Record,
    Stream,
    best,
    consider,
    copy,
    field,
    parameter,
)
from simkit.kit.chance import derive, next_bits
from simkit.kit.context import MAX_SOURCES
from simkit.kit.moves import MAX_MOVES
from simkit.kit.records import Link


class Workings(Record):
    """Needs no reset between games, since each decision overwrites what it uses."""

    wins: Array[Int64] = field(MAX_MOVES)
    guessing: Stream
    ctx: Context  # notes are off, and its streams are not the real game's


def search_policy(state: type[GameState], rollout: str) -> Policy:
    link: Any = Link  # the type of the state is known only now
    fields = {
        "iterations": (int, parameter(200, "games played out for each decision", low=1, high=10**8)),
        "rollout": (Link[Table], parameter(rollout, "the policy of every seat in those games")),
        "workings": (Link[Workings], field()),
        "guess": (link[state], field()),
        "future": (link[state], field()),
    }
    body = {name: declared for name, (_, declared) in fields.items()}
    me = type(
        "Searcher", (Me,), body | {"__annotations__": {name: hint for name, (hint, _) in fields.items()}}
    )
    return Policy("search", "Tries each move, plays the game out many times, and takes the best.", search, me)


def search(state: Any, rules: Any, moves: Moves, me: Any) -> int:
    seat, workings, table = state.actor, me.workings, me.rollout
    for index in range(len(moves)):
        workings.wins[index] = 0
    # Every move meets the same hidden cards and the same dice, so luck cancels between them.
    for _ in range((me.iterations + len(moves) - 1) // len(moves)):
        if is_raised(table.halt):
            break
        key = next_bits(me.stream)
        workings.guessing.position = next_bits(me.stream)
        copy(me.guess, state)
        resample(me.guess, rules, seat, workings.guessing)
        for index in range(len(moves)):
            copy(me.future, me.guess)
            workings.wins[index] += _play_future(me.future, rules, moves[index], workings.ctx, table, key)
    for index in range(len(moves)):
        consider(me, moves[index], workings.wins[index])
    return best(me)


def _play_future(state: Any, rules: Any, move: int, ctx: Context, table: Table, key: int) -> int:
    """The actor's share of the win after making this move."""
    seat = state.actor
    for source in range(MAX_SOURCES):
        ctx.chance[source].position = derive(key, source)
    for other in range(state.players):
        sit_down(table.seated[other], derive(key, MAX_SOURCES + other))
    apply(state, rules, move, ctx)
    won = winners(state, rules) if play_out(state, rules, ctx, table) else 0
    return WHOLE_WIN // count_seats(won) if won >> seat & 1 else 0
