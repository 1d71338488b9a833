"""Any sequence of verbs is played on real zones, while a separate log keeps what one seat could see."""

import random
from collections import Counter
from enum import IntEnum

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simkit import kit
from simkit.engine.seats import context_for
from simkit.engine.sight import bits_seen_by
from simkit.kit.chance import restart
from simkit.kit.memory import duplicate
from simkit.kit.zones.verbs import _highest_place_of
from tests.helpers import near_rate, simulator

Card = IntEnum("Card", "A B C", start=0)
PLAYERS, WATCHER = 3, 0


class State(kit.GameState):
    deck: kit.Zone = kit.zone(Card, seen_by="nobody", ordered=12)
    bag: kit.Zone = kit.zone(Card, seen_by="nobody")
    hands: kit.Array[kit.Zone] = kit.zone(Card, seen_by="owner", per="seat")
    queues: kit.Array[kit.Zone] = kit.zone(Card, seen_by="owner", per="seat", ordered=12)
    table: kit.Zone = kit.zone(Card)
    row: kit.Zone = kit.zone(Card, ordered=12)


class Action(kit.Kinds):
    WAIT = kit.kind("")


def play(state, rules, ctx):
    kit.ask_move(0, Action.WAIT)


GAME = kit.Game(
    name="zones-to-test",
    title="",
    help="",
    players=(PLAYERS, PLAYERS),
    state=State,
    actions=Action,
    play=play,
    score=lambda state, rules, seat: 0,
)


class Table:
    """`luck` decides the draws, and which card a seat picks from a hidden zone."""

    def __init__(self, luck=0):
        self.state, self.ctx, self.picker = GAME.state(), context_for(GAME), random.Random(luck)
        self.state.players = PLAYERS
        restart(self.ctx.chance[0], luck)
        GAME.setup(self.state, None, self.ctx)
        self.zones, self.log = zones_of(self.state), []
        for card in Card:
            kit.add_cards(card, self.state.deck, 2)
            kit.add_cards(card, self.state.bag)

    def do(self, verb, one, other, seat, flag):
        source, target = self.zones[one], self.zones[other]
        is_seen = one in SEEN or other in SEEN
        shown_to = kit.EVERYONE if seat == PLAYERS else seat
        is_shown = shown_to in (kit.EVERYONE, WATCHER)
        card = self.picker.choice(sorted(source)) if len(source) else kit.NONE
        if verb == "draw":
            card = kit.draw_cards(self.ctx, source, target)
            self.log.append(card if is_seen else None)
        elif verb == "move":
            # Everyone sees from where in a pile a card is taken.
            place = _highest_place_of(card, source) if len(source) else None
            kit.move_card(card, source, target, to_bottom=flag and other in ORDERED)
            self.log.append((place, card if is_seen else None))
        elif verb == "move all" and one != other:
            kit.move_cards(source, target)
        elif verb == "shuffle":
            kit.shuffle_cards(source, target if flag and one != other else None)
        elif verb == "look" and one in ORDERED:
            card = kit.look_at_top(self.ctx, source, shown_to, int(flag))
            self.log.append(card if is_shown else None)
            assert not is_shown or kit.known_top(source, WATCHER, int(flag)) == card
        elif verb == "reveal":
            kit.reveal_card(card, source, shown_to)
            self.log.append(card if is_shown else None)
            assert not is_shown or card == kit.NONE or kit.known_copies(card, source, WATCHER) > 0
        elif verb == "reveal all":
            kit.reveal_cards(source, shown_to)
            self.log.append(tuple(source) if is_shown else None)
            assert not is_shown or knowledge(source, WATCHER)[0] == [source.count(card) for card in Card]
        self.log.append(tuple(tuple(self.zones[number]) for number in SEEN))


def zones_of(state):
    by_seat = [zones[seat] for zones in (state.hands, state.queues) for seat in range(PLAYERS)]
    return [state.deck, state.bag, *by_seat, state.table, state.row]


