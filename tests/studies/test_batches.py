import json
import shutil

import matplotlib.pyplot as plt
import pandas as pd
import pytest
from click.testing import CliRunner

import simkit
from simkit.cli.main import cli
from simkit.inputs.variants import read_grid
from simkit.studies.experiment.study import STUDY as EXPERIMENT_STUDY
from tests.helpers import ROOT, timeless

GAME = "wild-vikings"


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    yield
    plt.close("all")


def as_a_side(run):
    """Only `run` itself watches its first games, for the breakdown and the turns."""
    side = timeless(run)
    del side["breakdown"]
    for seat in side["seats"]:
        del seat["turns"]
    return side


def test_compare_applies_set_to_both_sides_and_shows_what_changed(tmp_path):
    (tmp_path / "v13.toml").write_text("jewels = 30")
    result = simkit.compare(
        GAME, change=["rules=v13.toml", "players=3"], set="hand_size=5", games=3000, out="out"
    )
    summary, length = result.to_dict(), result.differences.set_index("metric").loc["length"]
    assert summary["baseline"] == as_a_side(simkit.run(GAME, set="hand_size=5", games=3000))
    assert (
        summary["variant"]["digest"]
        == simkit.run(GAME, players=3, set=["hand_size=5", "jewels=30"], games=3000).to_dict()["digest"]
    )
    assert result.changes["key"].tolist() == ["players", "jewels"]
    assert (length["low"] < -15 < length["high"], length["label"]) == (True, "moved")
    assert "length" in str(result)


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("2,3,4", [2, 3, 4]),
        ("24..27", [24, 25, 26, 27]),
        ("24..33:4", [24, 28, 32]),
        ("0..0.3:0.1,x", [0, 0.1, 0.2, 0.3, "x"]),
    ],
)
def test_alternatives(text, values):
    assert read_grid(f"key={text}") == {"key": values}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({}, "say what to vary"),
        ({"vary": "jewels=1..999999999999"}, "the limit is 5,000"),
        ({"vary": ["jewels=1..100", "hand_size=1..51"]}, "5,100 cells"),
        ({"vary": "jewels=48..24"}, "LOW..HIGH"),
        ({"vary": "jewels=30,30"}, "each once"),
        ({"vary": ["jewels=30", "Jewels=31"]}, "twice"),
        ({"vary": "players=2..6"}, "with players=6: --players"),
        ({"vary": "jewels=30", "metric": "lenght"}, "Did you mean 'length'"),
    ],
)
def test_a_bad_grid_is_refused_before_any_game(arguments, message, monkeypatch):
    monkeypatch.setattr("simkit.runner.playing.play", lambda *_, **__: pytest.fail("games were played"))
    with pytest.raises(simkit.InputError, match=message):
        simkit.sweep(GAME, **arguments)


def test_each_cell_of_a_sweep_is_the_run_with_its_settings():
    vary = {"players": [2, 3], "policy.plunderer.at": "2,5"}
    result = simkit.sweep(GAME, vary=vary, policy="plunderer", games=300, out="out", keep_games=True)
    for cell in result.to_dict()["cells"]:
        assert cell["result"] == as_a_side(
            simkit.run(GAME, set=cell["settings"], policy="plunderer", games=300)
        )
    rows, table = pd.read_parquet("out/games.parquet"), pd.read_csv("out/cells.csv")
    assert rows.groupby("cell")["length"].mean().tolist() == pytest.approx(
        table.query("metric == 'length'")["value"].tolist()
    )
    assert (len(rows), len(table)) == (300 * 10, 14)


@pytest.mark.parametrize(
    ("vary", "metric", "panels", "maps"),
    [
        (["jewels=30..32"], "seats", 1, 0),
        (["empty_ship=rotate,stay"], "price", 1, 0),
        (["jewels=30..32", "players=2,3"], "seats", 2, 0),
        (["jewels=30..37", "hand_size=1..7"], "length", 1, 1),
        (["jewels=30..37", "hand_size=1..7", "players=2,3"], "seats", 2, 2),
    ],
)
def test_a_sweep_is_drawn_as_lines_panels_or_heat_maps(vary, metric, panels, maps):
    drawn = simkit.sweep(GAME, vary=vary, metric=metric, games=40).plot()
    axes = drawn if isinstance(drawn, list) else [drawn]
    assert (len(axes), sum(len(ax.images) for ax in axes)) == (panels, maps)


@pytest.mark.parametrize(
    ("command", "arguments", "kind"),
    [
        ("run", {}, "scores"),
        ("compare", {"change": "jewels=30"}, "differences"),
        ("sweep", {"vary": "jewels=30,31"}, "length"),
    ],
)
def test_load_opens_a_result_whole(command, arguments, kind):
    saved, loaded = getattr(simkit, command)(GAME, games=100, out="out", **arguments), simkit.load("out")
    assert (loaded.to_dict(), str(loaded), list(loaded.tables)) == (
        saved.to_dict(),
        str(saved),
        list(saved.tables),
    )
    for name, table in saved.tables.items():
        pd.testing.assert_frame_equal(loaded.tables[name], table)
    assert loaded.plot(kind).get_title("left") == saved.plot(kind).get_title("left")


