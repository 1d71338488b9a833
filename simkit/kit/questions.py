"""What straight-line rules call. simkit rewrites each such call, so these bodies run only by mistake."""

from collections.abc import Iterator
from typing import Any, NoReturn

from simkit.kit.memory import Array
from simkit.kit.moves import NONE
from simkit.kit.records import GameState, Record, field
from simkit.kit.sealed import Sealed

MAX_ABOUT = 3
_OUT_OF_PLACE = "only a game's `play`, and the functions that it calls by name, can ask or end the game"


class Question(Record):
    """What is being asked, as the rules gave it to ask() or ask_move(). Every seat can see it."""

    label: int
    about: Array[int] = field(MAX_ABOUT)


def ask(
    seat: int,
    kind: int,
    options: Any,
    *,
    amount: int = 0,
    or_else: int = NONE,
    if_none: int = NONE,
    sealed: Array[Sealed] | None = None,
    label: int | None = None,
    about: int | tuple[int, ...] = (),
) -> Any:
    """Ask a seat to choose one item, such as a card, a seat or a number, and wait for the answer.

    Args:
        seat: Who decides. It need not be their turn.
        kind: The kind of move that the choice is, from the game's `actions`.
        options: The items on offer: a zone, a range, a tuple, an Array, a comprehension, or a call of a
            function that yields them.
        amount: The amount of each of the moves, for their text.
        or_else: The kind of move that declines, if the choice is optional.
        if_none: A kind of move that is made if there is nothing to choose from, for replays to tell.
        sealed: An Array of Sealed, one for each seat. The answer is kept there, hidden until unseal().
        label: A number that tells policies which question this is. Default: the kind.
        about: Up to three more numbers for policies.

    Returns:
        The item, or NONE if the seat declined or there was nothing to choose from.
    """
    raise RuntimeError(_OUT_OF_PLACE)


def ask_move(
    seat: int, *options: Any, if_none: int = NONE, label: int = NONE, about: int | tuple[int, ...] = ()
) -> int:
    """Ask a seat to choose among moves of any kinds, and wait for the answer.

    Args:
        seat: Who decides. It need not be their turn.
        options: Each is a move, a comprehension of moves, or a call of a function that yields them. A kind
            of move stands for that move with no item. NONE is left out, as in `HOLD if total else NONE`.
        if_none: The move that is made if there is nothing to choose from.
        label: A number that tells policies which question this is.
        about: Up to three more numbers for policies.

    Returns:
        The move. With nothing to choose from, that is `if_none`.
    """
    raise RuntimeError(_OUT_OF_PLACE)


def turns(state: GameState, first: int = 0) -> Iterator[int]:
    """For a `for` loop: each seat in turn, round and round, until the rules leave the loop.

    Args:
        state: The game's state. Its `turn` goes up by one each time.
        first: The seat that starts.
    """
    raise RuntimeError(_OUT_OF_PLACE)


def end_game() -> NoReturn:
    """End the game at once, from however deep in the rules. Returning from `play` ends it too."""
    raise RuntimeError(_OUT_OF_PLACE)


def question(state: Any) -> Question:
    """For a policy: the question that it is being asked, in a game that is written with `play`.

    Args:
        state: The game's state.
    """
    asked: Question = state._flow.question
    return asked
