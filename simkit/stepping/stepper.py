"""The compiled code and the scratch records that all the positions of one match share."""

from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import Any

from simkit.engine import blame, steps
from simkit.engine.build import Build, Mode
from simkit.engine.builtin_policies import contender_of
from simkit.engine.conformance.first_look import refuse_an_unfair_redeal
from simkit.engine.identity import digest
from simkit.engine.match import Contender, Match
from simkit.engine.ruleset import Ruleset
from simkit.engine.seats import new_me
from simkit.engine.simulator import Entry, Records
from simkit.errors import InputError, RunError
from simkit.kit import Game, Me
from simkit.kit.context import TRACE_WIDTH
from simkit.kit.memory import as_numpy, described, numbers

_TRACE_ROOM = 2**16  # entries, for one move


class Stepper:
    """It serves one thread at a time."""

    def __init__(self, match: Match, build: Build) -> None:
        self.match, self.build, self.records = match, build, Records(match, build)
        self.place = place = steps.place_record(match.game)()  # a position is copied here to be read
        place.rules, place.ctx, place.table = self.records.rules, self.records.ctx, self.records.table
        place.ctx._header = place.state
        self.state_at: int = place._layout.members["state"][0]
        moves = self.records.table.moves
        # The legal moves, of which step() gives the count.
        self.listed: memoryview = moves._memory[moves._layout.start :].cast("q")
        self.step = build.code(steps.step, [place._layout, int], int).call
        self._redeals_fairly = False

    def __deepcopy__(self, memo: Any) -> "Stepper":
        return Stepper(self.match, self.build)

    def __reduce__(self) -> tuple[Any, ...]:
        """Compiled code cannot be pickled, so the other process makes its own. It seats no policy."""
        match, ruleset = self.match, self.match.ruleset
        rules = ruleset.players, ruleset.given, ruleset.tables
        table = match.fixed_seats, match.seed, match.cast, (), (), match.mirrors, match.draws_roles
        digest = _digest_of(ruleset, self.build)
        return _unpickled, (match.game, self.build.mode, rules, table, digest)

    def refuse_an_unfair_redeal(self) -> None:
        if not self._redeals_fairly:
            refuse_an_unfair_redeal(self.match)
            self._redeals_fairly = True

    def _code(
        self, function: Callable[..., Any], *more: Any, returns: type[int] | None = None
    ) -> Callable[..., Any]:
        return self.build.code(function, [self.place._layout, *more], returns, is_used_briefly=True).call

    @cached_property
    def set_up(self) -> Callable[..., Any]:
        return self._code(steps.set_up, self.records.job._layout, int, int)

    @cached_property
    def count_up(self) -> Callable[..., Any]:
        return self._code(steps.count_up)

    @cached_property
    def redeal(self) -> Callable[..., Any]:
        return self._code(steps.redeal, int, int)

    @cached_property
    def choice_of(self) -> Callable[..., Any]:
        return self._code(steps.choice_of, Me._struct, returns=int)

    @cached_property
    def seat_player(self) -> Callable[..., Any]:
        return self._code(steps.seat_player, int, Me._struct, int)

    def new_player(self, contender: Contender) -> Me:
        records = self.records
        return new_me(contender, self.match, self.build, records.halt, records.ctx)

    def traced(self, play: Callable[[Any], object]) -> list[Entry]:
        """All that happens while `play` works on the stepper's own place."""
        ctx = self.place.ctx
        if not ctx._trace_room:
            ctx._trace_room, ctx._trace = _TRACE_ROOM, numbers(_TRACE_ROOM * TRACE_WIDTH)
        noted = as_numpy(ctx._is_noted)
        usual = noted.copy()
        ctx._tracing, ctx._traced, noted[:] = True, 0, True
        try:
            play(self.place)
        except Exception as error:
            raise self.failure(error) from error
        finally:
            ctx._tracing, noted[:] = False, usual
        rows = as_numpy(ctx._trace).reshape(-1, TRACE_WIDTH)[: min(ctx._traced, _TRACE_ROOM)]
        return [Entry(*row) for row in rows.tolist()]

    def failure(self, error: Exception) -> RunError:
        if isinstance(error, RunError):
            return error
        fault = blame.fault(error, blame.lines_behind(error, self.build))
        return RunError(f"{self.match.game.name} failed: {fault}")


def _digest_of(ruleset: Ruleset, build: Build) -> str:
    """Of all that gives a position's bytes their meaning."""
    code = [build.fingerprint(function) for function in (steps.step, steps.count_up, steps.redeal)]
    return digest([code, described(ruleset.game.state._struct), bytes(ruleset.record()._memory)])


@lru_cache(maxsize=8)
def _shared_parts(game: Game, mode: Mode, rules: Any) -> tuple[Ruleset, Build]:
    return Ruleset(game, *rules), Build(game, mode)


def _unpickled(game: Game, mode: Mode, rules: Any, table: Any, expected: str) -> Stepper:
    ruleset, build = _shared_parts(game, mode, rules)
    if _digest_of(ruleset, build) != expected:
        raise InputError(
            f"this position of {game.name} was pickled under other rules, or by another simkit or Python"
        )
    return Stepper(Match(ruleset, (contender_of(game, "random"),) * ruleset.players, *table), build)
