"""What goes to stderr while games are played."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

from simkit.render.page import printable

AS_LINES = "SIMKIT_PROGRESS_AS_LINES"  # the studio sets this, and reads the lines that begin with it
_IS_DRAWING = ContextVar("is_drawing", default=False)


def announce(text: str) -> None:
    print(printable(text), file=sys.stderr, flush=True)


@cache
def announce_compiling(title: str) -> None:
    announce(f"Compiling {title}. The code is kept for later runs.")


@contextmanager
def progress_bar(total: int, unit: str = "games") -> Iterator[Callable[[int], None]]:
    """Gives a function to call with the number finished. Draws on a terminal only, one bar at a time."""
    if AS_LINES in os.environ:
        yield lambda finished: announce(f"{AS_LINES} {finished / max(1, total):.3f} {unit}")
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
