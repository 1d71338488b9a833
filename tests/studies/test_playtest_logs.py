"""Logs as designers and play trackers keep them, each with the values that it must give."""

import json
from dataclasses import replace
from enum import IntEnum

import pytest

import simkit
from simkit import kit
from simkit.render.sheets import csv_text
from simkit.web.playthroughs import PERSON, Playthroughs
from simkit.web.workshop import Workshop

Source = IntEnum("Source", "DIE", start=0)
Side = IntEnum("Side", "WOLF VILLAGER", start=0)


class State(kit.GameState):
    pips: kit.Array[int] = kit.field(per="seat")


class Action(kit.Kinds):
    LEFT = kit.kind("{seat} rolls with the left hand")
    RIGHT = kit.kind("{seat} rolls with the right hand")


def play(state, rules, ctx):
    for seat in range(state.players):
        state.turn += 1
        kit.ask_move(seat, Action.LEFT, Action.RIGHT)
        state.pips[seat] = 1 + kit.below(ctx.chance[Source.DIE], 6)


def pips(state, rules, seat):
    return state.pips[seat]


def sole_leader(state, rules):
    return (state.pips[0] > state.pips[1]) + 2 * (state.pips[1] > state.pips[0])


def pips_of_the_team(state, rules, seat):
    return state.pips[state.team[seat]]


HIGH = kit.Game(
    name="high-roll",
    title="High Roll",
    help="Each seat rolls a die.",
    players=(2, 4),
    state=State,
    actions=Action,
    chance=Source,
    play=play,
    score=pips,
    policies=(kit.Policy("default", "Takes the first move.", lambda state, rules, moves, me: moves[0]),),
)
LOW = replace(HIGH, name="low-roll", winners=kit.highest(lambda state, rules, seat: -state.pips[seat]))
DUEL = replace(HIGH, name="duel-roll", players=(2, 2), winners=sole_leader)
ODD = replace(HIGH, name="odd-roll", winners=lambda state, rules: 1 + state.pips[0] % 2)
TOGETHER = replace(
    HIGH,
    name="joint-roll",
    players=(1, 4),
    kind="cooperative",
    score=lambda state, rules, seat: state.pips[0],
    winners=lambda state, rules: 1 if state.pips[0] > 3 else 0,
)
PACK = replace(
    HIGH,
    name="pack-roll",
    players=(3, 4),
    kind="teams",
    roles=Side,
    cast=lambda players: (Side.WOLF, *[Side.VILLAGER] * (players - 1)),
    score=pips_of_the_team,
)


@pytest.fixture
def judged(tmp_path):
    def judged(text, game="pig", name="log.csv", choices=""):
        (tmp_path / name).write_text(text.replace("|", "\n"), encoding="utf-8")
        return simkit.playtests(game, f"{tmp_path / name}{choices}", games=400)

    return judged


def means(result):
    found = result.to_dict()
    real = {each["figure"]: round(each["real"], 2) for each in found["figures"]}
    return {
        "games": found["real_games"],
        "minutes": found["pace"] and round(found["pace"]["minutes"], 2),
        **real,
    }


def assert_gives(result, **wanted):
    assert {key: means(result).get(key) for key in wanted} == wanted


