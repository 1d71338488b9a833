from collections import Counter

import pytest

import simkit
from simkit.stats import stopping
from simkit.stats.verdict import _games_needed, judge_seats, seat_shares
from tests.helpers import replications, timeless
from tests.toys import LOTTERY


def run(games, **settings):
    players, options = settings.pop("players", 2), settings.pop("options", {})
    return simkit.run(
        LOTTERY,
        players=players,
        games=games,
        set={k.replace("__", "."): v for k, v in settings.items()},
        **options,
    )


def test_a_fifth_of_a_point_is_balanced_though_significant():
    result = run(10**7, odds__seat1=50.2, odds__seat2=49.8)
    assert result.seats["low"][0] > 0.5
    assert result.verdict == "balanced"


def test_the_tolerance_decides():
    assert run(10**6, odds__seat1=51, odds__seat2=49).verdict == "balanced"
    assert run(10**6, odds__seat1=51, odds__seat2=49, options={"tolerance": 0.5}).verdict == "imbalanced"


def test_fifty_games_are_undecided_and_say_how_many_more():
    result = run(50)
    assert result.verdict == "undecided"
    assert result.to_dict()["games_needed"] > 50
    assert "--until-decided" in result.verdict_reason


def test_the_games_needed_are_of_the_right_size():
    # Rates that stay at exactly a half need (1.96 * 0.5 / 0.02) ** 2 = 2,401 games with a winner.
    assert _games_needed(100, [0.098] * 2, [(0.5, 0.5)] * 2, 0.5, 0.02) == 2500


def test_seats_are_judged_on_the_games_that_have_a_winner():
    result = run(100_000, players=4, odds__seat1=2, wiped=0.9)
    assert list(result.seats["win_rate"].round(2)) == [0.04, 0.02, 0.02, 0.02]
    assert result.verdict == "imbalanced"
    assert result.verdict_reason.startswith("Seat 1 wins ")
    assert "of the games that have a winner" in result.verdict_reason
    assert run(200_000, players=4, wiped=0.9).verdict == "balanced"


def test_a_seat_that_falls_short_is_named():
    assert "points below" in run(100_000, players=5, odds__seat4=0.8).verdict_reason


@pytest.mark.parametrize("odds", [(52, 48), (27, 23, 25, 25), (27, 27, 23, 23)])
def test_at_the_boundary_either_verdict_has_a_chance_of_5_percent_at_most(odds):
    settings = {f"odds.seat{seat + 1}": each for seat, each in enumerate(odds)}
    space, tallies = replications(LOTTERY, 6000, players=len(odds), settings=settings)
    said = Counter(
        judge_seats(space.match, tally, seat_shares(tally, space.columns, len(odds), 0.05), 0.02).word
        for tally in tallies
    )
    assert max(said["balanced"], said["imbalanced"]) <= 0.05 * 2000


def test_always_tied_is_balanced_and_never_won_is_undecided():
    assert run(1000, tied=1).verdict == "balanced"
    assert run(1000, wiped=1).verdict_reason.startswith("No game had a winner")
    assert run(1000, endless=1).verdict == "undecided"


def test_the_verdict_is_withheld_only_if_truncated_games_could_change_it():
    withheld = run(100_000, endless=0.05)
    assert (withheld.verdict, "cut off" in withheld.verdict_reason) == ("undecided", True)
    assert "cut off" in run(200, endless=0.5).verdict_reason  # more games would not help
    assert run(100_000, endless=0.005).verdict == "balanced"
    assert run(100_000, endless=0.05, odds__seat1=3).verdict == "imbalanced"
    assert run(100_000, endless=0.3, odds__seat1=1.3).verdict == "undecided"


@pytest.mark.parametrize("fixed", [False, True])
def test_a_mixed_line_up_gets_no_seat_verdict(fixed):
    result = run(20_000, odds__seat1=9, options={"policy": ["keen", "twin"], "fixed_seats": fixed})
    assert result.verdict == "undecided"
    assert "same policy" in result.verdict_reason


