"""The row of numbers that the loop can keep for each game."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from simkit.engine.match import Match
from simkit.kit.records import MAX_SEATS

Rows = NDArray[np.int64]
# A row is the outcome, the length, the set of winners, each seat's score, and then the roles, a byte each.
ROLES = 3 + MAX_SEATS
ROW_WIDTH = ROLES + 1


def roles_in(match: Match, rows: Rows) -> Any:
    """By game and seat."""
    return rows[:, ROLES, None] >> 8 * np.arange(match.players) & 0xFF


def teams_in(match: Match, rows: Rows) -> Any:
    """By game and seat. Seats with the same number win together."""
    if match.game.kind == "teams":
        return roles_in(match, rows)
    return np.tile(match.teams(match.castings[0]), (len(rows), 1))
