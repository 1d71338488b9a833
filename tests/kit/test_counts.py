"""The vector twins of a zone's counting, against the plain functions and against a list of the cards."""

from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from simkit import games
from simkit.engine.build import Build, Mode
from simkit.kit import Array, Int16, Record, field
from simkit.kit.memory import as_numpy
from simkit.kit.zones.counts import BLOCK, pour_counts, take_at

ROOM = 4 * BLOCK


class Piles(Record):
    source: Array[Int16] = field(ROOM)
    target: Array[Int16] = field(ROOM)


def take_and_pour(piles, kinds, place):
    kind = take_at(piles.source, kinds, place)
    pour_counts(piles.source, piles.target, kinds)
    return kind


@cache
def code(mode):
    return Build(games.load("pig"), mode).code(take_and_pour, [Piles._struct, int, int], int).call


@pytest.mark.parametrize("mode", [Mode.FAST, Mode.UNCOMPILED])
@given(st.lists(st.sampled_from([0, 0, 1, 3, 500]), min_size=1, max_size=ROOM).filter(any), st.integers(0))
def test_a_card_is_taken_by_its_place_and_nothing_past_the_last_kind_is_touched(mode, counts, place):
    cards, kinds = [kind for kind, copies in enumerate(counts) for _ in range(copies)], len(counts)
    piles, placed = Piles(), [7] * (ROOM - kinds)
    as_numpy(piles.source)[:], as_numpy(piles.target)[:] = counts + placed, 2
    place %= len(cards)
    assert code(mode)(piles, kinds, place) == cards.pop(place)
    assert list(piles.source) == [0] * kinds + placed
    assert list(piles.target) == [2 + cards.count(kind) for kind in range(ROOM)]
