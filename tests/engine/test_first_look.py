"""Rules that are too long for plain Python get the same first checks, compiled."""

from dataclasses import replace

import pytest

import simkit
from simkit import kit
from simkit.engine import contract
from simkit.engine.conformance import budget
from tests.stepping.secret_games import Action, Card

LAPS = 5_000_000  # too many for plain Python


class State(kit.GameState):
    deck: kit.Zone = kit.zone(Card, seen_by="nobody")
    hands: kit.Array[kit.Zone] = kit.zone(Card, seen_by="owner", per="seat")
    total: kit.Int64


def ponder(state):
    for lap in range(LAPS):
        state.total += lap % 2 if lap < 2 else 0


def play(state, rules, ctx):
    ponder(state)
    for card in Card:
        kit.add_cards(card, state.deck)
    kit.draw_cards(ctx, state.deck, state.hands[1])
    kit.ask(0, Action.HIDE, Card)


def play_for_ever(state, rules, ctx):
    while state.total >= 0:
        state.total = 1 - state.total
    kit.ask(0, Action.HIDE, Card)


def peek(state, rules, moves, me):
    return moves[Card.SHIELD in state.hands[1]]


def breaks_a_rule(state, rules):
    if state.total:
        raise ValueError("the total must stay 0")


SLOW = kit.Game(
    name="slow",
    title="Slow",
    help="",
    players=(2, 2),
    state=State,
    actions=Action,
    play=play,
    score=lambda state, rules, seat: seat,
)


@pytest.fixture(autouse=True)
def with_little_patience(monkeypatch):
    monkeypatch.setattr(budget, "MOST_STEPS", 50_000)


def test_slow_rules_that_are_right_are_played():
    assert simkit.run(SLOW, policy="random", games=2).to_dict()["seats"][1]["win_rate"] == 1


@pytest.mark.parametrize(
    ("game", "policy", "message"),
    [
        (SLOW, kit.Policy("nosy", "", peek), "policy 'nosy' peeks"),
        (replace(SLOW, name="broken", invariants=breaks_a_rule), "random", "the total must stay 0"),
        (replace(SLOW, name="endless", play=play_for_ever), "random", "this loop never ends.* at test_first"),
    ],
)
def test_a_fault_in_slow_rules_is_found(game, policy, message):
    with pytest.raises(simkit.RunError, match=message):
        simkit.run(game, policy=policy, games=2)


def counts_by_range(laps):
    return sum([1 for _ in range(laps)])


def counts_by_while(laps):
    done = 0
    while done < laps:
        done += 1
    return done


def laps_one_by_one(laps):
    while laps:
        laps -= 1
        yield 1


def counts_by_generator(laps):
    return sum(laps_one_by_one(laps))


@pytest.mark.parametrize("count", [counts_by_range, counts_by_while, counts_by_generator])
def test_plain_python_gives_up_by_the_work_done_and_not_by_the_clock(count):
    def steps_for(laps):
        game = replace(SLOW, name="counting", score=lambda state, rules, seat: count(laps))
        build = budget.BudgetedBuild(game)
        assert build.code(lambda: contract.score(None, None, 0), []).call() == laps
        return build.steps

    assert 1000 <= steps_for(1000) == steps_for(1000) < 10_000
    with pytest.raises(budget.OverBudget):
        steps_for(100_000)
