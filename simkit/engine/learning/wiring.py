"""Lays a network out for one set of rules, so that compiled code finds each row by number."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from simkit.engine.learning.network import (
    CHOSEN,
    FIXED_ROWS,
    HAS,
    IS,
    MOVE_SORTS,
    NO_ROW,
    REACHES,
    Label,
    Network,
    RowName,
    Weights,
)
from simkit.engine.learning.readings import Style
from simkit.engine.learning.records import OFFERED_ROW, Brain, KnownMove, Span, Subject, View, many
from simkit.engine.learning.senses import MoveName, Senses
from simkit.engine.learning.thinking import slot_of
from simkit.engine.learning.vectors import WIDTH
from simkit.kit import NONE
from simkit.kit.memory import Row, Scalar, allocate, duplicate

_VECTOR = Row(Scalar("f"), WIDTH)


def vectors(count: int) -> Any:
    return allocate(Row(_VECTOR, count))


def as_matrix(rows: Any) -> Weights:
    """Without a copy."""
    return np.frombuffer(rows._memory, np.float32).reshape(-1, WIDTH)


class Wiring:
    """A network that is to learn reads every subject, so as to notice those that it has no rows for yet."""

    def __init__(self, network: Network, senses: Senses, is_learning: bool = False) -> None:
        self.network, self.senses = network, senses
        self.names: list[RowName] = list(FIXED_ROWS)
        self._labels: dict[tuple[Any, Any], list[Any]] = {}
        for sort, subject, *rest in network.names:
            if sort in (REACHES, IS, HAS):
                self._labels.setdefault((sort, subject), []).append(rest[0])
        self._subjects = self._wire_subjects()
        self._move_rows: dict[MoveName | None, int] = {None: NO_ROW}
        self._kind_rows = allocate(Row(Scalar("i"), max(1, len(senses.kinds))))
        for name, kind in senses.kinds.items():
            self._kind_rows[kind] = self._row_of(MoveName(name))
        in_use = None if is_learning else {subject for _, subject in self._labels}
        self._views = [self._view(seat, in_use) for seat in range(senses.players)]

    def brain(self, network: Network | None = None) -> Brain:
        """With its own weights, or with those of a network that it grew from."""
        brain = Brain()
        brain.subjects, brain.kind_rows, brain.kinds = self._subjects, self._kind_rows, len(self.senses.kinds)
        for seat, view in enumerate(self._views):
            brain.views[seat] = view
            own = brain.views[seat]
            own.sources, own.readings, own.moves = view.sources, view.readings, view.moves  # keeps them alive
        brain.patience, brain.weights = self.network.patience, vectors(len(self.names))
        as_matrix(brain.weights)[:] = (network or self.network).rows(self.names)
        return brain

    def network_in(self, brain: Brain) -> Network:
        return replace(self.network, names=tuple(self.names), weights=as_matrix(brain.weights).copy())

    def _wire_subjects(self) -> Any:
        subjects = many(Subject, len(self.senses.subjects))
        for name, number in self.senses.subjects.items():
            subject, meaning = subjects[number], self.senses.meanings[name]
            subject.usual = NONE if meaning.style is Style.ONE_OF else self.network.usual.get(name, 0)
            if meaning.style is Style.ONE_OF:
                self._wire_span(subject.equals, IS, name, meaning.labels)
            if meaning.style in (Style.COUNT, Style.UNDECLARED):
                self._wire_span(subject.reaches, REACHES, name, ())
            if meaning.style in (Style.SET, Style.UNDECLARED):
                self._wire_span(subject.has, HAS, name, meaning.labels)
        return subjects

    def _wire_span(self, span: Span, sort: str, subject: str, labels: Sequence[Label]) -> None:
        known = self._labels.get((sort, subject), [])
        numbers = [label for label in known if isinstance(label, int)]
        if known and labels:
            span.low, span.stop = 0, len(labels)
        elif numbers:
            span.low, span.stop = min(numbers), max(numbers) + 1
            labels = range(span.low, span.stop)
        else:
            return
        span.row = len(self.names)
        self.names += [(sort, subject, label) for label in labels]

    def _row_of(self, name: MoveName | None) -> int:
        if name is not None and name not in self._move_rows:
            self._move_rows[name] = len(self.names)
            self.names += [(sort, *name) for sort in MOVE_SORTS]
        return self._move_rows[name]

    def _view(self, seat: int, subjects: set[str] | None) -> View:
        named: dict[int, MoveName] = {}
        for sort, *parts in self.network.names:
            if sort == CHOSEN:
                name = MoveName(*parts)  # type: ignore[arg-type]
                if (move := self.senses.move_named(name, seat)) is not None:
                    named[move] = name
        seen = self.senses.view(seat, subjects)
        view = duplicate(seen)
        view.sources, view.readings = seen.sources, seen.readings
        view.last_slot = 2 ** (4 * len(named)).bit_length() - 1
        view.moves = table = many(KnownMove, view.last_slot + 1)
        for move, name in named.items():
            slot = slot_of(move, view.last_slot)
            while table[slot].offered != NO_ROW:
                slot = slot + 1 & view.last_slot
            known, rows = table[slot], [self._row_of(part) for part in name.parts()]
            known.move, known.offered = move, (rows[-1] or rows[1]) + OFFERED_ROW
            for part, row in enumerate(rows):
                known.rows[part] = row
        return view
