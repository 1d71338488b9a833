"""Columns of text, lists and names of rows, from their declaration to the rules' record."""

import json
from enum import IntEnum

import openpyxl
import pytest

import simkit
from simkit import kit
from simkit.inputs.matches import read_match
from simkit.kit.memory import plain
from simkit.studies.cards.event_cards import _made_blank

CARDS = """name,type,text,keywords,colours,dice,upgrade
Imp,unit,"  Small,  but   Angry ",guard; rush,RED,1;2,"anne,the wise"
"Anne, the Wise",SPELL,,"rush, heal","blue, red",,
Ogre,,'-1 might,"guard
heal",-,"3, 4",ogre
"""
DECKS = 'card,copies,starts\nimp,2,Quay\nOGRE,1,"Salt, Pans; Quay"\n'
PLACES = 'name,roads\nQuay,"Salt, Pans, Salt"\n"Salt, Pans",quay\nSalt,\n'


class Colour(IntEnum):
    RED = 0
    BLUE = 1


class Card(kit.Record):
    type: str = kit.column("unit", "its sort", choices=("unit", "spell"))
    text: str = kit.column("", "its words", optional=True)
    keywords: list[str] = kit.column([], "its tags", optional=True)
    colours: kit.List[Colour] = kit.column([Colour.BLUE], "its colours", optional=True)
    dice: list[int] = kit.column([], "what it hits on", low=1, high=6, optional=True)
    upgrade: int = kit.column(0, "what it becomes", holds="cards", optional=True)


class Line(kit.Record):
    card: int = kit.column(0, "which card", holds="cards")
    copies: int = kit.column(1, "how many")
    starts: list[int] = kit.column([], "where it may start", holds="places", optional=True)


class Place(kit.Record):
    roads: list[int] = kit.column([], "its neighbours", holds="places")


class Action(kit.Kinds):
    PASS = kit.kind("")


def game_of(rules):
    def nothing(*given):
        return 0

    parts = {"setup": nothing, "legal": nothing, "apply": nothing, "score": nothing}
    about = {"name": "columns", "title": "C", "help": "", "players": (2, 2)}
    return kit.Game(state=kit.GameState, rules=rules, actions=Action, **about, **parts)


def one_table(record, path, **room):
    class Rules(kit.Record):
        rows: list[record] = kit.table(path, "the rows", **room)

    return game_of(Rules)


def record_of(game, **given):
    return read_match(game, **given).ruleset.record()


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(name, text):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return name

    return write


@pytest.fixture
def game(write):
    class Rules(kit.Record):
        cards: list[Card] = kit.table(write("cards.csv", CARDS), "the pool")
        decks: list[Line] = kit.table(write("decks.csv", DECKS), "the lists")
        places: kit.List[Place] = kit.table(write("places.csv", PLACES), "the map")

    return game_of(Rules)


def test_each_kind_of_column_reaches_the_rules(game):
    rules = plain(record_of(game))
    assert [list(card.values()) for card in rules["cards"]] == [
        ["unit", "Small,  but   Angry", ["guard", "rush"], [0], [1, 2], 1, "Imp"],
        ["spell", "", ["rush", "heal"], [1, 0], [], kit.NONE, "Anne, the Wise"],
        ["unit", "-1 might", ["guard", "heal"], [], [3, 4], 2, "Ogre"],
    ]
    assert rules["decks"] == [
        {"card": 0, "copies": 2, "starts": [0], "name": "Line 1"},
        {"card": 2, "copies": 1, "starts": [1, 0], "name": "Line 2"},
    ]
    assert [place["roads"] for place in rules["places"]] == [[1, 2], [0], []]
    assert (Line._fields["card"].holds, Place._fields["roads"].holds) == ("cards", "places")


