"""Checks that each field holds what it is declared to, and that only seats at the table are used."""

from collections.abc import Iterator
from typing import Any

from simkit.engine.conformance.parts import Part, called
from simkit.engine.conformance.probe import Probe
from simkit.engine.conformance.suite import NOISE, Suite
from simkit.engine.ruleset import Ruleset
from simkit.engine.search import search
from simkit.kit import NONE, Array, Record
from simkit.kit.memory import Scalar, plain
from simkit.kit.records import Field


def fields_hold_what_they_say(suite: Suite) -> Iterator[str]:
    reported = set()
    for contender, games in suite.contenders(NOISE):
        if contender.policy.choose is search:
            continue
        for players in dict.fromkeys((suite.player_counts[0], suite.player_counts[-1])):
            match = suite.match(contender, players)
            probe = Probe(suite.simulator(match))
            first_seen: dict[tuple[int, Part], Any] = {}  # in each game, what was in each empty seat's place
            for _ in probe.positions(max(1, games // 100)):
                found = list(_faults_in(probe.state, Part("", ()), Field(), match.ruleset))
                for part, value in _of_empty_seats(probe.state, Part("", ()), Field(), players):
                    if first_seen.setdefault((probe.simulator.ctx._game, part), value) != value:
                        found.append((part, "changes, but nobody sits there"))
                for part, fault in found:
                    if part.name not in reported:
                        reported.add(part.name)
                        name = called(part, suite.game.state, match.ruleset)
                        yield f"at a table of {players}, {name} {fault}"


def _of_empty_seats(
    value: Any, part: Part, declared: Field, players: int, dimension: int = 0
) -> Iterator[tuple[Part, Any]]:
    """An array by seat has room for the largest table, so no guard stops an index past this one."""
    if isinstance(value, Record):
        for name, inner in value._fields.items():
            if not name.startswith("_"):
                within = Part(f"{part.name}.{name}".lstrip("."), part.indexes)
                yield from _of_empty_seats(getattr(value, name), within, inner, players)
    elif isinstance(value, Array):
        is_by_seat = declared.indexed_by(dimension) == "seat"
        if is_by_seat or not isinstance(value._layout.item, Scalar):
            for index, item in enumerate(value):
                within = Part(part.name, (*part.indexes, index))
                if is_by_seat and index >= players:
                    yield within, plain(item)
                else:
                    yield from _of_empty_seats(item, within, declared, players, dimension + 1)


def _faults_in(value: Any, part: Part, declared: Field, ruleset: Ruleset) -> Iterator[tuple[Part, str]]:
    if isinstance(value, Record):
        for name, inner in value._fields.items():
            if not name.startswith("_"):
                within = Part(f"{part.name}.{name}".lstrip("."), part.indexes)
                yield from _faults_in(getattr(value, name), within, inner, ruleset)
    elif isinstance(value, Array):
        if declared.holds or declared.set_of or not isinstance(value._layout.item, Scalar):
            for index, item in enumerate(value):
                yield from _faults_in(item, Part(part.name, (*part.indexes, index)), declared, ruleset)
    elif declared.holds and not NONE <= value < (count := len(ruleset.names(declared.holds))):
        yield part, f"is {value}, but what it holds is numbered from 0 to {count - 1}"
    elif declared.set_of and not 0 <= value < 1 << (count := len(ruleset.names(declared.set_of))):
        yield part, f"is {value:#b}, but it is a set of things that are numbered from 0 to {count - 1}"
