"""Work on a zone's count of each kind. native/counts.py has a twin of each function, in vector instructions.

The twins read whole blocks of counts, so a zone's memory always ends with a whole block.
"""

from collections.abc import Iterator

from simkit.kit.memory import Array

BLOCK = 16  # counts


def add_up(totals: Array[int], counts: Array[int], kinds: int) -> None:
    """Give each kind the total of its own cards and those of all earlier kinds."""
    total = 0
    for kind in range(kinds):
        total += counts[kind]
        totals[kind] = total


def take_at(totals: Array[int], kinds: int, place: int) -> int:
    """Take the card at a place out of what add_up() made, and give its kind."""
    passed = 0
    for kind in range(kinds):
        if totals[kind] <= place:
            passed += 1
        else:
            totals[kind] -= 1
    return passed


def pour_counts(source: Array[int], target: Array[int], kinds: int) -> None:
    for kind in range(kinds):
        target[kind] += source[kind]
        source[kind] = 0


def kinds_held(counts: Array[int], kinds: int) -> Iterator[int]:
    """For a loop that does not change the counts."""
    return (kind for kind in range(kinds) if counts[kind] > 0)
