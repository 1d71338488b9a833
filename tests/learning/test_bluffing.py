"""How much a perfect opponent can win from a learned player in Kuhn's poker."""

from collections import Counter
from dataclasses import replace

import pytest

from simkit.engine.build import Build, Mode
from simkit.engine.simulator import Simulator
from simkit.inputs.matches import read_match
from simkit.kit import kind_of
from simkit.runner.interrupts import CtrlC
from simkit.runner.machines import Machines
from simkit.runner.players import PlayerStore
from tests.learning.toys import POKER, Bet

CARDS = range(3)
SHOWDOWNS = {"pp": 1, "bb": 2, "pbb": 2}
FOLDS = {"bp": 0, "pbp": 1}  # the seat that wins


def exploitability(bets):
    """`bets` has the chance of a bet for each card and history. This is the mean over the two seats."""

    def best(seat, card, history, rivals):
        if history in SHOWDOWNS:
            return sum(chance * SHOWDOWNS[history] * (1 if card > other else -1) for other, chance in rivals)
        if history in FOLDS:
            return sum(chance for _, chance in rivals) * (1 if FOLDS[history] == seat else -1)
        if len(history) % 2 == seat:
            return max(best(seat, card, history + move, rivals) for move in "pb")
        betting = [(other, chance * bets[other, history]) for other, chance in rivals]
        passing = [(other, chance * (1 - bets[other, history])) for other, chance in rivals]
        return best(seat, card, history + "b", betting) + best(seat, card, history + "p", passing)

    deals = [(card, [(other, 1 / 6) for other in CARDS if other != card]) for card in CARDS]
    return sum(best(seat, card, "", rivals) for seat in (0, 1) for card, rivals in deals) / 2


def test_the_best_response_gains_nothing_from_the_equilibrium_and_a_quarter_from_never_bluffing():
    honest = {(card, history): float(card == 2) for card in CARDS for history in ("", "p", "b", "pb")}
    assert exploitability(honest) == pytest.approx(1 / 4)
    mixed = {(0, "p"): 1 / 3, (1, "b"): 1 / 3, (1, "pb"): 1 / 3, (2, ""): 0.0}
    assert exploitability(honest | mixed) == pytest.approx(0)


def test_a_learned_player_bluffs_and_calls_about_as_often_as_it_should():
    match, build = read_match(POKER, policy="learned:decisions=2000000,learners=1"), Build(POKER, Mode.FAST)
    with CtrlC() as ctrl_c:
        match = PlayerStore(build, Machines(1), [match]).ready_match(match, ctrl_c)
    simulator, asked, bet = Simulator(replace(match, seed=1), build), Counter(), Counter()
    for game in range(30_000):
        entries, history = simulator.trace(game, room=16)[0], ""
        for entry in entries:
            card = next(card for card in CARDS if simulator.state.hands[entry.seat].count(card))
            is_a_bet = kind_of(entry.amount) == Bet.BET
            asked[card, history] += 1
            bet[card, history] += is_a_bet
            history += "b" if is_a_bet else "p"
    assert exploitability({key: bet[key] / asked[key] for key in asked}) < 0.03
