"""Has Python read a user's modules again, where it would keep the first form of each."""

import ast
import importlib
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType

_PYTHONS_FOLDER = sysconfig.get_path("stdlib")
_NEVER_RELOADED = {"__main__", "__mp_main__", "simkit", *sys.stdlib_module_names}

Stamp = tuple[tuple[int, int] | None, ...]


def stamp_of(files: Iterable[Path]) -> Stamp:
    """It changes whenever one of the files does."""
    statuses = (file.stat() if file.exists() else None for file in files)
    return tuple(each and (each.st_mtime_ns, each.st_size) for each in statuses)


def users_modules() -> dict[str, ModuleType]:
    """Those that are loaded and are no part of Python, of simkit or of an installed library."""
    loaded = sys.modules.copy()
    own = {name for name in loaded.keys() - _NEVER_RELOADED if "." not in name and _is_a_users(loaded[name])}
    found = {name: module for name, module in loaded.items() if _package_of(name) in own}
    # A package with machine code in it cannot be loaded twice.
    built = {_package_of(name) for name in found for file in files_in([found[name]]) if file.suffix != ".py"}
    return {name: module for name, module in found.items() if _package_of(name) not in built}


def _is_a_users(module: ModuleType) -> bool:
    # A folder with no __init__.py is a package with no file.
    places = files_in([module]) or [
        Path(each) for each in getattr(module, "__dict__", {}).get("__path__", ())
    ]
    return bool(places) and not any(map(_is_a_librarys, places))


def _is_a_librarys(path: Path) -> bool:
    is_installed = not {"site-packages", "dist-packages"}.isdisjoint(path.parts)
    return is_installed or path.is_relative_to(_PYTHONS_FOLDER)


def files_in(modules: Iterable[ModuleType]) -> list[Path]:
    # Not by getattr(), which makes some modules import more.
    return [Path(file) for module in modules if (file := getattr(module, "__dict__", {}).get("__file__"))]


@contextmanager
def without_bytecode(folder: Path) -> Iterator[None]:
    """Cached bytecode misses an edit made within the same second."""
    usual = sys.dont_write_bytecode, sys.pycache_prefix
    sys.dont_write_bytecode, sys.pycache_prefix = True, str(folder / ".no-bytecode")
    importlib.invalidate_caches()
    try:
        yield
    finally:
        sys.dont_write_bytecode, sys.pycache_prefix = usual


@contextmanager
def importing_afresh(folder: Path) -> Iterator[list[Path]]:
    """Meanwhile the folder is on the path, and each of the user's modules is read again when it is imported.

    Afterwards, the list holds their files.
    """
    files: list[Path] = []
    set_aside = users_modules()
    forget(set_aside)
    # It comes first, as a script's folder does, unless that would hide a part of Python.
    hides_python = any(file.stem in sys.stdlib_module_names for file in folder.glob("*.py"))
    place = len(sys.path) if hides_python else 0
    sys.path.insert(place, entry := str(folder))
    try:
        with without_bytecode(folder):
            yield files
    finally:
        # By identity, since the folder may be on the path already.
        sys.path[:] = [each for each in sys.path if each is not entry]
        imported = users_modules()
        files += files_in(imported.values())
        forget(imported)
        sys.modules.update(set_aside)
    # These stay out, so that they are read again when the function runs.
    imported_later = {package for file in files for package in _imported_by_functions(file)}
    forget(name for name in set_aside if _package_of(name) in imported_later)


def _imported_by_functions(file: Path) -> Iterator[str]:
    functions = (each for each in ast.walk(ast.parse(file.read_bytes())) if isinstance(each, ast.FunctionDef))
    for node in (node for function in functions for node in ast.walk(function)):
        if isinstance(node, ast.Import):
            yield from (_package_of(each.name) for each in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield _package_of(node.module)


def forget(modules: Iterable[str]) -> None:
    for name in modules:
        sys.modules.pop(name, None)


def _package_of(name: str) -> str:
    return name.partition(".")[0]
