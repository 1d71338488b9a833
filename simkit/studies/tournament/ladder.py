"""The skill ladder: is it just luck? Ever stronger players sit alone at a table of one policy."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from simkit.engine.builtin_policies import contender_of
from simkit.engine.match import Contender, Match
from simkit.engine.search import search
from simkit.engine.tally import Tally
from simkit.engine.task import Task
from simkit.errors import InputError, Interrupted, blaming
from simkit.inputs.arguments import Count, Wholes
from simkit.inputs.policies import with_values
from simkit.inputs.values import whole_number, whole_numbers
from simkit.kit.settings import Value
from simkit.render.progress import announce
from simkit.render.words import counted, duration, listed
from simkit.runner import pilots
from simkit.runner.interrupts import CtrlC
from simkit.runner.workload import Workload
from simkit.stats.intervals import ALPHA, MIN_BLOCKS
from simkit.studies.common import aims, duels
from simkit.studies.common.planning import MAX_GAMES, read_blocks, to_two_figures
from simkit.studies.common.session import Session, reseeded
from simkit.studies.common.summary import share_bounds
from simkit.studies.tournament.summary import Edge, LadderSummary, RankedRung, Rung, Upsets, by_aim

DEFAULT_GAMES = 20_000  # for each rung
BUDGETS = (32, 64, 128)
MAX_BUDGETS = 12
NOISES = (0.3, 0.1)
# Unless told how many games to play, the searches together imagine about this many decisions.
SEARCH_WORK = 3 * 10**8
_TIMED_ITERATIONS = 8


def read_budgets(iterations: Wholes) -> list[int]:
    with blaming("iterations"):
        budgets = sorted(whole_numbers(iterations, "--iterations", 1, 10**8) or BUDGETS)
        if len(budgets) > MAX_BUDGETS:
            raise InputError(f"--iterations takes {MAX_BUDGETS} budgets at most, not {len(budgets)}")
    return budgets


def rungs_of(
    match: Match,
    games: Count,
    budgets: Sequence[int],
    search_games: Count = None,
    work: float = SEARCH_WORK,
) -> list[Task]:
    """The weakest first. The table plays the match's first policy."""
    table = match.lineup[0]
    noisy = [with_values(table, {"noise": noise}, match.ruleset) for noise in NOISES if noise > table.noise]
    plain = dict.fromkeys([contender_of(match.game, "random"), *noisy, table])
    searches = [_search_over(match, iterations) for iterations in budgets]
    tasks = []
    for number, lone in enumerate(dict.fromkeys([*plain, *searches])):
        duel = reseeded(duels.duel(match, lone, table), number)
        tasks.append(Task(duel, (read_blocks(games, duel, DEFAULT_GAMES),)))

    top = tasks[-1]
    if search_games is None:
        blocks = min(_affordable_blocks(match, top.match, budgets, work), top.stops[0])
    else:
        with blaming("search_games"):
            blocks = read_blocks(whole_number(search_games, "--search-games", 1, MAX_GAMES), top.match)
    return [*tasks[: len(plain)], *(replace(task, stops=(blocks,)) for task in tasks[len(plain) :])]


def _search_over(match: Match, iterations: int) -> Contender:
    """A search that imagines everyone playing as the table does."""
    table = match.lineup[0]
    values: dict[str, Value | Contender] = {"iterations": iterations}
    imagined = dict(table.values)["rollout"] if table.policy.choose is search else table
    if imagined != dict(contender_of(match.game, "search").values)["rollout"]:
        values["rollout"] = imagined
    return with_values(contender_of(match.game, "search"), values, match.ruleset)


def _affordable_blocks(match: Match, top: Match, budgets: Sequence[int], work: float) -> int:
    table = match.lineup[0]
    decisions = pilots.decisions_in(duels.duel(match, table, table))
    # Each decision of a search plays out what is left of the game, which is half of it on average.
    for_a_game = sum(budgets) * decisions**2 / 2 * top.lineup.count(top.lineup[0]) / top.players
    return max(MIN_BLOCKS, to_two_figures(work / max(1, for_a_game) / len(top.seatings)))


def _iterations(policy: Contender) -> int | None:
    return int(str(dict(policy.values)["iterations"])) if policy.policy.name == "search" else None


def announce_time(workload: Workload, ctrl_c: CtrlC) -> None:
    """From a moment's play of a small search, since the time grows in step with the iterations."""
    searches = [task for task in workload.tasks if _iterations(task.match.lineup[0])]
    others = [task for task in workload.tasks if task not in searches]
    budgets = [_iterations(task.match.lineup[0]) or 0 for task in searches]
    top = searches[-1]
    small = with_values(top.match.lineup[0], {"iterations": _TIMED_ITERATIONS}, top.match.ruleset)
    sample = replace(top, match=duels.duel(top.match, small, top.match.lineup[-1]))
    games = top.stops[-1] * top.block_games
    seconds = pilots.seconds_for_a_game(workload, sample, ctrl_c) * games * sum(budgets) / _TIMED_ITERATIONS
    if others:
        other_games = sum(task.stops[-1] * task.block_games for task in others)
        seconds += pilots.seconds_for_a_game(workload, others[-1], ctrl_c) * other_games
    announce(
        f"Searching with {listed([f'{each:,}' for each in budgets])} iterations, {games:,} games each."
        f" The ladder should take about {duration(max(1, seconds))}"
        f" on {counted(workload.machines.threads, 'threads')} here."
    )


