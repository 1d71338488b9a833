from collections import Counter
from itertools import permutations

import pytest
from scipy.stats import chisquare

from simkit.kit import Array, Record, Stream, below, deal, draw, field, move_all, shuffle, uniform
from simkit.kit.chance import next_bits, restart
from tests.helpers import near, near_rate, simulator
from tests.toys import LOTTERY


class Cards(Record):
    pile: Array[int] = field(4)
    hand: Array[int] = field(4)


def cards(*counts):
    made = Cards()
    for kind, count in enumerate(counts):
        made.pile[kind] = count
    return made


@pytest.mark.parametrize(
    ("seed", "published"),
    [
        (1234567, [6457827717110365317, 3203168211198807973, 9817491932198370423, 4593380528125082431]),
        (0, [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F]),
    ],
)
def test_the_generator_gives_splitmix64s_published_outputs(seed, published):
    stream = Stream()
    restart(stream, seed)
    assert [next_bits(stream) % 2**64 for _ in published] == published


def test_all_24_shuffles_of_four_cards_are_equally_likely():
    stream, seen = Stream(), Counter()
    for _ in range(12_000):
        pile = cards(0, 1, 2, 3).pile
        shuffle(stream, pile)
        seen[tuple(pile)] += 1
    assert set(seen) == set(permutations(range(4)))
    assert chisquare(list(seen.values())).pvalue > 0.003


def test_all_24_orders_of_drawing_four_cards_are_equally_likely():
    stream, seen = Stream(), Counter()
    for _ in range(12_000):
        pile = cards(1, 1, 1, 1).pile
        seen[tuple(draw(stream, pile, size) for size in (4, 3, 2, 1))] += 1
    assert set(seen) == set(permutations(range(4)))
    assert chisquare(list(seen.values())).pvalue > 0.003


def test_bounded_integers_are_unbiased_where_plain_scaling_is_not():
    # Scaling 32 bits to 3 * 2**29 without rejection gives remainder 2 a quarter of the time.
    stream = Stream()
    hits = sum(below(stream, 3 * 2**29) % 3 == 2 for _ in range(20_000))
    assert near_rate(hits / 20_000, 1 / 3, 20_000)


def test_fractions_are_uniform():
    stream = Stream()
    fractions = [uniform(stream) for _ in range(10_000)]
    assert 0 <= min(fractions) < max(fractions) < 1
    assert near(sum(fractions) / 10_000, 0.5, 12**-0.5, 10_000)


def test_a_draw_from_nothing_is_an_error():
    with pytest.raises(ValueError, match="count from 1"):
        draw(Stream(), cards().pile, 0)


def test_dealing_skips_missing_kinds_and_conserves_cards():
    made = cards(0, 3, 0, 2)
    deal(Stream(), made.pile, made.hand, 5)
    assert (list(made.pile), list(made.hand)) == ([0, 0, 0, 0], [0, 3, 0, 2])
    assert move_all(made.hand, made.pile) == 5
    assert (list(made.pile), list(made.hand)) == ([0, 3, 0, 2], [0, 0, 0, 0])


def fingerprints(**arguments):
    rows = simulator(LOTTERY, settings={"sides": 2**29}, **arguments).play(0, 20_000, keep_rows=True).rows
    return [tuple(row) for row in rows[:, 3:5].tolist()]


def test_neighbouring_seeds_share_no_games_and_seed_0_works():
    games = [set(fingerprints(seed=seed)) for seed in (0, 1, 2)]
    assert len(set.union(*games)) == 60_000


def test_extra_draws_by_a_policy_leave_the_dice_unchanged():
    assert fingerprints(policy="default:fidgets=7") == fingerprints(policy="default")
