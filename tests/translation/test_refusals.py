"""What simkit cannot do as Python does, it refuses, with the reason."""

import random

import pytest

import simkit
from simkit.kit.translation.faults import FlowError
from tests.translation import oracle

WHEN_DECLARED = [
    ("bonuses = [lambda: seat for seat in range(3)]", "uses 'seat', which is set again"),
    (
        "by = 1\nfor n in map(lambda n: n * by, range(3)):\n    by += 1",
        "uses 'by', which is set again",
    ),
    ("numbers = iter([1, 2])\nlog([len(list(zip(numbers, numbers)))])", "generator that was stored"),
    (
        "totals = (n + state.count for n in range(3))\nstate.count += 1\nlog([*totals])",
        "made before what it reads was changed",
    ),
    ("copy.copy(state.seats[0])", "Use copy.deepcopy"),
    ("copy.deepcopy(state)", "cannot copy the whole of `state`"),
    ("items = [1] if state.count else (1,)\nlog([items == [1]])", "sometimes a tuple"),
    ("members = frozenset([1])\nmembers |= {2}", "may be a frozenset"),
    ("items = state.queue if state.count else [1]", r"write list\(...\) of each field"),
    ("def deeper(n, x):\n    return 0 if n == 0 else deeper(n - 1, [x])\ndeeper(3, 1)", "nests ever deeper"),
    ("pick([None, 1])", "None cannot be an option"),
    ("log([state.count.cost])", r"rules.TABLE\[row\].cost"),
]
WHEN_PLAYED = [
    (
        "items = [1]\nsame = items\nstate.queue = items\nstate.queue.pop()\nlog([len(same)])",
        "taken this list over",
    ),
    ("unit = Unit(1)\nplayer = Player(1, [unit])\nstate.champion = unit\nunit.wound()", "in two places"),
    (
        "state.seats[0].army.append(Unit(1))\nstate.champion = state.seats[0].army[0]\n"
        "pick([0, 1])\nstate.champion.wound()",
        "in two places",
    ),
    ("log([3 ** (state.count + 40 - 1) % 10])", r"exact only up to 2\*\*53"),
    ("log([1 << 70 + state.count])", "64 bits"),
    ("if state.count:\n    prize = 1\nlog([prize])", "'prize' is read before it is set"),
    ("pick([state.leader, 1])", "None cannot be an option"),
    ("def forever(n):\n    return 1 + forever(n + 1)\nlog([forever(0)])", "recursion"),
]


@pytest.mark.parametrize(("lines", "reason"), WHEN_DECLARED)
def test_it_is_refused_when_the_game_is_declared(lines, reason, tmp_path):
    with pytest.raises(FlowError, match=reason):
        oracle.game_of(oracle.playing(lines), tmp_path / "refused.py")


@pytest.mark.parametrize(
    "play_one", [oracle.uncompiled, pytest.param(oracle.compiled, marks=pytest.mark.release)]
)
@pytest.mark.parametrize(("lines", "reason"), WHEN_PLAYED)
def test_it_is_refused_when_it_is_played(lines, reason, play_one, tmp_path):
    game = oracle.game_of(oracle.playing(lines), tmp_path / "refused.py")
    with pytest.raises(Exception, match=reason):
        play_one(game, random.Random(0))


@pytest.mark.slow
def test_compiled_arithmetic_refuses_to_overflow(tmp_path):
    game = oracle.game_of(oracle.playing("log([(2**62 + pick([0, 1])) * 4 // 8])"), tmp_path / "large.py")
    with pytest.raises(Exception, match="64 bits"):
        oracle.compiled(game, random.Random(0))


def test_a_special_method_is_refused(tmp_path):
    above = "class Card(NamedTuple):\n    rank: int\n    def __lt__(self, other):\n        return True\n"
    with pytest.raises(FlowError, match="Card defines __lt__"):
        oracle.game_of(above + oracle.playing("min(Card(1), Card(2))"), tmp_path / "refused.py")


def test_every_fault_is_listed_at_once_with_its_line(tmp_path):
    above = """
import random
def late(state):
    return random.random() if state.turn > 900 else 0
"""
    lines = """
        late(state)
        state.cuont = 1
        try:
            log([1])
        except ValueError:
            pass
        log([missing])
    """
    path = tmp_path / "faulty.py"
    with pytest.raises(simkit.InputError) as refusal:
        simkit.start(oracle.game_of(above + oracle.playing(lines), path))
    message, written = str(refusal.value), [line.strip() for line in path.read_text().splitlines()]
    assert "4 things to change" in message
    for line, reason in [
        ("return random.random() if state.turn > 900 else 0", "All chance must come from simkit's streams"),
        ("state.cuont = 1", "Did you mean 'count'?"),
        ("try:", "cannot catch an error"),
        ("state.log.extend([missing])", "'missing' is not defined"),
    ]:
        assert f"faulty.py:{written.index(line) + 1}: {line}" in message
        assert reason in message
