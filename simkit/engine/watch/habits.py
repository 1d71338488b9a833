"""The moves that each policy makes: how often, how soon, and how many times in one turn."""

from typing import Any, NamedTuple

import numpy as np

from simkit.engine.watch.breakdown import watch_breakdown
from simkit.engine.watch.games import Games, Moments
from simkit.kit import amount_of

_KIND_AND_ITEM = 2**32 - 1


class Habit(NamedTuple):
    """Sums over the players of one policy who made one move. Moves that differ only in amount are one."""

    players: int = 0
    times: int = 0
    squared_times: int = 0
    first_time: int = 0  # how far into the game each first made it
    amounts: int = 0
    squared_amounts: int = 0
    most_in_a_turn: int = 0


def watch_habits(games: Games) -> Moments:
    """Under "habit POLICY MOVE", for each move that was made."""
    made, players = games.moves, games.match.players
    moves, which = np.unique(made.move & _KIND_AND_ITEM, return_inverse=True)
    # A case is one player's making of one move, however many times.
    cases = (made.game * players + made.seat) * len(moves) + which
    _, firsts, case_of, times = np.unique(cases, return_index=True, return_inverse=True, return_counts=True)
    amounts = amount_of(made.move).astype(float)  # type: ignore[attr-defined]
    columns = Habit(
        np.ones(len(firsts), np.int64),  # type: ignore[arg-type]
        times,  # type: ignore[arg-type]
        times * times,  # type: ignore[arg-type]
        games.time_of(made.game[firsts], made.turn[firsts]),
        np.bincount(case_of, amounts),  # type: ignore[arg-type]
        np.bincount(case_of, amounts * amounts),  # type: ignore[arg-type]
        _most_in_a_turn(case_of, made.turn, len(firsts)),
    )
    habits = games.policies[made.game[firsts], made.seat[firsts]] * len(moves) + which[firsts]
    sums = np.column_stack([np.bincount(habits, column) for column in columns])
    found = watch_breakdown(games)
    for habit in np.unique(habits).tolist():
        policy, move = divmod(habit, len(moves))
        found[f"habit {policy} {moves[move]}"] = tuple(int(total) for total in sums[habit])
    return found


def _most_in_a_turn(case_of: Any, turns: Any, cases: int) -> Any:
    span = int(turns.max(initial=0)) + 1
    in_turns, counts = np.unique(case_of * span + turns, return_counts=True)
    most = np.zeros(cases, np.int64)
    np.maximum.at(most, in_turns // span, counts)
    return most
