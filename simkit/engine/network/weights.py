"""A network as data: rows of weights, each under a name that is the same in any variant of the rules."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import sha256
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from simkit.engine.vectors import WIDTH

Label: TypeAlias = str | int  # a card's name, say, or a number that has none
RowName: TypeAlias = tuple[Label | None, ...]
Weights: TypeAlias = NDArray[np.float32]

# Every network begins with these rows. The first stays zero, and stands for whatever has no row.
NO_ROW, BIAS, VALUE, ADVICE, SECOND_LAYER = range(5)
FIXED_ROWS: tuple[RowName, ...] = tuple(("fixed", number) for number in range(SECOND_LAYER + WIDTH))

# The rows of a subject, such as a seat's coins, are named (sort, subject, label).
REACHES, IS, HAS = "reaches", "is", "has"
# The rows of a move are named (sort, kind, item, amount). With None for a part, they serve many moves.
MOVE_SORTS = CHOSEN, OFFERED, ADVISED = "chosen", "offered", "advised"
# A slot's rows are named (sort, subject, label) too. A kind of move weighs them by (JUDGES, kind).
THING_REACHES, THING_IS, JUDGES = "thing reaches", "thing is", "judges"
# In training, (TOLD, number) says which of several handicaps a player has. It counts so many times over,
# to be learned quickly.
TOLD, TOLD_TIMES = "told", 4
TOTAL = "total"  # a model's row that is the sum of some others. No network stores it.

# A new row starts at random within these sizes. Many rungs are reached at once, so theirs are the smallest.
_FIRST_SIZES: dict[Label | None, float] = {
    REACHES: 0.02,
    IS: 0.1,
    HAS: 0.1,
    CHOSEN: 0.1,
    OFFERED: 0.05,
    THING_REACHES: 0.05,
    THING_IS: 0.05,
}

FIRM_PLAY = 0.5  # in earnest, a move must usually be this near to the likeliest
MAX_LEARNERS = 16  # for one policy
HEAD_START = 3.0  # of the logit of a bot's move, which makes it twenty times as likely as another


class History(NamedTuple):
    """What a network has practised. It has no effect on its play."""

    decisions: int = 0
    games: int = 0
    rules: str = ""  # a digest of their values
    cards: tuple[str, ...] = ()  # the rows of their tables
    code: str = ""  # a digest of the rules' source; a player saved by release 0.2 has none
    work: int = 0  # for one decision of its practice, in rows of weights


@dataclass(frozen=True, eq=False)
class Network:
    names: tuple[RowName, ...]
    weights: Weights  # a row for each name
    usual: Mapping[str, int]  # for each subject, the value at which it adds nothing
    patience: int = 0  # after so many decisions in one game, it may be going round in circles
    history: History = History()  # noqa: RUF009 (it is a tuple)
    least_chance: float = FIRM_PLAY
    takes_sure_wins: bool = False  # in a game with chance, whether it has practised with that look ahead
    earlier_selves: tuple[Network, ...] = ()  # with less practice, to show what skill changes

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Network) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    @cached_property
    def places(self) -> dict[RowName, int]:
        return {name: place for place, name in enumerate(self.names)}

    @cached_property
    def digest(self) -> str:
        mixing = [] if self.least_chance == FIRM_PLAY else [self.least_chance]  # release 0.2 stored none
        looking = ["sure wins"] if self.takes_sure_wins else []
        described = json.dumps([self.names, sorted(self.usual.items()), self.patience, *mixing, *looking])
        return sha256(described.encode() + self.weights.astype("<f4").tobytes()).hexdigest()[:32]

    @cached_property
    def reads_things(self) -> bool:
        return any(name[0] in (THING_REACHES, THING_IS) for name in self.names)

    def rows(self, names: Sequence[RowName]) -> Weights:
        return self.weights[[self.places.get(name, NO_ROW) for name in names]]

    def with_rows(self, more: Iterable[RowName]) -> Network:
        """Were an input's row and a move's both zero, neither could tell the other which way to go."""
        names = tuple(dict.fromkeys((*self.names, *more)))
        weights, random = self.rows(names), np.random.RandomState(int(self.digest[:8], 16))
        for place in range(len(self.names), len(names)):
            weights[place] = _FIRST_SIZES.get(names[place][0], 0) * random.uniform(-1, 1, WIDTH)
        return replace(self, names=names, weights=weights)

    def when_told(self, number: int) -> Network:
        """The player that always has this one of the handicaps that it practised."""
        weights = self.weights.copy()
        weights[BIAS] += np.float32(TOLD_TIMES) * self.rows([(TOLD, number)])[0]
        kept = [place for place, name in enumerate(self.names) if name[0] != TOLD]
        return replace(self, names=tuple(self.names[place] for place in kept), weights=weights[kept])

    def rounded(self) -> Network:
        """To 16 bits, which halves its file and costs no strength."""
        return replace(self, weights=self.weights.astype(np.float16).astype(np.float32))


def untrained(seed: int) -> Network:
    # This generator is the one whose numbers NumPy promises never to change.
    random = np.random.RandomState(seed % 2**32)
    weights = np.zeros((len(FIXED_ROWS), WIDTH), np.float32)
    weights[BIAS] = random.uniform(-0.1, 0.1, WIDTH)
    weights[SECOND_LAYER + 1 :] = random.uniform(-0.25, 0.25, (WIDTH - 1, WIDTH))
    weights[ADVICE, 0] = HEAD_START
    return Network(FIXED_ROWS, weights, {}, patience=2**31 - 1)