@pytest.mark.parametrize(
    ("text", "message"), [(None, "no whole result"), ("{", "damaged"), ('{"format": 2}', "newer")]
)
def test_load_refuses_what_it_cannot_open(tmp_path, text, message):
    if text:
        (tmp_path / "summary.json").write_text(text)
    with pytest.raises(simkit.InputError, match=message):
        simkit.load(tmp_path)


def test_one_commands_result_is_not_replaced_by_anothers():
    swept = simkit.sweep(GAME, vary="jewels=30", games=40, out="out")
    with pytest.raises(simkit.InputError, match="holds the result of `simkit sweep`"):
        simkit.run(GAME, games=40, out="out")
    assert simkit.load("out").to_dict() == swept.to_dict()


EXPERIMENT = """
title = "A <b>test</b>"
[defaults]
game = "wild-vikings"
games = 400
set = { hand_size = 5 }
[steps.base]
set.cards.joker = 10
require = "length=50..60"
[steps.short]
command = "compare"
change = { rules = "../short.toml" }
[steps.story]
command = "replay"
find = "longest"
"""


def written(tmp_path, text=EXPERIMENT):
    (tmp_path / "lab" / "files").mkdir(parents=True, exist_ok=True)
    (tmp_path / "lab" / "short.toml").write_text("jewels = 30")
    (tmp_path / "lab" / "files" / "trial.toml").write_text(text)
    return "lab/files/trial.toml"


def test_an_experiment_saves_each_step_and_is_repeated_from_its_manifest_alone(tmp_path):
    result = simkit.experiment(written(tmp_path))
    assert simkit.load(result.out / "base").to_dict()["settings_given"].keys() >= {
        "cards.joker",
        "hand_size.seat1",
    }
    report = (tmp_path / "results/trial/summary.md").read_text()
    assert (r"# A \<b\>test" in report, "(short/differences.png)" in report, "Roll 1" in report) == (
        True,
    ) * 3
    shutil.rmtree(tmp_path / "lab")
    again = simkit.experiment(result.out / "manifest.json", out="again")
    assert again.to_dict()["repeats_manifest"] is True
    assert timeless(simkit.load("again/short")) == timeless(simkit.load(result.out / "short"))
    manifest = json.loads((result.out / "manifest.json").read_text())
    manifest["experiment"]["defaults"]["seed"] = 1
    (tmp_path / "other.json").write_text(json.dumps(manifest))
    assert CliRunner().invoke(cli, ["experiment", "other.json", "--out", "other"]).exit_code == 1


def test_a_dry_run_gives_the_size_and_writes_nothing(tmp_path):
    steps = simkit.experiment(written(tmp_path), dry_run=True).steps
    assert (steps["games"].tolist(), (steps["seconds"] > 0).all()) == ([400, 800, 400], True)
    assert not (tmp_path / "results").exists()


def test_a_failed_requirement_fails_the_build(tmp_path):
    file = written(tmp_path, EXPERIMENT.replace("50..60", "..50").partition("[steps.short]")[0])
    done = CliRunner().invoke(cli, ["experiment", file])
    assert (done.exit_code, "length=..50 in base: failed" in done.output) == (3, True)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('find = "longest"', 'fnid = "longest"', "step story: unknown key 'fnid'. Did you mean 'find'"),
        ('find = "longest"', 'find = "longer"', "step story, key find: unknown outcome"),
        ('find = "longest"', 'policy = ["hoarder", "nobody"]', "step story, key policy: unknown policy"),
        ('find = "longest"', "games = -1", "step story, key games: --games must be"),
        ('find = "longest"', "set = { jewles = 3 }", "step story, key set: unknown setting"),
        ('find = "longest"', 'fixed_seats = "no"', "step story, key fixed_seats: write true or false"),
        ('"replay"', '"reply"', "step story, key command: unknown command 'reply'"),
        ("../short.toml", "nowhere.toml", "step short, key change: there is no file"),
        ('game = "wild-vikings"', "", "step base: the key game is missing"),
        ("[defaults]", "[default]", "unknown key 'default'"),
        ("[steps.story]", '[steps."../up"]', "a step is a table, named in"),
    ],
)
def test_a_mistake_is_named_by_file_step_and_key_before_anything_runs(tmp_path, old, new, message):
    with pytest.raises(simkit.InputError, match=rf"trial\.toml.*{message}"):
        simkit.experiment(written(tmp_path, EXPERIMENT.replace(old, new)))
    assert not (tmp_path / "results").exists()


SHIPPED = sorted((ROOT / "experiments").glob("*.toml"))


@pytest.mark.slow
@pytest.mark.parametrize("file", SHIPPED, ids=lambda file: file.stem)
def test_the_shipped_experiments_are_valid(file):
    assert all(
        step.workload.games > 0 for step in EXPERIMENT_STUDY.plan(EXPERIMENT_STUDY.options(file)).steps
    )


@pytest.mark.release
@pytest.mark.parametrize("file", SHIPPED, ids=lambda file: file.stem)
def test_every_step_of_the_shipped_experiments_starts_to_play(file):
    assert (simkit.experiment(file, dry_run=True).steps["games"] > 0).all()


def test_a_sweep_of_players_states_a_setting_that_only_the_larger_table_has_a_seat_for():
    result = simkit.sweep("wild-vikings", vary="players=3,4", set="hand_size.seat4=7", games=40)
    assert "hand_size.seat4=7" in str(result)
