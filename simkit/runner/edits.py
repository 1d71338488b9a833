"""Tells the first rules that a user's files have given from an edit of them."""

from simkit.engine import cache
from simkit.engine.build import Build
from simkit.engine.identity import digest, game_code
from simkit.inputs.origins import ORIGINS


class FirstRules:
    """They are noted in the cache, so they are forgotten along with their compiled code."""

    def __init__(self, build: Build) -> None:
        game = build.game
        self._plugins = [str(each) for each in ORIGINS[game].plugins] if game in ORIGINS else []
        self._key = digest(["first rules", game.name, self._plugins])
        self._code = digest(game_code(build)) if self._plugins else ""

    def have_been_edited(self) -> bool:
        if not self._plugins:
            return False
        with cache.locked_folder(self._key) as folder:
            return any(each.name != self._code for each in folder.iterdir())

    def note_if_first(self) -> None:
        if self._plugins:
            with cache.locked_folder(self._key) as folder:
                if not any(folder.iterdir()):
                    (folder / self._code).touch()
