"""Sets of up to 63 small numbers, such as seats or kinds of card, as the bits of one integer."""

from collections.abc import Iterator

from simkit.kit.internal.primitives import checking


def has(bits: int, member: int) -> bool:
    """Whether a number is in a set.

    Args:
        bits: The set, with bit 0 for the number 0, bit 1 for 1, and so on.
        member: The number.
    """
    if checking() and not 0 <= member < 64:
        raise ValueError("a set of bits holds the numbers from 0 to 62; for more, use a set()")
    return bits >> member & 1 == 1


def size_of(bits: int) -> int:
    """How many numbers are in a set.

    Args:
        bits: The set.
    """
    return bits.bit_count()


def members(bits: int) -> Iterator[int]:
    """The numbers in a set from the lowest up, for a `for` loop.

    Args:
        bits: The set.
    """
    if bits < 0:
        raise ValueError("a set cannot be negative: after ~, use & with a set of all the members")
    return (member for member in range(bits.bit_length()) if bits >> member & 1)


def lowest(bits: int) -> int:
    """The smallest member of a set that is not empty."""
    return size_of((bits & -bits) - 1)
