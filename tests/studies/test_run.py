import json
import os
import pickle
import signal
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

import simkit
from simkit.engine.tally import Tally
from tests.helpers import timeless
from tests.toys import LOTTERY, lottery_setup

ARGUMENTS = {"policy": ["thrifty", "default"], "players": 3, "games": 70_000, "seed": 5}

SAVED_FILES = [
    *(f"{name}.csv" for name in ("seats", "policies", "outcomes", "lengths", "scores", "metrics")),
    "breakdown.csv",
    *(f"{name}.{kind}" for name in ("seats", "policies", "length", "scores") for kind in ("png", "svg")),
    "games.parquet",
]


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    out = tmp_path_factory.mktemp("out")
    return simkit.run("wild-vikings", out=out, keep_games=True, threads=2, **ARGUMENTS), out


def test_the_json_has_the_promised_keys(saved):
    found = saved[0].to_dict()
    assert (found["format"], found["complete"], found["game"], found["players"]) == (
        1,
        True,
        "wild-vikings",
        3,
    )
    assert (found["games"], found["seed"], found["verdict"]) == (70_002, 5, "undecided")
    assert {"seat", "win_rate", "low", "high", "mean_score"} <= set(found["seats"][0])
    assert [each["policy"] for each in found["policies"]] == ["thrifty", "default"]
    assert found["policies"][0]["win_rate"] + 2 * found["policies"][1]["win_rate"] == pytest.approx(1)
    assert list(found["outcomes"]) == ["sole", "shared", "no_winner", "truncated"]
    assert sum(found["outcomes"].values()) == pytest.approx(1)
    assert {"unit", "mean", "sd", "p5", "p50", "p95"} <= set(found["length"])
    assert found["timing"]["games_per_second"] > 0
    assert found["versions"] == {
        "simkit": simkit.__version__,
        "rules": 1,
        "policies": {"thrifty": 1, "default": 2},
    }
    assert found["assumptions"][0].startswith("empty_ship=rotate")


def test_the_folder_holds_the_summary_and_every_table(saved):
    result, out = saved
    assert {path.name for path in out.iterdir()} == {"summary.json", *SAVED_FILES, ".simkit"}
    assert json.loads((out / "summary.json").read_text()) == result.to_dict()
    for name, table in result.tables.items():
        pd.testing.assert_frame_equal(pd.read_csv(out / f"{name}.csv"), table)


def test_the_rows_add_up_to_the_summary(saved):
    result, out = saved
    rows = pd.read_parquet(out / "games.parquet")
    assert list(rows)[:8] == ["game", "block", "seat", "policy", "outcome", "win_share", "score", "length"]
    assert list(rows)[8:] == [f"metric.{name}" for name in result.metrics["metric"]]
    assert np.array_equal(rows["game"], np.arange(70_002).repeat(3))
    assert np.array_equal(rows["block"], rows["game"] // 3)
    assert list(rows.groupby("seat")["win_share"].mean()) == pytest.approx(list(result.seats["win_rate"]))
    assert list(rows.groupby("seat")["score"].mean()) == pytest.approx(list(result.seats["mean_score"]))
    assert list(rows.groupby("policy", observed=True)["win_share"].mean()) == pytest.approx(
        list(result.policies["win_rate"])
    )
    assert list(rows["outcome"].value_counts(sort=False) // 3) == list(result.outcomes["games"])
    assert rows["length"].mean() == pytest.approx(result.to_dict()["length"]["mean"])


def test_every_saved_file_is_the_same_on_one_thread(saved, tmp_path):
    result, out = saved
    assert timeless(
        simkit.run("wild-vikings", out=tmp_path, keep_games=True, threads=1, **ARGUMENTS)
    ) == timeless(result)
    for name in SAVED_FILES:
        assert (tmp_path / name).read_bytes() == (out / name).read_bytes(), name


@pytest.mark.parametrize("index", [0, 1, 2, 65_536, 70_001])
def test_game_n_replayed_equals_game_n_in_the_batch(saved, index):
    rows = pd.read_parquet(saved[1] / "games.parquet").query(f"game == {index}")
    told = simkit.replay("wild-vikings", index=index, **ARGUMENTS)
    assert list(told.seats["policy"]) == list(rows["policy"])
    assert list(told.seats["score"]) == list(rows["score"])
    assert list(told.seats["won"]) == list(rows["win_share"] > 0)
    assert told.to_dict()["length"] == rows["length"].iloc[0] == (told.steps["kind"] == "rolled").sum()


def test_a_partial_result_is_saved_beside_a_complete_one_never_over_it(tmp_path, monkeypatch):
    simkit.run(LOTTERY, games=100, out=tmp_path)
    before = (tmp_path / "summary.json").read_bytes()
    merge = Tally.merge
    monkeypatch.setattr(Tally, "merge", lambda a, b: os.kill(os.getpid(), signal.SIGINT) or merge(a, b))
    with pytest.raises(simkit.Interrupted) as raised:
        simkit.run(LOTTERY, games=10**12, out=tmp_path, keep_games=True)
    assert (tmp_path / "summary.json").read_bytes() == before
    assert json.loads((tmp_path / "partial" / "summary.json").read_text())["complete"] is False
    assert len(pd.read_parquet(tmp_path / "partial" / "games.parquet")) == 2 * raised.value.result.games


def test_without_out_nothing_is_written(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    simkit.run(LOTTERY, games=100)
    assert list(tmp_path.iterdir()) == []


def test_a_result_can_be_pickled(saved):
    assert pickle.loads(pickle.dumps(saved[0])).to_dict() == saved[0].to_dict()


def test_ctrl_c_while_drawing_keeps_the_finished_run(tmp_path, monkeypatch):
    monkeypatch.setattr("simkit.render.figures.save", lambda *_, **__: os.kill(os.getpid(), signal.SIGINT))
    with pytest.raises(simkit.Interrupted) as raised:
        simkit.run(LOTTERY, games=100, out=tmp_path, keep_games=True)
    assert raised.value.result.complete
    assert {path.suffix for path in tmp_path.iterdir()} == {"", ".json", ".csv", ".parquet"}


def test_ctrl_c_ends_an_endless_loop_in_uncompiled_play(monkeypatch):
    monkeypatch.setattr("sys.stdout", SimpleNamespace(write=lambda text: signal.raise_signal(signal.SIGINT)))

    def setup(state, rules, ctx):
        lottery_setup(state, rules, ctx)
        while ctx._game == 50:
            print()

    with pytest.raises(simkit.Interrupted) as raised:
        simkit.run(replace(LOTTERY, setup=setup), uncompiled=True)
    assert 0 < raised.value.result.games <= 50


def test_a_setting_for_a_seat_that_is_not_there_is_noted():
    def notes(players):
        return simkit.run("wild-vikings", players=players, games=1, set="hand_size.seat5=9").to_dict()[
            "file_notes"
        ]

    assert (notes(4), notes(5)) == (["hand_size.seat5 does nothing at a table of 4."], [])


def test_what_can_never_be_answered_is_refused_before_any_game():
    with pytest.raises(simkit.InputError, match="same --policy in every seat"):
        simkit.run("pig", policy=["hold", "default"], require="fair-seats")
    with pytest.raises(simkit.InputError, match=r"write a range as 20\.\.40"):
        simkit.sweep("pig", vary="goal=20-40")
