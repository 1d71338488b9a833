import copy
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import simkit
from tests.helpers import ROOT, python
from tests.stepping.secret_games import BRAWL

COPIERS = [copy.copy, copy.deepcopy, lambda given: pickle.loads(pickle.dumps(given))]
PLAY_IT_OUT = """
import pickle, sys
position = pickle.loads(open(sys.argv[1], "rb").read())
while not position.over:
    position.apply(position.moves()[-1])
open(sys.argv[1], "wb").write(pickle.dumps(position))
"""


def ending(position):
    while not position.over:
        position.apply(position.moves()[-1])
    return position.scores(), position.view(0)


@pytest.mark.parametrize("copier", COPIERS)
@pytest.mark.parametrize("game", ["connect-four", BRAWL])
def test_a_copy_of_a_position_goes_its_own_way_and_meets_the_same_luck(game, copier):
    position = simkit.start(game, seed=4)
    position.apply(position.moves()[0])
    before, copied = position.view(0), ending(copier(position))
    assert position.view(0) == before
    assert ending(position) == copied


@pytest.mark.parametrize("copier", COPIERS)
def test_a_copy_of_an_environment_goes_its_own_way_and_deals_the_same_games(copier):
    def seen_in_two_games(env):
        seen = []
        for _ in range(2):
            for _ in env.agent_iter():
                observation, reward, ended, _, _ = env.last()
                seen.append((observation["observation"].tobytes(), reward))
                env.step(None if ended else np.flatnonzero(observation["action_mask"])[0])
            env.reset()
        return seen

    env = simkit.env(BRAWL)
    copier(env).reset(seed=1)
    env.reset(seed=2)
    assert seen_in_two_games(copier(env)) == seen_in_two_games(env)


def test_deep_copies_are_played_on_threads_of_their_own():
    position = simkit.start(BRAWL)
    with ThreadPoolExecutor(4) as pool:
        endings = list(pool.map(ending, [copy.deepcopy(position) for _ in range(40)]))
    assert endings == [ending(position)] * 40


def played_out_elsewhere(position, path):
    path.write_bytes(pickle.dumps(position))
    return python("-c", PLAY_IT_OUT, path, cwd=ROOT)


@pytest.mark.parametrize(("game", "settings"), [("wild-vikings", {"max_turns": 9}), (BRAWL, {})])
def test_a_position_is_played_on_in_another_process_and_comes_back(game, settings, tmp_path):
    position = simkit.start(game, seed=3, set=settings)
    assert played_out_elsewhere(position, tmp_path / "position").stderr == ""
    returned = pickle.loads((tmp_path / "position").read_bytes())
    assert returned.over and ending(returned) == ending(position)


def test_a_plug_ins_position_finds_its_file_from_any_folder_and_is_refused_after_an_edit(
    tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    simkit.new("mine")
    position = simkit.start("mine", plugin="mine.py")
    assert played_out_elsewhere(position, tmp_path / "position").returncode == 0
    assert ending(pickle.loads((tmp_path / "position").read_bytes())) == ending(position.copy())
    rules = tmp_path / "mine.py"
    rules.write_text(rules.read_text().replace("range(rules.rounds)", "range(rules.rounds + 1)"))
    assert "pickled under other rules" in played_out_elsewhere(position, tmp_path / "position").stderr
    rules.unlink()
    assert "cannot be found again" in played_out_elsewhere(position, tmp_path / "position").stderr


def test_a_python_policy_can_pickle_the_position_that_it_is_given():
    def first(position):
        return pickle.loads(pickle.dumps(position)).moves()[0]

    result = simkit.run("tic-tac-toe", policy=first, games=2).to_dict()
    assert result["seats"][0]["win_rate"] == 1
