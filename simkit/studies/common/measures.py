"""Measures the metrics that are not columns of a tally.

Some need games of their own, played under a watch.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, TypeAlias

from simkit.engine.columns import Columns
from simkit.engine.match import Match
from simkit.engine.tally import Tally
from simkit.engine.task import Task, Watch
from simkit.inputs.cards import card_metrics
from simkit.inputs.metrics import OF_EVERY_GAME, OF_RIVALS, by_policy_name
from simkit.stats.conditions import Effects
from simkit.stats.intervals import Estimate, estimate, spread_of
from simkit.stats.moments import ratio_of
from simkit.stats.verdict import seat_gap, seat_shares
from simkit.studies.common import card_effects
from simkit.studies.common.planning import read_blocks
from simkit.studies.common.session import Session

Reader: TypeAlias = Callable[[Tally, float], Estimate]  # its second argument is alpha
_WATCHED: dict[str, tuple[Watch, str]] = {
    "margin": ("tension", "winning margin"),
    "lead_changes": ("tension", "changes"),
    "decisions": ("choices", "decisions"),
    "branching": ("choices", "branching"),
}


class Wanted(NamedTuple):
    match: Match
    tally: Tally | None  # of its usual games. None if Ctrl-C prevented them.
    metrics: Sequence[str]  # those that are columns are passed over


def _way_to(name: str, match: Match, games: int) -> tuple[Task | None, Reader] | None:
    """The games that a metric needs, if the usual ones will not do, and how to read it from their tally."""
    if name not in (*OF_EVERY_GAME, *OF_RIVALS) and not name.startswith(("cards.", "policy.")):
        return None  # a sweep has thousands of cells, and listing each one's columns is slow
    columns = Columns(match)
    if name in columns.by_name:
        return None
    if name in _WATCHED:
        watch, moments = _WATCHED[name]
        return Task(match, (read_blocks(games, match),), watch=watch), lambda tally, alpha: ratio_of(
            tally, moments, "amount", 1, alpha
        )
    if name == "length_sd":
        return None, lambda tally, alpha: spread_of(tally.lengths, tally.blocks, alpha)
    if name == "seat_gap":
        return None, lambda tally, alpha: seat_gap(seat_shares(tally, columns, match.players, alpha)).widened(
            tally.cut_off
        )
    if column := by_policy_name(match).get(name):
        is_rate = columns.by_name[column].kind == "rate"
        return None, lambda tally, alpha: estimate(tally, columns.by_name[column], alpha).widened(
            is_rate * tally.cut_off
        )
    metric = card_metrics(match).get(name)
    return card_effects.way_to(metric, match, games) if metric else None


def measure(wanted: Sequence[Wanted], session: Session) -> list[Effects]:
    """For each of `wanted`. A metric whose games Ctrl-C prevented is left out."""
    needed = [
        (number, name, way)
        for number, (match, tally, metrics) in enumerate(wanted)
        for name in metrics
        if tally and (way := _way_to(name, match, tally.games))
    ]
    tasks = [task for _, _, (task, _) in needed if task]
    played = dict(zip(tasks, session.play_some(tasks), strict=True))
    effects: list[dict[str, Callable[[float], Estimate]]] = [{} for _ in wanted]
    for number, name, (task, read) in needed:
        if found := played[task] if task else wanted[number].tally:
            effects[number][name] = partial(read, found)
    return list(effects)
