"""Loops over each kind of thing that has items.

A loop that asks a question counts with temporaries, which the state can keep. Any other is a plain `for`.
"""

from collections.abc import Callable, Sequence

from simkit.kit.records import next_seat
from simkit.kit.runtime import containers as runtime
from simkit.kit.runtime import numbers
from simkit.kit.seats import rivals_of, seats_from
from simkit.kit.sets import lowest, members
from simkit.kit.translation import containers, library, records, sequences
from simkit.kit.translation.body import Body, Consume
from simkit.kit.translation.code import Assign, Effects, For, Statement, While, walk
from simkit.kit.translation.constants import items_in, value_of
from simkit.kit.translation.conversion import as_int
from simkit.kit.translation.emitter import STALE, is_spoilt
from simkit.kit.translation.liveness import read_by
from simkit.kit.translation.types import (
    RANGE,
    TEXT,
    UNKNOWN,
    Conflict,
    Container,
    Fault,
    Lazy,
    Ref,
    Tuple,
    containers_within,
    is_a,
    is_array,
    is_zone,
    kinds_of,
    told,
)
from simkit.kit.translation.values import SOMETHING, Value, call_of, split, tuple_of, whole
from simkit.kit.zones.counts import kinds_held
from simkit.kit.zones.zone import CHANGED_IN_A_LOOP


class _Loop:
    """Its laps are written first, since what they do decides what kind of loop goes round them."""

    def __init__(self, body: Body, consume: Consume) -> None:
        self.body, self.item = body, body.temporary("int")
        log, self._numbered = len(body.log), len(body.numbered)
        self._laps = body.laps(lambda: consume(whole(self.item)))
        self.effects = body.effects_since(log)

    def counter(self, start: str) -> str:
        """A temporary that the loop needs from one lap to the next."""
        return self.keep(self.body.variable(whole(start))).code

    def keep(self, value: Value) -> Value:
        if self.effects.stops:
            self.body.numbered.insert(self._numbered, value)
            self._numbered += 1
        return value

    def over(self, items: str) -> None:
        self.body.emit(For(self._laps, self.item, items))

    def stepping(self, test: str, item: str, steps: dict[str, str], first: Sequence[Statement] = ()) -> None:
        step = Assign([self.item, *steps], [item, *steps.values()], line=self.body.line)
        self.body.emit(While([*first, step, *self._laps], test, is_endless=test == "True"))
        self.body.is_reachable &= test != "True"


def each(body: Body, items: Value, consume: Consume, each_once: bool = False) -> None:
    scope = body.scope

    def consume_there(item: Value) -> None:
        with body.within(scope):
            consume(item)

    items = sequences.as_sequence(body, items)
    type_ = items.type
    if isinstance(type_, Container):
        body.was_read.append(type_)
    if isinstance(type_, Lazy):
        type_.run(consume_there, each_once)
    elif type_ is UNKNOWN:
        body.laps(lambda: consume(SOMETHING))
    elif isinstance(type_, Container) and type_.has("never filled"):
        pass
    elif type_ is RANGE:
        _over_a_range(body, items, consume)
    elif isinstance(items.constant, str | set | frozenset | dict):
        each(body, value_of(body, tuple(items_in(items.constant))), consume)
    elif type_ is TEXT:
        each(body, body.inline(library.characters, items), consume)
    elif isinstance(type_, Tuple) and isinstance(body.joined(type_.items), Conflict):
        for member in split(body.copied(items) if not items.is_constant else items):
            consume(member)
    elif is_zone(type_):
        _over_a_zone(body, items, consume, each_once)
    elif is_a(type_, "generator", "view"):
        _over_what_was_stored(body, items, consume)
    elif is_a(type_, "set", "dict"):
        over_a_table(body, items, lambda table, place: consume(containers.item_at(body, table, place)))
    elif sequences.is_sequence(type_):
        _over_a_sequence(body, items, consume)
    else:
        raise Fault(f"A loop cannot go over {told(type_)}.")


def _over_a_range(body: Body, bounds: Value, consume: Consume) -> None:
    start, stop, step = bounds.parts
    loop = _Loop(body, consume)
    if not loop.effects.stops:
        loop.over(f"range({start}, {stop})" if step == "1" else f"range({start}, {stop}, {step})")
        return
    number, stop = loop.counter(start), loop.counter(stop)
    test = f"{number} < {stop}"
    if step != "1":
        step = loop.counter(step)
        body.do(call_of(numbers.range_length, number, stop, step))  # which refuses a step of 0
        test = f"({test} if {step} > 0 else {number} > {stop})"
    loop.stepping(test, number, {number: f"{number} + {step}"})


