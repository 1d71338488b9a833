"""Reads and writes the fields of records and the items of arrays, which lie in place."""

import ast
import linecache
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from simkit.kit.memory import (
    Layout,
    Optional,
    Pointer,
    Row,
    Scalar,
    Struct,
    Text,
    copy,
    distance,
    set_length,
    shorten,
)
from simkit.kit.records import Field, Record, starting_words
from simkit.kit.runtime import aliases, host, primitives, records
from simkit.kit.runtime.heap import HEIGHT_SHIFT
from simkit.kit.tables import tables_of
from simkit.kit.translation import containers, library
from simkit.kit.translation.body import Body
from simkit.kit.translation.classes import refuse_if_reserved, refuse_special_methods
from simkit.kit.translation.code import Do, Effects
from simkit.kit.translation.conversion import as_float, as_int, convert, number, present
from simkit.kit.translation.types import (
    BOOL,
    FLOAT,
    INT,
    NONE,
    TEXT,
    TRUTH,
    UNKNOWN,
    Fault,
    Maybe,
    Ref,
    is_a,
    is_array,
    is_zone,
    told,
)
from simkit.kit.translation.values import Value, as_word, call_of, from_word, height_of, whole
from simkit.kit.zones.zone import Zone

_ZONE_ADVICE = (
    "Move cards with kit.move_card, kit.move_cards or kit.draw_cards. To stack shuffled piles, draw"
    " each into a hidden"
    " zone, and put it on the deck with kit.move_cards."
)


def ref_of(value: Value) -> Ref:
    assert isinstance(value.type, Ref)
    return value.type


def row_of(array: Value) -> Row:
    row = ref_of(array).layout
    assert isinstance(row, Row)
    return row


def class_of(record: Value) -> Any:
    struct = ref_of(record).layout
    assert isinstance(struct, Struct)
    return struct.view


def lies_within(part: Layout, whole: Layout) -> bool:
    """Whether a record of the first layout can be, or be a part of, one of the second."""
    if isinstance(whole, Struct) and issubclass(whole.view, Zone):
        return part is Zone._struct
    if part == whole:
        return True
    if isinstance(whole, Row):
        return lies_within(part, whole.item)
    return isinstance(whole, Struct) and any(
        lies_within(part, member) for _, member in whole.members.values()
    )


def _loaded(body: Body, code: str, layout: Layout, place: Ref) -> Value:
    """`place` says what is known of a record or an array there."""
    if isinstance(layout, Text):
        return Value(TEXT, (call_of(primitives.text_number, code),))
    if isinstance(layout, Optional):
        stored = body.copied(whole(code)).code
        return Value(Maybe(INT), (stored, f"({stored} != -1)"))
    if isinstance(layout, Scalar):
        return Value({"?": BOOL, "d": FLOAT, "f": FLOAT}.get(layout.code, INT), (code,))
    if isinstance(layout, Pointer):
        return Value(Ref(layout.target, None), (code,))
    if isinstance(layout, Struct):
        layout = Zone._struct if issubclass(layout.view, Zone) else layout
        return Value(Ref(layout, place.root, may_be_in_the_rules=place.may_be_in_the_rules), (code,))
    return Value(replace(place, layout=layout), (code,))


def _member(record: Value, name: str) -> tuple[Layout, Ref]:
    ref, declared_in = ref_of(record), class_of(record)
    if name not in declared_in._struct.members:
        raise Fault(no_such(declared_in.__name__, "field", name, dir(declared_in)))
    declared: Field = declared_in._fields[name]
    layout = declared_in._struct.members[name][1]
    meanings = declared.per if isinstance(declared.per, tuple) else (declared.per,)
    per = tuple(each if each is None or isinstance(each, str) else "" for each in meanings)
    table = name if isinstance(layout, Row) and name in tables_of(declared_in) else None
    return layout, Ref(
        ref.layout,
        ref.root,
        per if any(each is not None for each in per) else (),
        bool(declared.holds),
        table,
        may_be_in_the_rules=ref.may_be_in_the_rules,
    )