@pytest.mark.parametrize(
    ("column", "given", "stored"),
    [
        ("type", " Spell", "spell"),
        ("type", "spell.", "spell"),
        ("type", "", "unit"),
        ("text", "'90s  hit", "'90s  hit"),
        ("text", "Cafe\u0301\r\nnoir", "Caf\u00e9\nnoir"),
        ("text", "-", "-"),
        ("keywords", "fly,, first strike ;", ["fly", "first strike"]),
        ("keywords", ["fly", "heal"], ["fly", "heal"]),
        ("keywords", "none", []),
        ("colours", "", [1]),
        ("colours", [], []),
        ("colours", [Colour.BLUE, "red"], [1, 0]),
        ("dice", 6, [6]),
        ("dice", "1,2,3.0", [1, 2, 3]),
        ("upgrade", "OGRE", 2),
        ("upgrade", "none", kit.NONE),
        ("upgrade", "-", kit.NONE),
    ],
)
def test_a_cell_can_be_set(game, column, given, stored):
    assert plain(record_of(game, settings={f"cards.imp.{column}": given}).cards[0])[column] == stored


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("cards.Imp.type=spel", "cards.Imp.type: unknown value for type: 'spel'. Did you mean 'spell'"),
        ("cards.Imp.type=none", "unknown value for type: 'none'"),
        ("cards.Imp.type=unit; spell", "unknown value for type"),
        ("cards.Imp.colours=red; bleu", "'bleu'. Did you mean 'blue'"),
        ("cards.Imp.dice=1;7", "from 1 to 6, not '7'"),
        ("cards.Imp.dice=1,002", "may be one number or two"),
        ("cards.Imp.dice.1=2", "is one value"),
        ("cards.Imp.text=a\x07", "no control characters"),
        ("cards.Imp.keywords=" + "a;" * 17, "17 items, and there is room for 16.*room=17"),
        ("cards.Imp.upgrade=Ogr", "cards.Imp.upgrade: unknown name from cards: 'Ogr'. Did you mean 'Ogre'"),
        ("places.Salt.roads=Salt, Pans, Quai", "'Quai'. Did you mean 'Quay'"),
        ("cards.Imp.keywords=Guard", "cards.Imp.keywords: 'Guard' differs .* 'guard' in cards.csv, cell D2"),
    ],
)
def test_a_wrong_cell_is_named(game, setting, message):
    with pytest.raises(simkit.InputError, match=message):
        record_of(game, settings=[setting])


class Loose(kit.Record):
    type: str = kit.column("unit", "its sort")


@pytest.mark.parametrize(
    ("own", "users", "message"),
    [
        ("A,spell\nB,Spell", None, "own.csv, cell B3: 'Spell' .* 'spell' in own.csv, cell B2"),
        ("A,Unit", None, "own.csv, cell B2: 'Unit' .* 'unit' in the column's default"),
        ("A,spell", "A,SPELL", "rows.csv, cell B2: 'SPELL' .* 'spell' in own.csv, cell B2"),
        ("A,spell", "B,big trap\nC,big  trap", "rows.csv, cell B3: .* in rows.csv, cell B2"),
    ],
)
def test_text_that_is_spelt_two_ways_is_refused(write, own, users, message):
    game = one_table(Loose, write("own.csv", f"name,type\n{own}\n"))
    with pytest.raises(simkit.InputError, match=message):
        record_of(game, rules=users and write("rows.csv", f"name,type\n{users}\n"))


def test_choices_may_differ_only_in_case_or_hold_a_separator(write):
    class Sign(kit.Record):
        mark: str = kit.column("", "one", choices=("a", "A", "+", "-"))
        marks: list[str] = kit.column([], "several", choices=("hit, run", "hit"), room=2)

    game = one_table(Sign, write("own.csv", 'name,mark,marks\nx,A,"Hit,Run,hit"\ny,-,\nz,,hit\n'))
    assert [(row.mark, list(row.marks)) for row in record_of(game).rows] == [
        ("A", ["hit, run", "hit"]),
        ("-", []),
        ("", ["hit"]),
    ]


def test_names_are_looked_up_after_every_change(game, write):
    pool = write("cards_v2.csv", 'name,type\nOgre,unit\nElf,unit\n"Anne, the Wise",spell\n')
    with pytest.raises(simkit.InputError, match=r"decks.csv, cell A2: unknown name from cards: 'imp'"):
        record_of(game, rules=pool)
    rules = record_of(game, rules=pool, settings=["decks.Line 1.card=elf"])
    assert ([line.card for line in rules.decks], rules.cards[0].upgrade) == ([1, 0], 0)


