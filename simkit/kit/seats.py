"""Going round the table. engine/native/seats.py has the compiled twins."""

from collections.abc import Iterator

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
