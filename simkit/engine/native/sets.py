"""The compiled twins of kit/sets.py, which use the processor's own bit counting."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.extending import lower_builtin, models, register_model

from simkit.engine.native.refs import WORD


class Members(types.SimpleIteratorType):
    def __init__(self) -> None:
        super().__init__("members", types.int64)


@register_model(Members)
class _MembersModel(models.StructModel):
    def __init__(self, manager: Any, members: Members) -> None:
        super().__init__(manager, members, [("left", types.EphemeralPointer(types.int64))])


def members(typing_context: Any, bits: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        cursor = context.make_helper(builder, signature.return_type)
        cursor.left = cgutils.alloca_once_value(builder, args[0])
        return cursor._getvalue()

    return Members()(types.int64), generate


@lower_builtin("iternext", Members)
@iternext_impl(RefType.BORROWED)
def _next_member(context: Any, builder: Any, signature: Any, args: Any, result: Any) -> None:
    cursor = context.make_helper(builder, signature.args[0], args[0])
    left = builder.load(cursor.left)
    more = builder.icmp_signed("!=", left, WORD(0))
    result.set_valid(more)
    with builder.if_then(more):
        result.yield_(builder.cttz(left, ir.IntType(1)(1)))
        builder.store(builder.and_(left, builder.sub(left, WORD(1))), cursor.left)


def size_of(typing_context: Any, bits: Any) -> Any:
    return types.int64(types.int64), lambda context, builder, signature, args: builder.ctpop(args[0])
