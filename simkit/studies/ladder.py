"""The skill ladder: is it just luck? Ever stronger players sit alone at a table of one policy."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from simkit.engine.builtin_policies import contender_of
from simkit.engine.match import Contender, Match
from simkit.engine.search import search
from simkit.engine.tally import Tally
from simkit.engine.task import Task
from simkit.errors import InputError, Interrupted
from simkit.inputs.policies import with_values
from simkit.inputs.values import whole_number, whole_numbers
from simkit.render.progress import announce
from simkit.render.words import counted, duration, listed
from simkit.runner.interrupts import CtrlC
from simkit.stats.intervals import ALPHA, MIN_BLOCKS
from simkit.studies import duels, playing
from simkit.studies.result import Summary
from simkit.studies.session import reseeded

DEFAULT_GAMES = 20_000
BUDGETS = (32, 64, 128)
MAX_BUDGETS = 12
NOISES = (0.3, 0.1)
# Unless told how many games to play, the searches together imagine about this many decisions.
SEARCH_WORK = 3 * 10**8
_TIMED_ITERATIONS = 8


def read_budgets(iterations: Any) -> list[int]:
    budgets = sorted(whole_numbers(iterations, "--iterations", 1, 10**8) or BUDGETS)
    if len(budgets) > MAX_BUDGETS:
        raise InputError(f"--iterations takes {MAX_BUDGETS} budgets at most, not {len(budgets)}")
    return budgets


def rungs_of(
    match: Match, games: Any, budgets: Sequence[int], search_games: Any = None, work: float = SEARCH_WORK
) -> list[Task]:
    """The table plays the match's first policy."""
    game, ruleset, table = match.game, match.ruleset, match.lineup[0]
    noisy = [with_values(table, {"noise": noise}, ruleset) for noise in NOISES if noise > table.noise]
    plain = dict.fromkeys([contender_of(game, "random"), *noisy, table])
    rollout = {} if table.label == "default" or table.policy.choose is search else {"rollout": table}
    searches = [
        with_values(contender_of(game, "search"), {"iterations": each} | rollout, ruleset) for each in budgets
    ]
    matches = [
        reseeded(duels.duel(match, each, table), number)
        for number, each in enumerate(dict.fromkeys([*plain, *searches]))
    ]
    tasks = [Task(each, (playing.read_blocks(games, each, DEFAULT_GAMES),)) for each in matches]
    if search_games is not None:
        count = whole_number(search_games, "--search-games", 1, playing.MAX_GAMES)
        blocks = playing.read_blocks(count, matches[-1])
    else:
        # Each of its decisions plays out what is left of the game, which is half of it on average.
        decisions, seats = playing.decisions_in(duels.duel(match, table, table)), matches[-1].lineup
        each_game = sum(budgets) * decisions**2 / 2 * seats.count(seats[0]) / len(seats)
        affordable = int(float(f"{work / max(1, each_game) / len(matches[-1].seatings):.2g}"))
        blocks = min(max(MIN_BLOCKS, affordable), tasks[-1].stops[0])
    return [*tasks[: len(plain)], *(replace(task, stops=(blocks,)) for task in tasks[len(plain) :])]


def _iterations(policy: Contender) -> int | None:
    return int(str(dict(policy.values)["iterations"])) if policy.policy.name == "search" else None


def announce_time(plan: playing.Plan, ctrl_c: CtrlC) -> None:
    """From a moment's play of a small search, since the time grows in step with the iterations."""
    searches = [task for task in plan.tasks if _iterations(task.match.lineup[0])]
    budgets, last = [_iterations(task.match.lineup[0]) or 0 for task in searches], searches[-1]
    small = with_values(last.match.lineup[0], {"iterations": _TIMED_ITERATIONS}, last.match.ruleset)
    sample = replace(last, match=duels.duel(last.match, small, last.match.lineup[-1]))
    games = last.stops[-1] * last.block_games
    seconds = playing.seconds_for_a_game(plan, sample, ctrl_c) * games * sum(budgets) / _TIMED_ITERATIONS
    others = [task for task in plan.tasks if task not in searches]
    if others:
        count = sum(task.stops[-1] * task.block_games for task in others)
        seconds += playing.seconds_for_a_game(plan, others[-1], ctrl_c) * count
    time = duration(max(1, seconds))
    announce(
        f"Searching with {listed([f'{each:,}' for each in budgets])} iterations, {games:,} games each."
        f" The ladder should take about {time} on {counted(plan.threads, 'threads')} here."
    )


