"""Keeps each compiled helper on disk, so that an edit compiles only its own function and that one's callers.

A helper's file holds its signature, and LLVM's code for it and for all that it calls. Its name comes from
the helper's fingerprint, so stale code is never found.
"""

import copy
import os
import pickle
import tempfile
import zlib
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

from llvmlite import binding as llvm
from numba.core import serialize
from numba.core.caching import NullCache
from numba.core.codegen import RuntimeLinker
from numba.core.compiler import compile_result
from numba.core.environment import Environment

from simkit.engine import cache
from simkit.engine.native.linking import Part, libraries_reached

# Code with one of these holds an address in this process, or a call that only its own entry can complete.
_NOT_PORTABLE = ("numba_gil_ensure", "numba.dynamic.globals", RuntimeLinker.PREFIX)

_LOADED: dict[bytes, Part] = {}  # by bitcode, so that what several helpers call is linked once
_BITCODE: dict[Any, bytes | None] = {}  # by library, and compressed; None if it is not portable


class StoredParts(NullCache):
    """What Numba's dispatcher asks before it compiles a helper, and tells afterwards."""

    def __init__(self, name: str) -> None:
        self._name = name

    def _path(self, arguments: Any) -> Path:
        key = sha256(f"{self._name}{[str(each) for each in arguments]}".encode()).hexdigest()[:32]
        return cache.parts_folder() / f"{key}{cache.PART_SUFFIX}"

    def load_overload(self, arguments: Any, context: Any) -> Any:
        path = self._path(arguments)
        try:
            signature, description, bitcodes = pickle.loads(zlib.decompress(path.read_bytes()))
            library, *callees = [_library_from(bitcode, context) for bitcode in bitcodes]
            os.utime(path)
        except Exception:  # a damaged file can fail in any way, and is as good as none
            return None
        library._linking_libraries = callees
        context.refresh()
        environment = Environment.from_fndesc(description)
        return compile_result(
            typing_context=context.typing_context,
            target_context=context,
            entry_point=context.get_executable(library, description, environment),
            signature=signature,
            fndesc=description,
            library=library,
            environment=environment,
            objectmode=False,
            lifted=(),
            reload_init=[],
            referenced_envs=(),
        )

    def save_overload(self, arguments: Any, result: Any) -> None:
        bitcodes = [_bitcode_of(library) for library in libraries_reached([result.library])]
        if None in bitcodes or not _can_be_stored(result.signature):
            return
        description = copy.copy(result.fndesc)
        description.typemap = description.calltypes = None
        path = self._path(arguments)
        # A full disk only costs time.
        with suppress(OSError):
            with tempfile.NamedTemporaryFile(dir=path.parent, suffix=cache.PART_SUFFIX, delete=False) as file:
                # zlib gives it a checksum, since damaged bitcode would crash LLVM. Level 0 is quick.
                file.write(zlib.compress(serialize.dumps((result.signature, description, bitcodes)), 0))
            Path(file.name).replace(path)


def _can_be_stored(signature: Any) -> bool:
    """The type of a function, a module or a generator is an object of this process."""
    names = str(signature).lower()
    return not any(
        kind in names for kind in ("dispatcher", "helper", "function(", "module(", "enum(", "generator")
    )


def _bitcode_of(library: Any) -> bytes | None:
    if library not in _BITCODE:
        module = library._get_module_for_linking()
        names = [each.name for each in (*module.functions, *module.global_variables)]
        is_portable = not any(name.startswith(_NOT_PORTABLE) for name in names)
        _BITCODE[library] = zlib.compress(module.as_bitcode(), 1) if is_portable else None
    return _BITCODE[library]


def _library_from(bitcode: bytes, context: Any) -> Part:
    if bitcode not in _LOADED:
        module = llvm.parse_bitcode(zlib.decompress(bitcode))
        for function in module.functions:
            # Two processes may each have compiled it, under the same name.
            if not function.is_declaration and function.linkage == llvm.Linkage.external:
                function.linkage = "weak_odr"
        library = Part(context.codegen(), "stored")
        library._final_module = module
        library.finalize()
        _LOADED[bitcode], _BITCODE[library] = library, bitcode
    return _LOADED[bitcode]
