"""Tells a game's trace in the words that its moves and events declare."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from simkit.engine.simulator import Entry
from simkit.kit import amount_of, item_of, kind_of
from simkit.kit.context import MOVE
from simkit.kit.kinds import Kind, Names
from simkit.kit.ruleset import Ruleset
from simkit.render import words
from simkit.render.page import Line, Page, Table
from simkit.render.words import Summary, counted, short


@dataclass(frozen=True)
class _Number:
    value: int

    def __format__(self, noun: str) -> str:
        return f"{self.value} {noun}{'s' * (self.value != 1)}" if noun else str(self.value)


@dataclass(frozen=True)
class _Step:
    turn: int
    seat: int
    is_move: bool
    kind: Kind
    item: int
    amount: int


def _decode(entry: Entry, ruleset: Ruleset) -> _Step:
    if entry.event != MOVE:
        return _Step(
            entry.turn, entry.seat, False, ruleset.game.events._all[entry.event], entry.item, entry.amount
        )
    move = entry.amount
    return _Step(
        entry.turn, entry.seat, True, ruleset.game.actions._all[kind_of(move)], item_of(move), amount_of(move)
    )


def tell(entries: Sequence[Entry], ruleset: Ruleset) -> list[dict[str, Any]]:
    """A row for each move, and for each event that has words."""

    def named(number: int, source: Names | None) -> str | _Number:
        names = ruleset.names(source) if source else ()
        return names[number] if 0 <= number < len(names) else _Number(number)

    def line_of(numbered: tuple[int, _Step]) -> Any:
        place, step = numbered
        is_list = "{items}" in step.kind.text or "{names}" in step.kind.text
        return (step.turn, step.seat, step.is_move, step.kind.name) if is_list else place

    rows = []
    for _, group in groupby(enumerate(_decode(entry, ruleset) for entry in entries), line_of):
        steps = [step for _, step in group]
        first, kind = steps[0], steps[0].kind
        items = [f"{step.amount} {named(step.item, kind.item)}" for step in steps if step.amount]
        text = kind.text.format(
            seat=named(first.seat, "seat"),
            item=named(first.item, kind.item),
            amount=named(first.amount, kind.amount),
            names=words.listed([f"{named(step.item, kind.item)}" for step in steps]),
            items=words.listed(items) or "nothing",
        )
        if text or first.is_move:
            rows.append(
                {
                    "turn": first.turn,
                    "seat": first.seat + 1 if "{seat}" in kind.text or first.is_move else None,
                    "type": "move" if first.is_move else "event",
                    "kind": kind.name,
                    "text": f"{text[0].upper()}{text[1:]}." if text else "",
                }
            )
    return rows


def replay_page(summary: Summary) -> Page:
    title = f"{summary['title']}: game {summary['index']} of seed {summary['seed']}"
    page: Page = [Line(f"{title}, {counted(summary['players'], 'players')}", "strong")]
    if words.changes(summary):
        page.append(Line(f"Settings: {', '.join(words.changes(summary))}"))
    page += [*words.stand_in_warning(summary), *words.file_notes(summary)]
    page += [Line(), Line(lines_of(summary), verbatim=True), Line()]
    if summary["final_position"]:
        page += [Line(summary["final_position"], verbatim=True), Line()]
    return [
        *page,
        final_scores(summary),
        Line(),
        Line(ending(summary), "strong"),
        *words.assumptions(summary),
    ]


def lines_of(summary: Summary) -> str:
    lines, unit = [], summary["unit"].removesuffix("s").capitalize()
    width = max(len("Set-up"), len(f"{unit} {summary['length']}")) + 2
    for turn, steps in groupby(
        (step for step in summary["steps"] if step["text"]), lambda step: step["turn"]
    ):
        label = f"{unit} {turn}" if turn else "Set-up"
        lines += [f"{'' if place else label:<{width}}{step['text']}" for place, step in enumerate(steps)]
    return "\n".join(lines)


def final_scores(summary: Summary) -> Table:
    rows = [
        [
            str(seat["seat"]) + f" ({seat.get('role')})" * ("role" in seat),
            short(seat["policy"]),
            str(seat["score"]),
        ]
        for seat in summary["seats"]
    ]
    unit = summary["score_unit"]
    return Table(["Seat", "Policy", f">{unit[:1].upper()}{unit[1:]}"], rows)


def ending(summary: Summary) -> str:
    after = f"after {counted(summary['length'], summary['unit'])}"
    winners = [seat for seat in summary["seats"] if seat["won"]]
    if not winners:
        return (
            f"The game is cut off {after}." if summary["outcome"] == "truncated" else f"Nobody wins, {after}."
        )
    tied = any(seat["score"] == winners[0]["score"] and not seat["won"] for seat in summary["seats"])
    names = words.listed([str(seat["seat"]) for seat in winners])
    who = f"Seat {names} wins" if len(winners) == 1 else f"Seats {names} share the win"
    return f"{who} {after}{', ahead of a seat with the same score' * tied}."
