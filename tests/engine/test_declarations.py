"""The checks on what a game declares: that each setting matters, and that each field holds what it says."""

from dataclasses import replace

import pytest

import simkit
from simkit import kit
from simkit.engine.conformance import Suite, faults


class Rules(kit.Record):
    duel_bonus: int = kit.setting(1, "matters only with two players", high=3)
    has_tax: bool = kit.setting(False, "whether there is a tax")
    tax: int = kit.setting(1, "matters only with a tax", high=3)
    idle: int = kit.setting(1, "never matters", high=3)


class State(kit.GameState):
    points: int
    neighbours: kit.Array[int] = kit.field(per="seat", holds="seat")


class Action(kit.Kinds):
    TAKE = kit.kind("")


def play(state, rules, ctx):
    for seat in range(state.players):
        state.neighbours[seat] = seat + 1  # forgets to go round
    state.points = kit.ask(0, Action.TAKE, range(4))
    state.points += (rules.duel_bonus if state.players == 2 else 0) - (rules.tax if rules.has_tax else 0)


class Taker(kit.Me):
    is_greedy: bool = kit.parameter(False, "whether it takes any")
    greed: int = kit.parameter(1, "matters only if it is greedy", high=3)


def take(state, rules, moves, me):
    return moves[me.greed if me.is_greedy else 0]


BASICS = {
    "name": "declared",
    "title": "",
    "help": "",
    "players": (2, 4),
    "state": State,
    "rules": Rules,
    "actions": Action,
    "score": lambda state, rules, seat: state.points,
}
GAME = kit.Game(**BASICS, play=play, policies=(kit.Policy("default", "", take, Taker),))


def found(check, game=GAME):
    return faults(Suite(game, 20, is_short=True), check)


def test_a_value_that_matters_at_one_table_or_beside_another_is_not_called_idle():
    assert [fault.partition(";")[0] for fault in found("settings")] == ["the setting idle changes nothing"]
    assert found("parameters") == []


def test_a_game_can_excuse_a_setting():
    assert found("settings", replace(GAME, rarely_matter=("idle",))) == []


def test_a_seat_that_is_not_at_the_table_is_named_with_the_number_of_players():
    assert found("meanings") == [
        "at a table of 2, neighbours of seat 2 is 2, but what it holds is numbered from 0 to 1"
    ]


def pay_the_left(state, rules, ctx):
    for seat in range(state.players):
        state.neighbours[seat + 1] = kit.ask(seat, Action.TAKE, (1, 2)) % state.players
    for _ in range(10):
        state.neighbours[state.players] = kit.ask(0, Action.TAKE, range(2))


def test_a_write_to_a_seat_that_nobody_has_stops_the_first_run():
    game = kit.Game(**BASICS, play=pay_the_left)
    with pytest.raises(simkit.RunError, match=r"index 2 is outside an array of 2 at test_declarations.py"):
        simkit.run(game, players=2, policy="random", games=100)


def misspell(state, rules, ctx):
    kit.ask(0, Action.TAKE, range(state.pionts))


def test_a_misspelt_field_gets_the_nearest_name():
    with pytest.raises(TypeError, match=r"(?s)test_declarations.py:\d+: .*Did you mean 'points'\?"):
        kit.Game(**BASICS, play=misspell)
