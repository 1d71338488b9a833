from importlib import import_module
from pathlib import Path

import pytest

import simkit
from simkit import kit
from simkit.inputs.matches import MatchInputs, read_game
from simkit.inputs.settings import Setting
from simkit.inputs.variants import variant_of
from tests.helpers import python


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def template(name="mine", *edits):
    """What `new` wrote in the first release: a game with `legal`, `apply` and its own `resample`."""
    scaffold = Path(__file__).with_name("first_scaffold")
    Path("cards.csv").write_text((scaffold / "cards.csv").read_text())
    Path(f"{name}.py").write_text((scaffold / "game.py").read_text().replace("my-game", name))
    return edit(f"{name}.py", *edits)


def edit(path, *edits):
    text = Path(path).read_text()
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    Path(path).write_text(text)
    return path


def length(game, plugin, **more):
    return simkit.run(game, plugin=plugin, games=200, **more).to_dict()["length"]["mean"]


def test_two_copies_keep_their_own_results_and_an_edit_takes_effect_at_once():
    ending = "rules.rounds * state.players"
    one, other = template(), template("other", 'name="other"', 'name="mine"', ending, f"{ending} - 1")
    assert [length("mine", path) for path in (one, other, one)] == [24, 23, 24]
    assert length("mine", edit(other, "players - 1", "players - 2")) == 22
    assert "mine" not in list(simkit.list().games["game"])
    assert "mine" in list(simkit.list(plugin=one).games["game"])


def test_an_edit_to_a_module_beside_the_plug_in_takes_effect():
    path = template("mine", "MAX_PLAYERS = 4", "from limits import MAX_PLAYERS")
    for most in (3, 2):
        Path("limits.py").write_text(f"MAX_PLAYERS = {most}")
        assert simkit.describe("mine", plugin=path).to_dict()["max_players"] == most


@pytest.mark.parametrize(
    ("edits", "message"),
    [
        (("chance * (", "state.deck[0] % 2 * row.might + chance * ("), "policy 'default' peeks"),
        (("    return kit.best", "    state.pot += 1\n    return kit.best"), "writes to the state"),
        (("kit.redeal(stream, state.deck, state.hands, seat)", "pass"), "never changes the hidden field"),
        (("return kit.best(me)", "return 99"), "policy 'default' made an illegal move"),
        (("    state.played[card] += 1\n", ""), r"a card is lost or made at mine.py:\d+"),
        (
            ("state.points[seat] += points", "state.points[seat + 4] += points"),
            r"index \d is outside an array of \d at mine.py:\d+",
        ),
    ],
)
def test_a_broken_plug_in_is_caught_before_it_yields_a_figure(edits, message):
    path = template("mine", *edits)
    for _ in range(2):  # a failure is not remembered as a pass
        with pytest.raises(simkit.RunError, match=message):
            simkit.run("mine", plugin=path)


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("state.pot += sum(state.points, key=abs)", "wrong arguments"),
        ("if state.turn < 0: state.pot = state.points[1:]", "needs a number, and gets a list"),
        ("if state.turn < 0: state.pott = state.potz", "no field 'potz'"),
        ("import math", "Move this import"),
        ("if state.turn < 0: state.pot = nowhere", "'nowhere' is not defined"),
    ],
)
def test_a_compile_error_is_cut_down_to_the_line_and_a_hint(line, hint):
    path = template("mine", "    state.pot += row.points\n", f"    {line}\n")
    number = Path(path).read_text().splitlines().index(f"    {line}") + 1
    with pytest.raises(simkit.InputError, match=hint) as caught:
        simkit.run("mine", plugin=path)
    assert f"mine.py:{number}: {line}" in str(caught.value)
    assert len(str(caught.value)) < 300


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("def f(:", "failed at bad.py:1"),
        ("x = 1\n1 / 0", "failed at bad.py:2: ZeroDivisionError"),
        ("from simkit.games.pig import GAME", "defines no Game, no Policy and no StateMetric"),
        ("from simkit import kit\nP = kit.Policy('p', '', lambda *a: 0)", "say which game"),
        ("from simkit import kit\nkit.Policy('p', '', lambda *a: 0, game='pgi')", "Did you mean 'pig'"),
        (
            "from simkit import kit\nkit.Policy('hold', '', lambda *a: 0, game='pig')",
            "already has a policy 'hold'",
        ),
        (
            "import dataclasses, simkit.games.pig as p\nG = dataclasses.replace(p.GAME)",
            "give it another name",
        ),
    ],
)
def test_a_plug_in_that_cannot_be_used_is_refused(text, message):
    Path("bad.py").write_text(text)
    with pytest.raises(simkit.InputError, match=message):
        simkit.describe("pig", plugin="bad.py")


