from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from simkit.studies.common.flags import option, switch
from simkit.studies.common.options import KeepingGames, Lineup, Requirements

if TYPE_CHECKING:
    from simkit.inputs.arguments import Number


@dataclass(frozen=True, kw_only=True)
class Options(Lineup, Requirements, KeepingGames):
    """Who wins, by seat and by policy, and how long does it take?

    On Ctrl-C it raises Interrupted, whose `result` covers the games finished.
    """

    precision: Number | None = option(
        "POINTS", "Play until every win rate is known this closely; --games is then a limit."
    )
    until_decided: bool = switch(
        "Play until no verdict is undecided; --games is then a limit, 10M by default."
    )
