"""The `--out` folder. A result is written aside, and replaces the earlier one only when it is whole."""

import json
import shutil
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path

from filelock import FileLock, Timeout

from simkit.engine.disk import check_writable, sync
from simkit.errors import InputError, RunError

SUMMARY = "summary.json"
_MANIFEST = "files.json"


def _digest(path: Path) -> str:
    """Tells whether the user has edited a file. Of a large one, the start and the size will do."""
    with path.open("rb") as file:
        return f"{path.stat().st_size}:{sha256(file.read(2**22)).hexdigest()}"


class Folder:
    """Write a result's files into `staging`, then call publish()."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._private = path / ".simkit"
        self.staging = self._private / "staging"
        self.checkpoints = self._private / "checkpoints.sqlite"
        self._ready = self._private / "ready"
        self._old = self._private / "old"
        self.rows = self._private / "rows"  # the parts of a file of games, until it is whole
        self._manifest = self._private / _MANIFEST

    def holds_complete_result(self) -> bool:
        return bool(self._saved("complete"))

    def _saved(self, key: str) -> object:
        try:
            return json.loads((self.path / SUMMARY).read_bytes())[key]
        except (OSError, ValueError, KeyError, TypeError):
            return None

    def publish(self) -> None:
        names = {path.name: _digest(path) for path in sorted(self.staging.iterdir())}
        (self.staging / _MANIFEST).write_text(json.dumps({"format": 1, "files": names}), encoding="utf-8")
        for path in (*self.staging.iterdir(), self.staging):
            sync(path)
        self.staging.rename(self._ready)  # from here on, the next run finishes what this one cannot
        self._move_in()

    def _published(self) -> dict[str, str]:
        try:
            return {
                Path(name).name: digest
                for name, digest in json.loads(self._manifest.read_bytes())["files"].items()
            }
        except (FileNotFoundError, ValueError, KeyError, TypeError, AttributeError):
            return {}

    def _move_in(self) -> None:
        """Safe to repeat. Old and new files never mix, and a summary stands only with all its files."""
        if (self._ready / _MANIFEST).exists():
            self._clear_away()
            (self._ready / _MANIFEST).replace(self._manifest)
        for file in sorted(self._ready.iterdir(), key=lambda file: file.name == SUMMARY):
            file.replace(self.path / file.name)
        self._ready.rmdir()
        sync(self.path)
        shutil.rmtree(self._old, ignore_errors=True)

    def _clear_away(self) -> None:
        """All of the earlier result or none, since Windows will not move a file that is open in Excel."""
        self._old.mkdir(exist_ok=True)
        moved: list[Path] = []
        for file in (
            self.path / name for name in sorted(self._published(), key=lambda name: name != SUMMARY)
        ):
            try:
                with suppress(FileNotFoundError):
                    moved.append(file.replace(self._old / file.name))
            except PermissionError:
                for each in reversed(moved):
                    each.replace(self.path / each.name)
                advice = (
                    "Close it, and give the command again. The earlier result is as it was,"
                    " and the new one is kept"
                )
                raise RunError(
                    f"cannot replace {file}, which may be open in another program. {advice}"
                ) from None

    def _prepare(self, names: Collection[str], command: str) -> None:
        if self._ready.exists():
            self._move_in()
        if (other := self._saved("command")) not in (None, command):
            raise InputError(f"--out {self.path} holds the result of `simkit {other}`. Use another folder.")
        ours = self._published()
        for name in (*names, *ours):
            file = self.path / name
            if file.exists() and (file.is_dir() or _digest(file) != ours.get(name)):
                why = "was edited after it was saved" if name in ours else "simkit did not write"
                raise InputError(f"--out would replace {file}, which {why}. Move it, or use another folder.")
        shutil.rmtree(self.staging, ignore_errors=True)
        self.staging.mkdir()


@contextmanager
def open_folder(path: Path, names: Collection[str], command: str = "run") -> Iterator[Folder]:
    """Claim a folder for files of these names, or refuse at once if they could not be saved."""
    folder = Folder(path)
    lock = FileLock(folder._private / "lock", timeout=0)
    try:
        try:
            if path.exists() and not path.is_dir():
                raise InputError(f"--out {path} is a file, and must be a folder")
            folder._private.mkdir(parents=True, exist_ok=True)
            # The private folder may be writable when its parent no longer is.
            check_writable(path)
            lock.acquire()
            folder._prepare(names, command)
        except Timeout:
            raise InputError(f"--out {path} is in use by another run") from None
        except (OSError, ValueError) as error:
            if isinstance(error, InputError):
                raise
            raise InputError(
                f"cannot write to --out {path}: {getattr(error, 'strerror', None) or error}"
            ) from None
        try:
            yield folder
        except OSError as error:
            raise RunError(f"could not save to {path}: {error.strerror or error}") from error
        finally:
            shutil.rmtree(folder.staging, ignore_errors=True)
    finally:
        lock.release()
