from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from simkit.studies.common.flags import option
from simkit.studies.common.options import Playing, Saving, games_option, player_counts_option, policy_option

if TYPE_CHECKING:
    from simkit.inputs.arguments import Count, Number, Policies, Texts, Whole


@dataclass(frozen=True, kw_only=True)
class Options(Playing, Saving):
    """Fit a policy's parameters, and confirm the gain on fresh games."""

    players: Any = player_counts_option("Numbers of players to train at.")
    policy: Policies = policy_option("The policy to train, with its starting values.", "default")
    against: Policies = policy_option(
        "An opponent; repeat it for more. `self` is the trainee.", "default, self"
    )
    pin: Texts = option("PARAMETER", "Leave this parameter as it is.", repeats=True)
    games: Count = games_option("Games to train on; a fifth as many more confirm the result.", "500000")
    generations: Whole = option("N", "Rounds of 32 candidates.", default=40)
    step: Number = option("PART", "How far from each value to look at first.", default=0.3)
