"""What release 0.3 stored: the results of its new studies, players that read things, shards and a game."""

import json
import shutil
from pathlib import Path

import pytest

import simkit
from tests.release.studies import STUDIES_OF_0_3
from tests.release.test_release_0_2 import (
    assert_that_it_opens_whole,
    games_in_the_shards,
    moves_in_the_studios_game,
)

STORED = Path(__file__).with_name("release-0.3")
EXPECTED = json.loads((STORED / "expected.json").read_text())


@pytest.fixture
def stored(tmp_path):
    return shutil.copytree(STORED, tmp_path / "stored")


@pytest.mark.parametrize("name", STUDIES_OF_0_3)
def test_a_stored_result_opens_whole(name):
    assert_that_it_opens_whole(STORED / name)


@pytest.mark.parametrize("game", ["fenland", "gauntlet"])
def test_a_saved_player_of_places_cards_and_units_plays_the_same_games(game):
    result = simkit.run(game, policy=f"@{STORED / 'players' / game}.txt", games=100)
    assert result.to_dict()["digest"] == EXPECTED[f"digest of the player of {game}"]


def test_a_game_of_the_studio_opens_where_it_was_left(stored):
    expected = EXPECTED["studio"]
    assert moves_in_the_studios_game(stored / "studio", expected["id"]) == expected["moment"]


def test_stored_shards_are_read_with_all_their_games(stored):
    assert games_in_the_shards(stored / "shards") == 1000
