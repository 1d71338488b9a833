"""Random rules must ask and do what the same source does when Python runs it untouched."""

import pytest

from tests.translation import oracle, programs

SEEDS = range(4)
pytestmark = pytest.mark.filterwarnings("ignore::SyntaxWarning")


def assert_alike(number, play_one, folder, size=14):
    source = programs.program(number, size)
    game = oracle.game_of(source, folder / f"random_{number}.py")
    expected = oracle.by_python(source, SEEDS)
    for wanted, got in zip(expected, oracle.outcomes_of(play_one, game, SEEDS), strict=True):
        assert isinstance(got, Exception) if isinstance(wanted, Exception) else got == wanted


@pytest.mark.parametrize("number", range(20))
def test_translated_rules_do_what_python_does(number, tmp_path):
    assert_alike(number, oracle.uncompiled, tmp_path)


@pytest.mark.slow
def test_compiled_rules_do_what_python_does(tmp_path):
    assert_alike(20, oracle.compiled, tmp_path)


def test_the_programs_ask_and_differ():
    outcomes = [each for number in range(20) for each in oracle.by_python(programs.program(number), SEEDS)]
    played = [each for each in outcomes if not isinstance(each, Exception)]
    assert sum(len(asked) > 0 for asked, _ in played) > 40
    assert len({tuple(log) for _, log in played}) > 40


@pytest.mark.release
@pytest.mark.parametrize("first", range(100, 2100, 100))
def test_many_translated_rules_do_what_python_does(first, tmp_path):
    for number in range(first, first + 100):
        assert_alike(number, oracle.uncompiled, tmp_path)


@pytest.mark.release
@pytest.mark.parametrize("number", range(21, 61))
def test_many_compiled_rules_do_what_python_does(number, tmp_path):
    assert_alike(number, oracle.compiled, tmp_path, size=24)
