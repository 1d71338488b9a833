"""Random play against other engines, each on one core and measured just before ours."""

import ctypes
import os
import random
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np
import pyspiel

import simkit
from benchmarks import targets
from benchmarks.speed import ROUNDS, SECONDS, judged, open_spiel, rate
from benchmarks.targets import Target
from simkit import games
from simkit.engine.build import Build, Mode
from simkit.engine.simulator import Simulator
from simkit.inputs.matches import read_match
from simkit.kit import Game

CHECKED_GAMES = 200_000
STEPPED_GAMES = 10_000
MONEY = "money:card=Scribe"
BATCH = 4096  # of Pgx's games


def _beside(
    name: str,
    theirs: Callable[[], float],
    game: Game | str,
    players: int,
    target: Target | float,
    policy: str = "random",
) -> str:
    count = SECONDS * rate(game, players, policy, 50_000)
    rounds = [(theirs(), rate(game, players, policy, count)) for _ in range(ROUNDS)]
    slow, fast = map(median, zip(*rounds, strict=True))
    ratios = judged([ours / peer for peer, ours in rounds], target)
    title = game if isinstance(game, str) else game.name
    return f"{title:<14}{fast:>11,.0f}   {name:<10}{slow:>10,.0f}   {ratios}"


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


def against_c() -> Iterator[str]:
    """Games a second, against the same game and players fused in C"""
    yield from _against_a_twin("wild-vikings", 4, "random", targets.WILD_VIKINGS)
    yield from _against_a_twin("charter", 2, MONEY, targets.CHARTER)
    # A copy of a shipped game is a user's game, and so it runs with the guards.
    yield from _against_a_twin(
        "charter", 2, MONEY, targets.GUARDED, replace(games.load("charter"), name="guarded")
    )


def _against_a_twin(
    name: str, players: int, policy: str, target: Target, ours: Game | None = None
) -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        source, built = Path(__file__).with_name(f"{name.replace('-', '_')}.c"), Path(folder, "fused.so")
        subprocess.run(["cc", "-O3", "-march=native", "-shared", "-fPIC", source, "-o", built], check=True)
        fused = ctypes.CDLL(str(built)).play
    fused.argtypes = (ctypes.c_int64, ctypes.c_int64, ctypes.c_void_p)
    match = read_match(name, players=players, policy=policy)
    rows = np.ones((CHECKED_GAMES, 2 + players), np.int32)

    def theirs() -> float:
        began = time.perf_counter()
        fused(match.seed, len(rows), rows.ctypes.data)
        return len(rows) / (time.perf_counter() - began)

    yield _beside("C", theirs, ours or name, players, target, policy)
    if ours is None:
        played = Simulator(match, Build(match.game, Mode.FAST)).play(0, len(rows), keep_rows=True).rows
        if differing := np.flatnonzero((played[:, 1 : 3 + players] != rows).any(axis=1)).tolist():
            raise SystemExit(f"the C and the engine disagree on {len(differing)} games, first {differing[0]}")
        yield f"  the two agree on the length, winners and scores of each of {len(rows):,} games"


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
