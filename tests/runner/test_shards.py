import shutil

import pytest

import simkit
from tests.helpers import timeless

CASES = {
    "run": {"policy": ["hoarder", "default"], "games": 5000, "require": "length=..100"},
    "sweep": {"vary": ["players=2,3", "jewels=20,30"], "games": 700},
}


@pytest.mark.parametrize("command", CASES)
def test_merged_shards_are_the_single_run_and_no_game_is_played_again(command, tmp_path):
    study = getattr(simkit, command)
    for shard in (3, 1, 2):
        study("wild-vikings", shard=f"{shard}/3", out=tmp_path, **CASES[command])
    merged = simkit.merge(tmp_path)
    assert (
        timeless(merged)
        == timeless(simkit.load(tmp_path))
        == timeless(study("wild-vikings", **CASES[command]))
    )
    assert merged.to_dict()["timing"]["seconds"] == 0


def test_an_experiment_is_merged_with_more_shards_than_some_steps_have_games(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    steps = '[steps.few]\ngames = 2\n[steps.change]\ncommand = "compare"\nchange = "goal=30"\ngames = 300\n'
    (tmp_path / "study.toml").write_text(
        f'[defaults]\ngame = "pig"\n{steps}[steps.told]\ncommand = "replay"\n'
    )
    for shard in (1, 2, 3):
        simkit.experiment("study.toml", shard=f"{shard}/3", out="parts")
    monkeypatch.chdir(tmp_path / "parts")
    simkit.merge(".")
    simkit.experiment(tmp_path / "study.toml", out=tmp_path / "whole")
    for step in ("few", "change"):
        merged = simkit.load(tmp_path / "parts" / step)
        assert (timeless(merged), merged.to_dict()["timing"]["seconds"]) == (
            timeless(simkit.load(tmp_path / "whole" / step)),
            0,
        )


def test_a_missing_repeated_foreign_or_outdated_shard_is_named(tmp_path):
    out, rules = tmp_path / "out", tmp_path / "rules.toml"
    rules.write_text("[settings]\ngoal = 30\n")

    def play(shard, **more):
        simkit.run("pig", shard=f"{shard}/3", out=out, games=90, rules=rules, **more)

    def refused(cause):
        with pytest.raises(simkit.InputError, match=cause):
            simkit.merge(out)

    play(1), play(3)
    refused("lacks a finished shard 2/3")
    play(2, seed=1)
    refused("shard-2-of-3 in .* came from another command")
    play(2)
    shutil.copytree(out / "shard-1-of-3", out / "shard-copy")
    refused("shard-1-of-3 and shard-copy .* are both shard 1")
    shutil.rmtree(out / "shard-copy")
    rules.write_text("[settings]\ngoal = 31\n")
    refused("have changed since")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"shard": "0/3"}, "K from 1 to N"),
        ({"shard": "1/2", "out": None}, "needs --out"),
        ({"shard": "1/2", "until_decided": True}, "fixed number"),
    ],
)
def test_a_mistake_is_named(arguments, cause, tmp_path):
    with pytest.raises(simkit.InputError, match=cause):
        simkit.run("pig", **{"out": tmp_path} | arguments)
