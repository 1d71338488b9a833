"""The planner: it prices what it holds, and plays the turn that leaves it best placed.

survey.py sets the prices at the start of a turn, outlook.py judges an imagined position by them,
and turn.py searches the placements, takings and raids.
"""

from simkit.games.raiders.planner.choose import choose
from simkit.games.raiders.planner.mind import Planner
from simkit.kit import Policy

POLICIES = (
    Policy("default", "Works towards its best raid or offering, and sees the end coming.", choose, Planner),
    Policy(
        "raider",
        "The planner, keen on battle points and cool on offerings.",
        choose,
        Planner,
        values={"raiding": 1.4, "offering": 0.5},
    ),
    Policy("offerer", "The planner, keen on offerings.", choose, Planner, values={"offering": 1.7}),
    Policy("armourer", "The planner, keen on the armour track.", choose, Planner, values={"armouring": 3.0}),
    Policy("valkyrie", "The planner, keen on the valkyrie track.", choose, Planner, values={"dying": 2.2}),
)
