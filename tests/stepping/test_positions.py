import random
import re

import pytest

import simkit
from simkit import games
from simkit.inputs.matches import read_match
from simkit.stepping.playthrough import Playthrough
from simkit.studies.common.starting import stepper_for
from tests.arena import ROSHAMBO
from tests.bazaar import BAZAAR
from tests.helpers import timeless

SLOW_TO_COMPILE = ("raiders", "survival")
ALL_GAMES = [
    pytest.param(name, marks=pytest.mark.slow) if name in SLOW_TO_COMPILE else name for name in games.names()
]


def playthrough_of(game, people=(), index=0, **arguments):
    stepper = stepper_for(read_match(game, **arguments))
    return Playthrough(stepper, index, people)


def test_a_game_is_played_by_hand_and_a_copy_goes_its_own_way():
    position = simkit.start("connect-four")
    assert [position.text(move) for move in position.moves()][3] == "drops a disc in column d"
    start, (left, right, *_) = position.copy(), position.moves()
    for move in [left, right] * 3 + [left]:
        assert not position.over
        position.apply(move)
    assert (position.over, position.moves(), position.winners(), position.scores()) == (True, [], [0], [1, 0])
    assert (start.turn, start.actor, len(start.moves()), start.view(1)["heights"]) == (1, 0, 7, [0] * 7)


@pytest.mark.parametrize("move", [99, -1, -2, -3, "a", None, 2**70])
def test_an_illegal_move_is_refused_and_changes_nothing(move):
    position = simkit.start("connect-four")
    before = position.view(0)
    with pytest.raises(simkit.InputError, match="not one of the legal moves"):
        position.apply(move)
    assert position.view(0) == before


@pytest.mark.parametrize(
    ("game", "policy"), [("wild-vikings", "default"), ("charter", "money"), ("pig", "random")]
)
def test_stepping_plays_the_very_game_that_a_run_does(game, policy):
    playthrough = playthrough_of(game, index=5, policy=policy, seed=3)
    playthrough.play_on()
    told = simkit.replay(game, index=5, policy=policy, seed=3).to_dict()
    assert playthrough.position.scores() == [seat["score"] for seat in told["seats"]]
    assert [line.text for lines in playthrough.log(None) for line in lines] == [
        step["text"] for step in told["steps"] if step["text"]
    ]


@pytest.mark.parametrize("game", ALL_GAMES)
def test_a_view_is_the_same_after_a_redeal_and_moves_have_words_of_their_own(game):
    position, chooser = simkit.start(game), random.Random(1)
    for number in range(150):
        if position.over:
            break
        seat = number % position.players
        assert position.redealt(seat, number).view(seat) == position.view(seat)
        assert len({position.text(move) for move in position.moves()}) == len(position.moves())
        position.apply(chooser.choice(position.moves()))


def test_a_view_has_ones_own_hand_and_only_the_size_of_another():
    mine, theirs = (seat["hand"] for seat in simkit.start("charter").view(0)["seats"])
    assert (mine["size"], len(mine["cards"]), theirs) == (5, 5, {"size": 5, "cards": []})
    mine, theirs, *_ = simkit.start("wild-vikings").view(0)["seats"]
    assert (sum(mine["hand"].values()), "hand" in theirs) == (mine["hand_size"], False)


@pytest.mark.parametrize(
    ("game", "policy", "hidden", "shown"),
    [
        (
            "wild-vikings",
            "default",
            ("Seat 2 draws a (?!card)", "Seat 2 is dealt"),
            ("Seat 1 draws a", "Seat 2 rolls", "Seat 2 bids"),
        ),
        (
            "charter",
            "money",
            ("Seat 2 draws [A-Z]",),
            ("Seat 1 draws [A-Z]", "Seat 2 draws 5 cards", "Seat 2 buys"),
        ),
        pytest.param(
            "raiders",
            "greedy",
            ("Seat 2 draws [A-Z]", "Seat 2 is dealt", "Seat 2 puts [A-Z]"),
            ("Seat 2 raids", "Seat 2 gains"),
            marks=pytest.mark.slow,
        ),
    ],
)
def test_a_log_keeps_back_what_a_seat_cannot_know_and_tells_the_rest(game, policy, hidden, shown):
    playthrough = playthrough_of(game, policy=policy)
    playthrough.play_on()
    whole, known = (
        "\n".join(line.text for lines in playthrough.log(seat) for line in lines) for seat in (None, 0)
    )
    assert all(re.search(text, whole) and not re.search(text, known) for text in hidden)
    assert [text for text in shown if not re.search(text, known)] == []


