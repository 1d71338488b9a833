"""The policies that every game has: `random`, `search`, and `default` where the author gave none."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from typing import Any

from simkit.engine.learning.policy import LEARNED
from simkit.engine.match import Contender
from simkit.engine.search import search_policy
from simkit.kit import Game, Me, Moves, Policy, pick
from simkit.kit.policy import parameters_of
from simkit.kit.settings import Value


def _any_move(state: Any, rules: Any, moves: Moves, me: Me) -> int:
    return pick(me.stream, moves)


RANDOM = Policy("random", "Takes any legal move, each as likely.", _any_move)


@cache
def policies_of(game: Game) -> dict[str, Policy]:
    own = {policy.name: policy for policy in game.policies}
    search = search_policy(game, rollout="default" if "default" in own else "random")
    stand_in = replace(
        search,
        name="default",
        help="A small search, because this game has no heuristic of its own.",
        values={"iterations": 50, "rollout": "random"},
    )
    return {"default": stand_in, **own, "random": RANDOM, "search": search, "learned": LEARNED}


def contender_of(game: Game, name: str, given: Mapping[str, Value | Contender] | None = None) -> Contender:
    """One of a game's policies, with its defaults wherever no parameter is given."""
    policy, given = policies_of(game)[name], given or {}
    values: list[tuple[str, Value | Contender]] = []
    for key, knob in parameters_of(policy).items():
        if key in given:
            values.append((key, given[key]))
        elif knob.names_policy:
            values.append((key, contender_of(game, str(knob.default))))
        else:
            values.append((key, knob.default))
    return Contender(name, policy, tuple(values))
