"""Stops games at their decisions, for the checks to look at."""

from collections.abc import Callable, Iterator
from typing import Any

from simkit.engine import batch, contract
from simkit.engine.loop import Table, play_out
from simkit.engine.simulator import Simulator
from simkit.kit import Context, Moves, Stream
from simkit.kit.chance import restart
from simkit.kit.memory import duplicate

# An entry is compiled again after any edit, so each of these only calls a helper.


def _begin(state: Any, rules: Any, ctx: Context, table: Table, job: batch.Job, deal: int) -> None:
    batch.begin(state, rules, ctx, table, job, deal, 0)


def _play_out(state: Any, rules: Any, ctx: Context, table: Table) -> None:
    play_out(state, rules, ctx, table)


def _list_moves(state: Any, rules: Any, moves: Moves) -> None:
    moves.clear()
    contract.legal(state, rules, moves)


def _apply(state: Any, rules: Any, move: int, ctx: Context) -> None:
    contract.apply(state, rules, move, ctx)


def _resample(state: Any, rules: Any, seat: int, stream: Stream) -> None:
    contract.resample(state, rules, seat, stream)
    contract.invariants(state, rules)


class Probe:
    """Stops games at decisions, and calls the game's functions on what it finds."""

    def __init__(self, simulator: Simulator) -> None:
        self.simulator, self.state, self.rules = simulator, simulator.state, simulator.rules
        self._moves = Table().moves

    def call(self, function: Callable[..., Any], *arguments: Any, returns: type[int] | None = None) -> Any:
        layouts = [int if isinstance(each, int) else each._layout for each in arguments]
        code = self.simulator.build.code(function, layouts, returns, is_used_briefly=True)
        return self.guarded(code.call, *arguments)

    def guarded(self, function: Callable[..., Any], *arguments: Any) -> Any:
        try:
            return function(*arguments)
        except Exception as error:
            raise self.simulator.failure(error) from error

    def begin(self, deal: int) -> None:
        self.call(_begin, *self.simulator.records, deal)

    def apply(self, state: Any, move: int, ctx: Context) -> None:
        self.call(_apply, state, self.rules, move, ctx)

    def positions(self, games: int, most: int = 40, least: int = 0) -> Iterator[None]:
        """Leaves `state` at one decision after another, ever further apart to cover long games."""
        simulator, table = self.simulator, self.simulator.table
        seen = 0
        for number in range(max(games, least)):
            if number >= games and seen >= least:  # short games need more of them
                return
            self.begin(number)
            for visit in range(most):
                if self.state.over or self.state.turn > table.max_turns:
                    break
                seen += 1
                yield
                table.max_decisions = 1 + visit * (1 + number % 3) // 4
                self.call(_play_out, *simulator.records[:4])

    def moves(self, state: Any) -> Moves:
        self.call(_list_moves, state, self.rules, self._moves)
        return self._moves

    def resampled(self, state: Any, seat: int, key: int) -> Any:
        stream, guess = Stream(), duplicate(state)
        restart(stream, key)
        self.call(_resample, guess, self.rules, seat, stream)
        return guess
