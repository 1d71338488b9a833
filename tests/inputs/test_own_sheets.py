"""Sheets shaped like those that designers publish."""

import sys
from enum import IntEnum

import openpyxl
import pytest
import xlwt
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow
from odf.text import P

import simkit
from simkit import kit
from simkit.inputs.matches import read_match
from simkit.kit.ruleset import Ruleset
from simkit.render.shell import command_line


class Bonus(IntEnum):
    NONE = 0
    SPEED = 1


class Card(kit.Record):
    copies: int = kit.column(1, "cards", high=99)
    cost: int = kit.column(2, "coins", optional=True)
    bonus: Bonus = kit.column(Bonus.SPEED, "what it gives", optional=True)
    players: int = kit.column(1, "the fewest that it is used with", optional=True)


class Action(kit.Kinds):
    PASS = kit.kind("")


def game_of(path):
    class Rules(kit.Record):
        cards: kit.List[Card] = kit.table(path, 20, "the deck")

    def nothing(*given):
        pass

    parts = {"setup": nothing, "legal": nothing, "apply": nothing, "score": nothing}
    return kit.Game(
        name="sheets",
        title="S",
        help="",
        players=(2, 2),
        state=kit.GameState,
        rules=Rules,
        actions=Action,
        **parts,
    )


@pytest.fixture(params=["as --rules", "as the game's own table"])
def read(request, tmp_path):
    """Gives the values of some columns, by either road."""
    (tmp_path / "own.csv").write_text("name,copies,cost,bonus,players\nFirst,1,2,speed,1\n")

    def columns(content, *names, file="deck.csv", choices=""):
        if content is not None:
            (tmp_path / file).write_bytes(content.encode() if isinstance(content, str) else content)
        path = f"{tmp_path / file}{choices}"
        if request.param == "as --rules":
            ruleset = read_match(
                game_of(tmp_path / "own.csv"), policy="random", rules=f"cards={path}"
            ).ruleset
        else:
            ruleset = Ruleset(game_of(path), 2)
        return [tuple(row[name] for name in names) for row in ruleset.rows("cards")]

    return columns


@pytest.mark.parametrize("heading", ["Num", "QTY", "Count", "# of cards", "Copies (total)"])
def test_the_usual_headings_for_copies_are_known(read, heading):
    assert read(f"Name,{heading},Art\nMill,8,a.png\nBarn,3,b.png\n", "name", "copies") == [
        ("Mill", 8),
        ("Barn", 3),
    ]


def test_an_unread_column_that_might_be_the_copies_is_asked_about_and_can_be_mapped(read):
    sheet = "Nom,Stock\nMill,8\nBarn,3\n"
    with pytest.raises(simkit.InputError, match=r"Is it 'Stock'\? If so, put #copies=Stock"):
        read(sheet, "copies", choices="#name=Nom")
    assert read(sheet, "name", "copies", choices="#name=Nom,copies=Stock") == [("Mill", 8), ("Barn", 3)]
    assert read(sheet, "copies", "cost", choices="#name=Nom,cost=Stock") == [(1, 8), (1, 3)]
    assert read(sheet, "copies", choices="#name=Nom,copies=") == [(1,), (1,)]
    with pytest.raises(simkit.InputError, match="no heading 'Stack' for copies"):
        read(sheet, "copies", choices="#name=Nom,copies=Stack")


def test_cards_with_no_name_or_only_an_id_are_read(read):
    assert read("Tier,Cost\nlow,3\nlow,3\nhigh,6\n", "name", "cost") == [
        ("Card 1", 3),
        ("Card 2", 3),
        ("Card 3", 6),
    ]
    assert read("ID,Cost\n17,3\nB2,4\n", "name", "copies") == [("17", 1), ("B2", 1)]


def test_a_dash_is_no_category_and_three_plus_is_three_players(read):
    sheet = "name,copies,bonus,players\nRope,2,speed,1+\nSack,1,-,3+\n"
    assert read(sheet, "bonus", "players") == [("speed", 1), ("none", 3)]
    with pytest.raises(simkit.InputError, match="cost must be a number"):
        read("name,copies,cost\nRope,2,3+\n", "cost")


def test_a_blank_is_nothing_in_a_users_sheet_with_a_note_and_the_default_in_a_games_own(tmp_path):
    (tmp_path / "deck.csv").write_text("name,copies,cost,bonus,players\nScout,,,,\nGuard,10,,,\n")
    game = game_of(tmp_path / "deck.csv")
    assert [tuple(row.values()) for row in Ruleset(game, 2).rows("cards")] == [
        ("Scout", 1, 2, "speed", 1),
        ("Guard", 10, 2, "speed", 1),
    ]
    match = read_match(game, policy="random", rules=tmp_path / "deck.csv")
    assert [(row["copies"], row["bonus"]) for row in match.ruleset.rows("cards")] == [
        (0, "none"),
        (10, "none"),
    ]
    assert "Scout has no copies, since its count is blank" in match.file_notes[0]


