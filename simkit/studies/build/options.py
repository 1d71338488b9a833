from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from simkit.studies.common.flags import option
from simkit.studies.common.options import Playing, Saving, Tolerance, games_option

if TYPE_CHECKING:
    from simkit.inputs.arguments import Count


@dataclass(frozen=True, kw_only=True)
class Options(Playing, Tolerance, Saving):
    """What is the best legal deck or team against the game's own, and does it break the game?"""

    side: str | None = option("NAME", "Build only from this side's list, and under its rules.")
    candidates: Count = option(
        "N", "Decks to try, and half as many again for an answer to the best.", usually="400"
    )
    games: Count = games_option("Fresh games for the best deck. A candidate gets a fiftieth.", "20000")
