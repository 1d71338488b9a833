import pytest

from simkit.games.raiders import Action, Building, Goods, Step
from simkit.games.raiders.terms import NO_WORKER
from tests.games.raiders.table import BLACK, GREY, SKIP, WHITE, Table

GATE_HOUSE, TOWN_HALL, TREASURY, BARRACKS, MILL, SILVERSMITH, ARMOURY, LONG_HOUSE = Building
FULL_CREW = "Archer Armourer Avenger Barbarian Recruiter"


@pytest.mark.parametrize(("worker", "more"), [(BLACK, []), (GREY, [6, 7]), (WHITE, [6, 7])])
def test_a_worker_goes_to_an_empty_building_that_admits_its_colour(worker, more):
    assert Table().give(worker=worker).offered(Action.PLACE) == [BARRACKS, MILL, SILVERSMITH, *more]


def test_a_turn_places_one_worker_and_takes_another():
    table = (
        Table().village(gate_house=BLACK, silversmith=GREY).place(MILL).do(Action.COLLECT, Goods.PROVISIONS)
    )
    assert table.offered(Action.TAKE) == [GATE_HOUSE, SILVERSMITH]
    table.take(SILVERSMITH).do(Action.COLLECT, Goods.SILVER)
    assert (table.goods(), table.me.worker) == ({"silver": 2, "provisions": 1}, GREY)
    assert (table.state.village[MILL], table.state.village[SILVERSMITH]) == (BLACK, NO_WORKER)
    assert (table.state.actor, table.state.turn) == (1, 2)


@pytest.mark.parametrize("building", Building)
def test_every_action_may_be_skipped_and_is_the_same_on_placing_and_on_taking(building):
    def table():
        return (
            Table().give(hand="Forager Huntsman", worker=WHITE, silver=4, iron=1, livestock=1).show(4, 5, 6)
        )

    other = MILL if building != MILL else SILVERSMITH
    placing = table().village(**{other.name.lower(): BLACK}).place(building)
    taking = table().village(**{building.name.lower(): WHITE}).place(other).skip().take(building)
    assert placing.moves() == taking.moves()
    assert len(placing.moves()) > 1
    assert taking.skip().goods() == table().goods()


@pytest.mark.parametrize(("crew", "cards"), [("", 2), ("Gatekeeper", 3), ("Gatekeeper Gatekeeper", 4)])
def test_the_gate_house(crew, cards):
    assert Table().give(crew=crew).place(GATE_HOUSE).do(Action.DRAW).me.hand_size == cards


def test_copies_of_an_ability_can_be_ruled_not_to_stack():
    table = Table(abilities_stack=False).give(crew="Gatekeeper Gatekeeper")
    assert (table.place(GATE_HOUSE).do(Action.DRAW).me.hand_size, table.me.perks.strength) == (3, 4)


def test_the_treasury_buys_one_card_for_silver():
    table = Table().give(hand="Sage").place(TREASURY)
    assert table.offered(Action.PAWN) == []
    table.do(Action.SELL, "Sage")
    assert (table.goods(), table.me.hand_size, table.state.discards[table.card("Sage")]) == (
        {"silver": 2},
        0,
        1,
    )


def test_the_treasury_buys_two_cards_for_gold():
    table = Table().give(hand="Sage Scout Trader").place(TREASURY).do(Action.PAWN, "Trader")
    assert SKIP not in table.moves()
    table.do(Action.DISCARD, "Sage")
    assert (table.goods(), table.names(table.me.hand)) == ({"gold": 1}, ["Scout"])


def test_the_barracks_hires_a_card_that_can_be_paid_for_even_a_duplicate():
    table = Table().give(hand="Archer Champion", crew="Archer", silver=3).place(BARRACKS)
    assert table.names(table.offered(Action.HIRE)) == ["Archer"]
    table.do(Action.HIRE, "Archer").skip()
    assert (table.names(table.me.crew), table.goods()) == (["Archer", "Archer"], {})


def test_crew_may_be_dismissed_before_a_hire_and_must_be_when_there_are_five():
    roomy = Table().give(hand="Sage", crew="Archer", silver=2).place(BARRACKS).do(Action.HIRE, "Sage")
    assert roomy.names(roomy.do(Action.DISMISS, "Archer").me.crew) == ["Sage"]
    full = Table().give(hand="Sage", crew=FULL_CREW, silver=2).place(BARRACKS).do(Action.HIRE, "Sage")
    assert SKIP not in full.moves()
    full.do(Action.DISMISS, "Avenger")
    assert (len(full.me.crew), full.me.valkyries, full.step) == (5, 0, Step.TAKE)


