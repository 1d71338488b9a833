"""The length, the items and the slices of anything that has them, and whether a value is true."""

from typing import Any

from simkit.kit.runtime import numbers
from simkit.kit.runtime.primitives import within, wrapped
from simkit.kit.translation import constants, containers, library, records, texts
from simkit.kit.translation.body import Body
from simkit.kit.translation.classes import refuse_special_methods
from simkit.kit.translation.conversion import as_int, convert, int_value, present
from simkit.kit.translation.types import (
    BOOL,
    INT,
    NONE,
    NUMBERS,
    RANGE,
    SHIFTED,
    TEXT,
    TRUTH,
    UNKNOWN,
    Closure,
    Conflict,
    Container,
    Fault,
    Lazy,
    Maybe,
    Ref,
    Static,
    Tuple,
    Type,
    is_a,
    is_a_counter,
    is_a_view,
    is_array,
    is_zone,
    told,
)
from simkit.kit.translation.values import (
    NOTHING,
    SOMETHING,
    Value,
    call_of,
    split,
    truth_value,
    tuple_of,
    whole,
)

UNKNOWN_TEST = "_unknown"  # stands in code that is never used, so that both branches are still read
_SIZED = (tuple, list, set, frozenset, dict, range, str)


def is_enum(value: Value) -> bool:
    return isinstance(value.type, Static) and hasattr(value.type.thing, "__members__")


def enum_in(value: Value) -> Any:
    assert isinstance(value.type, Static)
    return value.type.thing


def as_sequence(body: Body, value: Value) -> Value:
    """An enum as the tuple of its members, and anything else as it is."""
    value = present(body, value)
    if is_enum(value):
        return constants.value_of(body, tuple(enum_in(value)))
    return value


def is_sequence(type_: Type) -> bool:
    """Whether its items can be reached by their places."""
    return isinstance(type_, Tuple) or type_ is RANGE or is_array(type_) or is_a(type_, "list", "tuple")


def length_of(body: Body, value: Value) -> Value:
    value = as_sequence(body, value)
    type_ = value.type
    if type_ is UNKNOWN:
        return whole(UNKNOWN_TEST)
    if isinstance(value.constant, _SIZED):
        return whole(len(value.constant))
    if isinstance(type_, Tuple):
        return whole(len(type_.items))
    if is_zone(type_):
        return whole(f"len({value.code})")
    if is_array(type_):
        length = records.length_of(value)
        return whole(int(length) if length.isdigit() else length)
    if type_ is RANGE:
        return whole(call_of(numbers.range_length, *value.parts))
    if type_ is TEXT:
        return texts.in_python(body, len, [value], INT)
    if isinstance(type_, Lazy) and type_.kind == "view":
        return length_of(body, body.stored(value))
    if isinstance(type_, Container) and type_.kind != "generator":
        return whole(containers.length_of(value))
    raise Fault(f"{told(type_).capitalize()} has no length.")


def truth_of(body: Body, value: Value) -> str:
    type_ = value.type
    if type_ is UNKNOWN:
        return UNKNOWN_TEST
    if value.is_constant:
        return str(bool(value.constant))
    if type_ in (BOOL, TRUTH):
        return value.code
    if type_ is SHIFTED:
        return f"({value.parts[2]} != 0 or {value.parts[1]})"
    if type_ in NUMBERS or type_ is TEXT:
        return f"({value.code} != 0)"
    if type_ is NONE:
        return "False"
    if isinstance(type_, Maybe):
        value = body.held(value)
        inner = split(value)[0]
        return body.choose(
            value.parts[-1], lambda: truth_value(truth_of(body, inner)), lambda: truth_value("False")
        ).code
    is_sized = is_sequence(type_) or is_zone(type_) or is_a(type_, "set", "dict")
    if is_sized or is_a_view(type_):
        length = length_of(body, value)
        return str(length.constant > 0) if length.is_constant else f"({length.code} > 0)"
    if isinstance(type_, Ref):
        refuse_special_methods(records.class_of(value))
    return "True"


