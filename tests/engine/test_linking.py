from tests.helpers import ROOT, python

SCRIPT = """
import numba

from simkit.kit import Policy
from tests.helpers import simulator


def factorial(n):
    if n < 2:
        return 1
    return n * factorial(n - 1)


def is_even(n):
    if n == 0:
        return True
    return is_odd(n - 1)


def is_odd(n):
    if n == 0:
        return False
    return is_even(n - 1)


@numba.njit
def squares(n):
    return [each**2 for each in range(n)]


def tell(n):
    print("told", factorial(n + 3), is_even(n + 4), is_even(n + 5), sum(squares(n + 2)), [n, n + 1])


def choose(state, rules, moves, me):
    if state.turn == 1:
        tell(state.turn)
    if state.turn == 3 and state.actor == 0 and len(moves) == 7:
        raise ValueError(f"gave up on turn {state.turn}")
    return moves[0]


Policy("talker", "Prints, allocates, recurses and raises.", choose, game="tic-tac-toe")
space = simulator("tic-tac-toe", policy="talker")
print("compiled", space.build.has_compiled)
space.play(0, 1)
"""


def test_helpers_may_print_allocate_recurse_and_raise_whether_fresh_or_cached(tmp_path):
    (tmp_path / "talker.py").write_text(SCRIPT)
    for is_fresh in (True, False):
        done = python(tmp_path / "talker.py", PYTHONPATH=str(ROOT), SIMKIT_CACHE_DIR=str(tmp_path / "code"))
        assert f"compiled {is_fresh}" in done.stdout, done.stderr
        assert "told 24 False True 5 [1, 2]" in done.stdout, done.stderr
        assert (
            "failed in game 0 of tic-tac-toe (seed 0), on turn 3: ValueError: gave up on turn 3"
            in done.stderr
        )
