import json
from collections import Counter
from dataclasses import replace
from enum import IntEnum

import numpy as np
import pytest

import simkit
from simkit import kit
from tests.helpers import near_rate, timeless
from tests.stepping.secret_games import HOWL

Place = IntEnum("Place", [f"P{number}" for number in range(30)], start=0)


class State(kit.GameState):
    number: int
    wide: kit.Int64
    places: int = kit.field(set_of=Place)
    fraction: float
    scratch: kit.List[int] = kit.field(2)


class Action(kit.Kinds):
    NUDGE = kit.kind("{seat} nudges field {item}")


def nudge_one_field(state, rules, ctx):
    state.number, state.wide, state.places, state.fraction = 2**30, -(2**62), 2**29, 0.1
    chosen = kit.ask(0, Action.NUDGE, range(6))
    state.number += chosen == 0
    state.wide += chosen == 1
    state.places += chosen == 2
    state.fraction += 1e-15 * (chosen == 3)
    state.scratch.append(chosen)
    state.scratch.clear()
    kit.ask(0, Action.NUDGE, range(2))


NUDGES = kit.Game(
    name="nudges",
    title="Nudges",
    help="",
    players=(1, 1),
    state=State,
    actions=Action,
    play=nudge_one_field,
    score=lambda state, rules, seat: 0,
)


def observed(env, actions):
    env.reset(seed=0)
    for action in actions:
        env.step(action)
    seen = env.last()[0]
    assert env.observation_space(env.agent_selection).contains(seen)
    return seen["observation"].tobytes()


def test_each_board_has_an_observation_of_its_own():
    env = simkit.env("connect-four")
    boards = [[6, 6, one, other] for one in range(6) for other in range(6)]
    assert len({observed(env, board) for board in boards}) == len(boards)


def test_the_least_change_to_a_large_number_is_observed_and_what_was_taken_off_a_list_is_not():
    env = simkit.env(NUDGES)
    seen = [observed(env, [action]) for action in range(6)]
    assert len(set(seen[:5])) == 5 and seen[4] == seen[5]


def test_seeds_deal_the_roles():
    env, by_reset, by_start = simkit.env(HOWL), Counter(), Counter()
    for seed in range(200):
        env.reset(seed=seed)
        by_reset[env.position.actor] += 1  # the wolf is asked first
        by_start[simkit.start(HOWL, seed=seed).actor] += 1
    assert all(near_rate(seats[seat] / 200, 0.25, 200) for seats in (by_reset, by_start) for seat in range(4))


def test_start_keeps_the_roles_that_are_given_and_those_of_a_runs_game():
    roles = ["villager", "wolf", "villager", "villager"]
    assert {simkit.start(HOWL, seed=seed, role=roles).actor for seed in range(8)} == {1}
    assert [simkit.start(HOWL, seed=5, index=index).actor for index in range(4)] == [3, 2, 1, 0]


def test_the_games_after_a_seed_repeat_and_those_without_one_do_not():
    def wolves(seed):
        env, seats = simkit.env(HOWL), []
        for game in range(40):
            env.reset(seed=None if game else seed)
            seats.append(env.position.actor)
        return tuple(seats)

    assert wolves(1) == wolves(np.int32(1))
    assert len({wolves(seed) for seed in (None, None, 1, -1, 1 + 2**30)}) == 5


@pytest.mark.parametrize("kind", [np.int64, np.uint64, np.int32, np.uint8])
def test_a_numpy_integer_serves_a_position_and_an_environment_as_an_int_does(kind):
    def outcome(number):
        position = simkit.start("pig", players=number(2), seed=number(7), index=number(3))
        move = number(position.moves()[0])
        position.apply(move)
        other = position.redealt(number(1), number(9))
        other.apply(other.moves()[0])
        env = simkit.env("pig", players=number(2), set={"max_turns": number(50)})
        env.reset(seed=number(200))
        env.step(number(0))
        env.step(np.array(number(0)))
        return repr([position.text(move), other.view(number(1)), env.position.view(0)])

    assert outcome(kind) == outcome(int)


def test_numpy_integers_and_arrays_serve_a_study_as_ints_and_lists_do(tmp_path):
    def outcomes(number, several):
        given = {"seed": number(3), "set": {"max_turns": number(90)}, "policy": "random"}
        return [
            simkit.run("pig", games=number(50), threads=number(1), players=number(2), **given),
            simkit.sweep("pig", vary={"players": several([2, 3])}, games=number(50), **given),
            simkit.replay("pig", index=number(4), **given),
        ]

    assert [repr(timeless(each)) for each in outcomes(np.int16, np.array)] == [
        repr(timeless(each)) for each in outcomes(int, list)
    ]


def test_numpy_integers_declare_a_game_as_ints_do():
    def described(number):
        class Rules(kit.Record):
            size: int = kit.setting(number(3), "", low=number(1), high=number(9))

        numbers = {"players": (number(1), number(2)), "max_turns": number(99), "version": number(2)}
        return json.dumps(simkit.describe(replace(NUDGES, rules=Rules, **numbers)).to_dict())

    assert described(np.int8) == described(int)


def test_a_person_takes_the_seats_of_an_array(monkeypatch):
    monkeypatch.setattr("builtins.input", lambda: "q")
    assert simkit.play("pig", seat=np.arange(1, 3), seed=np.int64(1)).to_dict()["people"] == [1, 2]
