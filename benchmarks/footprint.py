"""Start-up time and peak memory, each measured on a process of its own."""

import compileall
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import simkit
from benchmarks import targets
from simkit import games

# A process starts with its parent's peak, so the one that is measured needs a small parent.
_PEAK = """import resource, subprocess, sys
subprocess.run([sys.executable, *sys.argv[1:]], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""


def seconds_for(*arguments: str, cache: str) -> float:
    """Of one Python process."""
    environment, began = os.environ | {"SIMKIT_CACHE_DIR": cache}, time.perf_counter()
    subprocess.run([sys.executable, *arguments], env=environment, capture_output=True, check=True)
    return time.perf_counter() - began


def peak_megabytes(*arguments: str) -> float:
    done = subprocess.run([sys.executable, "-c", _PEAK, *arguments], capture_output=True, check=True)
    return int(done.stdout) / (2**20 if sys.platform == "darwin" else 2**10)


def start_up() -> Iterator[str]:
    """Seconds from the command to its answer"""
    compileall.compile_dir(Path(simkit.__file__).parent, quiet=1)  # as pip does when it installs
    run = ("-m", "simkit", "run", "--games", "1000")
    with tempfile.TemporaryDirectory() as cache:
        for game in games.names():
            # Without a `default` of its own, a game would spend its first run learning.
            policy = "default" if "default" in {each.name for each in games.load(game).policies} else "random"
            seconds = seconds_for(*run, game, "--policy", policy, cache=cache)
            yield f"{f'first run of {game}':<40}{seconds:6.2f}"
        commands = {
            "warm run of 1,000 games": (*run, "wild-vikings"),
            "import numba, scipy.special": ("-c", "import numba, scipy.special"),
            "--help": ("-m", "simkit", "--help"),
        }
        rounds = [[seconds_for(*command, cache=cache) for command in commands.values()] for _ in range(7)]
    for name, seconds in zip(commands, zip(*rounds, strict=True), strict=True):
        yield f"{name:<40}{median(seconds):6.2f}"
    yield f"for the warm run, {targets.WARM.judge(median(each[0] for each in rounds))}"


def fresh_machine() -> Iterator[str]:
    """Seconds for `make run` in a new clone, with nothing installed, downloaded or compiled"""
    with tempfile.TemporaryDirectory() as folder:
        clone = Path(folder, "simkit")
        subprocess.run(["git", "clone", "--quiet", Path(__file__).parents[1], clone], check=True)
        environment = os.environ | {"SIMKIT_CACHE_DIR": folder, "PIP_NO_CACHE_DIR": "1"}
        began = time.perf_counter()
        subprocess.run(["make", "run"], cwd=clone, env=environment, check=True, capture_output=True)
        seconds = time.perf_counter() - began
    yield f"{seconds:.1f}; {targets.FRESH.judge(seconds)}"


def memory() -> Iterator[str]:
    """Peak memory, at one size and at ten times that"""
    commands = {
        "run, games": (("run", "wild-vikings", "--policy", "random", "--games"), 10**6),
        "learn, decisions": (("learn", "pig", "--against", "hold", "--decisions"), 10**6),
        "exploit, games": (("exploit", "pig", "--policy", "hold", "--decisions", "200k", "--games"), 10**4),
    }
    for name, (command, size) in commands.items():
        peaks = []
        for count in (1000, size, 10 * size):  # the first is only for compiling
            with tempfile.TemporaryDirectory() as out:
                peaks.append(peak_megabytes("-m", "simkit", *command, str(count), "--out", out))
        yield f"{name:<18}{size:>10,}: {peaks[1]:.0f} MB; {10 * size:>11,}: {peaks[2]:.0f} MB"
