from itertools import product

import pytest

from simkit.games.raiders import Action, Goods, Step, Worker
from simkit.games.raiders.components import battle_points
from simkit.games.raiders.raids import strength_at
from tests.games.raiders.table import BLACK, GREY, SKIP, WHITE, Table

WEAKLINGS = ["Forager", "Forager", "Jeweller", "Jeweller", "Sage"]  # no strength, and no effect on a raid
BOARD = {  # workers, crew, provisions, gold, dice, tiers
    "Harbour west": ((BLACK, GREY), 2, 2, 0, 0, {0: 1}),
    "Harbour centre": ((BLACK, GREY), 3, 1, 0, 0, {0: 1}),
    "Harbour east": ((BLACK, GREY), 2, 3, 0, 0, {0: 1}),
    "Outpost east": ((GREY,), 3, 4, 0, 1, {8: 2, 14: 4}),
    "Outpost centre": ((GREY,), 3, 3, 0, 1, {10: 2, 16: 4}),
    "Monastery west": ((GREY, WHITE), 3, 3, 1, 2, {12: 4, 20: 6}),
    "Monastery east": ((GREY, WHITE), 4, 2, 1, 2, {14: 4, 22: 6}),
    "Fortress west": ((WHITE,), 5, 3, 2, 2, {22: 7, 28: 9, 36: 12}),
    "Fortress centre": ((WHITE,), 4, 2, 2, 2, {18: 5, 24: 7, 32: 10}),
    "Fortress east": ((WHITE,), 5, 4, 1, 2, {20: 6, 26: 8, 34: 11}),
}


def ready_for(place, crew="", players=2, **more):
    """With just enough of everything. The named crew take the place of as many weaklings."""
    workers, size, provisions, gold, _, _ = BOARD[place]
    crew = " ".join(crew.split() + WEAKLINGS[: max(0, size - len(crew.split()))])
    return Table(players).give(
        **{"worker": workers[-1], "crew": crew, "provisions": provisions, "gold": gold} | more
    )


@pytest.mark.parametrize("place", BOARD)
def test_a_raid_needs_the_worker_the_crew_the_goods_and_a_space(place):
    def is_open(table):
        return table.settlement(place) in table.offered(Action.RAID)

    workers, crew, provisions, gold, _, _ = BOARD[place]
    assert tuple(worker for worker in Worker if is_open(ready_for(place, worker=worker))) == workers
    assert not is_open(ready_for(place, provisions=provisions - 1))
    assert gold == 0 or not is_open(ready_for(place, gold=gold - 1))
    short = Table().give(worker=workers[0], crew=" ".join(WEAKLINGS[: crew - 1]), provisions=8, gold=2)
    assert not is_open(short)
    assert not is_open(ready_for(place).empty(place, *range(1, 4 if "Harbour" in place else 3)))


@pytest.mark.parametrize("place", BOARD)
def test_only_the_best_tier_reached_pays(place):
    table, (*_, dice, tiers) = Table(), BOARD[place]
    settlement = table.rules.settlements[table.settlement(place)]

    def points(strength):
        return max((points for least, points in tiers.items() if strength >= least), default=0)

    assert [battle_points(settlement, strength) for strength in range(45)] == list(map(points, range(45)))
    rolls = list(product((2, 3, 3, 4, 4, 5), repeat=dice))
    for strength in range(40):
        mean = sum(points(strength + sum(roll)) for roll in rolls) / len(rolls)
        assert settlement.expected[strength] == pytest.approx(mean)


def test_a_raid_pays_scores_and_takes_a_space_of_ones_choice():
    table = ready_for("Outpost east", "Champion", armour=1).stock("Outpost east", 2, gold=1, livestock=2)
    table.raid("Outpost east", 3)
    assert (table.goods(), table.me.points, table.targets()) == ({}, 2, [1, 2])
    table.do(Action.LOOT, 0, 2)
    assert (table.goods(), table.me.worker, table.me.armour) == ({"gold": 1, "livestock": 2}, WHITE, 1)
    assert (table.state.actor, table.state.unraided[table.settlement("Outpost east")]) == (1, 1)


def test_a_raid_below_the_lowest_tier_still_gives_crew_bonuses_and_spoils():
    table = (
        ready_for("Outpost centre", "Marauder").stock("Outpost centre", 1, iron=1).raid("Outpost centre", 5)
    )
    assert (table.do(Action.LOOT, 0, 1).goods(), table.me.points) == ({"iron": 1}, 1)


