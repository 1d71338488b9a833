"""`new --cards` builds the deck that a sheet holds, or asks."""

from pathlib import Path

import openpyxl
import pytest

import simkit
from simkit.inputs.matches import read_match


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def new(*lines, choices="", encoding="utf-8"):
    Path("my cards.csv").write_bytes("\n".join(lines).encode(encoding))
    return simkit.new("hunt", cards=f"my cards.csv{choices}")


def deck(*columns, **more):
    """As the game that was written reads it."""
    rows = read_match("hunt", plugin="hunt.py", **more).ruleset.rows("cards")
    return [tuple(row[column] for column in columns) for row in rows]


def test_a_game_is_written_around_a_sheet_and_says_what_it_read_and_plays():
    lines = [
        "My cards,,,,,,,",
        "Title,Num,Attack (dice),Gold,Type,Rare?,class,Text",
        "Ogre,12,5,1,bête,x,1,Big and slow",
        "Wolf,14,2,2,bête,,2,Hunts in packs",
        ",,,,,x,,",
        "Elf,9,3,,-,,3,Sings",
        "Total,35,,,,,,",
    ]
    assert str(new(*lines)).splitlines()[:7] == [
        "Read 35 cards in 3 rows from my cards.csv.",
        "  Copies: from the column 'Num'.",
        "  Names: from the column 'Title'.",
        "  Other columns read: Attack (dice), Gold, Type, Rare? and class.",
        "  Columns left out: Text.",
        "  Rows skipped: 5 (no name) and 7 (Total).",
        "Note: a blank for gold was read as 0, in D6.",
    ]
    columns = ("name", "copies", "attack", "gold", "type", "rare", "column_7")
    assert deck(*columns)[0] == ("Ogre", 12, 5, 1, "bête", True, 1)
    assert simkit.run("hunt", plugin="hunt.py", games=200).seats["mean_score"].sum() > 10
    assert Path("my cards.csv").read_text(encoding="utf-8") == "\n".join(lines)


@pytest.mark.parametrize("heading", ["copies", "Per deck", "No. of cards", "Qty.", "Copies per deck"])
def test_the_usual_headings_give_the_copies(heading):
    read = new(f"{heading},name,power", "7,Imp,1", "0,Cut,9", "11x,Ogre,2", "18,Total,").to_dict()["deck"]
    assert (read["cards"], read["count_column"]) == (18, heading)
    assert deck("name", "copies") == [("Imp", 7), ("Cut", 0), ("Ogre", 11)]


@pytest.mark.parametrize("heading", ["Duplication", "Anzahl", "Print run", "Cards", "#"])
def test_any_other_column_that_might_is_asked_about(heading):
    lines = f"{heading},Beast,Power", "7,Imp,1", "0,Cut,9", "11,Ogre,2"
    with pytest.raises(simkit.InputError, match=rf"Is it '{heading}'\? If so, put #copies={heading} "):
        new(*lines)
    assert not Path("hunt.py").exists()
    new(*lines, choices=f"#copies={heading}")
    assert deck("name", "copies", "power") == [("Imp", 7, 1), ("Cut", 0, 9), ("Ogre", 11, 2)]


def test_two_columns_of_counts_are_asked_about():
    lines = "Name,Qty,Count", "Imp,7,1", "Ogre,2,4"
    with pytest.raises(simkit.InputError, match="Is it 'Qty' or 'Count'"):
        new(*lines)
    new(*lines, choices="#copies=Count")
    assert deck("copies", "qty") == [(1, 7), (4, 2)]


def test_with_no_counts_there_is_one_of_each_until_the_sheet_gets_some():
    assert "Copies: one of each" in str(new("No.,Name,Points", "1,Imp,7", "2,Elf,2", "3,Orc,2", "4,Ent,5"))
    assert deck("copies") == [(1,)] * 4
    Path("my cards.csv").write_text("No.,Name,Points,Qty\n1,Imp,7,3\n")
    assert deck("copies") == [(3,)]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("Ent,5?,4,x", r"cell B4: copies must be a number, not '5\?'"),
        ("Ent,2.5,4,x", "cell B4: copies must be a whole number"),
        ("Ent,-2,4,x", "cell B4: copies must be a whole number"),
        ("Ent,5,X,x", "cell C4: cost must be a number, not 'X'.*#cost= "),
        ("Ent,5,#REF!,x", "cell C4: it holds the error #REF!"),
        ('Ent,5,"1,000",x', "cell C4: .*may mean 1000 or 1"),
        ("Ent,5,4,maybe", "cell D4: rare must be true or false"),
        ("Imp,5,4,x", "cell A4: 'Imp' is also the name in row 2"),
    ],
)
def test_an_odd_cell_is_named_and_drops_no_column(row, message):
    with pytest.raises(simkit.InputError, match=message):
        new("Name,Qty,Cost,Rare", "Imp,6,2,x", "Elf,8,3,x", row)


def test_a_column_can_be_left_out():
    read = new("Name,Qty,Cost", "Imp,6,2", "Elf,8,X", choices="#cost=").to_dict()["deck"]
    assert (read["columns_ignored"], deck("copies")) == (["Cost"], [(6,), (8,)])


def test_a_column_of_formulas_that_have_no_values_is_not_left_out():
    book = openpyxl.Workbook()
    book.active.append(["Ideas for later", "more elves"])
    sheet = book.create_sheet("Deck")
    for row in (["Name", "Qty", "Reach"], ["Imp", 6, "=B2+1"], ["Elf", 8, "=B3+1"]):
        sheet.append(row)
    book.save("book.xlsx")
    with pytest.raises(simkit.InputError, match="sheet Deck, cell C2: its formula has no saved value"):
        simkit.new("hunt", cards="book.xlsx")


def test_headings_that_are_alike_or_awkward_are_told_apart_in_later_versions_too():
    header = 'Jméno,Qty,Cost (gold),Cost (wood),"Hit/miss, net",int'
    said = new(header, "Rytíř,6,2,1,4,3", "Kněz,8,3,0,5,3", "Čaroděj,1,1,1,1,1", encoding="cp1250")
    assert "read as cp1250, which gives 'Rytíř'" in str(said)
    columns = ("name", "cost_gold", "cost_wood", "hit_miss_net", "column_6")
    assert deck(*columns)[0] == ("Rytíř", 2, 1, 4, 3)
    Path("v2.csv").write_text(f"{header}\nRytíř,6,9,8,7,6", encoding="utf-8")
    assert deck(*columns, rules="v2.csv") == [("Rytíř", 9, 8, 7, 6)]


def test_a_last_row_that_adds_up_the_others_is_pointed_out():
    said = new("Name,Qty", "Imp,6", "Elf,8", "Orc,1", "Summe,15")
    assert "Summe has as many copies as all the cards above it" in str(said)
