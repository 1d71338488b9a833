"""Real zones are taken down every branch of chance, and must agree exactly with plain lists of cards."""

from collections import Counter, defaultdict
from dataclasses import replace
from enum import IntEnum
from fractions import Fraction
from itertools import permutations
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import simkit
from simkit import kit
from simkit.engine.seats import context_for
from simkit.kit.chance import restart
from simkit.kit.memory import duplicate
from simkit.kit.zones import moving, verbs
from simkit.kit.zones.knowledge import card_known_at, notes_on
from simkit.kit.zones.pools import cards_in, location_of, pools_of
from simkit.kit.zones.zone import in_the_middle
from tests.helpers import near_rate
from tests.kit import list_model
from tests.kit.list_model import ZONES, is_ordered, is_seen

Card = IntEnum("Card", "A B C D E", start=0)
A, B, C, D, E = range(5)


class State(kit.GameState):
    deck: kit.Zone = kit.zone(Card, seen_by="nobody", ordered=12)
    pile: kit.Zone = kit.zone(Card, seen_by="nobody", ordered=12)
    bag: kit.Zone = kit.zone(Card, seen_by="nobody")
    box: kit.Zone = kit.zone(Card, seen_by="nobody")
    hands: kit.Array[kit.Zone] = kit.zone(Card, seen_by="owner", per="seat")
    table: kit.Zone = kit.zone(Card)
    row: kit.Zone = kit.zone(Card, ordered=12)


class Action(kit.Kinds):
    GUESS = kit.kind("", item=Card)


def guess_the_top_card(state, rules, ctx):
    """The deck is stacked from two piles. Only C and D can be on top."""
    state.turn = 1
    for lowest in (0, 2):
        for card in (lowest, lowest + 1):
            kit.add_cards(card, state.table)
        kit.shuffle_cards(state.table)
        kit.move_cards(state.table, state.deck)
    guess = kit.ask(0, Action.GUESS, range(4))
    if kit.draw_cards(ctx, state.deck, state.table) == guess:
        kit.add_cards(Card.E, state.hands[0])
    else:
        kit.add_cards(Card.E, state.hands[1])


def wait(state, rules, ctx):
    kit.ask(0, Action.GUESS, range(4))


GAME = kit.Game(
    name="stacked-deck",
    title="",
    help="",
    players=(2, 2),
    state=State,
    actions=Action,
    play=guess_the_top_card,
    score=lambda state, rules, seat: len(state.hands[seat]),
)
UNDEALT = replace(GAME, name="undealt", play=wait)
CTX = context_for(UNDEALT)


def empty_table():
    state = UNDEALT.state()
    state.players = 2
    UNDEALT.setup(state, None, CTX)
    return state


def zone_of(state, name):
    return state.hands[name == "rival"] if name in ("hand", "rival") else getattr(state, name)


def take_step(state, verb, *arguments):
    """Returns what the model says that seat 0 sees."""
    zones = [zone_of(state, each) if each in ZONES else each for each in arguments]
    if verb == "add":
        kit.add_cards(*zones)
    elif verb == "draw":
        card = kit.draw_cards(CTX, *zones)
        return card if card != kit.NONE and any(map(is_seen, arguments)) else None
    elif verb == "move":
        is_there = zones[0] in zones[1]
        if is_there:
            kit.move_card(*zones)
        return is_there
    elif verb == "move_all":
        kit.move_cards(*zones)
    elif verb == "shuffle":
        kit.shuffle_cards(*zones)
    elif verb == "look":
        card = kit.look_at_top(CTX, *zones)
        return card if card != kit.NONE and (arguments[1] == 0 or is_seen(arguments[0])) else None
    else:
        kit.reveal_cards(zones[0], 0)
        return tuple(sorted(zones[0]))
    return None


def branches(state, act):
    """Each result of `act` on a copy of the state, with that copy and its chance."""
    scripts = [[]]
    while scripts:
        script, taken, chance = scripts.pop(), [], [Fraction(1)]

        def below(stream, count, script=script, taken=taken, chance=chance):
            if len(taken) >= len(script):
                scripts.extend([*taken, other] for other in range(1, count))
            taken.append(script[len(taken)] if len(taken) < len(script) else 0)
            chance[0] /= count
            return taken[-1]

        copy = duplicate(state)
        with patch.object(moving, "below", below), patch.object(verbs, "below", below):
            result = act(copy)
        yield copy, result, chance[0]


