"""A game is pickled as a function is: by where another process can find it."""

import copyreg
from contextlib import suppress
from functools import lru_cache
from importlib import import_module
from typing import Any

from simkit.errors import InputError
from simkit.inputs.origins import ORIGINS, Origin, note_origin
from simkit.inputs.plugins import Catalogue
from simkit.kit import Game


def _reduce(game: Game) -> tuple[Any, ...]:
    note_origin(game, (), game)
    return _find, (ORIGINS[game],)


@lru_cache(maxsize=8)
def _find(origin: Origin) -> Game:
    make_games_picklable()  # this process may have done nothing else with simkit
    for game, its in list(ORIGINS.items()):
        if its == origin:
            return game
    if not origin.plugins:
        with suppress(ImportError):  # the error below says more
            import_module(origin.module)
    try:
        game = Catalogue(origin.plugins).game(origin.name)
    except InputError as error:
        raise InputError(f"a pickled game of {origin.name} cannot be found again: {error}") from None
    ORIGINS[game] = origin  # so that the first process knows it when it is sent back
    return game


def make_games_picklable() -> None:
    copyreg.pickle(Game, _reduce)
