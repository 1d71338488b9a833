"""Finds the games and policies that users define: in files, in installed packages, or in this process."""

import importlib.util
import sys
import traceback
from collections.abc import Sequence
from dataclasses import replace
from importlib.metadata import entry_points
from itertools import count
from pathlib import Path
from types import ModuleType
from typing import Any
from weakref import WeakKeyDictionary

from simkit import games
from simkit.errors import InputError
from simkit.inputs.fresh_imports import (
    Stamp,
    files_in,
    forget,
    importing_afresh,
    stamp_of,
    users_modules,
    without_bytecode,
)
from simkit.inputs.origins import note_origin
from simkit.inputs.values import lookup, normal
from simkit.kit import Game, Policy, StateMetric
from simkit.kit.internal import registry
from simkit.kit.internal.paths import note_read
from simkit.kit.lowering.game_faults import refusal_for
from simkit.kit.policy import comes_with_simkit
from simkit.kit.state_metrics import with_metrics
from simkit.kit.tables import tables_of
from simkit.kit.translation.faults import FlowError

ENTRY_POINTS = "simkit.plugins"
_LOADS = count()
_FILES: dict[Path, list[Path]] = {}
_SHEETS_READ: WeakKeyDictionary[Game, tuple[Stamp, Game | None]] = WeakKeyDictionary()


def files_of(path: Path) -> list[Path]:
    """The modules and tables that a plug-in was last loaded from."""
    return _FILES[path.resolve()]


def load_file(path: Path) -> list[Any]:
    """Runs the file afresh, with the user's modules that it imports, so that an edit always takes effect."""
    file = path / "__init__.py" if path.is_dir() else path
    if not file.is_file() or file.suffix != ".py":
        raise InputError(f"--plugin {path} must be a .py file, or a folder with an __init__.py")
    name, folder = f"simkit_plugin_{next(_LOADS)}", file.resolve().parent
    spec = importlib.util.spec_from_file_location(name, file.resolve())
    assert spec and spec.loader
    module = importlib.util.module_from_spec(spec)
    with importing_afresh(folder) as files, registry.collecting() as defined:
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
        if not comes_with_simkit(policy):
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


def _line_of(error: BaseException, folder: Path) -> str:
    if isinstance(error, SyntaxError):
        return f" at {Path(error.filename or '').name}:{error.lineno}: {error.msg}"
    if isinstance(error, FlowError):
        return f": {error}"  # which names its own lines
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if Path(frame.filename).is_relative_to(folder)
        and not Path(frame.filename).is_relative_to(Path(__file__).parents[1])
    ]
    where = f" at {Path(frames[-1].filename).name}:{frames[-1].lineno}" if frames else ""
    return f"{where}: {type(error).__name__}: {error}"


class _Installed:
    """The plug-ins that packages offer. One that is installed as editable is loaded again after an edit."""

    def __init__(self) -> None:
        self._defined: list[Any] | None = None
        self._modules: dict[str, ModuleType] = {}
        self._stamp: Stamp = ()

    def load(self) -> list[Any]:
        """Gives what they define."""
        if self._defined is None:
            self._defined = self._import()
        elif stamp_of(files_in(self._modules.values())) != self._stamp:
            forget(self._modules)
            with without_bytecode(Path.cwd()):
                self._defined += self._import()
        return self._defined

    def _import(self) -> list[Any]:
        before, points = list(registry.DEFINED.values()), entry_points(group=ENTRY_POINTS)
        packages = {point.module.partition(".")[0] for point in points}
        imported_already = {name for name in sys.modules.copy() if name.partition(".")[0] not in packages}
        for point in points:
            try:
                point.load()
            except Exception as error:  # one broken package must not stop every command
                print(f"Warning: the plug-in {point.value} failed to load: {error!r}", file=sys.stderr)
        if points:
            self._modules |= {
                name: module for name, module in users_modules().items() if name not in imported_already
            }
        self._stamp = stamp_of(files_in(self._modules.values()))
        return [each for each in registry.DEFINED.values() if each not in before]


_INSTALLED = _Installed()


def _with_its_sheets_as_they_are(game: Game) -> Game:
    """A game that a script or a package defines is not loaded again, but its sheets may have been edited."""
    tables = tables_of(game.rules).values()
    stamp = stamp_of(table.path for table in tables)
    last, successor = _SHEETS_READ.setdefault(game, (stamp, None))
    if stamp != last:
        for table in tables:
            table.forget_the_sheet()
        with registry.collecting():
            successor = replace(game)  # another object, since much is cached by the game
        _SHEETS_READ[game] = stamp, successor
    return successor or game


def may_be_from_a_script(game: Game) -> bool:
    """Whether a script or a notebook may have defined some of it, so that no other process could find it."""
    if games.added_policies(game) == []:
        return False
    for (game_name, _), defined in list(registry.DEFINED.items()):
        is_part_of_it = normal(game_name or "") == normal(game.name) or defined in game.policies
        if is_part_of_it and defined not in _INSTALLED.load():
            return True
    return False


class Catalogue:
    """Every game that a command can name. A shipped game keeps its name, and a file beats the rest."""

    def __init__(self, plugins: Sequence[Path]) -> None:
        _INSTALLED.load()
        self._plugins = tuple(path.resolve() for path in plugins)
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
        completed = self._completed(game, more)
        note_origin(completed, self._plugins, made_from=game)
        return completed

    def _completed(self, game: Game, more: Sequence[Policy]) -> Game:
        if not games.includes(game):
            game = _with_its_sheets_as_they_are(game)
        if game._assembly and game._assembly.is_stale:
            try:
                with registry.collecting():
                    game = replace(game)  # which reads the rules again
            except FlowError as error:
                raise InputError(f"{game.name} cannot be played: {error}") from None
        if game._assembly and game._assembly.lacks_a_name:
            raise InputError(f"{game.name} cannot be played: {refusal_for(game, game._assembly)}")
        game = with_metrics(game, [each for each in self._metrics if normal(each.game) == normal(game.name)])
        policies = [each for each in self._policies if normal(each.game or "") == normal(game.name)]
        added = {each.name: each for each in (*policies, *more) if each not in game.policies}
        if not added:
            return game
        for name in added.keys() & {"random", "search", *(each.name for each in game.policies)}:
            raise InputError(f"{game.name} already has a policy {name!r}; give yours another name")
        with registry.collecting():
            return replace(game, policies=(*game.policies, *added.values()))
