"""Says what each learner of a policy is to practise."""

from collections.abc import Sequence
from math import ceil

from simkit.engine.builtin_policies import NOBODY, RANDOM, contender_of
from simkit.engine.learned.policy import LEARNED
from simkit.engine.learned.shipped import hand_written_part, networks_of
from simkit.engine.match import Contender, Match
from simkit.engine.network.weights import Network
from simkit.engine.training.learner import TrainingRun
from simkit.engine.training.self_play import TrainingSetup
from simkit.inputs.roles import with_cast
from simkit.kit.chance import derive
from simkit.kit.policy import parameters_of
from simkit.runner.budgets import FEWEST_FOR_A_VARIANT

RELEARNING = 4  # a variant's player goes on from a shared one, for this part of the budget


def training_runs_of(
    contender: Contender, match: Match, earlier: Sequence[Network] = ()
) -> list[TrainingRun]:
    """One for each of its learners. A budget of 0 is for budgets.py to fill in."""
    values, game = dict(contender.values), match.game
    start = values["start"]
    assert isinstance(start, Contender)
    bot = start if start.policy is not RANDOM else None
    if bot is None and any(policy.name == "default" for policy in game.policies):
        bot = contender_of(game, "default")
    rival = values["against"]
    assert isinstance(rival, Contender)
    has_one_rival = rival != NOBODY
    games, decisions, seed, learners = (
        int(str(values[key])) for key in ("games", "decisions", "seed", "learners")
    )
    budget = ceil((games or decisions) / (RELEARNING if earlier else 1))
    return [
        TrainingRun(
            TrainingSetup(
                practice_table(match, seed, number), start, rival if has_one_rival else bot, has_one_rival
            ),
            budget,
            counts_games=games > 0,
            earlier=earlier[number] if earlier else None,
        )
        for number in range(learners)
    ]


def relearning_of_shipped(contender: Contender, match: Match) -> list[TrainingRun]:
    """It practises as a variant's `learned` would, but gently, since it has far more to lose."""
    (shipped,) = networks_of(contender, match.ruleset)
    adviser = Contender(contender.policy.name, hand_written_part(contender.policy), contender.values)
    learners = int(parameters_of(LEARNED)["learners"].default)
    return [
        TrainingRun(
            TrainingSetup(practice_table(match, 0, number), adviser, adviser),
            FEWEST_FOR_A_VARIANT,
            earlier=shipped,
            goes_on_by="fine-tuning",
        )
        for number in range(learners)
    ]


def practice_table(match: Match, seed: int, learner: int) -> Match:
    """Its deals share nothing with those of any study."""
    lineup = (contender_of(match.game, "random"),) * match.players
    own_seed = derive(derive(1, seed), learner) % 2**63
    table = Match(match.ruleset, lineup, seed=own_seed, bans=match.bans, files=match.files)
    return with_cast(table, match.cast, match.mirrors) if match.cast else table
