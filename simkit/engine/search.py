"""Flat Monte Carlo search: try each move, play the game out, and keep the move that wins most."""

from typing import Any

from simkit.engine.columns import WHOLE_WIN
from simkit.engine.contract import apply, is_raised, resample, score, winners
from simkit.engine.loop import Table, play_out, sit_down
from simkit.engine.sides import winning_teams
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
    size_of,
)
from simkit.kit.chance import derive, next_bits
from simkit.kit.context import MAX_SOURCES
from simkit.kit.moves import MAX_MOVES
from simkit.kit.records import Link

_UNSEEN = -(2**62)


class Workings(Record):
    """Needs no reset between games, since each decision overwrites what it uses."""

    wins: Array[Int64] = field(MAX_MOVES)
    leads: Array[Int64] = field(MAX_MOVES)
    guessing: Stream


def search_policy(state: type[GameState], rollout: str) -> Policy:
    link: Any = Link  # the type of the state is known only now
    fields = {
        "iterations": (int, parameter(200, "games played out for each decision", low=1, high=10**8)),
        "rollout": (Link[Table], parameter(rollout, "the policy of every seat in those games")),
        "workings": (Link[Workings], field()),
        "ctx": (Link[Context], field()),  # notes are off, and its streams are not the real game's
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
        workings.wins[index] = workings.leads[index] = 0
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
            won = _play_future(me.future, rules, moves[index], me.ctx, table, key)
            teams = winning_teams(state, won)
            workings.wins[index] += WHOLE_WIN // size_of(teams) if teams >> state.team[seat] & 1 else 0
            workings.leads[index] += _lead(me.future, rules, seat)
    most = 0
    for index in range(len(moves)):
        most = max(most, workings.wins[index])
    for index in range(len(moves)):
        # Far ahead or far behind, every move wins as often; without the lead it would play at random.
        if workings.wins[index] == most:
            consider(me, moves[index], workings.leads[index])
    return best(me)


def _play_future(state: Any, rules: Any, move: int, ctx: Context, table: Table, key: int) -> int:
    """The seats that win after this move."""
    for source in range(len(ctx.chance)):
        ctx.chance[source].position = derive(key, source)
    for seat in range(state.players):
        sit_down(table.seated[seat], derive(key, MAX_SOURCES + seat))
    apply(state, rules, move, ctx)
    return winners(state, rules) if play_out(state, rules, ctx, table) else 0


def _lead(state: Any, rules: Any, seat: int) -> int:
    """Of the best score in the seat's team over the best outside it, if there is anyone outside."""
    ours = theirs = _UNSEEN
    for other in range(state.players):
        points = score(state, rules, other)
        if state.team[other] == state.team[seat]:
            ours = max(ours, points)
        else:
            theirs = max(theirs, points)
    return ours if theirs == _UNSEEN else ours - theirs
