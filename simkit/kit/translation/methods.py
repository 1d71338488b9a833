"""The methods of lists, sets, dicts, zones, text and numbers."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from simkit.kit.runtime import containers as runtime
from simkit.kit.runtime import numbers
from simkit.kit.translation import classes, containers, library, loops, records, sequences, texts
from simkit.kit.translation.body import Body, Consume
from simkit.kit.translation.constants import value_of
from simkit.kit.translation.conversion import as_int
from simkit.kit.translation.types import (
    RANGE,
    TEXT,
    UNKNOWN,
    WHOLE,
    Container,
    Fault,
    Lazy,
    Ref,
    Tuple,
    Type,
    is_a,
    is_a_counter,
    is_array,
    is_zone,
    told,
)
from simkit.kit.translation.values import NOTHING, SOMETHING, Value, call_of, split, tuple_of, whole

Method = Callable[..., Any]  # a function of the library, or one of those below, which get the Body first


def append(body: Body, items: Value, item: Value) -> None:
    (records.append if is_array(items.type) else containers.add)(body, items, item)


def _extend(body: Body, items: Value, more: Value) -> None:
    if isinstance(more.type, Container) or is_array(more.type):
        more = sequences.gathered(body, "list", more) if _may_be_the_same(items, more) else more
    body.inline(library.extend_with, items, more)


def _may_be_the_same(one: Value, other: Value) -> bool:
    if isinstance(one.type, Container) and isinstance(other.type, Container):
        return one.type.root is other.type.root
    return isinstance(one.type, Ref) and isinstance(other.type, Ref) and one.type.layout == other.type.layout


def _pop(body: Body, items: Value, place: Value | None = None) -> Value:
    if place is None:
        return body.inline(library.pop_last, items)
    if place.constant == 0 and isinstance(items.type, Container):
        return _pop_left(body, items)
    return body.inline(library.pop_at, items, place)


def _pop_left(body: Body, items: Value) -> Value:
    if not isinstance(items.type, Container):
        return body.inline(library.pop_left, items)
    items = body.held(items)
    item = body.copied(sequences.get_item(body, items, whole(0)))
    containers.note_change(body, items)
    body.do(call_of(runtime.drop_first, items.code))
    return item


def _clear(body: Body, items: Value) -> None:
    (containers.empty if isinstance(items.type, Container) else records.clear)(body, items)


def copy_of(body: Body, items: Value) -> Value:
    if not isinstance(items.type, Container):
        return sequences.gathered(body, "list", items)
    if items.type.kind == "dict":
        table = containers.new_container(body, body.container_type("dict", items.type.factory))
        body.inline(library.set_entries, table, _entries(body, items))
        return table
    copied = sequences.gathered(body, items.type.kind, items)
    for trait in ("deque", "frozenset"):
        if items.type.has(trait):
            containers.type_of(copied).note(trait)
    return copied


def _index(body: Body, items: Value, wanted: Value, *start: Value) -> Value:
    if isinstance(items.type, Ref) and items.type.table and wanted.type is TEXT:
        return body.inline(library.row_named, items, wanted)
    return body.inline(library.index_of, items, wanted, *start)


def _count_in_zone(body: Body, zone: Value, card: Value) -> Value:
    return whole(f"{zone.code}.count({as_int(body, card, 'A card')})")


def _view(body: Body, table: Value, read: Callable[[Value, str], Value]) -> Value:
    table = body.copied(table)

    def run(consume: Consume, each_once: bool) -> None:
        loops.over_a_table(body, table, lambda entries, place: consume(read(entries, place)))

    return Value(Lazy(run, "view"))


def _keys(body: Body, table: Value) -> Value:
    return _view(body, table, lambda entries, place: containers.item_at(body, entries, place))


def _values(body: Body, table: Value) -> Value:
    return _view(body, table, lambda entries, place: containers.value_at(body, entries, place))


def _entries(body: Body, table: Value) -> Value:
    def entry(entries: Value, place: str) -> Value:
        return tuple_of([containers.item_at(body, entries, place), containers.value_at(body, entries, place)])

    return _view(body, table, entry)


def _pop_key(body: Body, table: Value, key: Value, default: Value | None = None) -> Value:
    return (
        body.inline(library.pop_key_or, table, key, default)
        if default
        else body.inline(library.pop_key, table, key)
    )


def update(body: Body, table: Value, more: Value | None = None, /, **keywords: Value) -> None:
    if more and is_a_counter(table.type):
        body.inline(library.add_counts if is_a(more.type, "dict") else library.count_up, table, more)
    elif more:
        body.inline(library.set_entries, table, _entries(body, more) if is_a(more.type, "dict") else more)
    for name, value in keywords.items():
        if is_a_counter(table.type):
            body.inline(library.add_count, table, value_of(body, name), value)
        else:
            containers.add(body, table, value_of(body, name), value)


def _subtract(body: Body, counter: Value, counts: Value) -> None:
    body.inline(
        library.add_counts if is_a(counts.type, "dict") else library.count_up, counter, counts, whole(-1)
    )


def _with_each(function: Any, body: Body, members: Value, first: Value, /, *others: Value) -> Value:
    for more in (first, *others):
        members = body.inline(function, members, more)
    return members


def _replace(body: Body, named: Value, /, **changes: Value) -> Value:
    assert isinstance(named.type, Tuple)
    fields = named.type.named._fields
    for name in changes.keys() - set(fields):
        raise Fault(records.no_such(named.type.named.__name__, "field", name, list(fields)))
    members = zip(fields, split(named), strict=True)
    return tuple_of([body.stored(changes.get(name, member)) for name, member in members], named.type.named)


def _bit_count(body: Body, bits: Value) -> Value:
    return whole(call_of(numbers.bit_count, as_int(body, bits)))


def _bit_length(body: Body, bits: Value) -> Value:
    return whole(call_of(numbers.bit_length, as_int(body, bits)))


_OF_SEQUENCES: dict[str, Method] = {"count": library.count_of, "index": _index}
_OF_ARRAYS: dict[str, Method] = {
    **_OF_SEQUENCES,
    "copy": copy_of,
    "sort": library.sort,
    "reverse": library.reverse,
}
_OF_LISTS: dict[str, Method] = {
    **_OF_ARRAYS,
    "append": append,
    "extend": _extend,
    "insert": library.insert,
    "pop": _pop,
    "remove": library.remove,
    "clear": _clear,
    "popleft": _pop_left,
    "appendleft": library.append_left,
    "rotate": library.rotate,
}
_OF_SETS: dict[str, Method] = {
    "add": containers.add,
    "discard": library.discard,
    "remove": library.remove_member,
    "pop": library.pop_member,
    "clear": _clear,
    "copy": copy_of,
    "update": library.add_all,
    "union": partial(_with_each, library.union),
    "intersection": partial(_with_each, library.intersection),
    "difference": partial(_with_each, library.difference),
    "symmetric_difference": library.symmetric_difference,
    "difference_update": library.discard_all,
    "intersection_update": library.keep_only,
    "symmetric_difference_update": library.toggle_all,
    "issubset": library.is_subset,
    "issuperset": library.is_superset,
    "isdisjoint": library.are_disjoint,
}
_OF_DICTS: dict[str, Method] = {
    "get": library.get,
    "setdefault": library.set_default,
    "pop": _pop_key,
    "popitem": library.pop_entry,
    "update": update,
    "keys": _keys,
    "values": _values,
    "items": _entries,
    "clear": _clear,
    "copy": copy_of,
}
_OF_COUNTERS: dict[str, Method] = {
    **_OF_DICTS,
    "most_common": library.most_common,
    "subtract": _subtract,
    "elements": library.elements,
    "total": library.sum_of_counts,
}


def methods_of(type_: Type) -> dict[str, Any]:
    if type_ is TEXT:
        return texts.METHODS
    if type_ in WHOLE:
        return {"bit_count": _bit_count, "bit_length": _bit_length}
    if is_zone(type_):
        return {"count": _count_in_zone, "index": _index, "copy": copy_of}
    if isinstance(type_, Ref) and is_array(type_):
        return (
            {**_OF_LISTS, "add": records.add_blank} if getattr(type_.layout, "grows", False) else _OF_ARRAYS
        )
    if isinstance(type_, Tuple) and type_.named:
        return {**_OF_SEQUENCES, "_replace": _replace}
    if isinstance(type_, Tuple) or type_ is RANGE or is_a(type_, "tuple"):
        return _OF_SEQUENCES
    if isinstance(type_, Container):
        of_dicts = _OF_COUNTERS if is_a_counter(type_) else _OF_DICTS
        return {"list": _OF_LISTS, "set": _OF_SETS, "dict": of_dicts}.get(type_.kind, {})
    return {}


def no_such_method(type_: Type, name: str) -> Fault:
    if is_zone(type_) and name in _OF_LISTS:
        return Fault(
            f"A zone has no method {name!r}. It changes only through the kit's verbs: kit.move_card,"
            " kit.move_cards,"
            " kit.draw_cards, kit.add_cards and kit.shuffle_cards."
        )
    if is_array(type_) and name in _OF_LISTS:
        return Fault(
            f"An Array has a fixed length, so it has no method {name!r}. Declare the field as a list."
        )
    if type_ is TEXT and name in ("split", "splitlines"):
        return Fault(
            "The rules cannot split text. Declare the column as `list[str]`, which is split when it is read."
        )
    if type_ in WHOLE and name == "name":
        return Fault(
            "This is only a number, and has no name. For a card, write `rules.cards[card].name`."
            " For an enum, compare the members themselves."
        )
    if type_ in WHOLE:
        return Fault(
            f"A whole number has no field {name!r}. If it is a row of a table, write"
            f" `rules.TABLE[row].{name}`."
        )
    own = [each for each in dir(classes.author_class(type_)) if classes.own_method(type_, each)]
    known = [*methods_of(type_), *own]
    return Fault(records.no_such(told(type_).capitalize(), "method or field", name, known))


def call_method(
    body: Body, owner: Value, name: str, arguments: Sequence[Value], keywords: dict[str, Value]
) -> Value:
    if owner.type is UNKNOWN:
        return SOMETHING
    known = methods_of(owner.type)
    if name not in known:
        raise no_such_method(owner.type, name)
    if owner.type is TEXT:
        if keywords:
            raise Fault("A method of text takes no keywords here.")
        if any(each.type is UNKNOWN for each in arguments):
            return SOMETHING
        return texts.in_python(body, getattr(str, name), [owner, *arguments], known[name])
    return body.call_builtin(name, known[name], [owner, *arguments], keywords) or NOTHING
