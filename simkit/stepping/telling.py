"""Moves and events, in the words that they declare."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal, TypedDict

from simkit.engine.ruleset import Ruleset
from simkit.engine.simulator import Entry
from simkit.kit import NONE, Game, amount_of, item_of, kind_of, other_of
from simkit.kit.context import MOVE, STANDING
from simkit.kit.kinds import Kind, Names
from simkit.render.words import capitalised, listed


class StepRow(TypedDict):
    turn: int  # 0 for the set-up
    seat: int | None  # from 1; None for an event that names nobody
    type: Literal["move", "event"]
    kind: str
    text: str
    item: int | None  # these two are None where one line tells several events
    amount: int | None
    score: int | None  # the seat's, just before the latest move
    legal_moves: int | None  # None for an event


@dataclass(frozen=True)
class _Number:
    """In a kind's text, `{amount:card}` gives "1 card" or "2 cards"."""

    value: int

    def __format__(self, noun: str) -> str:
        if not noun:
            return str(self.value)
        return f"1 {noun}" if self.value == 1 else f"{self.value} {noun}s"


@dataclass(frozen=True)
class _Step:
    turn: int
    seat: int
    is_move: bool
    kind: Kind
    text: str  # the kind's, or the one that some seats read instead
    item: int
    amount: int
    score: int | None = None
    legal_moves: int | None = None
    other: int = NONE

    def shares_a_line_with(self, other: "_Step") -> bool:
        is_a_list = any(slot in self.text for slot in ("{items}", "{names}", "{count"))
        is_alike = self.kind is other.kind and self.text == other.text
        return is_a_list and is_alike and (self.turn, self.seat) == (other.turn, other.seat)


def kind_of_entry(entry: Entry, game: Game) -> Kind:
    return game.actions._all[kind_of(entry.amount)] if entry.event == MOVE else game.events._all[entry.event]


def tell(entries: Sequence[Entry], ruleset: Ruleset, texts: Sequence[str] = ()) -> list[StepRow]:
    """A row for each move, and for each event that has words. `texts` has other words for each entry."""
    lines: list[list[_Step]] = []
    scores: dict[int, int] = {}
    for number, entry in enumerate(entries):
        if entry.event == STANDING:
            scores[entry.seat] = entry.amount
            continue
        if entry.event == MOVE and entry.amount == NONE:
            continue  # a question that had nothing to choose from
        if texts and not texts[number]:
            continue  # or it would show, by parting two lines that belong together
        step = _decode(entry, ruleset, scores.get(entry.seat))
        if texts:
            step = replace(step, text=texts[number])
        if lines and step.shares_a_line_with(lines[-1][0]):
            lines[-1].append(step)
        else:
            lines.append([step])
    rows: list[StepRow] = []
    for steps in lines:
        first, text = steps[0], _sentence(steps, ruleset)
        if text or first.is_move:
            rows.append(
                {
                    "turn": first.turn,
                    "seat": first.seat + 1 if "{seat}" in first.kind.text or first.is_move else None,
                    "type": "move" if first.is_move else "event",
                    "kind": first.kind.name,
                    "text": text,
                    "item": first.item if len(steps) == 1 else None,
                    "amount": first.amount if len(steps) == 1 else None,
                    "score": first.score,
                    "legal_moves": first.legal_moves,
                }
            )
    return rows


def _decode(entry: Entry, ruleset: Ruleset, score: int | None = None) -> _Step:
    kind = kind_of_entry(entry, ruleset.game)
    if entry.event != MOVE:
        return _Step(entry.turn, entry.seat, False, kind, kind.text, entry.item, entry.amount, score)
    move = entry.amount
    item, amount, other = item_of(move), amount_of(move), other_of(move)
    return _Step(entry.turn, entry.seat, True, kind, kind.text, item, amount, score, entry.item, other)


def _named(number: int, source: Names | None, ruleset: Ruleset) -> str | _Number:
    names = ruleset.names(source) if source else ()
    return names[number] if 0 <= number < len(names) else _Number(number)


def _sentence(steps: Sequence[_Step], ruleset: Ruleset) -> str:
    text = _words(steps, ruleset, steps[0].text)
    return f"{capitalised(text)}." if text else ""


def _words(steps: Sequence[_Step], ruleset: Ruleset, text: str) -> str:
    named = partial(_named, ruleset=ruleset)
    first, kind = steps[0], steps[0].kind
    return text.format(
        seat="somebody" if first.seat == NONE else named(first.seat, "seat"),
        count=_Number(len(steps)),
        item=named(first.item, kind.item),
        amount=named(first.amount, kind.amount),
        other=named(first.other, kind.other),
        names=listed([f"{named(step.item, kind.item)}" for step in steps]),
        items=listed([f"{step.amount} {named(step.item, kind.item)}" for step in steps if step.amount])
        or "nothing",
    )


def move_in_words(move: int, ruleset: Ruleset) -> str:
    """Its line in a replay without the seat, or else its name. Different moves get different words."""
    step = _decode(Entry(0, MOVE, 0, 0, move), ruleset)
    kind, text = step.kind, step.kind.text
    words = _words([step], ruleset, text.replace("{seat}", "")) or kind.name.replace("_", " ")
    if "{item" not in text and "{names}" not in text and (kind.item or step.item):
        words += f" {_named(step.item, kind.item, ruleset)}"
    if "{amount" not in text and (kind.amount or step.amount):
        words += f" ({_named(step.amount, kind.amount, ruleset)})"
    if "{other" not in text and step.other != NONE:
        words += f" ({_named(step.other, kind.other, ruleset)})"
    return " ".join(words.split())
