"""The errors that simkit raises on purpose."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from typing import Any


class InputError(ValueError):
    """The request is wrong, and no game was played. The command line exits with 2.

    `key` is the name of the argument at fault, such as "games", or None if no one argument is.
    """

    def __init__(self, *args: object, key: str | None = None) -> None:
        super().__init__(*args)
        self.key = key


class RunError(RuntimeError):
    """A game, a policy or the disk failed during the work. The command line exits with 1."""


class Interrupted(KeyboardInterrupt):
    """Ctrl-C ended a run. `result` covers the games finished, and is None if there were none."""

    def __init__(self, result: Any = None) -> None:
        super().__init__()
        self.result = result


@contextmanager
def blaming(key: str | None) -> Iterator[None]:
    """Give this key to any InputError that is raised inside the block without one."""
    try:
        yield
    except InputError as error:
        if error.key is None:
            error.key = key
        raise


def unknown(what: str, name: str, known: Iterable[str]) -> InputError:
    """The error for a name that is not among `known`, with the nearest one as a hint."""
    by_lower = {option.lower(): option for option in known}
    near = get_close_matches(name.lower()[:200], by_lower, n=1)
    hint = f" Did you mean {by_lower[near[0]]!r}?" if near else ""
    options = list(by_lower.values())
    listed = ", ".join(options[:30])
    if len(options) > 30:
        listed += f" and {len(options) - 30} more"
    return InputError(f"unknown {what} {name!r}.{hint} Choose from: {listed or '(there are none)'}.")
