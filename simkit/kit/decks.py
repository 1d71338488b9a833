"""What a game tells `simkit cards` about its cards."""

from dataclasses import KW_ONLY, dataclass

from simkit.kit.kinds import Kind, Names


@dataclass(frozen=True)
class Deck:
    """Cards that players hold: the rows of a table, or the members of an enum.

    `dealt` is the event noted when a seat is dealt one, or `amount` of them. Only notes before the game's
    first move count.
    `uses` are the kinds of move that put one to use, and that name it as their item.
    """

    cards: Names
    _: KW_ONLY
    dealt: Kind | None = None
    uses: tuple[Kind, ...] = ()


@dataclass(frozen=True)
class EventDeck:
    """Cards that hit everyone: the rows of a table, each taken out in turn by setting `copies` to 0.

    They are judged by the length of the game, and by the metrics named in `judged_by`.
    """

    table: str
    _: KW_ONLY
    judged_by: tuple[str, ...] = ()
