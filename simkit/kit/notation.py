"""The effect notation: phrases from a game's vocabulary, joined by `;`, `and` or `or`.

    pay 2 silver for 1 gold; draw 1 card

Case, spacing and a plural s do not matter. `or` starts another option; the others add to the current one.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache, lru_cache

from simkit.errors import InputError, unknown
from simkit.kit.kinds import Kind, Kinds, Names
from simkit.kit.records import Record

MAX_AMOUNT = 99
MAX_TEXT = 1000
_SLOT = re.compile(r"\{(amount|other_amount|item|other)\}")
_JOIN = r"(?P<join>\s*;\s*(?:or\s+)?|\s+(?:and|or)\s+|\s*$)"
Namer = Callable[[Names], tuple[str, ...]]


class Effect(Record):
    """One phrase of a cell. Slots that the phrase lacks are 0."""

    verb: int
    option: int  # 0, and one more after each `or`
    amount: int
    item: int
    other_amount: int
    other: int


def phrase(text: str, *, item: Names | None = None, other: Names | None = None) -> Kind:
    """Declare a phrase of a vocabulary of effects, in a subclass of Kinds.

    Args:
        text: Its words. {amount} and {other_amount} stand for numbers, and {item} and {other} for names.
            {other_amount} is at least 1, unless a + or - stands just before it.
        item: The names that {item} may be: an enum, a tuple of names, or the name of a table.
        other: Likewise for {other}.
    """
    declared = Kind()
    declared.text, declared.item, declared.other, declared.amount = text, item, other, None
    return declared


@dataclass(frozen=True)
class Clause:
    fields: dict[str, int]  # those of an Effect
    numbers: tuple[tuple[int, int], ...]  # where each number stands in the text


def spelling(verb: Kind) -> str:
    """A phrase as the manual shows it."""
    return _SLOT.sub(lambda slot: "N" if "amount" in slot[1] else "NAME", verb.text)


def _words(text: str) -> str:
    stems = (re.escape(word.removesuffix("s")) + "s?" for word in re.split(r"[\s_-]+", text.strip().lower()))
    if text.strip() == "-":  # a sign, and not a gap between words
        return "[-\u2212]"
    return r"[\s_-]+".join(stems).replace("'", "['\u2019]")


@cache
def _pattern(text: str, items: tuple[str, ...] | None, others: tuple[str, ...] | None) -> re.Pattern[str]:
    """Names that are None match any words, which is how a wrong name is found."""
    pattern = ""
    for place, piece in enumerate(_SLOT.split(text.strip())):
        names = items if piece == "item" else others
        if place % 2 == 0:
            pattern += _between_slots(
                piece, is_first=place == 0, is_last=place == 2 * len(_SLOT.findall(text))
            )
        elif "amount" in piece:
            pattern += rf"\+?(?P<{piece}>[0-9]+)"
        else:
            # The longest first, since a name may contain "and", or start with another name.
            known = "|".join(map(_words, sorted(names or (), key=len, reverse=True)))
            pattern += f"(?P<{piece}>{'[^;]+?' if names is None else known or '(?!)'})"
    return re.compile(pattern + _JOIN, re.IGNORECASE)


def _between_slots(words: str, is_first: bool, is_last: bool) -> str:
    """Where the phrase has no space beside a slot, as in "+{amount}" or "{amount}x", a cell needs none."""
    before = r"\s+" if words[:1].isspace() else r"\s*"
    after = r"\s+" if words[-1:].isspace() else r"\s*"
    if not words.strip():
        return "" if is_first or is_last else before
    pattern = _words(words)
    if not is_first:
        pattern = before + pattern
    return pattern if is_last else pattern + after


def parse(text: str, vocabulary: type[Kinds], namer: Namer) -> list[Clause]:
    if len(text) > MAX_TEXT:
        raise InputError(f"an effect can have {MAX_TEXT} characters at most")
    clauses: list[Clause] = []
    position, option = len(text) - len(text.lstrip()), 0
    while position < len(text):
        matches = [
            (found, verb)
            for verb in vocabulary._all
            if (found := _pattern(verb.text, *_names(verb, namer)).match(text, position))
        ]
        if not matches:
            raise _not_understood(text, position, vocabulary, namer)
        found, verb = max(matches, key=lambda pair: pair[0].end())
        clauses.append(_clause(found, verb, option, namer))
        position = found.end()
        if "or" in found["join"].lower():
            option += 1
    return clauses


def _names(verb: Kind, namer: Namer) -> tuple[tuple[str, ...], tuple[str, ...]]:
    return namer(verb.item) if verb.item else (), namer(verb.other) if verb.other else ()


@lru_cache(maxsize=4096)  # every variant of the rules reads all their phrases again
def _place_of(given: str, names: tuple[str, ...]) -> int | None:
    fitting = [name for name in names if re.fullmatch(_words(name), given, re.IGNORECASE)]
    # Two names may differ only by a plural s.
    return names.index(min(fitting, key=lambda name: abs(len(name) - len(given)))) if fitting else None


def _clause(found: re.Match[str], verb: Kind, option: int, namer: Namer) -> Clause:
    fields, numbers = {"verb": int(verb), "option": option}, []
    names = dict(zip(("item", "other"), _names(verb, namer), strict=True))
    for slot in _SLOT.findall(verb.text):
        if slot in names:
            fields[slot] = _place_of(found[slot], names[slot]) or 0
            continue
        # The second number is often the other side of a rate, but after a sign it is a bonus, as in +2/+0.
        least = int(slot == "other_amount" and not re.search(r"[-+]\{other_amount\}", verb.text))
        fields[slot] = int(found[slot])
        if not least <= fields[slot] <= MAX_AMOUNT:
            raise InputError(f"{found[slot]} must be from {least} to {MAX_AMOUNT} in {spelling(verb)!r}")
        numbers.append(found.span(slot))
    return Clause(fields, tuple(numbers))


def _not_understood(text: str, position: int, vocabulary: type[Kinds], namer: Namer) -> InputError:
    loose = [(_pattern(verb.text, None, None).match(text, position), verb) for verb in vocabulary._all]
    for found, verb in sorted(loose, key=lambda pair: -len(pair[1].text)):
        for slot, names in zip(("item", "other"), _names(verb, namer), strict=True):
            if found and names and _place_of(found[slot], names) is None:
                return unknown(f"name in {spelling(verb)!r}:", found[slot], names)
    given = text[position:].partition(";")[0].strip()
    spellings = [spelling(verb) for verb in vocabulary._all]
    near = get_close_matches(re.sub(r"\d+", "N", given), spellings, n=1, cutoff=0.45)
    hint = f"Did you mean {near[0]!r}?" if near else "`simkit describe` lists the phrases."
    return InputError(f"unknown effect {given!r}. {hint}")
