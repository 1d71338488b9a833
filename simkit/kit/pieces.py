"""What a game's own view in the studio is made of."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass


@dataclass(frozen=True)
class Piece:
    """An area of the table, a card or a tile in that area, or a token on the card.

    Which of them it is follows from its depth: a game's `board` gives the areas.

    Args:
        name: What is written on it.
        holds: The pieces that lie on it.
        text: Smaller writing, under the name.
        count: How many there are, where that is worth showing.
        colour: A colour as CSS names it, such as "gold" or "#b33".
    """

    name: str
    holds: Sequence[Piece] = ()
    _: KW_ONLY
    text: str = ""
    count: int | None = None
    colour: str = ""
