from dataclasses import replace
from enum import IntEnum

import pytest

import simkit
from simkit import kit

Beast = IntEnum("Beast", "WOLF PUP BEAR", start=0)
Field = IntEnum("Field", "GATE RIDGE", start=0)


class Fighter(kit.Unit):
    health: int = 2


class State(kit.GameState):
    units: kit.Units[Fighter] = kit.units(Beast, on=Field)
    health_of_the_last: int


class Action(kit.Kinds):
    ATTACK = kit.kind("{item} attacks {amount}", item="units", amount="units")
    CHARGE = kit.kind("{item} runs to {amount} at speed {other}", item="units", amount=Field)
    GROW = kit.kind("{item} grows", item="units")


def play(state, rules, ctx):
    units = state.units
    for kind, owner in ((Beast.PUP, 1), (Beast.WOLF, 0), (Beast.WOLF, 0), (Beast.PUP, 1)):
        last = units.deploy(kind, owner, Field.GATE)
    state.turn = 1
    attacker, target = kit.ask(
        0, Action.ATTACK, [(one, other) for one in units.of(0) for other in units.of(1)]
    )
    units.remove(target)
    last.health += 10
    options = [(attacker, place, speed) for place in Field for speed in (0, 300)]
    runner, runner.place, speed = kit.ask(0, Action.CHARGE, options)
    runner.health += speed
    move = kit.ask_move(0, [kit.move_of(Action.GROW, unit) for unit in units.at(Field.GATE)])
    units.change_kind(units.numbered(kit.item_of(move)), Beast.BEAR)
    units.deploy(Beast.PUP, 1, Field.RIDGE)
    state.health_of_the_last = last.health


PACK = kit.Game(
    name="pack",
    title="Pack",
    help="Units come and go.",
    players=(2, 2),
    state=State,
    actions=Action,
    play=play,
    score=lambda state, rules, seat: sum(unit.health for unit in state.units.of(seat)),
)


def test_units_keep_their_names_and_fields_as_others_come_and_go():
    example = simkit.example(PACK)
    assert example.moves() == [
        "wolf attacks pup",
        "wolf attacks pup #2",
        "wolf #2 attacks pup",
        "wolf #2 attacks pup #2",
    ]
    example.play("wolf #2 attacks pup")
    example.play("wolf #2 runs to ridge at speed 300")
    assert example.moves() == ["wolf grows", "pup #2 grows"]
    example.play("pup #2 grows")
    assert [(unit.kind, unit.owner, unit.place, unit.health) for unit in example.state.units] == [
        (Beast.WOLF, 0, Field.GATE, 2),
        (Beast.WOLF, 0, Field.RIDGE, 302),
        (Beast.BEAR, 1, Field.GATE, 12),
        (Beast.PUP, 1, Field.RIDGE, 2),
    ]
    assert example.log() == ["Wolf #2 attacks pup.", "Wolf #2 runs to ridge at speed 300.", "Pup #2 grows."]


def test_a_unit_that_a_local_holds_outlives_its_removal():
    example = simkit.example(PACK)
    for move in ("wolf attacks pup #2", "wolf runs to gate at speed 0", "pup grows"):
        example.play(move)
    assert example.state.health_of_the_last == 12
    assert example.scores() == [4, 4]


def test_compiled_units_play_as_they_do_in_python():
    digests = [
        simkit.run(PACK, policy="random", games=200, uncompiled=each).to_dict()["digest"]
        for each in (False, True)
    ]
    assert digests[0] == digests[1]


def test_a_view_names_a_units_kind_and_place():
    unit = simkit.start(PACK).view(0)["units"][0]
    assert unit == {"name": "pup", "kind": "pup", "owner": 1, "place": "gate", "health": 2}


def test_a_move_gives_back_its_three_things():
    move = kit.move_of(Action.CHARGE, 7, 32_767, 300)
    assert [part(move) for part in (kit.kind_of, kit.item_of, kit.amount_of, kit.other_of)] == [
        1,
        7,
        32_767,
        300,
    ]
    assert (kit.amount_of(kit.move_of(1, 7, -5)), kit.other_of(kit.move_of(1, 7, -5))) == (-5, kit.NONE)
    with pytest.raises(OverflowError, match="three things"):
        kit.move_of(1, 0, 32_768, 0)


def renaming(state, rules, ctx):
    state.units[0].kind = Beast.BEAR


def appending(state, rules, ctx):
    state.units.add()


def misspelling(state, rules, ctx):
    state.units.deplyo(Beast.BEAR)


@pytest.mark.parametrize(
    ("function", "advice"),
    [(renaming, "change_kind"), (appending, r"deploy\(kind"), (misspelling, "Did you mean 'deploy'")],
)
def test_what_would_spoil_a_units_number_is_refused(function, advice):
    with pytest.raises(TypeError, match=advice):
        replace(PACK, play=function)
