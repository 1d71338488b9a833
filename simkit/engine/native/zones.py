"""Teaches Numba `len`, `in`, `count`, indexes and loops for a zone."""

import operator
from typing import Any

from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.extending import lower_builtin, models, overload, overload_method, register_model

from simkit.engine.native.refs import INLINED, WORD, ZoneCursor, ZoneRef, field_of, raise_if
from simkit.kit.zones.zone import (
    BOOKMARK_KINDS,
    CHANGED_IN_A_LOOP,
    NO_SUCH_CARD,
    bookmark_at,
    count_of,
    placed_card,
)


@overload(len, jit_options=INLINED, strict=False)
def _len(zone: Any) -> Any:
    return (lambda zone: zone._size) if isinstance(zone, ZoneRef) else None


@overload(bool, jit_options=INLINED, strict=False)
def _bool(zone: Any) -> Any:
    return (lambda zone: zone._size > 0) if isinstance(zone, ZoneRef) else None


@overload(operator.contains, jit_options=INLINED)
def _contains(zone: Any, card: Any) -> Any:
    def contains(zone: Any, card: Any) -> Any:
        if not 0 <= card < zone._kinds:
            raise IndexError(NO_SUCH_CARD)
        return zone._cards[card] > 0

    return contains if isinstance(zone, ZoneRef) else None


@overload(operator.getitem, jit_options=INLINED, strict=False)
def _get_item(zone: Any, place: Any) -> Any:
    return placed_card if isinstance(zone, ZoneRef) and isinstance(place, types.Integer) else None


@overload_method(ZoneRef, "count", jit_options=INLINED, strict=False)
def _count(zone: Any, card: Any) -> Any:
    return count_of


@register_model(ZoneCursor)
class _CursorModel(models.StructModel):
    def __init__(self, manager: Any, cursor: ZoneCursor) -> None:
        members = [
            ("zone", cursor.zone),
            ("size", types.int64),
            ("place", types.EphemeralPointer(types.int64)),
            ("bookmark", types.EphemeralPointer(types.int64)),
        ]
        super().__init__(manager, cursor, members)


@lower_builtin("getiter", ZoneRef)
def _iterate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    cursor = context.make_helper(builder, signature.return_type)
    cursor.zone, cursor.place = args[0], cgutils.alloca_once_value(builder, WORD(0))
    cursor.bookmark = cgutils.alloca_once_value(builder, WORD(0))
    cursor.size = field_of(context, builder, signature.args[0], args[0], "_size")
    return cursor._getvalue()


@lower_builtin("iternext", ZoneCursor)
@iternext_impl(RefType.BORROWED)
def _next_card(context: Any, builder: Any, signature: Any, args: Any, result: Any) -> None:
    zone = signature.args[0].zone
    cursor = context.make_helper(builder, signature.args[0], args[0])
    has_changed = builder.icmp_signed(
        "!=", field_of(context, builder, zone, cursor.zone, "_size"), cursor.size
    )
    raise_if(context, builder, has_changed, ValueError, CHANGED_IN_A_LOOP)
    place = builder.load(cursor.place)
    more = builder.icmp_signed("<", place, cursor.size)
    result.set_valid(more)
    with builder.if_then(more):
        typed = types.int64(zone, types.int64, types.int64)
        given = [cursor.zone, place, builder.load(cursor.bookmark)]
        bookmark = context.compile_internal(builder, bookmark_at, typed, given)
        result.yield_(builder.sub(builder.urem(bookmark, WORD(BOOKMARK_KINDS)), WORD(1)))
        builder.store(bookmark, cursor.bookmark)
        builder.store(cgutils.increment_index(builder, place), cursor.place)
