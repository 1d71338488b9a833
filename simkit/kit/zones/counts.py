"""Work on a zone's count of each kind. native/counts.py has a twin of each function, in vector instructions.

The twins read whole blocks of counts, so a zone's memory always ends with a whole block.
"""

from simkit.kit.memory import Array

BLOCK = 16  # counts


def take_at(counts: Array[int], kinds: int, place: int) -> int:
    """Take out the card at this place, were they all laid out in the order of their kinds. Gives its kind."""
    for kind in range(kinds):
        place -= counts[kind]
        if place < 0:
            counts[kind] -= 1
            return kind
    return kinds


def pour_counts(source: Array[int], target: Array[int], kinds: int) -> None:
    for kind in range(kinds):
        target[kind] += source[kind]
        source[kind] = 0
