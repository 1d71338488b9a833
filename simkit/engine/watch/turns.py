"""The score and each metric, round by round, for winners, losers and each role."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from simkit.engine.columns import TRUNCATED
from simkit.engine.match import Match
from simkit.engine.watch.breakdown import LOSERS, SINGLE_TURNS, WINNERS
from simkit.engine.watch.games import Games, Moments, ratios_by_key
from simkit.kit import NONE, Metric
from simkit.kit.context import STANDING

MOST_ROUNDS = 200
SCORE, SIDE, AGAINST = "score", "side", "against"


def turns_in_a_round(match: Match) -> int:
    return match.players if match.game.unit in SINGLE_TURNS else 1


def is_read_from_the_state(metric: Metric, match: Match) -> bool:
    return metric.event in dict(match.game._readings)


def watch_turns(games: Games) -> Moments:
    """A name has the metric's number or SCORE, the group, any role, and the round from 0."""
    match, rounds = games.match, _Rounds(games)
    found: Moments = {}
    figures = {SCORE: rounds.first_readings(STANDING)}
    by_name = {metric.name: metric for metric in match.game.metrics}
    for number, metric in enumerate(match.game.metrics):
        if is_read_from_the_state(metric, match):
            figures[str(number)] = rounds.first_readings(metric.event)
        else:
            out_of = rounds.totals(by_name[metric.per]) if metric.per in by_name else rounds.has_played
            figures[str(number)] = rounds.totals(metric), out_of
    for name, (values, out_of) in figures.items():
        for group, is_in_it, roles in _groups(games):
            game, seat, round_ = np.nonzero(is_in_it[:, :, None] & ((out_of != 0) | (values != 0)))
            keys = [round_] if roles is None else [np.broadcast_to(roles, is_in_it.shape)[game, seat], round_]
            x, y = values[game, seat, round_], out_of[game, seat, round_]
            found |= ratios_by_key(games, f"turns {name} {group}", game, keys, x, y)
    return found


def _groups(games: Games) -> Iterator[tuple[str, Any, Any]]:
    """Each with its seats in every game, and the role that they are counted under, if any."""
    match, everyone = games.match, np.ones(games.wins.shape, bool)
    is_followed = everyone if match.challenger == NONE else games.policies == 0
    yield WINNERS, is_followed & (games.wins > 0), None
    yield LOSERS, is_followed & (games.wins == 0) & (games.rows[:, :1] != TRUNCATED), None
    if match.challenger != NONE:
        for role in set(match.cast):
            is_there = ((games.roles == role) & ~is_followed).any(axis=1, keepdims=True)
            yield AGAINST, is_followed & is_there, role
    elif match.role_names:
        yield SIDE, everyone, games.roles


class _Rounds:
    """Its arrays are by game, seat and round."""

    def __init__(self, games: Games) -> None:
        self.games, self.turns = games, turns_in_a_round(games.match)
        count = min(MOST_ROUNDS, (int(games.lengths.max()) - 1) // self.turns + 1)
        self.shape = (*games.wins.shape, max(1, count))
        # A seat whose turn never came, as the game ended first, would pull the last round's mean down.
        is_whole = np.arange(self.shape[2]) < games.lengths[:, None, None] // self.turns
        self.has_played = np.broadcast_to(is_whole, self.shape).astype(np.int64)
        made = games.moves
        fits = self._fit(made.game, made.turn)
        self.has_played[made.game[fits], made.seat[fits], (made.turn[fits] - 1) // self.turns] = 1

    def _fit(self, game: Any, turn: Any) -> Any:
        return (turn > 0) & (turn <= self.games.lengths[game]) & (turn <= self.shape[2] * self.turns)

    def _entries(self, event: int) -> tuple[Any, Any, Any, Any]:
        """The game, the seat, the round and the amount of each."""
        chosen = np.flatnonzero(self.games.trace[:, 1] == event)
        chosen = chosen[self._fit(self.games.game_of_entry[chosen], self.games.trace[chosen, 0])]
        turn, _, seat, _, amount = self.games.trace[chosen].T
        return self.games.game_of_entry[chosen], seat, (turn - 1) // self.turns, amount

    def totals(self, metric: Metric) -> Any:
        """Over all its items. An event that names no seat counts for every seat."""
        game, seat, round_, amount = self._entries(metric.event)
        players = self.shape[1]
        values = np.zeros((self.shape[0], players + 1, self.shape[2]), np.int64)
        seat = np.where((seat >= 0) & (seat < players), seat, players)
        np.add.at(values, (game, seat, round_), amount if metric.measure == "amount" else 1)
        values = (values[:, :players] + values[:, players:]) * self.has_played
        return np.minimum(values, 1) if metric.measure == "any" else values

    def first_readings(self, event: int) -> tuple[Any, Any]:
        """The value as each round begins, and whether there was one."""
        game, seat, round_, amount = self._entries(event)
        places, firsts = np.unique(np.ravel_multi_index((game, seat, round_), self.shape), return_index=True)
        values, was_read = np.zeros(self.shape, np.int64), np.zeros(self.shape, np.int64)
        values.flat[places], was_read.flat[places] = amount[firsts], 1
        return values, was_read
