"""What the text of one cell means."""

import re
import unicodedata

from simkit.errors import InputError
from simkit.kit.internal.lookup import normal
from simkit.kit.settings import Knob, Value
from simkit.kit.sheets.grids import DateOrTime, Unreadable
from simkit.kit.sheets.values import knob_value

MAX_NAME = 100
MAX_TEXT = 1000
_NOTHING = {"", "-", "\u2013", "\u2014"}
TICKS = {"x": "yes", "y": "yes", "n": "no", "\u2713": "yes", "\u2714": "yes", "1.0": "yes", "0.0": "no"}
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff\u00ad"))
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_PLAIN_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?", re.ASCII | re.IGNORECASE)


def tidy(cell: str) -> str:
    """On one line, without stray spaces, and without the guards that keep it from being a formula."""
    text = " ".join(unicodedata.normalize("NFC", cell).translate(_INVISIBLE).split())
    if quoted := re.fullmatch(r'="(.*)"', text):
        return quoted[1]
    return text[1:] if re.match(r"'[-=+@\d]", text) else text


def readable(cell: str) -> str:
    if isinstance(cell, Unreadable):
        raise InputError(cell)
    return tidy(cell)


def undated(cell: str) -> str:
    """For a cell that cannot be a date. A spreadsheet makes one of what looks like it, such as 3-4."""
    if isinstance(cell, DateOrTime):
        raise InputError("it holds a date or a time; format the cell as a number or as text, and retype it")
    return readable(cell)


def is_blank(text: str) -> bool:
    return text in _NOTHING


def read_name(cell: str) -> str:
    name = undated(cell)
    if len(name) > MAX_NAME or any(unicodedata.category(each) in ("Cc", "Cs") for each in name):
        raise InputError(f"a name can have {MAX_NAME} characters at most, and no control characters")
    return re.sub(r"^(\d+)[.,]0+$", r"\1", name)


def read_text(cell: str) -> str:
    """As it shows in a spreadsheet, less the space around it."""
    undated(cell)
    text = unicodedata.normalize("NFC", cell).translate(_INVISIBLE).replace("\u00a0", " ")
    text = "\n".join(text.strip().splitlines())
    if re.fullmatch(r"""=".*"|'[-=+@].*|'[\d.,]+""", text, re.DOTALL):  # guards against being a formula
        text = (text[2:-1] if text.startswith("=") else text[1:]).strip()
    if len(text) > MAX_TEXT or re.search(r"[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", text):
        raise InputError(f"a text can have {MAX_TEXT:,} characters at most, and no control characters")
    return re.sub(r"^(-?\d{1,3}\.\d{3})e0$", r"\1", text)  # as workbooks.py gives such a number


def name_key(name: str) -> str:
    """A name as `--set` compares it, between dots. So the card -1 is not the card 1."""
    return normal(f".{name}.")


def read_effect(cell: str) -> list[str]:
    """The readings to try: a line break may be a mere wrap, or may part two phrases."""
    text = undated(cell).removesuffix(".").replace("\u2019", "'")
    if text.lower() in {*_NOTHING, "none", "nothing", "n/a"}:
        return [""]
    lines = (tidy(line).rstrip(";.") for line in cell.splitlines())
    return [text, "; ".join(filter(None, lines))]


def bare(text: str) -> str:
    """A number or a choice without a currency sign or a full stop, and with full-width letters made plain."""
    return text.translate(_FULL_WIDTH).strip("$\u20ac\u00a3\u00a5 ").removesuffix(".") or text


def read_value(cell: str, knob: Knob) -> Value:
    """A dash is zero, or no. Among choices it is "none", or else the column's default."""
    text = bare(undated(cell))
    if knob.choices:
        if is_blank(text):
            return "none" if "none" in knob.choices else knob.default
        return knob_value(knob, text, knob.key)
    if is_blank(text):
        text = "0"
    elif isinstance(knob.default, bool):
        text = TICKS.get(text.lower(), text)
    elif knob.key == "copies" and (times := re.fullmatch(r"[x\u00d7] ?(\d+)|(\d+) ?[x\u00d7]", text)):
        text = times[1] or times[2]
    else:
        # A card marked 3+ is for three players or more.
        text = read_number(text.removesuffix("+") if "player" in knob.key else text, knob.key)
    return knob_value(knob, text, knob.key)


def read_number(text: str, what: str) -> str:
    """With a decimal point, whichever mark it had."""
    number = text.replace("\u2212", "-").replace(",", ".")
    if re.fullmatch(r"[-+]?[1-9]\d{0,2}\.\d{3}", number):
        whole = number.replace(".", "")
        raise InputError(
            f"{what} is {text!r}, which may mean {whole} or {float(number):g}; write one or the other"
        )
    if text.startswith("="):
        raise InputError(f"{what} is the formula {text!r}, with no saved value")
    if not _PLAIN_NUMBER.fullmatch(number):
        is_date = re.fullmatch(r"\d+[-/.]\w+([-/.]\d+)?.*|[A-Za-z]{3}-\d+", text)
        found = f"the date {text[:60]!r}" if is_date else repr(text[:60])
        raise InputError(f"{what} must be a number, not {found}")
    return number
