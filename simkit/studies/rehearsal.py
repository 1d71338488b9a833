"""Lets an experiment check a command without running it: the command stops once it has read its arguments."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import Any

_IS_REHEARSING = ContextVar("is_rehearsing", default=False)


class _Stop(BaseException):
    pass


def stop_if_rehearsing(plan: Any = None) -> None:
    """Every command that plays or writes calls this first."""
    if _IS_REHEARSING.get():
        raise _Stop(plan)


def rehearse(command: Callable[[], object]) -> Any:
    """What the command would play, or None."""
    token = _IS_REHEARSING.set(True)
    try:
        command()
    except _Stop as stop:
        return stop.args[0]
    finally:
        _IS_REHEARSING.reset(token)
    return None
