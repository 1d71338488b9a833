"""Where nothing is hidden or left to chance, a player sees a win on the next move, as any person would."""

from math import isqrt
from typing import Any

from simkit.engine.contract import apply, legal, winners
from simkit.engine.ruleset import Ruleset
from simkit.engine.sides import winning_teams
from simkit.kit import Context, Game, Int64, List, Moves, Record, copy, field, has
from simkit.kit.context import new_context
from simkit.kit.moves import MAX_MOVES
from simkit.kit.records import Link, hides, record_of

_BYTES_FOR_A_DECISION = 2**15  # of the states that it may copy, which keeps it to a few microseconds


class Lookahead(Record):
    sound: List[Int64] = field(MAX_MOVES)  # the moves that are left for the network to choose among
    replies: List[Int64] = field(MAX_MOVES)
    most_moves: int  # with more on offer, it does not look ahead
    ctx: Link[Context]  # notes are off


def can_look_ahead(ruleset: Ruleset) -> bool:
    game = ruleset.game
    return ruleset.has_rivals and game.aim == "wins" and not game.chance and not hides(game.state._struct)


def new_lookahead(game: Game) -> Any:
    link: Any = Link  # the type of the state is known only now
    states = {name: (link[game.state], field()) for name in ("after_move", "after_reply")}
    lookahead: Any = record_of("Lookahead", Lookahead, states)()
    lookahead.after_move, lookahead.after_reply = game.state(), game.state()
    lookahead.ctx = new_context(0, len(game.events._all))
    lookahead.most_moves = isqrt(_BYTES_FOR_A_DECISION // game.state._struct.size)
    return lookahead


def look_ahead(state: Any, rules: Any, moves: Moves, lookahead: Any) -> int:
    """Leaves in `sound` a move that wins, or else those after which no rival does, or else all."""
    sound, after, team = lookahead.sound, lookahead.after_move, state.team[state.actor]
    sound.clear()
    for move in moves:
        if len(moves) > lookahead.most_moves:
            break
        copy(after, state)
        apply(after, rules, move, lookahead.ctx)
        won = _teams_that_won(after, rules)
        if won == 1 << team:
            sound.clear()
            sound.append(move)
            break
        has_lost = won != 0 and not has(won, team)
        if not has_lost and not _lets_a_rival_win(after, rules, team, lookahead):
            sound.append(move)
    if len(sound) == 0:
        for move in moves:
            sound.append(move)
    return len(sound)


def _teams_that_won(state: Any, rules: Any) -> int:
    return winning_teams(state, winners(state, rules)) if state.over else 0


def _lets_a_rival_win(state: Any, rules: Any, team: int, lookahead: Any) -> bool:
    if state.over or state.team[state.actor] == team:
        return False
    replies, after = lookahead.replies, lookahead.after_reply
    replies.clear()
    legal(state, rules, replies)
    if len(replies) > lookahead.most_moves:
        return False
    for reply in replies:
        copy(after, state)
        apply(after, rules, reply, lookahead.ctx)
        if _teams_that_won(after, rules) == 1 << state.team[state.actor]:
            return True
    return False
