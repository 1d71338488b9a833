"""The studio's routes, through Flask's own client."""

import io
import time
from dataclasses import replace

import pytest

import simkit
from simkit import kit
from simkit.web.server import Studio
from simkit.web.workshop import MAX_UPLOAD_BYTES, Workshop
from tests.bazaar import BAZAAR
from tests.helpers import ROOT


class Client:
    def __init__(self, folder, game=None, plugins=(), rules=()):
        workshop = Workshop(game, list(map(str, plugins)), list(map(str, rules)), folder)
        workshop.make_its_folder()
        self.studio = Studio(workshop)
        self.raw, self.base = self.studio.app.test_client(), f"/{self.studio.token}"

    def send(self, path, body=None, status=200):
        url = f"{self.base}/api/{path}"
        response = self.raw.get(url) if body is None else self.raw.post(url, json=body)
        assert response.status_code == status, response.text
        return response.json if response.is_json else response.text

    def __call__(self, path, body=None, status=200):
        """It waits for the end of any long work."""
        answer = self.send(path, body, status)
        return self.ended(answer)["answer"] if isinstance(answer, dict) and "work" in answer else answer

    def ended(self, work, state="done", until=lambda now: False):
        while work["state"] == "running" and not until(work):
            time.sleep(0.02)
            work = self.send(f"work/{work['work']}")
        assert work["state"] == state or until(work), work
        return work

    def failure(self, path, body):
        return self.ended(self.send(path, body), "failed")["message"]

    def upload(self, name, content):
        return self.raw.post(f"{self.base}/api/uploads", data={"file": (io.BytesIO(content), name)})

    def finish(self, key):
        now = self(f"playthroughs/{key}")
        while now["is_live"]:
            now = self(
                f"playthroughs/{key}/move",
                {"moment": now["moment"], "choice": self(f"playthroughs/{key}/hint")["choice"]},
            )
        return now

    def what_if(self, game, games, **body):
        """The figures, once they rest on so many games."""
        work = self.send(f"games/{game}/what-if", body)
        now = self.ended(
            work, until=lambda now: now["answer"] and now["answer"]["sides"][1]["games"] >= games
        )
        self.send(f"work/{work['work']}/cancel", {})
        return now["answer"]


@pytest.fixture
def client(tmp_path):
    made = Client(tmp_path / "results")
    yield made
    made.studio.close()


def test_a_request_needs_the_token_our_own_host_and_our_own_origin(client):
    url = f"{client.base}/api/files"
    assert client.raw.get(url, headers={"Origin": "http://localhost"}).status_code == 200
    refused = [
        client.raw.get("/"),
        client.raw.get("/wrong/api/files"),
        client.raw.get("/é/api/files"),
        client.raw.get(url, headers={"Host": "example.invalid"}),
        client.raw.get(url, headers={"Host": "localhost.example.invalid:80"}),
        client.raw.post(f"{client.base}/api/work/1/cancel", headers={"Origin": "http://localhost:9"}),
        client.raw.get(url, headers={"Origin": "null"}),
    ]
    assert [response.status_code for response in refused] == [403] * len(refused)


def test_it_reads_only_its_own_folder_and_takes_only_small_sheets(client, tmp_path):
    (tmp_path / "outside.png").write_text("private")
    (tmp_path / "results" / "link.png").symlink_to(tmp_path / "outside.png")
    for name in ("../outside.png", "%2e%2e/outside.png", "link.png"):
        assert "private" not in client.raw.get(f"{client.base}/files/{name}").text
    assert "no policy from a file" in client.failure(
        "games/pig/playthroughs", {"seats": ["person", f"@{tmp_path}"]}
    )
    assert "has no" in client("games/pig/what-if", {"upload": "../../../outside.png"}, 400)["error"]
    assert "only sheets" in client.upload("game.py", b"print()").json["error"]
    assert client.upload("cards.csv", bytes(MAX_UPLOAD_BYTES + 1)).status_code == 413
    assert client.upload("../../cards.csv", b"name").json["upload"].endswith("/cards.csv")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["outside.png", "results"]


def test_a_restart_loses_no_game_a_second_click_is_no_move_and_games_export_as_a_log(client, tmp_path):
    key = client("games/pig/playthroughs", {"seats": ["person", "hold"]})["id"]
    moved = client(f"playthroughs/{key}/move", {"moment": 0, "choice": 0})
    assert client(f"playthroughs/{key}/move", {"moment": 0, "choice": 0}) == moved
    restarted = Client(tmp_path / "results")
    assert restarted(f"playthroughs/{key}") == moved
    assert restarted(f"playthroughs/{key}/undo", {"moment": moved["moment"]})["moment"] == 0
    ended = restarted.finish(key)
    assert max(ended["scores"]) >= 100
    assert restarted(f"playthroughs/{key}/curve")[-1]["shares"] in ([1, 0], [0, 1])
    upload = restarted.upload("log.csv", restarted("games/pig/playtests.csv").encode()).json["upload"]
    assert "1 real game from log.csv" in restarted("games/pig/playtests", {"upload": upload})[0]["text"]


