"""`run`: who wins, by seat and by policy, and how long does it take?"""

from typing import Any

from simkit.engine.columns import Columns
from simkit.engine.tally import Tally
from simkit.engine.task import Task
from simkit.errors import Interrupted
from simkit.inputs.matches import Paths, Policies, Settings, Texts, read_match
from simkit.kit import Game
from simkit.stats import stopping
from simkit.studies import card_effects, playing, saving
from simkit.studies.question import read_question
from simkit.studies.run_result import RunResult, file_names, summarise
from simkit.studies.session import Session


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
    cluster: Any = None,
    out: saving.Out = None,
    keep_games: bool = False,
    uncompiled: bool = False,
) -> RunResult:
    """Play many games and judge the seats. The arguments are the flags of `simkit run`.

    Raises InputError before any game is played, and Interrupted, with the partial result, on Ctrl-C.
    """
    match = read_match(
        game, players, policy, set, fixed_seats, seed, rules=rules, add=add, plugin=plugin, role=role
    )
    columns, question = Columns(match), read_question(match, tolerance, target, require, precision)
    if question.precision is None:
        stops = [playing.read_blocks(games, match)]
    else:
        stops = stopping.looks(question.precision, playing.read_blocks(games, match, playing.MAX_GAMES))
    path = saving.read_out(out, keep_games)
    plan = playing.make_plan([Task(match, tuple(stops))], threads, cluster, uncompiled)

    def is_enough(tally: Tally) -> bool:
        return tally.blocks in stops and stopping.is_precise(tally, columns, question.precision or 0)

    with saving.working_in(path, "run", file_names(keep_games, match.game)) as (ctrl_c, folder):
        with saving.keeping_rows(folder, plan, keep_games) as keep:
            played = playing.play(plan, ctrl_c, folder, is_enough=is_enough, keep=keep)
        if played.tallies[0] is None:
            raise Interrupted from ctrl_c.caught
        tally, session = played.tallies[0], Session(plan, ctrl_c, folder)
        (effects,) = card_effects.measure(
            [card_effects.Wanted(match, tally.games, question.metrics)], session
        )
        result = summarise(match, question, tally, not played.interrupted, effects)
        result._summary["timing"] = played.timing
        if folder:
            saving.save(result, folder, ctrl_c)
    if ctrl_c.pressed:
        raise Interrupted(result) from ctrl_c.caught
    return result
