"""Streams a row for each seat of each game to Parquet. docs/results.md describes the columns."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from simkit.engine.columns import OUTCOMES, WHOLE_WIN
from simkit.engine.match import Match
from simkit.engine.simulator import Rows
from simkit.engine.watch.games import Games

GROUP_GAMES = 2**16  # fixed, so that the file is the same however the games were chunked
_TEXT = pa.dictionary(pa.int8(), pa.string())
_SCHEMA = pa.schema(
    [
        ("game", pa.int64()),
        ("block", pa.int64()),
        ("seat", pa.int8()),
        ("policy", _TEXT),
        ("outcome", _TEXT),
        ("win_share", pa.float64()),
        ("score", pa.int64()),
        ("length", pa.int64()),
    ],
)


class RowWriter:
    """Takes the rows of each match in turn, and of its games in order from game 0."""

    def __init__(self, path: Path, matches: Sequence[Match], by_cell: bool) -> None:
        self._matches, self._cell, self._by_cell, match = matches, 0, by_cell, matches[0]
        # Opened here, as Arrow would take some file names for URLs.
        self._file = path.open("wb")
        counters = dict.fromkeys(("game", "block"), "DELTA_BINARY_PACKED")
        others = [name for name in _SCHEMA.names if name not in counters]
        about = {"simkit_format": "1", "simkit_assumptions": json.dumps(match.ruleset.assumptions())}
        schema = _SCHEMA.append(pa.field("role", _TEXT)) if match.role_names else _SCHEMA
        schema = schema.append(pa.field("cell", pa.int32())) if by_cell else schema
        self._schema = schema.with_metadata(about)
        self._writer = pq.ParquetWriter(
            self._file, self._schema, use_dictionary=others, column_encoding=counters
        )
        self._written = 0
        self._waiting: list[Rows] = []

    def add(self, cell: int, rows: Rows) -> None:
        if cell != self._cell:
            self._flush()
            self._cell, self._written = cell, 0
        self._waiting.append(rows)
        if sum(map(len, self._waiting)) >= GROUP_GAMES:
            rest = np.concatenate(self._waiting)
            while len(rest) >= GROUP_GAMES:
                self._write(rest[:GROUP_GAMES])
                rest = rest[GROUP_GAMES:]
            self._waiting = [rest]

    def close(self) -> None:
        if self._file.closed:
            return
        with self._file, self._writer:
            self._flush()

    def _flush(self) -> None:
        waiting, self._waiting = self._waiting, []
        if any(map(len, waiting)):
            self._write(np.concatenate(waiting))

    def _write(self, rows: Rows) -> None:
        match = self._matches[self._cell]
        players = match.players
        games = np.arange(self._written, self._written + len(rows))
        self._written += len(rows)
        blocks, seatings = np.divmod(games, len(match.seatings))
        labels = [contender.label for contender in match.contenders]
        castings = np.array(match.castings, np.int8)[seatings]
        columns = [
            games.repeat(players),
            blocks.repeat(players),
            np.tile(np.arange(1, players + 1, dtype=np.int8), len(rows)),
            pa.DictionaryArray.from_arrays(np.array(match.seatings, np.int8)[seatings].ravel(), labels),
            pa.DictionaryArray.from_arrays(rows[:, 0].astype(np.int8).repeat(players), list(OUTCOMES)),
            (Games(match, rows, first=int(games[0])).wins / WHOLE_WIN).ravel(),
            rows[:, 3 : 3 + players].ravel(),
            rows[:, 1].repeat(players),
        ]
        if match.role_names:
            columns.append(pa.DictionaryArray.from_arrays(castings.ravel(), list(match.role_names)))
        if self._by_cell:
            columns.append(np.full(len(rows) * players, self._cell, np.int32))
        self._writer.write_table(pa.table(columns, schema=self._schema))
