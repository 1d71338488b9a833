"""The steps by which Numba compiles each kind of function, and the hooks of Numba's that simkit relies on."""

from types import CodeType
from typing import Any

import numba
from numba.core.caching import Cache
from numba.core.codegen import JITCodeLibrary, JITCPUCodegen
from numba.core.compiler import Compiler
from numba.core.lowering import Lower
from numba.core.registry import CPUDispatcher
from numba.core.typed_passes import NativeLowering, NopythonRewrites
from numba.core.typing.context import BaseContext
from numba.core.untyped_passes import DeadBranchPrune, InlineClosureLikes, ReconstructSSA

from simkit.engine.native.guards import GuardedLowering
from simkit.engine.native.libraries import BuiltIn, Draft, Helper, Whole
from simkit.engine.native.lowering import LeanLowering

# Numba does not promise these. Were one renamed, our override of it would silently never run.
_PRIVATE_HOOKS = (
    (JITCodeLibrary, "_optimize_functions"),
    (JITCodeLibrary, "_optimize_final_module"),
    (JITCodeLibrary, "_get_module_for_linking"),
    (JITCodeLibrary, "codegen"),
    (JITCodeLibrary, "finalize"),
    (JITCodeLibrary, "get_pointer_to_function"),
    (JITCodeLibrary, "_set_compiled_object"),
    (JITCPUCodegen, "_module_pass_manager"),
    (JITCPUCodegen, "_customize_tm_options"),
    (Compiler, "compile_extra"),
    (Compiler, "define_pipelines"),
    (BaseContext, "resolve_function_type"),
    (Lower, "pre_lower"),
    (Lower, "pre_block"),
    (Lower, "lower_inst"),
    (Lower, "lower_binop"),
    (Lower, "storevar"),
    (Lower, "delvar"),
    (NativeLowering, "lowering_class"),
    (Cache, "_load_overload"),
    (CPUDispatcher, "add_overload"),
    (CPUDispatcher, "get_call_template"),
    (CPUDispatcher, "_numba_type_"),
    (CPUDispatcher, "fold_argument_types"),
)
for _owner, _hook in _PRIVATE_HOOKS:
    if not hasattr(_owner, _hook):
        raise ImportError(
            f"simkit relies on {_owner.__name__}.{_hook}, which Numba {numba.__version__} does not have."
            " Install the version of Numba that simkit asks for"
        )


class _Pipeline(Compiler):
    library: type[JITCodeLibrary]

    def define_pipelines(self) -> list[Any]:
        (manager,) = super().define_pipelines()
        lowering = GuardedLowering if self.state.flags.boundscheck else LeanLowering
        # The first only fuses sums of NumPy arrays. Both are slow to find nothing to do.
        has_closures = any(isinstance(each, CodeType) for each in self.state.func_id.code.co_consts)
        skipped = (NopythonRewrites,) if has_closures else (NopythonRewrites, InlineClosureLikes)
        # Pruning once more, after SSA, can leave a variable with no value, which Numba then refuses.
        steps = [step for step, _ in manager.passes]
        del manager.passes[steps.index(DeadBranchPrune, steps.index(ReconstructSSA))]
        manager.passes = [
            (lowering if step is NativeLowering else step, about)
            for step, about in manager.passes
            if step not in skipped
        ]
        manager.finalize()
        return [manager]

    def compile_extra(self, function: Any) -> Any:
        self.state.library = self.library(self.state.targetctx.codegen(), function.__qualname__)
        self.state.library.enable_object_caching()
        return super().compile_extra(function)


class AsBuiltIn(_Pipeline):
    library = BuiltIn


class AsHelper(_Pipeline):
    library = Helper


class AsWhole(_Pipeline):
    library = Whole


class AsDraft(_Pipeline):
    library = Draft
