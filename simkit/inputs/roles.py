"""Reads `--role`: who is at the table, in a game with factions or teams."""

from dataclasses import replace
from math import perm

from simkit.engine.match import MAX_SEATINGS, Match
from simkit.errors import InputError
from simkit.inputs.values import lookup


def read_cast(match: Match, given: list[str]) -> Match:
    game, players = match.game, match.players
    if game.roles is None:
        if given:
            raise InputError(f"--role is for games with roles, and {game.name} has none")
        return match
    names = match.ruleset.names(game.roles)
    if given:
        if len(given) != players:
            raise InputError(f"give --role once for each of the {players} players, not {len(given)} times")
        cast = tuple(names.index(lookup(f"role for {game.name}:", each, names)) for each in given)
    else:
        cast = tuple(map(int, game.cast(players))) if game.cast else tuple(range(len(names)))
        if len(cast) < players or not all(0 <= role < len(names) for role in cast):
            raise InputError(
                f"{game.name} must give each of {players} players a role, through `cast` or --role"
            )
    match = replace(match, cast=cast, chosen_roles=bool(given))
    if game.kind == "teams" and (len(cast) > players or len(set(cast)) < 2):
        raise InputError(
            f"a game in teams needs one role for each of the {players} players, in two teams or more"
        )
    is_vast = not match.fixed_seats and game.shuffles_roles and perm(len(cast), players) > 20 * MAX_SEATINGS
    if is_vast or len(match.policy_seatings) * len(match.role_seatings) > MAX_SEATINGS:
        advice = "Choose the roles with --role, give fewer policies, or use --fixed-seats"
        raise InputError(f"this table can be seated in more than {MAX_SEATINGS:,} ways. {advice}")
    return match
