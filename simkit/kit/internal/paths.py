"""Users' paths: where a relative one starts, which files were read, and copies of them."""

import base64
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from simkit.errors import InputError


@dataclass
class Origin:
    """An experiment's folder. With `mirror`, files are read from copies beneath that folder instead."""

    folder: Path
    mirror: Path | None = None
    read: dict[Path, None] = field(default_factory=dict)


_ORIGIN: ContextVar[Origin | None] = ContextVar("origin", default=None)


@contextmanager
def starting_at(origin: Origin) -> Iterator[None]:
    token = _ORIGIN.set(origin)
    try:
        yield
    finally:
        _ORIGIN.reset(token)


def output_path(given: Any, where: str = "--out") -> Path:
    """A path to write to. A relative one starts at the working folder, even in an experiment."""
    if not isinstance(given, str | os.PathLike) or not os.fspath(given) or "\0" in str(given):
        raise InputError(f"{where} must name a file or a folder, not {given!r}")
    return Path(os.path.expanduser(given))  # noqa: PTH111 (Path.expanduser raises on a name like ~draft)


def path_of(given: Any, where: str) -> Path:
    """A path to read from. In an experiment, a relative one starts at the experiment file's folder."""
    path = output_path(given, where)
    origin = _ORIGIN.get()
    if origin is None:
        return path
    if origin.mirror:
        return origin.mirror / mirrored(origin.folder / path)
    return origin.folder / path


def note_read(path: Path) -> None:
    if origin := _ORIGIN.get():
        origin.read[path] = None


def mirrored(path: Path) -> Path:
    """Where a file's copy lies within a mirror. It never leads out of it."""
    return Path(*Path(os.path.normpath(path.absolute())).parts[1:])


def pack(files: Iterable[Path]) -> dict[str, str]:
    return {mirrored(file).as_posix(): base64.b64encode(file.read_bytes()).decode() for file in files}


def unpack(files: Mapping[str, str], mirror: Path) -> None:
    for name, content in files.items():
        copy = mirror / mirrored(Path("/", name))
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes(base64.b64decode(content))
