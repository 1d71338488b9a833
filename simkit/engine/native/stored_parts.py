"""Keeps each compiled helper on disk, so that an edit compiles only the function that was edited.

A helper's file is named by its outline, which leaves out the code of the helpers that it calls. It holds
LLVM's code, and the types of each of those calls. While the callees still give the same types, the code is
still right, and has only to be pointed at their new symbols.
"""

import copy
import os
import pickle
import tempfile
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from llvmlite import binding as llvm
from numba.core import serialize
from numba.core.caching import NullCache
from numba.core.compiler import compile_result
from numba.core.environment import Environment

from simkit.engine import cache
from simkit.engine.native.libraries import Helper, Packed, StoredHelper


class _Call(NamedTuple):
    callee: int  # its place among the caller's
    signature: Any
    symbol: str


class _Stored(NamedTuple):
    signature: Any
    description: Any  # Numba's, of the function
    code: Packed
    calls: list[_Call]


class StoredParts(NullCache):
    """What Numba's dispatcher asks before it compiles a helper, and tells afterwards.

    With no `outline`, nothing is stored. `callees` gives the dispatchers of the helpers that it may call.
    """

    def __init__(self, name: str, outline: str | None, callees: Callable[[], Sequence[Any]]) -> None:
        self._name, self._outline, self._callees = name, outline, callees
        self._tried: set[Any] = set()  # so that a callee which fails is not tried again at every level

    def _path(self, arguments: Any) -> Path:
        key = sha256(f"{self._outline}{[str(each) for each in arguments]}".encode()).hexdigest()[:32]
        return cache.parts_folder() / f"{key}{cache.PART_SUFFIX}"

    def load_overload(self, arguments: Any, context: Any) -> Any:
        if self._outline is None or arguments in self._tried:
            return None
        self._tried.add(arguments)
        path = self._path(arguments)
        try:
            stored: _Stored = pickle.loads(zlib.decompress(path.read_bytes()))
            os.utime(path)
            result = self._brought_up_to_date(stored, context)
        except Exception:  # a damaged file can fail in any way, and a callee may no longer take these types
            return None
        if result and result.library.packed != stored.code:
            self.save_overload(arguments, result)
        return result

    def _brought_up_to_date(self, stored: _Stored, context: Any) -> Any:
        """None if it has to be compiled again."""
        description, callees = stored.description, self._callees()
        symbols, libraries = {}, []
        for call in stored.calls:
            callees[call.callee].compile(call.signature.args)
            compiled = callees[call.callee].overloads[call.signature.args]
            if compiled.signature.return_type != call.signature.return_type:
                return None
            symbols[call.symbol] = compiled.fndesc.mangled_name
            libraries.append(compiled.library)
        old_symbol = description.mangled_name
        fingerprints = (name.rpartition("_")[2] for name in (description.qualname, self._name))
        description.mangled_name, description.qualname = old_symbol.replace(*fingerprints), self._name
        symbols[old_symbol] = description.mangled_name
        library = _with_symbols(stored.code, symbols, libraries, context.codegen())
        if library is None:
            return None
        environment = Environment.from_fndesc(description)
        return compile_result(
            typing_context=context.typing_context,
            target_context=context,
            entry_point=context.get_executable(library, description, environment),
            signature=stored.signature,
            fndesc=description,
            library=library,
            environment=environment,
            objectmode=False,
            lifted=(),
            reload_init=[],
            referenced_envs=(),
        )

    def save_overload(self, arguments: Any, result: Any) -> None:
        if self._outline is None or (stored := self._to_store(result)) is None:
            return
        path = self._path(arguments)
        # A full disk only costs time.
        with suppress(OSError):
            with tempfile.NamedTemporaryFile(dir=path.parent, suffix=cache.PART_SUFFIX, delete=False) as file:
                # zlib gives it a checksum, since damaged bitcode would crash LLVM. Level 0 is quick.
                file.write(zlib.compress(serialize.dumps(stored), 0))
            Path(file.name).replace(path)

    def _to_store(self, result: Any) -> _Stored | None:
        """None if it would not hold in another process."""
        possible = {
            each.library: _Call(place, each.signature, each.fndesc.mangled_name)
            for place, callee in enumerate(self._callees())
            for each in callee.overloads.values()
        }
        linked, code = result.library._linking_libraries, result.library.packed
        if code is None or any(each not in possible for each in linked):  # as when one is passed as a value
            return None
        calls = [possible[each] for each in linked]
        if not all(_can_be_stored(each.signature) for each in (result, *calls)):
            return None
        description = copy.copy(result.fndesc)
        description.typemap = description.calltypes = None
        return _Stored(result.signature, description, code, calls)


def _can_be_stored(signature: Any) -> bool:
    """The type of a function, a module or a generator is an object of this process."""
    names = str(signature).lower()
    return not any(
        kind in names for kind in ("dispatcher", "helper", "function(", "module(", "enum(", "generator")
    )


def _with_symbols(
    code: Packed, symbols: dict[str, str], callees: list[Helper], codegen: Any
) -> Helper | None:
    """None where two callees have changed places, since LLVM then finds a name taken."""
    if all(old == new for old, new in symbols.items()):
        return StoredHelper(codegen, code, callees)
    library = Helper(codegen, "stored")
    library._final_module, library._linking_libraries = llvm.parse_bitcode(code.bitcode), callees
    for function in list(library._final_module.functions):
        if name := symbols.get(function.name):
            function.name = name
            if function.name != name:
                return None
    library._finalized = True
    return library
