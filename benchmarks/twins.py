"""Games against C programs that have the same rules and players fused into one loop."""

import ctypes
import subprocess
import tempfile
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np

from benchmarks import targets
from benchmarks.speed import ROUNDS, SECONDS, judged, rate, warmed_up
from benchmarks.targets import Target
from simkit import games
from simkit.engine.build import Build, Mode
from simkit.engine.simulator import Simulator
from simkit.inputs.matches import read_match
from simkit.kit import Game

MONEY = "money:card=Scribe"
FACTIONS = {"role": ["Reavers", "Wardens", "Striders", "Brood"], "fixed_seats": True}
# With fused multiplication and addition, a bot's sums would round differently.
_FLAGS = ("-O3", "-march=native", "-ffp-contract=off", "-shared", "-fPIC")


def against_c() -> Iterator[str]:
    """Games a second, against the same game and players fused in C"""
    yield from _against_a_twin(games.load("wild-vikings"), 4, "random", 200_000, targets.WILD_VIKINGS)
    yield from _against_a_twin(games.load("charter"), 2, MONEY, 200_000, None)
    yield from _against_a_twin(_as_a_users("charter"), 2, MONEY, 200_000, targets.CHARTER)
    yield from _against_a_twin(_as_a_users("fenland"), 4, "default", 10_000, targets.FENLAND, **FACTIONS)


def _as_a_users(name: str) -> Game:
    """A copy of a shipped game is a user's game, and so it runs with the guards."""
    return replace(games.load(name), name=f"own-{name}")


def _against_a_twin(
    game: Game, players: int, policy: str, checked_games: int, target: Target | None, **options: Any
) -> Iterator[str]:
    fused = _compiled(game.name.removeprefix("own-").replace("-", "_"))
    match = read_match(game, players=players, policy=policy, **options)
    rows = np.ones((checked_games, 2 + players), np.int32)

    def theirs() -> float:
        began = time.perf_counter()
        fused(match.seed, len(rows), rows.ctypes.data)
        return len(rows) / (time.perf_counter() - began)

    count = SECONDS * warmed_up(game, players, policy, **options)
    rounds = [(theirs(), rate(game, players, policy, count, **options)) for _ in range(ROUNDS)]
    in_c, ours = map(median, zip(*rounds, strict=True))
    ratios = judged([own / peer for peer, own in rounds], target)
    yield f"{game.name:<14}{ours:>11,.0f}   C{in_c:>10,.0f}   {ratios}"

    played = Simulator(match, Build(game, Mode.FAST)).play(0, len(rows), keep_rows=True).rows
    if differing := np.flatnonzero((played[:, 1 : 3 + players] != rows).any(axis=1)).tolist():
        raise SystemExit(f"the C and the engine disagree on {len(differing)} games, first {differing[0]}")
    yield f"  the two agree on the length, winners and scores of each of {len(rows):,} games"


def _compiled(name: str) -> Any:
    with tempfile.TemporaryDirectory() as folder:
        source, built = Path(__file__).with_name(f"{name}.c"), Path(folder, "fused.so")
        subprocess.run(["cc", *_FLAGS, source, "-o", built], check=True)
        fused = ctypes.CDLL(str(built)).play
    fused.argtypes = (ctypes.c_int64, ctypes.c_int64, ctypes.c_void_p)
    return fused
