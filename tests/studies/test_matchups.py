from dataclasses import replace
from enum import IntEnum

import pytest

import simkit
from simkit import kit
from tests.helpers import draws
from tests.side_toys import FACTIONS
from tests.tourney import CRUSADE, TOURNEY, Action

Regalia = IntEnum("Regalia", "CROWN COIN STICK", start=0)


class Dealing(kit.Kinds):
    DEALT = kit.kind("{seat} gets {item}", item=Regalia)


def cells_of(result):
    return result.cells.set_index(["side", "against"])


def test_a_duel_has_a_cell_for_every_pair_and_the_first_move_apart(tmp_path):
    result = simkit.matchups(TOURNEY, set=["heroes.Bors.tickets=35", "first=10"], games=300_000, out=tmp_path)
    cells = cells_of(result)
    assert len(cells) == 25
    # Bors has 50 tickets and the others 25, and whoever goes first 10 more.
    bors = cells.loc["Bors", "St. Anne"]
    assert bors["low"] < 55 / 85 < bors["high"] < bors["low"] + 0.015
    assert bors["going_first"] == pytest.approx(60 / 85, abs=0.015)
    assert bors["win_rate"] + cells.loc["St. Anne", "Bors"]["win_rate"] == pytest.approx(1)
    assert cells.loc["Cai", "Cai"]["win_rate"] == 0.5
    assert cells.loc["Cai", "Cai"]["going_first"] == pytest.approx(35 / 60, abs=0.015)
    assert result.seats["share"][0] == pytest.approx((16 * 35 / 60 + 4 * 95 / 85 + 60 / 110) / 25, abs=0.005)
    assert result.verdict == "imbalanced"
    assert result.sides["win_rate"][0] == pytest.approx(55 / 85, abs=0.005)
    assert "Bors is too strong" in str(result) and "beats every other side" in str(result)
    image = simkit.load(tmp_path).plot("matchups").images[0].get_array()
    assert image[0].tolist() == pytest.approx(
        [100 * cells.loc["Bors", each]["win_rate"] for each in result.sides["side"]]
    )
    assert draws(result.plot("sides"), result.sides["share"])


def test_sides_that_beat_each_other_in_a_ring_are_fair_but_lopsided():
    names = ["St. Anne", "Bors", "Cai", "Dinadan", "Enid"]
    ring = {f"heroes.{name}.beats": names[place - 1] for place, name in enumerate(names)}
    result = simkit.matchups(TOURNEY, set=ring)
    assert result.verdict == "balanced"
    assert "The sides are fair on the whole, but" in str(result)
    assert cells_of(result).loc["Bors", "St. Anne"]["win_rate"] == pytest.approx(2 / 3, abs=0.02)


def test_a_game_that_forbids_mirrors_has_none():
    assert len(simkit.matchups(replace(TOURNEY, mirrors=False), games=2000).cells) == 20


def test_it_works_on_an_enum_of_roles_with_games_that_nobody_wins():
    cell = cells_of(simkit.matchups(FACTIONS, players=2, set=["role_odds.imp=3", "blanks=4"])).loc[
        "imp", "orc"
    ]
    assert (cell["win_rate"], cell["share"]) == pytest.approx((3 / 8, 3 / 4), abs=0.02)


def test_at_a_larger_table_each_side_is_shown_by_those_that_it_meets():
    cells = cells_of(simkit.matchups(TOURNEY, players=3, set="heroes.Bors.tickets=35"))
    assert cells.loc["Cai", "Bors"]["win_rate"] == pytest.approx(1 / 4, abs=0.015)
    assert cells.loc["Cai", "Enid"]["win_rate"] == pytest.approx((1 / 4 + 2 / 3) / 3, abs=0.015)


def test_a_co_operative_game_ranks_its_teams():
    result = simkit.matchups(CRUSADE, set=["heroes.Bors.tickets=60", "heroes.Cai.tickets=35", "blanks=50"])
    teams = result.teams
    assert len(teams) == 10 and teams["team"][0] == "Bors, Cai"
    assert teams["win_rate"].tolist() == pytest.approx(
        [5 / 7, *[2 / 3] * 3, *[0.6] * 3, *[0.5] * 3], abs=0.02
    )
    assert result.verdict == "imbalanced"
    assert draws(result.plot("teams"), teams["win_rate"])


def test_teams_that_always_win_are_not_called_equal():
    assert simkit.matchups(CRUSADE).verdict == "undecided"


def test_false_alarms_and_misses_come_at_the_stated_rate():
    """With next to no tolerance, any side whose interval leaves out a half raises an alarm."""
    results = [
        simkit.matchups(TOURNEY, games=4000, seed=seed, tolerance=0.001).to_dict() for seed in range(120)
    ]
    assert sum(each["verdict"] == "imbalanced" for each in results) <= 11  # of 6 expected at most
    cells = [cell for each in results for cell in each["cells"] if cell["side"] < cell["against"]]
    assert 0.93 < sum(cell["low"] < 0.5 < cell["high"] for cell in cells) / len(cells) < 0.99


def test_a_game_without_sides_is_told_so():
    with pytest.raises(simkit.InputError, match="pig has no sides"):
        simkit.matchups("pig")


def test_a_learner_goes_on_to_a_variant_that_adds_a_side(tmp_path):
    (tmp_path / "more.csv").write_text("name,tickets\nAgravain,100\n")
    vary = {"add": [f"heroes={tmp_path / 'more.csv'}"]}
    result = simkit.sweep(TOURNEY, vary=vary, policy="learned:decisions=2000,learners=1", games=2000)
    assert "Agravain" in str(result.to_dict())


def test_a_card_that_a_side_always_starts_with_has_no_deal_effect_where_sides_are_drawn():
    def play(state, rules, ctx):
        for seat in range(state.players):
            kit.note(
                ctx, Dealing.DEALT, seat, 0 if state.role[seat] == 0 else 1 + kit.below(ctx.chance[0], 2)
            )
        kit.ask_move(0, Action.WAIT)
        state.won = 1 << kit.below(ctx.chance[0], state.players)

    decks = (kit.Deck(Regalia, dealt=Dealing.DEALT),)
    roles = IntEnum("Role", "A B C D E F", start=0)
    game = replace(TOURNEY, name="crowning", roles=roles, play=play, events=Dealing, metrics=(), decks=decks)
    for seed in range(4):
        effects = simkit.cards(game, seed=seed, games=20_000).cards.set_index("card")["deal_effect"]
        assert effects.isna()["crown"] and abs(effects["coin"]) < 0.02
