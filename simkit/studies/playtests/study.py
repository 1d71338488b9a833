from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from simkit.engine.builtin_policies import RANDOM, contender_of
from simkit.engine.match import Contender, Match
from simkit.engine.task import Task
from simkit.errors import Interrupted, blaming
from simkit.inputs.matches import uniform_match_of
from simkit.inputs.policies import with_values
from simkit.inputs.settings import Setting
from simkit.inputs.values import lookup
from simkit.inputs.variants import variant_of
from simkit.kit.internal.paths import path_of
from simkit.runner import playing
from simkit.stats import logs
from simkit.studies.common import good_play, planning
from simkit.studies.common.declaration import Study
from simkit.studies.common.session import open_session
from simkit.studies.common.summary import CutOffCount, as_measure
from simkit.studies.playtests import figures, outcomes
from simkit.studies.playtests.log import Log, read_log
from simkit.studies.playtests.options import Options
from simkit.studies.playtests.records import RealGame
from simkit.studies.playtests.result import PlaytestsResult
from simkit.studies.playtests.scoring import Simulated, scoring_of
from simkit.studies.playtests.summary import FigureRow, FitRow, Pace, PlaytestsSummary

DEFAULT_GAMES = 10_000
MAX_GAMES = 10**6
_TIMES_THE_LOG = 20  # simulated games for each real one, at least, so that their own noise is small
_NOISES = (0.05, 0.15, 0.4)
_MOST_POLICIES = 6
_SHARE_FOR_A_FIT = 0.15  # of the games


@dataclass(frozen=True, kw_only=True)
class Plan(planning.PlayingPlan):
    file: str
    log: Log
    version: str | None
    match: Match


def plan(options: Options) -> Plan:
    inputs = planning.inputs_of(options)
    usual = uniform_match_of(inputs, "playtests")
    with blaming("file"):
        log = read_log(str(path_of(options.file, "FILE")), usual)
    with blaming("version"):
        version = _choose_version(log, options.version)
    counts = Counter(each.size for each in log.games)
    games = planning.read_games(options.games, DEFAULT_GAMES, MAX_GAMES)
    tasks = []
    for players, count in counts.most_common():
        match, enough = variant_of(inputs, [Setting("players", players, "players")]), _TIMES_THE_LOG * count
        for place, policy in enumerate(_candidates(match)):
            table = good_play.seated(match, policy)
            wanted = games if place == 0 else int(_SHARE_FOR_A_FIT * games)
            tasks.append(Task(table, (planning.read_blocks(max(wanted, enough), table),)))
    return Plan(
        file=str(options.file),
        log=log,
        version=version,
        match=tasks[0].match,
        out=planning.read_out(options),
        workload=planning.workload_of(tasks, options),
    )


def _choose_version(log: Log, given: str | None) -> str | None:
    """Leaves only that version's games in the log. One set of rules cannot stand for several versions."""
    versions = list(dict.fromkeys(each.version for each in log.games if each.version))
    if given == "all" or (given is None and not versions):
        return None
    version = (
        lookup("version in the log:", given, versions)
        if given
        else next(each.version for each in reversed(log.games) if each.version)
    )
    if given is None and len(versions) == 1:
        return version
    left_out = sum(each.version != version for each in log.games)
    if left_out:
        log.notes.append(
            f"{left_out:,} of its games are not of version {version}, and were left out. See --version."
        )
    log.games[:] = [each for each in log.games if each.version == version]
    return version


def _candidates(match: Match) -> list[Contender]:
    """The policy that was asked for, and then other ways in which people might play."""
    usual, game = match.lineup[0], match.game
    others = [contender_of(game, each.name) for each in game.policies][:_MOST_POLICIES]
    found = [usual]
    for policy in dict.fromkeys([usual, *others]):
        noises = () if policy.policy is RANDOM else _NOISES
        found += [policy, *(with_values(policy, {"noise": noise}, match.ruleset) for noise in noises)]
    return list(dict.fromkeys([*found, contender_of(game, "random")]))


