from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

import simkit
from simkit.games.wild_vikings import GAME, Action, Card, Colour, rules
from simkit.games.wild_vikings.model import Event, Face, Source
from simkit.kit import Metric, Policy, move_all, move_of, pick
from tests.helpers import Scene, near, simulator, stream_giving

RED, YELLOW, BLUE = Colour
PASS = move_of(Action.PASS)


def bid(cards, ship=RED):
    return move_of(Action.BID, ship, cards)


class Village(Scene):
    """Seat 0 is about to roll, with the ships in the order red, yellow, blue."""

    def __init__(self, *hands, cargo=(1, 1, 1), supply=20, **settings):
        super().__init__(GAME, len(hands), jewels=supply + sum(cargo), starting_cargo=0, **settings)
        state = self.state
        state.supply, state.roller, state.pile = supply, len(hands) - 1, self.rules.cards
        for colour in Colour:
            state.row[colour], state.cargo[colour] = colour, cargo[colour]
        for player, hand in zip(state.seats, hands, strict=False):
            for letter in hand:
                player.hand["RYBJ".index(letter)] += 1
                state.pile["RYBJ".index(letter)] -= 1
            player.hand_size = len(hand)
        state.pile_size = sum(state.pile)

    def roll(self, *faces):
        """The die shows these. The last must lead to a decision, or end the game."""
        self.ctx.chance[Source.DIE] = stream_giving(*((face, 6) for face in faces))
        rules.roll_until_a_decision(self.state, self.rules, self.ctx)
        self.check()
        return self.state

    def hands(self):
        seats = list(self.state.seats)[: self.state.players]
        return [
            "".join(letter * count for letter, count in zip("RYBJ", seat.hand, strict=True)) for seat in seats
        ]


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_preparation(players):
    scene = Scene(GAME, players, hand_size__seat2=8)
    scene.ctx.chance[Source.DIE] = stream_giving((Face.BLACK, 6))
    state = scene.set_up().state
    assert (list(state.cargo), state.supply, state.actor, state.turn) == ([1, 1, 1], 37, 0, 1)
    assert [sum(seat.hand) for seat in state.seats] == [6, 8, 6, 6, 6][:players] + [0] * (5 - players)
    assert state.pile_size == 58 - 6 * players


def test_the_ships_start_in_any_order():
    space = simulator(GAME)
    orders = Counter(
        tuple(e.item for e in space.trace(game, 1000)[0] if e.event == Event.SHIP_PLACED)
        for game in range(600)
    )
    assert len(orders) == 6
    assert min(orders.values()) > 70


def test_a_coloured_ship_is_loaded_and_the_black_ship_is_the_rollers_choice():
    scene = Village("", "", "")
    state = scene.roll(Face.BLUE, Face.BLACK, Face.BLACK)
    assert (list(state.cargo), state.supply, state.actor) == ([1, 1, 2], 19, 1)
    assert scene.moves() == [move_of(Action.LOAD, colour) for colour in Colour]
    scene.play(move_of(Action.LOAD, YELLOW))
    assert (list(state.cargo), state.supply, state.actor, state.turn) == ([1, 2, 2], 18, 2, 3)


def test_the_rulebooks_auction():
    scene = Village("RRY", "RRRR", "RRJB", "JJJJ", cargo=(4, 1, 1))
    state = scene.roll(Face.VILLAGE, Face.BLACK)
    scene.play(bid(2), PASS, bid(3))
    assert scene.hands() == ["Y", "RRRR", "B", "JJJJ"]
    scene.play(PASS)
    assert scene.hands() == ["RRY", "RRRR", "B", "JJJJ"]
    assert [seat.jewels for seat in state.seats] == [0, 0, 4, 0, 0]
    assert (list(state.discards), list(state.row), list(state.cargo)) == (
        [2, 0, 0, 1],
        [YELLOW, BLUE, RED],
        [0, 1, 1],
    )
    assert (state.actor, state.in_auction) == (1, False)  # left of the roller, and nobody bids twice


def test_a_bid_beats_the_standing_one_and_may_jump_or_be_all_jokers():
    scene = Village("RRJYY", "JJJJB", "RRRR")
    scene.roll(Face.VILLAGE)
    assert scene.moves() == [PASS, bid(1), bid(2), bid(3)]
    scene.play(bid(2))
    assert scene.hands()[0] == "YYJ"  # colour before jokers
    assert scene.moves() == [PASS, bid(3), bid(4)]
    scene.play(bid(4))
    assert scene.moves() == [PASS]


