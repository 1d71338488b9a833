"""Takes one learner through its course, a stage at a time."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from simkit.engine.build import Build
from simkit.engine.contract import Flag
from simkit.engine.learning.gradients import CHUNKS
from simkit.engine.learning.network import CHOSEN, Network, untrained
from simkit.engine.learning.practice import Course, Practice, Sitter
from simkit.engine.learning.progress import Progress
from simkit.engine.learning.records import Brain
from simkit.engine.learning.rewards import Floats
from simkit.engine.learning.senses import senses_of
from simkit.engine.learning.stage import Spread, Stage
from simkit.engine.learning.survey import grown
from simkit.kit import clear

_FIRST_STAGE = 20_000  # decisions; they are short at first, while it still meets much that is new
_STAGES = 16  # of full length, in a whole course
_PAST_SELVES = 4
_DUEL_SHARE = 0.15  # of the games of a stage
_FIRST_DUEL_GAME = 2**40  # far beyond any game of practice
_LEAST_GAIN = 0.02  # in reward, over its last few stages
_IDLE_STAGES = 2
_SETTLING = 0.5  # once it has stopped improving, it practises for this much longer, ever more gently


def beginning(course: Course, budget: int, earlier: Network | None = None) -> Progress:
    """`earlier` is a player of other rules to go on from. It is made less sure of its choices."""
    if earlier is None:
        return Progress(untrained(course.match.seed), budget)
    doubts = np.array([[0.5 if name[0] == CHOSEN else 1.0] for name in earlier.names], np.float32)
    return Progress(replace(earlier, weights=earlier.weights * doubts), budget, past=(earlier,))


class Learner:
    def __init__(self, course: Course, build: Build, halt: Flag, spread: Spread = map) -> None:
        self.course, self._build, self._spread = course, build, spread
        self._tables = [Practice(course, build, halt) for _ in range(CHUNKS)]

    def advance(self, progress: Progress, on_batch: Callable[[int], None] = lambda _: None) -> Progress:
        """One more stage. It depends on nothing but `progress` and the course."""
        journals = [table.journal for table in self._tables]
        for journal in journals:
            clear(journal.sightings)
            clear(journal.strange_moves)
        length = max(_FIRST_STAGE, min(progress.decisions // 2, progress.budget // _STAGES))
        stage = Stage(self.course, progress, self._tables, self._build)
        after = stage.run(min(progress.decisions + length, progress.budget), self._spread, on_batch)
        if after.is_done:
            return after
        if after.may_stop_early and len(progress.past) == _PAST_SELVES:
            after = self._judged(after, stage, int(_DUEL_SHARE * (after.games - progress.games)))
        network = grown(after.network, senses_of(self.course.match.ruleset), journals)
        return replace(after, network=network, past=(*progress.past, after.network)[-_PAST_SELVES:])

    def _judged(self, progress: Progress, stage: Stage, games: int) -> Progress:
        """Cuts the course short, once the pupil is surely little better than it was some stages ago."""
        gains = self._gains(progress, stage.brain, stage.past[0], games)
        at_most = gains.mean() + 2 * gains.std() / np.sqrt(len(gains)) + 3 / len(gains)
        idle_stages = progress.idle_stages + 1 if at_most < _LEAST_GAIN else 0
        if idle_stages < _IDLE_STAGES:
            return replace(progress, idle_stages=idle_stages)
        return replace(
            progress,
            budget=min(progress.budget, int((1 + _SETTLING) * progress.decisions)),
            may_stop_early=False,
            settles_from=progress.decisions,
            settled_share=progress.share_at(progress.decisions),
        )

    def _gains(self, progress: Progress, new: Brain, old: Brain, games: int) -> Floats:
        """For each of some deals, how much better one brain does than another in the same seat."""
        match, table, scales = self.course.match, self._tables[0], progress.gauges.scales
        count, gains = max(1, games // match.players), []
        other = Sitter() if self.course.meets_only_the_bot else Sitter(old)
        for seat in range(match.players):
            first, rewards = _FIRST_DUEL_GAME + progress.games + seat * count, []
            for brain in (new, old):
                sitters = [Sitter(brain) if match.game.kind == "cooperative" else other] * match.players
                sitters[seat] = Sitter(brain)
                rewards.append(table.play(sitters, first, count).rewards(scales)[:, seat])
            gains.append(rewards[0] - rewards[1])
        return np.concatenate(gains)
