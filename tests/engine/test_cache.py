import os
import shutil
import time
from types import ModuleType

import numpy as np
import pytest

from simkit.engine import cache
from simkit.engine.graph import Graph
from tests.helpers import ROOT, python

PRIZES = """
BONUS = {bonus}

def prize(seat):
    return {prize} + BONUS
"""
GAME = """
import prizes
import simkit
from simkit.kit import Game, GameState, Kinds, Policy, amount_of, kind, move_of

class State(GameState):
    taken: int

class Action(Kinds):
    TAKE = kind("")

def legal(state, rules, moves):
    for amount in range(3):
        moves.append(move_of(Action.TAKE, 0, amount))

def apply(state, rules, move, ctx):
    state.taken, state.over = amount_of(move), True

game = Game(
    name="edited", title="Edited", help="", players=(1, 1), state=State, actions=Action,
    setup=lambda state, rules, ctx: None, legal=legal, apply=apply,
    score=lambda state, rules, seat: prizes.prize(seat) + state.taken,
    policies=(
        Policy("default", "", lambda state, rules, moves, me: moves[{takes}]),
        Policy("other", "", lambda state, rules, moves, me: moves[2]),
    ),
)
import sys
print(simkit.run(game, games=5, policy=sys.argv[1]).to_dict()["seats"][0]["mean_score"])
"""


def test_edits_always_take_effect_and_nothing_else_compiles(tmp_path):
    def run(bonus=100, prize=10, takes=0, policy="default"):
        (tmp_path / "prizes.py").write_text(PRIZES.format(bonus=bonus, prize=prize))
        (tmp_path / "game.py").write_text(GAME.format(takes=takes))
        done = python("-B", "game.py", policy, cwd=tmp_path, SIMKIT_CACHE_DIR=str(tmp_path / "cache"))
        assert done.returncode == 0, done.stderr
        return float(done.stdout), "Compiling" in done.stderr

    assert run() == (110, True)
    assert run() == (110, False)
    assert run(policy="other") == (112, True)  # a policy is compiled when it is first seated
    assert run(policy="other") == (112, False)
    assert run(prize=20) == (120, True)  # a callee in another file
    assert run(bonus=200) == (210, True)  # a global that only the callee reads
    assert run(takes=1) == (111, True)  # a policy
    assert run() == (110, False)
    for damaged in (tmp_path / "cache").rglob("*.nb?"):
        damaged.write_bytes(damaged.read_bytes()[:50])
    assert run() == (110, True)


def test_pruning_keeps_the_newest_helpers_that_fit(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "KEPT_PART_BYTES", 25)
    for age, name in enumerate(("new.nbp", "older.nbp", "oldest.nbp", "notes.txt")):
        (tmp_path / name).write_bytes(bytes(10))
        os.utime(tmp_path / name, (time.time() - age,) * 2)
    cache.prune_parts(tmp_path)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["new.nbp", "notes.txt", "older.nbp"]


def fingerprint(source, **values):
    module = ModuleType("made")
    vars(module).update(values)
    exec(source, vars(module))
    return Graph({}, lambda _: None, lambda twin, _: twin, "").fingerprint(module.f)


@pytest.mark.parametrize(
    ("source", "one", "other"),
    [
        ("def f(): return X", 1, 1.0),
        ("def f(): return X[0]", (1, 2), (1, 3)),
        ("def f(): return X[0]", np.zeros(5000), np.eye(1, 5000, 2500)[0]),
        ("def f(a=X): return a", 1, 2),
        ("def f(): return g()\ndef g(a=X): return a", 1, 2),
        ("def make(x):\n def f(): return x\n return f\nf = make(X)", 1, 2),
        ("class K:\n A = X\ndef f(): return K.A", 1, 2),
        ("def f(n): return g(n)\ndef g(n): return f(n - X)", 1, 2),
    ],
)
def test_the_fingerprint_follows_every_kind_of_constant(source, one, other):
    assert fingerprint(source, X=one) == fingerprint(source, X=one) != fingerprint(source, X=other)


def test_an_unwritable_cache_falls_back_to_a_private_one(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("SIMKIT_CACHE_DIR", str(tmp_path / "file" / "cache"))
    with cache.locked_folder("a" * 32) as folder:
        assert folder.is_dir()
        assert not folder.is_relative_to(tmp_path)
        assert folder.parent.stat().st_mode & 0o077 == 0


def test_pruning_removes_only_our_own_stale_folders(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "KEPT_FOLDERS", 2)
    for name, days in {"a" * 32: 0, "b" * 32: 1, "c" * 32: 2, "d" * 32: 99, "notes": 99}.items():
        (tmp_path / name).mkdir()
        os.utime(tmp_path / name, (time.time() - days * 86_400,) * 2)
    cache.prune(tmp_path)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a" * 32, "b" * 32, "notes"]


def test_a_new_folder_has_the_cache_pruned_unless_that_was_done_a_moment_ago(tmp_path, monkeypatch):
    monkeypatch.setenv("SIMKIT_CACHE_DIR", str(tmp_path))

    def is_pruned_by(letter):
        stale = cache.root() / ("0" * 32)
        stale.mkdir(exist_ok=True)
        os.utime(stale, (0, 0))
        with cache.locked_folder(letter * 32):
            pass
        return not stale.exists()

    assert is_pruned_by("a")
    assert not is_pruned_by("b")
    os.utime(cache.root() / "last-pruned", (time.time() - 3600,) * 2)
    assert is_pruned_by("c")


def test_two_installations_share_a_cache_without_wiping_each_others_code(tmp_path):
    shutil.copytree(ROOT / "simkit", tmp_path / "second" / "simkit")
    (tmp_path / "prizes.py").write_text(PRIZES.format(bonus=0, prize=1))
    (tmp_path / "game.py").write_text(GAME.format(takes=0))

    def compiles(installed):
        shared = str(tmp_path / "cache")
        done = python(
            "-B", "game.py", "random", cwd=tmp_path, SIMKIT_CACHE_DIR=shared, PYTHONPATH=str(installed)
        )
        assert done.returncode == 0, done.stderr
        return "Compiling" in done.stderr

    assert [compiles(each) for each in (ROOT, tmp_path / "second") * 2] == [True, True, False, False]
