from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from simkit.studies.common.flags import argument, option
from simkit.studies.common.options import GameArgument, Playing, Saving, games_option

if TYPE_CHECKING:
    from simkit.inputs.arguments import Count, FilePath, Whole


@dataclass(frozen=True)
class LogArgument(GameArgument):
    file: FilePath = field(
        metadata=argument("FILE", "The log: a CSV file, a workbook, or an export of BG Stats.")
    )


@dataclass(frozen=True, kw_only=True)
class Options(Playing, LogArgument, Saving):
    """Do real games look like the simulated ones? Reads your log of playtests."""

    players: Whole | None = option(
        "N", "Number of players, where the log does not say.", usually="the game's"
    )
    games: Count = games_option("Games to simulate at each number of players.", "10000")
    version: str | None = option(
        "NAME", "Use the games of this version, or `all`.", usually="the last in the log"
    )
