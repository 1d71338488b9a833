"""Estimates with confidence intervals. The sample is always the block, never the single game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from math import hypot, inf, log, sqrt
from statistics import stdev
from typing import NamedTuple

import numpy as np
from scipy.special import betaincinv, chdtri, gammaincinv, ndtri, stdtrit

from simkit.engine.columns import Column, Estimator
from simkit.engine.tally import Tally

ALPHA = 0.05
MIN_BLOCKS = 30
_SURELY = 0.005  # the chance of saying that learners disagree about a figure when they do not
RARE = 10  # a rate is rare when it varies less than this many yes/no events would make it


@dataclass(frozen=True)
class Estimate:
    value: float | None  # None when the denominator is zero
    bounds: tuple[float, float] | None = None  # None when there are too few blocks
    disagreement: tuple[float, float] | None = None  # the learners' extremes, if luck cannot explain them

    @property
    def number(self) -> float:
        """The value, for a figure that always has one, such as a mean over all the games."""
        assert self.value is not None
        return self.value

    @property
    def low(self) -> float | None:
        return self.bounds[0] if self.bounds else None

    @property
    def high(self) -> float | None:
        return self.bounds[1] if self.bounds else None

    @property
    def reach(self) -> float:
        """How far the interval goes from the value, on its longer side."""
        if self.value is None or self.bounds is None:
            return float("inf")
        return max(self.value - self.bounds[0], self.bounds[1] - self.value)

    def widened(self, by: float) -> "Estimate":
        return replace(self, bounds=self.bounds and (self.bounds[0] - by, self.bounds[1] + by))


def mean_of(parts: Sequence[Estimate], weights: Sequence[float] | None = None) -> Estimate:
    """Of independent estimates, with any weights that add up to 1."""
    return sum_of(parts, weights or [1 / len(parts)] * len(parts))


def sum_of(parts: Sequence[Estimate], factors: Sequence[float]) -> Estimate:
    """Of independent estimates. Each side of the interval comes from theirs (Zou and Donner, 2008)."""
    if any(part.value is None for part in parts):
        return Estimate(None)
    total = sum(factor * part.number for part, factor in zip(parts, factors, strict=True))
    below, above = [], []
    for part, factor in zip(parts, factors, strict=True):
        if part.bounds is None:
            return Estimate(total)
        down, up = sorted(factor * (end - part.number) for end in part.bounds)
        below.append(down)
        above.append(up)
    return Estimate(total, (total - hypot(*below), total + hypot(*above)))


def gap_of(one: Estimate, other: Estimate) -> Estimate:
    """One independent estimate less another."""
    return sum_of([one, other], [1, -1])


class Sums(NamedTuple):
    """Over the blocks, of a numerator x, a denominator y, and their products."""

    blocks: int
    x: int
    y: int
    xx: int
    xy: int
    yy: int


def z_score(alpha: float) -> float:
    return -float(ndtri(alpha / 2))


def estimate(tally: Tally, column: Column, alpha: float = ALPHA) -> Estimate:
    """A column's sum over its denominator's sum, with an interval that misses with chance `alpha`."""
    x, xx = tally.sums[column.index], tally.squares[column.index]
    if column.over is None:
        y, yy, xy = tally.games, tally.games * tally.seatings, x * tally.seatings
    else:
        y, yy, xy = (
            tally.sums[column.over],
            tally.squares[column.over],
            tally.products[column.index, column.over],
        )
    pooled = ratio(Sums(tally.blocks, x, y, xx, xy, yy), column.kind, column.scale, alpha)
    limits = {"rate": (0.0, 1.0), "count": (0.0, inf), "amount": (-inf, inf)}[column.kind]
    return across_learners(pooled, list(learners_values(tally, column).values()), alpha, limits)


def learners_values(tally: Tally, column: Column) -> dict[int, float]:
    """The figure in each learner's own games."""
    values = {}
    for learner, (blocks, *sums) in tally.by_learner().items():
        over = blocks * tally.seatings if column.over is None else sums[column.over]
        if over:
            values[learner] = sums[column.index] / (over * column.scale)
    return values


def learners_reach(values: Sequence[float], alpha: float) -> float:
    """Of Student's interval, with each learner as one observation."""
    if len(values) < 2:
        return 0.0
    return -float(stdtrit(len(values) - 1, alpha / 2)) * stdev(values) / sqrt(len(values))


def across_learners(
    pooled: Estimate, values: Sequence[float], alpha: float, limits: tuple[float, float] = (-inf, inf)
) -> Estimate:
    """Widens an interval so that it holds for other training runs too. `values` has each learner's figure."""
    if pooled.value is None or pooled.bounds is None or len(values) < 2:
        return pooled
    reach = learners_reach(values, alpha)
    low = min(pooled.bounds[0], max(limits[0], pooled.value - reach))
    high = max(pooled.bounds[1], min(limits[1], pooled.value + reach))
    by_luck = len(values) * (pooled.reach / z_score(alpha)) ** 2  # the variance of one learner's figure
    differ = (len(values) - 1) * stdev(values) ** 2 > by_luck * float(chdtri(len(values) - 1, _SURELY))
    return Estimate(pooled.value, (low, high), (min(values), max(values)) if differ else None)


