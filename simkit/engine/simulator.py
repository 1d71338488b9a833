"""One thread's records for one match, and the calls into the loop that plays on them."""

import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from simkit.engine import batch, blame
from simkit.engine.build import Build, ask
from simkit.engine.builtin_policies import RANDOM
from simkit.engine.columns import OUTCOMES, Columns
from simkit.engine.contract import Flag
from simkit.engine.loop import IllegalMoveError, Table
from simkit.engine.match import Match
from simkit.engine.outside import error_outside
from simkit.engine.rows import ROW_WIDTH, Rows
from simkit.engine.seats import context_for, may_redeal, new_me, new_table, only_looks_at_the_table
from simkit.engine.tally import Tally
from simkit.errors import RunError
from simkit.kit import Context, clear, known_copies, known_top
from simkit.kit.chance import derive
from simkit.kit.context import MAX_SOURCES, TRACE_WIDTH, Sink
from simkit.kit.memory import Row, Scalar, allocate, as_numpy, numbers
from simkit.kit.moves import amount_of, item_of, kind_of
from simkit.kit.records import MAX_SEATS

WATCHED_ENTRIES = 2**18  # of a trace, at a time


@dataclass(frozen=True)
class Chunk:
    tally: Tally
    rows: Rows | None  # for each game, ROW_WIDTH numbers
    blocks: Rows | None = None  # for each block, its value in each column
    steps: Rows | None = None  # for each move and event, the numbers that details.py lists


class Entry(NamedTuple):
    """A line of a trace. For a move, `item` is how many were legal and `amount` is the move."""

    turn: int
    event: int
    seat: int
    item: int
    amount: int


class Marks(NamedTuple):
    """What else a watch wants in its trace."""

    events: Sequence[int] = ()
    scores: bool = False  # at the start of each turn
    scores_at_every_move: bool = False
    offers: bool = False
    starts: bool = False
    readings: bool = (
        False  # of the state metrics, with the scores. The tally's totals of those are then void.
    )


class Records:
    """All that the games of a match are played on."""

    def __init__(self, match: Match, build: Build, halt: Flag | None = None) -> None:
        self.match, self.build, self.columns = match, build, Columns(match)
        self.halt = halt or Flag()
        self.state, self.rules = match.game.state(), match.ruleset.record()
        self.table = new_table(match.ruleset, self.halt)
        self.ctx = self._context()
        self.job = self._job()

    def _context(self) -> Context:
        ctx = context_for(self.match.game)
        ctx._header = self.state
        for span in self.columns.spans.values():
            metric, sink = span.metric, Sink()
            sink.column, sink.items, sink.seats = span.start, span.items, span.seats
            sink.item_step, sink.seat_step = int(metric.by_item), span.items if metric.by_seat else 0
            sink.per_amount = int(metric.measure == "amount")
            sink.each, sink.once = 1 - sink.per_amount, metric.measure == "any"
            sink.once_for_each_seat = metric.per == "player"
            ctx._sinks[metric.event].append(sink)
            ctx._is_noted[metric.event] = True
        return ctx

    def _job(self) -> batch.Job:
        match, job = self.match, batch.Job()
        job.players, job.columns, job.seating_count = match.players, self.columns.count, len(match.seatings)
        seed_key = derive(0, match.seed)
        for source in range(len(match.game.chance or ())):
            job.source_keys.append(derive(seed_key, source))
        if match.borrowed:
            source, seed = match.borrowed
            job.source_keys[source] = derive(derive(0, seed), source)
        for place, contender in enumerate(match.lineup):
            job.seat_keys[place] = derive(seed_key, MAX_SOURCES + place)
            job.lineup[place] = new_me(contender, match, self.build, self.halt, self.ctx)
            job.policy_columns[place] = self.columns.first_policy + 2 * match.seatings[0][place]
        job.seatings = allocate(Row(Row(Scalar("b"), MAX_SEATS), len(match.seatings)))
        for number, seating in enumerate(match.seatings):
            # Equal contenders take their places in order, so that each seat has a record of its own.
            unseated: list[int | None] = list(match.seatings[0])
            for seat, contender_index in enumerate(seating):
                place = job.seatings[number][seat] = unseated.index(contender_index)
                unseated[place] = None
        self._cast(job)
        for pair in self.columns.ratios:
            ratio = batch.Ratio()
            ratio.column, ratio.over = pair
            job.ratios.append(ratio)
        return job

    def _cast(self, job: batch.Job) -> None:
        match = self.match
        job.is_competitive, job.in_teams = match.game.kind == "competitive", match.game.kind == "teams"
        job.roles, job.first_role = len(match.role_names), self.columns.first_role
        job.castings = allocate(Row(batch.Casting._struct, len(match.castings)))
        for number, casting in enumerate(match.castings):
            as_numpy(job.castings[number].role)[: match.players] = casting
            as_numpy(job.castings[number].team)[: match.players] = match.teams(casting)
            job.castings[number].rotation = match.pairings[number][0]
        if match.draws_roles:
            draw = job.role_draw
            draw.mirrors, draw.challenger = match.mirrors, match.challenger
            for role in match.cast:
                draw.cast.append(role)
            # Two matches that share a source of chance are to differ in nothing but the others.
            seed = match.borrowed[1] if match.borrowed else match.seed
            draw.key = derive(derive(0, seed), MAX_SOURCES + MAX_SEATS)