@pytest.mark.parametrize(
    ("card", "site", "bonus"),
    [
        ("Archer", "Outpost", 2),
        ("Marauder", "Outpost", 1),
        ("Shieldmaiden", "Monastery", 1),
        ("Warmonger", "Harbour", 1),
    ],
)
@pytest.mark.parametrize("place", ["Harbour west", "Outpost centre", "Monastery east", "Fortress west"])
def test_crew_who_score_in_raids(card, site, bonus, place):
    table = ready_for(place, card).raid(place, *[2] * BOARD[place][4])
    assert table.me.points == ("Harbour" in place) + bonus * (site in place)


@pytest.mark.parametrize(
    ("crew", "more", "at_monastery", "at_fortress"),
    [
        ("Armourer", {}, 5, 3),
        ("Barbarian Barbarian", {"armour": 2}, 8, 12),
        ("Brynjar", {"armour": 8}, 14, 14),
        ("Folke Sage Trader", {}, 5, 5),
        ("Ragnhildr", {"valkyries": 5}, 6, 6),
    ],
)
def test_strength(crew, more, at_monastery, at_fortress):
    table = Table().give(crew=crew, **more)
    places = (table.rules.settlements[table.settlement(name)] for name in ("Monastery west", "Fortress west"))
    assert [strength_at(table.me, place) for place in places] == [at_monastery, at_fortress]


@pytest.mark.parametrize(
    ("crew", "place", "left"),
    [
        ("Huntsman", "Outpost east", {"provisions": 1}),
        ("Huntsman", "Harbour west", {}),
        ("Scout", "Monastery west", {"provisions": 1}),
        ("Scout Scout Scout", "Monastery east", {"provisions": 2}),
        ("Cartographer", "Fortress west", {"gold": 1}),
        ("Cartographer Cartographer", "Fortress east", {"gold": 1}),
        ("Cartographer", "Monastery west", {}),
    ],
)
def test_crew_who_cheapen_raids_down_to_nothing(crew, place, left):
    assert ready_for(place, crew).raid(place).goods() == left


def test_a_brawler_may_reroll_one_die_once():
    table = ready_for("Monastery west", "Brawler", armour=2).raid("Monastery west", 2, 4, 5)
    assert table.moves() == [SKIP, table.move(Action.REROLL, 0, 2), table.move(Action.REROLL, 0, 4)]
    assert (table.do(Action.REROLL, 0, 2).step, table.me.points) == (Step.LOOT, 4)
    assert ready_for("Harbour west", "Brawler").raid("Harbour west").step == Step.LOOT


def struck_by(count, crew, players=2, **more):
    table = ready_for("Harbour west", crew, players, **more).stock("Harbour west", 1, valkyrie=count)
    return table.raid("Harbour west").do(Action.LOOT, 0, 1)


def test_each_valkyrie_takes_a_crew_member_of_ones_choice_and_moves_the_track():
    table = struck_by(2, "Archer Sage Scout").do(Action.LOSE, "Scout").do(Action.LOSE, "Archer")
    assert (table.names(table.me.crew), table.me.valkyries, table.state.actor) == (["Sage"], 2, 1)
    assert table.state.supply[len(Goods)] == 17


def test_valkyries_beyond_the_crew_count_for_nothing():
    table = struck_by(4, "Berserker Sage").do(Action.LOSE, "Berserker").do(Action.LOSE, "Sage")
    assert (table.me.valkyries, table.state.actor) == (2, 1)


def test_valkyries_past_the_seventh_still_kill():
    table = struck_by(2, "Sage Scout", valkyries=6).do(Action.LOSE, "Sage").do(Action.LOSE, "Scout")
    assert (table.me.valkyries, len(table.me.crew)) == (7, 0)


def test_death_effects():
    table = struck_by(3, "Berserker Gravedigger Mercenary")
    for card in ("Berserker", "Gravedigger", "Mercenary"):
        table.do(Action.LOSE, card)
    assert (table.names(table.me.hand), table.goods(), table.me.points) == (["Berserker"], {"gold": 1}, 2)
    assert table.me.valkyries == 3


def test_an_avengers_victim_picks_who_goes_and_no_effect_or_track_follows():
    table = (
        struck_by(1, "Avenger Sage", players=3).give(2, crew="Avenger Berserker").do(Action.LOSE, "Avenger")
    )
    assert (table.state.actor, table.targets()) == (0, [2])
    table.do(Action.TARGET, 0, 2)
    assert (table.state.actor, len(table.moves())) == (2, 2)
    victim = table.do(Action.LOSE, "Berserker").state.seats[2]
    assert (table.names(victim.crew), victim.hand_size, victim.valkyries) == (["Avenger"], 0, 0)
    assert (table.state.actor, table.step) == (1, Step.TURN)
