"""Would a verdict hold under other play? It looks at which way each share moves between two tables."""

from collections.abc import Mapping
from typing import NamedTuple

from simkit.stats.intervals import Estimate, gap_of
from simkit.stats.verdict import surely_outside


class Shift(NamedTuple):
    """A share that is clearly not the same at the two tables."""

    name: str
    now: float
    other: float  # at the other table
    overturns: bool  # the verdict would not stand if the share went where it points


def shift_of(
    word: str,
    now: Mapping[str, Estimate],
    other: Mapping[str, Estimate],
    steps: float,
    fair: float,
    tolerance: float,
) -> Shift | None:
    """The shift that matters most, if any share clearly moves.

    Each such share is taken to go `steps` times the way from the other table's to its own. So -1 takes it to
    the other table's, and 2 carries a trend on for twice as far again.
    """
    moved, expected = {}, {}
    for name, share in now.items():
        if share.value is None:
            continue
        step = gap_of(share, other.get(name, Estimate(None)))
        is_clear = step.bounds is not None and (step.bounds[0] > 0 or step.bounds[1] < 0)
        if is_clear:
            moved[name] = step.number
        expected[name] = share.value + steps * moved.get(name, 0.0)

    def side(share: float) -> int:
        return (share > fair + tolerance) - (share < fair - tolerance)

    crossing = [name for name in moved if side(expected[name]) != side(now[name].number)]
    if word == "imbalanced":
        # It stands while any share that is surely outside the band stays there.
        outside = [name for name in expected if _is_surely_outside(now[name], fair, tolerance)]
        crossing = outside if all(name in crossing for name in outside) else []
    if word == "undecided":
        crossing = []
    if not moved:
        return None
    name = max(crossing or moved, key=lambda each: abs(moved[each]))
    return Shift(name, now[name].number, other[name].number, bool(crossing))


def _is_surely_outside(share: Estimate, fair: float, tolerance: float) -> bool:
    return share.bounds is not None and bool(surely_outside([share.bounds], fair, tolerance))
