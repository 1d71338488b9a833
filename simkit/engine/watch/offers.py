"""How often a card is taken when it could be."""

from math import prod
from typing import Any

import numpy as np

from simkit.engine.watch.cards import decks_of
from simkit.engine.watch.games import WHOLE_GAME, Games, Moments, moments_of
from simkit.kit import Deck, item_of, kind_of
from simkit.kit.context import MOVE, OFFERED


def watch_offers(games: Games) -> Moments:
    """Three ratios for each card: of its offers, of the players who had one, and of time to its takers."""
    trace, found = games.trace, {}
    is_a_move = trace[:, 1] == MOVE
    decisions = np.cumsum(is_a_move)  # for each entry, the number of its decision
    offered, choices = np.flatnonzero(trace[:, 1] == OFFERED), np.flatnonzero(is_a_move & (trace[:, 3] > 1))
    for number, deck in enumerate(decks_of(games.match.game)):
        count = len(games.match.ruleset.names(deck.cards))
        shape = (len(games.rows), games.match.players, count)
        _, places = _uses(games, offered, decisions, deck, count)
        offers = np.bincount(places, minlength=prod(shape)).reshape(shape)
        taken, places = _uses(games, choices, decisions, deck, count)
        takings = np.bincount(places, minlength=prod(shape)).reshape(shape)
        first_times = np.full(prod(shape), WHOLE_GAME, np.int64)
        np.minimum.at(first_times, places, games.time_of(games.game_of_entry[taken], trace[taken, 0]))
        ratios = {
            "takings": (takings, offers),
            "takers": (takings > 0, offers > 0),
            "first taken": (first_times.reshape(shape) * (takings > 0), takings > 0),
        }
        for name, sides in ratios.items():
            x, y = (games.by_block(side.sum(axis=1)) for side in sides)
            for card in range(count):
                found[f"{name} {number} {card}"] = moments_of(x[:, card], y[:, card])
    return found


def _uses(games: Games, entries: Any, decisions: Any, deck: Deck, count: int) -> tuple[Any, Any]:
    """Those entries that use a card, and the place of each in a flat array by game, seat and card."""
    moves = games.trace[:, 4][entries]
    kinds: Any = kind_of(moves)
    cards: Any = item_of(moves)
    is_a_use = np.zeros(len(moves), bool)
    for kind in deck.uses:
        is_a_use |= kinds == int(kind)
    is_a_use &= cards < count
    entries, cards = entries[is_a_use], cards[is_a_use]
    # One decision may offer a card in several ways.
    keys = decisions[entries] * count + cards
    if (keys[1:] <= keys[:-1]).any():
        _, firsts = np.unique(keys, return_index=True)
        entries, cards = entries[firsts], cards[firsts]
    seats = games.game_of_entry[entries] * games.match.players + games.trace[:, 2][entries]
    return entries, seats * count + cards
