"""What release 0.2 stored, in the formats that it was the first to have."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import simkit
from simkit.runner.checkpoints import Store
from simkit.studies.merge import study as merge
from tests.release.studies import LATER_STUDIES
from tests.release.test_promises import _holds, assert_that_it_draws_its_numbers
from tests.studio.test_server import Client

STORED = Path(__file__).with_name("release-0.2")
EXPECTED = json.loads((STORED / "expected.json").read_text())


@pytest.fixture
def stored(tmp_path):
    return shutil.copytree(STORED, tmp_path / "stored")


@pytest.mark.parametrize("name", LATER_STUDIES)
def test_a_stored_result_opens_whole(name):
    assert_that_it_opens_whole(STORED / name)


def assert_that_it_opens_whole(folder):
    result = simkit.load(folder)
    assert _holds(result.to_dict(), json.loads((folder / "summary.json").read_text()))
    assert result.to_dict()["title"] in str(result)
    assert {path.stem for path in folder.glob("*.csv")} <= set(result.tables)
    assert_that_it_draws_its_numbers(folder.name, result)


def test_a_saved_player_plays_the_same_games():
    result = simkit.run("pig", policy=[f"@{STORED / 'learn' / 'policy.txt'}", "random"], games=200)
    assert result.to_dict()["digest"] == EXPECTED["digest of the saved player"]


def test_a_saved_player_still_reads_the_locals_of_its_game():
    folder = STORED / "frames"
    result = simkit.run("ferry", plugin=folder / "ferry.py", policy=f"@{folder / 'policy.txt'}", games=500)
    assert result.to_dict()["digest"] == EXPECTED["digest of the player that reads frames"]


def test_a_game_of_the_studio_opens_where_it_was_left(stored):
    expected = EXPECTED["studio"]
    assert moves_in_the_studios_game(stored / "studio", expected["id"]) == expected["moment"]


def moves_in_the_studios_game(folder, key):
    client = Client(folder)
    now = client(f"playthroughs/{key}")
    client.studio.close()
    _, playthrough = client.studio.playthroughs._open[now["id"]]
    assert now["is_live"]
    return len(playthrough.moves)


def test_stored_shards_are_read_with_all_their_games(stored):
    assert games_in_the_shards(stored / "shards") == 1000


def games_in_the_shards(parent):
    plan, games = merge.plan(merge.Options(parent)), 0
    for folder in plan.shards:
        path = folder / ".simkit" / "checkpoints.sqlite"
        with closing(sqlite3.connect(path)) as database:
            rows = database.execute("SELECT task, first, stop FROM blocks").fetchall()
        with Store(path) as store:
            games += sum(store.longest_from(*row).games for row in rows)
    assert games == sum(shard["games"] for shard in plan.shards.values())
    return games
