"""Matches a name as a user wrote it."""

import re
import unicodedata
from functools import lru_cache
from typing import Any

from simkit.errors import unknown


@lru_cache(2**14)
def normal(name: str) -> str:
    """The form in which names are compared: case is ignored, and `_` or `-` is a space."""
    return " ".join(re.sub(r"[_-]", " ", unicodedata.normalize("NFC", name)).casefold().split())


def lookup(what: str, name: Any, known: Any) -> str:
    """The one of the `known` names that the user means."""
    options = {normal(option): option for option in known}
    if normal(str(name)) not in options:
        raise unknown(what, str(name), known)
    return str(options[normal(str(name))])
