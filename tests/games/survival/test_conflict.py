import pytest

from simkit.games.survival import GAME, Action, Step
from simkit.kit.chance import restart
from tests.games.survival.camp import PASS, Camp

ATTACKS = {  # what the attacker holds, and the moves
    "siege": ("Siege", (Action.PLAY, "Siege"), (Action.TARGET, 0, 1)),
    "fire": ("Fire", (Action.PLAY, "Fire"), (Action.AIM, "Cabin", 1)),
    "sabotage": ("Sabotage", (Action.PLAY, "Sabotage"), (Action.AIM, "Cabin", 1)),
    "theft": ("Sabotage Sabotage", (Action.PLAY, "Sabotage", 1), (Action.AIM, "Axe", 1)),
    "shot": ("Ammo", (Action.USE, "Rifle"), (Action.TARGET, 0, 1)),
}


def attacked(attack, hand="", table="", mine="", players=3, **settings):
    cards, play, aim = ATTACKS[attack]
    camp = Camp(players, **settings).give(f"{cards} {mine}", table="Rifle")
    return camp.give(hand, table=f"Axe Cabin {table}", seat=1).do(*play).do(*aim)


def is_unharmed(camp):
    return camp.living() == [0, 1, 2] and "Axe Cabin" in camp.table(1) and not camp.rival.besieged


@pytest.mark.parametrize("attack", ATTACKS)
def test_an_unanswered_attack_hits_and_its_cards_are_spent(attack):
    camp = attacked(attack)
    assert (camp.state.actor, camp.moves()) == (1, [PASS])
    assert not is_unharmed(camp.do(Action.PASS))
    assert (camp.state.actor, camp.step, camp.hand()) == (0, Step.TURN, "")


@pytest.mark.parametrize("attack", ATTACKS)
@pytest.mark.parametrize(("hand", "answer"), [("Defense", ("Defense",)), ("Ammo", ("Rifle", 1))])
def test_any_attack_is_stopped_by_a_defense_or_a_loaded_rifle(attack, hand, answer):
    camp = attacked(attack, hand, "Rifle").do(Action.DEFEND, *answer).do(Action.PASS)
    assert (is_unharmed(camp), camp.hand(1), camp.step) == (True, "", Step.TURN)


def test_a_rifle_in_hand_or_without_ammo_is_no_defence():
    assert attacked("fire", "Rifle Ammo").moves() == attacked("fire", table="Rifle").moves() == [PASS]


@pytest.mark.parametrize(("setting", "answers"), [(False, "Defense"), (True, "Defense Rifle")])
def test_after_a_disruption_only_a_new_defense_card_helps(setting, answers):
    camp = attacked("shot", "Defense Ammo Ammo", "Rifle", "Disrupt_Defenses", rifle_after_disrupt=setting)
    camp.do(Action.DEFEND, "Rifle", 1).do(Action.DISRUPT, "Disrupt Defenses")
    assert (camp.state.actor, camp.offered(Action.DEFEND)) == (1, answers)


def test_the_chain_repeats_and_every_card_stays_spent():
    camp = attacked("fire", "Defense Defense", mine="Disrupt_Defenses Disrupt_Defenses")
    for _ in range(2):
        camp.do(Action.DEFEND, "Defense").do(Action.DISRUPT, "Disrupt Defenses")
    assert (camp.do(Action.PASS).table(1), len(camp.state.played)) == ("Axe", 5)
    assert sum(camp.end_turn().state.discards) == 6


def test_a_shot_kills_once_a_turn_and_the_killer_loots_nothing():
    camp = attacked("shot", "Artifact", mine="Ammo").do(Action.PASS)
    assert (camp.living(), camp.hand(), camp.can(Action.USE, "Rifle")) == ([0, 2], "Ammo", False)
    assert camp.end_turn().state.actor == 2


def test_a_vest_stops_shots_and_nothing_else():
    camp = attacked("shot", table="Armor_Vest")
    assert (camp.step, camp.living(), camp.table(1)) == (Step.TURN, [0, 1, 2], "Armor_Vest Axe Cabin")
    assert not is_unharmed(attacked("fire", table="Armor_Vest").do(Action.PASS))


def test_the_rifle_can_be_ruled_to_defend_only():
    assert not Camp(rifle="defence_only").give("Ammo", table="Rifle").can(Action.USE, "Rifle")
    assert attacked("fire", "Ammo", "Rifle", rifle="defence_only").can(Action.DEFEND, "Rifle", 1)


