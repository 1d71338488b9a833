"""Reads `--role`: who is at the table, in a game with factions or teams."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations, product

from simkit.engine.match import MAX_SEATINGS, Match
from simkit.errors import InputError
from simkit.inputs.values import lookup
from simkit.kit.records import MAX_ROLES
from simkit.kit.tables import name_order

MOST_LISTED = 24  # ways to seat the roles, which a deal is played in. With more, each deal draws its own.


def read_cast(match: Match, given: list[str]) -> Match:
    game, players = match.game, match.players
    if game.roles is None:
        if given:
            raise InputError(f"--role is for games with roles, and {game.name} has none")
        return match
    names = match.role_names
    if len(names) > MAX_ROLES:
        raise InputError(f"{game.name} has {len(names)} roles, and the limit is {MAX_ROLES}")
    if given:
        if len(given) != players:
            raise InputError(f"give --role once for each of the {players} players, not {len(given)} times")
        cast = tuple(role_named(match, each) for each in given)
        if game.mirrors is False and len(set(cast)) < players:
            raise InputError(f"in {game.name}, two seats cannot take the same role")
    else:
        cast = _usual_cast(match)
    if game.kind == "teams" and (len(cast) > players or len(set(cast)) < 2):
        raise InputError(
            f"a game in teams needs one role for each of the {players} players, in two teams or more"
        )
    mirrors = bool(game.mirrors and not given and not game.cast)
    return replace(with_cast(match, cast, mirrors), chosen_roles=bool(given))


def role_named(match: Match, name: str) -> int:
    return match.role_names.index(lookup(f"role for {match.game.name}:", name, match.role_names))


def _usual_cast(match: Match) -> tuple[int, ...]:
    game, names = match.game, match.role_names
    if game.cast:
        given = game.cast(match.players)
        cast = [role_named(match, each) if isinstance(each, str) else int(each) for each in given]
    elif isinstance(game.roles, str):  # by name, so that the order of a sheet changes no game
        cast = sorted(range(len(names)), key=lambda role: name_order(names[role]))
    else:
        cast = list(range(len(names)))
    needed = 1 if game.mirrors and not game.cast else match.players
    if len(cast) < needed and not game.cast:
        source = f"the table {game.roles.partition('.')[0]}" if isinstance(game.roles, str) else "`roles`"
        raise InputError(
            f"{source} has {len(cast)} of the {needed} sides that {match.players} players need. To let seats"
            f" share one, give {game.name} mirrors=True, a `cast` or --role"
        )
    if len(cast) < needed or not all(0 <= role < len(names) for role in cast):
        raise InputError(
            f"{game.name} must give each of {match.players} players a role, through `cast` or --role"
        )
    return tuple(cast)


def with_cast(match: Match, cast: Sequence[int], mirrors: bool = False) -> Match:
    """The same match with these roles to choose from. With `mirrors`, two seats may take the same."""
    is_shuffled = not match.fixed_seats and match.game.shuffles_roles
    draws_roles = is_shuffled and _has_many_seatings(cast, match.players, mirrors)
    match = replace(match, cast=tuple(cast), mirrors=mirrors, draws_roles=draws_roles)
    if len(match.policy_seatings) * len(match.role_seatings) > MAX_SEATINGS:
        advice = "Choose the roles with --role, give fewer policies, or use --fixed-seats"
        raise InputError(f"this table can be seated in more than {MAX_SEATINGS:,} ways. {advice}")
    return match


def _has_many_seatings(cast: Sequence[int], players: int, mirrors: bool) -> bool:
    seen = set()
    for seating in product(cast, repeat=players) if mirrors else permutations(cast, players):
        seen.add(seating)
        if len(seen) > MOST_LISTED:
            return True
    return False
