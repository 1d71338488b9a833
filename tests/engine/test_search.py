import pytest

import simkit
from simkit import games
from simkit.engine.build import Mode
from simkit.engine.conformance.hidden import split
from simkit.engine.sight import new_sight, view_of
from simkit.kit import Stream
from simkit.kit.memory import duplicate
from tests.helpers import Scene, simulator
from tests.toys import DUEL, LOTTERY


def test_a_small_search_over_random_play_says_what_it_is_and_beats_random_play():
    result = simkit.run(DUEL, players=2, policy=["search:iterations=50,rollout=random", "random"], games=400)
    assert result.to_dict()["played_by"][0]["text"] == "a search of 50 iterations over random play"
    assert result.policies["low"][0] > 0.6


@pytest.mark.parametrize("game", ["tic-tac-toe", "connect-four", "pig", "wild-vikings"])
def test_search_wins_three_games_in_four_against_random_play(game):
    assert simkit.run(game, players=2, policy=["search", "random"], games=1000).policies["low"][0] > 0.75


def test_search_cannot_foresee_chance():
    # Doubling is right for every deal; a search that saw the ticket would often be indifferent, or wait.
    space = simulator(LOTTERY, Mode.FAST, policy="search:iterations=400")
    assert {
        entry.amount for game in range(200) for entry in space.trace(game, 16)[0] if entry.event == -1
    } == {1}


def losses(policy, rival, games):
    result = simkit.run("tic-tac-toe", policy=[policy, rival], games=games).to_dict()
    return result["policies"][1]["win_rate"] - result["outcomes"]["shared"] / 2


@pytest.mark.parametrize("rollout", ["default", "random"])
@pytest.mark.parametrize("rival", ["random", "default", "default:noise=0.2", "search"])
def test_five_thousand_iterations_never_lose_at_tic_tac_toe(rival, rollout):
    # No loss in 600 games puts the rate under 1 in 200, with 95% confidence.
    count = 600 if rollout == "default" else 100
    assert losses(f"search:iterations=5000,rollout={rollout}", rival, count) == pytest.approx(0, abs=1e-9)


def test_the_tree_looks_further_than_its_rollouts():
    # Under random play, a search of the first move alone falls into forks.
    assert losses("search:iterations=30,rollout=random", "search:iterations=2000", 100) > 0.05


def test_without_evidence_it_plays_as_its_rollout_policy():
    runs = [
        simkit.run("pig", policy=each, games=200) for each in ("hold", "search:iterations=1,rollout=hold")
    ]
    assert runs[0].to_dict()["digest"] == runs[1].to_dict()["digest"]


def test_it_keeps_to_the_moves_that_never_leaves():
    space = simulator(LOTTERY, policy="search:never=double")
    assert {
        entry.amount for game in range(20) for entry in space.trace(game, 16)[0] if entry.event == -1
    } == {0}


def test_a_full_tree_grows_no_more_and_the_search_goes_on(monkeypatch):
    monkeypatch.setattr("simkit.engine.search.tree.MAX_NODES", 4)
    space = simulator("connect-four", Mode.CHECKED, policy=["search:iterations=300", "random"])
    space.play(0, 3)
    assert space.job.lineup[0].tree.nodes_used <= 4
    assert space.play(0, 10).tally.sums[space.columns.first_policy] >= 18 * 840


@pytest.mark.parametrize("game", ["wild-vikings", "raiders", "survival"])
def test_positions_share_a_node_just_when_they_look_alike_to_the_actor(game):
    scene = Scene(game).set_up()
    state, sight, stream = scene.state, new_sight(games.load(game).state._struct), Stream()
    views = set()
    for step in range(12):
        moves = scene.moves()
        guess = duplicate(state)
        scene.game.resample(guess, scene.rules, state.actor, stream)
        assert view_of(guess, moves, sight, 0) == view_of(state, moves, sight, 0)
        views.add((view_of(state, moves, sight, 0), repr(split(state, state.actor)[0])))
        scene.play(moves[step % len(moves)])
    assert len({view for view, _ in views}) == len({seen for _, seen in views}) > 6


def test_a_seat_tells_its_own_hands_apart():
    scene = Scene("wild-vikings").set_up()
    sight, other = new_sight(scene.game.state._struct), duplicate(scene.state)
    hand = other.seats[other.actor].hand
    hand[0], hand[1] = hand[0] + 1, hand[1] - 1
    assert view_of(other, [], sight, 0) != view_of(scene.state, [], sight, 0)


GAMES_FOR_STRENGTH = [
    pytest.param("wild-vikings", 400, marks=pytest.mark.slow),
    pytest.param("survival", 400, marks=pytest.mark.release),
    pytest.param("raiders", 120, marks=pytest.mark.release),
]


def duel(game, one, other, count):
    """The first policy's interval, and what each would win were they equal."""
    policies = simkit.run(game, players=2, policy=[one, other], games=count).policies
    return policies["low"][0], policies["high"][0], policies["win_rate"].mean()


@pytest.mark.parametrize(("game", "count"), GAMES_FOR_STRENGTH)
def test_it_beats_random_play(game, count):
    low, _, _ = duel(game, "search:iterations=4", "random", count)
    assert low > 0.65


@pytest.mark.parametrize(("game", "count"), GAMES_FOR_STRENGTH)
def test_more_iterations_clearly_beat_fewer(game, count):
    low, _, equal = duel(
        game, "search:iterations=48,rollout=random", "search:iterations=4,rollout=random", count
    )
    assert low > equal


@pytest.mark.release
@pytest.mark.parametrize(
    ("game", "count", "least_gain"),
    [("wild-vikings", 4000, 0), ("survival", 400, -0.05), ("raiders", 120, 0)],
)
def test_it_is_no_weaker_than_the_policy_that_it_builds_on(game, count, least_gain):
    low, _, equal = duel(game, "search:iterations=96", "default", count)
    assert low > equal + least_gain
