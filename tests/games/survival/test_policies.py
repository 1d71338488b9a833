import random

import pytest

import simkit
from simkit.games.survival import GAME, Action, Step
from simkit.games.survival.components import NONE
from simkit.kit import amount_of, copy, item_of, kind_of
from simkit.kit.memory import duplicate
from simkit.kit.settings import fill
from tests.games.survival.camp import Camp

DEFAULT = GAME.policies[0]
SUPPLIES = ["Food", "Food", "Wood", "Wood", "Clothing", "Medicine", "Ammo", "Artifact", "Defense", "Siege"]
BUILDINGS = ["Rifle", "Fishing_Rod", "Axe", "Medical_Station", "Cabin", "Greenhouse", "Palisade"]
EVENTS = ["Blizzard", "Frost", "Epidemic", "Wolves", "Storm", "Wildfire", "Berries"] * 2 + ["Injury"]


def metrics(policy, **more):
    return simkit.run("survival", policy=policy, games=4000, **more).metrics.set_index("metric")["value"]


def play_turn(camp, answer=lambda moves: moves[0]):
    """Seat 0 plays `default`, and the others answer. Gives the position before each free move."""
    me, positions = DEFAULT.me(), []
    fill(me, {})
    while camp.state.turn == 1 and not camp.state.over:
        moves = camp.moves()
        if camp.step == Step.TURN:
            positions.append(duplicate(camp.state))
        asks = camp.state.actor == 0 and len(moves) > 1
        move = DEFAULT.choose(camp.state, camp.rules, camp._moves, me) if asks else answer(moves)
        assert move in moves
        GAME.apply(camp.state, camp.rules, move, camp.ctx)
    return positions


def can_surely_live(camp, position, seen):
    """Tries every move that rests on neither chance nor a rival."""
    if position.turn > 1 or position.over:
        return position.alive & 1 == 1
    if (key := bytes(position._memory)) in seen:
        return False
    seen.add(key)
    copy(camp.state, position)
    for move in camp.moves():
        action = kind_of(move)
        if action in (Action.TRADE, Action.FEEL_LUCKY, Action.SUCCUMB, Action.STARVE):
            continue
        options = camp.rules.resources[item_of(move)].options
        if action in (Action.PLAY, Action.USE) and options[amount_of(move)].conflict != NONE:
            continue
        after = duplicate(position)
        GAME.apply(after, camp.rules, move, camp.ctx)
        if can_surely_live(camp, after, seen):
            return True
    return False


def check_tight_spots(seeds):
    deaths, camp = 0, Camp(exchange_rate=3, lucky_rate=2)  # lower rates bring the hard cases to smaller hands
    empty = duplicate(camp.state)
    for seed in seeds:
        chance = random.Random(seed)
        copy(camp.state, empty)
        hand, table, sideways = chance.choices(SUPPLIES, k=chance.randint(1, 5)), [], []
        for card in chance.sample(BUILDINGS, chance.randint(0, 3)):
            chance.choice([hand, table, sideways][: 2 + (card in BUILDINGS[3:])]).append(card)
        camp.give(*map(" ".join, (hand, table, sideways))).give("Food Wood Clothing Medicine", seat=1)
        positions = play_turn(
            camp.events(" ".join(chance.sample(EVENTS, chance.randint(1, 4)))), chance.choice
        )
        if 0 not in camp.living():
            deaths, seen = deaths + 1, set()
            assert not any(can_surely_live(camp, position, seen) for position in positions), seed
    assert len(seeds) / 10 < deaths < len(seeds) * 0.7


def test_default_never_dies_with_a_certain_way_to_live():
    check_tight_spots(range(150))


@pytest.mark.release
def test_default_never_dies_with_a_certain_way_to_live_in_many_more_positions():
    check_tight_spots(range(150, 2000))


@pytest.mark.parametrize(
    ("hand", "table", "sideways", "events"),
    [
        ("Food Ammo Ammo Siege Fire Armor_Vest", "", "", "Blizzard Storm"),  # the vest must not be laid
        ("Food Wood Wood", "", "Cabin", "Frost Blizzard Wildfire"),
        ("Food Rifle Ammo", "", "", "Wolves"),
        (
            "Food Ammo Ammo Ammo Ammo Ammo",
            "Axe",
            "Cabin",
            "Frost Blizzard",
        ),  # buy Wood, then chop, then repair
    ],
)
def test_default_finds_a_narrow_way_through(hand, table, sideways, events):
    camp = Camp().give(hand, table, sideways).events(events)
    start = duplicate(camp.state)
    assert can_surely_live(camp, start, set())
    copy(camp.state, start)
    play_turn(camp)
    assert 0 in camp.living()


def test_default_keeps_its_artifacts_when_a_trade_or_other_cards_will_do():
    camp = Camp().give("Food Artifact Artifact Ammo Ammo Ammo Ammo Ammo").events("Frost")
    play_turn(camp)
    assert camp.hand() == "Artifact Artifact"
    camp = Camp().give("Food Artifact Artifact Ammo Ammo Ammo").give("Wood", seat=1).events("Frost")
    play_turn(camp, answer=lambda moves: moves[-1])
    assert camp.hand().count("Artifact") == 2


@pytest.mark.parametrize(
    ("offered", "wanted", "answer"), [("Ammo", "Artifact", "REFUSE"), ("Artifact", "Ammo", "ACCEPT")]
)
def test_default_judges_a_trade_from_its_own_side(offered, wanted, answer):
    camp = Camp(4).give(offered).give(wanted, seat=1).do(Action.TRADE, 0, 1).do(Action.ASK, wanted)
    assert kind_of(camp.do(Action.GIVE, offered).do(Action.PASS).choice_of("default")) == getattr(
        Action, answer
    )


def test_default_stops_a_shot_and_does_not_shoot_at_a_vest():
    camp = Camp(3).give("Ammo", table="Rifle").give("Defense", seat=1).give(table="Armor_Vest", seat=2)
    assert camp.do(Action.USE, "Rifle").choice_of("default") == camp.move(Action.TARGET, 0, 1)
    assert camp.do(Action.TARGET, 0, 1).choice_of("default") == camp.move(Action.DEFEND, "Defense")


def test_default_takes_most_wins_from_random_players():
    result = simkit.run("survival", policy=["default", "random"], games=4000)
    assert result.policies["low"][0] > 0.8 * (1 - result.to_dict()["outcomes"]["no_winner"])


def test_each_style_plays_its_own_way():
    usual = metrics("default")
    assert metrics("pacifist").filter(like="attacks.").sum() == 0
    assert metrics("aggressor")["attacks.shot"] > 1.1 * usual["attacks.shot"]
    assert metrics("builder")["used.Wood"] > usual["used.Wood"] + 0.1  # for repairs
    assert metrics("trader")["trades"] > 1.5 * usual["trades"]


@pytest.mark.parametrize(
    "players",
    [
        pytest.param(4, marks=pytest.mark.slow),
        *(pytest.param(n, marks=pytest.mark.release) for n in (2, 3, 5, 6)),
    ],
)
def test_no_game_under_default_is_cut_off_and_no_style_beats_it(players):
    assert simkit.run("survival", players=players, games=200_000).to_dict()["outcomes"]["truncated"] == 0
    for style in GAME.policies[1:]:
        result = simkit.run("survival", players=players, policy=[style.name, "default"], games=30_000)
        fair = (1 - result.to_dict()["outcomes"]["no_winner"]) / players
        assert result.policies["high"][0] <= fair + 0.02, style.name
