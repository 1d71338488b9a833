"""Gives each `learned` at a table its networks, and chooses what they go on from."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from simkit.engine.build import Build
from simkit.engine.builtin_policies import NOBODY, RANDOM, can_learn
from simkit.engine.learned.policy import NEAREST_RULES, is_learned
from simkit.engine.learned.shipped import shipped_networks
from simkit.engine.match import Contender, Match
from simkit.engine.network.state_features import MAX_STATE_BYTES, bytes_read
from simkit.engine.network.weights import Network
from simkit.engine.ruleset import Ruleset
from simkit.engine.task import Task
from simkit.engine.training.learner import TrainingRun
from simkit.errors import InputError, Interrupted
from simkit.kit.settings import Value
from simkit.runner.best_bot import BotTrial
from simkit.runner.budgets import next_to_train
from simkit.runner.interrupts import CtrlC, interruptible
from simkit.runner.learners import Learners
from simkit.runner.machines import Machines
from simkit.runner.rule_versions import RuleVersions, own_rules_if_near
from simkit.runner.training_runs import practice_table, relearning_of_shipped, training_runs_of

_SKETCH_DECISIONS = 100_000
_FEWEST_DECISIONS = 1000

Wanted = dict[TrainingRun | BotTrial, None]  # what has to be done next, in order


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
        self.learners = Learners(build, machines)
        self._latest_runs: dict[str, list[TrainingRun]] = {}  # by the label of their policy
        self._best_bots: dict[BotTrial, Contender | None] = {}
        self._earlier_rules: dict[tuple[Ruleset, object, Contender], tuple[int, tuple[Network, ...]]] = {}
        self._is_a_sketch = False
        self.goes_on_after_edits = True  # which depends on this machine's cache

    def ready(self, tasks: Sequence[Task], ctrl_c: CtrlC) -> list[Task]:
        """The same tasks, with every player trained. Raises Interrupted after Ctrl-C."""
        while True:
            wanted: Wanted = {}
            seated = [self._task(task, wanted) for task in tasks]
            if not wanted:
                return seated
            self.learners.train_all([each for each in wanted if isinstance(each, TrainingRun)], ctrl_c)
            for trial in (each for each in wanted if isinstance(each, BotTrial)):
                self._try_bots(trial, ctrl_c)

    def ready_match(self, match: Match, ctrl_c: CtrlC) -> Match:
        return self.ready([Task(match, ())], ctrl_c)[0].match

    def known(self, task: Task) -> Task:
        """With the networks that it already has, for a summary to describe."""
        return self._task(task, {})

    def best_so_far(self, match: Match) -> Match | None:
        """After Ctrl-C, with the players as far as they had got. None unless training was under way."""
        known, lineup = self.known(Task(match, ())).match, []
        if not any(map(_has_to_learn, known.lineup)):
            return None
        for contender in known.lineup:
            if _has_to_learn(contender):
                networks = self.learners.best_so_far(self._latest_runs.get(contender.label, []))
                contender = replace(contender, networks=networks)
            if any(map(_has_to_learn, contender.with_inner())):
                return None
            lineup.append(contender)
        return replace(match, lineup=tuple(lineup))

    def sketch(self) -> "PlayerStore":
        """One whose players learn only for a moment, which is enough to time their games."""
        sketch = PlayerStore(self.build, replace(self._machines, cluster=None), [])
        sketch._is_a_sketch, sketch.learners = True, Learners(self.build, sketch._machines, is_quiet=True)
        return sketch

    def _task(self, task: Task, wanted: Wanted) -> Task:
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

    def _contender(self, given: Contender, match: Match, base: Match | None, wanted: Wanted) -> Contender:
        """It adds to `wanted` whatever has to be learned next."""
        values = tuple(
            (
                key,
                self._contender(_repeatable(value), match, base, wanted)
                if isinstance(value, Contender)
                else value,
            )
            for key, value in given.values
        )
        contender = replace(given, values=values)
        if (
            self._are_variants
            and not contender.networks
            and shipped_networks(contender.policy, match.players)
        ):
            return self._trained(contender, relearning_of_shipped(contender, match), wanted)
        if [each for each in contender.with_inner() if _has_to_learn(each)] != [contender]:
            return contender  # it has nothing to learn, or waits for a policy that it starts from
        has_the_standard_budget = has_no_budget(contender) and not self._is_a_sketch
        if base is not None:
            shared = self._contender(given, base, None, wanted)
            if not shared.networks:
                return contender
            return self._learning(_begun_as(contender, shared), match, shared.networks, wanted)
        if not has_the_standard_budget:
            return self._learning(with_value(contender, "after", 0), match, (), wanted)
        return self._or_on_the_best_bot(self._from_the_nearest(contender, match, wanted), match, wanted)

    def _from_the_nearest(self, contender: Contender, match: Match, wanted: Wanted) -> Contender:
        """It goes on from the player of the game's own rules, or of an earlier version, if they are near."""
        if own := own_rules_if_near(match):
            usual = self._from_the_nearest(contender, own, wanted)
            if not usual.networks:
                return contender
            return self._learning(_begun_as(contender, usual), match, usual.networks, wanted)
        if not _learns_unaided(contender):
            return self._learning(contender, match, (), wanted)
        number, earlier = self._earlier_version(contender, match)
        learned = self._learning(with_value(contender, "after", number), match, earlier, wanted)
        if learned.networks and not earlier:
            RuleVersions(match, contender).remember(learned.networks)
        return learned

    def _earlier_version(self, contender: Contender, match: Match) -> tuple[int, tuple[Network, ...]]:
        """Its number and its players, or 0 and none. The answer stays the same throughout a study."""
        key = (match.ruleset, _table_of(match), contender)
        if key not in self._earlier_rules:
            versions, asked = RuleVersions(match, contender), int(str(dict(contender.values)["after"]))
            number = asked
            if asked == NEAREST_RULES:
                number = (versions.nearest() if self.goes_on_after_edits else None) or 0
            players = versions.players_of(number) if number not in (0, versions.current) else ()
            is_the_studys_own = _table_of(match) == next(iter(self._shared), None)
            if asked > 0 and asked != versions.current and not players and is_the_studys_own:
                message = (
                    f"after={asked}: this machine no longer has the players of those rules, or never had"
                )
                raise InputError(f"{message}. With after=0 they learn from nothing", key="policy")
            self._earlier_rules[key] = (number if players else 0), players
        return self._earlier_rules[key]

    def _or_on_the_best_bot(self, learned: Contender, match: Match, wanted: Wanted) -> Contender:
        """`default` must not be clearly worse than a bot that the game has."""
        is_the_default = learned.policy.name == "default" and _learns_unaided(learned)
        if not (is_the_default and learned.networks and match.game.policies):
            return learned
        trial = BotTrial(practice_table(match, 0, 0), learned.networks)
        if trial not in self._best_bots:
            wanted[trial] = None
            return replace(learned, networks=())
        if (bot := self._best_bots[trial]) is None:
            return learned
        on_the_bot = with_value(with_value(replace(learned, networks=()), "start", bot), "after", 0)
        return self._from_the_nearest(on_the_bot, match, wanted)

    def _try_bots(self, trial: BotTrial, ctrl_c: CtrlC) -> None:
        with ctrl_c.at_once():
            self._best_bots[trial] = interruptible(partial(trial.best_bot, self.build))
        if ctrl_c.pressed:
            raise Interrupted from ctrl_c.caught

    def _learning(
        self, contender: Contender, match: Match, earlier: Sequence[Network], wanted: Wanted
    ) -> Contender:
        training_runs = training_runs_of(contender, match, earlier)
        if has_no_budget(contender) and not self._is_a_sketch:
            training_runs = next_to_train(training_runs, self.learners.finished)
        return self._trained(contender, training_runs, wanted)

    def _trained(self, contender: Contender, training_runs: list[TrainingRun], wanted: Wanted) -> Contender:
        if self._is_a_sketch:
            training_runs = [replace(training_runs[0], budget=_SKETCH_DECISIONS, counts_games=False)]
        self._latest_runs[contender.label] = training_runs
        missing = [each for each in training_runs if each not in self.learners.finished]
        wanted.update(dict.fromkeys(missing))
        if missing:
            return contender
        return replace(contender, networks=tuple(self.learners.finished[each] for each in training_runs))


def with_value(contender: Contender, key: str, value: Value | Contender) -> Contender:
    """Its label stays, since figures are named by it."""
    return replace(contender, values=tuple((dict(contender.values) | {key: value}).items()))


def _repeatable(inner: Contender) -> Contender:
    """No output could say what a player within another went on from, so it does so only when told to."""
    return (
        with_value(inner, "after", 0)
        if is_learned(inner) and dict(inner.values)["after"] == NEAREST_RULES
        else inner
    )


def _begun_as(contender: Contender, shared: Contender) -> Contender:
    """With what was chosen for the player that it goes on from."""
    chosen = dict(shared.values)
    if _learns_unaided(contender):
        contender = with_value(contender, "start", chosen["start"])
    return with_value(contender, "after", chosen["after"])


def _learns_unaided(contender: Contender) -> bool:
    start, rival = (dict(contender.values)[key] for key in ("start", "against"))
    return isinstance(start, Contender) and start.policy is RANDOM and rival == NOBODY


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
