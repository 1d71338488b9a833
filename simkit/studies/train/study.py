from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Literal

from simkit.engine.builtin_policies import SMALL_SEARCH_ITERATIONS
from simkit.engine.columns import Columns
from simkit.engine.learned.policy import is_learned
from simkit.engine.match import Contender, Match
from simkit.engine.task import Task
from simkit.errors import InputError, blaming
from simkit.inputs.arguments import Texts
from simkit.inputs.matches import contenders_of, policy_texts
from simkit.inputs.policies import read_policy, with_values
from simkit.inputs.values import lookup, normal, real_number, several_names, whole_number, whole_numbers
from simkit.kit.policy import parameters_of
from simkit.kit.settings import Knob
from simkit.stats.differences import difference
from simkit.stats.intervals import ALPHA, Estimate, estimate, mean_of
from simkit.studies.common import duels, planning
from simkit.studies.common.declaration import Study
from simkit.studies.common.planning import divided_up, read_blocks
from simkit.studies.common.session import Session, open_session, reseeded
from simkit.studies.common.summary import as_mean_score, as_measure, as_win_rate
from simkit.studies.train.evolution import CONFIRMING, SELF, Opposition, evolve, play_off
from simkit.studies.train.options import Options
from simkit.studies.train.result import TrainResult
from simkit.studies.train.summary import ConfirmationRow, ParameterRow, TrainSummary

DEFAULT_GAMES = 500_000
_FEWEST_TO_CONFIRM = 1000


@dataclass(frozen=True, kw_only=True)
class Plan(planning.PlayingPlan):
    tables: list[Opposition]
    knobs: dict[str, Knob]  # the parameters to train
    generations: int
    step: float
    games: int  # five sixths go to the generations, and one to the play-off
    games_to_confirm: int  # at each table


