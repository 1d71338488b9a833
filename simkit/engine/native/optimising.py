"""LLVM's part of the work: a quick tidying of each function, and then a draft or optimised code."""

from functools import cache
from typing import Any

from llvmlite import binding as llvm
from numba.core.codegen import JITCPUCodegen


def tidy(module: Any, codegen: JITCPUCodegen) -> None:
    """Two thirds of what Numba writes only moves values in and out of variables."""
    passes = llvm.create_new_module_pass_manager()
    passes.add_sroa_pass()
    passes.add_simplify_cfg_pass()
    passes.add_instruction_combine_pass()
    passes.add_simplify_cfg_pass()
    passes.run(module, llvm.create_pass_builder(codegen._tm, llvm.create_pipeline_tuning_options(0)))


def optimise(module: Any, codegen: JITCPUCodegen) -> None:
    passes, builder = codegen._module_pass_manager()
    passes.run(module, builder)


def drafted(module: Any, codegen: JITCPUCodegen) -> bytes:
    """Machine code for each function as it stands, as an object file."""
    code: bytes = _machine_for_drafts(codegen).emit_object(module)
    return code


@cache
def _machine_for_drafts(codegen: JITCPUCodegen) -> Any:
    options = {"opt": 0}
    codegen._customize_tm_options(options)
    return llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(**options)
