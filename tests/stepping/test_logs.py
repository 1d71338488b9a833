"""A seat's log tells what the kinds declare or the kit implies, and `check` finds a line that tells more."""

import re
from dataclasses import replace

import pytest

import simkit
from simkit import games, kit
from simkit.inputs.matches import read_match
from simkit.stepping.leaks import leaks_in
from simkit.stepping.playthrough import Playthrough, ending_of
from simkit.studies.common.starting import stepper_for
from simkit.web.playthroughs import PERSON, Playthroughs
from simkit.web.workshop import Workshop
from tests.stepping.secret_games import (
    AUCTION,
    BRAWL,
    FAIR_WAYS,
    HOWL,
    MISSION,
    PLOT,
    UNFAIR_WAYS,
    VILLAGE,
    undeclared,
    wolf_in,
)


def logs_of(game, count, seat=0, **arguments):
    """For each game between random players: the playthrough, its whole log, and one seat's."""
    stepper = stepper_for(read_match(game, policy="random", **arguments))
    for index in range(count):
        playthrough = Playthrough(stepper, index, ())
        playthrough.play_on()
        yield (
            playthrough,
            *([line.text for lines in playthrough.log(who) for line in lines] for who in (None, seat)),
        )


def leaking(game, players=None):
    stepper = stepper_for(read_match(game, players, policy="random"))
    return {kind.name for kind in leaks_in(stepper.match, stepper.build)}


def without_seen_by(kinds):
    plain = {
        each.name.upper(): kit.kind(each.text, item=each.item, amount=each.amount) for each in kinds._all
    }
    return type(kinds.__name__, (kit.Kinds,), plain)


def studio_of(game, folder):
    workshop = Workshop(replace(game), [], [], folder)
    workshop.make_its_folder()
    return Playthroughs(workshop)


@pytest.mark.parametrize("way", FAIR_WAYS + UNFAIR_WAYS)
def test_a_log_reads_the_same_whoever_had_a_choice_to_seal(way):
    logs = logs_of(MISSION, 24, settings={"way": way})
    assert len({tuple(log[:-1]) for playthrough, _, log in logs if wolf_in(playthrough.position)}) == 1


def test_others_read_the_words_that_a_kind_has_for_them():
    for playthrough, whole, log in logs_of(HOWL, 12):
        wolf = wolf_in(playthrough.position)
        assert log[0] == (whole[0].replace(f"Seat {wolf + 1}", "Somebody") if wolf else whole[0])


def test_a_log_keeps_the_night_dark_and_tells_the_dawn():
    at_night = ("bites", "looks at", "sleeps", "prowls")
    for _, whole, log in logs_of(VILLAGE, 20):
        own_or_by_day = [
            line for line in whole if line.startswith("Seat 1") or not any(word in line for word in at_night)
        ]
        assert log == own_or_by_day != whole


def test_a_log_tells_a_block_but_not_that_a_seat_could_have_blocked():
    whole, known = [], []
    for _, all_lines, own_lines in logs_of(BRAWL, 12):
        whole += [line for line in all_lines if not line.startswith("Seat 1")]
        known += [line for line in own_lines if not line.startswith("Seat 1")]
    assert any("does not block" in line for line in whole) and any("blocks with" in line for line in whole)
    face_down = [re.sub(r"(draws|hides) a \w+", r"\1 a card", line) for line in whole]
    assert known == [line for line in face_down if "does not block" not in line and "sleeps" not in line]


def test_zones_sealed_choices_and_roles_need_no_declaration():
    for _, whole, log in logs_of(PLOT, 12):
        expected = []
        for line in whole:
            if line.startswith("Seat 1") or "lays out" in line or "mission" in line:
                expected.append(line)
            elif "buries" in line:
                expected.append(f"{line[:6]} buries a card.")
            elif "draws" in line:
                expected.append(f"{line[:6]} draws {'3 cards' if ' and ' in line else '1 card'}.")
        assert log == expected


def test_a_move_is_logged_without_leaving_a_mark_on_the_position():
    (playthrough, _, _), *_ = logs_of(PLOT, 1)
    position = playthrough.moments[0].position.copy()
    for moment in playthrough.moments[1:]:
        position.apply(moment.move)
        assert bytes(position._read().state._memory) == bytes(moment.position._read().state._memory)


@pytest.mark.parametrize(
    ("game", "kinds"),
    [(HOWL, {"howl"}), (VILLAGE, {"scry", "sleep", "prowled"}), (BRAWL, {"allow", "hide"}), (MISSION, set())],
    ids=["howl", "village", "brawl", "mission"],
)
def test_the_kinds_that_leak_are_found_until_they_are_declared(game, kinds):
    assert leaking(undeclared(game)) == kinds
    assert leaking(game) == set()


