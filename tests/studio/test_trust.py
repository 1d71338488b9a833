"""What the studio shows can be repeated, and what it stores outlives an edit."""

import random
import shlex
import shutil

import pytest

import simkit
from simkit import games, kit
from simkit.stepping.playthrough import Playthrough
from tests.helpers import ROOT
from tests.studio.test_server import Client


@pytest.fixture
def bazaar(tmp_path):
    """A copy of the game as a plug-in, and a studio that has it open."""
    folder = shutil.copytree(ROOT / "tests" / "bazaar", tmp_path / "bazaar")
    client = Client(tmp_path / "results", "bazaar", plugins=[folder])
    yield client, folder
    client.studio.close()


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def shares(side):
    return [side["seats"][f"Seat {seat}"]["value"] for seat in (1, 2)]


def options_in(command):
    words, options = shlex.split(command), {}
    for flag, value in zip(words[3::2], words[4::2], strict=True):
        options.setdefault(flag.removeprefix("--"), []).append(value)
    return {key: each[0] if key in ("players", "games") else each for key, each in options.items()}


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("policy", ["default", "learned:decisions=40000,learners=2"])
def test_the_command_and_the_exported_workbook_give_the_figures_of_the_page(bazaar, tmp_path, seed, policy):
    (client, folder), chance = bazaar, random.Random(seed)
    asked = {
        "policy": policy,
        "set": {"rounds": str(chance.randint(3, 8)), "wares.Rug.cost": str(chance.randint(0, 5))},
    }
    if seed % 2:
        sheet = (folder / "wares.csv").read_text() + f"Urn,{chance.randint(1, 4)},{chance.randint(2, 7)}\n"
        asked["upload"] = client.upload("wares.csv", sheet.encode()).json["upload"]
    now = client.what_if("bazaar", 400, **asked)
    variant, options = now["sides"][1], options_in(now["command"])
    assert simkit.run("bazaar", **options).seats["share"].tolist() == shares(variant)

    workbook = client.raw.post(f"{client.base}/api/games/bazaar/variant.xlsx", json=asked)
    (tmp_path / "variant.xlsx").write_bytes(workbook.data)
    again = simkit.run(
        "bazaar", plugin=folder, rules=tmp_path / "variant.xlsx", policy=policy, games=variant["games"]
    )
    assert again.seats["share"].tolist() == shares(variant)


def test_a_finished_what_if_has_the_intervals_and_the_verdict_of_its_command(bazaar):
    client, _ = bazaar
    now = client("games/bazaar/what-if", {"set": {"purse.seat2": "3"}})
    run = simkit.run("bazaar", **options_in(now["command"]))
    assert now["sides"][1]["reason"] == run.verdict_reason
    assert now["sides"][1]["seats"]["Seat 1"]["low"] == run.seats["share_low"][0]


def test_two_pages_each_keep_their_own_variant(bazaar):
    client, _ = bazaar
    works = [client.send("games/bazaar/what-if", {"set": {"rounds": rounds}}) for rounds in ("2", "3")]
    commands = [client.ended(each)["answer"]["command"] for each in works]
    assert "rounds=2" in commands[0] and "rounds=3" in commands[1]


def test_the_form_has_the_values_and_the_notes_of_a_workbook(bazaar, tmp_path):
    from openpyxl import load_workbook

    client, folder = bazaar
    simkit.export("bazaar", tmp_path / "mine.xlsx", plugin=folder, set="wares.Rug.cost=8")
    book = load_workbook(tmp_path / "mine.xlsx")
    book.create_sheet("Ideas").append(["name", "cost"])
    book.save(tmp_path / "mine.xlsx")
    upload = client.upload("mine.xlsx", (tmp_path / "mine.xlsx").read_bytes()).json["upload"]
    form = client(f"games/bazaar?upload={upload}")
    assert form["tables"][0]["rows"][0] == {"name": "Rug", "cost": 8, "worth": 3}
    assert "Ideas" in form["notes"][0]


def test_a_game_and_a_run_keep_their_sheets_and_settings_after_an_edit_and_a_restart(bazaar, tmp_path):
    client, folder = bazaar
    key = client("games/bazaar/playthroughs", {"seats": ["person", "default"]})["id"]
    ended = client.finish(key)
    simkit.run("bazaar", plugin=folder, games=50, out=tmp_path / "results" / "mine")
    told = simkit.replay("bazaar", plugin=folder, index=7).to_dict()

    edit(folder / "wares.csv", "Rug,3,3", "Rug,3,30")
    edit(folder / "__init__.py", "kit.setting(6,", "kit.setting(2,")
    restarted = Client(tmp_path / "results", "bazaar", plugins=[folder])
    assert restarted(f"playthroughs/{key}/open", {}) == ended
    of_the_run = restarted("result/game", {"name": "mine", "index": "7"})["id"]
    assert restarted(f"playthroughs/{of_the_run}?moment=999")["scores"] == [
        seat["score"] for seat in told["seats"]
    ]


