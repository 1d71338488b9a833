"""Makes machine code for an entry and all its helpers once, as a whole.

Left alone, Numba optimises every helper and makes machine code for it, and then does both again in
each caller that it is inlined into.
"""

from types import CodeType
from typing import Any

import numba
from llvmlite import binding as llvm
from numba.core.caching import Cache
from numba.core.codegen import JITCodeLibrary, JITCPUCodegen, RuntimeLinker
from numba.core.compiler import Compiler
from numba.core.environment import lookup_environment
from numba.core.lowering import Lower
from numba.core.registry import CPUDispatcher
from numba.core.typed_passes import NativeLowering, NopythonRewrites
from numba.core.typing.context import BaseContext
from numba.core.untyped_passes import InlineClosureLikes

from simkit.engine.native import optimising
from simkit.engine.native.guards import GuardedLowering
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


def _tidy(module: Any, codegen: JITCPUCodegen) -> None:
    module.data_layout = codegen._data_layout
    optimising.tidy(module, codegen)


class _Unloaded:
    def set_env(self, name: str, environment: Any) -> None:
        """Left to _Whole, since a part has no address."""


class Part(JITCodeLibrary):
    """A helper, which stays as LLVM's code until an entry takes it in."""

    codegen = _Unloaded()
    _linking_libraries: list[Any]

    def _optimize_functions(self, module: Any) -> None:
        _tidy(module, self._codegen)

    def finalize(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        return 0

    def _get_module_for_linking(self) -> Any:
        return self._final_module


def libraries_reached(first: list[Any]) -> list[Any]:
    """Those, and then all that they call. Only a Part leaves its callees out of its own code."""
    reached = list(dict.fromkeys(first))
    for library in reached:
        if isinstance(library, Part):
            reached += [each for each in dict.fromkeys(library._linking_libraries) if each not in reached]
    return reached


class _Whole(JITCodeLibrary):
    _linking_libraries: list[Any]

    def _optimize_functions(self, module: Any) -> None:
        _tidy(module, self._codegen)

    def finalize(self) -> None:
        self._exported = {function.name for function in self.get_defined_functions()}
        self._linking_libraries = libraries_reached(self._linking_libraries)
        super().finalize()
        for variable in self._final_module.global_variables:
            if environment := lookup_environment(variable.name):
                self.codegen.set_env(variable.name, environment)

    def _optimize_final_module(self) -> None:
        module = self._final_module
        _link_recursive_calls(module)
        for function in self.get_defined_functions():
            if function.name not in self._exported and function.name.startswith("_ZN"):
                function.linkage = "internal"
        self._make_ready(module)

    def _make_ready(self, module: Any) -> None:
        optimising.optimise(module, self._codegen)


class _Draft(_Whole):
    def _make_ready(self, module: Any) -> None:
        self._object_file = optimising.drafted(module, self._codegen)
        self._set_compiled_object(self._object_file)  # so it is loaded as cached code is

    def _get_compiled_object(self) -> bytes:
        return self._object_file


def _link_recursive_calls(module: Any) -> None:
    """Functions that call each other do so through a pointer, which Numba never sets in cached code."""
    prefix = RuntimeLinker.PREFIX
    for pointer in [each.name for each in module.global_variables if each.name.startswith(prefix)]:
        callee = pointer.removeprefix(prefix)
        definition = llvm.parse_assembly(
            f'declare void @"{callee}"()\n@"{pointer}" = constant ptr @"{callee}"'
        )
        definition.triple, definition.data_layout = module.triple, module.data_layout
        module.link_in(definition)
        module.get_global_variable(pointer).linkage = "internal"


class _Pipeline(Compiler):
    library: type[JITCodeLibrary]

    def define_pipelines(self) -> list[Any]:
        (manager,) = super().define_pipelines()
        lowering = GuardedLowering if self.state.flags.boundscheck else LeanLowering
        # The first only fuses sums of NumPy arrays. Both are slow to find nothing to do.
        has_closures = any(isinstance(each, CodeType) for each in self.state.func_id.code.co_consts)
        skipped = (NopythonRewrites,) if has_closures else (NopythonRewrites, InlineClosureLikes)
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


class AsPart(_Pipeline):
    library = Part


class AsWhole(_Pipeline):
    library = _Whole


class AsDraft(_Pipeline):
    library = _Draft
