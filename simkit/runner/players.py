"""Gives each `learned` at a table its networks: from memory, from the cache, or by training them now."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from simkit.engine import cache
from simkit.engine.build import Build
from simkit.engine.builtin_policies import NOBODY, RANDOM, can_learn, contender_of
from simkit.engine.identity import training_key
from simkit.engine.learned.policy import LEARNED, is_learned
from simkit.engine.learned.shipped import hand_written_part, networks_of, shipped_networks
from simkit.engine.match import Contender, Match
from simkit.engine.network.saving import DAMAGE, network_as_data, network_from
from simkit.engine.network.state_features import MAX_STATE_BYTES, bytes_read
from simkit.engine.network.weights import Network
from simkit.engine.task import Task
from simkit.engine.training.learner import TrainingRun
from simkit.engine.training.progress import Progress
from simkit.engine.training.self_play import TrainingSetup
from simkit.errors import InputError
from simkit.inputs.roles import with_cast
from simkit.kit.chance import derive
from simkit.kit.policy import parameters_of
from simkit.runner.budgets import FEWEST_FOR_A_VARIANT, with_standard_budget
from simkit.runner.interrupts import CtrlC
from simkit.runner.machines import Machines
from simkit.runner.training import Trainee, train

RELEARNING = 4  # a variant's player goes on from a shared one, for this part of the budget
_FILE = "network.json"
_SKETCH_DECISIONS = 100_000
_FEWEST_DECISIONS = 1000


class PlayerStore:
    """The first of `matches` at each size of table has the rules that the shared players learn.

    With `are_variants`, every match relearns, even under those rules, so that all have equal budgets.
    """

    def __init__(
        self, build: Build, machines: Machines, matches: Sequence[Match], are_variants: bool = False
    ) -> None:
        self.build, self._machines, self._are_variants = build, machines, are_variants
        self._shared: dict[object, Match] = {}
        for match in matches:
            self._shared.setdefault(_table_of(match), match)
        self._learned: dict[TrainingRun, Network] = {}
        self._is_a_sketch = False

    def ready(self, tasks: Sequence[Task], ctrl_c: CtrlC) -> list[Task]:
        """The same tasks, with every player trained. Raises Interrupted after Ctrl-C."""
        while True:
            wanted: dict[TrainingRun, None] = {}
            seated = [self._task(task, wanted) for task in tasks]
            if not wanted:
                return seated
            self.train_all(list(wanted), ctrl_c)

    def ready_match(self, match: Match, ctrl_c: CtrlC) -> Match:
        return self.ready([Task(match, ())], ctrl_c)[0].match

    def known(self, task: Task) -> Task:
        """With the networks that it already has, for a summary to describe."""
        return self._task(task, {})

    def sketch(self) -> "PlayerStore":
        """One whose players learn only for a moment, which is enough to time their games."""
        sketch = PlayerStore(self.build, replace(self._machines, cluster=None), [])
        sketch._is_a_sketch = True
        return sketch

    def _task(self, task: Task, wanted: dict[TrainingRun, None]) -> Task:
        if not any(has_a_learner(match) or has_a_shipped_player(match) for match in task.matches):
            return task
        shared = [self._shared.get(_table_of(match), match) for match in task.matches]
        differs = any(
            (each.ruleset, each.bans) != (match.ruleset, match.bans)
            for each, match in zip(shared, task.matches, strict=True)
        )
        seated = []
        for match, base in zip(task.matches, shared, strict=True):
            relearns_from = base if differs or self._are_variants else None
            trained = {each: self._contender(each, match, relearns_from, wanted) for each in match.contenders}
            seated.append(replace(match, lineup=tuple(trained[each] for each in match.lineup)))
        return replace(task, match=seated[0], variant=seated[1] if task.variant else None)

    def _contender(
        self, given: Contender, match: Match, base: Match | None, wanted: dict[TrainingRun, None]
    ) -> Contender:
        """It adds to `wanted` whatever has to be learned next."""
        values = tuple(
            (key, self._contender(value, match, base, wanted) if isinstance(value, Contender) else value)
            for key, value in given.values
        )
        contender = replace(given, values=values)
        if (
            self._are_variants
            and not contender.networks
            and shipped_networks(contender.policy, match.players)
        ):
            return self._trained(contender, _relearning_of_shipped(contender, match), wanted)
        if [each for each in contender.with_inner() if _has_to_learn(each)] != [contender]:
            return contender  # it has nothing to learn, or waits for a policy that it starts from
        earlier: Sequence[Network] = ()
        if base is not None:
            earlier = self._contender(given, base, None, wanted).networks
            if not earlier:
                return contender
        training_runs = training_runs_of(contender, match, earlier)
        if has_no_budget(contender) and not self._is_a_sketch:
            standard = with_standard_budget(training_runs, partial(self._network_of, wanted))
            return contender if standard is None else self._trained(contender, standard, wanted)
        return self._trained(contender, training_runs, wanted)

    def _network_of(self, wanted: dict[TrainingRun, None], training_run: TrainingRun) -> Network | None:
        if training_run not in self._learned:
            wanted[training_run] = None
        return self._learned.get(training_run)

    def _trained(
        self, contender: Contender, training_runs: list[TrainingRun], wanted: dict[TrainingRun, None]
    ) -> Contender:
        if self._is_a_sketch:
            training_runs = [replace(training_runs[0], budget=_SKETCH_DECISIONS, counts_games=False)]
        missing = [each for each in training_runs if each not in self._learned]
        wanted.update(dict.fromkeys(missing))
        if missing:
            return contender
        return replace(contender, networks=tuple(self._learned[each] for each in training_runs))

    def train_all(self, training_runs: Sequence[TrainingRun], ctrl_c: CtrlC) -> list[Network]:
        for training_run in training_runs:
            self._load(training_run)
        new = [each for each in dict.fromkeys(training_runs) if each not in self._learned]
        trainees = [Trainee(each, each.beginning(), partial(self.keep, each)) for each in new]
        self.train(trainees, ctrl_c, is_quiet=self._is_a_sketch)
        return [self._learned[each] for each in training_runs]

    def train(self, trainees: Sequence[Trainee], ctrl_c: CtrlC, is_quiet: bool = False) -> None:
        """From wherever each has got to. Raises Interrupted after Ctrl-C."""
        if trainees := [each for each in trainees if not each.progress.is_done]:
            with self._machines.executor(self.build, ctrl_c) as executor:
                train(trainees, self.build, executor, is_quiet)

    def _load(self, training_run: TrainingRun) -> None:
        if training_run not in self._learned:
            with (
                cache.locked_folder(training_key(training_run, self.build)) as folder,
                suppress(OSError, *DAMAGE),
            ):
                self._learned[training_run] = network_from(json.loads((folder / _FILE).read_bytes()))

    def keep(self, training_run: TrainingRun, progress: Progress) -> None:
        if not progress.is_done:
            return
        network = progress.network
        self._learned[training_run] = network
        with cache.locked_folder(training_key(training_run, self.build)) as folder, suppress(OSError):
            (folder / _FILE).write_text(json.dumps(network_as_data(network)), encoding="utf-8")


def _table_of(match: Match) -> object:
    """A variant that adds a side is still the same table, unless --role says who sits there."""
    chosen = [match.role_names[role] for role in match.cast] if match.chosen_roles else []
    return match.players, *chosen


def _has_to_learn(contender: Contender) -> bool:
    return is_learned(contender) and not contender.networks


def has_no_budget(contender: Contender) -> bool:
    values = dict(contender.values)
    return not values["decisions"] and not values["games"]


def has_a_learner(match: Match) -> bool:
    return any(is_learned(each) for each in match.all_policies())


def has_a_shipped_player(match: Match) -> bool:
    policies = [each.policy for each in match.all_policies()]
    return any(shipped_networks(policy, match.players) for policy in policies)


def refuse_what_cannot_learn(match: Match) -> None:
    learners = [each for each in match.all_policies() if is_learned(each)]
    if learners and not can_learn(match.game):
        size = f"{bytes_read(match.game):,} bytes; the limit is {MAX_STATE_BYTES:,}"
        raise InputError(f"the state of {match.game.name} is too large to learn: {size}", key="policy")
    if not match.has_rivals and any(dict(each.values)["against"] != NOBODY for each in learners):
        raise InputError(
            f"`against` needs rivals, and this table of {match.game.name} has none", key="policy"
        )
    if any(0 < int(str(dict(each.values)["decisions"])) < _FEWEST_DECISIONS for each in learners):
        raise InputError(
            f"decisions must be at least {_FEWEST_DECISIONS:,}, or 0 for the standard budget", key="policy"
        )
    counts = {len(each.networks) or dict(each.values)["learners"] for each in learners} - {1}
    if len(counts) > 1:
        raise InputError("learned policies at one table need the same number of learners, or 1", key="policy")


def training_runs_of(
    contender: Contender, match: Match, earlier: Sequence[Network] = ()
) -> list[TrainingRun]:
    """One for each of its learners. Where it has no budget, budgets.py is to give them theirs."""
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
    budget = max(1, (games or decisions) // (RELEARNING if earlier else 1))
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


def _relearning_of_shipped(contender: Contender, match: Match) -> list[TrainingRun]:
    """It practises as a variant's `learned` would, but gently, since it has far more to lose."""
    (shipped,) = networks_of(contender, match.ruleset)
    adviser = Contender(contender.policy.name, hand_written_part(contender.policy), contender.values)
    learners = int(parameters_of(LEARNED)["learners"].default)
    return [
        TrainingRun(
            TrainingSetup(practice_table(match, 0, number), adviser, adviser),
            FEWEST_FOR_A_VARIANT,
            earlier=shipped,
            is_fine_tuning=True,
        )
        for number in range(learners)
    ]


def practice_table(match: Match, seed: int, learner: int) -> Match:
    """Its deals share nothing with those of any study."""
    lineup = (contender_of(match.game, "random"),) * match.players
    own_seed = derive(derive(1, seed), learner) % 2**63
    table = Match(match.ruleset, lineup, seed=own_seed, bans=match.bans, files=match.files)
    return with_cast(table, match.cast, match.mirrors) if match.cast else table
