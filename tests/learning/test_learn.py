"""`simkit learn`, and the player that it saves."""

import csv
import json
import os
import signal
from dataclasses import replace
from pathlib import Path

import pytest

import simkit
from simkit import kit
from simkit.engine.network.history import rules_digest
from simkit.engine.ruleset import Ruleset
from simkit.games import charter
from simkit.studies.learn import training
from tests.helpers import timeless
from tests.learning.toys import RACE, Track

PIG = {"decisions": 150_000, "against": "hold"}


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    return simkit.learn("pig", out=tmp_path_factory.mktemp("learned") / "pig", **PIG)


def test_it_draws_a_rising_curve_and_says_that_there_is_more_to_learn(saved):
    assert saved.curve["high"].iloc[0] < saved.curve["low"].iloc[-1]
    assert saved.verdict == "improving"
    assert "More practice should make it stronger" in str(saved)
    assert (saved.out / "curve.png").exists()
    assert timeless(simkit.load(saved.out)) == timeless(saved)


def test_a_player_with_nothing_left_to_learn_is_called_settled():
    result = simkit.learn(RACE, decisions=2_000_000)
    assert result.verdict == "settled"
    assert "That does not make it perfect" in str(result)
    assert list(result.against["policy"])[1:3] == ["walker", "random"]


def test_the_saved_player_is_the_one_that_its_parameters_train(saved):
    policies = (saved.policy, "learned:decisions=150000,learners=1")
    digests = {simkit.run("pig", policy=[each, "hold"], games=400).to_dict()["digest"] for each in policies}
    assert len(digests) == 1


def test_after_ctrl_c_it_goes_on_to_the_same_player(saved, tmp_path, monkeypatch, capsys):
    save, iterations = training._save, []

    def save_and_interrupt(career, *arguments):
        save(career, *arguments)
        iterations.append(career.progress.spent)
        if len(iterations) == 5:
            os.kill(os.getpid(), signal.SIGINT)

    with monkeypatch.context() as patch, pytest.raises(simkit.Interrupted):
        patch.setattr(training, "_save", save_and_interrupt)
        simkit.learn("pig", out=tmp_path, **PIG)
    resumed = simkit.learn("pig", out=tmp_path, **PIG)
    assert "Going on from a checkpoint" in capsys.readouterr().err
    assert (tmp_path / "policy.txt").read_bytes() == (saved.out / "policy.txt").read_bytes()
    assert resumed.to_dict()["late_gain"] == saved.to_dict()["late_gain"]


def test_it_can_go_on_from_a_saved_player(tmp_path):
    novice = simkit.learn("pig", decisions=30_000, against="hold", out=tmp_path).policy
    further = simkit.learn("pig", policy=novice, decisions=400_000, against=novice).to_dict()
    assert further["against"][0]["low"] > 0.5
    assert further["played_by"][0]["practice_decisions"] >= further["practice_decisions"] + 30_000


def test_under_other_rules_the_output_says_so(saved):
    assert "under other rules" in " ".join(
        str(simkit.run("pig", policy=saved.policy, set={"goal": 50}, games=50)).split()
    )


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda data: data.update(format=2), "needs a newer simkit"),
        (lambda data: data.update(game="chess"), "it learned chess, not pig"),
        (lambda data: data.update(players=3), "at a table of 3, not 2"),
        (lambda data: data["moves"].pop(), "never met the move"),
        (lambda data: data["moves"].append("fly"), "no longer has the move 'fly'"),
        (lambda data: data.update(start="clever"), "builds on clever"),
        (lambda data: data.update(learners=[]), "is damaged"),
        (lambda data: data["learners"][0]["rows"].pop(), "is damaged"),
        (lambda data: data["learners"][0].update(patience=1), "is damaged"),
        (lambda data: data.clear(), "is damaged"),
    ],
)
def test_a_file_that_does_not_fit_is_refused_with_the_reason(saved, tmp_path, edit, message):
    data = json.loads((saved.out / "policy.txt").read_text())
    edit(data)
    (tmp_path / "edited.txt").write_text(json.dumps(data))
    with pytest.raises(simkit.InputError, match=message):
        simkit.run("pig", policy=f"@{tmp_path / 'edited.txt'}")


STAIRS = """
from simkit import kit
TOP = 9
def rest(steps):
    return 0
EXTRA = {1: 0, 2: 0}
LANDINGS = [{4, 8}]
EFFECTS = [rest, rest]
class State(kit.GameState):
    stair: int
    def go_up(self, steps):
        self.stair += steps + EXTRA[steps] + EFFECTS[steps - 1](steps) + (self.stair in LANDINGS[0])
class Action(kit.Kinds):
    CLIMB = kit.kind("")
def stride(steps):
    return steps
def play(state, rules, ctx):
    for seat in kit.turns(state):
        state.go_up(stride(kit.ask(seat, Action.CLIMB, range(1, 3))))
        if state.stair >= TOP:
            return
GAME = kit.Game(name="stairs", title="Stairs", help="", players=(1, 1), aim="points", state=State,
    actions=Action, play=play, score=lambda state, rules, seat: -state.turn)
"""
PREPARING = """
KNOWN = {}
LOOP = {"rise": 1}
LOOP["next"] = [LOOP]
class Rules(kit.Record):
    height: int = kit.setting(3, "steps in a flight", low=1, high=9)
def prepare(rules, players):
    KNOWN[rules.height] = rules.height * LOOP["next"][0]["rise"]
"""


