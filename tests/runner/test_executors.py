"""What every form of Executor must do: threads, processes and Dask."""

import os
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest

import simkit
from simkit.engine.tally import Tally
from tests.helpers import timeless
from tests.runner.workers import Dask, Processes, Threads, cluster

pytestmark = pytest.mark.usefixtures("no_figures")


@pytest.fixture(scope="module")
def running_cluster(tmp_path_factory):
    with cluster(tmp_path_factory.mktemp("cluster")) as found:
        yield found


@pytest.fixture(params=["threads", "processes", pytest.param("dask", marks=pytest.mark.slow)])
def workers(request, monkeypatch):
    if request.param == "dask":
        return Dask(*request.getfixturevalue("running_cluster"))
    return Threads(monkeypatch) if request.param == "threads" else Processes(monkeypatch)


def once_after(games, act, patch):
    """Has `act` called when a study has counted so many games."""
    merge, waiting = Tally.merge, [act]

    def merge_and_act(tally, other):
        if tally.games > games and waiting:
            waiting.pop()()
        return merge(tally, other)

    patch.setattr(Tally, "merge", merge_and_act)


@pytest.mark.parametrize(
    ("command", "arguments"),
    [
        (
            "run",
            {"policy": ["hoarder:until=9,noise=0.1", "default:never=load.red"], "set": "hand_size.seat2=3"},
        ),
        ("run", {"precision": 1, "games": None}),
        ("run", {"require": "margin=0..", "set": "jewels=30"}),
        ("compare", {"change": "jewels=30"}),
        ("sweep", {"vary": ["players=2,3", "empty_ship=rotate,stay"]}),
        ("replay", {"find": "longest"}),
    ],
)
def test_results_are_those_of_one_thread(workers, command, arguments):
    def result(**where):
        return timeless(getattr(simkit, command)("wild-vikings", **{"games": 10_000} | arguments | where))

    assert result(**workers.options) == result(threads=1)
    assert workers.did_the_work()


def test_kept_games_are_those_of_one_thread(workers, tmp_path):
    for name, where in (("one", {"threads": 1}), ("many", workers.options)):
        simkit.run("wild-vikings", games=3000, keep_games=True, out=tmp_path / name, **where)
    assert (tmp_path / "many/games.parquet").read_bytes() == (tmp_path / "one/games.parquet").read_bytes()


def test_learners_and_their_variants_learn_what_they_would_on_one_thread(workers, monkeypatch):
    monkeypatch.setattr("simkit.runner.careers.stored_player", lambda key: None)
    arguments = {"change": "goal=30", "policy": "learned:decisions=30000,learners=2,seed=77", "games": 400}
    expected = timeless(simkit.compare("pig", threads=1, **arguments))
    assert timeless(simkit.compare("pig", **workers.options, **arguments)) == expected
    assert workers.did_the_work()


def test_ctrl_c_leaves_the_result_of_a_shorter_run(workers, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(simkit.Interrupted) as raised:
        once_after(1000, lambda: os.kill(os.getpid(), signal.SIGINT), patch)
        simkit.run("wild-vikings", games=10**12, **workers.options)
    partial = raised.value.result
    shorter = simkit.run("wild-vikings", games=partial.games, **workers.options)
    assert timeless(partial) == timeless(shorter) | {"complete": False}
    assert partial.games > 1000 and "PARTIAL" in str(partial)
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


def blocks_saved(folder):
    store = folder / ".simkit" / "checkpoints.sqlite"
    if not store.exists():
        return 0
    try:
        with closing(sqlite3.connect(store)) as database:
            return database.execute("SELECT coalesce(max(stop), 0) FROM blocks").fetchone()[0]
    except sqlite3.OperationalError:  # it is being written
        return 0


@pytest.mark.slow
def test_a_study_that_is_killed_goes_on_to_the_result_of_an_unbroken_one(workers, tmp_path):
    arguments = {"games": 10**12, "out": str(tmp_path), **workers.options}
    script = f"{workers.set_up}import simkit\nsimkit.run('wild-vikings', **{arguments})"
    blocks = 0
    for delay in (0.0, 0.7):
        with subprocess.Popen([sys.executable, "-c", script]) as child:
            while blocks_saved(tmp_path) <= blocks and child.poll() is None:
                time.sleep(0.05)
            time.sleep(delay)
            child.kill()
        assert blocks_saved(tmp_path) > blocks
        blocks = blocks_saved(tmp_path)
    result = simkit.run("wild-vikings", games=blocks + 1000, out=tmp_path, **workers.options)
    assert result.to_dict()["timing"]["games_resumed"] == blocks
    assert timeless(result) == timeless(simkit.run("wild-vikings", games=blocks + 1000))


def test_a_worker_that_dies_loses_no_game(workers, monkeypatch, tmp_path):
    """It comes last, because the cluster is then a worker short."""
    arguments = {"games": 150_000, "out": tmp_path}
    with monkeypatch.context() as patch:
        once_after(100, workers.kill_one, patch)
        if workers.survives_a_death:
            result = simkit.run("wild-vikings", **arguments, **workers.options)
        else:
            with pytest.raises(MemoryError):
                simkit.run("wild-vikings", **arguments, **workers.options)
            result = simkit.run("wild-vikings", **arguments, **workers.options)
    assert timeless(result) == timeless(simkit.run("wild-vikings", games=150_000, threads=1))
