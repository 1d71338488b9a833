"""Over 2,000 replications a plain 95% interval covers 93.5-96.5% of the time: three standard errors."""

import numpy as np
import pytest
from scipy.stats import binomtest, t

import simkit
from simkit.stats.intervals import estimate, quantile, standard_deviation
from simkit.stats.verdict import seat_shares
from tests.helpers import replications, simulator
from tests.toys import LOTTERY


def coverage(space, tallies, name, truth):
    bounds = [estimate(tally, space.columns.by_name[name]).bounds for tally in tallies]
    return sum(low <= truth <= high for low, high in bounds) / len(bounds)


@pytest.mark.parametrize(
    ("name", "truth"),
    [
        ("seat1.win_rate", 0.3 / 2 + 0.4 * 0.6),
        ("seat1.share", (0.3 / 2 + 0.4 * 0.6) / 0.7),
        ("no_winner", 0.3),
        ("length", 3),
        ("seat2.mean_score", 0.5),
        ("seat1.pips", 0.5),
        ("seat1.rolls", 5 / 3),
        ("omens", 0.4),
    ],
)
def test_coverage_with_30_percent_ties_and_30_percent_wipe_outs(name, truth):
    settings = {"odds.seat1": 1.5, "tied": 0.3, "wiped": 0.3, "lingers": 0.5, "omens": 0.2}
    assert 0.935 <= coverage(*replications(LOTTERY, 500, settings=settings), name, truth) <= 0.965


@pytest.mark.parametrize(
    ("name", "truth"),
    [("policy.keen.win_rate", (6 / 7 + 2 / 5) / 2), ("seat1.win_rate", (6 / 7 + 3 / 5) / 2), ("length", 3)],
)
def test_coverage_when_the_games_of_a_block_share_a_deal(name, truth):
    space, tallies = replications(
        LOTTERY, 400, policy=["keen", "twin"], settings={"odds.seat1": 3, "lingers": 0.5}
    )
    assert 0.935 <= coverage(space, tallies, name, truth) <= 0.965


@pytest.mark.parametrize("expected", [0.17, 0.5, 1, 2, 4, 7, 11, 15, 40])
def test_rare_events_are_covered(expected):
    rare = expected / 1000
    space, tallies = replications(LOTTERY, 1000, settings={"wiped": rare, "omens": rare})
    assert coverage(space, tallies, "no_winner", rare) >= 0.935
    if 2 * expected < 3.6 or expected > 3.6:  # with none seen, nothing can tell that omens come in pairs
        assert coverage(space, tallies, "omens", 2 * rare) >= 0.935
    space, tallies = replications(LOTTERY, 1000, settings={"tied": 1 - rare, "odds.seat2": 0})
    assert coverage(space, tallies, "seat1.win_rate", 0.5 + rare / 2) >= 0.935


def test_the_seats_intervals_hold_all_at_once():
    space, tallies = replications(LOTTERY, 400, players=6, settings={"wiped": 0.3})
    held = [
        all(s.bounds[0] <= 1 / 6 <= s.bounds[1] for s in seat_shares(each, space.columns, 6, 0.05))
        for each in tallies
    ]
    assert np.mean(held) >= 0.935


def test_yes_no_rates_get_wilsons_interval_and_means_get_students():
    space = simulator(LOTTERY, settings={"odds.seat1": 3})
    chunk = space.play(0, 80, keep_rows=True)
    wilson = binomtest(int((chunk.rows[:, 2] == 1).sum()), 80).proportion_ci(method="wilson")
    assert estimate(chunk.tally, space.columns.by_name["seat1.win_rate"]).bounds == pytest.approx(
        tuple(wilson)
    )
    scores = chunk.rows[:, 3]
    student = t.interval(0.95, 79, scores.mean(), scores.std(ddof=1) / 80**0.5)
    assert estimate(chunk.tally, space.columns.by_name["seat1.mean_score"]).bounds == pytest.approx(student)


def test_no_events_and_constant_ties_still_have_width():
    result = simkit.run(LOTTERY, games=1000, set="tied=1")
    never = [
        result.outcomes.set_index("outcome").loc["no_winner"],
        result.metrics.set_index("metric").loc["omens"],
    ]
    assert [(row["low"], row["high"] > 0.003) for row in never] == [(0, True), (0, True)]
    assert result.seats["low"][0] < 0.5 < result.seats["high"][0]


def test_under_30_blocks_there_is_no_interval():
    few, enough = (simkit.run(LOTTERY, games=games, policy=["keen", "twin"]).to_dict() for games in (58, 59))
    assert (few["blocks"], few["seats"][0]["low"], few["policies"][0]["high"], few["length"]["low"]) == (
        29,
        None,
        None,
        None,
    )
    assert (enough["games"], enough["blocks"]) == (60, 30)
    assert enough["policies"][0]["low"] is not None


def test_one_policy_under_two_names_shows_the_seat_effect_and_no_policy_effect():
    result = simkit.run(LOTTERY, games=40_000, policy=["default", "twin"], set="odds.seat1=1.5")
    assert list(result.policies["win_rate"]) == [0.5, 0.5]
    assert result.seats["low"][0] < 0.6 < result.seats["high"][0] < 0.61


@pytest.mark.parametrize("games", [2, 19, 20, 21, 100, 1001])
def test_length_statistics_equal_numpys_on_the_raw_rows(games):
    chunk = simulator(LOTTERY, settings={"lingers": 0.9}).play(0, games, keep_rows=True)
    for percent in (5, 50, 95):
        assert quantile(chunk.tally.lengths, percent) == np.percentile(
            chunk.rows[:, 1], percent, method="inverted_cdf"
        )
    assert standard_deviation(chunk.tally.lengths) == pytest.approx(chunk.rows[:, 1].std(ddof=1))
