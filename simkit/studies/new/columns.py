"""Declares a column of a designer's sheet by what its cells hold."""

import json
import re
import unicodedata
from typing import NamedTuple

from simkit.kit.internal.lookup import normal
from simkit.kit.sheets.cells import TICKS, bare, is_blank, tidy
from simkit.kit.sheets.grids import Unreadable
from simkit.kit.sheets.headers import plain

# Numbers that are printed on a card. Any other column of small numbers may be the copies.
_ON_A_CARD = {
    *(
        "cost",
        "price",
        "value",
        "worth",
        "point",
        "pt",
        "vp",
        "score",
        "prestige",
        "reward",
        "bonus",
        "income",
    ),
    *("power", "might", "strength", "str", "attack", "atk", "damage", "dmg", "defence", "defense", "def"),
    *("armour", "armor", "shield", "health", "hp", "life", "toughness", "speed", "move", "movement", "range"),
    *("initiative", "priority", "rank", "level", "tier", "age", "era", "stage", "player", "size", "weight"),
    *("gold", "silver", "coin", "money", "mana", "energy", "food", "wood", "stone", "influence", "xp"),
    *("action", "draw", "buy", "upkeep"),
}
_TRUTHS = {"yes", "no", "true", "false", *TICKS} - {"1.0", "0.0"}
_MOST_CHOICES = 12
_WHOLE = r"[-+\u2212]?\d{1,6}(?:[.,]0{1,2})?\+?"
_NUMBER = r"[-+\u2212]?(?:\d[\d.,]*|[.,]\d+)(?:[eE][-+]?\d+)?"


class Column(NamedTuple):
    name: str
    declaration: str
    is_whole: bool = False
    enum: str = ""  # the source of its class


def literal(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def is_on_a_card(heading: str) -> bool:
    return any(word.removesuffix("s") in _ON_A_CARD for word in plain(heading).split())


def copies_column() -> Column:
    return Column("copies", 'int = kit.column(1, "cards in the deck", high=999)')


def declared(name: str, heading: str, cells: list[str]) -> Column | None:
    """None for text, such as flavour or the name of a picture.

    Most of the cells decide. The odd ones are then named as faults when the sheet is read.
    """
    help = literal(f"the column {heading}")
    has_errors = any(isinstance(cell, Unreadable) for cell in cells)
    texts = [bare(tidy(cell)) for cell in cells if not isinstance(cell, Unreadable)]
    given = [text for text in texts if not is_blank(text)]
    if not given and not has_errors:
        return None
    ticks = [cell for cell in given if cell.lower() in _TRUTHS]
    numbers = [cell for cell in given if re.fullmatch(f"{_WHOLE}|{_NUMBER}", cell)]
    if ticks and set(numbers) <= {"0", "1"} and not is_on_a_card(heading):
        ticks, numbers = [*ticks, *numbers], []
    if 2 * len(numbers) >= len(given) or (numbers and is_on_a_card(heading)):
        if all(re.fullmatch(_WHOLE, cell) for cell in numbers):
            return Column(name, f"int = kit.column(0, {help}, low=-999_999, high=999_999)", is_whole=True)
        return Column(name, f"float = kit.column(0.0, {help}, low=-1e9)")
    if 2 * len(ticks) > len(given):
        return Column(name, f"bool = kit.column(False, {help})")
    return _category(name, help, given)


def _member(text: str) -> str:
    return normal(text).upper().replace(" ", "_")


def _can_be_a_choice(text: str) -> bool:
    """The name of a member must lead back to the text, as Python keeps that name."""
    kept = unicodedata.normalize("NFKC", _member(text))
    return len(text) < 25 and _member(text).isidentifier() and normal(kept.lower()) == normal(text)


def _category(name: str, help: str, given: list[str]) -> Column | None:
    """A few short words, of which some recur."""
    choices = list(dict.fromkeys(["NONE", *map(_member, given)]))
    if len(choices) - 1 > min(_MOST_CHOICES, len(given) - 1) or not all(map(_can_be_a_choice, given)):
        return None
    kind = f"Card{name.title().replace('_', '')}"
    members = "".join(f"    {choice} = {place}\n" for place, choice in enumerate(choices))
    return Column(
        name, f"{kind} = kit.column({kind}.NONE, {help})", enum=f"class {kind}(IntEnum):\n{members}\n\n"
    )
