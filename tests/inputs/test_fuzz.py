"""Whatever a phrase or a sheet holds, reading it gives a result or an InputError, and no other exception."""

import csv
import io
import re
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import simkit
from simkit import kit
from simkit.inputs.matches import read_match
from simkit.kit.memory import plain
from simkit.kit.notation import MAX_AMOUNT, parse
from tests.inputs.test_workbooks import save_ods, save_xls, save_xlsx
from tests.kit.test_columns import Colour, game_of

NAMES = ("salt", "salt and pepper", "Iron-Bar", "\u0130zmir", "Stra\u00dfe", "s", "-", "1", "(a|b", "_")
ROWS = [
    ["name", "copies", "weight", "rare", "colour", "type", "text", "tags", "dice", "near", "effect"],
    ["Imp", 2, 1.5, "x", "red", "unit", "Caf\u00e9", "a; b", "1, 2", "Ogre, Big", "gain 1 salt"],
    ["Ogre, Big", 1, 2, "no", "blue", "spell", "Loud", "b", 3, "Imp; Ogre, Big", "summon Imp or +2 cards"],
]
ODD_CELLS = [
    *("", "-", "none", "Total", "name", "#REF!", "=1+1", '="', "'-", '"', ";", ",", "\n", "sep=;", 'sep="'),
    *(
        "1,000",
        "1e999",
        "1e9999999999",
        "nan",
        "-0",
        "9" * 5000,
        "\u00b2",
        "\u0663",
        "x3",
        "3+",
        "\0",
        "\uffff",
    ),
    *("2024-03-04", "Imp", "IMP", "imp.text", "A", "a;" * 20, "gain 1", "summon", "\ufeff", "\u200b", "\x1b"),
]
WORDS = ["gain", "pay", "for", "summon", "cards", "and", "or", ";", "+", "-", "0", "1", "99", "100", *NAMES]
MARKUP = [
    b"",
    b"0",
    b"-1",
    b"1e400",
    b"NaN",
    b"99999999999",
    b"A0",
    b"ZZZZ9",
    b"A1:XFD1048576",
    b"<",
    b"s",
    b"d",
]


class Verb(kit.Kinds):
    GAIN = kit.phrase("gain {amount} {item}", item=NAMES)
    SWAP = kit.phrase("pay {amount} {item} for {other_amount} {other}", item=NAMES, other=NAMES)
    DRAW = kit.phrase("+{amount} cards")
    SUMMON = kit.phrase("summon {item}", item="cards")
    TAKE = kit.phrase("{item}", item=NAMES)


class Card(kit.Record):
    copies: int = kit.column(1, "")
    weight: float = kit.column(1.0, "")
    rare: bool = kit.column(False, "")
    colour: Colour = kit.column(Colour.RED, "")
    type: str = kit.column("unit", "", choices=("unit", "spell"))
    text: str = kit.column("", "")
    tags: list[str] = kit.column([], "")
    dice: list[int] = kit.column([], "")
    near: list[int] = kit.column([], "", holds="cards")
    effect: list[kit.Effect] = kit.effects(Verb, "", options=True)


@pytest.fixture(params=[1, pytest.param(50, marks=pytest.mark.release)], ids=["quick", "long"])
def tries(request):
    return lambda count: settings(max_examples=count * request.param)


def as_csv(rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def game_with(path):
    class Rules(kit.Record):
        cards: list[Card] = kit.table(path, "")

    return game_of(Rules)


@pytest.fixture
def read(tmp_path):
    """Reads a file as a user's table and as a game's own, and gives the rows of each that was not refused."""
    (tmp_path / "own.csv").write_text(as_csv(ROWS), encoding="utf-8")
    game = game_with(tmp_path / "own.csv")

    def read(name, content):
        path, found = tmp_path / name, []
        path.write_bytes(content)
        for which, files in [(game, {"rules": path}), (game_with(path), {})]:
            with suppress(simkit.InputError):
                found.append(plain(read_match(which, **files).ruleset.record().cards))
        return found

    return read


@st.composite
def damaged(draw, content):
    data = bytearray(content)
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(data)))
        new = draw(st.binary(max_size=4) | st.sampled_from([b'"', b",", b"\r", b"\xff\xff\xff\x7f"]))
        data[start : start + draw(st.sampled_from([len(new), len(new), 0, 9, len(data)]))] = new
    return bytes(data)


