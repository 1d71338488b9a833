from dataclasses import dataclass

from simkit.engine.task import Task
from simkit.errors import blaming
from simkit.inputs.matches import match_of
from simkit.inputs.values import whole_number
from simkit.studies.common import planning
from simkit.studies.common.declaration import Study
from simkit.studies.common.session import open_session

from .options import Options
from .result import MarathonsResult


@dataclass(frozen=True, kw_only=True)
class Plan(planning.PlayingPlan):
    longer_than: int


def plan(options):
    match = match_of(planning.inputs_of(options))
    with blaming("longer_than"):
        longer_than = whole_number(options.longer_than, "--longer-than", 0, 10**9)
    task = Task(match, (planning.read_blocks(options.games, match),))
    out = planning.read_out(options)
    return Plan(longer_than=longer_than, out=out, workload=planning.workload_of([task], options))


def execute(plan):
    (task,) = plan.workload.tasks
    with open_session(plan, "marathons", MarathonsResult) as session:
        (tally,) = session.play([task])
        long_games = sum(games for length, games in tally.lengths.items() if length > plan.longer_than)
        summary = {
            **session.summary("marathons", task.match),
            "longer_than": plan.longer_than,
            "long_games": long_games,
        }
        return session.finish(MarathonsResult(summary))


STUDY = Study(Options, plan, execute, MarathonsResult)
