import pytest

import simkit
from simkit.stats.intervals import z_score
from simkit.studies.tune import race
from simkit.studies.tune.goals import Trial
from tests.arena import ARENA
from tests.helpers import timeless
from tests.toys import LOTTERY


def test_it_finds_the_jewel_count_that_theory_gives_for_a_length():
    # The mean is 1.5 x (jewels - 2) rolls: 45, 46.5, 48 and 49.5 for 32 to 35 jewels.
    result = simkit.tune("wild-vikings", vary="jewels=10..60", goal="length=44.5..50", games=20_000)
    assert (result.settings, result.to_dict()["verdict"]) == ({"jewels": 35}, "met")
    assert result.to_dict()["best"]["results"][0]["length"]["mean"] == pytest.approx(49.5, abs=0.15)
    assert [each["settings"]["jewels"] for each in result.to_dict()["near_ties"]][:2] == [34, 33]


def test_it_removes_a_planted_seat_edge_at_every_table_and_its_file_is_rules(tmp_path):
    vary = {f"head_start.seat{seat}": "0..24:6" for seat in (2, 3, 4)}
    result = simkit.tune(
        ARENA, set="head_start.seat1=12", vary=vary, goal="fair-seats", players="2,3,4", out=tmp_path
    )
    assert set(result.settings.values()) == {12}
    summary = result.to_dict()
    assert (summary["verdict"], summary["unchanged"]["status"]) == ("met", "failed")
    assert [each["policy"] for each in summary["other_policies"]] == ["default:noise=0.1", "left"]
    assert summary["best"]["results"][0]["seed"] != summary["seed"]
    assert summary["games"] < 0.15 * 125 * 3 * 40_000
    tuned = simkit.run(ARENA, players=4, rules=tmp_path / "rules.toml")
    assert (tuned.verdict, tuned.to_dict()["settings"]["head_start.seat1"]) == ("balanced", 12)
    assert timeless(simkit.load(tmp_path)) == timeless(result)


def test_it_prices_a_card(tmp_path):
    goal = "cards.Ace.deal_effect=-3%..3%"
    result = simkit.tune(
        ARENA, set="deck.Ace.power=40", vary="deck.Ace.power=-20..40:10", goal=goal, out=tmp_path
    )
    assert result.settings == {"deck.Ace.power": 0}
    assert (
        simkit.run(ARENA, rules=tmp_path / "rules.toml", require=goal).to_dict()["requirements"][0]["status"]
        == "met"
    )


def test_a_setting_with_no_effect_confirms_no_gain_and_no_file_is_written(tmp_path):
    result = simkit.tune(ARENA, set="head_start.seat1=12", vary="paint=0..9", goal="fair-seats", out=tmp_path)
    summary = result.to_dict()
    assert summary["verdict"] == "failed"
    assert summary["best"]["goals"] == summary["unchanged"]["goals"]
    assert "Nothing that was tried meets the goal" in str(result)
    assert not (tmp_path / "rules.toml").exists()


def test_rules_that_already_meet_the_goal_are_left_alone():
    result = simkit.tune(ARENA, vary="rounds=5..15", goal=["fair-seats", "length=10.."])
    assert result.settings == {"rounds": 10}
    assert "The rules as they are meet the goals" in str(result)


def test_an_answer_that_fails_under_other_play_says_so():
    arguments = {"vary": "sides=10..20", "goal": "seat1.mean_score=125..135", "games": 4000}
    result = simkit.tune(ARENA, confirm_with="left:laziness=0.5", **arguments)
    assert (result.settings, result.to_dict()["verdict"]) == ({"sides": 14}, "depends on play")


def test_too_few_games_claim_nothing():
    assert (
        simkit.tune(LOTTERY, vary="odds.seat1=1..1.1:0.05", goal="fair-seats", games=100).to_dict()["verdict"]
        == "undecided"
    )


def test_it_says_failed_only_when_every_candidate_is_ruled_out():
    # Where few games have a winner nothing can be settled, and those candidates look the furthest off.
    vary = {"wiped": [0, 0.999], "sides": "2..40"}
    assert (
        simkit.tune(LOTTERY, set="odds.seat1=1.5", vary=vary, goal="fair-seats", games=8000).verdict
        == "undecided"
    )