def test_a_policy_comes_from_a_file_from_a_definition_or_as_an_object(monkeypatch):
    simkit.new("lazy", policy_for="pig")
    assert simkit.run("pig", plugin="lazy.py", policy=["lazy:habit=0", "default"]).policies["high"][0] < 0.2
    monkeypatch.setattr("simkit.kit.internal.registry.DEFINED", {})
    timid = kit.Policy("timid", "", lambda state, rules, moves, me: moves[1], game="pig")
    by_name, by_object = (simkit.run("pig", policy=[each, "default"], games=500) for each in ("timid", timid))
    assert by_name.to_dict()["digest"] == by_object.to_dict()["digest"]


def test_an_installed_package_registers_through_its_entry_point(tmp_path):
    template()
    (info := tmp_path / "mine-1.0.dist-info").mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: mine\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text("[simkit.plugins]\nmine = mine\nbroken = nowhere\n")
    done = python("-m", "simkit", "list", cwd=tmp_path)
    assert ("mightiest" in done.stdout, "the plug-in nowhere failed" in done.stderr) == (True, True)


@pytest.mark.parametrize("game", ["pig", "wild-vikings", "raiders", "survival", "charter", "casket"])
def test_a_copy_of_a_shipped_game_stands_alone(game):
    simkit.new("my-copy", from_game=game)
    assert not [path for path in Path("my_copy").rglob("*.py") if "simkit.games" in path.read_text()]
    copied, ours = simkit.describe("my-copy", plugin="my_copy").to_dict(), simkit.describe(game).to_dict()
    assert copied["title"] == "My Copy"
    assert copied | {"game": game, "title": ours["title"]} == ours


def test_a_copy_plays_the_same_games():
    simkit.new("my-copy", from_game="wild-vikings")
    results = (simkit.run("my-copy", plugin="my_copy", games=500), simkit.run("wild-vikings", games=500))
    assert len({result.to_dict()["digest"] for result in results}) == 1


@pytest.mark.slow
@pytest.mark.parametrize("game", ["raiders", "survival"])
def test_a_copy_of_a_large_game_passes_the_first_checks(game):
    simkit.new("my-copy", from_game=game)
    copied = simkit.replay("my-copy", plugin="my_copy", uncompiled=True)
    assert copied.steps.equals(simkit.replay(game).steps)


def test_new_replaces_nothing_and_takes_no_odd_name():
    simkit.new("mine")
    for name, message in (("mine", "exists"), ("pig", "is taken"), ("../up", "NAME must be")):
        with pytest.raises(simkit.InputError, match=message):
            simkit.new(name)


@pytest.mark.slow
def test_check_passes_the_template_and_names_an_endless_game():
    simkit.new("mine")
    assert simkit.check("mine", plugin="mine.py").to_dict()["passed"]
    edit("mine.py", "for _ in range(rules.rounds):", "while rules.rounds > 0:")
    done = python("-m", "simkit", "check", "mine", "--plugin", "mine.py")
    assert (done.returncode, "does not end" in done.stdout) == (1, True)


def test_the_next_steps_for_a_policy_name_the_plug_in_of_its_game():
    simkit.new("mine")
    steps = simkit.new("sly", policy_for="mine", plugin="mine.py").to_dict()["next"]
    assert steps
    assert all("--plugin mine.py --plugin sly.py" in step for step in steps)


def test_the_scaffold_plays_the_games_that_its_first_form_did():
    simkit.new("mine")
    new, old = (
        simkit.run(name, plugin=path, games=500)
        for name, path in (("mine", "mine.py"), ("old", template("old")))
    )
    assert new.to_dict()["digest"] == old.to_dict()["digest"]


def test_a_game_that_is_given_no_name_in_its_file_is_found():
    assert simkit.describe("mine", plugin=template("mine", "GAME = kit.Game(", "kit.Game(")).to_dict()[
        "title"
    ]


@pytest.mark.parametrize(
    ("command", "arguments"),
    [
        ("run", {}),
        ("sweep", {"vary": "goal=20,30"}),
        ("compare", {"change": "policy=random"}),
        ("train", {"policy": "hold", "players": "2,3"}),
        ("learn", {}),
        ("playtests", {"file": "log.csv"}),
    ],
)
def test_a_plan_runs_a_plug_in_once_and_records_it_in_every_match(command, arguments):
    Path("counted.py").write_text(
        "from simkit import kit\n"
        "with open('runs.txt', 'a') as file:\n"
        "    file.write('ran')\n"
        "POLICY = kit.Policy('first', '', lambda state, rules, moves, me: moves[0], game='pig')\n"
    )
    Path("log.csv").write_text("players,winner\n2,1\n3,2\n")
    study = import_module(f"simkit.studies.{command}.study").STUDY
    plan = study.plan(study.options("pig", plugin="counted.py", **arguments))
    assert Path("runs.txt").read_text() == "ran"
    files = {match.files for task in plan.workload.tasks for match in task.matches}
    assert files == {(("plugin", "counted.py"),)}


def test_a_change_may_bring_in_a_policy_object():
    first = kit.Policy("first", "", lambda state, rules, moves, me: moves[0])
    variant = variant_of(MatchInputs(read_game("pig")), [Setting("policy", first, "change")])
    assert {each.policy for each in variant.lineup} == {first}
