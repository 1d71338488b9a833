from dataclasses import dataclass, replace

from simkit.engine.columns import Columns
from simkit.engine.match import Match
from simkit.engine.tally import Tally
from simkit.engine.task import Task
from simkit.errors import InputError, Interrupted
from simkit.inputs.matches import match_of
from simkit.render.progress import announce
from simkit.runner import playing
from simkit.runner.players import has_a_learner
from simkit.stats import stopping
from simkit.stats.verdict import Caveat
from simkit.studies.common import measures, planning, saving, shards
from simkit.studies.common.criteria import Criteria, read_criteria
from simkit.studies.common.declaration import Study
from simkit.studies.common.session import Session, open_session
from simkit.studies.run.judging import has_a_verdict, is_decided
from simkit.studies.run.options import Options
from simkit.studies.run.other_play import with_play_tested
from simkit.studies.run.result import ROLE_TABLES, RunResult
from simkit.studies.run.summarising import counts_of, summarise

MOST_GAMES_TO_DECIDE = 10**7
GAMES_AFTER_CTRL_C = EARLY_GAMES = 2000


@dataclass(frozen=True, kw_only=True)
class Plan(planning.PlayingPlan):
    match: Match
    criteria: Criteria


def plan(options: Options) -> Plan:
    match = match_of(planning.inputs_of(options))
    criteria = read_criteria(match, options)
    precision = planning.read_precision(options)
    if options.until_decided:
        _check_decidable(options, match, criteria)
        stops = stopping.looks_until_decided(planning.read_blocks(options.games, match, MOST_GAMES_TO_DECIDE))
        criteria = replace(criteria, looks=len(stops))
    elif precision is None:
        stops = [planning.read_blocks(options.games, match)]
    else:
        criteria = replace(criteria, precision=precision, looks=stopping.LOOKS)
        stops = stopping.looks(precision, planning.read_blocks(options.games, match, planning.MAX_GAMES))
    return Plan(
        match=match,
        criteria=criteria,
        out=planning.read_out(options),
        workload=planning.workload_of(
            [Task(match, tuple(stops), watch="breakdown", keeps=options.keeps)], options
        ),
    )


def first_part_of(plan: Plan) -> Plan | None:
    """A few of its games, for an early answer. None where that would not come much sooner."""
    (task,), blocks = plan.workload.tasks, planning.read_blocks(EARLY_GAMES, plan.match)
    if task.stops[-1] < 10 * blocks or has_a_learner(plan.match):
        return None
    workload = replace(plan.workload, tasks=[replace(task, stops=(blocks,))])
    return replace(plan, workload=workload, criteria=replace(plan.criteria, looks=1, precision=None))


def _check_decidable(options: Options, match: Match, criteria: Criteria) -> None:
    if options.precision is not None:
        raise InputError("give --until-decided or --precision, not both", key="until_decided")
    if not (has_a_verdict(match) or criteria.conditions):
        message = "these seats cannot be judged, so --until-decided needs a --require to decide"
        raise InputError(message, key="until_decided")
    if any(each.metric and each.column is None for each in criteria.conditions):
        message = (
            "--until-decided cannot wait for a card's effect, or any metric that is worked out afterwards"
        )
        raise InputError(message, key="until_decided")


def execute(plan: Plan) -> RunResult:
    match, criteria, workload = plan.match, plan.criteria, plan.workload
    columns = Columns(match)

    def is_enough(tally: Tally) -> bool:
        if criteria.looks == 1 or tally.blocks not in workload.tasks[0].stops:
            return False
        if criteria.precision is None:
            return is_decided(match, columns, criteria, tally)
        return stopping.is_precise(tally, columns, criteria.precision, criteria.alpha)

    with open_session(plan, "run", RunResult, lambda: _more_files(plan)) as session:
        played = playing.play(workload, session.ctrl_c, session.folder, is_enough=is_enough)
        tally = played.tallies[0]
        if tally is None:
            return session.finish(_by_the_players_so_far(plan, session))
        (effects,) = measures.measure([measures.Wanted(match, tally, criteria.metrics)], session)
        criteria = with_play_tested(session, match, criteria, tally, in_full=True)
        seated = session.as_played(match)
        summary = summarise(seated, criteria, tally, not session.ctrl_c.pressed, effects, played.timing)
        return session.finish(RunResult(summary, counts_of(match, criteria, tally)))


def _by_the_players_so_far(plan: Plan, session: Session) -> RunResult:
    """After Ctrl-C in training, a few games by the players as they then were. Another Ctrl-C ends those."""
    match = plan.workload.players.best_so_far(plan.match) if has_a_learner(plan.match) else None
    if match is None or session.ctrl_c.is_from_a_front_end:
        raise Interrupted from session.ctrl_c.caught
    announce(
        "Playing a few games with the players as they are. The same command goes on with their training."
    )
    blocks = min(plan.workload.tasks[0].stops[-1], planning.read_blocks(GAMES_AFTER_CTRL_C, match))
    with session.ctrl_c.listening_again() as again:
        played = playing.play(replace(plan.workload, tasks=[Task(match, (blocks,))]), again)
    (tally,) = played.tallies
    if tally is None:
        raise Interrupted from session.ctrl_c.caught
    unfinished = Caveat("these players had not finished their practice.", overturns=True)
    criteria = replace(plan.criteria, conditions=[], caveat=unfinished, caveat_on_roles=unfinished)
    summary = summarise(match, criteria, tally, False, timing=played.timing)
    return RunResult(summary, counts_of(match, criteria, tally))


def _more_files(plan: Plan) -> list[str]:
    from simkit.studies.run.charts import figure_names

    game = plan.match.game
    tables = ROLE_TABLES if game.roles else ()
    curves = [each.name for each in game.metrics if each.curve]
    return saving.file_names(
        tables,
        figure_names(bool(game.roles), curves, has_a_learner(plan.match)),
        bool(plan.workload.tasks[0].keeps),
    )


STUDY = Study(Options, plan, execute, RunResult, divided=shards.whole_workload)
run = STUDY.function
