"""Takes one learner through its training, an iteration at a time."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from simkit.engine.build import Build
from simkit.engine.contract import Flag
from simkit.engine.network.history import cards_in, code_digest, rules_digest
from simkit.engine.network.thing_layout import thing_layout_of
from simkit.engine.network.weights import CHOSEN, FIXED_ROWS, JUDGES, History, Network, untrained
from simkit.engine.training.gradients import CHUNKS
from simkit.engine.training.growth import grown
from simkit.engine.training.iteration import Iteration, Spread, batches_for, exact_mean
from simkit.engine.training.progress import Progress
from simkit.engine.training.rewards import Floats
from simkit.engine.training.self_play import Player, SelfPlay, TrainingSetup
from simkit.kit import clear

# Iterations are short at first, while it still meets much that is new.
_FIRST_ITERATION_DECISIONS, _FIRST_ITERATION_GAMES = 20_000, 200
_ITERATIONS = 16  # of full length, in the whole training
_PAST_SELVES = 4
_DUEL_SHARE = 0.15  # of the games of an iteration
_FIRST_DUEL_GAME = 2**40  # far beyond any game of practice
_FEWEST_FINAL_GAMES = 1000  # against the bot that it builds on
_DOUBT = 0.5
_ADAPTS_FROM = 0.5  # of the whole training, where the practice is gentle enough to keep what it knows
_FINE_TUNES_FROM = 0.9
_ADAPTING_CHUNK, _FINE_CHUNK = 400, 2000  # decisions; large batches are less noisy
_LEAST_GAIN = 0.02  # in reward, over its last few iterations
_LEAST_SCORE_GAIN = 0.04  # in standard deviations, which is the same gain at an even chance of winning
COMMON_WINS = 0.1  # of games. With fewer, a table without rivals still has most of the game to find.
_IDLE_ITERATIONS = 2
_SETTLING = 0.5  # once it has stopped improving, it practises for this much longer, ever more gently


@dataclass(frozen=True)
class TrainingRun:
    """All that decides which network a learner ends with."""

    setup: TrainingSetup
    budget: int
    counts_games: bool = False  # or else decisions
    earlier: Network | None = None  # a player to go on from, which may have learned other rules
    # `earlier` learned these very rules, and only has to get used to a ban or a must.
    is_adapting: bool = False
    # `earlier` has practised far longer than this training, and must lose none of that.
    is_fine_tuning: bool = False
    stage: tuple[float, float] = (0.0, 1.0)  # the part of a whole training that it covers
    is_a_branch: bool = False  # `earlier` has had the part before, under these very rules

    def beginning(self) -> Progress:
        earlier, (first_share, last_share) = self.earlier, self.stage
        if earlier is None or (earlier.names == FIXED_ROWS and not self.is_a_branch):  # it kept to its bot
            ruleset = self.setup.match.ruleset
            network = untrained(self.setup.match.seed).with_rows(thing_layout_of(ruleset).own_rows)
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
        if self.is_a_branch:
            return replace(progress, is_adapting=True)
        if self.is_fine_tuning:
            return replace(
                progress, is_adapting=True, settled_share=_FINE_TUNES_FROM, first_chunk=_FINE_CHUNK
            )
        # It is made less sure of its choices, or it would never try what has become good.
        doubts = np.array(
            [[_DOUBT if name[0] in (CHOSEN, JUDGES) else 1.0] for name in earlier.names], np.float32
        )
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
    def __init__(self, setup: TrainingSetup, build: Build, halt: Flag) -> None:
        self.setup, self._build = setup, build
        self._tables = [SelfPlay(setup, build, halt) for _ in range(CHUNKS)]

    def advance(
        self, progress: Progress, on_batch: Callable[[Progress], None] = lambda _: None, spread: Spread = map
    ) -> Progress:
        """One more iteration. It depends on nothing but `progress` and the setup."""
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
        if after.is_done:
            return replace(after, network=self._finished(after, iteration), past=())
        if after.may_stop_early and len(progress.past) == _PAST_SELVES:
            after = self._judged(after, iteration, int(_DUEL_SHARE * (after.games - progress.games)))
        network = grown(after.network, self.setup.match.ruleset, buffers)
        return replace(after, network=network, past=(*progress.past, after.network)[-_PAST_SELVES:])

    def _finished(self, progress: Progress, iteration: Iteration) -> Network:
        network, ruleset = progress.network, self.setup.match.ruleset
        before = network.history
        builds_on_a_bot = self.setup.start.policy.name != "random" and self.setup.bot == self.setup.start
        if builds_on_a_bot and progress.last_share == 1:
            games = max(_FEWEST_FINAL_GAMES, progress.games // _ITERATIONS)
            gains = self._gains(progress, Player(iteration.model), Player(), games)
            if exact_mean(gains.rewards) < 0:
                network = untrained(self.setup.match.seed)  # which plays just as the bot does
        decisions, games = before.decisions + progress.decisions, before.games + progress.games
        history = History(
            decisions,
            games,
            rules_digest(ruleset),
            cards_in(ruleset),
            code_digest(ruleset.game),
            max(1, round(progress.gauges.work)),
        )
        return replace(network.rounded(), history=history)

    def _judged(self, progress: Progress, iteration: Iteration, games: int) -> Progress:
        """Cuts the training short, once it has levelled off over some iterations."""
        gains = self._gains(progress, Player(iteration.model), Player(iteration.past[0]), games)
        idle_iterations = progress.idle_iterations + 1 if self._has_levelled_off(gains) else 0
        if idle_iterations < _IDLE_ITERATIONS:
            return replace(progress, idle_iterations=idle_iterations)
        return replace(
            progress,
            budget=min(progress.budget, int((1 + _SETTLING) * progress.spent)),
            may_stop_early=False,
            settles_from=progress.spent,
            settled_share=progress.share,
        )

    def _has_levelled_off(self, gains: Gains) -> bool:
        """Two players that never win are level too, so wins alone cannot tell."""
        match = self.setup.match
        if not match.has_rivals and match.game.aim != "points" and gains.win_rate < COMMON_WINS:
            return False
        mean, error = _mean_and_error(gains.scores)
        if mean - 2 * error > _LEAST_SCORE_GAIN:
            return False
        mean, error = _mean_and_error(gains.rewards)
        return mean + 2 * error + 3 / len(gains.rewards) < _LEAST_GAIN

    def _gains(self, progress: Progress, new: Player, old: Player, games: int) -> Gains:
        match, table, scales = self.setup.match, self._tables[0], progress.gauges.scales
        count, rewards, standings, wins = max(1, games // match.players), [], [], []
        other = Player() if self.setup.meets_only_the_bot else old
        for seat in range(match.players):
            first, results = _FIRST_DUEL_GAME + progress.games + seat * count, []
            for player in (new, old):
                lineup = [player if match.game.kind == "cooperative" else other] * match.players
                lineup[seat] = player
                played = table.play(lineup, first, count)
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
