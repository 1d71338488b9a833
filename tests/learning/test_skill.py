"""Verdicts by skill: the levels that are shown, and what makes a verdict firm."""

from dataclasses import replace

import pytest

import simkit
from simkit.engine.build import Build, Mode
from simkit.engine.simulator import Simulator
from simkit.inputs.matches import read_match
from simkit.runner.interrupts import CtrlC
from simkit.runner.machines import Machines
from simkit.runner.players import PlayerStore, with_value
from simkit.stats.intervals import Estimate
from simkit.stats.trend import shift_of
from simkit.studies.run import skill_levels
from simkit.studies.run.skill_levels import Played
from tests.learning.toys import NIM, RACE

PIG = {"policy": "learned:decisions=200000,learners=2", "set": {"goal": 20}}


def shares(*values, reach=0.005):
    return {str(seat): Estimate(each, (each - reach, each + reach)) for seat, each in enumerate(values, 1)}


@pytest.mark.parametrize(
    ("word", "before", "now", "overturns"),
    [
        ("imbalanced", 0.62, 0.55, True),  # on its way to fair
        ("imbalanced", 0.53, 0.60, False),  # on its way from it
        ("imbalanced", 0.82, 0.80, False),  # too far off for so slow a fall
        ("imbalanced", 0.90, 0.60, True),  # it would come out on the other side
        ("balanced", 0.46, 0.51, True),  # only passing through
        ("balanced", 0.478, 0.49, False),
        ("undecided", 0.40, 0.52, False),
    ],
)
def test_a_trend_overturns_a_verdict_only_if_it_leads_to_another(word, before, now, overturns):
    shift = shift_of(word, shares(now, 1 - now), shares(before, 1 - before), 2, 0.5, 0.02)
    assert shift.overturns == overturns


def test_a_difference_that_luck_could_explain_is_no_trend():
    assert shift_of("imbalanced", shares(0.55, 0.45), shares(0.6, 0.4, reach=0.06), 2, 0.5, 0.02) is None


def test_seats_stay_imbalanced_while_one_of_them_stays_outside_the_band():
    now, before = shares(0.37, 0.23, 0.40), shares(0.42, 0.18, 0.40)
    assert not shift_of("imbalanced", now, before, 2, 1 / 3, 0.02).overturns


def test_a_run_of_a_learned_table_shows_saves_and_draws_each_level(tmp_path):
    result = simkit.run("pig", games=2000, out=tmp_path, **PIG)
    rows = result.to_dict()["by_skill"]
    assert [row["level"] for row in rows] == [
        *("random", "bot", "bot", "beginner", "competent", "practised", "expert", "mixed")
    ]
    practice = [row["practice_decisions"] for row in rows[3:7]]
    assert practice == sorted(set(practice))
    assert rows[6]["shares"]["1"]["value"] == result.seats["share"][0]
    assert rows[0]["length"] > rows[6]["length"]
    assert "experts, mixed" in str(result)
    assert (tmp_path / "skill.png").exists()
    assert simkit.load(tmp_path).by_skill.equals(result.by_skill)


def test_a_table_without_rivals_has_a_beginner_a_competent_and_an_expert_rate():
    rows = simkit.run(RACE, policy="learned:decisions=200000,learners=2", games=200).by_skill
    assert rows["level"].tolist() == ["random", "bot", "beginner", "competent", "practised", "expert"]
    assert rows["length"].iloc[-1] < rows["length"].iloc[0] < rows["length"].iloc[1]


@pytest.mark.parametrize("policy", ["hold", ["learned:decisions=200000,learners=2", "hold"]])
def test_other_tables_are_not_played_again(policy):
    assert "by_skill" not in simkit.run("pig", policy=policy, set={"goal": 20}, games=200).to_dict()


@pytest.mark.parametrize(
    ("level", "words"),
    [
        ("practised", "is still heading"),
        ("mixed", "learners who never met"),
        ("search", "a search beats these players"),
    ],
)
def test_other_play_that_points_elsewhere_makes_the_verdict_and_its_requirement_undecided(
    level, words, monkeypatch
):
    asked = {"games": 20_000, "require": "fair-seats", **PIG}
    firm = simkit.run("pig", **asked)
    assert (firm.verdict, firm.to_dict()["requirements"][0]["status"]) == ("imbalanced", "failed")

    def with_a_planted_level(session, match, tally, in_full):
        # Seat 1 wins far more of a race to 2, and about half of a long one between random players.
        other = read_match(match.game, policy="random", settings={"goal": 2 if level == "practised" else 400})
        planted = Simulator(other, session.workload.build).play(0, 20_000).tally
        return [Played(level, other, planted), Played("expert", match, tally)]

    monkeypatch.setattr(skill_levels, "play", with_a_planted_level)
    doubted = simkit.run("pig", **asked)
    assert (doubted.verdict, doubted.to_dict()["requirements"][0]["status"]) == ("undecided", "undecided")
    assert words in doubted.verdict_reason
    assert ("learned:decisions=" in doubted.verdict_reason) == (level == "practised")


def test_at_a_mixed_table_each_seat_has_another_learner():
    match, build = read_match(NIM, policy="learned:decisions=30000,learners=2"), Build(NIM, Mode.FAST)
    with CtrlC() as ctrl_c:
        player = PlayerStore(build, Machines(1), [match]).ready_match(match, ctrl_c).lineup[0]
    first, second = (replace(player, label=each.digest, networks=(each,)) for each in player.networks)

    def lengths(lineup):
        rows = Simulator(replace(match, lineup=lineup, fixed_seats=True), build).rows(0, 200)
        return rows[:, 1].tolist()

    mixed = lengths((with_value(player, "mixed", True),) * 2)
    assert mixed[::2] == lengths((first, second))[::2] != lengths((first, first))[::2]
    assert mixed[1::2] == lengths((second, first))[1::2]


def test_a_search_that_beats_the_players_is_shown_and_no_wrong_verdict_is_given(small_budget):
    result = simkit.run(NIM, games=2000)
    assert result.by_skill["level"].iloc[-1] == "search"
    assert result.verdict == "undecided" or result.seats["share"][0] > 0.9


def test_a_competitive_game_can_be_learned_by_one_player():
    solo = replace(NIM, name="solo-heaps", players=(1, 2))
    result = simkit.run(solo, players=1, policy="learned:decisions=100000,learners=1", games=100)
    assert result.seats["win_rate"].tolist() == [1]
