"""`train`: how well can a policy be made to play?"""

from collections.abc import Sequence
from itertools import product
from statistics import fmean
from typing import Any

from simkit.engine.columns import Columns
from simkit.engine.match import Contender, Match
from simkit.engine.task import Task
from simkit.errors import InputError
from simkit.inputs.matches import (
    Paths,
    Policies,
    Settings,
    Texts,
    listed_policies,
    policy_texts,
    read_contenders,
    read_game,
    with_plugins,
)
from simkit.inputs.policies import POLICY_FILE, read_policy
from simkit.inputs.values import (
    lookup,
    normal,
    real_number,
    several_names,
    whole_number,
    whole_numbers,
)
from simkit.kit import Game
from simkit.kit.policy import parameters_of
from simkit.kit.settings import Knob
from simkit.render.train_page import train_page
from simkit.stats.differences import difference
from simkit.stats.intervals import ALPHA, Estimate, estimate, mean_of
from simkit.studies import duels, playing, saving
from simkit.studies.evolution import CONFIRMING, SELF, Tables, evolve, play_off, table_of
from simkit.studies.result import Summary
from simkit.studies.session import Session, open_session, reseeded

DEFAULT_GAMES = 500_000


class TrainResult(saving.Charted):
    """Holds the DataFrames `parameters`, `confirmation` and `history`. Give `policy` to any command."""

    def __init__(self, summary: Summary) -> None:
        tables = {name: summary[name] for name in ("parameters", "confirmation", "history")}
        super().__init__(summary, tables, train_page)

    @property
    def verdict(self) -> str:
        return str(self._summary["verdict"])

    @property
    def policy(self) -> str:
        return str(self._summary["policy"])

    def _texts(self) -> dict[str, str]:
        return {POLICY_FILE: self.policy.replace(",", ",\n") + "\n"}


def train(
    game: str | Game,
    *,
    policy: Policies = None,
    against: Policies = None,
    pin: Texts = None,
    generations: int | str = 40,
    step: float | str = 0.3,
    players: Any = None,
    games: int | float | str | None = None,
    seed: int | str = 0,
    set: Settings = None,
    rules: Paths = None,
    add: Paths = None,
    plugin: Paths = None,
    role: Texts = None,
    threads: int | str | None = None,
    cluster: Any = None,
    out: saving.Out = None,
) -> TrainResult:
    """Fit a policy's parameters in `games` games, and confirm the gain in a fifth as many fresh ones."""
    rivals, tables = policy_texts(against), Tables()
    found = read_game(game, plugin, [*listed_policies(policy), *listed_policies(against)])
    counts: list[Any] = whole_numbers(players, f"--players for {found.name}", *found.players)
    for count in counts or [None]:
        match, named = read_contenders(
            found, count, policy_texts(policy), set, seed, rules=rules, add=add, role=role
        )
        match = with_plugins(match, plugin)
        if len(named) > 1:
            raise InputError("train takes one --policy; name its opponents with --against")
        tables += product([match], _read_pool(match, rivals))
    start, knobs = match.lineup[0], _read_knobs(match.lineup[0], pin)
    rounds, reach = (
        whole_number(generations, "--generations", 1, 10_000),
        real_number(step, "--step", 0.001, 3),
    )
    budget = DEFAULT_GAMES if games is None else whole_number(games, "--games", 1, playing.MAX_GAMES)
    each_generation, each_check = -(-5 * budget // (6 * rounds)), max(1000, budget // (10 * len(tables)))
    path = saving.read_out(out)
    whole = [duels.duel(each, start, rival or start) for each, rival in tables]
    share = (budget + 2 * each_check * len(tables)) // len(tables)
    plan = playing.make_plan(
        [Task(each, (playing.read_blocks(share, each),)) for each in whole], threads, cluster
    )
    names = [*saving.names_of(["parameters", "confirmation", "history"], ["training"]), POLICY_FILE]
    with open_session(plan, path, "train", names) as session:
        hopefuls, history = evolve(session, tables, knobs, reach, rounds, each_generation)
        trained = play_off(session, tables, hopefuls, -(-budget // 6))
        checks, gain = _confirm(session, tables, trained, each_check)
        low, high = gain.bounds or (0, 0)
        summary = session.summary("train", match, plan.tasks) | {
            "policy": (start if high < 0 else trained).label,
            "start": start.label,
            "generations": history[-1]["generation"] if history else 0,
            "player_counts": list(dict.fromkeys(each.players for each, _ in tables)),
            "verdict": "stronger" if low > 0 else "weaker" if high < 0 else "undecided",
            "gain": gain.fields(),
            "parameters": [
                {"parameter": key, "start": before, "trained": after, "pinned": key not in knobs}
                for (key, before), (_, after) in zip(start.values, trained.values, strict=True)
                if not isinstance(before, Contender)
            ],
            "confirmation": checks,
            "history": history,
        }
        return session.finish(TrainResult(summary))


def _read_pool(match: Match, against: Sequence[str]) -> list[Contender | None]:
    """None stands for the policy as trained so far."""
    if not duels.has_rivals(match):
        if against:
            raise InputError(
                f"--against is for games with rivals, and in this one {match.game.name} has none"
            )
        return [None]
    texts = against or ["default", SELF]
    return [None if normal(text) == SELF else read_policy(text, match.ruleset) for text in texts]


def _read_knobs(start: Contender, pin: Texts) -> dict[str, Knob]:
    knobs = {key: knob for key, knob in parameters_of(start.policy).items() if not knob.names_policy}
    if not knobs:
        raise InputError(
            f"policy {start.policy.name} has no parameters to train; `simkit describe` shows which have"
        )
    given = several_names(pin, "pin")
    pinned = [*start.policy.pinned, *(lookup("parameter for --pin:", part, knobs) for part in given)]
    free = {key: knob for key, knob in knobs.items() if key not in pinned}
    if not free:
        raise InputError(f"every parameter of {start.policy.name} is pinned, so there is nothing to train")
    return free


def _confirm(
    session: Session, tables: Tables, trained: Contender, games: int
) -> tuple[list[Summary], Estimate]:
    """The policy before and after on the same fresh deals: a row for each table, and the mean gain."""
    tasks = []
    for number, (match, rival) in enumerate(tables):
        fresh = reseeded(match, CONFIRMING, number)
        before, after = (duels.duel(fresh, each, rival or trained) for each in (match.lineup[0], trained))
        tasks.append(
            Task(before, (min(playing.read_blocks(games, each) for each in (before, after)),), after)
        )
    tallies = session.play_some(tasks)
    rows, gains, cuts = [], [], []
    for (match, rival), task, tally in zip(
        tables, tasks, [] if session.ctrl_c.pressed else tallies, strict=False
    ):
        assert tally and tally.variant
        old, new = (Columns(each).by_name[f"policy.{each.lineup[0].label}.win_rate"] for each in task.matches)
        change = difference(tally, old, new, task.match == task.variant)
        assert change
        gains.append(Estimate(change.value, change.bounds(ALPHA)))
        cuts.append(0 if change.is_exact else tally.most_cut_off)
        rows.append(
            {**table_of(match, rival), "before": change.baseline}
            | estimate(tally.variant, new).fields("win_rate")
            | gains[-1].widened(cuts[-1]).fields("gain", "gain_")
        )
    return rows, mean_of(gains).widened(fmean(cuts)) if rows else Estimate(None)
