"""Every study says when games were cut off, and concludes nothing that they could overturn."""

import pytest
from matplotlib.text import Text

import simkit

CUT_SHORT = {"policy": "hold:at=20", "set": "max_turns=12", "games": 400}


@pytest.mark.parametrize(
    ("study", "arguments"),
    [
        ("run", {}),
        ("compare", {"change": "goal=90"}),
        ("sweep", {"vary": "goal=90,100"}),
        ("sensitivity", {}),
        ("tune", {"vary": "goal=90,100", "goal": "fair-seats"}),
        ("tournament", {"policy": ["hold:at=20", "hold:at=10"]}),
        ("tournament", {"ladder": True, "iterations": 2, "search_games": 40}),
        ("train", {"games": 4000, "generations": 2}),
        ("exploit", {"decisions": 5000}),
        ("learn", {"against": "hold", "games": 200}),
        ("playtests", {}),
    ],
)
def test_a_study_says_above_its_figures_that_games_were_cut_off(study, arguments, tmp_path):
    log = tmp_path / "log.csv"
    log.write_text("players,winning seat,turns\n2,1,18\n2,2,19\n2,1,17\n")
    result = getattr(simkit, study)("pig", *[log][: study == "playtests"], **CUT_SHORT | arguments)
    top = str(result).partition("\n\n")[0]
    assert "of games were cut off" in " ".join(top.split())


def test_the_share_is_in_the_json_and_under_the_figures():
    result = simkit.sensitivity("pig", **CUT_SHORT | {"games": 4000})
    truth = simkit.run("pig", **CUT_SHORT | {"games": 4000, "set": ["max_turns=12", "goal=125"]})
    assert result.to_dict()["games_cut_off"]["most"] == truth.to_dict()["outcomes"]["truncated"] > 0.98
    assert "were cut off" in " ".join(
        " ".join(text.get_text().split()) for text in result.plot().figure.findobj(Text)
    )


@pytest.mark.parametrize("metric", ["length", "seat1.win_rate", "length_sd", "policy.hold.win_rate"])
def test_sensitivity_calls_no_change_clear_that_only_the_cap_made(metric):
    result = simkit.sensitivity("pig", metric=metric, **CUT_SHORT | {"games": 4000})
    assert not result.changes["is_clear"].any()
    assert "could hide one" in " ".join(str(result).split())
