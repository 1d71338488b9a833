"""A game is pickled as a function is: by where another process can find it."""

import copyreg
from contextlib import suppress
from functools import lru_cache
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple
from uuid import uuid4
from weakref import WeakKeyDictionary

from simkit import games
from simkit.errors import InputError
from simkit.kit import Game


class _Origin(NamedTuple):
    token: str  # by which this process, or a fork of it, knows the very game
    name: str
    plugins: tuple[Path, ...]
    module: str  # that has its rules, if no plug-in does


_ORIGINS: WeakKeyDictionary[Game, _Origin] = WeakKeyDictionary()


def note_origin(game: Game, plugins: tuple[Path, ...], made_from: Game) -> None:
    if game not in _ORIGINS:
        plugins = plugins or (_ORIGINS[made_from].plugins if made_from in _ORIGINS else ())
        if games.includes(game):
            plugins = ()
        _ORIGINS[game] = _Origin(uuid4().hex, game.name, plugins, (game.play or game.score).__module__)


def _reduce(game: Game) -> tuple[Any, ...]:
    note_origin(game, (), game)
    return _find, (_ORIGINS[game],)


@lru_cache(maxsize=8)
def _find(origin: _Origin) -> Game:
    from simkit.inputs.plugins import Catalogue  # which imports this module

    for game, its in list(_ORIGINS.items()):
        if its == origin:
            return game
    if not origin.plugins:
        with suppress(ImportError):  # the error below says more
            import_module(origin.module)
    try:
        game = Catalogue(origin.plugins).game(origin.name)
    except InputError as error:
        raise InputError(f"a pickled game of {origin.name} cannot be found again: {error}") from None
    _ORIGINS[game] = origin  # so that the first process knows it when it is sent back
    return game


copyreg.pickle(Game, _reduce)
