from dataclasses import replace

import pytest

import simkit
from simkit.games.survival import GAME, Action
from simkit.games.survival.moves import Event
from simkit.kit import Metric
from tests.games.survival.camp import CALM_ONLY, Camp
from tests.helpers import near_rate

IDLE = "random:" + ",".join(f"never={move}" for move in ("lay", "play", "trade", "exchange", "feel_lucky"))


def metrics(result):
    return result.metrics.set_index("metric")["value"]


def order_of_play(camp):
    turns = []
    while not camp.state.over:
        turns.append((camp.state.actor, sum(camp.state.on_show)))
        camp.end_turn()
    return turns


def test_the_starter_moves_clockwise_and_each_round_has_one_more_event():
    camp = Camp(3, rounds=3).only_calm_from_now_on().give("Artifact")
    assert order_of_play(camp)[3:] == [(1, 2), (2, 2), (0, 2), (2, 3), (0, 3), (1, 3)]


def test_a_dead_players_turn_to_start_passes_on():
    camp = Camp(3, rounds=3).only_calm_from_now_on().give("Artifact").end_turn().do(Action.STARVE)
    assert [seat for seat, _ in order_of_play(camp)] == [2, 2, 0, 0, 2]


@pytest.mark.parametrize(
    ("mine", "rivals", "winner"),
    [
        ({"hand": "Artifact"}, {"hand": "Wood Wood", "table": "Cabin"}, 0),
        ({"hand": "Wood Wood", "table": "Axe", "sideways": "Cabin"}, {"table": "Palisade"}, 1),
        ({"hand": "Wood", "table": "Cabin"}, {"table": "Palisade Axe"}, 0),
    ],
)
def test_artifacts_win_then_upright_strongholds_then_hand_cards(mine, rivals, winner):
    camp = Camp(rounds=1).give(**mine).give(**rivals, seat=1).end_turn().end_turn()
    assert (camp.state.over, camp.winners()) == (True, [winner])


@pytest.mark.parametrize("extra", [0, 3])
def test_a_tie_brings_extra_rounds_for_all_survivors_and_is_then_shared(extra):
    camp = Camp(3, rounds=1, max_extra_rounds=extra).only_calm_from_now_on()
    camp.give("Artifact").give("Artifact", seat=1)
    assert (len(order_of_play(camp)), camp.state.round, camp.winners()) == (3 + 3 * extra, 1 + extra, [0, 1])


def test_an_extra_round_can_break_the_tie():
    camp = Camp(rounds=1).only_calm_from_now_on().end_turn().end_turn().give("Wood", seat=1)
    assert (order_of_play(camp), camp.winners()) == ([(1, 2), (0, 2)], [1])


def test_the_last_survivor_plays_on_and_if_all_die_nobody_wins():
    camp = Camp().give("Artifact").do(Action.STARVE)
    assert not camp.state.over
    assert (camp.do(Action.STARVE).state.over, camp.winners()) == (True, [])


def test_the_last_survivor_can_be_ruled_to_win_at_once():
    camp = Camp(last_survivor="wins").do(Action.STARVE)
    assert (camp.state.over, camp.winners()) == (True, [1])
    camp = (
        Camp(last_survivor="wins").give("Ammo", table="Rifle").do(Action.USE, "Rifle").do(Action.TARGET, 0, 1)
    )
    assert (camp.do(Action.PASS).state.over, camp.winners()) == (True, [0])


def test_the_exact_chance_that_an_idle_player_survives_each_calm_round():
    games = 200_000
    value = metrics(simkit.run("survival", players=3, policy=IDLE, games=games, set=CALM_ONLY))
    for number, exact in enumerate((1, 0.851637, 0.720501, 0.614326, 0.528192), 1):
        assert [near_rate(value[f"seat{seat}.survival.{number}"], exact, games) for seat in (1, 2, 3)] == [
            True
        ] * 3
        assert near_rate(value[f"alive.{number}"], exact, 3 * games)


def test_five_rounds_are_fifteen_draws_fifteen_events_and_five_meals():
    game = replace(GAME, metrics=(*GAME.metrics, Metric("resolved", "", Event.RESOLVED, per="player")))
    settings = CALM_ONLY | {"events.Calm.copies": 30, "resources.Food.start": 5, "max_extra_rounds": 0}
    value = metrics(simkit.run(game, policy=IDLE, games=100, set=settings))
    assert (value.filter(like="drawn.").sum(), value["resolved"], value["used.Food"]) == pytest.approx(
        (60, 15, 20)
    )


def test_the_metrics_add_up_and_wipe_outs_distort_no_share():
    result = simkit.run("survival", policy="default:noise=0.1", games=5000, set="max_extra_rounds=0")
    value, no_winner = metrics(result), result.to_dict()["outcomes"]["no_winner"]
    assert value["wipe_out"] == no_winner > 0.02
    assert value.filter(like="decided_by.").sum() == pytest.approx(1 - no_winner)
    assert (result.seats["share"].sum(), result.seats["win_rate"].sum()) == pytest.approx((1, 1 - no_winner))
    assert value.filter(like="deaths.").sum() == pytest.approx(1 - value["alive.5"])
    assert value.filter(like="killed_by.").sum() == pytest.approx(value["deaths.event"])
    assert value["survivors"] == pytest.approx(4 * value["alive.5"])


def test_every_output_says_that_the_cards_are_assumed(tmp_path):
    import pyarrow.parquet as pq

    result = simkit.run("survival", games=100, out=tmp_path, keep_games=True, set="rounds=3")
    texts = [str(result), str(simkit.replay("survival", index=0)), str(simkit.describe("survival"))]
    texts += [path.read_text() for path in tmp_path.iterdir() if path.suffix in (".csv", ".svg", ".json")]
    texts.append(str(pq.read_schema(tmp_path / "games.parquet").metadata))
    assert len(texts) == 17
    assert all("stand-in" in text for text in texts)
    assert [label.get_text() for label in result.plot("survival").get_xticklabels()] == ["1", "2", "3"]
