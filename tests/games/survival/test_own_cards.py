"""What an owner of the real game could type in."""

import re
from dataclasses import replace

import pytest

import simkit
from simkit.engine.build import Build, Mode
from simkit.engine.ruleset import Ruleset
from simkit.engine.simulator import Simulator
from simkit.games.survival import GAME, Action
from simkit.inputs.matches import read_match
from tests.games.survival.camp import Camp

USUAL = Ruleset(GAME, 4)


def play(tables, policy="default", games=4000):
    match = read_match(GAME, 4, policy)
    frozen = tuple((name, tuple(tuple(row.items()) for row in rows)) for name, rows in tables.items())
    space = Simulator(replace(match, ruleset=replace(match.ruleset, tables=frozen)), Build(GAME, Mode.FAST))
    tally = space.play(0, games // len(match.seatings)).tally
    return tally, {
        name: tally.sums[each.index] / each.scale / tally.games
        for name, each in space.columns.by_name.items()
    }


def renamed():
    names = sorted((*USUAL.names("resources"), *USUAL.names("events")), key=len, reverse=True)

    def new(text):
        return re.sub("|".join(names), lambda found: f"Z{names.index(found[0])}x", text)

    return {
        table: [row | {"name": new(row["name"]), "effect": new(row["effect"])} for row in USUAL.rows(table)]
        for table in ("resources", "events")
    }


def test_renaming_every_card_changes_no_game():
    assert "Food" not in str(renamed())
    assert play(renamed())[0].sums == play({})[0].sums


def test_default_plays_a_renamed_deck_with_a_fifth_basic_sensibly():
    tables = renamed()
    tables["resources"].append(tables["resources"][3] | {"name": "Water"})
    tables["events"].append({"name": "Drought", "copies": 3, "effect": "pay 1 Water"})
    value = play(tables)[1]
    assert value["alive.5"] > 0.5
    # Clothing has as many copies and as many events, so the two should fare much alike.
    assert value["used.Water"] == pytest.approx(value[f"used.{tables['resources'][2]['name']}"], rel=0.2)
    assert value["killed_by.Drought"] < 0.08
    without_need = play(tables | {"events": tables["events"][:-1]})[1]
    assert without_need["discarded.Water"] > 1.5 * value["discarded.Water"]
    against = play(tables, ["default", "random"])[1]
    assert against["policy.default.win_rate"] > 0.8 * (1 - against["no_winner"])


def fire_is(effect):
    return Camp(resources__Fire__effect=effect).give("Fire Food Wood").give("Food Food Ammo", seat=1)


@pytest.mark.parametrize(
    ("effect", "hand"),
    [
        ("pay 1 Wood and gain 2 Medicine", "Food Medicine Medicine"),
        ("lose 1 Wood; gain 1 Artifact", "Food Artifact"),
    ],
)
def test_an_action_that_converts(effect, hand):
    assert fire_is(effect).do(Action.PLAY, "Fire").hand() == hand


@pytest.mark.parametrize(
    ("effect", "mine", "rivals"),
    [("steal 3 Food", "Food Food Food Wood", "Ammo"), ("steal 5 cards", "Food Food Food Wood Ammo", "")],
)
def test_an_action_that_steals(effect, mine, rivals):
    camp = fire_is(effect).do(Action.PLAY, "Fire").do(Action.TARGET, 0, 1).do(Action.PASS)
    assert (camp.hand(), camp.hand(1)) == (mine, rivals)


def test_a_rival_who_must_discard_picks_the_cards():
    camp = fire_is("a rival discards 2 cards").do(Action.PLAY, "Fire").do(Action.TARGET, 0, 1).do(Action.PASS)
    assert (camp.state.actor, camp.discard("Ammo Food").hand(1), camp.state.actor) == (1, "Food", 0)


def test_an_action_that_repairs_and_an_event_that_breaks_equipment():
    camp = fire_is("repair 1 stronghold").give(sideways="Cabin").do(Action.PLAY, "Fire")
    assert camp.do(Action.REPAIR, "Cabin").table() == "Cabin"
    camp = Camp(events__Storm__effect="discard 1 equipment").give(table="Axe Cabin").events("Storm")
    assert camp.do(Action.RESOLVE, "Storm").discard("Axe").table() == "Cabin"


@pytest.mark.parametrize(
    ("effect", "enough"),
    [
        ("discard 2 cards or die", {"hand": "Food Ammo Ammo"}),
        ("discard 1 equipment or die", {"table": "Axe"}),
        ("turn 1 stronghold sideways or pay 1 Wood", {"table": "Greenhouse"}),
        ("pay 1 Wood or lose 2 Ammo", {"hand": "Ammo"}),
    ],
)
def test_a_loss_that_is_chosen_must_be_borne_in_full(effect, enough):
    camp = Camp(events__Storm__effect=effect).give("Ammo").events("Storm")
    assert camp.can(Action.SUCCUMB, "Storm")
    assert len(camp.give(**enough).amounts(Action.RESOLVE)) == 1


def test_a_card_cannot_be_played_without_its_discards():
    camp = fire_is("discard 2 cards and gain 1 Artifact")
    assert not camp.can(Action.PLAY, "Fire")
    assert camp.give("Ammo").do(Action.PLAY, "Fire").discard("Wood Ammo").hand() == "Food Artifact"


def test_a_played_card_is_not_drawn_again_in_the_same_turn():
    camp = fire_is("draw 99 cards; draw 99 cards").do(Action.PLAY, "Fire")
    assert (camp.state.deck_size, camp.hand().count("Fire")) == (0, 1)


def test_an_event_that_only_immunity_survives():
    camp = Camp(events__Frost__effect="die").give("Wood Cabin").events("Frost")
    assert (camp.can(Action.RESOLVE, "Frost"), camp.can(Action.SUCCUMB, "Frost")) == (False, True)
    assert camp.do(Action.LAY, "Cabin").state.pending == 0


def test_artifacts_can_have_any_value():
    camp = Camp(resources__Ammo__kind="artifact", resources__Ammo__points=3).give("Siege")
    camp.give("Ammo Artifact", seat=1).do(Action.PLAY, "Siege").do(Action.TARGET, 0, 1).do(Action.PASS)
    assert [GAME.score(camp.state, camp.rules, seat) for seat in (0, 1)] == [3, 1]


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("resources.Axe.effect=gain 1 Wod", "Did you mean 'Wood'"),
        ("resources.Fire.effect=ignore Frost", "resources.Fire: only equipment or a stronghold protects"),
        (
            "resources.Fire.effect=shoot a rival; steal 1 card",
            "resources.Fire: an option can hold one attack",
        ),
        ("resources.Cabin.effect=pay 1 Wood; ignore Frost", "protection is always free"),
        ("resources.Cabin.effect=pay 1 Wood and ignore Frost; gain 1 Food", "protection is always free"),
        ("resources.Cabin.effect=ignore Frost or ignore Blizzard", "`or` cannot choose it"),
        ("resources.Cabin.effect=gain 1 Food; stop an attack", "put `or` between a defence"),
        ("resources.Fire.effect=steal 1 Axe", "write `steal equipment`"),
        ("events.Frost.effect=pay 1 Axe", "take cards in hand"),
        (["artifacts=table", "events.Frost.effect=lose 1 Artifact"], "take cards in hand"),
        ("resources.Food.points=1", "resources.Food: only an artifact can have points"),
        ("events.Frost.effect=use Wood", "events.Frost: `use` needs equipment"),
        ("events.Frost.effect=" + " or ".join(["pay 1 Wood"] * 5), "5 options, and there is room for 4"),
    ],
)
def test_a_card_that_makes_no_sense_is_refused(setting, message):
    with pytest.raises(simkit.InputError, match=message):
        simkit.run("survival", set=setting)
