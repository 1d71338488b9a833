"""Says which rows of a log make one game."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from simkit.errors import InputError
from simkit.studies.playtests import cells
from simkit.studies.playtests.sheet import LABELS, Column, Sheet

_ADVICE = "Add a column Game that numbers the games"


def rows_by_game(sheet: Sheet) -> list[list[int]]:
    facts = [each for each in sheet.columns if each.meaning not in ("", *LABELS)]
    labelled = [
        (row, labels) for row, labels in _labels(sheet) if any(sheet.is_filled(row, each) for each in facts)
    ]
    _refuse_a_row_for_each_round(sheet, labelled)
    if not sheet.is_by_player:
        return [[row] for row, _ in labelled]
    if sheet.column("game"):
        return _numbered(sheet, labelled)
    playthroughs = [[row for row, _ in rows] for _, rows in groupby(labelled, key=lambda each: each[1])]
    return [
        rows
        for playthrough in playthroughs
        for rows in _parted_by_blank_rows(sheet, playthrough) or _split(sheet, playthrough)
    ]


def _parted_by_blank_rows(sheet: Sheet, playthrough: list[int]) -> list[list[int]] | None:
    """None unless each part is a game, since a blank row may also be a slip."""
    parts: list[list[int]] = []
    for row in playthrough:
        if not parts or row != parts[-1][-1] + 1:
            parts.append([])
        parts[-1].append(row)
    return parts if len(parts) > 1 and all(_could_be_a_game(sheet, rows) for rows in parts) else None


def _labels(sheet: Sheet) -> Iterator[tuple[int, tuple[str, ...]]]:
    """Each row's date, session and number. Any of them may stand only in the first row that it is for."""
    columns = sheet.all_of("date", "session", "game", "start")
    labels = [""] * len(columns)
    for row in sheet.rows:
        for place, column in enumerate(columns):
            text = sheet.peek(row, column)
            if column.meaning == "game":
                text = sheet.read(row, column, str) or ""
            elif column.meaning == "date" and sheet.column("game"):
                text = re.sub(r"[ T]\d+:\d\d.*", "", text)  # each player's row may have its own time
            labels[place] = cells.label(text) or labels[place]
        yield row, tuple(labels)


def _refuse_a_row_for_each_round(sheet: Sheet, labelled: list[tuple[int, tuple[str, ...]]]) -> None:
    if not sheet.column("game"):
        return
    for column in sheet.columns:
        if re.fullmatch(r"(?:round|turn|hand|move)(?: number| no)?", column.words) and not column.is_chosen:
            rounds = {(labels, text) for row, labels in labelled if (text := sheet.peek(row, column))}
            if len(rounds) > len({labels for labels, _ in rounds}):
                message = f"a game has rows for each {column.heading!r}. Keep only its final scores"
                raise sheet.fault(sheet.header, column, message)


def _who(sheet: Sheet, row: int) -> tuple[Column | None, str]:
    """A row's seat, or else its player."""
    for column in (sheet.column("seat"), sheet.column("player")):
        who = sheet.read(row, column, cells.label)
        if who and not (who == "0" and sheet.is_from_a_tracker):
            return column, who
    return None, ""


def _numbered(sheet: Sheet, labelled: list[tuple[int, tuple[str, ...]]]) -> list[list[int]]:
    """A game's rows need not be together, and the numbers may start again."""
    games: list[list[int]] = []
    latest: dict[tuple[str, ...], list[int]] = {}
    seen: dict[tuple[str, ...], set[str]] = {}
    before = None
    for row, labels in labelled:
        _, who = _who(sheet, row)
        if labels not in latest or (labels != before and who and who in seen[labels]):
            latest[labels], seen[labels] = [], set()
            games.append(latest[labels])
        latest[labels].append(row)
        seen[labels].add(who)
        before = labels
    for rows in games:
        # One name may recur, as Guest does.
        counts = Counter(_who(sheet, row)[1] for row in rows)
        twice = [who for who, count in counts.items() if who and count > 1]
        if len(twice) > 1:
            row = [row for row in rows if _who(sheet, row)[1] == twice[0]][1]
            message = "this player already has a row in this game. Give each game a number of its own"
            raise sheet.fault(row, _who(sheet, row)[0], message)
    return games


def _split(sheet: Sheet, playthrough: list[int]) -> list[list[int]]:
    """A game ends when it has all its players, or when a seat or a player recurs."""
    games: list[list[int]] = []
    seen: set[str] = set()
    stated = None
    for row in playthrough:
        _, who = _who(sheet, row)
        if not games or who in seen or len(games[-1]) == stated:
            games.append([])
            seen, stated = set(), sheet.read(row, sheet.column("players"), cells.player_count)
        games[-1].append(row)
        seen.add(who)
    doubtful = [rows for rows in games if not _is_one_whole_game(sheet, rows, games[0])]
    if not doubtful:
        return games
    ways = _ways_to_split(sheet, playthrough)
    if len(ways) != 1:
        where = f"{sheet.grid.label}, row {doubtful[0][0] + 1}"
        raise InputError(f"{where}: cannot tell which rows make one game. {_ADVICE}")
    return ways[0]


def _ways_to_split(sheet: Sheet, playthrough: list[int]) -> list[list[list[int]]]:
    """Up to two ways to make games of a possible size, each with its winner and with nobody in it twice."""
    fewest, most = sheet.game.players
    ways: list[list[list[list[int]]]] = [[[]]]  # for each number of rows from the first
    for end in range(1, len(playthrough) + 1):
        found = []
        for start in range(max(0, end - most), end - fewest + 1):
            rows = playthrough[start:end]
            if ways[start] and _could_be_a_game(sheet, rows):
                found += [[*earlier, rows] for earlier in ways[start]]
        ways.append(found[:2])
    return ways[-1]


def _could_be_a_game(sheet: Sheet, rows: list[int]) -> bool:
    stated = sheet.read(rows[0], sheet.column("players"), cells.player_count)
    if len({_who(sheet, row)[1] for row in rows}) < len(rows) or stated not in (None, len(rows)):
        return False
    if not sheet.game.players[0] <= len(rows) <= sheet.game.players[1]:
        return False
    seats = [sheet.read(row, sheet.column("seat"), cells.checked_ordinal) or 0 for row in rows]
    if max(seats) > len(rows):
        return False
    if sheet.game.kind != "competitive" or not sheet.column("won"):
        return True
    marks = [sheet.read(row, sheet.column("won"), cells.label) or "" for row in rows]
    return any(cells.mark(text) in ("yes", "draw") for text in marks) and _winners_are_level(sheet, rows)


def _is_one_whole_game(sheet: Sheet, rows: list[int], first_game: list[int]) -> bool:
    if stated := sheet.read(rows[0], sheet.column("players"), cells.player_count):
        return len(rows) == stated
    if not sheet.game.players[0] <= len(rows) <= sheet.game.players[1]:
        return False
    if sheet.column("seat"):
        return True
    # With other people in the next game, its first rows could as well be the last of this one.
    if {_who(sheet, row)[1] for row in rows} != {_who(sheet, row)[1] for row in first_game}:
        return False
    return sheet.game.kind != "competitive" or _winners_are_level(sheet, rows)


def _winners_are_level(sheet: Sheet, rows: list[int]) -> bool:
    """Without scores, two winners are more likely to be those of two games."""
    winners = [row for row in rows if sheet.read(row, sheet.column("won"), cells.mark) == "yes"]
    winning_scores = {sheet.read(row, sheet.column("score"), cells.label) for row in winners}
    return len(winners) <= 1 or (len(winning_scores) == 1 and None not in winning_scores)
