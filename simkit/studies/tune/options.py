from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from simkit.studies.common.flags import option
from simkit.studies.common.options import (
    Aims,
    Grid,
    Playing,
    Saving,
    games_option,
    player_counts_option,
    policy_option,
)

if TYPE_CHECKING:
    from simkit.inputs.arguments import Count, Texts


@dataclass(frozen=True, kw_only=True)
class Options(Grid, Playing, Aims, Saving):
    """Find the smallest change to the rules that meets some goals."""

    goal: Texts = option("CONDITION", "fair-seats, or a range such as length=45..50.", repeats=True)
    confirm_with: Texts = policy_option("Check the answer under this too.", "a noisy one, and a style")
    players: Any = player_counts_option("The goals must hold at each of these numbers of players.")
    games: Count = games_option("Games to confirm each finalist with.", "40000")
