"""The flags of `simkit studio`, which are the arguments of serving.studio()."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from simkit.studies.common.flags import argument, option, switch
from simkit.studies.common.options import Plugins, out_option

if TYPE_CHECKING:
    from simkit.inputs.arguments import FilePath, GameOrName, Paths, Whole


@dataclass(frozen=True)
class OptionalGame:
    game: GameOrName | None = field(
        default=None, metadata=argument("[GAME]", "The game to open, by name or as a kit.Game.")
    )


@dataclass(frozen=True, kw_only=True)
class Options(OptionalGame, Plugins):
    """Open a page in your browser, to play a game, try a change, and check the bots against playtests."""

    rules: Paths = option("PATH", "A workbook, folder, TOML or CSV file for GAME.", repeats=True)
    port: Whole = option("N", "The port to listen on, on this machine only.", default=0)
    no_browser: bool = switch("Print the address, and open no browser.")
    out: FilePath | None = out_option("The folder for its games, uploads and results.", "results")
