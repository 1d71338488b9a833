"""Going round the table. engine/native/seats.py has the compiled twins."""

from collections.abc import Iterable, Iterator

from simkit.kit.internal.primitives import inlined
from simkit.kit.records import GameState


def seats_from(state: GameState, first: int) -> Iterator[int]:
    """For a `for` loop: every seat once, clockwise.

    Args:
        state: The game's state.
        first: The seat to start with.
    """
    return ((first + step) % state.players for step in range(state.players))


def rivals_of(state: GameState, seat: int) -> Iterator[int]:
    """For a `for` loop: every other seat once, clockwise from the next.

    Args:
        state: The game's state.
        seat: The seat to leave out.
    """
    return ((seat + step) % state.players for step in range(1, state.players))


@inlined
def leaders(counts: Iterable[int]) -> list[int]:
    """The seats that have the most of something, for a majority. A seat that has none never leads.

    Args:
        counts: How many each seat has, as in `state.troops[place]`.
    """
    found: list[int] = []
    most = 0
    for seat, count in enumerate(counts):
        if count > most:
            most = count
            found.clear()
        if count == most and count > 0:
            found.append(seat)
    return found
