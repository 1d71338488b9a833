"""What the checks share: the builds of one game, and matches to try it on."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from simkit.engine.build import Build, Mode
from simkit.engine.builtin_policies import contender_of, policies_of
from simkit.engine.learned.policy import play_as_learned
from simkit.engine.learned.shipped import hand_written_part
from simkit.engine.match import Contender, Match
from simkit.engine.ruleset import Ruleset
from simkit.engine.search import search
from simkit.engine.simulator import Chunk, Simulator
from simkit.errors import RunError
from simkit.kit import Game
from simkit.kit.internal.lookup import lookup
from simkit.kit.settings import Value

NOISE = 0.1  # takes a policy to positions that it would never reach by itself


class Suite:
    """`games` is how many to play for each policy at each player count. Slow checks play fewer.

    `base` gives other rules than the game's own, and `only` names the policies to check.
    A short suite runs on the one build that it is given, and by default compiles nothing.
    `as_run` is the build that a long run would play on, which is the fast one by default.
    """

    def __init__(
        self,
        game: Game,
        games: int = 200,
        *,
        base: Ruleset | None = None,
        only: Collection[str] | None = None,
        player_counts: Sequence[int] | None = None,
        is_short: bool = False,
        build: Build | None = None,
        as_run: Build | None = None,
    ) -> None:
        self.game, self.games, self.only, self.is_short = game, games, only, is_short
        self.base = base or Ruleset(game, game.players[1])
        if is_short and not build:
            build = Build(game, Mode.UNCOMPILED)
        self.builds = {mode: build or Build(game, mode, drafts=mode is Mode.CHECKED) for mode in Mode}
        self.as_run = as_run or self.builds[Mode.FAST]
        counts = player_counts or range(game.players[0], game.players[1] + 1)
        # A user's rules may not stretch to every number of players.
        self.player_counts = [count for count in counts if self.ruleset(count).is_playable()] or [
            self.base.players
        ]

    def contenders(self, noise: float = 0.0) -> Iterator[tuple[Contender, int]]:
        """Each policy, with the number of games that it can afford. `learned` would have to learn first."""
        for name, policy in policies_of(self.game).items():
            if policy.choose is play_as_learned or (self.only is not None and name not in self.only):
                continue
            if policy.choose is not search:
                yield replace(self.hand_written(name), noise=noise), self.games
            elif not self.is_short:
                yield replace(self._small_search(name), noise=noise), max(2, self.games // 100)

    def hand_written(self, name: str, values: Mapping[str, Value] | None = None) -> Contender:
        contender = contender_of(self.game, name, values or {})
        return replace(contender, policy=hand_written_part(contender.policy))

    def _small_search(self, name: str) -> Contender:
        has_a_default = any(policy.name == "default" for policy in self.game.policies)
        rollout = "default" if has_a_default else "random"
        return contender_of(self.game, name, {"iterations": 4, "rollout": self.hand_written(rollout)})

    def ruleset(self, players: int, settings: Mapping[str, Value] | None = None) -> Ruleset:
        given = dict(self.base.given) | dict(settings or {})
        return replace(self.base, players=players, given=tuple(sorted(given.items())))

    def match(self, contender: Contender, players: int, settings: Mapping[str, Value] | None = None) -> Match:
        game = self.game
        ruleset = self.ruleset(players, settings)
        names = ruleset.names(game.roles) if game.roles else ()
        given = game.cast(players) if game.cast else range(len(names))
        cast = [names.index(lookup("role", each, names)) if isinstance(each, str) else each for each in given]
        # Roles take turns by player count, since a block of all their seatings could be very long.
        turned = [*cast[players % max(1, len(cast)) :], *cast] if game.shuffles_roles else cast
        return Match(ruleset, (contender,) * players, True, cast=tuple(map(int, turned[:players])))

    def simulator(self, match: Match) -> Simulator:
        return Simulator(match, self.builds[Mode.CHECKED])

    def play(self, simulator: Simulator, first: int, stop: int) -> Chunk:
        try:
            chunk = simulator.play(first, stop, keep_rows=True)
        except RunError as error:
            match = simulator.match
            given = "".join(f", {key}={value}" for key, value in match.ruleset.given)
            table = f"a table of {match.players} under {match.lineup[0].label}{given}"
            raise RunError(f"{error} [{table}]") from error
        assert chunk is not None
        return chunk
