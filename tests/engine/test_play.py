import random
from collections import Counter
from dataclasses import replace
from functools import reduce

import numpy as np
import pytest

import simkit
from simkit.engine.columns import NO_WINNER, TRUNCATED, WHOLE_WIN
from simkit.engine.tally import Tally
from simkit.kit import Policy
from tests.helpers import near_rate, simulator
from tests.toys import LOTTERY, Fault, broken_duel

MESSY = {"tied": 0.2, "wiped": 0.2, "endless": 0.1, "lingers": 0.5, "omens": 0.3}


@pytest.mark.parametrize("players", range(1, 9))
def test_shares_no_winner_and_truncated_sum_to_the_games_exactly(players):
    space = simulator(LOTTERY, players=players, settings=MESSY)
    tally = space.play(0, 5001).tally
    shares = sum(
        tally.sums[space.columns.by_name[f"seat{seat + 1}.win_rate"].index] for seat in range(players)
    )
    assert shares + WHOLE_WIN * (tally.sums[NO_WINNER] + tally.sums[TRUNCATED]) == WHOLE_WIN * 5001
    assert sum(tally.sums[:4]) == 5001


def test_any_chunks_merged_in_any_order_give_the_same_tally():
    space = simulator(LOTTERY, players=3, policy=["keen", "random"], settings=MESSY)
    whole, shuffler = space.play(0, 1000).tally, random.Random(1)
    for _ in range(5):
        cuts = [0, *sorted(shuffler.sample(range(1, 1000), 12)), 1000]
        parts = [space.play(cuts[place], cuts[place + 1]).tally for place in range(13)]
        shuffler.shuffle(parts)
        assert reduce(Tally.merge, parts) == whole


def test_a_chunk_merged_twice_is_refused():
    space = simulator(LOTTERY)
    merged = space.play(0, 10).tally.merge(space.play(20, 30).tally)
    for again in ((0, 10), (29, 40), (5, 6)):
        with pytest.raises(ValueError, match="already in the tally"):
            merged.merge(space.play(*again).tally)


def test_sums_of_squares_past_64_bits_and_wide_histograms_stay_exact():
    space = simulator(LOTTERY, settings={"sides": 2**29})
    chunk = space.play(0, 6000, keep_rows=True)
    scores = chunk.rows[:, 3].tolist()
    squares = chunk.tally.squares[space.columns.by_name["seat1.mean_score"].index]
    assert squares == sum(score * score for score in scores) > 2**64
    assert chunk.tally.winning_scores + chunk.tally.other_scores == Counter(
        chunk.rows[:, 3:5].ravel().tolist()
    )


def test_a_value_too_large_to_tally_is_an_error_not_a_wrong_figure():
    with pytest.raises(simkit.RunError, match="more than a billion"):
        simkit.run(LOTTERY, games=100, set={"sides": 2**30}, policy=["keen", "twin"])


def test_doubling_the_cap_leaves_finished_games_identical():
    short, long = (
        simulator(LOTTERY, settings={"lingers": 0.9, "max_turns": cap}).play(0, 3000, keep_rows=True).rows
        for cap in (10, 20)
    )
    finished = short[:, 0] != TRUNCATED
    assert 0 < (long[:, 0] == TRUNCATED).sum() < (~finished).sum()
    assert np.array_equal(short[finished], long[finished])
    assert set(short[~finished, 1]) == {10}
    assert np.array_equal(finished, long[:, 1] <= 10)


def test_the_cap_on_decisions_truncates_too():
    assert (
        simkit.run(LOTTERY, players=4, games=10, set="max_decisions=3").to_dict()["outcomes"]["truncated"]
        == 1
    )
    assert (
        simkit.run(LOTTERY, players=4, games=10, set="max_decisions=4").to_dict()["outcomes"]["truncated"]
        == 0
    )


@pytest.mark.parametrize(
    ("policy", "count"),
    [(["keen"], 1), (["keen", "twin"], 4), (["keen", "keen", "twin"], 6), (["keen", "twin", "random"], 12)],
)
def test_every_distinct_seating_is_played_on_each_deal(policy, count):
    space = simulator(LOTTERY, players=4, policy=policy, settings={"sides": 2**20})
    assert len(set(space.match.seatings)) == len(space.match.seatings) == count
    rows = space.play(0, 2, keep_rows=True).rows
    assert Counter(map(tuple, rows[:, 3:].tolist())).most_common()[1][1] == count


def test_metrics_count_sum_split_and_divide():
    result = simkit.run(LOTTERY, games=20_000, set={"omens": 0.3, "sides": 1})
    found = result.metrics.set_index("metric")["value"]
    assert near_rate(found["warned.$x^$ <b>[red]"], 0.3, 20_000)
    assert found["omens"] == 2 * found["warned.$x^$ <b>[red]"]
    assert (found["warned.rain"], found["seat2.rolls"], found["seat2.pips"]) == (0, 1, -2)


def moves_made(policy, games=300):
    space = simulator("wild-vikings", policy=policy)
    return [entry for game in range(games) for entry in space.trace(game)[0] if entry.event == -1]


def test_never_avoids_a_move_or_one_item_of_it():
    assert {entry.amount & 0xFFFF for entry in moves_made("default:never=bid")} == {0, 1}
    assert {
        entry.amount >> 16 for entry in moves_made("thrifty:never=load.red") if entry.amount & 0xFFFF == 0
    } == {1, 2}


def test_never_yields_when_no_other_move_is_legal():
    passes = [entry for entry in moves_made("random:never=pass,never=load") if entry.amount == 1]
    assert passes
    assert {entry.item for entry in passes} == {1}


def test_noise_is_the_chance_of_a_random_move():
    space = simulator(LOTTERY, players=1, policy="default:noise=0.4")
    doubled = sum(
        entry.amount for game in range(3000) for entry in space.trace(game, 8)[0] if entry.event == -1
    )
    assert near_rate(doubled / 3000, 0.2, 3000)


def test_a_trace_grows_to_hold_a_long_game():
    space = simulator("wild-vikings")
    assert space.trace(3, room=5)[0] == space.trace(3)[0]


def test_an_illegal_move_names_the_policy_and_the_game():
    game = broken_duel(Fault.ILLEGAL_MOVE)
    with pytest.raises(
        simkit.RunError, match=r"policy 'saver' made an illegal move in game 0 of duel \(seed 4\)"
    ):
        simkit.run(game, policy=["random", "saver"], seed=4)
    with pytest.raises(simkit.RunError, match="that 'search:rollout=saver' plays games out with"):
        simulator(game, policy="search:rollout=saver").play(0, 1)  # run() would catch it sooner


def test_a_policy_that_cannot_compile_is_refused_and_spares_the_others():
    game = replace(
        LOTTERY,
        policies=(
            *LOTTERY.policies,
            Policy("bad", "", lambda s, r, moves, me: moves[0].cost),
        ),
    )
    with pytest.raises(simkit.InputError, match="the policy 'bad' cannot be played"):
        simkit.run(game, policy="bad")
    assert simkit.run(game, games=10).games == 10


def test_two_games_with_the_same_records_keep_their_own_rules():
    doubled = replace(LOTTERY, score=lambda state, rules, seat: 2 * state.scores[seat])
    one, two = (simkit.run(game, games=50).seats["mean_score"] for game in (LOTTERY, doubled))
    assert list(two) == list(2 * one)
