"""Keeps Ctrl-C working during one long call, which compiled code and the compiler would both ignore."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from threading import Thread
from typing import TypeVar

from simkit.engine.contract import Flag

T = TypeVar("T")


def interruptible(work: Callable[[Flag], T]) -> T:
    """Do the work on another thread. Its flag is raised if this one is interrupted."""
    halt = Flag()
    future: Future[T] = Future()

    def do() -> None:
        try:
            future.set_result(work(halt))
        except BaseException as error:
            future.set_exception(error)

    Thread(target=do, name="simkit", daemon=True).start()
    try:
        while not future.done():
            wait([future], timeout=0.05)
    finally:
        halt.raised = True
    return future.result()
