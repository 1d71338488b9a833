"""Random numbers: SplitMix64 (Steele, Lea and Flood, 2014), with its state in a record."""

from typing import TypeVar

from simkit.kit.internal.primitives import checking, inlined, wrapping_add, wrapping_multiply
from simkit.kit.memory import Array
from simkit.kit.records import Int64, Record

T = TypeVar("T")

# Everything is a signed 64-bit integer, because Numba turns signed + unsigned into a float.
_GAMMA = 0x9E3779B97F4A7C15 - 2**64
_FIRST = 0xBF58476D1CE4E5B9 - 2**64
_SECOND = 0x94D049BB133111EB - 2**64
_LOW_32 = 2**32 - 1


class Stream(Record):
    """One source of chance. A game gets its own from `ctx.chance`, and a policy from `me.stream`."""

    _position: Int64
    _ahead: Int64  # the next draw, made early so that a branch on it need not wait


def _shifted(bits: int, by: int) -> int:
    return (bits >> by) & ((1 << (64 - by)) - 1)


def _mix(bits: int) -> int:
    bits = wrapping_multiply(bits ^ _shifted(bits, 30), _FIRST)
    bits = wrapping_multiply(bits ^ _shifted(bits, 27), _SECOND)
    return bits ^ _shifted(bits, 31)


def derive(key: int, number: int) -> int:
    """A new key from a key and a number. Hashed, so that neighbouring numbers share nothing."""
    return _mix(wrapping_add(key ^ number, _GAMMA))


def restart(stream: Stream, key: int) -> None:
    position = wrapping_add(key, _GAMMA)
    stream._position, stream._ahead = position, _mix(position)


def has_been_drawn_on(stream: Stream, key: int) -> bool:
    """Since it was restarted with this key."""
    return stream._position != wrapping_add(key, _GAMMA)


def next_bits(stream: Stream) -> int:
    bits = stream._ahead
    restart(stream, stream._position)
    return bits


def below(stream: Stream, count: int) -> int:
    """A whole number from 0 to count - 1, each exactly as likely (Lemire, 2019).

    Args:
        stream: The source of chance.
        count: How many results there are. A die is `1 + below(stream, 6)`.
    """
    if checking() and not 0 < count < 2**31:
        raise ValueError("below() needs a count from 1 to 2**31 - 1")
    product = _shifted(next_bits(stream), 32) * count
    while product & _LOW_32 < count and product & _LOW_32 < 2**32 % count:
        product = _shifted(next_bits(stream), 32) * count
    return product >> 32


def uniform(stream: Stream) -> float:
    """A fraction from 0 up to, but not including, 1.

    Args:
        stream: The source of chance.
    """
    return _shifted(next_bits(stream), 11) * 2.0**-53


@inlined
def pick(stream: Stream, items: Array[T]) -> T:
    """One of the items, each as likely. It stays among them.

    Args:
        stream: The source of chance.
        items: An Array or a List that is not empty, such as the legal moves.
    """
    return items[below(stream, len(items))]


@inlined
def shuffle(stream: Stream, items: Array[int]) -> None:
    """Put numbers in a random order.

    Args:
        stream: The source of chance.
        items: The Array or List to shuffle, in place.
    """
    for last in range(len(items) - 1, 0, -1):
        other = place_in_a_shuffle(stream, last + 1)
        items[last], items[other] = items[other], items[last]


def place_in_a_shuffle(stream: Stream, count: int) -> int:
    """below() by another name, so that a worked example does not take it for a roll of a die."""
    return below(stream, count)
