from __future__ import annotations

from dataclasses import dataclass

from simkit.studies.common.flags import switch
from simkit.studies.common.options import KeepingGames, Lineup, Precision, Requirements, Sharding


@dataclass(frozen=True, kw_only=True)
class Options(Precision, Lineup, Requirements, KeepingGames, Sharding):
    """Who wins, by seat and by policy, and how long does it take?

    On Ctrl-C it raises Interrupted, whose `result` covers the games finished.
    """

    until_decided: bool = switch(
        "Play until no verdict is undecided; --games is then a limit, 10M by default."
    )
