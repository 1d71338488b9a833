"""Who beats whom among policies, from how each does alone at a table of each other."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import Literal, TypeAlias

Pair: TypeAlias = tuple[str, str]  # the lone policy, and the table's
Edges: TypeAlias = Mapping[Pair, tuple[float, float] | None]  # the bounds of its share, less the fair one


@dataclass(frozen=True)
class Dominance:
    word: Literal["dominant", "none", "undecided"]
    policy: str | None = None


def _gains(edges: Edges, pair: Pair, tolerance: float) -> bool | None:
    """Whether the lone player is ahead by more than the tolerance, if that is known."""
    bounds = edges[pair]
    if bounds is None or bounds[0] <= tolerance < bounds[1]:
        return None
    return bounds[0] > tolerance


def beats(edges: Edges, one: str, other: str, tolerance: float) -> bool | None:
    """It gains at the other's table, and the other does not gain at its. None if that is not known."""
    there, here = _gains(edges, (one, other), tolerance), _gains(edges, (other, one), tolerance)
    if there is False or here is True:
        return False
    return None if there is None or here is None else True


def victories(edges: Edges, policies: Sequence[str], tolerance: float) -> list[Pair]:
    return [(one, other) for one, other in permutations(policies, 2) if beats(edges, one, other, tolerance)]


def dominance(edges: Edges, policies: Sequence[str], tolerance: float) -> Dominance:
    """A policy is dominant if it beats every other."""
    found = {
        one: {beats(edges, one, other, tolerance) for other in policies if other != one} for one in policies
    }
    for policy, results in found.items():
        if results == {True}:
            return Dominance("dominant", policy)
    return Dominance("none" if all(False in results for results in found.values()) else "undecided")


def cycles(won: Sequence[Pair]) -> list[list[str]]:
    """The shortest cycle through each victory, each once. Every policy in one beats the next."""
    found: dict[frozenset[str], list[str]] = {}
    for first, second in won:
        paths, reached = [[first, second]], {second}
        for path in paths:
            if (path[-1], first) in won:
                found.setdefault(frozenset(path), path)
                break
            onward = [other for one, other in won if one == path[-1] and other not in reached]
            reached.update(onward)
            paths += [[*path, other] for other in onward]
    return sorted(found.values(), key=len)
