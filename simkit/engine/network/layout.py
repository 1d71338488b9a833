"""Lays a network out for one set of rules, so that compiled code finds each row by number."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from simkit.engine.network.features import MoveName, features_of
from simkit.engine.network.forward import slot_of
from simkit.engine.network.records import OFFERED_ROW, KnownMove, Model, Span, Subject, View, many
from simkit.engine.network.state_features import Style
from simkit.engine.network.thing_layout import thing_layout_of
from simkit.engine.network.weights import (
    CHOSEN,
    FIXED_ROWS,
    HAS,
    IS,
    MOVE_SORTS,
    NO_ROW,
    REACHES,
    TOLD,
    TOTAL,
    Label,
    Network,
    RowName,
    Weights,
)
from simkit.engine.ruleset import Ruleset
from simkit.engine.vectors import WIDTH
from simkit.kit import NONE
from simkit.kit.memory import Row, Scalar, allocate, duplicate

_VECTOR = Row(Scalar("f"), WIDTH)


def vectors(count: int) -> Any:
    return allocate(Row(_VECTOR, count))


def as_matrix(rows: Any) -> Weights:
    """Without a copy."""
    return np.frombuffer(rows._memory, np.float32).reshape(-1, WIDTH)


def _share_arrays(copied: View, view: View) -> None:
    """A copy has their addresses, but does not keep them alive."""
    for name in ("sources", "plain_words", "lists", "first_readings", "readings"):
        setattr(copied, name, getattr(view, name))


class NetworkLayout:
    """A network that is to learn reads every subject, so as to notice those that it has no rows for yet."""

    def __init__(self, network: Network, ruleset: Ruleset, is_learning: bool = False) -> None:
        features = features_of(ruleset)
        self.network, self.features = network, features
        self._things = thing_layout_of(ruleset) if network.reads_things else None
        self.names: list[RowName] = list(self._things.names if self._things else FIXED_ROWS)
        told = [name for name in network.names if name[0] == TOLD]
        self.told_rows = range(len(self.names), len(self.names) + len(told))
        self.names += told
        self._labels: dict[tuple[Any, Any], list[Any]] = {}
        for sort, subject, *rest in network.names:
            if sort in (REACHES, IS, HAS):
                self._labels.setdefault((sort, subject), []).append(rest[0])
        self._subjects = self._lay_out_subjects()
        self._move_rows: dict[MoveName | None, int] = {None: NO_ROW}
        self._kind_rows = allocate(Row(Scalar("i"), max(1, len(features.kinds))))
        for name, kind in features.kinds.items():
            self._kind_rows[kind] = self._row_of(MoveName(name))
        in_use = None if is_learning or network.reads_things else {subject for _, subject in self._labels}
        self._views = [self._view(seat, in_use) for seat in range(features.players)]

    def model(self, network: Network | None = None) -> Model:
        """With its own weights, or with those of a network that it grew from."""
        model = Model()
        model.subjects, model.kind_rows, model.kinds = (
            self._subjects,
            self._kind_rows,
            len(self.features.kinds),
        )
        for seat, view in enumerate(self._views):
            model.views[seat] = view
            _share_arrays(model.views[seat], view)
            model.views[seat].moves = view.moves
        model.patience, model.least_chance = self.network.patience, self.network.least_chance
        model.weights = vectors(len(self.names))
        as_matrix(model.weights)[:] = (network or self.network).rows(self.names)
        if things := self._things:
            model.reads_things, model.parts, model.part_count = True, things.parts, things.part_count
            for seat, thing_view in enumerate(things.views):
                model.thing_views[seat] = thing_view
            things.add_up_totals(as_matrix(model.weights))
        return model

    def network_in(self, model: Model) -> Network:
        kept = [row for row, name in enumerate(self.names) if name[0] != TOTAL]
        names = tuple(self.names[row] for row in kept)
        return replace(self.network, names=names, weights=as_matrix(model.weights)[kept])

    def _lay_out_subjects(self) -> Any:
        subjects = many(Subject, len(self.features.subjects))
        for name, number in self.features.subjects.items():
            subject, meaning = subjects[number], self.features.meanings[name]
            subject.usual = NONE if meaning.style is Style.ONE_OF else self.network.usual.get(name, 0)
            if meaning.style is Style.ONE_OF:
                self._lay_out_span(subject.equals, IS, name, meaning.labels)
            if meaning.style in (Style.COUNT, Style.UNDECLARED):
                self._lay_out_span(subject.reaches, REACHES, name, ())
            if meaning.style in (Style.SET, Style.UNDECLARED):
                self._lay_out_span(subject.has, HAS, name, meaning.labels)
        return subjects

    def _lay_out_span(self, span: Span, sort: str, subject: str, labels: Sequence[Label]) -> None:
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
                if (move := self.features.move_named(name, seat)) is not None:
                    named[move] = name
        seen = self.features.view(seat, subjects)
        view = duplicate(seen)
        _share_arrays(view, seen)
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
