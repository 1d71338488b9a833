"""Who sits at each table of practice. Against itself alone, a player settles into habits of its own."""

import numpy as np

from simkit.engine.network.layout import NetworkLayout
from simkit.engine.network.records import Model
from simkit.engine.training.progress import Gauges, Progress
from simkit.engine.training.self_play import Player, TrainingSetup
from simkit.kit.chance import derive

# docs/learning.md says what each of these is for.
SELF_PLAY = 0.6  # of its tables
NOISES = (0.0, 0.0, 0.1, 0.3)  # of its past selves
ENGINE_TABLES, ENGINES_END = 0.3, 0.6  # at so many tables it goes for one, until this share of the training
OPENED_TABLES, LONGEST_OPENING = 0.7, 0.7  # they begin with random moves, for up to this share of a game


class Lineups:
    """For one iteration. `model` is the trainee's."""

    def __init__(self, setup: TrainingSetup, progress: Progress, layout: NetworkLayout, model: Model) -> None:
        self._setup, self._progress, self._layout, self._model = setup, progress, layout, model
        self._random = np.random.RandomState(derive(setup.match.seed, progress.decisions) % 2**32)
        self.past = [layout.model(network) for network in progress.past]

    def next(self, gauges: Gauges) -> list[Player]:
        setup, random, engines = self._setup, self._random, self._progress.engines
        trainee = self._trainee(random.randint(len(setup.handicaps)) if setup.handicaps else 0)
        lineup = [self._other_than(trainee)] * setup.match.players
        if engines and self._progress.share < ENGINES_END and random.random_sample() < ENGINE_TABLES:
            trainee = trainee._replace(engine=engines[random.randint(len(engines))])
        lineup[random.randint(len(lineup))] = trainee
        moves = self._opening(gauges)
        return [each._replace(random_opening=moves) for each in lineup]

    def _trainee(self, handicap: int) -> Player:
        if not self._setup.handicaps:
            return Player(self._model, is_learning=True)
        told = self._layout.told_rows[handicap]
        return Player(self._model, is_learning=True, handicap=self._setup.handicaps[handicap], told=told)

    def _other_than(self, trainee: Player) -> Player:
        """Who has all the other seats."""
        setup, random = self._setup, self._random
        if setup.meets_only_the_bot:
            return Player()
        if setup.match.game.kind == "cooperative":
            return trainee
        if len(setup.handicaps) > 1 or not self.past or random.random_sample() < SELF_PLAY:
            return self._trainee(0)
        if setup.bot and random.randint(2):
            return Player()
        past = self.playing(self.past[random.randint(len(self.past))])
        return past._replace(noise=NOISES[random.randint(len(NOISES))])

    def playing(self, model: Model) -> Player:
        """It does not learn. It has the first handicap, which is that of everyone but the one trainee."""
        return self._trainee(0)._replace(model=model, is_learning=False)

    def _opening(self, gauges: Gauges) -> int:
        """With no chance in the game, a learner would meet ever fewer positions as it grew surer."""
        match = self._setup.match
        if match.game.chance or self._setup.meets_only_the_bot or not match.has_rivals:
            return 0
        is_opened = self._random.random_sample() < OPENED_TABLES
        moves = round(self._random.random_sample() * LONGEST_OPENING * gauges.decisions_in_a_game)
        return moves if is_opened else 0