def test_if_all_pass_the_ship_goes_to_the_tail_loaded():
    scene = Village("R", "R", cargo=(3, 1, 1))
    state = scene.roll(Face.VILLAGE, Face.BLACK)
    scene.play(PASS, PASS)
    assert (list(state.row), state.cargo[RED], scene.hands()) == ([YELLOW, BLUE, RED], 3, ["R", "R"])


@pytest.mark.parametrize(("ruling", "row"), [("rotate", [YELLOW, BLUE, RED]), ("stay", [RED, YELLOW, BLUE])])
def test_an_empty_ship_has_no_auction(ruling, row):
    state = Village("R", "R", cargo=(0, 1, 1), empty_ship=ruling).roll(Face.VILLAGE, Face.BLACK)
    assert (list(state.row), state.in_auction, state.turn) == (row, False, 2)


def test_everyone_draws_from_the_roller_with_a_reshuffle_in_mid_deal():
    scene = Village("", "", "", cards__red=1, cards__yellow=0, cards__blue=1, cards__joker=0, hand_size=0)
    state = scene.state
    state.pile[BLUE], state.discards[BLUE], state.pile_size = 0, 1, 1
    scene.roll(Face.RED, Face.CARD, Face.BLACK)
    assert scene.hands() == ["", "R", "B"]


def test_the_discards_are_not_shuffled_until_a_card_is_needed():
    scene = Village("", "", cards__red=2, cards__yellow=0, cards__blue=1, cards__joker=0, hand_size=0)
    state = scene.state
    state.pile[BLUE], state.discards[BLUE], state.pile_size = 0, 1, 2
    scene.roll(Face.CARD, Face.BLACK)
    assert (state.pile_size, state.discards[BLUE]) == (0, 1)


@pytest.mark.parametrize("last", [Face.RED, Face.BLACK])
def test_the_ship_face_after_the_last_jewel_ends_the_game(last):
    scene = Village("R", "R", supply=1)
    state = scene.roll(Face.YELLOW, Face.VILLAGE, last)
    assert (state.supply, state.over) == (0, False)
    scene.play(bid(1), PASS)
    assert (state.over, state.turn, list(state.cargo)) == (True, 3, [0, 2, 1])
    assert [rules.jewels(state, scene.rules, seat) for seat in (0, 1)] == [0, 1]


def test_final_auctions_sell_each_loaded_ship_once():
    scene = Village("RB", "B", cargo=(2, 0, 3), supply=0, final_auctions=True)
    state = scene.roll(Face.RED)
    scene.play(PASS, PASS, bid(1, BLUE), PASS)
    assert (state.over, state.turn, list(state.cargo), state.seats[0].jewels) == (True, 1, [2, 0, 0], 3)


@pytest.mark.parametrize(("jewels", "winners"), [((5, 4, 4), [0]), ((5, 5, 0), [1]), ((4, 5, 5), [1, 2])])
def test_most_jewels_win_then_most_cards_then_all_who_tie(jewels, winners):
    scene = Village("R", "RJ", "YB")
    for seat, count in enumerate(jewels):
        scene.state.seats[seat].jewels = count
    assert scene.winners() == winners


def test_the_invariants_notice_a_lost_card():
    scene = Village("RJ", "")
    move_all(scene.state.seats[0].hand, scene.state.seats[4].hand)
    scene.state.seats[0].hand_size = 0
    with pytest.raises(AssertionError, match="card is lost"):
        scene.check()


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        (["die.red=0", "die.yellow=0", "die.blue=0", "die.black=0"], "no ship face"),
        (["hand_size=16"], "deals 64 cards to 4 players"),
        (["jewels=2"], "puts 3 jewels on the ships"),
    ],
)
def test_rules_that_cannot_be_played_are_refused(settings, cause):
    with pytest.raises(simkit.InputError, match=cause):
        simkit.run(GAME, set=settings)


