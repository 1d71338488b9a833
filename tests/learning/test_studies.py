"""`learned` in the studies: who is said to have played, variants that relearn, and honest intervals."""

import shutil
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import simkit
from simkit.engine.build import Build, Mode
from simkit.engine.builtin_policies import contender_of
from simkit.engine.contract import Flag
from simkit.engine.training.duels import Gains
from simkit.engine.training.learner import Learner
from simkit.engine.training.self_play import TrainingSetup
from simkit.inputs.matches import read_match
from simkit.stats.intervals import Estimate, across_learners
from tests.helpers import timeless
from tests.learning.toys import FINISH, RACE
from tests.side_toys import QUEST

BRIEFLY = "learned:decisions=200000,learners=2"


def test_a_game_with_no_bot_learns_one_and_stops_once_it_is_perfect():
    result = simkit.run(RACE, games=200)
    (player,) = result.to_dict()["played_by"]
    assert (player["kind"], player["learners"]) == ("learned", 4)
    assert player["practice_decisions"] < 2_000_000
    assert "learned from nothing" in str(result)
    assert f"Length: {FINISH // 3} turns in every game." in str(result)


@pytest.mark.parametrize(
    ("policy", "kind"),
    [("hold", "hand-written"), ("random", "random"), ("search:iterations=2", "search"), (BRIEFLY, "learned")],
)
def test_every_output_says_who_played(policy, kind):
    result = simkit.run("pig", policy=policy, set={"goal": 20}, games=40)
    (player,) = result.to_dict()["played_by"]
    assert player["kind"] == kind
    assert kind in " ".join(str(result).split())


def test_a_player_is_trained_once_and_then_read_from_the_cache(monkeypatch):
    first = simkit.run(RACE, policy=BRIEFLY, games=100)
    monkeypatch.setattr("simkit.runner.learners.train", lambda *_: pytest.fail("it was trained again"))
    assert timeless(simkit.run(RACE, policy=BRIEFLY, games=100)) == timeless(first)


def test_a_variant_gets_a_player_that_picks_up_what_has_become_good():
    result = simkit.compare(RACE, policy="learned:decisions=600000,learners=2", change="walk=9", games=200)
    sides = [result.to_dict()[side] for side in ("baseline", "variant")]
    assert [side["length"]["mean"] for side in sides] == [FINISH / 3, FINISH / 9]
    practice = [side["played_by"][0]["practice_decisions"] for side in sides]
    assert practice[0] == pytest.approx(practice[1], rel=0.05)


def test_each_cell_of_a_sweep_relearns():
    result = simkit.sweep(RACE, policy="learned:decisions=600000,learners=2", vary="walk=1,6,9", games=100)
    assert [cell["result"]["length"]["mean"] for cell in result.to_dict()["cells"]] == [6, 3, 2]


def test_tune_judges_each_candidate_by_a_player_of_its_own():
    policy = "learned:decisions=600000,learners=2"
    result = simkit.tune(RACE, policy=policy, vary="walk=1,6,9", goal="length=2.5..3.5", games=2000)
    assert result.settings == {"walk": 6}


def test_a_shipped_player_relearns_for_a_variant(tmp_path):
    saved = simkit.learn(RACE, policy="walker", decisions=200_000, out=tmp_path / "player")
    (tmp_path / "shipped").mkdir()
    shutil.copy(saved.out / "policy.txt", tmp_path / "shipped" / "1.txt")
    default = replace(RACE.policies[0], name="default", learned=tmp_path / "shipped")
    game = replace(RACE, policies=(default,))
    as_shipped = simkit.run(game, set="walk=9", games=100)
    assert as_shipped.to_dict()["length"]["mean"] == FINISH / 3
    assert "learned other rules than these" in str(as_shipped)

    compared = simkit.compare(game, change="walk=9", games=200)
    sides = [compared.to_dict()[side] for side in ("baseline", "variant")]
    assert [side["length"]["mean"] for side in sides] == [FINISH / 3, FINISH / 9]
    assert "other rules" not in str(compared)


SHORT_PIG = {"policy": "learned:decisions=100000,learners=2", "set": "goal=20"}


