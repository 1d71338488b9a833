"""Settles what each column is, by its cells where its heading could mean two things."""

import re

from simkit.engine.watch.breakdown import SINGLE_TURNS
from simkit.studies.playtests import cells, times
from simkit.studies.playtests.headings import owner_of_win, words_of
from simkit.studies.playtests.named_scores import find_named_scores
from simkit.studies.playtests.players import team_key
from simkit.studies.playtests.sheet import LABELS, Column, Sheet

_MAY_RECUR = (*LABELS, "role")


def settle_columns(sheet: Sheet) -> None:
    _settle_lengths(sheet)
    _settle_times(sheet)
    _settle_seats(sheet)
    sheet.is_by_player = _has_a_row_for_each_player(sheet)
    _settle_results(sheet)
    if not sheet.is_by_player:
        find_named_scores(sheet)
        _settle_a_single_score(sheet)
    _settle_a_total(sheet)
    _refuse_two_of_a_kind(sheet)


def _open(sheet: Sheet, *meanings: str) -> list[Column]:
    """The columns with these meanings that are about the whole row, and that the user did not choose."""
    return [each for each in sheet.all_of(*meanings) if not each.is_chosen and not each.whose]


def _settle_lengths(sheet: Sheet) -> None:
    unit = sheet.game.unit
    for column in _open(sheet, "rounds"):
        if unit == "rounds":
            column.meaning = "length"
        elif unit not in SINGLE_TURNS:
            column.meaning = ""
            sheet.notes.append(f"the game's length is in {unit}, so {column.heading!r} cannot be compared.")
    for column in _open(sheet, "length"):
        if "round" in words_of(column.heading, with_brackets=True) and unit in SINGLE_TURNS:
            column.meaning = "rounds"
    for column in _open(sheet, "length"):
        if re.fullmatch(r"(?:game |play )?length(?: \w+)?", words_of(column.heading, with_brackets=True)):
            _settle_a_bare_length(sheet, column)
    own = [each for each in sheet.all_of("length") if words_of(unit) in each.words]
    for column in _open(sheet, "length"):
        if own and column not in own:
            column.meaning = ""


def _settle_a_bare_length(sheet: Sheet, column: Column) -> None:
    if re.search(rf"turns|{re.escape(sheet.game.unit)}", column.heading, re.IGNORECASE):
        return
    is_timed = times.unit_in(column.heading) or any(map(times.is_a_duration, sheet.texts(column)))
    if is_timed or sheet.is_from_a_tracker:
        column.meaning = "minutes"
    elif sheet.column("minutes"):
        return
    elif len(sheet.all_of("length", "rounds")) > 1 or sheet.has_other_games:
        column.meaning = "minutes"
    else:
        sheet.notes.append(
            f"{column.heading!r} was taken for {sheet.game.unit}. If it holds minutes, rename it Minutes."
        )


def _settle_times(sheet: Sheet) -> None:
    for column in _open(sheet, "start", "end"):
        texts = sheet.texts(column)
        if not texts or any(map(times.is_a_time_of_day, texts)):
            continue
        if column.words in ("start", "started", "began"):
            column.meaning = "" if any(re.search(r"\d\d", text) for text in texts) else "first"
        else:
            column.meaning = "finished" if column.words == "finished" and _holds_marks(sheet, column) else ""
    for column in _open(sheet, "minutes"):
        if words_of(column.heading, with_brackets=True) == "time":
            _settle_a_bare_time(sheet, column)
    if not (sheet.column("start") and sheet.column("end")):
        for column in sheet.all_of("start", "end"):
            # With only one of the two, it tells no more than which game a row is of.
            column.meaning = "session" if column.meaning == "start" else ""


def _settle_a_bare_time(sheet: Sheet, column: Column) -> None:
    texts = sheet.texts(column)
    has_am_or_pm = any(re.search(r"\d ?[ap]\.?m", text.lower()) for text in texts)
    has_no_colon = all(re.fullmatch(r"(0[7-9]|1\d|2[0-3])[0-5]\d", text) for text in texts)  # as in 1930
    if (
        has_am_or_pm
        or (texts and has_no_colon)
        or len(sheet.all_of("minutes")) > 1
        or (sheet.column("end") and not sheet.column("start"))
    ):
        column.meaning = "start"
    elif texts and all(re.fullmatch(r"(0?[7-9]|1\d|2[0-3]):\d\d(:00)?", text) for text in texts):
        raise sheet.fault(
            sheet.header,
            column,
            f"{texts[0]} may be when a game began, or how long it took."
            f" Rename {column.heading!r} to Start, or to 'Duration (mm:ss)'",
        )


def _settle_seats(sheet: Sheet) -> None:
    for column in _open(sheet, "seat"):
        if any(len(cells.names(text)) > 1 for text in sheet.texts(column)):
            column.meaning = "order"
    for column in _open(sheet, "place"):
        if not any(re.search(r"\d", text) or cells.ordinal(text) for text in sheet.texts(column)):
            column.meaning = ""  # it is where they played
    for column in _open(sheet, "game"):
        if column.words == "id" and not _has_repeats(sheet, column):
            column.meaning = ""  # it numbers the rows


def _has_repeats(sheet: Sheet, column: Column) -> bool:
    """Whether several rows have one number, which may stand only in the first of them."""
    return len(set(sheet.texts(column))) < len(sheet.rows)


