"""Who was dealt each card before the first move, who used it, and who won."""

from typing import Any

import numpy as np

from simkit.engine.watch.games import Games, Moments, moments_of, places_of
from simkit.errors import RunError
from simkit.kit import Deck, Game, item_of, kind_of
from simkit.kit.context import BEGUN, MOVE

MAX_PLACES = 32  # the moments of a card grow with the square of the seats times the roles


def decks_of(game: Game) -> list[Deck]:
    return [deck for deck in game.decks if isinstance(deck, Deck)]


def watch_cards(games: Games) -> Moments:
    match, events, found = games.match, games.trace[:, 1], {}
    is_move = events == MOVE
    moves_so_far = np.cumsum(is_move)
    is_early = moves_so_far == moves_so_far[events == BEGUN][games.game_of_entry]
    moves: Any = games.trace[:, 4]
    kinds: Any = kind_of(moves)
    items: Any = item_of(moves)
    for number, deck in enumerate(decks_of(match.game)):
        count = len(match.ruleset.names(deck.cards))
        used = np.zeros((len(games.rows), match.players, count), bool)
        for kind in deck.uses:
            chosen = is_move & (kinds == kind) & (items < count)
            used |= _counted(games, chosen, items, count) > 0
            found[f"uses {number} {kind.name}"] = tuple(np.bincount(items[chosen], minlength=count).tolist())
        found[f"users {number}"] = tuple(used.sum(axis=(0, 1)).tolist())
        found[f"users' wins {number}"] = tuple((used * games.wins[:, :, None]).sum(axis=(0, 1)).tolist())
        if deck.dealt is None:
            continue
        is_deal, copies = is_early & (events == deck.dealt), np.maximum(games.trace[:, 4], 1)
        dealt = _counted(games, is_deal, games.trace[:, 3], count, copies[is_deal])
        if match.role_names:
            by_role = [dealt[games.roles == role].sum(axis=0) for role in range(len(match.role_names))]
            found[f"dealt to roles {number}"] = tuple(np.concatenate(by_role).tolist())
        if len(places_of(match)) <= MAX_PLACES:
            holders, wins = games.by_place(dealt), games.by_place(games.wins)
            played = games.in_each_place()
            squares = games.by_block((dealt**2).sum(axis=1))
            holders_wins = games.by_block((dealt * games.wins[:, :, None]).sum(axis=1))
            for card in range(count):
                found[f"deal {number} {card}"] = moments_of(
                    holders_wins[:, card], squares[:, card], holders[:, :, card], wins, *played
                )
    return found


def _counted(games: Games, chosen: Any, cards: Any, count: int, copies: Any = 1) -> Any:
    """By game, seat and card: how many copies the chosen entries name."""
    shape = len(games.rows), games.match.players, count
    seats, named = games.trace[chosen, 2], cards[chosen]
    if len(seats) and not (
        min(seats.min(), named.min()) >= 0 and seats.max() < shape[1] and named.max() < count
    ):
        raise RunError(f"{games.match.game.name} notes the deal of a card or to a seat that it does not have")
    counts = np.zeros(shape, np.int64)
    np.add.at(counts, (games.game_of_entry[chosen], seats, named), copies)
    return counts
