"""Parameters that name cards. They stay names until a game is set up, so a new row moves no policy."""

from collections.abc import Mapping, Sequence
from typing import Any

from simkit.engine.ruleset import Ruleset
from simkit.errors import InputError
from simkit.kit.internal.lookup import lookup, normal
from simkit.kit.moves import NONE
from simkit.kit.policy import Me, Policy, parameters_of
from simkit.kit.settings import MAX_NAMED, Knob

NO_CARD = "none"
_PUNCTUATION = set(",()#/")  # a name with one of these would not read back, so it is written by its number


def read_cards(knob: Knob, text: str, ruleset: Ruleset, where: str) -> list[int]:
    assert knob.holds is not None
    names = ruleset.names(knob.holds)
    if normal(text) in ("", NO_CARD) and normal(text) not in map(normal, names):
        return []
    is_one_name = not knob.is_a_list or normal(text) in map(normal, names)
    parts = [text] if is_one_name else text.split("/")
    if len(parts) > MAX_NAMED:
        raise InputError(f"{where} names {len(parts)} cards, and the limit is {MAX_NAMED}")
    numbered = {f"#{place}": name for place, name in enumerate(names, 1)}
    return [
        names.index(numbered.get(part.strip()) or lookup(f"card for {where}:", part.strip(), names))
        for part in parts
    ]


def write_cards(knob: Knob, cards: Sequence[int], ruleset: Ruleset) -> str:
    assert knob.holds is not None
    names = ruleset.names(knob.holds)
    if not cards:
        return "" if NO_CARD in map(normal, names) else NO_CARD
    return "/".join(f"#{card + 1}" if set(names[card]) & _PUNCTUATION else names[card] for card in cards)


def cards_named(policy: Policy, values: Mapping[str, Any], ruleset: Ruleset) -> dict[str, list[int]]:
    """The rows that each such parameter means under these rules."""
    return {
        key: read_cards(knob, values.get(key, knob.default), ruleset, f"the parameter {policy.name}:{key}")
        for key, knob in parameters_of(policy).items()
        if knob.holds is not None
    }


def fill_cards(me: Me, policy: Policy, values: Mapping[str, Any], ruleset: Ruleset) -> None:
    for key, cards in cards_named(policy, values, ruleset).items():
        if parameters_of(policy)[key].is_a_list:
            for card in cards:
                getattr(me, key).append(card)
        else:
            setattr(me, key, cards[0] if cards else NONE)
