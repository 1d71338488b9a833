"""How a figure differs between a baseline and a variant that played the same deals."""

from dataclasses import dataclass
from fractions import Fraction
from math import log, sqrt
from typing import Literal, TypeAlias

from scipy.special import stdtrit

from simkit.engine.columns import TRUNCATED, Column
from simkit.engine.tally import Tally
from simkit.stats.intervals import MIN_BLOCKS, learners_reach, learners_values

Label: TypeAlias = Literal["moved", "negligible", "undecided"]
FEW_CUT_OFF = 0.001  # of games
_PART_OF_A_RARE_RATE = 0.25


@dataclass(frozen=True)
class _Side:
    """A figure is x / (y * scale), with x and y summed over the blocks."""

    tally: Tally
    column: Column

    @property
    def x(self) -> int:
        return self.tally.sums[self.column.index]

    @property
    def y(self) -> int:
        return self.tally.games if self.column.over is None else self.tally.sums[self.column.over]

    @property
    def weights(self) -> list[tuple[int | None, Fraction]]:
        """How much the figure moves with one block's value in each column, by the delta method."""
        unit = Fraction(1, self.y**2 * self.column.scale)
        return [(self.column.index, self.y * unit), (self.column.over, -self.x * unit)]

    def total(self, column: int | None) -> int:
        return self.tally.games if column is None else self.tally.sums[column]

    def own_product(self, one: int | None, other: int | None) -> int:
        if one is None or other is None:  # that column is the games of a block, which never vary
            return self.tally.seatings * self.total(other if one is None else one)
        products = self.tally.products
        return (
            self.tally.squares[one]
            if one == other
            else products.get((one, other), products.get((other, one), 0))
        )

    @property
    def variance(self) -> Fraction:
        terms = (a * b * self.own_product(one, other) for one, a in self.weights for other, b in self.weights)
        return sum(terms, Fraction())

    @property
    def spread(self) -> float:
        """The standard deviation of one game.

        Where a block has several games, only that of their mean is tallied. It is never the larger, so no
        change is wrongly called negligible. A rate's follows from its value.
        """
        if self.column.kind == "rate" and self.tally.seatings > 1:
            rate = self.x / (self.y * self.column.scale)
            return sqrt(rate * (1 - rate))
        return sqrt(self.variance * self.tally.blocks)

    @property
    def size(self) -> float:
        """The blocks, counted for less when their denominators differ."""
        return self.y**2 / self.own_product(self.column.over, self.column.over)


@dataclass(frozen=True)
class Difference:
    baseline: float
    variant: float
    value: float
    error: float  # standard error
    size: float
    spread: float  # the standard deviation of one game: the baseline's, unless that is 0
    saved: float | None  # the part of the variance that pairing removed
    is_exact: bool
    by_learner: tuple[float, ...] = ()  # the difference in each one's own games

    def bounds(self, alpha: float) -> tuple[float, float] | None:
        if self.is_exact:
            return self.value, self.value
        if self.size < MIN_BLOCKS:
            return None
        reach = -float(stdtrit(self.size - 1, alpha / 2)) * self.error * sqrt(self.size / (self.size - 1))
        # However alike the pairs were, this many more could have differed by one without being seen.
        reach = sqrt(reach**2 + (log(alpha / 2) / self.size) ** 2)
        reach = max(reach, learners_reach(self.by_learner, alpha))
        return self.value - reach, self.value + reach

    def label(self, margin: float, alpha: float, unknown: float = 0) -> Label:
        """`unknown` is how far games that were cut off could move it."""
        bounds = self.bounds(alpha)
        if bounds is None:
            return "undecided"
        low, high = bounds[0] - unknown, bounds[1] + unknown
        if low > margin or high < -margin:
            return "moved"
        is_constant = self.spread == 0 and self.value == 0 and unknown == 0
        return "negligible" if is_constant or -margin <= low <= high <= margin else "undecided"


def difference(tally: Tally, mine: Column, theirs: Column, is_exact: bool) -> Difference | None:
    """None if a side has no value. `is_exact` says that the two sides are the same match."""
    assert tally.variant is not None
    one, other = _Side(tally, mine), _Side(tally.variant, theirs)
    if one.y == 0 or other.y == 0:
        return None

    def crossed(left: int | None, right: int | None) -> int:
        if left is None:
            return tally.seatings * other.total(right)
        return other.tally.seatings * one.total(left) if right is None else tally.crossed[left, right]

    covariance = sum(a * b * crossed(left, right) for left, a in one.weights for right, b in other.weights)
    apart = one.variance + other.variance
    before, after = (Fraction(side.x, side.y * side.column.scale) for side in (one, other))
    ours, others = learners_values(tally, mine), learners_values(tally.variant, theirs)
    return Difference(
        float(before),
        float(after),
        float(after - before),
        sqrt(apart - 2 * covariance),
        min(one.size, other.size),
        one.spread or other.spread,
        float(2 * covariance / apart) if apart else None,
        is_exact,
        tuple(others[learner] - ours[learner] for learner in ours if learner in others),
    )


def margin_for(column: Column, found: Difference, tolerance: float) -> float:
    """At a rate of a half, two points are 0.04 standard deviations; other figures get that margin."""
    if column.kind != "rate":
        return 2 * tolerance * found.spread
    # Two points would be all of a rare rate.
    rarity = max(min(rate, 1 - rate) for rate in (found.baseline, found.variant))
    return min(tolerance, _PART_OF_A_RARE_RATE * rarity) if rarity else tolerance


def label_of(tally: Tally, column: Column, found: Difference, tolerance: float, alpha: float) -> Label:
    """A rate might rise by the share of games cut off. Other figures count them as far as they got."""
    cut = 0 if found.is_exact or column.index == TRUNCATED else tally.most_cut_off
    margin = margin_for(column, found, tolerance)
    if column.kind == "rate":
        return found.label(margin, alpha, unknown=cut)
    label = found.label(margin, alpha)
    if cut <= FEW_CUT_OFF:
        return label
    return "moved" if label == "moved" and cut_off_games_cannot_undo(tally, column, found) else "undecided"


def cut_off_games_cannot_undo(tally: Tally, column: Column, found: Difference) -> bool:
    """For a figure that is no rate. Had they ended, they could only have added to the side that is ahead."""
    assert tally.variant is not None
    lower_side = tally if found.value > 0 else tally.variant
    return tally.most_cut_off <= FEW_CUT_OFF or (column.only_grows and lower_side.cut_off <= FEW_CUT_OFF)
