"""What goes to a cluster's worker, and what the worker does with it.

A parcel is plain data, with the contents of plug-in files. The worker makes the task from it with its
own copy of simkit, and proves that it would play the same games.
"""

import atexit
import json
import shutil
import tempfile
import threading
import time
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from simkit import __version__
from simkit.engine.build import Build, Mode
from simkit.engine.builtin_policies import contender_of, policies_of
from simkit.engine.contract import Flag
from simkit.engine.identity import task_key
from simkit.engine.learning.saving import network_as_data, network_from
from simkit.engine.match import Contender, Match
from simkit.engine.simulator import Chunk
from simkit.engine.task import Task, TaskRunner
from simkit.errors import InputError, RunError
from simkit.inputs import paths
from simkit.inputs.plugins import Catalogue, files_of
from simkit.inputs.values import lookup
from simkit.kit import Game
from simkit.kit.ruleset import Ruleset
from simkit.studies.common.playing import compiled_build

_LOADING = threading.Lock()
_THREAD = threading.local()


def plugins_of(match: Match, build: Build) -> str:
    given = [paths.path_of(path, "--plugin").resolve() for flag, path in match.files if flag == "plugin"]
    files = [file for path in given for file in files_of(path)]
    unchecked = build.mode is Mode.FAST and not build.guarded
    mirrored = [paths.mirrored(path).as_posix() for path in given]
    return json.dumps([match.game.name, mirrored, paths.pack(files), unchecked])


def parcel_of(task: Task, key: str, plugins: str) -> bytes:
    matches = [
        {
            "rules": (match.players, match.ruleset.given, match.ruleset.tables),
            "lineup": [match.contenders.index(each) for each in match.lineup],
            "contenders": [_as_data(each) for each in match.contenders],
            "rest": (match.fixed_seats, match.seed, match.cast, match.borrowed),
        }
        for match in task.matches
    ]
    return json.dumps({"key": key, "plugins": plugins, "matches": matches, "watch": task.watch}).encode()


def _as_data(contender: Contender) -> dict[str, Any]:
    return {
        "label": contender.label,
        "policy": contender.policy.name,
        "values": {
            key: _as_data(each) if isinstance(each, Contender) else each for key, each in contender.values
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
    return replace(
        contender_of(game, name, values),
        label=data["label"],
        noise=data["noise"],
        bans=_frozen(data["bans"]),
        musts=_frozen(data["musts"]),
        networks=tuple(network_from(each) for each in data["networks"]),
    )


def play_parcel(parcel: bytes, first: int, stop: int, keep_rows: bool) -> tuple[Chunk | None, float]:
    if getattr(_THREAD, "parcel", None) != parcel:
        with _LOADING:
            task, build = _unpack(parcel)
        _THREAD.runner = TaskRunner(task, build, Flag())
        _THREAD.parcel = parcel
    began = time.perf_counter()
    return _THREAD.runner.play(first, stop, keep_rows), time.perf_counter() - began


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


@lru_cache(maxsize=16)
def _unpack(parcel: bytes) -> tuple[Task, Build]:
    sent = json.loads(parcel)
    matches = []
    try:
        game, build = _load(sent["plugins"])
        for each in sent["matches"]:
            ruleset = Ruleset(game, *_frozen(each["rules"]))
            contenders = [_contender_from(data, game) for data in each["contenders"]]
            lineup = tuple(contenders[number] for number in each["lineup"])
            matches.append(Match(ruleset, lineup, *_frozen(each["rest"])))
        task = Task(matches[0], (), matches[1] if len(matches) > 1 else None, watch=sent["watch"])
        key = task_key(task, build)
    except InputError as error:
        advice = "A game or policy that a script defines must be in a --plugin file to reach a cluster"
        raise RunError(f"a worker cannot set up these games: {error} {advice}") from None
    if key != sent["key"]:
        advice = "Install the same simkit and the same Python on every machine"
        raise RunError(f"a worker has different code (its simkit is {__version__}). {advice}")
    return task, build


@cache
def _load(plugins: str) -> tuple[Game, Build]:
    name, given, files, unchecked = json.loads(plugins)
    root = Path(tempfile.mkdtemp(prefix="simkit-"))
    atexit.register(shutil.rmtree, root, ignore_errors=True)
    paths.unpack(files, root)
    game = Catalogue([root / path for path in given]).game(name)
    return game, compiled_build(game, unchecked)
