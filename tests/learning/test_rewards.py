"""What a game is worth to each seat, against values worked out by hand."""

import numpy as np
import pytest

from simkit.engine.columns import NO_WINNER, SHARED, SOLE, TRUNCATED
from simkit.engine.rows import ROLES
from simkit.engine.training.progress import Scales
from simkit.engine.training.rewards import Results
from simkit.inputs.matches import read_match
from tests.learning.toys import POKER, RACE
from tests.side_toys import HUNT
from tests.toys import LOTTERY


def one_game(game, outcome, winners, scores, length=10, teams=None):
    match = read_match(game, players=len(scores), policy="random")
    row = [outcome, length, sum(1 << seat for seat in winners), *scores]
    roles = int.from_bytes(bytes(teams or ()), "little")
    return Results(match, np.array([[*row, *[0] * (ROLES - len(row)), roles]]))


@pytest.mark.parametrize(
    ("outcome", "winners", "rewards"),
    [
        (SOLE, [1], [0, 1, 0]),
        (SHARED, [0, 2], [0.5, 0, 0.5]),
        (NO_WINNER, [], [1 / 6] * 3),
        (TRUNCATED, [], [-0.5] * 3),
    ],
)
def test_rivals_share_a_win_and_a_game_that_was_cut_off_is_worse_than_a_loss(outcome, winners, rewards):
    assert one_game(LOTTERY, outcome, winners, [0, 0, 0]).rewards(Scales())[0] == pytest.approx(rewards)


def test_partners_each_get_the_whole_win_and_stand_by_their_teams_score():
    results = one_game(HUNT, SOLE, [1, 2], [4, 10, 2], teams=[0, 1, 1])
    assert results.rewards(Scales())[0].tolist() == [0, 1, 1]
    assert results.standings()[0].tolist() == [4 - 6 / 2, 6 - 4 / 2, 6 - 4 / 2]


def test_a_game_for_points_pays_by_the_score():
    scales = Scales(score=1, score_spread=2)
    assert one_game(POKER, SOLE, [0], [3, -3]).rewards(scales)[0].tolist() == [0.75, 0]


def test_a_race_pays_less_for_a_slower_win():
    rewards = [one_game(RACE, SOLE, [0], [0], length).rewards(Scales(length=10))[0, 0] for length in (10, 30)]
    assert rewards == [1, 0.5]
