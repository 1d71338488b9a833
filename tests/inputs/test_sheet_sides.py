"""Sides that come from a sheet, and how they are seated."""

import random
import shutil
from collections import Counter
from dataclasses import replace
from enum import IntEnum

import pandas as pd
import pytest
from scipy.stats import chisquare

import simkit
from simkit import games, kit
from simkit.engine.rows import roles_in
from simkit.inputs.matches import read_match
from tests.helpers import simulator
from tests.tourney import CRUSADE, HERE, TOURNEY


def shuffled_copy(source, target, but_for=()):
    for path in source.glob("*.csv"):
        header, *lines = path.read_text().splitlines()
        if path.stem not in but_for:
            before = list(lines)
            random.Random(1).shuffle(lines)
            assert lines != before
        (target / path.name).write_text("\n".join([header, *lines]))
    return target


@pytest.mark.parametrize("game", ["fenland", "floodwatch", "gauntlet"])
def test_shuffling_the_sheets_of_sides_boards_dice_and_lists_changes_no_game(game, tmp_path):
    rules = shuffled_copy(games.folder_of(game), tmp_path, but_for=["cards"])
    usual, shuffled = (simkit.run(game, games=1000, rules=each) for each in (None, rules))
    assert usual.to_dict()["digest"] == shuffled.to_dict()["digest"]
    assert (
        usual.roles.set_index("role")["win_rate"].to_dict()
        == shuffled.roles.set_index("role")["win_rate"].to_dict()
    )


def test_a_new_row_is_a_new_side(tmp_path):
    (tmp_path / "heroes.csv").write_text("name,tickets\nAaron,75")
    result = simkit.run(TOURNEY, add=f"heroes={tmp_path / 'heroes.csv'}", games=60_000)
    rates = result.roles.set_index("role")["win_rate"]
    assert rates["Aaron"] == pytest.approx(0.75, abs=0.015)
    assert rates["St. Anne"] == pytest.approx(0.45, abs=0.015)
    assert "the list of Aaron is not legal: its size is 0, and must be 2 to 4" in str(result)


def test_a_table_that_an_enum_names_keeps_the_enums_order(tmp_path):
    Clan = IntEnum("Clan", "ELF ORC", start=0)

    class Power(kit.Record):
        odds: int = kit.column(1, "tickets")

    (tmp_path / "powers.csv").write_text("name,odds\nOrc,3\nElf,1")
    (tmp_path / "more.csv").write_text("name,odds\nImp,9\nOrc,4\nElf,1")

    class Rules(kit.Record):
        powers: list[Power] = kit.table(tmp_path / "powers.csv", "by clan")

    game = kit.Game(
        name="clans",
        title="Clans",
        help="",
        players=(2, 2),
        roles=Clan,
        state=kit.GameState,
        rules=Rules,
        actions=kit.Kinds,
        play=lambda state, rules, ctx: None,
        score=lambda state, rules, seat: rules.powers[state.role[seat]].odds,
    )
    for rules, odds in ((None, [1, 3]), (f"powers={tmp_path / 'more.csv'}", [1, 4, 9])):
        ruleset = read_match(game, policy="random", rules=rules).ruleset
        assert [row.odds for row in ruleset.record().powers] == odds


def test_a_game_says_whether_two_seats_may_take_one_side():
    twins = {"role": ["Cai", "cai"]}
    assert len(read_match(TOURNEY).role_seatings) == 20
    assert read_match(TOURNEY, **twins).role_seatings == ((2, 2),)
    assert read_match(replace(TOURNEY, mirrors=True)).mirrors
    with pytest.raises(simkit.InputError, match="two seats cannot take the same role"):
        read_match(replace(TOURNEY, mirrors=False), **twins)


@pytest.mark.parametrize(("mirrors", "count"), [(None, 60), (True, 125)])
def test_many_seatings_are_drawn_evenly_and_turn_round_the_table(mirrors, count):
    playing = simulator(replace(TOURNEY, mirrors=mirrors) if mirrors else TOURNEY, players=3)
    assert playing.match.draws_roles and len(playing.match.seatings) == 3
    roles = roles_in(playing.match, playing.rows(0, 36_000)).reshape(-1, 3, 3)
    assert (roles[:, 1] == roles[:, 0][:, [2, 0, 1]]).all() and (
        roles[:, 2] == roles[:, 0][:, [1, 2, 0]]
    ).all()
    seen = Counter(map(tuple, roles[:, 0].tolist()))
    assert len(seen) == count
    assert chisquare(list(seen.values())).pvalue > 0.001


def test_allies_get_a_deal_for_every_game():
    summary = simkit.run(CRUSADE, players=4, games=36_000, set="blanks=100").to_dict()
    assert (summary["blocks"], summary["seatings"]) == (36_000, 1)
    assert summary["won"]["low"] < 0.5 < summary["won"]["high"] < summary["won"]["low"] + 0.011


def test_saved_rows_and_replays_have_the_roles_that_were_drawn(tmp_path, no_figures):
    options = {"players": 3, "set": "heroes.Enid.tickets=90", "seed": 3}
    result = simkit.run(TOURNEY, games=3000, out=tmp_path, keep_games=True, **options)
    rows = pd.read_parquet(tmp_path / "games.parquet")
    rates = rows.groupby("role", observed=True)["win_share"].mean().to_dict()
    assert rates == pytest.approx(result.roles.set_index("role")["win_rate"].to_dict())
    told = simkit.replay(TOURNEY, index=1234, **options).to_dict()["seats"]
    assert [seat["role"] for seat in told] == rows[rows["game"] == 1234]["role"].tolist()


def test_a_line_of_a_deck_list_is_known_by_its_deck_and_card(tmp_path):
    ruleset = read_match(TOURNEY, settings={"teams.Cai Page.copies": 2}).ruleset
    followers = ruleset.names("followers")
    assert [followers[card] for card in ruleset.record().teams.cards_of(2)] == [
        "Groom",
        "Page",
        "Page",
        "Squire",
    ]
    shutil.copy(HERE / "teams.csv", tmp_path)
    with (tmp_path / "teams.csv").open("a") as sheet:
        sheet.write("Cai,Page,1\n")
    with pytest.raises(simkit.InputError, match="cell B17: 'Cai Page' is also listed in row 8"):
        read_match(TOURNEY, rules=tmp_path)


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("camps.Moor.start=2", "seat 2 starts at Ford too"),
        ("camps.Ford.start=0", "gives seat 2 no place to start"),
    ],
)
def test_each_seat_needs_one_start(setting, message):
    with pytest.raises(simkit.InputError, match=message):
        read_match(TOURNEY, settings=setting)
