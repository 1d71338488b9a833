"""The file that holds a learned player. docs/results.md describes it."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from simkit.engine.network.features import features_of
from simkit.engine.network.migration import migrated
from simkit.engine.network.saving import DAMAGE, network_as_data, network_from
from simkit.engine.network.weights import HAS, IS, MAX_LEARNERS, REACHES, Network
from simkit.engine.ruleset import Ruleset
from simkit.errors import InputError

FORMAT = 1
_KIND = "simkit learned player"
_MOST_UNKNOWN = 0.5  # of the things that it looks at


@dataclass(frozen=True)
class SavedPlayer:
    networks: tuple[Network, ...]
    start: str  # the label of the policy that it builds on


def is_a_player(text: str) -> bool:
    return text.lstrip().startswith("{")


def player_as_text(player: SavedPlayer, ruleset: Ruleset) -> str:
    data = {
        "kind": _KIND,
        "format": FORMAT,
        "game": ruleset.game.name,
        "players": ruleset.players,
        "start": player.start,
        "moves": list(features_of(ruleset).kinds),
        "learners": [network_as_data(network) for network in player.networks],
    }
    return json.dumps(data, separators=(",", ":")) + "\n"


def read_player(text: str, path: Path, ruleset: Ruleset) -> SavedPlayer:
    try:
        data = json.loads(text)
        if data["kind"] != _KIND:
            raise InputError(f"{path} is not a player that `simkit learn` saved")
        if data["format"] != FORMAT:
            raise InputError(f"{path} has format {data['format']!r}, which needs a newer simkit")
        networks = tuple(migrated(network_from(each), ruleset) for each in data["learners"])
        if not 1 <= len(networks) <= MAX_LEARNERS:
            raise ValueError("it holds no learner, or too many")
        misfit = _misfit(data, networks[0], ruleset)
        player = SavedPlayer(networks, str(data["start"]))
    except InputError:
        raise
    except (*DAMAGE, RecursionError):
        raise InputError(f"{path} is damaged, or is not a player that `simkit learn` saved") from None
    if misfit:
        raise InputError(f"{path} does not fit: {misfit}. Train another with `simkit learn`")
    return player


def _misfit(data: Any, network: Network, ruleset: Ruleset) -> str | None:
    if data["game"] != ruleset.game.name:
        return f"it learned {data['game']}, not {ruleset.game.name}"
    if data["players"] != ruleset.players:
        return f"it learned at a table of {data['players']}, not {ruleset.players}"
    features = features_of(ruleset)
    if gone := [kind for kind in data["moves"] if kind not in features.kinds]:
        return f"the game no longer has the move {gone[0]!r}"
    if new := [kind for kind in features.kinds if kind not in data["moves"]]:
        return f"it has never met the move {new[0]!r}"
    subjects = {str(name[1]) for name in network.names if name[0] in (REACHES, IS, HAS)}
    unknown = sorted(subjects - features.subjects.keys())
    if len(unknown) > _MOST_UNKNOWN * len(subjects):
        return f"the game's state no longer has most of what it looks at, such as {unknown[0]}"
    return None
