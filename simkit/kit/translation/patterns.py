"""Translates `match`."""

import ast

from simkit.kit.translation import comparisons, sequences
from simkit.kit.translation.body import Body
from simkit.kit.translation.classes import author_class
from simkit.kit.translation.code import Labelled
from simkit.kit.translation.constants import value_of
from simkit.kit.translation.types import UNKNOWN, Fault, Maybe, Static, is_zone
from simkit.kit.translation.values import SOMETHING, Value, split


def match(body: Body, node: ast.Match) -> None:
    subject = body.copied(body.stored(body.value(node.subject)))
    with body.labelled() as done:
        for case in node.cases:
            if not body.is_reachable:
                break
            with body.labelled() as failed:
                with body.at(case.pattern):
                    _Matcher(body, failed).require(case.pattern, subject)
                if case.guard:
                    body.branch(case.guard, lambda: None, lambda: body.leave(failed))
                body.run(case.body)
                body.leave(done)


class _Matcher:
    """Writes tests that leave for a label when a pattern fails."""

    def __init__(self, body: Body, failed: Labelled) -> None:
        self.body, self.failed = body, failed

    def _unless(self, test: str) -> None:
        self.body.choose(test, lambda: None, lambda: self.body.leave(self.failed))

    def _bind(self, name: str | None, value: Value) -> None:
        if name:
            self.body.assign_to(ast.Name(name, ast.Store()), value)

    def require(self, pattern: ast.pattern, subject: Value) -> None:
        body = self.body
        match pattern:
            case ast.MatchValue(wanted):
                self._unless(comparisons.equal(body, subject, body.value(wanted)))
            case ast.MatchSingleton(wanted):
                self._unless(comparisons.compare(body, ast.Is(), subject, value_of(body, wanted)))
            case ast.MatchAs(inner, name):
                if inner:
                    self.require(inner, subject)
                self._bind(name, subject)
            case ast.MatchOr(alternatives):
                with body.labelled() as matched:
                    for alternative in alternatives[:-1]:
                        with body.labelled() as failed:
                            _Matcher(body, failed).require(alternative, subject)
                            body.leave(matched)
                    self.require(alternatives[-1], subject)
            case ast.MatchSequence(parts):
                self._sequence(parts, self._present(subject))
            case ast.MatchClass():
                self._instance(pattern, self._present(subject))
            case _:
                raise Fault("`match` cannot take a dict's pattern here. Test the keys with `in`.")

    def _present(self, subject: Value) -> Value:
        if not isinstance(subject.type, Maybe):
            return subject
        self._unless(subject.parts[-1])
        return split(subject)[0]

    def _sequence(self, parts: list[ast.pattern], subject: Value) -> None:
        body = self.body
        stars = [place for place, part in enumerate(parts) if isinstance(part, ast.MatchStar)]
        if subject.type is UNKNOWN:
            self._unless(sequences.UNKNOWN_TEST)
        elif sequences.is_sequence(subject.type) or is_zone(subject.type):
            length, wanted = sequences.length_of(body, subject), value_of(body, len(parts) - len(stars))
            self._unless(comparisons.compare(body, ast.GtE() if stars else ast.Eq(), length, wanted))
        else:
            self._unless("False")
        if not body.is_reachable:
            return
        items = (
            sequences.unpack_with_star(body, subject, len(parts), *stars)
            if stars
            else sequences.unpack(body, subject, len(parts))
        )
        for part, item in zip(parts, items, strict=True):
            if isinstance(part, ast.MatchStar):
                self._bind(part.name, item)
            else:
                self.require(part, body.held(item))

    def _instance(self, pattern: ast.MatchClass, subject: Value) -> None:
        body, wanted = self.body, self.body.value(pattern.cls).type
        made_by = author_class(subject.type)
        if UNKNOWN in (subject.type, wanted):
            self._unless(sequences.UNKNOWN_TEST)
            for part in (*pattern.patterns, *pattern.kwd_patterns):
                self.require(part, SOMETHING)
            return
        if not isinstance(wanted, Static) or not hasattr(wanted.thing, "_fields"):
            raise Fault("A pattern can name the class of a record or of a named tuple, and no other.")
        self._unless(str(made_by is not None and issubclass(made_by, wanted.thing)))
        names = [*list(wanted.thing._fields)[: len(pattern.patterns)], *pattern.kwd_attrs]
        for name, part in zip(names, (*pattern.patterns, *pattern.kwd_patterns), strict=False):
            if body.is_reachable:
                self.require(part, body.held(body.attribute(subject, name)))