def test_every_misspelt_name_is_told_with_its_cell(game, write):
    with pytest.raises(simkit.InputError, match=r"(?s)places2.csv, cell B2.*'Quay'.*cell B3.*'Salt'"):
        record_of(game, add=write("places2.csv", "name,roads\nMill,Quai\nFord,Mill; Slat\n"))


def test_added_rows_without_names_replace_none(game, write):
    more = [write("cards2.csv", "name,type\nElf,unit\n"), write("decks2.csv", "card,copies\nelf,3\n")]
    lines = record_of(game, add=more[::-1]).decks
    assert [(line.name, line.card, line.copies) for line in lines] == [
        ("Line 1", 0, 2),
        ("Line 2", 2, 1),
        ("Line 3", 3, 3),
    ]


def test_a_list_without_its_quotes_does_not_spill_into_the_next_column(game, write):
    spilt = write("cards2.csv", "name,type,keywords,text\nElf,unit,guard,rush,\nOrc,unit,guard,\n")
    with pytest.raises(simkit.InputError, match="cell E2: this row is longer than the header"):
        record_of(game, add=spilt)


def test_a_blank_clears_a_list_but_not_a_choice(game, write):
    match = read_match(game, add=write("cards2.csv", "name,type,keywords\nImp,unit,\n"))
    assert list(match.ruleset.record().cards[0].keywords) == []
    assert "clears keywords for Imp" in match.file_notes[-1]
    with pytest.raises(simkit.InputError, match="it is blank, but Anne, the Wise has spell"):
        record_of(game, add=write("cards3.csv", 'name,type\n"Anne, the Wise",\n'))


def test_numbers_in_a_workbook_are_text_as_they_show(write):
    book = openpyxl.Workbook()
    for row in [("name", "type"), ("A", 1.234), ("B", 3)]:
        book.active.append(row)
    book.save("own.xlsx")
    assert [row.type for row in record_of(one_table(Loose, "own.xlsx")).rows] == ["1.234", "3"]


@pytest.mark.parametrize("path", ["out.xlsx", "out"])
def test_an_export_reads_back_the_same(game, path):
    changes = {"cards.Imp.text": "=1+1\nor so", "cards.Imp.colours": []}
    simkit.export(game, out=path, set=changes)
    assert plain(record_of(game, rules=path)) == plain(record_of(game, settings=changes))


def test_describe_says_what_each_column_takes(game):
    described = json.loads(json.dumps(simkit.describe(game).to_dict()))
    allowed = {each["column"]: each["allowed"] for each in described["columns"]}
    assert (allowed["type"], allowed["text"], allowed["card"]) == (
        "unit or spell",
        "text",
        "a name from cards",
    )
    assert allowed["dice"] == "a list of up to 16, each 1 to 6"
    assert described["tables"][0]["rows"][1]["keywords"] == "rush; heal"


def test_a_blank_card_keeps_a_row_that_every_card_names(game):
    ruleset = read_match(game).ruleset
    line = _made_blank(ruleset, "decks", "Line 2").record().decks[1]
    card = _made_blank(ruleset, "cards", "Ogre").record().cards[2]
    assert (line.card, list(line.starts), card.upgrade, list(card.keywords)) == (2, [], kit.NONE, [])


@pytest.mark.parametrize("declared", [{}, {"name": kit.field()}, {"name": kit.column("", "its title")}])
def test_a_row_knows_its_name_however_that_is_declared(write, declared):
    hints = dict.fromkeys(declared, str) | {"cost": int}
    record = type("Row", (kit.Record,), {"__annotations__": hints, "cost": kit.column(0, ""), **declared})
    game = one_table(record, write("own.csv", "Card,cost\nImp,2\n"))
    assert plain(record_of(game).rows) == [{"name": "Imp", "cost": 2}]