def no_such(owner: str, what: str, name: str, known: list[str]) -> str:
    near = get_close_matches(name, [each for each in known if not each.startswith("_")], n=1)
    return f"{owner} has no {what} {name!r}." + (f" Did you mean {near[0]!r}?" if near else "")


def field_of(body: Body, record: Value, name: str) -> Value:
    return _loaded(body, f"{record.code}.{name}", *_member(record, name))


def _item_place(array: Value) -> Ref:
    ref = ref_of(array)
    per = ref.per[1:]
    return replace(ref, per=per if any(each is not None for each in per) else (), table=None)


def item_at(body: Body, array: Value, place: str) -> Value:
    return _loaded(body, f"{array.code}[{place}]", row_of(array).item, _item_place(array))


def has_named_places(array: Value) -> bool:
    ref = ref_of(array)
    return bool(ref.table) or (bool(ref.per) and ref.per[0] is not None)


def length_in_play(array: Value) -> str | None:
    """For an array by seat or by a table's rows, which has room for more than there are."""
    per = ref_of(array).per
    if not per or not per[0] or row_of(array).grows:
        return None
    return "_state.players" if per[0] == "seat" else f"len(_rules.{per[0]})"


def length_of(array: Value) -> str:
    return length_in_play(array) or (
        f"len({array.code})" if row_of(array).grows else str(row_of(array).length)
    )


def note_write(body: Body, owner: Value) -> None:
    if ref_of(owner).root == "rules":
        raise Fault("This writes to the rules, which all games share. Keep what changes in the state.")
    if ref_of(owner).may_be_in_the_rules:
        raise Fault(
            "This may write to the rules, which all games share. Change a copy.deepcopy() of what they give."
        )
    body.note(Effects(changes_world=True))


def note_resize(body: Body, owner: Value) -> None:
    note_write(body, owner)
    body.note(Effects(resized={ref_of(owner).layout}))


def set_field(body: Body, record: Value, name: str, value: Value) -> None:
    layout, place = _member(record, name)
    refuse_if_reserved(record.type, name, body.scope.source)
    note_write(body, record)
    _store(body, f"{record.code}.{name}", layout, place, value, f"The field {name!r}")


def set_item_at(body: Body, array: Value, place: str, value: Value, is_vacant: bool = False) -> None:
    note_write(body, array)
    _store(
        body, f"{array.code}[{place}]", row_of(array).item, _item_place(array), value, "This array", is_vacant
    )


def append(body: Body, array: Value, value: Value) -> None:
    row = row_of(array)
    note_resize(body, array)
    if isinstance(row.item, Scalar):
        body.do(f"{array.code}.append({_scalar(body, value, row.item, 'This List')})")
        return
    value = body.held(value)
    added = body.copied(_loaded(body, f"{array.code}.add()", row.item, _item_place(array)))
    _store(body, added.code, row.item, _item_place(array), value, "This List", is_vacant=True)


def add_blank(body: Body, array: Value) -> Value:
    note_resize(body, array)
    added = body.copied(_loaded(body, f"{array.code}.add()", row_of(array).item, _item_place(array)))
    _give_starting_values(body, added)
    return added


def remove_at(body: Body, array: Value, place: str) -> None:
    """The place is known to be within the List."""
    row, array, place = row_of(array), body.held(array), body.held(whole(place)).code
    note_resize(body, array)
    following = f"len({array.code}) - 1 - {place}"
    if isinstance(row.item, Scalar):
        body.inline(library.shift_down, array, whole(place))
    else:
        removed = item_at(body, array, place)
        _moving(
            body, call_of(records.close_gap, _word(removed), row.item.size, following), ref_of(removed).layout
        )
    body.do(call_of(shorten, array.code, 1))


