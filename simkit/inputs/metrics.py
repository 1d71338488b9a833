"""The metrics that a condition or a sweep can name, beyond the columns of a tally."""

from simkit.engine.columns import Columns
from simkit.engine.match import Match
from simkit.inputs.cards import card_metrics

OF_EVERY_GAME = {
    "length_sd": "standard deviation of the length",
    "decisions": "decisions in a game that have more than one legal move",
    "branching": "legal moves at such a decision",
}
OF_RIVALS = {
    "seat_gap": "share of the wins of the best seat, less that of the worst",
    "margin": "the winner's lead in points",
    "lead_changes": "times that the lead changes hands, from one tenth of a game to the next",
}
_POLICY_FIGURES = ("win_rate", "share", "mean_score")


def by_policy_name(match: Match) -> dict[str, str]:
    """A policy's label changes with its parameters, so its name serves too. It gives the column of each."""
    found: dict[str, str] = {}
    for each in match.contenders:
        for figure in _POLICY_FIGURES:
            found.setdefault(f"policy.{each.policy.name}.{figure}", f"policy.{each.label}.{figure}")
    return found


def other_metrics(match: Match) -> list[str]:
    """A metric of the game's own keeps its name, even if one of these has it too."""
    of_rivals = OF_RIVALS if match.has_rivals else ()
    names = [*OF_EVERY_GAME, *of_rivals, *by_policy_name(match), *card_metrics(match)]
    columns = Columns(match).by_name
    return [name for name in names if name not in columns]


def is_a_rate(name: str) -> bool:
    """Of one of other_metrics()."""
    return name == "seat_gap" or (name.startswith(("cards.", "policy.")) and not name.endswith(".mean_score"))
