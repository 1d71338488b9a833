import pytest

import simkit
from simkit.games.raiders import Action, Building
from tests.games.raiders.table import GREY, WHITE, Table

CREW = "Forager Forager Jeweller Jeweller Sage"


def raid_a_fortress(table, spare):
    table.empty("Fortress west", 1, 2).empty("Fortress centre", *range(1 + spare, 3))
    table.give(worker=WHITE, crew=CREW, provisions=4, gold=1).raid("Fortress east").do(Action.LOOT, 0, 1)


def make_an_offering(table, spare):
    stack = table.show(1, 2, 3).state.stack
    for tile in range(4 + spare, 16):
        stack.shuffled[tile], stack.size, table.state.offered[tile] = 0, stack.size - 1, 1
        table.rival.offerings += 1
        table.rival.offering_points += table.rules.offerings[tile].points
    table.give(worker=GREY, silver=4).place(Building.LONG_HOUSE).do(Action.OFFER, 0)
    table.take(Building.GATE_HOUSE).skip()


def take_a_valkyrie(table, spare):
    table.stock("Fortress east", 2, valkyrie=spare).stock("Harbour west", 1, valkyrie=1)
    table.give(crew=CREW, provisions=2).raid("Harbour west").do(Action.LOOT, 0, 1).do(Action.LOSE, "Sage")


@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize("trigger", [raid_a_fortress, make_an_offering, take_a_valkyrie])
def test_after_a_trigger_everyone_takes_one_more_turn_the_triggering_player_last(trigger, players):
    one_short = Table(players)
    trigger(one_short, spare=1)
    assert one_short.state.last_turn == 0
    table = Table(players)
    trigger(table, spare=0)
    for seat in (*range(1, players), 0):
        assert (table.state.over, table.state.actor) == (False, seat)
        table.idle_turn()
    assert (table.state.over, table.state.turn) == (True, 1 + players)


def test_offerings_on_show_can_still_be_made_in_the_final_round():
    table = Table()
    make_an_offering(table, spare=0)
    table.give(1, worker=GREY, silver=2, iron=1).village(mill=GREY).place(Building.LONG_HOUSE).do(
        Action.OFFER, 1
    )
    assert (len(table.state.on_show), table.rival.offerings) == (2, 13)


@pytest.mark.parametrize(
    ("held", "points"),
    [
        ({"silver": 8, "provisions": 8, "hand": "Champion"}, 0),
        ({"gold": 2, "iron": 3, "livestock": 5}, 7),
        ({"armour": 6, "valkyries": 5}, 11),
        ({"crew": "Champion Warlord Warlord"}, 7),
        ({"crew": "Merchant", "livestock": 3}, 4),
    ],
)
def test_final_scoring(held, points):
    assert Table().give(**held).score() == points


def test_a_trader_scores_for_each_offering():
    table = Table().give(crew="Trader")
    make_an_offering(table, spare=12)
    assert table.score() == 3


@pytest.mark.parametrize(
    ("mine", "rivals", "winners"),
    [
        ({"gold": 1}, {"valkyries": 1}, [0]),
        ({"armour": 2}, {"valkyries": 1}, [1]),
        ({"valkyries": 1, "armour": 2}, {"valkyries": 1, "armour": 1}, [0]),
        ({"silver": 3}, {}, [0, 1]),
    ],
)
def test_points_win_then_valkyries_then_armour_and_then_the_win_is_shared(mine, rivals, winners):
    assert Table().give(0, **mine).give(1, **rivals).winners() == winners


def test_the_metrics_add_up():
    result = simkit.run("raiders", players=3, policy="greedy:noise=0.1", games=500)
    value = result.metrics.set_index("metric")["value"]
    assert value.filter(regex=r"^points\.").sum() == pytest.approx(result.seats["mean_score"].mean())
    assert 3 * value["turns"] == pytest.approx(result.to_dict()["length"]["mean"])
    assert (value.filter(regex=r"^kept\.").to_numpy() @ value.filter(regex=r"^dealt\.")) == pytest.approx(9)
    assert 1 <= value.filter(regex=r"^end\.").sum() < 1.3


@pytest.mark.parametrize("players", [2, 4])
def test_finishing_the_round_gives_every_seat_as_many_turns(players):
    def turns(**more):
        return (
            simkit.run("raiders", players=players, policy="greedy", games=300, **more).seats["turns"].tolist()
        )

    usual, finished = turns(), turns(set="finish_the_round=true")
    assert usual[0] > usual[-1] + 0.3
    assert len(set(finished)) == 1 and finished[0] >= usual[0]
