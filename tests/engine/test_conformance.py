import random
from dataclasses import replace
from functools import cache

import pytest

import simkit
from simkit import games
from simkit.engine.conformance import CHECKS, Suite, faults
from simkit.kit import Kinds
from tests.toys import DUEL, LOTTERY, Fault, broken_duel

# Each checked build takes from ten seconds to minutes to compile.
SHIPPED = [pytest.param(name, marks=pytest.mark.slow) for name in games.names()]


@cache
def suite_for(name):
    return Suite(DUEL if name == "duel" else games.load(name))


@pytest.mark.parametrize("check", CHECKS)
@pytest.mark.parametrize("name", [*SHIPPED, "duel"])
def test_every_game_and_policy_conforms(name, check):
    assert faults(suite_for(name), check) == []


@pytest.mark.parametrize(
    ("fault", "check", "message"),
    [
        (Fault.LOST_CARD, "plays", "a card is lost"),
        (Fault.OUT_OF_BOUNDS, "plays", "IndexError"),
        (Fault.NEGATIVE_INDEX, "plays", " at toys.py:"),
        (Fault.OVERFLOW, "plays", "does not fit a 32-bit"),
        (Fault.ENDLESS, "plays", "does not end"),
        (Fault.DUPLICATE_MOVE, "plays", "lists a move twice"),
        (Fault.NO_MOVE, "plays", "lists no move"),
        (Fault.ILLEGAL_MOVE, "plays", "policy 'saver' made an illegal move in game 0 of duel"),
        (Fault.KEEPS_STATE, "plays", "the rules record was written to"),
        (Fault.KEEPS_STATE, "repeats", "depends on the games before it"),
        (Fault.TRUNCATES_FLOAT, "plays", "a fraction stands where a whole number is needed"),
        (Fault.IDLE_RESAMPLE, "resample", "never changes the hidden field hands"),
        (Fault.RESAMPLES_OWN_HAND, "resample", "changes hands, which the seat can see"),
        (Fault.PARTIAL_RESAMPLE, "resample", "never changes the hidden field hands of seat 3"),
        (Fault.TIMID_RESAMPLE, "resample", "depends on what was hidden before"),
        (Fault.LEGAL_WRITES, "resample", "legal() writes to the state"),
        (Fault.LEGAL_PEEKS, "resample", "legal moves depend on something"),
        (Fault.PEEKS, "no-peeking", "policy 'saver' peeks"),
        (Fault.POLICY_WRITES, "no-peeking", "policy 'saver' writes to the state"),
        (Fault.DEAD_SETTING, "settings", "hand_size changes nothing"),
        (Fault.DEAD_PARAMETER, "parameters", "saver:high changes nothing"),
    ],
)
def test_each_planted_fault_is_caught_and_named(fault, check, message):
    assert message in "\n".join(faults(Suite(broken_duel(fault)), check))


@pytest.mark.parametrize(
    ("game", "message"),
    [
        (broken_duel(Fault.OUT_OF_BOUNDS), r"index 3 is outside an array of 3 at toys.py:\d+"),
        (broken_duel(Fault.TRUNCATES_FLOAT), "a fraction stands where a whole number is needed"),
        (broken_duel(Fault.KEEPS_STATE), "writes to its rules"),
        (replace(DUEL, chance=None), "index 0 is outside an array of 0"),
        (replace(LOTTERY, events=Kinds, metrics=()), "is outside an array of 0"),
        (
            # It has no source to read, so only play can show the fault.
            replace(
                LOTTERY, score=eval("lambda state, rules, seat: random.randrange(10**6)", {"random": random})
            ),
            "plays differently each time",
        ),
    ],
)
def test_a_designers_mistake_is_caught_before_it_yields_a_figure(game, message):
    with pytest.raises(simkit.RunError, match=message):
        simkit.run(game)


@pytest.mark.release
@pytest.mark.parametrize("check", ["plays", "resample", "no-peeking"])
@pytest.mark.parametrize("name", games.names())
def test_every_game_conforms_over_many_games(name, check):
    assert faults(Suite(games.load(name), games=2000), check) == []
