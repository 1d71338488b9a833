"""Random play against other engines, each on one core and measured just before ours."""

import os
import random
import time
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median

import pyspiel

import simkit
from benchmarks import targets
from benchmarks.speed import ROUNDS, SECONDS, judged, open_spiel, rate, warmed_up
from benchmarks.targets import Target

STEPPED_GAMES = 10_000
BATCH = 4096  # of Pgx's games


def _beside(name: str, theirs: Callable[[], float], game: str, players: int, target: Target | float) -> str:
    count = SECONDS * warmed_up(game, players, "random")
    rounds = [(theirs(), rate(game, players, "random", count)) for _ in range(ROUNDS)]
    slow, fast = map(median, zip(*rounds, strict=True))
    ratios = judged([ours / peer for peer, ours in rounds], target)
    return f"{game:<14}{fast:>11,.0f}   {name:<10}{slow:>10,.0f}   {ratios}"


def against_open_spiel() -> Iterator[str]:
    """Random games a second, against OpenSpiel in C++"""
    for game, rollouts, target in (
        ("connect-four", 25_000, targets.CONNECT_FOUR),
        ("tic-tac-toe", 80_000, 5),
        ("pig", 3_000, 5),
    ):
        theirs = partial(open_spiel, game.replace("-", "_"), rollouts)
        yield _beside("OpenSpiel", theirs, game, 2, target)


def against_pgx() -> Iterator[str]:
    """Random games a second, against Pgx on the CPU"""
    os.environ["JAX_PLATFORMS"] = "cpu"
    import jax
    import pgx

    env = pgx.make("connect_four")

    def move(carried: tuple) -> tuple:
        state, key = carried
        key, now = jax.random.split(key)
        columns = jax.random.categorical(now, jax.numpy.log(state.legal_action_mask))
        return jax.vmap(env.step)(state, columns), key

    @jax.jit
    def batch(key: jax.Array) -> jax.Array:
        start = jax.vmap(env.init)(jax.random.split(key, BATCH))
        return jax.lax.while_loop(lambda carried: ~carried[0].terminated.all(), move, (start, key))[0].rewards

    def theirs(batches: int = 8) -> float:
        began = time.process_time()  # of every thread, so the rate is for one core
        for number in range(batches):
            batch(jax.random.key(number)).block_until_ready()
        return batches * BATCH / (time.process_time() - began)

    theirs(1)  # compiles
    yield _beside("Pgx", theirs, "connect-four", 2, 12)


def stepping() -> Iterator[str]:
    """Moves a second of random Connect Four from Python, against OpenSpiel's Python API"""
    their_start = pyspiel.load_game("connect_four").new_initial_state()
    our_start = simkit.start("connect-four")

    def theirs() -> float:
        choose, moves, began = random.Random(0).choice, 0, time.perf_counter()
        for _ in range(STEPPED_GAMES):
            state = their_start.clone()
            while not state.is_terminal():
                state.apply_action(choose(state.legal_actions()))
                moves += 1
        return moves / (time.perf_counter() - began)

    def ours() -> float:
        choose, moves, began = random.Random(0).choice, 0, time.perf_counter()
        for _ in range(STEPPED_GAMES):
            position = our_start.copy()
            while not position.over:
                position.apply(choose(position.moves()))
                moves += 1
        return moves / (time.perf_counter() - began)

    rounds = [(theirs(), ours()) for _ in range(ROUNDS)]
    peer, own = map(median, zip(*rounds, strict=True))
    yield f"{own:,.0f} against {peer:,.0f}: {judged([own / peer for peer, own in rounds], 1)}"
