import csv
from dataclasses import replace

import pytest

import simkit
from simkit.engine.build import Build, Mode
from simkit.engine.contract import Flag
from simkit.engine.task import TaskRunner
from simkit.inputs.cards import cards_of
from simkit.inputs.matches import read_match
from simkit.studies.common import card_effects
from simkit.studies.common.summary import as_measure
from tests.arena import ARENA, HANDS, everyone
from tests.helpers import timeless

WINS = "deck.Ace.power=5000"
DECK = ["Ace", "Twin", "<script>alert(1)</script>", "$x^$", "Odd, (one", "Dud", "Trophy"]


def by_name(game=ARENA, **arguments):
    return {card["card"]: card for card in simkit.cards(game, **arguments).to_dict()["cards"]}


def covers(effect, value):
    return effect["low"] <= value <= effect["high"]


def test_a_card_that_wins_outright_has_the_effects_that_theory_gives():
    cards = by_name(set=WINS)
    # Dealt it, a seat wins; otherwise the rival has it one time in five. A ban halves one game in six.
    assert covers(cards["Ace"]["deal_effect"], 1 - 0.4)
    assert covers(cards["Ace"]["ban_effect"], 1 / 12)
    assert covers(cards["Twin"]["deal_effect"], 0.4 - 0.52)
    assert cards["Twin"]["ban_effect"]["value"] == 0
    assert cards["Ace"]["verdict"] == "strong"
    assert cards["Ace"]["uses"]["play"] == pytest.approx(1 / 3, abs=0.01)


def test_a_trophy_that_only_leaders_take_is_held_by_winners_and_has_no_effect():
    trophy = by_name()["Trophy"]
    assert trophy["win_rate_when_used"] > 0.8
    assert (trophy["deal_effect"], trophy["ban_effect"]["value"]) == (None, 0)


def test_renamed_duplicates_agree_and_an_unused_card_is_flagged():
    cards = by_name(set=["deck.Ace.power=20", "deck.Twin.power=20", "deck.Dud.power=5000"])
    for effect in ("deal_effect", "ban_effect"):
        ace, twin = cards["Ace"][effect], cards["Twin"][effect]
        assert 0 < ace["low"] < twin["high"] and twin["low"] < ace["high"]
    assert [name for name, card in cards.items() if card["never"]] == ["Dud"]
    assert cards["Dud"]["ban_effect"] is None


def test_a_card_that_the_policy_should_leave_alone_is_named():
    assert by_name(set="deck.Ace.power=-5000")["Ace"]["is_misused"]


def test_more_copies_do_not_make_a_card_look_stronger():
    equal = ["deck.Ace.power=15", "deck.Twin.power=15", "deck.Ace.copies=12", "deck.Dud.copies=12"]
    dealt = by_name(HANDS, set=[*equal, "deck.Twin.copies=1"], games=20_000)
    # Each is against the rest of the deck, of which 16 in 17 are blank for the Ace and 16 in 28 for the Twin.
    ratio = dealt["Ace"]["deal_effect"]["value"] / dealt["Twin"]["deal_effect"]["value"]
    assert ratio == pytest.approx((16 / 17) / (16 / 28), rel=0.15)


def test_no_card_is_fair_at_a_table_that_cannot_lose():
    result = simkit.cards(replace(ARENA, kind="cooperative", winners=everyone), games=4000)
    assert set(result.cards["verdict"].dropna()) == {"undecided"}
    assert "nearly always wins" in str(result)


def test_a_deal_effects_interval_covers_and_equal_cards_are_seldom_flagged_even_with_unequal_seats():
    def replications(**arguments):
        match = read_match(ARENA, **arguments)
        task = card_effects.deal_task(match, 1)
        worker = TaskRunner(task, Build(match.game, Mode.FAST), Flag())
        return (
            task,
            cards_of(match)[:6],
            [worker.play(start, start + 600).tally for start in range(0, 600 * 2000, 600)],
        )

    task, cards, tallies = replications(settings=["deck.Ace.power=5000", "rounds=1"])
    hits = [covers(as_measure(card_effects.of_deal(task, tally, cards[1], 0.05)), -0.12) for tally in tallies]
    assert sum(hits) / 2000 >= 0.935
    task, cards, tallies = replications(players=3, settings=["head_start.seat1=10", "rounds=1"])
    alarms = [
        not all(covers(as_measure(card_effects.of_deal(task, tally, card, 0.05 / 6)), 0) for card in cards)
        for tally in tallies
    ]
    assert sum(alarms) / 2000 <= 0.065


def test_an_event_is_judged_by_what_it_does_to_the_length():
    events = simkit.cards(ARENA, card=["storm", "calm"], games=4000).events.set_index("card")
    # Taking Calm out would double the storms, and make it seem to shorten the game.
    assert covers(events.loc["Storm"], 2)
    assert events.loc["Calm", "value"] == 0
    assert events["label"].to_dict() == {"Storm": "moved", "Calm": "negligible"}


def test_the_saved_table_is_in_the_designers_order_on_any_threads(tmp_path):
    saved = simkit.cards(ARENA, games=500, set="deck.Dud.power=9", out=tmp_path, threads=1)
    with (tmp_path / "cards.csv").open() as file:
        assert [row["card"] for row in csv.DictReader(file)] == DECK
    again = simkit.cards(ARENA, games=500, set="deck.Dud.power=9", out=tmp_path)
    assert again.to_dict()["timing"]["seconds"] == 0
    assert (
        timeless(saved) == timeless(again) == timeless(simkit.cards(ARENA, games=500, set="deck.Dud.power=9"))
    )


def test_a_cards_effect_is_a_metric_for_sweep_run_and_compare():
    metrics = ["cards.ace.deal_effect", "cards.Odd, (one.ban_effect"]
    cells = simkit.sweep(ARENA, vary="deck.Ace.power=0,5000", metric=metrics, games=20_000).cells
    assert [covers(row, value) for (_, row), value in zip(cells.iterrows(), (0, 0, 0.6, 0), strict=True)] == [
        True
    ] * 4
    fair = "cards.Ace.deal_effect=-3%..3%"
    results = (
        simkit.run(ARENA, require=fair, games=20_000),
        simkit.compare(ARENA, change=WINS, require=fair, games=2000),
    )
    assert [each.to_dict()["requirements"][0]["status"] for each in results] == ["met", "failed"]


@pytest.mark.parametrize(
    ("game", "arguments", "cause"),
    [
        ("pig", {}, "declares no cards"),
        (ARENA, {"card": "Acee"}, "Did you mean 'Ace'"),
        (ARENA, {"policy": ["left", "right"]}, "one --policy"),
    ],
)
def test_a_mistake_is_named(game, arguments, cause):
    with pytest.raises(simkit.InputError, match=cause):
        simkit.cards(game, **arguments)
