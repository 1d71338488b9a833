"""A game with a value for each of its settings."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from simkit.kit.game import Game
from simkit.kit.kinds import Names
from simkit.kit.settings import Knob, Value, fill, knobs_of, member_names


def settings_of(game: Game, players: int) -> dict[str, Knob]:
    """The game's own settings, then the two caps that every game has."""
    caps = (
        Knob("max_turns", game.max_turns, f"a game is cut off after this many {game.unit}", 1, 10**9),
        Knob("max_decisions", game.max_decisions, "a game is cut off after this many decisions", 1, 10**9),
    )
    return knobs_of(game.rules, players) | {cap.key: cap for cap in caps}


@dataclass(frozen=True)
class Ruleset:
    game: Game
    players: int
    given: tuple[tuple[str, Value], ...] = ()  # validated, and sorted by key

    @cached_property
    def knobs(self) -> dict[str, Knob]:
        return settings_of(self.game, self.players)

    @cached_property
    def values(self) -> dict[str, Value]:
        return {key: knob.default for key, knob in self.knobs.items()} | dict(self.given)

    def record(self) -> Any:
        """A new rules record. Raises InputError if the game cannot be played by it."""
        rules = self.game.rules()
        fill(rules, self.values)
        if self.game.prepare:
            self.game.prepare(rules, self.players)
        return rules

    def names(self, source: Names) -> tuple[str, ...]:
        """What each number of an item or an amount is called."""
        if source == "seat":
            return tuple(f"seat {seat + 1}" for seat in range(self.players))
        if isinstance(source, str):
            raise TypeError(f"game {self.game.name!r} has no names called {source!r}")
        return source if isinstance(source, tuple) else member_names(source)

    def assumptions(self) -> list[str]:
        """What the results rest on that neither a source nor the user has confirmed."""
        supplied = dict(self.given)
        assumed = [
            f"{key}={str(knob.default).lower()}: {knob.help}"
            for key, knob in self.knobs.items()
            if knob.provenance == "assumed" and key not in supplied
        ]
        return [*assumed, *self.game.assumptions]
