"""The planner: it first secures this turn's events and meal, and then does whatever gains.

prices.py values cards, needs.py finds the cheapest way through the turn, and choose.py acts on both.
"""

from collections.abc import Mapping

from simkit.games.survival.planner import styles
from simkit.games.survival.planner.choose import choose
from simkit.games.survival.planner.mind import Planner
from simkit.kit import Policy


def _planner(name: str, help: str, values: Mapping[str, float], *defining: str) -> Policy:
    """`defining` has what sets a style apart, and whatever training could scale to undo that."""
    pinned = ("aggression", "building", *defining)
    return Policy(name, help, choose, Planner, values=values, pinned=pinned, version=3)


POLICIES = (
    _planner("default", "Secures the turn, keeps a reserve, and then does whatever gains.", {}),
    _planner("pacifist", "The planner, but it never attacks.", styles.PACIFIST),
    _planner(
        "aggressor",
        "The planner, keen on arms and on any attack.",
        styles.AGGRESSOR,
        *("arms", "fuel", "generosity", "haggling", "spite", "kill"),
    ),
    _planner(
        "builder",
        "The planner, keen on equipment and strongholds.",
        styles.BUILDER,
        *("production", "immunity", "stronghold", "protection", "arms"),
    ),
    _planner(
        "trader",
        "The planner, quick to offer a trade and to accept one.",
        styles.TRADER,
        *("haggling", "wariness", "last_wariness", "ruthlessness"),
    ),
)
