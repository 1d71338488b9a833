"""The planner: it first secures this turn's events and meal, and then does whatever gains.

prices.py values cards, needs.py finds the cheapest way through the turn, and choose.py acts on both.
"""

from simkit.games.survival.planner.choose import choose
from simkit.games.survival.planner.mind import Planner
from simkit.kit import Policy

POLICIES = (
    Policy("default", "Secures the turn, keeps a reserve, and then does whatever gains.", choose, Planner),
    Policy("pacifist", "The planner, but it never attacks.", choose, Planner, values={"aggression": 0}),
    Policy(
        "aggressor",
        "The planner, keen on arms and on any attack.",
        choose,
        Planner,
        values={"aggression": 8, "arms": 4, "fuel": 4, "generosity": 2},
    ),
    Policy(
        "builder",
        "The planner, keen on equipment and strongholds.",
        choose,
        Planner,
        values={"building": 6},
    ),
    Policy(
        "trader",
        "The planner, quick to offer a trade and to accept one.",
        choose,
        Planner,
        values={"haggling": 0, "wariness": 0, "last_wariness": 0, "ruthlessness": 0},
    ),
)
