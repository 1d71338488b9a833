"""Takes one learner through its course, a stage at a time."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from simkit.engine.build import Build
from simkit.engine.contract import Flag
from simkit.engine.learning.gradients import CHUNKS
from simkit.engine.learning.network import CHOSEN, Network, Schooling, untrained
from simkit.engine.learning.practice import Course, Practice, Sitter
from simkit.engine.learning.progress import Progress
from simkit.engine.learning.rewards import Floats
from simkit.engine.learning.schooling import cards_in, code_digest, rules_digest
from simkit.engine.learning.senses import senses_of
from simkit.engine.learning.stage import Spread, Stage, exact_mean
from simkit.engine.learning.survey import grown
from simkit.kit import clear

# Stages are short at first, while it still meets much that is new.
_FIRST_STAGE_DECISIONS, _FIRST_STAGE_GAMES = 20_000, 200
_STAGES = 16  # of full length, in a whole course
_PAST_SELVES = 4
_DUEL_SHARE = 0.15  # of the games of a stage
_FIRST_DUEL_GAME = 2**40  # far beyond any game of practice
_FEWEST_FINAL_GAMES = 1000  # against the bot that it builds on
_DOUBT = 0.5
_ADAPTS_FROM = 0.5  # of a whole course, where the practice is gentle enough to keep what it knows
_FINE_TUNES_FROM = 0.9
_ADAPTING_CHUNK, _FINE_CHUNK = 400, 2000  # decisions; large batches are less noisy
_LEAST_GAIN = 0.02  # in reward, over its last few stages
_LEAST_SCORE_GAIN = 0.04  # in standard deviations, which is the same gain at an even chance of winning
COMMON_WINS = 0.1  # of games. With fewer, a table without rivals still has most of the game to find.
_IDLE_STAGES = 2
_SETTLING = 0.5  # once it has stopped improving, it practises for this much longer, ever more gently


@dataclass(frozen=True)
class Syllabus:
    """All that decides which network a learner ends with."""

    course: Course
    budget: int
    counts_games: bool = False  # or else decisions
    earlier: Network | None = None  # a player to go on from, which may have learned other rules
    # `earlier` learned these very rules, and only has to get used to a ban or a must.
    is_adapting: bool = False
    # `earlier` has practised far longer than this course, and must lose none of that.
    is_fine_tuning: bool = False

    def beginning(self) -> Progress:
        earlier = self.earlier
        if earlier is None:
            return Progress(untrained(self.course.match.seed), self.budget, self.counts_games)
        # Variants must have equal budgets, so none stops early.
        progress = Progress(earlier, self.budget, self.counts_games, past=(earlier,), may_stop_early=False)
        if self.is_fine_tuning:
            return replace(
                progress, is_adapting=True, settled_share=_FINE_TUNES_FROM, first_chunk=_FINE_CHUNK
            )
        # It is made less sure of its choices, or it would never try what has become good.
        doubts = np.array([[_DOUBT if name[0] == CHOSEN else 1.0] for name in earlier.names], np.float32)
        progress = replace(progress, network=replace(earlier, weights=earlier.weights * doubts))
        if self.is_adapting:
            return replace(
                progress, is_adapting=True, settled_share=_ADAPTS_FROM, first_chunk=_ADAPTING_CHUNK
            )
        return progress


class Gains(NamedTuple):
    """For each of some deals, how much better one player does than another in the same seat."""

    rewards: Floats
    scores: Floats  # in standard deviations, and the less they go with winning the smaller
    win_rate: float  # the first player's


class Learner:
    def __init__(self, course: Course, build: Build, halt: Flag) -> None:
        self.course, self._build = course, build
        self._tables = [Practice(course, build, halt) for _ in range(CHUNKS)]

    def advance(
        self, progress: Progress, on_batch: Callable[[Progress], None] = lambda _: None, spread: Spread = map
    ) -> Progress:
        """One more stage. It depends on nothing but `progress` and the course."""
        journals = [table.journal for table in self._tables]
        for journal in journals:
            clear(journal.sightings)
            clear(journal.strange_moves)
        shortest = _FIRST_STAGE_GAMES if progress.counts_games else _FIRST_STAGE_DECISIONS
        length = max(shortest, min(progress.spent // 2, progress.budget // _STAGES))
        if progress.is_adapting:
            length = progress.budget // 2 + 1
        stage = Stage(self.course, progress, self._tables, self._build)
        after = stage.run(min(progress.spent + length, progress.budget), spread, on_batch)
        if after.is_done:
            return replace(after, network=self._finished(after, stage), past=())
        if after.may_stop_early and len(progress.past) == _PAST_SELVES:
            after = self._judged(after, stage, int(_DUEL_SHARE * (after.games - progress.games)))
        network = grown(after.network, senses_of(self.course.match.ruleset), journals)
        return replace(after, network=network, past=(*progress.past, after.network)[-_PAST_SELVES:])

    def _finished(self, progress: Progress, stage: Stage) -> Network:
        network, ruleset = progress.network, self.course.match.ruleset
        before = network.schooling
        if self.course.start.policy.name != "random" and self.course.bot == self.course.start:
            games = max(_FEWEST_FINAL_GAMES, progress.games // _STAGES)
            gains = self._gains(progress, Sitter(stage.brain), Sitter(), games)
            if exact_mean(gains.rewards) < 0:
                network = untrained(self.course.match.seed)  # which plays just as the bot does
        decisions, games = before.decisions + progress.decisions, before.games + progress.games
        schooling = Schooling(
            decisions, games, rules_digest(ruleset), cards_in(ruleset), code_digest(ruleset.game)
        )
        return replace(network.rounded(), schooling=schooling)

    def _judged(self, progress: Progress, stage: Stage, games: int) -> Progress:
        """Cuts the course short, once the pupil is surely little better than it was some stages ago."""
        gains = self._gains(progress, Sitter(stage.brain), Sitter(stage.past[0]), games)
        idle_stages = progress.idle_stages + 1 if self._has_levelled_off(gains) else 0
        if idle_stages < _IDLE_STAGES:
            return replace(progress, idle_stages=idle_stages)
        return replace(
            progress,
            budget=min(progress.budget, int((1 + _SETTLING) * progress.spent)),
            may_stop_early=False,
            settles_from=progress.spent,
            settled_share=progress.share,
        )

    def _has_levelled_off(self, gains: Gains) -> bool:
        """Two players that never win are level too, so wins alone cannot tell."""
        match = self.course.match
        has_rivals = match.game.kind != "cooperative" and match.players > 1
        if not has_rivals and match.game.aim != "points" and gains.win_rate < COMMON_WINS:
            return False
        mean, error = _mean_and_error(gains.scores)
        if mean - 2 * error > _LEAST_SCORE_GAIN:
            return False
        mean, error = _mean_and_error(gains.rewards)
        return mean + 2 * error + 3 / len(gains.rewards) < _LEAST_GAIN

    def _gains(self, progress: Progress, new: Sitter, old: Sitter, games: int) -> Gains:
        match, table, scales = self.course.match, self._tables[0], progress.gauges.scales
        count, rewards, standings, wins = max(1, games // match.players), [], [], []
        other = Sitter() if self.course.meets_only_the_bot else old
        for seat in range(match.players):
            first, results = _FIRST_DUEL_GAME + progress.games + seat * count, []
            for player in (new, old):
                sitters = [player if match.game.kind == "cooperative" else other] * match.players
                sitters[seat] = player
                played = table.play(sitters, first, count)
                results.append((played.rewards(scales)[:, seat], played.standings()[:, seat], played.has_won))
            (reward, standing, has_won), (old_reward, old_standing, _) = results
            rewards.append(reward - old_reward)
            standings.append(standing - old_standing)
            wins.append(has_won[:, seat])
        scores = np.concatenate(standings) * scales.agreement / scales.standing_spread
        return Gains(np.concatenate(rewards), scores, exact_mean(np.concatenate(wins)))


def _mean_and_error(gains: Floats) -> tuple[float, float]:
    mean = exact_mean(gains)
    return mean, math.sqrt(exact_mean((gains - mean) ** 2) / len(gains))
