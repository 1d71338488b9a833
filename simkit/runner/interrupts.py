"""Ctrl-C, which compiled code ignores and which must not land in the middle of saving."""

import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from typing import Any, Self, TypeVar

from simkit.engine.contract import Flag

T = TypeVar("T")
POLL_SECONDS = 0.05  # between looks at whether to stop


class CtrlC:
    """Inside its `with` block, Ctrl-C only sets `pressed`, for the work to act on when it is safe."""

    def __init__(self) -> None:
        self.pressed = False
        self.caught: KeyboardInterrupt | None = None  # its traceback shows where uncompiled code was
        self._at_once = False
        self._usual: Any = None

    def __enter__(self) -> Self:
        in_main_thread = threading.current_thread() is threading.main_thread()
        if in_main_thread and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            self._usual = signal.signal(signal.SIGINT, self._press)
        return self

    def __exit__(self, *error: object) -> None:
        if self._usual:
            signal.signal(signal.SIGINT, self._usual)

    def _press(self, number: int, frame: object) -> None:
        self.pressed = True
        if self._at_once:
            self._at_once = False
            raise KeyboardInterrupt

    @contextmanager
    def at_once(self) -> Iterator[None]:
        """For work that can be dropped at any point: Ctrl-C ends this block there and then."""
        try:
            self._at_once = True
            yield
        except KeyboardInterrupt as interrupt:
            self.pressed, self.caught = True, interrupt
        finally:
            self._at_once = False


def begun(call: Callable[[], T]) -> Future[T]:
    """Make a call on a thread that can be left behind."""
    future: Future[T] = Future()

    def do() -> None:
        try:
            future.set_result(call())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=do, name="simkit", daemon=True).start()
    return future


def interruptible(work: Callable[[Flag], T]) -> T:
    """Make one long call on another thread. Its flag is raised if this one is interrupted."""
    halt = Flag()
    future = begun(lambda: work(halt))
    try:
        while not future.done():
            wait([future], timeout=POLL_SECONDS)
    finally:
        halt.raised = True
    return future.result()
