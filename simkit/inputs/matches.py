"""Reads the arguments that every command shares, and makes a Match of them."""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeAlias

from simkit.engine.match import Contender, Match
from simkit.errors import InputError
from simkit.inputs.files import layers
from simkit.inputs.paths import path_of
from simkit.inputs.plugins import Catalogue
from simkit.inputs.policies import read_lineup
from simkit.inputs.roles import read_cast
from simkit.inputs.settings import apply_setting
from simkit.inputs.values import normal, several, whole_number
from simkit.kit import Game, Policy
from simkit.kit.ruleset import Ruleset

Settings: TypeAlias = Mapping[str, Any] | Sequence[str] | list[tuple[str, Any]] | str | None
Texts: TypeAlias = Sequence[str] | str | None
Policies: TypeAlias = Sequence[str | Policy] | str | Policy | None
Paths: TypeAlias = Sequence[str | os.PathLike[str]] | str | os.PathLike[str] | None


def catalogue(plugin: Paths) -> Catalogue:
    return Catalogue([path_of(each, "--plugin") for each in several(plugin, "plugin")])


def listed_policies(policy: Policies) -> list[Any]:
    return list(policy) if isinstance(policy, list | tuple) else [policy] * (policy is not None)


def policy_texts(policy: Policies) -> list[str]:
    return several(
        [each.name if isinstance(each, Policy) else each for each in listed_policies(policy)], "policy"
    )


def read_game(game: str | Game, plugin: Paths = None, policy: Policies = None) -> Game:
    """Any Policy object in `policy` joins the game."""
    return catalogue(plugin).game(
        game, [each for each in listed_policies(policy) if isinstance(each, Policy)]
    )


def read_match(
    game: str | Game,
    players: int | str | None = None,
    policy: Policies = None,
    settings: Settings = None,
    fixed_seats: bool = False,
    seed: int | str = 0,
    *,
    rules: Paths = None,
    add: Paths = None,
    plugin: Paths = None,
    role: Texts = None,
    opened: dict[Any, Any] | None = None,
) -> Match:
    found = read_game(game, plugin, policy)
    texts = policy_texts(policy)
    for_rules, for_policies = _sorted_out(settings)
    ruleset, reading = read_rules(found, players, for_rules, rules, add, opened)
    lineup = read_lineup(texts or ["default"], ruleset, for_policies)
    if len(lineup) > ruleset.players:
        raise InputError(f"--policy is given {len(lineup)} times, but there are {ruleset.players} players")
    lineup += lineup[-1:] * (ruleset.players - len(lineup))
    files = tuple(
        (flag, path)
        for flag, paths in (("plugin", plugin), ("rules", rules), ("add", add))
        for path in several(paths, flag)
    )
    number, notes = (
        whole_number(seed, "--seed", 0, 2**63 - 1),
        (*reading.notes(), *_absent(for_rules, ruleset)),
    )
    match = Match(ruleset, tuple(lineup), bool(fixed_seats), number, files=files, file_notes=notes)
    return read_cast(match, several(role, "role"))


def _absent(settings: list[tuple[str, Any]], ruleset: Ruleset) -> list[str]:
    """Not an error, so that one command can serve several numbers of players."""
    return [
        f"{key} does nothing at a table of {ruleset.players}."
        for key, _ in settings
        if (seat := re.search(r"\.seat(\d)\b", key.lower())) and int(seat[1]) > ruleset.players
    ]


def _sorted_out(settings: Settings) -> tuple[list[tuple[str, Any]], dict[str, Any]]:
    """Those for the rules, and those for the policies."""
    pairs = pairs_of(settings)
    for_policies = {key: value for key, value in pairs if normal(key).startswith("policy.")}
    return [(key, value) for key, value in pairs if key not in for_policies], for_policies


def with_plugins(match: Match, plugin: Paths) -> Match:
    """For a match whose game was read beforehand, so that its plug-ins ran only once."""
    return replace(match, files=(*(("plugin", path) for path in several(plugin, "plugin")), *match.files))


def read_contenders(
    game: str | Game,
    players: Any,
    policy: Policies,
    settings: Settings,
    seed: int | str,
    *,
    plugin: Paths = None,
    **files: Any,
) -> tuple[Match, list[Contender]]:
    """Any number of policies, and a match in which every seat plays the first of them."""
    found, texts = read_game(game, plugin, policy), policy_texts(policy)
    for_rules, for_policies = _sorted_out(settings)
    match = with_plugins(read_match(found, players, None, for_rules, False, seed, **files), plugin)
    named = read_lineup(texts or ["default"], match.ruleset, for_policies)
    return replace(match, lineup=(named[0],) * match.players), named[: len(texts)]


def read_rules(
    game: Game,
    players: int | str | None,
    settings: Settings,
    rules: Paths,
    add: Paths,
    opened: dict[Any, Any] | None = None,
) -> tuple[Ruleset, layers.Reading]:
    pairs = pairs_of(settings)
    given = [players, *(value for key, value in pairs if normal(key) == "players")]
    counts = [_player_count(game, count) for count in given if count is not None]
    if len(set(counts)) > 1:
        raise InputError(f"the number of players is given as both {counts[0]} and {counts[-1]}")
    ruleset = Ruleset(game, game.default_players or game.players[1])
    sources = layers.open_all(
        ruleset, several(rules, "rules"), several(add, "add"), {} if opened is None else opened
    )
    if counts or (in_files := layers.player_count(sources)) is not None:
        ruleset = replace(ruleset, players=counts[0] if counts else _player_count(game, in_files))
    ruleset, reading = layers.lay_over(ruleset, sources)
    for key, value in pairs:
        if normal(key) != "players":
            ruleset = apply_setting(ruleset, key, value)
    layers.refuse_unplayable(ruleset, reading)
    return ruleset, reading


def _player_count(game: Game, count: Any) -> int:
    return whole_number(count, f"--players for {game.name}", *game.players)


def pairs_of(settings: Settings, flag: str = "set") -> list[tuple[str, Any]]:
    if isinstance(settings, Mapping):
        return [(str(key), value) for key, value in settings.items()]
    if isinstance(settings, list) and all(isinstance(each, tuple) and len(each) == 2 for each in settings):
        return list(settings)
    pairs = []
    for text in several(settings, flag):
        key, equals, value = text.partition("=")
        if not equals:
            raise InputError(f"--{flag} takes KEY=VALUE, not {text!r}")
        pairs.append((key.strip(), value.strip()))
    return pairs
