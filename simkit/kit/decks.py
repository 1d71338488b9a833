"""What a game tells `simkit cards` about its cards."""

from dataclasses import KW_ONLY, dataclass

from simkit.kit.kinds import Kind, Names


@dataclass(frozen=True)
class Deck:
    """Cards that players hold, for `simkit cards` to measure.

    Args:
        cards: The name of the table whose rows they are, or the enum whose members they are.
        dealt: The event that is noted when a seat is dealt one, or `amount` of them. Only notes before the
            game's first move count.
        uses: The kinds of move that put one to use, and that name it as their item.
        cost: The column that says how dear a card is, if the table has it. In constructed decks, more is
            expected of a dearer card.
    """

    cards: Names
    _: KW_ONLY
    dealt: Kind | None = None
    uses: tuple[Kind, ...] = ()
    cost: str = "cost"


@dataclass(frozen=True)
class EventDeck:
    """Cards that hit everyone, for `simkit cards` to set against a blank one.

    A blank card keeps its `copies`, and has the default in every other cell.

    Args:
        table: The name of the table whose rows they are.
        judged_by: The names of the metrics to judge them by, besides the length of the game.
    """

    table: str
    _: KW_ONLY
    judged_by: tuple[str, ...] = ()
