"""What ten times the places, cards or sides cost, in copies of shipped games with longer sheets."""

import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import chdir
from pathlib import Path
from typing import Any

import simkit
from benchmarks.speed import rate, warmed_up

_DECISIONS = 60_000


def _places(folder: Path, times: int) -> None:
    radius = 3 if times == 1 else 11  # 37 hexes, or 397
    steps = range(-radius, radius + 1)
    corners = {(0, -radius): 1, (radius, -radius): 2, (0, radius): 3, (-radius, radius): 4}
    rows = [
        f"H{q + radius}x{r + radius},{q},{r},plain,1,{corners.get((q, r), 0) % 4},{corners.get((q, r), 0)}"
        for r in steps
        for q in steps
        if abs(q + r) <= radius
    ]
    (folder / "hexes.csv").write_text("\n".join(["name,q,r,terrain,value,start3,start4", *rows]))


def _cards(folder: Path, times: int) -> None:
    sheet = folder / "cards.csv"
    lines = sheet.read_text().splitlines()
    more = [f"Trinket {number},4,10,0,0,0,no,no,+1 card" for number in range((times - 1) * (len(lines) - 1))]
    sheet.write_text("\n".join([*lines, *more]))
    model = folder / "model.py"
    model.write_text(model.read_text().replace('"cards.csv"), 32,', f'"cards.csv"), {32 * times},'))


def _sides(folder: Path, times: int) -> None:
    rows = [f"Clan {number},5,2,2,0,0" for number in range(3 * times)]
    (folder / "factions.csv").write_text("\n".join(["name,troops,recruits,speed,attack_dice,armour", *rows]))


CASES = (
    ("places", "fenland", 3, "default", _places),
    ("cards", "charter", 2, "money", _cards),
    ("sides", "fenland", 3, "default", _sides),
)


def _seconds(
    name: str, source: str, players: int, policy: str, write: Callable[[Path, int], None], times: int
) -> tuple[float, float]:
    """For a game under its bot, and for a little practice."""
    game = f"{name}{times}"
    simkit.new(game, from_game=source)
    write(Path(game), times)
    options: dict[str, Any] = {"plugin": game}
    for_a_game = 1 / rate(game, players, policy, warmed_up(game, players, policy, **options), **options)

    def practise(seed: int) -> float:
        began, learned = time.perf_counter(), f"learned:decisions={_DECISIONS},learners=1,seed={seed}"
        simkit.run(game, players=players, policy=learned, games=100, threads=1, **options)
        return time.perf_counter() - began

    seed = time.time_ns() % 2**30  # so that the cache has no such players
    practise(seed)  # compiles
    return for_a_game, practise(seed + 1)


def ten_times() -> Iterator[str]:
    """How many times as long it takes with ten times as many"""
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        for case in CASES:
            (game, practice), (large_game, large_practice) = (_seconds(*case, times) for times in (1, 10))
            ratios = large_game / game, large_practice / practice
            verdict = "met" if max(ratios) <= 10 else "MISSED"
            yield f"{case[0]:<8}a game {ratios[0]:.1f}, a training {ratios[1]:.1f}; target 10: {verdict}"
