"""An experiment's saved folder repeats anywhere, and names nothing of its author's machine."""

import base64
import json
import shutil

import pytest

import simkit

PLUGIN = """
from holding import LIMIT
from simkit import kit

def choose(state, rules, moves, me):
    return moves[0] if state.turn % LIMIT else moves[len(moves) - 1]

POLICY = kit.Policy("own", "Mostly takes the first move.", choose, game="pig")
"""


@pytest.fixture
def home(tmp_path, monkeypatch):
    home = tmp_path / "ann-smith"
    for name, text in {
        "lab/short.toml": "goal = 30",
        "lab/bot.txt": "hold:at=15",
        "lab/log.csv": "Winner,How long\n1,17\n2,20",
        "lab/rules/settings.toml": "goal = 50",
        "common/long, v2.toml": "goal = 120",
        "code/own.py": PLUGIN,
        "code/holding.py": "LIMIT = 3",
    }.items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text(text)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(home))
    return home


def saved(home, step, file="lab/trial.toml"):
    text = f'[defaults]\ngame = "pig"\ngames = 100\n[steps.only]\n{step}'.replace("HOME", home.as_posix())
    (home / file).write_text(text)
    return simkit.experiment(home / file, out=home / "saved").out


def repeats_elsewhere(out, home):
    sent = shutil.move(out, home.parent / "sent")
    shutil.rmtree(home)
    return simkit.experiment(sent, out=home.parent / "again").to_dict()["repeats_manifest"]


@pytest.mark.parametrize(
    "step",
    [
        'rules = "short.toml"\npolicy = "@bot.txt"',
        'rules = ["../common/long, v2.toml", "../lab/rules"]',
        'rules = "HOME/lab/short.toml"\npolicy = "@HOME/lab/bot.txt"',
        'rules = "HOME/common/long, v2.toml"',
        'rules = "~/common/long, v2.toml"',
        'plugin = "HOME/code/own.py"\npolicy = "own"',
        'command = "compare"\nchange = "rules=HOME/lab/rules"',
        'command = "playtests"\nfile = "HOME/lab/log.csv#minutes=How long"',
        'game = "raiders"\ncommand = "describe"',
    ],
)
@pytest.mark.usefixtures("no_figures")
def test_a_manifest_holds_no_path_of_its_author_and_repeats_elsewhere(step, home, monkeypatch):
    out = saved(home, step)
    manifest = (out / "manifest.json").read_text()
    assert ("ann-smith" in manifest, "~" in manifest, "simkit/games" in manifest) == (False, False, False)
    monkeypatch.setenv("HOME", str(home.parent / "bob"))
    assert repeats_elsewhere(out, home) is True
    assert json.loads((home.parent / "again/manifest.json").read_text()) == json.loads(manifest)


@pytest.mark.parametrize(
    ("link", "target", "file", "plugin"),
    [("desk", "code", "desk/trial.toml", "own.py"), ("lab/bots", "code", "lab/trial.toml", "bots/own.py")],
)
@pytest.mark.usefixtures("no_figures")
def test_a_plug_in_that_is_reached_through_a_link_repeats(link, target, file, plugin, home):
    (home / link).symlink_to(home / target)
    assert repeats_elsewhere(saved(home, f'plugin = "{plugin}"\npolicy = "own"', file), home) is True


def test_nothing_in_the_saved_folder_names_the_authors_folder(home, monkeypatch):
    monkeypatch.chdir(home)
    (home / "lab/townsfolk.csv").write_text("name,copies,art\nBerserker,30,axe.png")
    check = '[steps.sheet]\ncommand = "check"\ngame = "raiders"\nrules = "townsfolk.csv"'
    out = saved(home, f'rules = "short.toml"\n[steps.files]\ncommand = "export"\n{check}')
    assert [path for path in out.rglob("*") if path.is_file() and b"ann-smith" in path.read_bytes()] == []


@pytest.mark.usefixtures("no_figures")
def test_a_file_that_another_names_by_its_whole_path_still_repeats(home):
    (home / "lab/bot.txt").write_text(f"search:iterations=2,rollout=(@{home / 'common/inner.txt'})")
    (home / "common/inner.txt").write_text("hold:at=15")
    assert repeats_elsewhere(saved(home, 'policy = "@bot.txt"\ngames = 4'), home) is True


@pytest.mark.parametrize("folder", ["/home/ann/lab", "C:\\home\\ann\\lab"])
@pytest.mark.usefixtures("no_figures")
def test_a_manifest_with_its_authors_whole_path_still_repeats(folder, home):
    out = saved(home, 'rules = "short.toml"')
    manifest = json.loads((out / "manifest.json").read_text())
    manifest |= {
        "folder": folder,
        "files": {"home/ann/lab/short.toml": base64.b64encode(b"goal = 30").decode()},
    }
    (out / "manifest.json").write_text(json.dumps(manifest))
    assert repeats_elsewhere(out, home) is True
    assert "ann" not in json.loads((home.parent / "again/manifest.json").read_text())["folder"]
