"""Reads a designer's log of real games.

`sheet` finds the header, `titles` leaves out other games, `columns` settles what each column is, and
`grouping` which rows make a game. Then `players`, `winners` and `times` read each game.
"""

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from simkit.engine.match import Match
from simkit.errors import InputError
from simkit.kit import Game
from simkit.kit.sheets.choosing import grid_in, with_choices
from simkit.kit.sheets.grids import Grid, encoding_note
from simkit.render.words import counted
from simkit.studies.playtests import bg_stats, cells
from simkit.studies.playtests.columns import settle_columns
from simkit.studies.playtests.entry import Entry
from simkit.studies.playtests.grouping import rows_by_game
from simkit.studies.playtests.headings import fit
from simkit.studies.playtests.players import Seating
from simkit.studies.playtests.reading import how_it_was_read, unread_columns
from simkit.studies.playtests.records import RealGame
from simkit.studies.playtests.sheet import ONLY, open_sheet
from simkit.studies.playtests.times import Timer
from simkit.studies.playtests.titles import keep_this_game
from simkit.studies.playtests.winners import Results

MAX_GAMES = 2000
_STATED = (
    "winning score",
    "second score",
    "losing score",
    "top score",
    "highest score",
    "lowest score",
    "margin",
)


@dataclass
class Log:
    games: list[RealGame] = field(default_factory=list)
    reading: list[str] = field(default_factory=list)  # how it was read
    notes: list[str] = field(default_factory=list)  # what was left out or assumed


def read_log(file: str, usual: Match) -> Log:
    """`file` may end with choices after a #. `usual` has the number of players, where the log does not."""
    game = usual.game
    sheet = open_sheet(_grid_of(file, game), game)
    sheet.roles = usual.role_names
    if note := encoding_note(sheet.grid):
        sheet.notes.append(f"{note}.")
    keep_this_game(sheet)
    settle_columns(sheet)
    entries = [Entry(sheet, rows) for rows in rows_by_game(sheet)]
    if len(entries) > MAX_GAMES:
        raise InputError(f"{sheet.grid.label} has {len(entries):,} games; the limit is {MAX_GAMES:,}")

    seating, results, timer = Seating(sheet, usual.players), Results(sheet), Timer(sheet)
    games, left_out = [], Counter[str]()
    for entry in entries:
        if _is_unfinished(entry):
            left_out["marked as unfinished or not to be counted"] += 1
            continue
        real = seating.read(entry)
        if game.players[0] <= real.size <= game.players[1]:
            results.read(entry, real)
            _read_amounts(entry, real, timer)
            games.append(real)
        elif sheet.is_from_a_tracker:
            left_out[f"with {counted(real.size, 'players')}, which the rules are not for"] += 1
        else:
            raise entry.fault("players", f"{game.title} is not for a table of {real.size}")
    notes = [f"left out {counted(count, 'games')} {why}." for why, count in left_out.items()]
    if not games:
        raise InputError(
            f"{sheet.grid.label} has a header but no games{_why_none(sheet.notes + notes, entries)}"
        )
    notes = list(dict.fromkeys([*unread_columns(sheet), *sheet.notes, *notes]))
    return Log(games, how_it_was_read(sheet, timer, seating), notes)


def _why_none(notes: list[str], entries: list[Entry]) -> str:
    if entries or notes:
        return f": {' '.join(notes)}"
    return " with any of: players, winner, scores, length, minutes"


def _grid_of(file: str, game: Game) -> Grid:
    name, _, title = file.partition(f"#{ONLY}=")
    if name.lower().endswith(bg_stats.SUFFIXES):
        return bg_stats.read_plays(Path(name), {ONLY: title} if title else {})
    name, choices = with_choices(file)
    return grid_in(Path(name), partial(fit, game=game), choices)


def _is_unfinished(entry: Entry) -> bool:
    sheet = entry.sheet
    for row in entry.rows:
        if any(cells.is_unfinished(sheet.peek(row, each)) for each in sheet.all_of("winner", "won")):
            return True
        if any(sheet.read(row, each, cells.checked_mark) == "yes" for each in sheet.all_of("unfinished")):
            return True
    return entry.read("finished", cells.checked_mark) == "no"


def _read_amounts(entry: Entry, real: RealGame, timer: Timer) -> None:
    unit = entry.sheet.game.unit

    def count(text: str) -> float:
        return cells.amount(re.sub(rf" ?(?:{re.escape(unit)}|turns|rounds)$", "", text, flags=re.IGNORECASE))

    # No game takes no turns, so 0 is what nobody filled in.
    real.length, real.rounds = entry.read("length", count) or None, entry.read("rounds", count) or None
    real.minutes = entry.agreed("minutes", timer.minutes)
    real.version = entry.read("version", str) or ""
    for meaning in _STATED:
        if (value := entry.read(meaning, cells.score)) is not None:
            real.stated[meaning] = value
    winning, second = real.stated.get("winning score"), real.stated.get("second score")
    if real.size == 2:
        second = real.stated.get("losing score", second)
    if winning is not None and second is not None:
        real.stated.setdefault("margin", abs(winning - second))
        if real.size == 2 and not real.scores:
            real.scores = [winning, second]
