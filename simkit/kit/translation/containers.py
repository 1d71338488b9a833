"""The basic steps on a list, a set or a dict. library.py builds their methods from these."""

from collections.abc import Sequence

from simkit.kit.runtime import containers, heap, sets
from simkit.kit.runtime.primitives import peek, poke
from simkit.kit.translation.body import Body
from simkit.kit.translation.closures import checked_for_storing
from simkit.kit.translation.code import Do, Effects
from simkit.kit.translation.conversion import convert, number
from simkit.kit.translation.types import (
    NONE,
    SHIFTED,
    UNKNOWN,
    Container,
    Fault,
    Maybe,
    Ref,
    Type,
    containers_within,
    join,
    kinds_of,
    told,
)
from simkit.kit.translation.values import (
    SOMETHING,
    Value,
    any_unknown,
    call_of,
    from_words,
    is_literal,
    split,
    tuple_code,
    whole,
    words_of,
)


def type_of(value: Value) -> Container:
    assert isinstance(value.type, Container)
    return value.type


def width_of(type_: Container) -> int:
    return max(1, len(kinds_of(type_.item))) + len(kinds_of(type_.value))


def is_sorted(type_: Container) -> bool:
    return type_.kind == "set" and not any(isinstance(kind, Ref) for kind in kinds_of(type_.item))


def shape_of(type_: Container) -> int:
    key = kinds_of(type_.item) or ["int"]
    kinds = [*key, *kinds_of(type_.value)]
    if len(kinds) > heap.MAX_WIDTH:
        raise Fault(
            f"An item of a {type_.kind} can hold {heap.MAX_WIDTH} numbers at most. Make it a list or"
            " a record."
        )
    inner = sum(1 << place for place, kind in enumerate(kinds) if kind == "container")
    records = sum(1 << place for place, kind in enumerate(kinds) if isinstance(kind, Ref))
    return heap.shape_of(
        len(kinds), len(key) if type_.kind in ("set", "dict") and not is_sorted(type_) else 0, inner, records
    )


def new_container(body: Body, type_: Container, room: int = containers.FIRST_ROOM) -> Value:
    return body.copied(Value(type_, (call_of(containers.new_container, shape_of(type_), room),)))


def container_of(body: Body, type_: Container, items: Sequence[Value]) -> Value:
    container = new_container(body, type_, max(len(items), containers.FIRST_ROOM))
    for item in items:
        add(body, container, item)
    return container


def copy_of(body: Body, container: Value) -> Value:
    return body.copied(Value(container.type, (call_of(containers.copy_of, container.code),)))


def repeated(body: Body, items: Value, times: str) -> Value:
    return body.copied(Value(items.type, (call_of(containers.repeated, items.code, times),)))


def length_of(container: Value) -> str:
    if type_of(container).has("taken over"):
        return call_of(containers.checked_length, container.code)
    return call_of(peek, container.code, heap.LENGTH)


def note_change(body: Body, container: Value) -> None:
    type_ = type_of(container)
    if container.is_constant:
        raise Fault(
            f"This {type_.kind} is a constant, which all games share, so the rules cannot change it."
            " Change a copy, or keep it in the state."
        )
    body.note(Effects(changed={type_}))


def _admitted(body: Body, value: Value) -> Value:
    value = checked_for_storing(body.stored(value))
    return number(body, value) if value.type is SHIFTED else value


def _item_words(body: Body, type_: Container, item: Value, is_put_in: bool = True) -> list[str]:
    item = _admitted(body, item)
    if type_.kind in ("set", "dict") and (inner := next(containers_within(item.type), None)):
        what = "a tuple whose length varies" if inner.kind == "tuple" else told(inner)
        raise Fault(
            f"A {type_.kind} cannot be searched for {what}. Use a number, or a tuple of fixed length."
        )
    if is_put_in or type_.item is UNKNOWN or kinds_of(join(type_.item, item.type)) != kinds_of(type_.item):
        type_.admit(item.type)
    return words_of(convert(body, item, type_.item)) or ["0"]


