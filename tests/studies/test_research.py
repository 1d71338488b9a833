"""Kept games and moves, metrics beyond a tally's columns, precision and sensitivity."""

import matplotlib.pyplot as plt
import pandas as pd
import pytest
from PIL import Image

import simkit
from simkit.engine.task import TaskRunner
from simkit.runner import rows
from tests.arena import ARENA
from tests.bazaar import BAZAAR
from tests.helpers import timeless

MIXED = {"policy": ["random", "default"], "games": 300}


def test_kept_games_have_each_seats_metrics_and_their_moves_are_those_of_a_replay(tmp_path):
    result = simkit.run(BAZAAR, keep_moves=True, out=tmp_path, **MIXED)
    games, moves = (pd.read_parquet(tmp_path / f"{name}.parquet") for name in ("games", "moves"))
    assert games["metric.bought.Vase"].mean() == pytest.approx(
        result.metrics.set_index("metric")["value"]["bought.Vase"]
    )
    assert set(games[games["policy"] == "default"]["metric.bought.Rug"]) == {6}
    told = [
        step
        for step in simkit.replay(BAZAAR, index=123, **MIXED).to_dict()["steps"]
        if step["type"] == "move"
    ]
    fields = ["turn", "seat", "kind", "item", "amount", "score", "legal_moves"]
    assert moves.query("game == 123 and type == 'move'")[fields].to_dict("records") == [
        {name: step[name] for name in fields} for step in told
    ]
    assert told[-1]["score"] == 15 or told[-2]["score"] == 15
    assert set(moves.query("kind == 'bought'")["item_name"]) >= {"Rug", "Spoon"}


def test_a_run_that_keeps_its_games_goes_on_from_where_it_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr(rows, "GROUP_GAMES", 1000)
    arguments, play = {"policy": "random", "games": 5500, "keep_games": True, "threads": 1}, TaskRunner.play
    whole = simkit.run(BAZAAR, out=tmp_path / "whole", **arguments)

    def fail_late(runner, first, stop, keep_rows):
        if first >= 3000:
            raise simkit.RunError("a power cut")
        return play(runner, first, stop, keep_rows)

    with monkeypatch.context() as patch, pytest.raises(simkit.RunError):
        patch.setattr(TaskRunner, "play", fail_late)
        simkit.run(BAZAAR, out=tmp_path / "twice", **arguments)
    again = simkit.run(BAZAAR, out=tmp_path / "twice", **arguments)
    assert (timeless(again), again.to_dict()["timing"]["games_resumed"]) == (timeless(whole), 3000)
    assert (tmp_path / "twice/games.parquet").read_bytes() == (tmp_path / "whole/games.parquet").read_bytes()


def test_a_comparison_keeps_both_sides(tmp_path):
    result = simkit.compare(BAZAAR, change="rounds=4", games=100, keep_games=True, out=tmp_path).to_dict()
    lengths = pd.read_parquet(tmp_path / "games.parquet").groupby("cell")["length"].mean()
    assert lengths.tolist() == [result[side]["length"]["mean"] for side in ("baseline", "variant")] == [12, 8]


def test_a_plug_in_adds_a_metric_that_reads_the_state_of_a_shipped_game(tmp_path):
    (tmp_path / "mine.py").write_text(
        "from simkit import kit\n"
        "kit.StateMetric('height', 'of a column', lambda state, rules, seat: sum(state.heights),"
        " game='connect-four')\n"
    )
    result, plain = (
        simkit.run("connect-four", policy="random", games=300, plugin=each)
        for each in (tmp_path / "mine.py", None)
    )
    assert result.metrics.set_index("metric")["value"].to_dict() == {
        "height": result.to_dict()["length"]["mean"]
    }
    assert result.to_dict()["digest"] == plain.to_dict()["digest"]


def test_what_a_result_shows_can_be_swept():
    metrics = ["seat_gap", "length_sd", "margin", "lead_changes", "decisions", "branching"]
    sweep = simkit.sweep(
        ARENA,
        set=["sides=1", "head_start.seat2=7"],
        vary="rounds=3",
        metric=metrics,
        policy="default:bold=no",
        games=4000,
    )
    cells = sweep.cells.set_index("metric")
    assert cells["value"].to_dict() == pytest.approx(
        dict(zip(metrics, [1, 2, 7, 0, 6, 3], strict=True)), abs=0.01
    )
    assert cells["is_rate"].tolist() == [True, *[False] * 5]
    assert (cells["low"] <= cells["value"]).all() and (cells["value"] <= cells["high"]).all()


