from dataclasses import replace

import matplotlib.pyplot as plt
import pytest
from matplotlib.colors import to_hex
from matplotlib.text import Text

import simkit
from simkit.render.sheets import write_csv
from simkit.render.words import percent, with_interval
from tests.toys import LOTTERY

NASTY = "=$x^$ <script>[bold]\x1b[31m"
HOSTILE = replace(
    LOTTERY,
    title=NASTY,
    unit=NASTY,
    score_unit=NASTY,
    policies=(replace(LOTTERY.policies[0], name="$x^$[b]<i>"), *LOTTERY.policies),
)
RUNS = {
    "plain": {"games": 5000},
    "one game": {"games": 1},
    "solo": {"players": 1, "games": 100},
    "never won": {"games": 100, "set": "wiped=1"},
    "never ending": {"games": 100, "set": "endless=1"},
    "wide scores": {"games": 500, "set": ["sides=1e6", "odds.seat2=0"]},
    "long labels": {
        "players": 8,
        "games": 5000,
        "policy": ["keen:keen=true,fidgets=10,noise=0.125,never=wait", "twin"],
    },
}


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


@pytest.mark.parametrize("name", RUNS)
def test_every_figure_of_an_awkward_run_keeps_its_text_inside(name):
    result = simkit.run(LOTTERY, **RUNS[name])
    assert "Lottery" in str(result)
    for kind in ("seats", "policies", "length", "scores"):
        ax = result.plot(kind)
        ax.figure.canvas.draw()
        texts = [text for text in ax.get_children() if isinstance(text, Text) and text.get_text()]
        assert ax.get_title("left") in [text.get_text() for text in texts]
        for text in (*texts, ax.xaxis.label, ax.get_legend()):
            box = text.get_window_extent()
            assert ax.figure.bbox.contains(box.x0, box.y0) and ax.figure.bbox.contains(box.x1, box.y1), (
                kind,
                text,
            )


def test_plot_draws_on_the_callers_axes_in_the_callers_style():
    result = simkit.run(LOTTERY, games=5000)
    with plt.style.context("grayscale"):
        before = dict(plt.rcParams)
        ax = plt.figure().add_subplot()
        assert result.plot("seats", ax, title=False, footer=False) is ax
        assert to_hex(ax.containers[0].lines[0].get_color()) == "#000000"
        assert dict(plt.rcParams) == before
    assert ax.get_title("left") == ""
    assert not any("seed" in text.get_text() for text in ax.texts)
    assert list(ax.containers[0].lines[0].get_ydata()) == list(result.seats["share"])


def test_the_title_states_the_finding_and_the_footer_the_run():
    ax = simkit.run(LOTTERY, games=5000, set="odds.seat2=3", seed=8).plot("seats")
    assert ax.get_title("left").startswith("Imbalanced: seat 2 wins 7")
    footer = " ".join(ax.texts[-1].get_text().split())
    assert (
        footer == "Lottery, 2 players; every seat plays default; play hand-written;"
        " 5,000 games, seed 8; odds.seat2=3"
    )


def test_users_text_stays_text(tmp_path):
    result = simkit.run(HOSTILE, games=200, policy=["$x^$[b]<i>", "keen"], out=tmp_path)
    assert "=$x^$ <script>[bold]\\x1b[31m" in str(result)
    assert "\x1b" not in str(result)
    assert "<script>" not in result._repr_html_()
    assert "$x^$[b]&lt;i&gt;" in result._repr_html_()
    assert "$x^$[b]&lt;i&gt;" in (tmp_path / "policies.svg").read_text()


def test_a_csv_holds_no_formula_and_keeps_negative_numbers(tmp_path):
    write_csv(tmp_path / "t.csv", [{"name": "=1+1", "value": -2}], ())
    assert (tmp_path / "t.csv").read_text() == "name,value\n'=1+1,-2\n"


def test_numbers_are_as_precise_as_their_intervals_and_rare_is_not_never():
    assert with_interval(0.25431, 0.25346, 0.25516, rate=True) == ("25.43%", "25.35% to 25.52%")
    assert with_interval(0.25431, 0.2, 0.3, rate=True) == ("25.4%", "20.0% to 30.0%")
    assert [percent(rate) for rate in (0, 0.000002, 0.5, 0.999998, 1)] == [
        "0%",
        "0.0002%",
        "50.0%",
        "99.9998%",
        "100%",
    ]


def test_games_that_were_cut_off_rank_no_policy_and_are_named_everywhere():
    # Without the cap, at=60 loses two games in three.
    result = simkit.run("pig", games=4000, policy=["hold:at=60", "hold:at=15"], set="max_turns=16")
    assert result.policies["low"][0] > result.policies["high"][1]
    assert result.plot("policies").get_title("left").startswith("No policy is clearly ahead")
    assert "Any win rate might be up to 7" in " ".join(str(result).split())
    for kind in ("seats", "policies", "length", "scores"):
        assert "76.3% of games were cut off" in " ".join(result.plot(kind).texts[-1].get_text().split())
