from dataclasses import replace
from enum import IntEnum

import pytest
from hypothesis import given
from hypothesis import strategies as st

from simkit.engine.build import Build, Mode
from simkit.kit import (
    Array,
    GameState,
    Int8,
    Int16,
    Int64,
    List,
    Me,
    Metric,
    Policy,
    Record,
    amount_of,
    clear,
    copy,
    field,
    highest,
    item_of,
    kind,
    kind_of,
    move_of,
    parameter,
    setting,
    table,
)
from simkit.kit.kinds import MAX_KINDS
from simkit.kit.memory import plain
from simkit.kit.policy import parameters_of
from simkit.kit.settings import fill, knobs_of
from tests.arena import ARENA
from tests.arena import Event as ArenaEvent
from tests.toys import DUEL, LOTTERY, LotteryAction, LotteryEvent


class Suit(IntEnum):
    CLUBS = 0
    HEARTS = 1


class Card(Record):
    rank: Int8
    suit: Suit


class Box(Record):
    flag: bool
    wide: Int64
    narrow: Int16
    fraction: float
    grid: Array[Array[Int8]] = field(2, 3)
    cards: Array[Card] = field(2)
    stack: List[int] = field(3)


def use_everything(box, count):
    box.flag, box.wide, box.narrow, box.fraction = True, -(2**40), -300, 0.25
    box.grid[1][2] = 100
    box.wide += box.grid[1][2] * box.grid[1][2]  # read as 64 bits, so it does not wrap
    box.cards[0].rank, box.cards[0].suit = 7, Suit.HEARTS
    box.cards[1] = box.cards[0]
    box.cards[0].rank = 3
    copy(box.grid[0], box.grid[1])
    clear(box.grid[1])
    for number in range(count):
        box.stack.append(10 + number)
    popped = box.stack.pop()
    for place, card in enumerate(box.cards):
        popped += place * card.rank
    return popped + sum(box.stack) + min(box.stack) + max(box.grid[0]) + len(box.stack)


def built(function, mode):
    return Build(LOTTERY, mode).code(function, [Box._struct, int], int).call


@pytest.mark.parametrize("mode", Mode)
def test_records_behave_alike_in_every_build(mode):
    box = Box()
    assert built(use_everything, mode)(box, 3) == 12 + 7 + 21 + 10 + 100 + 2
    assert plain(box) == {
        "flag": True,
        "wide": 10_000 - 2**40,
        "narrow": -300,
        "fraction": 0.25,
        "grid": [[0, 0, 100], [0, 0, 0]],
        "cards": [{"rank": 3, "suit": 1}, {"rank": 7, "suit": 1}],
        "stack": [10, 11],
    }


@pytest.mark.parametrize("mode", Mode)
@pytest.mark.parametrize("count", [0, 4])
def test_a_list_never_leaves_its_room_even_in_the_fast_build(mode, count):
    with pytest.raises(IndexError):
        built(use_everything, mode)(Box(), count)


def store_at(box, index):
    box.grid[0][index] = 100 * index
    return box.grid[1][0]


@pytest.mark.parametrize("mode", [Mode.CHECKED, Mode.UNCOMPILED])
@pytest.mark.parametrize(("index", "error"), [(3, IndexError), (-1, IndexError), (2, OverflowError)])
def test_checked_builds_refuse_bad_indexes_and_values_though_the_fast_build_is_cached(mode, index, error):
    assert built(store_at, Mode.FAST)(Box(), 1) == 0
    with pytest.raises(error):
        built(store_at, mode)(Box(), index)


def test_a_misspelt_field_is_an_error():
    with pytest.raises(AttributeError):
        Box().narow = 1


@pytest.mark.parametrize(
    ("hint", "value", "message"),
    [
        (Array[int], field(), "needs a size"),
        (int, field(3), "more sizes"),
        (bytes, field(), "must be an int"),
        (int, [5], "must be a number, text or None"),
        (Int8, setting(1, "", high=200), "does not fit"),
        (int, setting(9, "", high=5), "outside its range"),
    ],
)
def test_a_wrong_declaration_names_the_field(hint, value, message):
    with pytest.raises(TypeError, match=message) as raised:
        knobs_of(type("Bad", (Record,), {"__annotations__": {"spot": hint}, "spot": value}))
    assert "Bad.spot" in str(raised.value)


