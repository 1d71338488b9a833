"""One iteration of training: batch after batch of games, each followed by one change of the weights."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from simkit.engine.build import Build
from simkit.engine.columns import TRUNCATED
from simkit.engine.learned.lookahead import look_for_a_sure_win, search_for
from simkit.engine.learned.policy import kernel_build
from simkit.engine.network.layout import NetworkLayout, as_matrix, vectors
from simkit.engine.network.records import Model, RolloutBuffer
from simkit.engine.network.state_features import has_private_knowledge
from simkit.engine.network.thing_layout import thing_layout_of
from simkit.engine.network.weights import FIRM_PLAY, SECOND_LAYER
from simkit.engine.training import gradients
from simkit.engine.training.batches import LINEUPS, MOST_DECISIONS, Chunk, chunks_of
from simkit.engine.training.gradients import Gradient, Hyperparameters, Optimiser
from simkit.engine.training.lineups import Lineups
from simkit.engine.training.progress import Gauges, Progress, Scales
from simkit.engine.training.rewards import Floats, Results
from simkit.engine.training.self_play import SelfPlay, TrainingSetup
from simkit.engine.vectors import WIDTH
from simkit.kit.memory import Row, Scalar, allocate, numbers
from simkit.kit.records import MAX_SEATS

Spread = Callable[[Callable[[Any], Any], Iterable[Any]], Iterable[Any]]  # map(), or a pool's

# One set of these serves every game. docs/learning.md says what each is for.
RATE = 0.007
RATE_BATCHES = 500  # after three times as many, the rate has halved
DAMPING = 0.1
GAE_LAMBDA = 0.9
VALUE_WEIGHT = 0.25
SHAPING = 2.0
SHAPING_ENDS = 0.95  # as a share of the training
LONG_GAME, LONG_GAME_SHAPING = 100, 0.4  # with so many decisions for a seat, this part of SHAPING never fades
SURE_WIN, SURE_WIN_SHAPING = 0.97, 0.3  # a challenger that wins so often keeps this part of SHAPING
FIRST_CURIOSITY, LAST_CURIOSITY = 0.05, 0.005
# These three are for a seat with a secret, and one decision in a game.
FIRST_MIXING_CURIOSITY, LAST_MIXING_CURIOSITY, MIXING_CHANCE = 0.09, 0.027, 0.1
IN_A_CROWD = 0.15  # in place of FIRM_PLAY, among three rivals or more
# The work of a decision is the rows that it adds up, and this much for its two layers and for each option.
_WORK_OF_THE_LAYERS, _WORK_OF_AN_OPTION = 20, 1
_CLEAR_CORRELATION = 0.4
_GAUGE_PACE = 0.05


class Incentives(NamedTuple):
    """What a learner is rewarded for at first, besides the game's aim."""

    haste: float  # the discount over a whole game
    most_haste: float  # for one decision
    fades_slowly: bool = False
    least_shaping: float = 0.0  # the part of SHAPING that never fades


AMONG_RIVALS = Incentives(haste=2.0, most_haste=0.01)
AS_A_CHALLENGER = Incentives(haste=1.0, most_haste=0.05)
# Without rivals, wins may be rare for long, and points are then all that there is to go by.
WITHOUT_RIVALS = Incentives(haste=2.0, most_haste=0.05, fades_slowly=True)
FOR_POINTS_ALONE = WITHOUT_RIVALS._replace(least_shaping=1.0)


def incentives_for(setup: TrainingSetup) -> Incentives:
    if not setup.match.has_rivals:
        return FOR_POINTS_ALONE if setup.match.game.aim == "points" else WITHOUT_RIVALS
    return AS_A_CHALLENGER if setup.meets_only_the_bot else AMONG_RIVALS


class Played(NamedTuple):
    results: Results
    rewards: Floats
    standings: Floats
    decisions: int
    trainees: int
    work: float
    wins: int  # of the trainees
    squared_advantages: float


