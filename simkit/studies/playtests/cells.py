"""What the text of one cell of a log means."""

import re
from typing import Literal

from simkit.errors import InputError
from simkit.inputs.values import normal, whole_number
from simkit.kit.sheets.cells import read_number, tidy

Mark = Literal["yes", "no", "draw"]
_MARKS: dict[Mark, str] = {
    "yes": r"yes|y|x|1|true|w|won|wins?|winner|victory|success|[*\u2713\u2714\u2705\u2611]",
    "no": r"no|n|0|false|l|lost|loss|lose|loser|defeat|fail(?:ed|ure)?|[\u2717\u2718\u274c\u2610]",
    "draw": r"(?:a )?(?:draw|drawn|tie|tied|stalemate|shared|even|cat.?s)(?: game| win| victory)?|d|t|=",
}
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight")
_SEAT = re.compile(r"(?:p|player|seat)? ?#?(\d)(?:st|nd|rd|th)?(?: (?:player|seat|place))?")
_UNFINISHED = re.compile(
    r"(?:unfinished|abandoned|aborted|incomplete|cancell?ed|dnf|(?:did not|didn't|not) finish(?:ed)?)\b.*"
)
_DEGREE = re.compile(r"^(?:close|narrow|tight|easy|clear|big|bad|heavy|total) ")
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}  # as East Asian keyboards type
_ROUGHLY = re.compile(r"^(?:[~\u2248]|about |approx\.? |ca?\. ?)\s*", re.IGNORECASE)


def text_of(cell: str) -> str:
    return tidy(cell.translate(_FULL_WIDTH))


def label(text: str) -> str:
    """The form in which names are compared. A spreadsheet may have saved 2 as 2.0 or 2.00E+00."""
    whole = re.fullmatch(r"\+?(\d+)(?:[.,]0+)?(?:[eE][-+]?0+)?", text)
    return whole[1] if whole else normal(text).rstrip(".\ufe0f") or text


def without_remark(text: str) -> str:
    """As in "Lost (ran out of cards)" or "Ada - on the tie-break"."""
    return re.split(r"\s*[(:!]|\s[-\u2013\u2014]\s", text)[0] or text


def mark(text: str) -> Mark | None:
    word = _DEGREE.sub("", label(without_remark(text)))
    return next((each for each, pattern in _MARKS.items() if re.fullmatch(pattern, word)), None)


def checked_mark(text: str) -> Mark:
    if (found := mark(text)) is None:
        raise InputError(f"this must be yes, no or draw, not {text!r}")
    return found


def is_unfinished(text: str) -> bool:
    return bool(_UNFINISHED.fullmatch(label(text)))


def ordinal(text: str) -> int | None:
    """The 2 of "2", "2nd", "second", "P2" or "Seat 2"."""
    found = _SEAT.fullmatch(with_digits(label(text)))
    return int(found[1]) if found else None


def with_digits(words: str) -> str:
    """It makes "2" of "second" and of "two"."""
    digits = {name: str(number) for each in (_ORDINALS, _NUMBERS) for number, name in enumerate(each, 1)}
    return " ".join(digits.get(word, word) for word in words.split())


def checked_ordinal(text: str) -> int:
    """A place that is shared may be written as "=1" or "T1"."""
    if (found := ordinal(re.sub(r"^[=Tt]-?(?=\d)|=$", "", text))) is None:
        raise InputError(f"this must be a number such as 1 or 2nd, not {text!r}")
    return found


def names(text: str) -> list[str]:
    parts = re.split(r"\s*(?:[;/&+|>,]|\s(?:and|vs?\.?)\s)\s*", label(text))
    return [part.removeprefix("and ") for part in parts if part]


def player_count(text: str) -> int | None:
    """None for a list of names."""
    if label(text) == "solo":
        return 1
    if sides := re.fullmatch(r"\d(?: ?vs? ?\d)+", label(text)):
        return sum(int(side) for side in re.findall(r"\d", sides[0]))
    count = re.sub(r"[ -]?(?:p|players?|people)$", "", with_digits(text.lower()))
    if re.search(r"[^\W\d]", re.sub(r"(?<=\d)e[-+]?\d+$", "", count)):
        return None
    return whole_number(read_number(count, "players"), "players", 1, 99)


def number(text: str) -> float:
    return float(read_number(_ROUGHLY.sub("", text), "this"))


def number_or_none(text: str) -> float | None:
    try:
        return score(text)
    except InputError:
        return None


def amount(text: str) -> float:
    if (found := number(text)) < 0:
        raise InputError(f"this cannot be {text}")
    return found


def score(text: str) -> float:
    """Trackers keep a score as the sum that was typed, as in 3+20-5."""
    text = re.sub(r" ?(?:points?|pts?|vps?)\.?$", "", text, flags=re.IGNORECASE)
    if re.fullmatch(r"-?\d+(?: ?[-+] ?\d+)+", text) and "+" in text:
        return float(sum(int(term) for term in re.findall(r"[-+]?\d+", text.replace(" ", ""))))
    return number(text)


def scores(text: str) -> list[tuple[str, float]]:
    """Each with its player's name or "", from "10-14", "9, 8, 7" or "Ada 104, Bo 61"."""
    # The first separator that occurs is the one, so that "9,5 / -3" is two scores.
    separators = (
        r"[;/|]",
        r",(?!0+$)",
        r"(?<=\d)(?:[-\u2013:]| [-\u2013] | to )(?=-?\d)",
        r"(?<=\d) (?=-?\d)",
    )
    separator = next((each for each in separators if re.search(each, text)), "$^")
    found = []
    for part in (each.strip() for each in re.split(separator, text)):
        named = re.fullmatch(r"([^\W\d].*?)(?: ?[:=(] ?| - | )(-?[\d.,]+)\)?", part)
        found.append((label(named[1]), score(named[2])) if named else ("", score(part)))
    return found
