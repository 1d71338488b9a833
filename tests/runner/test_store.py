import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

import simkit
from tests.helpers import timeless
from tests.toys import LOTTERY


@pytest.fixture
def run(tmp_path, no_figures):
    return lambda game=LOTTERY, command=simkit.run, **more: command(
        game, **{"games": 1000, "out": tmp_path} | more
    )


def resumed(result):
    return result.to_dict()["timing"]["games_resumed"]


def test_only_the_extra_games_are_played(run, monkeypatch):
    monkeypatch.setattr("simkit.runner.checkpoints.SAVE_SECONDS", 10**6)  # so each run is saved in one piece
    results = [run(games=games) for games in (1000, 1000, 3000, 500, 3000)]
    assert list(map(resumed, results)) == [0, 1000, 1000, 0, 3000]
    assert [timeless(each) for each in results] == [
        timeless(run(games=each.games, out=None)) for each in results
    ]


@pytest.mark.parametrize(
    ("command", "arguments"),
    [
        (simkit.run, {"precision": 2, "games": None}),
        (simkit.compare, {"change": "tied=0.3"}),
        (simkit.sweep, {"vary": "sides=2..4"}),
    ],
)
def test_every_command_resumes_to_the_same_result(run, command, arguments):
    first, again = (run(command=command, **arguments) for _ in range(2))
    assert (timeless(again), again.to_dict()["timing"]["seconds"]) == (timeless(first), 0)


@pytest.mark.parametrize(
    "change",
    [
        {"seed": 1},
        {"set": "sides=7"},
        {"set": "max_turns=5"},
        {"players": 3},
        {"policy": "random"},
        {"policy": "default:noise=0.5"},
        {"game": replace(LOTTERY, score=lambda state, rules, seat: 1)},
        {"game": replace(LOTTERY, metrics=LOTTERY.metrics[::-1])},
    ],
)
def test_a_change_never_reuses_old_games(run, change):
    run()
    assert resumed(run(**change)) == 0


def execute(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement).fetchall()


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: path.write_bytes(b"rubbish" * 999), "are damaged"),
        (lambda path: execute(path, "UPDATE blocks SET tally = substr(tally, 1, 50)"), "are damaged"),
        (lambda path: execute(path, "UPDATE blocks SET stop = stop - 1"), "are damaged"),
        (lambda path: execute(path, "PRAGMA user_version = 2"), "from a newer simkit"),
    ],
)
def test_a_store_that_cannot_be_trusted_is_refused_and_nothing_is_spoilt(run, tmp_path, spoil, message):
    saved, store = run(), tmp_path / ".simkit" / "checkpoints.sqlite"
    spoil(store)
    before = store.read_bytes()
    with pytest.raises(simkit.InputError, match=message):
        run()
    assert (store.read_bytes(), simkit.load(tmp_path).to_dict()) == (before, saved.to_dict())


def test_a_full_disk_gives_a_clear_error_and_spoils_nothing(run, tmp_path, monkeypatch):
    saved, connect = run(), sqlite3.connect

    def with_no_room(path):
        database = connect(path)
        database.execute("PRAGMA max_page_count = 1")
        return database

    with (
        monkeypatch.context() as patch,
        pytest.raises(simkit.RunError, match=r"could not save checkpoints.*full"),
    ):
        patch.setattr(sqlite3, "connect", with_no_room)
        run(seed=1, set="sides=100000")
    assert (simkit.load(tmp_path).to_dict(), resumed(run())) == (saved.to_dict(), 1000)
