"""The studio's page, in Chromium."""

import logging
import shutil
import threading

import pytest

from simkit import games
from simkit.web.server import Studio
from simkit.web.serving import listen
from simkit.web.workshop import Workshop

pytestmark = pytest.mark.slow
HOSTILE = "<img src=x onerror=alert(1)>"


@pytest.fixture
def page(tmp_path):
    from playwright.sync_api import sync_playwright

    assert shutil.which("chromium"), "this test needs chromium on the PATH"
    sheet = tmp_path / "cards.csv"
    original = games.folder_of("charter") / "cards.csv"
    sheet.write_text(original.read_text().replace("Penny", HOSTILE))
    workshop = Workshop("charter", [], [str(sheet)], tmp_path / "results")
    workshop.make_its_folder()
    studio = Studio(workshop)
    logging.getLogger("werkzeug").setLevel(logging.WARNING)
    server = listen(studio, 0)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    address, trouble = studio.address(server.port), []
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_default_timeout(300_000)
        for event in ("dialog", "pageerror"):
            page.on(event, lambda what: trouble.append(what))
        page.on(
            "request",
            lambda request: request.url.startswith((address, "data:")) or trouble.append(request.url),
        )
        page.goto(address)
        yield page
        assert page.locator("#fault").is_hidden()
    server.shutdown()
    studio.close()
    assert trouble == []


def open_game(page, name, title):
    page.get_by_label("Game").select_option(name)
    page.get_by_role("heading", name=title).wait_for()


def play_to_the_end(page):
    """By keyboard alone: the first move has the focus. Gives every line of the log that was sent."""
    lines = set()
    page.get_by_role("button", name="Start a game").click()
    page.locator(".moves button").first.wait_for()
    while not page.locator("#ending").count():
        shown = page.locator(".columns").element_handle()
        with page.expect_response("**/move") as answer:
            page.keyboard.press("Enter")
        lines |= {line["text"] for line in answer.value.json()["log"]}
        page.wait_for_function("shown => !shown.isConnected", arg=shown)
    return lines


def test_a_whole_game_of_wild_vikings_is_played_and_no_rivals_card_is_sent(page):
    open_game(page, "wild-vikings", "Wild Vikings")
    lines = play_to_the_end(page)
    assert "win" in page.locator("#ending").inner_text()
    assert "Seat 2 rolls the card." in lines
    assert not [line for line in lines if " draws a " in line and not line.startswith("Seat 1")]
    page.reload()
    page.locator("svg polyline").first.wait_for(state="attached")
    assert "Red ship" in page.locator("#board").inner_text()


def test_a_whole_game_of_charter_is_played_with_a_hostile_name_on_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 740})
    page.get_by_label("Seat 2").select_option("money")
    lines = play_to_the_end(page)
    assert page.locator("#ending").inner_text() == "Seat 2 wins."
    assert HOSTILE in page.locator("#board").inner_text()
    assert page.locator("img").count() == 0
    assert not [line for line in lines if line.startswith("Seat 2 draws")]
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_an_edit_changes_the_verdict(page):
    open_game(page, "wild-vikings", "Wild Vikings")
    page.get_by_role("button", name="What if").click()
    page.get_by_text("With your changes: balanced").wait_for()
    page.get_by_label("hand_size.seat1").fill("20")
    page.keyboard.press("Enter")
    page.get_by_text("With your changes: imbalanced").wait_for()
    assert "--set hand_size.seat1=20" in page.locator("#figures pre").inner_text()


def test_a_log_of_playtests_is_loaded(page, tmp_path):
    open_game(page, "wild-vikings", "Wild Vikings")
    (tmp_path / "log.csv").write_text(f"players,rolls,{HOSTILE}\n4,140,a\n4,150,b\n")
    page.get_by_role("button", name="Playtests").click()
    page.get_by_label("Choose or drop a log").set_input_files(tmp_path / "log.csv")
    page.get_by_text("The real games differ").wait_for()
    assert HOSTILE in page.locator("#playtests").inner_text()
