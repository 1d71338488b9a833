"""AGENTS.md, which `simkit new` writes for a language model."""

import re
from pathlib import Path
from textwrap import dedent

import pytest

import simkit


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_game_and_the_worked_example_in_the_guide_run():
    simkit.new("mine")
    guide = Path("AGENTS.md").read_text()
    Path("cards.csv").write_text("name,copies,tags,beats\nKnight,9,,Thief\nThief,9,lucky; small,Knight\n")
    Path("demo.py").write_text(re.search(r"```python\n(.*?)```", guide, re.DOTALL)[1])
    assert simkit.run("demo", plugin="demo.py", policy="random", games=20, uncompiled=True).games == 20
    example = dedent(guide[guide.index("    example = simkit.example(") :])
    assert "assert" in example
    exec(example.replace("GAME", '"demo", plugin="demo.py"'), {"simkit": simkit})


def test_a_guide_that_is_there_already_is_kept():
    Path("AGENTS.md").write_text("Mine.")
    simkit.new("mine")
    assert Path("AGENTS.md").read_text() == "Mine."
