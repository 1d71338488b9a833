import errno
from itertools import count
from pathlib import Path

import pytest

import simkit
from simkit.runner.folder import SUMMARY, open_folder

NAMES = (SUMMARY, "a.csv", "b.csv")


def publish(path, text, names=NAMES):
    with open_folder(path, names) as folder:
        for name in names:
            (folder.staging / name).write_text(text)
        folder.publish()


def contents(path):
    return {file.name: file.read_text() for file in path.iterdir() if file.is_file()}


def test_a_new_result_replaces_all_of_the_old_one_and_nothing_else(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    publish(tmp_path, "old")
    publish(tmp_path, "new", NAMES[:2])
    assert contents(tmp_path) == {"notes.txt": "mine", SUMMARY: "new", "a.csv": "new"}


def test_a_users_file_of_the_same_name_is_never_replaced(tmp_path):
    (tmp_path / "b.csv").write_text("mine")
    with pytest.raises(simkit.InputError, match="simkit did not write"):
        publish(tmp_path, "new")
    assert contents(tmp_path) == {"b.csv": "mine"}


def test_a_full_disk_spoils_nothing(tmp_path):
    publish(tmp_path, "old")
    with pytest.raises(simkit.RunError, match="No space left"), open_folder(tmp_path, NAMES) as folder:
        (folder.staging / "a.csv").write_text("new")
        raise OSError(errno.ENOSPC, "No space left on device")
    assert contents(tmp_path) == dict.fromkeys(NAMES, "old")


class KilledError(BaseException):
    pass


@pytest.mark.parametrize("step", range(7))
def test_dying_at_any_step_never_mixes_two_results_and_the_next_run_finishes_the_job(
    tmp_path, monkeypatch, step
):
    publish(tmp_path, "old")
    steps = count()

    def mortal(method):
        def call(*arguments, **options):
            is_a_step = arguments[0].name != "lock" and not arguments[0].name.startswith(".simkit-")
            if is_a_step and next(steps) == step:
                raise KilledError
            return method(*arguments, **options)

        return call

    with monkeypatch.context() as patch, pytest.raises(KilledError):
        patch.setattr(Path, "replace", mortal(Path.replace))
        patch.setattr(Path, "unlink", mortal(Path.unlink))
        publish(tmp_path, "new")
    left = contents(tmp_path)
    assert len(set(left.values())) <= 1
    assert SUMMARY not in left or set(left) == set(NAMES)
    with open_folder(tmp_path, NAMES):
        assert contents(tmp_path) == dict.fromkeys(NAMES, "new")


def test_two_runs_cannot_share_a_folder(tmp_path):
    with open_folder(tmp_path, NAMES) as first:
        with pytest.raises(simkit.InputError, match="in use by another run"):
            publish(tmp_path, "second")
        assert first.staging.is_dir()


@pytest.mark.parametrize(
    ("name", "message"),
    [("file", "must be a folder"), ("file/below", "cannot write"), ("x" * 300, "cannot write")],
)
def test_an_unwritable_folder_is_bad_input(tmp_path, name, message):
    (tmp_path / "file").touch()
    with pytest.raises(simkit.InputError, match=message):
        publish(tmp_path / name, "")


def test_a_saved_file_that_the_user_has_edited_is_never_replaced_or_removed(tmp_path):
    publish(tmp_path, "old")
    (tmp_path / "b.csv").write_text("odd")
    with pytest.raises(simkit.InputError, match="was edited"):
        publish(tmp_path, "new", NAMES[:2])
    assert contents(tmp_path) == {SUMMARY: "old", "a.csv": "old", "b.csv": "odd"}