def test_after_an_edit_of_the_code_a_finished_game_keeps_its_ending_and_a_runs_game_is_refused(
    bazaar, tmp_path
):
    client, folder = bazaar
    key = client("games/bazaar/playthroughs", {"seats": ["person", "default"]})["id"]
    ended = client.finish(key)
    simkit.run("bazaar", plugin=folder, games=50, out=tmp_path / "results" / "mine")
    edit(folder / "__init__.py", "me.coins += 3", "me.coins += 2")
    client("files")
    now = client(f"playthroughs/{key}/open", {})
    assert (now["scores"], now["log"]) == (ended["scores"], ended["log"])
    assert "has been edited" in now["note"]
    assert "has been edited" in client.failure("result/game", {"name": "mine", "index": "7"})


def test_the_note_of_an_edit_does_not_hide_that_of_a_leak(bazaar, monkeypatch):
    client, folder = bazaar
    key = client("games/bazaar/playthroughs", {"seats": ["person", "default"]})["id"]
    edit(folder / "__init__.py", "me.coins += 3", "me.coins += 2")
    client("files")
    monkeypatch.setattr(Playthrough, "warning", lambda self: "The log leaves out some lines.")
    note = client(f"playthroughs/{key}/open", {})["note"]
    assert "follows the new code" in note
    assert "leaves out some lines" in note


def test_the_log_of_playtests_tells_versions_apart_and_the_current_one_is_judged(bazaar):
    client, folder = bazaar

    def play():
        client.finish(client("games/bazaar/playthroughs", {"seats": ["person", "default"]})["id"])

    play()
    edit(folder / "wares.csv", "Rug,3,3", "Rug,3,4")
    client("files")
    play()
    client.finish(
        client("games/bazaar/playthroughs", {"seats": ["person", "default"], "set": {"rounds": 2}})["id"]
    )
    log = client("games/bazaar/playtests.csv")
    assert log.count("as given") == 1
    upload = client.upload("log.csv", log.encode()).json["upload"]
    said = " ".join(part.get("text", "") for part in client("games/bazaar/playtests", {"upload": upload}))
    assert "1 real game" in said and "not of version as given" in said


def test_playtests_takes_the_number_of_players_from_the_page(bazaar):
    client, _ = bazaar
    upload = client.upload("log.csv", b"length\n18\n18\n").json["upload"]
    pages = [
        str(client("games/bazaar/playtests", {"upload": upload, "players": players})) for players in (2, 3)
    ]
    assert ["The real games differ" in each for each in pages] == [True, False]


def test_the_page_recovers_when_a_missing_file_appears_or_the_game_is_renamed(bazaar):
    client, folder = bazaar
    edit(folder / "__init__.py", "LOCK, KEY = 3, 4", "from locks import KEY, LOCK")
    assert "locks" in client("files")["fault"]
    (folder / "locks.py").write_text("LOCK, KEY = 3, 4\n")
    assert client("files")["fault"] is None
    edit(folder / "__init__.py", 'name="bazaar"', 'name="souk"')
    client = Client(folder.parent / "results", "souk", plugins=[folder])
    edit(folder / "__init__.py", 'name="souk"', 'name="market-day"')
    now = client("files")
    assert (now["fault"], now["games"][0]) == (None, "market-day")


def test_nothing_of_a_hand_is_sent_until_its_owner_has_taken_over(tmp_path):
    client = Client(tmp_path)
    key = client("games/casket/playthroughs", {"seats": ["person"] * games.load("casket").players[0]})["id"]
    path, holder = f"playthroughs/{key}", None
    for _ in range(12):
        now = client(path)
        if "hand_over" in now:
            assert set(now) == {"id", "is_live", "moment", "last_moment", "hand_over"}
            assert "not taken over" in client(f"{path}/hint", status=400)["error"]
            assert "not legal" in client(f"{path}/move", {"moment": now["moment"], "choice": 0}, 400)["error"]
            holder = now["hand_over"]
            now = client(f"{path}/take-over", {"moment": now["moment"]})
        assert now["seat"] == holder
        after = client(f"{path}/move", {"moment": now["moment"], "choice": len(now["moves"]) - 1})
        assert after.get("seat", holder) == holder
    assert holder is not None


def test_a_win_on_a_tie_break_is_explained_and_a_long_log_is_whole(tmp_path):
    class State(kit.GameState):
        steps: int

    class Action(kit.Kinds):
        STEP = kit.kind("{seat} steps")
        HOP = kit.kind("{seat} hops")

    def play(state, rules, ctx):
        for seat in kit.turns(state):
            kit.ask_move(seat, Action.STEP, Action.HOP)
            if state.turn == 400:
                return

    def five(state, rules, seat):
        return 5

    def later(state, rules, seat):
        return seat

    parts = {
        "state": State,
        "actions": Action,
        "play": play,
        "score": five,
        "winners": kit.highest(five, later),
    }
    client = Client(tmp_path, kit.Game(name="level", title="Level", help="", players=(2, 2), **parts))
    key = client("games/level/playthroughs", {"seats": ["random", "random"]})["id"]
    now = client(f"playthroughs/{key}?moment=999")
    assert (
        now["ending"] == "Seat 2 wins. Seats 1 and 2 are level on 5 points, so the rules' tie-break decides."
    )
    assert len(now["log"]) == 400
