"""Reads the arguments that every command shares, and makes a Match of them."""

import re
from dataclasses import dataclass, field, replace
from typing import Any

from simkit.engine.match import Contender, Match
from simkit.engine.ruleset import Ruleset
from simkit.errors import InputError, blaming
from simkit.inputs.arguments import Paths, Policies, Settings, Texts
from simkit.inputs.deck_lists import notes_on_lists
from simkit.inputs.files import layers
from simkit.inputs.plugins import Catalogue
from simkit.inputs.policies import read_lineup
from simkit.inputs.roles import read_cast
from simkit.inputs.settings import Setting, apply_setting, read_settings
from simkit.inputs.values import normal, several, whole_number
from simkit.kit import Game, Policy
from simkit.kit.internal.paths import path_of
from simkit.stepping.python_policy import is_a_python_player, python_policy


@dataclass(frozen=True)
class MatchInputs:
    """The options that a match is made from. All but the game are as the user gave them."""

    game: Game  # from read_game(), so that the plug-ins run once however many matches are made
    players: int | str | None = None
    policy: Policies = None
    settings: Settings | list[Setting] = None
    fixed_seats: bool = False
    seed: int | str = 0
    rules: Paths = None
    add: Paths = None
    plugin: Paths = None
    role: Texts = None
    opened: dict[Any, Any] = field(default_factory=dict)  # the rule files read so far, which copies share


def catalogue(plugin: Paths) -> Catalogue:
    with blaming("plugin"):
        return Catalogue([path_of(each, "--plugin") for each in several(plugin, "plugin")])


def files_given(inputs: MatchInputs) -> tuple[tuple[str, str], ...]:
    """The flag and the path of each."""
    return tuple(
        (flag, path)
        for flag, paths in (("plugin", inputs.plugin), ("rules", inputs.rules), ("add", inputs.add))
        for path in several(paths, flag)
    )


def listed_policies(policy: Policies) -> list[Any]:
    if policy is None:
        return []
    given = list(policy) if isinstance(policy, list | tuple) else [policy]
    return [python_policy(each) if is_a_python_player(each) else each for each in given]


def policy_texts(policy: Policies) -> list[str]:
    names = [each.name if isinstance(each, Policy) else each for each in listed_policies(policy)]
    return several(names, "policy")


def read_game(game: str | Game, plugin: Paths = None, policy: Policies = None) -> Game:
    """Any Policy object in `policy` joins the game."""
    objects = [each for each in listed_policies(policy) if isinstance(each, Policy)]
    with blaming("game"):
        return catalogue(plugin).game(game, objects)


def read_match(
    game: str | Game,
    players: int | str | None = None,
    policy: Policies = None,
    settings: Settings = None,
    **others: Any,
) -> Match:
    """For a caller that wants only one match. `others` are any other fields of MatchInputs."""
    found = read_game(game, others.get("plugin"), policy)
    return match_of(MatchInputs(found, players, policy, settings, **others))


def match_of(inputs: MatchInputs) -> Match:
    texts = policy_texts(inputs.policy)
    for_rules, for_policies = _sorted_out(inputs.settings)
    ruleset, reading = read_rules(replace(inputs, settings=for_rules))

    lineup = read_lineup(texts or ["default"], ruleset, for_policies)
    if len(lineup) > ruleset.players:
        message = f"--policy is given {len(lineup)} times, but the table has only {ruleset.players}"
        raise InputError(message, key="policy")
    while len(lineup) < ruleset.players:
        lineup.append(lineup[-1])

    files = files_given(inputs)
    with blaming("seed"):
        number = whole_number(inputs.seed, "--seed", 0, 2**63 - 1)
    notes = (*reading.notes(), *_for_absent_seats(for_rules, ruleset), *notes_on_lists(ruleset))
    match = Match(ruleset, tuple(lineup), bool(inputs.fixed_seats), number, files=files, file_notes=notes)
    with blaming("role"):
        return read_cast(match, several(inputs.role, "role"))


def _for_absent_seats(settings: list[Setting], ruleset: Ruleset) -> list[str]:
    """Notes and not errors, so that one command can serve several numbers of players."""
    notes = []
    for setting in settings:
        seat = re.search(r"\.seat(\d)\b", setting.key.lower())
        if seat and int(seat[1]) > ruleset.players:
            notes.append(f"{setting.key} does nothing at a table of {ruleset.players}.")
    return notes


def _sorted_out(settings: Settings | list[Setting]) -> tuple[list[Setting], list[Setting]]:
    """Those for the rules, and those for the policies."""
    for_rules, for_policies = [], []
    for setting in read_settings(settings):
        if normal(setting.key).startswith("policy."):
            for_policies.append(setting)
        else:
            for_rules.append(setting)
    return for_rules, for_policies


def contenders_of(inputs: MatchInputs) -> tuple[Match, list[Contender]]:
    """A match in which every seat plays the first policy, and all the policies that were named."""
    texts = policy_texts(inputs.policy)
    for_rules, for_policies = _sorted_out(inputs.settings)
    match = match_of(replace(inputs, policy=None, settings=for_rules))
    named = read_lineup(texts or ["default"], match.ruleset, for_policies)
    return replace(match, lineup=(named[0],) * match.players), named[: len(texts)]


def uniform_match_of(inputs: MatchInputs, command: str) -> Match:
    """For a command in which every seat must play the same policy."""
    match, named = contenders_of(inputs)
    if len(named) > 1:
        raise InputError(f"{command} takes one --policy, which every seat plays", key="policy")
    return match


def read_rules(inputs: MatchInputs) -> tuple[Ruleset, layers.Reading]:
    """The game's own rules, with the rule files laid over them and the settings over those."""
    game, given = inputs.game, read_settings(inputs.settings)
    count = _given_player_count(game, inputs.players, given)
    ruleset = Ruleset(game, game.default_players or game.players[1])
    rule_files, added_files = several(inputs.rules, "rules"), several(inputs.add, "add")
    with blaming(_only_one_given({"rules": rule_files, "add": added_files})):
        sources = layers.open_all(ruleset, rule_files, added_files, inputs.opened)
        if count is None and (in_files := layers.player_count(sources)) is not None:
            count = _player_count(game, in_files)
        if count is not None:
            ruleset = replace(ruleset, players=count)
        ruleset, reading = layers.lay_over(ruleset, sources)
    for key, value, option in given:
        if normal(key) != "players":
            with blaming(option):
                ruleset = apply_setting(ruleset, key, value, f"--{option} ")
    options = {"rules": rule_files, "add": added_files, **{each.option: [each.key] for each in given}}
    with blaming(_only_one_given(options)):
        layers.refuse_unplayable(ruleset, reading)
    return ruleset, reading


def _only_one_given(options: dict[str, list[str]]) -> str | None:
    """Where several options made the rules together, a fault is not pinned on any one."""
    given = [name for name, values in options.items() if values]
    return given[0] if len(given) == 1 else None


def _given_player_count(game: Game, players: int | str | None, settings: list[Setting]) -> int | None:
    counts = []
    for key, value, option in [Setting("players", players, "players"), *settings]:
        if normal(key) == "players" and value is not None:
            with blaming(option):
                counts.append(_player_count(game, value))
    if len(set(counts)) > 1:
        message = f"the number of players is given as both {counts[0]} and {counts[-1]}"
        raise InputError(message, key="players")
    return counts[0] if counts else None


def _player_count(game: Game, count: Any) -> int:
    return whole_number(count, f"--players for {game.name}", *game.players)