@pytest.mark.parametrize(
    ("names", "encoding", "choices"),
    [
        (["Воин", "Купец"], "cp1251", ""),
        (["Odin\u2019s eye", "Þór"], "cp1252", ""),
        (["戦士", "商人"], "cp932", ""),
        (["Książę", "Łucznik"], "cp1250", "#encoding=cp1250"),
    ],
)
def test_the_code_pages_of_excel_are_read(read, names, encoding, choices):
    sheet = "name,copies,cost\n" + "".join(f"{name},2,3\n" for name in names)
    assert read(sheet.encode(encoding), "name", choices=choices) == [(name,) for name in names]


def test_check_names_the_encoding(tmp_path):
    lines = ["name,copies,effect", "Метель,3,", "Затишье,7,"]
    (tmp_path / "events.csv").write_bytes("\n".join(lines).encode("cp1251"))
    assert "in the encoding cp1251" in str(simkit.check("survival", add=tmp_path / "events.csv"))


SHEETS = {"Notes": [["Ideas for later"]], "Loot": [["name", "copies"], ["Rope", 2], ["Crate", 3]]}


def save_xlsx(path, sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)


def save_xls(path, sheets):
    book = xlwt.Workbook()
    for title, rows in sheets.items():
        sheet = book.add_sheet(title)
        for number, row in enumerate(rows):
            for place, value in enumerate(row):
                sheet.write(number, place, value)
    book.save(path)


def save_ods(path, sheets):
    book = OpenDocumentSpreadsheet()
    for title, rows in sheets.items():
        book.spreadsheet.addElement(table := Table(name=title))
        for row in rows:
            table.addElement(line := TableRow())
            for value in row:
                kind = (
                    {"valuetype": "string"}
                    if isinstance(value, str)
                    else {"valuetype": "float", "value": value}
                )
                line.addElement(cell := TableCell(**kind))
                cell.addElement(P(text=str(value)))
    book.save(str(path))


@pytest.mark.parametrize(
    ("file", "save"), [("book.xlsx", save_xlsx), ("book.xls", save_xls), ("book.ods", save_ods)]
)
def test_a_workbook_gives_the_one_sheet_that_fits_or_the_one_that_is_named(read, file, save, tmp_path):
    save(tmp_path / file, SHEETS)
    assert read(None, "name", "copies", file=file) == [("Rope", 2), ("Crate", 3)]
    save(tmp_path / file, SHEETS | {"Old, unused": [["name", "copies"], ["Sack", 9]]})
    with pytest.raises(simkit.InputError, match="Choose one of Loot, Old"):
        read(None, "name", file=file)
    assert read(None, "name", file=file, choices="#Old, unused") == [("Sack",)]
    with pytest.raises(simkit.InputError, match="cannot be read as a workbook"):
        read(b"junk", "name", file=file)


def test_a_carriage_return_in_a_workbook_is_no_part_of_a_name(read, tmp_path):
    save_xlsx(tmp_path / "book.xlsx", {"Cards": [["name", "copies"], ["Long_x000D_\nship", 2]]})
    assert read(None, "name", file="book.xlsx") == [("Long ship",)]


def test_a_new_game_is_written_around_a_designers_sheet_and_plays(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = [
        "My cards,,,,,,,",
        "Title,Num,Attack (dice),Gold,Type,Rare?,class,Text",
        "Ogre,12,5,1,beast,x,1,Big and slow",
        "Wolf,14,2,2,beast,,2,Hunts in packs",
        "Elf,9,3,0,-,,3,Sings",
    ]
    (tmp_path / "my cards.csv").write_text("\n".join(rows))
    simkit.new("hunt", cards="my cards.csv")
    cards = simkit.describe("hunt", plugin="hunt.py").cards
    assert cards.iloc[0].to_dict() == {
        "name": "Ogre",
        "copies": 12,
        "attack": 5,
        "gold": 1,
        "type": "beast",
        "rare": True,
        "column_7": 1,
    }
    assert simkit.run("hunt", plugin="hunt.py", games=200).seats["mean_score"].sum() > 10
    assert (tmp_path / "my cards.csv").read_text() == "\n".join(rows)


def test_a_command_is_quoted_for_windows_there(monkeypatch):
    words = [
        "simkit",
        "--policy",
        "hold:at=5,noise=0.1",
        "--rules",
        "C:\\My games\\",
        "--set",
        'a="b"',
        "@saved",
        "x=1",
    ]
    monkeypatch.setattr(sys, "platform", "win32")
    assert (
        command_line(words)
        == 'simkit --policy "hold:at=5,noise=0.1" --rules "C:\\My games\\\\" --set "a=""b""" "@saved" x=1'
    )
