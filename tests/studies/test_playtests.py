import numpy as np
import pytest
from openpyxl import Workbook

import simkit
from simkit.stats import logs
from simkit.studies.playtests import figures
from simkit.studies.playtests.scoring import Simulated, scoring_of
from tests.helpers import simulator


def simulated(players, count, first=0, policy="default"):
    table = simulator("wild-vikings", players=players, policy=policy, seed=7)
    return table.match, table.rows(first, first + count)


def pool(players, count, first=0):
    batch = Simulated(*simulated(players, count, first))
    return figures.of_simulated_games(batch, scoring_of([batch]))


def log_of(tmp_path, rows, players, stretch=1):
    lines = ["Players,Winner,Scores,Rolls,Minutes"]
    for _, length, won, *scores in rows.tolist():
        winners = " and ".join(str(seat + 1) for seat in range(players) if won >> seat & 1)
        lines.append(
            f"{players},{winners},{' / '.join(map(str, scores[:players]))},{stretch * length},{length / 4}"
        )
    (tmp_path / "log.csv").write_text("\n".join(lines))
    return tmp_path / "log.csv"


def test_logs_from_the_simulation_are_flagged_one_time_in_twenty_at_most():
    pools = {players: pool(players, 10_000) for players in (2, 4)}
    fresh = {players: pool(players, 4000, 10**6) for players in (2, 4)}
    flags = 0
    for number in range(600):
        real = np.concatenate([fresh[2][4 * number :][:4], fresh[4][6 * number :][:6]])
        real[0, 0] = real[3:, 2] = np.nan
        flags += logs.compare(real, [2] * 4 + [4] * 6, pools).is_flagged
    assert 0 < flags / 600 <= 0.05 + 3 * (0.05 * 0.95 / 600) ** 0.5


def test_a_true_log_passes_with_its_pace_and_one_with_doubled_lengths_is_flagged(tmp_path):
    _, rows = simulated(3, 12, 10**6)
    true = simkit.playtests("wild-vikings", log_of(tmp_path, rows, 3), games=3000, out=tmp_path / "out")
    assert (true.verdict, true.to_dict()["pace"]["value"]) == ("alike", 15)
    places = [
        label.xy[0] for label in simkit.load(tmp_path / "out").plot().texts if " against " in label.get_text()
    ]
    assert np.sign(places).tolist() == np.sign(true.figures["real"] - true.figures["simulated"]).tolist()
    assert max(np.abs(places)) < 1  # which is the end of the usual range
    doubled = simkit.playtests("wild-vikings", log_of(tmp_path, rows, 3, stretch=2), games=3000)
    assert doubled.figures.set_index("figure")["is_flagged"].loc[lambda flags: flags].index.tolist() == [
        "length"
    ]
    assert "None of the" in str(doubled)


def test_people_who_play_at_random_are_not_taken_for_the_default(tmp_path):
    table = simulator("pig", policy="random", seed=7)
    fits = simkit.playtests("pig", _as_turns(log_of(tmp_path, table.rows(0, 40), 2)), games=3000).fits
    assert fits.iloc[0]["policy"] == "random"
    assert fits.set_index("policy").loc["default", "is_ruled_out"]


def _as_turns(path):
    path.write_text(path.read_text().replace("Rolls", "Turns"))
    return path


@pytest.mark.parametrize(
    "text",
    [
        "Date,# Players,Winner,Scores,Length,Time (min),Version\n1 May,2,2,10-14,60,25,v2"
        '\n2 May,3,Seat 1,"9, 8, 7",70,1:15,v2',
        "My log\n\nP1;P2;P3;P1 score;P2 score;P3"
        " score;Winner;Rolls;Duration;Rules\nAl;Bo;;10;14;;bo;60;25 min;v2"
        "\nCy;Al;Bo;9;8;7;Cy;70;1h15;v2\nAverage;;;9,5;11;7;;65;50;",
        "Game,Seat,Name,Jewels,Won,Length,Minutes,Version\n1,1,Al,10,,60,25,v2\n,2,Bo,14,x,,,\n2,1,Cy,9,yes,70,75,v2"
        "\n2,2,Al,8,no,70,75,v2\n2,3,Bo,7,no,70,75,v2",
        "Seat,Score,Place,Length,Minutes,Version\n1,10,2nd,60,25,v2\n2,14,1st,,,\n1,9,1,70,75,v2\n2,8,2,,,\n3,7,3,,,",
    ],
    ids=["lists", "a column for each seat", "a row for each player", "rows without games"],
)
def test_logs_of_every_shape_give_the_same_games(text, tmp_path):
    (tmp_path / "log.csv").write_text(text)
    found = simkit.playtests("wild-vikings", tmp_path / "log.csv", games=200).to_dict()
    real = {each["figure"]: each["real"] for each in found["figures"] if each["figure"] != "shared"}
    assert real == {"length": 65, "top_score": 11.5, "mean_score": 10, "margin": 2.5} | {
        "first_seat": 0.5,
        "last_seat": 0,
    }
    assert found["by_players"] == [{"players": 2, "games": 1}, {"players": 3, "games": 1}]
    assert (found["version"], found["pace"]["minutes"]) == ("v2", 50)


def test_a_workbook_is_read_from_the_sheet_that_fits_and_only_its_last_version_counts(tmp_path):
    book = Workbook()
    book.active.append(["Notes on the players"])
    sheet = book.create_sheet("Tests")
    for row in (["Version", "Turns"], ["old", 900], ["new", 17], ["new", 18.0]):
        sheet.append(row)
    book.save(tmp_path / "log.xlsx")
    found = simkit.playtests("pig", tmp_path / "log.xlsx", games=500).to_dict()
    assert (found["version"], found["real_games"], found["figures"][0]["real"]) == ("new", 2, 17.5)
    assert simkit.playtests("pig", tmp_path / "log.xlsx", games=500, version="all").verdict == "different"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a,b\n1,2", "has no header row"),
        ("players,length\n9,20", "cell A2: Wild Vikings is not for a table of 9"),
        ("players,length\n2,long", "cell B2: this must be a number"),
        ("players,winner\n2,3", "seat 3 won, at a table of 2"),
        ("players,length", "no games"),
    ],
)
def test_a_mistake_in_a_log_is_named(text, cause, tmp_path):
    (tmp_path / "log.csv").write_text(text)
    with pytest.raises(simkit.InputError, match=cause):
        simkit.playtests("wild-vikings", tmp_path / "log.csv")
