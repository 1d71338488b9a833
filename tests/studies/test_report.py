import re
import shlex
import shutil

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from PIL import Image

import simkit
from simkit.cli.main import cli
from simkit.studies.report.result import ReportResult
from tests.arena import ARENA, ROSHAMBO
from tests.helpers import timeless
from tests.side_toys import FACTIONS, HUNT, QUEST
from tests.toys import LOTTERY


@pytest.fixture
def found(tmp_path, monkeypatch):
    """A report's JSON, without the wait for its figures."""
    monkeypatch.setattr(ReportResult, "_draw_all", lambda self, folder: None)
    return lambda game=ARENA, **arguments: simkit.report(
        game, out=tmp_path, **{"effort": "quick", "games": 8000, "decisions": 20_000} | arguments
    ).to_dict()


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    out, strong = (
        tmp_path_factory.mktemp("report"),
        ["deck.<script>alert(1)</script>.power=40", "deck.$x^$.power=30"],
    )
    return simkit.report(ARENA, effort="quick", games=2000, decisions=20_000, players=4, set=strong, out=out)


@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize(
    ("planted", "headline"),
    [
        ("head_start.seat1=20", "The seats are not fair"),
        ("deck.Ace.power=60", "Ace is stronger than the rest"),
        ("snowball=40", "The early leader runs away with it"),
        ("jackpot=500", "One piece of luck decides the game"),
    ],
)
def test_a_planted_fault_heads_the_findings(found, planted, headline, players):
    assert found(set=[planted, "last_laughs=false"], players=players)["findings"][0]["headline"] == headline


@pytest.mark.parametrize("players", [2, 4])
def test_a_fair_game_raises_none(found, players):
    assert found(set="last_laughs=false", players=players)["findings"] == []


def test_an_assumed_rule_that_flips_the_verdict_is_named(found):
    summary = found(section="assumptions")
    flips = {
        (row["setting"], row["value"]): row["flips"] for row in summary["sections"]["assumptions"]["readings"]
    }
    assert flips == {("first_bonus", 1): False, ("last_laughs", True): True}
    assert "last_laughs=true" in summary["findings"][0]["detail"]


def test_a_verdict_that_depends_on_play_says_so(found):
    unfair = found(set="head_start.seat1=25", section="seats")["findings"][0]
    assert "holds under every other way" in unfair["detail"]
    summary = found("tic-tac-toe", section="seats")
    assert summary["findings"][0]["headline"] == "Fairness depends on how people play"


def test_a_game_decided_by_one_source_gives_it_everything(found):
    sources = found(set="jackpot=5000", players=3, section="luck")["sections"]["luck"]["sources"]
    assert {row["source"]: round(row["share"], 1) for row in sources if round(row["share"], 1)} == {
        "jackpot": 1
    }


def test_each_of_two_equal_dice_explains_a_third_of_two_players_wins(found):
    # For the sign of a sum of two equal normal parts, the index of each is 2 asin(1/2) / pi.
    luck = found(section="luck", games=40_000, set="sides=100")["sections"]["luck"]
    for row, share in zip([*luck["sources"], luck["rest"]], (1 / 3, 1 / 3, 0, 0, 0, 1 / 3), strict=True):
        assert row["low"] <= share <= row["high"]


def test_a_roles_strength_is_not_taken_for_luck(found):
    # One raffle settles all, however unequal the roles are.
    (fate,) = found(FACTIONS, set="role_odds.elf=9", section="luck")["sections"]["luck"]["sources"]
    assert fate["share"] == pytest.approx(1)


def test_the_lead_follows_the_arcsine_law_where_points_come_steadily(found):
    tension = found(section="tension", set=["sides=100", "omens.Storm.delay=0"], games=40_000)["sections"][
        "tension"
    ]
    for stage in tension["stages"][:-1]:
        exact = 0.5 + np.arcsin(stage["played"] ** 0.5) / np.pi
        assert stage["low"] - 0.002 <= exact <= stage["high"] + 0.002
        assert stage["if_steady"] == pytest.approx(exact, abs=0.012)
    assert tension["comebacks"]["value"] == tension["from_last"]["value"] == pytest.approx(0.25, abs=0.01)


def test_a_game_that_never_counts_its_turns_has_no_runaway_leader(found):
    assert found(ROSHAMBO, section="tension", policy="random")["findings"] == []


def test_a_report_that_checked_nothing_gives_no_all_clear(found, tmp_path):
    found(LOTTERY, section="cards", games=100)
    assert "Nothing was checked, since the game declares no decks" in (tmp_path / "report.md").read_text()


def test_margins_and_a_lead_that_never_changes_are_exact(found):
    sections = found(set=["sides=1", "head_start.seat2=7"], section="scores,tension", games=100)["sections"]
    assert sections["scores"]["margins"] == [{"margin": 7, "games": 100}]
    assert sections["tension"]["lead_changes"]["value"] == sections["tension"]["comebacks"]["value"] == 0


