"""A policy for my-game. It is ordinary Python, within the few limits that AGENTS.md lists.

`simkit describe my-game` lists the game's settings and moves. Its package in simkit.games exports
State, Rules and Action, whose fields say what a policy can read. The kinds of move are:
MOVES.
"""

from typing import Any

from simkit import kit


class Mind(kit.Me):
    """Parameters come first, as in --policy my-policy:habit=2. Any fields after them are its memory."""

    habit: float = kit.parameter(0.5, "how much it likes the kind of move that it made last", high=10)

    last_kind: int  # zero at the start of each game


def choose(state: Any, rules: Any, moves: kit.Moves, me: Mind) -> int:
    """Read only what the seat `state.actor` can see, and write only to `me`."""
    for move in moves:
        # Put your own judgement here. kit.item_of(move) and kit.amount_of(move) give the rest of a move.
        value = kit.uniform(me.stream) + (me.habit if kit.kind_of(move) == me.last_kind else 0)
        kit.consider(me, move, value)
    move = kit.best(me)  # ties are broken at random
    me.last_kind = kit.kind_of(move)
    return move


POLICY = kit.Policy("my-policy", "Plays by habit.", choose, Mind, game="my-game")
