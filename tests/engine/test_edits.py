"""After an edit, as little as possible is compiled again, and the code is still that of the new source."""

import runpy
import subprocess
import sys

import pytest
from numba.core import event

import simkit
from simkit import games
from simkit.engine import blame, sites
from simkit.engine.build import Build, Mode
from simkit.engine.conformance import first_look
from simkit.engine.identity import game_code, policy_code
from simkit.engine.native import compiler, optimising
from simkit.inputs.plugins import Catalogue

CHAIN = """
def leaf(a, b=2):
    return 10 * a + b

def other(a, b=2):
    return a - b

def caller(n):
    if n < 0:
        return 0
    return leaf(a=n) * 1000 + other(n)

def top(n):
    return int(2 * caller(n))

def entry(n):
    return top(n)
"""


@pytest.fixture
def compile_anew(tmp_path, monkeypatch):
    """As a new process would. Gives the source's names, its build, its entry and the helpers it compiled."""
    monkeypatch.setenv("SIMKIT_CACHE_DIR", str(tmp_path / "cache"))

    monkeypatch.setattr(sites.TRAIL, "sites", [])

    def compiled(source, drafts=True):
        monkeypatch.setattr(compiler, "_HELPERS", {})
        monkeypatch.setattr("simkit.engine.build._LOADED", {})
        (tmp_path / "chain.py").write_text(source)
        names = runpy.run_path(str(tmp_path / "chain.py"))
        build = Build(games.load("pig"), Mode.GUARDED, drafts=drafts)
        with event.install_recorder("numba:compile") as recorder:
            call = build.code(names["entry"], [int], int).call
        functions = {each.data["dispatcher"].py_func.__name__ for _, each in recorder.buffer}
        return names, build, call, functions & names.keys() - {"entry"}

    assert compiled(CHAIN)[-1] == {"leaf", "other", "caller", "top"}
    return compiled


@pytest.mark.parametrize("drafts", [True, False])
@pytest.mark.parametrize(
    ("old", "new", "compiled_again"),
    [
        ("10 * a", "20 * a", {"leaf"}),
        ("* 1000", "* 500", {"caller"}),
        ("10 * a", "0.25 * a", {"leaf", "caller", "top"}),  # it gives another type
        ("leaf(a, b=2)", "leaf(a, b=3)", {"leaf", "caller"}),
        ("def other(a, b=2)", "def other(b, a=2)", {"other", "caller"}),
        ("a - b", "10 * a + b", {"other"}),
        ("def other(a, b=2):\n    return a - b", "other = leaf", {"caller"}),
        (
            "    return a - b",
            "    if a > 0:\n        return caller(a - 1)\n    return b",
            {"other", "caller"},
        ),
    ],
)
def test_an_edit_compiles_what_it_must_and_no_more(compile_anew, old, new, compiled_again, drafts):
    assert old in CHAIN
    names, _, call, compiled = compile_anew(CHAIN.replace(old, new), drafts)
    assert call(7) == names["entry"](7)
    assert compiled == compiled_again


def test_undoing_an_edit_compiles_no_helper(compile_anew):
    compile_anew(CHAIN.replace("10 * a", "20 * a"))
    names, _, call, compiled = compile_anew(CHAIN, drafts=False)
    assert (call(7), compiled) == (names["entry"](7), set())


def test_callees_of_one_name_may_be_alike_and_then_part_or_change_places(compile_anew):
    source = CHAIN.replace("def caller", "leaf, other = (lambda a: {} * a), (lambda a: {} * a)\n\ndef caller")
    for factors in ((2, 2), (3, 2), (2, 3), (3, 3), (3, 4)):
        names, _, call, _ = compile_anew(source.format(*factors))
        assert call(7) == names["entry"](7)


def test_a_draft_never_calls_the_optimised_form_of_a_helper(compile_anew):
    """The optimiser drops an argument that is not used, from a function that is too long to inline."""
    steps = "".join(f"    a = (a ^ a >> {shift}) % 1009 * 7\n" for shift in range(1, 60))
    long = f"@not_inlined\ndef other(unused, a):\n{steps}    return a"
    source = "from simkit.kit import not_inlined" + CHAIN.replace(
        "def other(a, b=2):\n    return a - b", long
    )
    source = source.replace("other(n)", "other(1, n) + other(2, n + 1)")
    for factor, drafts in enumerate([False, True, False, True]):
        names, _, call, _ = compile_anew(source.replace("10 * a", f"{factor} * a"), drafts)
        assert call(7) == names["entry"](7)


def test_an_error_in_a_draft_carries_a_value(compile_anew):
    source = CHAIN.replace("    return a - b", "    if a:\n        raise ValueError(a)\n    return b")
    for _ in range(2):
        with pytest.raises(ValueError, match=r"^7$"):
            compile_anew(source)[2](7)