def test_a_policy_keeps_its_name_while_its_parameter_is_varied_and_a_spread_can_be_tuned():
    arguments = {"policy": ["hold", "random"], "games": 400}
    swept = simkit.sweep("pig", vary="policy.hold.at=2,20", metric="policy.hold.win_rate", **arguments).cells
    assert (
        swept["value"][1]
        == simkit.run("pig", set="policy.hold.at=20", **arguments).policies["win_rate"][0]
        > swept["value"][0]
    )
    tuned = simkit.tune(ARENA, vary="omens.Storm.delay=0..4", goal="length_sd=0.9..1.1", games=2000)
    assert tuned.settings == {"omens.Storm.delay": 2}


def test_a_sweep_and_a_comparison_play_until_they_are_precise():
    cells = simkit.sweep("pig", vary="goal=20,30", precision=2).cells.query("is_rate")
    assert 0.015 < (cells["high"] - cells["value"]).max() <= 0.02
    compared = simkit.compare("pig", change="goal=99", precision=1)
    rates = compared.differences[compared.differences["metric"].str.endswith("win_rate")]
    assert (rates["high"] - rates["difference"]).max() <= 0.01
    assert compared.to_dict()["baseline"]["games"] < 20_000, "pairing lets it stop early"


def test_sensitivity_ranks_the_settings_and_clears_those_that_change_nothing(tmp_path):
    changes = simkit.sensitivity(ARENA, games=500, out=tmp_path).changes
    assert changes[["setting", "tried", "value"]].head(2).to_numpy().tolist() == [
        ["rounds", 8, -4],
        ["rounds", 12, 4],
    ]
    assert set(changes[changes["is_clear"]]["setting"]) == {"rounds"}
    by_gap = simkit.sensitivity(
        ARENA, metric="seat_gap", setting=["paint", "last_laughs"], games=2000
    ).changes
    assert by_gap[["setting", "is_clear"]].to_numpy().tolist() == [
        ["last_laughs", True],
        ["paint", False],
        ["paint", False],
    ]


@pytest.fixture(scope="module")
def grid(tmp_path_factory):
    vary = ["rounds=2..5", "players=2,3,4", "sides=2..8:2"]
    return simkit.sweep(ARENA, vary=vary, metric="seats", games=200, out=tmp_path_factory.mktemp("grid"))


def test_48_cells_fit_a_page_at_85_mm_and_one_panel_goes_on_a_users_axes(grid, tmp_path):
    simkit.plot(grid.out, width="85mm", format="png", out=tmp_path)
    picture = Image.open(tmp_path / "seats.png")
    assert picture.height / picture.width * 85 < 230
    axes = grid.plot("seats")
    assert len({ax.get_ylim() for ax in axes}) == 1
    _, ax = plt.subplots()
    assert grid.plot("seats", ax, panel=5, title=False) is ax
    assert (ax.get_title(), "Tolerance" in ax.get_legend_handles_labels()[1]) == ("sides=4\nplayers=3", True)
    plt.close("all")


def test_in_eps_no_band_is_see_through_and_so_none_hides_its_line(grid, tmp_path, caplog):
    simkit.plot(grid.out, format="eps", out=tmp_path)
    assert "transparency" not in caplog.text


def test_names_in_chinese_give_one_note_at_most_and_a_csv_that_excel_reads(tmp_path, capsys, recwarn):
    (tmp_path / "deck.csv").write_text(
        "name,copies,power,shunned\n战士,2,0,no\n전사,2,0,no\n" + "".join(f"{n},0,0,no\n" for n in range(5)),
        encoding="utf-8",
    )
    simkit.cards(ARENA, rules=f"deck={tmp_path / 'deck.csv'}", games=100, out=tmp_path / "out")
    assert not [each for each in recwarn if "Glyph" in str(each.message)]
    assert capsys.readouterr().err.count("no installed font") <= 1
    assert (tmp_path / "out" / "cards.csv").read_bytes().startswith(b"\xef\xbb\xbf")
