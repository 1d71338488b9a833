"""How long a learned player practises when nobody has said: the standard budget, and how it is shared out."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from simkit.engine.network.weights import Network
from simkit.engine.training.learner import TrainingRun

# A budget in seconds would give each machine another player. So it is one of work, which iteration.py counts.
WORK_AMONG_RIVALS = 600_000_000  # for each learner
WORK_WITHOUT_RIVALS = 3_000_000_000
WORK_IN_A_SECOND = 24_000_000  # about, on two cores; it is only for telling the user
FEWEST_DECISIONS, MOST_DECISIONS = 2_000_000, 40_000_000
TRIAL_DECISIONS = 40_000  # which show how much work a decision is
SHARED_START = 0.8  # of the training, at a table without rivals
FEWEST_FOR_A_VARIANT = 1_000_000
_PART_FOR_A_VARIANT = 8


def next_to_train(
    training_runs: Sequence[TrainingRun], trained: Mapping[TrainingRun, Network]
) -> list[TrainingRun]:
    """The same runs with the standard budget, or else one that has to be trained before them.

    Rivals settle into conventions early, so their learners share nothing. A table without rivals has only
    skill to find, and gains more from one long start than from several short ones.
    """
    first = training_runs[0]
    if first.earlier:
        return [_for_a_variant(each) for each in training_runs]
    trial = replace(first, budget=TRIAL_DECISIONS)
    if trial not in trained:
        return [trial]
    has_rivals = first.setup.match.has_rivals
    affordable = (WORK_AMONG_RIVALS if has_rivals else WORK_WITHOUT_RIVALS) // trained[trial].history.work
    budget = max(FEWEST_DECISIONS, min(round(affordable, -5), MOST_DECISIONS))
    if has_rivals or len(training_runs) == 1:
        return [replace(each, budget=budget) for each in training_runs]
    shared = replace(first, budget=int(SHARED_START * budget), stage=(0.0, SHARED_START))
    if shared not in trained:
        return [shared]
    start = trained[shared]
    rest = int(start.history.decisions * (1 - SHARED_START) / SHARED_START)
    return [
        replace(each, budget=rest, earlier=start, stage=(SHARED_START, 1.0), goes_on_by="branching")
        for each in training_runs
    ]


def _for_a_variant(training_run: TrainingRun) -> TrainingRun:
    """A player that has practised far longer than it will relearn starts gently, or it would forget."""
    assert training_run.earlier
    practised = training_run.earlier.history.decisions
    budget = max(FEWEST_FOR_A_VARIANT, practised // _PART_FOR_A_VARIANT)
    return replace(training_run, budget=budget, stage=(max(0.0, 1 - 4 * budget / practised), 1.0))
