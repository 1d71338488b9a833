"""Helper processes, for threads whose work is so much in Python that they would queue for its lock.

A helper only ever does what its thread could have done, with the same result. So when one fails, for
whatever reason, the thread does the work itself, and any real error is raised from there.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import wait
from contextlib import suppress
from typing import Any

from simkit.engine import cache
from simkit.engine.contract import Flag
from simkit.runner.interrupts import POLL_SECONDS, begun

FEWEST_THREADS = 4  # fewer seldom meet at the lock
BUSY_LOCK = 0.5  # threads that would hold it for less of the time between them need no help
MOST_HELPERS = 16  # each takes about 200 MB
SECONDS_ALONE = 2.0  # before any is asked for, since one takes over a second to start
IDLE_SECONDS = 10.0  # and then it ends
_SECONDS_TO_END = 5.0

SetUp = Callable[[bytes], Callable[..., Any]]


class NoHelpError(Exception):
    """No helper is free, or it could not do the work, or the halt flag was raised."""


class _Helper:
    def __init__(self) -> None:
        path = [each for each in sys.path if isinstance(each, str)]  # as imports do
        ours = {"PYTHONPATH": os.pathsep.join(path), "SIMKIT_CACHE_DIR": str(cache.root().parent)}
        one_core = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "simkit.runner.serving"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | ours | one_core,
        )
        self.parcel: bytes | None = None  # what it is set up for
        self.timer: threading.Timer | None = None  # which runs while it is idle

    def ask(self, set_up: SetUp, parcel: bytes, arguments: tuple[Any, ...]) -> Any:
        requests, replies = self._process.stdin, self._process.stdout
        assert requests and replies
        pickle.dump((set_up, None if parcel == self.parcel else parcel, arguments), requests)
        requests.flush()
        self.parcel = parcel
        return pickle.load(replies)

    def dismiss(self) -> None:
        """It ends as soon as its input does, even in the middle of some work."""
        assert self._process.stdin and self._process.stdout
        with suppress(OSError):
            self._process.stdin.close()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_SECONDS_TO_END)
        self._process.kill()  # a forked copy of this process may be holding its input open
        self._process.wait()
        self._process.stdout.close()


_IDLE: list[_Helper] = []
_BUSY: list[_Helper] = []
_LISTS = threading.Lock()


def by_a_helper(set_up: SetUp, parcel: bytes, arguments: tuple[Any, ...], halt: Flag) -> Any:
    """`set_up(parcel)(*arguments)`, in another process, which keeps what it has set up for the next call."""
    helper = _borrow(parcel)
    reply = begun(lambda: helper.ask(set_up, parcel, arguments))
    while not reply.done() and not halt.raised:
        wait([reply], timeout=POLL_SECONDS)
    if not reply.done() or reply.exception():
        with _LISTS:
            _BUSY.remove(helper)
        begun(helper.dismiss)
        raise NoHelpError
    _give_back(helper)
    return reply.result()


def _borrow(parcel: bytes) -> _Helper:
    with _LISTS:
        if _IDLE:
            helper = next((each for each in _IDLE if each.parcel == parcel), _IDLE[0])
            _IDLE.remove(helper)
            assert helper.timer
            helper.timer.cancel()
        elif len(_BUSY) >= MOST_HELPERS or getattr(sys, "frozen", False):  # a frozen program is no Python
            raise NoHelpError
        else:
            helper = _Helper()
        _BUSY.append(helper)
        return helper


def _give_back(helper: _Helper) -> None:
    with _LISTS:
        _BUSY.remove(helper)
        _IDLE.append(helper)
        helper.timer = threading.Timer(IDLE_SECONDS, _dismiss_if_idle, [helper])
        helper.timer.daemon = True
        helper.timer.start()


def _dismiss_if_idle(helper: _Helper) -> None:
    with _LISTS:
        if helper not in _IDLE:
            return
        _IDLE.remove(helper)
    helper.dismiss()


def _forget_all() -> None:
    """A forked copy of this process must not talk to the same helpers."""
    _IDLE.clear()
    _BUSY.clear()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_forget_all)
