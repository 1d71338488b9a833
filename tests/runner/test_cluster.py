"""What is particular to Dask. See test_executors.py for the rest."""

import shutil
import signal
import socket

import pytest

import simkit
from simkit.engine.tally import Tally
from tests.helpers import ROOT, timeless
from tests.runner.workers import cluster
from tests.toys import LOTTERY

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with cluster(tmp_path_factory.mktemp("cluster"), 1) as found:
        yield found


def test_a_client_serves_as_well_as_an_address(shared):
    there = simkit.run("wild-vikings", games=5000, cluster=shared[1])
    assert timeless(there) == timeless(simkit.run("wild-vikings", games=5000))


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
