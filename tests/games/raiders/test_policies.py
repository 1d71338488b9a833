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
def test_the_planner_beats_simple_play(against, least):
    assert alone("one-turn", against, 2000)["low"] >= least


@pytest.mark.parametrize("style", STYLES)
def test_each_style_scores_more_its_own_way(style):
    def share(policy):
        points = metrics(policy).filter(regex=r"^points\.")
        return points[f"points.{STYLES[style]}"] / points.sum()

    assert share(style) > share("one-turn") + 0.01


def test_a_table_of_valkyrie_players_empties_the_board_of_them_first():
    # Any table takes nearly all of them in the end, so its points show little.
    assert metrics("valkyrie")["end.valkyries"] > metrics("one-turn")["end.valkyries"] + 0.2


def test_under_noisy_play_every_building_settlement_offering_and_card_is_used():
    value = metrics("one-turn:noise=0.2").filter(regex=r"^(uses|raids|offered|hired|played|end|points)\.")
    assert list(value.index[value == 0]) == ["played.Brynjar", "played.Folke", "played.Ragnhildr"]


def test_the_planner_values_a_card_by_its_row():
    usual = metrics("one-turn")["hired.Merchant"]
    assert (
        metrics("one-turn", set="townsfolk.Merchant.ability=9 VP at the end")["hired.Merchant"] > usual + 0.3
    )
    assert metrics("one-turn", set="townsfolk.Sage.action=gain 4 iron")["played.Sage"] > 0.5


def test_the_planner_plays_on_without_a_banned_move():
    value = metrics("one-turn:never=raid.Harbour west,never=hire.Berserker", 500)
    assert (value["raids.Harbour west"], value["turns"] < 40) == (0, True)
    assert value["hired.Berserker"] < 0.02  # only when a card's action leaves no other choice


def test_on_its_last_turn_the_planner_takes_the_most_points():
    table = Table().show(1, 15, 16).give(worker=GREY, crew="Sage Scout", provisions=2, livestock=2, iron=2)
    table.state.last_turn = table.state.turn
    assert table.choice_of("one-turn") == move_of(Action.PLACE, Building.LONG_HOUSE, GREY)
    table.stock("Harbour west", 2, gold=4)
    assert table.choice_of("one-turn") == move_of(Action.RAID, table.settlement("Harbour west"))


def test_the_planner_rerolls_only_when_that_can_gain():
    def choice(armour):
        table = Table().give(worker=WHITE, crew="Brawler Sage Trader", provisions=3, gold=1, armour=armour)
        assert table.raid("Monastery west", 2, 5).step == Step.REROLL
        return table.choice_of("one-turn")

    assert choice(armour=2) == move_of(Action.REROLL, 0, 2)
    assert kind_of(choice(armour=3)) == Action.SKIP


def test_the_planner_gives_the_valkyries_whoever_it_misses_least():
    table = Table().give(crew="Champion Gravedigger", provisions=2).stock("Harbour west", 1, valkyrie=1)
    table.raid("Harbour west").do(Action.LOOT, 0, 1)
    assert item_of(table.choice_of("one-turn")) == table.card("Gravedigger")


@pytest.mark.parametrize("players", TABLES)
def test_the_planner_seldom_passes_400_turns(players):
    result = simkit.run(
        "raiders", players=players, games=50_000, set="max_turns=400", require="truncated=..0.0001"
    )
    assert result.to_dict()["requirements"][0]["status"] == "met"


@pytest.mark.parametrize("players", TABLES)
@pytest.mark.parametrize("policy", [policy.name for policy in GAME.policies[2:]])
def test_no_style_beats_a_table_of_the_planner(policy, players):
    assert alone(policy, "one-turn", 12_000, players)["high"] <= 1 / players + 0.02


@pytest.mark.parametrize("players", [2, 3, 4])
def test_default_beats_the_planner_that_advises_it(players):
    assert alone("default", "one-turn", 1600, players)["low"] > 1 / players + 0.03


@pytest.mark.parametrize("players", [2, 3, 4])
def test_default_ends_a_game_that_it_has_long_since_won(players):
    # Its network never practised so far ahead, and by itself would dawdle for a thousand turns.
    result = simkit.run("raiders", players=players, policy=["default", "random"], games=120).to_dict()
    assert result["length"]["max"] < 125 * players + 50
    assert result["policies"][0]["win_rate"] == 1


@pytest.mark.release
def test_a_search_that_builds_on_default_ends_such_a_game_too():
    result = simkit.run("raiders", players=2, policy=["search:iterations=4", "random"], games=4)
    assert result.to_dict()["length"]["max"] < 300


def test_default_follows_its_parameters_and_a_card_that_is_new_or_repriced(tmp_path):
    usual = metrics("default", 300)
    # A ban gives way where a card has left no other move.
    assert metrics("default:never=offer", 300)["points.offerings"] < usual["points.offerings"] / 100
    assert metrics("default:armouring=0", 300)["points.armour"] < usual["points.armour"]
    (tmp_path / "promo.csv").write_text(
        "name,copies,cost,strength,ability,action\nGiant,4,1,9,3 VP at the end,\n"
    )
    changes = {"add": f"townsfolk={tmp_path / 'promo.csv'}", "set": "townsfolk.Berserker.cost=20"}
    changed = metrics("default", 300, **changes)
    assert changed["hired.Giant"] > 0.5 and changed["hired.Berserker"] < 0.1 < usual["hired.Berserker"]
    assert (
        simkit.run("raiders", policy=["default", "one-turn"], games=1200, **changes).policies["low"][0] > 0.25
    )


@pytest.mark.parametrize("players", [2, 3, 4])
def test_default_says_so_only_when_the_rules_are_not_those_that_it_learned(players):
    assert "other rules" not in str(simkit.run("raiders", players=players, games=1))
    assert "other rules" in str(simkit.run("raiders", players=players, games=1, set="hand_limit=7"))
