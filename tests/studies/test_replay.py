import shlex

import numpy as np
import pytest

import simkit
from simkit.engine.columns import OUTCOMES
from simkit.studies.common.phrases import replay_command
from tests.helpers import python, simulator
from tests.toys import LOTTERY

SETTINGS = {"tied": 0.01, "wiped": 0.01, "endless": 0.01, "lingers": 0.8}


@pytest.mark.parametrize("find", ["longest", "shortest", "shared", "no-winner", "truncated"])
def test_find_gives_the_first_game_that_qualifies(find):
    rows = simulator(LOTTERY, settings=SETTINGS).play(0, 5000, keep_rows=True).rows
    if find in ("longest", "shortest"):
        first = (np.argmax if find == "longest" else np.argmin)(rows[:, 1])
    else:
        first = np.flatnonzero(rows[:, 0] == OUTCOMES.index(find.replace("-", "_")))[0]
    told = simkit.replay(LOTTERY, find=find, games=5000, set=SETTINGS).to_dict()
    assert (told["index"], told["length"], told["outcome"]) == (
        first,
        rows[first, 1],
        OUTCOMES[rows[first, 0]],
    )


def test_finding_nothing_says_so():
    with pytest.raises(simkit.RunError, match="none of the 500 games had the outcome no-winner"):
        simkit.replay(LOTTERY, find="no-winner", games=500)


@pytest.mark.parametrize(
    "arguments", [{"index": 1, "find": "longest"}, {"index": -1}, {"index": 9, "games": 9}, {"find": "best"}]
)
def test_a_game_that_cannot_be_meant_is_bad_input(arguments):
    with pytest.raises(simkit.InputError):
        simkit.replay(LOTTERY, **arguments)


def test_a_replay_reads_in_the_rulebooks_terms():
    text = str(simkit.replay("wild-vikings", players=3, index=26591))
    for line in (
        "Set-up   From the village outwards, the ships are blue, red and yellow.",
        "Seat 2 is dealt 1 red, 4 blue and 1 joker.",
        "Roll 8   Seat 2 rolls the village.",
        "The blue ship comes home with 6 jewels.",
        "The blue ship now carries 1 jewel.",
        "Seat 3 wins after 40 rolls.",
    ):
        assert line in text


def test_the_same_game_is_told_uncompiled():
    assert str(simkit.replay("pig", index=7, uncompiled=True)) == str(simkit.replay("pig", index=7))


def test_the_command_that_a_run_prints_replays_its_truncated_game():
    result = simkit.run(
        "pig", players=3, policy=["hold:at=9", "default"], set={"max_turns": 25}, seed=2, games=600
    )
    command = replay_command(result.to_dict(), result.to_dict()["notable_games"]["truncated"])
    assert command in str(result)
    assert "The game is cut off after 25 turns." in python("-m", *shlex.split(command)).stdout


def test_a_game_that_is_cut_off_is_told_only_up_to_the_cap():
    assert simkit.replay("wild-vikings", index=3, set="max_turns=50").steps["turn"].max() == 50