# Three games of two. Ann scored 102, 40 and 100, and Raj 50, 106 and 70. Ann went first in the first two.
SCORES = {"games": 3, "top_score": 102.67, "mean_score": 78.0, "margin": 49.33}
WITHOUT_SEATS = [
    "Day,Game,Name,Points,Win|3/4,Pig,Ann,102,y|3/4,Pig,Raj,50,n|4/4,Pig,Ann,40,n|4/4,Pig,Raj,106,y"
    "|5/4,Pig,Ann,100,y|5/4,Pig,Raj,70,n",
    "Game,Name,Points|PIG,Ann,102|,Raj,50|Chess,Ann,1|,Raj,0|pig,Ann,40|,Raj,106|Pig,Raj,70|,Ann,100",
    "Game,Name,Points|Pig v2,Ann,102|Pig v2,Raj,50|Pig v2,Ann,40|Pig v2,Raj,106|Pig v2,Ann,100|Pig v2,Raj,70",
    "Name,Points|Ann,102|Raj,50||Kim,40|Lee,106||Ann,100|Kim,70",
    "Date,Game,Name,VP|3/4,1,Ann,102|3/4,1,Raj,50|3/4,2,Ann,40|3/4,2,Raj,106|4/4,1,Kim,100|4/4,1,Lee,70",
    "ID,match_no,Name,Score|1,1,Ann,102|2,2,Ann,40|3,3,Ann,100|4,1,Raj,50|5,2,Raj,106|6,3,Raj,70",
    "Name,Points,Won|Ann,102,y|Raj,50,n|Kim,40,n|Lee,106,y|Ann,100,y|Kim,70,n",
    "1st place,1st place score,Runner-up score|Ann,102,50|Raj,106,40|Ann,100,70",
    "Name,Points|Ann,102||Raj,50|Ann,40|Raj,106|Ann,100|Raj,70",
    "Game,Name,Bonus,Total|1,Ann,2,102|1,Raj,0,50|2,Ann,0,40|2,Raj,6,106|3,Ann,0,100|3,Raj,0,70",
    "Game,Scores|1,102-50|rematch,106-40|3,100-70",
    "Game 1,Game 2,Game 3,Player|102,40,100,Ann|50,106,70,Raj",
    "GameID,Score|1,102|1,50|2,40|2,106|3,100|3,70",
    "Date,Ann's points,Raj's points,Winner|3/4,102,50,Ann|4/4,40,106,raj|5/4,100,70,Ann",
    "Score (Ann),Score (Raj),Score (Kim)|102,50,|40,,106|,100,70",
    "Date,Ann,Raj,Fun,Winner|3/4,102,50,4,Ann|4/4,40,106,5,Raj|5/4,100,70,3,Ann",
    "Date,Ann,Raj,Winner|3/4,102,50,Ann|4/4,106,40,Ann|5/4,100,70,Ann",
    "Date,Ann,Raj|3/4,102,50|4/4,40,106|5/4,100,70",
    ",Game 1,Game 2,Game 3,Total|Ann,102,40,100,242|Raj,50,106,70,226",
    "Winner,Winning score,Losing score|Ann,102,50|Raj,106,40|Ann,100,70",
    "Players,Scores|Ann & Raj,102-50|Ann vs Raj,106 - 40|Ann and Raj,100:70",
    "play ID,game name,player 1 name,player 1 score,player 2 name,player 2 score"
    "|1,Pig,Ann,102,Raj,50|2,Pig,Ann,40,Raj,106|3,Pig,Ann,100,Raj,70",
]
WITH_SEATS = [
    "gameNo,player,score|1,P1,102|1,P2,50|2,P1,40|2,P2,106|3,P1,70|3,P2,100",
    "game,seat,score|0,0,102|0,1,50|1,0,40|1,1,106|2,0,70|2,1,100",
    "Test #,Name,Turn order,Score,Winner|1,Ann,1st,102,Ann|1,Raj,2nd,50,Ann|2,Ann,1st,40,Raj"
    "|2,Raj,2nd,106,Raj|3,Ann,2nd,100,Ann|3,Raj,1st,70,Ann",
    "Game,Seat,Score,Winner|1,1,102,1|1,2,50,1|2,1,40,2|2,2,106,2|3,1,70,2|3,2,100,2",
    "Game,Seat,Score,Winner|1,1,102,1|1,2,50,0|2,1,40,0|2,2,106,1|3,1,70,0|3,2,100,1",
    "Game,Name,Went first,Score|1,Ann,x,102|1,Raj,,50|2,Ann,x,40|2,Raj,,106|3,Ann,,100|3,Raj,x,70",
    "Players,P1,P2,P3|2,102,50,0|2,40,106,0|2,70,100,0",
    "Game,First player score,Second player score|first,102,50|second,40,106|third,70,100",
    "P1 score,P2 score,Total score|102,50,152|40,106,146|70,100,170",
    "P1,P2|102,50|40,106|70,100",
    "Start player,Ann score,Raj score|Ann,102,50|Ann,40,106|Raj,100,70",
    "Player 1,Player 2,Score 1,Score 2,First player|Ann,Raj,102,50,1|Ann,Raj,40,106,Ann|Ann,Raj,100,70,2",
    "Turn order,Scores|Ann > Raj,Ann 102; Raj 50|Ann > Raj,Raj: 106; Ann: 40|Raj > Ann,Ann (100) / Raj (70)",
    "Result,Scores|P1 won,102-50|Second player,106-40|0-1,100-70|abandoned,12-3",
    "Opponent,Went first,Result,My score,Their score|Raj,yes,W,102,50|Raj,yes,L,40,106|Raj,no,W,100,70",
    "First player,Winner,Scores|Ann,Ann,102-50|Ann,Raj,106-40|Raj,Ann (just),100-70",
]


