import random

import pytest

import simkit
from simkit.stepping.boards import board_of


@pytest.mark.parametrize("game", ["wild-vikings", "raiders", "survival", "charter"])
def test_a_board_is_drawn_at_every_position_and_owes_nothing_to_hidden_cards(game):
    position, chance, boards = simkit.start(game), random.Random(0), set()
    for number in range(150):
        board = board_of(position, 1)
        assert board == board_of(position.redealt(1, number), 1)
        boards.add(repr(board))
        if position.over:
            break
        position.apply(chance.choice(position.moves()))
    assert len(boards) > 10
