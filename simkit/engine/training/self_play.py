"""One table at which a trainee plays its share of each batch of games."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from simkit.engine.build import Build
from simkit.engine.contract import Flag
from simkit.engine.learned.policy import LEARNED, new_buffer
from simkit.engine.learned.shopping import Engine, write_down
from simkit.engine.match import Contender, Match
from simkit.engine.network.features import features_of
from simkit.engine.network.records import Model
from simkit.engine.network.weights import NO_ROW
from simkit.engine.seats import may_redeal, new_me, restrict
from simkit.engine.simulator import Simulator
from simkit.engine.training.rewards import Results

MAX_DECISIONS = 20_000  # in one game of practice
_BUFFER_STEPS = 24_000


class HaltedError(Exception):
    """The halt flag was raised in the middle of an iteration."""


class Handicap(NamedTuple):
    """Moves to do without, and moves to make at the first chance. Each is a kind and an item."""

    bans: tuple[tuple[int, int], ...] = ()
    musts: tuple[tuple[int, int], ...] = ()

    def plus(self, other: "Handicap") -> "Handicap":
        return Handicap(self.bans + other.bans, self.musts + other.musts)


@dataclass(frozen=True)
class TrainingSetup:
    """All that decides what a learner learns."""

    match: Match  # its rules, roles and seed; its line-up is not used
    start: Contender  # the policy that it builds on, or `random` for none
    bot: Contender | None = None  # a policy that it meets at some of its tables
    meets_only_the_bot: bool = False  # in every other seat of every game
    # The trainee has one of these at each table, and is told which. Its own copies there have the first.
    handicaps: tuple[Handicap, ...] = ()


class Player(NamedTuple):
    """Who has a seat for one batch. Without a model, it is the setup's bot."""

    model: Model | None = None
    is_learning: bool = False
    noise: float = 0.0
    random_opening: int = 0
    engine: Engine | None = None  # that a trainee is made to go for
    handicap: Handicap = Handicap()
    told: int = NO_ROW  # the model's row that stands for that handicap


class SelfPlay:
    def __init__(self, setup: TrainingSetup, build: Build, halt: Flag) -> None:
        match = self.match = setup.match
        self.meets_only_the_bot = setup.meets_only_the_bot
        self.simulator = simulator = Simulator(match, build, halt)
        simulator.ctx._keeps_no_pools = not any(may_redeal(each) for each in (setup.start, setup.bot) if each)
        self.buffer = new_buffer(features_of(match.ruleset), _BUFFER_STEPS)
        self._max_turns = simulator.table.max_turns
        simulator.table.max_decisions = min(simulator.table.max_decisions, MAX_DECISIONS)
        trainee = Contender(LEARNED.name, LEARNED, (("start", setup.start),))
        self._players = [self._new_me(trainee) for _ in range(match.players)]
        self._scratch_buffers = [me.workspace.buffer for me in self._players]
        self._bots = [self._new_me(setup.bot) for _ in range(match.players)] if setup.bot else []

    def _new_me(self, contender: Contender) -> Any:
        simulator = self.simulator
        return new_me(contender, self.match, simulator.build, simulator.halt, simulator.ctx)

    def play(self, lineup: list[Player], first: int, count: int, max_turns: int | None = None) -> Results:
        """The decisions of those who are learning are left in the buffer."""
        simulator, buffer = self.simulator, self.buffer
        buffer.is_full, buffer.step_count, buffer.change_count, buffer.option_count = False, 0, 0, 0
        buffer.thing_count = buffer.reused_changes = 0
        for seat, player in enumerate(lineup):
            simulator.job.lineup[seat] = self._seated(seat, player)
        simulator.table.max_turns = min(self._max_turns, max_turns or self._max_turns)
        rows = simulator.rows(first, first + count)
        if rows is None:
            raise HaltedError
        return Results(self.match, rows)

    def _seated(self, seat: int, player: Player) -> Any:
        if player.model is None:
            return self._bots[seat]
        me = self._players[seat]
        me.models[0], me.model_count = player.model, 1
        me.workspace.buffer = self.buffer if player.is_learning else self._scratch_buffers[seat]
        me.workspace.is_exploring = player.is_learning
        write_down(me.shopping, player.engine)
        me.workspace.told, me.random_opening = player.told, player.random_opening
        steering = me._steering
        restrict(steering, player.noise, (*player.handicap.bans, *self.match.bans), player.handicap.musts)
        return me
