"""Estimates with confidence intervals. The sample is always the block, never the single game."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import sqrt

from scipy.special import ndtri, stdtrit

from simkit.engine.columns import Column
from simkit.engine.tally import Tally

ALPHA = 0.05
MIN_BLOCKS = 30


@dataclass(frozen=True)
class Estimate:
    value: float | None  # None when the denominator is zero
    bounds: tuple[float, float] | None = None  # None when there are too few blocks

    @property
    def reach(self) -> float:
        """How far the interval goes from the value, on its longer side."""
        if self.value is None or self.bounds is None:
            return float("inf")
        return max(self.value - self.bounds[0], self.bounds[1] - self.value)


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
    if y == 0:
        return Estimate(None)
    value = x / (y * column.scale)
    # Blocks count for less when their denominators differ (Kish). With equal ones this is their number.
    size = y * y / yy
    if tally.blocks < MIN_BLOCKS or (column.kind != "rate" and size < MIN_BLOCKS):
        return Estimate(value)
    # The delta method, in integers so that nothing overflows or cancels.
    variance = (xx * y * y - 2 * x * y * xy + x * x * yy) / (y**4 * column.scale**2)
    z = z_score(alpha)
    if column.kind == "rate":
        low = value - _rate_reach(value, variance * size, size, z)
        high = value + _rate_reach(1 - value, variance * size, size, z)
        return Estimate(value, (max(0.0, low), min(1.0, high)))
    if column.kind == "count" or xx == 0:
        # A Poisson score interval, scaled to the spread that was seen.
        step = z * z * (variance / value if value else 1 / size)
        reach = sqrt(step * value + step * step / 4)
        return Estimate(value, (max(0.0, value + step / 2 - reach), value + step / 2 + reach))
    reach = -float(stdtrit(size - 1, alpha / 2)) * sqrt(variance * size / (size - 1))
    return Estimate(value, (value - reach, value + reach))


def _rate_reach(room: float, spread: float, size: float, z: float) -> float:
    """How far a rate may lie towards the end of its range that is `room` away.

    Wilson's score interval, extended to fractions of a win. A candidate rate is tested against the
    variance of the blocks seen, mixed with enough blocks at that end to give the rate. For yes/no
    data this is exactly Wilson's interval, and it has width even when every block was the same.
    """
    if room <= 0:
        return 0.0
    c = z * z / size
    half = c * (room * room - spread) / 2
    return (half + sqrt(half * half + room * room * (1 + c) * c * spread)) / (room * (1 + c))


def quantile(counts: Mapping[int, int], percent: int) -> int:
    """The smallest value with at least this share at or below it: NumPy's `inverted_cdf`."""
    needed, seen = Fraction(percent * sum(counts.values()), 100), 0
    for value in sorted(counts):
        seen += counts[value]
        if seen >= needed:
            return value
    raise ValueError("an empty histogram has no quantile")


def standard_deviation(counts: Mapping[int, int]) -> float | None:
    n = sum(counts.values())
    total = sum(value * count for value, count in counts.items())
    squares = sum(value * value * count for value, count in counts.items())
    return sqrt((n * squares - total * total) / (n * (n - 1))) if n > 1 else None