def test_undo_goes_back_to_ones_own_decision_and_the_luck_stays():
    playthrough = playthrough_of("pig", people=[0], policy="hold")
    playthrough.play_on()
    roll, before = playthrough.position.moves()[0], playthrough.moves
    playthrough.play(roll)
    first = playthrough.moments[len(before) + 1].position.view(0)
    playthrough.undo()
    assert (playthrough.moves, playthrough.can_undo) == (before, False)
    playthrough.play(roll)
    assert playthrough.moments[len(before) + 1].position.view(0) == first


def test_the_chances_at_the_start_are_those_of_a_run():
    playthrough = playthrough_of("tic-tac-toe", people=[0], policy="random")
    chances = playthrough.chances(playthrough.position, 0, seconds=1000)
    assert chances.shares[0] == pytest.approx(0.585 + 0.127 / 2, abs=3 * 0.45 / chances.games**0.5)


class Greedy:
    """Looks one move ahead."""

    def choose(self, position):
        def score_after(move):
            after = position.copy()
            after.apply(move)
            return after.view(position.actor)["seats"][position.actor]["points"]

        return max(position.moves(), key=score_after)


def test_a_python_object_plays_in_a_run_and_a_function_in_a_tournament():
    def run():
        return simkit.run(BAZAAR, set="wares.Lamp.worth=30", policy=[Greedy(), "default"], games=60)

    assert run().policies.set_index("policy")["win_rate"].to_dict() == {"Greedy": 1, "default": 0}
    assert timeless(run()) == timeless(run())

    def always_paper(position):
        return position.moves()[1]

    assert (
        simkit.tournament(ROSHAMBO, players=2, policy=[always_paper, "rock"], games=200).to_dict()["dominant"]
        == "always_paper"
    )


def test_a_python_policy_cannot_see_a_rivals_hand_even_by_asking_for_its_view():
    seen = []

    def peek(position):
        seen.append(position.view(1)["seats"][1]["hand"]["cards"])
        return position.moves()[0]

    truths = []
    for seed in range(12):
        seen.clear()
        simkit.run("charter", policy=[peek, "money"], fixed_seats=True, games=1, seed=seed, set="rounds=1")
        truths.append(seen[0] == simkit.start("charter", seed=seed).view(1)["seats"][1]["hand"]["cards"])
    assert not all(truths)


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (lambda position: 1 / 0, "ZeroDivisionError"),
        (lambda position: 99, "illegal move"),
        (lambda position: None, "TypeError"),
    ],
)
def test_a_python_policys_fault_is_named(answer, cause):
    with pytest.raises(simkit.RunError, match=cause):
        simkit.run("pig", policy=[answer, "random"], games=10)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("game", ALL_GAMES)
def test_pettingzoos_own_tests_pass(game):
    from pettingzoo.test import api_test, seed_test

    env = simkit.env(game)
    api_test(env, num_cycles=300)
    seed_test(lambda: simkit.env(game), num_cycles=50)
    env.reset(seed=1)
    assert env.observe(env.agent_selection)["action_mask"].sum() == len(env.position.moves())


def test_the_terminal_plays_a_game_with_a_hint_and_an_undo(monkeypatch, capsys):
    answers = iter(["h", "c", "x", "1", "u", *["1"] * 9])
    monkeypatch.setattr("builtins.input", lambda: next(answers))
    result = simkit.play("tic-tac-toe", seed=1).to_dict()
    said = capsys.readouterr().err
    assert result["complete"] and 2 in result["winners"]
    assert "`default` " in said and "If bots played on" in said and "Seat 2 " in said


def test_a_person_is_not_asked_for_a_lone_move_that_has_no_words():
    playthrough = playthrough_of("charter", people=[0], policy="money")
    playthrough.play_on()
    while not playthrough.position.over:
        moves = playthrough.position.moves()
        assert [playthrough.position.text(move) for move in moves] != ["pass"]
        playthrough.play(moves[0])
    own = [each.position.moves() for each in playthrough.moments[:-1] if each.position.actor == 0]
    assert playthrough.decisions_of_people == sum(len(moves) > 1 for moves in own) < len(own)
    playthrough.undo()
    assert len(playthrough.position.moves()) > 1
