"""Turns plain functions into machine code, through Numba and its disk cache."""

import inspect
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from hashlib import sha256
from pathlib import Path
from types import FunctionType
from typing import Any

import llvmlite
import numba
import numpy as np
from llvmlite import binding as llvm
from numba import types
from numba.core import event
from numba.core.compiler_lock import global_compiler_lock
from numba.core.errors import NumbaError as CompileError
from numba.core.imputils import lower_constant
from numba.core.registry import CPUDispatcher
from numba.core.runtime import rtsys
from numba.cpython import hashing as hashing  # it defines symbols that loaded code may use
from numba.extending import models, register_model

from simkit.engine.graph import Graph
from simkit.engine.native.libraries import load_object_files
from simkit.engine.native.pipelines import AsDraft, AsHelper, AsWhole
from simkit.engine.native.refs import ref_type
from simkit.engine.native.stored_parts import StoredParts
from simkit.engine.native.twins import twin_of
from simkit.kit.internal.collector import collector_paused
from simkit.kit.memory import Row, Struct
from simkit.kit.zones.zone import Zone

__all__ = ["TOOLCHAIN", "CompileError", "entry", "helper", "signature", "twin_of"]

_OWN_FILES = [*sorted(Path(__file__).parent.glob("*.py")), Path(inspect.getfile(Zone))]
# Cached code depends on all of this, beside the functions themselves.
TOOLCHAIN = repr(
    (
        numba.__version__,
        llvmlite.__version__,
        np.__version__,
        llvm.get_process_triple(),
        llvm.get_host_cpu_name(),
        [sha256(path.read_bytes()).hexdigest() for path in _OWN_FILES],
    )
)


class _HelperType(types.Dispatcher):
    pass


register_model(_HelperType)(models.OpaqueModel)


@lower_constant(_HelperType)
def _no_address(context: Any, builder: Any, helper_type: Any, dispatcher: Any) -> Any:
    """Numba would put in the helper's address in this process, which no call uses and no file could keep."""
    return context.get_dummy_value()


class _Helper(CPUDispatcher):
    is_optimised_apart = False

    def add_overload(self, compiled: Any) -> None:
        if self.is_optimised_apart:
            compiled.library.symbol_if_apart = compiled.fndesc.mangled_name
        super().add_overload(compiled)

    @property
    def _numba_type_(self) -> Any:
        return _HelperType(self)

    def get_call_template(self, args: Any, kws: Any) -> Any:
        # Otherwise each constant argument gets a compilation of its own.
        plain = {name: types.unliteral(given) for name, given in kws.items()}
        return super().get_call_template(tuple(map(types.unliteral, args)), plain)

    def fold_argument_types(self, args: Any, kws: Any) -> Any:
        # Likewise for a recursive call, which Numba would otherwise not know for the one that is under way.
        plain = {name: types.unliteral(given) for name, given in dict(kws).items()}
        return self._compiler.fold_argument_types(tuple(map(types.unliteral, args)), plain)


def _options(checked: bool) -> dict[str, Any]:
    return {
        "nopython": True,
        "boundscheck": checked,
        "error_model": "python" if checked else "numpy",
        "no_cfunc_wrapper": True,
    }


_HELPERS: dict[str, Any] = {}  # by name, which has the fingerprint in it, so that builds share them


def helper(
    twin: Callable[..., Any], original: FunctionType, graph: Graph, checked: bool, is_apart: bool
) -> Any:
    """A function for other compiled code to call. It is compiled only when a caller is.

    With `is_apart`, it is optimised once for all its callers.
    """
    name = twin.__qualname__
    if name not in _HELPERS:
        options = {"forceinline": "not_inlined" not in vars(original), "no_cpython_wrapper": True}
        dispatcher = _Helper(twin, targetoptions=_options(checked) | options, pipeline_class=AsHelper)
        callees = partial(graph.helpers_called_by, original)
        dispatcher._cache = StoredParts(name, graph.outline(original), callees)
        dispatcher.is_optimised_apart = is_apart
        _HELPERS[name] = dispatcher
    return _HELPERS[name]


