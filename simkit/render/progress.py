"""What goes to stderr while games are played."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

from simkit.render.page import harmless


def announce(text: str) -> None:
    print(harmless(text), file=sys.stderr, flush=True)


def announce_compiling(title: str) -> None:
    announce(f"Compiling {title}. The code is kept for later runs.")


@contextmanager
def progress_bar(games: int) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with the games finished. Draws on a terminal only."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield lambda finished: None
        return
    count = TextColumn("{task.completed:,.0f} of {task.total:,.0f} games")
    bar = Progress(
        BarColumn(),
        count,
        TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )
    task = bar.add_task("", total=games)
    with bar:
        yield lambda finished: bar.update(task, completed=finished)
