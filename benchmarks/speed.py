"""Games a second, always as a ratio to something measured moments before, since machines are noisy."""

import time
from collections.abc import Iterator
from statistics import median
from typing import Any

import pyspiel

import simkit
from benchmarks import targets
from benchmarks.targets import Target
from simkit.engine.task import Task
from simkit.inputs.matches import read_match
from simkit.kit import Game
from simkit.runner.workload import workload_for
from tests.straight_pig import STRAIGHT_PIG

ROUNDS = 7
SECONDS = 0.6  # for each measurement
CASES = (  # game, players, policy, target in yardsticks
    ("wild-vikings", 4, "thrifty", 4),
    ("wild-vikings", 4, "default", 3),
    ("raiders", 4, "greedy", 0.2),
    ("raiders", 4, "one-turn", None),
    ("raiders", 4, "default", targets.RAIDERS),
    ("survival", 4, "default", targets.SURVIVAL),
    ("charter", 2, "learned:learners=1", targets.LEARNED),
)


def open_spiel(name: str = "connect_four", rollouts: int = 25_000) -> float:
    """OpenSpiel's random games a second; as it stands, the yardstick. A two-step search keeps them in C++."""
    game = pyspiel.load_game(name)
    bot = pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(rollouts, 1), 2.0, 2, 1000, False, 1, False)
    began = time.perf_counter()
    root = bot.mcts_search(game.new_initial_state())
    return rollouts * root.explore_count / (time.perf_counter() - began)


def rate(game: Game | str, players: int, policy: str, games: float, **options: Any) -> float:
    """As in a long run: through the thread pool, with every metric tallied.

    It is a sweep of one cell, since `run` watches its first 2,000 games, which would be much of a short one.
    """
    result = simkit.sweep(
        game, vary={"players": [players]}, policy=policy, games=int(games), threads=1, **options
    )
    return result.to_dict()["timing"]["games_per_second"]


def warmed_up(game: Game | str, players: int, policy: str, **options: Any) -> float:
    """Leaves the optimised code in the cache, where later runs find it however short. Gives a first rate."""
    match = read_match(game, players, policy, **options)
    workload = workload_for([Task(match, ())])
    workload.build.optimise()
    workload.with_simulator(match, lambda simulator: None)
    return rate(game, players, policy, 5_000, **options)


def judged(ratios: list[float], target: Target | float | None) -> str:
    spread = f"{median(ratios):.3g} (from {min(ratios):.3g} to {max(ratios):.3g})"
    if target is None:
        return spread
    if not isinstance(target, Target):
        target = Target("one that is not in the last table", target)
    return f"{spread}; {target.judge(median(ratios))}"


def per_core() -> Iterator[str]:
    """Games a second on one core, and in yardsticks (median of the rounds)"""
    sticks = []
    for *case, target in CASES:
        games = SECONDS * warmed_up(*case)
        rounds = [(open_spiel(), rate(*case, games)) for _ in range(ROUNDS)]
        sticks += [stick for stick, _ in rounds]
        name, ours = "{}, {} x {}".format(*case), median(ours for _, ours in rounds)
        yield f"{name:<28}{ours:>11,.0f}   {judged([ours / stick for stick, ours in rounds], target)}"
    yield f"{'yardstick':<28}{median(sticks):>11,.0f}"


def straight_line_rules() -> Iterator[str]:
    """Pig written from top to bottom, against Pig as a state machine; and the cost of the guards"""

    def rate_of(game: Game | str, policy: str, unchecked: bool = True) -> float:
        result = simkit.run(game, policy=policy, games=3_000_000, threads=1, unchecked=unchecked)
        return result.to_dict()["timing"]["games_per_second"]

    for policy in ("default", "random"):
        ratios = [rate_of(STRAIGHT_PIG, policy) / rate_of("pig", policy) for _ in range(ROUNDS)]
        yield f"{policy:<9}{judged(ratios, 0.8)}"
    ratios = [
        rate_of(STRAIGHT_PIG, "default", False) / rate_of(STRAIGHT_PIG, "default") for _ in range(ROUNDS)
    ]
    yield f"{'guarded':<9}{judged(ratios, None)}"
