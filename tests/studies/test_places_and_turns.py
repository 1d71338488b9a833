from dataclasses import replace

import pytest

import simkit
from simkit import kit
from simkit.engine.ruleset import Ruleset
from simkit.kit.internal import registry
from simkit.kit.state_metrics import with_metrics
from simkit.studies.places.layout import map_of
from tests.atlas import ATLAS
from tests.helpers import draws
from tests.tourney import CRUSADE, TOURNEY


def test_a_start_is_told_apart_from_its_seat_and_from_the_sides(tmp_path):
    planted = ["camps.Ford.tickets=25", "first=25", "heroes.Enid.tickets=10"]
    result = simkit.places(TOURNEY, players=4, set=planted, out=tmp_path)
    starts = result.starts.set_index("place")
    # Of 150 tickets, each start has 25, a quarter of the first seat's 25, and its own.
    assert starts["win_rate"].to_dict() == pytest.approx(
        {"Ford": 0.375, "Hill": 5 / 24, "Wood": 5 / 24, "Fen": 5 / 24}, abs=0.01
    )
    assert starts["seat"].to_dict() == {"Hill": 1, "Ford": 2, "Wood": 3, "Fen": 4}
    assert result.seats["share"].tolist() == pytest.approx([0.375, 5 / 24, 5 / 24, 5 / 24], abs=0.01)
    assert "Ford, where seat 2 starts, is too strong a start" in str(result)
    assert draws(simkit.load(tmp_path).plot("starts"), starts["share"])

    # The maps are of the game as it is, in which the winner's camp gains 12 and any other 6.
    gains = result.metrics.set_index("place")["value"]
    assert gains.to_dict() == pytest.approx({"Hill": 8, "Ford": 8, "Moor": 0, "Wood": 7, "Fen": 7}, abs=0.06)
    labels = [text.get_text() for text in result.plot("map-gain").texts]
    assert f"Ford\n{gains['Ford']:.2f}" in labels and "Moor\n0.00" in labels


def test_a_good_seat_is_not_taken_for_a_good_start():
    assert simkit.places(TOURNEY, set="first=25").verdict == "balanced"


def test_false_alarms_about_starts_come_at_the_stated_rate():
    verdicts = [
        simkit.places(TOURNEY, players=3, games=1500, seed=seed, tolerance=0.001).verdict
        for seed in range(100)
    ]
    assert verdicts.count("imbalanced") <= 10  # of 5 expected at most


def test_allies_who_use_every_start_get_no_verdict_on_them():
    assert simkit.places(CRUSADE, games=1000, set="blanks=50").verdict == "undecided"


@pytest.mark.parametrize("board", ["towns", "isles", "hexes", "rooks", "track", "ring"])
def test_every_kind_of_board_is_drawn_with_its_places_apart(board):
    drawn = map_of(Ruleset(ATLAS, 1), board)
    points = [complex(place["x"], place["y"]) for place in drawn["places"]]
    assert min(abs(one - other) for number, one in enumerate(points) for other in points[:number]) > 0.5
    assert len(drawn["links"]) == {"towns": 3, "isles": 1, "track": 3, "ring": 4}.get(board, 0)


def curve(result, metric, group):
    points = result.points
    return points[(points["metric"] == metric) & (points["group"] == group)]["value"].tolist()


def test_a_metric_and_the_score_are_followed_round_by_round(tmp_path):
    result = simkit.turns(TOURNEY, players=3, set="heroes.Bors.tickets=35", out=tmp_path)
    assert (curve(result, "gain", "winners"), curve(result, "gain", "losers")) == ([2, 4, 6], [1, 2, 3])
    assert (curve(result, "score", "winners"), curve(result, "score", "losers")) == ([0, 2, 6], [0, 1, 3])
    assert curve(result, "gain", "Bors") == pytest.approx([1.5, 3, 4.5], abs=0.05)
    assert "winners have more than losers in rounds 2 to 3, most clearly in round 3" in str(result)
    assert draws(simkit.load(tmp_path).plot("turns-gain-by-side"), curve(result, "gain", "Bors"))


def test_one_side_is_followed_against_each_other():
    result = simkit.turns(TOURNEY, side="cai", metric="gain", set="heroes.Bors.tickets=60")
    assert set(result.points["metric"]) == {"gain"}
    assert curve(result, "gain", "Bors")[0] == pytest.approx(1.25, abs=0.02)
    assert curve(result, "gain", "Enid")[0] == pytest.approx(1.5, abs=0.02)
    assert curve(result, "gain", "Cai") == []


def test_a_state_metric_is_read_as_each_round_begins():
    with registry.collecting():
        doubled = kit.StateMetric(
            "doubled", "twice the points", lambda state, rules, seat: 2 * state.points[seat], game="x"
        )
        game = with_metrics(replace(TOURNEY, name="doubling"), [doubled])
    assert curve(simkit.turns(game, games=500), "doubled", "winners") == [0, 4, 12]


def test_a_seat_whose_turn_never_came_is_left_out_of_the_last_round():
    assert curve(simkit.turns(TOURNEY, games=500, set="max_turns=5"), "gain", "Cai")[2] > 4


def test_compare_leads_with_the_largest_change_and_folds_curves_away():
    curved = replace(TOURNEY, metrics=(replace(TOURNEY.metrics[0], curve="Camp"),))
    page = str(simkit.compare(curved, change="first=25", games=20_000))
    assert page.index("seat1.mean_score moved most, from ") < page.index("Metric")
    assert "The curve gain moved at 2 of its 5 points" in page
    assert "\ngain." not in page


def test_equal_starts_are_fair_in_unequal_teams():
    game = replace(
        TOURNEY, name="siege", kind="teams", cast=lambda players: ("Bors", *["Cai"] * (players - 1))
    )
    result = simkit.places(game, players=4)
    assert result.to_dict()["fair"] == pytest.approx(0.625, abs=0.01)
    assert result.verdict == "balanced"


def test_a_side_meets_itself_where_the_game_has_mirrors():
    result = simkit.turns(replace(TOURNEY, name="melee", mirrors=True), side="Cai", metric="gain")
    assert curve(result, "gain", "Cai")[0] == pytest.approx(1.5, abs=0.02)
