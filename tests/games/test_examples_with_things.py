"""The rules of the three examples of boards, units and dice."""

import simkit


def test_fenland_troops_pay_for_terrain_and_stop_at_an_enemy():
    example = simkit.example("fenland", players=4, role=["Reavers", "Wardens", "Brood", "Nomads"])
    hexes = [row.name for row in example.rules.hexes]
    example.state.troops[hexes.index("B2")][1] = 2
    example.play("marches from A1")
    assert {move.split()[-1] for move in example.moves()} == {"A2", "B1", "B2"}
    example.play("sends 2 troops to B2")
    attack_dice = 2 + example.rules.factions[example.state.role[0]].attack_dice
    armour = example.rules.factions[example.state.role[1]].armour
    example.next_rolls(*["Two swords", "Sword", *["Blank"] * attack_dice][:attack_dice], "Shield", "Sword")
    example.play("attacks seat 2")
    assert example.state.troops[hexes.index("B2")] == [1, armour, 0, 0]


def test_fenland_scores_majorities_and_halves_ties():
    example = simkit.example("fenland", players=3, set={"rounds": 1, "actions": 1})
    hexes = [row.name for row in example.rules.hexes]
    example.state.troops[hexes.index("D4")] = [2, 2, 1]
    example.state.troops[hexes.index("C3")] = [0, 1, 3]
    for _ in range(3):
        example.play("passes")
    assert (example.scores(), example.winners()) == ([2, 2, 2], [0, 1, 2])


def test_a_gauntlet_guard_must_be_attacked_first_and_the_replay_names_both_units():
    example = simkit.example("gauntlet")
    example.empty(example.state.seats[0].hand)
    for name, owner, attack, health in (
        ("Ridge Wolf", 0, 3, 2),
        ("Iron Boar", 1, 5, 4),
        ("Gate Pup", 1, 1, 3),
    ):
        unit = example.state.units.deploy(example.card(name), owner)
        unit.attack, unit.health, unit.is_ready = attack, health, True
    assert example.moves() == ["Ridge Wolf attacks Gate Pup", "ends the turn"]
    example.play("Ridge Wolf attacks Gate Pup")
    assert example.log()[-2:] == ["Ridge Wolf attacks Gate Pup.", "Seat 2 loses Gate Pup."]
    assert [unit.health for unit in example.state.units] == [1, 4]


def test_floodwatch_keeps_dice_spends_them_and_floods_a_full_town():
    example = simkit.example(
        "floodwatch", players=2, role=["Mason", "Pilot"], rolls=["Sandbag", "Mud", "Mud"]
    )
    towns = [row.name for row in example.rules.towns]
    example.state.at[0], example.state.water[towns.index("Saltings")] = towns.index("Harbour"), 3
    example.play("keeps Sandbag")
    example.next_rolls("Sandbag", "Bucket")
    example.play("rolls the rest again")
    for _ in range(2):
        example.play("lays sandbags")
    assert example.moves() == ["rests"] and example.scores() == [4, 4]
    example.next_draws("Saltings", "Weir")
    example.play("rests")
    wet = {town for town, water in zip(towns, example.state.water, strict=True) if water}
    assert (example.state.floods, wet) == (1, {"Tollhouse", "East Mouth", "Weir"})
