"""Compares two players on the same deals, in every seat."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from simkit.engine.rows import Rows
from simkit.engine.training.iteration import Spread, exact_mean
from simkit.engine.training.progress import Scales
from simkit.engine.training.rewards import Floats, Results
from simkit.engine.training.self_play import Player, SelfPlay

FIRST_DUEL_GAME = 2**40  # far beyond any game of practice


class Gains(NamedTuple):
    """For each of some deals, how much better one player does than another in the same seat."""

    rewards: Floats
    scores: Floats  # in standard deviations, and the less they go with winning the smaller
    win_rate: float  # the first player's


class Duel(NamedTuple):
    new: Player
    old: Player
    others: Player  # who fill the table, unless it is a co-operative one
    first: int  # of its games
    games: int


def gains_of(duel: Duel, tables: Sequence[SelfPlay], scales: Scales, spread: Spread = map) -> Gains:
    """The tables share the games out."""
    match = tables[0].match
    count, rewards, standings, wins = max(1, duel.games // match.players), [], [], []
    for seat in range(match.players):
        results = []
        for player in (duel.new, duel.old):
            lineup = [player if match.game.kind == "cooperative" else duel.others] * match.players
            lineup[seat] = player
            played = _shared_out(tables, lineup, FIRST_DUEL_GAME + duel.first + seat * count, count, spread)
            results.append((played.rewards(scales)[:, seat], played.standings()[:, seat], played.has_won))
        (reward, standing, has_won), (old_reward, old_standing, _) = results
        rewards.append(reward - old_reward)
        standings.append(standing - old_standing)
        wins.append(has_won[:, seat])
    scores = np.concatenate(standings) * scales.agreement / scales.standing_spread
    return Gains(np.concatenate(rewards), scores, exact_mean(np.concatenate(wins)))


def _shared_out(
    tables: Sequence[SelfPlay], lineup: list[Player], first: int, count: int, spread: Spread
) -> Results:
    parts = min(len(tables), count)

    def play_a_part(part: int) -> Rows:
        start, stop = count * part // parts, count * (part + 1) // parts
        return tables[part].play(lineup, first + start, stop - start).rows

    return Results(tables[0].match, np.concatenate(list(spread(play_a_part, range(parts)))))


def mean_and_error(gains: Floats) -> tuple[float, float]:
    mean = exact_mean(gains)
    return mean, math.sqrt(exact_mean((gains - mean) ** 2) / len(gains))
