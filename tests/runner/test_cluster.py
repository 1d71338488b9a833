"""A real scheduler and real workers, each a process of its own, on loopback."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager

import pytest

import simkit
from simkit.engine.tally import Tally
from tests.helpers import ROOT, timeless
from tests.toys import LOTTERY

pytestmark = pytest.mark.slow
LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


@contextmanager
def cluster(folder, workers=2, code=ROOT):
    from distributed import Client

    with ExitStack() as stack:

        def start(program, *arguments):
            command = [sys.executable, "-m", f"distributed.cli.dask_{program}", *LOOPBACK, *arguments]
            environment = os.environ | {"PYTHONPATH": str(code)}
            process = stack.enter_context(
                subprocess.Popen(command, cwd=folder, env=environment, stderr=subprocess.DEVNULL)
            )
            stack.callback(process.kill)
            return process

        scheduler, file = start("scheduler", "--port", "0", "--scheduler-file", "at.json"), folder / "at.json"
        while scheduler.poll() is None and not (file.exists() and file.read_text().endswith("}")):
            time.sleep(0.1)
        address = json.loads(file.read_text())["address"]
        processes = [start("worker", address, "--nthreads", "1", "--no-nanny") for _ in range(workers)]
        with Client(address, set_as_default=False) as client:
            client.wait_for_workers(workers, timeout=120)
            yield address, client, [*processes, scheduler]


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with cluster(tmp_path_factory.mktemp("cluster")) as found:
        yield found


@pytest.mark.parametrize(
    ("command", "arguments"),
    [
        (
            "run",
            {"policy": ["hoarder:until=9,noise=0.1", "default:never=load.red"], "set": "hand_size.seat2=3"},
        ),
        ("run", {"precision": 1, "games": None}),
        ("compare", {"change": "jewels=30"}),
        ("sweep", {"vary": ["players=2,3", "empty_ship=rotate,stay"]}),
        ("replay", {"find": "longest"}),
    ],
)
def test_a_cluster_gives_what_threads_give(shared, command, arguments):
    def result(**where):
        return timeless(getattr(simkit, command)("wild-vikings", **{"games": 20_000} | arguments | where))

    assert result(cluster=shared[0]) == result(cluster=shared[1]) == result(threads=1) == result()


def test_plug_ins_rule_files_and_kept_games_travel(shared, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    simkit.new("mine")
    (tmp_path / "cards.csv").write_text("name,copies\nFarmer,20\nDragon,9\n")
    arguments = {"plugin": "mine.py", "rules": "cards.csv", "games": 5000, "keep_games": True}
    here = simkit.run("mine", out="here", **arguments)
    assert timeless(simkit.run("mine", out="there", cluster=shared[0], **arguments)) == timeless(here)
    assert (tmp_path / "here/games.parquet").read_bytes() == (tmp_path / "there/games.parquet").read_bytes()


def test_a_game_from_a_script_is_refused_with_advice(shared):
    with pytest.raises(simkit.RunError, match="must be in a --plugin file"):
        simkit.run(LOTTERY, cluster=shared[0])


def test_a_worker_killed_in_mid_run_loses_no_game(tmp_path, monkeypatch):
    expected, merge = timeless(simkit.run("wild-vikings", games=2_000_000)), Tally.merge
    with cluster(tmp_path) as (address, _, workers):

        def kill_one(tally, other):
            if tally.games > 100_000:
                workers[0].kill()
            return merge(tally, other)

        monkeypatch.setattr(Tally, "merge", kill_one)
        assert timeless(simkit.run("wild-vikings", games=2_000_000, cluster=address)) == expected
        assert [worker.poll() for worker in workers] == [-9, None, None]


def test_a_worker_with_different_code_is_refused_and_spoils_nothing(tmp_path):
    shutil.copytree(ROOT / "simkit", tmp_path / "other" / "simkit")
    rules = tmp_path / "other/simkit/games/wild_vikings/rules.py"
    rules.write_text(rules.read_text().replace("state.turn += 1", "state.turn += 2"))
    saved = simkit.run("wild-vikings", games=100, out=tmp_path / "out")
    with (
        cluster(tmp_path, 1, tmp_path / "other") as (address, *_),
        pytest.raises(simkit.RunError, match="different code"),
    ):
        simkit.run("wild-vikings", games=1000, out=tmp_path / "out", cluster=address)
    assert simkit.load(tmp_path / "out").to_dict() == saved.to_dict()


def test_learners_and_their_variants_learn_on_the_workers_what_they_would_here(shared, tmp_path, monkeypatch):
    arguments = {"change": "goal=30", "policy": "learned:decisions=30000,learners=2,seed=77", "games": 400}
    with monkeypatch.context() as patch:
        patch.setenv("SIMKIT_CACHE_DIR", str(tmp_path))
        patch.setattr("simkit.runner.players.train", None)
        there = simkit.compare("pig", cluster=shared[0], **arguments)
    assert timeless(there) == timeless(simkit.compare("pig", **arguments))


@pytest.mark.parametrize(
    ("how", "cause"), [("SIGSTOP", "has not answered"), ("SIGKILL", "was lost|has not answered")]
)
def test_a_scheduler_that_freezes_or_dies_is_named(how, cause, tmp_path, monkeypatch, capfd):
    monkeypatch.setattr("simkit.runner.dask.ANSWER_SECONDS", 4)
    merge = Tally.merge
    with cluster(tmp_path, 1) as (address, client, (_, scheduler)):
        client.close()
        monkeypatch.setattr(
            Tally, "merge", lambda *tallies: (scheduler.send_signal(signal.Signals[how]), merge(*tallies))[1]
        )
        with pytest.raises(simkit.RunError, match=cause):
            simkit.run("wild-vikings", games=10**9, cluster=address)
    assert "Traceback" not in capfd.readouterr().err


def test_an_unreachable_scheduler_is_named(monkeypatch):
    monkeypatch.setattr("simkit.runner.dask.CONNECT_SECONDS", 1)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(simkit.InputError, match="cannot reach a Dask scheduler"):
            simkit.run("pig", cluster=f"127.0.0.1:{deaf.getsockname()[1]}")
