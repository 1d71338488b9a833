"""Numba's libraries of LLVM's code, as simkit links them.

Left alone, Numba optimises every helper and makes machine code for it, and then does both again in each
caller that it is inlined into. Here an optimised entry is made once, as a whole. A draft instead calls each
helper's own machine code, which is loaded once and outlives an edit to any other. Large rules are optimised
apart, so that the loop, a search and a stepper all call the same code.
"""

from collections.abc import Collection
from functools import cached_property
from hashlib import sha256
from typing import Any, NamedTuple

from llvmlite import binding as llvm
from numba.core.codegen import JITCodeLibrary, JITCPUCodegen, RuntimeLinker
from numba.core.environment import lookup_environment

from simkit.engine import cache
from simkit.engine.native import optimising

# Code with one of these needs an object or an address of this process, or a call that its entry completes.
_NOT_PORTABLE = ("numba_gil_ensure", "__excinfo_unwrap_args", "numba.dynamic.globals", RuntimeLinker.PREFIX)
_LINKED_AT_ONCE = 16  # modules
_OPTIMISED = "_optimised"  # ends a symbol whose draft may be loaded too


class Packed(NamedTuple):
    """A helper's code, in forms that hold in any process."""

    bitcode: bytes
    object_file: bytes  # for drafts


class _Library(JITCodeLibrary):
    _linking_libraries: list[Any]

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout
        optimising.tidy(module, self._codegen)

    def _take_in_built_ins(self) -> None:
        """Privately, since another process may give the same name to another of Numba's own functions."""
        own = {function.name for function in self.get_defined_functions()}
        reached = list(dict.fromkeys(self._linking_libraries))
        for library in reached:
            if not isinstance(library, Helper):
                self._final_module.link_in(library._get_module_for_linking(), preserve=True)
            if isinstance(library, BuiltIn):
                reached += [each for each in dict.fromkeys(library._linking_libraries) if each not in reached]
        self._linking_libraries = [each for each in reached if isinstance(each, Helper)]
        _hide_all_but(self._final_module, own)


class _Unloaded:
    def set_env(self, name: str, environment: Any) -> None:
        """Left to the entry, since a part has no address."""


class _Part(_Library):
    """It stays as LLVM's code until another library takes it in."""

    codegen = _Unloaded()

    def finalize(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        self._ensure_finalized()
        return 0

    def _get_module_for_linking(self) -> Any:
        return self._final_module


class BuiltIn(_Part):
    """One of the functions that simkit teaches Numba, such as `len` of a zone."""


class Helper(_Part):
    """A function of the game, the kit or the engine. Its code leaves out the other helpers that it calls."""

    symbol_if_apart = ""  # set for one that is to be optimised by itself

    def finalize(self) -> None:
        self._take_in_built_ins()
        for function in self.get_defined_functions():
            if function.linkage == llvm.Linkage.external:
                function.linkage = "weak_odr"  # two processes may each have compiled it, under the same name
        super().finalize()

    @cached_property
    def packed(self) -> Packed | None:
        """None if it is not portable."""
        module = self._final_module
        if any(each.name.startswith(_NOT_PORTABLE) for each in (*module.functions, *module.global_variables)):
            return None
        return Packed(module.as_bitcode(), optimising.drafted(module.clone(), self._codegen))

    def can_be_optimised_apart(self) -> bool:
        return bool(self.symbol_if_apart) and all(each.packed for each in _with_callees([self]))

    def optimised_apart(self) -> bytes:
        """An object file, with all that it calls."""

        def optimise() -> bytes:
            module = self._get_module_for_linking().clone()
            _link_in(module, _with_callees([self])[1:])
            self.mark_as_optimised_in(module)
            _hide_all_but(module, {self.symbol_if_apart + _OPTIMISED})
            optimising.optimise(module, self._codegen)
            object_file: bytes = self._codegen._tm.emit_object(module)
            return object_file

        return cache.stored_code(sha256(self.symbol_if_apart.encode()).hexdigest()[:32], optimise)

    def mark_as_optimised_in(self, module: Any) -> None:
        for function in module.functions:
            if function.name == self.symbol_if_apart:
                function.name += _OPTIMISED


class StoredHelper(Helper):
    def __init__(self, codegen: JITCPUCodegen, packed: Packed, callees: list[Helper]) -> None:
        super().__init__(codegen, "stored")
        self.packed, self._linking_libraries, self._finalized = packed, callees, True

    def _get_module_for_linking(self) -> Any:
        assert self.packed
        return llvm.parse_bitcode(self.packed.bitcode)


class _Entry(_Library):
    object_files: tuple[bytes, ...]  # that it needs besides its own

    def _link_and_load(self, helpers: list[Helper]) -> None:
        _link_in(self._final_module, helpers)
        _link_recursive_calls(self._final_module)
        self._linking_libraries = []
        super().finalize()
        for variable in self._final_module.global_variables:
            if environment := lookup_environment(variable.name):
                self.codegen.set_env(variable.name, environment)


class Whole(_Entry):
    def finalize(self) -> None:
        self._exported = {function.name for function in self.get_defined_functions()}
        self._take_in_built_ins()
        callees = self._linking_libraries
        self._apart = [each for each in _with_callees(callees) if each.can_be_optimised_apart()]
        self._link_and_load(_with_callees(callees, left_out=self._apart))

    def _optimize_final_module(self) -> None:
        for each in self._apart:
            each.mark_as_optimised_in(self._final_module)
        _hide_all_but(self._final_module, self._exported)
        optimising.optimise(self._final_module, self._codegen)
        self.object_files = tuple(each.optimised_apart() for each in self._apart)
        load_object_files(self.object_files, self._codegen)


class Draft(_Entry):
    def finalize(self) -> None:
        self._take_in_built_ins()
        helpers = _with_callees(self._linking_libraries)
        self.object_files = tuple(each.packed.object_file for each in helpers if each.packed)
        self._link_and_load([each for each in helpers if not each.packed])

    def _optimize_final_module(self) -> None:
        self._object_file = optimising.drafted(self._final_module, self._codegen)
        self._set_compiled_object(self._object_file)  # so it is loaded as cached code is
        load_object_files(self.object_files, self._codegen)

    def _get_compiled_object(self) -> bytes:
        return self._object_file


_LOADED: set[bytes] = set()


def load_object_files(object_files: tuple[bytes, ...], codegen: JITCPUCodegen) -> None:
    """Their calls are completed along with those of the next library."""
    for each in object_files:
        if each not in _LOADED:
            _LOADED.add(each)
            codegen._engine._ee.add_object_file(llvm.ObjectFileRef.from_data(each))


def _with_callees(helpers: list[Helper], left_out: Collection[Helper] = ()) -> list[Helper]:
    """These and all that they can reach, other than through one that is left out."""
    reached = [each for each in helpers if each not in left_out]
    for helper in reached:
        reached += [
            each for each in helper._linking_libraries if each not in reached and each not in left_out
        ]
    return reached


def _link_in(module: Any, helpers: list[Helper]) -> None:
    """In groups, since each link takes time for all that the module already holds."""
    for first in range(0, len(helpers), _LINKED_AT_ONCE):
        group, *rest = (each._get_module_for_linking().clone() for each in helpers[first:][:_LINKED_AT_ONCE])
        for other in rest:
            group.link_in(other)
        module.link_in(group)


def _hide_all_but(module: Any, names: set[str]) -> None:
    """LLVM's loader would match a draft's call to a merely internal function of the same name."""
    for function in module.functions:
        if not function.is_declaration and function.name not in names and function.name.startswith("_ZN"):
            function.linkage = "private"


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
