"""The arithmetic of a network. native/vectors.py compiles it to vector instructions.

A `Vector` lies in memory. `load` gives its numbers as a value, which compiled code keeps in registers. Such
values have `+` and `*`, and can be multiplied by a number, with the number second.

Every sum is in 32 bits and in a fixed order, so that all processors, and plain Python, agree to the last bit.
"""

from typing import Annotated, TypeAlias

import numpy as np
from numpy.typing import NDArray

from simkit.kit.memory import Array, Scalar, as_numpy

WIDTH = 64  # units in a layer
Float32: TypeAlias = Annotated[float, Scalar("f")]
Vector: TypeAlias = Array[Float32]
Loaded: TypeAlias = NDArray[np.float32]


def zeros() -> Loaded:
    return np.zeros(WIDTH, np.float32)


def load(vector: Vector) -> Loaded:
    return np.array(as_numpy(vector))


def store(vector: Vector, values: Loaded) -> None:
    as_numpy(vector)[:] = values


def sum_of(values: Loaded) -> float:
    while len(values) > 1:
        half = len(values) // 2
        values = values[:half] + values[half:]
    return float(values[0])


def where_negative(signs: Loaded, number: float) -> Loaded:
    """The number in each place whose sign is negative, and 1 in the others."""
    return np.where(signs < 0, np.float32(number), np.float32(1))


# The rest have no twins, and are compiled as they stand.


def dot(first: Loaded, second: Vector) -> float:
    return sum_of(first * load(second))


def combined(factors: Vector, rows: Array[Vector], first: int) -> Loaded:
    """The sum of WIDTH rows from `first` on, each times its factor. Neither half waits for the other."""
    even = odd = zeros()
    for place in range(0, WIDTH, 2):
        even = even + load(rows[first + place]) * factors[place]
    for place in range(1, WIDTH, 2):
        odd = odd + load(rows[first + place]) * factors[place]
    return even + odd
