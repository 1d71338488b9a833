"""Random play against other engines, each on one core and measured just before ours."""

import ctypes
import os
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np

from benchmarks.speed import ROUNDS, SECONDS, judged, open_spiel, rate
from simkit.engine.build import Build, Mode
from simkit.engine.simulator import Simulator
from simkit.inputs.matches import read_match

CHECKED_GAMES = 200_000
BATCH = 4096  # of Pgx's games


def _beside(name: str, theirs: Callable[[], float], game: str, players: int, target: float) -> str:
    games = SECONDS * rate(game, players, "random", 50_000)
    rounds = [(theirs(), rate(game, players, "random", games)) for _ in range(ROUNDS)]
    slow, fast = map(median, zip(*rounds, strict=True))
    ratios = judged([ours / peer for peer, ours in rounds], target)
    return f"{game:<14}{fast:>11,.0f}   {name:<10}{slow:>10,.0f}   {ratios}"


def against_open_spiel() -> Iterator[str]:
    """Random games a second, against OpenSpiel in C++"""
    for game, rollouts, target in (
        ("connect-four", 25_000, 12),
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


def against_c() -> Iterator[str]:
    """Four random players a second, against the same game fused in C"""
    with tempfile.TemporaryDirectory() as folder:
        source, built = Path(__file__).with_name("wild_vikings.c"), Path(folder, "fused.so")
        subprocess.run(["cc", "-O3", "-march=native", "-shared", "-fPIC", source, "-o", built], check=True)
        fused = ctypes.CDLL(str(built)).play
    fused.argtypes = (ctypes.c_int64, ctypes.c_int64, ctypes.c_void_p)
    match, rows = (
        read_match("wild-vikings", players=4, policy="random"),
        np.ones((CHECKED_GAMES, 6), np.int32),
    )

    def theirs() -> float:
        began = time.perf_counter()
        fused(match.seed, len(rows), rows.ctypes.data)
        return len(rows) / (time.perf_counter() - began)

    yield _beside("C", theirs, "wild-vikings", 4, 0.6)
    yield f"the C, in yardsticks: {judged([theirs() / open_spiel() for _ in range(ROUNDS)], None)}"
    ours = Simulator(match, Build(match.game, Mode.FAST)).play(0, len(rows), keep_rows=True).rows
    if differing := np.flatnonzero((ours[:, 1:7] != rows).any(axis=1)).tolist():
        raise SystemExit(f"the C and the engine disagree on {len(differing)} games, first {differing[0]}")
    yield f"the two agree on the length, winners and scores of each of {len(rows):,} games"
