"""A run starts on code that is hardly optimised, and changes to optimised code if it is long enough."""

import pytest

import simkit
from simkit import games
from simkit.engine import build as building
from simkit.engine.build import Build, Mode
from simkit.engine.conformance.play import same
from simkit.engine.native import compiler
from simkit.engine.simulator import Simulator
from simkit.inputs.matches import read_match
from simkit.runner import schedule


@pytest.fixture
def compiled(tmp_path, monkeypatch):
    """For each entry that a run asks the compiler for, whether it is a draft. The cache starts empty."""
    monkeypatch.setenv("SIMKIT_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(building, "_LOADED", {})
    asked, entry = [], compiler.entry

    def noted(*arguments, is_draft, **named):
        asked.append(is_draft)
        return entry(*arguments, is_draft=is_draft, **named)

    monkeypatch.setattr(compiler, "entry", noted)
    return asked


def digest_of(monkeypatch, seconds_to_optimise):
    monkeypatch.setattr(building, "_SECONDS_TO_OPTIMISE", seconds_to_optimise)
    monkeypatch.setattr(schedule, "_SECONDS_TO_JUDGE", 0.0)
    return simkit.run("pig", policy="hold", games=20_000, threads=2).to_dict()["digest"]


def test_a_run_that_changes_code_on_the_way_has_the_same_result_and_later_runs_keep_the_optimised_code(
    compiled, monkeypatch
):
    on_drafts = digest_of(monkeypatch, 1e9)
    assert compiled == [True, True]  # the rules and the policy
    assert digest_of(monkeypatch, 0) == on_drafts
    assert compiled[2:] == [False, False]
    building._LOADED.clear()
    assert digest_of(monkeypatch, 1e9) == on_drafts
    assert compiled[4:] == [False, False]


def test_a_search_never_plays_on_a_draft(compiled):
    simkit.run("tic-tac-toe", policy="search:iterations=2,rollout=random", games=2, threads=1)
    assert compiled and not any(compiled)


@pytest.mark.parametrize("name", ["charter", "fenland"])
def test_a_draft_plays_the_same_games_as_optimised_code(name, compiled):
    match = read_match(name, policy=games.load(name).policies[0].name)
    draft, optimised = (
        Simulator(match, Build(match.game, Mode.GUARDED, drafts=drafts)).play(0, 5, keep_rows=True)
        for drafts in (True, False)
    )
    assert compiled == [True, True, False, False] and same(draft, optimised)