class _OnCompile(event.Listener):
    def __init__(self, announce: Callable[[], None]) -> None:
        self.announce = announce

    def on_start(self, started: Any) -> None:
        self.announce()

    def on_end(self, ended: Any) -> None:
        pass


_SIGNATURES: dict[Any, Any] = {}


@contextmanager
def _arithmetic_remembered(typing: Any) -> Iterator[None]:
    """For each `+` or `<` of two numbers, Numba would try all that the sign can mean, for arrays and dates
    too.
    """
    resolve = typing.resolve_function_type

    def resolve_once(function: Any, args: Any, kws: Any) -> Any:
        module = getattr(getattr(function, "typing_key", None), "__module__", None)
        is_of_numbers = not kws and all(isinstance(each, types.Number | types.Boolean) for each in args)
        if module not in ("_operator", "builtins") or not is_of_numbers or function.typing_key is print:
            return resolve(function, args, kws)
        key = function, tuple(map(types.unliteral, args))
        if key not in _SIGNATURES:
            _SIGNATURES[key] = resolve(*key, {})
        return _SIGNATURES[key]

    typing.resolve_function_type = resolve_once
    try:
        yield
    finally:
        del typing.resolve_function_type


def _save_only_if_possible(cache: Any) -> None:
    """A full disk should cost only time, and Numba would fail the compilation."""
    save = cache.save_overload

    def try_to_save(*arguments: Any) -> None:
        with suppress(OSError):
            save(*arguments)

    cache.save_overload = try_to_save


def _load_without_the_compiler(cache: Any) -> None:
    """Numba readies all of its code generator before it looks in the cache, which loaded code never needs."""

    def load(typed: Any, context: Any) -> Any:
        rtsys.initialize(context)
        return cache._load_overload(typed, context)

    cache.load_overload = load


def _keep_the_helpers_too(cache: Any) -> None:
    """An entry's machine code may be in many object files, and Numba knows of one."""
    reduce, rebuild = cache._impl.reduce, cache._impl.rebuild

    def rebuild_all(context: Any, stored: Any) -> Any:
        object_files, rest = stored
        load_object_files(object_files, context.codegen())
        return rebuild(context, rest)

    cache._impl.reduce = lambda result: (result.library.object_files, reduce(result))
    cache._impl.rebuild = rebuild_all


def signature(arguments: Sequence[Row | Struct | type[int]], returns: type[int] | None, checked: bool) -> Any:
    given = (ref_type(each, checked) if isinstance(each, Row | Struct) else types.int64 for each in arguments)
    return (types.none if returns is None else types.int64)(*given)


def entry(
    function: Callable[..., Any],
    typed: Any,
    *,
    checked: bool,
    is_draft: bool,
    folder: Path,
    announce: Callable[[], None],
) -> tuple[Callable[..., Any], int]:
    """Compile a function or load it from `folder`. Gives it as a callable, and as an address."""
    options, pipeline = _options(checked) | {"nogil": True}, AsDraft if is_draft else AsWhole
    if is_draft:
        function.__qualname__ += "_draft"  # since equal names are taken for equal machine code
    dispatcher = CPUDispatcher(function, targetoptions=options, pipeline_class=pipeline)
    with global_compiler_lock, event.install_listener("numba:compile", _OnCompile(announce)):
        # Numba takes its cache folder from this one global, once, in enable_caching().
        usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
        try:
            dispatcher.enable_caching()
        finally:
            numba.config.CACHE_DIR = usual
        _save_only_if_possible(dispatcher._cache)
        _load_without_the_compiler(dispatcher._cache)
        _keep_the_helpers_too(dispatcher._cache)
        with collector_paused(), _arithmetic_remembered(dispatcher.typingctx):
            call = dispatcher.compile(typed)
        compiled = dispatcher.overloads[typed.args]
        address = compiled.library.get_pointer_to_function(compiled.fndesc.llvm_func_name)
    _ALIVE.append(dispatcher)
    return call, address


_ALIVE: list[Any] = []  # records hold bare addresses of this code