@pytest.mark.parametrize(
    ("condition", "settings", "status"),
    [
        ("fair-seats", {}, "met"),
        ("fair-seats", {"odds__seat1": 2}, "failed"),
        ("length=2.9..3.1", {"lingers": 0.5}, "met"),
        ("length=3.5..", {"lingers": 0.5}, "failed"),
        ("length=..3", {"lingers": 0.5}, "undecided"),
        ("no_winner=..5%", {"wiped": 0.01}, "met"),
        ("no_winner=..0", {}, "undecided"),
        ("policy.default.win_rate=0.4..", {}, "met"),
        ("length=..50", {"endless": 0.01}, "undecided"),
        ("length=..2", {"endless": 0.01}, "failed"),
        ("no_winner=..0.05", {"endless": 0.1}, "undecided"),
        ("truncated=..0.15", {"endless": 0.1}, "met"),
        ("seat1.share=0.48..0.52", {"endless": 0.1}, "undecided"),
    ],
)
def test_conditions_are_judged_on_intervals(condition, settings, status):
    result = run(50_000, **settings, options={"require": condition})
    assert result.to_dict()["requirements"][0]["status"] == status


def test_precision_stops_at_a_fixed_look_whatever_the_threads():
    one, three = (run(None, players=8, options={"precision": 0.5, "threads": threads}) for threads in (1, 3))
    assert timeless(one) == timeless(three)
    assert one.games in stopping.looks(0.005, 10**9)[:-1]
    assert (one.seats["high"] - one.seats["win_rate"]).max() <= 0.005


def test_the_last_look_is_always_enough_and_games_is_a_limit():
    assert run(None, options={"precision": 1}).to_dict()["precision"] == {"target": 0.01, "reached": True}
    capped = run(3000, options={"precision": 1}).to_dict()
    assert (capped["games"], capped["precision"]["reached"]) == (3000, False)


@pytest.mark.parametrize(
    "rate",
    [
        pytest.param(0.146, marks=pytest.mark.slow),  # between stopping at one look and at the next
        pytest.param(0.5, marks=pytest.mark.release),
        pytest.param(0.05, marks=pytest.mark.release),
    ],
)
def test_coverage_through_the_real_stopping_loop(rate):
    covered = 0
    for seed in range(2000):
        result = run(
            None, odds__seat1=rate, odds__seat2=1 - rate, options={"precision": 4, "seed": seed, "threads": 1}
        )
        seat = result.to_dict()["seats"][0]
        covered += seat["low"] <= rate <= seat["high"]
    assert covered >= 0.935 * 2000


def until_decided(games=None, options=(), **settings):
    return run(games, options={"until_decided": True, **dict(options)}, **settings)


def test_until_decided_plays_on_only_while_something_is_undecided():
    clear, close = until_decided(odds__seat1=2), until_decided(odds__seat1=51.5, odds__seat2=48.5)
    assert (clear.verdict, clear.games) == ("imbalanced", 2000)
    assert (close.verdict, close.games in stopping.looks_until_decided(10**7)[3:-1]) == ("balanced", True)
    required = until_decided(odds__seat1=2, wiped=0.1, options={"require": "no_winner=..0.103"})
    assert (required.to_dict()["requirements"][0]["status"], required.games > 30_000) == ("met", True)
    assert until_decided(5000, odds__seat1=52, odds__seat2=48).games == 5000


@pytest.mark.parametrize("runs", [200, pytest.param(2000, marks=pytest.mark.release)])
def test_until_decided_gives_either_verdict_at_the_boundary_once_in_twenty_at_most(runs):
    said = Counter(
        until_decided(128_000, {"seed": seed, "threads": 1}, odds__seat1=52, odds__seat2=48).verdict
        for seed in range(runs)
    )
    assert said["balanced"] + said["imbalanced"] <= 0.05 * runs + 3 * (0.05 * 0.95 * runs) ** 0.5


@pytest.mark.parametrize(
    ("options", "message"),
    [({"precision": 1}, "not both"), ({"policy": ["keen", "twin"]}, "needs a --require")],
)
def test_until_decided_refuses_what_it_cannot_decide(options, message):
    with pytest.raises(simkit.InputError, match=message):
        until_decided(options=options)
