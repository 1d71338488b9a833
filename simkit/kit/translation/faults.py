"""Tells an author all that is wrong with a game, in one message."""

import linecache
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

NOT_DEFINED = "is not defined."
_MOST_TOLD = 40


class FlowError(TypeError):
    """A game or a policy that simkit cannot take. The message has every fault."""


class LineFault(NamedTuple):
    file: str
    line: int
    reason: str  # with what to write


def refusal_of(in_lines: Sequence[LineFault], others: Sequence[str] = ()) -> FlowError:
    reasons: dict[tuple[str, int], list[str]] = {}
    for file, line, reason in sorted(set(in_lines)):
        reasons.setdefault((file, line), []).append(reason)
    told = list(others)
    for (file, line), each in reasons.items():
        told.append("\n".join([f"{Path(file).name}:{line}: {linecache.getline(file, line).strip()}", *each]))
    if len(told) == 1:
        return FlowError(told[0])
    rest = [f"There are {len(told) - _MOST_TOLD} more."] if len(told) > _MOST_TOLD else []
    return FlowError("\n\n".join([f"there are {len(told)} things to change.", *told[:_MOST_TOLD], *rest]))
