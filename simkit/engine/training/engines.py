"""Looks for engines: cards that a learner passes over one by one, and that win when taken together.

Trying single moves never finds one, since each step towards it makes things worse.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from typing import TypeVar

import numpy as np

from simkit.engine.learned.policy import RIVALS_WEIGHT
from simkit.engine.learned.shopping import MOST_CARDS, MOST_KINDS, Engine
from simkit.engine.training.duels import FIRST_DUEL_GAME
from simkit.engine.training.iteration import Spread, exact_mean
from simkit.engine.training.progress import Gauges
from simkit.engine.training.self_play import Player, SelfPlay
from simkit.engine.watch.cards import decks_of
from simkit.kit import Deck, Game, item_of, kind_of

T = TypeVar("T")
Group = tuple[tuple[int, ...], tuple[int, ...]]  # the kinds of move that take some cards, and those cards

SELDOM = 0.3  # copies that a seat takes in a game
# The copies of each card to take, and the share of a game to wait first. Groups are screened in the first
# two ways, as far as the budget goes. The best groups are then tried in every way.
WAYS = ((3, 0.15), (1, 0.0), (5, 0.2), (3, 0.0), (1, 0.15), (5, 0.1), (2, 0.1))
MOST_SELDOM_CARDS = 30
FIRST_GAMES = 8  # for each candidate. Each round keeps a quarter of them, for twice the games.
PROMISING, FINALISTS = 4, 2
NEARLY_AS_GOOD = 0.8  # of the learner's usual reward. It has yet to learn how to play the engine.
_LATER_GAMES, _USUAL_GAMES = 24, 200
_POINTS_WEIGHT = 0.1  # they tell candidates apart where few games are won


def bought_decks(game: Game) -> list[Deck]:
    return [deck for deck in decks_of(game) if deck.dealt is None and deck.uses]


class EngineSearch:
    """By successive halving, with the same deals for all candidates."""

    def __init__(self, tables: Sequence[SelfPlay], player: Player, gauges: Gauges, spread: Spread) -> None:
        self._tables, self._player, self._gauges, self._spread = tables, player, gauges, spread
        self._match = tables[0].match

    def best(self, decisions: int) -> tuple[Engine, ...]:
        """The search itself takes about so many decisions."""
        if not bought_decks(self._match.game):
            return ()
        a_game = max(1.0, self._gauges.decisions_in_a_game) * self._match.players
        affordable = int(decisions / (2 * FIRST_GAMES * a_game))
        groups = self._groups()
        candidates = [self._engine(group, way) for way in WAYS[:2] for group in groups][:affordable]
        promising = dict.fromkeys(
            (each.kinds, each.cards) for each in self._halved(candidates, FIRST_GAMES, PROMISING)
        )
        in_every_way = [self._engine(group, way) for group in promising for way in WAYS]
        finalists = self._halved(in_every_way, _LATER_GAMES, FINALISTS)
        if not finalists:
            return ()
        usual, *merits = self._merits([None, *finalists], _USUAL_GAMES)
        least = usual - (1 - NEARLY_AS_GOOD) * abs(usual)
        return tuple(each for each, merit in zip(finalists, merits, strict=True) if merit > least)

    def _engine(self, group: Group, way: tuple[int, float]) -> Engine:
        copies, wait = way
        return Engine(*group, copies, round(wait * self._gauges.decisions_in_a_game))

    def _halved(self, candidates: list[Engine], games: int, few: int) -> list[Engine]:
        while len(candidates) > few:
            merits = dict(zip(candidates, self._merits(candidates, games), strict=True))
            kept = max(few, len(candidates) // 4)
            candidates, games = sorted(candidates, key=lambda each: -merits[each])[:kept], 2 * games
        return candidates

    def _groups(self) -> list[Group]:
        """Pairs and threes, in a random order. Cards that it takes anyway need no place on a list."""
        match, taken, found = self._match, self._takings(), []
        for deck in bought_decks(match.game):
            kinds = tuple(int(kind) for kind in deck.uses)[:MOST_KINDS]
            cards = range(len(match.ruleset.names(deck.cards)))
            seldom = [
                card for card in cards if sum(taken[kind, card] for kind in kinds) < SELDOM * _USUAL_GAMES
            ]
            seldom = [card for card in seldom if (kinds[0], card) not in self._player.handicap.bans]
            seldom = sorted(self._shuffled(seldom)[:MOST_SELDOM_CARDS])
            found += [
                (kinds, group) for size in range(2, MOST_CARDS + 1) for group in combinations(seldom, size)
            ]
        return self._shuffled(found)

    def _shuffled(self, things: list[T]) -> list[T]:
        order = np.random.RandomState(self._match.seed % 2**32).permutation(len(things))
        return [things[place] for place in order]

    def _takings(self) -> Counter[tuple[int, int]]:
        """How often one seat makes each move, by its kind and item."""
        table, taken = self._tables[0], Counter[tuple[int, int]]()
        for game in range(_USUAL_GAMES):
            table.play(self._lineup(None, game % self._match.players), FIRST_DUEL_GAME + game, 1)
            moves = [table.buffer.steps[step].move for step in range(table.buffer.step_count)]
            taken.update((kind_of(move), item_of(move)) for move in moves)
        return taken

    def _lineup(self, engine: Engine | None, seat: int) -> list[Player]:
        lineup = [Player() if self._tables[0].meets_only_the_bot else self._player] * self._match.players
        lineup[seat] = self._player._replace(is_learning=True, engine=engine)
        return lineup

    def _merits(self, engines: Sequence[Engine | None], games: int) -> list[float]:
        parts = len(self._tables)

        def of_a_part(part: int) -> list[float]:
            return [self._merit(self._tables[part], each, games) for each in engines[part::parts]]

        by_part = list(self._spread(of_a_part, range(parts)))
        return [by_part[place % parts][place // parts] for place in range(len(engines))]

    def _merit(self, table: SelfPlay, engine: Engine | None, games: int) -> float:
        scales, count, merits = self._gauges.scales, max(1, games // self._match.players), []
        for seat in range(self._match.players):
            first = FIRST_DUEL_GAME + games + seat * count
            played = table.play(self._lineup(engine, seat), first, count, self._gauges.most_turns)
            lead = played.standings()[:, seat] - scales.score * (1 - RIVALS_WEIGHT * self._match.has_rivals)
            points = _POINTS_WEIGHT * scales.agreement * lead / scales.standing_spread
            merits.append(played.rewards(scales)[:, seat] + points)
        return exact_mean(np.concatenate(merits))
