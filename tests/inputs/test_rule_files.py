import csv
import datetime
import io
import json
import shlex
import zipfile

import openpyxl
import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

import simkit
from simkit import games
from simkit.cli.main import cli
from simkit.inputs.conditions import read_condition
from simkit.inputs.matches import read_match
from simkit.inputs.settings import read_settings
from simkit.inputs.variants import read_grid
from simkit.studies.common import phrases
from tests.helpers import timeless

HEADER = ["name", "copies", "cost", "strength", "hero", "ability", "action"]
ROWS = [
    ["Berserker", 20, 3, 4, "", "on death return to hand", "a rival loses 1 armour"],
    ["Völva", 10, 1, 0, "", "1 more provision at the Mill", "gain 1 provision; gain 1 silver"],
    ["Jarl, the Old", 2, 4, 3, "yes", "2 VP at the end", ""],
]
CLEAN = [dict(zip(HEADER, [*row[:4], bool(row[4]), *row[5:]], strict=True)) for row in ROWS]


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n"} | dialect).writerows(rows)
    return text.getvalue()


def saved(folder, content, name="townsfolk.csv"):
    if name.endswith(".xlsx"):
        book = openpyxl.Workbook()
        book.active.title = "Townsfolk"
        for row in content:
            book.active.append(row)
        book.save(folder / name)
    else:
        content = as_csv(content) if isinstance(content, list) else content
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder / name


def ruleset(*paths, game="raiders", **more):
    return read_match(game, rules=paths, **more).ruleset


def townsfolk(*paths, **more):
    return ruleset(*paths, **more).rows("townsfolk")


def with_cell(row, column, value):
    rows = [list(each) for each in (HEADER, *ROWS)]
    rows[row][HEADER.index(column)] = value
    return rows


