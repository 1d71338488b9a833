"""Sets a short log of real games beside simulated logs of the same size and the same numbers of players."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.special import stdtrit

from simkit.stats.intervals import ALPHA, Estimate

LOGS = 2000
_FOUR_IN_FIVE = 0.84  # standard deviations


class Placing(NamedTuple):
    """Of one figure's mean over the real games."""

    games: int
    real: float
    simulated: float
    low: float
    high: float
    percentile: float
    detectable: float

    @property
    def is_flagged(self) -> bool:
        slack = 1e-9 * max(1.0, abs(self.real))  # equal means may have been summed in another order
        return not self.low - slack <= self.real <= self.high + slack


class Comparison(NamedTuple):
    placings: dict[int, Placing]  # by column, for those that the log has
    misfit: float  # minus the log-likelihood of the real means, were the simulated ones normal

    @property
    def is_flagged(self) -> bool:
        return any(each.is_flagged for each in self.placings.values())


def compare(real: Any, sizes: Sequence[int], pools: Mapping[int, Any]) -> Comparison:
    """`real` has a row for each game, with NaN for what is missing. `pools` has such rows for each size."""
    pools = {size: _without_gaps(pool) for size, pool in pools.items()}
    is_known = ~np.isnan(real) & ~np.isnan([pools[size][0] for size in sizes])
    columns = np.flatnonzero(is_known.any(axis=0))
    if len(columns) == 0:
        return Comparison({}, 0.0)
    random, totals = np.random.RandomState(0), np.zeros((LOGS, real.shape[1]))
    for size, known in zip(sizes, is_known, strict=True):
        totals += np.where(known, pools[size][random.randint(len(pools[size]), size=LOGS)], 0)
    counts = is_known.sum(axis=0)[columns]
    simulated, observed = (
        totals[:, columns] / counts,
        np.where(is_known, real, 0).sum(axis=0)[columns] / counts,
    )
    lows, highs = _ranges(simulated)
    centres, spreads = simulated.mean(axis=0), simulated.std(axis=0)
    percentiles = ((simulated < observed).mean(axis=0) + (simulated <= observed).mean(axis=0)) / 2
    detectable = (highs - lows) / 2 + _FOUR_IN_FIVE * spreads
    figures = np.column_stack([observed, centres, lows, highs, percentiles, detectable]).tolist()
    placings = {
        int(column): Placing(int(count), *row)
        for column, count, row in zip(columns, counts, figures, strict=True)
    }
    # A figure that never varied might still, once in all these games.
    widths = np.maximum(spreads, 1 / counts)
    return Comparison(placings, float((((observed - centres) / widths) ** 2 / 2 + np.log(widths)).sum()))


def _without_gaps(pool: Any) -> Any:
    """A real game that has a figure is like the simulated games that have it, so theirs fill the gaps."""
    pool = pool.copy()
    for column in pool.T:
        gaps = np.isnan(column)
        if not gaps.all():
            column[gaps] = np.resize(column[~gaps], gaps.sum())
    return pool


def _ranges(simulated: Any) -> tuple[Any, Any]:
    """Equally far into each figure's tails, such that all the figures of 19 logs in 20 lie within them."""
    ordered = np.sort(simulated, axis=0)
    for cut in range(int(LOGS * ALPHA / 2), -1, -1):
        lows, highs = ordered[cut], ordered[-1 - cut]
        # A new log falls outside a little more often than those that the ranges were made from.
        outside = ((simulated < lows) | (simulated > highs)).any(axis=1).sum() + 2 * simulated.shape[1]
        if outside <= ALPHA * LOGS:
            break
    return lows, highs


def ratio_of_sums(tops: Sequence[float], bottoms: Sequence[float]) -> Estimate:
    """With Student's interval, from three pairs on."""
    top, bottom, count = np.array(tops), np.array(bottoms), len(tops)
    value = float(top.sum() / bottom.sum())
    if count < 3:
        return Estimate(value)
    error = float(np.std(top - value * bottom, ddof=1) / np.sqrt(count) / bottom.mean())
    reach = -float(stdtrit(count - 1, ALPHA / 2)) * error
    return Estimate(value, (max(0.0, value - reach), value + reach))
