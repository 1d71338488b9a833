"""The networks that come with a policy, in its `learned` folder."""

import json
from dataclasses import replace
from functools import cache

from simkit.engine.match import Contender
from simkit.engine.network.migration import with_inputs_moved
from simkit.engine.network.saving import DAMAGE, network_from
from simkit.engine.network.weights import Network
from simkit.engine.ruleset import Ruleset
from simkit.errors import InputError
from simkit.kit import Game, Policy
from simkit.kit.internal import registry


@cache
def shipped_networks(policy: Policy, players: int) -> tuple[Network, ...]:
    """Empty where the policy has none for so many players, and plays by itself."""
    if policy.learned is None:
        return ()
    path = policy.learned / f"{players}.txt"
    if not policy.learned.is_dir():
        raise InputError(f"policy {policy.name!r} names the folder {policy.learned}, which is not there")
    if not path.exists():
        return ()
    try:
        return (network_from(json.loads(path.read_bytes())["learners"][0]),)
    except DAMAGE:
        raise InputError(f"{path} is damaged, or is not a player that `simkit learn` saved") from None


@cache
def hand_written_part(policy: Policy) -> Policy:
    """The adviser alone, which is all of it that an author can get wrong."""
    if policy.learned is None:
        return policy
    with registry.collecting():
        return replace(policy, learned=None)


def networks_of(contender: Contender, ruleset: Ruleset) -> tuple[Network, ...]:
    return contender.networks or _migrated(contender.policy, ruleset.game, ruleset.players)


@cache
def _migrated(policy: Policy, game: Game, players: int) -> tuple[Network, ...]:
    return tuple(with_inputs_moved(each, game._moved_inputs) for each in shipped_networks(policy, players))
