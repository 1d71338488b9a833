"""A task: a match to play up to some number of blocks, alone or beside a variant on the same deals."""

import sys
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import reduce
from itertools import product
from typing import Literal, TypeAlias

import numpy as np

from simkit.engine.build import Build
from simkit.engine.columns import Columns
from simkit.engine.contract import Flag
from simkit.engine.learned.policy import learners_in
from simkit.engine.match import Match
from simkit.engine.simulator import WATCHED_ENTRIES, Chunk, Marks, Simulator
from simkit.engine.tally import SUMS, Tally, of_learner
from simkit.engine.watch.breakdown import watch_breakdown
from simkit.engine.watch.cards import decks_of, watch_cards
from simkit.engine.watch.choices import watch_choices
from simkit.engine.watch.details import metrics_by_seat, steps_of
from simkit.engine.watch.games import Games, Moments
from simkit.engine.watch.habits import watch_habits
from simkit.engine.watch.luck import watch_luck
from simkit.engine.watch.offers import watch_offers
from simkit.engine.watch.sides import watch_sides
from simkit.engine.watch.starts import watch_starts
from simkit.engine.watch.tension import watch_tension
from simkit.engine.watch.turns import watch_turns

Watch: TypeAlias = Literal[
    "breakdown", "cards", "choices", "habits", "luck", "offers", "sides", "starts", "tension", "turns"
]
BREAKDOWN_GAMES = 2000  # only the first of a task's games are broken down, so that a long run loses no speed
_FEWEST_BROKEN_DOWN = 60  # blocks
_MAX_KEPT_VALUES = 2**20  # held at once, for each side
_TRACED = {
    "breakdown": watch_breakdown,
    "cards": watch_cards,
    "choices": watch_choices,
    "habits": watch_habits,
    "offers": watch_offers,
    "starts": watch_starts,
    "tension": watch_tension,
    "turns": watch_turns,
}


