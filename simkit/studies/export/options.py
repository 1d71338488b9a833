from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from simkit.studies.common.flags import Flag, switch
from simkit.studies.common.options import OUT_SPELLINGS, GameArgument, Sources

if TYPE_CHECKING:
    from simkit.inputs.arguments import FilePath

_OUT = Flag("An .xlsx workbook, or else a folder for TOML and CSV files.", "PATH", spellings=OUT_SPELLINGS)


@dataclass(frozen=True)
class Destination(GameArgument):
    out: FilePath = field(metadata={"flag": _OUT})


@dataclass(frozen=True, kw_only=True)
class Options(Destination, Sources):
    """Write a game's settings and tables, to edit and give back with --rules."""

    force: bool = switch("Replace files that exist.")
