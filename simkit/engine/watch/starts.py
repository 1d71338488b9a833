"""How a seat does from each starting place."""

from simkit.engine.watch.games import Games, Moments, ratios_by_key
from simkit.kit.context import STARTED


def watch_starts(games: Games) -> Moments:
    """Each name ends with the number of its place. A "share" leaves out the games that nobody won."""
    is_a_start = games.trace[:, 1] == STARTED
    game, (seat, place) = games.game_of_entry[is_a_start], games.trace[is_a_start, 2:4].T
    wins, is_decided = games.wins[game, seat], games.rows[game, 2] != 0
    return {
        **ratios_by_key(games, "start wins", game, [place], wins, 1),
        **ratios_by_key(games, "start share", game, [place], wins, is_decided),
    }
