"""A choice that stays hidden until all have chosen, such as a sealed bid."""

from simkit.kit.chance import Stream, below
from simkit.kit.memory import Array, clear
from simkit.kit.moves import NONE, Moves, item_of, kind_of
from simkit.kit.records import Int64, Record, field
from simkit.kit.sets import members

_WORDS, _BITS = 4, 63
MAX_SEALED = _WORDS * _BITS - 2


class Sealed(Record):
    """One seat's sealed choice. Declare an Array of them for ask(sealed=...), and read one with unseal()."""

    # Each is the item plus one, so that NONE is 0.
    _choice: int = field(seen_by="owner")
    _options: Array[Int64] = field(_WORDS)  # as sets; a redeal picks among them


def seal(sealed: Sealed, choice: int, offered: Moves, or_else: int) -> None:
    clear(sealed)
    sealed._choice = choice + 1
    for move in offered:
        option = 0 if kind_of(move) == or_else else item_of(move) + 1
        if option > MAX_SEALED + 1:
            raise OverflowError("the options of a sealed choice must be from 0 to 250")
        sealed._options[option // _BITS] |= 1 << option % _BITS


def unseal(sealed: Sealed) -> int:
    """Open a sealed choice, which leaves it empty.

    Args:
        sealed: One seat's place in the Array that was given to ask().

    Returns:
        The item that the seat chose, or NONE if it declined or has sealed nothing.
    """
    choice = sealed._choice + NONE
    clear(sealed)
    return choice


def choose_again(sealed: Sealed, stream: Stream) -> None:
    """For a redeal: any of the options that the seat had, each as likely."""
    seen = 0
    for word in range(_WORDS):
        for bit in members(sealed._options[word]):
            seen += 1
            if below(stream, seen) == 0:
                sealed._choice = word * _BITS + bit
