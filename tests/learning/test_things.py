"""What a learned player makes of the places, cards and units that its moves name."""

from dataclasses import replace

import pytest

import simkit
from simkit import games
from simkit.engine.network.facts import Fact, Facts
from simkit.engine.network.measuring import level_of
from simkit.engine.network.thing_records import THRESHOLDS
from simkit.engine.network.weights import History, untrained
from simkit.engine.ruleset import Ruleset
from simkit.inputs.matches import read_match
from simkit.runner import budgets
from simkit.runner.training_runs import training_runs_of
from tests.helpers import near_rate
from tests.learning.hunt import CATCH, DIG, ERRAND, HERD, POUNCE, WALK


def wins(game, policy, **arguments):
    return simkit.run(game, policy=policy, games=2000, **arguments).to_dict()["won"]["value"]


def test_it_finds_the_way_between_any_two_of_many_places():
    """There are 600 pairs, and it plays each only a few dozen times."""
    assert wins(WALK, "learned:decisions=60000,learners=1") > 0.95


def test_it_picks_a_unit_by_its_fields_and_follows_a_changed_sheet_with_no_practice(tmp_path):
    simkit.learn(CATCH, decisions=100_000, against="random", out=tmp_path)
    player = f"@{tmp_path / 'policy.txt'}"
    assert wins(CATCH, player) > 0.95
    sheet = tmp_path / "beasts.csv"
    sheet.write_text("name,worth,weight\n" + "".join(f"Stranger {n},{n},{n * 3 % 5}\n" for n in range(1, 6)))
    assert wins(CATCH, player, rules=f"beasts={sheet}") > 0.9
    assert wins(CATCH, "random", rules=f"beasts={sheet}") < 0.4


def test_it_knows_how_far_away_the_place_is_that_a_card_names():
    assert wins(ERRAND, "learned:decisions=40000,learners=1") > 0.95


def test_it_sees_where_a_unit_stands_though_no_move_names_it():
    assert wins(POUNCE, "learned:decisions=60000,learners=1") > 0.95


def test_it_follows_units_from_place_to_place():
    assert wins(HERD, "learned:decisions=120000,learners=1") > 0.95


def test_a_hidden_zone_is_no_trait_of_a_place():
    assert near_rate(wins(DIG, "learned:decisions=40000,learners=1"), 0.25, 2000)


def test_a_place_has_its_own_columns_and_those_of_the_row_that_it_names():
    ruleset = Ruleset(games.load("fenland"), 4)
    facts, place = Facts(ruleset), ruleset.names("hexes").index("A2")
    forest = next(row for row in ruleset.rows("terrains") if row["name"] == "forest")
    assert {Fact("terrain", "forest"), Fact("terrain.cost", forest["cost"])} <= set(facts.of("hexes", place))
    assert "q" not in dict(facts.of("hexes", place))
    assert facts.distances("hexes").max() == 6
    assert facts.distances("terrains") is None


def test_a_count_is_read_as_the_highest_threshold_that_it_reaches():
    for count in range(100):
        assert THRESHOLDS[level_of(count)] == max(each for each in THRESHOLDS if each <= count)
    assert [level_of(count) for count in (-1, -8, -50)] == [-1, -8, -8]


def standard_runs(game, work):
    match = read_match(game, policy="learned")

    trained, asked = {}, training_runs_of(match.lineup[0], match)
    while len(runs := budgets.next_to_train(asked, trained)) == 1:
        trained[runs[0]] = replace(untrained(0), history=History(decisions=runs[0].budget, work=work))
    return runs


@pytest.mark.parametrize(("work", "decisions"), [(100, 6_000_000), (1, 40_000_000), (10_000, 2_000_000)])
def test_rivals_learn_apart_for_as_long_as_the_work_allows(work, decisions):
    assert [(each.budget, each.earlier) for each in standard_runs("pig", work)] == [(decisions, None)] * 4


def test_a_table_without_rivals_shares_a_long_start_and_then_branches():
    branches = standard_runs(WALK, 100)
    for each in branches:
        assert each.earlier.history.decisions == 24_000_000
        assert each.budget == pytest.approx(6_000_000, abs=1)
        assert each.beginning().share == 0.8
        assert each.beginning().network == each.earlier
    assert len({each.setup.match.seed for each in branches}) == 4


def test_with_no_budget_given_a_solo_game_is_learned_until_it_is_mastered():
    result = simkit.run(CATCH, games=2000)
    (player,) = result.to_dict()["played_by"]
    assert result.to_dict()["won"]["value"] > 0.98
    assert player["learners"] == 4
    assert player["practice_decisions"] < 10_000_000
    assert "Its mean score is" in str(result)