def by_place(
    body: Body, kept: Sequence[Value], length: str, may_change: Callable[[Effects], bool], consume: Consume
) -> None:
    """Gives `consume` each place, up to a length that is read again on each lap if it may change."""
    loop = _Loop(body, consume)
    if not loop.effects.stops and not may_change(loop.effects):
        loop.over(f"range({length})")
        return
    for value in kept:
        loop.keep(value)
    place = loop.counter("0")
    loop.stepping(f"{place} < {length}", place, {place: f"{place} + 1"})


def _over_a_sequence(body: Body, items: Value, consume: Consume) -> None:
    length = sequences.length_of(body, items)
    if length.constant == 0:
        return
    is_looked_up = (items.is_constant and not isinstance(items.type, Container)) or _is_a_plain_constant(
        items
    )
    if not is_looked_up:
        items = body.variable(items) if isinstance(items.type, Tuple) else body.copied(items)
    by_place(
        body,
        [] if is_looked_up else [items],
        length.code if length.is_constant else sequences.length_of(body, items).code,
        lambda effects: may_change_length(items, effects),
        lambda place: consume(sequences.item_at(body, items, place.code)),
    )


def _is_a_plain_constant(items: Value) -> bool:
    return items.is_constant and len(list(containers_within(items.type))) == 1


def may_change_length(items: Value, effects: Effects) -> bool:
    if isinstance(items.type, Container):
        return items.type.root in {each.root for each in effects.changed}
    if is_array(items.type) and records.row_of(items).grows:
        return any(
            records.lies_within(records.row_of(items), each) for each in effects.resized | effects.moved
        )
    return False


def over_a_table(body: Body, table: Value, consume: Callable[[Value, str], None]) -> None:
    """Gives `consume` a set or a dict, and each place in it."""
    body.was_read.append(containers.type_of(table))
    table = body.copied(table)
    length = body.copied(whole(containers.length_of(table))).code

    def lap(place: Value) -> None:
        log = len(body.log)
        consume(table, place.code)
        if may_change_length(table, body.effects_since(log)):
            message = "a set or a dict changed its size while a loop went over it; loop over list(...) of it"
            body.fail_unless(f"({containers.length_of(table)} == {length})", "RuntimeError", message)

    by_place(body, [], length, lambda effects: False, lap)


def _over_a_zone(body: Body, zone: Value, consume: Consume, each_once: bool) -> None:
    zone = body.copied(zone)
    if each_once:
        _over_each_kind_held(body, zone, consume)
        return
    loop = _Loop(body, consume)
    if not loop.effects.asks:
        loop.over(zone.code)
        return
    cards, place = sequences.gathered(body, "list", zone), loop.counter("0")
    length = containers.length_of(cards)
    with body.capturing() as check:
        body.fail_unless(f"(len({zone.code}) == {length})", "ValueError", CHANGED_IN_A_LOOP)
    loop.stepping(
        f"{place} < {length}", containers.item_at(body, cards, place).code, {place: f"{place} + 1"}, check
    )


def _over_each_kind_held(body: Body, zone: Value, consume: Consume) -> None:
    def if_held(card: Value) -> None:
        body.choose(f"({zone.code}._cards[{card.code}] > 0)", lambda: consume(card), lambda: None)

    loop, kinds = _Loop(body, if_held), f"{zone.code}._kinds"
    if loop.effects.stops:
        place = loop.counter("0")
        loop.stepping(f"{place} < {kinds}", place, {place: f"{place} + 1"})
    elif loop.effects.changes_world:
        loop.over(f"range({kinds})")
    else:
        loop.over(call_of(kinds_held, f"{zone.code}._cards", kinds))


def _over_what_was_stored(body: Body, items: Value, consume: Consume) -> None:
    type_, items = containers.type_of(items), body.copied(items)
    log, assigned = len(body.log), len(body.assigned)

    def take_the_first() -> None:
        item = body.copied(containers.item_at(body, items, "0"))
        containers.note_change(body, items)
        body.do(call_of(runtime.drop_first, items.code))
        consume(item)

    if type_.kind == "view":
        _over_a_sequence(body, Value(type_, items.parts), consume)
    else:
        body.emit(While(body.laps(take_the_first), f"{containers.length_of(items)} > 0"))
    if is_spoilt(type_, body.effects_since(log), body.assigned[assigned:]):
        raise Fault(f"This loop goes over {STALE}.")


