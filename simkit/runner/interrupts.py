"""Ctrl-C, which compiled code ignores and which must not land in the middle of saving."""

import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from typing import Any, Self, TypeVar

from simkit.engine.contract import Flag
from simkit.errors import Interrupted

T = TypeVar("T")
POLL_SECONDS = 0.05  # between looks at whether to stop
_STOP = ContextVar[threading.Event | None]("stop", default=None)


@contextmanager
def stopped_by(event: threading.Event) -> Iterator[None]:
    """For a front end with no terminal. Within the block, setting the event is as good as Ctrl-C."""
    token = _STOP.set(event)
    try:
        yield
    finally:
        _STOP.reset(token)


class CtrlC:
    """Inside its `with` block, Ctrl-C only sets `pressed`, for the work to act on when it is safe."""

    def __init__(self) -> None:
        self._is_pressed, self._stop = False, _STOP.get()
        self.caught: KeyboardInterrupt | None = None  # its traceback shows where uncompiled code was
        self._at_once = False
        self._usual: Any = None

    @property
    def pressed(self) -> bool:
        return self._is_pressed or self.is_from_a_front_end

    @property
    def is_from_a_front_end(self) -> bool:
        """Its user has asked for the work to be dropped, and waits for nothing."""
        return bool(self._stop and self._stop.is_set())

    def __enter__(self) -> Self:
        in_main_thread = threading.current_thread() is threading.main_thread()
        if in_main_thread and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            self._usual = signal.signal(signal.SIGINT, self._press)
        return self

    def __exit__(self, *error: object) -> None:
        if self._usual:
            signal.signal(signal.SIGINT, self._usual)

    def _press(self, number: int, frame: object) -> None:
        self._is_pressed = True
        if self._at_once:
            self._at_once = False
            raise KeyboardInterrupt

    @contextmanager
    def listening_again(self) -> Iterator[Self]:
        """For a last piece of work after Ctrl-C, which only another stops."""
        self._is_pressed = False
        try:
            yield self
        finally:
            self._is_pressed = True

    @contextmanager
    def at_once(self) -> Iterator[None]:
        """For work that can be dropped at any point: Ctrl-C ends this block there and then."""
        try:
            self._at_once = True
            yield
        except KeyboardInterrupt as interrupt:
            self._is_pressed, self.caught = True, interrupt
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

    threading.Thread(target=copy_context().run, args=(do,), name="simkit", daemon=True).start()
    return future


def interruptible(work: Callable[[Flag], T]) -> T:
    """Make one long call on another thread. Its flag is raised if this one is interrupted."""
    halt, stop = Flag(), _STOP.get()
    future = begun(lambda: work(halt))
    try:
        while not future.done():
            if stop and stop.is_set():
                raise Interrupted
            wait([future], timeout=POLL_SECONDS)
    finally:
        halt.raised = True
    return future.result()
