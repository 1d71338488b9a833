"""In Chromium: no secret is sent, a variant can be repeated, and what is stored outlives an edit."""

import json
import random
import re
import shutil
from urllib.parse import parse_qs, urlsplit

import pytest

import simkit
from simkit.web.table import table_at
from tests.helpers import ROOT
from tests.release.test_release_0_2 import EXPECTED, STORED
from tests.stepping.secret_games import PLOT
from tests.studio.browsing import browsing, click_a_move, seat_and_start
from tests.studio.test_trust import edit, options_in

pytestmark = pytest.mark.slow
OF_A_RIVAL = r"Seat [234] (draws \d cards?|buries a card|lays out the \w+)\."


@pytest.fixture
def bazaar(tmp_path):
    return shutil.copytree(ROOT / "tests" / "bazaar", tmp_path / "bazaar")


def key_in(page):
    return parse_qs(urlsplit(page.url).fragment)["playthrough"][0]


def tables_with_other_secrets(studio, key):
    """What seat 1 would be sent, were the cards, the sealed choices and the roles dealt otherwise."""
    playthrough = studio.playthroughs._open[key][1]
    real, tables, secrets = playthrough.moments[-1], [], set()
    for seed in range(8):
        other = real.position.redealt(0, seed)
        playthrough.moments[-1] = real._replace(position=other)
        tables.append(json.loads(json.dumps(table_at(playthrough, len(playthrough.moments) - 1, 0))))
        secrets.add(str([other.view(seat) for seat in (1, 2, 3)]))
    playthrough.moments[-1] = real
    assert len(secrets) > 1
    return tables


@pytest.mark.parametrize("seed", range(2))
def test_nothing_that_is_sent_holds_a_rivals_hand_sealed_choice_or_role(tmp_path, monkeypatch, seed):
    monkeypatch.setattr("secrets.randbits", random.Random(seed).getrandbits)
    with browsing(PLOT, tmp_path) as (page, studio):
        responses, sent = [], []
        page.on("response", lambda each: "/files" in each.url or responses.append(each))
        seat_and_start(page, "person", "random")
        while not page.locator("#ending").count():
            with page.expect_response("**/hint"):
                page.get_by_role("button", name="Hint").click()
            page.get_by_text("If bots played on").wait_for()
            bodies = [each.json() for each in responses[len(sent) :] if "/api/" in each.url]
            sent = list(responses)
            (table,) = [found for each in bodies if "board" in (found := _answer_in(each))]
            for imagined in tables_with_other_secrets(studio, key_in(page)):
                assert table == {"id": key_in(page), "note": "", **imagined}
            for line in (each["text"] for each in table["log"]):
                assert line.startswith(("Seat 1 ", "The mission")) or re.fullmatch(OF_A_RIVAL, line)
            assert str(studio.playthroughs.stored.read(key_in(page))["seed"]) not in json.dumps(bodies)
            others = [each for each in bodies if _answer_in(each) is not table and "policies" not in each]
            assert not re.search("wolf|villager|spoil|shield|stone|stick", json.dumps(others))
            click_a_move(page, page.locator(".moves button").first)
        assert "Seat 4 buries a card." in page.locator(".log").inner_text()


def _answer_in(body):
    """Slow work is followed through its progress, the last of which holds the answer."""
    return (body.get("answer") or body) if isinstance(body, dict) else body


@pytest.mark.parametrize("seed", range(4))
def test_the_command_and_the_exported_workbook_give_the_figures_on_the_page(bazaar, tmp_path, seed):
    chance = random.Random(seed)
    policy = ["default", "random"][seed // 2]
    edits = {"rounds": chance.randint(2, 5), "wares.Rug.cost": chance.randint(4, 7)}
    with browsing("bazaar", tmp_path / "results", plugins=[bazaar]) as (page, _):
        page.get_by_role("button", name="What if").click()
        page.get_by_label("Every seat plays").select_option(policy)
        page.locator("#figures pre", has_text="" if policy == "default" else policy).wait_for()
        if seed % 2:
            urn = f"Urn,{chance.randint(1, 4)},{chance.randint(2, 7)}\n"
            (tmp_path / "wares.csv").write_text((bazaar / "wares.csv").read_text() + urn)
            page.get_by_label("Choose or drop a workbook").set_input_files(tmp_path / "wares.csv")
            page.locator("#figures pre", has_text="--rules").wait_for()
        page.get_by_text("The table wares").click()
        for key, value in edits.items():
            page.get_by_label(key, exact=True).fill(str(value))
            page.keyboard.press("Enter")
            page.locator("#figures pre", has_text=f"{key}={value}").wait_for()
        page.locator("#status .progress").wait_for(state="detached")
        options = options_in(page.locator("#figures pre").inner_text())
        cells = page.locator("#figures table").first.locator("tbody td:nth-child(3)").all_inner_texts()
        with page.expect_download() as download:
            page.get_by_role("button", name="Export the variant").click()
        download.value.save_as(tmp_path / "variant.xlsx")
    by_command = simkit.run("bazaar", **options)
    shown = [float(cell.partition("%")[0]) / 100 for cell in cells[:2]]
    assert by_command.seats["share"].tolist() == pytest.approx(shown, abs=0.00051)
    by_workbook = simkit.run(
        "bazaar", plugin=bazaar, rules=tmp_path / "variant.xlsx", policy=policy, games=options["games"]
    )
    assert by_workbook.to_dict()["digest"] == by_command.to_dict()["digest"]


def test_a_game_and_a_result_survive_an_edit_and_a_restart(bazaar, tmp_path):
    folder = tmp_path / "results"
    with browsing("bazaar", folder, plugins=[bazaar]) as (page, _):
        seat_and_start(page, "person", "default")
        for _ in range(3):
            click_a_move(page, page.locator(".moves button").first)
        board, log = (page.locator(part).inner_text() for part in ("#board", ".log"))
    result = simkit.run("bazaar", plugin=bazaar, games=50, out=folder / "mine")
    scores = [seat["score"] for seat in simkit.replay("bazaar", plugin=bazaar, index=7).to_dict()["seats"]]
    edit(bazaar / "wares.csv", "Rug,3,3", "Rug,1,30")
    edit(bazaar / "__init__.py", "kit.setting(6,", "kit.setting(1,")

    with browsing("bazaar", folder, plugins=[bazaar]) as (page, _):
        page.get_by_role("button", name="Go on").click()
        assert (page.locator("#board").inner_text(), page.locator(".log").inner_text()) == (board, log)
        page.get_by_role("button", name="Results").click()
        page.get_by_role("button", name="mine").click()
        page.get_by_label("Game number").fill("7")
        assert f"{result.seats['share'][0]:.1%}" in page.locator("main").inner_text()
        page.get_by_role("button", name="Step through it").click()
        page.get_by_label("Move").press("End")
        page.locator("#ending", has_text="win").wait_for()
        assert page.locator(".scores td:nth-child(3)").all_inner_texts() == list(map(str, scores))


def test_a_game_that_release_0_2_stored_is_opened_and_played_on(tmp_path):
    folder = shutil.copytree(STORED / "studio", tmp_path / "studio")
    saved = json.loads((folder / ".studio" / "games" / f"{EXPECTED['studio']['id']}.json").read_text())
    with browsing(saved["game"], folder) as (page, studio):
        page.get_by_role("button", name="Go on").click()
        click_a_move(page, page.locator(".moves button").first)
        moves = studio.playthroughs.stored.read(key_in(page))["moves"]
    assert moves[: len(saved["moves"])] == saved["moves"] != moves
