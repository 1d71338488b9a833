"""A match: all that decides which games are played. Frozen, validated and hashable."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import cycle, islice, permutations, product

from simkit.engine.network.weights import Network
from simkit.engine.ruleset import Ruleset
from simkit.kit import NONE, Game, Policy
from simkit.kit.settings import Value

MAX_SEATINGS = 50_000


@dataclass(frozen=True)
class Contender:
    """A policy with its parameters. Two with different labels are tallied apart."""

    label: str
    policy: Policy
    values: tuple[tuple[str, Value | Contender], ...] = ()  # every parameter
    noise: float = 0.0
    bans: tuple[tuple[int, int], ...] = ()  # kind of move, and item or -1
    networks: tuple[Network, ...] = ()  # for `learned`, once it has learned: one for each learner
    musts: tuple[tuple[int, int], ...] = ()  # kind and item of each move that it makes at its first chance

    def with_inner(self) -> Iterator[Contender]:
        """Itself, and every policy that its parameters name."""
        yield self
        for _, value in self.values:
            if isinstance(value, Contender):
                yield from value.with_inner()


@dataclass(frozen=True)
class Match:
    ruleset: Ruleset
    lineup: tuple[Contender, ...]  # one for each seat, in the order given
    fixed_seats: bool = False
    seed: int = 0
    cast: tuple[int, ...] = ()  # the roles to seat; if there are more than players, every choice of them
    borrowed: tuple[int, ...] = ()  # one source of chance, and the other seed that it follows
    bans: tuple[tuple[int, int], ...] = ()  # moves that no seat may make, whatever its policy
    mirrors: bool = False  # whether several seats may take one role of the cast
    draws_roles: bool = False  # whether each deal draws its roles from the cast, and is not played with all
    challenger: int = NONE  # where roles are drawn, one that the first of the line-up always takes
    chosen_roles: bool = field(default=False, compare=False)
    files: tuple[tuple[str, str], ...] = field(default=(), compare=False)  # flag and path, for messages
    file_notes: tuple[str, ...] = field(default=(), compare=False)

    @property
    def game(self) -> Game:
        return self.ruleset.game

    @property
    def players(self) -> int:
        return self.ruleset.players

    @property
    def has_rivals(self) -> bool:
        return self.ruleset.has_rivals

    @cached_property
    def contenders(self) -> tuple[Contender, ...]:
        return tuple(dict.fromkeys(self.lineup))

    def all_policies(self) -> list[Contender]:
        """Those at the table, and every one that their parameters name."""
        return [each for seat in self.contenders for each in seat.with_inner()]

    @cached_property
    def role_seatings(self) -> tuple[tuple[int, ...], ...]:
        """Those of one deal. Where roles are drawn, these are only an example."""
        cast = self.cast or (0,) * self.players
        first = tuple(islice(cycle(cast), self.players))
        if self.draws_roles:
            return tuple(_rotated(first, by) for by in range(self._rotations))
        if self.fixed_seats or not self.game.shuffles_roles or len(set(cast)) == 1:
            return (first,)
        if self.mirrors:
            return tuple(product(cast, repeat=self.players))
        return tuple(dict.fromkeys(permutations(cast, self.players)))

    @property
    def _rotations(self) -> int:
        """Drawn roles move round the table on one deal, so that luck favours none. Allies need not."""
        return self.players if self.has_rivals or self.challenger != NONE else 1

    @cached_property
    def pairings(self) -> tuple[tuple[int, int], ...]:
        """For each seating, its place among the seatings of the roles and among those of the policies."""
        if self.challenger != NONE:
            return tuple((by, by) for by in range(self.players))
        return tuple(product(range(len(self.role_seatings)), range(len(self.policy_seatings))))

    @cached_property
    def seatings(self) -> tuple[tuple[int, ...], ...]:
        """For each seating, the contender in each seat."""
        return tuple(self.policy_seatings[place] for _, place in self.pairings)

    @cached_property
    def castings(self) -> tuple[tuple[int, ...], ...]:
        """For each seating, the role in each seat. Where roles are drawn, read them from a game's row."""
        return tuple(self.role_seatings[place] for place, _ in self.pairings)

    @cached_property
    def roles_in_play(self) -> tuple[int, ...]:
        if self.draws_roles:
            return tuple(sorted({*self.cast, self.challenger} - {NONE}))
        return tuple(sorted({role for cast in self.role_seatings for role in cast}))

    def teams(self, casting: tuple[int, ...]) -> tuple[int, ...]:
        if self.game.kind == "competitive":
            return tuple(range(self.players))
        return casting if self.game.kind == "teams" else (0,) * self.players

    @property
    def role_names(self) -> tuple[str, ...]:
        return self.ruleset.names(self.game.roles) if self.game.roles else ()

    @cached_property
    def policy_seatings(self) -> tuple[tuple[int, ...], ...]:
        """The first is the line-up as given.

        The games of one block play every seating on one deal: game n is seating n % len(seatings)
        of deal n // len(seatings).
        """
        given = tuple(self.contenders.index(contender) for contender in self.lineup)
        if self.challenger != NONE:
            return tuple(_rotated(given, by) for by in range(self.players))
        if self.fixed_seats or len(self.contenders) == 1:
            return (given,)
        return tuple(dict.fromkeys(permutations(given)))


def _rotated(seats: tuple[int, ...], by: int) -> tuple[int, ...]:
    """Each moves so many seats to the left."""
    return tuple(seats[(seat - by) % len(seats)] for seat in range(len(seats)))