def execute(plan: Plan) -> PlaytestsResult:
    tasks, game, real_games = plan.workload.tasks, plan.match.game, plan.log.games
    kept: list[list[Any]] = [[] for _ in tasks]
    with open_session(plan, "playtests", PlaytestsResult) as session:
        played = playing.play(
            plan.workload, session.ctrl_c, keep=lambda number, chunk: kept[number].append(chunk.rows)
        )
        if played.interrupted:
            raise Interrupted from session.ctrl_c.caught
        cut_off = CutOffCount()
        for tally in filter(None, played.tallies):
            cut_off.add(tally)
        batches = [
            Simulated(task.match, np.concatenate(rows)) for task, rows in zip(tasks, kept, strict=True)
        ]
        scoring, matches = scoring_of(batches), {task.match.players: task.match for task in tasks}
        pools: dict[str, dict[int, Any]] = {}
        for each in batches:
            pool = figures.of_simulated_games(each, scoring)
            pools.setdefault(each.match.lineup[0].label, {})[each.match.players] = pool
        notes = outcomes.complete(real_games, matches, scoring)
        real, sizes = figures.of_real_games(real_games, matches, scoring), [each.size for each in real_games]
        judged = {policy: logs.compare(real, sizes, its) for policy, its in pools.items()}
        usual = plan.match.lineup[0].label
        rows_shown = _figure_rows(judged[usual], plan.match)
        verdict: Any = "different" if judged[usual].is_flagged else "alike"
        summary: PlaytestsSummary = {
            **session.summary("playtests", plan.match),
            "games": plan.workload.games,
            "games_cut_off": cut_off.summary(),
            "digest": played.tallies[0].digest(plan.match.players) if played.tallies[0] else "",
            "timing": played.timing,
            "file": plan.file,
            "version": plan.version,
            "real_games": len(real_games),
            "by_players": [
                {"players": players, "games": count} for players, count in sorted(Counter(sizes).items())
            ],
            "log_reading": plan.log.reading,
            "log_notes": [*plan.log.notes, *notes],
            "unit": game.unit,
            "verdict": verdict if rows_shown else "nothing to compare",
            "figures": rows_shown,
            "fits": _fits(judged) if rows_shown else [],
            "pace": _pace(real_games, pools[usual], game.pace),
        }
        return session.finish(PlaytestsResult(summary))


def _figure_rows(comparison: logs.Comparison, match: Match) -> list[FigureRow]:
    declared = figures.figures_of(match)
    has_rivals = match.game.kind != "cooperative"
    return [
        {
            "figure": declared[column].name,
            "title": declared[column].title,
            "is_rate": declared[column].is_rate,
            "games": each.games,
            "real": each.real,
            "simulated": each.simulated,
            "low": each.low,
            "high": each.high,
            "percentile": each.percentile,
            "is_flagged": each.is_flagged,
            "detectable": each.detectable,
        }
        for column, each in comparison.placings.items()
        # Among rivals, a kind of ending that never happens is no news.
        if each.low < each.high or each.is_flagged or not (declared[column].is_rate and has_rivals)
    ]


def _fits(judged: dict[str, logs.Comparison]) -> list[FitRow]:
    best = min(each.misfit for each in judged.values())
    rows: list[FitRow] = [
        {"policy": policy, "misfit": each.misfit - best, "is_ruled_out": each.is_flagged}
        for policy, each in judged.items()
    ]
    return sorted(rows, key=lambda row: row["misfit"])


def _pace(games: Sequence[RealGame], pools: dict[int, Any], assumed: float) -> Pace | None:
    timed = [each for each in games if each.minutes]
    with_lengths = [each for each in timed if each.length]
    timed = with_lengths or timed
    if not timed:
        return None
    minutes = [each.minutes or 0 for each in timed]
    lengths = [each.length or max(1.0, float(pools[each.size][:, 0].mean())) for each in timed]
    return {
        **as_measure(logs.ratio_of_sums([60 * each for each in minutes], lengths)),
        "games": len(timed),
        "minutes": float(np.mean(minutes)),
        "is_from_real_lengths": bool(with_lengths),
        "assumed": assumed,
    }


STUDY = Study(Options, plan, execute, PlaytestsResult)
playtests = STUDY.function
