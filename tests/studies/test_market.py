"""Cards that are bought, and pairs of them."""

from dataclasses import replace

import pytest

import simkit
from simkit.engine.network.weights import CHOSEN
from simkit.engine.ruleset import Ruleset
from simkit.inputs.players import player_as_text, read_player
from simkit.stats.intervals import Estimate
from simkit.stats.synergy import synergy
from simkit.studies.cards import market
from simkit.studies.report.sections import cards as report_section
from tests.bazaar import BAZAAR
from tests.helpers import ROOT

QUICKLY = {"games": 2000, "decisions": 100_000}


def standings(result):
    return result.market.set_index("card")["standing"].to_dict()


def test_a_card_that_the_bot_ignores_is_found_to_be_broken_and_drawn(tmp_path):
    result = simkit.cards(BAZAAR, set="wares.Lamp.worth=9", out=tmp_path, **QUICKLY)
    lamp = result.market.set_index("card").loc["Lamp"]
    assert (lamp["standing"], lamp["has_adapted_without"]) == ("broken", True)
    assert lamp["take_rate"] > 0.9
    assert -1 <= lamp["without_low"] < -0.45 < lamp["without_high"] + 0.1
    assert "Broken: Lamp" in str(result)
    assert set(result.cards["verdict"].dropna()) == set(), "a ban alone gives no verdict"
    assert (tmp_path / "market.png").exists()


def test_with_nothing_planted_no_card_is_needed_no_pair_is_raised_and_a_bad_card_is_a_trap():
    result = simkit.cards(BAZAAR, pairs=True, **QUICKLY)
    found = standings(result)
    assert not {"broken", "must-have"} & set(found.values())
    assert (found["Spoon"], found["Rug"]) == ("trap", "choice")
    assert not result.pairs["is_confirmed"].any()


def test_the_card_that_every_win_goes_through_is_a_staple_and_one_beyond_reach_is_never_offered():
    assert standings(
        simkit.cards(
            BAZAAR,
            set="wares.Crown.worth=60",
            policy="default:ware=Crown",
            card="Crown",
            games=2000,
            decisions=200_000,
        )
    ) == {"Crown": "staple"}
    assert standings(simkit.cards(BAZAAR, set="wares.Crown.cost=99", card="Crown", **QUICKLY)) == {
        "Crown": "never offered"
    }


def test_a_planted_pair_is_confirmed_and_no_other(tmp_path):
    result = simkit.cards(BAZAAR, set="pair=14", pairs=True, out=tmp_path, **QUICKLY)
    confirmed = result.pairs[result.pairs["is_confirmed"]]
    assert confirmed[["card", "other"]].to_numpy().tolist() == [["Lock", "Key"]]
    assert (tmp_path / "pairs.png").exists()


@pytest.mark.parametrize("odds", [(1, 9, 9, 81), (0.01, 0.3, 0.2, 6)])
def test_two_good_cards_whose_odds_multiply_show_no_synergy_near_a_ceiling_or_a_floor(odds):
    neither, first, second, both = (Estimate(each / (1 + each)) for each in odds)
    assert synergy(both, first, second, neither, 10**6).value == pytest.approx(0, abs=0.001)


def test_a_take_rate_is_exact_for_a_bot_and_tune_finds_a_price_by_it():
    sweep = simkit.sweep(
        BAZAAR, vary="wares.Rug.cost=3", metric=["cards.Rug.take_rate", "cards.Lamp.take_rate"], games=200
    )
    assert sweep.cells["value"].tolist() == [1, 0]
    tuned = simkit.tune(
        BAZAAR,
        set="wares.Lamp.worth=9",
        vary="wares.Lamp.cost=3,4,12",
        goal="cards.Lamp.take_rate=..50%",
        policy="learned:decisions=100000,learners=1",
        confirm_with="default",
        games=1000,
    )
    assert tuned.to_dict()["best"]["settings"] == {"wares.Lamp.cost": 12}


@pytest.mark.parametrize(("game", "cause"), [("wild-vikings", "two cards that a move puts to use")])
def test_pairs_are_refused_where_no_card_can_be_taken(game, cause):
    with pytest.raises(simkit.InputError, match=cause):
        simkit.cards(game, pairs=True)


def wins(rate):
    return Estimate(rate, (rate - 0.01, rate + 0.01))


@pytest.mark.parametrize(
    ("made_to_take", "has_practised", "standing"),
    [
        (0.48, True, "dead"),
        (0.3, True, "trap"),
        (0.48, False, "undecided"),
        (0.3, False, "undecided"),
        (0.525, True, "undecided"),  # it clearly helps, if only a little
        (0.9, True, "undecided"),
    ],
)
def test_a_card_that_is_seldom_taken_is_labelled_by_its_test(made_to_take, has_practised, standing):
    going_without = market.Rates(wins(0.5), wins(0.5), False)
    taking = market.Rates(wins(made_to_take), wins(0.5), has_practised)
    assert market._standing(going_without, taking, wins(0.02), wins(0.02), None) == standing


def test_a_useless_card_is_dead_once_a_seat_has_practised_taking_it():
    cards = simkit.cards(BAZAAR, set="wares.Lock.worth=2", card="Lock", games=8000, decisions=400_000).market
    assert cards[["standing", "has_adapted_to_take"]].to_numpy().tolist() == [["dead", True]]


def test_a_good_card_that_the_players_overlook_is_not_dead(tmp_path):
    # The player reads a card's worth, so it has to be put off the Lamp by something that it cannot read.
    player = simkit.learn(BAZAAR, set="wares.Lamp.worth=-9", decisions=100_000, out=tmp_path).policy
    path, ruleset = tmp_path / "policy.txt", Ruleset(BAZAAR, 2)
    saved = read_player(path.read_text(), path, ruleset)
    (network,) = saved.networks
    weights = network.weights.copy()
    weights[network.places[CHOSEN, "buy", "Lamp", None], 0] -= 20
    path.write_text(player_as_text(replace(saved, networks=(replace(network, weights=weights),)), ruleset))
    result = simkit.cards(BAZAAR, set="wares.Lamp.worth=9", policy=player, card="Lamp", **QUICKLY)
    assert standings(result) == {"Lamp": "undecided"}
    assert "The players overlooked Lamp" in str(result)


@pytest.mark.parametrize(
    ("without", "headlines"), [(0.04, ["Lock is a must-have, and may be broken"]), (0.3, [])]
)
def test_a_must_have_is_a_finding_if_a_seat_hardly_wins_without_it(without, headlines):
    studied = simkit.load(ROOT / "tests/release/release-0.2/market").to_dict() | {"pairs": None}
    (lock,) = (row for row in studied["market"]["cards"] if row["card"] == "Lock")
    assert lock["standing"] == "must-have"
    studied["market"]["cards"] = [lock | {"win_rate_without": without, "usual_win_rate": 0.5}]
    assert [each.headline for each in report_section.findings(studied, {"players": 2})] == headlines
