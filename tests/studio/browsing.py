"""A studio on loopback, with its page open in Chromium."""

import logging
import shutil
import threading
from contextlib import contextmanager

from simkit.web.server import Studio
from simkit.web.serving import listen
from simkit.web.workshop import Workshop


@contextmanager
def browsing(game, folder, plugins=(), rules=()):
    """Gives the page and the studio. The page must show no fault, and ask for nothing from elsewhere."""
    from playwright.sync_api import sync_playwright

    assert shutil.which("chromium"), "this test needs chromium on the PATH"
    workshop = Workshop(game, list(map(str, plugins)), list(map(str, rules)), folder)
    workshop.make_its_folder()
    studio = Studio(workshop)
    logging.getLogger("werkzeug").setLevel(logging.WARNING)
    server = listen(studio, 0)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    address, trouble = studio.address(server.port), []
    try:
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
            yield page, studio
            assert page.locator("#fault").is_hidden()
    finally:
        server.shutdown()
        studio.close()
    assert trouble == []


def seat_and_start(page, *seats):
    """The last of the seats is given to all the rest."""
    page.get_by_role("button", name="Start a game").wait_for()
    for number, seat in enumerate(page.locator("main select").all()):
        seat.select_option(seats[min(number, len(seats) - 1)])
    page.get_by_role("button", name="Start a game").click()
    page.locator(".table").wait_for()


def click_a_move(page, target, **how):
    shown = page.locator(".table").element_handle()
    target.click(**how)
    page.wait_for_function("shown => !shown.isConnected", arg=shown)
