import pytest

from simkit.games.raiders import Action, Building, Goods, Step
from simkit.games.raiders.state import Source
from simkit.kit.chance import restart
from tests.games.raiders.table import BLACK, GREY, SKIP, WHITE, Table


@pytest.mark.parametrize(
    ("card", "before", "after"),
    [
        ("Cartographer", {"provisions": 1}, {"gold": 1}),
        ("Forager", {}, {"provisions": 2}),
        ("Huntsman", {}, {"silver": 1, "provisions": 1}),
        ("Jeweller", {"silver": 3}, {"silver": 1, "gold": 1}),
        ("Marauder", {"livestock": 1}, {"gold": 1}),
        ("Shieldmaiden", {"livestock": 1}, {"iron": 1}),
    ],
)
def test_cards_that_give_or_exchange_goods_and_are_then_discarded(card, before, after):
    table = Table().give(**before).town_hall(card)
    assert (table.goods(), table.step, table.state.discards[table.card(card)]) == (after, Step.TAKE, 1)


def test_heroes_and_actions_that_cannot_be_paid_for_are_not_offered():
    table = Table().give(hand="Brynjar Folke Ragnhildr Jeweller Marauder Brawler", silver=1)
    assert table.place(Building.TOWN_HALL).moves() == [SKIP]


def test_armourer():
    assert Table().town_hall("Armourer").me.armour == 1


def test_gatekeeper():
    assert Table().give(crew="Gatekeeper").town_hall("Gatekeeper").me.hand_size == 3


@pytest.mark.parametrize(("card", "goods"), [("Avenger", "silver"), ("Champion", "provisions")])
def test_cards_that_cost_every_rival(card, goods):
    table = Table(4).give(0, **{goods: 2}).give(1, **{goods: 2}).give(3, **{goods: 1}).town_hall(card)
    assert [table.goods(seat) for seat in range(4)] == [{goods: 2}, {goods: 1}, {}, {}]


def test_the_barbarian_steals_a_plunder_of_the_thiefs_choice():
    table = Table().give(1, silver=1, gold=2, livestock=1).town_hall("Barbarian")
    assert (table.state.actor, table.offered(Action.STEAL)) == (0, [Goods.GOLD, Goods.LIVESTOCK])
    table.do(Action.STEAL, Goods.GOLD, 1)
    assert (table.goods(), table.goods(1)) == ({"gold": 1}, {"silver": 1, "gold": 1, "livestock": 1})


@pytest.mark.parametrize(
    ("card", "goods", "held", "stolen"),
    [("Warlord", "silver", 3, 2), ("Warlord", "silver", 1, 1), ("Warmonger", "provisions", 3, 1)],
)
def test_thieves(card, goods, held, stolen):
    table = Table(3).give(2, **{goods: held}).town_hall(card)
    assert table.targets() == [2]
    for _ in range(stolen):
        table.do(Action.STEAL, Goods[goods.upper()], 2)
    assert table.step == Step.TAKE
    assert (table.goods(), table.goods(2).get(goods, 0)) == ({goods: stolen}, held - stolen)


@pytest.mark.parametrize(
    "card", ["Warlord", "Barbarian", "Berserker", "Scout", "Recruiter", "Trader", "Gravedigger"]
)
def test_an_action_with_nothing_to_act_on_does_nothing(card):
    table = Table().town_hall(card).skip()
    assert (table.step, table.goods(), table.me.hand_size) == (Step.TAKE, {}, 0)


def test_the_warlord_may_stop_at_one_silver_and_robs_one_rival_only():
    table = (
        Table(3).give(1, silver=2).give(2, silver=2).town_hall("Warlord").do(Action.STEAL, Goods.SILVER, 2)
    )
    assert table.moves() == [SKIP, table.move(Action.STEAL, Goods.SILVER, 2)]
    assert table.skip().goods() == {"silver": 1}


def test_the_sage_buries_the_offerings_in_any_order():
    def order(position):
        table = Table().show(1, 2, 3)
        restart(table.ctx.chance[Source.OFFERINGS], position)
        return tuple(table.town_hall("Sage").state.stack.under)

    assert len(set(map(order, range(25)))) == 6


def test_a_cards_phrases_are_done_in_order():
    table = Table(townsfolk__Jeweller__action="gain 2 silver; pay 2 silver for 1 gold; pay 1 iron for 1 gold")
    assert table.town_hall("Jeweller").goods() == {"gold": 1}


def test_a_larger_tribute_is_paid_in_full():
    table = Table(townsfolk__Mercenary__action__1=3).give(1, silver=1, provisions=5).town_hall("Mercenary")
    table.do(Action.PAY, Goods.SILVER).do(Action.PAY, Goods.PROVISIONS).do(Action.PAY, Goods.PROVISIONS)
    assert (table.goods(), table.step) == ({"silver": 1, "provisions": 2}, Step.TAKE)


def test_berserker():
    table = Table(3).give(1, armour=3).give(2, armour=3).town_hall("Berserker").do(Action.TARGET, 0, 2)
    assert [(each.armour, each.perks.strength) for each in table.state.seats][:3] == [(0, 0), (3, 3), (2, 2)]


