"""What the rest of simkit makes of the containers that locals keep, and of arrays by seat."""

import re
from enum import IntEnum

import pytest

import simkit
from simkit import kit
from simkit.engine.conformance import Suite, faults
from simkit.inputs.matches import read_match
from simkit.stepping.playthrough import Playthrough
from simkit.studies.common.starting import stepper_for

Card = IntEnum("Card", "AXE BOW CUP DRUM EGG FAN", start=0)


class State(kit.GameState):
    points: list[int] = kit.field(per="seat")
    deck: kit.Zone = kit.zone(Card, seen_by="nobody")
    hands: list[kit.Zone] = kit.zone(Card, seen_by="owner", per="seat")


class Action(kit.Kinds):
    BID = kit.kind("{seat} bids {item}")
    BURY = kit.kind("{seat} buries {item}", item=Card)


def game_of(keeps_the_hand, play=None, **more):
    def bid(state, rules, ctx):
        for card in Card:
            kit.add_cards(card, state.deck, 2)
        for seat in kit.turns(state):
            kit.draw_cards(ctx, state.deck, state.hands[seat])
            noted = sorted(state.hands[seat]) if keeps_the_hand else [state.turn]
            state.points[seat] += kit.ask(kit.next_seat(state, seat), Action.BID, range(2)) + len(noted)
            if state.turn == 6:
                return

    return kit.Game(
        name="bids",
        title="",
        help="",
        players=(2, 4),
        state=State,
        actions=Action,
        play=play or bid,
        score=lambda state, rules, seat: state.points[seat],
        **more,
    )


def secrets_check(game):
    suite = Suite(game, 40, is_short=True)
    suite.is_short = False  # in full, but in plain Python
    return faults(suite, "secrets")


def test_a_kept_list_that_holds_a_secret_is_caught():
    assert "a list, a set or a dict of bid()" in "".join(secrets_check(game_of(keeps_the_hand=True)))
    assert secrets_check(game_of(keeps_the_hand=False)) == []


def test_show_sees_only_the_seats_at_the_table():
    game = game_of(False, show=lambda state, rules: f"{len(state.points)} seats, lowest {min(state.points)}")
    told = simkit.replay(game, players=3, policy="random").to_dict()
    assert re.fullmatch("3 seats, lowest [2-4]", told["final_position"])


def test_a_worked_example_has_only_the_seats_at_the_table():
    state = simkit.example(game_of(False), players=2).state
    state.points = [3, 4]
    state.points[-1] += 1
    assert (state.points, min(state.points), len(state.hands)) == ([3, 5], 3, 2)
    with pytest.raises(IndexError):
        state.points[2] = 1
    with pytest.raises(ValueError, match="an array of 2 cannot become 4 items"):
        state.points = [1, 2, 3, 4]


def test_a_choice_among_kept_options_is_not_told_to_a_rival():
    def play(state, rules, ctx):
        for card in Card:
            kit.add_cards(card, state.deck, 2)
        for seat in kit.seats_from(state, 0):
            state.turn += 1
            kit.draw_cards(ctx, state.deck, state.hands[seat], 3)
            options = sorted(state.hands[seat])
            kit.move_card(kit.ask(seat, Action.BURY, options), state.hands[seat], state.deck)

    stepper = stepper_for(read_match(game_of(False, play=play), players=2, policy="random"))
    for index in range(4):
        playthrough = Playthrough(stepper, index, ())
        playthrough.play_on()
        whole, seen = (
            " ".join(line.text for lines in playthrough.log(who) for line in lines) for who in (None, 0)
        )
        assert "Seat 2 buries" in whole
        assert "Seat 2 buries a card." in seen and seen.count("Seat 2 buries") == 1