@pytest.mark.parametrize(
    ("game", "arguments"),
    [
        (HUNT, {"players": 3}),
        (QUEST, {"set": "blanks=1"}),
        (FACTIONS, {"set": "role_odds.elf=3", "players": 3}),
        (LOTTERY, {"players": 1}),
        (LOTTERY, {"set": "wiped=1"}),
        (LOTTERY, {"set": "endless=1"}),
        (ROSHAMBO, {"games": 1, "policy": "random"}),
    ],
    ids=["teams", "co-operative", "roles", "solo", "no winner", "endless", "one game"],
)
def test_any_kind_of_game_gets_the_sections_that_it_allows(game, arguments, tmp_path, monkeypatch):
    monkeypatch.setattr(ReportResult, "_formats", ("svg",))
    monkeypatch.setattr("simkit.render.figures.for_a_phone", lambda fill: b"")
    simkit.report(game, out=tmp_path, **{"effort": "quick", "games": 600, "decisions": 5000} | arguments)
    page = (tmp_path / "report.html").read_text()
    assert 'id="length"' in page
    assert "cards, as the game declares no decks" in page
    assert not re.search(r"\b(None|nan)\b", (tmp_path / "report.md").read_text())


def test_every_figure_comes_in_three_formats_with_its_numbers(saved):
    kinds = re.findall(r"!\[.*?\]\((.*?)\.png\)", (saved.out / "report.md").read_text())
    assert sorted(kinds) == sorted(path.stem for path in saved.out.glob("*.png"))
    assert len(kinds) >= 12
    for kind in kinds:
        assert all((saved.out / f"{kind}.{each}").stat().st_size > 1000 for each in ("png", "svg", "pdf"))
        numbers = pd.read_csv(saved.out / f"{kind}.csv").select_dtypes("number")
        assert numbers.size and np.allclose(
            numbers, saved.tables[kind][numbers.columns].astype(float), equal_nan=True
        )


def test_a_cards_name_stays_text_in_markdown(saved):
    prose = "\n".join(
        line for line in (saved.out / "report.md").read_text().splitlines() if not line.startswith("    ")
    )
    assert r"\<script\>" in prose
    assert not re.search(r"(?<!\\)(<script|\$x)", prose)


def test_the_stated_command_repeats_the_report(found, tmp_path):
    first = found(
        "pig", section="seats,luck", players=3, seed=5, set="goal=20", games=300, tolerance=5, pace=3
    )
    done = CliRunner().invoke(cli, [*shlex.split(first["repeat"])[1:], "--out", str(tmp_path / "again")])
    assert done.exit_code == 0, done.output
    assert timeless(simkit.load(tmp_path / "again")) == {
        key: value for key, value in first.items() if key != "timing"
    }


def test_plot_redraws_at_the_width_asked_without_playing(saved, tmp_path, monkeypatch):
    monkeypatch.setattr("simkit.runner.playing.play", None)
    simkit.plot(
        saved.out,
        figure=["cards", "seats"],
        width="85mm",
        format="png,pdf,svg",
        style="grayscale",
        out=tmp_path,
    )
    picture = Image.open(tmp_path / "seats.png")
    assert picture.width / picture.info["dpi"][0] == pytest.approx(85 / 25.4, abs=0.01)
    red, green, blue = np.asarray(picture.convert("RGB")).T
    assert (red == green).all() and (green == blue).all()
    pdf = (tmp_path / "cards.pdf").read_bytes()
    assert b"/FontFile2" in pdf and b"/Type3" not in pdf
    assert "Arena" in (saved.out / "seats.svg").read_text()
    assert not re.search("Arena|Seats:", (tmp_path / "seats.svg").read_text())


@pytest.mark.parametrize("inches", [85 / 25.4, 7.2])
def test_no_text_leaves_its_figure(saved, inches):
    from simkit.render import figures

    def fill(figure, kind):
        saved._charts()[kind].draw_figure(figure, inches > 7, inches > 7)
        figure.draw_without_rendering()
        box = figure.get_tightbbox()
        assert min(box.x0, box.y0, inches - box.x1, figure.get_figheight() - box.y1) > -0.01, kind

    for kind in saved._charts():
        figures.save_for_print(lambda figure, kind=kind: fill(figure, kind), [], inches, [])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"width": "85"}, "needs a unit"),
        ({"width": "1mm"}, "from 60mm"),
        ({"style": "gglot"}, "'ggplot'"),
        ({"format": "jpg"}, "pdf"),
        ({"figure": "seat"}, "'seats'"),
    ],
)
def test_a_mistake_in_plot_is_named(saved, arguments, cause):
    with pytest.raises(simkit.InputError, match=cause):
        simkit.plot(saved.out, **arguments)


@pytest.mark.slow
@pytest.mark.parametrize("width", [1280, 360])
def test_the_page_works_offline_in_a_browser(saved, width, tmp_path):
    from playwright.sync_api import sync_playwright

    assert shutil.which("chromium"), "this test needs chromium on the PATH"
    alone = shutil.copy(saved.out / "report.html", tmp_path / "alone.html")
    requests, trouble = [], []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": width, "height": 800})
        page.on("request", lambda request: requests.append(request.url))
        for event in ("dialog", "pageerror", "console"):
            page.on(event, lambda what: trouble.append(what))
        page.goto(alone.as_uri())
        assert [url for url in requests if not url.startswith("data:")] == [alone.as_uri()]
        assert (trouble, page.locator("script").count()) == ([], 0)
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        drawn = page.evaluate("[...document.images].map(image => image.naturalWidth)")
        assert len(drawn) >= 12
        assert all(0.9 < min(width - 32, 768) / each < 1.2 for each in drawn), "text would be tiny or huge"
        for name in ("<script>alert(1)</script>", "$x^$"):
            assert name in page.locator("#findings").inner_text()
            assert name in page.locator("#cards table").first.inner_text()
        for link in page.locator("a").all():
            assert page.locator(link.get_attribute("href")).count() == 1
        assert page.pdf().startswith(b"%PDF")
