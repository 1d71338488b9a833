"""An evolutionary search for a deck, in which a Bayesian linear model chooses the candidates worth playing.

The model gives each card a weight in the log-odds of winning. Thompson sampling from it tries the cards that
look good, and those that it knows little about.
"""

import random
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from simkit.inputs.deck_lists import Lists
from simkit.studies.build.decks import Deck, neighbours

_GENERATIONS = 12
_PARENTS = 6
_PROPOSALS_FOR_EACH = 12  # candidate that is played
_FINALISTS = 6
_FINAL_TIMES = 8  # as many games as a candidate
_CARD_SPREAD = 0.3  # the prior's standard deviation for one copy, in log-odds
_SIDE_SPREAD = 2.0
_MISFIT = 0.15  # likewise for what the cards do together, which the model cannot see


class Played(NamedTuple):
    wins: float
    games: int


Play = Callable[[Sequence[Deck], int, int], list[Played]]  # takes decks, a multiple of games, and a round


class _Model:
    def __init__(self, lists: Lists, sides: Sequence[str], results: dict[Deck, Played]) -> None:
        self._cards, self._sides, self._decks = lists.cards_by_name, sides, list(results)
        wins, games = np.array(list(results.values())).T
        self._odds = np.log((wins + 0.5) / (games - wins + 0.5))
        self._noise = 1 / (wins + 0.5) + 1 / (games - wins + 0.5)
        inputs = self.inputs(self._decks)
        weighted = inputs.T / (self._noise + _MISFIT**2)
        spreads = np.array([_CARD_SPREAD] * len(self._cards) + [_SIDE_SPREAD] * len(sides))
        self._covariance = np.linalg.inv(weighted @ inputs + np.diag(spreads**-2))
        self._weights = self._covariance @ weighted @ self._odds

    def inputs(self, decks: Sequence[Deck]) -> Any:
        return np.array(
            [
                [*map(deck.cards.count, self._cards), *(side == deck.side for side in self._sides)]
                for deck in decks
            ],
            float,
        )

    def ranked(self) -> list[Deck]:
        """The best first, by their own games and by the model together."""
        expected = self.inputs(self._decks) @ self._weights
        trust = _MISFIT**2 / (_MISFIT**2 + self._noise)
        strengths = (expected + trust * (self._odds - expected)).round(6)
        return [self._decks[place] for place in np.argsort(-strengths, kind="stable")]

    def choose(self, proposals: Sequence[Deck], count: int, chooser: random.Random) -> list[Deck]:
        inputs, root = self.inputs(proposals), np.linalg.cholesky(self._covariance)
        chosen: list[int] = []
        for _ in range(min(count, len(proposals))):
            weights = self._weights + root @ [chooser.gauss(0, 1) for _ in self._weights]
            values = inputs @ weights
            values[chosen] = -np.inf
            chosen.append(int(values.argmax()))
        return [proposals[place] for place in chosen]


def search(lists: Lists, first: Sequence[Deck], candidates: int, play: Play, seed: int) -> tuple[Deck, int]:
    """The best deck that it finds, and how many it tried. The `first` decks must be legal."""
    chooser, sides = random.Random(seed), list(dict.fromkeys(deck.side for deck in first))
    results = dict(zip(first, play(first, 1, 0), strict=True))
    for generation in range(1, _GENERATIONS + 1):
        model = _Model(lists, sides, results)
        count = candidates * generation // _GENERATIONS - candidates * (generation - 1) // _GENERATIONS
        # At first every list is a parent, since a weak one may grow into the best.
        parents = first if generation <= 2 else model.ranked()[:_PARENTS]
        proposals = [
            deck
            for deck in neighbours(lists, parents, _PROPOSALS_FOR_EACH * count, chooser)
            if deck not in results
        ]
        if proposals:
            chosen = model.choose(proposals, count, chooser)
            results |= zip(chosen, play(chosen, 1, generation), strict=True)
    finalists = _Model(lists, sides, results).ranked()[:_FINALISTS]
    final = dict(zip(finalists, play(finalists, _FINAL_TIMES, _GENERATIONS + 1), strict=True))
    return max(finalists, key=lambda deck: final[deck].wins / max(1, final[deck].games)), len(results)
