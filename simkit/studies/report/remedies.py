"""What to change about a finding, and the command that finds by how much."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from math import ceil
from typing import NamedTuple, TypeAlias

from simkit.engine.match import Match
from simkit.inputs.cards import cards_of
from simkit.kit.tables import tables_of
from simkit.studies.common import phrases
from simkit.studies.common.summary import match_summary

_STEPS = 4  # that a suggested search goes from the present value
_MOST_CANDIDATES = 700
_NOT_A_STRENGTH = ("copies", "pile", "start")


class Remedy(NamedTuple):
    text: str
    command: str | None = None


Prescription: TypeAlias = Callable[[Match], Remedy]


def advice(text: str, command: str | None = None) -> Prescription:
    return lambda match: Remedy(text, command)


def with_command(text: str, name: str, *flags: str) -> Prescription:
    return lambda match: Remedy(text, _command(match, name, flags))


def _command(
    match: Match, name: str, flags: Sequence[str], policy: str | None = None, players: int | None = None
) -> str:
    summary = match_summary(name, match)
    summary["lineup"], summary["players"] = [policy or summary["lineup"][0]], players or match.players
    return phrases.command(summary, name, *flags)


def for_seats(players: int, behind: Sequence[int]) -> Prescription:
    """`behind` are the seats that win too little, counted from 1."""

    def prescribe(match: Match) -> Remedy:
        ruleset = replace(match.ruleset, players=players)
        knobs = [knob for knob in ruleset.knobs.values() if knob.per_seat and type(knob.default) is int]
        if not knobs:
            return Remedy(
                "Give the seats that are behind a head start, or even out the turns."
                " Once that is a setting with"
                ' `per="seat"`, `simkit tune --goal fair-seats` finds its size.'
            )
        flags, candidates = [], 1
        for knob in knobs:
            is_behind = any(knob.key.endswith(f".seat{seat}") for seat in behind)
            if is_behind and candidates * (_STEPS + 1) <= _MOST_CANDIDATES:
                now = int(ruleset.values[knob.key])
                setting = knob.key.rpartition(".")[0]
                most = max(int(ruleset.values[f"{setting}.seat{seat + 1}"]) for seat in range(players))
                step = max(1, ceil((most - now) / _STEPS))  # so that it reaches what another seat has
                values = f"{now}..{int(min(now + step * _STEPS, knob.high))}"
                flags += ["--vary", f"{knob.key}={values}" + (f":{step}" if step > 1 else "")]
                candidates *= _STEPS + 1
        command = _command(match, "tune", [*flags, "--goal", "fair-seats"], players=players)
        return Remedy(
            "Give the seats that are behind a head start. This looks for the smallest that works:", command
        )

    return prescribe


def for_card(name: str, is_too_good: bool, goal: str, policy: str | None = None) -> Prescription:
    """`goal` is a condition on one of the card's metrics, such as `take_rate=10%..60%`."""

    def prescribe(match: Match) -> Remedy:
        text = f"Make {name} {'dearer or weaker' if is_too_good else 'cheaper or stronger'}."
        values = _values_to_try(match, name, is_too_good)
        if values is None:
            return Remedy(text)
        command = _command(match, "tune", ["--vary", values, "--goal", f"cards.{name}.{goal}"], policy)
        return Remedy(f"{text} This looks for the smallest change that makes it a real choice:", command)

    return prescribe


def _values_to_try(match: Match, name: str, is_too_good: bool) -> str | None:
    """Of its price, or else of the first number that it has."""
    (card,) = (each for each in cards_of(match) if each.name == name)
    table = tables_of(match.game.rules).get(card.deck.cards) if isinstance(card.deck.cards, str) else None
    if table is None:
        return None
    row = match.ruleset.rows(table.name)[card.row]
    numbers = [column for column in table.knobs if type(row[column]) is int and column not in _NOT_A_STRENGTH]
    prices = [column for column in numbers if re.search("cost|price", column)]
    column = next(iter(prices or [each for each in numbers if row[each]]), None)
    if column is None:
        return None
    now, knob = int(row[column]), table.knobs[column]
    if is_too_good == bool(prices):
        low, high = now, int(min(now + max(2 * _STEPS, abs(now)), knob.high))
    else:
        low, high = int(max(min(0, 2 * now), knob.low)), now
    step = max(1, (high - low) // (2 * _STEPS))
    if low == high:
        return None
    return f"{table.name}.{row['name']}.{column}={low}..{high}" + (f":{step}" if step > 1 else "")
