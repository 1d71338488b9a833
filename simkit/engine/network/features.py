"""What the seats of one table can read: the subjects that they read, and the names of their moves."""

from collections import deque
from collections.abc import Collection
from itertools import accumulate
from threading import Lock
from typing import NamedTuple

from simkit.engine.network.records import (
    READINGS_AT_ONCE,
    How,
    ListedSources,
    Reading,
    Source,
    Turning,
    View,
    filled,
    integers,
    many,
)
from simkit.engine.network.state_features import Feature, Meaning, Style, seat_labels, state_features
from simkit.engine.network.weights import Label
from simkit.engine.ruleset import Ruleset
from simkit.kit import NONE, amount_of, item_of, kind_of, move_of, other_of
from simkit.kit.kinds import Names
from simkit.kit.memory import aligned

_IN_WORDS = (How.PLAIN, How.ITEMS, How.RECORD)  # several of these can share a source
_TOP_BIT = 2**63
_THIRD_THINGS = 2**15


class MoveName(NamedTuple):
    kind: str
    item: Label | None = None
    amount: Label | None = None

    def parts(self) -> tuple["MoveName | None", ...]:
        """Itself and the more general moves that it shares rows with, in the order of an Option's rows."""
        by_kind, by_item = MoveName(self.kind), MoveName(self.kind, self.item)
        if self.amount is None:
            return by_kind, by_item, None, None
        return by_kind, by_item, MoveName(self.kind, None, self.amount), self


class Features:
    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset, self.players = ruleset, ruleset.players
        self._names_used: dict[Names, tuple[str, ...]] = {}
        self.feature_list = [state_features(ruleset, seat, self._names) for seat in range(self.players)]
        self.meanings: dict[str, Meaning] = {
            feature.subject: feature.meaning for feature_list in self.feature_list for feature in feature_list
        }
        self.subjects = {subject: number for number, subject in enumerate(self.meanings)}
        self.kinds = {kind.name: kind for kind in ruleset.game.actions._all}
        sorts = {names for kind in self.kinds.values() for names in (kind.item, kind.amount) if names}
        self._labels = {names: self._names(names) for names in sorts}
        self.unit_subjects = {
            feature.subject
            for feature_list in self.feature_list
            for feature in feature_list
            if feature.is_of_a_unit
        }
        self._full_views = [self._new_view(feature_list) for feature_list in self.feature_list]
        # Where each feature's value lies in a seat's Workspace, when it reads them all.
        self.cells = [_readings_of(_by_source(feature_list)) for feature_list in self.feature_list]
        self.reading_counts = [max(cells.values()) + READINGS_AT_ONCE for cells in self.cells]

    def _names(self, source: Names) -> tuple[str, ...]:
        if source not in self._names_used:
            self._names_used[source] = self.ruleset.names(source)
        return self._names_used[source]

    def serves(self, ruleset: Ruleset) -> bool:
        """Most variants change only numbers, and their seats read the same things."""
        is_this_table = ruleset.game is self.ruleset.game and ruleset.players == self.players
        return is_this_table and all(ruleset.names(key) == names for key, names in self._names_used.items())

    def name_of(self, move: int, seat: int) -> MoveName | None:
        kinds = self.ruleset.game.actions._all
        if kind_of(move) >= len(kinds):
            return None
        kind = kinds[kind_of(move)]
        if other_of(move) != NONE:  # the last two things are learned together
            both = amount_of(move) * _THIRD_THINGS + other_of(move)
            return MoveName(kind.name, self._label(kind.item, item_of(move), seat), both)
        has_amount = kind.amount is not None or amount_of(move) != 0
        amount = self._label(kind.amount, amount_of(move), seat) if has_amount else None
        return MoveName(kind.name, self._label(kind.item, item_of(move), seat), amount)

    def move_named(self, name: MoveName, seat: int) -> int | None:
        """None if these rules have no such move."""
        kind = self.kinds.get(name.kind)
        if kind is None or name.item is None or (name.amount is None and kind.amount is not None):
            return None
        item = self._number(kind.item, name.item, seat)
        if kind.has_other and isinstance(name.amount, int):
            return None if item is None else move_of(kind, item, *divmod(name.amount, _THIRD_THINGS))
        amount = 0 if name.amount is None else self._number(kind.amount, name.amount, seat)
        return None if item is None or amount is None else move_of(kind, item, amount)

    def _label(self, names: Names | None, number: int, seat: int) -> Label:
        if not names or not 0 <= number < len(self._labels[names]):
            return number
        if names == "seat":
            return seat_labels(self.players)[(number - seat) % self.players]
        return self._labels[names][number]

    def _number(self, names: Names | None, label: Label, seat: int) -> int | None:
        if isinstance(label, int):
            return label
        labels = seat_labels(self.players) if names == "seat" else self._labels[names] if names else ()
        if label not in labels:
            return None
        return (labels.index(label) + seat) % self.players if names == "seat" else labels.index(label)

    def view(self, seat: int, subjects: Collection[str] | None) -> View:
        """Of these subjects, or with None of all."""
        if subjects is None:
            return self._full_views[seat]
        return self._new_view([feature for feature in self.feature_list[seat] if feature.subject in subjects])

    def _new_view(self, feature_list: list[Feature]) -> View:
        groups = _by_source(feature_list)
        view, places = View(), _readings_of(groups)
        view.plain_count = sum(group[0].how is How.PLAIN for group in groups)
        view.stop_listed = sum(group[0].how in _IN_WORDS for group in groups)
        view.source_count, view.sources = len(groups), many(Source, len(groups))
        view.first_readings = integers([0, *accumulate(_room_for(group) for group in groups)])
        view.readings = many(Reading, view.first_readings[len(groups)])
        for number, group in enumerate(groups):
            _fill_source(view.sources[number], group[0])
            for feature in group:
                _fill_reading(view.readings[places[feature]], feature, number, self.subjects[feature.subject])
        view.plain_words = integers([view.sources[number].at for number in range(view.plain_count)])
        lists = _lists_in(view)
        view.lists, view.list_count = filled(ListedSources, lists), len(lists)
        return view


