"""Where each game that has been loaded came from."""

from pathlib import Path
from typing import NamedTuple
from uuid import uuid4
from weakref import WeakKeyDictionary

from simkit import games
from simkit.kit import Game


class Origin(NamedTuple):
    token: str  # by which this process, or a fork of it, knows the very game
    name: str
    plugins: tuple[Path, ...]
    module: str  # that has its rules, if no plug-in does


ORIGINS: WeakKeyDictionary[Game, Origin] = WeakKeyDictionary()


def note_origin(game: Game, plugins: tuple[Path, ...], made_from: Game) -> None:
    if game not in ORIGINS:
        plugins = plugins or (ORIGINS[made_from].plugins if made_from in ORIGINS else ())
        if games.includes(game):
            plugins = ()
        ORIGINS[game] = Origin(uuid4().hex, game.name, plugins, (game.play or game.score).__module__)
