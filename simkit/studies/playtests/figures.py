"""The figures that a real game and a simulated one both have, each as a column of numbers."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from simkit.engine.columns import NO_WINNER
from simkit.engine.match import Match
from simkit.engine.simulator import Rows
from simkit.engine.watch.breakdown import SINGLE_TURNS
from simkit.kit import Game
from simkit.studies.playtests.log import RealGame


class Figure(NamedTuple):
    name: str
    title: str
    is_rate: bool = False


def figures_of(game: Game) -> list[Figure]:
    """In the order of the columns below."""
    return [
        Figure("length", f"Length, in {game.unit}"),
        Figure("rounds", "Length, in rounds"),
        Figure("top_score", f"Highest {game.score_unit}"),
        Figure("mean_score", f"Mean {game.score_unit}"),
        Figure("margin", "Lead over the next best"),
        Figure("first_seat", "Won by the first seat", True),
        Figure("last_seat", "Won by the last seat", True),
        Figure("no_winner", "Lost by the table" if game.kind == "cooperative" else "Won by nobody", True),
    ]


def of_real_games(games: Sequence[RealGame], game: Game) -> Any:
    """NaN where the log does not say."""
    rows = []
    for real in games:
        scores, winners = sorted(real.scores or []), real.winners
        has_rivals = game.kind != "cooperative" and real.players > 1
        seats_count = has_rivals and winners is not None
        rows.append(
            [
                real.length,
                real.rounds if game.unit in SINGLE_TURNS and real.length is None else None,
                real.top_score,
                np.mean(scores) if scores else None,
                scores[-1] - scores[-2] if scores and has_rivals else None,
                0 in (winners or []) if seats_count else None,
                real.players - 1 in (winners or []) if seats_count and real.players > 2 else None,
                None if real.has_a_winner is None else not real.has_a_winner,
            ]
        )
    return np.array(rows, float)


def of_simulated_games(match: Match, rows: Rows) -> Any:
    outcomes, lengths, winners = rows[:, 0], rows[:, 1], rows[:, 2]
    scores = np.sort(rows[:, 3 : 3 + match.players], axis=1)
    columns = [
        lengths,
        np.ceil(lengths / match.players),
        scores[:, -1],
        scores.mean(axis=1),
        scores[:, -1] - scores[:, -min(2, match.players)],
        winners & 1,
        winners >> match.players - 1 & 1,
        outcomes >= NO_WINNER,
    ]
    return np.column_stack(columns).astype(float)
