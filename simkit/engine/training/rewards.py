"""What a finished game was worth to each seat."""

import numpy as np
from numpy.typing import NDArray

from simkit.engine.columns import NO_WINNER, TRUNCATED
from simkit.engine.learned.policy import RIVALS_WEIGHT
from simkit.engine.match import Match
from simkit.engine.rows import Rows, teams_in
from simkit.engine.training.progress import Scales

Floats = NDArray[np.float64]
_CUT_OFF = -0.5  # worse than a loss, or a seat that is behind would learn to stall


class Results:
    """Some games of a match. Each array has a row for each game, and a column for each seat."""

    def __init__(self, match: Match, rows: Rows) -> None:
        self.rows, self.game, players = rows, match.game, match.players
        self.outcomes, self.lengths, self.scores = rows[:, :1], rows[:, 1:2], rows[:, 3 : 3 + players]
        self.has_won = rows[:, 2:3] >> np.arange(players) & 1
        teams = teams_in(match, rows)
        self._are_partners = teams[:, :, None] == teams[:, None, :]
        self._team_sizes = self._are_partners.sum(axis=2)

    def standings(self) -> Floats:
        """As policy.py works them out during a game."""
        ours = (self._are_partners * self.scores[:, None, :]).sum(axis=2)
        theirs = self.scores.sum(axis=1, keepdims=True) - ours
        rivals = np.maximum(1, self.scores.shape[1] - self._team_sizes)
        standings: Floats = ours / self._team_sizes - RIVALS_WEIGHT * theirs / rivals
        return standings

    def rewards(self, scales: Scales) -> Floats:
        if self.game.aim == "points":
            ours = (self._are_partners * self.scores[:, None, :]).sum(axis=2) / self._team_sizes
            by_points: Floats = 0.5 + 0.25 * (ours - scales.score) / scales.score_spread
            return np.where(self.outcomes == TRUNCATED, by_points + _CUT_OFF, by_points)
        rewards = self._shares_of_the_win()
        if self.game.aim == "turns":
            # A win never falls to the worth of a loss, however slow.
            rewards *= 2 * scales.length / (scales.length + self.lengths)
        return np.where(self.outcomes == TRUNCATED, _CUT_OFF, rewards)

    def _shares_of_the_win(self) -> Floats:
        winning_teams = np.rint((self.has_won / self._team_sizes).sum(axis=1, keepdims=True))
        teams = np.rint((1 / self._team_sizes).sum(axis=1, keepdims=True))
        # Between rivals, a game that nobody wins is better than a loss, and worse than a shared win.
        unwon = np.where(teams > 1, 0.5 / teams, 0.0)
        return np.where(self.outcomes == NO_WINNER, unwon, self.has_won / np.maximum(1, winning_teams))
