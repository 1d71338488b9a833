"""What a learned player can and cannot do, in games whose best play is known."""

from collections import deque
from dataclasses import replace

import pytest

import simkit
from simkit import games, kit
from simkit.engine.build import Build, Mode
from simkit.engine.conformance import Suite, faults
from simkit.engine.network import features, state_features
from simkit.inputs.matches import read_match
from simkit.runner.interrupts import CtrlC
from simkit.runner.machines import Machines
from simkit.runner.players import PlayerStore
from simkit.stepping.playthrough import Playthrough
from simkit.studies.common.starting import stepper_for
from tests.helpers import near_rate
from tests.kit.test_secrets import BLIND, GUESS, PEEKED, SEALED
from tests.learning.toys import AUCTION, FINISH, POKER, RACE, Source
from tests.toys import DUEL

BRIEFLY = "learned:decisions=200000,learners=1"


@pytest.mark.parametrize(("trial", "rate"), [(BLIND, 0.25), (PEEKED, 1), (SEALED, 0.25)])
def test_it_uses_what_its_seat_was_shown_and_nothing_else(trial, rate):
    result = simkit.run(
        GUESS,
        policy=[BRIEFLY, "random"],
        fixed_seats=True,
        set={"trial": trial},
        games=4000,
    )
    assert near_rate(result.to_dict()["seats"][0]["win_rate"], rate, 4000)


def peeking_faults(game, seed):
    """Those of a trained player, which the checks by themselves leave out."""
    suite = Suite(game)
    match = read_match(
        game, suite.player_counts[-1], policy=f"learned:decisions=60000,learners=1,seed={seed}"
    )
    with CtrlC() as ctrl_c:
        player = (
            PlayerStore(Build(game, Mode.FAST), Machines(1), [match]).ready_match(match, ctrl_c).lineup[0]
        )
    suite.contenders = lambda noise: [(replace(player, noise=noise), suite.games)]
    return faults(suite, "no-peeking")


@pytest.mark.parametrize(
    "game",
    [
        DUEL,
        pytest.param(games.load("casket"), marks=pytest.mark.slow),
        *(
            pytest.param(games.load(name), marks=pytest.mark.release)
            for name in ("charter", "wild-vikings", "survival", "raiders")
        ),
    ],
    ids=lambda game: game.name,
)
def test_it_passes_the_check_for_peeking(game):
    assert peeking_faults(game, 0) == []


def test_that_check_would_catch_a_player_that_saw_everything(monkeypatch):
    seen = state_features.bits_seen_by
    monkeypatch.setattr(state_features, "bits_seen_by", lambda seat, struct: seen(seat, struct) | 255)
    monkeypatch.setattr(features, "_RECENT", deque())
    assert "peeks" in peeking_faults(DUEL, 1)[0]


def test_a_score_that_reads_a_hidden_field_is_not_an_input():
    def with_hidden_score(state, rules, seat):
        return state.hands[seat].count(0)

    assert state_features.scores_are_public(POKER)
    assert not state_features.scores_are_public(replace(POKER, score=with_hidden_score))


@pytest.mark.parametrize("policy", [BRIEFLY, "search:rollout=random,iterations=2000"])
def test_nobody_dawdles_in_a_race_for_the_fewest_turns(policy):
    assert simkit.run(RACE, policy=policy, games=100).to_dict()["length"]["mean"] < FINISH / 3 + 0.5


def test_a_table_that_wins_together_agrees_on_a_convention():
    game = replace(GUESS, kind="cooperative", winners=lambda state, rules: 3 if state.is_right else 0)
    assert simkit.run(game, policy=BRIEFLY, set={"trial": SEALED}, games=400).to_dict()["won"]["value"] == 1


def test_where_the_fewest_points_win_it_is_not_led_astray_by_points():
    game = replace(AUCTION, winners=kit.highest(lambda state, rules, seat: -state.points[seat]))
    result = simkit.run(game, policy=[BRIEFLY, "random"], games=400).to_dict()
    assert result["policies"][0]["mean_score"] < 1


@pytest.mark.parametrize("decisions", ["1500000", pytest.param("16M", marks=pytest.mark.release)])
def test_it_outbids_a_bot_that_it_never_met(decisions):
    (row,) = simkit.learn(AUCTION, decisions=decisions, against="threshold").to_dict()["against"]
    assert not row["met_in_practice"]
    assert row["low"] > 0.25


@pytest.mark.release
@pytest.mark.parametrize(
    ("game", "decisions", "rival", "least"),
    [("charter", "4M", "money:card=Usurer", 0.6), ("pig", "24M", "hold:at=20", 0.525)],
)
def test_it_beats_the_best_simple_bot(game, decisions, rival, least):
    lineup = [f"learned:learners=1,decisions={decisions}", rival]
    assert simkit.run(game, policy=lineup, games=100_000).policies["win_rate"][0] > least


