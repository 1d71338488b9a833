"""Metrics that read a finished game's state, for adding to a game that someone else wrote."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any

from simkit.errors import InputError
from simkit.kit.game import Game, Measure
from simkit.kit.internal import registry
from simkit.kit.kinds import Metric, kind


@dataclass(frozen=True, eq=False)
class StateMetric:
    """A figure that is read from the state when a game ends. Defining one adds it to the game.

    Args:
        name: What conditions and sweeps call it.
        help: What it means.
        read: A function `(state, rules, seat)` that gives a whole number for one seat.
        game: The name of the game.
        by_seat: Whether to give a figure for each seat, in place of the mean for one player.
    """

    name: str
    help: str
    read: Measure
    _: KW_ONLY
    game: str
    by_seat: bool = False

    def __post_init__(self) -> None:
        registry.register(self.game, f"the metric {self.name}", self)


def with_metrics(game: Game, metrics: Sequence[StateMetric]) -> Game:
    """Each becomes an event of its own, which the engine notes for every seat at the end."""
    added = [each for each in metrics if each.read not in dict(game._readings).values()]
    if not added:
        return game
    names = [each.name for each in game.metrics] + [each.name for each in added]
    for name in (name for name in names if names.count(name) > 1):
        raise InputError(f"{game.name} already has a metric {name!r}; give yours another name")
    events: Any = type(
        "Event", (game.events,), {f"READ_{len(game.events._all) + n}": kind("") for n in range(len(added))}
    )
    declared, readings = list(game.metrics), list(game._readings)
    for each, event in zip(added, events._all[-len(added) :], strict=True):
        declared.append(
            Metric(
                each.name,
                each.help,
                event,
                "amount",
                by_seat=each.by_seat,
                per=None if each.by_seat else "player",
            )
        )
        readings.append((int(event), each.read))
    with registry.collecting():
        return replace(game, events=events, metrics=tuple(declared), _readings=tuple(readings))
