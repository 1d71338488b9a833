"""A study declares itself once, and every front end follows from that."""

import inspect
import pickle
import re
import shutil

import pytest

import simkit
from simkit import kit
from simkit.cli.main import cli
from simkit.studies.common import catalogue
from tests.helpers import ROOT, python

USING_THE_TOY = """
import simkit

made = simkit.marathons("pig", longer_than=20, games=500, out="by-python")
lengths = simkit.run("pig", games=500).lengths
assert made.counts["long"][0] == lengths[lengths["length"] > 20]["games"].sum() > 0
assert "longer_than: A game of more turns" in simkit.marathons.__doc__

assert simkit.load("by-command").counts.equals(made.counts)
assert "games ran long" in simkit.load("by-python").plot().get_title("left")
assert simkit.plot("by-python", format="svg").to_dict()["files"] == ["by-python/figures/counts.svg"]

steps = '[steps.one]\\ncommand = "marathons"\\ngame = "pig"\\ngames = 500\\nlonger_than = 20\\n'
open("steps.toml", "w").write(steps)
assert simkit.load(simkit.experiment("steps.toml").out / "one").counts.equals(made.counts)
open("steps.toml", "w").write(steps.replace("20", "-1"))
try:
    simkit.experiment("steps.toml")
except simkit.InputError as error:
    print(error)
"""


@pytest.mark.slow
def test_a_study_that_is_one_new_folder_works_everywhere_with_nothing_else_changed(tmp_path):
    shutil.copytree(ROOT / "simkit", tmp_path / "simkit")
    shutil.copytree(ROOT / "tests/studies/toy_study", tmp_path / "simkit/studies/marathons")
    flags = ["--longer-than", 20, "--games", 500, "--out", "by-command"]
    done = python("-m", "simkit", "marathons", "pig", *flags, cwd=tmp_path)
    assert re.match(r"\d+ of 500 games ran long", done.stdout), done.stderr
    assert (tmp_path / "by-command" / "counts.png").exists()
    done = python("-c", USING_THE_TOY, cwd=tmp_path, MPLBACKEND="agg")
    assert "step one, key longer_than: --longer-than must be" in done.stdout, done.stderr


@pytest.mark.parametrize("name", catalogue.names())
def test_a_command_and_its_function_take_the_same_options(name):
    flags = {parameter.name for parameter in cli.commands[name].params} - {"as_json", "is_watching"}
    assert flags == set(inspect.signature(getattr(simkit, name)).parameters)


def test_editors_are_told_of_every_study():
    source = (ROOT / "simkit" / "__init__.py").read_text()
    assert set(re.findall(r"studies\.(\w+)\.study import \w+ as \1\b", source)) == set(catalogue.names())


def public_functions():
    for module, names in ((simkit, [*simkit.__all__, "list"]), (kit, kit.__all__)):
        for name in names:
            value = getattr(module, name)
            if inspect.isfunction(value) or hasattr(value, "__dataclass_fields__"):
                yield pytest.param(value, id=f"{module.__name__}.{name}")


@pytest.mark.parametrize("function", list(public_functions()))
def test_a_public_docstring_explains_each_argument(function):
    explained = re.findall(r"(?m)^    (\w+): \S", inspect.getdoc(function))
    public = [name for name in inspect.signature(function).parameters if not name.startswith("_")]
    assert [name for name in public if name not in explained] == []


def test_a_wrong_keyword_is_refused_as_python_would():
    with pytest.raises(TypeError, match=r"run\(\) got an unexpected keyword argument 'gmes'"):
        simkit.run("pig", gmes=5)


def test_a_function_can_be_sent_to_another_process():
    assert pickle.loads(pickle.dumps(simkit.run)) is simkit.run


def test_help_loads_nothing_heavy():
    code = "import sys, simkit.cli.main; print({'numpy', 'matplotlib', 'rich'} & set(sys.modules))"
    assert python("-c", code).stdout.strip() == "set()"


@pytest.mark.parametrize(
    ("study", "arguments", "key"),
    [
        ("run", {"games": "many"}, "games"),
        ("run", {"set": "goal=0"}, "set"),
        ("run", {"policy": "nobody"}, "policy"),
        ("compare", {"set": "goal=50", "change": "goal=0"}, "change"),
        ("sweep", {"vary": "players=2,9"}, "vary"),
        ("tune", {"vary": "goal=20,30", "goal": "lenght=1..2"}, "goal"),
        ("train", {"policy": "hold", "against": "nobody"}, "against"),
        ("report", {"effort": "heroic"}, "effort"),
    ],
)
def test_an_input_error_names_the_argument_at_fault(study, arguments, key):
    with pytest.raises(simkit.InputError) as raised:
        getattr(simkit, study)("pig", **arguments)
    assert raised.value.key == key
