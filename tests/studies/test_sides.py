from dataclasses import replace

import pandas as pd
import pytest

import simkit
from tests.helpers import near_rate
from tests.side_toys import CHOOSY_QUEST, FACTIONS, HUNT, PENNIES, QUEST, redraw_the_secret

GAMES = 480_000


def run(game, **more):
    return simkit.run(game, **{"games": GAMES} | more)


def verdicts(result):
    return result.verdict, result.to_dict()["role_verdict"]


def test_a_seat_edge_and_a_faction_edge_are_recovered_apart():
    assert verdicts(run(FACTIONS, set="seat_odds.seat2=1")) == ("imbalanced", "balanced")
    assert verdicts(run(FACTIONS, set="role_odds.imp=2")) == ("balanced", "imbalanced")
    both = run(
        FACTIONS, set=["seat_odds.seat2=1", "role_odds.imp=3"], require=["fair-roles", "role.imp.share=0.4.."]
    )
    # Of 7 tickets, each seat has 6/4 on average from its role, and each role 1/4 from the second seat.
    assert both.seats["win_rate"].tolist() == pytest.approx([1.5 / 7, 2.5 / 7, 1.5 / 7, 1.5 / 7], abs=0.01)
    assert both.roles["win_rate"].tolist() == pytest.approx(
        [1.25 / 7, 1.25 / 7, 3.25 / 7, 1.25 / 7], abs=0.01
    )
    assert [each["status"] for each in both.to_dict()["requirements"]] == ["failed", "met"]


def test_with_more_roles_than_players_every_match_up_is_played(tmp_path):
    result = run(FACTIONS, players=2, set="role_odds.imp=3", out=tmp_path, keep_games=True)
    shares = result.matchups.set_index(["role", "against"])
    assert shares.loc["imp", "orc"]["low"] < 0.75 < shares.loc["imp", "orc"]["high"]
    assert shares.loc["elf", "orc"]["share"] + shares.loc["orc", "elf"]["share"] == pytest.approx(1)
    rows = pd.read_parquet(tmp_path / "games.parquet").groupby("role", observed=True)["win_share"].mean()
    assert rows.tolist() == pytest.approx(result.roles["win_rate"].tolist())
    assert {"roles.png", "roles.csv", "matchups.csv"} <= {path.name for path in tmp_path.iterdir()}


def test_compare_and_sweep_give_the_verdict_on_the_roles_too():
    swept = simkit.sweep(FACTIONS, vary="role_odds.imp=1,3", games=GAMES)
    assert swept.cells.groupby("cell")["role_verdict"].first().tolist() == ["balanced", "imbalanced"]
    assert "Verdicts on the roles: 1 balanced, 1 imbalanced" in str(swept)
    compared = simkit.compare(FACTIONS, change="role_odds.imp=3", games=GAMES)
    assert "Variant, roles: imbalanced" in str(compared)
    # Its games come in blocks of 24 that share their luck, which must not inflate the spread of one game.
    assert compared.differences.set_index("metric")["sd"]["seat1.win_rate"] == pytest.approx(0.433, abs=0.01)


def test_a_sealed_choice_that_is_not_redrawn_is_caught():
    with pytest.raises(simkit.RunError, match="never changes the hidden field picks"):
        run(replace(PENNIES, resample=redraw_the_secret))


def test_roles_that_keep_their_seats_get_no_verdict():
    result = run(FACTIONS, players=2, role=["orc", "imp"], fixed_seats=True)
    assert (verdicts(result), result.roles["role"].tolist()) == (("undecided",) * 2, ["orc", "imp"])
    assert "2 (imp)" in str(simkit.replay(FACTIONS, players=2, role=["orc", "imp"]))


def test_one_against_three_is_judged_by_team(tmp_path):
    fair = run(HUNT, set="role_odds.ogre=3", out=tmp_path, keep_games=True)
    assert (fair.verdict, fair.to_dict()["outcomes"]["sole"], fair.to_dict()["seatings"]) == (
        "balanced",
        1,
        4,
    )
    assert pd.read_parquet(tmp_path / "games.parquet")["win_share"].mean() == pytest.approx(
        fair.policies["win_rate"][0]
    )
    assert run(HUNT).verdict_reason.startswith("Team elf wins 75.")
    assert run(replace(HUNT, shuffles_roles=False), set="role_odds.ogre=3").verdict == "balanced"


@pytest.mark.parametrize("players", [1, 4])
def test_a_cooperative_game_is_judged_against_its_target(players):
    hard = run(QUEST, players=players, set={"blanks": 19 * players})
    won = hard.to_dict()["won"]["value"]
    assert near_rate(won, 0.05, GAMES)
    assert (hard.verdict, f"wins {won:.1%} of games: too hard" in str(hard)) == ("imbalanced", True)
    assert hard.seats["win_rate"].tolist() == [won] * players
    assert "too hard" in " ".join(hard.plot().get_title("left").split())
    assert run(QUEST, players=players, set={"blanks": 19 * players}, target=5).verdict == "balanced"


def test_a_game_is_not_called_too_hard_on_the_word_of_a_player_that_could_do_better():
    poor = run(CHOOSY_QUEST, players=1, set="blanks=9", require="fair-seats")
    assert near_rate(poor.to_dict()["won"]["value"], 0.1, GAMES)
    assert (poor.verdict, poor.to_dict()["requirements"][0]["status"]) == ("undecided", "failed")
    assert "only a floor" in poor.verdict_reason
    assert "too hard" not in str(poor) + poor.plot().get_title("left")
    assert run(QUEST, players=1, set="blanks=9", policy="random").verdict == "undecided"
    assert "too easy" in run(CHOOSY_QUEST, players=1, set="blanks=0.1").verdict_reason
    assert simkit.run(CHOOSY_QUEST, players=1, set="blanks=9", until_decided=True).games == 2000


def test_a_report_says_that_the_players_fall_short_and_not_that_the_game_is_too_hard(tmp_path):
    report = simkit.report(CHOOSY_QUEST, players=1, set="blanks=9", section="seats", games=2000, out=tmp_path)
    assert [each["headline"] for each in report.to_dict()["findings"]] == [
        "These players fall short of the target"
    ]


def test_a_sealed_choice_gives_the_later_seat_no_edge_even_to_a_search():
    result = run(PENNIES, policy="search:iterations=50,rollout=random", games=20_000)
    assert result.verdict == "balanced"


@pytest.mark.parametrize(
    ("game", "arguments", "message"),
    [
        ("pig", {"role": "elf"}, "pig has none"),
        ("pig", {"require": "fair-roles"}, "this has none"),
        ("pig", {"target": 5}, "co-operative games"),
        (FACTIONS, {"role": ["elf"]}, "once for each of the 4 players"),
        (HUNT, {"role": ["elf"] * 4}, "two teams or more"),
    ],
)
def test_a_flag_that_does_not_fit_the_game_is_refused(game, arguments, message):
    with pytest.raises(simkit.InputError, match=message):
        simkit.run(game, **arguments)


def test_a_target_written_as_a_fraction_is_not_taken_for_a_tiny_percentage():
    with pytest.raises(simkit.InputError, match=r"write 40, or 0\.4%"):
        run(QUEST, target=0.4)
    assert run(QUEST, target="0.4%").to_dict()["won"]["target"] == 0.004