def climb(session: Session, match: Match, tasks: Sequence[Task], tolerance: float) -> LadderSummary:
    """After Ctrl-C it covers the rungs that were begun, if the table's own is among them."""
    played = [(task, tally) for task, tally in zip(tasks, session.play_some(tasks), strict=True) if tally]
    rungs = [_rung(task.match, tally, ALPHA / max(1, len(tasks) - 1)) for task, tally in played]
    own = next((rung for rung in rungs if rung["policy"] == match.lineup[0].label), None)
    if own is None:
        raise Interrupted
    others = [rung for rung in rungs if rung is not own]
    # Without rivals there is no fair share, so each rung is set against what the policy itself wins.
    level = None if match.has_rivals else own
    if level and others:
        for rung in rungs:
            rung["fair"] = level["win_rate"]
    aim = aims.aim_at(match)
    is_foregone = aim == "wins" and all(duels.is_foregone(match, tally, tolerance) for _, tally in played)
    if aim == "wins":
        gaps = [_gap(rung, level) for rung in others]
    else:
        gaps = _gaps_by_aim([(task.match, tally) for task, tally in played], rungs.index(own), tolerance)
    can_show_luck = len(rungs) == len(tasks) and not is_foregone
    ranking: list[RankedRung] = [
        {
            "policy": rung["policy"],
            "win_rate": rung["win_rate"],
            "low": rung["low"],
            "high": rung["high"],
            "mean_score": rung["mean_score"],
            "score_low": rung["score_low"],
            "score_high": rung["score_high"],
        }
        for rung in sorted(rungs, key=lambda rung: -by_aim(rung, aim))
    ]
    return {
        **session.summary("tournament", match, tasks),
        "ladder": True,
        "aim": aim,
        "unit": match.game.unit,
        "tolerance": tolerance,
        "ranking": ranking,
        "rungs": rungs,
        "edge": _edge([rung for rung in others if rung["share"] is not None], level)
        if aim == "wins"
        else None,
        "verdict": _verdict(gaps, tolerance, can_show_luck),
        "is_foregone": is_foregone,
    }


def _rung(match: Match, tally: Tally, shared_alpha: float) -> Rung:
    lone = match.lineup[0]
    standing = duels.standing(match, tally, lone, ALPHA, shared_alpha)
    return {**standing, "iterations": _iterations(lone), **_upsets(match, tally, standing)}


def _upsets(match: Match, tally: Tally, standing: duels.Standing) -> Upsets:
    if len(match.contenders) == 1 or standing["share"] is None:
        return {"weaker": None, "weaker_share": None, "weaker_low": None, "weaker_high": None}
    lone, table = match.contenders
    weaker = table if standing["share"] > standing["fair"] else lone
    share = duels.share(match, tally, weaker, ALPHA)
    return {
        "weaker": weaker.label,
        "weaker_share": share.value,
        "weaker_low": share.low,
        "weaker_high": share.high,
    }


def _gap(rung: Rung, level: Rung | None) -> tuple[float, float] | None:
    """The bounds of how far the rung is above the level, or above the fair share if there is no level."""
    if level:
        return duels.gap_between(rung, level)
    bounds = share_bounds(rung)
    return (bounds[0] - rung["fair"], bounds[1] - rung["fair"]) if bounds else None


def _gaps_by_aim(played: Sequence[tuple[Match, Tally]], own: int, tolerance: float) -> list[aims.Bounds]:
    """`own` is the place of the table's own rung."""
    unit, alpha = aims.unit_of(played[own][0], [tally for _, tally in played]), ALPHA / len(played)
    others = [each for place, each in enumerate(played) if place != own]
    return [aims.edge(each, played[own], unit, alpha, tolerance) for each in others]


def _verdict(
    gaps: Sequence[tuple[float, float] | None], tolerance: float, can_show_luck: bool
) -> Literal["skill", "luck", "undecided"]:
    known = [gap for gap in gaps if gap]
    if any(low > tolerance or high < -tolerance for low, high in known):
        return "skill"
    is_flat = len(known) == len(gaps) and all(-tolerance <= low and high <= tolerance for low, high in known)
    return "luck" if is_flat and can_show_luck else "undecided"


def _edge(rungs: Sequence[Rung], level: Rung | None) -> Edge | None:
    """The intervals hold for all rungs at once, so the best one's is not flattered by being picked."""
    if not any(rung["iterations"] for rung in rungs):
        return None

    def lead(rung: Rung) -> float:
        return (rung["share"] or 0) - rung["fair"]

    best = max(rungs, key=lead)
    gaps = [gap for rung in rungs if (gap := _gap(rung, level))]
    low = high = None
    if len(gaps) == len(rungs):
        low, high = max(gap[0] for gap in gaps), max(gap[1] for gap in gaps)

    def times_fair(gap: float | None) -> float | None:
        return 1 + gap / best["fair"] if gap is not None and best["fair"] else None

    return {
        "policy": best["policy"],
        "value": lead(best),
        "low": low,
        "high": high,
        "ratio": times_fair(lead(best)),
        "ratio_low": times_fair(low),
        "ratio_high": times_fair(high),
    }
