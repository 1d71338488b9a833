import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import simkit
from simkit.engine.columns import Columns
from simkit.inputs.conditions import read_condition
from simkit.inputs.matches import read_match
from simkit.inputs.values import whole_number


@pytest.mark.parametrize(
    "text", ["1e6", "1_000_000", "1M", "1m", "1000k", " 1000000.0 ", "0.001B", 1e6, np.int64(10**6)]
)
def test_ways_to_write_a_million(text):
    assert whole_number(text, "--games", 1, 10**9) == 10**6


@pytest.mark.parametrize(
    "text", ["", "1.5", "1,000", "0", "-3", "nan", "inf", "1e999", "many", "٣", True, None, [1]]
)
def test_what_is_not_a_count(text):
    with pytest.raises(simkit.InputError, match="--games must be a whole number from 1 to 1,000"):
        whole_number(text, "--games", 1, 1000)


def test_large_seeds_are_read_exactly():
    assert read_match("pig", seed=str(2**63 - 1)).seed == 2**63 - 1


def values(*settings, players=3):
    return read_match("wild-vikings", players, settings=settings).ruleset.values


def test_keys_ignore_case_and_spacing_and_later_ones_go_on_top():
    found = values(
        "Hand Size = 4", "hand-size.SEAT2=9", "cards.Joker=3.0", "empty_ship=Stay", "final_auctions=yes"
    )
    assert [found[f"hand_size.seat{seat}"] for seat in (1, 2, 3)] == [4, 9, 4]
    assert (found["cards.joker"], found["empty_ship"], found["final_auctions"]) == (3, "stay", True)


def test_a_seat_that_the_table_lacks_is_unused():
    assert values("hand_size.seat5=500") == values()


def test_players_is_a_key_too():
    assert read_match("wild-vikings", settings={"players": 2}).players == 2


def test_a_supplied_value_is_no_longer_assumed():
    assert "empty_ship" in simkit.describe("wild-vikings").to_dict()["assumptions"][0]
    confirmed = simkit.describe("wild-vikings", set="empty_ship=rotate")
    assert confirmed.to_dict()["assumptions"] == []
    assert confirmed.settings.set_index("setting")["provenance"]["empty_ship"] == "user"


def labels(*policies, **arguments):
    return [each.label for each in read_match("wild-vikings", policy=policies, **arguments).lineup]


def test_the_last_policy_fills_the_table():
    assert labels("Thrifty", "random") == ["thrifty", "random", "random", "random"]
    assert labels() == ["default"] * 4


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("plunderer: noise=.50, lead=2 ,at=4.0", "plunderer:at=4,lead=2,noise=0.5"),
        ("random:never=Load.RED,never=bid", "random:never=bid,never=load.red"),
        (
            "search:rollout=(plunderer:lead=1,at=2),iterations=1k",
            "search:iterations=1000,rollout=(plunderer:at=2,lead=1)",
        ),
    ],
)
def test_a_label_is_one_spelling_that_reads_back(text, label):
    assert labels(text)[0] == labels(label)[0] == label


def test_a_policy_key_sets_a_parameter_wherever_it_is_open():
    assert labels("plunderer", "plunderer:at=1", settings="policy.plunderer.at=7")[:2] == [
        "plunderer:at=7",
        "plunderer:at=1",
    ]


def test_a_match_is_hashable_and_equal_to_one_written_otherwise():
    one = read_match("wild-vikings", 4, "default", ["jewels=30", "hand_size=5"])
    other = read_match("Wild_Vikings", None, None, {"hand_size": 5.0, "jewels": "30"})
    assert {one} == {other}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"game": "wild-viking"}, "unknown game 'wild-viking'. Did you mean 'wild-vikings'?"),
        ({"policy": "thrifti"}, "Did you mean 'thrifty'?"),
        ({"policy": "plunderer:led=2"}, "Did you mean 'lead'?"),
        (
            {"policy": "plunderer:at=0"},
            "--policy plunderer:at must be a whole number from 1 to 1,000, not '0'",
        ),
        ({"policy": "plunderer:3"}, "key=value"),
        ({"policy": "plunderer:at=2,at=3"}, "given twice"),
        ({"policy": "random:noise=2"}, "from 0 to 1"),
        ({"policy": "random:never=load.green"}, "red, yellow, blue"),
        ({"policy": "random:never=pass.red"}, "names no item"),
        ({"policy": "search:rollout=(random"}, "bracket"),
        ({"policy": "search:rollout=" * 4 + "random"}, "nests"),
        ({"policy": ["random"] * 5}, "5 times, but the table has only 4"),
        ({"policy": 3}, "must be text"),
        ({"set": "jewls=3"}, "Did you mean 'jewels'?"),
        ({"set": "jewels"}, "KEY=VALUE"),
        ({"set": "jewels=5000"}, "--set jewels must be a whole number from 0 to 1,000, not '5000'"),
        ({"set": "hand_size=5,6"}, "whole number"),
        ({"set": "hand_size.seat0=1"}, "unknown setting"),
        ({"set": "cards=1"}, "unknown setting"),
        ({"set": "empty_ship=sink"}, "rotate, stay"),
        ({"set": "final_auctions=perhaps"}, "true or false"),
        ({"set": "policy.hoarder.until=3"}, "policy at the table"),
        ({"set": "players=3", "players": 4}, "both 4 and 3"),
        ({"players": 6}, "from 2 to 5"),
        ({"seed": -1}, "--seed"),
        ({"games": 0}, "--games"),
        ({"threads": 0}, "--threads"),
        ({"tolerance": -1}, "--tolerance"),
        ({"precision": 0}, "--precision"),
        ({"require": "fair"}, "--require takes fair-seats"),
        ({"require": "length=57"}, "length=45..50"),
        ({"require": "lenght=1..2"}, "Did you mean 'length'?"),
        ({"require": "length=9..1"}, "backwards"),
        ({"require": "no_winner=..5"}, "0.05 or 5%"),
        ({"keep_games": True}, "needs --out"),
        ({"out": ""}, "must name a file or a folder"),
    ],
)
def test_bad_input_is_refused_before_any_game(arguments, message, monkeypatch):
    monkeypatch.setattr("simkit.runner.playing.play", lambda *_, **__: pytest.fail("games were played"))
    with pytest.raises(simkit.InputError) as raised:
        simkit.run(**{"game": "wild-vikings"} | arguments)
    assert message in str(raised.value)


PIECES = [
    "search",
    "plunderer",
    "rollout",
    "never",
    "noise",
    "at",
    "load",
    "jewels",
    "hand_size",
    "seat2",
    "policy",
    "length",
]
FRAGMENTS = st.lists(st.sampled_from([*PIECES, *":=,.()%-e19 ", ".."]) | st.text(max_size=3), max_size=9).map(
    "".join
)


@given(FRAGMENTS, st.sampled_from(["policy", "settings", "require"]))
def test_any_text_gives_a_value_or_a_clear_error(text, argument):
    try:
        if argument == "require":
            assert read_condition(text, Columns(read_match("wild-vikings"))).text
        else:
            assert read_match("wild-vikings", **{argument: text}).players == 4
    except simkit.InputError as error:
        assert len(str(error)) > 20
