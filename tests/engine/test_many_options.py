"""Questions with thousands of options."""

import pytest

import simkit
from simkit import RunError, kit
from simkit.engine.build import Mode
from simkit.engine.conformance.budget import BudgetedBuild, OverBudget
from simkit.engine.loop import Table, _lists_a_move_twice
from simkit.engine.simulator import Simulator
from simkit.inputs.matches import read_match
from simkit.kit.moves import MAX_MOVES
from tests.helpers import simulator


class Rules(kit.Record):
    items: int = kit.setting(10, "options of the first question", high=2**16)
    amounts: int = kit.setting(1, "options of the second", low=1, high=10**6)


class State(kit.GameState):
    points: kit.Array[int] = kit.field(per="seat")


class Action(kit.Kinds):
    PICK = kit.kind("{seat} picks {item}", item="items")
    PASS = kit.kind("{seat} passes")
    BID = kit.kind("{seat} bids {amount}")


def play(state, rules, ctx):
    for seat in range(state.players):
        state.turn += 1
        state.points[seat] = kit.ask(seat, Action.PICK, range(rules.items), or_else=Action.PASS)
    kit.ask_move(0, (kit.move_of(Action.BID, 0, amount) for amount in range(rules.amounts)))


WIDE = kit.Game(
    name="wide",
    title="Wide",
    help="The highest number wins.",
    players=(2, 2),
    state=State,
    rules=Rules,
    actions=Action,
    play=play,
    score=lambda state, rules, seat: state.points[seat],
)


def test_every_item_and_a_pass_fit_in_one_question_and_a_position_stays_small():
    position = simkit.start(WIDE, set={"items": 2**16, "amounts": MAX_MOVES})
    moves, twin = position.moves(), position.copy()
    assert [position.text(move) for move in moves][-2:] == ["picks 65536", "passes"]
    position.apply(moves[-2])
    position.apply(moves[-1])
    assert (position.scores(), len(position.moves())) == ([65535, kit.NONE], MAX_MOVES)
    assert twin.moves() == moves
    assert len(position._bytes) < 1000


def test_a_search_picks_a_high_number_of_thousands():
    games = simulator(
        WIDE, Mode.GUARDED, policy=["search:rollout=random", "random"], settings={"items": 5000}
    )
    for game in range(0, 10, 2):
        games.trace(game)
        assert games.state.points[0] > 4000


@pytest.mark.parametrize("mode", [Mode.GUARDED, Mode.UNCOMPILED])
def test_the_error_past_the_limit_names_it_and_the_question(mode):
    games = simulator(WIDE, mode, policy="random", settings={"amounts": MAX_MOVES + 1})
    with pytest.raises(RunError, match=r"more than 65,600 options, which is the limit.*kit\.ask_move"):
        games.play(0, 1)


@pytest.mark.slow
def test_a_learner_refuses_a_question_past_its_own_limit():
    with pytest.raises(RunError, match="more than 1,024 options, which is the limit for a learned player"):
        simkit.run(WIDE, policy="learned", set={"items": 1024}, games=10)


def test_the_first_checks_leave_wide_questions_to_compiled_code():
    def play_in_python(items):
        match = read_match(WIDE, policy="random", settings={"items": items})
        return Simulator(match, BudgetedBuild(WIDE)).play(0, 3)

    assert play_in_python(200).tally.games == 3
    with pytest.raises(OverBudget):
        play_in_python(2**16)


@pytest.mark.parametrize("count", [1, 2, 3, 50, 5000])
def test_a_repeat_is_found_however_far_apart_and_none_is_imagined(count):
    table = Table()
    for number in range(count):
        table.moves.append(kit.move_of(number % 3, number // 7, number % 7 - 3))
    assert not _lists_a_move_twice(table.moves, table.slots)
    for place in {0, count // 2, count - 1}:
        table.moves.append(table.moves[place])
        assert _lists_a_move_twice(table.moves, table.slots)
        table.moves.pop()
