"""What some blocks of games add up to, in Python integers: exact, and the same in any merge order."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from hashlib import sha256
from operator import add

from simkit.engine.columns import FIRST_SEAT, TRUNCATED
from simkit.engine.network.weights import MAX_LEARNERS

SUMS = "sums"  # among one learner's moments: its blocks, and then their sum in each column


def of_learner(number: int, name: str) -> str:
    """The key in Tally.moments for one learner's part of the games."""
    return f"learner {number}: {name}"


@dataclass(frozen=True)
class Tally:
    spans: tuple[tuple[int, int], ...]  # the ranges of blocks covered, in order, none touching
    seatings: int
    sums: tuple[int, ...]  # by column
    squares: tuple[int, ...]
    products: dict[tuple[int, int], int]  # by pair of columns
    lengths: Counter[int]
    winning_scores: Counter[int]
    other_scores: Counter[int]
    first_with: dict[str, int]  # outcome -> the first game that had it
    longest: tuple[int, int]  # length, and the first game of that length
    shortest: tuple[int, int]
    # In a comparison: the variant's tally of the same blocks, and products of our columns with its.
    variant: Tally | None = None
    crossed: dict[tuple[int, int], int] = field(default_factory=dict)
    moments: dict[str, tuple[int, ...]] = field(default_factory=dict)  # from engine.watch, and by learner

    @property
    def blocks(self) -> int:
        return sum(stop - start for start, stop in self.spans)

    @property
    def games(self) -> int:
        return self.blocks * self.seatings

    @property
    def cut_off(self) -> float:
        return self.sums[TRUNCATED] / self.games

    @property
    def most_cut_off(self) -> float:
        """On either side of a comparison."""
        return max(self.cut_off, (self.variant or self).cut_off)

    def by_learner(self, name: str = SUMS) -> dict[int, tuple[int, ...]]:
        """It is empty unless several learners took turns."""
        keys = {number: of_learner(number, name) for number in range(MAX_LEARNERS)}
        return {number: self.moments[key] for number, key in keys.items() if key in self.moments}

    def merge(self, other: Tally) -> Tally:
        spans: list[tuple[int, int]] = []
        for start, stop in sorted(self.spans + other.spans):
            if spans and start < spans[-1][1]:
                raise ValueError(f"block {start} is already in the tally")
            spans.append((spans.pop()[0] if spans and start == spans[-1][1] else start, stop))
        firsts = sorted([*self.first_with.items(), *other.first_with.items()], reverse=True)
        return Tally(
            tuple(spans),
            self.seatings,
            tuple(map(add, self.sums, other.sums)),
            tuple(map(add, self.squares, other.squares)),
            {pair: product + other.products[pair] for pair, product in self.products.items()},
            self.lengths + other.lengths,
            self.winning_scores + other.winning_scores,
            self.other_scores + other.other_scores,
            dict(firsts),
            min(self.longest, other.longest, key=lambda found: (-found[0], found[1])),
            min(self.shortest, other.shortest),
            self.variant and other.variant and self.variant.merge(other.variant),
            {pair: product + other.crossed[pair] for pair, product in self.crossed.items()},
            self.moments
            | other.moments
            | {
                name: tuple(map(add, self.moments[name], other.moments[name]))
                for name in self.moments.keys() & other.moments.keys()
            },
        )

    def digest(self, players: int) -> str:
        """Identifies the outcomes, lengths, wins and scores. A game's own metrics are left out."""
        common = slice(FIRST_SEAT + 2 * players)
        counts = [sorted(each.items()) for each in (self.lengths, self.winning_scores, self.other_scores)]
        return sha256(repr((self.sums[common], self.squares[common], counts)).encode()).hexdigest()[:16]
