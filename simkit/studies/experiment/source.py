"""Where an experiment comes from: its TOML file, or the manifest of an earlier run."""

import os
import platform
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath
from typing import Any, cast

from simkit.engine.identity import digest
from simkit.inputs import experiments
from simkit.kit.internal import paths
from simkit.studies.common.summary import PlayedSummary
from simkit.studies.experiment.copies import Packed
from simkit.studies.experiment.summary import Manifest

MANIFEST = "manifest.json"
_RECORDED = ("game", "players", "games", "seed", "lineup", "settings_given", "versions")


@dataclass(frozen=True)
class Source:
    path: Path
    name: str
    content: dict[str, Any]
    folder: Path  # where its relative paths start
    earlier: Manifest | None


def read_source(path: Path) -> Source:
    if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        path /= MANIFEST
    if path.suffix.lower() != ".json":
        return Source(
            path, path.stem, experiments.read_experiment(path), _shortest(path.parent.resolve()), None
        )
    earlier = cast(Manifest, experiments.read_manifest(path))
    name = f"{path.absolute().parent.name}-repeat"
    return Source(path, name, earlier["experiment"], _among_the_copies(earlier["folder"]), earlier)


def _shortest(folder: Path) -> Path:
    """A step's notes name files by this path, and are saved."""
    return folder.relative_to(Path.cwd()) if folder.is_relative_to(Path.cwd()) else folder


def _among_the_copies(folder: str) -> Path:
    """Older manifests hold the author's whole path, which may be one of Windows."""
    on_windows = PureWindowsPath(folder)
    return Path("/", *on_windows.parts[1:]) if on_windows.drive else Path("/", folder)


@contextmanager
def reading_files_of(source: Source) -> Iterator[paths.Origin]:
    """Inside the block, a step's files are those beside the experiment, or the copies in its manifest."""
    origin = paths.Origin(source.folder)
    with ExitStack() as stack:
        if source.earlier:
            origin.mirror = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="simkit-"))).resolve()
            paths.unpack(source.earlier["files"], origin.mirror)
        stack.enter_context(paths.starting_at(origin))
        yield origin


def runs_in(value: object) -> list[PlayedSummary]:
    """Every part of a study's summary that has a digest of its games."""
    if isinstance(value, dict) and "command" in value and "digest" in value:
        return [cast(PlayedSummary, value)]
    if isinstance(value, dict):
        return runs_in(list(value.values()))
    if isinstance(value, list):
        return [run for each in value for run in runs_in(each)]
    return []


def manifest_of(packed: Packed, runs: Mapping[str, list[PlayedSummary]]) -> Manifest:
    """`runs` holds those of each step."""
    return {
        "format": experiments.FORMAT,
        "experiment": packed.content,
        "folder": packed.folder,
        "files": packed.files,
        "python": platform.python_version(),
        "digests": {step: digest([run["digest"] for run in each]) for step, each in runs.items()},
        "steps": {step: [_recorded(run) for run in each] for step, each in runs.items()},
    }


def _recorded(run: Mapping[str, object]) -> dict[str, object]:
    return {key: run[key] for key in _RECORDED}
