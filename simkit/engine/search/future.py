"""One iteration of a search: an imagined game from a move to the end, and what it is worth to each seat."""

from enum import IntEnum
from typing import Any

from simkit.engine.contract import apply, invariants, is_raised, legal, score, winners
from simkit.engine.loop import decide, sit_down
from simkit.engine.search.tree import find, learn, place_of, steer
from simkit.engine.sides import winning_teams
from simkit.engine.sight import view_of
from simkit.kit import Array, GameState, Int64, List, Me, Record, Stream, copy, field, has, size_of
from simkit.kit.chance import derive, restart
from simkit.kit.context import MAX_SOURCES
from simkit.kit.memory import transfer
from simkit.kit.moves import MAX_MOVES
from simkit.kit.records import MAX_SEATS

_UNSEEN = -(2**62)


class Aim(IntEnum):
    WINS = 0
    POINTS = 1
    TURNS = 2


class Candidate(Record):
    move: Int64
    gain: float  # the sum of its rewards, less those of the first candidate on the same deals
    squares: float


class Scratch(Record):
    """Needs no reset between games, since each decision overwrites what it uses."""

    guessing: Stream
    aim: int
    scale: float  # a usual lead in points; or with another aim, a usual score or number of turns left
    leads: float
    leads_seen: float
    scores: Array[Int64] = field(MAX_SEATS)
    rewards: Array[float] = field(MAX_SEATS)
    candidates: List[Candidate] = field(MAX_MOVES)


def has_advice(me: Any) -> bool:
    """Whether the rollout policy is anything but random play."""
    return bool(me.rollout.seated[0]._steering.code != 0)


def sit_in(me: Any, player: Me, key: int) -> None:
    """Seat a player of the rollout policy, in a game that has gone on for as long as the real one."""
    sit_down(player, key)
    player._steering.decisions = me._steering.decisions


def remind(me: Any, player: Me) -> None:
    """Give a player of the rollout policy its memory of the real game. A nested search has none."""
    if 0 < player._steering.memory_size <= len(me.notes):
        transfer(player, player._steering.memory_start, me.notes, 0, player._steering.memory_size)


def take_notes(me: Any, player: Me) -> None:
    if 0 < player._steering.memory_size <= len(me.notes):
        transfer(me.notes, 0, player, player._steering.memory_start, player._steering.memory_size)


def imagine(rules: Any, move: int, me: Any, key: int) -> float:
    """The reward for a move in `me.guess`. The same key gives the same dice."""
    state, table, ctx, tree, seat = me.future, me.rollout, me.ctx, me.tree, me.guess.actor
    copy(state, me.guess)
    for source in range(len(ctx.chance)):
        restart(ctx.chance[source], derive(key, source))
    for other in range(state.players):
        sit_in(me, table.seated[other], derive(key, MAX_SOURCES + other))
    remind(me, table.seated[seat])
    tree.path.clear()
    tree.is_left = False
    is_cut_short = False
    for moves_made in range(table.max_decisions):
        apply(state, rules, move, ctx)
        invariants(state, rules)
        if state.over or state.turn > table.max_turns or is_raised(table.halt):
            break
        table.moves.clear()
        legal(state, rules, table.moves)
        # Asked even within the tree, since a policy may count on what it planned a move ago.
        move = decide(state, rules, table, table.seated[state.actor])
        if 0 < me.horizon <= moves_made + 1 and state.actor == seat and len(table.moves) > 1:
            is_cut_short = True
            break
        if not tree.is_left and len(table.moves) > 1:
            move = _in_the_tree(state, me, move)
    if is_cut_short:
        _expect(state, me)
    else:
        _reward(state, rules, me, seat)
    learn(tree, me.scratch.rewards)
    return float(me.scratch.rewards[seat])


def _in_the_tree(state: Any, me: Any, move: int) -> int:
    tree, moves = me.tree, me.rollout.moves
    slot = find(tree, view_of(state, moves, me.sight, len(tree.path)), len(moves))
    if slot < 0:
        return move
    advised = place_of(moves, move) if has_advice(me) else -1
    return int(moves[steer(tree, slot, state.actor, advised, me.exploration, me.stream)])


def _expect(state: GameState, me: Any) -> None:
    """What each seat's learned player expected at its last decision."""
    for seat in range(state.players):
        steering = me.rollout.seated[seat]._steering
        outlook = steering.outlook if steering.has_begun else 1 / state.players
        me.scratch.rewards[seat] = max(0.0, min(outlook, 1.0))


def _reward(state: Any, rules: Any, me: Any, searcher: int) -> None:
    """About 0 to 1. Points vary less than wins do, and still guide a seat that is far ahead or behind."""
    scratch = me.scratch
    ended = state.over and state.turn <= me.rollout.max_turns
    teams = winning_teams(state, winners(state, rules)) if ended else 0
    for seat in range(state.players):
        scratch.rewards[seat] = has(teams, state.team[seat]) / max(1, size_of(teams))
    if scratch.aim == Aim.TURNS:
        _reward_haste(state, scratch, state.turn - me.guess.turn + 1)
        return
    # A learned player's outlook is a chance of winning, and must be set against nothing else.
    if scratch.aim == Aim.WINS and (me.margin == 0 or me.horizon > 0):
        return
    for seat in range(state.players):
        scratch.scores[seat] = score(state, rules, seat)
    if scratch.aim == Aim.POINTS:
        _reward_points(state, scratch, searcher)
        return
    for seat in range(state.players):
        lead, share = _lead(state, scratch.scores, seat), scratch.rewards[seat]
        if seat == searcher:
            scratch.leads += abs(lead)
            scratch.leads_seen += 1
        # Points count only where they agree with the result: in some games the fewest win.
        lead = max(lead, 0) if share > 0 else min(lead, 0)
        by_points = 0.5 + 0.5 * lead / (abs(lead) + scratch.scale)
        scratch.rewards[seat] = (1 - me.margin) * share + me.margin * by_points


def _reward_haste(state: GameState, scratch: Scratch, turns: int) -> None:
    scratch.leads += turns
    scratch.leads_seen += 1
    for seat in range(state.players):
        scratch.rewards[seat] *= 2 * scratch.scale / (scratch.scale + turns)


def _reward_points(state: GameState, scratch: Scratch, searcher: int) -> None:
    """In proportion to the team's points, so that a gamble is worth its mean."""
    scratch.leads += abs(scratch.scores[searcher])
    scratch.leads_seen += 1
    for seat in range(state.players):
        points = partners = 0
        for other in range(state.players):
            if state.team[other] == state.team[seat]:
                points, partners = points + scratch.scores[other], partners + 1
        scratch.rewards[seat] = points / (partners * scratch.scale)


def _lead(state: GameState, scores: Array[int], seat: int) -> int:
    """Of the best score in the seat's team over the best outside it, if there is anyone outside."""
    ours = theirs = _UNSEEN
    for other in range(state.players):
        if state.team[other] == state.team[seat]:
            ours = max(ours, scores[other])
        else:
            theirs = max(theirs, scores[other])
    return ours if theirs == _UNSEEN else ours - theirs
