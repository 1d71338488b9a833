"""Checks that nothing a user can set is dead, and that the ends of each range can be played."""

from collections.abc import Iterator
from dataclasses import replace

from simkit.engine.builtin_policies import contender_of
from simkit.engine.conformance.play import same
from simkit.engine.conformance.suite import NOISE, Suite
from simkit.engine.match import Match
from simkit.errors import InputError
from simkit.kit.policy import parameters_of
from simkit.kit.ruleset import settings_of
from simkit.kit.settings import Knob, Value


def _alternatives(knob: Knob) -> list[Value]:
    default = knob.default
    if isinstance(default, bool):
        return [not default]
    if isinstance(default, str):
        return [choice for choice in knob.choices if choice != default]
    tried = (knob.low, knob.high, default - 1, default + 1, 2 * default)
    return [
        type(default)(value)
        for value in dict.fromkeys(tried)
        if knob.low <= value <= knob.high and value != default
    ]


def _differs(suite: Suite, baseline: Match, variants: list[Match]) -> bool:
    """Every variant plays a few games, to find crashes; more are played only until one differs."""
    for games in (max(1, suite.games // 50), suite.games, 10 * suite.games):
        usual = suite.play(suite.workspace(baseline), 0, games)
        changed = (not same(usual, suite.play(suite.workspace(variant), 0, games)) for variant in variants)
        if any(list(changed) if games < suite.games else changed):
            return True
    return False


def _playable(match: Match) -> bool:
    try:
        match.ruleset.record()
    except InputError:
        return False
    return True


def every_setting_matters(suite: Suite) -> Iterator[str]:
    game, players = suite.game, suite.player_counts[-1]
    contenders = [replace(each, noise=NOISE) for each, games in suite.contenders() if games == suite.games]
    for key, knob in settings_of(game, players).items():
        if knob.provenance is None:
            continue  # a cap, which is the engine's
        for contender in contenders:
            variants = [suite.match(contender, players, {key: value}) for value in _alternatives(knob)]
            if _differs(suite, suite.match(contender, players), list(filter(_playable, variants))):
                break
        else:
            yield f"the setting {key} changes nothing"


def every_parameter_matters(suite: Suite) -> Iterator[str]:
    game, players = suite.game, suite.player_counts[-1]
    tried = set()
    for policy in game.policies:
        if policy.choose in tried:
            continue  # a style of a policy that is already checked
        tried.add(policy.choose)
        baseline = suite.match(contender_of(game, policy.name), players)
        for key, knob in parameters_of(policy).items():
            variants = [
                suite.match(contender_of(game, policy.name, {key: value}), players)
                for value in _alternatives(knob)
            ]
            if not _differs(suite, baseline, variants):
                yield f"the parameter {policy.name}:{key} changes nothing"
