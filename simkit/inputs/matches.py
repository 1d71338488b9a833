"""Reads the arguments that every command shares, and makes a Match of them."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from simkit import games
from simkit.engine.match import Match
from simkit.errors import InputError
from simkit.inputs.policies import read_lineup
from simkit.inputs.settings import apply_settings
from simkit.inputs.values import lookup, normal, several, whole_number
from simkit.kit import Game
from simkit.kit.ruleset import Ruleset

Settings: TypeAlias = Mapping[str, Any] | Sequence[str] | str | None
Texts: TypeAlias = Sequence[str] | str | None


def read_game(game: str | Game) -> Game:
    return game if isinstance(game, Game) else games.load(lookup("game", game, games.names()))


def read_match(
    game: str | Game,
    players: int | str | None = None,
    policy: Texts = None,
    settings: Settings = None,
    fixed_seats: bool = False,
    seed: int | str = 0,
) -> Match:
    pairs = _pairs(settings)
    for_policies = {key: value for key, value in pairs if normal(key).startswith("policy.")}
    ruleset = _read_ruleset(read_game(game), players, [pair for pair in pairs if pair[0] not in for_policies])
    lineup = read_lineup(several(policy, "policy") or ["default"], ruleset, for_policies)
    if len(lineup) > ruleset.players:
        raise InputError(f"--policy is given {len(lineup)} times, but there are {ruleset.players} players")
    lineup += lineup[-1:] * (ruleset.players - len(lineup))
    return Match(ruleset, tuple(lineup), bool(fixed_seats), whole_number(seed, "--seed", 0, 2**63 - 1))


def _read_ruleset(game: Game, players: int | str | None, pairs: list[tuple[str, Any]]) -> Ruleset:
    counts = [
        _player_count(game, count)
        for count in (players, *(value for key, value in pairs if normal(key) == "players"))
        if count is not None
    ]
    if len(set(counts)) > 1:
        raise InputError(f"the number of players is given as both {counts[0]} and {counts[-1]}")
    count = counts[0] if counts else game.default_players or game.players[1]
    return apply_settings(Ruleset(game, count), [pair for pair in pairs if normal(pair[0]) != "players"])


def _player_count(game: Game, count: Any) -> int:
    return whole_number(count, f"--players for {game.name}", *game.players)


def _pairs(settings: Settings) -> list[tuple[str, Any]]:
    if isinstance(settings, Mapping):
        return [(str(key), value) for key, value in settings.items()]
    pairs = []
    for text in several(settings, "set"):
        key, equals, value = text.partition("=")
        if not equals:
            raise InputError(f"--set takes KEY=VALUE, not {text!r}")
        pairs.append((key.strip(), value.strip()))
    return pairs
