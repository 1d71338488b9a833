"""A move is one integer: its kind, the item that it names, an amount or target, and perhaps a third thing."""

from typing import TypeAlias

from simkit.kit.internal.primitives import checking
from simkit.kit.memory import List, shorten

MAX_MOVES = 2**16 + 64  # every item of one kind, and a few other moves
NONE = -1  # no card, no seat or no move
Moves: TypeAlias = List[int]
_LOW_16 = 2**16 - 1
_IS_NEGATIVE = 2**15  # the sign of the item, which lies above the kind
_HAS_OTHER = 2**14  # the bit above the kind. If it is set, a third thing takes half of the amount's bits


def move_of(kind: int, item: int = 0, amount: int = 0, other: int = NONE) -> int:
    """A move, as one integer. In the rules, a unit stands for its number.

    Args:
        kind: One of the game's `actions`.
        item: What it names, such as a card, from -65,536 to 65,535.
        amount: How many, or a target such as a seat.
        other: A third thing that it names. That and the amount are then from 0 to 32,767.
    """
    if checking() and not (-_LOW_16 - 1 <= item <= _LOW_16 and -(2**31) <= amount < 2**31):
        raise OverflowError("a move holds an item from -65,536 to 65,535, and a 32-bit amount")
    move = kind | item >> 1 & _IS_NEGATIVE | (item & _LOW_16) << 16
    if other == NONE:
        return move | amount << 32
    if checking() and not (0 <= amount < 2**15 and 0 <= other < 2**15):
        raise OverflowError("in a move that names three things, the last two are from 0 to 32,767")
    return move | _HAS_OTHER | other << 32 | amount << 48


def append_if(moves: Moves, move: int, legal: bool) -> None:
    """`if legal: moves.append(move)`, without a branch for the processor to guess wrong.

    Args:
        moves: The list that `legal` is filling.
        move: The move to offer.
        legal: Whether to offer it.
    """
    moves.append(move)
    shorten(moves, not legal)


def is_among(moves: Moves, move: int) -> bool:
    """Whether a move is on offer.

    Args:
        moves: The legal moves.
        move: The one to look for.
    """
    found = False
    for offered in moves:
        found |= offered == move
    return found


def kind_of(move: int) -> int:
    """Which of the game's `actions` a move is.

    Args:
        move: As move_of() made it.
    """
    return move & _HAS_OTHER - 1


def item_of(move: int) -> int:
    """What a move names, such as a card.

    Args:
        move: As move_of() made it.
    """
    return (move >> 16 & _LOW_16) - 2 * (move & _IS_NEGATIVE)


def amount_of(move: int) -> int:
    """A move's amount, or its target.

    Args:
        move: As move_of() made it.
    """
    return move >> (48 - 16 * (move & _HAS_OTHER == 0))


def other_of(move: int) -> int:
    """The third thing that a move names, or NONE.

    Args:
        move: As move_of() made it.
    """
    return move >> 32 & _LOW_16 if move & _HAS_OTHER and move != NONE else NONE


# These are quicker, and take the place of those above in a game with no negative item and no third thing.


def plain_move_of(kind: int, item: int = 0, amount: int = 0, other: int = NONE) -> int:
    if checking() and not (0 <= item <= _LOW_16 and -(2**31) <= amount < 2**31):
        raise OverflowError("a move that names its item holds one from 0 to 65,535, and a 32-bit amount")
    return kind | item << 16 | amount << 32


def plain_item_of(move: int) -> int:
    return move >> 16 & _LOW_16


def plain_amount_of(move: int) -> int:
    return move >> 32
