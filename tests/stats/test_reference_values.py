"""Each formula against SciPy or a value worked out by hand. A test of coverage misses a small error."""

from math import log

import pytest
from scipy import stats

from simkit.stats.differences import Difference
from simkit.stats.intervals import Estimate, Sums, across_learners, estimate, gap_of, mean_of, ratio
from simkit.stats.verdict import furthest_gap, role_shares, seat_gap
from tests.helpers import simulator
from tests.side_toys import FACTIONS


def test_independent_intervals_add_in_quadrature_on_each_side():
    one, other = Estimate(10, (7, 15)), Estimate(4, (-8, 8))
    assert gap_of(one, other) == Estimate(6, (6 - 5, 6 + 13))
    assert mean_of([Estimate(10, (4, 20)), Estimate(2, (-6, 26))]) == Estimate(6, (6 - 5, 6 + 13))


def test_a_count_with_poissons_spread_gets_the_exact_poisson_interval():
    # 50 blocks of 0 and 50 of 2: the mean and the variance are both 1.
    found = ratio(Sums(blocks=100, x=100, y=100, xx=200, xy=100, yy=100), "count", 1, 0.05)
    exact = stats.chi2.ppf(0.025, 200) / 2, stats.chi2.ppf(0.975, 202) / 2
    assert found.bounds == pytest.approx([each / 100 for each in exact])


def test_a_figure_that_never_varied_allows_for_blocks_that_were_not_seen():
    found = ratio(Sums(blocks=100, x=500, y=100, xx=2500, xy=500, yy=100), "amount", 1, 0.05)
    assert found.bounds == pytest.approx((5 + log(0.025) / 100, 5 - log(0.025) / 100))


def test_a_mean_that_rests_on_few_blocks_has_no_interval_however_many_were_played():
    assert ratio(Sums(blocks=1000, x=30, y=10, xx=100, xy=30, yy=10), "amount", 1, 0.05) == Estimate(3)


def test_learners_widen_an_interval_to_students_on_both_sides():
    values = [0.40, 0.45, 0.55, 0.60]
    found = across_learners(Estimate(0.5, (0.49, 0.51)), values, 0.05)
    assert found.bounds == pytest.approx(stats.ttest_1samp(values, 0).confidence_interval())
    assert found.disagreement == (0.40, 0.60)
    assert across_learners(Estimate(0.5, (0.4, 0.6)), values, 0.05).disagreement is None


def test_the_gaps_between_shares_hold_wherever_the_shares_do():
    shares = [Estimate(0.2, (0.15, 0.24)), Estimate(0.3, (0.27, 0.33)), Estimate(0.5, (0.46, 0.52))]
    gap, furthest = seat_gap(shares), furthest_gap(dict(enumerate(shares)), 0.4)
    assert (gap.value, *gap.bounds) == pytest.approx((0.3, 0.22, 0.37))
    assert (furthest.value, *furthest.bounds) == pytest.approx((0.2, 0.16, 0.25))


def test_the_roles_intervals_share_out_the_chance_of_a_miss():
    space = simulator(FACTIONS, players=2, policy="random")
    tally = space.play(0, 200).tally
    shares = role_shares(tally, space.columns, 0.06)
    for role, share in shares.items():
        assert share == estimate(tally, space.columns.by_name[f"role.{role}.share"], 0.06 / len(shares))
    assert len(shares) > 1


def difference_of(value, **more):
    return Difference(0.5, 0.5 + value, value, 0.001, 10**6, 0.5, None, False, **more)


def test_a_difference_is_no_surer_than_its_learners_agree():
    by_learner = (0.01, 0.03, 0.07, 0.09)
    expected = stats.ttest_1samp(by_learner, 0).confidence_interval()
    assert difference_of(0.05, by_learner=by_learner).bounds(0.05) == pytest.approx(expected)


@pytest.mark.parametrize("sign", [1, -1])
def test_games_that_were_cut_off_count_against_a_difference_either_way(sign):
    assert difference_of(sign * 0.05).label(0.02, 0.05) == "moved"
    assert difference_of(sign * 0.05).label(0.02, 0.05, unknown=0.04) == "undecided"
    assert difference_of(sign * 0.019).label(0.02, 0.05) == "undecided"
