import tomllib

import pytest

import simkit
from simkit import games
from simkit.engine.builtin_policies import policies_of
from tests.helpers import ROOT

RUNS = tomllib.loads((ROOT / "seeds" / "runs.toml").read_text())
NOTABLE = tomllib.loads((ROOT / "seeds" / "notable.toml").read_text())


# A search and a learner are compiled anew for each game, which takes long in these.
SLOW_TO_COMPILE = ("raiders-search", "survival-search", "raiders-learned", "survival-learned")


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=pytest.mark.slow) if name in SLOW_TO_COMPILE else name for name in RUNS]
)
def test_a_pinned_run_still_gives_the_same_games(name):
    arguments = dict(RUNS[name])
    pinned = arguments.pop("digest")
    assert simkit.run(**arguments).to_dict()["digest"] == pinned


@pytest.mark.parametrize("game", games.names())
def test_every_policy_of_every_game_is_pinned(game):
    pinned = {
        text.partition(":")[0] for run in RUNS.values() if run["game"] == game for text in run["policy"]
    }
    assert pinned == set(policies_of(games.load(game)))


@pytest.mark.parametrize("name", NOTABLE)
def test_a_notable_game_still_ends_the_same_way(name):
    arguments = dict(NOTABLE[name])
    ending = arguments.pop("ending")
    assert ending in str(simkit.replay(**arguments))
