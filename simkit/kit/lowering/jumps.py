"""Rewrites labels and exits as `if`, `break` and `continue`, with a flag where those cannot reach."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from simkit.kit.translation.code import (
    Assign,
    Do,
    Exit,
    For,
    Group,
    If,
    Labelled,
    Statement,
    While,
    walk,
)


@dataclass(eq=False)
class _Loop:
    """One of Python's."""

    breaks: frozenset[object]  # the labels that `break` leads to
    continues: set[object] = field(default_factory=set)
    escapes: dict[Labelled, None] = field(default_factory=dict)  # those that lie further out


class _NeedsALoop(Exception):
    """An exit can reach its label only as a `break`, so a loop of one lap must go round the label's
    statements.
    """


def without_labels(statements: Sequence[Statement]) -> list[Statement]:
    return _Rewriter(statements).rewrite(statements, frozenset(), None)


class _Rewriter:
    def __init__(self, statements: Sequence[Statement]) -> None:
        labels = dict.fromkeys(each.label for each in walk(statements) if isinstance(each, Exit))
        self._flags = {label: f"_left_{number}" for number, label in enumerate(labels)}
        self._in_loops: set[Labelled] = set()
        self._loop_around: dict[Labelled, _Loop | None] = {}

    def _flattened(self, statements: Sequence[Statement]) -> Iterator[Statement]:
        for each in statements:
            if type(each) is Group or (isinstance(each, Labelled) and each not in self._flags):
                yield from self._flattened(each.body)
            else:
                yield each

    def rewrite(
        self, statements: Sequence[Statement], ahead: frozenset[object], loop: _Loop | None
    ) -> list[Statement]:
        """`ahead` holds the labels that are reached by running off the end of these statements."""
        written: list[Statement] = []
        rest = list(self._flattened(statements))
        while rest:
            statement = rest.pop(0)
            if isinstance(statement, If) and rest:
                statement, rest = self._with_the_rest_inside(statement, rest, ahead)
            after = frozenset() if rest else ahead
            if isinstance(statement, If):
                then, otherwise = (self.rewrite(each, after, loop) for each in statement.inner)
                written.append(If(statement.test, then, otherwise, line=statement.line))
            elif isinstance(statement, Exit):
                return [*written, *self._exit(statement, ahead, loop)]
            elif (
                isinstance(statement, Labelled)
                and (plain := self._without_a_loop(statement, after, loop)) is not None
            ):
                written += plain
            elif isinstance(statement, Group):
                inner, rewritten = self._loop(statement, after)
                written += [
                    *(Assign([self._flags[each]], ["False"], line=statement.line) for each in inner.escapes),
                    rewritten,
                ]
                line = statement.line
                rest = [
                    *(If(self._flags[each], [Exit(each, line=line)], line=line) for each in inner.escapes),
                    *rest,
                ]
            else:
                written.append(statement)
        return written

    def _with_the_rest_inside(
        self, branch: If, rest: list[Statement], ahead: frozenset[object]
    ) -> tuple[If, list[Statement]]:
        """Where one way leaves for the end, what follows belongs to the other way."""
        for leaving, is_then in ((branch.then, True), (branch.otherwise, False)):
            last = [*self._flattened(leaving)][-1:]
            if last and isinstance(last[0], Exit) and last[0].label in ahead:
                if is_then:
                    return replace(branch, otherwise=[*branch.otherwise, *rest]), []
                return replace(branch, then=[*branch.then, *rest]), []
        return branch, rest

    def _without_a_loop(
        self, label: Labelled, after: frozenset[object], loop: _Loop | None
    ) -> list[Statement] | None:
        if label in self._in_loops:
            return None
        self._loop_around[label] = loop
        if loop and loop in after:
            loop.continues.add(label)
        try:
            return self.rewrite(label.body, after | {label}, loop)
        except _NeedsALoop as need:
            if need.args[0] is not label:
                raise
        self._in_loops.add(label)
        return None

    def _loop(self, statement: Group, after: frozenset[object]) -> tuple[_Loop, Statement]:
        if isinstance(statement, Labelled):
            loop = _Loop(after | {statement})
            body = self.rewrite(statement.body, loop.breaks, loop)
            return loop, While([*body, Do("break", line=statement.line)], line=statement.line)
        assert isinstance(statement, While | For)
        loop = _Loop(after)
        return loop, replace(statement, body=self.rewrite(statement.body, frozenset({loop}), loop))

    def _exit(self, exit: Exit, ahead: frozenset[object], loop: _Loop | None) -> list[Statement]:
        label, line = exit.label, exit.line
        if label in ahead:
            return []
        if loop and label in loop.continues:
            return [Do("continue", line=line)]
        if loop and label in loop.breaks:
            return [Do("break", line=line)]
        if label not in self._in_loops and self._loop_around[label] is loop:
            raise _NeedsALoop(label)
        assert loop
        loop.escapes[label] = None
        return [Assign([self._flags[label]], ["True"], line=line), Do("break", line=line)]
