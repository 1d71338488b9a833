"""One side in one seat, against sides that are drawn from the rest."""

from collections.abc import Sequence
from dataclasses import replace

from simkit.engine.match import Contender, Match


def can_be_challenged(match: Match) -> bool:
    return bool(match.role_names) and match.game.shuffles_roles and not match.fixed_seats


def the_rest(match: Match, side: int) -> tuple[int, ...]:
    """The roles that it can meet. It meets its own in a game with mirrors, or if there is no other."""
    others = list(match.cast)
    if not match.mirrors:
        others.remove(side)
    return tuple(others) or (side,)


def challenge(match: Match, side: int, field: Sequence[int], policy: Contender | None = None) -> Match:
    """It sits in each seat in turn. Train any learned player first, or it would learn this table anew."""
    usual = match.lineup[0]
    own = replace(policy or usual, label=f"{(policy or usual).label} (challenger)")
    return replace(
        match,
        lineup=(own, *[usual] * (match.players - 1)),
        cast=tuple(field),
        mirrors=match.mirrors or len(field) < match.players - 1,
        draws_roles=True,
        challenger=side,
    )
