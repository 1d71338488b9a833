"""Compares two players on the same deals, in every seat."""

import math
from typing import NamedTuple

import numpy as np

from simkit.engine.training.iteration import exact_mean
from simkit.engine.training.progress import Scales
from simkit.engine.training.rewards import Floats
from simkit.engine.training.self_play import Player, SelfPlay

FIRST_DUEL_GAME = 2**40  # far beyond any game of practice


class Gains(NamedTuple):
    """For each of some deals, how much better one player does than another in the same seat."""

    rewards: Floats
    scores: Floats  # in standard deviations, and the less they go with winning the smaller
    win_rate: float  # the first player's


def gains_of(
    table: SelfPlay, new: Player, old: Player, others: Player, first: int, games: int, scales: Scales
) -> Gains:
    """`others` fill the table, unless it is a co-operative one."""
    match = table.match
    count, rewards, standings, wins = max(1, games // match.players), [], [], []
    for seat in range(match.players):
        results = []
        for player in (new, old):
            lineup = [player if match.game.kind == "cooperative" else others] * match.players
            lineup[seat] = player
            played = table.play(lineup, FIRST_DUEL_GAME + first + seat * count, count)
            results.append((played.rewards(scales)[:, seat], played.standings()[:, seat], played.has_won))
        (reward, standing, has_won), (old_reward, old_standing, _) = results
        rewards.append(reward - old_reward)
        standings.append(standing - old_standing)
        wins.append(has_won[:, seat])
    scores = np.concatenate(standings) * scales.agreement / scales.standing_spread
    return Gains(np.concatenate(rewards), scores, exact_mean(np.concatenate(wins)))


def mean_and_error(gains: Floats) -> tuple[float, float]:
    mean = exact_mean(gains)
    return mean, math.sqrt(exact_mean((gains - mean) ** 2) / len(gains))
