"""Notices when a user saves a file that the rules come from."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path

from simkit.inputs.fresh_imports import Stamp, stamp_of
from simkit.inputs.plugins import files_of
from simkit.kit.sheets.choosing import with_choices

SHEET_KINDS = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods")


class WatchedFiles:
    """`rules` has what was given to --rules or to --add."""

    def __init__(self, plugins: Sequence[str], rules: Sequence[str]) -> None:
        self._plugins, self._rules = [Path(each) for each in plugins], rules
        self._stamps: dict[Path, Stamp] = {}

    @property
    def have_changed(self) -> bool:
        return any(_stamp_of(path) != stamp for path, stamp in self._stamps.items())

    @property
    def version(self) -> str:
        """It is another whenever they have been read again."""
        return sha256(repr(self._stamps).encode()).hexdigest()[:16]

    @contextmanager
    def being_read(self) -> Iterator[None]:
        """A file that is saved meanwhile counts as changed afterwards."""
        before = {path: _stamp_of(path) for path in [*self._stamps, *self._files()]}
        nearby: list[Path] = []
        try:
            yield
        except Exception:
            nearby = self._beside_the_plugins()  # the mend may be in a file that has not yet been read
            raise
        finally:
            self._stamps = {path: before.get(path) or _stamp_of(path) for path in [*self._files(), *nearby]}

    def _files(self) -> list[Path]:
        files = list(self._plugins)
        for plugin in self._plugins:
            with suppress(KeyError):  # it has never been loaded
                files += files_of(plugin)
        for given in self._rules:
            name, _ = with_choices(given)
            path = Path(name if Path(name).exists() else name.partition("=")[2] or name)
            files += [path, *(sorted(path.iterdir()) if path.is_dir() else [])]
        return files

    def _beside_the_plugins(self) -> list[Path]:
        folders = sorted({path if path.is_dir() else path.parent for path in self._plugins})
        kinds = (".py", *SHEET_KINDS)
        return folders + [each for folder in folders for kind in kinds for each in folder.glob(f"*{kind}")]


def _stamp_of(path: Path) -> Stamp:
    """An editor may put a new file in the place of the old, at any moment."""
    try:
        return stamp_of([path])
    except OSError:
        return (None,)
