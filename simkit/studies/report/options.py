from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from simkit.studies.common.flags import option
from simkit.studies.common.options import Aims, Playing, Practice, Saving, games_option, out_option
from simkit.studies.report import sections

if TYPE_CHECKING:
    from simkit.inputs.arguments import Count, FilePath, Number, Texts


@dataclass(frozen=True, kw_only=True)
class Options(Playing, Practice, Aims, Saving):
    """What is wrong, how sure is that, and what should change? Writes a page to read or send."""

    effort: str = option("LEVEL", "quick, standard or deep.", default="standard")
    section: Texts = option("NAME", f"Only these: {', '.join(sections.NAMES)}.", repeats=True)
    pace: Number | None = option("SECONDS", "How long people take for a turn.", usually="the game's")
    games: Count = games_option("Games for one table; a section plays several.", "by --effort")
    decisions: Count = option("N", "Decisions that each learned player practises.", usually="by --effort")
    out: FilePath | None = out_option("Where to save it.", "results/GAME-report")
