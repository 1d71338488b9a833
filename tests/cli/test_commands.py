import inspect
import json
import os
import pty
import re
import signal
import subprocess
import sys

import pytest
from click.testing import CliRunner

import simkit
from simkit.cli.main import cli
from tests.helpers import python, timeless


def invoke(line):
    return CliRunner().invoke(cli, line.split(), catch_exceptions=False)


def test_help_loads_no_numpy():
    for command in ([], ["run"]):
        done = python("-X", "importtime", "-m", "simkit", *command, "--help")
        assert (done.returncode, "Usage: simkit" in done.stdout, "click" in done.stderr) == (0, True, True)
        assert "numpy" not in done.stderr


@pytest.mark.parametrize("name", cli.commands)
def test_each_command_has_a_function_with_the_same_arguments(name):
    flags = {parameter.name for parameter in cli.commands[name].params} - {"as_json", "is_watching"}
    assert flags == set(inspect.signature(getattr(simkit, name)).parameters)


def test_run_prints_seats_length_and_a_verdict():
    done = invoke("run wild-vikings --games 50k")
    assert done.exit_code == 0
    for expected in (
        "4 players, 50,000 games",
        "95% interval",
        "rolls on average",
        "Verdict: balanced",
        "Assumed: empty_ship",
    ):
        assert expected in done.stdout


def test_json_is_one_object_equal_to_the_python_result():
    printed = json.loads(
        invoke("run pig --games 1e3 --policy hold --policy random --set goal=30 --seed 2 --json").stdout
    )
    del printed["timing"]
    assert printed == timeless(
        simkit.run("pig", games=1000, policy=["hold", "random"], set={"goal": 30}, seed=2)
    )


@pytest.mark.parametrize(
    ("line", "rows", "key"),
    [
        ("list", "games", "game"),
        ("describe wild-vikings", "settings", "setting"),
        ("describe tic-tac-toe", "policies", "policy"),
        ("replay connect-four", "steps", "text"),
    ],
)
def test_every_command_answers_in_words_and_in_json(line, rows, key):
    printed = json.loads(invoke(f"{line} --json").stdout)
    assert (printed["format"], printed["complete"], type(printed["assumptions"])) == (1, True, list)
    words = invoke(line).stdout
    assert printed[rows] and [row[key] for row in printed[rows] if row[key] not in words] == []


@pytest.mark.parametrize(
    ("flags", "code"),
    [
        ("--require fair-seats --require length=56..58", 0),
        ("--require fair-seats --require length=..50", 3),
        ("--require fair-seats --games 50", 4),
        ("--require fair-seats --require length=..40 --games 50", 3),
    ],
)
def test_exit_codes_of_require(flags, code):
    assert invoke(f"run wild-vikings {flags}").exit_code == code


@pytest.mark.parametrize(
    "line",
    [
        "run chess",
        "run pig --policy best",
        "run pig --set goal=0",
        "run wild-vikings --set jewels=1",
        "describe pog",
        f"run pig --out {os.devnull}/x",
    ],
)
def test_bad_input_exits_2_with_one_message(line):
    done = invoke(line)
    assert (done.exit_code, done.stdout) == (2, "")
    assert done.stderr.startswith("Error: ")
    assert done.stderr.count("\n") == 1


def test_a_failed_search_exits_1():
    assert invoke("replay pig --find shared --games 100").exit_code == 1


def test_a_terminal_that_knows_only_ascii_gets_the_answer():
    done = python("-m", "simkit", "run", "pig", "--games", "100", PYTHONIOENCODING="ascii")
    assert (done.returncode, "Verdict" in done.stdout) == (0, True)


def interrupted(*flags, when):
    """Run with stderr on a terminal, and press Ctrl-C once the progress bar shows what `when` wants."""
    ours, theirs = pty.openpty()
    process = subprocess.Popen(
        [sys.executable, "-m", "simkit", "run", "pig", "--json", *flags],
        stdout=subprocess.PIPE,
        stderr=theirs,
        env=os.environ | {"TERM": "xterm"},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    os.close(theirs)
    try:
        shown = b""
        while not when(shown):
            shown += os.read(ours, 4096)
        process.send_signal(signal.SIGINT)
        return process.communicate(timeout=60)[0], process.returncode
    finally:
        process.kill()
        os.close(ours)


def test_ctrl_c_reports_the_games_finished_as_partial():
    printed, code = interrupted("--games", "1e12", when=lambda shown: re.search(rb"[1-9][\d,]* of ", shown))
    assert (code, json.loads(printed)["complete"]) == (130, False)


def test_ctrl_c_ends_a_game_that_would_take_hours():
    simkit.run("pig", policy="search:iterations=2", games=1)
    flags = ("--policy", "search:iterations=1e8", "--games", "2")
    assert interrupted(*flags, when=lambda shown: shown.count(b"0 of 2") > 30) == (b"", 130)