@pytest.mark.parametrize("text", WITHOUT_SEATS)
def test_a_log_that_does_not_say_who_began_gives_the_scores_and_no_wins_by_seat(text, judged):
    assert_gives(judged(text), **SCORES, first_seat=None)


@pytest.mark.parametrize("text", WITH_SEATS)
def test_a_log_that_says_who_began_gives_the_wins_of_the_first_seat(text, judged):
    assert_gives(judged(text), **SCORES, first_seat=0.33)


def test_the_export_of_boardgamegeeks_plays_is_read_by_its_own_conventions(judged):
    each = "player N username,player N name,player N startposition,player N color,player N score,player N win"
    header = ",".join(each.replace("N", number) for number in "123")
    result = judged(
        f"play ID,game ID,game name,date,location,length,incomplete,{header}"
        "|1,5,Pig,2031-01-02,Home,20,0,ann1,Ann,1,red,102,1,,Raj,2,blue,50,0,,,,,,0"
        "|2,5,Pig,2031-01-03,Home,0,0,ann1,Ann,1,red,40,0,,Raj,2,blue,106,0,,,,,,0"
        "|3,9,Go,2031-01-03,Home,90,0,ann1,Ann,Black,,W+R,1,,Raj,White,,,0,,,,,,0"
        "|4,5,Pig,2031-01-04,Club,30,0,ann1,Ann,2,red,100,1,,Raj,1,blue,70,0,,,,,,0"
        "|5,5,Pig,2031-01-05,Club,5,1,ann1,Ann,1,red,9,0,,Raj,2,blue,3,0,,,,,,0"
    )
    assert_gives(result, **SCORES, first_seat=0.33, minutes=25, length=None)
    assert "left out 1 row of other games: Go." in result.to_dict()["log_notes"]


def test_a_backup_of_bg_stats_is_read(judged):
    def one(game, minutes, ann, raj, began, ignored=False):
        players = [
            {"playerRefId": who, "score": score, "winner": False, "seatOrder": 0, "startPlayer": who == began}
            for who, score in ((1, ann), (2, raj))
        ]
        return {
            "gameRefId": game,
            "durationMin": minutes,
            "rounds": 0,
            "ignored": ignored,
            "playerScores": players,
        }

    plays = [one(7, 20, "90+12", "50", 1), one(7, 0, "40", "106", 1), one(7, 30, "100", "70", 2)]
    export = {
        "games": [{"id": 7, "name": "Pig"}, {"id": 8, "name": "Go"}],
        "players": [{"id": 1, "name": "Ann"}, {"id": 2, "name": "Raj"}],
        "plays": [*plays, one(8, 90, "3", None, 1), one(7, 2, "5", "0", 1, ignored=True)],
    }
    assert_gives(judged(json.dumps(export), name="plays.json"), **SCORES, first_seat=0.33, minutes=25)
    assert_gives(judged(json.dumps(export), name="plays.json", choices="#only=Go"), games=1, minutes=90)
    with pytest.raises(simkit.InputError, match="not an export of BG Stats"):
        judged("[1]", name="plays.json")


