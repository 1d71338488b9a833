"""The shipped games. Each package here that defines GAME is one, named after its folder."""

import pkgutil
from importlib import import_module

from simkit.kit import Game


def names() -> list[str]:
    return sorted(module.name.replace("_", "-") for module in pkgutil.iter_modules(__path__) if module.ispkg)


def load(name: str) -> Game:
    game: Game = import_module(f"{__name__}.{name.replace('-', '_')}").GAME
    return game


def includes(game: Game) -> bool:
    return game.name in names() and load(game.name) is game
