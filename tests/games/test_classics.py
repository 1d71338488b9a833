from fractions import Fraction
from functools import cache

import pytest

import simkit
from simkit.games import connect_four, pig, tic_tac_toe
from simkit.kit import move_of
from simkit.kit.memory import duplicate
from tests.helpers import Scene, near, near_rate, stream_giving
from tests.straight_pig import STRAIGHT_PIG


def test_tic_tac_toe_has_the_exact_odds_of_random_play():
    scene = Scene("tic-tac-toe").set_up()

    @cache
    def odds(position):
        """First wins, second wins, draw, and the mean length."""
        state = scene.state = duplicate(scene.state)
        state._memory[:] = position
        if state.over:
            first, second = (tic_tac_toe.score(state, None, seat) for seat in (0, 1))
            return first, second, 1 - first - second, state.turn
        branches = []
        for move in scene.moves():
            after = duplicate(state)
            tic_tac_toe.apply(after, scene.rules, move, scene.ctx)
            branches.append(odds(bytes(after._memory)))
        return tuple(Fraction(sum(each), len(branches)) for each in zip(*branches, strict=True))

    exact = (Fraction(737, 1260), Fraction(363, 1260), Fraction(160, 1260), Fraction(3203, 420))
    assert odds(bytes(scene.state._memory)) == exact


def test_tic_tac_toe_as_simulated():
    result = simkit.run("tic-tac-toe", policy="random", games=2e6).to_dict()
    draws = result["outcomes"]["shared"]
    assert near_rate(draws, 160 / 1260, 2e6)
    assert near_rate(result["seats"][0]["win_rate"] - draws / 2, 737 / 1260, 2e6)
    assert near_rate(result["seats"][1]["win_rate"] - draws / 2, 363 / 1260, 2e6)
    assert near(result["length"]["mean"], 3203 / 420, result["length"]["sd"], 2e6)
    assert result["verdict"] == "imbalanced"


def test_connect_four_lasts_21_31_moves():
    length = simkit.run("connect-four", policy="random", games=4e6).to_dict()["length"]
    # The published figure has two decimals.
    assert abs(length["mean"] - 21.31) <= 0.005 + 3 * length["sd"] / 4e6**0.5
    assert (length["min"], length["max"]) == (7, 42)


@pytest.mark.parametrize(
    ("columns", "won"),
    [
        ("0101010", True),
        ("0011223", True),
        ("01122323353", True),
        ("65544343313", True),
        ("010101", False),
        ("0011224", False),
    ],
)
def test_connect_four_lines(columns, won):
    scene = Scene("connect-four").set_up()
    scene.play(*(move_of(connect_four.Action.DROP, int(column)) for column in columns))
    assert scene.state.over == won


def test_connect_four_lines_do_not_wrap_from_one_column_to_the_next():
    assert not connect_four.has_four(0b111000 | 0b111 << connect_four.STRIDE)


def test_a_full_column_takes_no_disc():
    scene = Scene("connect-four").set_up()
    scene.play(*[move_of(connect_four.Action.DROP, 0)] * 6)
    assert scene.moves() == [move_of(connect_four.Action.DROP, column) for column in range(1, 7)]


def test_pig_at_twenty_favours_the_first_seat_as_dynamic_programming_says():
    result = simkit.run("pig", policy="hold:at=20", games=4e6).to_dict()
    assert near_rate(result["seats"][0]["win_rate"], 0.5346983, 4e6)


def test_a_turn_of_pig():
    roll, hold = move_of(pig.Action.ROLL), move_of(pig.Action.HOLD)
    scene = Scene("pig", goal=9).set_up()
    scene.ctx.chance[0] = stream_giving((5, 6), (0, 6), (3, 6), (4, 6))
    assert scene.moves() == [roll]
    scene.play(roll, roll)
    assert (scene.state.actor, scene.state.total, scene.state.banked[0]) == (1, 0, 0)
    scene.play(roll)
    assert scene.choice_of("hold") == roll
    scene.play(roll)
    assert (scene.state.over, scene.choice_of("hold")) == (False, hold)
    scene.play(hold)
    assert (scene.state.over, scene.state.banked[1], scene.state.turn) == (True, 9, 2)


@pytest.mark.parametrize(
    ("game", "rival", "least"),
    [("tic-tac-toe", "random", 0.9), ("connect-four", "random", 0.9), ("pig", "hold", 0.52)],
)
def test_each_default_beats_simpler_play(game, rival, least):
    assert simkit.run(game, policy=["default", rival], games=40_000).policies["low"][0] > least


@pytest.mark.parametrize("policy", ["default", "random", "search:iterations=8"])
def test_pig_written_from_top_to_bottom_plays_the_same_games(policy):
    results = (simkit.run(game, players=3, policy=policy, games=300) for game in ("pig", STRAIGHT_PIG))
    assert len({result.to_dict()["digest"] for result in results}) == 1
