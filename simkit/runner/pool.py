"""Plays a match on several threads, and hands the chunks over in the order of their games."""

import os
import threading
import time
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from types import TracebackType
from typing import Self

from simkit.engine.build import Build, Mode
from simkit.engine.contract import Flag
from simkit.engine.match import Match
from simkit.engine.workspace import Chunk, Workspace
from simkit.runner.interrupts import CtrlC

CHUNK_SECONDS = 0.05  # long enough to hide the cost of a call, short enough that Ctrl-C loses little
MAX_CHUNK_GAMES = 2**16  # with rows kept, this bounds the memory in flight
_POLL_SECONDS = 0.05
_GRACE_SECONDS = 0.25


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Pool:
    """Iterate over it in a `with` block. Ctrl-C ends the iteration early.

    It plays blocks up to the last of `stops`, and a chunk ends at each of them.
    """

    def __init__(
        self,
        match: Match,
        build: Build,
        stops: Sequence[int],
        threads: int,
        ctrl_c: CtrlC,
        *,
        keep_rows: bool = False,
        chunk_blocks: int | None = None,
    ) -> None:
        self._match, self._build, self._stops, self._ctrl_c = match, build, stops, ctrl_c
        self._keep_rows, self._chunk_blocks = keep_rows, chunk_blocks
        self._thread_count = min(threads, stops[-1])
        self._threads: list[threading.Thread] = []
        self._halt = Flag()
        self._changed = threading.Condition()
        self._claimed = 0
        self._finished: dict[int, Chunk | BaseException] = {}  # by first block
        self._broken: BaseException | None = None
        self._started: float | None = None
        self.seconds = 0.0  # of playing and tallying, without compilation

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: TracebackType | None) -> None:
        with self._changed:
            self._halt.raised = True
            self._changed.notify_all()
        # A thread that is compiling, or is stuck in a policy, is left behind: it is a daemon.
        deadline = time.monotonic() + _GRACE_SECONDS
        for thread in self._threads:
            thread.join(max(0.0, deadline - time.monotonic()))

    def __iter__(self) -> Iterator[Chunk]:
        # A debugger stops only in the thread that it was started in.
        chunks = self._play_here() if self._build.mode is Mode.UNCOMPILED else self._collect()
        for chunk in chunks:
            self.seconds = time.perf_counter() - (self._started or 0.0)
            yield chunk

    def _play_here(self) -> Iterator[Chunk]:
        outcomes = self._play()
        while not self._ctrl_c.pressed:
            outcome = None
            with self._ctrl_c.at_once():  # the game may be in an endless loop
                _, outcome = next(outcomes, (0, None))
            if isinstance(outcome, BaseException):
                raise outcome
            if outcome is None:
                return
            yield outcome

    def _collect(self) -> Iterator[Chunk]:
        for _ in range(self._thread_count):
            self._threads.append(threading.Thread(target=self._work, name="simkit", daemon=True))
            self._threads[-1].start()
        block = 0
        while block < self._stops[-1] and not self._ctrl_c.pressed:
            with self._changed:
                while block not in self._finished:
                    if self._ctrl_c.pressed:
                        return
                    if self._broken:
                        raise self._broken
                    self._changed.wait(_POLL_SECONDS)
                outcome = self._finished.pop(block)
                self._changed.notify_all()
            # Raised in order, so that the error reported is always that of the earliest game.
            if isinstance(outcome, BaseException):
                raise outcome
            block += outcome.tally.blocks
            yield outcome

    def _work(self) -> None:
        try:
            for first, outcome in self._play():
                with self._changed:
                    self._finished[first] = outcome
                    self._changed.notify_all()
                    while len(self._finished) > 4 * self._thread_count and not self._halt.raised:
                        self._changed.wait(_POLL_SECONDS)
        except BaseException as error:
            self._broken = error

    def _play(self) -> Iterator[tuple[int, Chunk | BaseException]]:
        workspace = Workspace(self._match, self._build, self._halt)
        most = max(1, MAX_CHUNK_GAMES // len(self._match.seatings)) if self._keep_rows else 2**40
        size = 1
        while claim := self._claim(self._chunk_blocks or size):
            began = time.perf_counter()
            try:
                chunk = workspace.play(*claim, self._keep_rows)
            except Exception as error:
                yield claim[0], error
                return
            if chunk is None:
                return
            pace = chunk.tally.blocks / max(time.perf_counter() - began, 1e-6)
            size = max(1, min(int(pace * CHUNK_SECONDS), 8 * size, most))
            yield claim[0], chunk

    def _claim(self, size: int) -> tuple[int, int] | None:
        with self._changed:
            first, left = self._claimed, self._stops[-1] - self._claimed
            if left == 0 or self._halt.raised:
                return None
            self._started = self._started or time.perf_counter()
            if not self._chunk_blocks:
                # Smaller near the end, so that the threads finish together.
                size = min(size, max(size // 16, -(-left // self._thread_count)))
            self._claimed = min(first + size, self._stops[bisect_right(self._stops, first)])
            return first, self._claimed