def real_games(steps):
    """Each is seat 0's log, a state and its chance."""
    games = [((), empty_table(), Fraction(1))]
    for step in steps:
        later = {}
        for log, state, chance in games:
            for after, seen, part in branches(state, lambda copy, step=step: take_step(copy, *step)):
                in_sight = tuple(tuple(sorted(zone_of(after, name))) for name in ZONES if is_seen(name))
                key = (*log, (seen, in_sight)), bytes(after._memory)
                later[key] = (key[0], after, chance * part + (later[key][2] if key in later else 0))
        games = list(later.values())
    return games


def turned_over(state):
    """The cards of each zone, once every ordered one has been looked through."""
    for name in filter(is_ordered, ZONES):
        zone = zone_of(state, name)
        kit.look_at_top(CTX, zone, 1, len(zone) - 1)
    return tuple(tuple(zone_of(state, name)) for name in ZONES)


def redealt(state, key):
    guess, stream = duplicate(state), kit.Stream()
    restart(stream, key)
    UNDEALT.resample(guess, None, 0, stream)
    restart(CTX.chance[0], key + 10**6)
    return turned_over(guess)


def possible_worlds(steps):
    """For each log of seat 0, the chance of each way that the cards can lie."""
    worlds = defaultdict(dict)
    for (log, lists), chance in list_model.outcomes(steps).items():
        worlds[log][lists] = chance
    return worlds


def pools_allow_the_truth(state):
    """Whether seat 0's pools hold just its unknown cards, and each could be dealt to where it really is."""
    pools, slots = pools_of(state.deck, 0), []
    for zone in (zone_of(state, name) for name in ZONES if not is_seen(name)):
        unknown = [
            place for place in range(zone._placed) if card_known_at(zone, notes_on(zone, 0), place) < 0
        ]
        slots += [(zone._cards[len(Card) + place], location_of(zone, place)) for place in unknown]
        slots += [
            (card, location_of(zone, kit.NONE)) for card in Card for _ in range(in_the_middle(zone, card))
        ]
    cards = [
        (card, pool)
        for pool in range(pools.count)
        for card in Card
        for _ in range(cards_in(pools, pool)[card])
    ]
    return len(cards) == len(slots) and any(
        all(
            card == held and kit.has(pools.at[at], pool)
            for (card, pool), (held, at) in zip(order, slots, strict=True)
        )
        for order in permutations(cards)
    )


NAMES, ORDERED = st.sampled_from(list(ZONES)), st.sampled_from(list(filter(is_ordered, ZONES)))
STARTS = st.sampled_from(["deck", "pile", "bag", "table"])
SOURCES = STARTS | NAMES
STEP = st.one_of(
    st.tuples(st.just("draw"), SOURCES, NAMES),
    st.tuples(st.just("move_all"), SOURCES, ORDERED | NAMES),
    st.tuples(st.just("shuffle"), SOURCES, st.none() | NAMES).filter(lambda step: step[1] != step[2]),
    st.tuples(st.just("move"), st.sampled_from([B, C, D]), SOURCES, NAMES, st.just(False)),
    st.tuples(st.just("move"), st.sampled_from([B, C, D]), SOURCES, ORDERED, st.just(True)),
    st.tuples(st.just("look"), ORDERED, st.integers(0, 1), st.integers(0, 2)),
    st.tuples(st.just("reveal"), SOURCES),
    st.tuples(st.just("add"), st.just(A), ORDERED),
)


@st.composite
def any_steps(draw):
    setup = [("add", card, draw(STARTS)) for card in (A, B, C, D)]
    steps = draw(st.lists(STEP, min_size=2, max_size=8))
    additions = [step for step in steps if step[0] == "add"]
    return [*setup, *(step for step in steps if step[0] != "add" or len(additions) == 1)]


@settings(max_examples=200)
@given(any_steps())
def test_every_series_of_verbs_deals_as_lists_do_and_a_seat_knows_only_what_it_can(steps):
    games, worlds = real_games(steps), possible_worlds(steps)
    found = Counter()
    for log, state, chance in games:
        for _, lists, part in branches(state, turned_over):
            found[log, lists] += chance * part
    assert found == list_model.outcomes(steps)

    assert all(pools_allow_the_truth(state) for _, state, _ in games)

    has_seen_where = any(step[0] == "move" and is_ordered(step[2]) for step in steps)  # a card was taken from
    for log, state, _ in games if not has_seen_where else ():
        for number, name in enumerate(ZONES):
            zone, possible = zone_of(state, name), [lists[number] for lists in worlds[log]]
            for card in Card:
                assert kit.known_copies(card, zone, 0) <= min(each.count(card) for each in possible)
            top = kit.known_top(zone, 0)
            assert top == kit.NONE or is_seen(name) or {each[-1] for each in possible} == {top}


