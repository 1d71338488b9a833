"""Reads a designer's log of real games, with a row for each game or for each player."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TypeVar

from simkit.errors import InputError
from simkit.inputs.values import normal, whole_number
from simkit.kit import Game
from simkit.kit.sheets.cells import is_blank, read_number, readable
from simkit.kit.sheets.choosing import Choices, grid_in
from simkit.kit.sheets.grids import Grid
from simkit.studies.playtests.columns import Columns, find_columns, fit

T = TypeVar("T")
MAX_GAMES = 2000
_YES = {"yes", "y", "x", "1", "true", "won", "win", "w", "winner", "tie", "draw", "\u2713", "\u2714"}
_NO = {"no", "n", "0", "false", "lost", "loss", "lose", "l", "nobody", "none"}
_SUMMING_UP = re.compile(r"(totals?|sum|average|avg|mean|median):?")


@dataclass
class RealGame:
    """Whatever the log does not give is None."""

    players: int
    winners: list[int] | None = None  # seats, from 0
    has_a_winner: bool | None = None
    scores: list[float] | None = None  # in any order
    top_score: float | None = None
    length: float | None = None
    rounds: float | None = None
    minutes: float | None = None
    version: str = ""


@dataclass
class Log:
    games: list[RealGame] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


class _Row:
    def __init__(self, grid: Grid, columns: Columns, number: int) -> None:
        self.grid, self.columns, self.number = grid, columns, number

    def read(self, meaning: str, convert: Callable[[str], T]) -> T | None:
        if meaning not in self.columns.places:
            return None
        try:
            text = readable(self.grid.cell(self.number, self.columns.places[meaning]))
            return None if is_blank(text) or normal(text) in ("?", "n/a", "na") else convert(text)
        except InputError as error:
            raise InputError(f"{self.where(meaning)}: {error}") from None

    def text(self, meaning: str) -> str:
        return self.read(meaning, str) or ""

    def where(self, meaning: str) -> str:
        return self.grid.where(self.number, self.columns.places.get(meaning, 0))


def read_log(path: Path, game: Game, usual_players: int, choices: Choices | None = None) -> Log:
    grid = grid_in(path, partial(fit, game=game), choices or Choices())
    columns, log = find_columns(grid, game), Log()
    rows = list(_rows(grid, columns))
    if columns.ignored:
        log.notes.append(f"these columns were not read: {', '.join(columns.ignored)}.")
    for of_one_game in _by_game(rows, columns):
        log.games.append(_read_game(of_one_game, game, usual_players, log.notes))
    log.notes[:] = dict.fromkeys(log.notes)
    if not log.games:
        raise InputError(f"{grid.label} has a header but no games")
    if len(log.games) > MAX_GAMES:
        raise InputError(f"{grid.label} has {len(log.games):,} games; the limit is {MAX_GAMES:,}")
    return log


def _rows(grid: Grid, columns: Columns) -> Iterator[_Row]:
    """Without blank rows, the header again, or rows of totals."""
    for number in range(columns.row + 1, len(grid.rows)):
        cells = grid.rows[number]
        is_blank_row = all(is_blank(grid.cell(number, place).strip()) for place in columns.places.values())
        sums_up = any(_SUMMING_UP.fullmatch(normal(cell)) for cell in cells[:2])
        if is_blank_row or sums_up or cells == grid.rows[columns.row]:
            continue
        if grid.is_delimited and any(cell.strip() for cell in cells[len(grid.rows[columns.row]) :]):
            advice = "put quotes round a cell that holds the separator"
            raise InputError(f"{grid.label}, row {number + 1}: this row is longer than the header; {advice}")
        yield _Row(grid, columns, number)


def _by_game(rows: Sequence[_Row], columns: Columns) -> Iterator[list[_Row]]:
    if not {"seat", "player"} & columns.places.keys():
        yield from ([row] for row in rows)
        return
    # A game's name may stand only in its first row. With no names, a game ends when a seat or a player
    # recurs.
    games: dict[object, list[_Row]] = {}
    current: object = None
    who = "seat" if "seat" in columns.places else "player"
    if "game" not in columns.places and who == "player":
        raise InputError(
            f"{rows[0].grid.label} has a row for each player, so it needs a column 'game' or 'seat'"
        )
    for row in rows:
        if "game" in columns.places:
            current = normal(row.text("game")) or current
        elif any(row.text(who) == earlier.text(who) for earlier in games.get(current, [])):
            current = row.number
        games.setdefault(current, []).append(row)
    yield from games.values()


def _number(text: str) -> float:
    return float(read_number(text, "this"))


def _amount(text: str) -> float:
    if (number := _number(text)) < 0:
        raise InputError(f"this cannot be {text}")
    return number


def _numbers(text: str) -> list[float]:
    return [_number(part) for part in re.split(r"\s*[,;/|]\s*|(?<=\d)\s*[-\u2013]\s*(?=\d)|\s+", text)]


def _minutes(text: str) -> float:
    if clock := re.fullmatch(r"(\d+):(\d\d)(?::(\d\d))?", text):
        return 60 * int(clock[1]) + int(clock[2]) + int(clock[3] or 0) / 60
    if hours := re.fullmatch(r"([\d.,]+) ?h[a-z]* ?(?:(\d+) ?(?:m[a-z]*)?)?", text.lower()):
        return 60 * _amount(hours[1]) + int(hours[2] or 0)
    return _amount(re.sub(r" ?m[a-z]*\.?$", "", text.lower()))


def _is_yes(text: str) -> bool:
    if text.lower() not in _YES | _NO:
        raise InputError(f"this must be yes or no, not {text!r}")
    return text.lower() in _YES


def _read_game(rows: list[_Row], game: Game, usual_players: int, notes: list[str]) -> RealGame:
    def first(meaning: str, convert: Callable[[str], T]) -> T | None:
        return next((found for row in rows if (found := row.read(meaning, convert)) is not None), None)

    places, is_by_player = rows[0].columns.places, bool({"seat", "player"} & rows[0].columns.places.keys())
    seats = range(1, 10)
    if is_by_player:
        scores = [score for row in rows if (score := row.read("score", _number)) is not None]
        names = {normal(row.text("player")): row.read("seat", _seat) for row in rows}
    else:
        scores = first("score", _numbers) or [
            score for seat in seats if (score := first(f"score {seat}", _number)) is not None
        ]
        names = {normal(name): seat - 1 for seat in seats if (name := rows[0].text(f"player {seat}"))}
    stated = first("players", _player_count)
    players = stated or (
        len(rows) if is_by_player else len(names) or (len(scores) if len(scores) > 1 else usual_players)
    )
    if not game.players[0] <= players <= game.players[1]:
        raise InputError(f"{rows[0].where('players')}: {game.title} is not for a table of {players}")
    if len(scores) > players:
        raise InputError(f"{rows[0].where('score')}: there are {len(scores)} scores for a table of {players}")
    if scores and len(scores) < players:
        notes.append("where some player has no score, the game's scores were not used.")

    real = RealGame(
        players, scores=scores if len(scores) == players else None, version=first("version", str) or ""
    )
    real.top_score = max(real.scores) if real.scores else first("top score", _number)
    real.length, real.rounds, real.minutes = (
        first("length", _amount),
        first("rounds", _amount),
        first("minutes", _minutes),
    )
    if is_by_player and (
        {"won", "place"} & places.keys() or rows[0].text("winner").lower() in {"", *_YES, *_NO} - {"1"}
    ):
        _read_who_won(rows, real)
    elif game.kind == "cooperative" or players == 1:
        real.has_a_winner = first("won" if "won" in places else "winner", _is_yes)
    elif winner := first("winner", str):
        _read_winner(winner, names, real, rows[0].where("winner"), notes)
    return real


def _player_count(text: str) -> int:
    """A number, or a list of names."""
    if any(character.isalpha() for character in text.lower().removesuffix("p").removesuffix("players")):
        return len(re.split(r"[,;/&+]| and ", text))
    return whole_number(read_number(text.lower().rstrip("players "), "players"), "players", 1, 99)


def _seat(text: str) -> int:
    found = re.fullmatch(r"(?:p|player|seat)? ?(\d)(?:st|nd|rd|th|[.,]0+)?", text.lower())
    if not found or found[1] == "0":
        raise InputError(f"a seat is a number from 1, not {text!r}")
    return int(found[1]) - 1


def _read_who_won(rows: list[_Row], real: RealGame) -> None:
    """From a mark or a place in each player's row."""
    places = rows[0].columns.places
    if "place" in places:
        marks = [row.read("place", lambda text: _seat(text) == 0) for row in rows]
    else:
        marks = [row.read("won" if "won" in places else "winner", _is_yes) for row in rows]
    if any(mark is not None for mark in marks):
        real.has_a_winner = any(marks)
        seats = [row.read("seat", _seat) for row, mark in zip(rows, marks, strict=True) if mark]
        if None not in seats and "seat" in places:
            real.winners = _checked([seat for seat in seats if seat is not None], real, rows[0].where("seat"))


def _read_winner(
    text: str, names: dict[str, int | None], real: RealGame, where: str, notes: list[str]
) -> None:
    if text.lower() in _NO:
        real.has_a_winner, real.winners = False, []
        return
    real.has_a_winner, seats = True, []
    for part in [text] if normal(text) in names else re.split(r"\s*(?:[;/&+]|,(?!0)| and )\s*", text):
        try:
            seats.append(names[normal(part)] if normal(part) in names else _seat(part))
        except InputError:
            seats.append(None)
    if None in seats:
        notes.append("where the winner is not a seat's number, or a name that has a seat, it was not used.")
    else:
        real.winners = _checked([seat for seat in seats if seat is not None], real, where)


def _checked(seats: list[int], real: RealGame, where: str) -> list[int]:
    if any(seat >= real.players for seat in seats):
        raise InputError(f"{where}: seat {max(seats) + 1} won, at a table of {real.players}")
    return seats