def _has_a_row_for_each_player(sheet: Sheet) -> bool:
    has_columns_for_each = any(each.whose for each in sheet.columns) or sheet.column("order")
    if sheet.game.players[1] == 1 or has_columns_for_each or sheet.column("opponent"):
        return False
    numbers = sheet.all_of("game")
    if len(sheet.rows) > 1 and not all(_has_repeats(sheet, each) for each in numbers):
        return False
    if sheet.column("seat"):
        return True
    score = sheet.column("score")
    has_one_score = score is not None and _holds_single_scores(sheet, score)
    if sheet.column("player"):
        return bool(numbers or has_one_score or sheet.all_of("won", "place"))
    is_of_rivals = sheet.game.kind != "cooperative" and sheet.game.players[0] > 1
    return bool(numbers) and is_of_rivals and (has_one_score or bool(sheet.column("role")))


def _holds_marks(sheet: Sheet, column: Column) -> bool:
    return all(cells.mark(text) or cells.is_unfinished(text) for text in sheet.texts(column))


def _holds_yes_or_no(sheet: Sheet, column: Column) -> bool:
    """A column that always has 1 names the first seat, and one that always has X names a player."""
    words = [cells.label(text) for text in sheet.texts(column) if cells.mark(text) != "draw"]
    if sheet.is_by_player and len(sheet.texts(column)) < len(sheet.rows):
        return _holds_marks(sheet, column)
    return _holds_marks(sheet, column) and not set(words) <= {"1", "x"}


def _is_of_one_side(sheet: Sheet) -> bool:
    return sheet.game.kind == "cooperative" or sheet.game.players[1] == 1


def _find_a_sides_wins(sheet: Sheet) -> None:
    """A column such as "Wolf won?" gives the winner of a game that has two teams."""
    if sheet.game.kind != "teams" or sheet.all_of("winner", "won"):
        return
    for column in _open(sheet, ""):
        if team_key(owner_of_win(column.heading)) in map(team_key, sheet.roles) and len(sheet.roles) == 2:
            column.meaning = "side won"
            return


def _settle_a_total(sheet: Sheet) -> None:
    """In a row of one player or one side, Total is the score."""
    totals = [each for each in _open(sheet, "") if each.words in ("total", "grand total", "final")]
    if not totals or not (sheet.is_by_player or _is_of_one_side(sheet)):
        return
    score = sheet.column("score")
    if not sheet.all_of("score"):
        totals[-1].meaning = "score"
    elif score and not score.is_chosen:
        message = f"{totals[-1].heading!r} or {score.heading!r} may be the final score."
        raise sheet.fault(
            sheet.header,
            totals[-1],
            f"{message} Add #score={totals[-1].heading} to the file's name, or the other",
        )


def _settle_a_single_score(sheet: Sheet) -> None:
    """One score beside a winner is the winner's."""
    if sheet.game.kind == "competitive" and sheet.game.players[0] > 1 and sheet.column("winner"):
        for column in _open(sheet, "score"):
            if _holds_single_scores(sheet, column) and not sheet.column("winning score"):
                column.meaning = "winning score"


def _holds_single_scores(sheet: Sheet, column: Column) -> bool:
    lists = [text for text in sheet.texts(column) if re.search(r"\d\D+\d", text)]
    return all(cells.number_or_none(text) is not None for text in lists)


def _settle_results(sheet: Sheet) -> None:
    """Either heading may name the winner, or say whether the row's own player won."""
    for column in _open(sheet, "lost", "drawn"):
        if not _holds_marks(sheet, column) or (column.meaning == "lost" and not _is_of_one_side(sheet)):
            column.meaning = ""
    _find_a_sides_wins(sheet)
    for column in _open(sheet, "first"):
        if _holds_yes_or_no(sheet, column):
            column.meaning = "went first"
    results = _open(sheet, "winner", "won")
    for column in results:
        if _is_of_one_side(sheet):
            column.meaning = "winner" if column is results[0] else ""
        elif _holds_yes_or_no(sheet, column):
            column.meaning = "won"
        elif column.meaning == "won":
            _settle_a_result(sheet, column)
    if sheet.is_by_player:
        for column in sheet.columns:
            if column.words in ("position", "pos") and not column.is_chosen:
                _settle_a_position(sheet, column)
        return
    if not sheet.all_of("seat", "went first") and sheet.game.players[0] > 1:
        for column in _open(sheet, "won"):
            column.meaning = ""
            sheet.notes.append(
                f"{column.heading!r} holds yes or no, and does not say for which seat."
                " Write the winning seat, from 1, under Winner."
            )
    for column in _open(sheet, "player", "opponent", "role", "place"):
        column.meaning = ""


def _settle_a_result(sheet: Sheet, column: Column) -> None:
    marks = [cells.mark(text) for text in sheet.texts(column) if not text.isdigit()]
    if "yes" in marks or "no" in marks or (sheet.is_by_player and column.words not in ("result", "outcome")):
        return  # any cell that is neither will be named
    if sheet.column("winner"):
        column.meaning = ""
    elif sheet.is_by_player and all(map(cells.ordinal, sheet.texts(column))):
        column.meaning = "place"
    else:
        column.meaning = "winner"


def _settle_a_position(sheet: Sheet, column: Column) -> None:
    missing = [meaning for meaning in ("seat", "place") if not sheet.column(meaning)]
    if len(missing) == 2:
        message = f"{column.heading!r} may be where a player sat, or finished. Rename it Seat, or Place"
        raise sheet.fault(sheet.header, column, message)
    column.meaning = missing[0] if missing else ""


def _refuse_two_of_a_kind(sheet: Sheet) -> None:
    for column in sheet.columns:
        first = sheet.column(column.meaning, column.whose)
        if column.meaning not in ("", "unfinished", *_MAY_RECUR) and first and first is not column:
            message = f"{column.heading!r} and {first.heading!r} both give the {column.meaning}; rename one"
            raise sheet.fault(sheet.header, column, message)
