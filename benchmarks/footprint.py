"""Start-up time and peak memory, each measured on a process of its own."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import chdir
from pathlib import Path
from statistics import median

import simkit
from simkit import games


def measure(*arguments: str, cache: str | None = None) -> tuple[float, float]:
    """The seconds and the peak megabytes of one Python process."""
    environment = os.environ | ({"SIMKIT_CACHE_DIR": cache} if cache else {})
    began = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, *arguments], env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, process.args)
    return time.perf_counter() - began, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def start_up() -> Iterator[str]:
    """Seconds from the command to its answer"""
    run = ("-m", "simkit", "run", "--games", "1000")
    with tempfile.TemporaryDirectory() as cache:
        for game in games.names():
            yield f"{f'first run of {game}':<40}{measure(*run, game, cache=cache)[0]:6.2f}"
        commands = {
            "warm run of 1,000 games": (*run, "wild-vikings"),
            "import numba, pandas, scipy.special": ("-c", "import numba, pandas, scipy.special"),
            "--help": ("-m", "simkit", "--help"),
        }
        rounds = [[measure(*command, cache=cache)[0] for command in commands.values()] for _ in range(7)]
    for name, seconds in zip(commands, zip(*rounds, strict=True), strict=True):
        yield f"{name:<40}{median(seconds):6.2f}"
    ratio = median(warm / imports for warm, imports, _ in rounds)
    yield f"the warm run takes {ratio:.2f} times the imports; target 2: {'met' if ratio <= 2 else 'MISSED'}"


def memory() -> Iterator[str]:
    """Peak memory of a run"""
    run = ("-m", "simkit", "run", "wild-vikings", "--policy", "random", "--games")
    measure(*run, "1")  # so that compiling is not counted
    for count in ("1e7", "1e8"):
        with tempfile.TemporaryDirectory() as out:
            yield f"{count} games, with checkpoints: {measure(*run, count, '--out', out)[1]:.1f} MB"


def edit_loop() -> Iterator[str]:
    """Seconds from saving a rule of the example deck-builder to the result of 1,000 games"""
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        simkit.new("deck", from_game="charter")
        rules = Path("deck", "rules.py")
        original = rules.read_text()
        run = (
            "-B",
            "-m",
            "simkit",
            "run",
            "deck",
            "--plugin",
            "deck",
            "--policy",
            "money",
            "--games",
            "1000",
        )
        yield f"{'the first run':<24}{measure(*run, cache=folder)[0]:6.1f}"
        edited, unchanged = [], []
        for coins in range(1, 4):
            rules.write_text(original.replace("state.buys = 1, 0, 1", f"state.buys = 1, {coins}, 1"))
            edited.append(measure(*run, cache=folder)[0])
            unchanged.append(measure(*run, cache=folder)[0])
    verdict = "met" if median(edited) <= 3 else "MISSED"
    yield f"{'after an edit':<24}{median(edited):6.1f}; target 3: {verdict}"
    yield f"{'with no edit':<24}{median(unchanged):6.1f}"