def plan(options: Options) -> Plan:
    tables = _read_tables(options)
    start = tables[-1].match.lineup[0]
    knobs = _read_knobs(start, options.pin)
    with blaming("generations"):
        generations = whole_number(options.generations, "--generations", 1, 10_000)
    with blaming("step"):
        step = real_number(options.step, "--step", 0.001, 3)
    games = planning.read_games(options.games, DEFAULT_GAMES)
    games_to_confirm = max(_FEWEST_TO_CONFIRM, games // (10 * len(tables)))
    at_each_table = games // len(tables) + 2 * games_to_confirm
    matches = [duels.duel(table.match, start, table.rival or start) for table in tables]
    tasks = [Task(match, (read_blocks(at_each_table, match),)) for match in matches]
    return Plan(
        tables=tables,
        knobs=knobs,
        generations=generations,
        step=step,
        games=games,
        games_to_confirm=games_to_confirm,
        out=planning.read_out(options),
        workload=planning.workload_of(tasks, options),
    )


def _read_tables(options: Options) -> list[Opposition]:
    """One for each number of players and each opponent."""
    inputs = planning.inputs_of(options, options.against)
    with blaming("players"):
        counts = whole_numbers(options.players, f"--players for {inputs.game.name}", *inputs.game.players)
    tables = []
    for count in counts or (None,):
        match, named = contenders_of(replace(inputs, players=count))
        if len(named) > 1:
            raise InputError("train takes one --policy; name its opponents with --against", key="policy")
        match = _with_something_to_train(match)
        with blaming("against"):
            tables += [
                Opposition(match, rival) for rival in _read_rivals(match, policy_texts(options.against))
            ]
    return tables


def _with_something_to_train(match: Match) -> Match:
    """A `default` that learns has no parameters to fit, so the game's small search is trained instead."""
    start = match.lineup[0]
    if start.policy.name != "default" or not is_learned(start):
        return match
    searcher = with_values(start, {"iterations": SMALL_SEARCH_ITERATIONS}, match.ruleset)
    return replace(match, lineup=(searcher,) * match.players)


def _read_rivals(match: Match, against: Sequence[str]) -> list[Contender | None]:
    if not match.has_rivals:
        if against:
            raise InputError(
                f"--against is for games with rivals, and in this one {match.game.name} has none"
            )
        return [None]
    texts = against or ["default", SELF]
    return [None if normal(text) == SELF else read_policy(text, match.ruleset) for text in texts]


def _read_knobs(start: Contender, pin: Texts) -> dict[str, Knob]:
    name = start.policy.name
    # A card's row is no quantity, so there is no nearby value to try.
    knobs = {
        key: knob
        for key, knob in parameters_of(start.policy).items()
        if not knob.names_policy and knob.holds is None
    }
    if not knobs:
        message = f"policy {name} has no parameters to train; `simkit describe` shows which have"
        raise InputError(message, key="policy")
    with blaming("pin"):
        given = [lookup("parameter for --pin:", each, knobs) for each in several_names(pin, "pin")]
        free = {key: knob for key, knob in knobs.items() if key not in (*start.policy.pinned, *given)}
        if not free:
            raise InputError(f"every parameter of {name} is pinned, so there is nothing to train")
    return free


def execute(plan: Plan) -> TrainResult:
    match = plan.tables[-1].match
    start = match.lineup[0]
    with open_session(plan, "train", TrainResult) as session:
        each_generation = divided_up(5 * plan.games, 6 * plan.generations)
        hopefuls, history = evolve(
            session, plan.tables, plan.knobs, plan.step, plan.generations, each_generation
        )
        trained = play_off(session, plan.tables, hopefuls, divided_up(plan.games, 6))
        confirmation, gain = _confirm(session, plan.tables, trained, plan.games_to_confirm)
        verdict = _verdict(gain)
        summary: TrainSummary = {
            **session.summary("train", match, plan.workload.tasks),
            "policy": start.label if verdict == "weaker" else trained.label,
            "start": start.label,
            "generations": history[-1]["generation"] if history else 0,
            "player_counts": list(dict.fromkeys(table.match.players for table in plan.tables)),
            "verdict": verdict,
            "gain": as_measure(gain),
            "parameters": _parameters(start, trained, plan.knobs),
            "confirmation": confirmation,
            "history": history,
        }
        return session.finish(TrainResult(summary))


def _verdict(gain: Estimate) -> Literal["stronger", "weaker", "undecided"]:
    low, high = gain.bounds or (0, 0)
    if low > 0:
        return "stronger"
    return "weaker" if high < 0 else "undecided"


def _parameters(start: Contender, trained: Contender, knobs: dict[str, Knob]) -> list[ParameterRow]:
    return [
        {"parameter": key, "start": before, "trained": after, "pinned": key not in knobs}
        for (key, before), (_, after) in zip(start.values, trained.values, strict=True)
        if not isinstance(before, Contender) and not isinstance(after, Contender)
    ]


def _confirm(
    session: Session, tables: Sequence[Opposition], trained: Contender, games: int
) -> tuple[list[ConfirmationRow], Estimate]:
    """The policy before and after on the same fresh deals: a row for each table, and the mean gain."""
    tasks = []
    for number, (match, rival) in enumerate(tables):
        fresh = reseeded(match, CONFIRMING, number)
        before = duels.duel(fresh, match.lineup[0], rival or trained)
        after = duels.duel(fresh, trained, rival or trained)
        tasks.append(Task(before, (min(read_blocks(games, before), read_blocks(games, after)),), after))
    tallies = session.play_some(tasks)
    if session.ctrl_c.pressed:
        return [], Estimate(None)

    rows: list[ConfirmationRow] = []
    gains, cut_offs = [], []
    for table, task, tally in zip(tables, tasks, tallies, strict=True):
        assert tally and tally.variant
        old, new = (Columns(each).by_name[f"policy.{each.lineup[0].label}.win_rate"] for each in task.matches)
        change = difference(tally, old, new, task.match == task.variant)
        assert change
        gain = Estimate(change.value, change.bounds(ALPHA))
        cut_off = 0 if change.is_exact else tally.most_cut_off
        gains.append(gain)
        cut_offs.append(cut_off)
        widened = gain.widened(cut_off)
        rows.append(
            {
                **table.described(),
                "before": change.baseline,
                **as_win_rate(estimate(tally.variant, new)),
                "gain": change.value,
                "gain_low": widened.low,
                "gain_high": widened.high,
                **as_mean_score(duels.mean_score(task.matches[1], tally.variant, trained, ALPHA)),
            }
        )
    return rows, mean_of(gains).widened(fmean(cut_offs))


STUDY = Study(Options, plan, execute, TrainResult)
train = STUDY.function
