"""What is particular to processes. See test_executors.py for the rest."""

import os
import sys
import threading
import time
from dataclasses import replace
from pathlib import Path

import pytest

import simkit
from simkit import games
from simkit.engine.build import Build, Mode
from simkit.engine.contract import Flag
from simkit.engine.identity import task_key
from simkit.engine.simulator import Records
from simkit.engine.task import Task
from simkit.inputs.matches import read_match
from simkit.kit.internal import registry
from simkit.runner import processes, workload
from simkit.runner.jobs import Playing
from simkit.runner.processes import NoProcessError, run_in_a_process
from tests.helpers import timeless
from tests.runner.workers import Processes
from tests.toys import LOTTERY


@pytest.fixture
def replies(monkeypatch):
    return Processes(monkeypatch).replies


def job_of(game="pig"):
    match = read_match(game, policy="random")
    return Playing(Task(match, ()), Build(match.game, Mode.FAST))


def test_a_process_that_has_ended_while_idle_is_set_up_again():
    job = job_of()
    first, _ = run_in_a_process(job, (0, 50, False), Flag())
    (process,) = (each for each in processes._IDLE if each.job_id == job.id)
    process.pool.submit(exec, "from simkit.runner import jobs; del jobs._THREAD.job_id").result()
    again, _ = run_in_a_process(job, (0, 50, False), Flag())
    assert first.tally == again.tally == job.run(Flag(), 0, 50, False)[0].tally


def test_a_process_that_is_halted_is_killed():
    job, halt = job_of(), Flag()
    run_in_a_process(job, (0, 1, False), halt)
    (process,) = (each for each in processes._IDLE if each.job_id == job.id)
    child = process.pool.submit(os.getpid).result()
    threading.Timer(0.2, setattr, (halt, "raised", True)).start()
    with pytest.raises(NoProcessError):
        run_in_a_process(job, (0, 10**12, False), halt)
    deadline = time.monotonic() + 60
    with pytest.raises(ProcessLookupError):
        while time.monotonic() < deadline:
            os.kill(child, 0)  # which only asks whether it is there
            time.sleep(0.01)
    assert process not in processes._IDLE + processes._BUSY


def test_there_are_no_more_processes_than_the_limit(monkeypatch):
    monkeypatch.setattr(processes, "_IDLE", [])
    monkeypatch.setattr(processes, "MOST_PROCESSES", 0)
    with pytest.raises(NoProcessError):
        run_in_a_process(job_of(), (0, 1, False), Flag())


def test_a_game_that_cannot_travel_is_played_by_the_threads(replies):
    shared_out = simkit.run(LOTTERY, policy="random", games=3000, threads=2)
    assert replies and not any(replies)
    assert timeless(shared_out) == timeless(simkit.run(LOTTERY, policy="random", games=3000, threads=1))


def test_a_process_that_finds_another_game_of_that_name_is_not_used(replies, monkeypatch):
    with registry.collecting():  # which hides it from the test for a script's games
        for_points = replace(games.load("pig"), aim="points")
    monkeypatch.setattr("simkit.runner.jobs.may_be_from_a_script", lambda game: False)
    arguments = {"policy": ["search:iterations=4,rollout=random", "random"], "games": 200, "unchecked": True}
    shared_out = simkit.run(for_points, threads=2, **arguments)
    assert replies and not any(replies)
    assert timeless(shared_out) == timeless(simkit.run(for_points, threads=1, **arguments))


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


def test_a_process_starts_whatever_a_script_has_put_on_its_path(monkeypatch):
    monkeypatch.setattr(processes, "_IDLE", [])
    monkeypatch.setattr(sys, "path", [*sys.path, Path("beside")])
    chunk, _ = run_in_a_process(job_of(), (0, 7, False), Flag())
    assert chunk.tally.games == 7
    processes._IDLE.pop().pool.shutdown()


def test_threads_that_leave_the_lock_free_enough_use_no_process(replies, monkeypatch):
    monkeypatch.setattr(processes, "BUSY_LOCK", 3)
    simkit.run("wild-vikings", games=3000, threads=2)
    assert not replies


@pytest.mark.slow
def test_a_process_compiles_a_large_policy_for_this_one_to_load(tmp_path, monkeypatch):
    monkeypatch.setenv("SIMKIT_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(processes, "_IDLE", [])
    monkeypatch.setattr("simkit.engine.build._LOADED", {})
    match = read_match("pig", policy="hold")
    build = Build(match.game, Mode.FAST)
    workload.compile_large_policies(match, build)
    assert processes._IDLE == []
    monkeypatch.setattr(workload, "_LARGE_POLICY", 1)
    workload.compile_large_policies(match, build)
    processes._IDLE.pop().pool.shutdown()
    Records(match, build)
    assert not build.has_compiled