def lengths_in(folder):
    return pd.read_parquet(folder / "games.parquet").groupby(["cell", "game"])["length"].first()


def test_a_replay_with_the_change_tells_the_games_that_a_comparison_played(tmp_path):
    result = simkit.compare("pig", change="goal=30", games=40, keep_games=True, out=tmp_path, **SHORT_PIG)
    assert "--set goal=20 --change goal=30 --index 0" in str(result)
    for cell, baseline in enumerate((True, False)):
        told = [
            simkit.replay("pig", change="goal=30", baseline=baseline, index=n, **SHORT_PIG) for n in range(20)
        ]
        assert [each.to_dict()["length"] for each in told] == lengths_in(tmp_path)[cell].tolist()[:20]


def test_a_replay_with_a_cells_values_tells_the_games_of_that_cell(tmp_path):
    simkit.sweep(
        "pig", vary=["players=2,3", "goal=25,30"], games=40, keep_games=True, out=tmp_path, **SHORT_PIG
    )
    told = [simkit.replay("pig", change=["players=3", "goal=30"], index=n, **SHORT_PIG) for n in range(20)]
    assert [each.to_dict()["length"] for each in told] == lengths_in(tmp_path)[3].tolist()[:20]


def test_a_player_can_practise_against_random_play():
    alone, against = (
        simkit.run("pig", policy=f"learned:decisions=50000,learners=1{more}", set="goal=60", games=500)
        for more in ("", ",against=random")
    )
    assert alone.to_dict()["digest"] != against.to_dict()["digest"]
    assert "against random" in against.to_dict()["played_by"][0]["text"]
    with pytest.raises(simkit.InputError, match="needs rivals"):
        simkit.run(RACE, policy="learned:against=walker")


def test_a_learner_that_never_wins_uses_its_whole_budget_and_is_not_called_settled():
    hopeless = {"role_odds.elf": 0, "blanks": 1}
    result = simkit.learn(QUEST, players=1, set=hopeless, decisions=1_000_000).to_dict()
    assert result["practice_decisions"] >= 1_000_000
    assert result["verdict"] == "undecided"


@pytest.mark.parametrize(("gain_in_score", "has_levelled_off"), [(0.0, True), (0.2, False)])
def test_a_learner_whose_wins_are_level_goes_on_while_its_score_rises(gain_in_score, has_levelled_off):
    match = read_match("pig")
    learner = Learner(
        TrainingSetup(match, contender_of(match.game, "random")), Build(match.game, Mode.FAST), Flag()
    )
    gains = Gains(np.zeros(1000), gain_in_score + np.resize([-1.0, 1.0], 1000), win_rate=0.5)
    assert learner._has_levelled_off(gains) == has_levelled_off


def test_an_interval_is_widened_by_the_spread_of_the_learners():
    pooled = Estimate(0.5, (0.49, 0.51))
    assert across_learners(pooled, [0.499, 0.501, 0.5, 0.5], 0.05) == pooled
    apart = across_learners(pooled, [0.4, 0.6, 0.45, 0.55], 0.05)
    assert apart.bounds == pytest.approx((0.5 - 0.14526, 0.5 + 0.14526), abs=1e-4)  # t with 3 degrees
    assert apart.disagreement == (0.4, 0.6)


def test_learners_who_disagree_widen_the_interval_and_the_verdict_says_so():
    # After so little practice, each has habits of its own.
    result = simkit.run("connect-four", policy="learned:decisions=300000", games=200_000)
    assert "The learners disagree" in result.verdict_reason
    assert result.seats["high"][0] - result.seats["low"][0] > 0.02


@pytest.mark.release
def test_the_seat_interval_covers_over_many_training_seeds():
    """The truth is the mean over all the learners. A true 95% fails this once in 170."""
    runs, least = 24, 20
    seats = [
        simkit.run(
            "pig", policy=f"learned:decisions=400000,seed={seed}", set={"goal": 30}, games=100_000, seed=seed
        ).to_dict()["seats"][0]
        for seed in range(runs)
    ]
    truth = sum(seat["win_rate"] for seat in seats) / runs
    assert sum(seat["low"] <= truth <= seat["high"] for seat in seats) >= least