_RECENT: deque[Features] = deque(maxlen=8)
_MAKING = Lock()


def features_of(ruleset: Ruleset) -> Features:
    with _MAKING:
        for features in _RECENT:
            if features.serves(ruleset):
                return features
        _RECENT.appendleft(Features(ruleset))
        return _RECENT[0]


def _by_source(feature_list: list[Feature]) -> list[list[Feature]]:
    sharing: dict[object, list[Feature]] = {}
    for feature in sorted(feature_list, key=lambda each: each.how):
        sharing.setdefault(_source_of(feature), []).append(feature)
    return list(sharing.values())


def _readings_of(groups: list[list[Feature]]) -> dict[Feature, int]:
    places: dict[Feature, int] = {}
    first = 0
    for group in groups:
        places |= {feature: place for place, feature in enumerate(group, first)}
        first += _room_for(group)
    return places


def _source_of(feature: Feature) -> object:
    if feature.how is How.ITEMS:
        return feature.how, feature.at // 8
    return (feature.how, feature.at // 8, feature.listed) if feature.how in _IN_WORDS else feature


def _bits_below(feature: Feature) -> int:
    return feature.at % 8 * 8 if feature.how in _IN_WORDS else 0


def _mask_of(feature: Feature) -> int:
    """As a signed word."""
    mask: int = 2 ** (8 * feature.size) - 1 << _bits_below(feature)
    return mask - 2 * (mask & _TOP_BIT)


def _room_for(feature_list: list[Feature]) -> int:
    return aligned(len(feature_list), READINGS_AT_ONCE)


def _fill_reading(reading: Reading, feature: Feature, source: int, subject: int) -> None:
    reading.source, reading.subject, reading.turning = source, subject, _turning(feature.meaning)
    reading.mask, reading.shift = _mask_of(feature), _bits_below(feature)
    reading.sign = 0 if reading.mask < 0 else 2 ** (8 * feature.size - 1)


def _fill_source(source: Source, first: Feature) -> None:
    """From the first of its features."""
    source.how, source.first_item = first.how, first.depth
    source.at = first.at // 8 if first.how in (*_IN_WORDS, How.LAST) else first.at
    if first.listed:
        source.length_at = first.listed.length_at // 8
        source.item_bits = 64 if first.how is How.RECORD else 8 * first.size
        earlier_in_word = first.at % 8 // first.size if first.how is How.ITEMS else 0
        source.first_item = first.listed.item - earlier_in_word


def _lists_in(view: View) -> list[tuple[int, int, int]]:
    """As in ListedSources."""
    lists: list[tuple[int, int, int]] = []
    for number in range(view.plain_count, view.stop_listed):
        source, before = view.sources[number], view.sources[max(0, number - 1)]
        is_of_the_same_list = (source.how, source.length_at) == (before.how, before.length_at)
        goes_on = lists and is_of_the_same_list and source.first_item >= before.first_item
        first = lists.pop()[1] if goes_on else number
        lists.append((NONE if source.how == How.ITEMS else 0, first, number + 1))
    return lists


def _turning(meaning: Meaning) -> Turning:
    if not meaning.is_seat:
        return Turning.NO
    return Turning.SET_OF_SEATS if meaning.style is Style.SET else Turning.SEAT
