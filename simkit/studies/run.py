"""`run`: who wins, by seat and by policy, and how long does it take?"""

import os
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING

from simkit.engine.columns import Columns
from simkit.engine.match import Match
from simkit.engine.tally import Tally
from simkit.errors import InputError, Interrupted
from simkit.inputs.conditions import read_condition
from simkit.inputs.matches import Paths, Policies, Settings, Texts, read_match
from simkit.inputs.values import path_of, real_number, several
from simkit.kit import Game
from simkit.runner.folder import open_folder
from simkit.runner.interrupts import CtrlC
from simkit.stats import stopping
from simkit.studies import playing
from simkit.studies.run_result import ROWS_FILE, Question, RunResult, file_names, save, summarise

if TYPE_CHECKING:
    from simkit.runner.rows import RowWriter


def run(
    game: str | Game,
    *,
    players: int | str | None = None,
    games: int | float | str | None = None,
    seed: int | str = 0,
    policy: Policies = None,
    fixed_seats: bool = False,
    set: Settings = None,
    rules: Paths = None,
    add: Paths = None,
    plugin: Paths = None,
    role: Texts = None,
    tolerance: float | str = 2,
    target: float | str | None = None,
    precision: float | str | None = None,
    require: Texts = None,
    threads: int | str | None = None,
    out: str | os.PathLike[str] | None = None,
    keep_games: bool = False,
    uncompiled: bool = False,
) -> RunResult:
    """Play many games and judge the seats. The arguments are the flags of `simkit run`.

    Raises InputError before any game is played, and Interrupted, with the partial result, on Ctrl-C.
    """
    match = read_match(
        game, players, policy, set, fixed_seats, seed, rules=rules, add=add, plugin=plugin, role=role
    )
    columns = Columns(match)
    question = Question(
        real_number(tolerance, "--tolerance (percentage points)", 0.001, 100) / 100,
        None
        if precision is None
        else real_number(precision, "--precision (percentage points)", 0.001, 100) / 100,
        [read_condition(text, columns) for text in several(require, "require")],
        _read_target(target, match.game),
    )
    if question.precision is None:
        stops = [playing.read_blocks(games, match)]
    else:
        stops = stopping.looks(question.precision, playing.read_blocks(games, match, playing.MAX_GAMES))
    thread_count = playing.read_threads(threads, uncompiled)
    path = _read_out(out, keep_games)
    build = playing.new_build(match, uncompiled)

    def is_enough(tally: Tally) -> bool:
        return tally.blocks in stops and stopping.is_precise(tally, columns, question.precision or 0)

    with CtrlC() as ctrl_c, ExitStack() as stack:
        names = file_names(keep_games, match.game)
        folder = path and stack.enter_context(open_folder(path, names))
        with ExitStack() as rows:
            keep = (
                rows.enter_context(_row_writer(folder.staging, match)).add if folder and keep_games else None
            )
            played = playing.play(match, build, stops, thread_count, ctrl_c, is_enough=is_enough, keep=keep)
        if played.tally is None:
            raise Interrupted from ctrl_c.caught
        result = summarise(
            match, columns, question, played.tally, not played.interrupted, played.seconds, thread_count
        )
        if folder:
            save(result, folder, ctrl_c)
    if ctrl_c.pressed:
        raise Interrupted(result) from ctrl_c.caught
    return result


def _read_target(target: float | str | None, game: Game) -> float:
    if target is None:
        return game.target
    if game.kind != "cooperative":
        raise InputError(f"--target is for co-operative games, and {game.name} is not one")
    return real_number(str(target).removesuffix("%"), "--target (per cent of games won)", 0, 100) / 100


def _read_out(out: str | os.PathLike[str] | None, keep_games: bool) -> Path | None:
    if out is None:
        if keep_games:
            raise InputError("--keep-games needs --out, to say where the rows go")
        return None
    return path_of(out, "--out")


def _row_writer(staging: Path, match: Match) -> "closing[RowWriter]":
    from simkit.runner.rows import RowWriter

    return closing(RowWriter(staging / ROWS_FILE, match))
