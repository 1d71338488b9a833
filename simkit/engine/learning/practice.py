"""One table at which a pupil plays its share of each batch of games."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from simkit.engine.build import Build
from simkit.engine.contract import Flag
from simkit.engine.learning.policy import LEARNED, LEAST_CHANCE, new_journal
from simkit.engine.learning.records import Brain
from simkit.engine.learning.rewards import Results
from simkit.engine.learning.senses import senses_of
from simkit.engine.match import Contender, Match
from simkit.engine.seats import may_redeal, new_me
from simkit.engine.simulator import Simulator

MAX_DECISIONS = 20_000  # in one game of practice
_JOURNAL_STEPS = 24_000


class HaltedError(Exception):
    """The halt flag was raised in the middle of a stage."""


@dataclass(frozen=True)
class Course:
    """All that decides what a learner learns."""

    match: Match  # its rules, roles and seed; its line-up is not used
    start: Contender  # the policy that it builds on, or `random` for none
    bot: Contender | None = None  # a policy that it meets at some of its tables
    meets_only_the_bot: bool = False  # in every other seat of every game
    bans: tuple[tuple[int, int], ...] = ()  # moves that the pupil has to do without
    musts: tuple[tuple[int, int], ...] = ()  # and those that it has to make


class Sitter(NamedTuple):
    """Who has a seat for one batch. Without a brain, it is the course's bot."""

    brain: Brain | None = None
    is_learning: bool = False
    noise: float = 0.0


class Practice:
    def __init__(self, course: Course, build: Build, halt: Flag) -> None:
        match = self.match = course.match
        self.simulator = simulator = Simulator(match, build, halt)
        simulator.ctx._keeps_no_pools = not any(
            may_redeal(each) for each in (course.start, course.bot) if each
        )
        self.journal = new_journal(senses_of(match.ruleset), _JOURNAL_STEPS)
        self._teams = np.array([match.teams(casting) for casting in match.castings])
        self._max_turns = simulator.table.max_turns
        simulator.table.max_decisions = min(simulator.table.max_decisions, MAX_DECISIONS)
        pupil = Contender(
            LEARNED.name, LEARNED, (("start", course.start),), bans=course.bans, musts=course.musts
        )
        self._players = [self._new_me(pupil) for _ in range(match.players)]
        self._scratch_journals = [me.mind.journal for me in self._players]
        self._bots = [self._new_me(course.bot) for _ in range(match.players)] if course.bot else []

    def _new_me(self, contender: Contender) -> Any:
        simulator = self.simulator
        return new_me(contender, self.match, simulator.build, simulator.halt, simulator.ctx)

    def play(self, sitters: list[Sitter], first: int, count: int, max_turns: int | None = None) -> Results:
        """The decisions of those who are learning are left in the journal."""
        simulator, journal = self.simulator, self.journal
        journal.is_full, journal.step_count, journal.change_count, journal.option_count = False, 0, 0, 0
        for seat, sitter in enumerate(sitters):
            simulator.job.lineup[seat] = self._seated(seat, sitter)
        simulator.table.max_turns = min(self._max_turns, max_turns or self._max_turns)
        rows = simulator.rows(first, first + count)
        if rows is None:
            raise HaltedError
        return Results(self.match, self._teams, first, rows)

    def _seated(self, seat: int, sitter: Sitter) -> Any:
        if sitter.brain is None:
            return self._bots[seat]
        me = self._players[seat]
        me.brains[0], me.brain_count = sitter.brain, 1
        me.mind.journal = self.journal if sitter.is_learning else self._scratch_journals[seat]
        me.mind.least_chance = 0.0 if sitter.is_learning else LEAST_CHANCE
        steering = me._steering
        steering.noise = sitter.noise
        steering.restricted = bool(sitter.noise or len(steering.bans) or len(steering.musts))
        return me
