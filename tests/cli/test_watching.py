"""`simkit run --watch`."""

import re
import shutil
import sys
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

import simkit
from simkit.cli import watching
from simkit.cli.main import cli
from simkit.inputs.watching import WatchedFiles
from tests.helpers import ROOT
from tests.studio.test_trust import edit


@pytest.fixture
def bazaar(tmp_path):
    return shutil.copytree(ROOT / "tests" / "bazaar", tmp_path / "bazaar")


def watched(monkeypatch, arguments, saves):
    """What it prints before each wait. The user saves once in each, and at last presses Ctrl-C."""
    steps = iter([step for save in saves for step in (save, None)])

    def sleep(seconds):
        step = next(steps, KeyboardInterrupt)
        if step is KeyboardInterrupt:
            raise step
        if step:
            edit(*step)

    monkeypatch.setattr(watching, "time", SimpleNamespace(sleep=sleep))
    monkeypatch.setattr(watching, "end_at_once", lambda: sys.exit(130))
    result = CliRunner().invoke(cli, ["run", *arguments, "--watch"], catch_exceptions=False)
    assert result.exit_code == 130
    return result.output.split("Waiting for a save.")[:-1]


def test_each_save_is_answered_with_what_it_did_and_a_mistake_waits_for_the_next(bazaar, monkeypatch):
    code, sheet = bazaar / "__init__.py", bazaar / "wares.csv"
    first, of_a_cell, of_a_slip, of_the_mend, of_a_comment = watched(
        monkeypatch,
        ["bazaar", "--plugin", str(bazaar), "--games", "2000"],
        [
            (sheet, "Rug,3,3", "Rug,3,30"),
            (code, "me.coins += 3", "me.coins += = 2"),
            (code, "me.coins += = 2", "me.coins += 1"),
            (code, "me.coins += 1", "me.coins += 1  # one"),
        ],
    )
    assert "Since the last result" not in first
    assert re.search(r"changed +wares.Rug.worth +3 +30", of_a_cell) and "code of the rules" not in of_a_cell
    assert "Error: --plugin" in of_a_slip and "__init__.py:" in of_a_slip
    assert "The code of the rules has changed." in of_the_mend and "wares.Rug" not in of_the_mend
    assert re.search(r"bought.Rug .* down\n", of_the_mend)
    share = simkit.run("bazaar", plugin=bazaar, games=2000).seats["share"][0]
    assert re.search(rf"Seat 1's share .*±\S+ +{100 * share:.1f}% ±", of_the_mend)
    assert "Every figure is as it was." in of_a_comment and "code of the rules" not in of_a_comment


def test_an_edit_to_a_bot_is_named_and_so_are_the_points_that_it_loses(bazaar, monkeypatch):
    _, after = watched(
        monkeypatch,
        ["bazaar", "--plugin", str(bazaar), "--games", "2000"],
        [(bazaar / "__init__.py", "return wanted if", "return Action.PASS if")],
    )
    assert "The code of `default` has changed." in after and "code of the rules" not in after
    assert re.search(r"Seat 1's mean points .* down\n", after)


def test_a_file_of_settings_is_watched_and_a_new_verdict_is_told(tmp_path, monkeypatch):
    rules = tmp_path / "rules.toml"
    rules.write_text("hand_size.seat1 = 6\n")
    _, after = watched(
        monkeypatch, ["wild-vikings", "--rules", str(rules), "--games", "100000"], [(rules, "= 6", "= 20")]
    )
    assert re.search(r"Seat 1's share .* up\n", after)
    assert "The verdict on the seats was balanced, and is now imbalanced." in after


def test_a_save_while_the_files_are_being_read_is_not_missed(tmp_path):
    rules = tmp_path / "rules.toml"
    rules.write_text("a = 1\n")
    files = WatchedFiles([], [str(rules)])
    with files.being_read():
        rules.write_text("a = 22\n")
    assert files.have_changed
    with files.being_read():
        pass
    assert not files.have_changed


@pytest.mark.parametrize(
    ("flags", "message"),
    [([], "needs a file to watch"), (["--json"], "neither --json"), (["--out", "saved"], "nor --out")],
)
def test_what_cannot_be_watched_is_refused(flags, message):
    result = CliRunner().invoke(cli, ["run", "pig", "--watch", *flags])
    assert result.exit_code == 2 and message in result.output


def test_after_an_edit_to_the_code_a_long_run_gives_early_figures_and_no_early_verdict(bazaar, monkeypatch):
    first, after = watched(
        monkeypatch,
        ["bazaar", "--plugin", str(bazaar), "--games", "30000"],
        [(bazaar / "__init__.py", "me.coins += 3", "me.coins += 1")],
    )
    early, _, whole = after.partition("30,000 games")
    assert "So far" not in first and "So far, from the first 2,000 games" in early
    share = simkit.run("bazaar", plugin=bazaar, games=2000).seats["share"][0]
    assert re.search(rf"Seat 1's share .*±\S+ +{100 * share:.1f}% ±", early)
    assert "erdict" not in early and "Verdict" in whole and "Since the last result" in whole
