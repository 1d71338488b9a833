"""Cuts tasks into chunks, in order, each sized to take about the same time."""

from collections.abc import Sequence
from typing import NamedTuple

from simkit.engine.task import Task

MAX_CHUNK_GAMES = 2**16  # with rows kept, this bounds the memory in flight
_SECONDS_TO_JUDGE = 0.1


class Claim(NamedTuple):
    task: int
    first: int
    stop: int


class Schedule:
    def __init__(self, tasks: Sequence[Task], seconds: float, keep_rows: bool) -> None:
        self._tasks, self._seconds, self._keep_rows = tasks, seconds, keep_rows
        self._task = 0
        self._block = tasks[0].first if tasks else 0
        self._size = 1
        self._games = sum((task.stops[-1] - task.first) * task.block_games for task in tasks)
        self._games_played, self._seconds_played = 0, 0.0

    def claim(self, workers: int) -> Claim | None:
        tasks = self._tasks
        while self._task < len(tasks) and self._block >= tasks[self._task].stops[-1]:
            self._task += 1
            if self._task < len(tasks):
                self._block = tasks[self._task].first
                if not self._is_alike(self._task - 1):
                    self._size = 1
        if self._task == len(tasks):
            return None
        task, first, size = tasks[self._task], self._block, self._size
        if self._keep_rows:
            size = min(size, max(1, MAX_CHUNK_GAMES // task.block_games))
        if self._task == len(tasks) - 1:
            # Smaller near the end, so that the workers finish together.
            size = min(size, max(size // 16, -(-(task.stops[-1] - first) // workers)))
        self._block = min(first + size, task.stop_after(first))
        return Claim(self._task, first, self._block)

    def took(self, claim: Claim, seconds: float) -> None:
        blocks = claim.stop - claim.first
        self._games_played += blocks * self._tasks[claim.task].block_games
        self._seconds_played += seconds
        if self._task < len(self._tasks) and self._is_alike(claim.task):
            pace = blocks / max(seconds, 1e-6)
            self._size = max(1, min(int(pace * self._seconds), max(8 * blocks, self._size)))

    def seconds_left(self) -> float:
        """For one worker, at the pace so far. It is 0 while that is mostly the cost of the calls."""
        if self._seconds_played < _SECONDS_TO_JUDGE:
            return 0.0
        return self._seconds_played * (self._games - self._games_played) / self._games_played

    def _is_alike(self, other: int) -> bool:
        """Whether that task's pace says much about this one's. Other policies may be far slower."""
        return self._tasks[other].match.lineup == self._tasks[self._task].match.lineup