def test_a_saved_player_says_when_the_rules_code_has_changed_but_not_for_a_comment(tmp_path):
    plugin = tmp_path / "stairs.py"
    plugin.write_text(STAIRS)
    player = simkit.learn(
        "stairs", plugin=plugin, decisions=5000, against="random", out=tmp_path / "player"
    ).policy

    def is_noticed(old, new):
        plugin.write_text(STAIRS.replace(old, new))
        result = simkit.run("stairs", plugin=plugin, policy=player, games=1, uncompiled=True)
        return "before the rules' code was changed" in " ".join(str(result).split())

    assert not is_noticed("def stride(steps):\n", 'def stride( steps ):  # how far\n    """Up."""\n')
    assert is_noticed("return steps", "return 3 - steps")
    assert is_noticed("TOP = 9", "TOP = 12")
    assert is_noticed("-state.turn", "state.turn")
    assert is_noticed("2: 0}", "2: 1}")
    assert is_noticed("{4, 8}", "{4, 7}")
    assert not is_noticed("{4, 8}", "{8, 4}")
    assert is_noticed("return 0", "return 1")
    assert is_noticed("self.stair += steps", "self.stair += 2 * steps")


def test_what_prepare_remembers_is_no_change_to_the_code_but_an_edit_to_what_it_reads_is(tmp_path):
    source = STAIRS.replace("GAME = kit.Game(", PREPARING + "GAME = kit.Game(rules=Rules, prepare=prepare, ")
    plugin = tmp_path / "stairs.py"

    def code(text, **settings):
        plugin.write_text(text)
        result = simkit.run("stairs", plugin=plugin, policy="random", games=1, uncompiled=True, set=settings)
        return result.to_dict()["rules"]["code"]

    usual = code(source)
    assert code(source + "# read again\n", height=4) == usual
    assert code(source.replace('"rise": 1', '"rise": 2')) != usual


@pytest.mark.slow
def test_a_saved_player_follows_cards_by_name(tmp_path):
    player = simkit.learn("charter", decisions=600_000, against="money", out=tmp_path / "player").policy
    with Path(charter.__file__).with_name("cards.csv").open() as file:
        heading, *rows = csv.reader(file)

    def played_with(cards):
        with (tmp_path / "cards.csv").open("w", newline="") as file:
            csv.writer(file).writerows([heading, *cards])
        return simkit.run("charter", policy=player, rules=tmp_path / "cards.csv", games=4000)

    def bought(result):
        return {row["metric"]: row["value"] for row in result.to_dict()["metrics"]}

    usual, backwards = played_with(rows), played_with(rows[::-1])
    assert max(bought(usual).values()) > 2
    assert bought(backwards) == pytest.approx(bought(usual), abs=0.15)
    assert "other rules" not in str(backwards)
    assert "without Novelty" in " ".join(str(played_with([*rows, ["Novelty", *rows[-1][1:]]])).split())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"games": 1000, "decisions": 1000}, "not both"),
        ({"decisions": 10}, "--decisions"),
        ({"policy": ["hold", "random"]}, "one --policy to build on"),
        ({"policy": "search:rollout=learned"}, "has to learn too"),
    ],
)
def test_bad_options_are_refused(arguments, message):
    with pytest.raises(simkit.InputError, match=message):
        simkit.learn("pig", **arguments)


class CappedTrack(Track):
    max_run: int = kit.setting(3, "a setting whose name is like that of a cap")


def test_a_change_to_any_setting_but_the_caps_is_other_rules_and_a_player_of_0_2_still_fits(tmp_path):
    game = replace(RACE, rules=CappedTrack)
    saved = simkit.learn(game, decisions=20_000, against="walker", out=tmp_path / "race")

    def has_other_rules(**settings):
        summary = simkit.run(game, policy=saved.policy, games=4, set=settings).to_dict()
        return summary["played_by"][0]["has_other_rules"]

    assert (has_other_rules(), has_other_rules(max_turns=77), has_other_rules(max_run=4)) == (
        False,
        False,
        True,
    )
    path = saved.out / "policy.txt"
    data = json.loads(path.read_text())
    del data["learners"][0]["code"]
    data["learners"][0]["rules"] = rules_digest(Ruleset(RACE, 1))  # as 0.2 had it, without max_run
    path.write_text(json.dumps(data))
    assert (has_other_rules(), has_other_rules(run=4)) == (False, True)
