"""What goes wrong on users' machines."""

import os
import tempfile
from pathlib import Path

import pytest

import simkit
from simkit import kit
from simkit.render.markdown import escaped
from tests.helpers import python, timeless
from tests.toys import LOTTERY

RUN = ("-m", "simkit", "run", "tic-tac-toe", "--policy", "random", "--games", "100")


def test_a_file_that_is_open_in_excel_costs_neither_the_old_result_nor_the_new(tmp_path, monkeypatch):
    old = simkit.run("pig", games=100, out=tmp_path)
    replace, unlink = Path.replace, Path.unlink

    def unless_open(call):
        def guarded(path, *more, **named):
            if path == tmp_path / "seats.csv":
                raise PermissionError(13, "in use by another process")
            return call(path, *more, **named)

        return guarded

    with (
        monkeypatch.context() as patch,
        pytest.raises(simkit.RunError, match=r"seats\.csv, which may be open"),
    ):
        patch.setattr(Path, "replace", unless_open(replace))
        patch.setattr(Path, "unlink", unless_open(unlink))
        simkit.run("pig", games=200, out=tmp_path)
    assert timeless(simkit.load(tmp_path)) == timeless(old)
    assert simkit.run("pig", games=200, out=tmp_path).to_dict()["timing"]["games_resumed"] == 200


def test_every_file_is_synced_before_it_takes_its_place_and_tempfile_probes_no_folder(tmp_path, monkeypatch):
    synced, fsync = set(), os.fsync
    monkeypatch.setattr(
        os, "fsync", lambda descriptor: (synced.add(os.fstat(descriptor).st_ino), fsync(descriptor))
    )
    monkeypatch.setattr(tempfile, "TemporaryFile", None)
    simkit.run("pig", games=100, out=tmp_path)
    assert {path.stat().st_ino for path in tmp_path.glob("*.*") if path.is_file()} <= synced


@pytest.mark.slow
def test_damaged_machine_code_in_the_cache_is_compiled_again(tmp_path):
    first = python(*RUN, SIMKIT_CACHE_DIR=str(tmp_path))
    for path in [*tmp_path.rglob("*.nbc"), *tmp_path.rglob("*.nbp")]:
        data = bytearray(path.read_bytes())
        data[len(data) // 20 : len(data) // 5] = b"\xcc" * (len(data) // 5 - len(data) // 20)
        path.write_bytes(data)
    again = python(*RUN, SIMKIT_CACHE_DIR=str(tmp_path))
    assert (again.returncode, "Compiling" in again.stderr) == (0, True)
    assert again.stdout.splitlines()[:8] == first.stdout.splitlines()[:8]


@pytest.mark.slow
@pytest.mark.parametrize(
    "words",
    [(*RUN[2:], "--out", "saved"), ("export", "pig", "-o", "saved.xlsx"), ("new", "saved")],
    ids=lambda words: words[0],
)
def test_a_write_that_fails_names_its_path_and_gives_no_traceback(words, tmp_path):
    limited = (
        "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (2048, 2048));"
        " from simkit.cli.main import main; main()"
    )
    done = python("-c", limited, *words, cwd=tmp_path, SIMKIT_CACHE_DIR=str(tmp_path / "cache"))
    assert done.returncode in (1, 2)
    assert "saved" in done.stderr and "Traceback" not in done.stderr and "Exception" not in done.stderr, (
        done.stderr
    )


def test_switching_numba_off_is_named_as_the_cause():
    done = python(*RUN, NUMBA_DISABLE_JIT="1")
    assert (done.returncode, done.stderr.startswith("Error: NUMBA_DISABLE_JIT is set")) == (1, True)


def late_fault(state, rules, moves, me):
    return moves[0] if kit.below(me.stream, 5000) else moves[len(moves)]


def uncompilable(state, rules, moves, me):
    return moves[int(str(0).zfill(2).encode())]


@pytest.mark.parametrize(
    ("choose", "error", "cause"),
    [
        (late_fault, simkit.RunError, "the policy 'mine' failed in game"),
        (uncompilable, simkit.InputError, "the policy 'mine' cannot be played"),
        # Numba gets a function as it stands if it has no source.
        (
            eval("lambda s, r, moves, me: max({0: moves[0]}.values(), key=abs)"),
            simkit.RunError,
            "'mine' does not compile",
        ),
    ],
)
def test_a_faulty_policy_is_blamed_and_not_the_game(choose, error, cause):
    with pytest.raises(error, match=cause):
        simkit.run("tic-tac-toe", policy=[kit.Policy("mine", "Fails.", choose), "random"], games=20_000)


def test_the_replay_of_an_endless_game_is_cut_short_on_the_page_only():
    told = simkit.replay(LOTTERY, policy="random", set=["endless=1", "max_turns=20000"])
    assert len(str(told).splitlines()) < 2200 < len(told.to_dict()["steps"])
    assert "lines are left out here" in str(told)


def test_backticks_in_names_stay_backticks_in_markdown():
    assert escaped("Ka`a and Ma`i, `x`") == r"Ka\`a and Ma\`i, \`x\`"