@dataclass(frozen=True)
class Task:
    match: Match
    stops: tuple[int, ...]  # a chunk ends at each, and the last is the end
    variant: Match | None = None
    first: int = 0  # the blocks before this one are already played
    watch: Watch | None = None  # luck needs a variant, and the others none
    keeps: Literal["games", "moves"] | None = None  # what its chunks hold of each game, besides its row
    stops_every: int = 0  # if not 0, a chunk also ends at each multiple of so many blocks

    @property
    def matches(self) -> tuple[Match, ...]:
        return (self.match,) if self.variant is None else (self.match, self.variant)

    def stop_after(self, block: int) -> int:
        stop = self.stops[bisect_right(self.stops, block)]
        return min(stop, (block // self.stops_every + 1) * self.stops_every) if self.stops_every else stop

    @property
    def block_games(self) -> int:
        return sum(len(match.seatings) for match in self.matches)


def crossings(baseline: Columns, variant: Columns) -> list[tuple[int, int]]:
    """The pairs of columns whose products give the covariance of each figure that both sides have."""
    pairs = {(baseline.first_policy, variant.first_policy)}  # which may go by other names
    for name in baseline.by_name.keys() & variant.by_name.keys():
        sides = ([each.index, each.over] for each in (baseline.by_name[name], variant.by_name[name]))
        pairs |= {(one, other) for one, other in product(*sides) if one is not None and other is not None}
    return sorted(pairs)


def _next_step(step: int, blocks: int, entries: int) -> int:
    """How many blocks to trace at once, given the entries that so many made."""
    return max(1, min(8 * step, blocks * WATCHED_ENTRIES // (2 * entries)))


def _joined(chunks: list[Chunk], keep_rows: bool) -> Chunk:
    tally = reduce(Tally.merge, (chunk.tally for chunk in chunks))
    rows = [chunk.rows for chunk in chunks if chunk.rows is not None]
    return Chunk(tally, np.concatenate(rows) if keep_rows else None)


class TaskRunner:
    """One thread's records for one task."""

    def __init__(self, task: Task, build: Build, halt: Flag) -> None:
        self._simulators = [Simulator(match, build, halt) for match in task.matches]
        for simulator in self._simulators:
            simulator.drop_unread_memories()
        self._watch, self._step = task.watch, 1
        self._keeps, self._detailed_step, self._watched_blocks = task.keeps, 1, sys.maxsize
        if task.watch == "breakdown":
            self._watched_blocks = max(_FEWEST_BROKEN_DOWN, BREAKDOWN_GAMES // len(task.match.seatings))
        self._learners = max(learners_in(match) for match in task.matches)
        self._pairs = (
            crossings(*(simulator.columns for simulator in self._simulators)) if task.variant else []
        )

    @property
    def compiled_seconds(self) -> float:
        return sum(simulator.compiled_seconds for simulator in self._simulators)

    def play(self, first: int, stop: int, keep_rows: bool = False) -> Chunk | None:
        chunk = self._play(first, stop, keep_rows)
        has_details = self._keeps == "moves" or (self._keeps and self._simulators[0].match.game.metrics)
        return self._with_details(chunk, first, stop) if chunk and has_details else chunk

    def _with_details(self, chunk: Chunk, first: int, stop: int) -> Chunk | None:
        """It plays the games again, traced. Their rows gain each seat's metrics."""
        simulator, has_moves, rows, steps = self._simulators[0], self._keeps == "moves", [], []
        match = simulator.match
        marks = Marks(match.game.events._all, scores_at_every_move=True) if has_moves else Marks()
        while first < stop:
            end = min(first + self._detailed_step, stop)
            watched = simulator.watch(first, end, marks)
            if watched is None:
                return None
            games = Games(match, watched[0].rows, watched[1], first * len(match.seatings))
            rows.append(np.hstack([games.rows, metrics_by_seat(games)]))
            if has_moves:
                steps.append(steps_of(games))
            self._detailed_step, first = _next_step(self._detailed_step, end - first, len(games.trace)), end
        return Chunk(chunk.tally, np.concatenate(rows), steps=np.concatenate(steps) if has_moves else None)

    def _play(self, first: int, stop: int, keep_rows: bool) -> Chunk | None:
        if not self._watch or first >= self._watched_blocks:
            return self._play_plainly(first, stop, keep_rows)
        end = min(stop, self._watched_blocks)
        watched = self._play_watched(first, end, keep_rows)
        if watched is None or end == stop:
            return watched
        rest = self._play_plainly(end, stop, keep_rows)
        return rest and _joined([watched, rest], keep_rows)

    def _play_plainly(self, first: int, stop: int, keep_rows: bool) -> Chunk | None:
        if len(self._simulators) == 1 and self._learners == 1:
            return self._simulators[0].play(first, stop, keep_rows)
        return self._play_keeping_blocks(first, stop, keep_rows and len(self._simulators) == 1)

    def _play_keeping_blocks(self, first: int, stop: int, keep_rows: bool) -> Chunk | None:
        step = _MAX_KEPT_VALUES // max(simulator.columns.count for simulator in self._simulators)
        tally, rows = None, []
        for start in range(first, stop, step):
            end = min(start + step, stop)
            played = [each.play(start, end, keep_rows, keep_blocks=True) for each in self._simulators]
            sides = [chunk for chunk in played if chunk is not None]
            if len(sides) < len(played):
                return None
            part = self._with_learners(sides[0], start)
            if len(sides) == 2:
                part = replace(
                    part, variant=self._with_learners(sides[1], start), crossed=self._cross(*sides)
                )
            tally = part if tally is None else tally.merge(part)
            if sides[0].rows is not None:
                rows.append(sides[0].rows)
        assert tally is not None
        return Chunk(tally, np.concatenate(rows) if rows else None)

    def _play_watched(self, first: int, stop: int, keep_rows: bool) -> Chunk | None:
        """A few blocks at a time, so that memory stays small."""
        so_far = None
        while first < stop:
            end = min(first + self._step, stop)
            watched = {"luck": self._pair, "sides": self._rows}.get(str(self._watch), self._trace)(first, end)
            if watched is None:
                return None
            part, entries = watched
            self._step = _next_step(self._step, end - first, entries)
            so_far, first = _joined([so_far, part] if so_far else [part], keep_rows), end
        return so_far

    def _pair(self, first: int, stop: int) -> tuple[Chunk, int] | None:
        one, other = (simulator.play(first, stop, keep_rows=True) for simulator in self._simulators)
        if one is None or other is None:
            return None
        match = self._simulators[0].match
        moments = self._watched(watch_luck, first, Games(match, one.rows), Games(match, other.rows))
        return Chunk(replace(one.tally, moments=moments), one.rows), one.tally.games * match.players

    def _rows(self, first: int, stop: int) -> tuple[Chunk, int] | None:
        simulator = self._simulators[0]
        chunk = simulator.play(first, stop, keep_rows=True, keep_blocks=self._learners > 1)
        if chunk is None:
            return None
        games = Games(simulator.match, chunk.rows)
        return self._with_moments(chunk, watch_sides, games, first), games.roles.size * len(
            games.match.role_names
        )

    def _trace(self, first: int, stop: int) -> tuple[Chunk, int] | None:
        simulator, watch = self._simulators[0], str(self._watch)
        decks = decks_of(simulator.match.game) if watch == "cards" else []
        dealt = [deck.dealt for deck in decks if deck.dealt is not None]
        marks = Marks(
            dealt,
            scores=watch in ("tension", "turns"),
            offers=watch == "offers",
            starts=watch == "starts",
            readings=watch == "turns",
        )
        watched = simulator.watch(first, stop, marks, keep_blocks=self._learners > 1)
        if watched is None:
            return None
        chunk, trace = watched
        return self._with_moments(
            chunk, _TRACED[watch], Games(simulator.match, chunk.rows, trace), first
        ), len(trace)

    def _with_moments(self, chunk: Chunk, watch: Callable[..., Moments], games: Games, first: int) -> Chunk:
        moments = self._watched(watch, first, games)
        if self._learners > 1:
            moments |= self._with_learners(chunk, first).moments
        return Chunk(replace(chunk.tally, moments=moments), chunk.rows)

    def _watched(self, watch: Callable[..., Moments], first: int, *sides: Games) -> Moments:
        moments = watch(*sides)
        for learner, blocks in self._shares(first, sides[0].blocks).items():
            for name, found in watch(*(games.only(blocks) for games in sides)).items():
                moments[of_learner(learner, name)] = found
        return moments

    def _shares(self, first: int, count: int) -> dict[int, slice]:
        """Which of some consecutive blocks each learner played."""
        learners = self._learners
        if learners == 1:
            return {}
        return {
            (first + place) % learners: slice(place, None, learners) for place in range(min(count, learners))
        }

    def _with_learners(self, chunk: Chunk, first: int) -> Tally:
        assert chunk.blocks is not None
        moments = {}
        for learner, blocks in self._shares(first, len(chunk.blocks)).items():
            own = chunk.blocks[blocks]
            moments[of_learner(learner, SUMS)] = (len(own), *own.sum(axis=0).tolist())
        return replace(chunk.tally, moments=moments)

    def _cross(self, one: Chunk, other: Chunk) -> dict[tuple[int, int], int]:
        assert one.blocks is not None and other.blocks is not None
        # No sum of products is larger than the largest sum of squares.
        kind = np.int64 if max(*one.tally.squares, *other.tally.squares) < 2**63 else object
        left, right = (np.ascontiguousarray(each.T, dtype=kind) for each in (one.blocks, other.blocks))
        return {(mine, theirs): int(np.dot(left[mine], right[theirs])) for mine, theirs in self._pairs}
