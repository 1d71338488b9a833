"""The policies that every game has: `random`, `search`, `learned` and `default`."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from typing import Any

from simkit.engine.learned.policy import LEARNED
from simkit.engine.match import Contender
from simkit.engine.network.state_features import MAX_STATE_BYTES, bytes_read
from simkit.engine.search import search_policy
from simkit.kit import Game, Me, Moves, Policy, pick
from simkit.kit.policy import parameters_of
from simkit.kit.settings import Value

SMALL_SEARCH_ITERATIONS = 50


def _any_move(state: Any, rules: Any, moves: Moves, me: Me) -> int:
    return pick(me.stream, moves)


RANDOM = Policy("random", "Takes any legal move, each as likely.", _any_move)
NOBODY = Contender("", RANDOM)  # for a parameter that may name a policy, and does not


def can_learn(game: Game) -> bool:
    return bytes_read(game) <= MAX_STATE_BYTES


@cache
def policies_of(game: Game) -> dict[str, Policy]:
    own = {policy.name: policy for policy in game.policies}
    if "default" in own:
        default, search = own["default"], search_policy(game, "default")
    elif can_learn(game):
        default = replace(LEARNED, name="default", help="`learned`, because this game has no bot of its own.")
        search = replace(search_policy(game, "default"), version=6)
    else:
        default, search = small_search(game), search_policy(game, "random")
    return {
        "default": default,
        **own,
        "random": RANDOM,
        "search": search,
        "learned": own.get("learned", LEARNED),
    }


@cache
def small_search(game: Game) -> Policy:
    return replace(
        search_policy(game, "random"),
        name="default",
        help="A small search, because this game has no heuristic of its own.",
        values={"iterations": SMALL_SEARCH_ITERATIONS},
    )


def contender_of(game: Game, name: str, given: Mapping[str, Value | Contender] | None = None) -> Contender:
    """One of a game's policies, with its defaults wherever no parameter is given."""
    given = given or {}
    policy = policies_of(game)[name]
    values: list[tuple[str, Value | Contender]] = []
    for key, knob in parameters_of(policy).items():
        if key in given:
            values.append((key, given[key]))
        elif knob.names_policy:
            values.append((key, contender_of(game, str(knob.default)) if knob.default else NOBODY))
        else:
            values.append((key, knob.default))
    return Contender(name, policy, tuple(values))
