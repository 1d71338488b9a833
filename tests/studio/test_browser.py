"""The studio's page, in Chromium."""

import re

import pytest

from simkit import games
from tests.studio.browsing import browsing, click_a_move, seat_and_start

pytestmark = pytest.mark.slow
HOSTILE = "<img src=x onerror=alert(1)>"


@pytest.fixture
def page(tmp_path):
    sheet = tmp_path / "cards.csv"
    original = games.folder_of("charter") / "cards.csv"
    sheet.write_text(original.read_text().replace("Penny", HOSTILE))
    with browsing("charter", tmp_path / "results", rules=[sheet]) as (page, _):
        yield page


def open_game(page, name, title):
    page.get_by_label("Game").select_option(name)
    page.get_by_role("heading", name=title).wait_for()


def play_to_the_end(page):
    """By keyboard alone: the first move has the focus. Gives every line of the log that was sent."""
    lines = set()
    page.get_by_role("button", name="Start a game").click()
    page.locator(".moves button").first.wait_for()
    while not page.locator("#ending").count():
        shown = page.locator(".table").element_handle()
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
    drawn = {line[7:] for line in lines if " draws a " in line and not line.startswith("Seat 1")}
    assert drawn == {"draws a card."}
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
    drawn = [line for line in lines if line.startswith("Seat 2 draws")]
    assert drawn and all(re.fullmatch(r"Seat 2 draws \d+ cards?\.", line) for line in drawn)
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


def start(page, name, *seats):
    open_game(page, name, games.load(name).title)
    seat_and_start(page, *seats)


@pytest.mark.parametrize("name", games.names())
def test_every_game_fits_one_screen_at_both_widths_and_is_played_to_its_end(page, name):
    bot = games.load(name).policies[0].name
    start(page, name, "person", bot)
    for width, height in ((1280, 720), (375, 667)):
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate("document.documentElement.scrollHeight") <= height
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        for part in ("#board", "#question", ".moves button >> nth=0", ".log"):
            box = page.locator(part).bounding_box()
            assert box["height"] > 10 and box["y"] + box["height"] <= height
    # Its later moves are the hints, made without the page, since a long game has hundreds.
    page.evaluate("""async () => {
        const { ask } = await import("./static/common.js");
        const path = `playthroughs/${new URLSearchParams(location.hash.slice(1)).get("playthrough")}`;
        for (let now = await ask(path); now.is_live; ) {
            const { choice } = await ask(`${path}/hint`);
            now = await ask(`${path}/move`, { moment: now.moment, choice });
        }
    }""")
    page.reload()
    assert any(word in page.locator("#ending").inner_text() for word in ("win", "loses"))


def test_a_place_is_chosen_on_the_map_by_mouse_or_by_keyboard(page):
    start(page, "fenland", "person", "random")
    assert page.locator(".map .place").count() > 30
    home = page.locator(".map .legal")
    assert home.count() == 1
    name = home.get_attribute("data-thing")
    home.click()  # it can both recruit there and march from there
    assert page.locator(".moves button").all_text_contents()[-1] == "all moves"
    click_a_move(page, page.get_by_role("button", name=f"marches from {name}"))
    goal = page.locator(".map .legal").first
    name = goal.get_attribute("data-thing")
    goal.press("Enter")
    click_a_move(page, page.locator(".moves button").first)
    assert f"Seat 1 sends 1 troop to {name}." in page.locator(".log").inner_text()


def test_a_double_click_is_one_move(page):
    start(page, "tic-tac-toe", "person")
    page.locator(".moves button").first.dblclick(delay=120)
    page.locator("#question", has_text="seat 2").wait_for()
    page.reload()
    page.locator("#question").wait_for()
    assert page.locator(".log li").count() == 1


def test_two_people_hand_the_screen_over_and_see_no_hand_meanwhile(page):
    start(page, "casket", "person")
    click_a_move(page, page.get_by_role("button", name="I am seat 1"))
    while not page.locator(".hand-over").count():
        click_a_move(page, page.locator(".moves button").last)
    assert "Pass the screen to seat 2" in page.locator("main").inner_text()
    page.reload()
    page.get_by_role("button", name="I am seat 2").wait_for()
    assert page.locator("#board").count() == 0


def test_training_shows_its_progress_and_can_be_stopped(page):
    page.get_by_label("Players").select_option("3")
    page.get_by_label("Seat 3").wait_for()
    page.get_by_role("button", name="Start a game").click()
    page.get_by_text("decisions of practice").wait_for()
    page.get_by_role("button", name="Stop").click()
    page.locator("#busy .progress").wait_for(state="detached")
    assert page.get_by_role("button", name="Start a game").is_enabled()


def test_a_map_game_shows_its_match_ups_and_a_metric_on_the_map_beside_the_baseline(page):
    open_game(page, "fenland", "Fenland")
    page.goto(page.url + "&tab=what-if&policy=random")
    page.get_by_text("The table hexes").click()
    page.locator("[aria-label^='hexes.'][aria-label$='.value']").first.fill("9")
    page.keyboard.press("Enter")
    page.locator("#figures pre", has_text=".value=9").wait_for()
    assert page.locator("#figures .pair table").count() == 2
    assert page.locator("#figures .pair .map").count() >= 2
    with page.expect_download() as download:
        page.get_by_role("button", name="Export the variant").click()
    assert download.value.suggested_filename == "variant.xlsx"


def test_a_mended_file_can_be_picked_again_and_the_form_shows_its_values(page, tmp_path):
    page.goto(page.url + "#tab=what-if&policy=money")
    sheet, picker = tmp_path / "mended" / "cards.csv", page.get_by_label("Choose or drop a workbook")
    sheet.parent.mkdir()
    original = (games.folder_of("charter") / "cards.csv").read_text()
    sheet.write_text(original.replace("Scribe,4", "Scribe,four"))
    picker.set_input_files(sheet)
    page.locator("#status .fault").wait_for()
    sheet.write_text(original.replace("Scribe,4", "Scribe,6"))
    picker.set_input_files(sheet)
    page.locator("#figures pre").wait_for()
    assert page.get_by_label("cards.Scribe.cost").input_value() == "6"
