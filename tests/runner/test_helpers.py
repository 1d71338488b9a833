import os
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest
from simkit.runner.helpers import NoHelpError, by_a_helper

import simkit
from simkit import games
from simkit.engine.build import Build, Mode
from simkit.engine.contract import Flag
from simkit.engine.identity import task_key
from simkit.engine.simulator import Records
from simkit.engine.task import Task
from simkit.inputs.matches import read_match
from simkit.kit.internal import registry
from simkit.runner import helpers
from simkit.studies.common import helping
from tests.helpers import timeless
from tests.toys import LOTTERY


def counter(parcel):
    """It runs in a helper."""
    calls = []

    def work(what):
        calls.append(what)
        print("which must not get into the reply", flush=True)
        if what == "raise":
            raise ValueError(what)
        if what == "die":
            os._exit(1)
        if what == "hang":
            ThreadPoolExecutor().submit(time.sleep, 10**6).result()  # as a stuck learner does
        return parcel, len(calls), os.getpid()

    return work


@pytest.fixture(autouse=True)
def importable(monkeypatch):
    monkeypatch.setattr(counter, "__module__", "tests.runner.test_helpers")


@pytest.fixture
def replies(monkeypatch):
    """Helpers take all the work that they can, and the list gains whether each time they did it."""
    done = []

    def noted(*arguments):
        try:
            reply = by_a_helper(*arguments)
        except NoHelpError:
            done.append(False)
            raise
        done.append(True)
        return reply

    for name, value in {"FEWEST_THREADS": 2, "SECONDS_ALONE": 0, "BUSY_LOCK": 0}.items():
        monkeypatch.setattr(helpers, name, value)
    monkeypatch.setattr(helping, "by_a_helper", noted)
    return done


def test_a_helper_keeps_its_set_up_for_the_same_parcel_and_ends_once_idle(monkeypatch):
    first, second, other = (by_a_helper(counter, parcel, ("go",), Flag()) for parcel in (b"a", b"a", b"b"))
    assert (first[:2], second[:2], other[:2]) == ((b"a", 1), (b"a", 2), (b"b", 1))
    assert first[2] == second[2] != os.getpid()
    (helper,) = (each for each in helpers._IDLE if each.parcel == b"b")
    monkeypatch.setattr(helpers, "IDLE_SECONDS", 0)
    by_a_helper(counter, b"b", ("go",), Flag())
    assert helper._process.wait(60) == 0


@pytest.mark.parametrize("fault", ["raise", "die", "hang"])
def test_a_helper_that_fails_or_is_halted_is_ended(fault):
    halt = Flag()
    by_a_helper(counter, b"c", ("go",), halt)
    (helper,) = (each for each in helpers._IDLE if each.parcel == b"c")
    if fault == "hang":
        threading.Timer(0.2, setattr, (halt, "raised", True)).start()
    with pytest.raises(NoHelpError):
        by_a_helper(counter, b"c", (fault,), halt)
    assert helper._process.wait(60) == (1 if fault == "die" else 0)  # so it did not have to be killed
    assert helper not in helpers._IDLE + helpers._BUSY


def test_there_are_no_more_helpers_than_the_limit(monkeypatch):
    monkeypatch.setattr(helpers, "_IDLE", [])
    monkeypatch.setattr(helpers, "MOST_HELPERS", 0)
    with pytest.raises(NoHelpError):
        by_a_helper(counter, b"d", ("go",), Flag())


def test_games_and_their_watches_are_the_same_with_helpers(replies, tmp_path):
    arguments = {"games": 3000, "require": "margin=0..", "set": "jewels=30", "keep_games": True}
    helped = simkit.run("wild-vikings", threads=2, out=tmp_path / "helped", **arguments)
    assert replies and all(replies)
    assert timeless(helped) == timeless(
        simkit.run("wild-vikings", threads=1, out=tmp_path / "one", **arguments)
    )
    assert (tmp_path / "helped/games.parquet").read_bytes() == (tmp_path / "one/games.parquet").read_bytes()


def test_learners_are_the_same_with_helpers(replies, monkeypatch):
    monkeypatch.setattr("simkit.runner.players.Coach._load", lambda coach, training_run: None)
    arguments = {"policy": "learned:decisions=60k,learners=2", "games": 100}
    alone = simkit.run("pig", threads=1, **arguments)
    assert not replies
    monkeypatch.setattr(helpers, "BUSY_LOCK", 100)  # so that every reply is an iteration
    assert timeless(simkit.run("pig", threads=4, **arguments)) == timeless(alone)
    assert len(replies) >= 4 and all(replies)


def test_a_game_that_cannot_travel_is_played_by_the_threads(replies):
    helped = simkit.run(LOTTERY, policy="random", games=3000, threads=2)
    assert not replies
    assert timeless(helped) == timeless(simkit.run(LOTTERY, policy="random", games=3000, threads=1))


def test_a_helper_that_finds_another_game_of_that_name_is_not_used(replies, monkeypatch):
    with registry.collecting():  # which hides it from the test for a script's games
        for_points = replace(games.load("pig"), aim="points")
    monkeypatch.setattr(helping, "may_be_from_a_script", lambda game: False)
    arguments = {"policy": ["search:iterations=4,rollout=random", "random"], "games": 200, "unchecked": True}
    helped = simkit.run(for_points, threads=2, **arguments)
    assert replies and not any(replies)
    assert timeless(helped) == timeless(simkit.run(for_points, threads=1, **arguments))


@pytest.mark.parametrize("change", [{"aim": "points"}, {"unit": "rolls"}])
def test_the_key_of_a_task_follows_what_a_game_declares(change):
    def key(game):
        match = read_match(game, players=2, policy="random")
        return task_key(Task(match, (), watch="breakdown"), Build(game, Mode.FAST))

    with registry.collecting():
        assert (
            key(games.load("pig"))
            == key(replace(games.load("pig")))
            != key(replace(games.load("pig"), **change))
        )


def test_a_helper_starts_whatever_a_script_has_put_on_its_path(monkeypatch):
    monkeypatch.setattr(helpers, "_IDLE", [])
    monkeypatch.setattr(sys, "path", [*sys.path, Path("beside")])
    assert by_a_helper(counter, b"e", ("go",), Flag())[0] == b"e"
    helpers._IDLE.pop().dismiss()


def test_threads_that_leave_the_lock_free_enough_get_no_helper(replies, monkeypatch):
    monkeypatch.setattr(helpers, "BUSY_LOCK", 2)
    simkit.run("wild-vikings", games=3000, threads=2)
    assert not replies


@pytest.mark.slow
def test_a_helper_compiles_a_large_policy_for_this_process_to_load(tmp_path, monkeypatch):
    monkeypatch.setenv("SIMKIT_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(helpers, "_IDLE", [])  # those have another cache
    monkeypatch.setattr(helping, "begun", lambda call: call())
    monkeypatch.setattr("simkit.engine.build._LOADED", {})
    match = read_match("pig", policy="hold")
    build = Build(match.game, Mode.FAST)
    helping.compile_policies_elsewhere(match, build)
    assert helpers._IDLE == []
    monkeypatch.setattr(helping, "_LARGE_POLICY", 1)
    helping.compile_policies_elsewhere(match, build)
    helpers._IDLE.pop().dismiss()
    Records(match, build)
    assert not build.has_compiled
