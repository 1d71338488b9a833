"""The arithmetic of a network. native/vectors.py has a twin of each function, in vector instructions.

Every sum is in 32 bits and in a fixed order, so that all processors, and these twins, agree to the last bit.
"""

from typing import Annotated, TypeAlias

import numpy as np

from simkit.kit.memory import Array, Scalar, as_numpy

WIDTH = 64  # units in a layer
LANES = 2  # of running sums in combine(), so that the additions need not wait for one another
Float32: TypeAlias = Annotated[float, Scalar("f")]
Vector: TypeAlias = Array[Float32]


def add_scaled(target: Vector, source: Vector, factor: float) -> None:
    as_numpy(target)[:] += as_numpy(source) * np.float32(factor)


def add_rows(target: Vector, weights: Array[Vector], rows: Array[int], signs: Array[int], count: int) -> None:
    """Add the weights of the first `count` rows, in order, each times its sign."""
    for place in range(count):
        add_scaled(target, weights[rows[place]], signs[place])


def dot(first: Vector, second: Vector) -> float:
    products = as_numpy(first) * as_numpy(second)
    while len(products) > 1:
        half = len(products) // 2
        products = products[:half] + products[half:]
    return float(products[0])


def combine(target: Vector, factors: Vector, rows: Array[Vector], first: int) -> None:
    """Set `target` to the sum of WIDTH rows from `first` on, each times its factor."""
    lanes = np.zeros((LANES, WIDTH), np.float32)
    for place, factor in enumerate(as_numpy(factors)):
        lanes[place % LANES] += as_numpy(rows[first + place]) * factor
    as_numpy(target)[:] = lanes[0] + lanes[1]


def scale_where_negative(target: Vector, signs: Vector, factor: float) -> None:
    as_numpy(target)[as_numpy(signs) < 0] *= np.float32(factor)
