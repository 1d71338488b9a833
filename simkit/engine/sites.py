"""Places in an author's code, as guarded code reports them on its way out with an error.

A site is a function and an offset in its bytecode. A line number would go stale in cached code, which
outlives a change to a comment.
"""

import threading
from functools import cache
from hashlib import sha256
from pathlib import Path
from types import CodeType

_PACKAGE = Path(__file__).parents[1]


class _Trail(threading.local):
    def __init__(self) -> None:
        self.sites: list[tuple[int, int]] = []  # from the innermost call outwards


TRAIL = _Trail()


@cache
def is_an_authors(file: str) -> bool:
    """Whether a file holds a game's or a policy's code, and not the rest of simkit's or a library's."""
    path = Path(file)
    if file in ("<simkit>", "<string>") or file.startswith("<frozen") or {"numba", "numpy"} & set(path.parts):
        return False
    return not any(path.resolve().is_relative_to(_PACKAGE / part) for part in ("engine", "kit", "stepping"))


def number_for(name: str) -> int:
    """For a function's name in compiled code, less the fingerprint, since its code outlives a callee's."""
    return int(sha256(name.rpartition("_")[0].encode()).hexdigest()[:15], 16)


def offset_of(line: int, code: CodeType) -> int:
    return next((start for start, _, number in code.co_lines() if number == line), 0)


def line_at(offset: int, code: CodeType) -> int:
    found = (number for start, stop, number in code.co_lines() if start <= offset < stop)
    return next(found, None) or code.co_firstlineno