def test_the_brawlers_sacrifice_moves_no_track_and_fires_nothing():
    table = Table().give(crew="Gravedigger Sage").give(1, gold=18).town_hall("Brawler")
    table.do(Action.LOSE, "Gravedigger")
    assert table.offered(Action.COLLECT) == [Goods.IRON, Goods.LIVESTOCK]
    table.do(Action.COLLECT, Goods.IRON)
    assert (table.goods(), table.names(table.me.crew), table.me.valkyries) == ({"iron": 1}, ["Sage"], 0)


def test_the_gravedigger_swaps_a_crew_card_with_one_in_hand_for_free():
    table = (
        Table().give(hand="Champion", crew="Sage Scout").town_hall("Gravedigger").do(Action.HIRE, "Champion")
    )
    assert SKIP not in table.moves()
    table.do(Action.DISMISS, "Sage")
    assert (table.names(table.me.crew), table.names(table.me.hand)) == (["Champion", "Scout"], ["Sage"])


def test_the_mercenarys_victims_choose_what_to_pay_from_what_they_hold():
    table = Table(4).give(1, silver=1, provisions=1).give(2, silver=2).town_hall("Mercenary")
    assert (table.state.actor, table.offered(Action.PAY)) == (1, [Goods.SILVER, Goods.PROVISIONS])
    assert SKIP not in table.moves()
    table.do(Action.PAY, Goods.PROVISIONS)
    assert (table.state.actor, table.offered(Action.PAY)) == (2, [Goods.SILVER])
    table.do(Action.PAY, Goods.SILVER).skip()
    assert (table.state.actor, table.goods()) == (0, {"silver": 1, "provisions": 1})


@pytest.mark.parametrize(("worker", "last", "provisions"), [(BLACK, 5, 1), (GREY, 7, 2)])
def test_the_merchant_uses_any_building_with_the_town_halls_worker(worker, last, provisions):
    table = Table().give(worker=worker).town_hall("Merchant")
    assert table.offered(Action.VISIT) == [0, *range(2, last + 1)]
    table.do(Action.VISIT, Building.MILL).do(Action.COLLECT, Goods.PROVISIONS)
    assert table.goods() == {"provisions": provisions}


def test_a_building_acts_once_a_turn():
    table = Table().town_hall("Merchant").do(Action.VISIT, Building.GATE_HOUSE).do(Action.DRAW)
    assert (table.take(Building.GATE_HOUSE).state.actor, table.me.hand_size) == (1, 2)
    table = Table().give(hand="Merchant").place(Building.MILL).do(Action.COLLECT, Goods.PROVISIONS)
    table.take(Building.TOWN_HALL).do(Action.PLAY, "Merchant")
    assert Building.MILL not in table.offered(Action.VISIT)


@pytest.mark.parametrize("card", ["Champion", "Forager"])
def test_the_recruiter_hires_at_a_flat_two_silver(card):
    table = (
        Table()
        .give(hand=card, crew="Recruiter", silver=3)
        .town_hall("Recruiter")
        .do(Action.HIRE, card)
        .skip()
    )
    assert (table.goods(), table.names(table.me.crew)) == ({"silver": 1}, [card, "Recruiter"])


def test_the_sage_puts_the_offerings_under_the_stack():
    state = Table().show(1, 2, 3).town_hall("Sage").state
    assert (sorted(state.stack.under), state.stack.size, len(state.on_show)) == ([0, 1, 2], 13, 3)
    assert min(state.on_show) > 2


def test_the_scout_trades_cards_that_each_side_picks_in_secret():
    table = Table().give(hand="Archer Sage Trader").give(1, hand="Folke Warlord").town_hall("Scout")
    assert table.offered(Action.TRADE) == [1, 2]
    table.do(Action.TRADE, 1, 1).do(Action.PICK, "Sage")
    assert (table.state.actor, table.names(table.offered(Action.PICK))) == (1, ["Warlord", "Folke"])
    table.do(Action.PICK, "Warlord")
    assert table.names(table.me.hand) == ["Archer", "Trader", "Warlord"]
    assert table.names(table.rival.hand) == ["Sage", "Folke"]


def test_the_other_reading_of_the_scout_swaps_whole_hands():
    table = (
        Table(townsfolk__Scout__action="swap hands with a rival")
        .give(hand="Archer Sage")
        .give(1, hand="Folke")
    )
    table.town_hall("Scout").do(Action.TARGET, 0, 1)
    assert (table.names(table.me.hand), table.names(table.rival.hand)) == (["Folke"], ["Archer", "Sage"])


@pytest.mark.parametrize(
    ("held", "discounted"),
    [
        ({"livestock": 2, "iron": 1}, Goods.SILVER),
        ({"silver": 1, "livestock": 1, "iron": 1}, Goods.LIVESTOCK),
    ],
)
def test_the_trader_makes_an_offering_for_one_less_even_with_a_black_worker(held, discounted):
    table = Table().show(7, 13, 16).give(**held).town_hall("Trader")
    assert table.moves() == [table.move(Action.OFFER, 12, discounted)]
    assert (table.do(Action.OFFER, 12, discounted).goods(), table.score()) == ({}, 5)


def test_the_archer_swaps_a_rivals_worker_but_never_into_a_building_that_bans_it():
    table = Table().village(mill=GREY, armoury=WHITE).town_hall("Archer")
    assert table.offered(Action.SWAP_WORKER) == [Building.TOWN_HALL, Building.MILL]
    table.do(Action.SWAP_WORKER, Building.MILL, 1)
    assert (table.rival.worker, table.state.village[Building.MILL]) == (GREY, BLACK)
