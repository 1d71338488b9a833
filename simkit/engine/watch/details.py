"""What `--keep-games` and `--keep-moves` save of each game, beyond its outcome and scores."""

from typing import Any

import numpy as np

from simkit.engine.match import Match
from simkit.engine.watch.breakdown import items_of, values_of
from simkit.engine.watch.games import Games
from simkit.kit import NONE, amount_of, item_of, kind_of
from simkit.kit.context import MOVE, STANDING

STEP_COLUMNS = ("game", "turn", "seat", "is_move", "kind", "item", "amount", "score", "legal_moves")


def metric_names(match: Match) -> list[str]:
    return [
        f"{each.name}.{item}" if item else each.name
        for each in match.game.metrics
        for item in items_of(each, match)
    ]


def metrics_by_seat(games: Games) -> Any:
    """A row for each game: the first seat's value of every metric, then the second's, and so on."""
    values = [values_of(games, metric, or_first_seat=True) for metric in games.match.game.metrics]
    return np.concatenate(values, axis=2).reshape(len(games.rows), -1) if values else games.rows[:, :0]


def steps_of(games: Games) -> Any:
    """A row of STEP_COLUMNS for each move and event. The score is the seat's just before the latest move."""
    turns, events, seats, items, amounts = games.trace.T
    places, players = np.arange(len(events)), games.match.players
    is_move = events == MOVE
    # The standings of all the seats come together, before each move.
    latest = np.maximum.accumulate(np.where((events == STANDING) & (seats == 0), places, 0))
    has_a_score = (
        (events[latest] == STANDING)
        & (games.game_of_entry[latest] == games.game_of_entry)
        & (seats >= 0)
        & (seats < players)
    )
    scores = np.where(has_a_score, amounts[np.where(has_a_score, latest + seats, 0)], 0)
    columns = [
        games.first + games.game_of_entry,
        turns,
        seats,
        is_move,
        np.where(is_move, kind_of(amounts), events),
        np.where(is_move, item_of(amounts), items),
        np.where(is_move, amount_of(amounts), amounts),
        scores,
        np.where(is_move, items, 0),
    ]
    return np.column_stack(columns)[(is_move & (amounts != NONE)) | (events >= 0)]
