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
from simkit.engine.ruleset import Ruleset
from simkit.inputs.matches import read_match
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
        return 0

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


def test_a_blank_is_the_columns_default_in_any_sheet(read):
    sheet = "name,copies,cost,bonus,players\nScout,,5,,\nGuard,10,,-,\n"
    assert read(sheet, "copies", "cost", "bonus") == [(1, 5, "speed"), (10, 2, "none")]


def test_a_row_with_only_a_name_is_a_card_in_a_file_written_for_simkit(tmp_path):
    (tmp_path / "deck.csv").write_text("name,copies,cost,bonus,players\nScout,,,,\n,,3,,\n")
    rows = Ruleset(game_of(tmp_path / "deck.csv"), 2).rows("cards")
    assert [tuple(row.values()) for row in rows] == [("Scout", 1, 2, "speed", 1)]


def test_rows_with_no_name_or_no_count_are_no_cards(read):
    sheet = "Name,Qty\nBirds,\nWren,2\n,3\nHeron,x4\nDeck total,9\nAsk about the art,\n"
    assert read(sheet, "name", "copies") == [("Wren", 2), ("Heron", 4)]


def test_serial_numbers_are_not_taken_for_copies(read):
    sheet = "Num,Name\n1,Wren\n2,Heron\n3,Swift\n4,Kite\n"
    with pytest.raises(simkit.InputError, match="Is it 'Num'"):
        read(sheet, "copies")
    assert read(sheet, "copies", choices="#copies=") == [(1,)] * 4


def test_one_odd_cell_does_not_hide_a_column_of_counts(read):
    with pytest.raises(simkit.InputError, match="Is it 'Stock'"):
        read("Name,Stock\nMill,8\nBarn,3\nWell,5?\n", "copies")


def test_a_currency_sign_a_full_stop_or_full_width_digits_change_no_value(read):
    sheet = "name,copies,cost,bonus\nMill,\uff11\uff12,$3,Speed.\nBarn,2,4 \u20ac,none\n"
    assert read(sheet, "copies", "cost", "bonus") == [(12, 3, "speed"), (2, 4, "none")]


@pytest.mark.parametrize(
    ("names", "encoding", "choices"),
    [
        (["Воин", "Купец"], "cp1251", ""),
        (["Odin\u2019s eye", "Þór"], "cp1252", ""),
        (["戦士", "商人"], "cp932", ""),
        (["Książę", "Łucznik"], "cp1250", ""),
        (["Rytíř", "Kněz", "Čaroděj", "Lučištník"], "cp1250", ""),
        (["Città", "Virtù"], "cp1252", "#encoding=cp1252"),
    ],
)
def test_the_code_pages_of_excel_are_read(read, names, encoding, choices):
    sheet = "name,copies,cost\n" + "".join(f"{name},2,3\n" for name in names)
    assert read(sheet.encode(encoding), "name", choices=choices) == [(name,) for name in names]


@pytest.mark.parametrize(
    ("name", "encoding"), [("Затишье", "cp1251"), ("Smörgås", "cp1252"), ("Książę", "cp1250")]
)
def test_a_file_that_is_not_unicode_has_its_encoding_named_and_a_name_shown(tmp_path, name, encoding):
    path, note = tmp_path / "events.csv", f"was read as {encoding}, which gives {name!r}"
    path.write_bytes(f"name,copies,effect\n{name},3,\n".encode(encoding))
    results = [command("survival", add=path) for command in (simkit.check, simkit.describe)]
    results.append(simkit.export("survival", tmp_path / "all.xlsx", add=path))
    assert [note in " ".join(str(result).split()) for result in results] == [True] * 3
    (of_its_own,) = read_match(game_of(path), policy="random").file_notes
    assert of_its_own.startswith(f"events.csv: the file is not Unicode, and {note}")
    path.write_bytes(f"name,copies,effect\n{name},3,\n".encode())
    assert read_match("survival", add=path).file_notes == ()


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