def item_at(body: Body, sequence: Value, place: str) -> Value:
    """The place is known to be within it."""
    type_ = sequence.type
    if isinstance(sequence.constant, tuple | list) and (
        item := constants.item_from(body, sequence.constant, place)
    ):
        return item
    if isinstance(type_, Tuple):
        return _one_of(body, split(sequence), place)
    if type_ is RANGE:
        return whole(f"({sequence.parts[0]} + {place} * {sequence.parts[2]})")
    if is_zone(type_):
        return whole(f"{sequence.code}[{place}]")
    return (
        records.item_at(body, sequence, place)
        if is_array(type_)
        else containers.item_at(body, sequence, place)
    )


def _one_of(body: Body, members: list[Value], place: str) -> Value:
    type_ = body.joined([member.type for member in members])
    if isinstance(type_, Conflict):
        raise Fault(f"An item of this tuple may be {type_.reason}, so its index must be a constant.")
    if not members:
        return SOMETHING
    place = body.held(whole(place)).code
    *others, last = (convert(body, member, type_).parts for member in members)
    parts = []
    for number, otherwise in enumerate(last):
        choices = "".join(f"{each[number]} if {place} == {index} else " for index, each in enumerate(others))
        parts.append(f"({choices}{otherwise})")
    return Value(type_, tuple(parts))


def _place_in(body: Body, sequence: Value, index: Value, has_a_minus: bool) -> str:
    """A seat or a card that is negative is kit.NONE by mistake, unless the author wrote a minus."""
    use = "An index"
    if index.type is TEXT:
        raise Fault(
            f"The index of {told(sequence.type)} must be a number, and this is text. If it comes from"
            " a column that"
            ' names rows, declare that as `int` or `list[int]`, with holds="TABLE".'
        )
    place = int_value(body, index, use)
    counts_back = place.constant < 0 if place.is_constant else has_a_minus
    if is_array(sequence.type):
        if counts_back or (not place.is_constant and not records.has_named_places(sequence)):
            return call_of(wrapped, place.code, records.length_of(sequence))
        length = records.length_in_play(sequence)
        return (
            call_of(within, place.code, length) if length else place.code
        )  # the guards check an array's own room
    return call_of(wrapped, place.code, length_of(body, sequence).code)


def get_item(body: Body, owner: Value, index: Value, has_a_minus: bool = False) -> Value:
    if is_enum(owner):
        return get_item(body, constants.value_of(body, dict(enum_in(owner).__members__)), index)
    owner = present(body, owner)
    type_ = owner.type
    if UNKNOWN in (type_, index.type):
        return SOMETHING
    if owner.is_constant and index.is_constant and isinstance(owner.constant, tuple | list | dict | str):
        try:
            return constants.value_of(body, owner.constant[index.constant])
        except (LookupError, TypeError):
            pass  # it fails below, or when it is played
    if (
        isinstance(type_, Tuple)
        and isinstance(index.constant, int)
        and -len(type_.items) <= index.constant < len(type_.items)
    ):
        return split(owner)[index.constant]
    if isinstance(type_, Container) and type_.kind == "dict":
        if type_.factory is None or is_a_counter(type_):
            return body.inline(library.count_for if type_.factory else library.value_for, owner, index)
        is_inner = isinstance(type_.factory, Closure)
        factory = Value(type_.factory) if is_inner else constants.value_of(body, type_.factory)
        return body.inline(library.value_or_new, owner, index, factory)
    if isinstance(type_, Ref) and type_.table and index.type is TEXT:
        index = body.inline(library.row_named, owner, index)
    if type_ is TEXT:
        return texts.in_python(body, str.__getitem__, [owner, int_value(body, index)], TEXT)
    if not is_sequence(type_) and not is_zone(type_):
        raise Fault(f"{told(type_).capitalize()} has no items to index.")
    if isinstance(type_, Container | Tuple) or type_ is RANGE:
        owner = body.held(owner)
    return item_at(body, owner, _place_in(body, owner, index, has_a_minus))


def _check_changeable(owner: Value) -> None:
    if is_zone(owner.type):
        raise Fault("A zone changes only through the kit's verbs, such as kit.move_card and kit.draw_cards.")
    if not is_array(owner.type) and not is_a(owner.type, "list", "dict"):
        raise Fault(f"The items of {told(owner.type)} cannot be changed.")


