"""Numba's step from typed code to LLVM's, less some work that records and numbers never need."""

import operator
from functools import cache
from typing import Any

from numba.core import types
from numba.core.compiler_machinery import register_pass
from numba.core.lowering import Lower
from numba.core.typed_passes import NativeLowering

_POWERS = (operator.pow, operator.ipow)  # which Numba treats apart when the exponent is a constant


@cache
def _resolved(typing: Any, operation: Any, arguments: tuple[Any, ...]) -> tuple[Any, Any]:
    """An operator's type, and its signature for these arguments."""
    function = typing.resolve_value_type(operation)
    return function, function.get_call_type(typing, arguments, {})


class LeanLower(Lower):
    def _is_counted(self, typed: Any) -> bool:
        """Whether Numba counts the references to a value of this type."""
        return bool(self.context.data_model_manager[typed].contains_nrt_meminfo())

    def incref(self, typed: Any, value: Any) -> None:
        if self._is_counted(typed):
            super().incref(typed, value)

    def delvar(self, name: str) -> None:
        if self._is_counted(self.typeof(name)):
            super().delvar(name)

    def storevar(self, value: Any, name: str, argidx: int | None = None) -> None:
        typed = self.typeof(name)
        if name in self._singly_assigned_vars or self._is_counted(typed):
            super().storevar(value, name, argidx)
        else:
            self.builder.store(value, self.getvar(name))

    def alloca_lltype(self, name: str, lltype: Any, datamodel: Any = None) -> Any:
        """Named as a temporary, or Numba would work out its size for a debugger."""
        return super().alloca_lltype(f"${name}", lltype, datamodel)

    def lower_binop(self, result_type: Any, expression: Any, operation: Any) -> Any:
        """Numba would work out again what the sign means, up to four times."""
        signature, context = self.fndesc.calltypes[expression], self.context
        is_of_numbers = all(isinstance(each, types.Number | types.Boolean) for each in signature.args)
        if operation in _POWERS or not is_of_numbers:
            return super().lower_binop(result_type, expression, operation)
        operands = [
            context.cast(self.builder, self.loadvar(each.name), self.typeof(each.name), wanted)
            for each, wanted in zip((expression.lhs, expression.rhs), signature.args, strict=True)
        ]
        write = context.get_function(*_resolved(context.typing_context, operation, signature.args))
        return context.cast(self.builder, write(self.builder, operands), signature.return_type, result_type)


@register_pass(mutates_CFG=True, analysis_only=False)
class LeanLowering(NativeLowering):
    _name = "simkit_lean_lowering"

    @property
    def lowering_class(self) -> type[Lower]:
        return LeanLower
