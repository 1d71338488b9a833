"""Progress: on stderr, or to the callbacks of a front end."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import NamedTuple

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

from simkit.render.page import printable


class Listener(NamedTuple):
    on_message: Callable[[str], None]
    on_progress: Callable[[float, str], None]  # the share that is done, and of what


_LISTENER = ContextVar[Listener | None]("listener", default=None)
_IS_DRAWING = ContextVar("is_drawing", default=False)


@contextmanager
def reporting_to(listener: Listener) -> Iterator[None]:
    """In place of stderr, for all that this thread starts within the block."""
    token = _LISTENER.set(listener)
    try:
        yield
    finally:
        _LISTENER.reset(token)


def announce(text: str) -> None:
    if listener := _LISTENER.get():
        listener.on_message(printable(text))
    else:
        print(printable(text), file=sys.stderr, flush=True)


@cache
def announce_compiling(title: str) -> None:
    announce(f"Compiling {title}. The code is kept for later runs.")


@contextmanager
def progress_bar(total: int, unit: str = "games") -> Iterator[Callable[[int], None]]:
    """Gives a function to call with the number finished. Draws on a terminal only, one bar at a time."""
    if listener := _LISTENER.get():
        yield lambda finished: listener.on_progress(finished / max(1, total), unit)
        return
    if _IS_DRAWING.get() or not (sys.stderr and sys.stderr.isatty()):
        yield lambda finished: None
        return
    count = TextColumn("{task.completed:,.0f} of {task.total:,.0f} " + unit)
    bar = Progress(
        BarColumn(),
        count,
        TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )
    task = bar.add_task("", total=total)
    token = _IS_DRAWING.set(True)
    try:
        with bar:
            yield lambda finished: bar.update(task, completed=finished)
    finally:
        _IS_DRAWING.reset(token)
