from collections import Counter

import pytest

import simkit
from simkit.games.raiders import GAME, Action, Building, Goods
from simkit.games.raiders.cards import draw_cards
from simkit.games.raiders.terms import NO_WORKER
from simkit.kit import item_of, kind_of
from tests.games.raiders.table import BLACK, GREY, WHITE, Table
from tests.helpers import Scene, near_rate


def test_the_components_add_up_as_published():
    rules = Scene(GAME).rules
    assert (len(rules.townsfolk), sum(card.copies for card in rules.townsfolk)) == (26, 71)
    assert (len(rules.offerings), sum(tile.points for tile in rules.offerings)) == (16, 65)
    spaces = [space for settlement in rules.settlements for space in settlement.spaces]
    assert Counter(space.item for space in spaces) == {GREY: 11, WHITE: 12}
    assert sum(space.amount for space in spaces) == 70
    assert [notch.points for notch in rules.valkyrie_track] == [0, 0, 1, 2, 4, 7, 10, 15]
    assert [notch.points for notch in rules.armour_track] == [0, 0, 0, 2, 2, 2, 4, 4, 4, 6, 6]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_getting_ready(players):
    state = Scene(GAME, players).set_up().state
    assert (len(state.on_show), state.stack.size, sum(state.unraided)) == (3, 13, 23)
    assert list(state.village) == [BLACK] * 3 + [NO_WORKER] * 5
    assert (state.supply[Goods.SILVER], state.supply[Goods.PROVISIONS]) == (32 - 2 * players, 32)
    assert sum(list(state.supply)[Goods.GOLD :]) == 10
    for player in list(state.seats)[:players]:
        assert (player.worker, list(player.goods), player.hand_size) == (BLACK, [2, 0, 0, 0, 0], 5)


def test_each_keeps_three_of_five_and_the_rest_come_up_last():
    scene, returned = Scene(GAME, 3).set_up(), []
    state = scene.state
    for seat in (0, 0, 1, 1, 2, 2):
        assert (state.actor, {kind_of(move) for move in scene.moves()}) == (seat, {Action.RETURN})
        returned.append(item_of(scene.moves()[0]))
        scene.play(scene.moves()[0])
    assert (state.actor, state.turn, [player.hand_size for player in state.seats]) == (0, 1, [3, 3, 3, 0])
    draw_cards(state, 0, 71 - 15, scene.ctx)
    assert list(state.deck.under) == returned
    draw_cards(state, 3, 1, scene.ctx)
    assert list(state.seats[3].hand) == returned[:1]


def test_starting_goods_can_differ_by_seat():
    state = Scene(GAME, 4, start_silver__seat4=3, start_gold__seat2=1).set_up().state
    assert [list(player.goods)[:3] for player in state.seats] == [[2, 0, 0], [2, 0, 1], [2, 0, 0], [3, 0, 0]]


def test_an_empty_deck_is_remade_from_the_discards_and_else_gives_nothing():
    table = Table()
    draw_cards(table.state, 1, 70, table.ctx)
    table.state.discards[table.rival.hand.pop()] += 1
    table.rival.hand_size -= 1
    table.place(Building.GATE_HOUSE).do(Action.DRAW)
    assert (table.me.hand_size, table.state.deck.size, sum(table.state.discards)) == (2, 0, 0)
    draw_cards(table.state, 0, 1, table.ctx)
    assert table.me.hand_size == 2


def test_cards_are_dealt_in_proportion_to_their_copies():
    dealt = simkit.run("raiders", policy="greedy", games=2000).metrics.set_index("metric")["value"]
    assert near_rate(dealt["dealt.Berserker"] / 20, 4 / 71, 40_000)
    assert near_rate(dealt["dealt.Folke"] / 20, 1 / 71, 40_000)


def test_a_supply_that_starts_empty_has_run_out():
    result = simkit.run("raiders", policy="greedy", games=50, set={"supply.silver": 8, "max_turns": 1})
    assert result.metrics.set_index("metric").loc["ran_out.silver", "value"] == 1


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("start_silver=9", "start_silver hands out 4 more than the 32"),
        ("valkyries=7", "take 70 pieces, but the bag has 69"),
        ("cards_dealt=18", "deals 72 cards, but townsfolk has 71"),
        ("valkyries=0,supply.gold=40", "there are no valkyries, so the game would end as it began"),
        ("fortress_spaces_left=6", "have 6 spaces, so the game would end"),
        ("crew_limit=1", "every raid needs more"),
        ("cards_kept=6", "cards_kept is 6, but cards_dealt is 5"),
        ("townsfolk.Sage.copies=200", "269 cards, and there is room for 200"),
    ],
)
def test_rules_that_cannot_be_played_are_refused(setting, message):
    with pytest.raises(simkit.InputError, match=message):
        simkit.run("raiders", set=setting.split(","))
