"""Teaches Numba the kit's records, arrays and lists, each as one bare pointer.

Numba's own records would do, but they count references to nested arrays, wrap negative indexes,
narrow integers silently, and make two classes with the same layout one type. These do not.
"""

import operator
from collections.abc import Callable
from functools import cache
from hashlib import sha256
from typing import Any, NamedTuple

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.core.typing.templates import AbstractTemplate, AttributeTemplate, infer_getattr, infer_global
from numba.extending import (
    NativeValue,
    intrinsic,
    lower_builtin,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    overload,
    overload_method,
    register_model,
    unbox,
)

from simkit.engine.native.guards import refuse_a_fraction
from simkit.engine.native.pipelines import AsBuiltIn
from simkit.kit.memory import Layout, Pointer, Row, Scalar, Struct
from simkit.kit.zones.zone import Zone

BYTE = ir.IntType(8)
WORD = ir.IntType(64)
_STORED = {
    "b": types.int8,
    "h": types.int16,
    "i": types.int32,
    "q": types.int64,
    "?": types.boolean,
    "f": types.float32,
    "d": types.float64,
}


class Slot(NamedTuple):
    """A place in memory: what is stored there, and the type that code sees."""

    stored: Any  # None where a record or an array lies in place
    seen: Any
    size: int


class Ref(types.Type):
    size: int
    checked: bool


class RecordRef(Ref):
    def __init__(self, name: str, members: dict[str, tuple[int, Slot]], size: int, checked: bool) -> None:
        self.members, self.size, self.checked = members, size, checked
        digest = sha256(repr((members, size, checked)).encode()).hexdigest()
        super().__init__(f"{name}_{digest[:12]}")


class ZoneRef(RecordRef, types.IterableType):
    """All zones have this one type, whatever their size, so that each verb is compiled once."""

    @property
    def iterator_type(self) -> Any:
        return ZoneCursor(self)


class ZoneCursor(types.SimpleIteratorType):
    def __init__(self, zone: ZoneRef) -> None:
        self.zone = zone
        super().__init__(f"iter({zone})", types.int64)


class ArrayRef(Ref, types.IterableType):
    def __init__(self, item: Slot, row: Row, checked: bool) -> None:
        self.item, self.length, self.grows, self.start = item, row.length, row.grows, row.start
        self.size, self.checked, self.place = row.size, checked, f"[{item.stored}] {row.length}"
        kind = "List" if row.grows else "Array"
        mark = ", checked" if checked else ""
        # Numba takes types with one name for the same. Zones share a type, but differ in size.
        super().__init__(f"{kind}[{item.seen}, {item.stored}, {row.length} of {item.size} bytes{mark}]")

    @property
    def iterator_type(self) -> Any:
        return Cursor(self)


class Cursor(types.SimpleIteratorType):
    def __init__(self, array: ArrayRef) -> None:
        self.array = array
        super().__init__(f"iter({array})", array.item.seen)


@cache
def ref_type(layout: Row | Struct, checked: bool) -> Ref:
    if isinstance(layout, Row):
        return ArrayRef(_slot(layout.item, checked), layout, checked)
    is_zone = issubclass(layout.view, Zone)
    if is_zone and layout is not Zone._struct:
        return ref_type(Zone._struct, checked)
    members = {name: (offset, _slot(member, checked)) for name, (offset, member) in layout.members.items()}
    return (ZoneRef if is_zone else RecordRef)(layout.view.__name__, members, layout.size, checked)


def _slot(layout: Layout, checked: bool) -> Slot:
    if isinstance(layout, Scalar):
        stored = _STORED[layout.code]
        if isinstance(stored, types.Float):
            return Slot(stored, types.float64, layout.size)
        return Slot(stored, types.int64 if isinstance(stored, types.Integer) else stored, layout.size)
    if isinstance(layout, Pointer):
        return Slot(types.voidptr, ref_type(layout.target, checked), layout.size)
    return Slot(None, ref_type(layout, checked), layout.size)


register_model(RecordRef)(models.OpaqueModel)
register_model(ZoneRef)(models.OpaqueModel)
register_model(ArrayRef)(models.OpaqueModel)


@register_model(Cursor)
class _CursorModel(models.StructModel):
    def __init__(self, manager: Any, cursor: Cursor) -> None:
        super().__init__(
            manager, cursor, [("array", cursor.array), ("index", types.EphemeralPointer(types.int64))]
        )


@unbox(Ref)
def _unbox(ref: Ref, view: Any, c: Any) -> Any:
    address = c.pyapi.object_getattr_string(view, "_address")
    pointer = c.pyapi.long_as_voidptr(address)
    c.pyapi.decref(address)
    return NativeValue(pointer)