@pytest.mark.parametrize(
    ("crew", "card", "left"), [("Recruiter", "Archer", 1), ("Recruiter Recruiter", "Forager", 3)]
)
def test_recruiters_cheapen_a_hire_down_to_nothing(crew, card, left):
    table = Table().give(hand=card, crew=crew, silver=3).place(BARRACKS).do(Action.HIRE, card).skip()
    assert table.goods() == {"silver": left}


def test_a_recruiter_who_leaves_takes_the_discount_along():
    table = Table().give(hand="Sage", crew=FULL_CREW, silver=1).place(BARRACKS).do(Action.HIRE, "Sage")
    assert table.names(table.offered(Action.DISMISS)) == FULL_CREW.split()[:4]


def test_a_second_hero_comes_only_in_place_of_the_first():
    table = (
        Table().give(hand="Folke", crew="Archer Brynjar", silver=4).place(BARRACKS).do(Action.HIRE, "Folke")
    )
    assert table.moves() == [table.move(Action.DISMISS, "Brynjar")]


@pytest.mark.parametrize(
    ("building", "worker", "crew", "goods", "amount"),
    [
        (MILL, BLACK, "", "provisions", 1),
        (MILL, GREY, "", "provisions", 2),
        (MILL, WHITE, "", "provisions", 2),
        (MILL, BLACK, "Forager", "provisions", 2),
        (MILL, WHITE, "Forager", "gold", 1),
        (SILVERSMITH, BLACK, "", "silver", 3),
        (SILVERSMITH, GREY, "", "silver", 2),
        (SILVERSMITH, WHITE, "", "silver", 2),
        (SILVERSMITH, BLACK, "Jeweller", "silver", 4),
    ],
)
def test_the_mill_and_the_silversmith(building, worker, crew, goods, amount):
    table = Table().give(worker=worker, crew=crew).place(building)
    assert (Goods.GOLD in table.offered(Action.COLLECT)) == (building == MILL and worker == WHITE)
    assert table.do(Action.COLLECT, Goods[goods.upper()]).goods() == {goods: amount}


@pytest.mark.parametrize(
    ("goods", "before", "after", "left"),
    [
        (Goods.IRON, 0, 2, {"silver": 2}),
        (Goods.SILVER, 0, 1, {"iron": 1}),
        (Goods.IRON, 9, 10, {"silver": 2}),
    ],
)
def test_the_armoury(goods, before, after, left):
    table = (
        Table().give(worker=GREY, armour=before, silver=2, iron=1).place(ARMOURY).do(Action.BUY_ARMOUR, goods)
    )
    assert (table.me.armour, table.goods()) == (after, left)


@pytest.mark.parametrize("building", [TOWN_HALL, TREASURY, BARRACKS, ARMOURY, LONG_HOUSE])
def test_a_building_offers_nothing_that_cannot_be_paid_for(building):
    assert Table().give(worker=GREY, silver=1).place(building).moves() == [SKIP]


def test_the_long_house_turns_livestock_into_provisions():
    table = Table().give(worker=GREY, livestock=2).place(LONG_HOUSE).do(Action.SLAUGHTER)
    assert (table.goods(), table.step) == ({"provisions": 2, "livestock": 1}, Step.TAKE)


def test_an_offering_is_paid_for_and_replaced_at_once():
    table = Table().show(1, 13, 16).give(worker=GREY, silver=1, livestock=2, iron=1).place(LONG_HOUSE)
    assert table.offered(Action.OFFER) == [12]
    table.do(Action.OFFER, 12)
    assert (table.goods(), table.score(), len(table.state.on_show), table.state.stack.size) == ({}, 5, 3, 12)


def test_a_sage_gives_a_second_action_at_the_long_house():
    table = Table().show(1, 2, 3).give(worker=GREY, crew="Sage", silver=4, livestock=2).place(LONG_HOUSE)
    table.do(Action.OFFER, 0).do(Action.SLAUGHTER)
    assert (table.goods(), table.step) == ({"provisions": 2, "livestock": 1}, Step.TAKE)


def test_a_gain_stops_when_the_supply_runs_out():
    table = Table().give(1, silver=31).place(SILVERSMITH).do(Action.COLLECT, Goods.SILVER)
    assert table.goods() == {"silver": 1}


def test_the_limits_apply_at_the_end_of_ones_own_turn_only():
    cards = "Berserker Berserker Huntsman Huntsman Mercenary Mercenary Warmonger Warmonger"
    table = Table().give(hand=cards, silver=8, provisions=10, iron=12).give(1, silver=11)
    table.place(SILVERSMITH).do(Action.COLLECT, Goods.SILVER).take(GATE_HOUSE)
    assert table.goods()["silver"] == 11
    table.do(Action.DRAW).do(Action.DISCARD, "Huntsman").do(Action.DISCARD, "Berserker")
    assert (table.goods(), table.me.hand_size) == ({"silver": 8, "provisions": 8, "iron": 12}, 8)
    assert (table.state.actor, table.goods(1)) == (1, {"silver": 11})
