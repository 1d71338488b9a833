"""Searches a policy's parameters with separable CMA-ES (Ros and Hansen, 2008).

The separable form learns fast from noisy results. It also needs no eigenvectors, which differ from one
machine to another, so that the same seed gives the same policy.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import asinh, sinh

import numpy as np
from cmaes import SepCMA

from simkit.kit.settings import Knob, Value

POPULATION = 32


@dataclass(frozen=True)
class _Axis:
    """A step along it is a fixed part of the value, except near 0, which it can reach and cross."""

    knob: Knob
    unit: float
    low: float
    high: float
    start: float

    def folded(self, place: float) -> float:
        """Mirrored at each end, since beyond a clipped end there would be no slope to lead back."""
        width = self.high - self.low
        return self.high - abs((place - self.low) % (2 * width) - width) if width else self.low

    def value(self, place: float) -> Value:
        knob, number = self.knob, self.unit * sinh(self.folded(place))
        if isinstance(knob.default, float):
            return min(max(float(f"{number:.3g}"), knob.low), knob.high)
        return knob.choices[round(number)] if knob.choices else type(knob.default)(round(number))


def _axis(knob: Knob, value: Value) -> _Axis:
    start = float(knob.choices.index(str(value)) if knob.choices else value)
    low, high = knob.low, knob.high
    if knob.choices or isinstance(knob.default, bool):
        low, high = 0, len(knob.choices) - 1 if knob.choices else 1
    if isinstance(knob.default, float):
        unit = abs(start) / 2 or min(1, (high - low) / 4) or 1
    else:
        unit, low, high = max(abs(start) / 2, 2), low - 0.49, high + 0.49
    return _Axis(knob, unit, *(asinh(each / unit) for each in (low, high, start)))


class Optimiser:
    def __init__(self, knobs: Mapping[str, Knob], start: Mapping[str, Value], step: float, seed: int) -> None:
        self._axes = {key: _axis(knob, start[key]) for key, knob in knobs.items()}
        mean = [axis.start for axis in self._axes.values()]
        if len(mean) == 1:
            mean.append(0.0)  # the optimiser needs two dimensions; one that is spare does no harm
        self._optimiser = SepCMA(np.array(mean), step, seed=seed % 2**32, population_size=POPULATION)
        self._asked: list[np.ndarray] = []
        self._means = [self._folded_mean()]

    def _folded_mean(self) -> list[float]:
        return [
            axis.folded(place) for axis, place in zip(self._axes.values(), self._optimiser.mean, strict=False)
        ]

    def _values(self, places: Sequence[float] | np.ndarray) -> dict[str, Value]:
        return {
            key: axis.value(place) for (key, axis), place in zip(self._axes.items(), places, strict=False)
        }

    def ask(self) -> list[dict[str, Value]]:
        self._asked = [self._optimiser.ask() for _ in range(POPULATION)]
        return list(map(self._values, self._asked))

    def tell(self, fitness: Sequence[float]) -> None:
        self._optimiser.tell([(places, -each) for places, each in zip(self._asked, fitness, strict=True)])
        self._means.append(self._folded_mean())

    def best(self) -> dict[str, Value]:
        """The mean over the last quarter of the generations. The best one seen was mostly lucky."""
        return self._values(np.mean(self._means[-max(1, len(self._means) // 4) :], axis=0))
