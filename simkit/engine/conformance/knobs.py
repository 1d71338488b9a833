"""Checks that nothing a user can set is dead, and that the ends of each range can be played."""

from collections.abc import Iterator
from dataclasses import replace

from simkit.engine.builtin_policies import contender_of
from simkit.engine.conformance.play import same
from simkit.engine.conformance.suite import NOISE, Suite
from simkit.engine.match import Match
from simkit.kit.policy import parameters_of
from simkit.kit.ruleset import Ruleset
from simkit.kit.settings import Knob, Value
from simkit.kit.tables import tables_of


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
        usual = suite.play(suite.simulator(baseline), 0, games)
        changed = (not same(usual, suite.play(suite.simulator(variant), 0, games)) for variant in variants)
        if any(list(changed) if games < suite.games else changed):
            return True
    return False


def _changes(ruleset: Ruleset) -> Iterator[tuple[str, list[dict[str, Value]]]]:
    """Ways to change each setting, and each column of each table: in one row, or in all."""
    for key, knob in ruleset.knobs.items():
        if knob.provenance is not None:  # the caps are the engine's
            yield key, [{key: value} for value in _alternatives(knob)]
    for name, table in tables_of(ruleset.game.rules).items():
        rows = ruleset.names(name)
        for column, knob in table.knobs.items():
            filled = [str(row["name"]) for row in ruleset.rows(name) if row[column] != knob.default]
            changes = [
                {f"{name}.{row}.{column}": value for row in chosen}
                for chosen in (filled[:1] or rows[:1], rows[-1:], rows)
                for value in _alternatives(knob)
            ]
            yield f"{name}.{column}", changes


def every_setting_matters(suite: Suite) -> Iterator[str]:
    players = suite.player_counts[-1]
    contenders = [replace(each, noise=NOISE) for each, games in suite.contenders() if games == suite.games]
    for key, changes in _changes(suite.ruleset(players)):
        for contender in contenders:
            variants = [suite.match(contender, players, change) for change in changes]
            if _differs(
                suite,
                suite.match(contender, players),
                [each for each in variants if each.ruleset.is_playable()],
            ):
                break
        else:
            yield f"the setting {key} changes nothing"


def every_parameter_matters(suite: Suite) -> Iterator[str]:
    tried = set()
    for policy in suite.game.policies:
        if policy.choose in tried or (suite.only is not None and policy.name not in suite.only):
            continue  # a style of a policy that is already checked
        tried.add(policy.choose)
        usual = contender_of(suite.game, policy.name)
        for key, knob in parameters_of(policy).items():
            others = [contender_of(suite.game, policy.name, {key: value}) for value in _alternatives(knob)]
            if not any(
                _differs(suite, suite.match(usual, players), [suite.match(each, players) for each in others])
                for players in reversed(suite.player_counts)
            ):
                yield f"the parameter {policy.name}:{key} changes nothing"