SEEN, ORDERED = (2, 5, 8, 9), (0, 5, 6, 7, 9)  # by their places in that list
VERBS = ["draw", "draw", "draw", "move", "move", "move all", "shuffle", "look", "reveal", "reveal all"]
ZONES = st.integers(0, 9)
STEPS = st.lists(
    st.tuples(st.sampled_from(VERBS), st.integers(0, 1) | ZONES, ZONES, st.integers(0, 3), st.booleans()),
    min_size=4,
    max_size=20,
)


def after(steps, luck=0):
    table = Table(luck)
    for step in steps:
        table.do(*step)
    return table


def knowledge(zone, seat):
    copies = [kit.known_copies(card, zone, seat) for card in Card]
    return copies, [kit.known_top(zone, seat, depth) for depth in range(len(zone))]


def redealt(state, seat, key):
    guess, stream = duplicate(state), kit.Stream()
    restart(stream, key)
    GAME.resample(guess, None, seat, stream)
    return guess


def seen_by(state, seat):
    return bytes(np.frombuffer(state._memory, np.uint8) & bits_seen_by(seat, state._struct))


def assert_all_that_is_known_is_true(state):
    assert Counter(card for zone in zones_of(state) for card in zone) == dict.fromkeys(Card, 3)
    for zone in zones_of(state):
        for seat in range(PLAYERS):
            copies, tops = knowledge(zone, seat)
            assert all(copies[card] <= zone.count(card) for card in Card)
            assert all(top in (kit.NONE, list(zone)[-1 - depth]) for depth, top in enumerate(tops))


@settings(max_examples=60, deadline=None)
@given(STEPS, st.integers(0, 2), st.integers(0, 99))
def test_a_redeal_keeps_all_that_the_seat_knows_and_owes_nothing_to_the_rest(steps, seat, key):
    state = after(steps, key).state
    guess = redealt(state, seat, key)
    assert_all_that_is_known_is_true(state)
    assert_all_that_is_known_is_true(guess)
    assert seen_by(guess, seat) == seen_by(state, seat)
    assert bytes(redealt(guess, seat, key + 1)._memory) == bytes(redealt(state, seat, key + 1)._memory)


@settings(max_examples=40, deadline=None)
@given(STEPS)
def test_games_that_looked_the_same_to_a_seat_are_redealt_the_same(steps):
    redeals = {}
    for luck in range(12):
        table = after(steps, luck)
        redeal = bytes(redealt(table.state, WATCHER, 0)._memory)
        assert redeals.setdefault(tuple(table.log), redeal) == redeal


def test_a_peek_at_a_rivals_only_card_holds_in_every_redeal_but_only_for_the_one_who_peeked():
    table = Table()
    state = table.state
    card = kit.draw_cards(table.ctx, state.bag, state.hands[1])
    kit.reveal_cards(state.hands[1], 0)
    assert all(card in redealt(state, 0, key).hands[1] for key in range(100))
    assert near_rate(sum(card in redealt(state, 2, key).hands[1] for key in range(600)) / 600, 1 / 3, 600)


def test_a_redeal_never_mixes_piles_between_which_no_card_has_passed():
    table = Table()
    state = table.state
    kit.draw_cards(table.ctx, state.bag, state.hands[1], 2)
    for key in range(50):
        guess = redealt(state, 0, key)
        assert sorted([*guess.bag, *guess.hands[1]]) == list(Card)


def test_a_draw_reshuffles_the_discards_and_stops_when_both_are_empty():
    table = Table()
    state = table.state
    kit.move_cards(state.deck, state.table)
    kit.draw_cards(table.ctx, state.bag, state.hands[0], 5, reshuffle=state.table)
    assert (len(state.hands[0]), len(state.bag), len(state.table)) == (5, 4, 0)
    kit.draw_cards(table.ctx, state.bag, state.hands[0], 50, reshuffle=state.table)
    assert kit.draw_cards(table.ctx, state.bag, state.hands[0], reshuffle=state.table) == kit.NONE
    assert len(state.hands[0]) == 9


