from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from simkit.studies.common.flags import option, switch
from simkit.studies.common.options import Playing, Saving, Tolerance, games_option, policy_option

if TYPE_CHECKING:
    from simkit.inputs.arguments import Count, Policies, Wholes


@dataclass(frozen=True, kw_only=True)
class Options(Playing, Tolerance, Saving):
    """Is one strategy dominant? Plays each alone at a table of each other."""

    policy: Policies = policy_option("Repeat it for each policy that takes part.", "the game's styles")
    games: Count = games_option("Games for each pairing or rung.", "20000")
    ladder: bool = switch("Is it just luck? Plays ever stronger policies against default.")
    iterations: Wholes = option("N,N,...", "The ladder's budgets for search.", usually="32,64,128")
    search_games: Count = option("N", "Games for each of those budgets.", usually="fewer in a longer game")
