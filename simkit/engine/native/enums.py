"""Teaches Numba `len` and loops for an enum."""

from typing import Any

from numba import types
from numba.extending import lower_builtin, models, overload, register_model, typeof_impl

from simkit.engine.graph import Members
from simkit.engine.native.refs import INLINED


class Enum(types.Module, types.IterableType):
    """Its members are read as a module's constants are."""

    def __init__(self, members: Members) -> None:
        super().__init__(members)
        self.name = f"Enum{tuple(members)}"  # stored code is told apart by the names of its types

    @property
    def iterator_type(self) -> Any:
        numbers = tuple(self.pymod)
        if numbers == tuple(range(len(numbers))):
            return types.range_iter64_type
        return types.UniTuple(types.int64, len(numbers)).iterator_type


register_model(Enum)(models.OpaqueModel)


@typeof_impl.register(Members)
def _type_of(members: Members, context: Any) -> Enum:
    return Enum(members)


@overload(len, jit_options=INLINED, strict=False)
def _len(enum: Any) -> Any:
    if not isinstance(enum, Enum):
        return None
    count = len(enum.pymod)
    return lambda enum: count


@lower_builtin("getiter", Enum)
def _iterate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    numbers = tuple(signature.args[0].pymod)
    if signature.return_type == types.range_iter64_type:
        whole = types.range_state64_type
        stop = context.get_constant(types.int64, len(numbers))
        items = context.get_function(range, whole(types.int64))(builder, [stop])
    else:
        whole = types.UniTuple(types.int64, len(numbers))
        items = context.get_constant_generic(builder, whole, numbers)
    return context.get_function("getiter", signature.return_type(whole))(builder, [items])
