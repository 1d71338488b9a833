from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from simkit.studies.common.flags import argument
from simkit.studies.common.options import StudyOptions, Where

if TYPE_CHECKING:
    from simkit.inputs.arguments import FilePath


@dataclass(frozen=True)
class FolderArgument(StudyOptions):
    folder: FilePath = field(metadata=argument("DIR", "The --out that every shard was given."))


@dataclass(frozen=True, kw_only=True)
class Options(FolderArgument, Where):
    """Put the shards in a folder together, and save there the result that one run would have given."""
