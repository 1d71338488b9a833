from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from simkit.studies.common.flags import argument, switch
from simkit.studies.common.options import Sharding, StudyOptions, Where, out_option

if TYPE_CHECKING:
    from simkit.inputs.arguments import FilePath


@dataclass(frozen=True)
class FileArgument(StudyOptions):
    file: FilePath = field(
        metadata=argument("FILE", "The experiment's TOML file, or a manifest.json or its folder.")
    )


@dataclass(frozen=True, kw_only=True)
class Options(FileArgument, Where, Sharding):
    """Run a TOML file of steps, or repeat one from its manifest.json."""

    dry_run: bool = switch("Check the file, and give the cells, games and estimated time.")
    out: FilePath | None = out_option("Where to save it.", "results/NAME")
