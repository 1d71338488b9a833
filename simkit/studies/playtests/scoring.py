"""How a game's scores bear on who wins, as its simulated games show."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from simkit.engine.columns import NO_WINNER, SHARED, TRUNCATED
from simkit.engine.match import Match
from simkit.engine.rows import Rows, roles_in, teams_in


class Simulated:
    """The games of one match, from game 0. Each array has a row for each game."""

    def __init__(self, match: Match, rows: Rows) -> None:
        self.match, self.outcomes, self.lengths = match, rows[:, 0], rows[:, 1]
        self.scores = rows[:, 3 : 3 + match.players]
        self.has_won = rows[:, 2, None] >> np.arange(match.players) & 1 == 1
        self.roles, self.sides = roles_in(match, rows), teams_in(match, rows)

    def winning_sides(self) -> Any:
        return sum((self.has_won & (self.sides == side)).any(axis=1) for side in np.unique(self.sides))

    def leaders(self, lowest_wins: bool) -> Any:
        best = self.scores.min(axis=1) if lowest_wins else self.scores.max(axis=1)
        return self.scores == best[:, None]

    def sides_share_scores(self) -> bool:
        are_allies = self.sides[:, :, None] == self.sides[:, None, :]
        return not (are_allies & (self.scores[:, :, None] != self.scores[:, None, :])).any()


@dataclass(frozen=True)
class Scoring:
    lowest_wins: bool
    decides: bool  # whether a side with the best score to itself always wins, and no worse score does
    breaks_ties: bool  # whether one of the sides with the best score may win alone
    has_shared_wins: bool
    has_games_without_a_winner: bool
    sides_share_scores: bool  # whether all the seats of a team, or of a co-operative table, have one score

    @property
    def draws_are_shared(self) -> bool:
        return self.has_shared_wins or not self.has_games_without_a_winner


def scoring_of(batches: Sequence[Simulated]) -> Scoring:
    def wins_without_leading(lowest_wins: bool) -> int:
        return sum(int((each.has_won & ~each.leaders(lowest_wins)).sum()) for each in batches)

    lowest_wins = wins_without_leading(True) < wins_without_leading(False)
    clear_leads = clear_wins = broken_ties = 0
    for each in batches:
        leaders, has_ended = each.leaders(lowest_wins), each.outcomes != TRUNCATED
        leading_sides = sum((leaders & (each.sides == side)).any(axis=1) for side in np.unique(each.sides))
        is_clear = has_ended & (leading_sides == 1) & ~leaders.all(axis=1)
        leaders_won = (leaders == each.has_won).all(axis=1)
        clear_leads += is_clear.sum()
        clear_wins += (is_clear & leaders_won).sum()
        broken_ties += (~is_clear & each.has_won.any(axis=1) & ~leaders_won).sum()
    return Scoring(
        lowest_wins=lowest_wins,
        decides=bool(0 < clear_leads == clear_wins) and wins_without_leading(lowest_wins) == 0,
        breaks_ties=bool(broken_ties),
        has_shared_wins=any((each.outcomes == SHARED).any() for each in batches),
        has_games_without_a_winner=any((each.outcomes == NO_WINNER).any() for each in batches),
        sides_share_scores=all(each.sides_share_scores() for each in batches),
    )