def test_each_goal_has_a_figure(tmp_path):
    simkit.tune(ARENA, vary="rounds=5,6", goal=["fair-seats", "length=..15"], games=500, out=tmp_path)
    assert "Length, with intervals" in (tmp_path / "goal-2.svg").read_text()


def test_rules_that_cannot_be_played_are_counted_and_passed_over():
    result = simkit.tune("wild-vikings", vary="jewels=1..5", goal="length=..3.5", games=2000)
    assert (result.settings, len(result.to_dict()["refused"])) == ({"jewels": 4}, 2)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"goal": None}, "say what to aim for"),
        ({"vary": None}, "which settings to vary"),
        ({"goal": "cards.Ace.deal_effect=-3..3"}, "from -1 to 1"),
        ({"goal": "lenght=1..2"}, "metric in --goal"),
        ({"vary": "players=2,3"}, "--players 2,3,4"),
        ({"vary": "round=2,3"}, "Did you mean 'rounds'"),
        ({"vary": "head_start.seat4=1,2"}, "changes nothing"),
        ({"players": "2,7"}, "from 2 to 4"),
    ],
)
def test_a_mistake_is_named(arguments, cause):
    with pytest.raises(simkit.InputError, match=cause):
        simkit.tune(ARENA, **{"vary": "rounds=2,3", "goal": "fair-seats"} | arguments)


def test_where_nothing_is_settled_and_the_rules_seem_to_do_no_change_is_advised():
    usual = simkit.tune(ARENA, vary="head_start.seat1=0..6", goal="seat1.win_rate=46%..54%", games=300)
    assert (usual.verdict, usual.to_dict()["best"]["change"]) == ("undecided", 0)
    assert "--set" not in str(usual)


@pytest.mark.parametrize("seed", range(3))
def test_the_closest_does_well_at_every_table_though_all_fail_at_one(seed):
    vary = {"head_start.seat2": "0,6", "head_start.seat3": "0..30:2"}
    result = simkit.tune(
        ARENA, set="head_start.seat1=24", vary=vary, goal="fair-seats", players="2,3", games=20_000, seed=seed
    )
    assert result.verdict == "failed"
    assert result.settings["head_start.seat2"] == 6
    assert result.settings["head_start.seat3"] >= 16


def test_its_intervals_hold_for_every_size_of_table_at_once():
    def reach(players):
        found = simkit.tune(
            LOTTERY, vary="wiped=0.2,0.9", set="wiped=0.2", goal="no_winner=0.1..0.3", players=players
        )
        goal = found.to_dict()["best"]["goals"][0]
        return goal["high"] - goal["low"]

    alpha = 0.05 / 2  # there are two finalists
    assert reach("2,3,4") / reach("2") == pytest.approx(z_score(alpha / 3) / z_score(alpha), abs=0.01)


@pytest.mark.parametrize("seed", range(8))
def test_where_nothing_meets_the_goal_no_rules_that_it_shows_come_closer_than_its_answer(seed):
    vary = {"odds.seat1": "1.46..1.54:0.005"}
    found = simkit.tune(
        LOTTERY, set="odds.seat1=1.5", vary=vary, goal="fair-seats", games=4000, seed=seed
    ).to_dict()
    gaps = [each["goals"][0]["value"] for each in (found["best"], *found["near_ties"], found["unchanged"])]
    assert gaps[0] == min(gaps)


def test_a_change_that_clearly_works_is_kept_when_the_smallest_are_too_near_the_edge_to_confirm():
    def trials(status, miss):
        return [Trial(None, None, None, [{"status": status}], miss, miss)]

    candidates = [race.Candidate({"size": size}, size, []) for size in range(1, 7)]
    field = race._Field()
    field.record({each: trials("met", -0.01 * each.size) for each in candidates})
    assert [each.size for each in field.met] == [1, 2, 6]
    field.record({each: trials("failed", 0.1) for each in field.met})
    assert [each.size for each in field.met] == [3, 4, 5]
