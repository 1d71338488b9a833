"""The planner: it prices what it holds, and plays the turn that leaves it best placed.

survey.py sets the prices at the start of a turn, outlook.py judges an imagined position by them,
and turn.py searches the placements, takings and raids.
"""

from pathlib import Path

from simkit.games.raiders.planner import styles
from simkit.games.raiders.planner.choose import choose
from simkit.games.raiders.planner.mind import Planner
from simkit.kit import Policy

# Training would trade speed for strength with these, or let a game go on for ever.
_FIXED = ("lag", "breadth", "focus", "trifle", "patience")
_WEIGHTS = ("raiding", "offering", "armouring", "dying")
_DEATHS = ("crew", "strength", "crew_glut", "valkyrie_hope")  # what a valkyrie costs, and promises


def _planner(name: str, help: str, values: dict[str, float], *defining: str) -> Policy:
    pinned = (*_WEIGHTS, *_FIXED, *defining) if values else _FIXED
    return Policy(name, help, choose, Planner, values=values, pinned=pinned, version=2)


POLICIES = (
    Policy(
        "default",
        "Learned where to depart from the advice of `one-turn`, whose parameters it takes.",
        choose,
        Planner,
        pinned=_FIXED,
        version=4,
        learned=Path(__file__).with_name("learned"),
    ),
    _planner("one-turn", "Works towards its best raid or offering, and sees the end coming.", {}),
    _planner("raider", "The planner, keen on battle points and cool on offerings.", styles.RAIDER),
    _planner("offerer", "The planner, keen on offerings.", styles.OFFERER),
    _planner("armourer", "The planner, keen on the armour track.", styles.ARMOURER),
    _planner("valkyrie", "The planner, keen on the valkyrie track.", styles.VALKYRIE, *_DEATHS),
)