def at(builder: Any, pointer: Any, offset: Any) -> Any:
    return builder.gep(pointer, [WORD(offset) if isinstance(offset, int) else offset], inbounds=True)


def raise_if(context: Any, builder: Any, condition: Any, error: type[Exception], message: str) -> None:
    with cgutils.if_unlikely(builder, condition):
        context.call_conv.return_user_exc(builder, error, (message,))


def _tagged(builder: Any, access: Any, place: str) -> Any:
    """Tell LLVM that this load or store meets only those with the same `place`.

    It can then keep a value in a register while other fields are written. That is sound because
    memory is only ever reached as the one field, or the one type of array, that it was declared as.
    """
    node = builder.module.add_metadata
    kind = node([place, node(["simkit"]), WORD(0)])
    access.set_metadata("tbaa", node([kind, kind, WORD(0)]))
    return access


def _load(context: Any, builder: Any, slot: Slot, pointer: Any, place: str) -> Any:
    if slot.stored is None:
        return pointer
    model = context.data_model_manager[slot.stored]
    typed = builder.bitcast(pointer, model.get_data_type().as_pointer())
    value = model.from_data(builder, _tagged(builder, builder.load(typed), place))
    return value if isinstance(slot.seen, Ref) else context.cast(builder, value, slot.stored, slot.seen)


def _store(
    context: Any, builder: Any, slot: Slot, pointer: Any, value: Any, checked: bool, place: str
) -> None:
    if slot.stored is None:
        cgutils.raw_memmove(builder, pointer, value, WORD(slot.size), 1)
        return
    narrow = value if isinstance(slot.seen, Ref) else context.cast(builder, value, slot.seen, slot.stored)
    if checked and slot.seen == types.int64 and slot.size < 8:
        changed = builder.icmp_signed("!=", builder.sext(narrow, WORD), value)
        message = f"a value does not fit a {8 * slot.size}-bit integer field"
        raise_if(context, builder, changed, OverflowError, message)
    model = context.data_model_manager[slot.stored]
    typed = builder.bitcast(pointer, model.get_data_type().as_pointer())
    _tagged(builder, builder.store(model.as_data(builder, narrow), typed), place)


def _as_stored(context: Any, builder: Any, value: Any, given: Any, slot: Slot, checked: bool) -> Any:
    if checked:
        refuse_a_fraction(context, builder, value, given, slot.seen)
    return context.cast(builder, value, given, slot.seen)


@infer_getattr
class _Fields(AttributeTemplate):
    key = RecordRef

    def generic_resolve(self, record: RecordRef, name: str) -> Any:
        return record.members[name][1].seen if name in record.members else None


@lower_getattr_generic(RecordRef)
def field_of(context: Any, builder: Any, record: RecordRef, pointer: Any, name: str) -> Any:
    offset, slot = record.members[name]
    return _load(context, builder, slot, at(builder, pointer, offset), f".{name}")


@lower_setattr_generic(RecordRef)
def _set_field(context: Any, builder: Any, signature: Any, args: Any, name: str) -> None:
    record, given = signature.args
    offset, slot = record.members[name]
    value = _as_stored(context, builder, args[1], given, slot, record.checked)
    _store(context, builder, slot, at(builder, args[0], offset), value, record.checked, f".{name}")


def length_of(builder: Any, array: ArrayRef, pointer: Any) -> Any:
    if not array.grows:
        return WORD(array.length)
    count = _tagged(
        builder, builder.load(builder.bitcast(pointer, WORD.as_pointer())), f"length {array.place}"
    )
    count.set_metadata("range", builder.module.add_metadata([WORD(0), WORD(array.length + 1)]))
    return count


def set_length(builder: Any, array: ArrayRef, pointer: Any, count: Any) -> None:
    _tagged(
        builder, builder.store(count, builder.bitcast(pointer, WORD.as_pointer())), f"length {array.place}"
    )


def _item_at(context: Any, builder: Any, array: ArrayRef, pointer: Any, index: Any) -> Any:
    if array.checked:
        outside = builder.icmp_unsigned(">=", index, length_of(builder, array, pointer))
        raise_if(context, builder, outside, IndexError, "an index is outside its array")
    offset = builder.mul(index, WORD(array.item.size), flags=["nsw"])
    return at(builder, at(builder, pointer, array.start), offset)


def item_of_array(context: Any, builder: Any, array: ArrayRef, pointer: Any, index: Any) -> Any:
    return _load(context, builder, array.item, _item_at(context, builder, array, pointer, index), array.place)


