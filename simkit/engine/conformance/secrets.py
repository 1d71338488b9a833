"""Checks that nothing gives a secret away: not a local, a sealed choice, or who was asked.

Each plays on from two positions that differ in their hidden cards or roles. Where a seat cannot tell them
apart by the table, nothing else may tell it.
"""

from collections.abc import Iterator
from typing import Any

from simkit.engine.conformance.parts import Part, differing, split
from simkit.engine.conformance.suite import Suite
from simkit.engine.conformance.twins import Pair, Twins
from simkit.kit import Sealed
from simkit.kit.internal.walking import places_in
from simkit.kit.lowering.writing import KEPT_FIELD
from simkit.kit.memory import plain
from simkit.kit.records import hides
from simkit.kit.secret_roles import ROLES_FIELD

_ADVICE_ON_LOCALS = "Leave a secret in its zone or its hidden field and read it from there, or reveal it"
_ADVICE_ON_SEALING = (
    "Put one sealed question to each seat, whatever its secrets. Its options may depend on what all can see,"
    " and on the seat's own role, as in `kit.ask(seat, KIND, Coop if state.role[seat] == FOX else (), ...)`"
)
_ADVICE_ON_ASKING = "Hide that, or show the secret with reveal_role() or reveal_card()"


def keeps_its_secrets(suite: Suite) -> Iterator[str]:
    yield from no_local_keeps_a_secret(suite)
    if not suite.is_short:
        yield from sealed_choices_tell_nothing(suite)
        yield from the_table_hides_who_was_asked(suite)


def no_local_keeps_a_secret(suite: Suite) -> Iterator[str]:
    """A redeal cannot change a local, so a search or a learner would read the secret from it."""
    if suite.game.play is None or not hides(suite.game.state._struct):
        return
    for pairs in Twins(suite).games():
        for pair in _differing_only_in_secret(pairs):
            if names := list(_differing_locals(pair.one, pair.other)):
                for name in names:
                    fault = f"{name} holds something that the seat which is being asked cannot see"
                    yield f"{fault}. {_ADVICE_ON_LOCALS}"
                break


def _differing_only_in_secret(pairs: Iterator[Pair]) -> Iterator[Pair]:
    """Those that ask a seat which has never been able to tell the two games apart."""
    can_tell: set[int] = set()
    for number, pair in enumerate(pairs):
        if number == 0 or pair.asks_alike:
            can_tell |= {seat for seat in range(pair.one.players) if not pair.looks_alike_to(seat)}
        if pair.asks_alike and pair.one.actor not in can_tell and pair.changed().any():
            yield pair


def _differing_locals(one: Any, other: Any) -> Iterator[str]:
    mine, theirs = plain(one._flow), plain(other._flow)
    if mine["question"] != theirs["question"]:
        yield "the label or the `about` of a question"
    if _kept(one) != _kept(other):
        yield f"a list, a set or a dict of {_keepers(one)}"
        return  # the offsets in the frames may well differ too
    for routine, frame in mine.items():
        if routine != "question" and isinstance(frame, dict):
            for field, value in frame.items():
                if field.startswith("kept_") and value != theirs[routine][field]:
                    local = field.removeprefix("kept_")
                    subject = "a value" if local.startswith("_") else f"the local {local!r}"
                    yield f"{subject} of {routine.rpartition('_')[0]}()"


def _kept(state: Any) -> Any:
    return plain(getattr(state, KEPT_FIELD, None))


def _keepers(state: Any) -> str:
    """The functions that are under way and have kept a record or a container."""
    names = []
    for routine in state._flow._fields:
        frame = getattr(state._flow, routine)
        fields = getattr(frame, "_fields", {})
        if any(declared.is_reference and getattr(frame, name) for name, declared in fields.items()):
            names.append(f"{routine.rpartition('_')[0]}()")
    return " or ".join(names) or "a function"


def sealed_choices_tell_nothing(suite: Suite) -> Iterator[str]:
    """A redeal keeps who has sealed a choice, and from which options. So those must be no secret."""
    places = list(places_in(suite.game.state, Sealed))
    if suite.game.play is None or not places:
        return
    twins = Twins(suite)
    for key, pairs in enumerate(twins.games()):
        for one, other, _ in _differing_only_in_secret(pairs):
            if (plain(one._flow), _kept(one)) != (plain(other._flow), _kept(other)):
                continue  # a public choice has differed, which the options may follow
            guesses = [twins.probe.resampled(state, one.actor, key) for state in (one, other)]
            for place in places:
                mine, theirs = (plain(guess._read(place.offset, place.layout)) for guess in guesses)
                if mine["_options"] != theirs["_options"]:
                    fault = f"who seals a choice in {place.name}, or from which options, depends on a secret"
                    yield f"{fault}, which a search would learn. {_ADVICE_ON_SEALING}"


def the_table_hides_who_was_asked(suite: Suite) -> Iterator[str]:
    """Where a secret decides who is asked, no public field may then name that seat, or count the question."""
    if not hides(suite.game.state._struct):
        return
    # A seat that is asked because another has picked on it is no secret.
    for pairs in Twins(suite).games(may_choose_apart=False):
        suspects: dict[int, tuple[int, int]] = {}  # for each onlooker, the two seats that were just asked
        for pair in pairs:
            one, other, has_skipped = pair
            fields = {
                name for seat, asked in suspects.items() for name in _fields_that_name(asked, pair, seat)
            }
            if has_skipped and one.turn != other.turn:
                fields.add("turn")
            for name in sorted(fields):
                fault = f"a secret decides who is asked, and the public field {name} shows it"
                yield f"{fault}. {_ADVICE_ON_ASKING}"
            asked = one.actor, other.actor
            onlookers = [seat for seat in range(one.players) if seat not in asked and asked[0] != asked[1]]
            suspects = {seat: asked for seat in onlookers if pair.looks_alike_to(seat)}


def _fields_that_name(asked: tuple[int, int], pair: Pair, seat: int) -> Iterator[str]:
    """Those in which a seat sees the one game mark the first of two seats, and the other game the second."""
    (mine, _), (theirs, _) = split(pair.one, seat), split(pair.other, seat)
    if any(name.startswith(ROLES_FIELD) for name in differing(mine, theirs)):
        return  # a role was shown on purpose
    first, second = asked
    ones, others = (
        {part: number for where, value in seen.items() for part, number in _numbers(where, value)}
        for seen in (mine, theirs)
    )
    changed = {part for part in ones.keys() & others.keys() if ones[part] != others[part]}
    for part in changed:
        if part.name == "actor" or part.name.startswith("_"):
            continue
        values = int(ones[part]), int(others[part])
        is_the_seat = values in (asked, (first + 1, second + 1))
        is_in_a_set = values[0] ^ values[1] == 1 << first | 1 << second
        is_in_its_place = (
            part.indexes[:1] == (first,) and Part(part.name, (second, *part.indexes[1:])) in changed
        )
        if is_the_seat or is_in_a_set or is_in_its_place:
            yield part.name.partition("._")[0]


def _numbers(part: Part, value: Any) -> Iterator[tuple[Part, Any]]:
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from _numbers(Part(f"{part.name}.{name}", part.indexes), inner)
    elif isinstance(value, list):
        for index, inner in enumerate(value):
            yield from _numbers(Part(part.name, (*part.indexes, index)), inner)
    else:
        yield part, value
