"""Games and policies by name. Defining one is enough to register it."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

# By (game, None) or (game, policy); a later definition replaces an earlier one, as in a notebook.
DEFINED: dict[tuple[str | None, str | None], Any] = {}
_COLLECTED: ContextVar[list[Any] | None] = ContextVar("collected", default=None)


def register(game: str | None, policy: str | None, definition: Any) -> None:
    collected = _COLLECTED.get()
    if collected is None:
        DEFINED[game, policy] = definition
    else:
        collected.append(definition)


@contextmanager
def collecting() -> Iterator[list[Any]]:
    """Keeps what is defined meanwhile out of DEFINED, so that one plug-in cannot meet another."""
    collected: list[Any] = []
    token = _COLLECTED.set(collected)
    try:
        yield collected
    finally:
        _COLLECTED.reset(token)
