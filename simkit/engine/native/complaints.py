"""Cuts one of Numba's errors down to the author's file, line and a hint."""

import linecache
import re
from pathlib import Path

from simkit.engine.sites import is_an_authors

_PLACE = re.compile(r'File "([^"]+)", line (\d+)|\b(?:at|from) (\S[^\n()]*?\.py) \((\d+)\)')
_SUPPORTED = "Compiled code can use numbers, tuples, records and plain functions; see docs/authoring.md."
_HINTS = (
    (r"IMPORT_NAME", "Compiled code cannot import. Move this line to the top of the file."),
    (r"Unknown attribute '(\w+)' of type (?:List|Array)", "An Array or List has no method {0!r}."),
    (r"Unknown attribute '(\w+)' of type (?:Module|<module)", "There is no {0!r} there. Check its spelling."),
    (
        r"(?:Unknown attribute '(\w+)' of type|Cannot resolve setattr: \([^)]*\)\.(\w+))",
        "There is no field {0!r}.",
    ),
    (r"name '(\w+)' is not defined", "{0!r} is not defined."),
    (r"Untyped global name '(\w+)'", "{0!r} cannot be used here. " + _SUPPORTED),
    (r"(?:Cannot|Can't) unify ([^\n]*)", "A variable or a result must keep one type on every path: {0}"),
    (r"No conversion from (?:none|Optional)", "It must return a whole number on every path."),
    (
        r"[Gg]enerator|yield|closure",
        "Put a generator expression in square brackets, as in `sum([...])`, or write it as a loop. "
        "Move an inner function to the top of the file.",
    ),
    (
        r"getitem\(Tuple\(",
        "The items of a tuple must all have one type and length. For a map of neighbours, use a set "
        "for each place; see docs/authoring.md.",
    ),
    (
        r"(missing a required argument[^\n]*|too many positional arguments)",
        "A call has the wrong arguments: {0}.",
    ),
    (r">>> ([^\n]*)", "Compiled code cannot do {0}. " + _SUPPORTED),
)


def explain_compile_error(error: Exception) -> str:
    text = re.sub(r"\x1b\[[0-9;]*m", "", str(error))
    hint = _SUPPORTED
    for pattern, words in _HINTS:
        if found := re.search(pattern, text):
            hint = words.format(*(re.sub(r"_[0-9a-f]{12}\b", "", each) for each in found.groups() if each))
            break
    # The innermost function is named first.
    for found in _PLACE.finditer(text):
        file, line = Path(found[1] or found[3]), int(found[2] or found[4])
        if is_an_authors(str(file)):
            linecache.checkcache(str(file))
            if unknown := re.search(r"name '(\w+)' is not defined", text):  # Numba names only the caller
                lines = enumerate(linecache.getlines(str(file)), 1)
                line = next((number for number, each in lines if re.search(rf"\b{unknown[1]}\b", each)), line)
            return f"{file.name}:{line}: {linecache.getline(str(file), line).strip()}\n{hint}"
    return hint
