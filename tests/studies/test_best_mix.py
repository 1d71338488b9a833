"""The mix of policies that none beats, against games whose equilibria are known."""

from dataclasses import replace
from itertools import combinations_with_replacement, permutations

import numpy as np
import pytest

import simkit
from simkit.stats.equilibrium import best_mix, chance_of
from tests.arena import ROSHAMBO
from tests.toys import LOTTERY


def worth(state, rules, seat):
    """The highest sign that nobody else throws wins."""
    same = 0
    for other in range(state.players):
        same += state.signs[other] == state.signs[seat]
    return (same == 1) * (1 + state.signs[seat])


MINORITY = replace(ROSHAMBO, name="minority", score=worth)


def weights(result):
    return result.ranking.set_index("policy")["weight"].to_dict()


def test_at_a_table_of_three_where_the_odd_one_out_wins_the_best_mix_is_even():
    result = simkit.tournament(MINORITY, players=3, policy=["rock", "paper"], games=300)
    assert weights(result) == pytest.approx({"rock": 0.5, "paper": 0.5})
    assert result.ranking["rating"].tolist() == pytest.approx([1 / 3] * 2)


def test_the_mix_rests_on_mixed_tables_and_no_policy_gains_against_it():
    """The lowest lone sign never wins at a table of all three, which no table of two kinds can show."""
    result = simkit.tournament(MINORITY, players=3, games=300)
    mix = [weights(result)[name] for name in ("rock", "paper", "scissors")]

    def share(signs):
        scores = [(signs.count(sign) == 1) * (1 + sign) for sign in signs]
        return (scores[0] == max(scores)) / scores.count(max(scores))

    for own in range(3):
        exact = sum(
            mix[one] * mix[other] * share([own, one, other]) for one in range(3) for other in range(3)
        )
        assert exact == pytest.approx(1 / 3, abs=1e-3)
    assert mix[2] > mix[0]
    assert result.to_dict()["mix_unplayed"] == 0


def test_a_clone_shares_its_originals_part_and_moves_no_other():
    plain = weights(simkit.tournament(MINORITY, players=3, games=300))
    field = ["scissors", "paper:sign=2", "rock", "paper"]
    cloned = weights(simkit.tournament(MINORITY, players=3, policy=field, games=300))
    assert cloned == pytest.approx(plain | dict.fromkeys(field[:2], plain["scissors"] / 2))


@pytest.mark.parametrize("seed", range(3))
def test_policies_that_differ_only_by_luck_share_equally(seed):
    field = ["default", "keen", "twin", "keen:fidgets=1"]
    found = weights(simkit.tournament(LOTTERY, players=4, policy=field, seed=seed))
    assert found == {"keen": 0.5, "keen:fidgets=1": 0.5, "default": 0, "twin": 0}


def test_of_several_equal_mixes_it_is_the_even_one_in_any_order():
    merits = {("a", "c"): 0.6, ("c", "a"): 0.4, ("b", "c"): 0.9, ("c", "b"): 0.1}
    for order in permutations("abc"):
        assert best_mix(merits, order) == pytest.approx({"a": 0.5, "b": 0.5, "c": 0}, abs=1e-4)


@pytest.mark.parametrize(("seats", "count"), [(2, 6), (3, 4), (4, 3), (5, 4)])
def test_in_any_game_no_policy_gains_against_the_mix(seats, count):
    random, names = np.random.default_rng(seats), list("abcdef"[:count])
    for _ in range(8):
        shares = {}
        for table in combinations_with_replacement(names, seats):
            kinds = sorted(set(table))
            for policy, part in zip(kinds, random.dirichlet(np.ones(len(kinds))), strict=True):
                others = list(table)
                others.remove(policy)
                shares[policy, tuple(others)] = part / table.count(policy)
        alone = {
            (policy, others[0]): share for (policy, others), share in shares.items() if len(set(others)) == 1
        }
        mixed = {seated: share for seated, share in shares.items() if len(set(seated[1])) > 1}
        mix = best_mix(alone, names, 1 / seats, mixed)
        for name in names:
            gets = sum(
                share * chance_of(others, mix) for (policy, others), share in shares.items() if policy == name
            )
            assert gets < 1 / seats + 2e-3
