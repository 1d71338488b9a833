"""No seat learns a secret from who is asked, who is skipped, or what the options were."""

from collections import defaultdict

import numpy as np
import pytest

import simkit
from simkit.engine.conformance import Suite, faults
from simkit.inputs.matches import read_match
from tests.stepping.secret_games import AMBUSH, BIDDING, BRAWL, FAIR_WAYS, HOWL, MISSION, UNFAIR_WAYS, wolf_in


def first_action(env):
    return np.flatnonzero(env.last()[0]["action_mask"])[0]


def secrets_check(game, **settings):
    """In full, but in plain Python."""
    suite = Suite(game, 40, base=read_match(game, settings=settings).ruleset, is_short=True)
    suite.is_short = False
    return faults(suite, "secrets")


@pytest.mark.parametrize("way", FAIR_WAYS + UNFAIR_WAYS)
def test_an_observation_does_not_tell_who_had_which_sealed_options(way):
    env, wolves = simkit.env(MISSION, set={"way": way}), defaultdict(set)
    for seed in range(40):
        env.reset(seed=seed)
        while env.agent_selection != "seat_0":
            env.step(first_action(env))
        if wolf := wolf_in(env.position):
            wolves[env.observe("seat_0")["observation"].tobytes()].add(wolf)
    assert list(wolves.values()) == [{1, 2, 3}]


def test_a_seat_that_waits_is_not_shown_who_acts_in_secret():
    env, observations, views = simkit.env(HOWL), set(), []
    for seed in range(30):
        env.reset(seed=seed)
        if wolf := wolf_in(env.position):
            observations.add(env.observe("seat_0")["observation"].tobytes())
            views.append(env.position.view(0))
            assert env.position.view(wolf)["actor"] == wolf
    assert len(observations) == 1
    assert views[0]["actor"] is None and all(view == views[0] for view in views)


def test_a_seat_that_waits_is_shown_who_attacks_but_not_who_may_block():
    actors = defaultdict(set)
    for seed in range(12):
        position = simkit.start(BRAWL, seed=seed)
        for _ in range(2):
            actors[position.text(position.moves()[0]).split()[0]].add(position.view(2)["actor"])
            position.apply(position.moves()[0])
    assert actors["attacks"] == {0} and actors["blocks"] == {None}


def test_a_seat_that_waits_is_not_shown_the_card_that_another_has_just_drawn():
    env, seen = simkit.env(BRAWL), set()
    env.reset(seed=0)
    start = env.position
    for seed in range(40):
        env.position = start.redealt(2, seed)
        env.position.apply(env.position.moves()[0])
        if env.position.actor == 1:
            env.position.apply(env.position.moves()[-1])  # it does not block
        seen.add(env.observe("seat_2")["observation"].tobytes())
    assert len(seen) == 1


@pytest.mark.parametrize("way", FAIR_WAYS)
def test_a_redeal_gives_each_seat_the_sealed_options_of_its_new_role(way):
    position = simkit.start(MISSION, set={"way": way}, role=["villager", "wolf", "villager", "villager"])
    while position.actor:
        position.apply(position.moves()[-1])
    spoilers = set()
    for seed in range(60):
        world = position.redealt(0, seed)
        for seat in (1, 2, 3):
            if world.view(seat)["deeds"][seat] == {"sealed": 1}:
                spoilers.add(seat)
                assert seat == wolf_in(world)
    assert spoilers == {1, 2, 3}
    assert secrets_check(MISSION, way=way) == []


@pytest.mark.parametrize("way", UNFAIR_WAYS)
def test_sealed_choices_that_would_tell_a_search_the_roles_are_caught_before_any_redeal(way):
    cause = "who seals a choice in deeds, or from which options, depends on a secret"
    assert cause in "".join(secrets_check(MISSION, way=way))
    with pytest.raises(simkit.RunError, match=cause):
        simkit.run(MISSION, set={"way": way}, policy="search:rollout=random")
    with pytest.raises(simkit.RunError, match=cause):
        simkit.start(MISSION, set={"way": way}).redealt(0, 0)


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        ("seat", "the public field last shows it"),
        ("place", "the public field is_tired shows it"),
        ("set", "the public field awake shows it"),
        ("turn", "the public field turn shows it"),
        ("local", "the local 'howler' of howl_at_night()"),
    ],
)
def test_check_catches_rules_that_show_who_was_asked(slip, message):
    (fault,) = secrets_check(HOWL, slip=slip)
    assert message in fault


@pytest.mark.parametrize(
    ("game", "settings"), [(HOWL, {}), (HOWL, {"slip": "shown"}), (BRAWL, {}), (AMBUSH, {}), (BIDDING, {})]
)
def test_check_passes_rules_that_keep_their_secrets_or_show_them_on_purpose(game, settings):
    assert secrets_check(game, **settings) == []