@pytest.mark.parametrize(
    "draw",
    [
        "draw",
        "Tie",
        "tied (both had 4)",
        "1/2-1/2",
        "both",
        "a draw",
        "Draw.",
        "\uff54\uff49\uff45",
        "Tie: 1 & 2",
    ],
)
@pytest.mark.parametrize(
    ("game", "wanted"),
    [(HIGH, {"first_seat": 0.62, "shared": 0.25}), (DUEL, {"first_seat": 0.5, "no_winner": 0.25})],
)
def test_a_draw_counts_as_it_does_in_the_simulation(draw, game, wanted, judged):
    assert_gives(judged(f"Players,Winner|2,1|2,{draw}|2,2|2,1", game), games=4, **wanted)


@pytest.mark.parametrize(
    "text",
    [
        "P1 score,P2 score|6,1|4,4",
        "Players,Winner,Tie?|2,Player one,no|2,,yes",
        "Game,Seat,Result|1,1,win|1,2,loss|2,1,draw|2,2,draw",
        "Game,Seat,Place|1,1,1|1,2,2|2,1,=1|2,2,=1",
    ],
)
def test_a_draw_may_be_told_by_scores_marks_or_places(text, judged):
    assert_gives(judged(text, HIGH), first_seat=0.75, shared=0.5)
    assert_gives(judged(text, DUEL), first_seat=0.5, no_winner=0.5)


def test_draws_count_for_the_seats_only_where_the_other_games_do(judged):
    assert_gives(judged("Winner|Ann|nobody|Raj|nobody", DUEL), first_seat=None, no_winner=0.5)
    assert_gives(judged("Players,Winner|3,3|3,draw", HIGH), first_seat=0.17, last_seat=0.67)
    assert_gives(judged("Players,Winner|3,2|3,draw", PACK), **{"role.wolf": None})


def test_the_first_seats_simulated_wins_are_those_that_run_gives(judged):
    figure = judged("Players,Winner" + "|4,1" * 200, HIGH).figures.set_index("figure").loc["first_seat"]
    assert figure["simulated"] == pytest.approx(0.25, abs=0.02)


def test_where_the_lowest_score_wins_it_is_the_winning_score(judged):
    result = judged("Players,Winner,Winning score" + "|4,1,1|4,2,2|4,3,1|4,4,3|4,1/3,1|4,2/4,2" * 2, LOW)
    assert (result.verdict, means(result)["low_score"]) == ("alike", 1.67)
    assert_gives(judged("P1,P2,P3|1,3,6|2,6,5", LOW), first_seat=1, low_score=1.5, margin=2.5, top_score=None)
    assert "does not have the lowest score" in str(judged("P1,P2,Winner|1,3,2", LOW))


def test_where_scores_do_not_settle_the_winner_none_is_taken_from_them(judged):
    assert_gives(judged("P1,P2|6,1|5,2", ODD), games=2, first_seat=None)
    figure = judged("Players,Winning score" + "|2,3|2,4" * 50, ODD).figures.iloc[0]
    assert (figure["figure"], figure["simulated"]) == ("winning_score", pytest.approx(3.75, abs=0.15))


def test_one_score_beside_a_winner_is_the_winners(judged):
    assert_gives(judged("Winner,Score|Ann,102|Raj,106"), top_score=104, mean_score=None)


def test_a_tie_that_the_rules_break_is_not_taken_for_a_draw(judged):
    result = judged("P1,P2|14,10|12,12", "wild-vikings")
    assert result.figures.set_index("figure").loc["first_seat", ["games", "real"]].tolist() == [1, 1]


