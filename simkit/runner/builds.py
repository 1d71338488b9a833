"""Decides how a game's code is compiled."""

from collections.abc import Callable

from simkit import games as shipped
from simkit.engine.build import Build, Mode
from simkit.kit import Game


def compiled_build(game: Game, unchecked: bool, on_compile: Callable[[], None] | None = None) -> Build:
    """What a user wrote is guarded, unless they say otherwise. What we ship has passed `check`."""
    added = shipped.added_policies(game)
    if unchecked:
        return Build(game, Mode.FAST, on_compile, drafts=True)
    if added is None:
        return Build(game, Mode.GUARDED, on_compile, drafts=True)
    own = {policy.choose for policy in game.policies if policy.name not in added}
    return Build(game, Mode.FAST, on_compile, {policy.choose for policy in game.policies} - own, drafts=True)
