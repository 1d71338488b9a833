"""Gives a network rows for the values and moves that its games have met."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from simkit.engine.network.encoding import LARGEST_COUNT, rung_of
from simkit.engine.network.features import Features, features_of
from simkit.engine.network.records import RolloutBuffer
from simkit.engine.network.state_features import Meaning, Style
from simkit.engine.network.weights import HAS, IS, MOVE_SORTS, REACHES, Network, RowName
from simkit.engine.ruleset import Ruleset
from simkit.kit.memory import as_table

MAX_ROWS = 30_000
_MOST_LABELS = 256  # of a subject whose values have no names
_MAY_BE_A_SET = 128  # an undeclared number that gets this large
_LEAST_SET, _NESTED = 16, 0.9  # of the changes of a count, about half are nestings
_BITS = 64


def grown(network: Network, ruleset: Ruleset, buffers: Sequence[RolloutBuffer]) -> Network:
    features = features_of(ruleset)
    usual, rows = dict(network.usual), list(_move_rows(features, buffers))
    sightings = [as_table(buffer.sightings).tolist() for buffer in buffers]
    for subject, number in features.subjects.items():
        seen = [each[number] for each in sightings if each[number][-1]]
        if not seen or subject in features.unit_subjects:
            continue
        lowests, highests, totals, sampled, changes, nestings, _ = zip(*seen, strict=True)
        lowest, highest, meaning = min(lowests), max(highests), features.meanings[subject]
        if meaning.style is Style.UNDECLARED and _behaves_as_a_set(
            lowest, highest, sum(changes), sum(nestings)
        ):
            meaning = replace(meaning, style=Style.SET)
        if meaning.style in (Style.COUNT, Style.UNDECLARED):
            # Inputs that are mostly zero make for quicker learning than those that are mostly one.
            is_count = sum(sampled) > 0 and max(highest, -lowest) < LARGEST_COUNT
            usual.setdefault(subject, round(sum(totals) / sum(sampled)) if is_count else lowest)
            lowest, highest = min(lowest, usual[subject]), max(highest, usual[subject])
        if lowest < highest:
            rows += _rows_for(subject, meaning, lowest, highest)
    new = (name for name in dict.fromkeys(rows) if name not in network.places)
    return replace(network.with_rows(islice(new, max(0, MAX_ROWS - len(network.names)))), usual=usual)


def _behaves_as_a_set(lowest: int, highest: int, changes: int, nestings: int) -> bool:
    """Read as a count too, a set of bits would drown the other inputs in noise."""
    return max(highest, -lowest) >= _LEAST_SET and changes > 0 and nestings >= _NESTED * changes


def _rows_for(subject: str, meaning: Meaning, lowest: int, highest: int) -> Iterator[RowName]:
    style, size = meaning.style, max(highest, -lowest)
    if style is Style.ONE_OF:
        first = max(lowest, 0)
        numbers = range(first, min(highest + 1, first + _MOST_LABELS))
        yield from ((IS, subject, label) for label in meaning.labels or numbers)
    if style is Style.COUNT or (style is Style.UNDECLARED and size < LARGEST_COUNT):
        yield from ((REACHES, subject, rung) for rung in range(rung_of(lowest) + 1, rung_of(highest) + 1))
    if style is Style.SET or (style is Style.UNDECLARED and size >= _MAY_BE_A_SET):
        bits = range(_BITS if lowest <= -LARGEST_COUNT else size.bit_length())
        yield from ((HAS, subject, label) for label in meaning.labels or bits)


def _move_rows(features: Features, buffers: Sequence[RolloutBuffer]) -> Iterator[RowName]:
    for buffer in buffers:
        strange = as_table(buffer.strange_moves)
        for move, seat, _ in strange[strange["is_seen"]].tolist():
            if name := features.name_of(move, seat):
                yield from ((sort, *part) for part in name.parts() if part for sort in MOVE_SORTS)