def _value_words(body: Body, type_: Container, value: Value) -> list[str]:
    value = _admitted(body, value)
    type_.admit(type_.item, value.type)
    return words_of(convert(body, value, type_.value))


def add(body: Body, container: Value, item: Value, value: Value | None = None) -> None:
    """To the end of a list, or into a set. For a dict, `item` is the key."""
    type_ = type_of(container)
    note_change(body, container)
    if type_.kind not in ("set", "dict"):
        words = tuple_code(_item_words(body, type_, item))
        cannot_fail = all(part.isidentifier() or is_literal(part) for part in (*item.parts, container.code))
        conditional = call_of(containers.push, container.code, words, "{}") if cannot_fail else None
        body.emit(Do(call_of(containers.push, container.code, words, True), conditional=conditional))
        return
    key = _item_words(body, type_, body.held(item))
    if is_sorted(type_):
        body.do(call_of(sets.add_member, container.code, tuple_code(key)))
        return
    entry = [*key, *(_value_words(body, type_, value) if value else ())]
    body.do(call_of(containers.put, container.code, tuple_code(key), tuple_code(entry)))


def find(body: Body, table: Value, key: Value) -> Value:
    """Its place in a set or a dict, or -1."""
    if key.type is NONE or isinstance(key.type, Maybe):
        held = type_of(table).item
        if held is not NONE and not isinstance(held, Maybe):
            return _find_if_present(body, table, body.held(key))
    words = tuple_code(_item_words(body, type_of(table), key, is_put_in=False))
    if is_sorted(type_of(table)):
        return body.copied(whole(call_of(sets.find_member, table.code, words)))
    return body.copied(whole(call_of(containers.find, table.code, words, width_of(type_of(table)))))


def _find_if_present(body: Body, table: Value, key: Value) -> Value:
    if key.type is NONE:
        return whole("(-1)")
    return body.copied(
        body.choose(key.parts[-1], lambda: find(body, table, split(key)[0]), lambda: whole(-1))
    )


def _address(container: Value, place: str) -> str:
    return (
        f"{call_of(peek, container.code, heap.ITEMS)} + {place} * {width_of(type_of(container)) * heap.WORD}"
    )


def _read(body: Body, container: Value, place: str, type_: Type, first: int) -> Value:
    count = len(kinds_of(type_))
    address = _address(container, place)
    if count > 1:
        address = body.copied(whole(address)).code
    return from_words(type_, [call_of(peek, address, first + word) for word in range(count)])


def item_at(body: Body, container: Value, place: str) -> Value:
    """Or a dict's key. The place is not checked."""
    return _read(body, container, place, type_of(container).item, 0)


def value_at(body: Body, table: Value, place: str) -> Value:
    type_ = type_of(table)
    if any_unknown(Value(type_.item)):
        return SOMETHING
    return _read(body, table, place, type_.value, max(1, len(kinds_of(type_.item))))


def set_item_at(body: Body, container: Value, place: str, item: Value) -> None:
    note_change(body, container)
    words = _item_words(body, type_of(container), body.held(item))
    body.do(call_of(containers.check_changeable, container.code))
    address = body.copied(whole(_address(container, place))).code
    for word, code in enumerate(words):
        body.do(call_of(poke, address, word, code))


def remove_at(body: Body, container: Value, place: str) -> None:
    note_change(body, container)
    body.do(call_of(containers.remove_entry, container.code, place))


def empty(body: Body, container: Value) -> None:
    note_change(body, container)
    body.do(call_of(containers.empty, container.code))


def take_over(body: Body, container: Value) -> None:
    """In Python a field would now hold this very list. Here it holds a copy, so the list is used no more."""
    note_change(body, container)
    type_of(container).note("taken over")
    body.do(call_of(containers.take_over, container.code))
