"""The network's own sums: its gradients, and that every build and thread count agrees on them."""

from dataclasses import replace

import numpy as np
import pytest

import simkit
from simkit.engine.build import Build, Mode
from simkit.engine.contract import Flag
from simkit.engine.network import forward, measuring
from simkit.engine.network.forward import LOWEST_LOGIT, _exp
from simkit.engine.network.layout import as_matrix
from simkit.engine.network.weights import FIXED_ROWS, NO_ROW, SECOND_LAYER
from simkit.engine.training import batches, gradients
from simkit.engine.training.iteration import Iteration
from simkit.engine.training.learner import Learner
from simkit.engine.training.self_play import Player, SelfPlay
from simkit.engine.vectors import WIDTH
from simkit.inputs.matches import read_match
from simkit.runner.training_runs import training_runs_of
from tests.helpers import timeless
from tests.learning.hunt import CATCH, HERD, WALK

GAMES = 3


class PartlyTrained:
    """A few games of a player part of the way through its training, which can be played again."""

    def __init__(self, policy, game="pig"):
        match = read_match(game, policy=policy, settings={"goal": 20} if game == "pig" else None)
        self.players = match.players
        (training_run,) = training_runs_of(match.lineup[0], match)
        build = Build(match.game, Mode.FAST)
        progress = Learner(training_run.setup, build, Flag()).advance(training_run.beginning())
        noise = np.random.RandomState(1).normal(0, 0.03, progress.network.weights.shape).astype(np.float32)
        noise[NO_ROW] = 0
        network = replace(progress.network, weights=progress.network.weights + noise)
        self.table = SelfPlay(training_run.setup, build, Flag())
        self.iteration = Iteration(
            training_run.setup, replace(progress, network=network), [self.table], build
        )
        self.weights = as_matrix(self.iteration.model.weights)

    def play(self):
        """For each decision: its place in the game, its value, the logs of its chances, and its choice."""
        layout, model = self.iteration.layout, self.iteration.model
        if model.reads_things:  # its totals follow from its other weights
            model = layout.model(layout.network_in(model))
        self.table.play([Player(model, is_learning=True)] * self.players, 0, GAMES)
        buffer, decisions = self.table.buffer, []
        for step in (buffer.steps[number] for number in range(buffer.step_count)):
            logits = np.array([buffer.options[at].logit for at in range(step.first_option, step.stop_option)])
            logs = logits - np.logaddexp.reduce(logits)
            decisions.append(((step.game, step.seat), step.value, logs, step.chosen))
        return decisions


@pytest.mark.parametrize(
    ("game", "start", "expected"),
    [
        ("pig", "random", {"fixed", "reaches", "is", "chosen", "offered"}),
        ("pig", "hold", {"fixed", "reaches", "is", "chosen", "offered", "advised"}),
        (WALK, "random", {"judges", "thing is", "thing reaches"}),
        (CATCH, "random", {"judges", "thing is", "thing reaches"}),
    ],
    ids=["pig", "pig-on-a-bot", "places", "units"],
)
def test_the_gradient_is_that_of_finite_differences(game, start, expected):
    trainee = PartlyTrained(f"learned:decisions=4M,learners=1,start={start}", game)
    hyperparameters, gradient, decisions = (
        trainee.iteration.hyperparameters,
        trainee.iteration.optimiser.gradients[0],
        trainee.play(),
    )
    as_matrix(hyperparameters.mirror)[:] = trainee.weights[SECOND_LAYER : SECOND_LAYER + WIDTH].T
    # With a whole trace and no shaping, an advantage is just the reward less the value.
    (
        hyperparameters.trace,
        hyperparameters.advantage_weight,
        hyperparameters.value_weight,
        hyperparameters.curiosity,
    ) = 1.0, 2.0, 0.5, 0.1
    hyperparameters.discount = 1.0
    rewards = np.random.RandomState(2).uniform(size=(GAMES, 2))
    for (game, seat), reward in np.ndenumerate(rewards):
        gradient.rewards[game][seat] = reward
    gradients.add_up(trainee.iteration.model, trainee.table.buffer, hyperparameters, gradient)
    slopes = as_matrix(gradient.rows).copy()
    advantages = [rewards[where] - value for where, value, _, _ in decisions]

    def objective():
        again = trainee.play()
        assert [each[3] for each in again] == [each[3] for each in decisions]
        return sum(
            advantage * (2.0 * logs[chosen] + 0.5 * value) + 0.1 * logs.mean()
            for advantage, (_, value, logs, chosen) in zip(advantages, again, strict=True)
        )

    rows = [row for row in range(NO_ROW + 1, len(slopes)) if slopes[row].any()]
    sorts = {trainee.iteration.layout.names[row][0] for row in rows}
    assert sorts >= expected
    assert len(rows) > len(FIXED_ROWS)
    errors, step = [], 2.0**-10
    for row in rows:
        unit = np.abs(slopes[row]).argmax()
        weight, sides = trainee.weights[row, unit], []
        for sign in (1, -1):
            trainee.weights[row, unit] = weight + sign * step
            sides.append(objective())
        trainee.weights[row, unit] = weight
        errors.append(
            abs((sides[0] - sides[1]) / (2 * step) - slopes[row, unit]) / (0.05 + abs(slopes[row, unit]))
        )
    # A step can cross the kink of a unit, which spoils a few of the differences.
    assert np.quantile(errors, 0.9) < 0.02
    assert max(errors) < 0.3


def note_that_all_has_changed(view, workspace, players, changed_readings):
    measuring.note_changes(view, workspace, players, changed_readings)
    for thing in range(view.thing_count):
        workspace.measured[thing].stale = 2**63 - 1
        workspace.measured[thing].changed_at = workspace.forward_passes


