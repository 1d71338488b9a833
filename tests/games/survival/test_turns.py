import pytest

from simkit.games.survival import GAME, Action, CardKind
from simkit.games.survival.cards import draw_cards
from simkit.games.survival.events import reveal_events
from tests.games.survival.camp import EAT, STARVE, Camp
from tests.helpers import Scene

JUNK = "Ammo Ammo Ammo Ammo Ammo"


def test_the_stand_in_decks_have_their_stated_sizes():
    rules = Scene(GAME).rules
    by_kind = [sum(row.copies for row in rules.resources if row.kind == kind) for kind in CardKind]
    assert (by_kind, sum(row.copies for row in rules.events)) == ([63, 5, 14, 19, 11, 8], 30)


@pytest.mark.parametrize("players", [2, 6])
def test_everyone_starts_with_four_basics_from_the_bank_and_the_first_player_draws_three(players):
    state = Scene(GAME, players).set_up().state
    assert [list(player.banked)[:5] for player in state.seats][:players] == [[1, 1, 1, 1, 0]] * players
    assert (state.actor, state.seats[0].hand_size, state.deck_size, sum(state.on_show)) == (0, 7, 117, 1)


def test_starting_hands_can_be_changed_for_all_or_for_one():
    scene = Scene(GAME, 3, resources__Food__start=2, head_starts__seat3__cards="1 Food; 2 Ammo").set_up()
    assert [(player.banked[0], player.banked[4]) for player in scene.state.seats][:3] == [
        (2, 0),
        (2, 0),
        (3, 2),
    ]


def test_the_meal_takes_one_food_and_without_it_a_player_dies_and_loses_everything():
    camp = Camp(3).give("Food Food").give("Artifact", table="Rifle", sideways="Cabin", seat=1)
    assert not camp.can(Action.STARVE)
    camp.do(Action.EAT).events("")
    assert (camp.hand(), EAT in camp.moves()) == ("Food", False)
    camp.play(STARVE)
    assert (camp.living(), camp.state.actor, sum(camp.state.discards)) == ([0, 2], 2, 4)


def test_the_banks_cards_are_spent_first_and_return_to_it():
    camp = Camp().give("Food").events("Berries").do(Action.RESOLVE, "Berries").do(Action.EAT)
    assert (camp.me.hand[0], camp.me.banked[0], sum(camp.state.discards)) == (1, 0, 0)


@pytest.mark.parametrize(
    ("event", "card"),
    [("Blizzard", "Clothing"), ("Frost", "Wood"), ("Epidemic", "Medicine"), ("Injury", "Medicine")],
)
def test_pay_or_die_and_no_refusing(event, card):
    camp = Camp().give(f"Food {card}").events(event)
    assert (camp.can(Action.SUCCUMB, event), camp.can(Action.EAT)) == (False, False)
    assert (camp.do(Action.RESOLVE, event).hand(), camp.can(Action.EAT)) == ("Food", True)
    poor = Camp().give("Food").events(event)
    assert not poor.can(Action.RESOLVE, event)
    assert poor.do(Action.SUCCUMB, event).living() == [1]


@pytest.mark.parametrize(("option", "left"), [(0, "Food Ammo"), (1, "Food Defense"), (2, "Ammo Defense")])
def test_wolves_can_be_paid_in_three_ways(option, left):
    camp = Camp().give("Food Ammo Defense", table="Rifle").events("Wolves")
    assert (camp.do(Action.RESOLVE, "Wolves", option).hand(), camp.table()) == (left, "Rifle")


def test_food_for_wolves_is_not_the_meal_and_a_rifle_must_be_in_play():
    camp = Camp().give("Food Ammo Rifle").events("Wolves")
    assert camp.amounts(Action.RESOLVE) == [2]
    assert camp.do(Action.RESOLVE, "Wolves", 2).can(Action.STARVE)


@pytest.mark.parametrize(
    ("hand", "choices"), [("Food", ""), ("Food Food", "Food"), ("Food Artifact", "Artifact")]
)
def test_a_storm_takes_a_card_unless_there_is_only_the_meal(hand, choices):
    assert Camp().give(hand).events("Storm").do(Action.RESOLVE, "Storm").offered(Action.DISCARD) == choices


def test_wildfire_turns_an_upright_stronghold_of_ones_choice():
    camp = (
        Camp()
        .give(table="Cabin Palisade Axe", sideways="Greenhouse")
        .events("Wildfire")
        .do(Action.RESOLVE, "Wildfire")
    )
    assert camp.offered(Action.TOPPLE) == "Cabin Palisade"
    assert camp.do(Action.TOPPLE, "Cabin").table() == "Axe Palisade"
    assert Camp().events("Wildfire").do(Action.RESOLVE, "Wildfire").can(Action.STARVE)


def test_gains_and_calm_in_the_order_of_ones_choice():
    camp = Camp().events("Berries Supply_Drop Calm").do(Action.RESOLVE, "Supply Drop")
    assert (camp.me.hand_size, camp.state.deck_size) == (1, 119)
    assert (camp.do(Action.RESOLVE, "Berries").me.banked[0], camp.can(Action.EAT)) == (1, True)


