from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from simkit.studies.common.flags import option, switch
from simkit.studies.common.options import Playing, Practice, Saving, Tolerance, games_option

if TYPE_CHECKING:
    from simkit.inputs.arguments import Count, Texts


@dataclass(frozen=True, kw_only=True)
class Options(Playing, Practice, Tolerance, Saving):
    """Which cards are too strong, too weak or never used?"""

    card: Texts = option("NAME", "Study only this card. Repeat it for more.", repeats=True)
    pairs: bool = switch("Also look for pairs of cards that are worth more together than apart.")
    games: Count = games_option("Games for each card.", "10000, or 50000 with --card")
