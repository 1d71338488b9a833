from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from simkit.studies.common.flags import option
from simkit.studies.common.options import Aims, Playing, Saving, games_option, out_option
from simkit.studies.report import sections

if TYPE_CHECKING:
    from simkit.inputs.arguments import Count, FilePath, Number, Texts


@dataclass(frozen=True, kw_only=True)
class Options(Playing, Aims, Saving):
    """What is off, and how sure are we? Writes a page to read or send."""

    effort: str = option("LEVEL", "quick, standard or deep.", default="standard")
    section: Texts = option("NAME", f"Only these: {', '.join(sections.NAMES)}.", repeats=True)
    pace: Number | None = option("SECONDS", "How long people take for a turn.", usually="the game's")
    games: Count = games_option("Games for one table; a section plays several.", "by --effort")
    out: FilePath | None = out_option("Where to save it.", "results/GAME-report")