def test_a_game_for_points_is_played_and_ranked_for_points():
    """Random play wins most hands, and loses chips. Perfect play only breaks even with `tight`."""
    for better in (BRIEFLY, "tight"):
        result = simkit.tournament(POKER, policy=[better, "random"], games=20_000).to_dict()
        assert result["dominant"] == better
        assert [row["policy"] for row in result["ranking"]] == [better, "random"]


@pytest.mark.release
def test_in_poker_the_interval_holds_the_eighteenth_that_the_first_seat_loses():
    seat = simkit.run(POKER, policy="learned:decisions=2000000", games=400_000).to_dict()["seats"][0]
    assert -0.15 < seat["score_low"] < -1 / 18 < seat["score_high"] < 0.05


def test_it_builds_on_a_bot_and_learns_where_to_leave_it():
    result = simkit.learn(RACE, policy="walker", decisions=300_000, against="walker").to_dict()
    assert result["start"] == "walker"
    assert [row["length"] for row in result["against"]] == [FINISH / 3, FINISH]


@pytest.mark.parametrize("decisions", [1000, 30_000, 200_000])
def test_built_on_a_bot_it_is_never_clearly_worse_however_little_it_practises(decisions):
    lineup = [f"learned:decisions={decisions},learners=1,start=hold", "hold"]
    assert simkit.run("pig", policy=lineup, games=20_000).policies["win_rate"][0] > 0.48


def test_a_search_can_stop_its_rollouts_and_ask_a_learned_player_instead(monkeypatch):
    # The learner's own look further ahead would do much of what the search is to be tried for.
    monkeypatch.setattr("simkit.engine.learned.lookahead._BYTES_TO_LOOK_FURTHER", 0)
    searcher = f"search:iterations=60,horizon=4,trust=0,rollout=({BRIEFLY})"
    result = simkit.run("connect-four", policy=[searcher, BRIEFLY], games=400)
    assert result.policies["low"][0] > 0.6


@pytest.mark.parametrize(
    ("game", "policy", "message"),
    [
        ("pig", "search:horizon=3", "needs a learned player"),
        (POKER, "search:horizon=3", "games played to win"),
        ("pig", ["learned:learners=2", "learned:learners=3"], "the same number of learners"),
    ],
)
def test_what_cannot_work_is_refused(game, policy, message):
    with pytest.raises(simkit.InputError, match=message):
        simkit.run(game, policy=policy)


def test_where_nothing_is_hidden_even_a_novice_takes_a_win_and_blocks_one():
    lineup = ["learned:decisions=1000,learners=1", "random"]
    assert simkit.run("connect-four", policy=lineup, games=600).policies["win_rate"][0] > 0.9


class Toss(kit.GameState):
    winner: int


class Call(kit.Kinds):
    HEADS = kit.kind("")
    TAILS = kit.kind("")
    CLAIM = kit.kind("")


def play_toss(state, rules, ctx):
    """Whatever luck a player imagines, one of the first two calls wins with it."""
    call = kit.ask_move(0, Call.HEADS, Call.TAILS, Call.CLAIM)
    has_won = call == Call.CLAIM or kit.below(ctx.chance[Source.DIE], 2) == call
    state.winner = 0 if has_won else 1


def test_in_a_game_of_dice_even_a_novice_takes_a_sure_win_and_trusts_no_lucky_one():
    toss = kit.Game(
        name="toss",
        title="Toss",
        help="",
        players=(2, 2),
        state=Toss,
        actions=Call,
        chance=Source,
        play=play_toss,
        score=lambda state, rules, seat: int(state.winner == seat),
    )
    lineup = ["learned:decisions=1000,learners=1", "random"]
    result = simkit.run(toss, policy=lineup, fixed_seats=True, games=400)
    assert result.to_dict()["seats"][0]["win_rate"] == 1


@pytest.mark.parametrize(("columns", "best"), [("ccdd", "be"), ("ccd", "be"), ("ddee", "cf")])
def test_even_a_novice_makes_a_double_threat_and_prevents_one(columns, best):
    for seed in range(5):
        stepper = stepper_for(
            read_match("connect-four", policy=f"learned:decisions=1000,learners=1,seed={seed}")
        )
        playthrough = Playthrough(stepper, 0, people=(0, 1))
        for column in columns:
            playthrough.play(playthrough.position.moves()["abcdefg".index(column)])
        assert playthrough.position.text(playthrough.hint())[-1] in best
