"""How many decisions a game has, and how many moves there are to choose from."""

import numpy as np

from simkit.engine.watch.games import Games, Moments, moments_of


def watch_choices(games: Games) -> Moments:
    """A forced move is no decision."""
    made, count = games.moves, len(games.rows)
    is_a_choice = made.offered > 1
    decisions = games.by_block(np.bincount(made.game[is_a_choice], minlength=count))
    options = np.bincount(made.game[is_a_choice], made.offered[is_a_choice], count).astype(np.int64)
    return {
        "decisions": moments_of(decisions, games.by_block(np.ones(count, np.int64))),
        "branching": moments_of(games.by_block(options), decisions),
    }
