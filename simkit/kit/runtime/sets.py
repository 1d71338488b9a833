"""A set of anything but records, as a list in ascending order.

Most sets are small, and that is quicker than hashing.
"""

from simkit.kit.runtime.containers import push
from simkit.kit.runtime.heap import ITEMS, LENGTH
from simkit.kit.runtime.primitives import peek, poke


def _compared(items: int, start: int, member: tuple[int, ...]) -> int:
    """Negative if the item there comes before the member, and 0 if it is the same."""
    order = 0
    for word in range(len(member) - 1, -1, -1):
        held = peek(items, start + word)
        order = order if held == member[word] else -1 if held < member[word] else 1
    return order


def _place_for(members: int, member: tuple[int, ...]) -> int:
    """How many come before it. The search has no branch to guess wrong."""
    items, first, count = peek(members, ITEMS), 0, peek(members, LENGTH)
    while count > 0:
        half = count >> 1
        first += (count - half) * (_compared(items, (first + half) * len(member), member) < 0)
        count = half
    return first


def _is_at(members: int, place: int, member: tuple[int, ...]) -> bool:
    return place < peek(members, LENGTH) and _compared(peek(members, ITEMS), place * len(member), member) == 0


def find_member(members: int, member: tuple[int, ...]) -> int:
    """Its place, or -1."""
    place = _place_for(members, member)
    return place if _is_at(members, place, member) else -1


def add_member(members: int, member: tuple[int, ...]) -> None:
    place, width = _place_for(members, member), len(member)
    if _is_at(members, place, member):
        return
    push(members, member, True)
    items = peek(members, ITEMS)
    for word in range(width):
        carried = member[word]
        for later in range(place, peek(members, LENGTH)):
            held = peek(items, later * width + word)
            poke(items, later * width + word, carried)
            carried = held
