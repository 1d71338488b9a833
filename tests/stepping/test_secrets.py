"""No seat learns a secret from who is asked, who is skipped, or what the options were."""

import random
from collections import defaultdict
from dataclasses import replace

import numpy as np
import pytest

import simkit
from simkit.engine.conformance import Suite, faults
from simkit.inputs.matches import read_match
from simkit.stepping.playthrough import Playthrough
from simkit.stepping.visibility import Visibility
from simkit.studies.common.starting import stepper_for
from simkit.web.playthroughs import PERSON, Playthroughs
from simkit.web.workshop import Workshop
from tests.stepping.secret_games import BRAWL, HOWL, MISSION, VILLAGE

FAIR_WAYS, UNFAIR_WAYS = ["by_options", "no_options"], ["two_questions", "only_the_wolf", "by_a_local"]


def wolf_in(position):
    return next(seat for seat in range(position.players) if position.view(seat)["role"][seat] == "wolf")


def first_action(env):
    return np.flatnonzero(env.last()[0]["action_mask"])[0]


def logs_of(game, games, seat=0, **arguments):
    """For each game between random players: the playthrough, its whole log, and one seat's."""
    stepper = stepper_for(read_match(game, policy="random", **arguments))
    visibility = Visibility(stepper)
    for index in range(games):
        playthrough = Playthrough(stepper, visibility, index, ())
        playthrough.play_on()
        yield (
            playthrough,
            *([line.text for lines in playthrough.log(who) for line in lines] for who in (None, seat)),
        )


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
    env.step(first_action(env))
    assert env.position.view(2)["actor"] == 0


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


@pytest.mark.parametrize(("game", "settings"), [(HOWL, {}), (HOWL, {"slip": "shown"}), (BRAWL, {})])
def test_check_passes_rules_that_keep_their_secrets_or_show_them_on_purpose(game, settings):
    assert secrets_check(game, **settings) == []


@pytest.mark.parametrize("way", FAIR_WAYS + UNFAIR_WAYS)
def test_a_log_reads_the_same_whoever_had_a_choice_to_seal(way):
    logs = logs_of(MISSION, 24, settings={"way": way})
    assert len({tuple(log[:-1]) for playthrough, _, log in logs if wolf_in(playthrough.position)}) == 1


def test_a_log_tells_what_was_done_in_secret_if_the_table_shows_it_but_not_who_did_it():
    for playthrough, whole, log in logs_of(HOWL, 12):
        wolf = wolf_in(playthrough.position)
        assert log[0] == (whole[0].replace(f"Seat {wolf + 1}", "Somebody") if wolf else whole[0])


def test_a_log_names_a_seat_whose_role_is_shown_as_it_acts():
    assert all(log[0] == whole[0] for _, whole, log in logs_of(HOWL, 8, settings={"slip": "shown"}))


def test_a_log_keeps_the_night_dark_and_tells_the_dawn():
    at_night = ("bites", "looks at", "sleeps", "prowls")
    for playthrough, whole, log in logs_of(VILLAGE, 20):
        if playthrough.position.view(0)["role"][0] == "seer":
            continue  # it may know what a seat that it has looked at must have done
        of_others = [line for line in log if not line.startswith("Seat 1")]
        assert not [line for line in of_others if any(word in line for word in at_night)]
        assert [line for line in log if "dead" in line] == [line for line in whole if "dead" in line]
        by_day = [line for line in whole if "names" in line and not line.startswith("Seat 1")]
        assert len([line for line in of_others if "dead" not in line]) == len(by_day)


def test_a_log_tells_a_block_but_not_that_a_seat_could_have_blocked():
    whole, known = [], []
    for _, all_lines, own_lines in logs_of(BRAWL, 12):
        whole += [line for line in all_lines if not line.startswith("Seat 1")]
        known += [line for line in own_lines if not line.startswith("Seat 1")]

    def count(words, lines):
        return sum(words in line for line in lines)

    for words in ("does not block", "draws a"):
        assert count(words, whole) > 0 == count(words, known)
    for words in ("attacks", "blocks with"):
        assert count(words, whole) == count(words, known) > 0
    assert count("hides a", whole) == count("a choice that you cannot see", known)


def test_the_terminal_and_the_studio_name_no_seat_that_acts_in_secret(monkeypatch, capsys, tmp_path):
    monkeypatch.setattr("builtins.input", lambda: "1")
    for seed in range(6):
        simkit.play(HOWL, policy="random", seed=seed)
    said = capsys.readouterr().err
    assert "Somebody howls" in said and not any(f"Seat {seat} howls" in said for seat in (2, 3, 4))

    workshop = Workshop(replace(HOWL), [], [], tmp_path)
    workshop.make_its_folder()
    playthroughs = Playthroughs(workshop)
    monkeypatch.setattr("secrets.randbits", random.Random(0).getrandbits)
    keys = [playthroughs.begin("howl", [PERSON, *["random"] * 3], {}, None) for _ in range(6)]
    lines = [line["text"] for key in keys for line in playthroughs.shown(key)["log"]]
    assert lines and all(line.startswith("Somebody howls") for line in lines)
