"""The figures that a real game and a simulated one both have, each as a column of numbers."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from simkit.engine.columns import NO_WINNER, SHARED
from simkit.engine.match import Match
from simkit.studies.playtests.outcomes import sides_at
from simkit.studies.playtests.records import RealGame
from simkit.studies.playtests.scoring import Scoring, Simulated


class Figure(NamedTuple):
    name: str
    title: str
    is_rate: bool = False


def figures_of(match: Match) -> list[Figure]:
    """In the order of the columns that the functions below give."""
    game = match.game
    nobody = "Lost by the table" if game.kind == "cooperative" else "Won by nobody"
    return [
        Figure("length", f"Length, in {game.unit}"),
        Figure("rounds", "Length, in rounds"),
        Figure("top_score", f"Highest {game.score_unit}"),
        Figure("low_score", f"Lowest {game.score_unit}"),
        Figure("winning_score", f"Winner's {game.score_unit}"),
        Figure("mean_score", f"Mean {game.score_unit}"),
        Figure("margin", "Lead over the next best"),
        Figure("first_seat", "Won by the first seat", True),
        Figure("last_seat", "Won by the last seat", True),
        *(Figure(f"role.{name}", f"Won by {name}", True) for name in match.role_names),
        Figure("shared", "Drawn or shared", True),
        Figure("no_winner", "Lost" if game.players[1] == 1 else nobody, True),
    ]


def of_real_games(games: Sequence[RealGame], matches: Mapping[int, Match], scoring: Scoring) -> Any:
    """NaN where the log does not say. `matches` has one for each number of players."""
    rows, declared = [], figures_of(matches[games[0].size])
    for real in games:
        known = {
            "length": real.length,
            "rounds": real.rounds if real.length is None else None,
            **_real_scores(real, matches[real.size], scoring),
            **_real_wins(real, matches[real.size]),
        }
        rows.append([known.get(figure.name) for figure in declared])
    table = np.array(rows, float)
    # A draw tells how every seat did, even in a log that names no seats. Draws alone would be no fair sample.
    is_drawn = np.array([real.winning_sides in (0, sides_at(matches[real.size])) for real in games])
    is_won = ~is_drawn & np.array([real.winning_sides is not None for real in games])
    for figure, column in zip(declared, table.T, strict=True):
        is_of_one_side = figure.name.endswith("_seat") or figure.name.startswith("role.")
        if is_of_one_side and 2 * np.isnan(column[is_won]).sum() > is_won.sum():
            column[is_drawn] = np.nan
    return table


def _real_scores(real: RealGame, match: Match, scoring: Scoring) -> dict[str, float | None]:
    stated, scores = real.stated, sorted(real.scores, reverse=not scoring.lowest_wins)
    found = {"top_score": stated.get("highest score"), "low_score": stated.get("lowest score")}
    best = "low_score" if scoring.lowest_wins else "top_score"
    if "top score" in stated:
        found[best] = stated["top score"]
    if "winning score" in stated and real.winning_sides != 0:
        found[best if scoring.decides else "winning_score"] = stated["winning score"]
    has_one_score = real.size == 1 or (match.game.kind == "cooperative" and scoring.sides_share_scores)
    if scores and not has_one_score:
        found[best] = scores[0]
    if len(scores) == real.size or (scores and has_one_score):
        found["mean_score"] = float(np.mean(scores))
    if (runner_up := _place_of_the_runner_up(match, scoring)) is not None:
        found["margin"] = abs(scores[0] - scores[runner_up]) if scores else stated.get("margin")
    return found


def _place_of_the_runner_up(match: Match, scoring: Scoring) -> int | None:
    """Among the scores, from the best. Of two teams, it is the last."""
    if match.game.kind == "competitive":
        return 1 if match.players > 1 else None
    return -1 if sides_at(match) == 2 and scoring.sides_share_scores else None


def _real_wins(real: RealGame, match: Match) -> dict[str, float | None]:
    """A shared win is divided, as in every other study."""
    sides = real.winning_sides
    if sides is None:
        return {}
    if sides_at(match) == 1:
        return {"no_winner": sides == 0}

    def share(has_won: bool | None) -> float | None:
        return None if has_won is None else has_won / max(1, sides)

    found = {"no_winner": sides == 0, "shared": sides > 1, "first_seat": share(real.seat_has_won(0))}
    # Where the log tells only who went first, the last seat is known only from games that it lost.
    knows_later_seats = any(each.seat not in (None, 0) for each in real.players)
    if real.size > 2 and (knows_later_seats or sides in (0, sides_at(match))):
        found["last_seat"] = share(real.seat_has_won(real.size - 1))
    every_role_plays = len(match.cast) == match.players
    if every_role_plays and (real.winning_teams or sides == 0):
        for name in (match.role_names[role] for role in match.cast):
            found[f"role.{name}"] = share(name in real.winning_teams)
    return found


def of_simulated_games(games: Simulated, scoring: Scoring) -> Any:
    """NaN for the winner's score in a game that nobody won."""
    match = games.match
    from_the_best = np.sort(games.scores, axis=1)[:, :: 1 if scoring.lowest_wins else -1]
    runner_up = _place_of_the_runner_up(match, scoring) or 0
    shares = games.has_won / np.maximum(1, games.winning_sides())[:, None]
    winners = np.where(games.has_won.any(axis=1), games.has_won.sum(axis=1), np.nan)
    columns = {
        "length": games.lengths,
        "rounds": np.ceil(games.lengths / match.players),
        "top_score": games.scores.max(axis=1),
        "low_score": games.scores.min(axis=1),
        "winning_score": (games.scores * games.has_won).sum(axis=1) / winners,
        "mean_score": games.scores.mean(axis=1),
        "margin": abs(from_the_best[:, 0] - from_the_best[:, runner_up]),
        "first_seat": shares[:, 0],
        "last_seat": shares[:, -1],
        "shared": games.outcomes == SHARED,
        "no_winner": games.outcomes >= NO_WINNER,
    }
    for role, name in enumerate(match.role_names):
        columns[f"role.{name}"] = (shares * (games.roles == role)).max(axis=1)
    return np.column_stack([columns[figure.name] for figure in figures_of(match)]).astype(float)