@pytest.mark.parametrize(
    ("card", "ignored"),
    [("Medical_Station", ["Epidemic"]), ("Cabin", ["Blizzard", "Frost"]), ("Palisade", ["Wolves"])],
)
@pytest.mark.parametrize("event", ["Blizzard", "Frost", "Epidemic", "Injury", "Wolves"])
def test_an_upright_stronghold_protects_at_once_and_without_limit(card, ignored, event):
    events = event if event == "Injury" else f"{event} {event}"
    assert (Camp().give(card).events(events).do(Action.LAY, card).state.pending == 0) == (event in ignored)
    assert Camp().give(sideways=card).events(events).state.pending != 0


@pytest.mark.parametrize(("card", "gain"), [("Fishing_Rod", "Food"), ("Axe", "Wood"), ("Greenhouse", "Food")])
def test_production_is_once_a_turn_and_usable_at_once(card, gain):
    camp = Camp().only_calm_from_now_on().give(card)
    assert not camp.can(Action.USE, card)
    assert (camp.do(Action.LAY, card).do(Action.USE, card).hand(), camp.can(Action.USE, card)) == (
        gain,
        False,
    )
    assert camp.end_turn().end_turn().end_turn().can(Action.USE, card)


def test_no_duplicate_is_laid_even_beside_a_sideways_one():
    assert Camp().give("Axe Cabin Rifle", table="Axe", sideways="Cabin").offered(Action.LAY) == "Rifle"


def test_two_wood_repair_a_sideways_stronghold():
    camp = Camp().give("Wood", sideways="Greenhouse")
    assert (camp.can(Action.REPAIR, "Greenhouse"), camp.can(Action.USE, "Greenhouse")) == (False, False)
    camp.give("Wood").do(Action.REPAIR, "Greenhouse")
    assert (camp.hand(), camp.can(Action.USE, "Greenhouse")) == ("", True)


def test_five_cards_buy_one_missing_basic_once_a_turn():
    camp = Camp().give(f"{JUNK} Wood Artifact Siege Siege Fire").events("Blizzard Frost")
    assert camp.offered(Action.EXCHANGE) == "Food Clothing"
    camp.do(Action.EXCHANGE, "Clothing").discard("Ammo Ammo Ammo Artifact Fire")
    assert (camp.hand(), camp.offered(Action.EXCHANGE)) == ("Wood Clothing Ammo Ammo Siege Siege", "")
    assert Camp().give("Ammo Ammo Ammo Ammo").offered(Action.EXCHANGE) == ""


def test_three_cards_draw_one_once_a_turn_beside_the_exchange():
    camp = Camp().give(f"{JUNK} Siege Siege Siege Siege Fire Fire").do(Action.EXCHANGE, "Food").discard(JUNK)
    camp.do(Action.FEEL_LUCKY).discard("Siege Siege Siege")
    assert (camp.me.hand_size, camp.can(Action.FEEL_LUCKY)) == (5, False)


def test_the_rates_are_settings():
    camp = Camp(exchange_rate=2, lucky_rate=4).give("Ammo Ammo Siege")
    assert not camp.can(Action.FEEL_LUCKY)
    assert camp.do(Action.EXCHANGE, "Food").discard("Ammo Ammo").hand() == "Food Siege"


def test_an_empty_deck_is_remade_from_the_discards_and_else_gives_nothing():
    camp = Camp().give("Food").do(Action.EAT)
    draw_cards(camp.state, camp.rules, 0, 125, camp.ctx)
    assert (camp.me.hand_size, camp.state.deck_size, sum(camp.state.discards)) == (120, 0, 0)


def test_old_events_are_reshuffled_but_never_those_on_show():
    camp = Camp()
    for camp.state.round, shown in ((20, 20), (25, 25), (40, 30)):
        reveal_events(camp.state, camp.ctx)
        assert sum(camp.state.on_show) == shown
        assert all(
            shown <= row.copies for shown, row in zip(camp.state.on_show, camp.rules.events, strict=False)
        )


@pytest.mark.parametrize(("scope", "left"), [("shared", 29), ("personal", 28)])
def test_events_are_shared_or_fresh_for_each_player(scope, left):
    camp = Camp(event_scope=scope).events("Frost").give("Wood").do(Action.RESOLVE, "Frost").end_turn()
    assert (sum(camp.state.event_deck), sum(camp.state.on_show)) == (left, 1)
    assert scope == "personal" or camp.can(Action.SUCCUMB, "Frost")


@pytest.mark.parametrize(("where", "hand", "size"), [("hand", "Artifact", 1), ("table", "", 0)])
def test_artifacts_score_from_the_hand_or_from_the_table(where, hand, size):
    camp = Camp(artifacts=where).give("Artifact")
    assert (camp.hand(), camp.me.hand_size, GAME.score(camp.state, camp.rules, 0)) == (hand, size, 1)
    assert camp.do(Action.TRADE, 0, 1).can(Action.ASK, "Artifact") == (where == "hand")


@pytest.mark.parametrize("cards_between_events", [False, True])
def test_once_an_event_is_resolved_a_card_can_only_pay_for_another(cards_between_events):
    camp = (
        Camp(cards_between_events=cards_between_events)
        .give(hand="Cabin Siege Defense Food", table="Axe")
        .events("Wildfire Wolves")
    )
    plays = (Action.LAY, Action.PLAY, Action.USE)
    assert all(camp.offered(action) for action in plays)
    camp.do(Action.RESOLVE, "Wildfire")
    assert [bool(camp.offered(action)) for action in plays] == [cards_between_events] * 3
    assert camp.can(Action.RESOLVE, "Wolves", 0)