def test_a_settings_range_defaults_to_what_its_field_holds():
    class Rules(Record):
        coins: Int8 = setting(1, "")

    assert knobs_of(Rules)["coins"].high == 127


def test_parameters_come_before_memory_so_that_a_reset_spares_them():
    class Muddled(Me):
        plan: int
        greed: int = parameter(1, "")

    with pytest.raises(TypeError, match="parameters before its memory"):
        Policy("muddled", "", lambda *_: 0, Muddled)


@pytest.mark.parametrize(
    ("game", "change", "message"),
    [
        (LOTTERY, {"players": (2, 9)}, "between 1 and 8"),
        (DUEL, {"resample": None}, "resample is needed"),
        (LOTTERY, {"chance": IntEnum("Source", "DIE")}, "must be numbered 0, 1, 2"),
        (LOTTERY, {"chance": LOTTERY.actions}, "must be an IntEnum"),
        (LOTTERY, {"metrics": (Metric("length", "", LotteryEvent.OMEN),)}, "is taken"),
        (LOTTERY, {"metrics": (Metric("waits", "", LotteryAction.WAIT),)}, "one of the game's events"),
        (LOTTERY, {"metrics": (Metric("omens", "", LotteryEvent.OMEN, "total"),)}, "must measure"),
        (LOTTERY, {"metrics": (Metric("omens", "", LotteryEvent.OMEN, per="turn"),)}, "does not exist"),
        (LOTTERY, {"players": (2, 4), "default_players": 5}, "default_players"),
        (
            LOTTERY,
            {
                "metrics": (
                    Metric("omens", "", LotteryEvent.OMEN, by_seat=True),
                    Metric("size", "", LotteryEvent.OMEN, "amount", per="omens"),
                )
            },
            "same seats and items as 'omens'",
        ),
        (
            ARENA,
            {
                "metrics": (
                    *(Metric(name, "", ArenaEvent.DEALT) for name in "abcde"),
                    Metric("f", "", ArenaEvent._all[-1]),
                )
            },
            "4 metrics at most",
        ),
    ],
)
def test_a_wrong_game_is_refused_where_it_is_declared(game, change, message):
    with pytest.raises(TypeError, match=message):
        replace(game, **change)


def test_a_default_for_each_seat_may_be_shorter_than_the_largest_table():
    class Rules(Record):
        coins: Array[int] = setting((0, 1, 5), "", per="seat")

    rules = Rules()
    fill(rules, {})
    assert list(rules.coins) == [0, 1, 5, 5, 5, 5, 5, 5]
    with pytest.raises(TypeError, match="one for each"):
        setting((1, 2, 3), "", per=IntEnum("Suit", "RED BLACK", start=0))


def test_a_styles_values_must_fit_their_parameters():
    Mood = IntEnum("Mood", "CALM WILD", start=0)

    class Player(Me):
        greed: int = parameter(1, "", high=5)
        mood: Mood = parameter(Mood.CALM, "")

    assert (
        parameters_of(Policy("wild", "", max, Player, values={"mood": Mood.WILD}))["mood"].default == "wild"
    )
    for values in ({"greed": 6}, {"greed": 0.7}, {"greed": "1"}, {"mood": "sad"}):
        with pytest.raises(TypeError, match="must be"):
            Policy("odd", "", max, Player, values=values)


def test_a_misspelt_provenance_cannot_hide_a_stand_in():
    with pytest.raises(TypeError, match="asumed"):
        table("cards.csv", 4, "", provenance="asumed")


def test_a_wrong_slot_in_a_replays_words_is_refused():
    with pytest.raises(TypeError, match=r"not \{player\}"):
        kind("{player} passes")


@given(st.integers(0, MAX_KINDS - 1), st.integers(-(2**16), 2**16 - 1), st.integers(-(2**31), 2**31 - 1))
def test_a_move_unpacks_to_what_was_packed(action, item, amount):
    move = move_of(action, item, amount)
    assert (kind_of(move), item_of(move), amount_of(move)) == (action, item, amount)


@given(st.lists(st.tuples(st.integers(-2, 2), st.integers(0, 1)), min_size=1, max_size=8))
def test_highest_gives_every_seat_that_leads_after_the_tie_break(values):
    state = GameState()
    state.players = len(values)
    won = highest(lambda s, r, seat: values[seat][0], lambda s, r, seat: values[seat][1])(state, None)
    assert won == sum(1 << seat for seat, value in enumerate(values) if value == max(values))
