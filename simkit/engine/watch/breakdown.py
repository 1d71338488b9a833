"""A game's own metrics for each policy, and for winners and losers; and the turns that each seat takes."""

from typing import Any, NamedTuple

import numpy as np

from simkit.engine.columns import TRUNCATED
from simkit.engine.match import Match
from simkit.engine.watch.games import SMALL, Games, Moments, moments_of
from simkit.kit import Metric

WINNERS, LOSERS = "winners", "losers"
SINGLE_TURNS = ("turns", "moves")  # the units of length that are one player's, and not a round for all
_OF_THE_TABLE = ("supplies", "endings")  # topics whose events are no one player's doing


class Split(NamedTuple):
    """One figure that can be told for each player."""

    name: str
    metric: Metric
    item: int


def splits_of(match: Match) -> list[Split]:
    return [
        Split(f"{metric.name}.{name}" if name else metric.name, metric, item)
        for metric in match.game.metrics
        if metric.topic not in _OF_THE_TABLE
        for item, name in enumerate(items_of(metric, match))
    ]


def items_of(metric: Metric, match: Match) -> tuple[str, ...]:
    return match.ruleset.names(metric.event.item) if metric.by_item and metric.event.item else ("",)


def watch_breakdown(games: Games) -> Moments:
    """Each group has its blocks, then the sums of x, y, xx, xy and yy, each for every split."""
    turns, one_each = games.by_block(_turns(games)), games.by_block(np.ones(len(games.rows), np.int64))
    found = {f"turns {seat}": moments_of(turns[:, seat], one_each) for seat in range(games.match.players)}
    splits = splits_of(games.match)
    if not splits:
        return found
    values = {metric.name: values_of(games, metric) for metric in games.match.game.metrics}
    ones = np.ones((*games.wins.shape, 1), np.int64)

    def column(of: Any, item: int) -> Any:
        return of[:, :, item % of.shape[2]]

    counted = np.stack([column(values[each.metric.name], each.item) for each in splits], axis=2)
    out_of = np.stack([column(values.get(each.metric.per or "", ones), each.item) for each in splits], axis=2)
    for group, is_in_it in _groups(games).items():
        x, y = (games.by_block((each * is_in_it[:, :, None]).sum(axis=1)) for each in (counted, out_of))
        if max(np.abs(x).max(), np.abs(y).max()) > SMALL:
            x, y = x.astype(object), y.astype(object)
        sums = np.concatenate([each.sum(axis=0) for each in (x, y, x * x, x * y, y * y)])
        found[f"breakdown {group}"] = (games.blocks, *sums.tolist())
    return found


def _groups(games: Games) -> dict[str, Any]:
    has_ended = games.rows[:, :1] != TRUNCATED
    groups = {WINNERS: games.wins > 0, LOSERS: (games.wins == 0) & has_ended}
    if len(games.match.contenders) > 1:
        groups |= {str(number): games.policies == number for number in range(len(games.match.contenders))}
    return groups


def values_of(games: Games, metric: Metric, or_first_seat: bool = False) -> Any:
    """By game, seat and item. An event that names no seat is left out, or else put with the first."""
    trace, players, items = games.trace, games.match.players, len(items_of(metric, games.match))
    chosen = np.flatnonzero(trace[:, 1] == metric.event)
    seats, named = trace[chosen, 2], trace[chosen, 3] if items > 1 else np.zeros(len(chosen), np.int64)
    if or_first_seat:
        seats = np.where((seats >= 0) & (seats < players), seats, 0)
    fits = (seats >= 0) & (seats < players) & (named >= 0) & (named < items)
    amounts = trace[chosen[fits], 4] if metric.measure == "amount" else 1
    values = np.zeros((len(games.rows), players, items), np.int64)
    np.add.at(values, (games.game_of_entry[chosen[fits]], seats[fits], named[fits]), amounts)
    return np.minimum(values, 1) if metric.measure == "any" else values


def _turns(games: Games) -> Any:
    """By game and seat. A turn is that of whoever moves first in it; a round is of all who move in it."""
    made, players = games.moves, games.match.players
    in_play = (made.turn > 0) & (made.turn <= games.lengths[made.game])
    game, turn, seat = made.game[in_play], made.turn[in_play], made.seat[in_play]
    begins = (np.diff(game, prepend=-1) != 0) | (np.diff(turn, prepend=-1) != 0)
    if games.match.game.unit in SINGLE_TURNS:
        firsts = np.flatnonzero(begins)
    else:
        _, firsts = np.unique(np.cumsum(begins) * players + seat, return_index=True)
    counts = np.bincount(game[firsts] * players + seat[firsts], minlength=len(games.rows) * players)
    return counts.reshape(-1, players)