class Iteration:
    def __init__(
        self, setup: TrainingSetup, progress: Progress, tables: Sequence[SelfPlay], build: Build
    ) -> None:
        self.setup, self.progress, self.tables = setup, progress, tables
        self.layout = NetworkLayout(progress.network, setup.match.ruleset, is_learning=True)
        self.model = self.layout.model()
        self.lineups = Lineups(setup, progress, self.layout, self.model)
        self.hyperparameters = Hyperparameters()
        memos = thing_layout_of(setup.match.ruleset).memo_count
        self.optimiser = _new_optimiser(len(self.layout.names), memos, len(tables))
        code = kernel_build(build).code
        self._add_up = code(
            gradients.add_up,
            [Model._struct, RolloutBuffer._struct, Hyperparameters._struct, Gradient._struct],
        ).call
        self._follow = code(gradients.follow, [Model._struct, Optimiser._struct, int, int]).call
        self._add_up_totals = code(gradients.add_up_totals, [Model._struct]).call

    def run(self, stop: int, spread: Spread, on_batch: Callable[[Progress], None]) -> Progress:
        """Practise until so much of the budget is spent in all."""
        progress = self.progress
        while progress.spent < stop:
            gauges = progress.gauges
            self._set_hyperparameters(gauges, progress.share)
            played = self._play_batch(progress, spread)
            # The first batch only finds out the game's scales.
            self._update(_rate(progress) if gauges.batches else 0.0, spread)
            games = sum(len(each.results.scores) for each in played)
            # Where few moves or none are a choice, the games count, so that the training ends.
            decisions = max(games, sum(each.decisions for each in played))
            progress = replace(
                progress,
                decisions=progress.decisions + decisions,
                games=progress.games + games,
                gauges=self._gauged(gauges, played),
            )
            on_batch(progress)
        patience = int(4 * progress.gauges.decisions_in_a_game) + 20
        network = replace(
            self.layout.network_in(self.model),
            patience=patience,
            least_chance=self._least_chance(progress.gauges),
            takes_sure_wins=search_for(self.setup.match.ruleset) is look_for_a_sure_win,
        )
        return replace(progress, network=network)

    def _play_batch(self, progress: Progress, spread: Spread) -> list[Played]:
        lineups = [self.lineups.next(progress.gauges) for _ in range(LINEUPS)]
        trainees = 1 if self.setup.meets_only_the_bot else self.setup.match.players
        chunks = chunks_of(lineups, progress, trainees, len(self.tables))
        # Those at which more seats learn take longer. They begin first, so that all end together.
        longest_first = sorted(chunks, key=lambda chunk: -sum(player.is_learning for player in chunk.lineup))
        played = spread(partial(self._play_chunk, progress.gauges), longest_first)
        by_number = {chunk.number: each for chunk, each in zip(longest_first, played, strict=True)}
        return [by_number[chunk.number] for chunk in chunks]

    def _update(self, rate: float, spread: Spread) -> None:
        self.optimiser.rate, shares = rate, len(self.tables)
        list(spread(lambda share: self._follow(self.model, self.optimiser, share, shares), range(shares)))
        self._add_up_totals(self.model)

    def _least_chance(self, gauges: Gauges) -> float:
        """Where a seat can choose whom to hurt, firm play hardens into conventions that no people share."""
        match = self.setup.match
        is_a_crowd = (
            match.game.kind == "competitive" and match.players > 2 and not self.setup.meets_only_the_bot
        )
        usual = IN_A_CROWD if is_a_crowd else FIRM_PLAY
        return min(usual, round(MIXING_CHANCE / self._mixing(gauges), 2)) if self.bluffs(gauges) else usual

    def bluffs(self, gauges: Gauges) -> bool:
        return self._mixing(gauges) > MIXING_CHANCE / FIRM_PLAY

    def _mixing(self, gauges: Gauges) -> float:
        """From 0 to 1. A bluff needs chance in one's play, but over many decisions that costs too much."""
        match = self.setup.match
        may_bluff = (
            match.has_rivals and has_private_knowledge(match.game) and not self.setup.meets_only_the_bot
        )
        return 1 / max(1.0, gauges.decisions_in_a_game) if may_bluff else 0.0

    def _curiosity(self, gauges: Gauges, share: float) -> float:
        left = 1 - share
        for_mixing = LAST_MIXING_CURIOSITY + (FIRST_MIXING_CURIOSITY - LAST_MIXING_CURIOSITY) * left
        least = max(LAST_CURIOSITY, for_mixing * self._mixing(gauges))
        return least + (FIRST_CURIOSITY - least) * left * left

    def _set_hyperparameters(self, gauges: Gauges, share: float) -> None:
        hyperparameters = self.hyperparameters
        as_matrix(hyperparameters.mirror)[:] = as_matrix(self.model.weights)[
            SECOND_LAYER : SECOND_LAYER + WIDTH
        ].T
        hyperparameters.trace = GAE_LAMBDA
        youth, scales = max(0.0, 1 - share / SHAPING_ENDS), gauges.scales
        hyperparameters.curiosity = self._curiosity(gauges, share)
        incentives = incentives_for(self.setup)
        fading = youth if incentives.fades_slowly else youth * youth
        # A challenger that always wins would have nothing left to go by, and would forget how it came to.
        is_a_challenger = self.setup.meets_only_the_bot and not self.progress.is_adapting
        is_sure_to_win = is_a_challenger and gauges.win_rate > SURE_WIN
        least_shaping = SURE_WIN_SHAPING if is_sure_to_win else incentives.least_shaping
        length = min(1.0, gauges.decisions_in_a_game / LONG_GAME)
        shaping = max(fading, least_shaping, LONG_GAME_SHAPING * length * length)
        hyperparameters.shaping = SHAPING * shaping * scales.agreement / scales.standing_spread
        haste = min(incentives.haste / max(1.0, gauges.decisions_in_a_game), incentives.most_haste)
        hyperparameters.discount = 1 - fading * haste
        hyperparameters.advantage_weight = 1 / gauges.advantage_size
        hyperparameters.value_weight = VALUE_WEIGHT / gauges.advantage_size

    def _play_chunk(self, gauges: Gauges, chunk: Chunk) -> Played:
        table, lineup = self.tables[chunk.number], chunk.lineup
        gradient = self.optimiser.gradients[chunk.number]
        results = table.play(lineup, chunk.first, chunk.games, gauges.most_turns if gauges.batches else None)
        rewards, standings = results.rewards(gauges.scales), results.standings()
        _fill(gradient.rewards, rewards)
        _fill(gradient.standings, standings)
        gradient.first_game = chunk.first
        self._add_up(self.model, table.buffer, self.hyperparameters, gradient)
        learning = sum(player.is_learning for player in lineup)
        buffer = table.buffer
        work = (
            _WORK_OF_THE_LAYERS * buffer.step_count
            + _WORK_OF_AN_OPTION * buffer.option_count
            + buffer.change_count
            + buffer.reused_changes
        )
        wins = int(results.has_won[:, [player.is_learning for player in lineup]].sum())
        return Played(
            results, rewards, standings, buffer.step_count, learning, work, wins, gradient.squared_advantages
        )

    def _gauged(self, gauges: Gauges, played: list[Played]) -> Gauges:
        pace = max(_GAUGE_PACE, 1 / (gauges.batches + 1))

        def towards(old: float, new: float) -> float:
            return old + pace * (new - old)

        decisions = sum(each.decisions for each in played)
        seats_played = sum(each.trainees * len(each.results.scores) for each in played)
        advantage_size = math.sqrt(sum(each.squared_advantages for each in played) / max(1, decisions))
        scales = _scales_of(played, gauges.scales)
        return Gauges(
            Scales(*map(towards, gauges.scales, scales)),
            towards(gauges.decisions_in_a_game, decisions / seats_played),
            max(0.01, towards(gauges.advantage_size, advantage_size)),
            gauges.batches + 1,
            towards(gauges.work, sum(each.work for each in played) / max(1, decisions)),
            towards(gauges.win_rate, sum(each.wins for each in played) / seats_played),
        )


