"""Calls back from the rules into Python, for what only Python can do: work on text, and print.

A *task* is a Python function of some words. Translation registers it in each process, under a number that is
the same in all of them, since compiled code is cached.
"""

import threading
from collections.abc import Callable, Sequence

from simkit.kit.internal.primitives import not_inlined
from simkit.kit.runtime.heap import take
from simkit.kit.runtime.memo import recall, remember
from simkit.kit.runtime.primitives import peek, poke
from simkit.kit.text import number_for

_TASKS: dict[int, Callable[[Sequence[int]], int]] = {}


class _Failure(threading.local):
    message = ""


_FAILURE = _Failure()


class RulesError(Exception):
    """Compiled code can raise only fixed messages, so this takes the one that a task has just left."""

    def __init__(self, message: str = "") -> None:
        super().__init__(message or _FAILURE.message)


def leave_message(message: str) -> None:
    """For the next RulesError."""
    _FAILURE.message = message


def register(name: str, task: Callable[[Sequence[int]], int]) -> int:
    _TASKS[number_for(name)] = task
    return number_for(name)


def register_message(name: str, message: str) -> int:
    """For fail()."""

    def refuse(words: Sequence[int]) -> int:
        raise RulesError(message)

    return register(name, refuse)


def run_task(task: int, address: int, count: int) -> int:
    """On the words at that address. The first becomes the result. Gives 1 if the task failed."""
    try:
        poke(address, 0, _TASKS[task]([peek(address, word) for word in range(1, count)]))
    except Exception as error:
        _FAILURE.message = str(error)
        return 1
    return 0


@not_inlined
def perform(call: tuple[int, ...]) -> int:
    """`call` is a task's number, and then its words."""
    address = take(len(call))
    for word in range(len(call)):
        poke(address, word, call[word])
    if run_task(call[0], address, len(call)):
        raise RulesError
    return peek(address, 0)


def look_up(call: tuple[int, ...]) -> int:
    """Likewise, for a task whose result depends only on its words, so that Python is asked once."""
    found = recall(call)
    if found:
        return peek(found, 0)
    result = perform(call)
    remember(call, (result,), 0)
    return result


def fail(message: int) -> None:
    perform((message,))
