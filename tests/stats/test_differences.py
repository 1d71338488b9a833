from dataclasses import replace

import numpy as np
import pytest

import simkit
from simkit.engine.columns import Columns
from simkit.engine.contract import Flag
from simkit.engine.task import Task, TaskRunner
from simkit.inputs.matches import read_match
from simkit.stats.differences import difference
from tests.helpers import near_rate, simulator
from tests.toys import LOTTERY


def paired(before, after, **shared):
    space = simulator(LOTTERY, settings=before, **shared)
    variant = read_match(LOTTERY, settings=after, **shared)
    return space, variant, TaskRunner(Task(space.match, (), variant), space.build, Flag())


@pytest.mark.parametrize(
    ("before", "after", "metric", "truth"),
    [
        ({}, {"odds.seat1": 1.5}, "seat1.win_rate", 0.6 - 0.5),
        ({"wiped": 0.3}, {"wiped": 0.5, "odds.seat1": 3}, "seat1.share", 0.75 - 0.5),
        ({"sides": 6}, {"sides": 7, "lingers": 0.5}, "seat2.mean_score", 0.5),  # the streams drift apart
    ],
)
def test_a_paired_interval_covers_the_truth(before, after, metric, truth):
    space, variant, worker = paired(before, after, players=2)
    columns = space.columns.by_name[metric], Columns(variant).by_name[metric]
    found = [
        difference(worker.play(start, start + 1000).tally, *columns, False)
        for start in range(0, 2_000_000, 1000)
    ]
    covered = np.mean([low <= truth <= high for low, high in (each.bounds(0.05) for each in found)])
    assert near_rate(covered, 0.95, 2000)


def test_the_variance_is_that_of_the_differences_game_by_game():
    space, _, worker = paired({}, {"odds.seat1": 2}, players=3)
    wins = [
        simulator(LOTTERY, players=3, settings=each).play(0, 500, keep_rows=True).rows[:, 2] & 1
        for each in ({}, {"odds.seat1": 2})
    ]
    tally = worker.play(0, 123).tally.merge(worker.play(123, 500).tally)
    found = difference(tally, *[space.columns.by_name["seat1.win_rate"]] * 2, False)
    assert (found.value, found.error**2) == pytest.approx(
        (np.mean(wins[1] - wins[0]), np.var(wins[1] - wins[0]) / 500)
    )
    assert found.saved == pytest.approx(1 - np.var(wins[1] - wins[0]) / (np.var(wins[0]) + np.var(wins[1])))
    assert replace(tally, variant=None, crossed={}) == space.play(0, 500).tally


def labels(result):
    return result.differences.set_index("metric")["label"]


def test_a_against_a_differs_by_exactly_nothing():
    rows = simkit.compare("wild-vikings", change="jewels=40", games=500).differences
    assert (rows[["difference", "low", "high"]].to_numpy().any(), set(rows["label"])) == (
        False,
        {"negligible"},
    )


@pytest.mark.parametrize(
    ("odds", "games", "label"), [(1.5, 5000, "moved"), (1.02, 5000, "negligible"), (1.085, 500, "undecided")]
)
def test_each_metric_is_moved_negligible_or_undecided(odds, games, label):
    result = simkit.compare(LOTTERY, players=2, change={"odds.seat1": odds}, games=games)
    assert labels(result)["seat1.win_rate"] == label


def test_differences_are_ranked_by_their_size_in_standard_deviations():
    rows = simkit.compare(LOTTERY, players=2, change={"odds.seat1": 1.5}, games=5000).differences
    sizes = rows["effect_size"].dropna().abs()
    assert list(sizes) == sorted(sizes, reverse=True)
    # Odds of 1.5 to 1 take a seat from a half to 0.6, and a rate of a half has a deviation of 0.5.
    assert rows.set_index("metric")["effect_size"]["seat1.win_rate"] == pytest.approx(0.1 / 0.5, abs=0.03)
    assert sizes.iloc[0] == pytest.approx(0.2, abs=0.03)


def test_a_rare_difference_that_was_not_seen_gets_an_interval():
    row = (
        simkit.compare(LOTTERY, change="wiped=1e-9", games=1000)
        .differences.set_index("metric")
        .loc["no_winner"]
    )
    assert (row["difference"], row["high"] > 0.003) == (0, True)


def test_games_cut_off_keep_any_figure_from_being_called_negligible():
    def label(endless):
        result = simkit.compare(LOTTERY, set={"endless": endless}, change="omens=0.5", games=40_000)
        return result.differences.set_index("metric")["label"]["seat1.mean_score"]

    assert (label(0), label(0.01)) == ("negligible", "undecided")


@pytest.mark.parametrize(("after", "label"), [(0.0027, "moved"), (0.0175, "negligible")])
def test_a_rare_rate_is_judged_by_its_own_size(after, label):
    result = simkit.compare(LOTTERY, set="wiped=0.0172", change={"wiped": after}, games=100_000)
    assert labels(result)["no_winner"] == labels(result)["sole"] == label


@pytest.mark.parametrize(
    ("cap", "change", "label"), [(10_000, "max_turns=2", "undecided"), (6, "lingers=0.9", "moved")]
)
def test_a_length_has_moved_only_if_the_games_cut_off_could_not_undo_it(cap, change, label):
    lingers = 0.8 if cap > 6 else 0
    result = simkit.compare(LOTTERY, set={"lingers": lingers, "max_turns": cap}, change=change, games=20_000)
    assert result.to_dict()["variant"]["outcomes"]["truncated"] > 0.3
    assert labels(result)["length"] == label
