"""Turns a backup or a play file of the app BG Stats into a grid with a row for each player."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from simkit.errors import InputError
from simkit.kit.sheets.grids import Grid, read_bytes

SUFFIXES = (".json", ".bgsplay")
MAX_BYTES = 50 * 2**20
_OF_THE_PLAY = ["Play ID", "Game name", "Minutes", "Rounds", "Ignored"]
_OF_THE_PLAYER = ["Player", "Seat", "Start player", "Score", "Won", "Role", "Team"]


@dataclass(frozen=True)
class _Plays(Grid):
    dates: list[str] = field(default_factory=list)  # of each row

    def where(self, row: int, column: int) -> str:
        return f"{self.label}, in the play of {self.dates[row]}" if row else self.label


def read_plays(path: Path, headings: Mapping[str, str]) -> Grid:
    content = read_bytes(path, MAX_BYTES)
    try:
        dated = list(_rows(json.loads(content)))
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise InputError(f"{path} is not an export of BG Stats. Save any other log as CSV or .xlsx") from None
    rows = [[*_OF_THE_PLAY, *_OF_THE_PLAYER], *(row for _, row in dated)]
    return _Plays(str(path), rows, headings=headings, dates=["", *(date for date, _ in dated)])


def _rows(export: Any) -> Iterator[tuple[str, list[str]]]:
    titles = {game["id"]: game["name"] for game in export["games"]}
    names = {player["id"]: player["name"] for player in export["players"]}
    for number, play in enumerate(export["plays"], 1):
        title = titles[play["gameRefId"]]
        of_the_play = [number, title, play.get("durationMin"), play.get("rounds"), play.get("ignored")]
        players = play.get("playerScores") or [{}]
        for player, seat in zip(players, _seats(players), strict=True):
            name = names.get(player.get("playerRefId"))
            began, score, has_won = player.get("startPlayer"), player.get("score"), player.get("winner")
            of_the_player = [name, seat, began, score, has_won, player.get("role"), player.get("team")]
            yield str(play.get("playDate", number)), [_text(each) for each in of_the_play + of_the_player]


def _seats(players: list[Any]) -> list[int | None]:
    """The app keeps the order round the table apart from who began, and 0 where it has no order."""
    order = [int(player.get("seatOrder") or 0) for player in players]
    if sorted(order) != list(range(1, len(players) + 1)):
        return [None] * len(players)
    first = next((seat for seat, player in zip(order, players, strict=True) if player.get("startPlayer")), 1)
    return [(seat - first) % len(players) + 1 for seat in order]


def _text(value: Any) -> str:
    return "" if value is None else str(value)
