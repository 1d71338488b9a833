"""Peeks, sealed choices and secret roles, as a search meets them."""

from dataclasses import replace
from enum import IntEnum

import pytest

import simkit
from simkit import kit
from simkit.engine.build import Mode
from simkit.engine.conformance import Suite, faults
from simkit.engine.conformance.probe import Probe
from tests.helpers import near_rate, simulator

Card = IntEnum("Card", "A B C D", start=0)
Role = IntEnum("Role", "LOYAL SPY", start=0)
GAMES = 2000


class Rules(kit.Record):
    trial: int = kit.setting(0, "which of the trials below", high=3)


class State(kit.GameState):
    deck: kit.Zone = kit.zone(Card, seen_by="nobody")
    hands: kit.Array[kit.Zone] = kit.zone(Card, seen_by="owner", per="seat")
    picks: kit.Array[kit.Sealed] = kit.field(per="seat")
    is_right: bool


class Action(kit.Kinds):
    NAME = kit.kind("{seat} names {item}", item=Card)


BLIND, PEEKED, SEALED, OPEN = range(4)


def guess_a_card(state, rules, ctx):
    """Seat 2 has a card, or picks one. Seat 1 wins by naming it."""
    state.turn = 1
    if rules.trial == SEALED:
        for seat in (1, 0):
            kit.ask(seat, Action.NAME, Card, sealed=state.picks)
        state.is_right = kit.unseal(state.picks[0]) == kit.unseal(state.picks[1])
    elif rules.trial == OPEN:
        state.is_right = kit.ask(1, Action.NAME, Card) == kit.ask(0, Action.NAME, Card)
    else:
        for card in Card:
            kit.add_cards(card, state.deck)
        kit.draw_cards(ctx, state.deck, state.hands[1])
        if rules.trial == PEEKED:
            kit.reveal_cards(state.hands[1], 0)
        named = kit.ask(0, Action.NAME, Card)
        state.is_right = named in state.hands[1]


GUESS = kit.Game(
    name="guess-a-card",
    title="Guess",
    help="",
    players=(2, 2),
    state=State,
    rules=Rules,
    actions=Action,
    play=guess_a_card,
    score=lambda state, rules, seat: int(state.is_right == (seat == 0)),
)


@pytest.mark.parametrize(("trial", "rate"), [(BLIND, 0.25), (PEEKED, 1), (SEALED, 0.25), (OPEN, 1)])
def test_a_search_uses_what_its_seat_was_shown_and_nothing_else(trial, rate):
    lineup = ["search:iterations=16,rollout=random", "random"]
    result = simkit.run(GUESS, policy=lineup, fixed_seats=True, set={"trial": trial}, games=GAMES)
    assert near_rate(result.to_dict()["seats"][0]["win_rate"], rate, GAMES)


def keep_it_in_a_local(state, rules, ctx):
    for card in Card:
        kit.add_cards(card, state.deck)
    kit.ask(1, Action.NAME, (0, 1))
    secret = kit.draw_cards(ctx, state.deck, state.hands[1])
    state.is_right = kit.ask(0, Action.NAME, Card) == secret


def test_a_local_that_keeps_a_hidden_card_is_caught_before_any_figure():
    assert faults(Suite(GUESS, is_short=True), "secrets") == []
    with pytest.raises(simkit.RunError, match=r"the local 'secret' of keep_it_in_a_local\(\)"):
        simkit.run(replace(GUESS, name="leaky", play=keep_it_in_a_local), policy="random")


class Council(kit.GameState):
    accused: int = kit.field(holds="seat")


def unmask_one(state, rules, ctx):
    kit.reveal_role(state, 4, 0)
    state.accused = kit.ask(0, Action.NAME, range(state.players))


COUNCIL = kit.Game(
    name="council",
    title="Council",
    help="",
    players=(5, 5),
    kind="teams",
    roles=Role,
    cast=lambda players: (Role.LOYAL, Role.SPY, Role.LOYAL, Role.SPY, Role.LOYAL),
    secret_roles=True,
    allies=(Role.SPY,),
    state=Council,
    actions=Action,
    play=unmask_one,
    score=lambda state, rules, seat: state.role[seat] != state.role[state.accused],
)


def test_a_redeal_shuffles_only_the_roles_that_a_seat_does_not_know():
    cast = ["loyal", "spy", "loyal", "spy", "loyal"]
    probe = Probe(simulator(COUNCIL, Mode.UNCOMPILED, policy="random", role=cast, fixed_seats=True))
    next(probe.positions(1))

    def spies_imagined_by(seat):
        guesses = [probe.resampled(probe.state, seat, key) for key in range(100)]
        assert all(list(guess.team) == list(guess.role) for guess in guesses)
        return {tuple(each for each in range(5) if guess.role[each] == Role.SPY) for guess in guesses}

    assert spies_imagined_by(0) == {(1, 2), (1, 3), (2, 3)}  # it has seen seat 5's
    assert spies_imagined_by(1) == {(1, 3)}  # spies know one another
    assert len(spies_imagined_by(2)) == 6
    assert [kit.known_role(probe.state, 4, seat) for seat in (0, 2)] == [Role.LOYAL, kit.NONE]


def test_a_policy_that_reads_a_secret_role_is_caught():
    def accuse(state, rules, moves, me):
        return moves[1 if state.role[1] == Role.SPY else 2]

    with pytest.raises(simkit.RunError, match="peeks"):
        simkit.run(COUNCIL, policy=kit.Policy("nosy", "", accuse))
