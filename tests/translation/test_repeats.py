"""A question offers each move once, whether that is proved from its loops or searched for."""

import pytest

import simkit
from simkit import kit
from simkit.engine.build import Build, Mode
from simkit.engine.contract import legal
from simkit.kit.runtime.questions import drop_repeats


class State(kit.GameState):
    prices: list[int] = kit.field(4)


class Action(kit.Kinds):
    TAKE = kit.kind("{seat} takes {item}")


def by_place(state, rules, ctx):
    state.prices = [5, 0, 5, 7]
    kit.ask(0, Action.TAKE, [place for place, price in enumerate(state.prices) if price])


def by_price(state, rules, ctx):
    state.prices = [5, 0, 5, 7]
    kit.ask(0, Action.TAKE, [price for place, price in enumerate(state.prices) if price])


def by_place_twice(state, rules, ctx):
    state.prices = [5, 0, 5, 7]
    kit.ask(0, Action.TAKE, [place for _ in range(2) for place, price in enumerate(state.prices) if price])


def by_place_for_each_coin(state, rules, ctx):
    state.prices = [5, 0, 5, 7]
    kit.ask(0, Action.TAKE, [place for place, price in enumerate(state.prices) for _ in range(price)])


@pytest.mark.parametrize(
    ("play", "items", "is_searched"),
    [
        (by_place, [0, 2, 3], False),
        (by_price, [5, 7], True),
        (by_place_twice, [0, 2, 3], True),
        (by_place_for_each_coin, [0, 2, 3], True),
    ],
)
def test_the_counter_of_enumerate_rules_out_repeats_only_in_its_own_loop(play, items, is_searched):
    game = kit.Game(
        name="stall",
        title="Stall",
        help="One choice.",
        players=(1, 1),
        state=State,
        actions=Action,
        play=play,
        score=lambda state, rules, seat: 0,
    )
    assert [kit.item_of(move) for move in simkit.start(game).moves()] == items
    reached = Build(game, Mode.UNCOMPILED)._graph(None).reached_from(legal)
    assert (drop_repeats in reached) == is_searched