def test_no_attack_comes_before_the_first_attack_round():
    camp = Camp(first_attack_round=2).only_calm_from_now_on().give("Siege Ammo", table="Rifle")
    assert camp.offered(Action.PLAY) + camp.offered(Action.USE) == ""
    camp.end_turn().end_turn().end_turn()
    assert (camp.offered(Action.PLAY), camp.offered(Action.USE)) == ("Siege", "Rifle")


def test_a_sideways_stronghold_cannot_be_hit_again():
    assert not Camp().give("Fire").give(sideways="Cabin", seat=1).can(Action.PLAY, "Fire")


def test_two_sabotages_steal_equipment_into_play_but_no_duplicate():
    camp = attacked("theft").do(Action.PASS)
    assert (camp.table(), camp.table(1), camp.can(Action.USE, "Axe")) == ("Rifle Axe", "Cabin", True)
    assert Camp().give("Sabotage Sabotage", table="Axe").give(table="Axe", seat=1).offered(Action.PLAY) == ""
    assert Camp().give("Sabotage").give(table="Axe", seat=1).offered(Action.PLAY) == ""


@pytest.mark.parametrize(
    ("hand", "settings", "loot", "points"),
    [
        ("Food Food Artifact", {}, "Artifact", 1),
        ("Food Artifact", {"artifacts": "table"}, "", 1),
        ("Wood", {}, "Wood", 0),
        ("", {}, "", 0),
        ("Artifact", {"siege": "blockade"}, "", 0),
    ],
)
def test_a_siege_takes_an_artifact_or_else_a_card(hand, settings, loot, points):
    camp = attacked("siege", hand, **settings).do(Action.PASS)
    assert (camp.hand(), GAME.score(camp.state, camp.rules, 0), camp.rival.besieged) == (loot, points, True)


def test_a_random_theft_takes_each_card_as_often():
    def loot(position):
        camp = attacked("siege", "Food Food Food Wood", players=2)
        restart(camp.ctx.chance[2], position)
        return camp.do(Action.PASS).hand()

    assert 35 < list(map(loot, range(60))).count("Food") < 55


def test_an_upright_palisade_cannot_be_besieged():
    camp = Camp(3).give("Siege").give(table="Palisade", seat=1).give(sideways="Palisade", seat=2)
    assert camp.do(Action.PLAY, "Siege").amounts(Action.TARGET) == [2]


def test_the_besieged_trade_with_nobody_until_their_next_turn_ends():
    camp = attacked("siege").only_calm_from_now_on().do(Action.PASS)
    assert camp.amounts(Action.TRADE) == [2]
    assert camp.end_turn().amounts(Action.TRADE) == []
    assert camp.end_turn().amounts(Action.TRADE) == [0, 1]


def test_trades_go_to_the_nearest_living_neighbours():
    camp = Camp(5)
    assert camp.amounts(Action.TRADE) == [1, 4]
    camp.state.alive = 0b01101
    assert camp.amounts(Action.TRADE) == [2, 3]
    assert Camp(2).amounts(Action.TRADE) == [1]


def offer(camp, wanted, *cards):
    camp.do(Action.TRADE, 0, 1).do(Action.ASK, wanted)
    for card in cards:
        camp.do(Action.GIVE, card)
    return camp if len(cards) == 2 else camp.do(Action.PASS)


def test_the_neighbour_accepts_or_refuses_up_to_two_cards_for_one():
    camp = Camp().give("Wood Ammo Ammo").give("Food", seat=1)
    assert offer(camp, "Food", "Wood").state.actor == 1
    assert camp.do(Action.REFUSE).hand() == "Wood Ammo Ammo"
    offer(camp, "Food", "Ammo", "Wood").do(Action.ACCEPT)
    assert (camp.hand(), camp.hand(1), camp.amounts(Action.TRADE)) == ("Food Ammo", "Wood Ammo", [])


def test_cards_in_play_are_not_traded():
    camp = Camp().give(table="Axe").give(table="Rifle", seat=1).do(Action.TRADE, 0, 1).do(Action.ASK, "Rifle")
    assert camp.moves() == [PASS]
    assert not camp.do(Action.PASS).can(Action.ACCEPT)


def test_trading_can_be_turned_off():
    assert Camp(trade_offers=0).amounts(Action.TRADE) == []
