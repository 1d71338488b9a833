"""What guarded code adds to an author's functions: limits on loops and numbers, and each error's line."""

import ctypes
import operator
from typing import Any

from llvmlite import binding as llvm
from llvmlite import ir as machine
from numba.core import cgutils, ir, types
from numba.core.analysis import compute_cfg_from_blocks
from numba.core.compiler_machinery import register_pass
from numba.core.lowering import Lower
from numba.core.typed_passes import NativeLowering

from simkit.engine import sites
from simkit.engine.native.lowering import LeanLower
from simkit.kit.runtime.primitives import NOT_WHOLE, TOO_LARGE

MAX_LAPS = 30_000_000
_ENDLESS = f"this loop never ends: it went round {MAX_LAPS:,} times"
_WORD = machine.IntType(64)
_REPORT = "simkit_report_site"
_MAY_OVERFLOW = {operator.add: "sadd", operator.sub: "ssub", operator.mul: "smul"}


@ctypes.CFUNCTYPE(None, ctypes.c_int64, ctypes.c_int64)
def _report(function: int, offset: int) -> None:
    sites.TRAIL.sites.append((function, offset))


# By name, since an address would not hold in the next process that loads the code.
llvm.add_symbol(_REPORT, ctypes.cast(_report, ctypes.c_void_p).value)


def refuse_a_fraction(context: Any, builder: Any, value: Any, given: Any, wanted: Any) -> None:
    if isinstance(given, types.Float) and wanted == types.int64:
        whole = context.cast(builder, context.cast(builder, value, given, wanted), wanted, given)
        with cgutils.if_unlikely(builder, builder.fcmp_unordered("!=", whole, value)):
            context.call_conv.return_user_exc(builder, OverflowError, (NOT_WHOLE,))


def _is_a_for_loop(header: Any) -> bool:
    return any(header.find_exprs("iternext"))


class _Guarding(LeanLower):
    def pre_lower(self) -> None:
        super().pre_lower()
        function = self.func_ir.func_id.func
        self._code, self._number = function.__code__, sites.number_for(function.__qualname__)
        self._is_an_authors = sites.is_an_authors(self._code.co_filename)
        self._labels = {id(block): label for label, block in self.blocks.items()}
        self._loops = {}  # the blocks of each `while` loop and the count of its laps, by its first block
        if self._is_an_authors:
            for header, loop in compute_cfg_from_blocks(self.blocks).loops().items():
                if not _is_a_for_loop(self.blocks[header]):
                    self._loops[header] = loop.body, cgutils.alloca_once_value(self.builder, _WORD(0))

    def pre_block(self, block: Any) -> None:
        super().pre_block(block)
        self._label = self._labels[id(block)]

    def lower_inst(self, statement: Any) -> None:
        if not self._is_an_authors:
            super().lower_inst(statement)
            return
        first, known = self.builder.block, len(self.function.blocks)
        if isinstance(statement, ir.Jump | ir.Branch):
            self._count_laps(statement)
        super().lower_inst(statement)
        yields = isinstance(statement, ir.Assign) and isinstance(statement.value, ir.Yield)
        if not yields and not isinstance(statement, ir.Return):
            # Any other way out of the function is an error.
            for block in (first, *self.function.blocks[known:]):
                if isinstance(block.terminator, machine.Ret):
                    self._report_from(block, statement.loc.line)

    def lower_binop(self, result_type: Any, expression: Any, operation: Any) -> Any:
        """Python's whole numbers have no limit, so one that passes 64 bits is refused."""
        names = expression.lhs.name, expression.rhs.name
        if not self._is_an_authors or operation not in _MAY_OVERFLOW or result_type != types.int64:
            return super().lower_binop(result_type, expression, operation)
        builder = self.builder
        operands = [
            self.context.cast(builder, self.loadvar(each), self.typeof(each), result_type) for each in names
        ]
        outcome = getattr(builder, f"{_MAY_OVERFLOW[operation]}_with_overflow")(*operands)
        with cgutils.if_unlikely(builder, builder.extract_value(outcome, 1)):
            self.call_conv.return_user_exc(builder, OverflowError, (TOO_LARGE,))
        return builder.extract_value(outcome, 0)

    def _count_laps(self, jump: Any) -> None:
        builder = self.builder
        for target in jump.get_targets():
            if target not in self._loops:
                continue
            body, laps = self._loops[target]
            if self._label not in body:
                builder.store(_WORD(0), laps)
                continue
            count = builder.add(builder.load(laps), _WORD(1))
            builder.store(count, laps)
            with cgutils.if_unlikely(builder, builder.icmp_signed(">", count, _WORD(MAX_LAPS))):
                self.call_conv.return_user_exc(builder, RuntimeError, (_ENDLESS,))

    def _report_from(self, block: Any, line: int) -> None:
        report = cgutils.get_or_insert_function(
            self.module, machine.FunctionType(machine.VoidType(), [_WORD, _WORD]), _REPORT
        )
        report.attributes.add("cold")
        builder = machine.IRBuilder(block)
        builder.position_before(block.terminator)
        builder.call(report, [_WORD(self._number), _WORD(sites.offset_of(line, self._code))])


@register_pass(mutates_CFG=True, analysis_only=False)
class GuardedLowering(NativeLowering):
    _name = "simkit_guarded_lowering"

    @property
    def lowering_class(self) -> type[Lower]:
        return _Guarding
