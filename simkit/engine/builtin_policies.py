"""The policies that every game has: `random`, `search`, and `default` where the author gave none."""

from dataclasses import replace
from functools import cache
from typing import Any

from simkit.engine.search import search_policy
from simkit.kit import Game, Me, Moves, Policy, pick


def _any_move(state: Any, rules: Any, moves: Moves, me: Me) -> int:
    return pick(me.stream, moves)


RANDOM = Policy("random", "Takes any legal move, each as likely.", _any_move)


@cache
def policies_of(game: Game) -> dict[str, Policy]:
    own = {policy.name: policy for policy in game.policies}
    search = search_policy(game.state, rollout="default" if "default" in own else "random")
    stand_in = replace(
        search,
        name="default",
        help="A small search, because this game has no heuristic of its own.",
        values={"iterations": 50, "rollout": "random"},
    )
    return {"default": stand_in, **own, "random": RANDOM, "search": search}
