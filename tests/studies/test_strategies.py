import numpy as np
import pytest

import simkit
from simkit.stats import rivalry
from simkit.stats.equilibrium import best_mix
from simkit.stats.intervals import Estimate, Sums, mean_of, ratio
from simkit.studies.experiment.study import STUDY as EXPERIMENT_STUDY
from tests.arena import ARENA, ROSHAMBO
from tests.helpers import ROOT, near_rate, timeless
from tests.side_toys import HUNT, QUEST
from tests.toys import LOTTERY


@pytest.mark.parametrize("seed", range(3))
def test_training_pigs_hold_from_ten_ends_level_with_hold_at_twenty(seed):
    trained = simkit.train("pig", policy="hold:at=10", against="hold:at=20", seed=seed)
    assert trained.to_dict()["verdict"] == "stronger"
    fresh = simkit.run("pig", policy=[trained.policy, "hold:at=20"], games=200_000, seed=99)
    assert fresh.policies["low"][0] >= 0.495


def test_training_finds_a_bound_and_a_switch_and_leaves_what_is_pinned():
    arguments = {"policy": "left:laziness=0.4,bold=false", "set": "deck.Ace.power=60", "games": 200_000}
    free = simkit.train(ARENA, players=[2, 3], **arguments).parameters.set_index("parameter")["trained"]
    assert free["laziness"] < 0.03
    assert free["bold"]
    assert "laziness=0.4," in simkit.train(ARENA, pin="laziness", generations=4, **arguments).policy


def test_a_parameter_with_no_effect_confirms_no_gain():
    result = simkit.train(LOTTERY, pin="keen", games=20_000, generations=4).to_dict()
    assert (result["verdict"], result["gain"]["value"]) == ("undecided", 0)


def test_games_cut_off_widen_a_trainings_gain_and_nothing_is_said_to_be_resumed(tmp_path):
    result = simkit.train(
        LOTTERY, against="twin", set="endless=0.4", games=20_000, generations=4, out=tmp_path
    )
    summary = result.to_dict()
    assert result.verdict == "undecided"
    assert summary["gain"]["high"] - summary["gain"]["value"] > 0.35
    assert summary["timing"]["games_resumed"] == 0


def test_training_is_the_same_on_any_threads_and_its_file_is_a_policy(tmp_path):
    arguments = {"policy": "left:laziness=0.4,noise=0.01", "games": 20_000, "generations": 5}
    saved = simkit.train(ARENA, out=tmp_path, threads=1, **arguments)
    assert (
        timeless(simkit.train(ARENA, threads=2, **arguments))
        == timeless(saved)
        == timeless(simkit.load(tmp_path))
    )
    assert saved.policy.endswith("noise=0.01")
    for text in (f"@{tmp_path}", f"@{tmp_path / 'policy.txt'}"):
        assert simkit.run(ARENA, policy=text, games=1).to_dict()["lineup"][0] == saved.policy
    assert simkit.train(ARENA, out=tmp_path, **arguments).to_dict()["timing"]["seconds"] == 0


@pytest.mark.parametrize("players", [2, 3])
def test_a_planted_cycle_is_found(players):
    result = simkit.tournament(ROSHAMBO, players=players, games=600)
    (cycle,) = result.to_dict()["cycles"]
    assert " ".join(cycle) in "rock scissors paper rock scissors"
    assert result.to_dict()["verdict"] == "none"
    assert "which beats" in str(result)


def test_two_copies_of_one_style_tie_even_where_the_seats_do_not():
    result = simkit.tournament(ARENA, players=3, set="head_start.seat1=15")
    assert list(result.ranking["policy"]) in (["left", "right"], ["right", "left"])
    assert all(row.low <= 1 / 3 <= row.high for row in result.ranking.itertuples())
    assert result.to_dict()["verdict"] == "none"


def test_a_dominant_style_is_named_with_its_exact_shares_and_too_few_games_decide_nothing():
    arguments = {"policy": ["default", "twin", "keen"], "players": 4, "set": "wiped=0.4"}
    result = simkit.tournament(LOTTERY, **arguments)
    assert (result.to_dict()["dominant"], result.ranking["policy"][0]) == ("keen", "keen")
    cells = result.matrix.set_index(["policy", "against"])
    assert near_rate(cells["share"]["keen", "twin"], 2 / 5, 3000)
    assert near_rate(cells["share"]["twin", "keen"], 1 / 7, 3000)
    assert near_rate(result.ranking["win_rate"][0], 0.6 * 2 / 5, 10_000)
    assert simkit.tournament(LOTTERY, games=40, **arguments).to_dict()["verdict"] == "undecided"


def test_games_cut_off_withhold_the_verdict():
    result = simkit.tournament(LOTTERY, policy=["twin", "keen"], set="endless=0.4")
    assert result.to_dict()["verdict"] == "undecided"


def test_a_rankings_interval_covers():
    wins = np.random.default_rng(0).binomial(300, [0.1, 0.3, 0.5], (2000, 3)).tolist()
    means = [mean_of([ratio(Sums(300, x, 300, x, x, 300), "rate", 1, 0.05) for x in row]) for row in wins]
    assert 0.935 <= sum(each.bounds[0] <= 0.3 <= each.bounds[1] for each in means) / 2000 <= 0.965
    assert mean_of([Estimate(0.5), means[0]]).bounds is None


