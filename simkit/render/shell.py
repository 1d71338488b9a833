"""Commands to copy, quoted for the user's shell."""

import re
import shlex
import sys
from collections.abc import Iterable

_PLAIN_ON_WINDOWS = re.compile(r"[\w=:./\\+-]+")


def quoted(word: str) -> str:
    """Double quotes are the only kind that both cmd and PowerShell know."""
    if sys.platform != "win32":
        return shlex.quote(word)
    if _PLAIN_ON_WINDOWS.fullmatch(word):
        return word
    # A backslash before a quote would hide it.
    escaped = re.sub(r'(\\+)("|$)', r"\1\1\2", word).replace('"', '""')
    return f'"{escaped}"'


def command_line(words: Iterable[str]) -> str:
    return " ".join(map(quoted, words))
