"""The one interface through which games are played and learners trained."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import Any, Self

from simkit.runner.interrupts import POLL_SECONDS, CtrlC
from simkit.runner.jobs import Job


class Executor(ABC):
    """Use it in a `with` block, whose end stops all its work. Every form gives the same results."""

    chunk_seconds = 0.05  # long enough to hide the cost of a call, short enough that Ctrl-C loses little

    def __init__(self, workers: int, ctrl_c: CtrlC) -> None:
        self.workers, self.ctrl_c = workers, ctrl_c  # how many calls can run at once

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    @abstractmethod
    def submit(self, job: Job, *arguments: Any) -> Future[Any]:
        """Have a worker that is set up for the job called with these arguments. Calls begin in order."""

    @abstractmethod
    def close(self) -> None:
        """It does not wait for a call that is stuck."""

    def threads_for_each(self, calls: int) -> int:
        """How many threads each of so many calls may use, if they are all that runs."""
        return max(1, self.workers // calls)

    def finished(
        self, futures: Collection[Future[Any]], meanwhile: Callable[[], None] = lambda: None
    ) -> set[Future[Any]]:
        """Waits until some are done. After Ctrl-C it gives none."""
        while not self.ctrl_c.pressed:
            self._attend()
            meanwhile()
            if done := wait(futures, POLL_SECONDS, FIRST_COMPLETED).done:
                return set() if self.ctrl_c.pressed else done
        return set()

    def _attend(self) -> None:  # noqa: B027 (most forms have nothing to do)
        """Whatever must be done on the caller's own thread while it waits."""