def test_a_default_may_name_a_row(write):
    class Hex(kit.Record):
        near: int = kit.column("B", "a hex", holds="rows")

    game = one_table(Hex, write("own.csv", "name,near\nA,\nB,-\n"))
    assert [row.near for row in record_of(game).rows] == [1, kit.NONE]


@pytest.mark.parametrize(
    ("hint", "default", "more", "message"),
    [
        (int, 0, {"holds": "row"}, "Row.cell holds an unknown table 'row'. Did you mean 'rows'"),
        (int, 0, {"holds": Colour}, "name of a table"),
        (int, 2, {"holds": "rows"}, "must be text"),
        (kit.Int8, 0, {"holds": "rows"}, "too narrow for the 200 rows"),
        (list[str], [], {"holds": "rows"}, r"an int or a list\[int\]"),
        (int, 0, {"choices": ("a",)}, "must be a str"),
        (str, "a", {"choices": "ab"}, "must be texts"),
        (str, "c", {"choices": ("a", "b")}, "default of Row.cell does not fit"),
        (str, 0, {}, "must be text"),
        (list[float], [], {}, "list of str, of int or of an IntEnum"),
    ],
)
def test_a_wrong_declaration_says_what_to_write(hint, default, more, message):
    with pytest.raises(TypeError, match=message):
        body = {"__annotations__": {"cell": hint}, "cell": kit.column(default, "", **more)}
        one_table(type("Row", (kit.Record,), body), "own.csv", room=200)


def rows_text(count):
    return "name,type\n" + "".join(f"R{number},unit\n" for number in range(count))


@pytest.mark.parametrize(("rows", "room"), [(0, 32), (16, 32), (17, 64), (32, 64), (200, 512)])
def test_a_table_takes_its_room_from_its_sheet(write, rows, room):
    game = one_table(Loose, write("own.csv", rows_text(rows)))
    assert game.rules.rows.layout.length == room
    assert len(record_of(game, rules=write("rows.csv", rows_text(room))).rows) == room
    with pytest.raises(simkit.InputError, match=rf"room for {room}\. .* room={4 * room} in its kit.table"):
        record_of(game, rules=write("rows.csv", rows_text(room + 1)))


@pytest.mark.parametrize(
    ("text", "message"),
    [(None, "cannot read own.csv"), ("a,b\n", "no header row"), ("name,type\nA,x\nA,y\n", "cell A3")],
)
def test_a_faulty_sheet_is_told_when_the_game_is_used(write, text, message):
    game = one_table(Loose, write("own.csv", text) if text else "own.csv")
    with pytest.raises(simkit.InputError, match=message):
        record_of(game)


@pytest.mark.parametrize(("declare", "first"), [(kit.table, "own.csv"), (kit.effects, Action)])
def test_a_room_is_given_by_place_or_by_name(declare, first):
    forms = [
        declare(first, 5, "help"),
        declare(first, 5, help="help"),
        declare(first, "help", room=5),
        declare(first, room=5, help="help"),
    ]
    assert [(each.shape, each.help) for each in forms] == [((5,), "help")] * 4
    for wrong in [(), (5,), (0, "help"), ("help", "more")]:
        with pytest.raises(TypeError, match="what it is"):
            declare(first, *wrong)


def test_effects_need_no_room(write):
    class Verb(kit.Kinds):
        DRAW = kit.phrase("draw {amount}")

    class Spell(kit.Record):
        effect: list[kit.Effect] = kit.effects(Verb, "what it does")

    game = one_table(Spell, write("own.csv", "name,effect\nA," + "draw 1;" * 8))
    assert [(row.name, len(row.effect)) for row in record_of(game).rows] == [("A", 8)]
    with pytest.raises(simkit.InputError, match=r"9 phrases, and room for 8.*room=9"):
        record_of(game, settings={"rows.A.effect": "draw 1;" * 9})


def test_an_author_is_told_how_to_allow_a_negative_number(write):
    class Hex(kit.Record):
        q: int = kit.column(0, "its column")

    with pytest.raises(simkit.InputError, match=r"cell B3: q must be .* not '-2'.* low="):
        record_of(one_table(Hex, write("own.csv", "name,q\nA,-0\nB,-2\n")))
