"""Sets of up to 63 small numbers, such as seats or kinds of card, as the bits of one integer."""

from collections.abc import Iterator


def has(bits: int, member: int) -> bool:
    return bits >> member & 1 == 1


def size_of(bits: int) -> int:
    return bits.bit_count()


def members(bits: int) -> Iterator[int]:
    """From the lowest up, for a `for` loop."""
    if bits < 0:
        raise ValueError("a set cannot be negative: after ~, use & with a set of all the members")
    return (member for member in range(bits.bit_length()) if bits >> member & 1)