@pytest.mark.parametrize(
    ("text", "minutes"),
    [
        ("Time,Duration|18:00,12:30|21:15,17:30", 15),
        ("Time,Length|6 pm,0:45|7:15 PM,1:15", 60),
        ("Duration|0:12:30|1:07:30", 40),
        ("Duration|9:30:00|20:30:00", 15),
        ("Play time (mm:ss)|1:30|4:30", 3),
        ("Duration (h:mm)|3:30|4:30", 240),
        ("Time|1h15|~45|1 hour 5 minutes|1.5 hrs|24m 60s", 60),
        ("Duration (sec)|90|150", 2),
        ("Time,How long did it take?|1930,20|2015,40", 30),
        ("Game,Length|Pig,20|Go,90|Pig,40", 30),
        ("Hours|1.5|0.5", 60),
        ("Length|20 min|40 mins", 30),
        ("Turns,Game length|20,20|22,40", 30),
        ("Start,End|19:30,20:10|23:50,0:10|12:45,1:15|11:45 am,12:15 pm", 30),
        ("Started at,Finished|2031-01-02 19:30:00,2031-01-02 20:00:00", 30),
    ],
)
def test_times_in_every_form(text, minutes, judged):
    assert_gives(judged(text), minutes=minutes)


@pytest.mark.parametrize(
    "text",
    [
        "game,players,winner,scores|game a1,2,1 and 2,5 / 5|game b2,3,nobody,1 / 1 / 1|game c3,1,1,6",
        "Players,Result,Score|2,Win,5|3,Lost (out of time),1|1,we won!,6",
        "Players,Winner,Team score|2,Players,5|3,The game,1|1,us,6",
        "How many players?,Lost?,Score|2,no,5|3,yes,1|solo,no,6",
        "Players,Win/Lose,Score|2,Close win,5|3,Bad loss,1|1,Win,6",
        "Players,Won?,Score|2,x,5|3,,1|1,x,6",
        "Game,Name,Outcome,Points|1,Ann,victory,5|,Raj,,|2,Ann,defeat,1|,Raj,,|,Kim,,|3,Ann,victory,6",
    ],
)
def test_a_co_operative_log(text, judged):
    result = judged(text, TOGETHER)
    assert_gives(result, games=3, no_winner=0.33, mean_score=4, first_seat=None)
    assert [each["games"] for each in result.to_dict()["by_players"]] == [1, 1, 1]


def test_each_row_of_a_solo_log_is_a_game(judged):
    solo = replace(TOGETHER, name="solo-roll", players=(1, 1))
    assert_gives(
        judged("Player,Score,Won|Ann,5,yes|Raj,2,no|Ann,5,yes", solo), games=3, mean_score=4, no_winner=0.33
    )


@pytest.mark.parametrize(
    "text",
    [
        "Players,Winning team,Wolf score,Villagers score|4,Wolves,6,1|4,the villagers,2,3|4,Villager win,1,4",
        "Players,Wolf won?,Scores|4,yes,6-1|4,no,3-2|4,no,4-1",
        "Game,Side,Won,Score|1,wolf,y,6|1,villager,n,1|1,villager,n,1|2,wolf,n,2|2,villager,y,3|2,villager,y,3"
        "|3,wolf,n,1|3,villager,y,4|3,villager,y,4",
    ],
)
def test_a_log_of_teams_gives_each_sides_wins(text, judged):
    result = judged(text, PACK)
    assert_gives(result, games=3, top_score=4.33, margin=3, **{"role.wolf": 0.33, "role.villager": 0.67})
    assert result.figures.set_index("figure").loc["role.wolf", "simulated"] == pytest.approx(0.5, abs=0.08)


def test_the_studios_export_of_teams_gives_the_seats(judged):
    result = judged("players,winner,scores|3,1 and 3,5 / 2 / 5|3,2,1 / 4 / 1", PACK)
    assert_gives(result, first_seat=0.5, last_seat=0.5, shared=0, margin=3)


