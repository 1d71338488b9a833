"""`build`, and what a card is worth in a constructed deck."""

import pytest

import simkit
from tests.helpers import draws
from tests.tourney import CRUSADE, TOURNEY


def cards_in(result):
    return result.deck.set_index("card")["copies"].to_dict()


def test_build_finds_the_best_legal_team_and_confirms_it(tmp_path):
    result = simkit.build(TOURNEY, games=100_000, candidates=100, out=tmp_path)
    assert cards_in(result) == {"Knight": 2}  # a Dragon is too dear
    best = result.to_dict()["best"]
    assert best["share"]["low"] < 58 / 83 < best["share"]["high"]
    assert result.meetings["share"].tolist() == pytest.approx([58 / 83] * 4, abs=0.015)
    assert result.verdict == "broken"
    assert draws(simkit.load(tmp_path).plot("build"), result.meetings["share"])


def test_build_takes_the_best_hero_unless_it_is_told_one():
    options = {"set": "heroes.Cai.tickets=60", "games": 50_000, "candidates": 60}
    assert simkit.build(TOURNEY, **options).to_dict()["best"]["side"] == "Cai"
    told = simkit.build(TOURNEY, side="bors", **options)
    assert told.to_dict()["best"]["side"] == "Bors"
    assert told.verdict == "sound" and "gains nothing against Cai" in told.to_dict()["verdict_reason"]


def test_where_nothing_better_can_be_built_no_alarm_is_raised():
    level = {f"followers.{name}.tickets": 0 for name in ("Page", "Squire", "Groom", "Archer", "Knight")}
    verdicts = [simkit.build(TOURNEY, set=level, candidates=24, seed=seed).verdict for seed in range(4)]
    assert set(verdicts) <= {"sound", "undecided"}


def test_build_sets_a_co_operative_team_against_the_games_own():
    summary = simkit.build(CRUSADE, set="blanks=50", games=50_000, candidates=60).to_dict()
    assert summary["fair"] == pytest.approx(0.5, abs=0.005)
    assert (summary["verdict"], summary["answer"]) == ("strong", None)


def test_a_heros_deck_meets_the_heros_own_weakness_and_can_be_loaded(tmp_path):
    weakness = {"heroes.Bors.beats": "Cai"}
    built = simkit.build(TOURNEY, side="Cai", set=weakness, games=50_000, candidates=60, out=tmp_path)
    shares = built.meetings.set_index("against")["share"]
    assert "Cai" not in shares and shares["Bors"] == pytest.approx(58 / 108, abs=0.015)
    (tmp_path / "deck.csv").rename(tmp_path / "teams.csv")
    cells = simkit.matchups(TOURNEY, rules=tmp_path / "teams.csv").cells.set_index(["side", "against"])
    assert cells["win_rate"]["Cai", "Bors"] == pytest.approx(58 / 68, abs=0.02)


def test_a_strong_hero_does_not_make_a_co_operative_deck_strong():
    level = {f"followers.{name}.tickets": 0 for name in ("Page", "Squire", "Groom", "Archer", "Knight")}
    result = simkit.build(CRUSADE, set=level | {"blanks": 60, "heroes.Bors.tickets": 60}, candidates=24)
    assert result.to_dict()["fair"] == pytest.approx(70 / 130, abs=0.01)
    assert result.verdict == "sound"


def test_build_needs_a_game_that_says_what_is_legal():
    with pytest.raises(simkit.InputError, match=r"declares them with kit\.deck_lists"):
        simkit.build("pig")


def test_a_members_worth_is_what_its_team_loses_without_it(tmp_path):
    (tmp_path / "more.csv").write_text("deck,card,copies\nBors,Jester,1\nCai,Archer,1\nEnid,Knight,1")
    result = simkit.cards(
        TOURNEY,
        add=f"teams={tmp_path / 'more.csv'}",
        set="followers.Knight.tickets=90",
        games=40_000,
        role=["Cai", "Bors"],
    )
    in_decks = result.in_decks.set_index(["card", "side"])
    archer = in_decks.loc["Archer", "Cai"]
    assert archer["low"] < 39 / 64 - 1 / 2 < archer["high"]
    assert in_decks.loc["Page", "Bors"]["value"] == pytest.approx(25 / 64 - 20 / 59, abs=0.01)
    verdicts = result.worth.set_index("card")["verdict"].to_dict()
    # An Archer brings nearly three times a Page's tickets, but costs twice as much.
    assert verdicts == {
        "Page": "fair",
        "Squire": "fair",
        "Groom": "fair",
        "Jester": "useless",
        "Archer": "fair",
    }
    assert result.cards.set_index("card")["verdict"]["Jester"] == "useless"
    assert draws(result.plot("worth"), result.worth["value"])


def verdicts_in_gauntlet(*planted):
    verdicts = simkit.cards("gauntlet", set=list(planted), games=2000).worth.set_index("card")["verdict"]
    return verdicts[verdicts.isin(["strong", "useless"])].to_dict()


def test_a_planted_card_is_named_and_no_other():
    assert verdicts_in_gauntlet() == {}
    assert verdicts_in_gauntlet("cards.Hailstorm.on_play=gain 0 life") == {"Hailstorm": "useless"}
    assert (
        verdicts_in_gauntlet("cards.Ridge Wolf.attack=6", "cards.Ridge Wolf.health=5")["Ridge Wolf"]
        == "strong"
    )


def first_line_under(title, folder):
    return (folder / "report.md").read_text().partition(f"## {title}\n\n")[2].partition("\n")[0]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "planted", "section", "title", "opening"),
    [
        (
            "fenland",
            "factions.Reavers.recruits=4",
            "matchups",
            "Which side beats which?",
            "Reavers is too strong",
        ),
        (
            "fenland",
            "hexes.B5.value=5",
            "places",
            "What happens where?",
            "A4, where seat 2 starts, is too strong",
        ),
        (
            "gauntlet",
            "cards.Hailstorm.on_play=gain 0 life",
            "cards",
            "Which cards are off?",
            "Useless: Hailstorm",
        ),
        ("floodwatch", "crew.Pilot.builds=3", "matchups", "Which side beats which?", "Pilot"),
    ],
)
def test_a_planted_fault_heads_its_section_of_the_report(game, planted, section, title, opening, tmp_path):
    result = simkit.report(game, set=planted, section=section, effort="quick", games=4000, out=tmp_path)
    assert opening in first_line_under(title, tmp_path)
    assert set(result.findings["section"]) == {section}


@pytest.mark.parametrize("spelt", ["Hunters.", "\uff28unters", "HUNTERS"])
def test_a_deck_whose_name_is_spelt_two_ways_is_not_taken_for_two(spelt, tmp_path):
    sheet = tmp_path / "decks.csv"
    sheet.write_text(f"deck,card,copies\nHunters,Dart,2\n{spelt},Nest,2\n", encoding="utf-8")
    with pytest.raises(simkit.InputError, match=r"cell A3.*spell them alike"):
        simkit.matchups("gauntlet", rules=f"decks={sheet}")
