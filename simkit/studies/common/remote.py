"""What goes to a cluster's worker or to a helper process, and what the worker does with it.

A parcel is plain data, with the contents of plug-in files. The worker makes the task from it with its
own copy of simkit, and proves that it would play the same games.
"""

import atexit
import json
import shutil
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from simkit import __version__
from simkit.engine.build import Build, Mode
from simkit.engine.builtin_policies import contender_of, policies_of
from simkit.engine.contract import Flag
from simkit.engine.identity import syllabus_key, task_key
from simkit.engine.learning.learner import Learner, Syllabus
from simkit.engine.learning.practice import Course
from simkit.engine.learning.progress import Progress
from simkit.engine.learning.saving import network_as_data, network_from
from simkit.engine.learning.shipped import hand_written_part
from simkit.engine.match import Contender, Match
from simkit.engine.simulator import Chunk, Records
from simkit.engine.task import Task, TaskRunner
from simkit.errors import InputError, RunError
from simkit.inputs.plugins import Catalogue, files_of
from simkit.inputs.values import lookup
from simkit.kit import Game, paths
from simkit.kit.ruleset import Ruleset
from simkit.runner.training import advance_on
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
    matches = [_match_as_data(match) for match in task.matches]
    return json.dumps(
        {"key": key, "plugins": plugins, "matches": matches, "watch": task.watch, "keeps": task.keeps}
    ).encode()


def table_of(match: Match, plugins: str) -> bytes:
    """A parcel for set_up_policies()."""
    return json.dumps({"plugins": plugins, "match": _match_as_data(match)}).encode()


def set_up_policies(parcel: bytes) -> Callable[[], None]:
    """Seating a policy compiles it, and leaves its code in the cache."""
    sent = json.loads(parcel)
    game, build = _load(sent["plugins"])
    Records(_match_from(sent["match"], game), build)
    return lambda: None


def _match_as_data(match: Match) -> dict[str, Any]:
    return {
        "rules": (match.players, match.ruleset.given, match.ruleset.tables),
        "lineup": [match.contenders.index(each) for each in match.lineup],
        "contenders": [_as_data(each) for each in match.contenders],
        "rest": (match.fixed_seats, match.seed, match.cast, match.borrowed, match.bans),
    }


def _match_from(data: Any, game: Game) -> Match:
    contenders = [_contender_from(each, game) for each in data["contenders"]]
    lineup = tuple(contenders[number] for number in data["lineup"])
    return Match(Ruleset(game, *_frozen(data["rules"])), lineup, *_frozen(data["rest"]))


def lesson_of(syllabus: Syllabus, key: str, plugins: str) -> bytes:
    """A parcel for learn_parcel() or set_up_learner()."""
    course = syllabus.course
    lesson = {
        "key": key,
        "plugins": plugins,
        "match": _match_as_data(course.match),
        "policies": [each and _as_data(each) for each in (course.start, course.bot)],
        "handicap": (course.meets_only_the_bot, course.bans, course.musts),
        "budget": (syllabus.budget, syllabus.counts_games),
        "earlier": syllabus.earlier and network_as_data(syllabus.earlier),
        "pace": (syllabus.is_adapting, syllabus.is_fine_tuning),
    }
    return json.dumps(lesson).encode()


def _unpack_lesson(parcel: bytes) -> tuple[Syllabus, Learner]:
    sent = json.loads(parcel)
    with _LOADING, _set_up_or_refused():
        game, build = _load(sent["plugins"])
        start, bot = (each and _contender_from(each, game) for each in sent["policies"])
        course = Course(_match_from(sent["match"], game), start, bot, *_frozen(sent["handicap"]))
        budget, counts_games = sent["budget"]
        earlier = sent["earlier"] and network_from(sent["earlier"])
        syllabus = Syllabus(course, budget, counts_games, earlier, *sent["pace"])
        _check_key(syllabus_key(syllabus, build), sent["key"])
    return syllabus, Learner(course, build, Flag())


def set_up_learner(parcel: bytes) -> Callable[[Progress, int], Progress]:
    _, learner = _unpack_lesson(parcel)
    return lambda progress, threads: advance_on(threads, learner, progress)


def learn_parcel(parcel: bytes) -> dict[str, Any]:
    """Takes one learner through its whole course, and gives its network as data."""
    syllabus, learner = _unpack_lesson(parcel)
    progress = syllabus.beginning()
    while not progress.is_done:
        progress = learner.advance(progress)
    return network_as_data(progress.network)


def _as_data(contender: Contender) -> dict[str, Any]:
    return {
        "label": contender.label,
        "policy": contender.policy.name,
        "has_no_networks": contender.policy.learned is None,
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


def set_up_task(parcel: bytes) -> Callable[[int, int, bool], Chunk | None]:
    with _LOADING:
        task, build = _unpack(parcel)
    return TaskRunner(task, build, Flag()).play


def play_parcel(parcel: bytes, first: int, stop: int, keep_rows: bool) -> tuple[Chunk | None, float]:
    if getattr(_THREAD, "parcel", None) != parcel:
        _THREAD.play = set_up_task(parcel)
        _THREAD.parcel = parcel
    began = time.perf_counter()
    return _THREAD.play(first, stop, keep_rows), time.perf_counter() - began


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


@lru_cache(maxsize=16)
def _unpack(parcel: bytes) -> tuple[Task, Build]:
    sent = json.loads(parcel)
    with _set_up_or_refused():
        game, build = _load(sent["plugins"])
        match, *variant = (_match_from(each, game) for each in sent["matches"])
        task = Task(match, (), variant[0] if variant else None, watch=sent["watch"], keeps=sent["keeps"])
        _check_key(task_key(task, build), sent["key"])
    return task, build


@contextmanager
def _set_up_or_refused() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        advice = "A game or policy that a script defines must be in a --plugin file to reach a cluster"
        raise RunError(f"a worker cannot set up these games: {error} {advice}") from None


def _check_key(ours: str, sent: str) -> None:
    if ours != sent:
        advice = "Install the same simkit and the same Python on every machine"
        raise RunError(f"a worker has different code (its simkit is {__version__}). {advice}")


@cache
def _load(plugins: str) -> tuple[Game, Build]:
    name, given, files, unchecked = json.loads(plugins)
    root = Path(tempfile.mkdtemp(prefix="simkit-"))
    atexit.register(shutil.rmtree, root, ignore_errors=True)
    paths.unpack(files, root)
    game = Catalogue([root / path for path in given]).game(name)
    return game, compiled_build(game, unchecked)