def clear(body: Body, array: Value) -> None:
    row, array = row_of(array), body.held(array)
    note_resize(body, array)
    if not isinstance(row.item, Scalar):
        layout = ref_of(item_at(body, array, "0")).layout
        address = call_of(primitives.address_of, array.code)
        first = f"({address} + {row.start} | {height_of(layout) << HEIGHT_SHIFT})"
        _moving(body, call_of(records.evict, first, f"len({array.code}) * {row.item.size}"), layout)
    body.do(f"{array.code}.clear()")


def drop_last(body: Body, array: Value) -> None:
    if isinstance(row_of(array).item, Scalar):
        note_resize(body, array)
        body.do(f"{array.code}.pop()")
    else:
        remove_at(body, array, f"(len({array.code}) - 1)")


def _scalar(body: Body, value: Value, layout: Scalar, use: str) -> str:
    if isinstance(layout, Optional):
        if value.type is NONE:
            return "-1"
        inner = value.type.inner if isinstance(value.type, Maybe) else value.type
        maybe = body.held(convert(body, value, Maybe(inner)))
        stored, is_some = as_int(body, Value(inner, maybe.parts[:-1]), use), maybe.parts[-1]
        body.fail_unless(
            f"({stored} != -1 or not {is_some})", "ValueError", "a field that may be None cannot hold -1"
        )
        return f"({stored} if {is_some} else -1)"
    if value.type is NONE:
        raise Fault(f"{use} cannot hold None. Declare it as `int | None`, or store kit.NONE.")
    if isinstance(layout, Text):
        value = present(body, value)
        if value.type not in (TEXT, UNKNOWN):
            raise Fault(f"{use} holds text, and gets {told(value.type)}.")
        return value.code if value.parts else "0"
    if layout.code == "?" and value.type is TRUTH:
        return value.code
    if layout.code in "df":
        return as_float(body, value, use)
    value = number(body, value, use)
    if layout.code == "?":
        return value.code if value.type is BOOL else f"({value.code} != 0)"
    return call_of(primitives.whole, value.code) if value.type is FLOAT else as_int(body, value, use)


def _store(
    body: Body, code: str, layout: Layout, place: Ref, value: Value, use: str, is_vacant: bool = False
) -> None:
    if isinstance(layout, Scalar):
        stored = _scalar(body, value, layout, use)
        for operator in "+-":
            if stored.startswith(start := f"({code} {operator} ") and _is_one_term(stored[len(start) : -1]):
                body.do(f"{code} {operator}= {stored[len(start) : -1]}")
                return
        body.do(f"{code} = {stored}")
        return
    target, value = _loaded(body, code, layout, place), body.stored(present(body, value))
    if lies_within(Zone._struct, layout):
        what = "A zone" if is_zone(target.type) else "A record that holds a zone"
        raise Fault(
            f"{what} cannot be assigned, since simkit follows what each seat knows of it. {_ZONE_ADVICE}"
        )
    if value.type is UNKNOWN:
        return
    if isinstance(value.type, Ref) and value.type.layout == layout:
        _move(body, target, value, is_vacant)
    elif isinstance(layout, Row):
        _fill(body, target, value, is_vacant)
    else:
        raise Fault(f"{use} holds {told(target.type)}, and gets {told(value.type)}.")


def _is_one_term(code: str) -> bool:
    try:
        ast.parse(code, mode="eval")
    except SyntaxError:
        return False
    return True


def _word(record: Value) -> str:
    return as_word(record.code, ref_of(record))


def are_one(body: Body, one: Value, other: Value) -> str:
    if any(lies_within(ref_of(one).layout, moved) for moved in body.setting.moved):
        return call_of(aliases.are_one, _word(one), _word(other))
    return f"({call_of(distance, one.code, other.code)} == 0)"


def _moving(body: Body, code: str, layout: Row | Struct) -> None:
    body.setting.changes.count += layout not in body.setting.moved
    body.setting.moved.add(layout)
    body.note(Effects(changes_world=True, moved={layout}))
    body.emit(Do(code, {layout}))


