"""`replay`: what happened in that game?"""

from typing import Any

from simkit.engine.columns import OUTCOMES
from simkit.engine.contract import Flag
from simkit.engine.simulator import Simulator
from simkit.engine.task import Task
from simkit.errors import InputError, Interrupted, RunError
from simkit.inputs.matches import Paths, Policies, Settings, Texts, read_match
from simkit.inputs.values import lookup, whole_number
from simkit.kit import Game
from simkit.render.story import replay_page, tell
from simkit.runner.interrupts import CtrlC, interruptible
from simkit.studies import playing
from simkit.studies.result import Result, Summary, envelope, match_summary
from simkit.studies.run_result import notable_games

FINDS = ("longest", "shortest", "shared", "no-winner", "truncated")


def replay(
    game: str | Game,
    *,
    index: int | str | None = None,
    find: str | None = None,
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
    threads: int | str | None = None,
    cluster: Any = None,
    uncompiled: bool = False,
) -> Result:
    """Tell one game of the run with these arguments. The result holds the DataFrames `steps` and `seats`."""
    match = read_match(
        game, players, policy, set, fixed_seats, seed, rules=rules, add=add, plugin=plugin, role=role
    )
    blocks = playing.read_blocks(games, match, playing.DEFAULT_GAMES if find else playing.MAX_GAMES)
    if find is not None and index is not None:
        raise InputError("give --index or --find, not both")
    wanted = None if find is None else lookup("outcome for --find:", find, FINDS)
    number = whole_number(0 if index is None else index, "--index", 0, blocks * len(match.seatings) - 1)
    plan = playing.make_plan([Task(match, (blocks if wanted else 1,))], threads, cluster, uncompiled)
    number = _find(wanted, plan) if wanted else number

    def play_it(halt: Flag) -> Result:
        summary = told(Simulator(match, plan.build, halt), number)
        return Result(summary, {name: summary[name] for name in ("steps", "seats")}, replay_page)

    return play_it(Flag()) if uncompiled else interruptible(play_it)


def _find(wanted: str, plan: playing.Plan) -> int:
    key = wanted.replace("-", "_")
    with CtrlC() as ctrl_c:
        played = playing.play(plan, ctrl_c, is_enough=lambda tally: key in tally.first_with)
    tally = played.tallies[0]
    if tally is None or played.interrupted:
        raise Interrupted
    number = notable_games(tally)[key]
    if number is None:
        raise RunError(f"none of the {tally.games:,} games had the outcome {wanted}; try more --games")
    return number


def told(simulator: Simulator, number: int) -> Summary:
    match = simulator.match
    entries, row = simulator.trace(number)
    outcome, length, won, *scores = row.tolist()
    block, seating = divmod(number, len(match.seatings))
    seats = [
        {
            "seat": seat + 1,
            "policy": match.contenders[contender].label,
            **({"role": match.role_names[match.castings[seating][seat]]} if match.role_names else {}),
            "score": scores[seat],
            "won": bool(won >> seat & 1),
        }
        for seat, contender in enumerate(match.seatings[seating])
    ]
    steps = tell([entry for entry in entries if entry.turn <= length], match.ruleset)
    show = match.game.show
    return {
        **envelope("replay", match.ruleset.assumptions()),
        **match_summary(match),
        "index": number,
        "block": block,
        "outcome": OUTCOMES[outcome],
        "length": length,
        "unit": match.game.unit,
        "seats": seats,
        "steps": steps,
        "final_position": show(simulator.state, simulator.rules) if show else None,
    }