def _rate(progress: Progress) -> float:
    batches = progress.earlier_batches + progress.gauges.batches
    return RATE * (1 - progress.share) / math.sqrt(1 + batches / RATE_BATCHES)


def _fill(table: Any, values: Any) -> None:
    games, seats = values.shape
    np.frombuffer(table._memory).reshape(-1, MAX_SEATS)[:games, :seats] = values


def _scales_of(played: list[Played], old: Scales) -> Scales:
    batch = [each.results for each in played]
    scores = np.concatenate([each.scores for each in batch])
    standings = np.concatenate([each.standings for each in played])
    lengths = np.concatenate([each.lengths[each.outcomes != TRUNCATED] for each in batch])
    length = max(1.0, exact_mean(lengths)) if len(lengths) else 2 * old.length
    has_ended = np.concatenate([each.outcomes[:, 0] != TRUNCATED for each in batch])
    rewards = np.concatenate([each.rewards for each in played])
    agreement = _agreement(standings[has_ended], rewards[has_ended])
    return Scales(exact_mean(scores), _spread(scores), _spread(standings), min(length, 2.0**24), agreement)


def _agreement(standings: Any, rewards: Any) -> float:
    """1 where points clearly go with winning, or nothing yet tells; -1 where the fewest points win."""
    if len(rewards) == 0 or rewards.min() == rewards.max() or standings.min() == standings.max():
        return 1.0
    ours, theirs = standings - exact_mean(standings), rewards - exact_mean(rewards)
    correlation = exact_mean(ours * theirs) / math.sqrt(exact_mean(ours**2) * exact_mean(theirs**2))
    return max(-1.0, min(correlation / _CLEAR_CORRELATION, 1.0))


def exact_mean(values: Any) -> float:
    """NumPy's own sums may round differently from one processor to the next."""
    return float(math.fsum(values.ravel().tolist()) / values.size)


def _spread(values: Any) -> float:
    return max(0.5, math.sqrt(exact_mean((values - exact_mean(values)) ** 2)))


def _new_optimiser(rows: int, memos: int, chunks: int) -> Optimiser:
    optimiser = Optimiser()
    optimiser.row_count, optimiser.chunks = rows, chunks
    optimiser.means, optimiser.squares, optimiser.damping = vectors(rows), vectors(rows), DAMPING
    optimiser.forgotten = allocate(Row(Scalar("d"), rows))
    for chunk in range(chunks):
        gradient = optimiser.gradients[chunk] = Gradient()
        gradient.rows, gradient.is_touched = vectors(rows), allocate(Row(Scalar("?"), rows))
        gradient.things, gradient.thing_slopes = vectors(memos + 1), vectors(memos + 1)
        gradient.summed_from, gradient.memo_count = numbers(memos + 1), memos
        by_game = Row(Row(Scalar("d"), MAX_SEATS), MOST_DECISIONS)
        gradient.rewards, gradient.standings = allocate(by_game), allocate(by_game)
    return optimiser