def test_a_longer_cycle_is_found_once_and_a_chain_is_none():
    assert rivalry.cycles([("a", "b"), ("b", "c"), ("c", "d"), ("d", "a"), ("a", "e")]) == [list("abcd")]
    assert rivalry.cycles([("a", "b"), ("b", "c"), ("a", "c")]) == []


def test_a_ladder_finds_the_edge_that_default_leaves_and_says_first_how_long_it_takes(capsys):
    result = simkit.tournament(LOTTERY, ladder=True, iterations="100,800", games=8000, search_games=2000)
    assert "100 and 800 iterations, 2,000 games each. The ladder should take about" in capsys.readouterr().err
    edge, rungs = result.to_dict()["edge"], result.rungs.set_index("policy")
    assert edge["low"] <= 2 / 3 - 1 / 2 <= edge["high"]
    assert edge["ratio"] == pytest.approx(1 + 2 * edge["value"])
    top = rungs.loc["search:iterations=800"]
    assert (top["weaker"], top["weaker_share"]) == ("default", pytest.approx(1 - top["share"]))


def test_a_ladder_tells_luck_from_skill():
    small = {"ladder": True, "iterations": 4, "games": 40_000, "search_games": 40_000}
    assert simkit.tournament(HUNT, players=3, **small).to_dict()["verdict"] == "luck"
    assert simkit.tournament(QUEST, set="blanks=4", **small).to_dict()["verdict"] == "luck"
    assert "nearly always" in str(simkit.tournament(QUEST, set="blanks=0", **small))
    assert simkit.tournament(ARENA, **small | {"search_games": 100}).to_dict()["verdict"] == "skill"


@pytest.mark.parametrize(
    ("command", "arguments", "cause"),
    [
        (simkit.train, {"policy": "random"}, "no parameters"),
        (simkit.train, {"pin": "lazyness"}, "Did you mean 'laziness'"),
        (simkit.train, {"pin": "laziness,bold"}, "nothing to train"),
        (simkit.train, {"policy": ["left", "right"]}, "--against"),
        (simkit.train, {"players": "2,9"}, "from 2 to 4"),
        (simkit.train, {"against": "@nowhere.txt"}, "cannot read nowhere.txt"),
        (simkit.tournament, {"policy": "left"}, "from 2 to 12"),
        (simkit.tournament, {"policy": ["left", "LEFT"]}, "twice"),
        (simkit.tournament, {"iterations": 5}, "for --ladder"),
        (simkit.tournament, {"ladder": True, "iterations": "0"}, "--iterations"),
    ],
)
def test_a_mistake_is_named(command, arguments, cause):
    with pytest.raises(simkit.InputError, match=cause):
        command(ARENA, **arguments)


@pytest.mark.parametrize(
    "path", sorted((ROOT / "experiments" / "training").glob("*.toml")), ids=lambda path: path.stem
)
@pytest.mark.slow
def test_each_training_file_is_valid(path):
    commands = {step.command for step in EXPERIMENT_STUDY.plan(EXPERIMENT_STUDY.options(path)).steps}
    assert commands == {"learn" if path.stem == "raiders-default" else "train"}


@pytest.mark.release
@pytest.mark.parametrize("name", ["default", "styles"])
def test_the_training_files_reproduce_the_parameters_of_wild_vikings(name, tmp_path):
    shipped = simkit.describe("wild-vikings").parameters.set_index(["policy", "parameter"])["default"]
    result = simkit.experiment(ROOT / f"experiments/training/wild-vikings-{name}.toml", out=tmp_path)
    for step in result.steps["step"]:
        trained = simkit.load(tmp_path / step).parameters.set_index("parameter")["trained"]
        assert dict(trained) == dict(shipped[step])


def test_a_short_training_still_finds_the_same_values():
    """The quick form of the test above, which fails if the optimiser or its games change."""
    result = simkit.train("wild-vikings", games=20_000, generations=4)
    assert result.to_dict()["digest"] == "562070d1d80af7bd"


def test_a_training_that_comes_out_weaker_hands_back_the_starting_values(tmp_path):
    result = simkit.train("wild-vikings", games=200, generations=2, step=3, out=tmp_path)
    assert (result.verdict, result.policy) == ("weaker", "default")
    assert (tmp_path / "policy.txt").read_text().strip() == "default"
    assert "--policy" not in str(result)


def test_a_dominant_style_is_not_passed_off_as_beating_default():
    assert "but default did not play" in str(simkit.tournament("wild-vikings", games=4000))


def test_a_hopeless_entrant_or_a_clone_moves_nobody_in_the_ranking():
    # The second is nearly as good as the first, and the third does far better against the hopeless one.
    merits = {
        ("a", "b"): 0.52,
        ("a", "c"): 0.7,
        ("b", "c"): 0.68,
        ("a", "x"): 0.6,
        ("b", "x"): 0.6,
        ("c", "x"): 1,
    }
    merits |= {(other, one): 1 - merit for (one, other), merit in merits.items()}
    assert best_mix(merits, ["x", "c", "b", "a"]) == pytest.approx({"a": 1, "b": 0, "c": 0, "x": 0})
    signs = simkit.tournament(
        ROSHAMBO, players=2, policy=["rock", "paper", "scissors", "paper:sign=0"], games=100
    )
    ranking = signs.ranking.set_index("policy")
    assert ranking["rating"].tolist() == pytest.approx([0.5] * 4)
    assert ranking["win_rate"]["paper"] > 0.6
