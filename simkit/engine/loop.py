"""Plays one game from any position to its end. Batches and search both use it."""

from typing import Any

from simkit.engine.contract import Flag, apply, call_policy, invariants, is_raised, legal, note_the_end, score
from simkit.kit import (
    NONE,
    Array,
    Context,
    Int64,
    List,
    Me,
    Moves,
    Record,
    avoids,
    field,
    has,
    is_among,
    item_of,
    kind_of,
    not_inlined,
)
from simkit.kit.chance import derive, pick, restart, uniform
from simkit.kit.context import MOVE, OFFERED, STANDING, trace
from simkit.kit.internal.primitives import auditing, checking
from simkit.kit.memory import wipe
from simkit.kit.moves import MAX_MOVES
from simkit.kit.records import MAX_SEATS, Link


class IllegalMoveError(Exception):
    """A policy chose a move that was not offered. `Table.refused` holds it."""


class Table(Record):
    """Who sits where, and when to stop."""

    seated: Array[Link[Me]] = field(MAX_SEATS)
    halt: Link[Flag]
    max_turns: int
    max_decisions: int
    has_refused: bool
    refused: Int64
    moves: List[Int64] = field(MAX_MOVES)
    allowed: List[Int64] = field(MAX_MOVES)
    slots: Array[int] = field(2 * MAX_MOVES)  # for _lists_a_move_twice()


def sit_down(me: Me, key: int) -> None:
    """Ready a seat's record for a new game."""
    restart(me.stream, key)
    me._steering.ties = me._steering.obeyed = me._steering.decisions = 0
    me._steering.has_begun = False
    if me._steering.memory_size:
        wipe(me, me._steering.memory_start, me._steering.memory_size)


def play_out(state: Any, rules: Any, ctx: Context, table: Table) -> bool:
    """Whether the game came to its end, rather than to a cap or a halt."""
    moves = table.moves
    for _ in range(table.max_decisions):
        if state.over or state.turn > table.max_turns or is_raised(table.halt):
            break
        moves.clear()
        legal(state, rules, moves)
        if checking():
            _check_offer(state, table)
        move = decide(state, rules, table, table.seated[state.actor])
        if ctx._tracing:
            _trace_move(state, rules, ctx, moves, move)
        apply(state, rules, move, ctx)
        invariants(state, rules)
    return bool(state.over and state.turn <= table.max_turns)


@not_inlined
def _trace_move(state: Any, rules: Any, ctx: Context, moves: Moves, move: int) -> None:
    if ctx._marks_scores_at_every_move or (ctx._marks_scores and ctx._scored_turn != state.turn):
        ctx._scored_turn = state.turn
        for seat in range(state.players):
            trace(ctx, STANDING, seat, 0, score(state, rules, seat))
        if ctx._marks_readings:
            note_the_end(state, rules, ctx)
    if ctx._marks_offers and len(moves) > 1:
        for offered in moves:
            trace(ctx, OFFERED, state.actor, 0, offered)
    trace(ctx, MOVE, state.actor, len(moves), move)


def _check_offer(state: Any, table: Table) -> None:
    if not 0 <= state.actor < state.players:
        raise IndexError("the actor is not a seat at this table")
    if auditing() and _lists_a_move_twice(table.moves, table.slots):
        raise ValueError("legal() lists a move twice")


def _lists_a_move_twice(moves: Moves, slots: Array[int]) -> bool:
    """The first slots serve as a hash table of the moves' places, which is at most half full."""
    size = 2 * len(moves)
    for slot in range(size):
        slots[slot] = NONE
    for place in range(len(moves)):
        move = moves[place]
        slot = derive(0, move) % size
        while slots[slot] != NONE:
            if moves[slots[slot]] == move:
                return True
            slot = (slot + 1) % size
        slots[slot] = place
    return False


def decide(state: Any, rules: Any, table: Table, me: Me) -> int:
    """The actor's choice among `table.moves`. A policy is not asked about a forced move."""
    moves = table.moves
    if len(moves) <= 1:
        if len(moves) == 0:
            raise ValueError("legal() lists no move, yet the game is not over")
        return moves[0]
    if me._steering.restricted:
        return _decide_restricted(state, rules, table, me)
    if me._steering.code == 0:
        return pick(me.stream, moves)
    return _legal_choice(table, call_policy(me._steering.code, state, rules, moves, me))


def _legal_choice(table: Table, move: int) -> int:
    if not is_among(table.moves, move):
        table.has_refused, table.refused = True, move
        raise IllegalMoveError
    return move


@not_inlined
def _decide_restricted(state: Any, rules: Any, table: Table, me: Me) -> int:
    steering, allowed = me._steering, table.allowed
    if len(steering.musts) > 0:
        move = _obey(table.moves, me)
        if move != NONE:
            return move
    allowed.clear()
    for move in table.moves:
        if not avoids(me, move):
            allowed.append(move)
    moves = allowed if len(allowed) else table.moves
    noisy = steering.noise > 0 and uniform(me.stream) < steering.noise
    if not noisy and steering.code != 0 and len(moves) > 1:
        move = _legal_choice(table, call_policy(steering.code, state, rules, moves, me))
        # A policy that builds its move, rather than taking one of those offered, may name a banned one.
        if is_among(moves, move):
            return move
    return pick(me.stream, moves)


def _obey(moves: Moves, me: Me) -> int:
    """A move that the seat must still make, or NONE. Musts that name one item are ways of doing one thing."""
    steering = me._steering
    for place, must in enumerate(steering.musts):
        for move in moves:
            if not has(steering.obeyed, place) and kind_of(move) == must.kind and item_of(move) == must.item:
                for other_place, other in enumerate(steering.musts):
                    if other.item == must.item:
                        steering.obeyed |= 1 << other_place
                return move
    return NONE