LAYOUTS = {
    "clean": [HEADER, *ROWS],
    "title": [["Townsfolk"], ["Version 3, for the playtest"], [], HEADER, *ROWS],
    "blank rows": [HEADER, [], ROWS[0], [""] * 7, *ROWS[1:], []],
    "total": [HEADER, *ROWS, ["Total:", 32]],
    "unlabelled total": [HEADER, *ROWS, ["", 32]],
    "heading, header again and note": [HEADER, *ROWS[:2], ["Heroes"], HEADER, ROWS[2], ["Ask about the art"]],
    "extra columns": [["Art", *HEADER, "Flavour text"], *(["a.png", *row, 'He said,\n"no"'] for row in ROWS)],
    "empty first column": [["", *row] for row in (HEADER, *ROWS)],
    "reversed": [row[::-1] for row in (HEADER, *ROWS)],
    "case and spaces": [
        [f" {each.upper()}\u00a0" for each in HEADER],
        *([f" {x} " for x in row] for row in ROWS),
    ],
    "units": with_cell(0, "cost", "Cost (silver)"),
    "card": with_cell(0, "name", "Card Name"),
    **{word: with_cell(0, "copies", word) for word in ("Count", "Qty", "Quantity", "Copies")},
    "blank for zero": with_cell(2, "strength", ""),
    "dash for zero": with_cell(2, "strength", "-"),
    "3.0": with_cell(1, "cost", "3.0"),
    "decimal comma": with_cell(1, "cost", "3,0"),
    "tick": with_cell(3, "hero", "x"),
    "true": with_cell(3, "hero", True),
    "wrapped cell": with_cell(1, "ability", "on death\nreturn to hand"),
    "phrase to a line": with_cell(2, "action", "gain 1 provision\r\ngain 1 silver"),
    "decomposed accent": with_cell(2, "name", "Vo\u0308lva"),
}
TEXT = as_csv([HEADER, *ROWS])
SAVINGS = {
    "semicolons": as_csv(LAYOUTS["decimal comma"], delimiter=";"),
    "tabs": as_csv(LAYOUTS["title"], delimiter="\t"),
    "sep line": "sep=;\r\n" + as_csv([HEADER, *ROWS], delimiter=";"),
    "all quoted": as_csv([HEADER, *ROWS], quoting=csv.QUOTE_ALL),
    "crlf": as_csv([HEADER, *ROWS], lineterminator="\r\n"),
    "cr": as_csv([HEADER, *ROWS], lineterminator="\r"),
    "no last line end": TEXT.strip(),
    **{name: TEXT.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")},
}


@pytest.mark.parametrize("name", ["townsfolk.csv", "rules.xlsx"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_table_is_read_however_it_is_laid_out(tmp_path, layout, name):
    assert townsfolk(saved(tmp_path, LAYOUTS[layout], name)) == CLEAN


@pytest.mark.parametrize("saving", SAVINGS)
def test_a_table_is_read_however_it_was_saved(tmp_path, saving):
    path = saved(tmp_path, SAVINGS[saving])
    before = path.read_bytes()
    assert (townsfolk(path), path.read_bytes()) == (CLEAN, before)


def rewritten(path, old, new):
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    assert any(old in data for data in parts.values())
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in parts.items():
            archive.writestr(name, data.replace(old, new))
    return path


def test_a_formula_gives_its_saved_value(tmp_path):
    path = saved(tmp_path, with_cell(1, "cost", "=1+2"), "rules.xlsx")
    with zipfile.ZipFile(path) as archive:
        unsaved = archive.read("xl/worksheets/sheet1.xml").partition(b"</f>")[2].partition(b"</c>")[0]
    assert townsfolk(rewritten(path, b"</f>" + unsaved, b"</f><v>3</v>")) == CLEAN


def test_a_cell_merged_over_rows_holds_for_each(tmp_path):
    book = openpyxl.load_workbook(path := saved(tmp_path, [HEADER, *ROWS], "rules.xlsx"))
    book.active.merge_cells("C2:C4")
    book.save(path)
    assert [row["cost"] for row in townsfolk(path)] == [3, 3, 3]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (with_cell(1, "cost", "#VALUE!"), "cell C2: it holds the error #VALUE!"),
        (with_cell(2, "name", "#REF!"), "cell A3: it holds the error #REF!"),
        (with_cell(1, "cost", datetime.date(2024, 3, 4)), "cell C2: .*date"),
        (with_cell(1, "cost", "=1+2"), "cell C2: .*formula.* no saved value"),
        (with_cell(1, "copies", "1,000"), "cell B2: .*may mean 1000 or 1"),
        (with_cell(1, "cost", 2.5), "cell C2: cost must be a whole number"),
        (with_cell(2, "name", " BERSERKER"), "cell A3: 'BERSERKER' is also the name in row 2"),
        (
            with_cell(1, "action", "a rival looses 1 armour"),
            "cell G2: unknown effect .*Did you mean 'a rival loses N",
        ),
        (with_cell(0, "strength", "Strenght"), "cell D1: unknown column 'Strenght'. Did you mean 'strength'"),
        (with_cell(0, "strength", "Str"), "Did you mean 'strength'"),
        (with_cell(0, "cost", "Silver cost"), "Did you mean 'cost'"),
        (with_cell(0, "hero", "Qty"), "cell E1: 'Qty' and 'copies' both give copies"),
        (with_cell(0, "cost", "Art"), "needs the column 'cost', which new rows cannot inherit: 'Völva'"),
        (with_cell(1, "copies", 200), "212 cards, and there is room for 200"),
        ([HEADER, *([f"Card {n}", 1, 1, 1] for n in range(61))], "61 rows, and there is room for 60"),
        (ROWS, "has no header row"),
        ([HEADER], "has a header but no rows"),
    ],
)
@pytest.mark.parametrize("name", ["townsfolk.csv", "rules.xlsx"])
def test_what_is_wrong_or_ambiguous_is_refused(tmp_path, rows, message, name):
    with pytest.raises(simkit.InputError, match=message):
        townsfolk(saved(tmp_path, rows, name))


def test_every_fault_is_listed_by_sheet_and_cell(tmp_path):
    rows = with_cell(1, "cost", "three")
    rows[2][6], rows[3][3] = "fly", 99
    with pytest.raises(simkit.InputError, match="3 faults") as caught:
        townsfolk(saved(tmp_path, rows, "rules.xlsx"))
    assert all(f"sheet Townsfolk, cell {cell}" in str(caught.value) for cell in ("C2", "G3", "D4"))


@pytest.mark.parametrize(
    ("content", "name", "message"),
    [
        (TEXT + 'Open,"1,1,1\nSage,1,1,1\n', "townsfolk.csv", "row 5: a cell opens with"),
        (TEXT.replace("20,3,4", "20,3,0,4"), "townsfolk.csv", "longer than the header"),
        (b"\x89PNG\0\0\1\2" * 9, "townsfolk.csv", "not text|no header"),
        (TEXT + "x\n" * 10_000, "townsfolk.csv", "the limit is 10,000"),
        (b"x" * (10 * 2**20 + 1), "townsfolk.csv", "the limit of 10 MB"),
        (TEXT, "cards.csv", "cannot tell which table"),
        (TEXT, "townsfolk.numbers", "Save it as"),
        (TEXT, "townsfolk.ods", "cannot be read as a workbook"),
        (TEXT, "townsfolk.xlsm", "cannot be read as a workbook"),
        ("hand_limit = ", "house.toml", "not valid TOML"),
        ("hand_limt = 3", "house.toml", "house.toml: unknown setting .* Did you mean 'hand_limit'"),
        ("", "house.toml", "nothing to read"),
        ("format = 2", "house.toml", "from a newer simkit"),
        ('game = "pig"', "house.toml", "for the game 'pig'"),
    ],
    ids=lambda value: value[-20:] if isinstance(value, str) else "bytes",
)
def test_a_file_that_cannot_be_read_is_refused(tmp_path, content, name, message):
    with pytest.raises(simkit.InputError, match=message):
        ruleset(saved(tmp_path, content, name))


def test_a_row_with_no_name_among_named_ones_is_skipped_with_a_note(tmp_path):
    match = read_match("raiders", rules=saved(tmp_path, with_cell(2, "name", "")))
    assert match.ruleset.names("townsfolk") == ("Berserker", "Jarl, the Old")
    assert any("rows skipped for having no name: 3" in note for note in match.file_notes)


@pytest.mark.parametrize("flag", ["rules", "add"])
def test_a_blank_changes_no_number_of_a_card_and_any_other_blank_is_noted(tmp_path, flag):
    with pytest.raises(simkit.InputError, match="cell C2: it is blank, but Berserker has 3 for cost"):
        read_match("raiders", **{flag: saved(tmp_path, with_cell(1, "cost", ""))})
    rows = with_cell(2, "cost", "")
    rows[1][-1] = ""
    match = read_match("raiders", **{flag: saved(tmp_path, rows)})
    cards = {row["name"]: row for row in match.ruleset.rows("townsfolk")}
    assert (cards["Berserker"]["action"], cards["Völva"]["cost"]) == ("", 0)
    assert [note.partition(".csv: ")[2] for note in match.file_notes] == [
        "cell G2 is blank, which clears action for Berserker.",
        "a blank for cost was read as 0, in C3.",
    ]


def test_a_workbook_that_unpacks_too_far_or_misspells_a_sheet_is_refused(tmp_path):
    path = saved(tmp_path, [HEADER, *ROWS], "rules.xlsx")
    with pytest.raises(simkit.InputError, match=r"'Twonsfolk' names no table. Did you mean 'townsfolk'"):
        ruleset(rewritten(path, b'name="Townsfolk"', b'name="Twonsfolk"'))
    with pytest.raises(simkit.InputError, match="unpacks to more than the limit of 30 MB"):
        ruleset(rewritten(path, b"<sheetData>", b" " * 2**25 + b"<sheetData>"))


def test_missing_columns_are_inherited_and_a_new_card_has_one_copy(tmp_path):
    short = saved(tmp_path, "Name,Cost\nmercenary,1\nberserker,2\nHuntsman,0\nWarmonger,1\nGatekeeper,1\n")
    rows = townsfolk(short)
    assert (len(rows), rows[1]) == (5, CLEAN[0] | {"copies": 4, "cost": 2})
    promo = saved(
        tmp_path, "name,cost,strength,ability,action\nSeer,2,1,,draw 1 card\nSage,1,1,,\n", "promo.csv"
    )
    rows = {row["name"]: row for row in townsfolk(add=f"townsfolk={promo}")}
    assert (len(rows), rows["Seer"]["copies"], rows["Sage"]["copies"], rows["Sage"]["cost"]) == (27, 1, 2, 1)


def test_a_renamed_card_cannot_silently_lose_a_column(tmp_path):
    rows = "name,kind,copies,effect\nFish,basic,50,\n"
    with pytest.raises(simkit.InputError, match="needs the column 'meal'") as caught:
        ruleset(saved(tmp_path, rows, "resources.csv"), game="survival")
    assert "events.Frost.effect: unknown name" in str(caught.value)


def test_later_files_go_on_top_and_set_comes_last(tmp_path):
    first = saved(tmp_path, "players = 3\nhand_limit = 5\ncrew_limit = 4\n[supply]\ngold = 30\n", "a.toml")
    second = saved(tmp_path, "Setting;Value\nHand limit;8\nsilver_limit;6,0\nsupply.gold;\n", "settings.csv")
    found = ruleset(first, second, settings="silver_limit=7")
    assert (found.players, dict(found.given)) == (3, {"crew_limit": 4, "silver_limit": 7, "supply.gold": 30})


@pytest.mark.parametrize("name", ["rules.xlsx", "folder"])
@pytest.mark.parametrize("game", games.names())
def test_an_unedited_export_gives_the_same_rules(tmp_path, game, name):
    simkit.export(game, tmp_path / name)
    assert ruleset(tmp_path / name, game=game) == ruleset(game=game)
    with pytest.raises(simkit.InputError, match="Give --force"):
        simkit.export(game, tmp_path / name)
    simkit.export(game, tmp_path / name, force=True, set="max_turns=77")
    assert ruleset(tmp_path / name, game=game).given == (("max_turns", 77),)


@pytest.mark.parametrize("name", ["rules.xlsx", "folder"])
def test_a_name_stays_text_through_an_export_and_in_every_output(tmp_path, name):
    odd = "=1+1 [red]<b>$x^$"
    path = saved(tmp_path, with_cell(2, "name", odd))
    simkit.export("raiders", tmp_path / name, rules=path)
    assert townsfolk(tmp_path / name) == townsfolk(path)
    if name == "folder":
        assert f"\n'{odd}," in (tmp_path / name / "townsfolk.csv").read_text()
    else:
        assert openpyxl.load_workbook(tmp_path / name)["townsfolk"]["A5"].data_type == "s"
    checked = simkit.check("raiders", rules=path)
    assert (odd in str(checked), "<b>$" in checked._repr_html_()) == (True, False)


def test_check_says_what_was_read_and_what_changed(tmp_path):
    rows = [["name", "art", "copies"], ["Berserker", "b.png", 30], ["Total", "", 30]]
    checked = simkit.check("raiders", rules=saved(tmp_path, rows), set="hand_limit=7").to_dict()
    sheet, changes = checked["sheets"][0], {each["key"]: each for each in checked["changes"]}
    assert (sheet["columns_inherited"], sheet["columns_ignored"], sheet["rows_skipped"]) == (
        HEADER[2:],
        ["art"],
        [{"row": 3, "name": "Total"}],
    )
    assert [changes[key]["after"] for key in ("hand_limit", "townsfolk.Berserker.copies")] == [7, 30]
    assert (changes["townsfolk.Sage"]["change"], len(changes)) == ("removed", 27)


def test_a_run_says_what_it_left_unread(tmp_path):
    book = openpyxl.load_workbook(
        path := saved(tmp_path, [["name", "Power"], ["Berserker", 9], ["Sum", 9]], "a.xlsx")
    )
    book.create_sheet("Setup")
    book.save(path)
    notes = " ".join(
        read_match("raiders", rules=path, players=2, settings="townsfolk.Berserker.copies=20").file_notes
    )
    assert [words in notes for words in ("name: Setup", "ignored: Power", "totals: Sum")] == [True] * 3


def test_a_new_card_just_works_and_the_policies_value_it(tmp_path):
    promo = "name,copies,cost,strength,ability,action\nGiant,3,1,8,,\nDud,3,6,0,,\n"
    added = f"townsfolk={saved(tmp_path, promo, 'promo.csv')}"
    # `default` never practised with these cards, and knows them only through the planner's advice.
    for policy, least in (("one-turn", 0.9), ("default", 0.8)):
        result = simkit.run("raiders", add=added, policy=policy, games=1000)
        value = result.metrics.set_index("metric")["value"]
        assert (value["hired.Giant"] > least, value["hired.Dud"] < 0.2) == (True, True)
    assert "rules from promo.csv" in str(result)
    simkit.export("raiders", tmp_path / "same.xlsx")
    unedited = timeless(simkit.run("raiders", rules=tmp_path / "same.xlsx", games=200))
    assert unedited | {"files": []} == timeless(simkit.run("raiders", games=200))


def test_a_stand_in_is_flagged_while_any_of_its_rows_is_in_play(tmp_path):
    usual = ruleset(game="survival").rows("events")

    def notice(edited, **more):
        rows = [[row["name"], row["copies"] + (place < edited)] for place, row in enumerate(usual)]
        path = saved(tmp_path, [["name", "copies"], *rows], "events.csv")
        return str(simkit.check("survival", rules=path, **more)).rpartition("game's: ")[2]

    assert len(usual) == 10
    assert notice(0) == "resources and events."
    assert notice(6) == "resources and 4 of the 10 rows of events."
    assert notice(9) == "resources and 1 of the 10 rows of events."
    assert notice(9, set=f"events.{usual[-1]['name']}.copies=0") == notice(10) == "resources."


AWKWARD = ["E=mc2", "St. Anne, the: Wise", "a.cost=1", "Mk.2", "1..3", "-1", "1", 'The "Boss"', "50% / 'off'"]


@pytest.fixture
def awkward(tmp_path):
    rows = [HEADER, *([name, 3, 1, 1, "", "", "draw 1 card"] for name in AWKWARD)]
    return saved(tmp_path, rows)


@pytest.mark.parametrize("name", AWKWARD)
def test_a_card_of_any_name_can_be_set_varied_and_aimed_at(awkward, name):
    key = f"townsfolk.{name}"
    match = read_match("raiders", rules=awkward, settings=[f"{key}.cost=4", f"{key}.action.1 = 2"])
    changed = [(row["name"], row["cost"], row["action"]) for row in match.ruleset.rows("townsfolk")]
    assert [each for each in changed if each[1:] != (1, "draw 1 card")] == [(name, 4, "draw 2 card")]
    assert read_grid(f"{key}.cost=1,3..4") == {f"{key}.cost": [1, 3, 4]}
    assert read_condition(f"hired.{name}=1..2", match, "--goal").metric == f"hired.{name}"


def test_a_value_may_hold_an_equals_sign_or_in_quotes_a_comma():
    texts = ["policy=hold:at=5", "policy.search.rollout=a.b:c.d=1", "events.E=mc2.effect=ignore E=mc2"]
    assert [each[:2] for each in read_settings(texts)] == [
        ("policy", "hold:at=5"),
        ("policy.search.rollout", "a.b:c.d=1"),
        ("events.E=mc2.effect", "ignore E=mc2"),
    ]
    assert read_grid('policy="hold:at=5,noise=0.1", random') == {"policy": ["hold:at=5,noise=0.1", "random"]}


def test_a_printed_command_sets_the_same_cells_whatever_the_cards_are_called(awkward):
    settings = {f"townsfolk.{name}.cost": cost for cost, name in enumerate(AWKWARD, 2)}
    played = simkit.run("raiders", policy="random", rules=awkward, set=settings, games=4).to_dict()
    done = CliRunner().invoke(cli, shlex.split(phrases.command(played, "run", "--games", "4", "--json"))[1:])
    assert json.loads(done.stdout)["settings_given"] == settings


CELLS = st.sampled_from(
    [*HEADER, "", "Sage", "Total", "1", "3,0", "-1", "1e999", "#N/A", '"', "\n", "draw 1 card"]
)


@settings(max_examples=100)
@given(
    st.one_of(st.binary(max_size=60), st.lists(st.lists(CELLS | st.text(max_size=4), max_size=8), max_size=5))
)
def test_any_table_gives_rows_or_a_clear_error(tmp_path_factory, content):
    content = content if isinstance(content, bytes) else "name,copies\n" + "\n".join(map(",".join, content))
    path = saved(tmp_path_factory.getbasetemp(), content)
    try:
        rows = townsfolk(add=path)
    except simkit.InputError as error:
        assert "townsfolk" in str(error)
    else:
        assert all(list(row) == HEADER and 0 <= row["copies"] <= 200 for row in rows)


@settings(max_examples=100)
@given(
    st.sampled_from(
        ["rounds", "siege", "rifle_after_disrupt", "events.Calm.copies", "events.Frost.effect.1", "x"]
    ),
    st.text(max_size=6) | st.integers(-2, 40).map(str) | st.floats().map(str),
)
def test_any_setting_gives_a_value_or_a_clear_error(key, value):
    try:
        found = ruleset(game="survival", settings=f"{key}={value}")
    except simkit.InputError as error:
        assert key in str(error)
    else:
        assert [each for each, _ in found.given] == [key.removesuffix(".1")]
