"""Calls of the kit's own functions, which Numba compiles as they stand."""

import inspect
from collections.abc import Sequence
from functools import cache
from types import FunctionType, NoneType, UnionType
from typing import Any, get_args, get_origin, get_type_hints

from simkit.kit import memory, moves, policy, questions, records, secret_roles, sets
from simkit.kit.memory import Array, Struct
from simkit.kit.translation import library
from simkit.kit.translation.body import Body
from simkit.kit.translation.code import Effects
from simkit.kit.translation.constants import value_of
from simkit.kit.translation.conversion import as_float, as_int, present
from simkit.kit.translation.records import note_resize
from simkit.kit.translation.sequences import truth_of
from simkit.kit.translation.types import (
    BOOL,
    FLOAT,
    INT,
    NONE,
    NUMBER,
    TEXT,
    UNKNOWN,
    Fault,
    Ref,
    Type,
    is_a_unit,
    is_array,
    is_zone,
    told,
)
from simkit.kit.translation.values import NOTHING, Value, any_unknown, call_of
from simkit.kit.zones import verbs

# These change nothing.
_PURE: set[Any] = {
    *(
        moves.move_of,
        moves.kind_of,
        moves.item_of,
        moves.amount_of,
        moves.other_of,
        moves.is_among,
        sets.has,
        sets.size_of,
    ),
    *(records.next_seat, questions.question, policy.avoids, secret_roles.known_role),
    *(verbs.known_copies, verbs.known_top),
}
_RESULTS: dict[Any, Type] = {
    int: INT,
    bool: BOOL,
    float: FLOAT,
    NoneType: NONE,
    questions.Question: Ref(questions.Question._struct, "state"),
}


@cache
def _declaration(function: FunctionType) -> tuple[inspect.Signature, dict[str, Any]]:
    return inspect.signature(function), get_type_hints(function)


def call_native(
    body: Body, function: FunctionType, arguments: Sequence[Value], keywords: dict[str, Value]
) -> Value:
    signature, hints = _declaration(function)
    name = f"kit.{function.__name__}"
    if hints.get("return") not in _RESULTS:
        raise Fault(
            f"{name}() declares something, so it belongs at the top of the file, and not in the rules."
        )
    try:
        given = signature.bind(*arguments, **keywords)
    except TypeError as error:
        parameters = ", ".join(signature.parameters)
        raise Fault(f"{name}({parameters}) has the wrong arguments: {error}.") from None
    _number_the_names(body, given.arguments)
    if function is moves.move_of and "item" in given.arguments:
        note_an_item(body, given.arguments["kind"], given.arguments["item"])
    if function is moves.move_of and "other" in given.arguments:
        body.setting.has_plain_moves = False
    codes = []
    for key, parameter in signature.parameters.items():
        value = given.arguments.get(key)
        use = f"The `{key}` of {name}()"
        codes.append(repr(parameter.default) if value is None else _argument(body, value, hints[key], use))
    if function is moves.append_if and is_array(given.arguments["moves"].type):
        note_resize(body, given.arguments["moves"])
    if function in (memory.copy, memory.clear):
        _check_whole_records(body, name, list(given.arguments.values()))
    result = Value(_RESULTS[hints["return"]], (call_of(function, *codes),))
    if function in _PURE:
        return result
    body.note(Effects(changes_world=True))
    if result.type is NONE:
        body.do(result.code)
        return NOTHING
    return body.copied(result)


def note_an_item(body: Body, kind: Value, item: Value) -> None:
    """A game whose items are never negative can read them more quickly."""
    if not getattr(kind.constant, "item", None) and not (item.parts and item.parts[0].isdigit()):
        body.setting.has_plain_moves = False


def _number_the_names(body: Body, given: dict[str, Value]) -> None:
    """The rules may give a unit, or one of the names that a kind of move or event lists for its items."""
    kind = given.get("kind") or given.get("event") or NOTHING
    for slot in ("item", "amount", "other"):
        if slot in given and is_a_unit(given[slot].type):
            given[slot] = body.attribute(given[slot], "number")
        names = getattr(kind.constant, slot, None)
        if isinstance(names, tuple) and slot in given and given[slot].type is TEXT:
            given[slot] = body.inline(library.index_of, value_of(body, names), given[slot])


def _argument(body: Body, value: Value, hint: Any, use: str) -> str:
    if isinstance(hint, UnionType):
        return "None" if value.type is NONE else _argument(body, value, get_args(hint)[0], use)
    if value.type is UNKNOWN:
        return "0"
    if hint is int:
        if value.type is NONE:
            raise Fault(f"{use} needs a number. For nothing, write kit.NONE.")
        return as_int(body, Value(NUMBER, value.parts) if value.type is FLOAT else value, use)
    if hint is float:
        return as_float(body, value, use)
    if hint is bool:
        return truth_of(body, value)
    value, wanted = present(body, value), get_origin(hint) or hint
    if not isinstance(wanted, type) or wanted in (Any, memory.View):
        fits, what = isinstance(value.type, Ref), "a record or an array of the state"
    elif issubclass(wanted, Array):
        fits, what = is_array(value.type), "an Array or a List of the state"
    else:
        layout = getattr(value.type, "layout", None)
        fits, what = isinstance(layout, Struct) and issubclass(layout.view, wanted), f"a {wanted.__name__}"
    if not fits:
        raise Fault(f"{use} must be {what}, and is {told(value.type)}.")
    return value.code


def _check_whole_records(body: Body, name: str, values: list[Value]) -> None:
    if any_unknown(*values):
        return
    target, source = present(body, values[0]), present(body, values[-1])
    assert isinstance(target.type, Ref) and isinstance(source.type, Ref)
    if is_zone(target.type):
        raise Fault(f"{name}() cannot take a zone. Move its cards with kit.move_cards.")
    if target.type.layout != source.type.layout:
        raise Fault(
            f"{name}() needs two of the same type and size, and gets {told(target.type)} and"
            f" {told(source.type)}."
        )
    note_resize(body, target)
