"""What the commands that play games share: their budget, their build and their loop."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from simkit import games as shipped
from simkit.engine.build import Build, Mode
from simkit.engine.conformance.first_look import take_a_first_look
from simkit.engine.match import Match
from simkit.engine.tally import Tally
from simkit.engine.workspace import Rows
from simkit.inputs.values import whole_number
from simkit.render.progress import announce_compiling, progress_bar
from simkit.runner.interrupts import CtrlC
from simkit.runner.pool import Pool, cores

DEFAULT_GAMES = 100_000
MIN_DEALS = 100  # by default, where roles make a block long
MAX_GAMES = 10**13
MAX_THREADS = 1024


@dataclass(frozen=True)
class Played:
    tally: Tally | None  # None if Ctrl-C came before the first block ended
    interrupted: bool
    seconds: float


def read_blocks(games: int | float | str | None, match: Match, default: int = DEFAULT_GAMES) -> int:
    count = (
        max(default, MIN_DEALS * len(match.role_seatings))
        if games is None
        else whole_number(games, "--games", 1, MAX_GAMES)
    )
    return -(-count // len(match.seatings))


def read_threads(threads: int | str | None, uncompiled: bool) -> int:
    count = cores() if threads is None else whole_number(threads, "--threads", 1, MAX_THREADS)
    return 1 if uncompiled else count


def new_build(match: Match, uncompiled: bool) -> Build:
    take_a_first_look(match, shipped.added_policies(match.game))
    mode = Mode.UNCOMPILED if uncompiled else Mode.FAST
    return Build(match.game, mode, lambda: announce_compiling(match.game.title))


def play(
    match: Match,
    build: Build,
    stops: Sequence[int],
    threads: int,
    ctrl_c: CtrlC,
    *,
    is_enough: Callable[[Tally], bool] = lambda tally: False,
    keep: Callable[[Rows], None] | None = None,
) -> Played:
    """Play from game 0, without gaps, until the last of `stops` or until the tally is enough."""
    tally = None
    with (
        Pool(match, build, stops, threads, ctrl_c, keep_rows=keep is not None) as pool,
        progress_bar(stops[-1] * len(match.seatings)) as show_progress,
    ):
        for chunk in pool:
            tally = chunk.tally if tally is None else tally.merge(chunk.tally)
            if keep and chunk.rows is not None:
                keep(chunk.rows)
            show_progress(tally.games)
            if tally.blocks == stops[-1] or is_enough(tally):
                return Played(tally, False, pool.seconds)
    return Played(tally, True, pool.seconds)
