"""The compiled twins of kit/seats.py."""

from typing import Any

from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.extending import lower_builtin, models, register_model

from simkit.engine.native.refs import WORD, field_of


class Seats(types.SimpleIteratorType):
    def __init__(self) -> None:
        super().__init__("seats", types.int64)


@register_model(Seats)
class _SeatsModel(models.StructModel):
    def __init__(self, manager: Any, seats: Seats) -> None:
        members = [
            ("first", types.int64),
            ("players", types.int64),
            ("step", types.EphemeralPointer(types.int64)),
        ]
        super().__init__(manager, seats, members)


def _starting_at(step: int, state: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        cursor = context.make_helper(builder, signature.return_type)
        cursor.first, cursor.players = args[1], field_of(context, builder, state, args[0], "players")
        cursor.step = cgutils.alloca_once_value(builder, WORD(step))
        return cursor._getvalue()

    return Seats()(state, types.int64), generate


def seats_from(typing_context: Any, state: Any, first: Any) -> Any:
    return _starting_at(0, state)


def rivals_of(typing_context: Any, state: Any, seat: Any) -> Any:
    return _starting_at(1, state)


@lower_builtin("iternext", Seats)
@iternext_impl(RefType.BORROWED)
def _next_seat(context: Any, builder: Any, signature: Any, args: Any, result: Any) -> None:
    cursor = context.make_helper(builder, signature.args[0], args[0])
    step = builder.load(cursor.step)
    more = builder.icmp_signed("<", step, cursor.players)
    result.set_valid(more)
    with builder.if_then(more):
        # The remainder is made positive, as in Python.
        seat = builder.srem(builder.add(cursor.first, step), cursor.players)
        is_negative = builder.icmp_signed("<", seat, WORD(0))
        result.yield_(builder.select(is_negative, builder.add(seat, cursor.players), seat))
        builder.store(cgutils.increment_index(builder, step), cursor.step)