def climb(match: Match, tasks: Sequence[Task], tallies: Sequence[Tally | None], tolerance: float) -> Summary:
    table, rungs = match.lineup[0], []
    for task, tally in zip(tasks, tallies, strict=True):
        if tally:
            lone = task.match.lineup[0]
            found = duels.standing(task.match, tally, lone, ALPHA, ALPHA / max(1, len(tasks) - 1))
            rungs.append(found | {"iterations": _iterations(lone)} | _upsets(task.match, tally, found))
    own = next((rung for rung in rungs if rung["policy"] == table.label), None)
    if own is None:
        raise Interrupted
    others = [rung for rung in rungs if rung is not own]
    # Without rivals there is no fair share, so each rung is set against what the policy itself wins.
    level = None if duels.has_rivals(match) else own
    for rung in others if level else ():
        rung["fair"] = own["fair"] = own["share"]
    gaps = [_gap(rung, level) for rung in others]
    matters = any(gap and (gap[0] > tolerance or gap[1] < -tolerance) for gap in gaps)
    is_flat = all(gap and -tolerance <= gap[0] and gap[1] <= tolerance for gap in gaps)
    is_foregone = all(duels.is_foregone(match, tally, tolerance) for tally in tallies if tally)
    is_luck = is_flat and len(rungs) == len(tasks) and not is_foregone
    ranking = [{key: rung[key] for key in ("policy", "win_rate", "low", "high")} for rung in rungs]
    return {
        "ranking": sorted(ranking, key=lambda row: -row["win_rate"]),
        "rungs": rungs,
        "edge": _edge([rung for rung in others if rung["share"] is not None], level),
        "verdict": "skill" if matters else "luck" if is_luck else "undecided",
        "is_foregone": is_foregone,
    }


def _upsets(match: Match, tally: Tally, found: Summary) -> Summary:
    """How often one player of whichever policy did worse still wins."""
    if len(match.contenders) == 1 or found["share"] is None:
        return {"weaker": None, "weaker_share": None, "weaker_low": None, "weaker_high": None}
    weaker = match.contenders[found["share"] > found["fair"]]
    return {"weaker": weaker.label} | duels.share(match, tally, weaker, ALPHA).fields(
        "weaker_share", "weaker_"
    )


def _gap(rung: Summary, level: Summary | None) -> tuple[float, float] | None:
    low, high = (level["share_low"], level["share_high"]) if level else (rung["fair"], rung["fair"])
    return None if None in (low, rung["share_low"]) else (rung["share_low"] - high, rung["share_high"] - low)


def _edge(rungs: Sequence[Summary], level: Summary | None) -> Summary | None:
    """The intervals hold for all rungs at once, so the best one's is not flattered by being picked."""
    if not any(rung["iterations"] for rung in rungs):
        return None
    best = max(rungs, key=lambda rung: rung["share"] - rung["fair"])
    gaps = [gap for rung in rungs if (gap := _gap(rung, level))]
    low, high = map(max, zip(*gaps, strict=True)) if len(gaps) == len(rungs) else (None, None)
    value, fair = best["share"] - best["fair"], best["fair"]
    ratios = [1 + each / fair if each is not None and fair else None for each in (value, low, high)]
    return {"policy": best["policy"], "value": value, "low": low, "high": high} | dict(
        zip(("ratio", "ratio_low", "ratio_high"), ratios, strict=True)
    )
