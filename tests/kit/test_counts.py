"""The vector twins of a zone's counting, against the plain functions and against a list of the cards."""

from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from simkit import games
from simkit.engine.build import Build, Mode
from simkit.kit import Array, Int16, List, Record, field
from simkit.kit.memory import as_numpy
from simkit.kit.zones.counts import BLOCK, add_up, kinds_held, pour_counts, take_at

ROOM = 4 * BLOCK


class Piles(Record):
    source: Array[Int16] = field(ROOM)
    target: Array[Int16] = field(ROOM)
    totals: Array[Int16] = field(ROOM)
    draws: List[int] = field(ROOM)  # each a place at first, and then the kind that was there


def draw_and_pour(piles, kinds):
    add_up(piles.totals, piles.source, kinds)
    for number in range(len(piles.draws)):
        piles.draws[number] = take_at(piles.totals, kinds, piles.draws[number])
    pour_counts(piles.source, piles.target, kinds)


@cache
def code(mode):
    return Build(games.load("pig"), mode).code(draw_and_pour, [Piles._struct, int]).call


@pytest.mark.parametrize("mode", [Mode.FAST, Mode.UNCOMPILED])
@given(
    st.lists(st.sampled_from([0, 0, 1, 3, 500]), min_size=1, max_size=ROOM),
    st.lists(st.integers(0), max_size=8),
)
def test_cards_are_taken_by_their_places_and_nothing_past_the_last_kind_is_touched(mode, counts, places):
    cards, kinds = [kind for kind, copies in enumerate(counts) for _ in range(copies)], len(counts)
    piles, placed, expected = Piles(), [7] * (ROOM - kinds), []
    as_numpy(piles.source)[:], as_numpy(piles.target)[:] = counts + placed, 2
    for place in places[: len(cards)]:
        piles.draws.append(place % len(cards))
        expected.append(cards.pop(place % len(cards)))
    code(mode)(piles, kinds)
    assert list(piles.draws) == expected
    assert list(piles.source) == [0] * kinds + placed
    assert list(piles.target) == [2 + copies for copies in counts] + [2] * len(placed)


class Held(Record):
    counts: Array[Int16] = field(12 * BLOCK)
    found: List[int] = field(12 * BLOCK)


def list_kinds(held, kinds):
    for kind in kinds_held(held.counts, kinds):
        held.found.append(kind)


@cache
def listing(mode):
    return Build(games.load("pig"), mode).code(list_kinds, [Held._struct, int]).call


@pytest.mark.parametrize("mode", [Mode.FAST, Mode.UNCOMPILED])
@given(st.integers(0, 12 * BLOCK), st.sets(st.integers(0, 12 * BLOCK - 1)))
def test_the_kinds_that_are_held_come_in_order_however_far_apart(mode, kinds, present):
    held = Held()
    as_numpy(held.counts)[list(present)] = 3
    listing(mode)(held, kinds)
    assert list(held.found) == sorted(kind for kind in present if kind < kinds)
