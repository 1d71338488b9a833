"""The shipped games. Each package here that defines GAME is one, named after its folder."""

import pkgutil
from dataclasses import fields
from importlib import import_module
from pathlib import Path

from simkit.kit import Game
from simkit.kit.internal import registry

# A user's game may have the name of any other shipped game, since theirs may have had it first.
RESERVED = ("connect-four", "pig", "raiders", "survival", "tic-tac-toe", "wild-vikings")


def names() -> list[str]:
    return sorted(module.name.replace("_", "-") for module in pkgutil.iter_modules(__path__) if module.ispkg)


def load(name: str) -> Game:
    with registry.collecting():  # so that it replaces no game of the same name that a notebook defined
        game: Game = import_module(f"{__name__}.{name.replace('-', '_')}").GAME
    return game


def folder_of(name: str) -> Path:
    return Path(__file__).with_name(name.replace("-", "_"))


def includes(game: Game) -> bool:
    return game.name in names() and load(game.name) is game


def added_policies(game: Game) -> list[str] | None:
    """What a user has added to a shipped game, or None if the rules are not those that we ship."""
    if game.name not in names():
        return None
    ours = load(game.name)
    if any(
        getattr(game, each.name) != getattr(ours, each.name)
        for each in fields(Game)
        if each.name not in ("policies", "_assembly")
    ):
        return None
    return [policy.name for policy in game.policies if policy not in ours.policies]
