from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from simkit.studies.common.flags import option
from simkit.studies.common.options import Playing, Saving, games_option, policy_option

if TYPE_CHECKING:
    from simkit.inputs.arguments import Count, Policies


@dataclass(frozen=True, kw_only=True)
class Options(Playing, Saving):
    """Train a player from the rules alone, and try it on fresh games against every other policy."""

    policy: Policies = policy_option("A bot to build on, or a saved player to go on from.", "none")
    against: Policies = policy_option(
        "A policy to try it against. Repeat it for more.", "each of the game's, random and a small search"
    )
    decisions: Count = option("N", "Decisions to practise, such as 5e7 or 50M.", usually="16M")
    games: Count = games_option("Games to practise, in place of --decisions.", "as many as those take")