def ratio(sums: Sums, kind: Estimator, scale: int, alpha: float) -> Estimate:
    blocks, x, y, xx, xy, yy = sums
    if y == 0:
        return Estimate(None)
    value = x / (y * scale)
    # Blocks count for less when their denominators differ (Kish). With equal ones this is their number.
    size = y * y / yy
    if blocks < MIN_BLOCKS or (kind != "rate" and size < MIN_BLOCKS):
        return Estimate(value)
    # The delta method, in integers so that nothing overflows or cancels.
    variance = (xx * y * y - 2 * x * y * xy + x * x * yy) / (y**4 * scale**2)
    if kind == "rate":
        low, high = _rate_low(value, variance, size, alpha), 1 - _rate_low(1 - value, variance, size, alpha)
        return Estimate(value, (low, high))
    low, high = (_count_bounds if kind == "count" else _student_bounds)(value, variance, size, alpha)
    # However alike the blocks were, this many more could have differed by one without being seen.
    unseen = -log(alpha / 2) / size
    low, high = min(low, value - unseen), max(high, value + unseen)
    return Estimate(value, (max(0.0, low) if kind == "count" or xx == 0 else low, high))


def _rate_low(rate: float, variance: float, size: float, alpha: float) -> float:
    """The lower bound of a rate. The upper one is that of its complement."""
    if rate <= 0:
        return 0.0
    z2 = z_score(alpha) ** 2
    # As many yes/no trials as would give this variance: for yes/no data, exactly the blocks.
    trials = rate * (1 - rate) / variance if variance and rate < 1 else size
    if variance * size * size >= RARE:
        half = z2 / (2 * trials)
        return (rate + half - sqrt(z2 * variance + half * half)) / (1 + 2 * half)  # Wilson
    # Few blocks differed, so the variance is not to be trusted and Wilson's interval covers too little.
    # Take the lower of Clopper and Pearson's bound and a score bound that allows for unseen losses.
    exact = float(betaincinv(rate * trials, (1 - rate) * trials + 1, alpha / 2)) if variance else rate
    c, spread = z2 / size, variance * size
    half = c * (rate * rate - spread) / 2
    reach = (half + sqrt(half * half + rate * rate * (1 + c) * c * spread)) / (rate * (1 + c))
    return max(0.0, min(exact, rate - reach))


def _count_bounds(mean: float, variance: float, size: float, alpha: float) -> tuple[float, float]:
    """The exact Poisson interval, scaled to the spread that was seen. It stays right for rare events."""
    if variance == 0:
        return mean, mean
    events, weight = mean * mean / variance, variance / mean
    return weight * float(gammaincinv(events, alpha / 2)), weight * float(
        gammaincinv(events + 1, 1 - alpha / 2)
    )


def _student_bounds(mean: float, variance: float, size: float, alpha: float) -> tuple[float, float]:
    reach = -float(stdtrit(size - 1, alpha / 2)) * sqrt(variance * size / (size - 1))
    return mean - reach, mean + reach


def quantile(counts: Mapping[int, int], percent: int) -> int:
    """The smallest value with at least this share at or below it."""
    values, weights = list(counts), [float(count) for count in counts.values()]
    return int(np.percentile(values, percent, weights=weights, method="inverted_cdf"))


def standard_deviation(counts: Mapping[int, int]) -> float | None:
    n = sum(counts.values())
    total = sum(value * count for value, count in counts.items())
    squares = sum(value * value * count for value, count in counts.items())
    return sqrt((n * squares - total * total) / (n * (n - 1))) if n > 1 else None


def spread_of(counts: Mapping[int, int], blocks: int, alpha: float) -> Estimate:
    """A standard deviation.

    Its interval is by the delta method on the logarithm, with each block counted once.
    """
    deviation = standard_deviation(counts)
    if deviation is None or blocks < MIN_BLOCKS:
        return Estimate(deviation)
    if deviation == 0:
        return Estimate(0.0, (0.0, sqrt(-log(alpha) / blocks)))
    values, weights = np.array(list(counts), float), np.array(list(counts.values()), float)
    kurtosis = np.average((values - np.average(values, weights=weights)) ** 4, weights=weights) / deviation**4
    factor = float(np.exp(z_score(alpha) * sqrt(max(kurtosis - 1, 3 / blocks) / (4 * blocks))))
    return Estimate(deviation, (deviation / factor, deviation * factor))
