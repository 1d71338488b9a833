"""How each role does against each other one, and how each team of a co-operative game does."""

from math import comb
from typing import Any

import numpy as np

from simkit.engine.match import Match
from simkit.engine.watch.games import Games, Moments, ratios_by_key

MOST_TEAMS = 1000


def count_of_teams(match: Match) -> int:
    """Sets of roles that can sit at one table."""
    roles = len(match.roles_in_play)
    return comb(roles + match.players - 1 if match.mirrors else max(roles, match.players), match.players)


def watch_sides(games: Games) -> Moments:
    """Each name ends with the numbers of its roles. A "share" leaves out the games that nobody won."""
    match, roles = games.match, games.roles
    is_decided = np.broadcast_to(games.rows[:, 2:3] != 0, roles.shape)
    is_mixed = (roles != roles[:, :1]).any(axis=1) | (not match.has_rivals)
    found: Moments = {}

    def count(name: str, game: Any, seat: Any, *keys: Any) -> None:
        wins = games.wins[game, seat]
        found.update(ratios_by_key(games, f"{name} wins", game, keys, wins, 1))
        if match.has_rivals:
            found.update(ratios_by_key(games, f"{name} share", game, keys, wins, is_decided[game, seat]))

    game, seat = np.nonzero(np.broadcast_to(is_mixed[:, None], roles.shape))
    count("side", game, seat, roles[game, seat])
    game, seat, other = np.nonzero(_meetings(roles, len(match.role_names)))
    count("meeting", game, seat, roles[game, seat], other)
    every_game = np.arange(len(roles))
    if match.has_rivals and match.players == 2:
        count("first", every_game, 0, *roles.T)
    if not match.has_rivals and count_of_teams(match) <= MOST_TEAMS:
        count("team", every_game, 0, *np.sort(roles, axis=1).T)
    return found


def _meetings(roles: Any, count: int) -> Any:
    """By game, seat and role: whether another seat has that role."""
    has_role = roles[:, :, None] == np.arange(count)
    return has_role.sum(axis=1, keepdims=True) > has_role
