"""Where nothing is hidden, a player sees a forced win or loss coming, as a person would."""

from collections.abc import Callable
from math import isqrt
from typing import Any

from simkit.engine.contract import apply, legal, winners
from simkit.engine.ruleset import Ruleset
from simkit.engine.sides import winning_teams
from simkit.kit import Array, Context, Game, Int64, List, Moves, Record, copy, field, has, not_inlined
from simkit.kit.chance import has_been_drawn_on, restart
from simkit.kit.context import new_context
from simkit.kit.moves import MAX_MOVES
from simkit.kit.records import Link, hides, record_of

# The bytes of the states that it may copy for one decision. In practice it looks only two moves ahead.
_BYTES_FOR_TWO_MOVES, _BYTES_TO_LOOK_FURTHER = 2**15, 2**18
_BYTES_WITH_CHANCE = 2**10  # where it can see only a win on the spot, which is seldom there
_DEEPEST = 8  # moves
_WIDEST = 64
_ANY_KEY = 0
_NO, _YES, _UNSETTLED = range(3)


class Node(Record):
    untried: List[Int64] = field(_WIDEST)
    settled_by: int  # the answer that one of its moves has only to give


class Lookahead(Record):
    sound: List[Int64] = field(MAX_MOVES)  # the moves that are left for the network to choose among
    listed: List[Int64] = field(MAX_MOVES)
    safe: List[Int64] = field(_WIDEST)
    nodes: Array[Node] = field(_DEEPEST)
    most_moves: int  # with more on offer, it does not look ahead
    most_states: int  # beyond two moves ahead
    states_copied: int
    team: int
    ctx: Link[Context]  # notes are off


def search_for(ruleset: Ruleset) -> Callable[[Any, Any, Moves, Any], int] | None:
    """The way in which a player of these rules can look ahead, if any."""
    game = ruleset.game
    if not ruleset.has_rivals or game.aim != "wins" or hides(game.state._struct):
        return None
    if not game.chance:
        return look_ahead
    return look_for_a_sure_win if _most_moves(game) > 1 else None


def _most_moves(game: Game) -> int:
    size = game.state._struct.size
    return _BYTES_WITH_CHANCE // size if game.chance else min(_WIDEST, isqrt(_BYTES_FOR_TWO_MOVES // size))


def new_lookahead(game: Game, is_for_practice: bool) -> Any:
    array: Any = Array  # the type of the state is known only now
    link: Any = Link
    lookahead: Any = record_of(
        "Lookahead", Lookahead, {"states": (array[link[game.state]], field(_DEEPEST))}
    )()
    for depth in range(_DEEPEST):
        lookahead.states[depth] = game.state()
    lookahead.ctx = new_context(len(game.chance or ()), len(game.events._all))
    lookahead.most_moves = _most_moves(game)
    lookahead.most_states = 0 if is_for_practice else _BYTES_TO_LOOK_FURTHER // game.state._struct.size
    return lookahead


def look_for_a_sure_win(state: Any, rules: Any, moves: Moves, lookahead: Any) -> int:
    """Leaves in `sound` a move that wins on the spot without any luck, or else all of them."""
    sound = lookahead.sound
    sound.clear()
    for move in moves:
        if len(moves) <= lookahead.most_moves and _is_a_sure_win(state, rules, move, lookahead):
            sound.clear()
            sound.append(move)
            break
        sound.append(move)
    return len(sound)


def _is_a_sure_win(state: Any, rules: Any, move: int, lookahead: Any) -> bool:
    for stream in lookahead.ctx.chance:
        restart(stream, _ANY_KEY)
    _step(state, rules, move, 0, lookahead)
    after = lookahead.states[0]
    if not after.over:
        return False
    for stream in lookahead.ctx.chance:
        if has_been_drawn_on(stream, _ANY_KEY):
            return False
    team: int = state.team[state.actor]
    return winning_teams(after, winners(after, rules)) == 1 << team


def look_ahead(state: Any, rules: Any, moves: Moves, lookahead: Any) -> int:
    """Leaves in `sound` a move that forces a win, or else those that put off a loss for longest."""
    sound = lookahead.sound
    sound.clear()
    for move in moves:
        sound.append(move)
    lookahead.team, lookahead.states_copied = state.team[state.actor], 0
    for depth in range(2, _DEEPEST + 1, 2):
        # Each two moves cost some times as much as all before them, by about the number on offer.
        is_too_dear = depth > 2 and lookahead.states_copied * len(moves) > lookahead.most_states
        if is_too_dear or not 1 < len(sound) <= lookahead.most_moves:
            break
        _sift(state, rules, depth, lookahead)
        if len(lookahead.safe) == 0:
            break
        sound.clear()
        for move in lookahead.safe:
            sound.append(move)
    return len(sound)


def _sift(state: Any, rules: Any, depth: int, lookahead: Any) -> None:
    """Leaves in `safe` a move that wins within so many moves, or else those that do not lose in them."""
    lookahead.safe.clear()
    for move in lookahead.sound:
        _step(state, rules, move, 0, lookahead)
        if _is_forced(rules, True, depth - 2, lookahead):
            lookahead.safe.clear()
            lookahead.safe.append(move)
            return
        if not _is_forced(rules, False, depth - 1, lookahead):
            lookahead.safe.append(move)


@not_inlined
def _step(state: Any, rules: Any, move: int, depth: int, lookahead: Any) -> None:
    lookahead.states_copied += 1
    copy(lookahead.states[depth], state)
    apply(lookahead.states[depth], rules, move, lookahead.ctx)


@not_inlined
def _is_forced(rules: Any, is_ours: bool, moves_left: int, lookahead: Any) -> bool:
    """Whether our team, or else its rivals, can force a win from the first of the states.

    It is a depth-first search with a stack of its own, since compiled code does not recurse.
    """
    depth, answer = 0, _opened(rules, 0, is_ours, moves_left, lookahead)
    while depth > 0 or answer == _UNSETTLED:
        if answer != _UNSETTLED:
            depth -= 1
            if answer == lookahead.nodes[depth].settled_by:
                continue
        node = lookahead.nodes[depth]
        if len(node.untried) == 0:
            answer = _YES if node.settled_by == _NO else _NO
        else:
            _step(lookahead.states[depth], rules, node.untried.pop(), depth + 1, lookahead)
            depth += 1
            answer = _opened(rules, depth, is_ours, moves_left - depth, lookahead)
    return answer == _YES


def _opened(rules: Any, depth: int, is_ours: bool, moves_left: int, lookahead: Any) -> int:
    """The answer for one of the states, if it needs no search. Otherwise its node is made ready."""
    state, node, team = lookahead.states[depth], lookahead.nodes[depth], lookahead.team
    if state.over:
        won = winning_teams(state, winners(state, rules))
        has_won = won == 1 << team if is_ours else won != 0 and not has(won, team)
        return _YES if has_won else _NO
    if moves_left == 0:
        return _NO
    lookahead.listed.clear()
    legal(state, rules, lookahead.listed)
    if len(lookahead.listed) > lookahead.most_moves:
        return _NO
    node.untried.clear()
    for move in lookahead.listed:
        node.untried.append(move)
    node.settled_by = _YES if (state.team[state.actor] == team) == is_ours else _NO
    return _UNSETTLED
