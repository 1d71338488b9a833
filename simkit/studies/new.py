"""`new`: a game or a policy to start from."""

import keyword
import os
import re
from pathlib import Path

from simkit import games
from simkit.errors import InputError
from simkit.inputs.matches import Paths, read_game
from simkit.inputs.values import lookup, normal, several
from simkit.render.page import Line, Page
from simkit.render.words import quoted
from simkit.studies.result import Result, Summary, envelope

_TEMPLATES = Path(__file__).with_name("templates")


def new(
    name: str, *, policy_for: str | None = None, from_game: str | None = None, plugin: Paths = None
) -> Result:
    """Write a small card game, a policy for a game, or a copy of a shipped game, into the working folder."""
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_-]{0,49}", name) or keyword.iskeyword(name):
        raise InputError(f"NAME must be a letter, then up to 49 letters, digits, - or _, not {name!r}")
    if policy_for and from_game:
        raise InputError("give --policy-for or --from, not both")
    stem = name.replace("-", "_")
    if policy_for:
        game = read_game(policy_for, plugin)
        taken = ["random", "search", "default", *(policy.name for policy in game.policies)]
        moves = ", ".join(kind.name.upper() for kind in game.actions._all)
        words = {"my-policy": name, "my-game": game.name, "MOVES": moves}
        files = {Path(f"{stem}.py"): _filled("policy.py", words)}
        target = " --plugin ".join([game.name, *map(quoted, several(plugin, "plugin")), f"{stem}.py"])
        run = f"{target} --policy {name} --policy default"
    elif from_game:
        taken, files = (
            games.names(),
            _copy_of(lookup("shipped game", from_game, games.names()), name, Path(stem)),
        )
        run = target = f"{name} --plugin {stem}"
    else:
        words = {"my-game": name, "My Game": normal(name).title(), "cards.csv": f"{stem}_cards.csv"}
        taken = games.names()
        files = {
            Path(f"{stem}.py"): _filled("game.py", words),
            Path(f"{stem}_cards.csv"): _filled("cards.csv", {}),
        }
        run = target = f"{name} --plugin {stem}.py"
    if normal(name) in map(normal, taken):
        raise InputError(f"the name {name!r} is taken; choose another")
    _write(files)
    steps = [f"simkit check {target}", f"simkit run {run}"]
    return Result(envelope("new", []) | {"files": list(map(str, files)), "next": steps}, {}, _page)


def _filled(template: str, words: dict[str, str]) -> str:
    text = (_TEMPLATES / template).read_text(encoding="utf-8")
    return re.sub("|".join(map(re.escape, words)), lambda found: words[found[0]], text) if words else text


def _copy_of(game: str, name: str, folder: Path) -> dict[Path, str]:
    source, files = games.folder_of(game), {}
    package = re.escape(f"{games.__name__}.{source.name}")
    for path in sorted(source.rglob("*")):
        if path.suffix in (".py", ".csv"):
            inner, text = path.relative_to(source), path.read_text(encoding="utf-8")
            text = re.sub(rf"from {package}\b\.?", "from " + "." * len(inner.parts), text)
            files[folder / inner] = text.replace(f'name="{game}"', f'name="{name}"')
    return files


def _write(files: dict[Path, str]) -> None:
    for path in files:
        if os.path.lexists(path):
            raise InputError(f"{path} exists, and `new` replaces nothing; choose another name")
    try:
        for path, text in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
    except OSError as error:
        raise InputError(f"cannot write {error.filename}: {error.strerror}") from None


def _page(summary: Summary) -> Page:
    files = summary["files"]
    wrote = " and ".join(files) if len(files) <= 2 else f"{len(files)} files in {Path(files[0]).parts[0]}/"
    return [Line(f"Wrote {wrote}. Next:"), *(Line(f"  {step}", verbatim=True) for step in summary["next"])]
