"""The folders that hold compiled code: one for each fingerprint, so stale code is never found."""

import atexit
import os
import re
import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from hashlib import sha256
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_cache_path

from simkit.engine.disk import check_writable

KEPT_FOLDERS = 500
KEPT_DAYS = 30
KEPT_PART_BYTES = 300 * 2**20
PART_SUFFIX = ".nbp"
_SECONDS_BETWEEN_PRUNINGS = 300
_COMPILED = "compiled"
_SEAL = "digest"
_OURS = re.compile(r"[0-9a-f]{32}")


def root() -> Path:
    """The user's cache folder, or a private temporary one if that cannot be written."""
    chosen = Path(os.environ.get("SIMKIT_CACHE_DIR") or user_cache_path("simkit")).expanduser() / _COMPILED
    try:
        # Private, because the files are pickles and machine code.
        chosen.mkdir(mode=0o700, parents=True, exist_ok=True)
        check_writable(chosen)
    except OSError:
        return _temporary_root()
    return chosen


@cache
def _temporary_root() -> Path:
    path = Path(tempfile.mkdtemp(prefix="simkit-"))
    atexit.register(shutil.rmtree, path, ignore_errors=True)
    (path / _COMPILED).mkdir(mode=0o700)
    return path / _COMPILED


def parts_folder() -> Path:
    """For compiled helpers, which are a file each."""
    folder = root() / "parts"
    folder.mkdir(exist_ok=True)
    return folder


@contextmanager
def locked_folder(fingerprint: str) -> Iterator[Path]:
    """The folder for some code. Numba's writers take no lock, so we do."""
    folder = root() / fingerprint
    with FileLock(folder.with_suffix(".lock")):
        is_new = not folder.exists()
        folder.mkdir(exist_ok=True)
        os.utime(folder)
        yield folder
    if is_new:
        _prune_if_due(folder.parent)


def _prune_if_due(parent: Path) -> None:
    """A full cache takes a quarter of a second to go through, and each edit makes several folders."""
    last = parent / "last-pruned"
    with suppress(OSError):  # it has never been pruned
        if 0 <= time.time() - last.stat().st_mtime < _SECONDS_BETWEEN_PRUNINGS:
            return
    prune(parent)
    prune_parts(parts_folder())
    with suppress(OSError):
        last.touch()


def holds_code(fingerprint: str) -> bool:
    return (root() / fingerprint / _SEAL).exists()


def stored_code(fingerprint: str, make: Callable[[], bytes]) -> bytes:
    """One file of machine code, which is made if it is not there."""
    with locked_folder(fingerprint) as folder:
        clear_unless_sealed(folder)
        path = folder / "code.nbo"
        if path.exists():
            return path.read_bytes()
        code = make()
        with suppress(OSError):  # a full disk only costs time
            path.write_bytes(code)
            seal(folder)
        return code


def _digest_of_code(folder: Path) -> str:
    return sha256(b"".join(path.read_bytes() for path in sorted(folder.rglob("*.nb?")))).hexdigest()


def seal(folder: Path) -> None:
    """Note what a folder of code holds, once it is whole."""
    with suppress(OSError):  # a full disk only costs time
        if not _is_sealed(folder):
            (folder / _SEAL).write_text(_digest_of_code(folder), encoding="ascii")


def _is_sealed(folder: Path) -> bool:
    try:
        return (folder / _SEAL).read_bytes() == _digest_of_code(folder).encode()
    except OSError:
        return False


def clear_unless_sealed(folder: Path) -> None:
    """Damaged machine code would crash the process, with no error to catch."""
    if not _is_sealed(folder):
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(exist_ok=True)


def prune(parent: Path) -> None:
    """Remove the folders that have gone unused the longest, unless someone holds them."""
    used = {}
    for folder in parent.iterdir():
        with suppress(OSError):
            if _OURS.fullmatch(folder.name):
                used[folder] = folder.stat().st_mtime
    cutoff = time.time() - KEPT_DAYS * 86_400
    for rank, folder in enumerate(sorted(used, key=used.__getitem__, reverse=True)):
        if rank >= KEPT_FOLDERS or used[folder] < cutoff:
            lock = folder.with_suffix(".lock")
            with suppress(Timeout, OSError), FileLock(lock, timeout=0):
                shutil.rmtree(folder)
                lock.unlink()


def prune_parts(folder: Path) -> None:
    """Likewise for helpers. One that goes while it is wanted is only compiled again."""
    found = {}
    for path in folder.glob(f"*{PART_SUFFIX}"):
        with suppress(OSError):
            found[path] = path.stat()
    cutoff, kept = time.time() - KEPT_DAYS * 86_400, 0
    for path in sorted(found, key=lambda each: found[each].st_mtime, reverse=True):
        kept += found[path].st_size
        if kept > KEPT_PART_BYTES or found[path].st_mtime < cutoff:
            with suppress(OSError):
                path.unlink()
