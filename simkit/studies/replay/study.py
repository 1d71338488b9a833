from dataclasses import dataclass

from simkit.engine.match import Match
from simkit.engine.task import Task
from simkit.errors import InputError, Interrupted, RunError, blaming
from simkit.inputs.settings import read_settings
from simkit.inputs.values import lookup, whole_number
from simkit.inputs.variants import variant_of
from simkit.runner import playing
from simkit.runner.interrupts import CtrlC
from simkit.runner.workload import Workload
from simkit.studies.common import planning
from simkit.studies.common.declaration import Study
from simkit.studies.replay.options import Options
from simkit.studies.replay.result import ReplayResult
from simkit.studies.replay.telling import tell_game
from simkit.studies.run.summarising import notable_games

FINDS = ("longest", "shortest", "shared", "no-winner", "truncated")


@dataclass(frozen=True, kw_only=True)
class Plan(planning.PlayingPlan):
    match: Match
    index: int
    find: str | None  # in place of the index


def plan(options: Options) -> Plan:
    changes = read_settings(options.change, "change")
    if options.baseline and not changes:
        raise InputError("--baseline needs the --change that the comparison had", key="baseline")
    inputs = planning.inputs_of(options)
    match = variant_of(inputs, () if options.baseline else changes)
    as_given = planning.rules_as_given(inputs, [each.key for each in changes], [match])
    usual_games = planning.MAX_GAMES if options.find is None else planning.DEFAULT_GAMES
    blocks = planning.read_blocks(options.games, match, usual_games)
    if options.find is not None and options.index is not None:
        raise InputError("give --index or --find, not both", key="index")
    with blaming("find"):
        find = None if options.find is None else lookup("outcome for --find:", options.find, FINDS)
    with blaming("index"):
        last = blocks * len(match.seatings) - 1
        index = 0 if options.index is None else whole_number(options.index, "--index", 0, last)
    workload = planning.workload_of([Task(match, (blocks if find else 1,))], options, as_given)
    return Plan(match=match, index=index, find=find, workload=workload)


def execute(plan: Plan) -> ReplayResult:
    index = _find(plan.find, plan.workload) if plan.find else plan.index
    return ReplayResult(
        plan.workload.with_simulator(plan.match, lambda simulator: tell_game(simulator, index))
    )


def _find(wanted: str, workload: Workload) -> int:
    key = wanted.replace("-", "_")
    with CtrlC() as ctrl_c:
        played = playing.play(workload, ctrl_c, is_enough=lambda tally: key in tally.first_with)
    tally = played.tallies[0]
    if tally is None or played.interrupted:
        raise Interrupted
    index = notable_games(tally)[key]
    if index is None:
        raise RunError(f"none of the {tally.games:,} games had the outcome {wanted}; try more --games")
    return index


STUDY = Study(Options, plan, execute, ReplayResult)
replay = STUDY.function
