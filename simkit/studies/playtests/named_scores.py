"""Finds the columns that hold scores under the names of players, as "Ada score" and "Ada" do."""

from statistics import median

from simkit.render.words import listed
from simkit.studies.playtests import cells
from simkit.studies.playtests.headings import may_be_a_name, meaning_of, owner_of_score, words_of
from simkit.studies.playtests.sheet import LABELS, Column, Sheet


def find_named_scores(sheet: Sheet) -> None:
    if sheet.game.players[1] == 1:
        return
    for column in sheet.all_of("player"):
        if column.whose and not sheet.column("score", column.whose) and _holds_scores(sheet, column):
            column.meaning = "score"  # under a bare P1
    if any(each.whose for each in sheet.all_of("score")):
        return
    unread = [each for each in sheet.columns if each.meaning in ("", "score") and not each.is_chosen]
    owners = [(each, owner) for each in unread if (owner := owner_of_score(each.heading, sheet.game))]
    named = [(column, owner) for column, owner in owners if column.meaning == "" or "(" in column.heading]
    plain = [each for each in sheet.all_of("score") if each not in [column for column, _ in named]]
    if len(plain) == 1 and [owner for _, owner in named] in (["opponent"], ["opp"], ["their"]):
        named, plain = [(plain[0], "my"), *named], []
    if plain:
        return  # any others are parts of that score
    known = {*_people(sheet), *map(words_of, sheet.roles)}
    if sheet.game.kind == "cooperative":
        named = [(column, owner) for column, owner in named if owner in known]
    if len(named) < 2:
        named = [(each, each.words) for each in _under_bare_names(sheet, known)]
    for column, owner in named:
        column.meaning, column.whose = "score", owner


def _people(sheet: Sheet) -> set[str]:
    """Everyone whom a cell names."""
    texts = [
        text for each in sheet.all_of("winner", "first", "players", "order") for text in sheet.texts(each)
    ]
    return {words_of(name) for text in texts for name in cells.names(cells.without_remark(text))}


def _numbers(sheet: Sheet, column: Column) -> list[float]:
    return [number for number in map(cells.number_or_none, sheet.texts(column)) if number is not None]


def _holds_scores(sheet: Sheet, column: Column) -> bool:
    """An odd cell among its numbers is named when it is read."""
    return len(_numbers(sheet, column)) >= max(1, len(sheet.texts(column)) / 2)


def _under_bare_names(sheet: Sheet, known: set[str]) -> list[Column]:
    """Those whom the log names elsewhere, and their neighbours, who may never have won."""
    blocks: list[list[Column]] = [[]]
    for column in sheet.columns:
        is_free = not column.is_chosen and not meaning_of(column.heading, sheet.game)[0]
        if is_free and not sheet.texts(column):
            continue
        if (
            is_free
            and (column.words in known or may_be_a_name(column.words))
            and _holds_scores(sheet, column)
        ):
            blocks[-1].append(column)
        else:
            blocks.append([])
    found = [column for block in blocks if any(each.words in known for each in block) for column in block]
    if found:
        return _without_strangers(sheet, found, known)
    largest = max(blocks, key=len)
    if len(largest) < 2 or sheet.game.kind == "cooperative":
        return []
    if all(each.meaning in ("", *LABELS) for each in sheet.columns) or _fills_every_table(sheet, largest):
        return largest
    names = listed([repr(each.heading) for each in largest])
    sheet.notes.append(f"if {names} hold players' scores, head each as in '{largest[0].heading} score'.")
    return []


def _fills_every_table(sheet: Sheet, columns: list[Column]) -> bool:
    """Whether each row has as many of them as it has players, at tables of more than one size."""
    players = sheet.column("players")
    stated = [sheet.read(row, players, cells.player_count) for row in sheet.rows]
    filled = [sum(sheet.is_filled(row, each) for each in columns) for row in sheet.rows]
    return stated == filled and len(set(filled)) > 1


def _without_strangers(sheet: Sheet, columns: list[Column], known: set[str]) -> list[Column]:
    sure = [each for each in columns if each.words in known]
    if _fits_the_tables(sheet, sure) != _fits_the_tables(sheet, columns):
        return sure if _fits_the_tables(sheet, sure) else columns
    scores = [score for each in sure for score in _numbers(sheet, each)]
    reach = max(scores) - min(scores)
    low, high = max(min(scores) - reach, min(min(scores) / 3, min(scores) - 1)), max(scores) + reach
    for column in columns:
        if not low <= median(_numbers(sheet, column)) <= high:
            raise sheet.fault(
                sheet.header,
                column,
                f"cannot tell whether {column.heading!r} is a player."
                f" Head each player's column as in '{sure[0].heading} score'",
            )
    return columns


def _fits_the_tables(sheet: Sheet, columns: list[Column]) -> bool:
    """Whether these columns would give every game a possible number of players."""
    fewest, most = sheet.game.players
    for row in sheet.rows:
        filled = sum(sheet.is_filled(row, each) for each in columns)
        stated = sheet.read(row, sheet.column("players"), cells.player_count)
        if filled and not (stated or fewest) <= filled <= (stated or most):
            return False
    return True