def _vacated(body: Body, target: Value) -> Value:
    """The place itself, after whatever referred to its old contents has followed them away."""
    address = body.copied(whole(_word(target))).code
    layout = ref_of(target).layout
    _moving(body, call_of(records.evict, address, layout.size), layout)
    return body.copied(Value(target.type, (from_word(address, ref_of(target)),)))


def _move(body: Body, target: Value, source: Value, is_vacant: bool) -> None:
    layout = ref_of(target).layout
    if ref_of(source).root == "rules":  # which never changes, so a copy is as good
        body.do(call_of(copy, (target if is_vacant else _vacated(body, target)).code, source.code))
    elif is_vacant:
        _moving(
            body,
            call_of(records.move_in, _word(target), _word(source), layout.size, _if_shared(body)),
            layout,
        )
    else:
        pinned = call_of(records.pin, _word(source))
        _moving(body, call_of(records.store, _word(target), pinned, layout.size, _if_shared(body)), layout)


def _if_shared(body: Body) -> int:
    file, line = body.file_line
    text = linecache.getline(file, line).strip()
    return host.register_message(
        f"shared by {body.function.source.name}: {text}",
        f"`{text}` ({Path(file).name}:{line}) put one record or array in two places, and one of them"
        " was then changed."
        " In Python both would change. For two of them, write kit.copy(target, source) or"
        " copy.deepcopy(source)",
    )


def _fill(body: Body, target: Value, items: Value, is_vacant: bool) -> None:
    if is_array(items.type):
        raise Fault(
            "These arrays differ in size or type, so one cannot become the other. To copy the items,"
            " assign list(...)."
        )
    if is_a(items.type, "set", "dict"):
        raise Fault(f"An Array or a List field cannot become {told(items.type)}. Assign sorted(...).")
    items = body.copied(items) if not items.is_constant else items
    target = target if is_vacant else _vacated(body, target)
    if row_of(target).grows:
        body.do(call_of(set_length, target.code, 0))
        body.inline(library.extend_with, target, items)
    else:
        body.inline(library.fill, target, items)
    if is_a(items.type, "list") and not items.is_constant:
        containers.take_over(body, items)


def _give_starting_values(body: Body, record: Value) -> None:
    if isinstance(record.type, Ref) and (words := starting_words(record.type.layout)):
        address, image = call_of(primitives.address_of, record.code), call_of(primitives.image_of(words))
        body.do(call_of(primitives.move_bytes, address, image, record.type.layout.size))


def new_record(body: Body, layout: Row | Struct) -> Value:
    if lies_within(Zone._struct, layout):
        raise Fault("A record that holds a zone exists only in the state, so the rules cannot make one.")
    address = call_of(records.new_record, layout.size, height_of(layout))
    return body.copied(Value(Ref(layout, None), (call_of(primitives.pointer_to(layout), address),)))


def construct(body: Body, record: type[Record], arguments: list[Value], keywords: dict[str, Value]) -> Value:
    refuse_special_methods(record)
    if len(arguments) > len(record._fields):
        raise Fault(
            f"{record.__name__} has {len(record._fields)} fields, and is given {len(arguments)} values."
        )
    given = {
        name: body.held(each)
        for name, each in (*zip(record._fields, arguments, strict=False), *keywords.items())
    }
    made = new_record(body, record._struct)
    _give_starting_values(body, made)
    for name, value in given.items():
        _store(
            body, f"{made.code}.{name}", *_member(made, name), value, f"The field {name!r}", is_vacant=True
        )
    return made


def duplicate(body: Body, record: Value) -> Value:
    ref = ref_of(record)
    if ref.is_root:
        raise Fault(f"The rules cannot copy the whole of `{ref.root}`. Copy the fields that you need.")
    made = new_record(body, ref.layout)
    body.do(call_of(copy, made.code, record.code))
    return Value(Ref(ref.layout, None, ref.per, ref.holds), made.parts)
