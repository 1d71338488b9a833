"""Finds the games and policies that users define: in files, in installed packages, or in this process."""

import importlib.util
import sys
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from importlib.metadata import entry_points
from itertools import count
from pathlib import Path
from typing import Any

from simkit import games
from simkit.errors import InputError
from simkit.inputs.values import lookup, normal
from simkit.kit import Game, Policy, StateMetric, registry
from simkit.kit.flow.source import FlowError
from simkit.kit.paths import note_read
from simkit.kit.state_metrics import with_metrics
from simkit.kit.tables import tables_of

ENTRY_POINTS = "simkit.plugins"
_LOADS = count()
_FILES: dict[Path, list[Path]] = {}


def files_of(path: Path) -> list[Path]:
    """The modules and tables that a plug-in was last loaded from."""
    return _FILES[path.resolve()]


def load_file(path: Path) -> list[Any]:
    """Runs the file afresh, with all that it imports from beside it, so that an edit always takes effect."""
    file = path / "__init__.py" if path.is_dir() else path
    if not file.is_file() or file.suffix != ".py":
        raise InputError(f"--plugin {path} must be a .py file, or a folder with an __init__.py")
    name, folder = f"simkit_plugin_{next(_LOADS)}", file.resolve().parent
    spec = importlib.util.spec_from_file_location(name, file.resolve())
    assert spec and spec.loader
    module = importlib.util.module_from_spec(spec)
    with _importing_from(folder) as files, registry.collecting() as defined:
        sys.modules[name] = module
        try:
            spec.loader.exec_module(module)
        except FlowError as error:
            # It names the author's line already, and its traceback is all simkit's.
            raise InputError(f"--plugin {path} failed{_line_of(error, folder)}") from None
        except (Exception, SystemExit) as error:
            raise InputError(f"--plugin {path} failed{_line_of(error, folder)}") from error
    kept = [each for each in defined if any(each is value for value in vars(module).values())]
    kept = _games_without_a_name(defined, kept) + kept
    found = [each for each in defined if isinstance(each, Policy | StateMetric) and each.game] + kept
    found = [each for each in found if not (isinstance(each, Game) and games.includes(each))]
    used = [policy for each in found if isinstance(each, Game) for policy in each.policies]
    for policy in (each for each in kept if isinstance(each, Policy) and not each.game and each not in used):
        if not policy.choose.__module__.startswith("simkit."):
            raise InputError(
                f"--plugin {path}: say which game the policy {policy.name!r} plays, with game=..."
            )
    if not found:
        raise InputError(f"--plugin {path} defines no Game, no Policy and no StateMetric")
    tables = (table for each in found if isinstance(each, Game) for table in tables_of(each.rules).values())
    _FILES[path.resolve()] = files + [table.path for table in tables if table.path.is_file()]
    for each in files_of(path):
        note_read(each)
    return list(dict.fromkeys(found))


def _games_without_a_name(defined: list[Any], kept: list[Any]) -> list[Game]:
    """Those that were made but not assigned. A file that assigns one made the others on the way to it."""
    if any(isinstance(each, Game) and not games.includes(each) for each in kept):
        return []
    return [each for each in defined if isinstance(each, Game) and each not in kept]


@contextmanager
def _importing_from(folder: Path) -> Iterator[list[Path]]:
    """Afterwards, the list holds the files that were imported from the folder."""
    files: list[Path] = []
    before, usual = set(sys.modules), (sys.dont_write_bytecode, sys.pycache_prefix)
    # Cached bytecode misses an edit made within the same second.
    sys.dont_write_bytecode, sys.pycache_prefix = True, str(folder / ".no-bytecode")
    sys.path.append(str(folder))
    importlib.invalidate_caches()
    try:
        yield files
    finally:
        sys.path.remove(str(folder))
        sys.dont_write_bytecode, sys.pycache_prefix = usual
        for name in set(sys.modules) - before:
            file = Path(getattr(sys.modules[name], "__file__", None) or "")
            if (
                file.is_relative_to(folder)
                and "site-packages" not in file.parts
                and not name.startswith("simkit.")
            ):
                files.append(file)
                del sys.modules[name]


def _line_of(error: BaseException, folder: Path) -> str:
    if isinstance(error, SyntaxError):
        return f" at {Path(error.filename or '').name}:{error.lineno}: {error.msg}"
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if Path(frame.filename).is_relative_to(folder)
        and not Path(frame.filename).is_relative_to(Path(__file__).parents[1])
    ]
    where = f" at {Path(frames[-1].filename).name}:{frames[-1].lineno}" if frames else ""
    return f"{where}: {type(error).__name__}: {error}"


@cache
def _load_installed() -> list[Any]:
    """Gives what they define."""
    before = list(registry.DEFINED.values())
    for point in entry_points(group=ENTRY_POINTS):
        try:
            point.load()
        except Exception as error:  # one broken package must not stop every command
            print(f"Warning: the plug-in {point.value} failed to load: {error!r}", file=sys.stderr)
    return [each for each in registry.DEFINED.values() if each not in before]


def may_be_from_a_script(game: Game) -> bool:
    """Whether a script or a notebook may have defined some of it, so that no other process could find it."""
    if games.added_policies(game) == []:
        return False
    for (game_name, _), defined in list(registry.DEFINED.items()):
        is_part_of_it = normal(game_name or "") == normal(game.name) or defined in game.policies
        if is_part_of_it and defined not in _load_installed():
            return True
    return False


class Catalogue:
    """Every game that a command can name. A shipped game keeps its name, and a file beats the rest."""

    def __init__(self, plugins: Sequence[Path]) -> None:
        _load_installed()
        loaded = [each for path in plugins for each in load_file(path)]
        for game in (each for each in loaded if isinstance(each, Game)):
            if normal(game.name) in map(normal, games.RESERVED):
                raise InputError(
                    f"--plugin defines a game {game.name!r}, as simkit does; give it another name"
                )
        definitions = [*registry.DEFINED.values(), *loaded]
        self._own = {each.name: each for each in definitions if isinstance(each, Game)}
        self._policies = [each for each in definitions if isinstance(each, Policy) and each.game]
        self._metrics = [each for each in definitions if isinstance(each, StateMetric)]
        self.names = list(dict.fromkeys([*games.names(), *self._own]))
        for added in (each for each in loaded if isinstance(each, Policy | StateMetric) and each.game):
            sort = "policy" if isinstance(added, Policy) else "metric"
            lookup(f"game for the {sort} {added.name!r}:", added.game, self.names)

    def game(self, given: str | Game, more: Sequence[Policy] = ()) -> Game:
        """With the policies and metrics that were defined for it."""
        if isinstance(given, Game):
            game = given
        else:
            try:
                name = lookup("game", given, self.names)
            except InputError as error:
                raise InputError(f"{error} A game of your own needs --plugin.") from None
            game = games.load(name) if name in games.RESERVED or name not in self._own else self._own[name]
        if game._assembly and game._assembly.is_stale:
            with registry.collecting():
                game = replace(game)  # which reads the rules again
        game = with_metrics(game, [each for each in self._metrics if normal(each.game) == normal(game.name)])
        policies = [each for each in self._policies if normal(each.game or "") == normal(game.name)]
        added = {each.name: each for each in (*policies, *more) if each not in game.policies}
        if not added:
            return game
        for name in added.keys() & {"random", "search", *(each.name for each in game.policies)}:
            raise InputError(f"{game.name} already has a policy {name!r}; give yours another name")
        with registry.collecting():
            return replace(game, policies=(*game.policies, *added.values()))
