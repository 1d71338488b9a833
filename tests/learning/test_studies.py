"""`learned` in the studies: who is said to have played, variants that relearn, and honest intervals."""

import pytest

import simkit
from simkit.stats.intervals import Estimate, across_learners
from simkit.studies.common import coaching
from tests.helpers import timeless
from tests.learning.toys import FINISH, RACE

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
    monkeypatch.setattr(coaching, "train", lambda *_: pytest.fail("it was trained again"))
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
