"""How often a card is taken when it could be."""

from typing import Any

import numpy as np

from simkit.engine.watch.cards import decks_of
from simkit.engine.watch.games import WHOLE_GAME, Games, Moments, moments_of
from simkit.kit import Deck
from simkit.kit.context import MOVE, OFFERED


def watch_offers(games: Games) -> Moments:
    """Three ratios for each card: of its offers, of the players who had one, and of time to its takers."""
    trace, found = games.trace, {}
    is_a_choice = (trace[:, 1] == MOVE) & (trace[:, 3] > 1)
    for number, deck in enumerate(decks_of(games.match.game)):
        count = len(games.match.ruleset.names(deck.cards))
        offers, _ = _counted(games, trace[:, 1] == OFFERED, deck, count)
        takings, first_times = _counted(games, is_a_choice, deck, count)
        ratios = {
            "takings": (takings, offers),
            "takers": (takings > 0, offers > 0),
            "first taken": (first_times * (takings > 0), takings > 0),
        }
        for name, sides in ratios.items():
            x, y = (games.by_block(side.sum(axis=1)) for side in sides)
            for card in range(count):
                found[f"{name} {number} {card}"] = moments_of(x[:, card], y[:, card])
    return found


def _counted(games: Games, entries: Any, deck: Deck, count: int) -> tuple[Any, Any]:
    """By game, seat and card: at how many decisions those entries use the card, and how soon."""
    trace, shape = games.trace, (len(games.rows), games.match.players, count)
    kinds, cards = trace[:, 4] & 0xFFFF, trace[:, 4] >> 16 & 0xFFFF
    chosen = np.flatnonzero(entries & np.isin(kinds, deck.uses) & (cards < count))
    # One decision may offer a card in several ways.
    decisions = np.cumsum(trace[:, 1] == MOVE)[chosen]
    chosen = chosen[np.unique(decisions * count + cards[chosen], return_index=True)[1]]
    places = games.game_of_entry[chosen], trace[chosen, 2], cards[chosen]
    times, first_times = np.zeros(shape, np.int64), np.full(shape, WHOLE_GAME, np.int64)
    np.add.at(times, places, 1)
    np.minimum.at(first_times, places, games.time_of(places[0], trace[chosen, 0]))
    return times, first_times
