"""What the checks share: the builds of one game, and matches to try it on."""

import traceback
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from simkit.engine.build import Build, Mode
from simkit.engine.builtin_policies import contender_of, policies_of
from simkit.engine.match import Contender, Match
from simkit.engine.search import search
from simkit.engine.workspace import Chunk, Workspace
from simkit.errors import RunError
from simkit.kit import Game
from simkit.kit.ruleset import Ruleset
from simkit.kit.settings import Value

_PACKAGE = Path(__file__).parents[2]
NOISE = 0.1  # takes a policy to positions that it would never reach by itself


class Suite:
    """`games` is how many to play for each policy at each player count. Slow checks play fewer."""

    def __init__(self, game: Game, games: int = 200) -> None:
        self.game, self.games = game, games
        self.builds = {mode: Build(game, mode) for mode in Mode}
        self.player_counts = range(game.players[0], game.players[1] + 1)

    def contenders(self, noise: float = 0.0) -> Iterator[tuple[Contender, int]]:
        """Each policy, with the number of games that it can afford."""
        for name, policy in policies_of(self.game).items():
            searches = policy.choose is search
            contender = contender_of(self.game, name, {"iterations": 4} if searches else {})
            yield replace(contender, noise=noise), max(2, self.games // 100) if searches else self.games

    def match(self, contender: Contender, players: int, settings: Mapping[str, Value] | None = None) -> Match:
        return Match(
            Ruleset(self.game, players, tuple(sorted((settings or {}).items()))), (contender,) * players
        )

    def workspace(self, match: Match, mode: Mode = Mode.CHECKED) -> Workspace:
        return Workspace(match, self.builds[mode])

    def play(self, workspace: Workspace, first: int, stop: int) -> Chunk:
        try:
            chunk = workspace.play(first, stop, keep_rows=True)
        except RunError as error:
            match = workspace.match
            given = "".join(f", {key}={value}" for key, value in match.ruleset.given)
            table = f"{match.players} players of {match.lineup[0].label}{given}"
            raise RunError(f"{error} [{table}]{self._line_at_fault(workspace)}") from error
        assert chunk is not None
        return chunk

    def _line_at_fault(self, failed: Workspace) -> str:
        """Compiled code has no traceback, so the game is played again in Python."""
        try:
            self.workspace(failed.match, Mode.UNCOMPILED).play(failed.ctx.game, failed.ctx.game + 1)
        except RunError as error:
            return line_at_fault(error)
        return ""


def line_at_fault(error: RunError) -> str:
    """The author's own line, in the traceback of an uncompiled game."""
    for frame in reversed(traceback.extract_tb((error.__cause__ or error).__traceback__)):
        path = Path(frame.filename)
        if not (path.is_relative_to(_PACKAGE / "kit") or path.is_relative_to(_PACKAGE / "engine")):
            return f" at {path.name}:{frame.lineno}"
    return ""
