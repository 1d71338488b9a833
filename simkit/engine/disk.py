"""Two things that writing files safely needs."""

import os
from contextlib import suppress
from pathlib import Path
from uuid import uuid4


def check_writable(folder: Path) -> None:
    """Raises OSError. On Windows before Python 3.13, `tempfile` would try such a folder for hours."""
    probe = folder / f".simkit-{uuid4().hex}"
    probe.touch(exist_ok=False)
    probe.unlink()


def sync(path: Path) -> None:
    """Without this, a power cut after a rename can leave an empty file under the new name."""
    if path.is_dir():
        with suppress(OSError):  # Windows, and some network disks, cannot do it for a folder
            _flush(path, os.O_RDONLY)
    else:
        _flush(path, os.O_RDWR)


def _flush(path: Path, mode: int) -> None:
    descriptor = os.open(path, mode)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
