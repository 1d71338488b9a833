"""Long work, on a thread of its own, which the page follows and can stop."""

import secrets
import threading
from collections.abc import Callable
from typing import Any, Literal

from simkit.errors import InputError, Interrupted, RunError
from simkit.render.page import printable
from simkit.render.progress import Listener, reporting_to
from simkit.runner.interrupts import begun, stopped_by

ALL_GAMES = "games in all"
_OF_THE_WHOLE = ("sections", ALL_GAMES)
_MOST_KEPT = 64  # pieces of work. Beyond that the oldest is stopped, since its page has surely gone.


def message_of(error: Exception) -> str:
    is_ours = isinstance(error, InputError | RunError)
    return printable(str(error) if is_ours else f"{type(error).__name__}: {error}")


class Work:
    """`do` is given this object, and may set its `answer` more than once on the way."""

    def __init__(self, do: Callable[["Work"], Any]) -> None:
        self.key = secrets.token_hex(6)
        self.state: Literal["running", "done", "cancelled", "failed"] = "running"
        self.answer: Any = None
        self.message = ""  # the latest that it announced, or why it failed
        self.shares: dict[str, float] = {}  # that are done, by what they are of; the latest last
        self._stop = threading.Event()
        begun(lambda: self._do(do))

    def _do(self, do: Callable[["Work"], Any]) -> None:
        try:
            with reporting_to(Listener(self._note, self.advance)), stopped_by(self._stop):
                self.answer = do(self)
            self.state = "done"
        except Interrupted:
            self.state = "cancelled"
        except Exception as error:
            self.message, self.state = message_of(error), "failed"

    def _note(self, message: str) -> None:
        self.message = message

    def advance(self, share: float, unit: str) -> None:
        whole = {key: value for key, value in self.shares.items() if key in _OF_THE_WHOLE}
        # One batch of games among many says nothing of how far the whole has got.
        self.shares = whole if whole and unit == "games" else whole | {unit: share}

    def cancel(self) -> None:
        """It is still running until it has let go of what it holds."""
        self._stop.set()

    def as_data(self) -> dict[str, Any]:
        state = self.state  # read first, since the answer is set before it
        return {
            "work": self.key,
            "state": state,
            "message": self.message,
            "shares": self.shares,
            "answer": self.answer,
        }


class Works:
    """All that the studio's pages have begun."""

    def __init__(self) -> None:
        self._by_key: dict[str, Work] = {}
        self._lock = threading.Lock()

    def begin(self, do: Callable[[Work], Any]) -> Work:
        work = Work(do)
        with self._lock:
            self._by_key[work.key] = work
            if len(self._by_key) > _MOST_KEPT:
                ended = [key for key, each in self._by_key.items() if each.state != "running"]
                self._by_key.pop([*ended, *self._by_key][0]).cancel()
        return work

    def named(self, key: str) -> Work:
        if key not in self._by_key:
            raise InputError("the studio no longer has that piece of work. Load the page again")
        return self._by_key[key]

    def cancel_all(self) -> None:
        with self._lock:
            for work in self._by_key.values():
                work.cancel()
