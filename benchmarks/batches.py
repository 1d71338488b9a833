"""What a sweep and a cluster cost, against one plain run on threads."""

import logging
import time
from collections.abc import Iterator

import simkit
from benchmarks.speed import judged

GAME = "wild-vikings"


def _rate(result: object) -> float:
    return result._summary["timing"]["games_per_second"]


def sweep() -> Iterator[str]:
    """A sweep of 1,000 cells of 10,000 games, against one run of as many"""
    # These leave the length of a game alone.
    grid = {"cards.joker": range(11, 21), "cards.red": range(11, 21), "cards.blue": range(11, 21)}
    playing, whole = [], []
    for _ in range(3):
        plain = _rate(simkit.run(GAME, games=3e6))
        began = time.perf_counter()
        playing.append(_rate(simkit.sweep(GAME, vary=grid, games=10_000)) / plain)
        whole.append(1e7 / (time.perf_counter() - began) / plain)
    yield f"playing and tallying: {judged(playing, 0.8)}"
    yield f"with checking the cells and working out their figures: {judged(whole, None)}"


def cluster() -> Iterator[str]:
    """Two Dask workers against two threads"""
    from distributed import Client, LocalCluster

    options = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": logging.ERROR}
    with LocalCluster(n_workers=2, threads_per_worker=1, **options) as workers, Client(workers) as client:
        simkit.run(GAME, games=1e5, cluster=client)  # so that loading the code is not counted
        ratios = [
            _rate(simkit.run(GAME, games=8e6, cluster=client)) / _rate(simkit.run(GAME, games=4e6, threads=2))
            for _ in range(3)
        ]
    yield judged(ratios, 0.85)
