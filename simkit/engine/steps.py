"""Plays a game a move at a time. A *place* is one record that holds all of a position, so bytes copy it.

The legal moves are left in the table's list, since room for them in each place would make every copy slow.
"""

from functools import cache
from typing import Any

from simkit.engine.batch import Job, begin
from simkit.engine.contract import apply, legal, resample, score, winners
from simkit.engine.loop import Table, decide, sit_down
from simkit.engine.sides import whole_teams, winning_teams
from simkit.kit import NONE, Array, Context, Game, Int64, Me, Record, Stream, copy, field
from simkit.kit.chance import derive, restart
from simkit.kit.context import MAX_SOURCES, MOVE, trace
from simkit.kit.records import MAX_SEATS, Link, record_of

# In place of a move: only list the moves, or let the table finish the game.
LOOK, PLAY_ON = NONE - 1, NONE - 2


class Place(Record):
    offered: Int64  # how many moves are legal: none once the game is over, or cut off
    decisions: Int64
    won: Int64  # these two are as count_up() leaves them
    scores: Array[Int64] = field(MAX_SEATS)
    streams: Array[Stream] = field(MAX_SOURCES)
    ctx: Link[Context]  # these two are scratch, and are shared by all copies
    table: Link[Table]


@cache
def place_record(game: Game) -> Any:
    link: Any = Link  # the game's own types are known only now
    return record_of("Place", Place, {"rules": (link[game.rules], field()), "state": (game.state, field())})


def set_up(place: Any, job: Job, deal: int, seating: int) -> None:
    begin(place.state, place.rules, place.ctx, place.table, job, deal, seating)
    for source in range(len(place.ctx.chance)):
        copy(place.streams[source], place.ctx.chance[source])
    place.decisions = 0


def step(place: Any, move: int) -> int:
    """Make a legal move, and give the number of moves that are then legal."""
    state, rules, ctx, table, moves = place.state, place.rules, place.ctx, place.table, place.table.moves
    plays_on, has_a_move = move == PLAY_ON, move not in (LOOK, PLAY_ON)
    for source in range(len(ctx.chance)):
        copy(ctx.chance[source], place.streams[source])
    while True:
        if has_a_move:
            if ctx._tracing:
                trace(ctx, MOVE, state.actor, place.offered, move)
            apply(state, rules, move, ctx)
            place.decisions += 1
        moves.clear()
        place.offered = 0
        if state.over or state.turn > table.max_turns or place.decisions >= table.max_decisions:
            break
        legal(state, rules, moves)
        place.offered = len(moves)
        if len(moves) == 0:
            raise ValueError("legal() lists no move, yet the game is not over")
        # NONE is the answer to a question that has nothing to choose from.
        if not plays_on and moves[0] != NONE:
            break
        move, has_a_move = decide(state, rules, table, table.seated[state.actor]), True
    for source in range(len(ctx.chance)):
        copy(place.streams[source], ctx.chance[source])
    return len(moves)


def choice_of(place: Any, me: Me) -> int:
    table = place.table
    table.moves.clear()
    legal(place.state, place.rules, table.moves)
    return decide(place.state, place.rules, table, me)


def count_up(place: Any) -> None:
    state, rules = place.state, place.rules
    for seat in range(state.players):
        place.scores[seat] = score(state, rules, seat)
    has_ended = state.over and state.turn <= place.table.max_turns
    place.won = whole_teams(state, winning_teams(state, winners(state, rules))) if has_ended else 0


def redeal(place: Any, seat: int, key: int) -> None:
    """Draw again all that a seat cannot see, and all the luck that is to come. With NONE, only the luck."""
    if seat != NONE:
        restart(place.streams[0], derive(key, MAX_SOURCES))
        resample(place.state, place.rules, seat, place.streams[0])
    for source in range(MAX_SOURCES):
        restart(place.streams[source], derive(key, source))


def seat_player(place: Any, seat: int, me: Me, key: int) -> None:
    place.table.seated[seat] = me
    sit_down(me, key)
