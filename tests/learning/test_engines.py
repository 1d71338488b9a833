"""Cards that are poor alone and win together."""

from enum import IntEnum

import pytest

import simkit
from simkit import kit
from simkit.engine.training import lineups

Card = IntEnum("Card", "BARN WHEEL CART RACE FIELD STONE SHED POND", start=0)
WORTH = (3, 0, 2, 0, 2, 0, 2, 2)


class Mill(kit.Record):
    bonus: int = kit.setting(60, "points for three each of the Wheel, the Race and the Stone", high=99)


class Farm(kit.Record):
    owned: kit.Array[int] = kit.field(per=Card)


class Valley(kit.GameState):
    farms: kit.Array[Farm] = kit.field(per="seat")


class Action(kit.Kinds):
    TAKE = kit.kind("{seat} takes a {item}", item=Card)


def play(state, rules, ctx):
    for seat in kit.turns(state):
        state.farms[seat].owned[kit.ask(seat, Action.TAKE, range(len(Card)))] += 1
        if state.turn == 14 * state.players:
            return


def score(state, rules, seat):
    owned = state.farms[seat].owned
    has_a_mill = min(owned[Card.WHEEL], owned[Card.RACE], owned[Card.STONE]) >= 3
    return sum(owned[card] * WORTH[card] for card in range(len(Card))) + rules.bonus * has_a_mill


VALLEY = kit.Game(
    name="valley",
    title="Valley",
    help="",
    players=(2, 2),
    state=Valley,
    rules=Mill,
    actions=Action,
    play=play,
    score=score,
    decks=(kit.Deck(Card, uses=(Action.TAKE,)),),
)


def mean_score(policy, **options):
    return simkit.run(VALLEY, policy=policy, games=200, **options).seats["mean_score"].mean()


def test_a_planted_engine_of_three_cards_is_found_and_played():
    assert mean_score("learned:decisions=1500000,learners=1") > 60


def test_trying_single_moves_does_not_find_it(monkeypatch):
    monkeypatch.setattr(lineups, "ENGINE_TABLES", 0)
    assert mean_score("learned:decisions=1500001,learners=1") == pytest.approx(14 * 3, abs=1)


def test_with_no_engine_it_keeps_to_the_best_card():
    assert mean_score("learned:decisions=1500000,learners=1", set="bonus=0") == pytest.approx(14 * 3, abs=1)