def test_no_response_changes_with_the_cards_that_a_person_cannot_see(client):
    key = client("games/charter/playthroughs", {"seats": ["person", "money"]})["id"]
    playthrough = client.studio.playthroughs._open[key][1]
    for number in range(25):
        before = [client(f"playthroughs/{key}{rest}") for rest in ("", "?seat=1&moment=0", "/hint")]
        true = playthrough.moments[-1]
        playthrough.moments[-1] = true._replace(position=true.position.redealt(0, number))
        assert [client(f"playthroughs/{key}{rest}") for rest in ("", "?seat=1&moment=0", "/hint")] == before
        playthrough.moments[-1] = true
        drawn = [line["text"] for line in before[0]["log"] if line["text"].startswith("Seat 2 draws")]
        assert all(line == "Seat 2 draws 5 cards." for line in drawn)
        client(f"playthroughs/{key}/move", {"moment": before[0]["moment"], "choice": before[2]["choice"]})
        if playthrough.position.over:
            break
    assert number > 5


def test_a_variant_has_the_figures_of_its_own_command(client):
    now = client.what_if("wild-vikings", 800, players=3, set={"hand_size.seat1": "20"})
    variant = now["sides"][1]
    run = simkit.run("wild-vikings", players=3, set="hand_size.seat1=20", games=variant["games"])
    assert [each["value"] for each in variant["seats"].values()] == run.seats["share"].tolist()
    assert (
        now["command"]
        == f"simkit run wild-vikings --players 3 --set hand_size.seat1=20 --games {variant['games']}"
    )
    assert (
        "must be a whole number"
        in client("games/wild-vikings/what-if", {"set": {"jewels": "x"}}, 400)["error"]
    )


def test_a_game_of_a_saved_run_is_the_one_that_replay_tells(client, tmp_path):
    arguments = {"policy": ["hold", "random"], "set": "goal=40", "seed": 4}
    simkit.run("pig", games=50, out=tmp_path / "results" / "mine", **arguments)
    assert [each["name"] for each in client("results")["results"]] == ["mine"]
    assert client("result?name=mine")["games"] == 50
    key = client("result/game", {"name": "mine", "index": "7"})["id"]
    told = simkit.replay("pig", index=7, **arguments).to_dict()
    assert client(f"playthroughs/{key}?moment=99999")["scores"] == [seat["score"] for seat in told["seats"]]


def test_a_saved_plug_in_is_read_again_and_a_fault_in_it_is_a_message(tmp_path):
    source = (ROOT / "tests" / "straight_pig.py").read_text()
    plugin = tmp_path / "mine.py"
    plugin.write_text(source)
    client = Client(tmp_path / "results", plugins=[plugin])
    first = client("files")
    plugin.write_text(source + "\n1 / 0\n")
    assert "ZeroDivisionError" in client("files")["fault"]
    plugin.write_text(source + "\n")
    assert client("files")["fault"] is None
    assert client("files")["stamp"] != first["stamp"]


def test_a_crash_in_a_users_game_is_a_message_and_the_server_lives_on(tmp_path):
    broken = kit.Policy(
        "broken",
        "Fails.",
        lambda state, rules, moves, me: moves[state.turn * 9] if state.turn > 3 else moves[0],
    )
    client = Client(tmp_path, replace(BAZAAR, policies=(broken,)))
    assert "IndexError" in client.failure("games/bazaar/playthroughs", {"seats": ["broken", "broken"]})
    assert "IndexError" in client.failure("games/bazaar/what-if", {"policy": "broken"})
    assert client("games/bazaar")["title"] == "Bazaar"


@pytest.mark.slow
def test_a_report_shows_its_progress_and_can_be_cancelled(client):
    report = client.send("games/pig/report", {"effort": "deep"})
    assert "being made" in client("games/pig/report", {}, 400)["error"]
    client.ended(report, until=lambda now: now["shares"].get("sections"))
    client(f"work/{report['work']}/cancel", {})
    assert client.ended(report, "cancelled")["shares"]["sections"] < 1
    assert client("results")["report"]["state"] == "cancelled"
