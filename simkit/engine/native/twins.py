"""The compiled twin of each function that Python and machine code must do in different ways."""

from collections.abc import Callable
from functools import cache
from typing import Any

from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from simkit.engine import contract, vectors
from simkit.engine.native import counts as native_counts
from simkit.engine.native import enums as enums  # registers its overloads
from simkit.engine.native import runtime as native_runtime
from simkit.engine.native import seats as native_seats
from simkit.engine.native import sets as native_sets
from simkit.engine.native import vectors as native_vectors
from simkit.engine.native import zones as zones  # registers its overloads
from simkit.engine.native.refs import (
    BYTE,
    WORD,
    Ref,
    ZoneRef,
    at,
    length_of,
    list_method,
    ref_type,
    resize,
    set_length,
)
from simkit.kit import memory, seats, sets
from simkit.kit.internal import primitives
from simkit.kit.zones import counts

TWINS: dict[Callable[..., Any], Any] = dict(native_runtime.TWINS)


def _twin_of(function: Callable[..., Any]) -> Callable[[Any], None]:
    def register(definition: Any) -> None:
        TWINS[function] = intrinsic(definition)

    return register


def twin_of(function: Callable[..., Any], checked: bool) -> Any:
    """None for a function that is compiled as it stands."""
    if "made_from" in vars(function):
        return native_runtime.twin_of_made(function, checked)
    layout = vars(function).get("layout")
    return TWINS.get(function) if layout is None else _viewer(layout)


@cache
def _viewer(layout: memory.Row | memory.Struct) -> Any:
    def view_at(typing_context: Any, start: Any, offset: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            return at(builder, args[0], args[1])

        return ref_type(layout, start.checked)(start, types.int64), generate

    return intrinsic(view_at)


@_twin_of(memory.distance)
def _distance(typing_context: Any, start: Any, part: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.sub(builder.ptrtoint(args[1], WORD), builder.ptrtoint(args[0], WORD))

    return (types.int64(start, part), generate) if isinstance(part, Ref) else None


def _is_whole(target: Any) -> bool:
    """A zone's type does not know its size."""
    return isinstance(target, Ref) and not isinstance(target, ZoneRef)


_twin_of(seats.seats_from)(native_seats.seats_from)
_twin_of(seats.rivals_of)(native_seats.rivals_of)
_twin_of(sets.members)(native_sets.members)
_twin_of(sets.size_of)(native_sets.size_of)
_twin_of(counts.add_up)(native_counts.add_up)
_twin_of(counts.take_at)(native_counts.take_at)
_twin_of(counts.pour_counts)(native_counts.pour_counts)
_twin_of(counts.kinds_held)(native_counts.kinds_held)
_twin_of(vectors.zeros)(native_vectors.zeros)
_twin_of(vectors.load)(native_vectors.load)
_twin_of(vectors.store)(native_vectors.store)
_twin_of(vectors.sum_of)(native_vectors.sum_of)
_twin_of(vectors.where_negative)(native_vectors.where_negative)


@_twin_of(primitives.wrapping_add)
def _add(typing_context: Any, a: Any, b: Any) -> Any:
    return types.int64(types.int64, types.int64), lambda context, builder, signature, args: builder.add(*args)


@_twin_of(primitives.wrapping_multiply)
def _multiply(typing_context: Any, a: Any, b: Any) -> Any:
    return types.int64(types.int64, types.int64), lambda context, builder, signature, args: builder.mul(*args)


@_twin_of(primitives.wrapping_shift)
def _shift(typing_context: Any, bits: Any, by: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.shl(args[0], builder.and_(args[1], WORD(63)))

    return types.int64(types.int64, types.int64), generate


@_twin_of(memory.copy)
def _copy(typing_context: Any, target: Any, source: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        cgutils.raw_memmove(builder, args[0], args[1], WORD(target.size), 1)
        return context.get_dummy_value()

    return (types.none(target, source), generate) if _is_whole(target) and target == source else None


@_twin_of(memory.clear)
def _clear(typing_context: Any, target: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        cgutils.memset(builder, args[0], WORD(target.size), 0)
        return context.get_dummy_value()

    return (types.none(target), generate) if _is_whole(target) else None


@list_method("add")
def _add_record(items: Any) -> Any:
    zero = TWINS[memory.clear]

    def add(items: Any) -> Any:
        resize(items, len(items) + 1)
        zero(items[len(items) - 1])
        return items[len(items) - 1]

    return add if items.grows else None


@_twin_of(memory.wipe)
def _wipe(typing_context: Any, target: Any, start: Any, size: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        cgutils.memset(builder, at(builder, args[0], args[1]), args[2], 0)
        return context.get_dummy_value()

    return types.none(target, types.int64, types.int64), generate


@_twin_of(memory.transfer)
def _transfer(typing_context: Any, target: Any, to: Any, source: Any, start: Any, size: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        cgutils.raw_memmove(builder, at(builder, *args[:2]), at(builder, *args[2:4]), args[4], 1)
        return context.get_dummy_value()

    return types.none(target, types.int64, source, types.int64, types.int64), generate


@_twin_of(memory.word_of)
def _word_of(typing_context: Any, source: Any, index: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        # Not tagged as a field, since it reads across fields.
        return builder.load(builder.gep(builder.bitcast(args[0], WORD.as_pointer()), [args[1]]), align=1)

    return types.int64(source, types.int64), generate


@_twin_of(memory.shorten)
def _shorten(typing_context: Any, items: Any, by: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        set_length(builder, items, args[0], builder.sub(length_of(builder, items, args[0]), args[1]))
        return context.get_dummy_value()

    return types.none(items, types.int64), generate


@_twin_of(memory.set_length)
def _set_length(typing_context: Any, items: Any, length: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        set_length(builder, items, *args)
        return context.get_dummy_value()

    return types.none(items, types.int64), generate


@_twin_of(contract.is_raised)
def _is_raised(typing_context: Any, flag: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        # Atomic, or the optimiser would read it once, before the loop.
        return builder.icmp_unsigned("!=", builder.load_atomic(args[0], "monotonic", 1), BYTE(0))

    return types.boolean(flag), generate


@_twin_of(contract.call_policy)
def _call_policy(typing_context: Any, code: Any, state: Any, rules: Any, moves: Any, me: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        convention, given = context.call_conv, signature.args[1:]
        function = builder.inttoptr(args[0], convention.get_function_type(types.int64, given).as_pointer())
        status, move = convention.call_function(builder, function, types.int64, given, args[1:])
        with cgutils.if_unlikely(builder, status.is_error):
            convention.return_status_propagate(builder, status)
        return move

    return types.int64(types.int64, state, rules, moves, me), generate