def test_cards_put_on_top_come_first_and_those_put_under_come_last():
    table = Table()
    state = table.state
    for card, to_bottom in ((Card.A, True), (Card.B, False), (Card.C, True)):
        kit.move_card(card, state.bag, state.deck, to_bottom)
    drawn = [kit.draw_cards(table.ctx, state.deck, state.table) for _ in range(9)]
    assert (drawn[0], drawn[-2:]) == (Card.B, [Card.A, Card.C])


@pytest.mark.parametrize(
    ("misuse", "message"),
    [
        (lambda state, ctx: kit.move_card(Card.A, state.table, state.bag), "not in the zone"),
        (lambda state, ctx: kit.look_at_top(ctx, state.bag, 0), "declared `ordered`"),
        (lambda state, ctx: kit.reveal_cards(state.bag, 3), "not at this table"),
        (lambda state, ctx: kit.add_cards(3, state.bag), "no card with that number"),
        (
            lambda state, ctx: [kit.move_card(each, state.bag, state.row) for each in state.bag],
            "changed while",
        ),
        (lambda state, ctx: (kit.clear(state.bag), GAME.invariants(state, None)), "copied or cleared"),
    ],
)
def test_a_misused_zone_says_so(misuse, message):
    table = Table()
    with pytest.raises((ValueError, IndexError), match=message):
        misuse(table.state, table.ctx)


def deal_to_both_rows(state, rules, ctx):
    state.turn = 1
    for seat in range(PLAYERS):
        kit.add_cards(Card.A, state.hands[seat], 1 + seat)
        kit.add_cards(Card.B, state.queues[seat], 4 + seat)
    kit.ask_move(0, Action.WAIT)


def test_compiled_code_tells_apart_rows_of_zones_that_differ_only_in_size():
    game = kit.Game(
        name="two-rows",
        title="",
        help="",
        players=(PLAYERS, PLAYERS),
        state=State,
        actions=Action,
        play=deal_to_both_rows,
        score=lambda state, rules, seat: (
            10 * state.hands[seat].count(Card.A) + state.queues[seat].count(Card.B)
        ),
    )
    space = simulator(game, policy="random")
    assert space.rows(0, 1)[0, 3:6].tolist() == [14, 25, 36]
    assert [(len(space.state.hands[seat]), len(space.state.queues[seat])) for seat in range(PLAYERS)] == [
        (1, 4),
        (2, 5),
        (3, 6),
    ]


@pytest.mark.parametrize(
    ("game", "policy", "is_dropped"),
    [
        ("charter", "money:card=Bailiff", True),
        ("charter", "random", True),
        ("casket", "random", True),
        ("casket", ["random", "default"], False),  # it asks what it has seen
        ("casket", ["random", "search:iterations=2,rollout=random"], False),
    ],
)
def test_memories_are_dropped_only_where_nothing_reads_them_and_the_games_stay_the_same(
    game, policy, is_dropped
):
    remembering, forgetting = simulator(game, policy=policy), simulator(game, policy=policy)
    forgetting.drop_unread_memories()
    assert forgetting.ctx._keeps_no_memories == is_dropped
    assert forgetting.play(0, 50).tally == remembering.play(0, 50).tally


def test_asking_what_a_seat_knows_without_memories_is_an_error_and_not_a_wrong_answer():
    state, ctx = GAME.state(), context_for(GAME)
    state.players, ctx._keeps_no_memories = PLAYERS, True
    GAME.setup(state, None, ctx)
    kit.add_cards(Card.A, state.bag)
    with pytest.raises(ValueError, match="without memories"):
        kit.known_copies(Card.A, state.bag, WATCHER)
