"""What two cards are worth together beyond their parts."""

from math import log

from simkit.stats.intervals import Estimate, sum_of

_NEVER = 1e-6  # a rate of zero has no log-odds


def log_odds(rate: float, games: int | None = None) -> float:
    """With the games behind it, half a win and half a loss are added, which keeps a rate of 0 or 1 modest."""
    if games:
        rate = (rate * games + 0.5) / (games + 1)
    rate = min(max(rate, _NEVER), 1 - _NEVER)
    return log(rate / (1 - rate))


def synergy(both: Estimate, first: Estimate, second: Estimate, neither: Estimate, games: int) -> Estimate:
    """On the log-odds scale, so that two good cards show none merely because wins have a ceiling.

    Each is a win rate from so many games.
    """

    def on_the_scale(rate: Estimate) -> Estimate:
        value = log_odds(rate.number, games)
        if rate.bounds is None:
            return Estimate(value)
        return Estimate(value, (min(value, log_odds(rate.bounds[0])), max(value, log_odds(rate.bounds[1]))))

    return sum_of([on_the_scale(each) for each in (both, first, second, neither)], [1, -1, -1, 1])
