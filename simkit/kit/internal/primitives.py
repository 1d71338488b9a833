"""What Python and compiled code must do in different ways. engine/native/ holds each one's twin."""

from collections.abc import Callable
from typing import Any, TypeVar

F = TypeVar("F", bound=Callable[..., Any])


def _signed(value: int) -> int:
    return (value + 2**63) % 2**64 - 2**63


def wrapping_add(a: int, b: int) -> int:
    return _signed(a + b)


def wrapping_multiply(a: int, b: int) -> int:
    return _signed(a * b)


def wrapping_shift(bits: int, by: int) -> int:
    """To the left, by the lowest six bits of `by`."""
    return _signed(bits << (by & 63))


def checking() -> bool:
    """False only in the fast build, which drops whatever this guards."""
    return True


def auditing() -> bool:
    """True only under `simkit check` and uncompiled, for tests that are too slow to make in every game."""
    return True


def not_inlined(function: F) -> F:
    """A decorator that compiles a function once, and not into each of its callers.

    Args:
        function: One that is large, or rarely called.
    """
    vars(function)["not_inlined"] = True
    return function


def like_an_authors(function: F) -> F:
    """For a function of the kit that calls the author's, and so must be translated with them."""
    vars(function)["is_like_an_authors"] = True
    return function


def inlined(function: F) -> F:
    """For a function of the kit that is translated where the rules call it, as if it were written there."""
    vars(function)["is_inlined"] = True
    return function
