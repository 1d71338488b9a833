"""A user's mistake stops the run with its line, even if it is too rare for the first checks to meet."""

import re
from enum import IntEnum

import pytest

import simkit
from simkit import kit

Source = IntEnum("Source", "DIE", start=0)
RARE = 5000


class Rules(kit.Record):
    fault: int = kit.setting(0, "which mistake to make", high=9)


class State(kit.GameState):
    row: kit.Array[int] = kit.field(3)
    beside: int
    small: kit.Int8
    few: kit.List[int] = kit.field(1)


class Action(kit.Kinds):
    PICK = kit.kind("")


def slip(state, fault, pick):
    if fault == 1:
        state.row[3 + pick] = 1  # IndexError
    elif fault == 2:
        state.beside = state.row[-4 - pick]  # IndexError
    elif fault == 3:
        state.small = 200 + pick  # OverflowError
    elif fault == 4:
        for _ in range(2):
            state.few.append(pick)  # IndexError
    elif fault == 5:
        while state.beside < 5:  # RuntimeError
            state.beside = pick
    elif fault == 6:
        state.beside = 7 // state.row[pick]  # ZeroDivisionError
    elif fault == 7:
        state.beside = pick + 0.5  # OverflowError
    elif fault == 8:
        state.row[0] = pick + 0.5  # OverflowError


def play(state, rules, ctx):
    state.turn = 1
    pick = kit.ask(0, Action.PICK, range(2))
    if kit.below(ctx.chance[Source.DIE], RARE) == 0:
        slip(state, rules.fault, pick)


SLIPS = kit.Game(
    name="slips",
    title="Slips",
    help="",
    players=(1, 1),
    state=State,
    rules=Rules,
    actions=Action,
    chance=Source,
    play=play,
    score=lambda state, rules, seat: state.beside,
)


@pytest.mark.parametrize("fault", range(1, 9))
def test_a_rare_mistake_stops_the_run_with_its_line_and_its_game(fault):
    with pytest.raises(simkit.RunError) as caught:
        simkit.run(SLIPS, policy="random", set={"fault": fault}, threads=1)
    shape = r"game (\d+) of slips .*: (\w+): .* at test_guards.py:\d+, called from test_guards.py:\d+: (.*)"
    number, error, line = re.fullmatch(shape, str(caught.value)).groups()
    assert int(number) > 100
    assert line.endswith(f"# {error}") or (fault == 5 and "state.beside" in line)


def test_unchecked_plays_the_same_games_and_guards_nothing():
    guarded, unchecked = (simkit.run(SLIPS, policy="random", unchecked=flag) for flag in (False, True))
    assert guarded.to_dict()["digest"] == unchecked.to_dict()["digest"]
    assert simkit.run(SLIPS, policy="random", set={"fault": 3}, unchecked=True).complete


def test_a_users_policy_in_a_shipped_game_is_guarded():
    def reach(state, rules, moves, me):
        return moves[2 if kit.below(me.stream, 100 * RARE) == 0 else 1]

    with pytest.raises(simkit.RunError, match=r"IndexError.* at test_guards.py:\d+: return moves"):
        simkit.run("pig", policy=kit.Policy("reach", "", reach))
