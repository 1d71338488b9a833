"""Takes one learner through its training, an iteration at a time."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from simkit.engine.build import Build
from simkit.engine.contract import Flag
from simkit.engine.network.history import history_of
from simkit.engine.network.thing_layout import thing_layout_of
from simkit.engine.network.weights import (
    CHOSEN,
    FIXED_ROWS,
    JUDGES,
    TOLD,
    History,
    Network,
    RowName,
    untrained,
)
from simkit.engine.training.batches import batches_for, chunk_count
from simkit.engine.training.duels import Duel, Gains, gains_of, mean_and_error
from simkit.engine.training.engines import EngineSearch
from simkit.engine.training.growth import grown
from simkit.engine.training.iteration import Iteration, Spread, exact_mean
from simkit.engine.training.progress import Progress
from simkit.engine.training.self_play import Player, SelfPlay, TrainingSetup
from simkit.kit import clear

# Iterations are short at first, while it still meets much that is new.
_FIRST_ITERATION_DECISIONS, _FIRST_ITERATION_GAMES = 20_000, 200
_ITERATIONS = 16  # of full length, in the whole training
_PAST_SELVES = 4
_DUEL_SHARE = 0.15  # of the games of an iteration
_FEWEST_FINAL_GAMES = 1000  # against the bot that it builds on
_ENGINES_FROM, _SEARCH_FOR_ENGINES = 0.25, 0.25  # as shares of the training
_FEWEST_FOR_ENGINES = 500_000  # decisions in its budget
_MEAN_FROM = 0.3  # of the training
_DOUBT = 0.5
_ADAPTS_FROM = 0.5  # of the whole training, where the practice is gentle enough to keep what it knows
_FINE_TUNES_FROM = 0.9
_ADAPTING_CHUNK, _FINE_CHUNK = 400, 2000  # decisions; large batches are less noisy
_LEAST_GAIN = 0.02  # in reward, over its last few iterations
_LEAST_SCORE_GAIN = 0.04  # in standard deviations, which is the same gain at an even chance of winning
COMMON_WINS = 0.1  # of games. With fewer, a table without rivals still has most of the game to find.
_IDLE_ITERATIONS = 2
_SETTLING = 0.5  # once it has stopped improving, it practises for this much longer, ever more gently


# How a learner goes on from an earlier player.
GoingOn = Literal[
    "relearning",  # the rules may have changed
    "adapting",  # it only has to get used to a ban or a must
    "fine-tuning",  # it has practised far longer than it now will, and must lose none of that
    "branching",  # it has had the stage before, under these very rules
]


@dataclass(frozen=True)
class TrainingRun:
    """All that decides which network a learner ends with."""

    setup: TrainingSetup
    budget: int
    counts_games: bool = False  # or else decisions
    earlier: Network | None = None  # a player to go on from, which may have learned other rules
    goes_on_by: GoingOn = "relearning"
    stage: tuple[float, float] = (0.0, 1.0)  # the part of a whole training that it covers

    def beginning(self) -> Progress:
        earlier, (first_share, last_share) = self.earlier, self.stage
        told: list[RowName] = [(TOLD, number) for number in range(len(self.setup.handicaps))]
        first_rows = thing_layout_of(self.setup.match.ruleset).own_rows + told
        if earlier is None or (
            earlier.names == FIXED_ROWS and self.goes_on_by != "branching"
        ):  # it kept to its bot
            network = untrained(self.setup.match.seed).with_rows(first_rows)
            network = replace(network, history=earlier.history if earlier else History())
            return Progress(
                network, self.budget, self.counts_games, may_stop_early=earlier is None, last_share=last_share
            )
        progress = Progress(
            earlier,
            self.budget,
            self.counts_games,
            past=(earlier,),
            may_stop_early=False,  # since variants must have equal budgets
            settled_share=first_share,
            earlier_batches=batches_for(first_share * earlier.history.decisions),
        )
        if self.goes_on_by == "branching":
            return replace(progress, is_adapting=True)
        if self.goes_on_by == "fine-tuning":
            return replace(
                progress, is_adapting=True, settled_share=_FINE_TUNES_FROM, first_chunk=_FINE_CHUNK
            )
        if self.goes_on_by == "adapting":
            network = earlier.with_rows(first_rows)
            return replace(
                progress,
                network=network,
                is_adapting=True,
                settled_share=_ADAPTS_FROM,
                first_chunk=_ADAPTING_CHUNK,
            )
        # It is made less sure of its choices, or it would never try what has become good. That does more harm
        # than good after long practice, or alone at a table of good players, where it would lose every game.
        doubt = 1.0 if self.setup.meets_only_the_bot else min(1.0, _DOUBT + first_share)
        doubts = np.array(
            [[doubt if name[0] in (CHOSEN, JUDGES) else 1.0] for name in earlier.names], np.float32
        )
        return replace(
            progress, network=replace(earlier, weights=earlier.weights * doubts).with_rows(first_rows)
        )


class Learner:
    def __init__(self, setup: TrainingSetup, build: Build, halt: Flag) -> None:
        self.setup, self._build, self._halt = setup, build, halt
        self._tables: list[SelfPlay] = []  # one for each chunk

    def advance(
        self, progress: Progress, on_batch: Callable[[Progress], None] = lambda _: None, spread: Spread = map
    ) -> Progress:
        """One more iteration. It depends on nothing but `progress` and the setup."""
        count = chunk_count(progress)
        more = [SelfPlay(self.setup, self._build, self._halt) for _ in range(count - len(self._tables))]
        self._tables = self._tables[:count] + more
        buffers = [table.buffer for table in self._tables]
        for buffer in buffers:
            clear(buffer.sightings)
            clear(buffer.strange_moves)
        shortest = _FIRST_ITERATION_GAMES if progress.counts_games else _FIRST_ITERATION_DECISIONS
        length = max(shortest, min(progress.spent // 2, progress.budget // _ITERATIONS))
        if progress.is_adapting:
            length = progress.budget // 2 + 1
        iteration = Iteration(self.setup, progress, self._tables, self._build)
        after = iteration.run(min(progress.spent + length, progress.budget), spread, on_batch)
        if iteration.bluffs(after.gauges):
            after = _with_the_mean_kept(after)
        if after.is_done:
            return replace(after, network=self._finished(after, iteration, spread), past=(), mean=None)
        if after.may_stop_early and len(progress.past) == _PAST_SELVES:
            after = self._judged(after, iteration, int(_DUEL_SHARE * (after.games - progress.games)), spread)
        has_levelled_off = after.may_stop_early and after.idle_iterations >= _IDLE_ITERATIONS
        if has_levelled_off or after.share >= _ENGINES_FROM:  # it has passed some cards over by now
            after = self._with_engines(after, iteration, spread)
        if has_levelled_off and after.may_stop_early:
            after = _cut_short(after)
        network = grown(after.network, self.setup.match.ruleset, buffers)
        return replace(after, network=network, past=(*progress.past, after.network)[-_PAST_SELVES:])

    def _with_engines(self, progress: Progress, iteration: Iteration, spread: Spread) -> Progress:
        """It looks for them once, and if it finds one it needs all of its budget."""
        decisions = progress.decisions * progress.budget // progress.spent
        if progress.engines is not None or progress.is_adapting or decisions < _FEWEST_FOR_ENGINES:
            return progress
        search = EngineSearch(
            self._tables, iteration.lineups.playing(iteration.model), progress.gauges, spread
        )
        engines = search.best(int(_SEARCH_FOR_ENGINES * decisions))
        return replace(progress, engines=engines, may_stop_early=progress.may_stop_early and not engines)

    def _finished(self, progress: Progress, iteration: Iteration, spread: Spread) -> Network:
        network, ruleset = progress.mean or progress.network, self.setup.match.ruleset
        before = network.history
        builds_on_a_bot = self.setup.start.policy.name != "random" and self.setup.bot == self.setup.start
        if builds_on_a_bot and progress.last_share == 1:
            games = max(_FEWEST_FINAL_GAMES, progress.games // _ITERATIONS)
            gains = self._gains(progress, iteration.lineups.playing(iteration.model), Player(), games, spread)
            if exact_mean(gains.rewards) < 0:
                network = untrained(self.setup.match.seed)  # which plays just as the bot does
        decisions, games = before.decisions + progress.decisions, before.games + progress.games
        return replace(network.rounded(), history=history_of(ruleset, decisions, games, progress.gauges.work))

    def _judged(self, progress: Progress, iteration: Iteration, games: int, spread: Spread) -> Progress:
        new, old = map(iteration.lineups.playing, (iteration.model, iteration.lineups.past[0]))
        gains = self._gains(progress, new, old, games, spread)
        idle_iterations = progress.idle_iterations + 1 if self._has_levelled_off(gains) else 0
        return replace(progress, idle_iterations=idle_iterations)

    def _has_levelled_off(self, gains: Gains) -> bool:
        """Two players that never win are level too, so wins alone cannot tell."""
        match = self.setup.match
        if not match.has_rivals and match.game.aim != "points" and gains.win_rate < COMMON_WINS:
            return False
        mean, error = mean_and_error(gains.scores)
        if mean - 2 * error > _LEAST_SCORE_GAIN:
            return False
        mean, error = mean_and_error(gains.rewards)
        return mean + 2 * error + 3 / len(gains.rewards) < _LEAST_GAIN

    def _gains(self, progress: Progress, new: Player, old: Player, games: int, spread: Spread) -> Gains:
        others = Player() if self.setup.meets_only_the_bot else old
        return gains_of(
            Duel(new, old, others, progress.games, games), self._tables, progress.gauges.scales, spread
        )


def _cut_short(progress: Progress) -> Progress:
    return replace(
        progress,
        budget=min(progress.budget, int((1 + _SETTLING) * progress.spent)),
        may_stop_early=False,
        settles_from=progress.spent,
        settled_share=progress.share,
    )


def _with_the_mean_kept(progress: Progress) -> Progress:
    """A learner that bluffs goes round the right mixture in circles, so it ends as the mean of its selves.

    Its wins cannot show how near it is, so it does not stop early.
    """
    network, count = progress.network, progress.in_the_mean + 1
    if progress.share < _MEAN_FROM:
        return replace(progress, may_stop_early=False)
    weights = network.weights
    if progress.mean:
        is_known = np.array([[name in progress.mean.places] for name in network.names])
        before = np.where(is_known, progress.mean.rows(network.names), weights)
        weights = before + (weights - before) / np.float32(count)
    return replace(progress, mean=replace(network, weights=weights), in_the_mean=count, may_stop_early=False)
