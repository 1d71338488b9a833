"""Gives up on plain Python that has been in one call of an author's function for too long."""

import ctypes
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

from simkit.engine.sites import is_an_authors

PATIENCE_SECONDS = 2.0
_CALLED_BY_THE_ENGINE = {"apply", "setup"}  # the kit's own, for straight-line rules


class _Stuck(BaseException):
    """Not an Exception, so that nothing on the way out takes it for a fault in the game."""


@contextmanager
def unless_stuck() -> Iterator[None]:
    """Leaves the block quietly if it gets stuck."""
    done = threading.Event()
    watcher = threading.Thread(
        target=_watch, args=(threading.get_ident(), sys._getframe(2), done), daemon=True
    )
    watcher.start()
    try:
        try:
            yield
        finally:
            done.set()
            watcher.join()
    except _Stuck:
        pass


def _watch(thread: int, start: FrameType, done: threading.Event) -> None:
    earlier = None
    while not done.wait(PATIENCE_SECONDS):
        call = _outermost_call(sys._current_frames().get(thread), start)
        if call is not None and call is earlier and not _is_in_a_debugger():
            ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(_Stuck))
            return
        earlier = call


def _outermost_call(frame: FrameType | None, start: FrameType) -> FrameType | None:
    found = None
    while frame is not None and frame is not start:
        if is_an_authors(frame.f_code.co_filename) or frame.f_code.co_name in _CALLED_BY_THE_ENGINE:
            found = frame
        frame = frame.f_back
    return found


def _is_in_a_debugger() -> bool:
    """An author who waits at a breakpoint() is not stuck."""
    debugger = sys.modules.get("pdb")
    return debugger is not None and any(
        frame.f_code.co_filename == debugger.__file__ for frame in sys._current_frames().values()
    )
