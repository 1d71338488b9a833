"""The names that the manual shows are the public ones, so each must exist. All others are free to change."""

import json
import re
from functools import reduce
from pathlib import Path

import pytest

import simkit
from simkit.cli.main import cli
from simkit.inputs.plugins import ENTRY_POINTS
from tests.arena import ARENA
from tests.helpers import ROOT
from tests.release.studies import LATER_STUDIES, STUDIES, STUDIES_OF_0_3

PAGES = [ROOT / "README.md", *(page for page in ROOT.glob("docs/**/*.md") if page.name != "architecture.md")]
MANUAL = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)
RESULTS_PAGE = (ROOT / "docs/results.md").read_text(encoding="utf-8")
RELEASED = Path(__file__).with_name("released-names.txt").read_text().split()
PYTHON_NAME = re.compile(r"(?<![\w./-])(?:sim)?kit(?:\.[A-Za-z_]\w*)+")
FLAG = re.compile(r"(?<![\w-])--[a-z][a-z-]+")
# The flags of Dask's scheduler, and one that Click adds.
OTHER_FLAGS = {"--help", "--host", "--no-dashboard"}


def names_in(text):
    return {*PYTHON_NAME.findall(text), *FLAG.findall(text)}


def exists(name):
    if name.startswith("--"):
        options = [each for command in (cli, *cli.commands.values()) for each in command.params]
        return name in OTHER_FLAGS or any(name in each.opts for each in options)
    if name == ENTRY_POINTS:  # spelled like an attribute, but it is the group that packages register under
        return True
    first, *rest = name.split(".")
    try:
        reduce(getattr, rest, simkit if first == "simkit" else simkit.kit)
    except AttributeError:
        return False
    return True


def test_every_python_name_and_flag_in_the_manual_exists():
    for game in simkit.games.names():
        simkit.games.load(game)  # which makes it an attribute
    assert len(names_in(MANUAL)) > 150
    assert [name for name in sorted(names_in(MANUAL)) if not exists(name)] == []
    assert not exists("kit.shuffle_everything") and not exists("--gamez")


@pytest.mark.parametrize("module", ["simkit.", "kit.", "--"])
def test_every_name_that_a_released_manual_showed_still_exists(module):
    """Take one out of released-names.txt only with an upgrade step in CHANGELOG.md."""
    released = [name for name in RELEASED if name.startswith(module)]
    assert released and [name for name in released if not exists(name)] == []


def words_in(value):
    """Its keys at every depth."""
    if isinstance(value, dict):
        return set(value).union(*map(words_in, value.values()))
    return set().union(*map(words_in, value)) if isinstance(value, list) else set()


def keys_listed_for(heading):
    """The first column of the table under that heading in docs/results.md. A dot leads to an inner key."""
    section = RESULTS_PAGE.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    cells = re.findall(r"^\| (`.*?) \|", section, flags=re.MULTILINE)
    return {key for cell in cells for name in re.findall(r"`(.*?)`", cell) for key in name.split(".")}


def new_with_cards(out):
    sheet = out.with_name("cards.csv")
    sheet.write_text("name,copies\nFarmer,20\nDragon,9\n")
    return simkit.new("mine", cards=sheet)


def run_with_a_file(out):
    rules = out.with_name("short.toml")
    rules.write_text("goal = 50\n")
    return simkit.run("pig", rules=rules, policy="random", games=100)


STUDY_NAMED = (
    STUDIES
    | LATER_STUDIES
    | STUDIES_OF_0_3
    | {
        "replay": lambda out: simkit.replay("pig"),
        "run-with-a-file": run_with_a_file,
        "new": new_with_cards,
        "check": lambda out: simkit.check(ARENA, set="rounds=5"),
    }
)
STUDIES_OF_HEADING = {
    "run": ["run", "run-roles", "run-cooperative", "run-with-a-file", "breakdown", "run-learned"],
    "cards": ["cards", "market", "constructed"],
    "matchups": ["matchups", "teams"],
    "tournament --ladder": ["ladder"],
} | {
    name: [name]
    for name in [
        "replay",
        "compare",
        "sweep",
        "sensitivity",
        "exploit",
        "playtests",
        "tournament",
        "learn",
        "train",
        "places",
        "turns",
        "build",
        "tune",
        "report",
        "new",
        "check",
    ]
}


@pytest.mark.slow
@pytest.mark.parametrize("heading", STUDIES_OF_HEADING)
def test_a_result_has_the_keys_that_the_manual_lists(heading, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    if heading != "report":  # which reads its figures back, to put them in its page
        monkeypatch.setattr("simkit.render.figures.save", lambda figure, *_: None)
    listed = keys_listed_for(heading) | (keys_listed_for("Every command") if heading == "run" else set())
    results = [STUDY_NAMED[name](tmp_path / name).to_dict() for name in STUDIES_OF_HEADING[heading]]
    assert listed and listed - words_in(json.loads(json.dumps(results))) == set()
