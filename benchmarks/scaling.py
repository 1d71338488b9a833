"""How well each kind of work uses all the cores. `python -m benchmarks.scaling` needs no other engine."""

import time
from collections.abc import Callable, Iterator

import simkit
from simkit.runner.pool import cores

GAME = "wild-vikings"


def _run(threads: int) -> None:
    simkit.run(GAME, games=1_000_000 * threads, threads=threads)


def _sweep(threads: int) -> None:
    simkit.sweep(GAME, vary={"cards.joker": range(1, 1 + 2 * threads)}, games=500_000, threads=threads)


def _cards(threads: int) -> None:
    simkit.cards(GAME, games=40_000 * threads, threads=threads)


def _tension(threads: int) -> None:
    simkit.run(GAME, games=200_000 * threads, require="margin=0..", threads=threads)


def _learners(threads: int) -> None:
    seed = time.time_ns() % 2**31  # so that the cache has no such players
    policy = f"learned:decisions=1M,learners={min(threads, 16)},seed={seed}"
    simkit.run("charter", policy=policy, games=1000, threads=threads)


def _seconds(work: Callable[[int], None], threads: int) -> float:
    began = time.perf_counter()
    work(threads)
    return time.perf_counter() - began


def many_cores() -> Iterator[str]:
    """Efficiency on every core: the time for some work on one, over the time for as much on each"""
    for work in (_run, _sweep, _cards, _tension, _learners):
        work(1)  # compiles
        one, every = _seconds(work, 1), _seconds(work, cores())
        times = f"{one:5.1f} s on 1, {every:5.1f} s on {cores()}"
        yield f"{work.__name__.lstrip('_'):<10}{times}: {one / every:.2f}; target 0.85"


if __name__ == "__main__":
    for line in many_cores():
        print(line, flush=True)