@pytest.mark.parametrize(("game", "seats"), [(TOGETHER, 1), (TOGETHER, 3), (PACK, 3), (DUEL, 2)])
def test_the_games_of_the_studio_are_read_as_they_ended(game, seats, judged, tmp_path, monkeypatch):
    seeds = iter(range(6))
    monkeypatch.setattr("secrets.randbits", lambda bits: next(seeds))
    workshop = Workshop(game, [], [], tmp_path / "results")
    workshop.make_its_folder()
    playthroughs = Playthroughs(workshop)
    for _ in range(6):
        key = playthroughs.begin(game.name, [PERSON] * seats, {}, None)
        while (now := playthroughs.shown(key))["is_live"]:
            playthroughs.act(key, "take-over" if "hand_over" in now else "move", now["moment"])
    rows = playthroughs.stored.as_a_log(game.name, {})
    scores = [int(score) for row in rows for score in row["scores"].split("/")]
    found = judged(csv_text(rows, ["game", "players"]), game)
    assert_gives(found, games=6, length=seats, mean_score=round(sum(scores) / len(scores), 2))
    lost = sum(row["winner"] == "nobody" for row in rows)
    assert means(found).get("no_winner", 0) == round(lost / 6, 2)


def test_the_page_says_how_the_log_was_read_and_what_was_left(judged):
    found = judged("Length,Mood,Winner|20,fine,1|Ask Raj about the new dice").to_dict()
    assert "'Length' as the length in turns; 'Winner' as who won" in found["log_reading"][0]
    for note in ("not read: 'Mood'", "row 3 was taken for a remark", "If it holds minutes"):
        assert note in " ".join(found["log_notes"])


@pytest.mark.parametrize(
    ("text", "game", "message"),
    [
        ("Time,Winner|19:30,1|20:00,2", "pig", "A1: 19:30 may be when a game began.*Rename"),
        ("Duration|4:30|6:10", "pig", "A1: 4:30 may be hours and minutes, or minutes and seconds"),
        ("Duration|45:00|1:10", "pig", "A1: 1:10 may be"),
        ("Duration|30-40", "pig", "A2: this must be a time"),
        ("Start,End|20:00,19:00", "pig", "B2: this game would have taken 23 hours"),
        ("Game,Winner|Go,1|Chess,2", "pig", "A1: 'Game' holds Go and Chess.*#only=Go"),
        (
            "Game,Name,Position|1,Ann,1|1,Raj,2",
            "pig",
            "C1: 'Position' may be where a player sat, or finished",
        ),
        ("Name,Score|Ann,1|Raj,2|Kim,3|Ann,4|Lee,5", HIGH, "row 5: cannot tell which rows make one game"),
        ("Game,Round,P1,P2|1,1,5,0|1,2,9,8", "pig", "B1: a game has rows for each 'Round'"),
        ("Game,Seat,Turns|1,1,9|1,2,8", "pig", "C3: row 2 is of the same game"),
        ("Game,Seat,Score|1,1,9|1,1,8", "pig", "B2: two players of this game have the same seat"),
        ("P1,P2,Winner|Ann,Raj,Kim", "pig", "C2: this names none of the game's players: ann or raj"),
        (
            "Ann,Raj,Shuffles,Winner|60,50,2,Ann|40,70,3,Raj",
            HIGH,
            "C1: cannot tell whether 'Shuffles' is a player",
        ),
        ("Winner|1|Remis|2", "pig", "A3: 'remis' is not a seat"),
        ("Players,Scores|3,2031-10-14", HIGH, "B2: it holds a date"),
        ("Players,Result|2,won|2,so close", TOGETHER, "B3: this must say won or lost"),
        ("Winner|Wolf|Town", PACK, "A3: 'town' is not one of the game's own sides: wolf or villager"),
        (",Game 1,Game 2,Game 3|Ann,102,40,100|Raj,50,lots,70", "pig", "C3: this must be a number"),
    ],
)
def test_what_cannot_be_told_is_refused_with_its_cell(text, game, message, judged):
    with pytest.raises(simkit.InputError, match=message):
        judged(text, game)


def test_a_heading_that_the_user_names_is_read_and_must_exist(judged):
    assert_gives(judged("Dauer|20|40", choices="#minutes=dauer"), minutes=30)
    with pytest.raises(simkit.InputError, match="Did you mean 'Dauer'"):
        judged("Dauer,Winner|20,1", choices="#minutes=Duer")
