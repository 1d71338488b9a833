"""Metrics by policy, winners against losers, and the turns that each seat takes."""

import pytest

import simkit
from tests.bazaar import BAZAAR
from tests.helpers import timeless


def test_each_policy_has_its_own_figures_and_the_winners_are_those_who_bought_the_better_card():
    result = simkit.run(BAZAAR, set="wares.Lamp.worth=9", policy=["default:ware=Lamp", "default"], games=500)
    figures = result.breakdown.set_index(["metric", "group"])["value"]
    assert figures["bought.Lamp"].to_dict() == {
        "winners": 6,
        "losers": 0,
        "default:ware=Lamp": 6,
        "default": 0,
    }
    assert figures["bought.Rug", "default"] == 6
    assert "Where the policies differ most" in str(result)
    assert "Where winners differ most" in str(result)


def test_nothing_is_said_to_differ_where_winning_is_all_luck():
    assert "differ most" not in str(
        simkit.run(
            BAZAAR,
            policy="default:noise=0.2",
            set=[f"wares.{name}.worth=0" for name in ("Rug", "Lamp", "Vase", "Lock", "Key", "Spoon")],
            games=2000,
        )
    )


def test_the_first_seat_takes_more_turns_where_it_can_end_the_game():
    result = simkit.run("tic-tac-toe", policy="random", games=2000)
    first, second = result.seats["turns"]
    assert first + second == pytest.approx(result.to_dict()["length"]["mean"])
    assert 0.6 < first - second < 0.8


def test_only_the_first_games_are_broken_down_on_any_threads():
    one, other = (simkit.run(BAZAAR, policy="random", games=30_000, threads=threads) for threads in (1, 2))
    assert one.to_dict()["breakdown"]["games"] == 2000
    assert timeless(one) == timeless(other)
