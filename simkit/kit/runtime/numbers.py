"""Arithmetic whose machine instructions would not give what Python does."""

import math

from simkit.kit.internal.primitives import checking, wrapping_shift
from simkit.kit.runtime.primitives import TOO_LARGE
from simkit.kit.sets import size_of

_NEGATIVE_SHIFT = "negative shift count"
_NEGATIVE_POWER = "a whole number to a negative power is a fraction, so write the base as one, as in 2.0 ** n"
_LARGEST = 2**63 - 1
_INEXACT = (
    "a number that is sometimes whole and sometimes a fraction is exact only up to 2**53; keep it whole"
)


def shift_right(bits: int, by: int) -> int:
    if checking() and by < 0:
        raise ValueError(_NEGATIVE_SHIFT)
    return bits >> min(by, 63)


def low_bits(bits: int, by: int) -> int:
    """The lowest 64 bits of `bits << by`."""
    return wrapping_shift(bits, by) if by < 64 else 0


def loses_bits(bits: int, by: int) -> bool:
    if checking() and by < 0:
        raise ValueError(_NEGATIVE_SHIFT)
    return low_bits(bits, by) >> min(by, 63) != bits


def fitting(bits: int, has_lost_some: bool) -> int:
    if checking() and has_lost_some:
        raise OverflowError(TOO_LARGE)
    return bits


def power(base: int, exponent: int) -> int:
    if checking() and exponent < 0:
        raise ValueError(_NEGATIVE_POWER)
    if -1 <= base <= 1 and exponent > 0:
        return base if exponent & 1 else base * base
    result = 1
    for _ in range(exponent):
        if abs(result) > _LARGEST // abs(base):
            raise OverflowError(TOO_LARGE)
        result *= base
    return result


def real_power(base: float, exponent: float) -> float:
    if checking() and base < 0 and exponent != int(exponent):
        raise ValueError("a negative number to a fractional power is no real number")
    if checking() and base == 0 and exponent < 0:
        raise ZeroDivisionError("0 cannot be raised to a negative power")
    return float(base**exponent)


def exact(number: float) -> float:
    """Where Python may hold it as a whole number, to the last digit."""
    if checking() and 2.0**53 <= abs(number) < math.inf:
        raise OverflowError(_INEXACT)
    return number


def bit_count(bits: int) -> int:
    return size_of(abs(bits))


def bit_length(bits: int) -> int:
    length = 0
    while abs(bits) >> length:
        length += 1
    return length


def finite(number: float) -> float:
    """Before it is made a whole number."""
    if checking() and not abs(number) < 2.0**63:
        raise OverflowError(TOO_LARGE)
    return number


def real(number: float) -> float:
    """After a function of `math`, which in Python would refuse what has no answer."""
    if checking() and not abs(number) < math.inf:
        raise ValueError("math domain error")
    return number


def range_length(start: int, stop: int, step: int) -> int:
    if checking() and step == 0:
        raise ValueError("range() arg 3 must not be zero")
    return max(0, (stop - start + step - (1 if step > 0 else -1)) // step)
