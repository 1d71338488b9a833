"""Checkpoints: the tallies of finished blocks, in an SQLite file within `--out`."""

import json
import sqlite3
import time
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

from simkit.engine.tally import Tally
from simkit.errors import InputError, RunError

FORMAT = 1
SAVE_SECONDS = 1.0
_OF_THE_DISK = ("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_CANTOPEN", "SQLITE_READONLY", "SQLITE_BUSY")
_COUNTERS, _PAIRS = ("lengths", "winning_scores", "other_scores"), ("products", "crossed")


def _encode(tally: Tally) -> dict[str, Any]:
    fields = dict(vars(tally)) | {name: list(getattr(tally, name).items()) for name in (*_COUNTERS, *_PAIRS)}
    return fields | {"variant": tally.variant and _encode(tally.variant)}


def _decode(fields: dict[str, Any]) -> Tally:
    fields |= {name: tuple(fields[name]) for name in ("sums", "squares", "longest", "shortest")}
    fields |= {name: Counter(dict(fields[name])) for name in _COUNTERS}
    fields |= {name: {tuple(pair): total for pair, total in fields[name]} for name in _PAIRS}
    fields["spans"] = tuple(map(tuple, fields["spans"]))
    fields["moments"] = {name: tuple(sums) for name, sums in fields.get("moments", {}).items()}
    fields["variant"] = fields["variant"] and _decode(fields["variant"])
    return Tally(**fields)


class Store:
    """Each row holds one range of blocks of one task, as compressed JSON, whose checksum shows damage."""

    def __init__(self, path: Path) -> None:
        self._path, self._saved_at = path, time.monotonic()
        self._waiting: list[tuple[str, Tally]] = []
        self._is_open = False  # whether the last of those may still grow
        with self._guarded():
            self._database = sqlite3.connect(path)
            try:
                self._prepare()
            except BaseException:
                self._database.close()
                raise

    def _prepare(self) -> None:
        version = self._database.execute("PRAGMA user_version").fetchone()[0]
        if version > FORMAT:
            raise InputError(
                f"{self._path} has format {version}, from a newer simkit. Upgrade, or use another --out"
            )
        if version == 0:
            self._database.executescript(
                "BEGIN; CREATE TABLE blocks (task TEXT, first INTEGER, stop INTEGER, tally BLOB,"
                f" PRIMARY KEY (task, first, stop)); PRAGMA user_version = {FORMAT}; COMMIT"
            )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        try:
            self._save()
        finally:
            self._database.close()

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except InputError:
            raise
        except (sqlite3.Error, zlib.error, ValueError, KeyError, TypeError) as error:
            if getattr(error, "sqlite_errorname", "").startswith(_OF_THE_DISK):
                raise RunError(
                    f"could not save checkpoints to {self._path}: {error}. Earlier ones are kept"
                ) from None
            advice = "Delete that file to play its games again; the saved results are not affected"
            raise InputError(f"the checkpoints in {self._path} are damaged ({error}). {advice}") from None

    def longest_from(self, task: str, first: int, limit: int) -> Tally | None:
        query = "SELECT stop, tally FROM blocks WHERE task = ? AND first = ? AND stop <= ? ORDER BY stop DESC"
        with self._guarded():
            row = self._database.execute(query, (task, first, limit)).fetchone()
            if row is None:
                return None
            owner, fields = json.loads(zlib.decompress(row[1]))
            tally = _decode(fields)
            if (owner, tally.spans) != (task, ((first, row[0]),)):
                raise ValueError("a row holds other games than it says")
            return tally

    def add(self, task: str, tally: Tally, is_at_a_stop: bool) -> None:
        """Chunks come in order. A row ends at each stop, so that a later run can stop there too."""
        if self._is_open and self._waiting:
            tally = self._waiting.pop()[1].merge(tally)
        self._waiting.append((task, tally))
        self._is_open = not is_at_a_stop
        if time.monotonic() - self._saved_at >= SAVE_SECONDS:
            self._save()

    def _save(self) -> None:
        waiting, self._waiting = self._waiting, []
        rows = [
            (task, *tally.spans[0], zlib.compress(json.dumps([task, _encode(tally)]).encode(), 1))
            for task, tally in waiting
        ]
        with self._guarded(), self._database:
            self._database.executemany("INSERT OR REPLACE INTO blocks VALUES (?, ?, ?, ?)", rows)
        self._saved_at = time.monotonic()