def set_item(body: Body, owner: Value, index: Value, value: Value, has_a_minus: bool = False) -> None:
    owner = present(body, owner)
    if UNKNOWN in (owner.type, index.type):
        return
    _check_changeable(owner)
    if is_a(owner.type, "dict"):
        containers.add(body, owner, index, value)
    elif is_array(owner.type):
        records.set_item_at(body, owner, _place_in(body, owner, index, has_a_minus), value)
    else:
        owner = body.held(owner)
        containers.set_item_at(body, owner, _place_in(body, owner, index, has_a_minus), value)


def delete_item(body: Body, owner: Value, index: Value) -> None:
    owner = present(body, owner)
    if is_a_counter(owner.type):
        body.inline(library.discard, owner, index)
    elif owner.type is not UNKNOWN:
        _check_changeable(owner)
        body.inline(library.pop_key if is_a(owner.type, "dict") else library.pop_at, owner, index)


def get_slice(body: Body, owner: Value, bounds: list[Value]) -> Value:
    owner = present(body, owner)
    if owner.type is UNKNOWN:
        return SOMETHING
    if all(bound.is_constant for bound in bounds):
        part = slice(*(bound.constant for bound in bounds))
        if isinstance(owner.type, Tuple):
            return tuple_of(split(owner)[part])
    if owner.type is TEXT:
        return texts.in_python(body, _part_of, [owner, *bounds], TEXT)
    if not is_sequence(owner.type) and not is_zone(owner.type):
        raise Fault(f"{told(owner.type).capitalize()} cannot be sliced.")
    items = body.inline(library.sliced, owner, *bounds)
    is_a_tuple = isinstance(owner.type, Tuple) or is_a(owner.type, "tuple")
    return gathered(body, "tuple" if is_a_tuple else "list", items)


def _part_of(text: str, *bounds: int | None) -> str:
    return text[slice(*bounds)]


def set_slice(body: Body, owner: Value, bounds: list[Value], items: Value) -> None:
    owner = present(body, owner)
    if owner.type is UNKNOWN:
        return
    _check_changeable(owner)
    if bounds[2].type is not NONE:
        raise Fault("A slice with a step cannot be changed. Write a loop.")
    is_fixed = is_array(owner.type) and not records.row_of(owner).grows
    replace = library.overwrite_slice if is_fixed else library.replace_slice
    body.inline(replace, owner, bounds[0], bounds[1], gathered(body, "list", items))


def gathered(body: Body, kind: str, items: Value) -> Value:
    """A new list, set or tuple of them."""
    container = containers.new_container(body, body.container_type(kind))
    body.each(
        items, lambda item: containers.add(body, container, item), kind == "set" and is_zone(items.type)
    )
    return container


def unpack(body: Body, value: Value, count: int) -> list[Value]:
    value = as_sequence(body, value)
    if value.type is UNKNOWN:
        return [SOMETHING] * count
    if not is_sequence(value.type):
        value = gathered(body, "list", value)
    if isinstance(value.type, Tuple):
        if len(value.type.items) != count:
            raise Fault(f"This unpacks {told(value.type)} into {count} names.")
        return split(value)
    value = body.held(value)
    message = f"there are not exactly {count} values to unpack"
    body.fail_unless(f"({as_int(body, length_of(body, value))} == {count})", "ValueError", message)
    return [item_at(body, value, str(place)) for place in range(count)]


def unpack_with_star(body: Body, value: Value, count: int, star: int) -> list[Value]:
    after = count - star - 1
    if isinstance(value.type, Tuple) and len(value.type.items) >= count - 1:  # whose items may differ in type
        members = split(body.held(value))
        stop = len(members) - after
        return [*members[:star], gathered(body, "list", tuple_of(members[star:stop])), *members[stop:]]
    items = gathered(body, "list", value)
    length = length_of(body, items).code
    body.fail_unless(f"({length} >= {count - 1})", "ValueError", "there are too few values to unpack")
    rest = get_slice(body, items, [whole(star), whole(f"({length} - {after})"), NOTHING])
    last = [item_at(body, items, f"({length} - {place})") for place in range(after, 0, -1)]
    return [*(item_at(body, items, str(place)) for place in range(star)), rest, *last]
