"""Finds the author's own lines behind an error, whether their code was compiled or not."""

import linecache
import traceback
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from simkit.engine import sites
from simkit.engine.build import Build, Mode
from simkit.engine.match import Match
from simkit.kit.moves import MAX_MOVES
from simkit.kit.runtime.host import RulesError

_MOST_CALLERS = 3
_TOO_MANY_OPTIONS = (
    f"a question has more than {MAX_MOVES:,} options, which is the limit; split it into several questions"
)


class Line(NamedTuple):
    file: str
    number: int

    def __str__(self) -> str:
        return f"{Path(self.file).name}:{self.number}"


def lines_behind(error: BaseException, build: Build) -> list[Line]:
    """From the innermost call outwards. Call it on the thread that met the error."""
    trail, sites.TRAIL.sites = sites.TRAIL.sites, []
    if trail and build.mode is not Mode.UNCOMPILED:  # or else it is left from an earlier error
        codes = {sites.number_for(name): each.__code__ for name, each in build.functions().items()}
        reached = [(codes[function], offset) for function, offset in trail if function in codes]
        return [Line(code.co_filename, sites.line_at(offset, code)) for code, offset in reached]
    return lines_in_traceback(error)


def lines_in_traceback(error: BaseException) -> list[Line]:
    frames = reversed(traceback.extract_tb(error.__traceback__))
    return [Line(each.filename, each.lineno or 0) for each in frames if sites.is_an_authors(each.filename)]


def policy_behind(lines: list[Line], match: Match) -> str | None:
    """The name of the policy whose own function the error came through, if any."""
    for policy in (each.policy for each in match.all_policies()):
        player = getattr(policy, "player", policy.choose)
        code = getattr(getattr(player, "choose", player), "__code__", None)
        own_lines = (
            {Line(code.co_filename, number or 0) for _, _, number in code.co_lines()} if code else set()
        )
        if own_lines & set(lines):
            return policy.name
    return None


def fault(error: BaseException, lines: list[Line]) -> str:
    """What went wrong and where, for the end of a message."""
    # The legal moves are a list like any other, and only their room tells them apart.
    if isinstance(error, IndexError) and f"room for {MAX_MOVES} is full" in str(error):
        return _TOO_MANY_OPTIONS + told(lines)
    if isinstance(error, RulesError):
        return f"{error}{told(lines)}"
    return f"{type(error).__name__}: {error}{near_miss(error)}{told(lines)}"


def told(lines: list[Line]) -> str:
    """For the end of a message."""
    if not lines:
        return ""
    first, *callers = dict.fromkeys(lines)
    text = f" at {first}"
    if callers:
        text += f", called from {', '.join(map(str, callers[:_MOST_CALLERS]))}"
    linecache.checkcache(first.file)
    source = linecache.getline(first.file, first.number).strip()
    return f"{text}: {source}" if source else text


def near_miss(error: BaseException) -> str:
    """For the end of a message about a misspelt field: the one that was probably meant."""
    if not isinstance(error, AttributeError) or error.name is None:
        return ""
    near = get_close_matches(error.name, [name for name in dir(error.obj) if not name.startswith("_")], n=1)
    return f" (did you mean {near[0]!r}?)" if near else ""
