from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from simkit.studies.common.flags import argument, option
from simkit.studies.common.options import StudyOptions, out_option

if TYPE_CHECKING:
    from simkit.inputs.arguments import FilePath, Texts


@dataclass(frozen=True)
class FolderArgument(StudyOptions):
    folder: FilePath = field(metadata=argument("DIR", "The folder that a study saved its result in."))


@dataclass(frozen=True, kw_only=True)
class Options(FolderArgument):
    """Redraw a saved result's figures for a paper, without playing.

    The figures have no title or footer, since a caption takes their place.
    """

    figure: Texts = option("NAME", "Draw only this one. Repeat it for more.", repeats=True)
    format: Texts = option("KIND", "pdf, svg, png or eps.", repeats=True, usually="pdf")
    style: Texts = option("STYLE", "A Matplotlib style, or an .mplstyle file.", repeats=True)
    width: str = option("LENGTH", "How wide each figure is, in mm, cm, in or pt.", default="170mm")
    out: FilePath | None = out_option("Where to put them.", "DIR/figures")
