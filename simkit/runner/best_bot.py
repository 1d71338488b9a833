"""Tries learned players against their game's own bots, to find one that they had better build on."""

import json
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from simkit.engine import cache
from simkit.engine.build import Build
from simkit.engine.builtin_policies import RANDOM, contender_of
from simkit.engine.contract import Flag
from simkit.engine.identity import digest, learning_code, task_key
from simkit.engine.learned.policy import is_learned
from simkit.engine.match import Contender, Match
from simkit.engine.network.layout import NetworkLayout
from simkit.engine.network.weights import Network
from simkit.engine.search import search
from simkit.engine.task import Task
from simkit.engine.training.duels import Duel, gains_of, mean_and_error
from simkit.engine.training.progress import Scales
from simkit.engine.training.self_play import Player, SelfPlay, TrainingSetup
from simkit.errors import InputError, RunError
from simkit.kit import Game
from simkit.render.progress import announce

MOST_BOTS = 6
_FIRST_GAMES, _MOST_GAMES = 64, 1024  # for each learner
_CLEARLY = 2.5  # standard errors
_FILE = "lead.json"


def quick_bots(game: Game) -> list[Contender]:
    """The game's own policies, less any that would first have to learn, or that search."""
    bots = [contender_of(game, policy.name) for policy in game.policies]

    def is_slow(bot: Contender) -> bool:
        return any(is_learned(each) or each.policy.choose is search for each in bot.with_inner())

    return [bot for bot in bots if not is_slow(bot)][:MOST_BOTS]


def announce_left_out(bot: Contender, error: Exception) -> None:
    """Nobody asked for this bot, so its fault need not stop the run."""
    announce(f"The policy `{bot.label}` is left out, as it cannot play: {error}")


@dataclass(frozen=True)
class BotTrial:
    match: Match  # a table of practice
    networks: tuple[Network, ...]

    def best_bot(self, build: Build, halt: Flag) -> Contender | None:
        """None unless one clearly beats the learners."""
        leads = {}
        for bot in quick_bots(self.match.game):
            try:
                leads[bot] = self._stored_lead(bot, build, halt)
            except (InputError, RunError) as error:
                announce_left_out(bot, error)
        return max((bot for bot in leads if leads[bot] > 0), key=leads.__getitem__, default=None)

    def _stored_lead(self, bot: Contender, build: Build, halt: Flag) -> float:
        of_the_bot = Match(self.match.ruleset, (bot,) * self.match.players, cast=self.match.cast)
        digests = [each.digest for each in self.networks]
        key = digest(["lead", learning_code(), task_key(Task(of_the_bot, ()), build), digests])
        with cache.locked_folder(key) as folder, suppress(OSError, ValueError, TypeError):
            return float(json.loads((folder / _FILE).read_bytes()))
        lead = self._lead(bot, build, halt)
        with cache.locked_folder(key) as folder, suppress(OSError):
            (folder / _FILE).write_text(json.dumps(lead), encoding="utf-8")
        return lead

    def _lead(self, bot: Contender, build: Build, halt: Flag) -> float:
        """What the bot gains in a learner's place, if it clearly gains at all. Most are soon told apart."""
        match = self.match
        table = SelfPlay(TrainingSetup(match, Contender("random", RANDOM), bot), build, halt)
        learners = [Player(NetworkLayout(each, match.ruleset).model()) for each in self.networks]
        games = _FIRST_GAMES
        while games <= _MOST_GAMES:
            gains = [
                gains_of(
                    Duel(Player(), learner, learner, (number + 1) * games, games), [table], Scales()
                ).rewards
                for number, learner in enumerate(learners)
            ]
            mean, error = mean_and_error(np.concatenate(gains))
            if abs(mean) > _CLEARLY * error:
                return max(0.0, mean)
            games *= 4
        return 0.0
