"""Checks that nothing a user can set is dead, and that the ends of each range can be played."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from simkit.engine.conformance.play import same
from simkit.engine.conformance.suite import NOISE, Suite
from simkit.engine.match import Match
from simkit.engine.naming import write_cards
from simkit.engine.ruleset import Ruleset
from simkit.kit import Policy
from simkit.kit.board_sheets import boards_of, coordinate_columns
from simkit.kit.policy import parameters_of
from simkit.kit.records import MAX_SEATS
from simkit.kit.settings import Knob, Value
from simkit.kit.starting_places import starts_of
from simkit.kit.tables import Table, tables_of

_MOST_CARDS_TRIED = 16
_WAIVER = '; if it matters only rarely, give the game rarely_matter=("{}",)'


def _alternatives(knob: Knob, ruleset: Ruleset) -> list[Value]:
    default = knob.default
    if knob.holds is not None:
        last = range(len(ruleset.names(knob.holds)))[-_MOST_CARDS_TRIED:]
        return [write_cards(knob, cards, ruleset) for cards in ([], *([card] for card in last))]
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


def _differs(suite: Suite, baseline: Match, variants: list[Match], is_brief: bool) -> bool:
    """Every variant plays a few games, to find crashes; more are played only until one differs."""
    rounds = [suite.games] if is_brief else [max(1, suite.games // 50), suite.games, 10 * suite.games]
    for games in rounds:
        usual = suite.play(suite.simulator(baseline), 0, games)
        changed = (not same(usual, suite.play(suite.simulator(variant), 0, games)) for variant in variants)
        if any(list(changed) if games < suite.games else changed):
            return True
    return False


def _changes(ruleset: Ruleset) -> Iterator[tuple[str, list[dict[str, Value]]]]:
    """Ways to change each setting, and each column of each table: in one row, or in all."""
    for key, knob in ruleset.knobs.items():
        if knob.provenance is not None:  # the caps are the engine's
            yield key, [{key: value} for value in _alternatives(knob, ruleset)]
    for name, table in tables_of(ruleset.game.rules).items():
        rows = ruleset.names(name)
        for column, knob in table.knobs.items():
            if column in _of_the_kit(ruleset, table):
                continue
            filled = [str(row["name"]) for row in ruleset.rows(name) if row[column] != knob.default]
            changes = [
                {f"{name}.{row}.{column}": value for row in chosen}
                for chosen in (filled[:1] or rows[:1], rows[-1:], rows)
                for value in _alternatives(knob, ruleset)
            ]
            yield f"{name}.{column}", changes


def _of_the_kit(ruleset: Ruleset, table: Table) -> list[str | None]:
    """The columns that the kit reads, few of whose values make a board."""
    if table.name not in boards_of(ruleset.game.rules):
        return []
    starts = starts_of(ruleset.game.state).values()
    of_starts = [each.column_for(players) for each in starts for players in range(1, MAX_SEATS + 1)]
    return [*coordinate_columns(table.record), *of_starts]


def _is_waived(suite: Suite, key: str) -> bool:
    """The name of a setting covers all its parts."""
    return any(key == name or key.startswith(f"{name}.") for name in suite.game.rarely_matter)


def _companions(knobs: Mapping[str, Knob], key: str, ruleset: Ruleset) -> Iterator[dict[str, Value]]:
    """No other change, and then one other at a time, since a value may matter only beside another."""
    yield {}
    for other, knob in knobs.items():
        if other != key and not knob.names_policy:
            alternatives = _alternatives(knob, ruleset)
            for value in dict.fromkeys((*alternatives[:2], *alternatives[-1:])):
                yield {other: value}


def every_setting_matters(suite: Suite) -> Iterator[str]:
    tried: dict[str, bool] = {}
    for players in reversed(suite.player_counts):
        for key, changes in _changes(suite.ruleset(players)):
            if not tried.get(key):
                tried[key] = _setting_matters(suite, players, key, changes)
    for key, matters in tried.items():
        if not matters and not _is_waived(suite, key):
            yield f"the setting {key} changes nothing{_WAIVER.format(key)}"


def _setting_matters(suite: Suite, players: int, key: str, changes: list[dict[str, Value]]) -> bool:
    contenders = [replace(each, noise=NOISE) for each, games in suite.contenders() if games == suite.games]
    ruleset = suite.ruleset(players)
    own = {name: knob for name, knob in ruleset.knobs.items() if knob.provenance is not None}
    for beside in _companions(own, key, ruleset):
        for contender in contenders:
            baseline = suite.match(contender, players, beside)
            variants = [suite.match(contender, players, beside | change) for change in changes]
            playable = [each for each in variants if each.ruleset.is_playable()]
            if baseline.ruleset.is_playable() and _differs(suite, baseline, playable, is_brief=bool(beside)):
                return True
    return False


def every_parameter_matters(suite: Suite) -> Iterator[str]:
    tried = set()
    for policy in suite.game.policies:
        if policy.choose in tried or (suite.only is not None and policy.name not in suite.only):
            continue  # a style of a policy that is already checked
        tried.add(policy.choose)
        for key in parameters_of(policy):
            name = f"{policy.name}:{key}"
            if not _parameter_matters(suite, policy, key) and not _is_waived(suite, name):
                yield f"the parameter {name} changes nothing{_WAIVER.format(name)}"


def _parameter_matters(suite: Suite, policy: Policy, key: str) -> bool:
    knobs = parameters_of(policy)
    for beside in _companions(knobs, key, suite.base):
        usual = suite.hand_written(policy.name, beside)
        values = _alternatives(knobs[key], suite.base)
        others = [suite.hand_written(policy.name, beside | {key: value}) for value in values]
        for players in reversed(suite.player_counts):
            variants = [suite.match(each, players) for each in others]
            if _differs(suite, suite.match(usual, players), variants, is_brief=bool(beside)):
                return True
    return False
