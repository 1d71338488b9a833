"""Games, matches and training runs as plain data, for another process or another machine.

A message holds the contents of plug-in files. The receiver makes the game from it with its own simkit.
"""

import atexit
import io
import json
import shutil
import tempfile
from collections.abc import Sequence
from contextlib import redirect_stdout
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from simkit.engine.build import Build, Mode
from simkit.engine.builtin_policies import contender_of, policies_of
from simkit.engine.learned.shipped import hand_written_part
from simkit.engine.match import Contender, Match
from simkit.engine.network.saving import network_as_data, network_from
from simkit.engine.ruleset import Ruleset
from simkit.engine.training.learner import TrainingRun
from simkit.engine.training.self_play import Handicap, TrainingSetup
from simkit.inputs.plugins import Catalogue, files_of
from simkit.inputs.values import lookup
from simkit.kit import Game
from simkit.kit.internal import paths
from simkit.runner.builds import compiled_build


def build_as_text(build: Build, files: Sequence[tuple[str, str]]) -> str:
    """`files` are a match's."""
    plugins = [paths.path_of(path, "--plugin").resolve() for flag, path in files if flag == "plugin"]
    contents = paths.pack([file for path in plugins for file in files_of(path)])
    unchecked = build.mode is Mode.FAST and not build.guarded
    mirrored = [paths.mirrored(path).as_posix() for path in plugins]
    return json.dumps([build.game.name, mirrored, contents, unchecked, build.drafts])


@cache
def build_from(text: str) -> Build:
    name, plugins, contents, unchecked, drafts = json.loads(text)
    root = Path(tempfile.mkdtemp(prefix="simkit-"))
    atexit.register(shutil.rmtree, root, ignore_errors=True)
    paths.unpack(contents, root)
    with redirect_stdout(io.StringIO()):  # what a plug-in prints as it loads has been seen once
        build = compiled_build(Catalogue([root / path for path in plugins]).game(name), unchecked)
    if not drafts:
        build.optimise()
    return build


def match_as_data(match: Match) -> dict[str, Any]:
    return {
        "rules": (match.players, match.ruleset.given, match.ruleset.tables),
        "lineup": [match.contenders.index(each) for each in match.lineup],
        "contenders": [_contender_as_data(each) for each in match.contenders],
        "rest": (match.fixed_seats, match.seed, match.cast, match.borrowed, match.bans),
        "roles": (match.mirrors, match.draws_roles, match.challenger),
    }


def match_from(data: Any, game: Game) -> Match:
    contenders = [_contender_from(each, game) for each in data["contenders"]]
    lineup = tuple(contenders[number] for number in data["lineup"])
    return Match(Ruleset(game, *_frozen(data["rules"])), lineup, *_frozen(data["rest"]), *data["roles"])


def training_run_as_data(training_run: TrainingRun) -> dict[str, Any]:
    setup = training_run.setup
    return {
        "match": match_as_data(setup.match),
        "policies": [each and _contender_as_data(each) for each in (setup.start, setup.bot)],
        "handicaps": setup.handicaps,
        "meets_only_the_bot": setup.meets_only_the_bot,
        "budget": (training_run.budget, training_run.counts_games),
        "earlier": training_run.earlier and network_as_data(training_run.earlier),
        "pace": (training_run.goes_on_by, training_run.stage),
    }


def training_run_from(data: Any, game: Game) -> TrainingRun:
    start, bot = (each and _contender_from(each, game) for each in data["policies"])
    handicaps = tuple(Handicap(*each) for each in _frozen(data["handicaps"]))
    setup = TrainingSetup(match_from(data["match"], game), start, bot, data["meets_only_the_bot"], handicaps)
    budget, counts_games = data["budget"]
    earlier = data["earlier"] and network_from(data["earlier"])
    return TrainingRun(setup, budget, counts_games, earlier, *_frozen(data["pace"]))


def _contender_as_data(contender: Contender) -> dict[str, Any]:
    return {
        "label": contender.label,
        "policy": contender.policy.name,
        "has_no_networks": contender.policy.learned is None,
        "values": {
            key: _contender_as_data(each) if isinstance(each, Contender) else each
            for key, each in contender.values
        },
        "noise": contender.noise,
        "bans": contender.bans,
        "musts": contender.musts,
        "networks": [network_as_data(network) for network in contender.networks],
    }


def _contender_from(data: Any, game: Game) -> Contender:
    name = lookup(f"policy for {game.name}:", data["policy"], policies_of(game))
    values = {
        key: _contender_from(each, game) if isinstance(each, dict) else each
        for key, each in data["values"].items()
    }
    contender = contender_of(game, name, values)
    return replace(
        contender,
        policy=hand_written_part(contender.policy) if data["has_no_networks"] else contender.policy,
        label=data["label"],
        noise=data["noise"],
        bans=_frozen(data["bans"]),
        musts=_frozen(data["musts"]),
        networks=tuple(network_from(each) for each in data["networks"]),
    )


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