@pytest.mark.parametrize(
    "game", ["charter", "gauntlet", "fenland", HERD], ids=["cards", "units", "map", "units-on-a-map"]
)
def test_what_is_kept_of_things_is_what_measuring_them_afresh_would_give(game, monkeypatch):
    def decisions_and_reuse():
        trainee = PartlyTrained("learned:decisions=4M,learners=1", game)
        decisions = [(value, logs.tolist(), chosen) for _, value, logs, chosen in trainee.play()]
        return decisions, trainee.table.buffer.reused_changes

    kept, reused = decisions_and_reuse()
    monkeypatch.setattr(forward, "note_changes", note_that_all_has_changed)
    assert decisions_and_reuse() == (kept, 0)
    assert reused > 0


def test_advantages_are_the_generalised_estimates_of_the_shaped_rewards():
    trainee = PartlyTrained("learned:decisions=4M,learners=1")
    settings, gradient = trainee.iteration.hyperparameters, trainee.iteration.optimiser.gradients[0]
    settings.trace, settings.discount, settings.shaping = 0.6, 0.9, 0.05
    trainee.play()
    buffer, expected = trainee.table.buffer, 0
    steps = [buffer.steps[number] for number in range(buffer.step_count)]
    for game, seat in np.ndindex(GAMES, 2):
        gradient.rewards[game][seat], gradient.standings[game][seat] = seat, 7 + game
        own = [step for step in steps if (step.game, step.seat) == (game, seat)]
        values = np.array([*(step.value for step in own), seat])
        standings = np.array([*(step.standing for step in own), 7 + game])
        errors = 0.05 * np.diff(standings) + 0.9 * values[1:] - values[:-1]
        weights = (0.9 * 0.6) ** np.arange(len(own))
        expected += sum((errors[first:] @ weights[: len(own) - first]) ** 2 for first in range(len(own)))
    gradients.add_up(trainee.iteration.model, buffer, settings, gradient)
    assert gradient.squared_advantages == pytest.approx(expected, rel=1e-4)


def test_the_weights_follow_adam_on_the_sum_of_the_chunks():
    trainee, row = PartlyTrained("learned:decisions=4M,learners=1"), SECOND_LAYER
    optimiser = trainee.iteration.optimiser
    optimiser.rate, optimiser.damping = 0.01, 0.5
    expected, mean, square = trainee.weights[row].astype(float), 0, 0
    for step in (1, 2, 3):
        parts = np.random.RandomState(step).normal(size=(optimiser.chunks, WIDTH))
        for chunk, part in enumerate(parts):
            gradient = optimiser.gradients[chunk]
            as_matrix(gradient.rows)[row], gradient.is_touched[row] = part, True
        for share in range(3):
            gradients.follow(trainee.iteration.model, optimiser, share, 3)
        slope = parts.sum(axis=0)
        mean, square = 0.9 * mean + 0.1 * slope, 0.99 * square + 0.01 * slope**2
        expected += 0.01 * mean / np.sqrt(square / (1 - 0.99**step) + 0.5**2)
    assert trainee.weights[row] == pytest.approx(expected, abs=1e-6)


def test_its_own_exponential_is_close_to_the_true_one():
    powers = np.linspace(LOWEST_LOGIT, 0, 200)
    assert [_exp(power) for power in powers] == pytest.approx(np.exp(powers), rel=0.005)


def test_plain_python_learns_and_plays_as_the_vector_instructions_do():
    arguments = {"policy": "learned:decisions=6000,learners=1", "set": {"goal": 10}, "games": 40}
    compiled, plain = (simkit.run("pig", uncompiled=each, **arguments) for each in (False, True))
    assert timeless(compiled) == timeless(plain)


def test_plain_python_reads_things_as_compiled_code_does():
    arguments = {"policy": "learned:decisions=6000,learners=1", "games": 40}
    compiled, plain = (simkit.run(CATCH, uncompiled=each, **arguments) for each in (False, True))
    assert timeless(compiled) == timeless(plain)


def test_the_same_seed_learns_the_same_player_on_any_number_of_threads(tmp_path):
    def learned(threads, seed):
        out = tmp_path / f"{threads}-{seed}"
        simkit.learn("pig", decisions=100_000, against="hold", threads=threads, seed=seed, out=out)
        return (out / "policy.txt").read_bytes()

    assert learned(1, 0) == learned(2, 0) == learned(5, 0) != learned(1, 1)


def test_a_large_batch_is_cut_into_more_chunks_which_play_the_same_games_in_any_order(monkeypatch):
    match = read_match("pig", policy="learned:decisions=4M,learners=1")
    (training_run,) = training_runs_of(match.lineup[0], match)
    progress = replace(training_run.beginning(), first_chunk=batches.MOST_DECISIONS)

    def backwards(work, parts):
        return [work(part) for part in reversed(list(parts))][::-1]

    def learned(spread):
        learner = Learner(training_run.setup, Build(match.game, Mode.FAST), Flag())
        return learner.advance(progress, spread=spread)

    assert batches.chunk_count(progress) == gradients.MOST_CHUNKS
    in_many = learned(map)
    assert learned(backwards) == in_many
    monkeypatch.setattr(batches, "_DECISIONS_FOR_A_CHUNK", batches.MOST_DECISIONS)
    in_four = learned(map)
    assert (in_four.games, in_four.decisions) == (in_many.games, in_many.decisions)
    fixed = [each.network.rows(FIXED_ROWS) for each in (in_four, in_many)]
    assert fixed[0] == pytest.approx(fixed[1], abs=1e-4)
