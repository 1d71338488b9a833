"""In one process, an edit to any file of a plug-in takes effect."""

import importlib
import sys
from pathlib import Path

import pytest

import simkit
from simkit.inputs import fresh_imports, plugins
from simkit.inputs.matches import read_match

GAME = """
from pathlib import Path
from simkit import kit
{imports}

class Card(kit.Record):
    worth: int = kit.column(0, "its points")

class Rules(kit.Record):
    cards: kit.List[Card] = kit.table(Path(__file__).with_name("cards.csv"), 4, "the cards")
    limit: int

class State(kit.GameState):
    pass

class Action(kit.Kinds):
    PASS = kit.kind("passes")

def play(state, rules, ctx):
    kit.ask_move(0, Action.PASS)

def prepare(rules, players):
    {later}
    rules.limit = limits.LIMIT

GAME = kit.Game(
    name="edited", title="Edited", help="", players=(1, 1), state=State, rules=Rules, actions=Action,
    play=play, prepare=prepare, score=lambda state, rules, seat: 0,
)
"""


@pytest.fixture(autouse=True)
def as_in_a_notebook(tmp_path, monkeypatch):
    """The working folder is on the path."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setattr("simkit.kit.internal.registry.DEFINED", {})
    before = set(sys.modules)
    yield
    fresh_imports.forget(fresh_imports.users_modules().keys() - before)


def write(path, text):
    Path(path).parent.mkdir(exist_ok=True)
    Path(path).write_text(text)
    importlib.invalidate_caches()


def write_game(path, imports="import limits", later="pass"):
    write(path, GAME.format(imports=imports, later=later))
    write(Path(path).with_name("cards.csv"), "name,worth\nGem,1\n")


def rules_of(game="edited", plugin=None):
    return read_match(game, policy="random", plugin=plugin).ruleset.record()


@pytest.mark.parametrize("is_imported_first", [False, True])
@pytest.mark.parametrize(
    ("plugin", "file", "imports", "second"),
    [
        ("game.py", "game.py", "import limits", "limits.py"),
        ("game.py", "game.py", "from parts import limits", "parts/limits.py"),
        ("mine", "mine/__init__.py", "from mine import limits", "mine/limits.py"),
        ("mine", "mine/__init__.py", "from . import limits", "mine/limits.py"),
        ("mine/game.py", "mine/game.py", "import limits", "limits.py"),
    ],
)
def test_an_edit_to_an_imported_module_is_seen(plugin, file, imports, second, is_imported_first):
    write_game(file, imports)
    write(second, "LIMIT = 1")
    if is_imported_first:
        importlib.import_module(second.removesuffix(".py").replace("/", "."))
    for limit in (1, 2, 3):
        write(second, f"LIMIT = {limit}")
        assert rules_of(plugin=plugin).limit == limit


def test_an_edit_to_a_module_that_a_function_imports_is_seen():
    write_game("game.py", imports="", later="import limits")
    for limit in (1, 2, 3):
        write("limits.py", f"LIMIT = {limit}")
        assert rules_of(plugin="game.py").limit == limit


def test_each_plug_in_gets_the_module_beside_it_and_the_script_keeps_its_own():
    write("limits.py", "LIMIT = 9")
    own, path = importlib.import_module("limits"), list(sys.path)
    for limit in (1, 2):
        write_game(f"v{limit}/game.py")
        write(f"v{limit}/limits.py", f"LIMIT = {limit}")
    assert [rules_of(plugin=f"v{limit}/game.py").limit for limit in (1, 2)] == [1, 2]
    assert sys.modules["limits"] is own and sys.path == path


def test_an_edit_to_a_module_that_a_policy_imports_is_seen():
    write("habits.py", "PLACE = 0")
    importlib.import_module("habits")
    choose = "lambda state, rules, moves, me: moves[habits.PLACE]"
    write("bot.py", f"import habits\nfrom simkit import kit\nkit.Policy('bot', '', {choose}, game='pig')")
    digests = set()
    for place in (0, 1):
        write("habits.py", f"PLACE = {place}")
        result = simkit.run("pig", plugin="bot.py", policy=["bot", "default"], games=20, uncompiled=True)
        digests.add(result.to_dict()["digest"])
    assert len(digests) == 2


@pytest.mark.parametrize("plugin", ["game.py", None])
def test_an_edit_to_a_sheet_is_seen_whether_a_plug_in_or_a_script_defines_the_game(plugin):
    write_game("game.py")
    write("limits.py", "LIMIT = 1")
    game = importlib.import_module("game").GAME
    for worth in (1, 20, 300):
        write("cards.csv", f"name,worth\nGem,{worth}\n")
        assert rules_of("edited" if plugin else game, plugin).cards[0].worth == worth


def test_an_edit_to_a_package_that_is_installed_as_editable_is_seen(monkeypatch):
    monkeypatch.setattr(plugins, "_INSTALLED", plugins._Installed())
    write_game("game.py")
    write("mine-1.0.dist-info/METADATA", "Metadata-Version: 2.1\nName: mine\nVersion: 1.0\n")
    write("mine-1.0.dist-info/entry_points.txt", "[simkit.plugins]\nmine = game\n")
    for limit in (1, 20, 300):
        write("limits.py", f"LIMIT = {limit}")
        assert rules_of().limit == limit
