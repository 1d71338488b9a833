"""How long a designer waits for an answer about a game of their own, in units.

The game is a copy of Gauntlet. For another, give a file, its game, its bot, and a piece of a rule that ends
in a number: `python -m benchmarks.waiting duel.py duel greedy "min(10"`. The file's folder is copied first.
"""

import compileall
import os
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import NamedTuple

import simkit
from benchmarks import targets
from benchmarks.speed import open_spiel

GAMES = "1000"  # so that the wait is for the start, and not for the games
EDITS = 3


class Subject(NamedTuple):
    plugin: Path
    rules: Path  # the file that is edited
    game: str
    bot: str
    piece: str

    def command(self, study: str, *more: str) -> list[str]:
        return [sys.executable, "-B", "-m", "simkit", study, self.game, "--plugin", str(self.plugin), *more]

    def run(self, *more: str) -> list[str]:
        return self.command("run", "--policy", self.bot, *more)

    def edit(self) -> None:
        """Each gives code that has not been compiled before."""
        text = self.rules.read_text()
        self.rules.write_text(text.replace(self.piece, f"{self.piece} + state.players - 2", 1))


class Wait(NamedTuple):
    seconds: float
    processor_seconds: float


def _wait_for(command: list[str], cache: Path) -> Wait:
    before, began = _processor_seconds(), time.perf_counter()
    subprocess.run(
        command, env=os.environ | {"SIMKIT_CACHE_DIR": str(cache)}, capture_output=True, check=True
    )
    return Wait(time.perf_counter() - began, _processor_seconds() - before)


def _processor_seconds() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def _watched_edits(subject: Subject, cache: Path) -> Iterator[float]:
    command, env = subject.run("--games", GAMES, "--watch"), os.environ | {"SIMKIT_CACHE_DIR": str(cache)}
    with subprocess.Popen(command, env=env, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
        answers = (line for line in process.stderr if line.startswith(b"Waiting for a save"))
        try:
            next(answers)
            for _ in range(EDITS):
                began = time.perf_counter()
                subject.edit()
                next(answers)
                yield time.perf_counter() - began
        finally:
            process.kill()


def _line(work: str, seconds: float, target: targets.Target | None = None) -> str:
    units = seconds * median(open_spiel() for _ in range(5)) / 1e6
    return f"{work:<52}{seconds:6.1f} s {units:6.2f} units{f'; {target.judge(units)}' if target else ''}"


def _waits(subject: Subject, caches: Path) -> Iterator[str]:
    compileall.compile_dir(Path(simkit.__file__).parent, quiet=1)  # as pip does when it installs
    short, cache = subject.run("--games", GAMES), caches / "edits"
    yield _line("first run, processor time", _wait_for(short, cache).processor_seconds, targets.FIRST_RUN)
    yield _line("the same again", _wait_for(short, cache).seconds)
    edited = []
    for _ in range(EDITS):
        subject.edit()
        edited.append(_wait_for(short, cache).seconds)
    yield _line("after an edit", median(edited), targets.EDIT)
    yield _line("after an edit, with --watch", median(_watched_edits(subject, cache)), targets.WATCHED_EDIT)
    subject.edit()
    yield _line("after an edit, with 100,000 games", _wait_for(subject.run(), cache).seconds)
    yield _line("check, from an empty cache", _wait_for(subject.command("check"), caches / "check").seconds)
    subject.edit()
    yield _line("check, after an edit", _wait_for(subject.command("check"), cache).seconds, targets.CHECK)


def _verdict(subject: Subject, caches: Path) -> Iterator[str]:
    wait = _wait_for(subject.command("run", "--policy", "learned"), caches / "verdict")
    yield _line("a verdict with no bot", wait.seconds)
    yield _line("the same, in processor time", wait.processor_seconds, targets.VERDICT)


def _gauntlet(folder: Path) -> Subject:
    plugin = folder / "duel"
    subprocess.run(
        [sys.executable, "-m", "simkit", "new", "duel", "--from", "gauntlet"],
        cwd=folder,
        capture_output=True,
        check=True,
    )
    return Subject(plugin, plugin / "rules.py", "duel", "default", "// 2, MOST_MANA")


def edit_loop() -> Iterator[str]:
    """From a command, or from a save, to the result for a game of one's own"""
    with tempfile.TemporaryDirectory() as folder:
        yield from _waits(_gauntlet(Path(folder)), Path(folder))


def verdict() -> Iterator[str]:
    """From an empty cache to a verdict under `learned`"""
    with tempfile.TemporaryDirectory() as folder:
        yield from _verdict(_gauntlet(Path(folder)), Path(folder))


if __name__ == "__main__":
    given, *rest = sys.argv[1:]
    with tempfile.TemporaryDirectory() as scratch:
        copy = shutil.copytree(Path(given).parent, Path(scratch, "game")) / Path(given).name
        for line in _waits(Subject(copy, copy, *rest), Path(scratch)):
            print(line, flush=True)
