"""How soon `learned` gets good: beside OpenSpiel's DQN, and against each game's own policies."""

import os
import time
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

import simkit
from simkit.engine.build import Build, Mode
from simkit.engine.simulator import Simulator
from simkit.inputs.matches import read_match
from simkit.runner.interrupts import CtrlC
from simkit.runner.machines import Machines
from simkit.runner.training import Trainee, train
from simkit.runner.training_runs import training_runs_of
from simkit.stats.intervals import ALPHA
from simkit.studies.common import duels
from tests.learning.toys import AUCTION

WANTED = 0.85  # of the wins against random play, with a draw as half
JUDGED_GAMES = 1000
EPISODES = 500  # of the peer, between two judgements
PATIENCE = 120  # seconds

CASES = (  # game, decisions to practise, rival, target
    ("charter", "8M", "money:card=Usurer", 0.6),
    ("pig", "24M", "hold:at=20", 0.525),
    (AUCTION, "16M", "threshold", 0.25),
)


def against_dqn() -> Iterator[str]:
    """Seconds of self-play to take 85% against random tic-tac-toe, against OpenSpiel's DQN"""
    theirs, ours = _their_seconds(), _our_seconds()
    verdict = "met" if theirs / ours >= 50 else "MISSED"
    over = "over " if theirs > PATIENCE else ""
    yield f"{ours:.2f} against {over}{theirs:.0f}: {over}{theirs / ours:.0f} times; target 50: {verdict}"


def _our_seconds() -> float:
    """Of the smallest budget that is enough. It meets no bot, since the peer meets none."""
    decisions, build = 1000, None
    while True:
        policy = f"learned:learners=1,decisions={decisions}"
        match = read_match("tic-tac-toe", policy=[policy, "random"])
        (training_run,) = training_runs_of(match.lineup[0], match)
        build = build or Build(
            match.game, Mode.FAST
        )  # the first budget pays for compiling, and is not counted
        iterations = []
        without_a_bot = replace(training_run, setup=replace(training_run.setup, bot=None))
        trainee = Trainee(without_a_bot, training_run.beginning(), iterations.append)
        began = time.perf_counter()
        with CtrlC() as ctrl_c, Machines().executor(build, ctrl_c) as executor:
            train([trainee], build, executor, is_quiet=True)
        seconds = time.perf_counter() - began
        player = replace(match.lineup[0], networks=(iterations[-1].network,))
        duel = duels.duel(match, player, match.lineup[1])
        tally = Simulator(duel, build).play(0, JUDGED_GAMES // 2).tally
        if decisions > 1000 and duels.win_rate(duel, tally, player, ALPHA).number >= WANTED:
            return seconds
        decisions = int(1.5 * decisions)


def _their_seconds() -> float:
    """Without its judgements, or its first episodes, which compile it. It gives up after PATIENCE."""
    os.environ["JAX_PLATFORMS"] = "cpu"
    from open_spiel.python import rl_environment
    from open_spiel.python.algorithms.random_agent import RandomAgent
    from open_spiel.python.jax.dqn import DQN

    np.random.seed(0)
    env = rl_environment.Environment("tic_tac_toe")
    inputs, moves = env.observation_spec()["info_state"][0], env.action_spec()["num_actions"]
    # Its defaults explore for a million steps, with plain gradient descent. These learn far sooner.
    quicker = {"optimizer_str": "adam", "learning_rate": 0.003, "epsilon_decay_duration": 5000}
    quicker |= {"update_target_network_every": 100, "min_buffer_size_to_learn": 200}
    agents = [
        DQN(seat, inputs, moves, (64, 64), seed=seat, allow_checkpointing=False, **quicker)
        for seat in range(2)
    ]

    def play(players: list, is_evaluation: bool) -> list[float]:
        step = env.reset()
        while not step.last():
            step = env.step([players[step.observations["current_player"]].step(step, is_evaluation).action])
        if not is_evaluation:
            for player in players:
                player.step(step)
        return step.rewards

    def share() -> float:
        total = 0.0
        for seat in range(2):
            players = [RandomAgent(other, moves) for other in range(2)]
            players[seat] = agents[seat]
            total += sum((play(players, True)[seat] + 1) / 2 for _ in range(JUDGED_GAMES // 2))
        return total / JUDGED_GAMES

    for _ in range(100):
        play(agents, False)
    seconds = 0.0
    while True:
        began = time.perf_counter()
        for _ in range(EPISODES):
            play(agents, False)
        seconds += time.perf_counter() - began
        if seconds > PATIENCE or share() >= WANTED:
            return seconds


def strength() -> Iterator[str]:
    """About a minute of `simkit learn` on two cores: its seconds in all, and its wins at a rival's table"""
    for game, decisions, rival, target in CASES:
        simkit.learn(game, decisions=1000, against=rival)  # compiles
        began = time.perf_counter()
        result = simkit.learn(game, decisions=decisions, against=rival).to_dict()
        seconds, (row,) = time.perf_counter() - began, result["against"]
        wins = f"{row['win_rate']:.1%} ({row['low']:.1%} to {row['high']:.1%})"
        verdict = "met" if row["win_rate"] >= target else "MISSED"
        practice = f"{result['game']:<10}{decisions:>5}{seconds:>5.0f} s"
        yield f"{practice}   {wins} against {rival}; target {target:.1%}: {verdict}"
