import pytest

import simkit
from simkit.games.raiders import GAME, Action, Building, Step
from simkit.kit import item_of, kind_of, move_of
from tests.games.raiders.table import GREY, WHITE, Table

STYLES = {"raider": "raids", "offerer": "offerings", "armourer": "armour"}
TABLES = [
    pytest.param(2, marks=pytest.mark.slow),
    *(pytest.param(n, marks=pytest.mark.release) for n in (3, 4)),
]


def metrics(policy, games=2000, **more):
    return simkit.run("raiders", policy=policy, games=games, **more).metrics.set_index("metric")["value"]


def alone(policy, against, games, players=4):
    return simkit.run("raiders", players=players, policy=[policy, against], games=games).policies.iloc[0]


@pytest.mark.parametrize(("against", "least"), [("random", 0.95), ("greedy", 0.55)])
def test_default_beats_simple_play(against, least):
    assert alone("default", against, 2000)["low"] >= least


@pytest.mark.parametrize("style", STYLES)
def test_each_style_scores_more_its_own_way(style):
    def share(policy):
        points = metrics(policy).filter(regex=r"^points\.")
        return points[f"points.{STYLES[style]}"] / points.sum()

    assert share(style) > share("default") + 0.01


def test_a_table_of_valkyrie_players_empties_the_board_of_them_first():
    # Any table takes nearly all of them in the end, so its points show little.
    assert metrics("valkyrie")["end.valkyries"] > metrics("default")["end.valkyries"] + 0.2


def test_under_noisy_play_every_building_settlement_offering_and_card_is_used():
    value = metrics("default:noise=0.2").filter(regex=r"^(uses|raids|offered|hired|played|end|points)\.")
    assert list(value.index[value == 0]) == ["played.Brynjar", "played.Folke", "played.Ragnhildr"]


def test_the_planner_values_a_card_by_its_row():
    usual = metrics("default")["hired.Merchant"]
    assert (
        metrics("default", set="townsfolk.Merchant.ability=9 VP at the end")["hired.Merchant"] > usual + 0.3
    )
    assert metrics("default", set="townsfolk.Sage.action=gain 4 iron")["played.Sage"] > 0.5


def test_the_planner_plays_on_without_a_banned_move():
    value = metrics("default:never=raid.Harbour west,never=hire.Berserker", 500)
    assert (value["raids.Harbour west"], value["turns"] < 40) == (0, True)
    assert value["hired.Berserker"] < 0.02  # only when a card's action leaves no other choice


def test_on_its_last_turn_the_planner_takes_the_most_points():
    table = Table().show(1, 15, 16).give(worker=GREY, crew="Sage Scout", provisions=2, livestock=2, iron=2)
    table.state.last_turn = table.state.turn
    assert table.choice_of("default") == move_of(Action.PLACE, Building.LONG_HOUSE, GREY)
    table.stock("Harbour west", 2, gold=4)
    assert table.choice_of("default") == move_of(Action.RAID, table.settlement("Harbour west"))


def test_the_planner_rerolls_only_when_that_can_gain():
    def choice(armour):
        table = Table().give(worker=WHITE, crew="Brawler Sage Trader", provisions=3, gold=1, armour=armour)
        assert table.raid("Monastery west", 2, 5).step == Step.REROLL
        return table.choice_of("default")

    assert choice(armour=2) == move_of(Action.REROLL, 0, 2)
    assert kind_of(choice(armour=3)) == Action.SKIP


def test_the_planner_gives_the_valkyries_whoever_it_misses_least():
    table = Table().give(crew="Champion Gravedigger", provisions=2).stock("Harbour west", 1, valkyrie=1)
    table.raid("Harbour west").do(Action.LOOT, 0, 1)
    assert item_of(table.choice_of("default")) == table.card("Gravedigger")


@pytest.mark.parametrize("players", TABLES)
def test_default_seldom_passes_400_turns(players):
    result = simkit.run(
        "raiders", players=players, games=50_000, set="max_turns=400", require="truncated=..0.0001"
    )
    assert result.to_dict()["requirements"][0]["status"] == "met"


@pytest.mark.parametrize("players", TABLES)
@pytest.mark.parametrize("policy", [policy.name for policy in GAME.policies[1:]])
def test_no_style_beats_a_table_of_default(policy, players):
    assert alone(policy, "default", 12_000, players)["high"] <= 1 / players + 0.02