def test_thrifty_raises_by_one_within_the_cargo_and_loads_its_best_colour():
    scene = Village("RRRR", "RRRR", "RRRR", cargo=(2, 1, 1))
    scene.roll(Face.VILLAGE)
    for expected in (bid(1), bid(2), PASS):
        assert scene.choice_of("thrifty") == expected
        scene.play(expected)
    scene = Village("RYYBBJJJ", "")
    scene.roll(Face.BLACK)
    loads = Counter(scene.choice_of("thrifty", key) for key in range(400))
    assert set(loads) == {move_of(Action.LOAD, YELLOW), move_of(Action.LOAD, BLUE)}
    assert min(loads.values()) >= 170


def default_bid(*hands, **position):
    scene = Village(*hands, **position)
    scene.roll(Face.VILLAGE)
    return scene.choice_of("default") >> 32


def test_default_weighs_the_cargo_the_jewels_to_come_and_who_bids_after_it():
    mine, full = "RRRRRJ", "YYYYBB"
    assert default_bid(mine, full, full, cargo=(1, 1, 1), supply=35) < default_bid(
        mine, full, full, cargo=(8, 1, 1), supply=35
    )
    assert default_bid(mine, full, full, cargo=(2, 1, 1), supply=35) < default_bid(
        mine, full, full, cargo=(2, 1, 1), supply=0
    )
    assert default_bid(mine, "", "", cargo=(8, 1, 1)) == 1 < default_bid(mine, full, full, cargo=(8, 1, 1))


@pytest.mark.parametrize("players", [2, 3, 4, 5])
@pytest.mark.parametrize("style", ["thrifty", "plunderer", "hoarder", "random"])
def test_no_style_alone_beats_a_table_of_default(style, players):
    result = simkit.run(GAME, players=players, policy=[style, "default"], games=20_000)
    assert result.policies["high"][0] <= 1 / players + 0.02


@pytest.mark.parametrize(("players", "policy"), [(2, "random"), (4, "default"), (5, "thrifty")])
def test_the_length_is_38_plus_a_negative_binomial(players, policy):
    result = simkit.run(GAME, players=players, policy=policy, games=500_000, seed=players)
    length = result.to_dict()["length"]
    assert near(length["mean"], 57, 28.5**0.5, 500_000)
    assert near(length["sd"] ** 2, 28.5, 28.5 * 2.2**0.5, 500_000)  # the excess kurtosis is 0.19
    assert (length["p5"], length["p50"], length["p95"]) == (49, 57, 66)
    assert result.verdict == "balanced"


def test_village_rolls_and_card_rolls():
    game = replace(GAME, metrics=(Metric("rolled", "", Event.ROLLED, by_item=True),))
    space = simulator(game, policy="random")
    tally = space.play(0, 300_000).tally
    for face in ("the village", "the card"):
        index = space.columns.by_name[f"rolled.{face}"].index
        mean = tally.sums[index] / 300_000
        assert near(mean, 9.5, 11.875**0.5, 300_000)
        assert near(tally.squares[index] / 300_000 - mean**2, 11.875, 11.875 * 2.25**0.5, 300_000)


def test_if_everyone_always_passes_all_share_every_win():
    # The pile holds whole rounds of draws at every player count, so the hands tie too.
    for players in (2, 3, 4, 5):
        rows = (
            simulator(GAME, players=players, policy="random:never=bid").play(0, 20_000, keep_rows=True).rows
        )
        assert np.all(rows[:, 2] == 2**players - 1)


def opens_with_one(state, rules, moves, me):
    if not state.in_auction:
        return pick(me.stream, moves)
    return moves[1 if state.bid == 0 else 0]


@pytest.mark.parametrize(
    ("ruling", "left", "won"), [("rotate", 7.99044, (16.0418, 15.9677)), ("stay", 8.25265, ())]
)
def test_the_exact_jewels_of_the_all_joker_game(ruling, left, won):
    game = replace(GAME, policies=(Policy("default", "", opens_with_one),))
    settings = {f"cards.{card.name}": 0 for card in Card} | {
        "cards.joker": 60,
        "hand_size": 30,
        "empty_ship": ruling,
    }
    result = simkit.run(game, players=2, set=settings, games=3e6).to_dict()
    aboard = next(metric for metric in result["metrics"] if metric["metric"] == "left_aboard")
    assert abs(aboard["value"] - left) <= 3 * (aboard["high"] - aboard["value"]) / 1.96 < 0.01
    for seat, exact in zip(result["seats"], won, strict=False):
        assert abs(seat["mean_score"] - exact) <= 3 * (seat["score_high"] - seat["mean_score"]) / 1.96 < 0.02
