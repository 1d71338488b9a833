"""Finds the studies. Each is a folder of simkit/studies, and the folder's name is the command's."""

from __future__ import annotations

from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from simkit.studies.common.declaration import Study
    from simkit.studies.common.options import StudyOptions


@cache
def names() -> tuple[str, ...]:
    studies = Path(__file__).parents[1]
    return tuple(sorted(path.parent.name for path in studies.glob("*/options.py") if _is_study(path.parent)))


def _is_study(folder: Path) -> bool:
    return (folder / "study.py").is_file()


def options(name: str) -> type[StudyOptions]:
    """What a study takes. This imports nothing heavy, so it is all that `--help` uses."""
    found: type[StudyOptions] = import_module(f"simkit.studies.{name}.options").Options
    return found


def study(name: str) -> Study[..., Any, Any, Any]:
    found: Study[..., Any, Any, Any] = import_module(f"simkit.studies.{name}.study").STUDY
    return found
