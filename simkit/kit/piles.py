"""Piles, hands and bags, kept as a count for each kind of card.

A pile has no order: each draw picks at random from what is left, which is the same as drawing
from a shuffled pile. So nothing is shuffled, and no state holds the future.
"""

from simkit.kit.chance import Stream, below
from simkit.kit.internal.primitives import checking
from simkit.kit.memory import Array

_SHORT_PILE = 4  # kinds


def draw(stream: Stream, pile: Array[int], size: int) -> int:
    """Take a random card out of a pile, and return its kind.

    Args:
        stream: The source of chance.
        pile: The count of each kind of card.
        size: How many cards it holds, which must be at least 1.
    """
    if checking() and size != sum(pile):
        raise ValueError("draw() was given a size that is not the number of cards in the pile")
    place = below(stream, size)
    kind = 0
    # Counting rather than stopping early leaves the processor no branch to guess wrong.
    # A long pile is mostly spare room, though, so it does look up now and then.
    for earlier in range(len(pile) - 1):
        if earlier % 28 == 27 and place < 0:
            break
        place -= pile[earlier]
        kind += place >= 0
    if len(pile) <= _SHORT_PILE:
        # The next draw then need not wait to learn which count was written.
        for each in range(len(pile)):
            pile[each] -= each == kind
    else:
        pile[kind] -= 1
    return kind


def deal(stream: Stream, pile: Array[int], hand: Array[int], count: int) -> None:
    """Move random cards from a pile to a hand.

    Args:
        stream: The source of chance.
        pile: The count of each kind of card. It must hold enough.
        hand: The counts to add them to.
        count: How many to move.
    """
    size = sum(pile)
    for dealt in range(count):
        hand[draw(stream, pile, size - dealt)] += 1


def redeal(stream: Stream, deck: Array[int], hands: Array[Array[int]], seat: int) -> None:
    """For `resample`: shuffle every hand but one seat's into the deck, and deal each as many again.

    Args:
        stream: The source of chance that `resample` was given.
        deck: The count of each kind of card in the deck.
        hands: Such counts for each seat.
        seat: The seat that keeps its hand.
    """
    for other in range(len(hands)):
        if other != seat:
            hands[other][0] = move_all(hands[other], deck)  # the empty hand keeps its size meanwhile
    for other in range(len(hands)):
        if other != seat:
            size, hands[other][0] = hands[other][0], 0
            deal(stream, deck, hands[other], size)


def move_all(source: Array[int], target: Array[int]) -> int:
    """Move every card from one pile to another, and return how many there were.

    Args:
        source: The count of each kind of card. It ends up empty.
        target: The counts to add them to.
    """
    moved = 0
    for kind in range(len(source)):
        moved += source[kind]
        target[kind] += source[kind]
        source[kind] = 0
    return moved
