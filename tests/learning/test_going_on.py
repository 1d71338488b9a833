"""What a player goes on from: that of nearby rules, the game's best bot, or an interrupted training."""

import os
import signal
from dataclasses import replace

import pytest

import simkit
from simkit.engine.network.weights import CHOSEN, untrained
from simkit.inputs.matches import read_match
from simkit.runner import careers
from simkit.runner.training_runs import training_runs_of
from simkit.studies.common.phrases import command
from tests.helpers import timeless

pytestmark = pytest.mark.usefixtures("small_budget")

LOCKS = """
from simkit import kit

class Rules(kit.Record):
    first: int = kit.setting(1, "points for the first door")
    second: int = kit.setting(2, "points for the second")
    third: int = kit.setting(0, "points for the third")
    fourth: int = kit.setting(0, "points for the fourth")

class State(kit.GameState):
    points: int

class Action(kit.Kinds):
    OPEN = kit.kind("{seat} opens door {item}")

def play(state, rules, ctx):
    for _ in range(3):
        state.turn += 1
        door = kit.ask(0, Action.OPEN, range(4))
        state.points += (rules.first, rules.second, rules.third, rules.fourth)[door]
        state.points += 0 * (door == 3)

GAME = kit.Game(
    name="doors", title="Doors", help="", players=(1, 1), kind="cooperative", aim="points", state=State,
    rules=Rules, actions=Action, play=play, score=lambda state, rules, seat: state.points,
    winners=lambda state, rules: 1,
)
"""

SAFE = """
from simkit import kit

class State(kit.GameState):
    right: int

class Action(kit.Kinds):
    DIAL = kit.kind("{seat} dials {item}")

def play(state, rules, ctx):
    for _ in range(12):
        state.turn += 1
        if kit.ask(0, Action.DIAL, range(10)) != state.turn * 7 % 10:
            return
    state.right = 1

def insider(state, rules, moves, me):
    return kit.move_of(Action.DIAL, state.turn * 7 % 10)

def clumsy(state, rules, moves, me):
    return kit.move_of(Action.DIAL, 11)

GAME = kit.Game(
    name="safe", title="Safe", help="", players=(1, 1), kind="cooperative", state=State, actions=Action,
    play=play, score=lambda state, rules, seat: 0, winners=lambda state, rules: state.right,
    policies=(kit.Policy("clumsy", "Breaks the rules.", clumsy), kit.Policy("insider", "Knows.", insider)),
)
"""


@pytest.fixture
def plugin(tmp_path):
    path = tmp_path / "doors.py"
    path.write_text(LOCKS)
    return path


def run(plugin, **options):
    return simkit.run("doors", plugin=plugin, games=100, **options).to_dict()


def practice(summary):
    return summary["played_by"][0]["practice_decisions"]


def score(summary):
    return summary["seats"][0]["mean_score"]


def edit(plugin):
    plugin.write_text(LOCKS.replace("0 * (door == 3)", "9 * (door == 3)"))


def test_a_small_setting_goes_on_from_the_players_of_the_games_own_rules_whether_or_not_they_were_stored(
    plugin,
):
    changed = run(plugin, set="third=9")
    usual = run(plugin)
    assert (score(usual), score(changed)) == (6, 27)
    assert 30_000 <= practice(changed) - practice(usual) < 40_000
    assert run(plugin, set="third=9")["played_by"] == changed["played_by"]


def test_a_large_change_is_learned_from_nothing(plugin):
    changed = run(plugin, set={"first": 5, "second": 0, "third": 9, "fourth": 1})
    assert score(changed) == 27
    assert practice(changed) < 110_000


def test_after_a_small_edit_it_goes_on_says_so_and_gives_a_command_that_repeats(plugin):
    before = run(plugin)
    edit(plugin)
    result = simkit.run("doors", plugin=plugin, games=100)
    after = result.to_dict()
    assert score(after) == 27
    assert 30_000 <= practice(after) - practice(before) < 40_000
    number = after["played_by"][0]["after"]
    assert f"after={number} repeats that" in " ".join(str(result).split())
    assert f"--policy default:after={number}" in command(after, "run")

    afresh = run(plugin, policy="default:after=0")
    assert practice(afresh) < 110_000
    assert "after" not in run(plugin)["played_by"][0], "players of these very rules come first"
    assert practice(run(plugin, policy=f"default:after={number}")) == practice(after)


def test_players_that_are_not_stored_cannot_be_gone_on_from(plugin):
    with pytest.raises(simkit.InputError, match=r"after=123.*With after=0"):
        run(plugin, policy="default:after=123")


def test_shards_never_depend_on_what_one_machine_has_stored(plugin, tmp_path):
    run(plugin)
    edit(plugin)
    simkit.run("doors", plugin=plugin, games=100, shard="1/1", out=tmp_path / "parts")
    assert practice(simkit.merge(tmp_path / "parts").to_dict()) < 110_000


def test_default_builds_on_a_bot_that_beats_it_and_leaves_out_one_that_cannot_play(tmp_path, capsys):
    (tmp_path / "safe.py").write_text(SAFE)
    asked = {"plugin": tmp_path / "safe.py", "games": 200}
    assert simkit.run("safe", policy="learned", **asked).to_dict()["won"]["value"] == 0
    result = simkit.run("safe", **asked)
    assert result.to_dict()["won"]["value"] == 1
    assert "learned on top of insider" in " ".join(str(result).split())
    assert "The policy `clumsy` is left out" in capsys.readouterr().err


def test_ctrl_c_in_training_gives_the_players_so_far_and_the_same_command_goes_on(monkeypatch, tmp_path):
    asked = {"policy": "learned:decisions=400000,learners=1", "set": {"goal": 20}, "games": 4000}
    advance, spent = careers.Career.advance_to, []

    def advance_and_interrupt(career, progress):
        advance(career, progress)
        spent.append(progress.spent)
        if len(spent) == 4:
            os.kill(os.getpid(), signal.SIGINT)

    whole = simkit.run("pig", **asked)
    monkeypatch.setattr("simkit.engine.identity.learning_code", lambda: str(tmp_path))  # nothing is stored
    monkeypatch.setattr(careers.Career, "advance_to", advance_and_interrupt)
    with pytest.raises(simkit.Interrupted) as caught:
        simkit.run("pig", **asked)
    so_far = caught.value.result
    assert (so_far.complete, so_far.verdict) == (False, "undecided")
    assert practice(so_far.to_dict()) == spent[-1] < 200_000

    assert timeless(simkit.run("pig", **asked)) == timeless(whole)
    assert spent == sorted(set(spent)), "no practice was done twice"


@pytest.mark.parametrize(("way", "first_share"), [("adapting", 0.0), ("relearning", 0.5)])
def test_a_player_that_has_little_time_to_recover_goes_on_as_sure_as_it_was(way, first_share):
    match = read_match("pig", policy="learned")
    earlier = untrained(0).with_rows([(CHOSEN, "roll", None, None)])
    training_run = training_runs_of(match.lineup[0], match)[0]
    going_on = replace(training_run, earlier=earlier, goes_on_by=way, stage=(first_share, 1.0))
    assert (going_on.beginning().network.rows(earlier.names) == earlier.weights).all()
    from_the_start = replace(training_run, earlier=earlier).beginning()
    assert (from_the_start.network.rows(earlier.names) != earlier.weights).any()
