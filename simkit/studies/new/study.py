import keyword
import os
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from simkit import games
from simkit.errors import InputError, blaming
from simkit.inputs.arguments import Paths
from simkit.inputs.matches import read_game
from simkit.inputs.values import lookup, normal, several
from simkit.render.shell import quoted
from simkit.studies.common.declaration import Study
from simkit.studies.common.summary import envelope
from simkit.studies.new.options import Options
from simkit.studies.new.own_cards import with_own_cards
from simkit.studies.new.result import DeckSummary, NewResult

_TEMPLATES = Path(__file__).with_name("templates")
_GUIDE = Path("AGENTS.md")  # for a language model that drafts the rules; a folder needs only one


@dataclass(frozen=True)
class Plan:
    files: dict[Path, str]
    to_check: str  # what follows `simkit check`
    to_run: str
    deck: DeckSummary | None = None


def plan(options: Options) -> Plan:
    name = options.name
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_-]{0,49}", name) or keyword.iskeyword(name):
        message = f"NAME must be a letter, then up to 49 letters, digits, - or _, not {name!r}"
        raise InputError(message, key="name")
    if options.policy_for and options.from_game:
        raise InputError("give --policy-for or --from, not both", key="from_game")
    if options.cards and (options.policy_for or options.from_game):
        raise InputError(
            "--cards starts a new game, so it cannot go with --policy-for or --from", key="cards"
        )
    stem = name.replace("-", "_")
    if options.policy_for:
        made = _policy(name, stem, options.policy_for, options.plugin)
    elif options.from_game:
        made = _copy(name, stem, options.from_game)
    elif options.cards:
        made = _game_of_cards(name, stem, os.fspath(options.cards))
    else:
        made = _game(name, stem)
    for path in made.files:
        if os.path.lexists(path):
            raise InputError(f"{path} exists, and `new` replaces nothing; choose another name", key="name")
    if os.path.lexists(_GUIDE):
        return made
    return replace(made, files=made.files | {_GUIDE: _template(_GUIDE.name)})


def execute(plan: Plan) -> NewResult:
    try:
        for path, text in plan.files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
    except OSError as error:
        for begun in plan.files:
            with suppress(OSError):
                begun.unlink()
        raise InputError(f"cannot write {path}: {error.strerror}") from None
    commands = [f"simkit check {plan.to_check}", f"simkit run {plan.to_run}"]
    files = [str(path) for path in plan.files]
    return NewResult({**envelope("new", []), "files": files, "next": commands, "deck": plan.deck})


def _game(name: str, stem: str) -> Plan:
    _refuse_if_taken(name, games.names())
    words = {"my-game": name, "My Game": normal(name).title(), "cards.csv": f"{stem}_cards.csv"}
    files = {Path(f"{stem}.py"): _filled("game.py", words), Path(f"{stem}_cards.csv"): _template("cards.csv")}
    target = f"{name} --plugin {stem}.py"
    return Plan(files, target, target)


def _game_of_cards(name: str, stem: str, sheet: str) -> Plan:
    """It reads the designer's own file where it lies, so that an edit there takes effect."""
    _refuse_if_taken(name, games.names())
    scaffold = _filled("game.py", {"my-game": name, "My Game": normal(name).title()})
    with blaming("cards"):
        text, deck = with_own_cards(scaffold, sheet)
    target = f"{name} --plugin {stem}.py"
    return Plan({Path(f"{stem}.py"): text}, target, target, deck)


def _policy(name: str, stem: str, game_name: str, plugin: Paths) -> Plan:
    game = read_game(game_name, plugin)
    _refuse_if_taken(
        name, ["random", "search", "learned", "default", *(policy.name for policy in game.policies)]
    )
    moves = ", ".join(kind.name.upper() for kind in game.actions._all)
    text = _filled("policy.py", {"my-policy": name, "my-game": game.name, "MOVES": moves})
    target = game.name
    for path in (*several(plugin, "plugin"), f"{stem}.py"):
        target += f" --plugin {quoted(path)}"
    return Plan({Path(f"{stem}.py"): text}, target, f"{target} --policy {name} --policy default")


def _copy(name: str, stem: str, game_name: str) -> Plan:
    """The copy is a package, whose files import one another by relative names."""
    with blaming("from_game"):
        original = lookup("shipped game", game_name, games.names())
    _refuse_if_taken(name, games.names())
    source, title, files = games.folder_of(original), games.load(original).title, {}
    package = re.escape(f"{games.__name__}.{source.name}")
    for path in sorted(source.rglob("*")):
        if path.suffix in (".py", ".csv", ".txt"):
            inner, text = path.relative_to(source), path.read_text(encoding="utf-8")
            text = re.sub(rf"from {package}\b\.?", "from " + "." * len(inner.parts), text)
            text = text.replace(f'name="{original}"', f'name="{name}"')
            files[stem / inner] = text.replace(f'title="{title}"', f'title="{normal(name).title()}"')
    target = f"{name} --plugin {stem}"
    return Plan(files, target, target)


def _refuse_if_taken(name: str, taken: Iterable[str]) -> None:
    if normal(name) in map(normal, taken):
        raise InputError(f"the name {name!r} is taken; choose another", key="name")


def _template(name: str) -> str:
    return (_TEMPLATES / name).read_text(encoding="utf-8")


def _filled(template: str, words: dict[str, str]) -> str:
    """All in one pass, since a user's name may hold one of the other words."""
    return re.sub("|".join(map(re.escape, words)), lambda found: words[found[0]], _template(template))


STUDY = Study(Options, plan, execute, NewResult, is_step=False)
new = STUDY.function
