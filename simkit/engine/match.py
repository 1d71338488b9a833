"""A match: all that decides which games are played. Frozen, validated and hashable."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from itertools import permutations

from simkit.kit import Game, Policy
from simkit.kit.ruleset import Ruleset
from simkit.kit.settings import Value


@dataclass(frozen=True)
class Contender:
    """A policy with its parameters. Two with different labels are tallied apart."""

    label: str
    policy: Policy
    values: tuple[tuple[str, Value | Contender], ...] = ()  # every parameter
    noise: float = 0.0
    bans: tuple[tuple[int, int], ...] = ()  # kind of move, and item or -1


@dataclass(frozen=True)
class Match:
    ruleset: Ruleset
    lineup: tuple[Contender, ...]  # one for each seat, in the order given
    fixed_seats: bool = False
    seed: int = 0

    @property
    def game(self) -> Game:
        return self.ruleset.game

    @property
    def players(self) -> int:
        return self.ruleset.players

    @cached_property
    def contenders(self) -> tuple[Contender, ...]:
        return tuple(dict.fromkeys(self.lineup))

    @cached_property
    def seatings(self) -> tuple[tuple[int, ...], ...]:
        """For each seating, the contender in each seat. The first is the line-up as given.

        The games of one block play every seating on one deal: game n is seating n % len(seatings)
        of deal n // len(seatings).
        """
        given = tuple(self.contenders.index(contender) for contender in self.lineup)
        if self.fixed_seats or len(self.contenders) == 1:
            return (given,)
        return tuple(dict.fromkeys(permutations(given)))