def test_a_deal_and_a_choice_that_go_into_a_games_own_hidden_fields_are_found():
    game = games.load("wild-vikings")
    assert leaking(replace(game, events=without_seen_by(game.events), metrics=(), decks=())) == {
        "dealt",
        "drew",
    }
    assert leaking(AUCTION) == {"bid"}


@pytest.mark.parametrize(
    ("declared", "leaks"),
    [
        ({"seen_by": "everyone"}, set()),
        ({"seen_by": "nobody"}, set()),
        ({"seen_by": "owner", "for_others": "{seat} bids"}, set()),
        ({"seen_by": "owner", "for_others": "{seat} whispers {item}"}, {"bid"}),
    ],
)
def test_what_is_shown_on_purpose_passes_but_the_words_for_others_are_checked(declared, leaks):
    actions = type("Action", (kit.Kinds,), {"BID": kit.kind("{seat} bids {item}", **declared)})
    assert leaking(replace(AUCTION, actions=actions)) == leaks


@pytest.mark.slow
@pytest.mark.parametrize("name", games.names())
def test_no_shipped_game_leaks(name):
    fewest, most = games.load(name).players
    assert [leaking(name, players) for players in range(fewest, most + 1)] == [set()] * (most + 1 - fewest)


@pytest.mark.slow
def test_check_names_the_kind_and_what_to_add():
    rows = {row["check"]: row["faults"] for row in simkit.check(undeclared(BRAWL)).to_dict()["checks"]}
    allow, hide = rows.pop("log")
    assert allow.startswith("Action.ALLOW tells a seat") and 'or else seen_by="owner"' in hide
    assert not any(rows.values())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"seen_by": "me"}, "seen_by is"),
        ({"for_others": "{seat} bids"}, 'give seen_by="owner" too'),
        ({"seen_by": "owner", "for_others": "{card}"}, "but not {card}"),
    ],
)
def test_a_wrong_declaration_is_refused(arguments, message):
    with pytest.raises(TypeError, match=message):
        kit.kind("{seat} bids {item}", **arguments)


def test_the_terminal_and_the_studio_name_no_seat_that_acts_in_secret(monkeypatch, capsys, tmp_path):
    monkeypatch.setattr("builtins.input", lambda: "1")
    for seed in range(6):
        simkit.play(HOWL, policy="random", seed=seed)
    said = capsys.readouterr().err
    assert "Somebody howls" in said and not any(f"Seat {seat} howls" in said for seat in (2, 3, 4))

    studio = studio_of(HOWL, tmp_path)
    keys = [studio.begin("howl", [PERSON, *["random"] * 3], {}, None) for _ in range(6)]
    lines = [line["text"] for key in keys for line in studio.shown(key)["log"]]
    assert lines and all(line.startswith("Somebody howls") for line in lines)


def test_a_kind_that_leaks_is_left_out_of_the_log_and_the_player_is_told_why(monkeypatch, capsys, tmp_path):
    monkeypatch.setattr("builtins.input", lambda: "1")
    simkit.play(undeclared(BRAWL), policy="random", seed=0)
    warning, _, log = capsys.readouterr().err.rpartition('"owner".')
    assert "Action.HIDE" in warning and "Seat 2 attacks" in log and "Seat 2 hides" not in log

    studio = studio_of(undeclared(BRAWL), tmp_path)
    shown = studio.shown(studio.begin("brawl", ["random", "random", PERSON], {}, None))
    assert "Action.HIDE" in shown["note"] and not any("hides" in line["text"] for line in shown["log"])


def test_the_studio_does_not_count_the_questions_that_others_were_asked(tmp_path):
    studio, asked, told = studio_of(BRAWL, tmp_path), set(), set()
    for _ in range(12):
        key = studio.begin("brawl", ["random", "random", PERSON], {}, None)
        asked.add(len(studio.stored.read(key)["moves"]))
        told |= {studio.shown(key)["moment"], studio.shown(key)["last_moment"]}
    assert len(asked) > 1 and told == {0}


def test_people_at_one_terminal_pass_the_keyboard_before_the_next_hand_is_shown(monkeypatch, capsys):
    monkeypatch.setattr("builtins.input", lambda: "1")
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    simkit.play(PLOT, policy="random", seat=[1, 2], seed=0)
    turns = capsys.readouterr().err.split("Pass the keyboard to seat ")[1:]
    assert [turn[0] for turn in turns] == list("12" * 4)
    for turn in turns:
        assert set(re.findall(r"(?:You are seat|Seat) (\d)(?:\.\n| buries the| is a)", turn)) == {turn[0]}


def test_the_ending_tells_the_secret_roles():
    (playthrough, _, _), *_ = logs_of(PLOT, 1)
    roles = re.findall("wolf|villager", ending_of(playthrough.position))
    assert len(roles) == 4 and roles.index("wolf") == wolf_in(playthrough.position)
