"""The copies of its files that a manifest holds, laid out to say nothing of the author's machine."""

import base64
import os
import re
import sysconfig
from bisect import bisect_right
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from simkit.inputs.experiments import MAX_MANIFEST_BYTES
from simkit.inputs.plugins import files_of
from simkit.kit.internal import paths
from simkit.kit.sheets.grids import read_bytes

_MOST_MARKS = 10  # commas and the like within one path
_INSTALLED = (Path(paths.__file__).resolve().parents[1], Path(sysconfig.get_path("purelib")).resolve())


class Packed(NamedTuple):
    content: dict[str, Any]  # the experiment, with relative paths only
    folder: str  # where those start, among the copies
    files: dict[str, str]


class Copies:
    """Use it inside the block that reads the experiment's files."""

    def __init__(self, origin: paths.Origin) -> None:
        self._origin, self._folder = origin, _located(".")
        self._bytes: dict[Path, bytes] = {}
        self._named: set[Path] = set()  # the files that some path in the experiment leads to
        self._beside: dict[Path, Path] = {}  # where each copy lies, and its original
        self._top = self._folder  # the highest folder that a relative path passes through
        self._moved: dict[Path, Path] = {}  # the new place of each path that led far from the experiment

    def take(self) -> None:
        """Copies what has been read since the last call, before anyone can change it."""
        for file in list(self._origin.read):
            if (path := Path(os.path.normpath(file.absolute()))) not in self._bytes:
                self._bytes[path] = read_bytes(file, MAX_MANIFEST_BYTES)

    def packed(self, content: dict[str, Any]) -> Packed:
        content = _with_each_text(content, self._with_relative_paths)
        in_full = {}
        for file in self._bytes.keys() - self._named:
            name = file.relative_to(self._origin.mirror) if self._origin.mirror else paths.mirrored(file)
            if any(f"/{name.as_posix()}".encode() in each for each in self._bytes.values()):
                in_full[name] = file  # another file names it so, and a copy is never edited
            elif _is_own(file):
                self._beside[file] = file
        top = Path(os.path.commonpath([self._top, *(place.parent for place in self._beside)]))
        originals = in_full | {place.relative_to(top): file for place, file in self._beside.items()}
        files = {
            name.as_posix(): base64.b64encode(self._bytes[file]).decode() for name, file in originals.items()
        }
        return Packed(content, self._folder.relative_to(top).as_posix(), dict(sorted(files.items())))

    def _with_relative_paths(self, text: str) -> str:
        """A path may be part of a value, as in `cards=PATH#Sheet` or `learned:file=PATH,noise=0.1`."""
        for start, end in _spans(text):
            if files := self._files_at(text[start:end]):
                return (
                    text[:start] + self._keep(text[start:end], files) + self._with_relative_paths(text[end:])
                )
        return text

    def _files_at(self, given: str) -> list[Path]:
        """Those that were read through this path: the file, a folder's files, or all of a plug-in's."""
        if not given.strip() or "\0" in given:
            return []
        path = _located(given)
        found = [file for file in self._bytes if path in (file, file.parent)]
        found += [Path(os.path.normpath(file)) for file in self._files_of_a_plugin(path)]
        return [file for file in dict.fromkeys(found) if file in self._bytes]

    def _files_of_a_plugin(self, path: Path) -> list[Path]:
        real = Path(os.path.realpath(path))
        was_loaded = real / "__init__.py" in self._bytes or (real.suffix == ".py" and real in self._bytes)
        return files_of(path) if was_loaded else []

    def _keep(self, given: str, files: list[Path]) -> str:
        """Gives the path by which the manifest names these files."""
        self._named.update(files)
        path = _located(given)
        # A plug-in's files are read from where any link leads.
        real = path.resolve() if self._files_of_a_plugin(path) else path
        is_relative = not paths.output_path(given).anchor
        if real == path and (is_relative or path.is_relative_to(self._folder)):
            self._beside |= {
                file: file for file in files if file.is_relative_to(path.parent) or _is_own(file)
            }
            relative = Path(os.path.normpath(given)) if is_relative else path.relative_to(self._folder)
            highest = Path(os.path.normpath(self._folder.joinpath(*[".."] * relative.parts.count(".."))))
            self._top = min(self._top, highest, key=lambda each: len(each.parts))
            return given.replace(os.sep, "/") if is_relative else relative.as_posix()
        if real not in self._moved:
            files = [file for file in files if file.is_relative_to(real.parent) or _is_own(file)]
            shared, place = os.path.commonpath([real.parent, *files]), self._unused_folder()
            self._beside |= {place / file.relative_to(shared): file for file in files}
            self._moved[real] = place / real.relative_to(shared)
        return self._moved[real].relative_to(self._folder).as_posix()

    def _unused_folder(self) -> Path:
        folders = (self._folder / f"elsewhere-{number}" for number in count(1))
        taken = [*self._bytes, *self._beside]
        return next(folder for folder in folders if not any(each.is_relative_to(folder) for each in taken))


def _is_own(file: Path) -> bool:
    """Whoever repeats the experiment has simkit's own tables already."""
    return not any(map(file.is_relative_to, _INSTALLED))


def _located(given: str) -> Path:
    return Path(os.path.normpath(paths.path_of(given, "a path").absolute()))


def _spans(text: str) -> Iterator[tuple[int, int]]:
    """Where a path might start and end, the earliest and longest first."""
    starts = [0, *(found.end() for found in re.finditer(r"[=@,(]\s*", text))]
    ends = [*(found.start() for found in re.finditer(r"[#,)]", text)), len(text)]
    for start in starts:
        nearest = ends[bisect_right(ends, start) :][:_MOST_MARKS]
        yield from ((start, end) for end in reversed(nearest))


def _with_each_text(value: Any, change: Callable[[str], str]) -> Any:
    if isinstance(value, dict):
        return {key: _with_each_text(each, change) for key, each in value.items()}
    if isinstance(value, list):
        return [_with_each_text(each, change) for each in value]
    return change(value) if isinstance(value, str) else value