def adding(name, *cards):
    return [("add", card, name) for card in cards]


def pile_with(card, how):
    """An unseen card from the bag and a known one are shuffled, and put on the deck."""
    onto_the_deck = [("move_all", "pile", "deck")] if how == "at once" else [("draw", "pile", "deck")] * 2
    return [("draw", "bag", "pile"), ("add", card, "pile"), ("shuffle", "pile", None), *onto_the_deck]


def two_ages():
    """One card of each age goes back to the box unseen, and the first age lies on the second."""
    second = [*adding("deck", C, D), ("draw", "deck", "box")]
    return [*second, *adding("pile", A, A, B), ("draw", "pile", "box"), ("move_all", "pile", "deck")]


STACKED = {
    "the discards go back on top": [
        *adding("deck", A, B, C),
        *adding("table", D, E),
        ("shuffle", "table", None),
        ("move_all", "table", "deck"),
    ],
    "an event in each pile": [*adding("bag", A, B, C), *pile_with(E, "at once"), *pile_with(E, "at once")],
    "piles dealt card by card": [*adding("bag", A, B, C), *pile_with(D, "singly"), *pile_with(E, "singly")],
    "a card is drawn in the open": [
        *adding("bag", A, B, C),
        *pile_with(E, "at once"),
        *pile_with(E, "at once"),
        ("draw", "deck", "table"),
    ],
    "a rival draws": [
        *adding("bag", A, B),
        *pile_with(E, "at once"),
        *pile_with(E, "at once"),
        ("draw", "deck", "rival"),
    ],
    "a rival peeks": [*two_ages(), ("look", "deck", 1, 2)],
    "ages share a box": two_ages(),
    "a rival draws into the next pile": [
        *adding("deck", C, D, E),
        *adding("pile", A, B),
        ("move_all", "pile", "deck"),
        *[("draw", "deck", "rival")] * 3,
    ],
    "a stacked deck is moved": [*two_ages(), *adding("pile", E), ("move_all", "deck", "pile")],
    "one card of many is rare": [*adding("deck", A, A, A, A, A, B), ("draw", "deck", "rival")],
    "a rival took a card in the open": [
        *adding("deck", A, A, B, C),
        *adding("rival", A),
        ("draw", "deck", "rival"),
    ],
    "a rival puts a card back on top": [
        *adding("deck", A, B),
        *adding("rival", C, D),
        ("draw", "rival", "deck"),
    ],
}


@pytest.mark.parametrize("steps", STACKED.values(), ids=STACKED)
def test_a_redeal_gives_each_world_that_the_seat_cannot_rule_out_with_its_true_chance(steps):
    worlds, redeals = possible_worlds(steps), 250
    for log, state in {log: state for log, state, _ in real_games(steps)}.items():
        found = Counter(redealt(state, key) for key in range(redeals))
        assert found.keys() == worlds[log].keys()
        for lists, chance in worlds[log].items():
            assert near_rate(found[lists] / redeals, float(chance / sum(worlds[log].values())), redeals)


def test_with_more_piles_than_pools_a_seat_forgets_a_little_and_is_never_wrong():
    state = empty_table()
    pools = pools_of(state.deck, 0)
    pools.count = 2
    for pile in ((A, B), (C, D), (E, A)):
        for step in [*adding("table", *pile), ("move_all", "table", "deck")]:
            take_step(state, *step)
    assert pools_allow_the_truth(state)
    assert {frozenset(redealt(state, key)[0][-2:]) for key in range(20)} == {frozenset((A, E))}


def test_a_shuffled_pile_has_no_top_card_until_one_is_looked_at():
    state = empty_table()
    for step in [*adding("row", A), *adding("table", B, C), ("move_all", "table", "row")]:
        take_step(state, *step)
    assert (state.row[0], kit.known_top(state.row, 0)) == (A, kit.NONE)
    with pytest.raises(IndexError, match="look_at_top"):
        state.row[2]
    top = kit.look_at_top(CTX, state.row, 0)
    assert (state.row[2], state.row[1], kit.known_top(state.row, 1)) == (top, B + C - top, top)


@pytest.mark.parametrize(
    ("policy", "rate"), [("random", 1 / 4), ("search:iterations=40,rollout=random", 1 / 2)]
)
def test_compiled_a_shuffled_pile_is_drawn_at_random_and_a_search_knows_that_it_is_on_top(policy, rate):
    result = simkit.run(GAME, policy=policy, games=2000)
    assert near_rate(result.seats["win_rate"].iloc[0], rate, 2000)
