"""Estimates from a watch's moments: card effects, the shares of luck, and tension."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from math import hypot, isqrt, log, sqrt
from typing import Any

import numpy as np
from scipy.special import stdtrit

from simkit.engine.columns import WHOLE_WIN, Estimator
from simkit.engine.match import Match
from simkit.engine.tally import Tally
from simkit.engine.watch.games import places_of
from simkit.stats.intervals import MIN_BLOCKS, Estimate, Sums, across_learners, ratio

_TINY = 1e-20


def _delta(moments: Sequence[int], figure: Callable[[Any], Any], size: float, alpha: float) -> Estimate:
    """A smooth function of the columns' means. `size` is how many blocks could have shown anything."""
    width = isqrt(len(moments))
    exact = np.array(moments, object).reshape(width, width)
    blocks, sums = moments[0], exact[0, 1:]
    means = (sums / blocks).astype(float)
    value = float(figure(means))
    if min(size, blocks) < MIN_BLOCKS:
        return Estimate(value)
    spread = ((exact[1:, 1:] * blocks - np.outer(sums, sums)) / (blocks**2 * (blocks - 1))).astype(float)
    # A step along the imaginary axis gives each slope with no loss to rounding.
    slopes = np.array([figure(means + step).imag / _TINY for step in np.eye(width - 1) * _TINY * 1j])
    reach = -float(stdtrit(min(size, blocks) - 1, alpha / 2)) * sqrt(max(0.0, slopes @ spread @ slopes))
    reach = hypot(reach, log(alpha / 2) / size)  # as for any figure, this many could have gone unseen
    return Estimate(value, (value - reach, value + reach))


def watched(tally: Tally, name: str, figure: Callable[[Sequence[int]], Estimate], alpha: float) -> Estimate:
    """A figure from the moments of that name, with an interval that allows for the learners' spread."""
    values = [figure(moments).value for moments in tally.by_learner(name).values()]
    return across_learners(figure(tally.moments[name]), [each for each in values if each is not None], alpha)


def _games_in_each_place(match: Match, means: Any) -> Any:
    """In one block. Where roles are drawn, the last columns count them."""
    places = places_of(match)
    if match.draws_roles:
        counted = means[-len(places) :]
        return np.where(counted.real > 0, counted, 1)  # a place that no game had adds nothing
    counts = Counter(place for cast in match.castings for place in enumerate(cast))
    return np.array([counts[place] for place in places])


def _means(moments: Sequence[int]) -> Any:
    return np.array(moments[1 : isqrt(len(moments))]) / moments[0]


def deal_effect(match: Match, moments: Sequence[int], alpha: float) -> Estimate:
    """The win rate gained for each copy of a card that a seat is dealt, within each seat and role."""
    count, blocks = len(places_of(match)), moments[0]

    def parts(means: Any) -> tuple[Any, Any]:
        dealt, wins = means[2 : 2 + count], means[2 + count : 2 + 2 * count]
        games = _games_in_each_place(match, means)
        return (means[0] - (dealt * wins / games).sum()) / WHOLE_WIN, means[1] - (dealt**2 / games).sum()

    # In copies, how much the deals vary at all.
    size = blocks * parts(_means(moments))[1] / len(match.seatings)
    if size < 1e-3:
        return Estimate(None)
    return _delta(moments, lambda means: np.divide(*parts(means)), size, alpha)


def luck_share(match: Match, moments: Sequence[int], alpha: float) -> Estimate:
    """The first-order Sobol index of the seats' wins, by the estimator of Janon and others (2014)."""
    count, blocks = len(places_of(match)), moments[0]

    def parts(means: Any) -> tuple[Any, Any]:
        by_chance = (means[2 : 2 + count] ** 2 / (4 * _games_in_each_place(match, means))).sum()
        return means[0] - by_chance, means[1] / 2 - by_chance

    # In whole wins, how much the winners vary at all.
    in_a_place = len(match.seatings) * match.players / count
    size = blocks * parts(_means(moments))[1] / (WHOLE_WIN**2 * in_a_place)
    if size < 1e-6:
        return Estimate(None)
    return _delta(moments, lambda means: np.divide(*parts(means)), size, alpha)


def ratio_of(tally: Tally, name: str, kind: Estimator, scale: int, alpha: float) -> Estimate:
    def figure(moments: Sequence[int]) -> Estimate:
        blocks, x, y, _, xx, xy, _, _, yy = moments
        return ratio(Sums(blocks, x, y, xx, xy, yy), kind, scale, alpha)

    if name not in tally.moments:
        return Estimate(None)
    found = watched(tally, name, figure, alpha)
    if kind == "rate" and found.bounds:
        return replace(found, bounds=(max(0.0, found.bounds[0]), min(1.0, found.bounds[1])))
    return found


def win_rate_of(tally: Tally, name: str, alpha: float) -> Estimate:
    return ratio_of(tally, name, "rate", WHOLE_WIN, alpha)


def keys_after(tally: Tally, name: str) -> list[tuple[int, ...]]:
    """The numbers that follow `name` in the names of the moments, in order."""
    endings = [each.removeprefix(name) for each in tally.moments if each.startswith(f"{name} ")]
    return sorted(tuple(map(int, ending.split())) for ending in endings)


def steady_leader(sides: int, stages: int) -> list[float]:
    """How often the leader at each stage would win if points came at random, evenly through the game."""
    steps = np.random.RandomState(0).standard_normal((stages, 40_000, sides))
    leaders = steps.cumsum(axis=0).argmax(axis=2)
    return [round(float(each), 2) for each in (leaders == leaders[-1]).mean(axis=1)]
