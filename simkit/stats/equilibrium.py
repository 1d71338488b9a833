"""The mix of policies that none beats, at a table of any size where each seat draws from it on its own."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from math import factorial, prod
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Seated: TypeAlias = tuple[str, tuple[str, ...]]  # a policy, and those of the other seats, sorted

_TEMPERATURES = np.geomspace(10, 1e-5, 80)  # as parts of the largest lead
_SOLVED = 1e-6
_LEAST_PART = 1e-3


def chance_of(others: Sequence[str], mix: Mapping[str, float]) -> float:
    """That the other seats draw just these policies, in any order."""
    counts = Counter(others)
    orders = factorial(len(others)) // prod(map(factorial, counts.values()))
    return orders * prod(mix[policy] ** count for policy, count in counts.items())


def best_mix(
    merits: Mapping[tuple[str, str], float],
    policies: Sequence[str],
    even: float = 0.5,
    mixed: Mapping[Seated, float] | None = None,
) -> dict[str, float]:
    """The chance of each policy in a symmetric Nash equilibrium.

    `merits` has what a policy gets alone at a table of another, and `even` is what it gets among its own
    kind. `mixed` has what it gets among several others. Where that is not given, it is taken to get the mean
    of what it gets at a table of each.

    Of several equilibria it gives the limit of the logit equilibria (McKelvey and Palfrey, 1995), which
    depends on no order, and shares equally between policies that do equally well.
    """
    leads = np.array([[merits.get((one, other), even) - even for other in policies] for one in policies])
    rows, counts, surprises = [], [], []  # for each mixed table: how far it is from that mean
    for (policy, others), merit in (mixed or {}).items():
        row, count = policies.index(policy), np.array([others.count(each) for each in policies])
        orders = chance_of(others, dict.fromkeys(policies, 1.0))
        rows.append(row)
        counts.append(count)
        surprises.append(orders * (merit - even - leads[row] @ count / len(others)))
    powers = np.array(counts).reshape(-1, len(policies))
    scale = max(np.abs(leads).max(), max(map(abs, surprises), default=0.0)) or 1.0

    def lead_of_each(mix: Floats) -> Floats:
        corrections = np.array(surprises) * np.prod(mix**powers, axis=1)
        total: Floats = leads @ mix + np.bincount(np.array(rows, int), corrections, len(policies))
        return total / scale

    found = _logit_limit(lead_of_each, len(policies))
    found[found < _LEAST_PART] = 0
    return dict(zip(policies, (found / found.sum()).round(9).tolist(), strict=True))


def _logit_limit(lead_of_each: Callable[[Floats], Floats], count: int) -> Floats:
    """From an even mix, each policy's chance is made to follow its lead ever more sharply."""
    from scipy.optimize import root  # it is slow to import
    from scipy.special import softmax

    def mix_of(logits: Floats) -> Floats:
        mix: Floats = softmax(logits)
        return mix

    def excess(logits: Floats, temperature: float) -> Floats:
        leads = lead_of_each(mix_of(logits))
        return temperature * logits - (leads - leads @ mix_of(logits))

    logits = np.zeros(count)
    for temperature in _TEMPERATURES:
        # Where the path turns back, it goes on from the nearest solution that favours one policy.
        for start in (logits, *(logits + 5 * np.eye(count)), *(5 * np.eye(count))):
            found = root(excess, start, args=(temperature,), method="lm")
            if np.abs(found.fun).max() < _SOLVED * temperature:
                logits = found.x
                break
    return mix_of(logits)