def stored(body: Body, value: Value) -> Value:
    if not isinstance(value.type, Lazy):
        return value
    mark = body.mark()
    start = len(body.statements)
    container = sequences.gathered(body, value.type.kind, value)
    kinds = [body.kinds.get(name) for each in walk(body.statements[start:]) for name in read_by(each)]
    if body.has_had_effects(mark):
        raise Fault(
            "A generator that changes something, or asks, must be gone through where it is made."
            " Make it a list, with square brackets."
        )
    made_from = containers.type_of(container).root.made_from
    for read in body.was_read[mark.read :]:
        if isinstance(read, Container):
            made_from.append(read)
        elif read in mark.variables:
            made_from += [(read[0].source, read[1]), *containers_within(mark.variables[read].type)]
    for read in made_from:
        kinds += (*kinds_of(read.item), *kinds_of(read.value)) if isinstance(read, Container) else ()
    if any(isinstance(kind, Ref) for kind in kinds):
        containers.type_of(container).note("reads records")
    return container


def enumerated(body: Body, items: Value, start: Value) -> Value:
    first = body.copied(whole(as_int(body, start, "The start of enumerate()")))
    items = fixed(body, items)

    def run(consume: Consume, each_once: bool) -> None:
        log, numbered, following = len(body.log), len(body.numbered), body.variable(first)

        def lap(item: Value) -> None:
            place = body.copied(following)
            body.set(following, whole(f"{following.code} + 1"))
            consume(tuple_of([place, item]))

        each(body, items, lap)
        if body.effects_since(log).stops:
            body.numbered[numbered:numbered] = [following, SOMETHING]

    return Value(Lazy(run))


def fixed(body: Body, value: Value) -> Value:
    """For what a Lazy will use later."""
    return value if value.is_constant else body.copied(value)


def zipped(body: Body, several: Sequence[Value], is_strict: bool) -> Value:
    several = [fixed(body, sequences.as_sequence(body, items)) for items in several]
    if any(is_a(items.type, "generator") for items in several):
        raise Fault("zip() cannot take a generator that was stored. Make it a list, with square brackets.")

    def run(consume: Consume, each_once: bool) -> None:
        rows = [_with_places(body, items) for items in several]
        body.was_read += [row.type for row in rows if isinstance(row.type, Container)]
        lengths = [sequences.length_of(body, row).code for row in rows]
        by_place(
            body,
            [],
            f"min({', '.join(lengths)})" if len(rows) > 1 else lengths[0],
            lambda effects: any(may_change_length(row, effects) for row in rows),
            lambda place: consume(tuple_of([sequences.item_at(body, row, place.code) for row in rows])),
        )
        if is_strict:
            body.fail_unless(
                f"({' == '.join([lengths[0], *lengths])})", "ValueError", "zip() was given unequal lengths"
            )

    return Value(Lazy(run))


def _with_places(body: Body, items: Value) -> Value:
    if items.type is UNKNOWN or sequences.is_sequence(items.type):
        return items
    return sequences.gathered(body, "list", stored(body, items))


def set_members(body: Body, bits: Value) -> Value:
    given = body.copied(whole(as_int(body, bits, "members()"))).code

    def run(consume: Consume, each_once: bool) -> None:
        loop = _Loop(body, consume)
        if not loop.effects.stops:
            loop.over(call_of(members, given))
            return
        left = loop.counter(given)
        loop.stepping(f"{left} != 0", call_of(lowest, left), {left: f"{left} & {left} - 1"})

    return Value(Lazy(run))


def round_the_table(body: Body, function: object, first: Value) -> Value:
    """For seats_from(), rivals_of() and turns()."""
    given = body.copied(whole(as_int(body, first, "A seat"))).code

    def run(consume: Consume, each_once: bool) -> None:
        def take_a_turn(seat: Value) -> None:
            body.note(Effects(changes_world=True))
            body.do("_state.turn += 1")
            consume(seat)

        is_once_round = function in (seats_from, rivals_of)
        loop = _Loop(body, consume if is_once_round else take_a_turn)
        if is_once_round and not loop.effects.stops:
            loop.over(call_of(function, "_state", given))
            return
        seat = loop.counter(f"({given} + {int(function is rivals_of)}) % _state.players")
        steps = {seat: call_of(next_seat, "_state", seat)}
        if not is_once_round:
            loop.stepping("True", seat, steps)
            return
        left = loop.counter(f"_state.players - {int(function is rivals_of)}")
        loop.stepping(f"{left} > 0", seat, steps | {left: f"{left} - 1"})

    return Value(Lazy(run))