@st.composite
def odd_rows(draw):
    rows = [list(row) for row in ROWS]
    for _ in range(draw(st.integers(1, 3))):
        row = draw(st.sampled_from(rows))
        row[draw(st.integers(0, len(row) - 1))] = draw(st.sampled_from(ODD_CELLS) | st.text(max_size=6))
    columns = draw(st.just(range(len(ROWS[0]))) | st.lists(st.integers(0, len(ROWS[0]) - 1), max_size=4))
    order = draw(st.just([0, 1, 2]) | st.lists(st.integers(0, 2), max_size=5))
    return [[rows[row][column] for column in columns] for row in order]


@st.composite
def with_a_damaged_part(draw, content):
    """The archive is sound, so the damage reaches the code that reads its XML."""
    archive, rewritten = zipfile.ZipFile(io.BytesIO(content)), io.BytesIO()
    parts = {name: archive.read(name) for name in archive.namelist()}
    name = draw(st.sampled_from([name for name in parts if re.search("sheet|book|content|String", name)]))
    values = list(re.finditer(rb'(?<==")[^"]*|(?<=>)[^<]+', parts[name]))
    value = draw(st.sampled_from(values))
    changed = parts[name][: value.start()] + draw(st.sampled_from(MARKUP)) + parts[name][value.end() :]
    parts[name] = draw(st.just(changed) | st.just(changed) | damaged(parts[name]))
    with zipfile.ZipFile(rewritten, "w") as target:
        for name, part in parts.items():
            target.writestr(name, part)
    return rewritten.getvalue()


def test_any_phrase_is_read_or_refused(tries):
    pieces = st.sampled_from([*WORDS, *map(str.upper, WORDS), *ODD_CELLS]) | st.text(max_size=3)

    @tries(300)
    @given(st.lists(pieces, max_size=8), st.sampled_from([" ", " ", "", "\n"]))
    def check(words, gap):
        with suppress(simkit.InputError):
            for clause in parse(gap.join(words), Verb, lambda names: NAMES):
                assert 0 <= clause.fields.get("amount", 0) <= MAX_AMOUNT
                assert 0 <= clause.fields.get("item", 0) < len(NAMES)

    check()


def test_any_csv_file_is_read_or_refused(tries, read):
    sound = as_csv(ROWS).encode()
    assert [[card["near"] for card in cards] for cards in read("cards.csv", sound)] == [[[1], [0, 1]]] * 2
    texts = st.builds(as_csv, odd_rows(), st.sampled_from(",;\t"))
    encodings = st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"])

    @tries(100)
    @given(st.builds(str.encode, texts, encodings, st.just("replace")) | damaged(sound) | st.binary())
    def check(content):
        read("cards.csv", content)

    check()


def test_any_cell_can_be_set_or_is_refused(tries, tmp_path):
    (tmp_path / "own.csv").write_text(as_csv(ROWS), encoding="utf-8")
    game = game_with(tmp_path / "own.csv")

    @tries(100)
    @given(st.sampled_from(ROWS[0]), st.sampled_from(ODD_CELLS) | st.text(st.characters(), max_size=6))
    def check(column, value):
        with suppress(simkit.InputError):
            read_match(game, settings=[f"cards.Imp.{column}={value}"])

    check()


@pytest.mark.parametrize(("suffix", "save"), [("xlsx", save_xlsx), ("ods", save_ods), ("xls", save_xls)])
def test_any_damaged_workbook_is_read_or_refused(tries, read, tmp_path, suffix, save):
    path = tmp_path / f"sound.{suffix}"
    save(path, [["The cards"], *ROWS], (0, 0, 0, 2))
    sound = undated(path.read_bytes())
    assert [len(cards) for cards in read(f"cards.{suffix}", sound)] == [2, 2]

    @tries(40)
    @given(damaged(sound) if suffix == "xls" else damaged(sound) | with_a_damaged_part(sound))
    def check(content):
        read(f"cards.{suffix}", content)

    check()


def undated(content):
    """Without the time at which it was saved, so that every run damages the same bytes."""
    if not content.startswith(b"PK"):
        return content
    archive, rewritten = zipfile.ZipFile(io.BytesIO(content)), io.BytesIO()
    with zipfile.ZipFile(rewritten, "w") as target:
        for name in archive.namelist():
            part = re.sub(rb"\d{4}-\d\d-\d\dT[\d:]{8}", b"2000-01-01T00:00:00", archive.read(name))
            target.writestr(zipfile.ZipInfo(name), part, zipfile.ZIP_DEFLATED)
    return rewritten.getvalue()
