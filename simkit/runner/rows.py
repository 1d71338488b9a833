"""Saves the games of a run, and their moves, as Parquet. docs/results.md describes the columns.

Each group of games becomes a part as soon as it is whole, so that a run can go on from there.
"""

import json
import shutil
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from simkit.engine.columns import OUTCOMES, WHOLE_WIN
from simkit.engine.disk import sync
from simkit.engine.match import Match
from simkit.engine.rows import ROW_WIDTH, Rows, roles_in
from simkit.engine.simulator import Chunk
from simkit.engine.task import Task
from simkit.engine.watch.details import STEP_COLUMNS, metric_names
from simkit.engine.watch.games import Games

GAMES_FILE, MOVES_FILE = "games.parquet", "moves.parquet"
GROUP_GAMES = 2**16  # fixed, so that the file is the same however the games were chunked
_GROUP_VALUES = 2**22  # a group of games with many metrics is smaller
_GROUP_WITH_MOVES = 2**9


class RowWriter:
    """Takes the chunks of each task in order. Call begin() before the first, and finish() after the last."""

    def __init__(self, parts: Path, tasks: Sequence[Task], by_cell: bool) -> None:
        self._parts, self._tasks, self._by_cell = parts, tasks, by_cell
        self._names = [GAMES_FILE, MOVES_FILE] if tasks[0].keeps == "moves" else [GAMES_FILE]
        self._key_of: Callable[[int], str] = str
        self._waiting: list[list[Chunk]] = [[] for _ in tasks]
        self._saved = [0 for _ in tasks]  # blocks

    def group_blocks(self, cell: int) -> int:
        task = self._tasks[cell]
        values = task.match.players * (1 + len(metric_names(task.match)))
        games = _GROUP_WITH_MOVES if task.keeps == "moves" else min(GROUP_GAMES, _GROUP_VALUES // values)
        return max(1, games // task.block_games)

    def _part(self, cell: int, first: int, name: str) -> Path:
        return self._parts / f"{self._key_of(cell)}-{cell}-{len(self._names)}-{first}-{name}"

    def begin(self, key_of: Callable[[int], str]) -> list[int]:
        """For each task, the blocks whose rows an earlier run has saved."""
        self._key_of = key_of
        self._parts.mkdir(exist_ok=True)
        found = []
        for cell, task in enumerate(self._tasks):
            blocks, group = 0, self.group_blocks(cell)
            while blocks + group <= task.stops[-1] and all(
                self._part(cell, blocks, name).exists() for name in self._names
            ):
                blocks += group
            found.append(blocks)
        return found

    def go_on_from(self, cell: int, blocks: int) -> None:
        self._saved[cell] = blocks

    def add(self, cell: int, chunk: Chunk) -> None:
        """No chunk may cross the end of a group."""
        self._waiting[cell].append(chunk)
        stop = chunk.tally.spans[0][1]
        if stop % self.group_blocks(cell) == 0:
            self._save(cell, "")
            self._saved[cell] = stop
        elif stop == self._tasks[cell].stops[-1]:
            self._save(cell, "last-")

    def _save(self, cell: int, prefix: str) -> None:
        """A last part that is short has a name of its own, so that a longer run never takes it for whole."""
        chunks, self._waiting[cell] = self._waiting[cell], []
        match, first = self._tasks[cell].match, self._saved[cell]
        tables = [_games_table(match, _joined([each.rows for each in chunks]), first * len(match.seatings))]
        if MOVES_FILE in self._names:
            tables.append(_moves_table(match, _joined([each.steps for each in chunks])))
        for name, table in zip(self._names, tables, strict=True):
            if self._by_cell:
                table = table.append_column("cell", pa.array(np.full(len(table), cell, np.int32)))
            aside = self._parts / "new"
            with aside.open("wb") as file:  # opened here, as Arrow would take some file names for URLs
                pq.write_table(table, file)
            sync(aside)
            aside.replace(self._part(cell, first, prefix + name))

    def finish(self, folder: Path, blocks: Sequence[int], is_complete: bool) -> None:
        """Joins the parts that hold so many blocks of each task. They stay if the run is to go on."""
        for cell, waiting in enumerate(self._waiting):
            if waiting:
                self._save(cell, "last-")
        for name in self._names:
            paths = []
            for cell, count in enumerate(blocks):
                group = self.group_blocks(cell)
                paths += [
                    self._part(cell, first, name if first + group <= count else f"last-{name}")
                    for first in range(0, count, group)
                ]
            if paths:
                _join(paths, folder / name, self._tasks[0].match)
        if is_complete:
            shutil.rmtree(self._parts)


def _joined(arrays: Sequence[Rows | None]) -> Rows:
    return np.concatenate([each for each in arrays if each is not None])


def _read(path: Path, read: Callable[[Any], Any] = pq.read_table) -> Any:
    with path.open("rb") as file:
        return read(file)


def _join(paths: Sequence[Path], target: Path, match: Match) -> None:
    """The cells of a sweep may have different cards, and so different metrics."""
    about = {"simkit_format": "1", "simkit_assumptions": json.dumps(match.ruleset.assumptions())}
    schema = pa.unify_schemas([_read(path, pq.read_schema) for path in paths]).with_metadata(about)
    counters = {name: "DELTA_BINARY_PACKED" for name in ("game", "block") if name in schema.names}
    others = [name for name in schema.names if name not in counters]
    with (
        target.open("wb") as file,
        pq.ParquetWriter(file, schema, use_dictionary=others, column_encoding=counters) as writer,
    ):
        for table in map(_read, paths):
            columns = [
                table[each.name] if each.name in table.column_names else pa.nulls(len(table), each.type)
                for each in schema
            ]
            writer.write_table(pa.table(columns, schema=schema))


def _named(numbers: Any, names: Sequence[str]) -> Any:
    return pa.DictionaryArray.from_arrays(numbers, list(names))


def _games_table(match: Match, rows: Rows, first: int) -> Any:
    players, games = match.players, np.arange(first, first + len(rows))
    blocks, seatings = np.divmod(games, len(match.seatings))
    columns = {
        "game": games.repeat(players),
        "block": blocks.repeat(players),
        "seat": np.tile(np.arange(1, players + 1, dtype=np.int8), len(rows)),
        "policy": _named(
            np.array(match.seatings, np.int8)[seatings].ravel(), [each.label for each in match.contenders]
        ),
        "outcome": _named(rows[:, 0].astype(np.int8).repeat(players), OUTCOMES),
        "win_share": (Games(match, rows, first=first).wins / WHOLE_WIN).ravel(),
        "score": rows[:, 3 : 3 + players].ravel(),
        "length": rows[:, 1].repeat(players),
    }
    if match.role_names:
        columns["role"] = _named(roles_in(match, rows).astype(np.int8).ravel(), match.role_names)
    names = metric_names(match)
    metrics = rows[:, ROW_WIDTH:].reshape(len(rows) * players, len(names))
    return pa.table(columns | {f"metric.{name}": metrics[:, place] for place, name in enumerate(names)})


def _moves_table(match: Match, steps: Rows) -> Any:
    game, column = match.game, dict(zip(STEP_COLUMNS, steps.T, strict=True))
    is_move, kinds = column["is_move"] == 1, [*game.actions._all, *game.events._all]
    kind = np.where(is_move, column["kind"], len(game.actions._all) + column["kind"])
    item_names = np.full(len(steps), None, object)
    for number, each in enumerate(kinds):
        names = np.array(match.ruleset.names(each.item) if each.item else (), object)
        is_named = (kind == number) & (column["item"] >= 0) & (column["item"] < len(names))
        item_names[is_named] = names[column["item"][is_named]]
    return pa.table(
        {
            "game": column["game"],
            "turn": column["turn"],
            "seat": pa.array(
                column["seat"] + 1, mask=(column["seat"] < 0) | (column["seat"] >= match.players)
            ),
            "type": _named(column["is_move"].astype(np.int8), ("event", "move")),
            "kind": pa.array(np.array([each.name for each in kinds], object)[kind], pa.string()),
            "item": column["item"],
            "item_name": pa.array(item_names, pa.string()),
            "amount": column["amount"],
            "score": column["score"],
            "legal_moves": pa.array(column["legal_moves"], mask=~is_move),
        }
    )
