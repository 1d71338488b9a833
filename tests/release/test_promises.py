import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import simkit
from simkit.runner.checkpoints import Store
from tests.helpers import draws
from tests.release.studies import STUDIES

STORED = Path(__file__).with_name("format-1")
# The table and column that the first figure of each stored result shows.
DRAWN = {
    "run": ("seats", "share"),
    "run-roles": ("seats", "share"),
    "run-cooperative": ("seats", "win_rate"),
    "breakdown": ("seats", "share"),
    "cards": ("cards", "deal_effect"),
    "market": ("market", "without"),
    "tune": ("finalists", "value"),
    "train": ("history", "win_rate"),
    "tournament": ("matrix", "share"),
    "ladder": ("rungs", "share"),
    "learn": ("curve", "value"),
    "exploit": ("habits", "challenger"),
    "sensitivity": ("changes", "value"),
    "run-learned": ("seats", "share"),
}
# The others are known by their findings.
TITLES = {
    "compare": "3 of 9 figures moved, and 4 undecided; length moved most, from 22.128 to 12.128",
    "sweep": "Of 2 cells, the seats are undecided in 2",
    "report": "Seats: not fair with 2, 3 and 4 players",
    "playtests": "The real games could have come from the simulation",
    "matchups": "No side is clearly too strong or weak",
    "teams": "No team is clearly better than another. The table wins 100.0% of games",
    "places": "No start is clearly better than another",
    "turns": "Points: winners have more than losers in rounds 2 to 3, most clearly in round 3",
    "build": "The best deck found wins 64.6% of fresh games (62.5% to 66.7%), where 50.0% is fair",
    "constructed": "No card in the decks is clearly too strong, or useless",
}


@pytest.fixture
def stored(tmp_path):
    return shutil.copytree(STORED, tmp_path / "stored")


@pytest.mark.parametrize("name", STUDIES)
def test_a_stored_result_opens_whole(name):
    result = simkit.load(STORED / name)
    assert _holds(result.to_dict(), json.loads((STORED / name / "summary.json").read_text()))
    assert result.to_dict().get("title", "Arena") in str(result)
    # A stored result has every column of its own release, but cannot have those that came later.
    released = STORED.with_name("format-1-tables.txt").read_text().splitlines()
    tables = {line.split()[2] for line in released if line.startswith(f"table {name} ")}
    assert tables
    assert tables <= {
        *result.tables,
        *(f"{key}.{each}" for key in result.tables for each in result.tables[key]),
    }
    assert_that_it_draws_its_numbers(name, result)


def assert_that_it_draws_its_numbers(name, result):
    ax = result.plot()
    if name in TITLES:
        assert " ".join(ax.get_title("left").split()) == TITLES[name]
    else:
        table, column = DRAWN[name]
        assert draws(ax, result.tables[table][column].dropna())


def _holds(now, then):
    if isinstance(then, dict):
        return all(key in now and _holds(now[key], each) for key, each in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(_holds, now, then))
    return now == then


def test_stored_checkpoints_open_and_their_folder_can_be_played_in_again(stored):
    path = stored / "run" / ".simkit" / "checkpoints.sqlite"
    with closing(sqlite3.connect(path)) as database:
        rows = database.execute("SELECT task, first, stop FROM blocks").fetchall()
    with Store(path) as store:
        assert sum(store.longest_from(*row).games for row in rows) == 2000
    assert (
        STUDIES["run"](stored / "run").to_dict()["digest"] == simkit.load(STORED / "run").to_dict()["digest"]
    )


@pytest.mark.parametrize("name", ["survival.xlsx", "survival"])
def test_stored_rule_files_give_the_same_rules(name):
    described = simkit.describe("survival", rules=STORED / name)
    assert described.settings.set_index("setting")["value"]["rounds"] == 7
    assert described.resources.set_index("name")["copies"]["Food"] == 33


def test_a_stored_experiment_runs_and_its_manifest_repeats(stored, tmp_path):
    assert simkit.load(stored / "experiment").steps["games"].tolist() == [500]
    again = simkit.experiment(stored / "experiment" / "manifest.json", out=tmp_path / "again")
    assert again.to_dict()["repeats_manifest"] is True
    simkit.experiment(stored / "experiment.toml", out=tmp_path / "afresh")
    then, now = (
        simkit.load(folder / "short").to_dict() for folder in (stored / "experiment", tmp_path / "afresh")
    )
    assert (now["digest"], now["settings"]["goal"]) == (then["digest"], 30)
