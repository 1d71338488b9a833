"""Cuts one of Numba's errors down to the author's file and line.

kit/translation/ has already refused all that it knows of.
"""

import linecache
import re
from pathlib import Path

from simkit.engine.sites import is_an_authors

_PLACE = re.compile(r'File "([^"]+)", line (\d+)|\b(?:at|from) (\S[^\n()]*?\.py) \((\d+)\)')
_ADVICE = (
    "Numba cannot compile this. If the function was typed at a prompt, move it to a file or a notebook, where"
    " simkit can read it. Otherwise it is a fault of simkit's; try another way of writing the line."
)


def explain_compile_error(error: Exception) -> str:
    text = re.sub(r"\x1b\[[0-9;]*m", "", str(error))
    # The innermost function is named first.
    for found in _PLACE.finditer(text):
        file, line = Path(found[1] or found[3]), int(found[2] or found[4])
        if is_an_authors(str(file)):
            linecache.checkcache(str(file))
            return f"{file.name}:{line}: {linecache.getline(str(file), line).strip()}\n{_ADVICE}"
    return _ADVICE