def test_an_error_names_the_lines_of_callers_that_were_not_compiled_again(compile_anew):
    _, build, call, compiled = compile_anew("\n" + CHAIN.replace("10 * a", "10 // a"))
    with pytest.raises(ZeroDivisionError) as caught:
        call(0)
    assert compiled == {"leaf"}
    assert [line.number for line in blame.lines_behind(caught.value, build)][:3] == [4, 12, 15]


PLUGIN = """
from enum import IntEnum
from simkit import kit

class Card(IntEnum):
    LOW = 0
    HIGH = 1

class State(kit.GameState):
    deck: kit.Zone = kit.zone(Card, seen_by="nobody")
    hands: kit.Array[kit.Zone] = kit.zone(Card, seen_by="owner", per="seat")
    total: int

class Action(kit.Kinds):
    GUESS = kit.kind("{seat} guesses {item}", item=Card)

def play(state, rules, ctx):
    for card in Card:
        kit.add_cards(card, state.deck)
    kit.draw_cards(ctx, state.deck, state.hands[1])
    state.total = 1 + kit.ask(0, Action.GUESS, Card)

def invariants(state, rules):
    assert state.total < 5, "the total stays small"

def guess(state, rules, moves, me):
    return moves[state.total > 0]

GAME = kit.Game(
    name="guess", title="Guess", help="", players=(2, 2), state=State, actions=Action, play=play,
    score=lambda state, rules, seat: state.total, invariants=invariants,
    policies=(kit.Policy("default", "", guess),),
)
"""


def test_the_first_checks_of_an_edit_run_compiled_and_find_the_same_faults(tmp_path, monkeypatch):
    in_python = []
    usual = first_look.BudgetedBuild
    monkeypatch.setattr(first_look, "BudgetedBuild", lambda game: in_python.append(game) or usual(game))
    monkeypatch.setenv("SIMKIT_CACHE_DIR", str(tmp_path / "cache"))

    def mean_score(source):
        in_python.clear()
        (tmp_path / "guess.py").write_text(source)
        result = simkit.run("guess", plugin=tmp_path / "guess.py", games=10)
        return result.to_dict()["seats"][0]["mean_score"]

    assert mean_score(PLUGIN) == 1
    assert in_python
    edited = PLUGIN.replace("= 1 +", "= 2 +")
    assert mean_score(edited) == 2
    assert not in_python
    with pytest.raises(simkit.RunError, match="the total stays small"):
        mean_score(PLUGIN.replace("= 1 +", "= 5 +"))
    with pytest.raises(simkit.RunError, match="policy 'default' peeks"):
        mean_score(edited.replace("state.total > 0", "Card.HIGH in state.hands[1]"))


@pytest.mark.parametrize("example", ["charter", "gauntlet", "fenland", "floodwatch", "casket"])
def test_rules_that_are_read_again_are_the_same_code(example, tmp_path, monkeypatch):
    """Or `--watch` would compile them again, a notebook would train again, and a checkpoint be refused."""
    monkeypatch.chdir(tmp_path)
    subprocess.run([sys.executable, "-m", "simkit", "new", "copy", "--from", example], check=True)

    def code():
        game = Catalogue([tmp_path / "copy"]).game("copy")
        build = Build(game, Mode.GUARDED)
        return [*game_code(build), *(policy_code(policy, build) for policy in game.policies)]

    assert code() == code()


def test_large_rules_are_optimised_once_for_the_loop_and_a_search(tmp_path, monkeypatch):
    monkeypatch.setenv("SIMKIT_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setattr("simkit.kit.lowering.machine._MOST_BLOCKS_INLINED", 0)
    monkeypatch.setattr("simkit.engine.build._LOADED", {})
    with_the_rules, usual = [], optimising.optimise

    def optimise(module, codegen):
        defined = [each.name for each in module.functions if not each.is_declaration]
        with_the_rules.append(any("apply_" in name for name in defined))
        usual(module, codegen)

    def mean_score(source):
        (tmp_path / "guess.py").write_text(source)
        with_the_rules.clear()
        # With a second thread, another process would race this one to compile the policies.
        result = simkit.run(
            "guess", plugin=tmp_path / "guess.py", games=10, policy="search:iterations=20", threads=1
        )
        return result.to_dict()["seats"][0]["mean_score"]

    monkeypatch.setattr(optimising, "optimise", optimise)
    source = PLUGIN.replace("state.total, invariants", "(state.total - 4) * (seat == 0), invariants")
    source = source.replace("= 1 +", "= 4 +").replace("< 5", "< 9")
    assert mean_score(source) == 1  # which it gets only by guessing high
    assert (len(with_the_rules), sum(with_the_rules)) == (4, 1)  # they, the loop, a search and its rollouts

    (stored,) = (tmp_path / "cache").rglob("code.nbo")
    assert mean_score(source.replace("- 4)", "- 2 - state.players)")) == 1
    assert with_the_rules == [False, False]
    stored.write_bytes(stored.read_bytes()[:50])
    assert mean_score(source.replace("- 4)", "- 2 * state.players)")) == 1
    assert sum(with_the_rules) == 1
