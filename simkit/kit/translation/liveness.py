"""Which locals a function will still read. Only those are kept in the state, and the rest are zero there.

A search tells positions apart by their bytes, so a value that is left over would split equal ones.
"""

from collections.abc import Sequence

from simkit.kit.translation.code import (
    Ask,
    Assign,
    Call,
    Do,
    End,
    Exit,
    For,
    Group,
    If,
    Labelled,
    Raise,
    Return,
    Seal,
    Statement,
    While,
)
from simkit.kit.translation.values import names_in

Live = frozenset[str]
_NOTHING: Live = frozenset()


def expressions_of(statement: Statement) -> Sequence[str]:
    """Its own, and not those of the statements within it."""
    match statement:
        case Assign(_, values) | Return(values) | Call(_, _, values) | Ask(_, values):
            return values
        case Do(code) | If(code) | While(_, code) | For(_, _, code):
            return [code]
        case Seal(sealed, choice, or_else):
            return [sealed, choice, or_else]
        case Raise(code):
            return [code.partition("(")[0]]
    return []


def read_by(statement: Statement) -> Live:
    """The names of helpers too."""
    if statement.read is None:
        statement.read = frozenset(names_in(" ".join(expressions_of(statement))))
    return statement.read


def live_on_entry(statements: Sequence[Statement]) -> Live:
    """It also fills in `live_after`, throughout."""
    return _live_before(statements, _NOTHING, {}, True)


def _live_before(
    statements: Sequence[Statement], live: Live, at_labels: dict[Labelled, Live], notes: bool
) -> Live:
    for statement in reversed(statements):
        if isinstance(statement, Assign | Call):
            live = live.difference(statement.targets)
        elif isinstance(statement, Ask):
            live = live - {statement.target} | live_on_entry(statement.listing)
        elif isinstance(statement, Return | Raise | End):
            live = _NOTHING
        elif isinstance(statement, Exit):
            live = at_labels[statement.label]
        elif isinstance(statement, If):
            live = _live_before(statement.then, live, at_labels, notes) | _live_before(
                statement.otherwise, live, at_labels, notes
            )
        elif isinstance(statement, While | For):
            live = _live_before_loop(statement, live, at_labels, notes)
        elif isinstance(statement, Group):
            if isinstance(statement, Labelled):
                at_labels[statement] = live
            live = _live_before(statement.body, live, at_labels, notes)
        if notes:
            statement.live_after = live
        live |= read_by(statement)
    return live


def _live_before_loop(loop: While | For, after: Live, at_labels: dict[Labelled, Live], notes: bool) -> Live:
    """One pass finds it: what a later lap reads without setting it, the first may too."""
    leaving = _NOTHING if isinstance(loop, While) and loop.test == "True" else after
    tested = read_by(loop) if isinstance(loop, While) else _NOTHING
    lap = _live_before(loop.body, _NOTHING, at_labels, False)
    head = leaving | tested | (lap - {loop.target} if isinstance(loop, For) else lap)
    if notes:
        _live_before(loop.body, head, at_labels, True)
    return head