class Simulator(Records):
    def __init__(self, match: Match, build: Build, halt: Flag | None = None) -> None:
        # The loop comes first, since another process may be compiling the policies meanwhile.
        layouts = [each._struct for each in (match.game.state, match.game.rules, Context, Table, batch.Job)]
        self._play = build.code(batch.play_games, [*layouts, int, int], int).call
        super().__init__(match, build, halt)
        self.records = (self.state, self.rules, self.ctx, self.table, self.job)
        self.compiled_seconds = 0.0  # spent in the loop, so far

    def drop_unread_memories(self) -> None:
        """Noting what each seat has seen takes much of the time of a card game, and most bots never ask."""
        match, build, readers = self.match, self.build, (known_copies, known_top)
        self.ctx._keeps_no_pools = not any(map(may_redeal, match.contenders))
        policies = [each.policy for each in match.contenders if each.policy is not RANDOM]
        if not all(only_looks_at_the_table(policy, match.players) for policy in policies):
            return
        rules_ask = build.can_call(batch.play_games, None, readers)
        a_policy_asks = any(build.can_call(ask, policy.choose, readers) for policy in policies)
        self.ctx._keeps_no_memories = not rules_ask and not a_policy_asks

    def play(self, first: int, stop: int, keep_rows: bool = False, keep_blocks: bool = False) -> Chunk | None:
        """Play a range of blocks. None if the halt flag was raised before the end."""
        seatings = len(self.match.seatings)
        parts, rows, job = [], [], self.job
        job.keeps_blocks, job.blocks_kept = keep_blocks, 0
        if keep_blocks:
            job.blocks = numbers((stop - first) * self.columns.count)
        while first < stop:
            played = self._run(first * seatings, stop * seatings, keep_rows) // seatings
            if self.halt.raised:
                return None
            parts.append(self._tally(first, played))
            if keep_rows:
                rows.append(as_numpy(self.job.rows).reshape(-1, ROW_WIDTH)[: parts[-1].games].copy())
            first = played
        blocks = as_numpy(job.blocks).reshape(-1, self.columns.count) if keep_blocks else None
        return Chunk(_merged(parts), np.concatenate(rows) if keep_rows else None, blocks)

    def rows(self, first: int, stop: int) -> Rows | None:
        """Play a range of games, and keep only their rows. None after a halt."""
        parts = []
        while first < stop:
            played = self._run(first, stop, keep_rows=True)
            if self.halt.raised:
                return None
            parts.append(as_numpy(self.job.rows).reshape(-1, ROW_WIDTH)[: played - first])
            first = played
        return np.concatenate(parts)

    def trace(self, game: int, room: int = 2**16, with_scores: bool = False) -> tuple[list[Entry], Rows]:
        """Play one game, by the same code as a batch, and give all that happened and its row."""
        ctx = self.ctx
        noted, ctx._marks_scores_at_every_move = as_numpy(ctx._is_noted).copy(), with_scores
        ctx._tracing, ctx._traced, ctx._trace_room, ctx._trace = True, 0, room, numbers(room * TRACE_WIDTH)
        as_numpy(ctx._is_noted)[:] = True
        try:
            self._run(game, game + 1, keep_rows=True)
        finally:
            ctx._tracing, as_numpy(ctx._is_noted)[:] = False, noted
        if ctx._traced > room:
            return self.trace(game, ctx._traced, with_scores)
        entries = as_numpy(ctx._trace).reshape(-1, TRACE_WIDTH)[: ctx._traced].tolist()
        return [Entry(*entry) for entry in entries], as_numpy(self.job.rows).copy()

    def watch(
        self, first: int, stop: int, marks: Marks, keep_blocks: bool = False
    ) -> tuple[Chunk, Rows] | None:
        """Play some blocks, and give the trace of their moves and their metrics' events.

        None after a halt.
        """
        ctx = self.ctx
        ctx._marks_scores, ctx._marks_offers = marks.scores, marks.offers
        ctx._marks_starts, ctx._marks_readings = marks.starts, marks.readings
        ctx._marks_scores_at_every_move = marks.scores_at_every_move
        for event in marks.events:
            ctx._is_noted[event] = True
        while True:
            ctx._traced, room = 0, ctx._trace_room
            ctx._tracing = ctx._marks_games = True
            chunk = self.play(first, stop, keep_rows=True, keep_blocks=keep_blocks)
            ctx._tracing = ctx._marks_games = False
            if chunk is None:
                return None
            if ctx._traced <= room:
                return chunk, as_numpy(ctx._trace).reshape(-1, TRACE_WIDTH)[: ctx._traced]
            ctx._trace_room = max(2 * ctx._traced, WATCHED_ENTRIES)
            ctx._trace = numbers(ctx._trace_room * TRACE_WIDTH)

    def _run(self, first: int, stop: int, keep_rows: bool) -> int:
        for scratch in (self.job.totals, self.ctx._block, self.ctx._counted_in):
            clear(scratch)
        self.job.keeps_rows = keep_rows
        if keep_rows:
            self.job.rows = numbers((stop - first) * ROW_WIDTH)
        before = time.perf_counter()
        try:
            return int(self._play(*self.records, first, stop))
        except Exception as error:
            cause = error_outside() or error
            raise self.failure(cause) from cause
        finally:
            seconds = time.perf_counter() - before
            self.compiled_seconds += seconds
            self.build.note_play(seconds)

    def failure(self, error: Exception) -> RunError:
        """An error from inside the current game, with the game and the policy named."""
        match, number, seat = self.match, self.ctx._game, self.state.actor
        where = f"game {number} of {match.game.name} (seed {match.seed})"
        lines = blame.lines_behind(error, self.build)
        if not isinstance(error, IllegalMoveError):
            fault = blame.fault(error, lines)
            if policy := blame.policy_behind(lines, match):
                return RunError(
                    f"the policy {policy!r} failed in {where}, on turn {self.state.turn}: {fault}"
                )
            return RunError(f"{where} failed on turn {self.state.turn}: {fault}")
        contender = match.contenders[match.seatings[number % len(match.seatings)][seat]]
        move, kinds = self.table.refused, match.game.actions._all
        if not self.table.has_refused:
            return RunError(
                f"in {where}, a policy that {contender.label!r} plays games out with made an illegal move"
            )
        name = kinds[kind_of(move)].name if kind_of(move) < len(kinds) else f"kind {kind_of(move)}"
        told = f"{name}, item {item_of(move)}, amount {amount_of(move)}"
        return RunError(f"policy {contender.label!r} made an illegal move in {where}: {told}")

    def _tally(self, first: int, stop: int) -> Tally:
        totals, columns = self.job.totals, self.columns
        return Tally(
            ((first, stop),),
            len(self.match.seatings),
            tuple(as_numpy(totals.sums)[: columns.count].tolist()),
            tuple(as_numpy(totals.squares)[: columns.count].tolist()),
            dict(zip(columns.ratios, as_numpy(totals.products)[: len(columns.ratios)].tolist(), strict=True)),
            _counter(totals.lengths),
            _counter(totals.winning_scores),
            _counter(totals.other_scores),
            {name: game - 1 for name, game in zip(OUTCOMES, totals.first_with, strict=True) if game},
            (totals.longest, totals.longest_game),
            (totals.shortest, totals.shortest_game),
        )


def _merged(parts: Sequence[Tally]) -> Tally:
    """By halves, since one at a time would copy a wide histogram for each part."""
    half = len(parts) // 2
    return _merged(parts[:half]).merge(_merged(parts[half:])) if half else parts[0]


def _counter(histogram: batch.Histogram) -> Counter[int]:
    values, counts = as_numpy(histogram.values), as_numpy(histogram.counts)
    used = np.flatnonzero(counts)
    return Counter(dict(zip(values[used].tolist(), counts[used].tolist(), strict=True)))