def _array_operator(function: Any, arity: int, signature_of: Callable[..., Any]) -> None:
    """Declare the type of a built-in whose first argument is one of our arrays."""

    @infer_global(function)
    class Template(AbstractTemplate):
        def generic(self, args: Any, kws: Any) -> Any:
            if len(args) != arity or not isinstance(args[0], ArrayRef):
                return None
            if arity > 1 and not isinstance(args[1], types.Integer | types.Boolean):
                return None
            return signature_of(args[0], *args[2:])


def _signature_of_setitem(array: ArrayRef, given: Any) -> Any:
    """A fraction arrives as it is, for _as_stored() to check."""
    is_fraction = isinstance(given, types.Float) and array.item.seen == types.int64
    return types.none(array, types.int64, given if is_fraction else array.item.seen)


_array_operator(len, 1, lambda array: types.int64(array))
_array_operator(operator.getitem, 2, lambda array: array.item.seen(array, types.int64))
_array_operator(operator.setitem, 3, _signature_of_setitem)


@lower_builtin(len, ArrayRef)
def _len(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return length_of(builder, signature.args[0], args[0])


@lower_builtin(operator.getitem, ArrayRef, types.int64)
def _get_item(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return item_of_array(context, builder, signature.args[0], *args)


@lower_builtin(operator.setitem, ArrayRef, types.int64, types.Any)
def _set_item(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    array, _, given = signature.args
    pointer = _item_at(context, builder, array, *args[:2])
    value = _as_stored(context, builder, args[2], given, array.item, array.checked)
    _store(context, builder, array.item, pointer, value, array.checked, array.place)
    return context.get_dummy_value()


@lower_builtin("getiter", ArrayRef)
def _iterate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    cursor = context.make_helper(builder, signature.return_type)
    cursor.array, cursor.index = args[0], cgutils.alloca_once_value(builder, WORD(0))
    return cursor._getvalue()


@lower_builtin("iternext", Cursor)
@iternext_impl(RefType.BORROWED)
def _next_item(context: Any, builder: Any, signature: Any, args: Any, result: Any) -> None:
    array = signature.args[0].array
    cursor = context.make_helper(builder, signature.args[0], args[0])
    index = builder.load(cursor.index)
    more = builder.icmp_signed("<", index, length_of(builder, array, cursor.array))
    result.set_valid(more)
    with builder.if_then(more):
        result.yield_(item_of_array(context, builder, array, cursor.array, index))
        builder.store(cgutils.increment_index(builder, index), cursor.index)


@intrinsic
def resize(typing_context: Any, array: ArrayRef, count: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        # Checked in the fast build too: a list's size depends on the user's settings.
        too_many = builder.icmp_unsigned(">", args[1], WORD(array.length))
        message = f"a list with room for {array.length} is full, or an empty one was popped"
        raise_if(context, builder, too_many, IndexError, message)
        set_length(builder, array, args[0], args[1])
        return context.get_dummy_value()

    return types.none(array, types.int64), generate


INLINED = {"forceinline": True, "no_cfunc_wrapper": True, "pipeline_class": AsBuiltIn}


def list_method(name: str) -> Callable[[Callable[..., Any]], None]:
    return overload_method(ArrayRef, name, jit_options=INLINED)  # type: ignore[no-any-return]


@list_method("append")
def _append(items: Any, value: Any) -> Any:
    def append(items: Any, value: Any) -> Any:
        count = len(items)
        resize(items, count + 1)
        items[count] = value

    return append if items.grows else None


@list_method("pop")
def _pop(items: Any) -> Any:
    def pop(items: Any) -> Any:
        last = items[len(items) - 1]
        resize(items, len(items) - 1)
        return last

    return pop if items.grows else None


@list_method("clear")
def _clear(items: Any) -> Any:
    def clear(items: Any) -> Any:
        resize(items, 0)

    return clear if items.grows else None


@overload(sum, jit_options=INLINED)
def _sum(items: Any) -> Any:
    def total(items: Any) -> Any:
        result = 0
        for item in items:
            result += item
        return result

    return total if isinstance(items, ArrayRef) else None


def _can_be_gone_through(items: Any) -> bool:
    return isinstance(items, ArrayRef | types.List | types.UniTuple)


@overload(any, jit_options=INLINED)
def _any(items: Any) -> Any:
    def is_any_true(items: Any) -> bool:
        for item in items:
            if item:
                return True
        return False

    return is_any_true if _can_be_gone_through(items) else None


@overload(all, jit_options=INLINED)
def _all(items: Any) -> Any:
    def are_all_true(items: Any) -> bool:
        for item in items:
            if not item:
                return False
        return True

    return are_all_true if _can_be_gone_through(items) else None
